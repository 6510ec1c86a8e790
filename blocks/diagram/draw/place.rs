//! Gives every node a place, with dugong, the layered layout inside merman.
//!
//! A group that no edge enters is *sealed*: it is laid out on its own, in its own direction, and is
//! then one box to its surroundings. Any other group is a cluster in the layout around it.

use dugong::graphlib::GraphOptions;
use dugong::{EdgeLabel, GraphLabel, LayoutError, NodeLabel, RankDir, WorkControl, WorkError};

use super::geometry::{Point, Rect, Stretch, X, Y, across, add, even};
use super::graph::Measured;
use super::line::Route;
use super::route::{Sketch, Track};
use super::sideways::LOOP_TURN;
use crate::blocks::diagram::model::{Flow, Graph, Shape};
use crate::blocks::diagram::work::{Undrawn, Work, contained};

pub(super) const GROUP_PADDING: f64 = 16.0;
pub(super) const TITLE_MARGIN: f64 = 7.0;
const NODE_GAP: f64 = 22.0;
const EDGE_GAP: f64 = 14.0;
/// The least; routing widens the gaps in which edges bend.
const RANK_GAP: f64 = 30.0;
const WORK_PER_LAYOUT: usize = 3_000;

type Layered = dugong::graphlib::Graph<NodeLabel, EdgeLabel, GraphLabel>;
/// The sealed group whose inside is being laid out, or none for the whole diagram.
type Scope = Option<usize>;

/// By the index of each node and each edge.
pub(super) struct Placement {
    pub rects: Vec<Rect>,
    pub routes: Vec<Route>,
}

struct Placer<'a> {
    measured: &'a Measured<'a>,
    graph: &'a Graph,
    is_cluster: Vec<bool>,
    scopes: Vec<Scope>,
    /// For a sealed group, what its contents cover in their own coordinates.
    contents: Vec<Rect>,
    placed: Placement,
}

impl Placement {
    pub fn new(measured: &Measured, work: &mut Work) -> Result<Self, Undrawn> {
        let graph = measured.graph;
        let mut is_cluster = vec![false; graph.nodes.len()];
        for edge in &graph.edges {
            for (inside, outside) in [(edge.from, edge.to), (edge.to, edge.from)] {
                for group in graph.ancestors(inside).take_while(|&group| !holds(graph, group, outside)) {
                    is_cluster[group] = true;
                }
            }
        }
        let scopes =
            (0..graph.nodes.len()).map(|node| graph.ancestors(node).find(|&group| !is_cluster[group])).collect();
        let rects = vec![Rect::default(); graph.nodes.len()];
        let placed = Self { rects: rects.clone(), routes: vec![Route::default(); graph.edges.len()] };
        let mut placer = Placer { measured, graph, is_cluster, scopes, contents: rects, placed };
        placer.lay_out(None, graph.flow, work)?;
        Ok(placer.assemble())
    }
}

fn holds(graph: &Graph, group: usize, node: usize) -> bool {
    graph.ancestors(node).any(|ancestor| ancestor == group)
}

fn key(index: usize) -> String {
    format!("n{index}")
}

