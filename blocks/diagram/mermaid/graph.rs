//! Reads merman's four kinds of graph into our one.

use std::collections::HashMap;

use merman::diagrams::er::ErDiagramRenderModel;
use merman::diagrams::flowchart::{FlowEdgeMarker, FlowEdgeStroke, FlowEdgeVisibility, FlowchartModel};
use merman::diagrams::state::StateDiagramRenderModel;
use merman::models::class_diagram::{ClassDiagram, ClassMember};
use serde_json::Value;

use super::Parsed;
use super::literal::text;
use crate::Tone;
use crate::blocks::diagram::DiagramKind;
use crate::blocks::diagram::model::{Edge, Flow, Graph, Marker, Model, Node, Row, Shape, Stroke};
use crate::blocks::diagram::work::Undrawn;

/// How deep groups may nest. It also stops groups that hold each other.
const MAX_NESTING: usize = 12;
/// The most ranks that extra dashes in an arrow can add.
const MAX_SLACK: usize = 3;

/// Collects nodes by their ids in the source.
#[derive(Default)]
struct Builder<'a> {
    graph: Graph,
    indices: HashMap<&'a str, usize>,
    decorated: bool,
}

impl<'a> Builder<'a> {
    /// Adds a node, or replaces the one with this id.
    fn node(&mut self, id: &'a str, node: Node) {
        let index = *self.indices.entry(id).or_insert(self.graph.nodes.len());
        match self.graph.nodes.get_mut(index) {
            Some(earlier) => *earlier = node,
            None => self.graph.nodes.push(node),
        }
    }

    fn group(&mut self, id: &'a str, title: &str, direction: Option<&str>, classes: &[String]) {
        self.node(id, Node { flow: direction.map(flow), tone: tone(classes), ..labelled(title, Shape::Group) });
    }

    fn nest(&mut self, child: &str, parent: &str) {
        if let (Some(&child), Some(&parent)) = (self.indices.get(child), self.indices.get(parent))
            && child != parent
            && self.graph.nodes[parent].shape.is_group()
        {
            self.graph.nodes[child].parent.get_or_insert(parent);
        }
    }

    /// Joins two nodes. One that the source names only here is a plain box.
    fn edge(&mut self, from: &'a str, to: &'a str, edge: Edge) {
        let [from, to] = [from, to].map(|id| {
            if !self.indices.contains_key(id) {
                self.node(id, labelled(id, Shape::Box));
            }
            self.indices[id]
        });
        self.graph.edges.push(Edge { from, to, ..edge });
    }

    fn finish(mut self, kind: DiagramKind, direction: &str) -> Result<Parsed, Undrawn> {
        self.graph.flow = flow(direction);
        if (0..self.graph.nodes.len()).any(|node| self.graph.ancestors(node).nth(MAX_NESTING).is_some()) {
            return Err(Undrawn::Unreadable(format!("its groups nest more than {MAX_NESTING} deep")));
        }
        Ok(Parsed { kind, model: Model::Graph(self.graph), title: None, decorated: self.decorated })
    }
}

fn labelled(label: &str, shape: Shape) -> Node {
    Node { label: text(label), shape, ..Node::default() }
}

fn flow(direction: &str) -> Flow {
    match direction {
        "LR" | ">" => Flow::Right,
        "RL" | "<" => Flow::Left,
        "BT" | "^" => Flow::Up,
        _ => Flow::Down,
    }
}

