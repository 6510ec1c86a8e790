//! A depth-limited reader for JSON as models and people write it. It knows positions, notes every
//! fix, and refuses what has two readings.

use serde_json::{Map, Value};

use super::locate::{Position, Wanted};
use super::scanner::{Scanner, Stop, SyntaxFix, is_word};
use super::slips::depth_beside;
use super::{MAX_DEPTH, Prefix, SyntaxError, fence, growing};
use crate::diagnostics::{Ledger, Origin, Quoted};

pub(super) fn parse(text: &str, at: &Origin, is_payload: bool, ledger: &mut Ledger) -> Result<Value, SyntaxError> {
    let mut reader = Reader::new(text, at);
    let mut value = Value::Null;
    reader.whole_document(text, &mut value, at).map_err(|stop| reader.error(text, stop))?;
    reader.report(text, is_payload, ledger);
    Ok(value)
}

/// Reads a whole document without notes, and gives the place of the first key that it repeats.
pub(crate) fn parse_finding_duplicate(text: &str) -> Result<(Value, Option<Origin>), SyntaxError> {
    let (root, mut value) = (Origin::default(), Value::Null);
    let mut reader = Reader::new(text, &root);
    reader.document(&mut value, &root, None).map_err(|stop| reader.error(text, stop))?;
    Ok((value, reader.duplicates.into_iter().next().map(|(at, _)| at)))
}

pub(super) fn parse_prefix(text: &str, ledger: &mut Ledger) -> Result<Prefix, SyntaxError> {
    let root = Origin::default();
    let mut reader = Reader { is_growing: true, ..Reader::new(text, &root) };
    let mut value = Value::Null;
    let open = match reader.document(&mut value, &root, None) {
        Ok(()) => None,
        Err(Stop::CutOff) => Some(reader.open.as_ref().map(|(at, _)| at.to_string()).unwrap_or_default()),
        Err(stop) => return Err(reader.error(text, stop)),
    };
    reader.report(text, false, ledger);
    Ok(Prefix { value, open })
}

/// Fills in the spans of the wanted values, as far as the text can be read.
pub(super) fn find_spans(text: &str, wanted: &mut Wanted) {
    let root = Origin::default();
    let _unreadable = Reader::new(text, &root).document(&mut Value::Null, &root, Some(wanted));
}

struct Reader<'t> {
    scanner: Scanner<'t>,
    /// Each kind of fix is noted once, where it was first made.
    fixes: Vec<(SyntaxFix, usize, Origin)>,
    duplicates: Vec<(Origin, String)>,
    /// The innermost container that reading stopped in, and the offset of its bracket.
    open: Option<(Origin, usize)>,
    /// Whether any container that reading stopped in is a list.
    in_open_list: bool,
    /// The offset just after the last list or object that was closed.
    last_closed: Option<usize>,
    /// More of the document may come, so the string that it stops in gives its finished sentences.
    is_growing: bool,
}

impl<'t> Reader<'t> {
    fn new(text: &'t str, at: &Origin) -> Self {
        let mut scanner = Scanner::new(text, 0);
        if let Some(fenced) = fence::find(text) {
            scanner = Scanner::new(&text[..fenced.body.end], fenced.body.start);
            scanner.note_fix(match fenced.has_prose {
                true => "the JSON was taken from its Markdown fence, and the prose around that left out",
                false => "the Markdown fence around the JSON was removed",
            });
        }
        let mut reader = Self {
            scanner,
            fixes: Vec::new(),
            duplicates: Vec::new(),
            open: None,
            in_open_list: false,
            last_closed: None,
            is_growing: false,
        };
        reader.collect_fixes(at);
        reader
    }

