//! The rules that a schema cannot state: which of its three forms a diagram has, and its limits.

use super::link::{Lists, link};
use super::mermaid::{self, Parsed};
use super::model::{Model, Shape};
use super::work::{PARSING, Undrawn, Work};
use super::{
    Diagram, DiagramKind, DiagramMessage, DiagramNode, DiagramParticipant, EdgeStyle, MAX_EDGES, MAX_NODES,
    MAX_PARTICIPANTS, MessageStyle,
};
use crate::diagnostics::Fault;
use crate::reading::Check;

const GRAPH: Lists = Lists { nodes: "nodes", edges: "edges" };
const SEQUENCE: Lists = Lists { nodes: "participants", edges: "messages" };

const SOURCE_DECIDES: &str = "the source says otherwise";

fn filled<T>(list: &Option<Vec<T>>) -> bool {
    list.as_ref().is_some_and(|list| !list.is_empty())
}

/// Takes out a field that the diagram's form has no use for.
fn discard<T>(list: &mut Option<Vec<T>>, name: &str, why: &str, check: &mut Check) {
    if filled(list) {
        check.ignored_field(name, why);
    }
    *list = None;
}

fn within(limit: usize, count: usize, things: &str) -> Result<(), Fault> {
    if count > limit { Err(Fault::limit(format!("{count} {things} are over the limit of {limit}"))) } else { Ok(()) }
}

fn keep<T>(list: &mut Option<Vec<T>>, kept: Vec<bool>) {
    let mut kept = kept.into_iter();
    if let Some(list) = list {
        list.retain(|_| kept.next() == Some(true));
    }
}

/// The names that edges use, in order, for a diagram that lists no nodes.
fn implied<'a>(lists: &Lists, ends: impl Iterator<Item = [&'a String; 2]>, check: &mut Check) -> Vec<&'a String> {
    let mut names = Vec::new();
    for name in ends.flatten() {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let at = check.origin(&format!("/{}", lists.edges));
    check.repaired(&at, format_args!("\"{}\" was made from the names used here", lists.nodes));
    names
}

impl Diagram {
    pub(super) fn apply_rules(&mut self, check: &mut Check) -> Result<(), Fault> {
        self.source.take_if(|source| source.trim().is_empty());
        if self.source.is_some() && !filled(&self.nodes) && !filled(&self.participants) {
            self.check_source(check);
            return Ok(());
        }
        if self.source.take().is_some() {
            check.ignored_field("source", "the diagram is given as data too");
        }
        let has_graph = filled(&self.nodes) || filled(&self.edges);
        let has_sequence = filled(&self.participants) || filled(&self.messages);
        match (self.kind == Some(DiagramKind::Sequence), has_graph, has_sequence) {
            (_, false, false) => Err(Fault::unusable("a diagram needs \"nodes\", \"participants\" or \"source\"")),
            (true, ..) => self.check_sequence(check),
            (false, true, _) if filled(&self.nodes) || !filled(&self.participants) => self.check_graph(check),
            (false, ..) => {
                let at = check.origin("/kind");
                check.repaired(&at, "a diagram of participants and messages has the kind \"sequence\"");
                self.kind = Some(DiagramKind::Sequence);
                self.check_sequence(check)
            }
        }
    }

    fn check_graph(&mut self, check: &mut Check) -> Result<(), Fault> {
        discard(&mut self.participants, "participants", "only a sequence has them", check);
        discard(&mut self.messages, "messages", "only a sequence has them", check);
        if !filled(&self.nodes) {
            let names = implied(&GRAPH, self.edges.iter().flatten().map(|edge| [&edge.from, &edge.to]), check);
            within(MAX_NODES, names.len(), "nodes")?;
            self.nodes = Some(names.into_iter().map(|name| DiagramNode::new(name, name)).collect());
        }
        let nodes = self.nodes.iter_mut().flatten().map(|node| (&mut node.id, node.label.as_str()));
        let edges = self.edges.iter_mut().flatten().map(|edge| [&mut edge.from, &mut edge.to]);
        let kept = link(&GRAPH, nodes.collect(), edges, check);
        keep(&mut self.edges, kept);
        Ok(())
    }

