//! What one card accumulates on its way through the pipeline: notes, and work spent.

use std::fmt::Display;

use crate::origin::Origin;
use crate::report::{Note, NoteCode};

/// Past this many bytes of notes, further ones are counted instead of listed.
const NOTE_BYTES: usize = 1 << 20;

/// A count of work that the blocks of one card share, so that output never depends on load.
#[derive(Debug)]
pub(crate) struct Budget {
    pub name: &'static str,
    pub limit: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    notes: Vec<Note>,
    note_bytes: usize,
    unlisted: Vec<(NoteCode, usize)>,
    spent: Vec<(&'static str, usize)>,
}

impl Ledger {
    pub fn note(&mut self, code: NoteCode, at: &Origin, message: impl Display) {
        if self.note_bytes >= NOTE_BYTES {
            *tally(&mut self.unlisted, code) += 1;
            return;
        }
        let note = Note { code, path: at.to_string(), message: message.to_string() };
        self.note_bytes += note.path.len() + note.message.len();
        self.notes.push(note);
    }

    pub fn repaired(&mut self, at: &Origin, message: impl Display) {
        self.note(NoteCode::Repaired, at, message);
    }

    pub fn ignored(&mut self, at: &Origin, message: impl Display) {
        self.note(NoteCode::Ignored, at, message);
    }

    pub fn skipped(&mut self, at: &Origin, message: impl Display) {
        self.note(NoteCode::Skipped, at, message);
    }

    /// Takes `amount` from a budget if that much is left; otherwise takes nothing.
    pub fn spend(&mut self, budget: &Budget, amount: usize) -> bool {
        let spent = tally(&mut self.spent, budget.name);
        let affordable = spent.saturating_add(amount) <= budget.limit;
        if affordable {
            *spent += amount;
        }
        affordable
    }

    /// A ledger for a trial run: it has the same budgets left, and lists no note.
    pub fn scratch(&self) -> Self {
        Self { spent: self.spent.clone(), note_bytes: NOTE_BYTES, ..Self::default() }
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub fn into_notes(mut self) -> Vec<Note> {
        self.notes.extend(self.unlisted.iter().map(|&(code, count)| Note {
            code,
            path: String::new(),
            message: format!("{count} more notes of this kind are not listed"),
        }));
        self.notes
    }
}

fn tally<K: PartialEq>(counts: &mut Vec<(K, usize)>, key: K) -> &mut usize {
    let index = counts.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
        counts.push((key, 0));
        counts.len() - 1
    });
    &mut counts[index].1
}
