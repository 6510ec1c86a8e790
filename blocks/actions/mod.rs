#[cfg(test)]
mod tests;

use askama::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Facts, facts};
use crate::diagnostics::Fault;
use crate::drawing::markdown::{bold_label, literal};
use crate::drawing::terminal::Line;
use crate::drawing::terminal::ink::{ACCENT, BOLD, DIM};
use crate::drawing::{Draw, Html, Markdown, Terminal};
use crate::reading::Check;
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Synonyms;
use crate::reading::schema::synonyms::field_synonyms;
use crate::values::Locale;

/// Buttons that each put a prompt in the reader's draft, and send nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Actions {
    /// The buttons.
    #[schemars(length(min = 1, max = 16))]
    pub items: Vec<Action>,
}

/// One button.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Action {
    /// A few words on the button.
    pub label: String,
    /// What the reader would ask next, in their voice.
    pub prompt: String,
    /// `primary` for the likeliest choice, `danger` for a destructive one.
    pub tone: Option<ActionTone>,
}

/// How much a button stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ActionTone {
    /// Filled.
    Primary,
    /// Outlined.
    Default,
    /// Red, for what cannot be undone.
    Danger,
}

pub(crate) const DANGER_SYNONYMS: &[&str] = &["destructive", "error", "negative", "red"];

impl ActionTone {
    pub(crate) fn class(tone: Option<Self>) -> &'static str {
        match tone {
            Some(Self::Primary) => "cw-button cw-primary",
            Some(Self::Danger) => "cw-button cw-danger",
            Some(Self::Default) | None => "cw-button",
        }
    }
}

impl Actions {
    /// A row of buttons.
    pub fn new(items: impl IntoIterator<Item = Action>) -> Self {
        Self { items: items.into_iter().collect() }
    }
}

impl Action {
    /// An outlined button.
    pub fn new(label: impl Into<String>, prompt: impl Into<String>) -> Self {
        Self { label: label.into(), prompt: prompt.into(), tone: None }
    }

    /// A filled button.
    pub fn primary(label: impl Into<String>, prompt: impl Into<String>) -> Self {
        Self { tone: Some(ActionTone::Primary), ..Self::new(label, prompt) }
    }

    fn class(&self) -> &'static str {
        ActionTone::class(self.tone)
    }

    fn is_primary(&self) -> bool {
        self.tone == Some(ActionTone::Primary)
    }

    fn in_words(&self) -> InWords<'_> {
        InWords::new(&self.label, self.prompt.clone())
    }
}

/// A button or control as it reads where nothing can be clicked.
pub(crate) struct InWords<'a> {
    pub label: &'a str,
    /// Empty if it would only repeat the label.
    pub text: String,
}

impl<'a> InWords<'a> {
    pub fn new(label: &'a str, text: String) -> Self {
        Self { label, text: if text == label { String::new() } else { text } }
    }

    pub fn markdown(&self, locale: Locale) -> String {
        match self.text.as_str() {
            "" => bold_label(self.label),
            text => [&bold_label(self.label), locale.text("colon"), &literal(text)].concat(),
        }
    }

    pub fn terminal(&self, is_primary: bool, out: &mut Terminal) {
        let (marker, style) = if is_primary { ("» ", ACCENT.bold()) } else { ("› ", BOLD) };
        out.indented(&Line::new(marker, ACCENT), &Line::default(), |out| {
            out.flow([Line::label(self.label, style), Line::new(&self.text, DIM)], " — ");
        });
    }
}

#[derive(Template)]
#[template(path = "actions/template.html")]
struct View<'a> {
    items: &'a [Action],
    words: Vec<InWords<'a>>,
    locale: Locale,
}

impl BlockType for Actions {
    const FACTS: Facts = Facts {
        aliases: &["buttons", "button"],
        closable: true,
        synonyms: Synonyms { options: &[("primary", &["brand"]), ("danger", DANGER_SYNONYMS)], ..Synonyms::NONE },
        ..facts!("actions", "items[{label,prompt,tone?:primary}]")
    };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        let Some(items) = node.get("items") else { return Ok(()) };
        repair.unwrap_list(items)?;
        if let Some(items) = items.items() {
            items.iter_mut().for_each(|item| complete(item, repair));
        } else if !items.is_object() || ["label", "prompt"].iter().any(|name| items.has(name)) {
            // Any other object is a {label: prompt} map.
            complete(items, repair);
        }
        Ok(())
    }

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        let mut index = 0;
        self.items.retain_mut(|Action { label, prompt, .. }| {
            index += 1;
            let lacks = (label.trim().is_empty(), prompt.trim().is_empty());
            if lacks == (false, false) {
                return true;
            }
            let at = check.origin(&format!("/items/{}", index - 1));
            match lacks {
                (false, _) => {
                    check.repaired(&at, "\"prompt\" is empty, so the label is the prompt");
                    prompt.clone_from(label);
                }
                (true, false) => {
                    check.repaired(&at, "\"label\" is empty, so the prompt is the label");
                    label.clone_from(prompt);
                }
                (true, true) => {
                    check.skipped(&at, "\"label\" and \"prompt\" are empty; the item is skipped");
                    return false;
                }
            }
            true
        });
        if self.items.is_empty() { Err(Fault::unusable("no item is usable")) } else { Ok(()) }
    }

    fn items(&self) -> usize {
        self.items.len()
    }
}

impl Draw for Actions {
    fn html(&self, html: &mut Html) {
        let words = self.items.iter().map(Action::in_words).collect();
        html.write(&View { items: &self.items, words, locale: html.locale });
    }

    fn markdown(&self, out: &mut Markdown) {
        let locale = out.locale;
        out.list(false, self.items.iter().map(|action| action.in_words().markdown(locale)));
    }

    fn terminal(&self, out: &mut Terminal) {
        self.items.iter().for_each(|action| action.in_words().terminal(action.is_primary(), out));
    }
}

/// Gives an item that has only a label, or only a prompt, the other.
fn complete(item: &mut Node, repair: &mut Repair) {
    // Text that cannot be decoded is reported when the item is conformed.
    if repair.decode(item).is_err() {
        return;
    }
    if item.is_scalar() {
        item.wrap_in_object("label");
    }
    for name in ["label", "prompt"] {
        repair.rename(item, name, &[&[name], field_synonyms(name)].concat());
    }
    if let Some(action) = item.get("prompt")
        && let Some(prompt) = action.remove("prompt")
    {
        repair.repaired(&action.at, "the object was read as its \"prompt\"");
        if let Some(send) = action.get("send") {
            repair.ignored(&send.at, "\"send\" is ignored: these buttons only fill the draft");
        }
        *action = prompt;
    }
    for (missing, present) in [("prompt", "label"), ("label", "prompt")] {
        if !item.has(missing)
            && let Some(text) = item.get(present).and_then(|text| text.to_text())
        {
            repair.repaired(&item.at, format_args!("there is no \"{missing}\", so the {present} is the {missing}"));
            item.insert_default(missing, text);
        }
    }
}
