//! The step from a checked block to its drawing.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde_json::Value;

use super::{Pane, Registry};
use crate::diagnostics::{Fault, NoteCode, Work};
use crate::drawing::{Draw, Drawing, LabelledStack, Stack};
use crate::reading::Check;

/// Makes the drawing of a block that will be shown. Heavy work, such as highlighting or layout, belongs here, and
/// its results belong in the drawing.
pub(crate) trait Prepare {
    fn prepare(block: &mut Arc<Self>, preparation: &mut Preparation) -> Result<Drawing, Fault>;
}

/// A block that can draw itself needs no preparation.
impl<T: Draw> Prepare for T {
    fn prepare(block: &mut Arc<Self>, _: &mut Preparation) -> Result<Drawing, Fault> {
        Ok(block.clone())
    }
}

/// What a block is prepared with. It dereferences to the block's [`Check`], for notes and budgets.
pub(crate) struct Preparation<'a> {
    pub check: Check<'a>,
    pub registry: &'a Registry,
    /// For a container, the drawings in each pane.
    pub stacks: Vec<Stack>,
}

impl Preparation<'_> {
    /// The drawing of another block, given as canonical JSON, that this one shows as a part of itself. It shares the
    /// card's budgets. There is none if the config disables its type, or if it is not valid or is over a limit.
    pub fn draw(&mut self, block: Value) -> Option<Drawing> {
        let kind = self.registry.named(block["type"].as_str()?).filter(|kind| self.config.enables(kind.facts.name))?;
        let mut block = kind.parse(&block).ok()?;
        let known = self.notes().len();
        let checked = self.booking_as(Work::Light, |check| block.body.check(check));
        let drawing = checked.and_then(|()| block.prepare(self));
        // The card keeps what was sent, so a repair would be reported each time that it is shown.
        self.forget(known, |note| note.code == NoteCode::Repaired);
        drawing.ok()
    }

    /// A container's panes, each with the drawings of its blocks.
    pub fn panes(&mut self, panes: &[Pane]) -> Vec<LabelledStack> {
        let mut stacks = std::mem::take(&mut self.stacks).into_iter();
        panes
            .iter()
            .map(|pane| LabelledStack { label: pane.label.clone(), blocks: stacks.next().unwrap_or_default() })
            .collect()
    }
}

impl<'a> Deref for Preparation<'a> {
    type Target = Check<'a>;

    fn deref(&self) -> &Check<'a> {
        &self.check
    }
}

impl DerefMut for Preparation<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.check
    }
}