    /// Reads a document to which nothing more will be added.
    fn whole_document(&mut self, text: &str, value: &mut Value, at: &Origin) -> Result<(), Stop> {
        match self.document(value, at, None) {
            Err(Stop::CutOff) if self.lacks_only_braces(text) => {
                self.scanner.note_fix_at(self.last_closed.unwrap_or_default(), "the `}` missing at the end was added");
                self.collect_fixes(at);
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn document(&mut self, value: &mut Value, at: &Origin, wanted: Option<&mut Wanted>) -> Result<(), Stop> {
        self.value(value, at, wanted)?;
        if self.last_closed.is_some() && is_only_closers(self.scanner.rest()) {
            self.scanner.peek()?;
            self.scanner.note_fix("surplus closing brackets after the JSON were removed");
            self.scanner.offset += self.scanner.rest().len();
        }
        let after = self.scanner.peek();
        self.collect_fixes(at);
        match after {
            Err(_) => Ok(()),
            Ok(bracket @ ('}' | ']')) => self.scanner.wrong(format!("this `{bracket}` closes nothing")),
            Ok(_) => self.scanner.wrong(format!("{} follows the end of the JSON", self.scanner.excerpt())),
        }
    }

    /// Whether text that is cut off ends just after a whole list or object, inside objects alone.
    fn lacks_only_braces(&self, text: &str) -> bool {
        let after = self.last_closed.and_then(|end| text.get(end..self.scanner.offset));
        !self.in_open_list && self.scanner.rest().is_empty() && after.is_some_and(|gap| gap.trim().is_empty())
    }

    /// Reads into `slot`, so that a container keeps what was read of it when the text stops.
    fn value(&mut self, slot: &mut Value, at: &Origin, mut wanted: Option<&mut Wanted>) -> Result<(), Stop> {
        let first = self.scanner.peek()?;
        let start = self.scanner.offset;
        if matches!(first, '{' | '[') {
            if at.depth() >= MAX_DEPTH {
                return self.scanner.wrong(format!("the JSON is nested more than {MAX_DEPTH} levels deep"));
            }
            self.scanner.offset += 1;
            *slot = if first == '{' { Map::new().into() } else { Value::Array(Vec::new()) };
            self.members(slot, at, wanted.as_deref_mut()).inspect_err(|_| {
                self.open.get_or_insert_with(|| (at.clone(), start));
                self.in_open_list |= first == '[';
            })?;
            self.last_closed = Some(self.scanner.offset);
            match slot {
                Value::Array(items) => super::trim_capacity(items),
                // Unquoted, an object of one field takes four bytes, and has room for three fields.
                Value::Object(fields) if fields.len() == 1 => *fields = std::mem::take(fields).into_iter().collect(),
                _ => {}
            }
        } else {
            let scalar = self.scanner.scalar(at.depth() == 0);
            if self.is_growing && at.depth() > 0 && matches!(scalar, Err(Stop::CutOff)) {
                self.keep_settled_text(slot, at, start);
            }
            *slot = scalar?;
        }
        self.collect_fixes(at);
        if let Some(wanted) = wanted {
            wanted.span = Some(start..self.scanner.offset);
        }
        Ok(())
    }

    fn keep_settled_text(&mut self, slot: &mut Value, at: &Origin, start: usize) {
        let text = self.scanner.unfinished_string(start).unwrap_or_default();
        let settled = growing::settled(&text);
        if !settled.is_empty() {
            *slot = settled.into();
            self.open = Some((at.clone(), start));
        }
    }

    fn members(&mut self, container: &mut Value, at: &Origin, mut wanted: Option<&mut Wanted>) -> Result<(), Stop> {
        let close = if container.is_object() { '}' } else { ']' };
        let opener = self.scanner.offset - 1;
        // Where the last member ends, and where the comma after it stands.
        let (mut end, mut comma) = (None, None);
        loop {
            match self.scanner.peek()? {
                next if next == close => {
                    if let Some(comma) = comma {
                        self.scanner.note_fix_at(comma, "trailing commas were removed");
                    }
                    self.scanner.offset += 1;
                    return Ok(());
                }
                next @ ('}' | ']') => {
                    let is_outer =
                        depth_beside(self.scanner.text, opener, self.scanner.offset).is_some_and(|by| by < 0);
                    let slip = end.filter(|_| is_outer).unwrap_or(self.scanner.offset);
                    return Err(Stop::wrong_at(
                        slip,
                        format!("mismatched bracket: found `{next}` where `{close}` is due"),
                    ));
                }
                next @ ('{' | '[') if close == '}' => {
                    let message = format!("expected a field name, found `{next}`; a name or a `}}` is missing");
                    return Err(Stop::wrong_at(self.gap_before(self.scanner.offset, opener, end), message));
                }
                _ => self.collect_fixes(at),
            }
            let start = self.scanner.offset;
            self.member(container, at, wanted.as_deref_mut())?;
            if close == ']' && self.has_read_a_name() {
                let message = "a field stands directly in a list; a `]` or a `{` is missing";
                return Err(Stop::wrong_at(self.gap_before(start, opener, end), message));
            }
            end = Some(self.scanner.offset);
            comma = self.separator(close)?;
        }
    }

    /// Where something is missing before `start`: at the last member's `end` if, going by the indentation,
    /// what starts there is meant to be outside the container.
    fn gap_before(&self, start: usize, opener: usize, end: Option<usize>) -> usize {
        end.filter(|_| depth_beside(self.scanner.text, opener, start).is_some_and(|by| by <= 0)).unwrap_or(start)
    }

    /// Whether what was just read as a value is the name of a field.
    fn has_read_a_name(&self) -> bool {
        self.scanner.text[..self.scanner.offset].ends_with('"') && self.scanner.rest().starts_with(':')
    }

    fn member(&mut self, container: &mut Value, at: &Origin, wanted: Option<&mut Wanted>) -> Result<(), Stop> {
        let start = self.scanner.offset;
        let (name, at) = match container.as_array() {
            Some(items) => (items.len().to_string(), at.index(items.len())),
            None => {
                let key = self.scanner.key()?;
                let end = self.scanner.offset;
                if !self.scanner.eat(':', '：')? {
                    let found = self.scanner.excerpt();
                    return Err(Stop::wrong_at(end, format!("expected `:` after {}, found {found}", Quoted(&key))));
                }
                let at = at.key(&key);
                (key, at)
            }
        };
        let due = self.scanner.offset;
        let no_value =
            || Stop::wrong_at(due, format!("a value, or the `{{` that starts it, is missing after {}", Quoted(&name)));
        if container.is_object() && matches!(self.scanner.peek()?, '}' | ']' | ',') {
            return Err(no_value());
        }
        let mut wanted = wanted.and_then(|wanted| wanted.members.get_mut(&name));
        let mut value = Value::Null;
        let outcome = self.value(&mut value, &at, wanted.as_deref_mut());
        if let Some(wanted) = wanted {
            wanted.span = Some(start..self.scanner.offset);
        }
        if outcome.is_ok() && container.is_object() && self.has_read_a_name() {
            return Err(no_value());
        }
        if outcome.is_ok() || !value.is_null() {
            if let Some(items) = container.as_array_mut() {
                items.push(value);
            } else if container.as_object_mut().and_then(|fields| fields.insert(name.clone(), value)).is_some() {
                self.duplicates.push((at, name));
            }
        }
        outcome
    }

    /// Reads what follows a member, and gives the offset of the comma if it was one.
    fn separator(&mut self, close: char) -> Result<Option<usize>, Stop> {
        let end = self.scanner.offset;
        let (next, offset) = (self.scanner.peek()?, self.scanner.offset);
        if self.scanner.eat(',', '，')? {
            return Ok(Some(offset));
        }
        let on_new_line = self.scanner.text[end..offset].contains('\n');
        match next {
            '}' | ']' => {}
            // On one line, `"a" "b"` may as well be a string with stray quotes in it.
            '"' | '{' | '[' if on_new_line => {
                self.scanner.note_fix_at(end, "a comma missing at the end of a line was added")
            }
            _ => {
                let starts_a_member = is_word(next) || matches!(next, '"' | '\'' | '{' | '[');
                return Err(Stop::wrong_at(
                    if starts_a_member { end } else { offset },
                    format!(
                        "expected `,` or `{close}`, found {}; a comma is missing, or a quote inside a string is not written as \\\"",
                        self.scanner.excerpt()
                    ),
                ));
            }
        }
        Ok(None)
    }

    fn collect_fixes(&mut self, at: &Origin) {
        for (fix, offset) in self.scanner.fixes.drain(..) {
            if self.fixes.iter().all(|(known, ..)| *known != fix) {
                self.fixes.push((fix, offset, at.clone()));
            }
        }
    }

    fn report(&self, text: &str, is_payload: bool, ledger: &mut Ledger) {
        for (fix, offset, at) in &self.fixes {
            let line = Position::at(text, *offset).line;
            ledger.repaired_syntax(at, is_payload.then_some(*offset), format_args!("{fix} (first on line {line})"));
        }
        for (at, name) in &self.duplicates {
            ledger.repaired(at, format_args!("{} is given twice; the last counts", Quoted(name)));
        }
    }

    fn error(&self, text: &str, stop: Stop) -> SyntaxError {
        if let Some(unclosed) = self.scanner.unclosed {
            return unclosed.error(text);
        }
        match (stop, &self.open) {
            (Stop::Wrong { offset, message }, _) => SyntaxError::new(text, offset, message),
            (Stop::CutOff, Some((_, bracket))) => {
                let Position { line, column, .. } = Position::at(text, *bracket);
                let bracket = &text[*bracket..=*bracket];
                let message =
                    format!("the JSON is cut off: the `{bracket}` at line {line}, column {column} is never closed");
                SyntaxError::new(text, text.trim_end().len(), message)
            }
            (Stop::CutOff, None) => {
                SyntaxError::new(text, text.trim_end().len(), "the input is empty or cut off before any JSON")
            }
        }
    }
}

fn is_only_closers(text: &str) -> bool {
    text.contains(['}', ']']) && text.chars().all(|c| c.is_whitespace() || matches!(c, '}' | ']'))
}
