//! How a column is set, judged by what it holds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, CellDisplay, Table};
use crate::drawing::markdown::is_plain_words;
use crate::reading::order::is_blank;
use crate::reading::repair::numeral::Numeral;
use crate::values::unicode::width;
use crate::values::{Format, Shown, marks};

/// Text up to this many characters wide stays on one line.
const UNBROKEN_WIDTH: usize = 20;
/// A column with text this wide holds sentences, and gets more room.
const PROSE_WIDTH: usize = 48;
/// The characters that a column is taken to need for its numbers.
const USUAL_NUMBER: usize = 6;
const LONGEST_UNIT: usize = 5;
/// The pixels that a badge adds to its text, and that a bar needs beside its value.
const BADGE_WIDTH: usize = 16;
const BAR_WIDTH: usize = 52;

/// Where a column's cells sit. A right-to-left card mirrors it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Align {
    /// At the start.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// At the end.
    Right,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub align: Align,
    pub format: Option<Format>,
    pub display: CellDisplay,
    /// Whether each cell of its body is a number or plain words, which every output prints as they are.
    pub is_plain: bool,
    /// The classes of its cells.
    pub class: String,
    /// In pixels, by the sizes of `style.css`.
    pub least_width: usize,
}

impl Column {
    pub fn of(table: &Table, index: usize) -> Self {
        let cells = || table.rows.iter().filter_map(|row| row.get(index)?.as_ref());
        let values = || cells().map(|cell| &cell.value);
        let stated = table.align.as_ref().and_then(|align| align.get(index).copied());
        let display = table.display.as_ref().and_then(|display| *display.get(index)?).unwrap_or_default();
        let (added_width, kind) = match display {
            CellDisplay::Badge => (BADGE_WIDTH, None),
            CellDisplay::Bar => (BAR_WIDTH, Some("cw-cell-bar")),
            CellDisplay::Text | CellDisplay::Heat => (0, None),
        };
        let is_numbers = || added_width == 0 && are_numbers(values());
        let align = stated.unwrap_or_else(|| if is_numbers() { Align::Right } else { Align::Left });
        let footer = table.footer.iter().filter_map(|row| Some(&row.get(index)?.as_ref()?.value));
        // A number is never broken, however long.
        let widths = values().chain(footer).map(|value| match value {
            Shown::Text(text) if text.len() <= UNBROKEN_WIDTH || !value.is_number() => width(&marks::plain(text)),
            _ => 0,
        });
        let header = table.columns.get(index).and_then(|header| header.split_whitespace().map(width).max());
        let (wrapping, least_width) = match widths.chain(header).max().unwrap_or(0) {
            widest @ ..=UNBROKEN_WIDTH => (None, widest.max(USUAL_NUMBER) * 7 + 18),
            PROSE_WIDTH.. => (Some("cw-cell-prose"), 180),
            _ => (Some("cw-cell-wrap"), 132),
        };
        let side = match align {
            Align::Left => None,
            Align::Center => Some("cw-cell-center"),
            Align::Right => Some("cw-cell-end"),
        };
        let class = side.into_iter().chain(wrapping).chain(kind).collect::<Vec<_>>().join(" ");
        let format = table.format(index).cloned();
        let is_plain = format.is_none() && display == CellDisplay::Text && cells().all(is_plain);
        Self { align, format, display, is_plain, least_width: least_width + added_width, class }
    }
}

fn is_plain(Cell { value, href, sort, .. }: &Cell) -> bool {
    href.is_none() && sort.is_none() && !matches!(value, Shown::Text(text) if !is_plain_words(text))
}

/// Whether these are numbers, or text such as `$1,200` and `212 ms`, apart from blanks.
fn are_numbers<'v>(values: impl Iterator<Item = &'v Shown>) -> bool {
    let is_number = |value: &Shown| match value {
        Shown::Text(text) => {
            let numeral = Numeral::parse(marks::plain(text).trim_start_matches(['~', '≈', '<', '>', '≤', '≥']));
            numeral.is_some_and(|numeral| width(&numeral.suffix) <= LONGEST_UNIT) || value.is_number()
        }
        other => matches!(other, Shown::Number(_)),
    };
    let mut filled = values.filter(|value| !matches!(value, Shown::Text(text) if is_blank(text))).peekable();
    filled.peek().is_some() && filled.all(is_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_columns_of_numbers_from_the_rest() {
        let judge =
            |texts: &[&str]| are_numbers(texts.iter().map(|text| Shown::from(*text)).collect::<Vec<_>>().iter());
        assert!(judge(&["$1,200", "**45%**", "N/A", "212 ms", "<0.1", "1280万元"]));
        for texts in [&["12", "twelve"][..], &["2026-03-01"], &["3 open questions"], &["1.2.3"], &["—"], &[]] {
            assert!(!judge(texts), "{texts:?}");
        }
    }
}
