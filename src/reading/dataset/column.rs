//! The chosen cells of one column, as the values of a block.

use serde_json::Value;

use super::frame::Cell;
use crate::diagnostics::{Fault, Quoted};
use crate::reading::json::swallowed;
use crate::reading::order::is_blank;
use crate::reading::repair::numeral::{Numeral, Separator};
use crate::values::marks::{escape, escape_label};
use crate::values::number::{self, Number};

pub(super) struct Column<'f> {
    pub name: &'f str,
    pub cells: Vec<Cell<'f>>,
    pub delimiter: Option<u8>,
}

/// A column as a chart takes it.
pub(super) struct Numbers {
    /// Null for a blank. What is no number, or has a unit of its own, stays text for the block's repair to judge.
    pub values: Vec<Value>,
    /// The one that every value has.
    pub unit: Option<String>,
}

/// The JSON number that prints as exactly this text.
fn exact(text: &str) -> Option<Value> {
    let number = (text.len() <= 24).then(|| text.parse::<serde_json::Number>().ok())??;
    (number::exact(&number) == text).then_some(Value::Number(number))
}

/// What reads as a thousand or more where the decimal separator is the other one.
fn is_open_to_doubt(numeral: &Numeral) -> bool {
    numeral.value_with(Separator::Point) != numeral.value_with(Separator::Comma)
}

/// A text as a card holds it. The card may be stored and read again, and a tab must not then be taken for a backslash.
fn stored(text: &str, escape: fn(&str) -> String) -> String {
    let escaped = escape(text);
    if swallowed::restore(&escaped).is_none() { escaped } else { escape(&text.replace(char::is_control, " ")) }
}

impl Column<'_> {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text).filter(|text| !is_blank(text))
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.text.is_empty())
    }

    /// Whether most of its first values are numbers. With a leading zero, as in `007`, one is an id.
    pub fn is_numeric(&self) -> bool {
        let is_id = |text: &str| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let is_number = |text: &&str| !is_id(text) && Numeral::parse(text).is_some_and(|one| one.suffix.len() <= 6);
        let first = || self.filled().take(100);
        first().filter(is_number).count() * 2 > first().count()
    }

    pub fn title(&self) -> String {
        stored(self.name, escape_label)
    }

    pub fn label(&self, row: usize) -> String {
        stored(self.cells[row].text, escape_label)
    }

    /// Its cells for a table, where each reads as it was written.
    pub fn shown(&self) -> Vec<Value> {
        // Text has no types, so a column of it is numbers only if none would lose a zero or change its meaning.
        let is_number =
            |text: &str| exact(text).is_some() && !(self.delimiter == Some(b';') && number::places(text) == 3);
        let is_numbers = self.delimiter.is_some() && self.filled().all(is_number);
        let shown = |cell: &Cell| match cell.text {
            "" => Value::Null,
            text if cell.is_literal && !number::is_long(text) => text.parse().unwrap_or_else(|_| text.into()),
            text => is_numbers.then(|| exact(text)).flatten().unwrap_or_else(|| stored(text, escape).into()),
        };
        self.cells.iter().map(shown).collect()
    }

    /// The decimal separator that its first numbers show, if they show one.
    pub fn separator(&self) -> Option<Separator> {
        let numerals: Vec<_> = self.filled().take(20).filter_map(Numeral::parse).collect();
        numerals.iter().any(Numeral::shows_separator).then(|| Separator::of(&numerals))
    }

    /// Its cells for a chart. `usual` tells which separator the other columns show.
    pub fn numbers(&self, usual: impl FnOnce() -> Option<Separator>) -> Result<Numbers, Fault> {
        let numeral = |cell: &Cell| if cell.is_literal { None } else { Numeral::parse(cell.text) };
        let numerals: Vec<_> = self.cells.iter().map(numeral).collect();
        let all = || numerals.iter().flatten();
        let separator = match self.delimiter {
            _ if all().any(Numeral::shows_separator) => Separator::of(all()),
            Some(b';' | b'\t') if all().any(is_open_to_doubt) => {
                // Programs part cells with tabs and write points. A spreadsheet turns to semicolons for several reasons.
                usual().unwrap_or(if self.delimiter == Some(b';') { Separator::Both } else { Separator::Point })
            }
            _ => Separator::Point,
        };
        let first = all().next().map(Numeral::marks);
        let has_one_unit = all().all(|one| Some(one.marks()) == first && one.marks().contains(&""));
        let value = |(cell, numeral): (&Cell, &Option<Numeral>)| match numeral {
            _ if is_blank(cell.text) => Ok(Value::Null),
            Some(numeral) if has_one_unit => {
                numeral.value_with(separator).map(|value| Number(value).into()).ok_or_else(|| self.doubt(cell.text))
            }
            None if cell.is_literal => Ok(cell.text.parse().unwrap_or_default()),
            _ => Ok(cell.text.into()),
        };
        let values = self.cells.iter().zip(&numerals).map(value).collect::<Result<_, _>>()?;
        let unit = first.filter(|_| has_one_unit).map(|marks| marks.concat()).filter(|unit| !unit.is_empty());
        Ok(Numbers { values, unit })
    }

    fn doubt(&self, text: &str) -> Fault {
        let (text, name) = (Quoted(text), Quoted(self.name));
        Fault::unusable(format!(
            "{text} in the column {name} is ambiguous, since its separator may part decimals or thousands; \
             save the numbers without grouping and with a decimal point, between commas"
        ))
    }
}