impl Placer<'_> {
    /// Lays out one scope in coordinates of its own, and returns what it covers.
    fn lay_out(&mut self, scope: Scope, flow: Flow, work: &mut Work) -> Result<Rect, Undrawn> {
        work.spend(WORK_PER_LAYOUT + self.graph.nodes.len())?;
        let nodes: Vec<_> = (0..self.graph.nodes.len()).filter(|&node| self.scopes[node] == scope).collect();
        let edges: Vec<_> =
            (0..self.graph.edges.len()).filter(|&edge| self.scopes[self.graph.edges[edge].from] == scope).collect();
        if nodes.is_empty() {
            return Ok(Rect::default());
        }
        let mut layered = layered(flow);
        for &node in &nodes {
            let [width, height] = self.size(node, flow, work)?;
            layered.set_node(key(node), NodeLabel { width, height, ..NodeLabel::default() });
        }
        for &node in &nodes {
            if let Some(parent) = self.graph.nodes[node].parent.filter(|&parent| self.is_cluster[parent]) {
                layered.set_parent(key(node), key(parent));
            }
        }
        let ends: Vec<_> = edges.iter().map(|&edge| self.add_edge(edge, flow, &mut layered)).collect();
        contained(|| {
            dugong::layout_controlled(&mut layered, work).map_err(|error| match error {
                LayoutError::Work(_) => Undrawn::OverBudget,
                _ => Undrawn::Unreadable("it could not be laid out".into()),
            })
        })?;

        for &node in &nodes {
            if let Some(NodeLabel { x: Some(x), y: Some(y), width, height, .. }) = layered.node(&key(node)) {
                self.placed.rects[node] = Rect::around([x.round(), y.round()], [even(*width), even(*height)]);
            }
        }
        let tracks = edges.iter().zip(ends).map(|(&edge, ends)| {
            let laid = ends.and_then(|[from, to]| layered.edge(&from, &to, Some(&key(edge))));
            let inner = laid.and_then(|laid| laid.points.get(1..laid.points.len().saturating_sub(1)));
            let label = laid.and_then(|laid| Some([laid.x?.round(), laid.y?.round()]));
            Track {
                edge,
                label,
                via: inner.unwrap_or_default().iter().map(|at| [at.x.round(), at.y.round()]).collect(),
            }
        });
        let mut sketch = Sketch {
            measured: self.measured,
            axis: flow.axis(),
            nodes: &nodes,
            is_cluster: &self.is_cluster,
            rects: &mut self.placed.rects,
            tracks: tracks.collect(),
        };
        make_room_for_titles(&mut sketch);
        let routes = sketch.route(work)?;

        let mut covered = nodes.iter().map(|&node| self.placed.rects[node]).reduce(Rect::union).unwrap_or_default();
        for (edge, route) in edges.into_iter().zip(routes) {
            let label = Rect::around(route.label, self.measured.labels[edge].size());
            covered = route.points.iter().map(|&at| Rect::around(at, [8.0; 2])).fold(covered.union(label), Rect::union);
            self.placed.routes[edge] = route;
        }
        Ok(covered)
    }

    /// What a node takes up; for a sealed group, once its inside is laid out.
    fn size(&mut self, node: usize, flow: Flow, work: &mut Work) -> Result<Point, Undrawn> {
        let figure = &self.measured.figures[node];
        if figure.shape == Shape::Record {
            let (mut size, axis) = (figure.size, flow.axis());
            size[axis] = size[axis].max(even(self.measured.loops_length(node, axis)));
            return Ok(size);
        } else if !figure.shape.is_group() {
            return Ok(figure.size);
        } else if self.is_cluster[node] {
            return Ok([0.0; 2]);
        }
        self.contents[node] = self.lay_out(Some(node), self.graph.nodes[node].flow.unwrap_or(flow), work)?;
        let [width, height] = self.contents[node].size();
        Ok([width.max(figure.size[X]), height + figure.size[Y]].map(|length| even(length + 2.0 * GROUP_PADDING)))
    }

    /// Returns the keys of the nodes that the layout's edge joins, if it has one.
    fn add_edge(&self, index: usize, flow: Flow, layered: &mut Layered) -> Option<[String; 2]> {
        let edge = &self.graph.edges[index];
        let nested = holds(self.graph, edge.from, edge.to) || holds(self.graph, edge.to, edge.from);
        if nested || (edge.from == edge.to && self.is_cluster[edge.from]) {
            return None;
        }
        let mut size = self.measured.labels[index].size();
        if edge.from == edge.to {
            let cross = across(flow.axis());
            size[cross] += self.measured.loop_run(index, cross) + LOOP_TURN - NODE_GAP / 2.0;
        }
        let ends = [key(self.anchor(edge.from, true)), key(self.anchor(edge.to, false))];
        let label =
            EdgeLabel { width: size[X], height: size[Y], minlen: 1 + edge.slack, weight: 1.0, ..EdgeLabel::default() };
        layered.set_edge_named(&ends[0], &ends[1], Some(key(index)), Some(label));
        Some(ends)
    }

    /// The layout cannot join clusters, so an edge leaves one from its last node and enters at its first.
    fn anchor(&self, node: usize, leaving: bool) -> usize {
        if !self.is_cluster[node] {
            return node;
        }
        let inside = |other| holds(self.graph, node, other);
        let inner_edges = self.graph.edges.iter().filter(|edge| inside(edge.from) && inside(edge.to));
        let passed: Vec<_> = inner_edges.map(|edge| if leaving { edge.from } else { edge.to }).collect();
        let mut members: Vec<_> = (0..self.scopes.len())
            .filter(|&other| self.scopes[other] == self.scopes[node] && !self.is_cluster[other] && inside(other))
            .collect();
        if leaving {
            members.reverse();
        }
        members.iter().find(|member| !passed.contains(member)).or(members.first()).copied().unwrap_or(node)
    }

    /// Moves the inside of every sealed group to where the group ended up.
    fn assemble(mut self) -> Placement {
        let own_offset = |group: usize| {
            let (frame, contents) = (self.placed.rects[group].center(), self.contents[group].center());
            [frame[X] - contents[X], frame[Y] - contents[Y] + self.measured.figures[group].size[Y] / 2.0]
                .map(f64::round)
        };
        let offset = |scope: Scope| {
            std::iter::successors(scope, |&group| self.scopes[group]).map(own_offset).fold([0.0; 2], add)
        };
        let offsets: Vec<_> = self.scopes.iter().copied().map(offset).collect();
        for (rect, &offset) in self.placed.rects.iter_mut().zip(&offsets) {
            *rect = rect.moved(offset);
        }
        for (route, edge) in self.placed.routes.iter_mut().zip(&self.graph.edges) {
            for at in route.points.iter_mut().chain([&mut route.label]) {
                *at = add(*at, offsets[edge.from]);
            }
        }
        self.placed
    }
}

