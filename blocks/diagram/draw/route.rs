//! Turns a layout's rough edge positions into routes that meet their nodes squarely.
//!
//! Nodes and labels stand in ranks. A route runs straight through every rank and bends only in the
//! gaps between them, so it crosses nothing but other routes.

use std::collections::BTreeMap;

use super::geometry::{Axis, Point, Rect, Stretch, across, point};
use super::graph::Measured;
use super::line::Route;
use crate::blocks::diagram::work::{Undrawn, Work};

/// A sideways step of up to this much is straightened out.
pub(super) const JOG: f64 = 7.0;
const WORK_PER_POINT: usize = 40;

/// One scope as the layout left it.
pub(super) struct Sketch<'a> {
    pub measured: &'a Measured<'a>,
    /// The axis that edges run along.
    pub axis: Axis,
    pub nodes: &'a [usize],
    pub is_cluster: &'a [bool],
    pub rects: &'a mut [Rect],
    pub tracks: Vec<Track>,
}

pub(super) struct Track {
    pub edge: usize,
    /// Where the edge passes each rank between its ends.
    pub via: Vec<Point>,
    pub label: Option<Point>,
}

/// Half the depth of each rank that holds anything, by where its middle is.
struct Ranks(BTreeMap<i64, f64>);

impl Ranks {
    fn half_depth(&self, middle: f64) -> Option<f64> {
        self.0.get(&(middle as i64)).copied()
    }
}

