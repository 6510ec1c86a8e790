//! Bytes to JSON: serde_json for valid text, one lenient reader for all else.

mod escapes;
mod fence;
mod growing;
mod lenient;
mod locate;
mod long;
mod scanner;
mod slips;
mod strict;
pub(super) mod swallowed;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use serde_json::Value;

use crate::diagnostics::{Ledger, Origin};
pub(crate) use growing::growing_text;
pub(crate) use lenient::parse_finding_duplicate;
pub use locate::{Position, locate};
pub(crate) use slips::place_error;

/// The largest payload that is read, in bytes.
pub const MAX_PAYLOAD_BYTES: usize = 2 << 20;
pub(crate) const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct SyntaxError {
    pub message: String,
    pub position: Position,
}

impl SyntaxError {
    fn new(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self { message: message.into(), position: Position::at(text, offset) }
    }
}

impl std::fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}, column {}: {}", self.position.line, self.position.column, self.message)
    }
}

/// The text of a document, all of whose bytes must be valid.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, SyntaxError> {
    match super::text::decode(bytes) {
        (text, Some(offset)) => Err(SyntaxError::new(&text, offset, "the text is not UTF-8; save it as UTF-8")),
        (text, None) => Ok(text),
    }
}

/// Reads a whole document that stands at `at`, which is the root unless it came inside a string.
pub(crate) fn parse(text: &str, at: &Origin, ledger: &mut Ledger) -> Result<Value, SyntaxError> {
    match strict::parse(text, MAX_DEPTH.saturating_sub(at.depth())) {
        Some(value) => Ok(value),
        None => lenient::parse(text, at, false, ledger),
    }
}

/// As [`parse`], for the payload's own text, into which the notes then point.
pub(crate) fn parse_payload(text: &str, ledger: &mut Ledger) -> Result<Value, SyntaxError> {
    strict::parse(text, MAX_DEPTH).map_or_else(|| lenient::parse(text, &Origin::default(), true, ledger), Ok)
}

/// A list of one has room for four, which a payload of nothing else turns into hundreds of megabytes.
fn trim_capacity(items: &mut Vec<Value>) {
    if items.len() == 1 {
        items.shrink_to_fit();
    }
}

/// What has arrived of a document that may still be growing.
pub(crate) struct Prefix {
    pub value: Value,
    /// The innermost list, object or text that is still open; none when the document is whole.
    pub open: Option<String>,
}

/// Reads the start of a document. A number, word or sentence that may still grow is left out.
pub(crate) fn parse_prefix(bytes: &[u8], ledger: &mut Ledger) -> Result<Prefix, SyntaxError> {
    // A stream can stop inside a character.
    let whole = match std::str::from_utf8(bytes) {
        Err(error) if error.error_len().is_none() => &bytes[..error.valid_up_to()],
        _ => bytes,
    };
    lenient::parse_prefix(&decode(whole)?, ledger)
}
