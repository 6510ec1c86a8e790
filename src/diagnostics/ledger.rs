//! What one card accumulates on its way through the pipeline: notes, and work spent.

use std::fmt::Display;

use crate::diagnostics::{HintStart, Message, Note, NoteCode, Origin};

/// Past this many bytes of notes, further ones are counted instead of listed.
const NOTE_BYTES: usize = 1 << 20;

/// Past this much heavy work of all kinds together, a card does no more that is optional.
const HEAVY_WORK: usize = Cost::WHOLE_BUDGET * 5 / 4;

/// A count of work that the blocks of one card share, so that output never depends on load.
#[derive(Debug)]
pub(crate) struct Budget {
    pub name: &'static str,
    pub limit: usize,
}

/// What a card took to make, for a conversation to add up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// Blocks, items, cells and notes.
    pub things: usize,
    /// Heavy work, in which all of one budget counts as [`Cost::WHOLE_BUDGET`].
    pub heavy: usize,
    /// Bytes of output that were weighed, whether or not they were then shown.
    pub weighed: usize,
}

impl Cost {
    pub const WHOLE_BUDGET: usize = 1_000_000;
}

/// What kind of work is being paid for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Work {
    /// Reading and repairing, where a budget counts things.
    #[default]
    Light,
    /// Parsing what a costly block holds.
    Heavy,
    /// Heavy work that a block can do without, by taking a plainer form.
    Optional,
}

/// What is known of a note beyond what a report says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NoteDetail {
    pub hint: HintStart,
    /// The byte of the payload's text that it is about, where its path names only the list or object around that.
    #[cfg_attr(not(any(feature = "cli", feature = "http")), allow(dead_code))]
    pub offset: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub cost: Cost,
    work: Work,
    /// No optional work is paid for.
    is_plain: bool,
    notes: Vec<Note>,
    /// One for each of the notes.
    details: Vec<NoteDetail>,
    note_bytes: usize,
    unlisted: Vec<(NoteCode, usize)>,
    spent: Vec<(&'static str, usize)>,
}

impl Ledger {
    /// A ledger for a card that is to take its plainest form.
    pub fn plain() -> Self {
        Self { is_plain: true, ..Self::default() }
    }

    /// Runs `step`, and books what it spends as `work`.
    pub fn booking<T>(&mut self, work: Work, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.work, work);
        let outcome = step(self);
        self.work = outer;
        outcome
    }

    pub fn note(&mut self, code: NoteCode, at: &Origin, message: impl Display) {
        self.note_with(code, at, || message.to_string().into());
    }

    /// The message is written only if the note is kept: a hint is costly, and a payload can ask for many.
    pub fn note_with(&mut self, code: NoteCode, at: &Origin, write: impl FnOnce() -> Message) {
        self.record(code, at, None, write);
    }

    fn record(&mut self, code: NoteCode, at: &Origin, offset: Option<usize>, write: impl FnOnce() -> Message) {
        self.cost.things += 1;
        if self.note_bytes >= NOTE_BYTES {
            *tally(&mut self.unlisted, code) += 1;
            return;
        }
        let Message { text, hint } = write();
        let note = Note { code, path: at.to_string(), message: text };
        self.note_bytes += note.path.len() + note.message.len();
        self.notes.push(note);
        self.details.push(NoteDetail { hint, offset });
    }

    pub fn repaired(&mut self, at: &Origin, message: impl Display) {
        self.note(NoteCode::Repaired, at, message);
    }

    /// A repair of the syntax, with its `offset` if it is in the payload's own text.
    pub fn repaired_syntax(&mut self, at: &Origin, offset: Option<usize>, message: impl Display) {
        self.record(NoteCode::Repaired, at, offset, || message.to_string().into());
    }

    pub fn ignored(&mut self, at: &Origin, message: impl Display) {
        self.note(NoteCode::Ignored, at, message);
    }

    pub fn skipped(&mut self, at: &Origin, message: impl Display) {
        self.note(NoteCode::Skipped, at, message);
    }

    /// Takes `amount` from a budget if that much is left; otherwise takes nothing.
    pub fn spend(&mut self, budget: &Budget, amount: usize) -> bool {
        let is_spared = self.work == Work::Optional && (self.is_plain || self.cost.heavy >= HEAVY_WORK);
        if amount > self.left(budget) || amount > 0 && is_spared {
            return false;
        }
        *tally(&mut self.spent, budget.name) += amount;
        match self.work {
            Work::Light => self.cost.things += amount,
            _ => self.cost.heavy += (amount as u64 * Cost::WHOLE_BUDGET as u64).div_ceil(budget.limit as u64) as usize,
        }
        true
    }

    /// Takes `bytes` from a budget for output, or all that is left of it.
    pub fn spend_output(&mut self, budget: &Budget, bytes: usize) {
        *tally(&mut self.spent, budget.name) += bytes.min(self.left(budget));
        self.cost.weighed += bytes;
    }

    pub fn left(&self, budget: &Budget) -> usize {
        let spent = self.spent.iter().find(|(name, _)| *name == budget.name);
        budget.limit.saturating_sub(spent.map_or(0, |(_, spent)| *spent))
    }

    /// A ledger for a trial run: it has the same budgets left, and lists no note.
    pub fn scratch(&self) -> Self {
        Self { spent: self.spent.clone(), note_bytes: NOTE_BYTES, ..Self::default() }
    }

    pub fn forget_notes_within(&mut self, at: &Origin) {
        let outer = at.to_string();
        self.forget(0, |note| super::origin::within(&note.path, &outer));
    }

    /// Forgets the notes that `is_void` picks, after the first `known` notes.
    pub fn forget(&mut self, known: usize, is_void: impl Fn(&Note) -> bool) {
        let later = self.notes.split_off(known).into_iter().zip(self.details.split_off(known));
        for (note, detail) in later.filter(|(note, _)| !is_void(note)) {
            self.notes.push(note);
            self.details.push(detail);
        }
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The message of the first note with `code`, after the first `known` notes.
    pub fn first_message(&self, code: NoteCode, known: usize) -> Option<Message> {
        let (note, detail) = self.notes.iter().zip(&self.details).skip(known).find(|(note, _)| note.code == code)?;
        Some(Message { text: note.message.clone(), hint: detail.hint })
    }

    /// The notes, and the detail of each.
    pub fn take_notes(&mut self) -> (Vec<Note>, Vec<NoteDetail>) {
        self.notes.extend(self.unlisted.drain(..).map(|(code, count)| Note {
            code,
            path: String::new(),
            message: format!("{count} more notes of this kind are not listed"),
        }));
        self.details.resize(self.notes.len(), NoteDetail::default());
        (std::mem::take(&mut self.notes), std::mem::take(&mut self.details))
    }
}

fn tally<K: PartialEq>(counts: &mut Vec<(K, usize)>, key: K) -> &mut usize {
    let index = counts.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
        counts.push((key, 0));
        counts.len() - 1
    });
    &mut counts[index].1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn optional_work_stops_at_a_budget_and_a_quarter_and_the_rest_goes_on() {
        let [first, second, third] = ["a", "b", "c"].map(|name| Budget { name, limit: 20 });
        let mut ledger = Ledger { work: Work::Optional, ..Ledger::default() };
        assert!(ledger.spend(&first, 20) && !ledger.spend(&first, 1));
        assert!(ledger.spend(&second, 3) && ledger.spend(&third, 2) && !ledger.spend(&third, 1));
        ledger.work = Work::Light;
        assert!(ledger.spend(&third, 3));
        assert_eq!((ledger.cost.heavy, ledger.cost.things), (HEAVY_WORK, 3));
    }
}