impl Sketch<'_> {
    pub fn stretch(&mut self, axis: Axis, stretch: &Stretch) {
        for &node in self.nodes {
            let rect = &mut self.rects[node];
            let middle = rect.center()[axis];
            for side in [&mut rect.min[axis], &mut rect.max[axis]] {
                *side += stretch.shift(if self.is_cluster[node] { *side } else { middle });
            }
        }
        for at in self.tracks.iter_mut().flat_map(|track| track.via.iter_mut().chain(&mut track.label)) {
            at[axis] += stretch.shift(at[axis]);
        }
    }

    /// A route for each track. The nodes may move apart.
    pub fn route(mut self, work: &mut Work) -> Result<Vec<Route>, Undrawn> {
        work.spend(self.tracks.iter().map(|track| (track.via.len() + 4) * WORK_PER_POINT).sum())?;
        let ranks = self.ranks();
        for index in 0..self.tracks.len() {
            // Only ranks that hold something, and are outside both ends, steer a route.
            let ends = self.ends(index).map(|node| self.rects[node]);
            let steers = |at: &Point| {
                ranks.half_depth(at[self.axis]).is_some()
                    && !ends.iter().any(|end| end.overlaps_on(Rect::at(*at), self.axis))
            };
            self.tracks[index].via.retain(steers);
        }
        self.make_room_for_shortcuts();
        self.make_room_for_ports();
        let ports = self.ports();
        let mut room = Stretch::default();
        for (index, ports) in ports.iter().enumerate().filter(|(index, _)| self.advances(*index)) {
            self.ask_room(index, &self.stations(index, *ports, &ranks), &mut room);
        }
        self.stretch(self.axis, &room);

        let ranks = self.ranks();
        let routes = (0..self.tracks.len()).map(|index| match self.ends(index) {
            [from, to] if from == to => self.self_loop(index),
            _ if self.advances(index) => self.finish(index, self.stations(index, ports[index], &ranks)),
            _ => self.shortcut(index),
        });
        Ok(routes.collect())
    }

    pub(super) fn ends(&self, track: usize) -> [usize; 2] {
        let edge = &self.measured.graph.edges[self.tracks[track].edge];
        [edge.from, edge.to]
    }

    /// Whether one end lies wholly beyond the other, as all do but loops and some edges of clusters.
    pub(super) fn advances(&self, track: usize) -> bool {
        let [from, to] = self.ends(track).map(|node| self.rects[node]);
        !from.overlaps_on(to, self.axis)
    }

    pub(super) fn heading(&self, track: usize) -> f64 {
        let [from, to] = self.ends(track).map(|node| self.rects[node].center()[self.axis]);
        (to - from).signum()
    }

    fn ranks(&self) -> Ranks {
        let nodes = self.nodes.iter().filter(|&&node| !self.is_cluster[node]).map(|&node| self.rects[node]);
        let labels = self
            .tracks
            .iter()
            .filter_map(|track| Some(Rect::around(track.label?, self.measured.labels[track.edge].size())));
        let mut ranks = BTreeMap::new();
        for rect in nodes.chain(labels).filter(|rect| rect.size()[self.axis] > 0.0) {
            let half: &mut f64 = ranks.entry(rect.center()[self.axis].round() as i64).or_default();
            *half = half.max(rect.size()[self.axis] / 2.0);
        }
        Ranks(ranks)
    }

    /// Where a track enters and leaves each rank, from port to port: it may bend after each odd one.
    fn stations(&self, index: usize, ports: [f64; 2], ranks: &Ranks) -> Vec<Point> {
        let (axis, cross, heading) = (self.axis, across(self.axis), self.heading(index));
        let end = |end: usize, sign: f64| {
            let node = self.ends(index)[end];
            let rect = self.rects[node];
            let middle = rect.center()[axis];
            let rank = ranks.half_depth(middle).filter(|_| !self.is_cluster[node]);
            let clear = rank.map_or(rect.side(axis, sign), |half| middle + sign * half);
            [self.measured.figures[node].rim(rect, axis, sign, ports[end]), point(axis, clear, ports[end])]
        };
        let track = &self.tracks[index];
        let mut stations = end(0, heading).to_vec();
        let mut aside = ports[0];
        for (nth, at) in track.via.iter().enumerate() {
            let half = ranks.half_depth(at[axis]).unwrap_or(0.0);
            let near = |other: f64| (other - at[cross]).abs() <= JOG / 2.0;
            if !near(aside) {
                aside = if nth + 1 == track.via.len() && near(ports[1]) { ports[1] } else { at[cross] };
            }
            stations.extend([-half, half].map(|offset| point(axis, at[axis] + heading * offset, aside)));
        }
        stations.extend(end(1, -heading).into_iter().rev());
        stations
    }

    /// Widens the gaps in which a track goes far sideways, so that its bends are not flat.
    fn ask_room(&self, index: usize, stations: &[Point], room: &mut Stretch) {
        let (axis, cross) = (self.axis, across(self.axis));
        let last = stations.len() / 2 - 2;
        for (nth, gap) in stations[1..].chunks_exact(2).enumerate() {
            let runs: f64 = [(0, 0), (last, 1)]
                .into_iter()
                .filter(|(at, _)| nth == *at)
                .map(|(_, end)| self.measured.run(self.tracks[index].edge, end, axis))
                .sum();
            let bend = ((gap[1][cross] - gap[0][cross]).abs().sqrt() * 3.2).clamp(8.0, 64.0);
            let middle = (gap[0][axis] + gap[1][axis]) / 2.0;
            room.insert(middle, runs + bend - (gap[1][axis] - gap[0][axis]).abs());
        }
    }

    fn finish(&self, index: usize, mut points: Vec<Point>) -> Route {
        let (axis, heading, last) = (self.axis, self.heading(index), points.len() - 1);
        for (end, tip, clear, sign) in [(0, 0, 1, heading), (1, last, last - 1, -heading)] {
            let run = self
                .measured
                .run(self.tracks[index].edge, end, axis)
                .max(sign * (points[clear][axis] - points[tip][axis]));
            points[clear][axis] = points[tip][axis] + sign * run;
        }
        let track = &self.tracks[index];
        let passed = track.label.filter(|label| track.via.iter().any(|at| at[axis] == label[axis]));
        let label = passed.unwrap_or(Rect::at(points[last / 2]).union(Rect::at(points[last / 2 + 1])).center());
        Route { axis, points, label }
    }
}
