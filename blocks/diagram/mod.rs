//! The `diagram` block. Data and Mermaid text both become a [`Model`](model::Model), which is drawn as a [`Scene`](draw::Scene).

mod draw;
mod fit;
mod link;
mod lower;
mod mermaid;
mod model;
mod parts;
mod prepare;
mod reshape;
mod rules;
mod terminal;
#[cfg(test)]
mod tests;
mod work;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Effect, Facts, facts};
use crate::diagnostics::Fault;
use crate::reading::Check;
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Synonyms;
pub use parts::{
    DiagramDirection, DiagramEdge, DiagramKind, DiagramMessage, DiagramNode, DiagramParticipant, EdgeArrow, EdgeStyle,
    MessageStyle, NodeShape,
};

const MAX_NODES: usize = 100;
/// Also the limit of messages.
const MAX_EDGES: usize = 200;
const MAX_PARTICIPANTS: usize = 20;

/// A flowchart or a state, class, entity or sequence diagram, from data or from Mermaid text.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Diagram {
    /// `flowchart` by default.
    pub kind: Option<DiagramKind>,
    /// Shown above the diagram.
    pub title: Option<String>,
    /// Left out, it is the one that fits the card.
    pub direction: Option<DiagramDirection>,
    /// For every kind but a sequence.
    #[schemars(length(max = MAX_NODES))]
    pub nodes: Option<Vec<DiagramNode>>,
    /// Lines between nodes.
    #[schemars(length(max = MAX_EDGES))]
    pub edges: Option<Vec<DiagramEdge>>,
    /// For a sequence, from left to right.
    #[schemars(length(max = MAX_PARTICIPANTS))]
    pub participants: Option<Vec<DiagramParticipant>>,
    /// For a sequence, in order.
    #[schemars(length(max = MAX_EDGES))]
    pub messages: Option<Vec<DiagramMessage>>,
    /// Mermaid text, instead of the lists. `gantt`, `pie`, `mindmap` and the like look as the matching block does. `A:::success` gives a node a tone.
    pub source: Option<String>,
}

impl Diagram {
    /// A flowchart. Set `kind` for a state, class or entity diagram.
    pub fn graph(nodes: impl IntoIterator<Item = DiagramNode>, edges: impl IntoIterator<Item = DiagramEdge>) -> Self {
        Self { nodes: Some(nodes.into_iter().collect()), edges: Some(edges.into_iter().collect()), ..Self::default() }
    }

    /// A sequence diagram.
    pub fn sequence(
        participants: impl IntoIterator<Item = DiagramParticipant>,
        messages: impl IntoIterator<Item = DiagramMessage>,
    ) -> Self {
        Self {
            kind: Some(DiagramKind::Sequence),
            participants: Some(participants.into_iter().collect()),
            messages: Some(messages.into_iter().collect()),
            ..Self::default()
        }
    }

    /// A diagram from Mermaid text.
    pub fn mermaid(source: impl Into<String>) -> Self {
        Self { source: Some(source.into()), ..Self::default() }
    }
}

impl BlockType for Diagram {
    const FACTS: Facts = Facts {
        aliases: &["flow", "mermaid"],
        wide: true,
        costly: true,
        effects: &[Effect::Draw, Effect::Flow],
        picture_css: include_str!("picture.css"),
        synonyms: Synonyms {
            fields: &[
                ("detail", &["description", "details", "subtitle"]),
                ("edges", &["links", "connections", "transitions", "relations", "relationships"]),
                ("fields", &["attributes", "properties"]),
                ("from", &["source", "src", "start"]),
                ("participants", &["actors"]),
                ("to", &["target", "dest", "destination", "end"]),
            ],
            options: &[
                ("LR", &["horizontal", "lefttoright"]),
                ("TB", &["td", "vertical", "topdown", "toptobottom"]),
                ("box", &["rect", "rectangle", "square"]),
                ("cylinder", &["database", "db"]),
                ("dashed", &["dotted", "dash"]),
                ("diamond", &["decision", "rhombus"]),
                ("er", &["erd", "erdiagram"]),
                ("flowchart", &["flow", "graph"]),
                ("return", &["reply", "response"]),
                ("round", &["rounded", "stadium", "pill"]),
            ],
        },
        keyframes: include_str!("keyframes.css"),
        ..facts!("diagram", "source:Mermaid|nodes[{id,label}],edges[{from,to}]")
    };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        reshape::reshape(node, repair)
    }

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        self.apply_rules(check)
    }
}
