//! Draws an edge or a message along its route, with the markers at its ends.

use super::geometry::{Axis, Point, across, point};
use super::scene::{Brush, Layer, Pen, Scene};
use crate::blocks::diagram::model::{Edge, Marker, Stroke};

/// How far the widest marker stands out from its line.
pub(super) const MARKER_CLEARANCE: f64 = 7.0;
/// The widest corner of a route that turns back.
const TURN_RADIUS: f64 = 8.0;

/// A line that runs along one axis, bending smoothly wherever two of its points are not in line.
/// Where two points are level, it turns back.
#[derive(Debug, Clone, Default)]
pub(super) struct Route {
    pub axis: Axis,
    pub points: Vec<Point>,
    /// The centre of its label.
    pub label: Point,
}

impl Route {
    /// The tip at `end` (0 or 1), and the way that the line leaves it.
    pub fn tip(&self, end: usize) -> (Point, f64) {
        let last = self.points.len() - 1;
        let nth = |n: usize| self.points[if end == 0 { n } else { last - n }];
        let mut steps = (1..=last).map(|n| nth(n)[self.axis] - nth(0)[self.axis]);
        (nth(0), steps.find(|step| *step != 0.0).unwrap_or(1.0).signum())
    }

    pub fn draw(&self, edge: &Edge, scene: &mut Scene) {
        let class = match edge.stroke {
            Stroke::Solid => "cw-dg-edge",
            Stroke::Dashed => "cw-dg-edge cw-dg-dashed",
            Stroke::Thick => "cw-dg-edge cw-dg-thick",
            Stroke::Hidden => return,
        };
        let mut points = self.points.clone();
        for (end, index) in [0, points.len() - 1].into_iter().enumerate() {
            let (tip, sign) = self.tip(end);
            let marker = edge.markers[end];
            points[index][self.axis] += sign * marker.covers();
            let place =
                |[back, aside]: Point| point(self.axis, tip[self.axis] + sign * back, tip[across(self.axis)] + aside);
            marker.draw(&place, &mut scene.on(Layer::Figures, None));
        }
        scene.on(Layer::Lines, None).edge(class, self.trace(&points));
    }

    fn trace(&self, points: &[Point]) -> Pen {
        let (axis, cross) = (self.axis, across(self.axis));
        let mut pen = Pen::from(points[0]);
        for (index, pair) in points.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            if from[cross] == to[cross] {
                // One command serves a whole straight run.
                if points.get(index + 2).is_none_or(|next| next[cross] != to[cross]) {
                    pen = pen.line(to);
                }
            } else if from[axis] == to[axis] {
                let span = to[cross] - from[cross];
                let radius = TURN_RADIUS.min(span.abs() / 2.0).copysign(span);
                let far = from[axis] + self.tip(0).1 * TURN_RADIUS;
                pen = pen
                    .corner(point(axis, far, from[cross]), point(axis, far, from[cross] + radius))
                    .line(point(axis, far, to[cross] - radius))
                    .corner(point(axis, far, to[cross]), to);
            } else {
                let middle = (from[axis] + to[axis]) / 2.0;
                pen = pen.curve(point(axis, middle, from[cross]), point(axis, middle, to[cross]), to);
            }
        }
        pen
    }
}

impl Marker {
    /// The straight run that it needs.
    pub(super) fn length(self) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Arrow | Self::OpenArrow | Self::Dot => 8.0,
            Self::Cross | Self::Ring | Self::Inheritance => 12.0,
            Self::Aggregation | Self::Composition | Self::One | Self::OneOrMore => 16.0,
            Self::ZeroOrOne | Self::ZeroOrMore => 21.0,
        }
    }

    pub(super) fn is_cardinality(self) -> bool {
        matches!(self, Self::One | Self::ZeroOrOne | Self::OneOrMore | Self::ZeroOrMore)
    }

    /// How much of the line it replaces, so that no stroke blunts its point.
    fn covers(self) -> f64 {
        match self {
            Self::OpenArrow => 1.0,
            Self::Cross => 6.0,
            Self::Arrow | Self::Dot | Self::Ring | Self::Inheritance | Self::Aggregation | Self::Composition => {
                self.length() - 2.0
            }
            _ => 0.0,
        }
    }

    /// `place` takes how far back from the tip a point is, and how far to the side.
    fn draw(self, place: &dyn Fn(Point) -> Point, brush: &mut Brush) {
        const SOLID: &str = "cw-dg-marker cw-dg-solid";
        const HOLLOW: &str = "cw-dg-marker cw-dg-hollow";
        const OPEN: &str = "cw-dg-marker";
        let through = |points: &[Point]| Pen::through(&points.iter().copied().map(place).collect::<Vec<_>>());
        let bar = |back: f64| through(&[[back, -5.0], [back, 5.0]]);
        let foot = || through(&[[0.0, -6.0], [11.0, 0.0], [0.0, 6.0]]);
        let rhombus = || through(&[[1.0, 0.0], [8.5, -4.5], [16.0, 0.0], [8.5, 4.5]]).close();
        match self {
            Self::None => {}
            Self::Arrow => brush.path(SOLID, through(&[[1.5, 0.0], [7.5, -3.0], [7.5, 3.0]]).close()),
            Self::OpenArrow => brush.path(OPEN, through(&[[8.0, -4.0], [1.0, 0.0], [8.0, 4.0]])),
            Self::Cross => {
                brush.path(OPEN, through(&[[2.5, -3.5], [9.5, 3.5]]).jump(place([2.5, 3.5])).line(place([9.5, -3.5])))
            }
            Self::Dot => brush.circle(SOLID, place([4.0, 0.0]), 3.0),
            Self::Ring => brush.circle(HOLLOW, place([6.0, 0.0]), 5.0),
            Self::Inheritance => brush.path(HOLLOW, through(&[[1.0, 0.0], [12.0, -6.5], [12.0, 6.5]]).close()),
            Self::Aggregation => brush.path(HOLLOW, rhombus()),
            Self::Composition => brush.path(SOLID, rhombus()),
            Self::One | Self::ZeroOrOne => brush.path(OPEN, bar(7.0)),
            Self::OneOrMore | Self::ZeroOrMore => brush.path(OPEN, foot()),
        }
        match self {
            Self::One => brush.path(OPEN, bar(11.0)),
            Self::OneOrMore => brush.path(OPEN, bar(13.0)),
            Self::ZeroOrOne | Self::ZeroOrMore => brush.circle(HOLLOW, place([15.5, 0.0]), 4.0),
            _ => {}
        }
    }
}
