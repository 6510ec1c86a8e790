//! A graph as a row for each edge, then whatever else is known of its nodes.

use super::super::model::{Edge, Graph, Node, Shape, Stroke};
use super::{arrow, in_words, is_cut_short, name};
use crate::output::terminal::ink::{self, DIM, PLAIN};
use crate::output::terminal::{Line, Side, Terminal};

/// Members that are wider wrap in their box.
const WIDEST_RECORD: usize = 40;

pub(super) fn write(graph: &Graph, out: &mut Terminal) {
    let names = names(graph);
    let mut edges: Vec<_> = graph.edges.iter().filter(|edge| edge.stroke != Stroke::Hidden).collect();
    edges.sort_by_cached_key(|edge| graph.edges.iter().position(|first| first.from == edge.from));
    write_edges(&edges, &names, out);

    let is_linked = |index| edges.iter().any(|edge| edge.from == index || edge.to == index);
    let mut facts = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate().filter(|(_, node)| node.sections.is_empty()) {
        let members = graph.nodes.iter().zip(&names).filter(|(member, _)| member.parent == Some(index));
        let members = Line::join(members.map(|(_, name)| name.clone()), ", ");
        let members = if members.is_blank() { members } else { Line::new("{ ", DIM).then(&members).and(" }", DIM) };
        // A sign stands for its node in the rows above, even where the node has a label.
        let has_more = is_cut_short(node) || node.shape.symbol().is_some();
        let label = Line::new(if has_more { &node.label } else { "" }, PLAIN);
        let more = Line::join([label, Line::new(&node.stereotype, DIM), Line::new(&node.detail, DIM), members], " ");
        if !more.is_blank() || !is_linked(index) && node.parent.is_none() {
            facts.push((names[index].clone(), more));
        }
    }
    let records: Vec<_> = graph.nodes.iter().filter(|node| !node.sections.is_empty()).map(compartments).collect();
    if !records.is_empty() {
        out.blank();
        let needed = records.iter().flatten().flatten().map(Line::width).max().unwrap_or(0).min(WIDEST_RECORD) + 4;
        out.tiles(&records, needed, &Line::spaces(2), |record, out| write_record(record, out));
    }
    if !facts.is_empty() {
        out.blank();
        out.pairs(&facts);
    }
}

/// Each node's name, with a number where it would be that of an earlier node.
fn names(graph: &Graph) -> Vec<Line> {
    let qualified = |node: &Node| match node.parent.filter(|_| matches!(node.shape, Shape::Start | Shape::End)) {
        Some(group) => name(node).and(&format!(" {}", graph.nodes[group].name()), DIM),
        None if node.shape == Shape::Region => Line::new("‖", DIM),
        None => name(node),
    };
    let names: Vec<_> = graph.nodes.iter().map(qualified).collect();
    let numbered = |(index, name): (usize, &Line)| match names[..index]
        .iter()
        .filter(|other| other.as_str() == name.as_str())
        .count()
    {
        0 => name.clone(),
        earlier => name.clone().and(&format!(" #{}", earlier + 1), DIM),
    };
    names.iter().enumerate().map(numbered).collect()
}

fn write_edges(edges: &[&Edge], names: &[Line], out: &mut Terminal) {
    let widest = |part: &dyn Fn(&Edge) -> usize| edges.iter().map(|edge| part(edge)).max().unwrap_or(0);
    let label = |edge: &Edge| edge.label.replace('\n', " ");
    let sources = widest(&|edge| names[edge.from].width());
    let arrows = widest(&|edge| arrow(edge, &label(edge), 0).width());
    let left = out.width.saturating_sub(sources + arrows + 2);
    let is_aligned = left >= widest(&|edge| names[edge.to].width()).min(out.width / 3).max(1);
    for group in edges.chunk_by(|a, b| a.from == b.from) {
        let from = &names[group[0].from];
        if !is_aligned {
            out.text(from);
        }
        for (index, edge) in group.iter().enumerate() {
            if is_aligned {
                let from = if index == 0 { from.clone() } else { Line::new("└", DIM).padded(sources, Side::Right) };
                let from = if index > 0 && index + 1 < group.len() { Line::new("├", DIM) } else { from };
                let start = from.padded(sources, Side::Right).and(" ", PLAIN).then(&arrow(edge, &label(edge), arrows));
                out.beside(
                    vec![(out.width - left - 1, start.wrap(out.width)), (left, names[edge.to].wrap(left))],
                    &Line::spaces(1),
                );
            } else {
                out.item(&Line::spaces(2), &in_words(edge, &names[edge.to]));
            }
        }
    }
}

/// The rows of a class or an entity: its name, then each section with its columns aligned.
fn compartments(node: &Node) -> Vec<Vec<Line>> {
    let head = [(&node.stereotype, DIM), (&node.label, ink::tone(node.tone).bold()), (&node.detail, DIM)];
    let sections = node.sections.iter().map(|rows| {
        let cell = |row: &[String], column: usize| {
            Line::new(row.get(column).map_or("", String::as_str), if column == 0 { PLAIN } else { DIM })
        };
        let count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widest =
            |column| rows.iter().map(|row| cell(row, column).width()).max().unwrap_or(0).min(WIDEST_RECORD / 2);
        let widths: Vec<_> = (0..count).map(widest).collect();
        let line = |row: &Vec<String>| {
            let add = |line: Line, (column, &width)| match column + 1 < row.len() && width > 0 {
                true => line.then(&cell(row, column).padded(width, Side::Left)).and(" ", PLAIN),
                false => line.then(&cell(row, column)),
            };
            widths.iter().enumerate().fold(Line::default(), add)
        };
        rows.iter().map(line).collect()
    });
    [head.map(|(text, style)| Line::new(text, style)).to_vec()].into_iter().chain(sections).collect()
}

fn write_record(compartments: &[Vec<Line>], out: &mut Terminal) {
    let width = compartments.iter().flatten().map(Line::width).max().unwrap_or(0).min(out.width - 4);
    let edge = |left: &str, right: &str| Line::new(&[left, &"─".repeat(width + 2), right].concat(), DIM);
    for (index, lines) in compartments.iter().enumerate() {
        out.row(if index == 0 { edge("┌", "┐") } else { edge("├", "┤") });
        for row in lines.iter().filter(|line| !line.is_blank()).flat_map(|line| line.wrap(width)) {
            out.row(Line::new("│ ", DIM).then(&row.padded(width, Side::Left)).and(" │", DIM));
        }
    }
    out.row(edge("└", "┘"));
}
