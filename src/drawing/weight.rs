//! The budgets for a card's output.
//!
//! What is sent once may be printed many times, so the size of a payload says little about that of its
//! card. Each block is therefore written on trial before it is shown, whichever format will be asked for.

use std::fmt::{self, Write};

use super::{Draw, Html, Markdown};
use crate::diagnostics::{Budget, Fault, Ledger};
use crate::values::{Config, Theme};

/// The fragment, with the Markdown that it holds for its copy button.
const MARKUP: Budget = Budget { name: "markup", limit: 32 << 20 };
/// The Markdown. It also stands for terminal text, which has the same words at any width.
const TEXT: Budget = Budget { name: "text", limit: 8 << 20 };
/// What a line counts for beyond its bytes, since a terminal keeps and pads each.
const LINE_BYTES: usize = 16;

/// A payload up to this size would fit even if each byte of one half were printed for each byte of the other.
/// It is not weighed, which saves most cards from being written twice.
pub(crate) const UNWEIGHED_PAYLOAD_BYTES: usize = 4 << 10;

/// Counts what is written to it as bytes of a JSON string, and fails past a limit.
pub(super) struct Scale {
    bytes: usize,
    limit: usize,
}

impl Write for Scale {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes += in_json(text);
        if self.bytes > self.limit { Err(fmt::Error) } else { Ok(()) }
    }
}

/// The bytes that `text` takes in a JSON string.
pub(crate) fn in_json(text: &str) -> usize {
    let is_short_escape = |byte| matches!(byte, b'"' | b'\\' | b'\n' | b'\t');
    text.bytes()
        .map(|byte| {
            if is_short_escape(byte) {
                2
            } else if byte < b' ' {
                6
            } else {
                1
            }
        })
        .sum()
}

/// The bytes that escaping `text` for HTML adds to it.
pub(crate) fn added_in_html(text: &str) -> usize {
    4 * text.bytes().filter(|byte| matches!(byte, b'<' | b'>' | b'&' | b'"' | b'\'')).count()
}

/// Pays for a block's output, or says which budget it would break.
pub(crate) fn weigh(drawing: &dyn Draw, config: &Config, ledger: &mut Ledger) -> Result<(), Fault> {
    let [markup_left, text_left] = [&MARKUP, &TEXT].map(|budget| ledger.left(budget));
    // The verdict must not depend on a render's options.
    let mut html = Html::new(config, config.locale, Theme::Auto, 0);
    html.scale = Some(Scale { bytes: 0, limit: markup_left });
    drawing.html(&mut html);
    let (mut markup, mut text) = (html.scale.map_or(0, |scale| scale.bytes), 0);
    // Markdown cannot be stopped midway, so it is written only once the markup is known to be in bounds.
    if markup <= markup_left {
        let mut out = Markdown::new(config.locale, None);
        drawing.markdown(&mut out);
        let markdown = out.finish().text;
        markup += in_json(&markdown) + added_in_html(&markdown);
        text = markdown.len() + LINE_BYTES * (markdown.matches('\n').count() + markdown.matches("<br>").count());
    }
    let broken = [(&MARKUP, markup > markup_left), (&TEXT, text > text_left)].into_iter().find(|(_, is_over)| *is_over);
    if let Some((Budget { name, limit }, _)) = broken {
        // Trials must come to an end, and a small block after this one should still find room.
        ledger.spend_output(&MARKUP, markup.min(markup_left / 2));
        return Err(Fault::limit(format!(
            "with it, the card would print over the limit of {} MiB of {name}",
            limit >> 20
        )));
    }
    ledger.spend_output(&MARKUP, markup);
    ledger.spend_output(&TEXT, text);
    Ok(())
}
