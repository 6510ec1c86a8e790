//! The drops, notes and refusal of a render, as one list that each front end words in its own way.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command line shows hints"))]

use std::borrow::Cow;
use std::ops::Range;

use crate::diagnostics::{DropReason, NoteCode};
use crate::engine::{Refusal, RefusalKind, Rendered};
use crate::reading::json::locate;

pub(crate) struct Finding<'a> {
    pub event: Event<'a>,
    /// A JSON Pointer into the payload as it was sent.
    pub path: &'a str,
    /// All that the report says of it.
    pub message: &'a str,
    /// What is wrong, without the hint.
    pub statement: &'a str,
    /// What was probably meant, or what would have been right.
    pub hint: Option<Cow<'a, str>>,
    /// Its bytes in the payload's text, which a repair of the syntax knows and [`located`] finds for the rest.
    pub span: Option<Range<usize>>,
}

/// What happened.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Dropped { block_type: &'a str, reason: DropReason },
    Noted(NoteCode),
    Refused(RefusalKind),
}

impl Finding<'_> {
    /// Whether something is not shown.
    pub fn is_loss(&self) -> bool {
        !matches!(self.event, Event::Noted(code) if code != NoteCode::Skipped)
    }

    pub fn code(&self) -> String {
        match self.event {
            Event::Dropped { .. } => "dropped".to_owned(),
            Event::Noted(code) => code.to_string(),
            Event::Refused(_) => "refused".to_owned(),
        }
    }
}

/// The drops, and then the notes.
pub(crate) fn changes(outcome: &Result<Rendered, Refusal>) -> Vec<Finding<'_>> {
    let (report, details) = match outcome {
        Ok(rendered) => (rendered.report(), &rendered.details),
        Err(refusal) => (refusal.report(), &refusal.details),
    };
    let drops = report.dropped.iter().zip(&details.losses).map(|(dropped, loss)| {
        let event = Event::Dropped { block_type: &dropped.block_type, reason: dropped.reason };
        let (statement, hint) = loss.cause.hint.split(&loss.cause.text);
        let hint = hint.map(Cow::from).or_else(|| Some(format!("expected {}", loss.expected.as_ref()?).into()));
        Finding { event, path: &dropped.path, message: &dropped.detail, statement, hint, span: None }
    });
    let notes = report.notes.iter().zip(&details.notes).map(|(note, detail)| {
        let (event, (statement, hint)) = (Event::Noted(note.code), detail.hint.split(&note.message));
        let span = detail.offset.map(|offset| offset..offset);
        Finding { event, path: &note.path, message: &note.message, statement, hint: hint.map(Cow::from), span }
    });
    drops.chain(notes).collect()
}

/// The [`changes`] and then any refusal, with their places in the payload's `text`.
pub(crate) fn located<'a>(outcome: &'a Result<Rendered, Refusal>, text: &str) -> Vec<Finding<'a>> {
    let changes = changes(outcome);
    let spans = locate(text, &changes.iter().map(|finding| finding.path).collect::<Vec<_>>());
    let refused = outcome.as_ref().err().map(|refusal| Finding {
        event: Event::Refused(refusal.kind()),
        path: "",
        message: refusal.cause(),
        statement: refusal.cause(),
        hint: None,
        span: refusal.position().map(|position| position.offset..position.offset),
    });
    let changes = changes.into_iter().zip(spans);
    let changes = changes.map(|(finding, span)| Finding { span: finding.span.or(Some(span)), ..finding });
    changes.chain(refused).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::service::Facade;
    use crate::values::Options;

    fn first(block: &str) -> (String, Option<String>) {
        let outcome = Facade::default().render(format!(r#"{{"blocks": [{block}]}}"#).as_bytes(), &Options::default());
        let finding = changes(&outcome).remove(0);
        (finding.statement.to_owned(), finding.hint.map(Cow::into_owned))
    }

    #[test]
    fn a_drop_and_a_note_carry_their_hints() {
        let (statement, hint) = first(r#"{"type": "timelinesque"}"#);
        assert_eq!(statement, r#""timelinesque" is no block type"#);
        assert_eq!(hint.unwrap(), r#"did you mean "timeline"?"#);
        let (statement, hint) = first(r#"{"type": "text", "text": "a", "zzz": 1}"#);
        assert_eq!(statement, r#"unknown field "zzz""#);
        assert!(hint.unwrap().starts_with("expected one of: "));
    }

    #[test]
    fn a_repair_of_the_syntax_is_placed_in_the_text_that_it_was_made_in() {
        let text = r#"{"blocks": "[{\"type\": \"divider\"},]",}"#;
        let outcome = Facade::default().render(text.as_bytes(), &Options::default());
        let commas = located(&outcome, text).into_iter().filter(|finding| finding.message.starts_with("trailing"));
        let last = text.len() - 2;
        assert_eq!(commas.map(|finding| finding.span.unwrap()).collect::<Vec<_>>(), [last..last, 1..last]);
    }

    #[test]
    fn what_a_payload_says_is_never_taken_for_a_hint() {
        let (statement, hint) = first(r#"{"type": "text", "text": "a", "z; did you mean z": 1}"#);
        assert_eq!(statement, r#"unknown field "z; did you mean z""#);
        assert!(hint.unwrap().starts_with("expected one of: "));
    }
}
