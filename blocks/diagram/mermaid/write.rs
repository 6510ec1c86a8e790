//! Writes a diagram that was sent as nodes or messages as Mermaid text, for readers to take away.
//!
//! Ids are our own, so that none can be a keyword.

use super::literal::escape;
use crate::blocks::diagram::DiagramKind;
use crate::blocks::diagram::model::{Edge, Flow, Graph, Marker, Model, Node, Sequence, Shape, Stroke};

/// What ends a label that has no quotes around it.
const UNQUOTED: &str = ":;{}[]";

pub(crate) fn write(kind: DiagramKind, model: &Model) -> String {
    let (header, lines) = match (model, kind) {
        (Model::Sequence(sequence), _) => ("sequenceDiagram".to_owned(), messages(sequence)),
        (Model::Graph(graph), DiagramKind::State) => {
            ("stateDiagram-v2".to_owned(), statements(graph, state, transition))
        }
        (Model::Graph(graph), DiagramKind::Class) => ("classDiagram".to_owned(), statements(graph, class, association)),
        (Model::Graph(graph), DiagramKind::Er) => ("erDiagram".to_owned(), statements(graph, entity, relationship)),
        (Model::Graph(graph), _) => {
            (format!("flowchart {}", direction(graph)), statements(graph, vertex, link).split_off(1))
        }
    };
    lines.iter().flat_map(|statement| statement.lines()).fold(header, |text, line| text + "\n  " + line)
}

fn direction(graph: &Graph) -> &'static str {
    if graph.flow == Flow::Right { "LR" } else { "TB" }
}

fn id(index: usize) -> String {
    format!("n{}", index + 1)
}

/// The direction, then the nodes, then the edges.
fn statements(graph: &Graph, node: fn(&str, &Node) -> String, edge: fn(&str, &str, &Edge) -> String) -> Vec<String> {
    let nodes = graph.nodes.iter().enumerate().map(|(index, each)| node(&id(index), each));
    let edges = graph.edges.iter().map(|each| edge(&id(each.from), &id(each.to), each));
    std::iter::once(format!("direction {}", direction(graph))).chain(nodes).chain(edges).collect()
}

fn quoted(text: &str, reserved: &str) -> String {
    let escaped = escape(text, reserved);
    format!("\"{}\"", if escaped.is_empty() { " " } else { &escaped })
}

/// The label and the detail, and the members too for a kind that has no place for them.
fn caption(node: &Node, with_members: bool) -> String {
    let members = node.sections.iter().flatten().flatten().filter(|_| with_members);
    let lines: Vec<_> = [&node.label, &node.detail]
        .into_iter()
        .chain(members)
        .map(|line| line.trim())
        .filter(|line| !line.is_empty())
        .collect();
    lines.join("\n")
}

fn with_label(statement: String, label: &str) -> String {
    if label.trim().is_empty() { statement } else { format!("{statement} : {}", escape(label, UNQUOTED)) }
}

fn with_body(head: String, members: impl Iterator<Item = String>) -> String {
    let body = members.fold(String::new(), |body, member| body + "  " + &member + "\n");
    if body.is_empty() { head } else { format!("{head} {{\n{body}}}") }
}

fn members(node: &Node) -> impl Iterator<Item = &str> {
    node.sections.iter().flatten().flatten().map(|member| member.trim()).filter(|member| !member.is_empty())
}

fn arrows(edge: &Edge) -> [bool; 2] {
    edge.markers.map(|marker| marker != Marker::None)
}

fn vertex(id: &str, node: &Node) -> String {
    let label = quoted(&caption(node, true), "");
    match node.shape {
        Shape::Pill => format!("{id}([{label}])"),
        Shape::Diamond => format!("{id}{{{label}}}"),
        Shape::Circle => format!("{id}(({label}))"),
        Shape::Cylinder => format!("{id}[({label})]"),
        Shape::Note => format!("{id}>{label}]"),
        _ => format!("{id}[{label}]"),
    }
}

