use std::sync::Arc;

use askama::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Facts, Pane, Preparation, Prepare, facts, reshape_panes};
use crate::diagnostics::Fault;
use crate::drawing::terminal::Line;
use crate::drawing::terminal::ink::{ACCENT, DIM};
use crate::drawing::{Draw, Drawing, Html, LabelledStack, Markdown, Markup, Terminal};
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Shape;

/// Panes shown one at a time.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tabs {
    /// Up to 5 panes.
    #[schemars(length(min = 1), transform = require_labels)]
    pub items: Vec<Pane>,
    /// A title above the tabs.
    pub title: Option<String>,
}

fn require_labels(panes: &mut schemars::Schema) {
    if let Some(pane) = panes.get_mut("items") {
        pane["required"] = serde_json::json!(["label", "blocks"]);
        pane["properties"]["label"]["type"] = "string".into();
    }
}

impl Tabs {
    /// Tabs of these panes.
    pub fn new(items: impl IntoIterator<Item = Pane>) -> Self {
        Self { items: items.into_iter().collect(), title: None }
    }
}

#[derive(Template)]
#[template(path = "tabs/template.html")]
struct View<'a> {
    id: String,
    title: Option<&'a str>,
    panes: Vec<(&'a str, Markup)>,
}

impl BlockType for Tabs {
    const FACTS: Facts = Facts { panes: 5, ..facts!("tabs", "items[{label,blocks}]") };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        let text = Shape::of(&serde_json::json!({ "type": "string" }));
        for (index, pane) in reshape_panes(node, repair)?.iter_mut().enumerate() {
            let label = pane.get("label").and_then(|label| repair.conform(label, &text).ok().and(label.to_text()));
            if label.is_none_or(|label| label.trim().is_empty()) {
                repair.repaired(&pane.at, "the tab has no text as its \"label\", so its number is used");
                pane.insert("label", Node::made((index + 1).to_string(), &pane.at));
            }
        }
        Ok(())
    }

    fn panes(&self) -> &[Pane] {
        &self.items
    }

    fn panes_mut(&mut self) -> &mut [Pane] {
        &mut self.items
    }
}

impl Prepare for Tabs {
    fn prepare(tabs: &mut Arc<Self>, preparation: &mut Preparation) -> Result<Drawing, Fault> {
        Ok(Arc::new(DrawnTabs { title: tabs.title.clone(), panes: preparation.panes(&tabs.items) }))
    }
}

#[derive(Debug)]
struct DrawnTabs {
    title: Option<String>,
    panes: Vec<LabelledStack>,
}

impl Draw for DrawnTabs {
    fn html(&self, html: &mut Html) {
        let panes = self
            .panes
            .iter()
            .map(|pane| (pane.label.as_deref().unwrap_or_default(), html.capture(&pane.blocks)))
            .collect();
        let id = html.id();
        html.write(&View { id, title: self.title.as_deref(), panes });
    }

    fn markdown(&self, out: &mut Markdown) {
        out.title(self.title.as_deref());
        out.panes(&self.panes);
    }

    fn terminal(&self, out: &mut Terminal) {
        out.title(self.title.as_deref());
        for (index, pane) in self.panes.iter().enumerate() {
            if index > 0 {
                out.blank();
            }
            let place = Line::new(&format!("{}/{}", index + 1, self.panes.len()), DIM);
            out.ends(&Line::label(pane.label.as_deref().unwrap_or_default(), ACCENT.bold()), "━", &place);
            pane.blocks.terminal(out);
        }
    }
}
