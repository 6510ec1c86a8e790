//! Which locale a card is shown in.

use serde_json::Value;

use crate::block::Card;
use crate::values::{Config, Locale, Options, Tally};

/// A title says more about the reader than the data below it does.
const TITLE_WEIGHT: usize = 4;

/// Fields that hold keywords, addresses or source code, whatever the card's language.
#[rustfmt::skip]
const NOT_PROSE: &[&str] = &[
    "after", "align", "before", "code", "direction", "from", "href", "html", "id", "input", "kind", "language", "lines",
    "motion", "patch", "path", "shape", "src", "state", "to", "tone", "type",
];

/// The locale that the render, the card or the config asks for.
pub(super) fn stated(card: &Card, options: &Options, config: &Config) -> Option<Locale> {
    let configured = config.chosen_locale().filter(|_| options.host_locale.is_none());
    options.locale.or_else(|| Locale::from_tag(card.lang.as_deref()?)).or(configured)
}

/// Chinese or Japanese, if the card is written in it. A `payload` that holds all of its text spares most cards the count.
pub(super) fn by_script(card: &Card, payload: Option<&[u8]>) -> Option<Locale> {
    // Kana start at this byte in UTF-8, and the mark that opens UTF-16 is above it.
    let may_have_script = |payload: &[u8]| {
        !payload.is_ascii() && payload.iter().any(|byte| *byte >= 0xe3)
            || payload.contains(&b'\\') && payload.windows(2).any(|pair| pair == b"\\u")
    };
    if !payload.is_none_or(may_have_script) {
        return None;
    }
    let mut tally = Tally::default();
    [&card.title, &card.subtitle].into_iter().flatten().for_each(|line| tally.add(line, TITLE_WEIGHT));
    for block in &card.blocks {
        add_prose(&serde_json::to_value(block).unwrap_or_default(), &mut tally);
    }
    tally.locale()
}

fn add_prose(value: &Value, tally: &mut Tally) {
    match value {
        Value::String(text) => tally.add(text, 1),
        Value::Array(items) => items.iter().for_each(|item| add_prose(item, tally)),
        Value::Object(fields) => {
            let prose = fields.iter().filter(|(name, _)| !NOT_PROSE.contains(&name.as_str()));
            prose.for_each(|(_, field)| add_prose(field, tally));
        }
        _ => {}
    }
}

/// Whether `text` has the form of a language tag, whether or not we have that language.
pub(super) fn is_tag(text: &str) -> bool {
    let mut parts = text.trim().split(['-', '_', '.']);
    let is_language = |part: &str| (2..=3).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphabetic());
    parts.next().is_some_and(is_language) && parts.all(|part| part.chars().all(|c| c.is_ascii_alphanumeric()))
}