fn layered(flow: Flow) -> Layered {
    let rankdir = match flow {
        Flow::Down => RankDir::TB,
        Flow::Up => RankDir::BT,
        Flow::Right => RankDir::LR,
        Flow::Left => RankDir::RL,
    };
    let mut layered = Layered::new(GraphOptions { multigraph: true, compound: true, directed: true });
    layered.set_graph(GraphLabel {
        rankdir,
        nodesep: NODE_GAP,
        ranksep: RANK_GAP,
        edgesep: EDGE_GAP,
        ..GraphLabel::default()
    });
    layered
}

/// The layout knows nothing of a cluster's title.
fn make_room_for_titles(sketch: &mut Sketch) {
    let (mut wider, mut taller) = (Stretch::default(), Stretch::default());
    for &cluster in sketch.nodes.iter().filter(|&&node| sketch.is_cluster[node]) {
        let (rect, title) = (sketch.rects[cluster], sketch.measured.figures[cluster].size);
        taller.insert(rect.min[Y] + 2.0, title[Y]);
        // Edges come in at the top of a tall layout, most often in the middle: the title goes beside them.
        let wanted = if sketch.axis == Y { (2.0 * title[X] + 8.0).min(title[X] + 100.0) } else { title[X] };
        let lacking = wanted + 2.0 * GROUP_PADDING - rect.size()[X];
        wider.insert(rect.min[X] + 2.0, lacking / 2.0);
        wider.insert(rect.max[X] - 2.0, lacking / 2.0);
    }
    sketch.stretch(X, &wider);
    sketch.stretch(Y, &taller);
}

impl WorkControl for Work<'_> {
    fn charge(&mut self, units: usize) -> Result<(), WorkError> {
        self.spend(units).map_err(|_| WorkError::Interrupted)
    }
}
