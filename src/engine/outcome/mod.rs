//! What a render gives: a card, or a refusal.

pub(crate) mod frame;
pub(crate) mod model_text;
#[cfg(feature = "png")]
mod picture;
#[cfg(feature = "http")]
mod shared;
mod terminal;

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::Engine;
use crate::block::Card;
use crate::diagnostics::{NoteDetail, Report};
use crate::drawing::page::Page;
use crate::drawing::{CardState, Stack};
use crate::reading::json::Position;
use crate::values::marks::{Scope, plain_label};
use crate::values::{Locale, Theme};
pub(crate) use model_text::{Loss, Retry};

/// What is known of a report's drops and notes beyond what it says, in the same order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub losses: Vec<Loss>,
    #[cfg_attr(not(any(feature = "cli", feature = "http")), allow(dead_code))]
    pub notes: Vec<NoteDetail>,
}

/// A card that can be shown. Each output is made when it is asked for.
#[derive(Clone, Debug)]
pub struct Rendered {
    pub(crate) card: Card,
    /// The drawings of its blocks, and a line for each that is missing.
    pub(crate) body: Stack,
    pub(crate) report: Report,
    pub(crate) details: Details,
    pub(crate) engine: Engine,
    pub(crate) locale: Locale,
    pub(crate) theme: Theme,
    pub(crate) instance: String,
    pub(crate) literal_labels: bool,
}

impl Rendered {
    /// While this lives, text is read with the marks that this card has.
    pub(crate) fn marks(&self) -> Scope {
        Scope::enter(&self.engine.config, self.literal_labels)
    }

    /// The canonical card: the payload after layout and repair.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// What is shown, and every change and loss.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The same as [`model_text`](Self::model_text). For the card as text, see `markdown` and `terminal_text` of [`Rendered`].
    pub fn text(&self) -> String {
        self.model_text()
    }

    /// What to tell the model, in under 2,000 characters.
    pub fn model_text(&self) -> String {
        self.text_after(&model_text::shown(&self.report), Retry::Replaces)
    }

    /// The model's text with another opening, for a host that may not have shown the card.
    pub(crate) fn text_after(&self, opening: &str, retry: Retry) -> String {
        model_text::write(opening, &self.report, &self.details.losses, retry)
    }

    /// The card's markup alone. It needs the [`stylesheet`](crate::stylesheet), and holds no script.
    pub fn fragment(&self) -> String {
        frame::fragment(self, CardState::default())
    }

    /// The card as GitHub-flavoured Markdown.
    pub fn markdown(&self) -> String {
        frame::markdown(self, CardState::default())
    }

    /// The card as text for a terminal, without colour. No line is wider than `columns`, which is
    /// taken to be from 20 to 240. Control codes in the card's text never reach it.
    pub fn terminal_text(&self, columns: usize) -> String {
        terminal::card(self, columns, false)
    }

    /// The same as [`terminal_text`](Self::terminal_text), with ANSI colours and styles.
    pub fn ansi_text(&self, columns: usize) -> String {
        terminal::card(self, columns, true)
    }

    /// A complete page that needs no other file, with the card at most `width` pixels wide.
    pub fn page(&self, width: Option<u32>) -> String {
        self.page_with_head(width, "")
    }

    fn plain_title(&self) -> String {
        let _scope = self.marks();
        plain_label(self.card.title.as_deref().unwrap_or(self.locale.text("card.name"))).to_string()
    }

    fn page_with_head(&self, width: Option<u32>, head: &str) -> String {
        Page {
            title: &self.plain_title(),
            head,
            locale: self.locale,
            theme: self.theme,
            width,
            body: &self.fragment(),
            ..Page::blank(&self.engine.registry.assets)
        }
        .to_string()
    }
}

/// What the text of every refusal starts with.
const ERROR_PREFIX: &str = "render_ui: ";

/// Why a payload gave no card.
#[derive(Clone, Debug)]
pub struct Refusal {
    kind: RefusalKind,
    pub(crate) report: Box<Report>,
    pub(crate) details: Details,
    pub(crate) position: Option<Position>,
}

/// The kinds of [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RefusalKind {
    /// The text is not JSON, even when read leniently.
    Unreadable,
    /// The payload is over [`MAX_PAYLOAD_BYTES`](crate::MAX_PAYLOAD_BYTES).
    TooLarge,
    /// No block is left.
    NothingToShow,
    /// The payload drew a note or a drop, and strict mode is on.
    Strict,
}

impl Refusal {
    pub(crate) fn new(kind: RefusalKind, cause: impl fmt::Display) -> Self {
        let report = Report { error: Some(format!("{ERROR_PREFIX}{cause}")), ..Report::default() };
        Self { kind, report: Box::new(report), details: Details::default(), position: None }
    }

    pub(crate) fn too_large() -> Self {
        Self::new(RefusalKind::TooLarge, "the payload is over the limit of 2 MiB")
    }

    /// The error without the tool's name, for a person.
    pub(crate) fn cause(&self) -> &str {
        self.report.error.as_deref().map_or("", |error| &error[ERROR_PREFIX.len()..])
    }

    /// The kind of cause.
    pub fn kind(&self) -> RefusalKind {
        self.kind
    }

    /// The result, with its `error` and what was dropped.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The same as [`model_text`](Self::model_text). For the card as text, see `markdown` and `terminal_text` of [`Rendered`].
    pub fn text(&self) -> String {
        self.model_text()
    }

    /// What to tell the model, in under 2,000 characters.
    pub fn model_text(&self) -> String {
        model_text::write(&self.to_string(), &self.report, &self.details.losses, Retry::Replaces)
    }

    /// Where the text could not be read.
    pub fn position(&self) -> Option<Position> {
        self.position
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.report.error.as_deref().unwrap_or_default())
    }
}

impl std::error::Error for Refusal {}

/// Every output of a render at once: the `json` format.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reply {
    /// The result.
    pub result: Report,
    /// What to tell the model.
    pub text: String,
    /// The canonical card, unless the payload was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub card: Option<Card>,
    /// The fragment, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub html: Option<String>,
    /// The Markdown, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub markdown: Option<String>,
}

impl From<&Rendered> for Reply {
    fn from(rendered: &Rendered) -> Self {
        let (html, markdown) = frame::fragment_and_markdown(rendered);
        Self {
            result: rendered.report.clone(),
            text: rendered.text(),
            card: Some(rendered.card.clone()),
            html: Some(html),
            markdown: Some(markdown),
        }
    }
}

impl From<&Refusal> for Reply {
    fn from(refusal: &Refusal) -> Self {
        Self { result: refusal.report().clone(), text: refusal.text(), card: None, html: None, markdown: None }
    }
}

impl From<&Result<Rendered, Refusal>> for Reply {
    fn from(outcome: &Result<Rendered, Refusal>) -> Self {
        outcome.as_ref().map_or_else(Self::from, Self::from)
    }
}
