//! Chooses where on its side of a node each edge ends.

use super::geometry::{Stretch, Y, across, point};
use super::line::MARKER_CLEARANCE;
use super::route::{JOG, Sketch};
use crate::blocks::diagram::model::Shape;

const PORT_GAP: f64 = 30.0;
/// How near to a corner a port may slide.
const CORNER: f64 = 16.0;
/// What a side keeps free at its corners, in gaps between ports.
const END_SHARE: f64 = 0.6;

/// One end of a track, on the side of its node that faces `sign`.
struct Port {
    track: usize,
    end: usize,
    node: usize,
    sign: f64,
    /// Where the track goes next, across the axis.
    toward: f64,
}

impl Port {
    fn same_side(&self, other: &Self) -> bool {
        self.node == other.node && self.sign == other.sign
    }
}

impl Sketch<'_> {
    /// Every port, in order along each side of each node.
    fn ordered_ports(&self) -> Vec<Port> {
        let cross = across(self.axis);
        let mut ports = Vec::new();
        for (index, track) in self.tracks.iter().enumerate().filter(|(index, _)| self.advances(*index)) {
            let (ends, heading) = (self.ends(index), self.heading(index));
            for (end, next, sign) in [(0, track.via.first(), heading), (1, track.via.last(), -heading)] {
                let toward = next.copied().unwrap_or(self.rects[ends[1 - end]].center())[cross];
                ports.push(Port { track: index, end, node: ends[end], sign, toward });
            }
        }
        ports.sort_by(|a, b| a.node.cmp(&b.node).then(a.sign.total_cmp(&b.sign)).then(a.toward.total_cmp(&b.toward)));
        ports
    }

    /// Grows the records whose sides are too short for the multiplicities on them.
    pub(super) fn make_room_for_ports(&mut self) {
        let cross = across(self.axis);
        for side in self.ordered_ports().chunk_by(Port::same_side) {
            let node = side[0].node;
            let bundles = side.chunk_by(|a, b| self.may_share(a, b)).count();
            let needed = (bundles as f64 + END_SHARE) * self.least_gap(side);
            let half = ((needed - self.rects[node].size()[cross]) / 2.0).ceil();
            if half > 0.0 && self.measured.figures[node].shape == Shape::Record {
                let (mut room, middle) = (Stretch::default(), self.rects[node].center()[cross]);
                room.insert(middle - 2.0, half);
                room.insert(middle + 2.0, half);
                self.stretch(cross, &room);
                self.rects[node] = self.rects[node].grown(point(cross, half, 0.0));
            }
        }
    }

    /// Where across the axis each track meets its two nodes.
    pub(super) fn ports(&self) -> Vec<[f64; 2]> {
        let (cross, ports) = (across(self.axis), self.ordered_ports());
        let mut places = vec![[0.0; 2]; self.tracks.len()];
        for side in ports.chunk_by(Port::same_side) {
            let rect = self.rects[side[0].node];
            let bundles: Vec<_> = side.chunk_by(|a, b| self.may_share(a, b)).collect();
            let gap =
                (rect.size()[cross] / (bundles.len() as f64 + END_SHARE)).min(PORT_GAP.max(self.least_gap(side) + JOG));
            for (slot, bundle) in bundles.iter().enumerate() {
                let offset = (slot as f64 - (bundles.len() - 1) as f64 / 2.0) * gap;
                for port in *bundle {
                    places[port.track][port.end] = (rect.center()[cross] + offset).round();
                }
            }
        }
        for side in ports.chunk_by(Port::same_side).filter(|side| self.has_flat_sides(side[0].node)) {
            self.slide(side, &mut places);
        }
        places
    }

    /// Moves each lone port along its side to where its line needs no bend, if there is room.
    fn slide(&self, side: &[Port], places: &mut [[f64; 2]]) {
        let (cross, rect, gap) = (across(self.axis), self.rects[side[0].node], self.least_gap(side));
        let reach = (rect.size()[cross] / 2.0 - gap.max(CORNER)).max(JOG);
        for (index, port) in side.iter().enumerate() {
            let neighbours = [(index.checked_sub(1), -1.0), (Some(index + 1), 1.0)];
            let mut neighbours = neighbours.into_iter().filter_map(|(at, sign)| Some((side.get(at?)?, sign)));
            let direct = self.tracks[port.track].via.is_empty();
            let wanted = if direct { places[port.track][1 - port.end] } else { port.toward };
            let is_clear = |(other, sign): (&Port, f64)| {
                !self.may_share(port, other) && sign * (places[other.track][other.end] - wanted) >= gap
            };
            if (wanted - rect.center()[cross]).abs() <= reach && neighbours.all(is_clear) {
                places[port.track][port.end] = wanted;
            }
        }
    }

    fn has_flat_sides(&self, node: usize) -> bool {
        let shape = self.measured.figures[node].shape;
        shape.is_group()
            || matches!(shape, Shape::Box | Shape::Record | Shape::Note | Shape::Subroutine | Shape::Bar)
            || (self.axis == Y && matches!(shape, Shape::Round | Shape::Pill))
    }

    /// How far apart the ports on one side must stand, for their markers and the text beside them.
    fn least_gap(&self, side: &[Port]) -> f64 {
        let text =
            |port: &Port| self.measured.labels[self.tracks[port.track].edge].ends[port.end].size[across(self.axis)];
        2.0 * MARKER_CLEARANCE + side.iter().map(text).fold(0.0, f64::max)
    }

    /// Edges that look alike at a node and lead to different places fan out from one port.
    fn may_share(&self, a: &Port, b: &Port) -> bool {
        let look = |port: &Port| {
            let edge = &self.measured.graph.edges[self.tracks[port.track].edge];
            (port.end, edge.markers[port.end], edge.stroke, &edge.end_labels[port.end])
        };
        let (_, marker, _, end_label) = look(a);
        let parallel = self.ends(a.track) == self.ends(b.track) && self.tracks[a.track].via.is_empty();
        look(a) == look(b)
            && !parallel
            && end_label.is_empty()
            && !marker.is_cardinality()
            && self.measured.figures[a.node].shape != Shape::Bar
    }
}