fn link(from: &str, to: &str, edge: &Edge) -> String {
    let line = match (edge.stroke == Stroke::Dashed, arrows(edge)) {
        (false, [true, _]) => "<-->",
        (false, [_, true]) => "-->",
        (false, _) => "---",
        (true, [true, _]) => "<-.->",
        (true, [_, true]) => "-.->",
        (true, _) => "-.-",
    };
    let label = if edge.label.trim().is_empty() { String::new() } else { format!("|{}|", quoted(&edge.label, "|")) };
    format!("{from} {line}{label} {to}")
}

fn state(id: &str, node: &Node) -> String {
    format!("state {} as {id}", quoted(&caption(node, true), "[]"))
}

/// Mermaid's transitions point one way only.
fn transition(from: &str, to: &str, edge: &Edge) -> String {
    let forth = with_label(format!("{from} --> {to}"), &edge.label);
    if arrows(edge)[0] { format!("{forth}\n{to} --> {from}") } else { forth }
}

fn class(id: &str, node: &Node) -> String {
    // Mermaid takes a member apart at its parentheses, and puts a colon before what follows them.
    let member =
        |member: &str| escape(member, if member.ends_with(')') && !member.starts_with('(') { "{}$" } else { "{}$()" });
    let member = |text: &str| match text.rsplit_once("): ") {
        Some((call, result)) if call.contains('(') => {
            format!("{} {}", member(&format!("{call})")), escape(result, "{}$()"))
        }
        _ => member(text),
    };
    with_body(format!("class {id}[{}]", quoted(&caption(node, false), "[]")), members(node).map(member))
}

fn association(from: &str, to: &str, edge: &Edge) -> String {
    let [back, forth] = arrows(edge);
    let line = if edge.stroke == Stroke::Dashed { ".." } else { "--" };
    with_label(
        format!("{from} {}{line}{} {to}", if back { "<" } else { "" }, if forth { ">" } else { "" }),
        &edge.label,
    )
}

fn entity(id: &str, node: &Node) -> String {
    with_body(format!("{id}[{}]", quoted(&caption(node, false), "%")), members(node).map(attribute))
}

/// Mermaid wants a type, a name and perhaps a key; any other text can only be a comment.
fn attribute(field: &str) -> String {
    let is_key = |word: &str| ["PK", "FK", "UK"].iter().any(|key| key.eq_ignore_ascii_case(word));
    let is_name = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !is_key(word)
            && word != "direction"
    };
    let mut words: Vec<_> = field.split(' ').collect();
    if let [first, second, ..] = &mut words[..]
        && let Some(name) = first.strip_suffix(':')
    {
        (*first, *second) = (*second, name);
    }
    match words[..] {
        [kind, name] if is_name(kind) && is_name(name) => words.join(" "),
        [kind, name, key] if is_name(kind) && is_name(name) && is_key(key) => words.join(" "),
        [name] if is_name(name) => format!("_ {name}"),
        [name, key] if is_name(name) && is_key(key) => format!("_ {field}"),
        _ => format!("_ _ {}", quoted(field, "")),
    }
}

/// Mermaid needs cardinalities and an edge has none: "zero or more" claims the least.
fn relationship(from: &str, to: &str, edge: &Edge) -> String {
    let line = if edge.stroke == Stroke::Dashed { ".." } else { "--" };
    format!("{from} }}o{line}o{{ {to} : {}", quoted(&edge.label, "%"))
}

fn messages(sequence: &Sequence) -> Vec<String> {
    let participants = sequence.participants.iter().enumerate().map(|(index, participant)| {
        let name = escape(&participant.node.label, ";@");
        format!("participant {} as {}", id(index), if name.is_empty() { "#32;" } else { &name })
    });
    let messages = sequence.messages().map(|message| {
        let arrow = match (message.stroke, message.markers[1]) {
            (Stroke::Dashed, _) => "-->>",
            (_, Marker::OpenArrow) => "-)",
            _ => "->>",
        };
        format!("{}{arrow}{}: {}", id(message.from), id(message.to), escape(&message.label, ";"))
    });
    participants.chain(messages).collect()
}
