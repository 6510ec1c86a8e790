//! A state diagram's states, notes and transitions.

use merman::diagrams::state::StateDiagramRenderModel;
use serde_json::Value;

use super::{Builder, flow, labelled, tone};
use crate::blocks::diagram::DiagramKind;
use crate::blocks::diagram::mermaid::Parsed;
use crate::blocks::diagram::mermaid::literal::text;
use crate::blocks::diagram::model::{Edge, Graph, Marker, Node, Shape, Stroke};
use crate::blocks::diagram::work::Undrawn;

pub(crate) fn read(states: &StateDiagramRenderModel) -> Result<Parsed, Undrawn> {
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
