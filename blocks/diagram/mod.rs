//! The `diagram` block. Data and Mermaid text both become a [`Model`], which is drawn as a [`Scene`].

mod draw;
mod link;
mod lower;
mod mermaid;
mod model;
mod parts;
mod reshape;
mod rules;
mod terminal;
#[cfg(test)]
mod tests;
mod work;

use std::borrow::Cow;

use askama::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Check, Effect, Facts, Fault, facts};
use crate::output::{Html, Markdown, Terminal};
use crate::repair::{Node, Repair};
use crate::{Locale, NoteCode};
use draw::{Form, Scene};
use mermaid::Parsed;
use model::Model;
pub use parts::{
    DiagramDirection, DiagramEdge, DiagramKind, DiagramMessage, DiagramNode, DiagramParticipant, EdgeArrow, EdgeStyle,
    MessageStyle, NodeShape,
};
use work::{LAYOUT, Undrawn, Work};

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
    /// `LR` by default; `TB` suits long chains.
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
    /// Mermaid text of these five kinds, instead of the lists. `A:::success` gives a node a tone.
    pub source: Option<String>,
    #[serde(skip)]
    parsed: Option<Result<Parsed, Undrawn>>,
    #[serde(skip)]
    scene: Option<Scene>,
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

    fn parsed(&self) -> Option<&Parsed> {
        self.parsed.as_ref()?.as_ref().ok()
    }

    fn shown_title(&self) -> Option<&str> {
        let own = self.title.as_deref().filter(|title| !title.trim().is_empty());
        own.or_else(|| self.parsed()?.title.as_deref())
    }

    fn mermaid_text(&self) -> Cow<'_, str> {
        match (&self.source, self.parsed()) {
            (Some(source), _) => source.into(),
            (None, parsed) => {
                parsed.map(|parsed| mermaid::write(parsed.kind, &parsed.model)).unwrap_or_default().into()
            }
        }
    }

    fn kind_name(&self, locale: Locale) -> &'static str {
        match self.parsed().map(|parsed| parsed.kind) {
            Some(DiagramKind::Flowchart) => locale.pick("Flowchart", "流程图"),
            Some(DiagramKind::State) => locale.pick("State diagram", "状态图"),
            Some(DiagramKind::Class) => locale.pick("Class diagram", "类图"),
            Some(DiagramKind::Er) => locale.pick("Entity diagram", "实体关系图"),
            Some(DiagramKind::Sequence) => locale.pick("Sequence diagram", "时序图"),
            None => locale.pick("Diagram", "示意图"),
        }
    }
}

#[derive(Template)]
#[template(path = "diagram/template.html")]
struct View<'a> {
    locale: Locale,
    name: &'a str,
    source: &'a str,
    drawing: Option<Drawing<'a>>,
    outline: Vec<String>,
}

#[derive(Template)]
#[template(path = "diagram/drawing.svg")]
struct Drawing<'a> {
    name: &'a str,
    scene: &'a Scene,
}

impl BlockType for Diagram {
    const FACTS: Facts = Facts {
        aliases: &["flow", "mermaid"],
        wide: true,
        costly: true,
        effects: &[Effect::Draw, Effect::Flow],
        picture_css: include_str!("picture.css"),
        ..facts!("diagram", "source(Mermaid)|nodes[{id,label}],edges[{from,to}]")
    };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        reshape::reshape(node, repair)
    }

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        self.apply_rules(check)
    }

    fn prepare(&mut self, check: &mut Check) {
        if self.source.is_none() {
            let kind = self.kind.unwrap_or_default();
            self.parsed = Some(Ok(Parsed { kind, model: lower::model(self), title: None, decorated: false }));
        }
        let Some(parsed) = &self.parsed else { return };
        let at = check.origin(if self.source.is_some() { "/source" } else { "" });
        let mut spend = |units| check.spend(&LAYOUT, units);
        let drawn =
            parsed.as_ref().map_err(Undrawn::clone).and_then(|parsed| draw::draw(&parsed.model, &mut Work(&mut spend)));
        match &drawn {
            Err(why) => check.note(NoteCode::Fallback, &at, format_args!("the diagram is shown as source: {why}")),
            Ok(_) if self.parsed().is_some_and(|parsed| parsed.decorated) => check.note(
                NoteCode::Sanitized,
                &at,
                "styles, links, pictures and settings in the source are not used; for colour, give a node a tone, as in A:::success",
            ),
            Ok(_) => {}
        }
        self.scene = drawn.ok();
    }

    fn html(&self, html: &mut Html) {
        let name = self.shown_title().unwrap_or(self.kind_name(html.locale));
        let drawing = self.scene.as_ref().map(|scene| Drawing { name, scene });
        let model = self.parsed().filter(|_| drawing.is_some()).map(|parsed| &parsed.model);
        let outline = model.map(Model::outline).unwrap_or_default();
        html.write(&View { locale: html.locale, name, source: &self.mermaid_text(), drawing, outline });
    }

    fn markdown(&self, out: &mut Markdown) {
        out.title(self.title.as_deref());
        out.fence("mermaid", &self.mermaid_text());
    }

    fn terminal(&self, out: &mut Terminal) {
        terminal::write(self, out);
    }
}