/// A class that is named after a tone, as in `A:::success`, gives that tone.
fn tone(classes: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Tone> {
    classes.into_iter().find_map(|class| serde_json::from_value(class.as_ref().into()).ok())
}

fn sections(all: impl IntoIterator<Item = Vec<Row>>) -> Vec<Vec<Row>> {
    all.into_iter().filter(|rows| !rows.is_empty()).collect()
}

pub(super) fn flowchart(chart: &FlowchartModel) -> Result<Parsed, Undrawn> {
    let mut builder = Builder { decorated: !chart.class_defs.is_empty(), ..Builder::default() };
    for node in &chart.nodes {
        builder.decorated |=
            !node.styles.is_empty() || node.link.is_some() || node.img.is_some() || node.icon.is_some();
        let shape = flowchart_shape(node.layout_shape.as_deref().unwrap_or_default());
        let label = node.label.as_ref().unwrap_or(&node.id).replace("\\n", "\n");
        builder.node(&node.id, Node { tone: tone(&node.classes), ..labelled(&label, shape) });
    }
    for group in &chart.subgraphs {
        builder.decorated |= !group.styles.is_empty();
        builder.group(&group.id, &group.title, group.dir.as_deref(), &group.classes);
    }
    for group in &chart.subgraphs {
        group.nodes.iter().for_each(|child| builder.nest(child, &group.id));
    }
    for edge in &chart.edges {
        builder.decorated |= !edge.style.is_empty();
        let stroke = match (edge.visibility, edge.stroke_kind) {
            (FlowEdgeVisibility::Invisible, _) => Stroke::Hidden,
            (_, FlowEdgeStroke::Thick) => Stroke::Thick,
            (_, kind) => Stroke::dashed_if(kind == FlowEdgeStroke::Dotted),
        };
        let markers = [edge.start_marker, edge.end_marker].map(|marker| match marker {
            FlowEdgeMarker::Point => Marker::Arrow,
            FlowEdgeMarker::Circle => Marker::Dot,
            FlowEdgeMarker::Cross => Marker::Cross,
            _ => Marker::None,
        });
        let label = text(&edge.label.as_deref().unwrap_or_default().replace("\\n", "\n"));
        let slack = edge.length.saturating_sub(1).min(MAX_SLACK);
        builder.edge(&edge.from, &edge.to, Edge { label, stroke, markers, slack, ..Edge::default() });
    }
    builder.finish(DiagramKind::Flowchart, chart.direction.as_deref().unwrap_or_default())
}

/// The nearest of our shapes to one of Mermaid's, under any of its names.
fn flowchart_shape(name: &str) -> Shape {
    match name {
        "roundedRect" | "rounded" | "event" | "delay" => Shape::Round,
        "stadium" | "pill" | "terminal" | "ellipse" => Shape::Pill,
        "circle" | "circ" => Shape::Circle,
        "doublecircle" | "double-circle" | "dbl-circ" => Shape::DoubleCircle,
        "diamond" | "diam" | "decision" | "question" => Shape::Diamond,
        "hexagon" | "hex" | "prepare" => Shape::Hexagon,
        "cylinder" | "cyl" | "database" | "db" | "h-cyl" | "das" | "lin-cyl" | "disk" => Shape::Cylinder,
        "subroutine" | "subproc" | "subprocess" | "fr-rect" | "framed-rectangle" => Shape::Subroutine,
        "lean_right" | "lean-right" | "lean-r" | "in-out" => Shape::LeanRight,
        "lean_left" | "lean-left" | "lean-l" | "out-in" => Shape::LeanLeft,
        "trapezoid" | "trap-b" | "trapezoid-bottom" | "priority" => Shape::Trapezoid,
        "inv_trapezoid" | "inv-trapezoid" | "trap-t" | "trapezoid-top" | "manual" => Shape::Funnel,
        "odd" | "rect_left_inv_arrow" => Shape::Flag,
        "note" | "comment" | "brace" | "brace-l" | "brace-r" | "braces" => Shape::Note,
        "start" | "sm-circ" | "small-circle" | "f-circ" | "filled-circle" | "junction" => Shape::Start,
        "stop" | "fr-circ" | "framed-circle" => Shape::End,
        "fork" | "join" => Shape::Bar,
        _ => Shape::Box,
    }
}

pub(super) fn states(states: &StateDiagramRenderModel) -> Result<Parsed, Undrawn> {
    let styled = !states.style_classes.is_empty() || states.nodes.iter().any(|state| !state.css_styles.is_empty());
    let mut builder = Builder { decorated: styled || !states.links.is_empty(), ..Builder::default() };
    for state in &states.nodes {
        let shape = match state.shape.as_str() {
            "noteGroup" => continue,
            "divider" => Shape::Region,
            _ if state.is_group => Shape::Group,
            "stateStart" => Shape::Start,
            "stateEnd" => Shape::End,
            "choice" => Shape::Choice,
            "fork" | "join" => Shape::Bar,
            "note" => Shape::Note,
            _ => Shape::Round,
        };
        let label = match &state.label {
            _ if shape == Shape::Region => String::new(),
            Some(Value::String(label)) => label.clone(),
            Some(Value::Array(lines)) => lines.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n"),
            _ => state.id.clone(),
        };
        let node = Node {
            detail: text(&state.description.as_deref().unwrap_or_default().join("\n")),
            tone: tone(state.css_classes.split(' ')),
            flow: state.dir.as_deref().filter(|_| state.explicit_dir == Some(true)).map(flow),
            ..labelled(&label, shape)
        };
        builder.node(&state.id, node);
    }
    for state in &states.nodes {
        if let Some(parent) = &state.parent_id {
            builder.nest(&state.id, parent);
        }
    }
    for edge in &states.edges {
        let to_note = edge.classes.contains("note-edge");
        let markers = [Marker::None, if to_note { Marker::None } else { Marker::Arrow }];
        builder.edge(
            &edge.start,
            &edge.end,
            Edge { label: text(&edge.label), stroke: Stroke::dashed_if(to_note), markers, ..Edge::default() },
        );
    }
    // A note belongs in the same composite state as the state that it is about.
    let Graph { nodes, edges, .. } = &mut builder.graph;
    for (note, subject) in edges.iter().flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]) {
        if nodes[note].shape == Shape::Note {
            nodes[note].parent = nodes[subject].parent;
        }
    }
    builder.finish(DiagramKind::State, &states.direction)
}

