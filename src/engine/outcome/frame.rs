//! The card around its blocks, as HTML and as Markdown.

use askama::Template;
use unicode_bidi::{Direction, get_base_direction_full};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::block::{Card, Look, Status};
use crate::drawing::copy::CopyText;
use crate::drawing::markdown::{self, Markdown};
use crate::drawing::{CardState, Draw, Html, Markup};
use crate::engine::Rendered;
use crate::values::{Locale, Place, Theme, Tone};

/// A finished card with this many items starts closed to one line in a conversation.
const ITEMS_TO_START_CLOSED: usize = 3;

#[derive(Template)]
#[template(path = "card.html")]
struct Frame<'a> {
    card: &'a Card,
    locale: Locale,
    theme: Theme,
    look: Look,
    place: Place,
    right_to_left: bool,
    mark: Option<StatusMark>,
    closable: bool,
    closed: bool,
    body: Markup,
    markdown: &'a CopyText,
}

pub(crate) struct StatusMark {
    status: Status,
    pub tone: Tone,
    pub label: &'static str,
}

impl StatusMark {
    pub fn of(card: &Card, locale: Locale, state: CardState) -> Option<Self> {
        let (status, tone, label) = match card.shown_status() {
            Status::None => return None,
            Status::Running if state.retired => (Status::None, Tone::Neutral, locale.text("card.status.ended")),
            Status::Running => (Status::Running, Tone::Info, locale.text("card.status.running")),
            Status::Success => (Status::Success, Tone::Success, locale.text("card.status.success")),
            Status::Warn => (Status::Warn, Tone::Warn, locale.text("card.status.warn")),
            Status::Error => (Status::Error, Tone::Error, locale.text("card.status.error")),
        };
        Some(Self { status, tone, label })
    }
}

pub(crate) fn fragment(rendered: &Rendered, state: CardState) -> String {
    fragment_with(rendered, state, |_| {})
}

/// The fragment and the Markdown of a card on its own, for the work of one.
pub(crate) fn fragment_and_markdown(rendered: &Rendered) -> (String, String) {
    let markdown = for_copy(rendered, CardState::default());
    (write(rendered, CardState::default(), &markdown, |_| {}), markdown.text)
}

/// The fragment, after `prepare` has set up what the blocks write into.
pub(super) fn fragment_with<'a>(
    rendered: &'a Rendered,
    state: CardState<'a>,
    prepare: impl FnOnce(&mut Html<'a>),
) -> String {
    write(rendered, state, &for_copy(rendered, state), prepare)
}

fn write<'a>(
    rendered: &'a Rendered,
    state: CardState<'a>,
    markdown: &CopyText,
    prepare: impl FnOnce(&mut Html<'a>),
) -> String {
    let Rendered { card, locale, theme, .. } = rendered;
    let _scope = rendered.marks();
    let seed = xxh3_64_with_seed(markdown.text.as_bytes(), xxh3_64(rendered.instance.as_bytes()));
    let mut html = Html::new(&rendered.engine.config, *locale, *theme, seed);
    html.activity = state.followed();
    prepare(&mut html);
    let mark = StatusMark::of(card, *locale, state);
    let frame = Frame {
        card,
        locale: *locale,
        theme: *theme,
        look: card.shown_look(),
        place: card.place.filter(|_| !state.retired).unwrap_or_default(),
        right_to_left: get_base_direction_full(markdown.text.as_str()) == Direction::Rtl,
        closable: mark.is_some() || card.all_blocks().any(|block| block.facts().closable),
        closed: state.may_start_closed
            && card.shown_status() == Status::Success
            && card.item_count() >= ITEMS_TO_START_CLOSED,
        mark,
        body: html.capture(&rendered.body),
        markdown,
    };
    html.write(&frame);
    html.finish()
}

pub(crate) fn markdown(rendered: &Rendered, state: CardState) -> String {
    write_markdown(rendered, state, Markdown::new(rendered.locale, state.followed())).text
}

fn for_copy(rendered: &Rendered, state: CardState) -> CopyText {
    write_markdown(rendered, state, Markdown::new(rendered.locale, state.followed()).for_copy())
}

fn write_markdown(rendered: &Rendered, state: CardState, mut out: Markdown) -> CopyText {
    let Rendered { card, locale, .. } = rendered;
    let _scope = rendered.marks();
    if let Some(title) = &card.title {
        out.heading(2, title);
    }
    if let Some(subtitle) = &card.subtitle {
        out.paragraph(&markdown::label(subtitle));
    }
    rendered.body.markdown(&mut out);
    if let Some(mark) = StatusMark::of(card, *locale, state) {
        out.paragraph(&format!("*{}*", locale.fill("card.status", &[("status", &mark.label)])));
    }
    out.finish()
}
