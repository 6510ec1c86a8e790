//! Points and rectangles, indexed by axis so that one layout serves every direction.

pub(super) type Point = [f64; 2];
pub(super) type Axis = usize;

pub(super) const X: Axis = 0;
pub(super) const Y: Axis = 1;

pub(super) fn across(axis: Axis) -> Axis {
    1 - axis
}

/// The point at `along` on `axis` and at `aside` on the other one.
pub(super) fn point(axis: Axis, along: f64, aside: f64) -> Point {
    if axis == X { [along, aside] } else { [aside, along] }
}

pub(super) fn add(a: Point, b: Point) -> Point {
    [a[X] + b[X], a[Y] + b[Y]]
}

/// Rounds up to an even length, so that a box around a whole pixel has sharp sides.
pub(super) fn even(length: f64) -> f64 {
    (length / 2.0).ceil() * 2.0
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub(super) fn around(center: Point, size: Point) -> Self {
        Self { min: center, max: center }.grown([size[X] / 2.0, size[Y] / 2.0])
    }

    pub(super) fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    pub(super) fn center(self) -> Point {
        [X, Y].map(|axis| (self.min[axis] + self.max[axis]) / 2.0)
    }

    pub fn size(self) -> Point {
        [X, Y].map(|axis| self.max[axis] - self.min[axis])
    }

    /// Where the side lies that faces `sign` on `axis`.
    pub(super) fn side(self, axis: Axis, sign: f64) -> f64 {
        if sign > 0.0 { self.max[axis] } else { self.min[axis] }
    }

    pub(super) fn grown(self, by: Point) -> Self {
        Self { min: add(self.min, [-by[X], -by[Y]]), max: add(self.max, by) }
    }

    pub(super) fn moved(self, by: Point) -> Self {
        Self { min: add(self.min, by), max: add(self.max, by) }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            min: [X, Y].map(|axis| self.min[axis].min(other.min[axis])),
            max: [X, Y].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub(super) fn overlaps_on(self, other: Self, axis: Axis) -> bool {
        self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis]
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.overlaps_on(other, X) && self.overlaps_on(other, Y)
    }
}

/// Room to be let into a finished layout, along one axis. Nothing comes closer to anything else.
#[derive(Default)]
pub(super) struct Stretch(std::collections::BTreeMap<i64, f64>);

impl Stretch {
    /// Asks for `room` at a place. Requests at the same place share the largest.
    pub fn insert(&mut self, place: f64, room: f64) {
        if room > 0.0 {
            let granted = self.0.entry(place.round() as i64).or_default();
            *granted = granted.max(room.ceil());
        }
    }

    /// How far whatever is at `place` moves.
    pub fn shift(&self, place: f64) -> f64 {
        self.0.range(..place.round() as i64).map(|(_, room)| room).sum()
    }
}
