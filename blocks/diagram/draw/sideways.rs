//! Routes the edges that do not go from one rank to another.

use super::geometry::{Axis, Rect, Stretch, across, point};
use super::graph::Measured;
use super::line::{MARKER_CLEARANCE, Route};
use super::route::Sketch;
use crate::blocks::diagram::model::Shape;

/// The room in which a node's edge to itself turns back.
pub(super) const LOOP_TURN: f64 = 12.0;
/// How much of a shortcut shows before its label.
const LABEL_LEAD: f64 = 8.0;

impl Measured<'_> {
    /// A node's edges to itself.
    fn loops(&self, node: usize) -> impl Iterator<Item = usize> {
        let edges = &self.graph.edges;
        (0..edges.len()).filter(move |&edge| edges[edge].from == node && edges[edge].to == node)
    }

    /// How far from its node a loop starts to turn back.
    pub fn loop_run(&self, edge: usize, axis: Axis) -> f64 {
        self.run(edge, 0, axis).max(self.run(edge, 1, axis)).max(LOOP_TURN)
    }

    /// How long a record must be on `axis` for its loops.
    pub fn loops_length(&self, node: usize, axis: Axis) -> f64 {
        let length = |edge: usize| {
            let labels = &self.labels[edge];
            let beside = labels.ends[0].size[axis].max(labels.ends[1].size[axis]);
            (2.0 * (LOOP_TURN + MARKER_CLEARANCE + beside)).max(labels.size()[axis])
        };
        self.loops(node).map(length).fold(0.0, f64::max) * self.loops(node).count() as f64
    }
}

impl Sketch<'_> {
    /// The layout put a shortcut's label between ranks, where the shortcut does not pass.
    pub(super) fn make_room_for_shortcuts(&mut self) {
        let axis = across(self.axis);
        let mut room = Stretch::default();
        for index in (0..self.tracks.len()).filter(|&index| !self.advances(index)) {
            let [from, to] = self.ends(index).map(|node| self.rects[node]);
            let label = self.measured.labels[self.tracks[index].edge].size()[axis];
            let [start, end] = self.ends(index);
            if label > 0.0 && start != end {
                let sign = side_facing(from, to, axis)[0];
                room.insert(from.side(axis, sign) + sign, label + 2.0 * LABEL_LEAD);
            }
        }
        self.stretch(axis, &room);
    }

    /// A record's loops stand side by side, since their markers differ. Those of any other node share
    /// one line, with their labels in a row.
    pub(super) fn self_loop(&self, index: usize) -> Route {
        let (axis, cross, measured) = (self.axis, across(self.axis), self.measured);
        let (edge, node) = (self.tracks[index].edge, self.ends(index)[0]);
        let (rect, figure) = (self.rects[node], &measured.figures[node]);
        let earlier = || measured.loops(node).take_while(|&other| other != edge);
        let label_size = |edge: usize| measured.labels[edge].size()[cross];
        let (middle, taken, run) = if figure.shape == Shape::Record {
            let share = (earlier().count() as f64 + 0.5) / measured.loops(node).count() as f64;
            ((rect.min[axis] + share * rect.size()[axis]).round(), 0.0, measured.loop_run(edge, cross))
        } else {
            let run = measured.loops(node).map(|other| measured.loop_run(other, cross)).fold(0.0, f64::max);
            (rect.center()[axis], earlier().map(label_size).sum(), run)
        };
        let spread = (rect.size()[axis] / 4.0).clamp(4.0, LOOP_TURN).round();
        let (out, back, turn) = (middle - spread, middle + spread, rect.max[cross] + run);
        let rim = |level| figure.rim(rect, cross, 1.0, level);
        let points = vec![rim(out), point(cross, turn, out), point(cross, turn, back), rim(back)];
        let label = point(cross, turn + LOOP_TURN - 2.0 + taken + label_size(edge) / 2.0, middle);
        Route { axis: cross, points, label }
    }

    /// Joins a cluster to what stands beside it, or to something inside it.
    pub(super) fn shortcut(&self, index: usize) -> Route {
        let axis = across(self.axis);
        let ends = self.ends(index);
        let [from, to] = ends.map(|node| self.rects[node]);
        let smaller = if from.size()[self.axis] < to.size()[self.axis] { from } else { to };
        let signs = side_facing(from, to, axis);
        let tips = [0, 1].map(|end| {
            let rect = self.rects[ends[end]];
            let level = smaller.center()[self.axis].max(rect.min[self.axis]).min(rect.max[self.axis]);
            self.measured.figures[ends[end]].rim(rect, axis, signs[end], level)
        });
        let half = self.measured.labels[self.tracks[index].edge].size()[axis] / 2.0;
        let label = point(axis, from.side(axis, signs[0]) + signs[0] * (LABEL_LEAD + half), tips[0][self.axis]);
        Route { axis, points: tips.to_vec(), label }
    }
}

/// The side of each end that a shortcut meets.
fn side_facing(from: Rect, to: Rect, axis: Axis) -> [f64; 2] {
    let heading = (to.center()[axis] - from.center()[axis]).signum();
    if from.overlaps(to) { [1.0; 2] } else { [heading, -heading] }
}
