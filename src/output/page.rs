//! A complete page that needs no other file.

use askama::Template;

use crate::{Locale, Theme};

/// The width of a card on a page, unless the caller gives another.
pub(super) const CARD_WIDTH: u32 = 760;
/// The greatest `width` that a front end takes.
#[cfg(any(feature = "cli", feature = "http"))]
pub(crate) const MAX_WIDTH: u32 = 10_000;

#[derive(Template, Default)]
#[template(path = "page.html")]
pub(crate) struct Page<'a> {
    pub title: &'a str,
    pub locale: Locale,
    pub theme: Theme,
    /// The width of the content in pixels.
    pub width: Option<u32>,
    /// Markup from our own templates.
    pub body: &'a str,
    /// Our own CSS for this kind of page.
    pub style: &'a str,
    /// Our own script for this kind of page.
    pub script: &'a str,
}
