//! Admits the blocks that a custom block expands to: all of them, or none.

use std::sync::Arc;

use super::{Admission, Admitted, Candidate, Rejection};
use crate::block::custom::{Custom, Expansion};
use crate::block::{Block, folded};
use crate::diagnostics::DropReason;
use crate::drawing::{Drawing, Stack};
use crate::reading::repair::{Node, Repair};

impl<'a> Admission<'a> {
    pub(super) fn admit_custom(
        &mut self,
        custom: &Custom,
        candidate: &mut Candidate<'a>,
        admitted: &mut Admitted,
    ) -> Result<(), Rejection> {
        let kind = self.permitted_kind(candidate)?;
        let (at, notes_before) = (candidate.node.at.clone(), self.ledger.notes().len());
        self.has_expanded = true;
        let expansion =
            candidate.fault.take().map_or_else(|| custom.expand(kind, &mut candidate.node, self.ledger), Err);
        let Expansion { blocks, folded } = expansion.map_err(|fault| self.reject(&fault, &at, notes_before))?;
        let (shown, count) = (admitted.blocks.len(), blocks.len());
        self.check_caps(kind, shown + count - 1).map_err(|Rejection { reason, cause }| Rejection {
            reason,
            cause: cause.after(&format!("it counts as {count} blocks, and ")),
        })?;

        let before = (self.room, self.losses.len(), self.unlisted_losses);
        let judged = self.judge_all(blocks, shown).inspect_err(|_| {
            self.losses.truncate(before.1);
            (self.room, self.unlisted_losses) = (before.0, before.2);
        })?;
        let Some(label) = folded else {
            judged.into_iter().for_each(|(block, drawing)| admitted.add([block], drawing));
            return Ok(());
        };
        let (blocks, drawings): (Vec<Block>, Vec<Drawing>) = judged.into_iter().unzip();
        let drawing = folded::fold(&label, Arc::new(Stack(drawings)));
        admitted.add(blocks.into_iter().map(|block| block.with_folded(&label)), drawing);
        Ok(())
    }

    fn judge_all(&mut self, blocks: Vec<Node>, shown: usize) -> Result<Vec<(Block, Drawing)>, Rejection> {
        let (listed, unlisted) = (self.losses.len(), self.unlisted_losses);
        let mut judged = Vec::new();
        for node in blocks {
            let mut part = Candidate::sent(node, self.registry, &mut Repair::new(self.ledger));
            let lead = format!("its {}: ", part.kind.map_or("block", |kind| kind.facts.name));
            let led = |Rejection { reason, cause }| Rejection { reason, cause: cause.after(&lead) };
            judged.push(self.judge(&mut part, shown + judged.len()).map_err(led)?);
            // A container stands even if its panes lose a block.
            if let Some(loss) = self.losses.get(listed) {
                return Err(led(Rejection { reason: loss.reason, cause: loss.cause.clone() }));
            } else if self.unlisted_losses > unlisted {
                return Err(led(Rejection {
                    reason: DropReason::Unusable,
                    cause: "a block in it cannot be shown".into(),
                }));
            }
        }
        Ok(judged)
    }
}