    fn check_sequence(&mut self, check: &mut Check) -> Result<(), Fault> {
        let lists = self.adopt_graph(check);
        discard(&mut self.nodes, "nodes", "a sequence has \"participants\"", check);
        discard(&mut self.edges, "edges", "a sequence has \"messages\"", check);
        if !filled(&self.participants) {
            let names = implied(&lists, self.messages.iter().flatten().map(|each| [&each.from, &each.to]), check);
            self.participants = Some(names.into_iter().map(|name| DiagramParticipant::new(name, name)).collect());
        }
        within(MAX_PARTICIPANTS, self.participants.iter().flatten().count(), "participants")?;
        let participants = self.participants.iter_mut().flatten().map(|each| (&mut each.id, each.label.as_str()));
        let messages = self.messages.iter_mut().flatten().map(|message| [&mut message.from, &mut message.to]);
        let kept = link(&lists, participants.collect(), messages, check);
        keep(&mut self.messages, kept);
        Ok(())
    }

    /// Reads a sequence that was written with a graph's fields, and returns the names that it used.
    fn adopt_graph(&mut self, check: &mut Check) -> Lists {
        let mut lists = SEQUENCE;
        let mut renamed = |sent: &'static str, meant: &str| {
            let at = check.origin(&format!("/{sent}"));
            check.repaired(&at, format_args!("\"{sent}\" was read as \"{meant}\", with the fields that those have"));
            sent
        };
        if let Some(nodes) = self.nodes.take_if(|nodes| !nodes.is_empty() && !filled(&self.participants)) {
            lists.nodes = renamed(GRAPH.nodes, SEQUENCE.nodes);
            let participants =
                nodes.into_iter().map(|node| DiagramParticipant { id: node.id, label: node.label, tone: node.tone });
            self.participants = Some(participants.collect());
        }
        if let Some(edges) = self.edges.take_if(|edges| !edges.is_empty() && !filled(&self.messages)) {
            lists.edges = renamed(GRAPH.edges, SEQUENCE.edges);
            let messages = edges.into_iter().map(|edge| {
                let style = (edge.style == Some(EdgeStyle::Dashed)).then_some(MessageStyle::Return);
                DiagramMessage { from: edge.from, to: edge.to, label: edge.label, style }
            });
            self.messages = Some(messages.collect());
        }
        lists
    }

    fn check_source(&mut self, check: &mut Check) {
        (self.nodes, self.participants) = (None, None);
        discard(&mut self.edges, "edges", SOURCE_DECIDES, check);
        discard(&mut self.messages, "messages", SOURCE_DECIDES, check);
        let at = check.origin("/source");
        let source = self.source.get_or_insert_default();
        if let Some(inner) = mermaid::unfenced(source) {
            check.repaired(&at, "the Markdown fence around the source was taken off");
            *source = inner.to_owned();
        }
    }

    /// Parses and repairs the source. Only that tells whether it is within the limits, and whether the other fields agree with it.
    pub(super) fn parse_source(&mut self, check: &mut Check) -> Result<Result<Parsed, Undrawn>, Fault> {
        let (source, at) = (self.source.as_deref().unwrap_or_default(), check.origin("/source"));
        let (mut parsed, repaired) = match mermaid::read(source, &mut Work(&mut |units| check.spend(&PARSING, units))) {
            Ok(read) => read,
            Err(why) => return Ok(Err(why)),
        };
        within_limits(&parsed.model).map_err(|fault| fault.at(&at))?;
        if let Some(repaired) = repaired {
            for fix in repaired.fixes {
                check.repaired(&at, fix);
            }
            self.source = Some(repaired.source);
        }
        if self.kind.take_if(|sent| *sent != parsed.kind).is_some() {
            check.ignored_field("kind", SOURCE_DECIDES);
        }
        if let (Model::Graph(graph), Some(direction)) = (&mut parsed.model, self.direction) {
            if !parsed.directed {
                (graph.flow, parsed.directed) = (direction.into(), true);
            } else if graph.flow != direction.into() {
                self.direction = None;
                check.ignored_field("direction", SOURCE_DECIDES);
            }
        }
        Ok(Ok(parsed))
    }
}

fn within_limits(model: &Model) -> Result<(), Fault> {
    match model {
        Model::Graph(graph) => {
            let counts = |shape: Shape| !shape.is_group() && !matches!(shape, Shape::Start | Shape::End);
            within(MAX_NODES, graph.nodes.iter().filter(|node| counts(node.shape)).count(), "nodes")?;
            within(MAX_EDGES, graph.edges.len(), "edges")
        }
        Model::Sequence(sequence) => {
            within(MAX_PARTICIPANTS, sequence.participants.len(), "participants")?;
            within(MAX_EDGES, sequence.messages().count(), "messages")
        }
    }
}