pub(super) fn classes(diagram: &ClassDiagram) -> Result<Parsed, Undrawn> {
    let mut builder = Builder { decorated: !diagram.style_classes.is_empty(), ..Builder::default() };
    let rows = |members: &[ClassMember]| {
        members.iter().map(|member| vec![text(&member.display_text) + &member.classifier]).collect()
    };
    for (id, class) in &diagram.classes {
        builder.decorated |= !class.styles.is_empty() || class.link.is_some();
        let mut node = labelled(&class.label, Shape::Record);
        if !class.type_param.is_empty() {
            node.label = format!("{}<{}>", node.label, text(&class.type_param));
        }
        node.stereotype =
            class.annotations.iter().map(|name| format!("«{}»", text(name))).collect::<Vec<_>>().join(" ");
        node.sections = sections([rows(&class.members), rows(&class.methods)]);
        builder.node(id, Node { tone: tone(class.css_classes.split(' ')), ..node });
    }
    for interface in &diagram.interfaces {
        builder.node(&interface.id, labelled(&interface.label, Shape::Pill));
    }
    for note in &diagram.notes {
        builder.node(&note.id, labelled(&note.text.replace("\\n", "\n"), Shape::Note));
        if let Some(class) = &note.class_id {
            builder.edge(&note.id, class, Edge { stroke: Stroke::Dashed, ..Edge::default() });
        }
    }
    // A namespace may have the name of a class.
    for namespace in diagram.namespaces.values() {
        builder.group(
            &namespace.dom_id,
            if namespace.label.is_empty() { &namespace.id } else { &namespace.label },
            None,
            &[],
        );
    }
    for namespace in diagram.namespaces.values() {
        namespace.class_ids.iter().chain(&namespace.note_ids).for_each(|child| builder.nest(child, &namespace.dom_id));
        if let Some(parent) = namespace.parent.as_ref().and_then(|parent| diagram.namespaces.get(parent)) {
            builder.nest(&namespace.dom_id, &parent.dom_id);
        }
    }
    let (kinds, lines) = (&diagram.constants.relation_type, &diagram.constants.line_type);
    let known = [
        (kinds.aggregation, Marker::Aggregation),
        (kinds.extension, Marker::Inheritance),
        (kinds.composition, Marker::Composition),
        (kinds.dependency, Marker::OpenArrow),
        (kinds.lollipop, Marker::Ring),
    ];
    for link in &diagram.relations {
        let marker = |kind| known.iter().find(|(code, _)| *code == kind).map_or(Marker::None, |(_, marker)| *marker);
        let edge = Edge {
            label: text(&link.title),
            stroke: Stroke::dashed_if(link.relation.line_type == lines.dotted_line),
            markers: [link.relation.type1, link.relation.type2].map(marker),
            end_labels: [&link.relation_title_1, &link.relation_title_2]
                .map(|label| text(label.as_deref().unwrap_or_default())),
            ..Edge::default()
        };
        builder.edge(&link.id1, &link.id2, edge);
    }
    builder.finish(DiagramKind::Class, &diagram.direction)
}

pub(super) fn entities(diagram: &ErDiagramRenderModel) -> Result<Parsed, Undrawn> {
    let mut builder = Builder { decorated: !diagram.classes.is_empty(), ..Builder::default() };
    for entity in diagram.entities.values() {
        builder.decorated |= !entity.css_styles.is_empty();
        let rows = entity.attributes.iter().map(|field| {
            let kind = merman::common::parse_generic_types(&field.ty);
            vec![text(&field.name), text(&kind), field.keys.join(","), text(&field.comment)]
        });
        let node = labelled(if entity.alias.is_empty() { &entity.label } else { &entity.alias }, Shape::Record);
        builder.node(
            &entity.id,
            Node { sections: sections([rows.collect()]), tone: tone(entity.css_classes.split(' ')), ..node },
        );
    }
    for group in &diagram.subgraphs {
        builder.group(&group.id, &group.title, group.dir.as_deref(), &group.classes);
    }
    for group in &diagram.subgraphs {
        for child in &group.nodes {
            builder.nest(diagram.entities.get(child).map_or(child, |entity| &entity.id), &group.id);
        }
    }
    for link in &diagram.relationships {
        // merman names each cardinality after the entity that it is seen from.
        let markers = [&link.rel_spec.card_b, &link.rel_spec.card_a].map(|count| match count.as_str() {
            "ONLY_ONE" => Marker::One,
            "ZERO_OR_ONE" => Marker::ZeroOrOne,
            "ONE_OR_MORE" => Marker::OneOrMore,
            "ZERO_OR_MORE" => Marker::ZeroOrMore,
            _ => Marker::Composition,
        });
        let stroke = Stroke::dashed_if(link.rel_spec.rel_type == "NON_IDENTIFYING");
        builder.edge(
            &link.entity_a,
            &link.entity_b,
            Edge { label: text(&link.role_a), stroke, markers, ..Edge::default() },
        );
    }
    builder.finish(DiagramKind::Er, &diagram.direction)
}
