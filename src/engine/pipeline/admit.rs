//! Judges each candidate: allowlist, placement, schema, the caps, then the size of its output.

mod custom;

use std::sync::Arc;

use super::candidate::Candidate;
use super::{Arrival, Effort};
use crate::block::{Block, Kind, MAX_PANE_BLOCKS, Preparation, Registry};
use crate::diagnostics::spelling::with_suggestion;
use crate::diagnostics::{DropReason, Fault, Ledger, Message, NoteCode, Origin, Quoted, Work, excerpt};
use crate::drawing::weight::weigh;
use crate::drawing::{Drawing, Gap, Stack};
use crate::engine::Engine;
use crate::engine::outcome::Loss;
use crate::reading::Check;
use crate::reading::dataset::{self, Sources};
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::outline::signature;
use crate::values::{Config, Place};

const MAX_DOCK_BLOCKS: usize = 4;
/// Further losses are counted instead of listed.
const MAX_LISTED_LOSSES: usize = 6000;

/// The blocks of a card or a pane, and what is drawn for them.
#[derive(Default)]
pub(super) struct Admitted {
    pub blocks: Vec<Block>,
    pub drawings: Stack,
    /// The gaps since the last block.
    gaps: Vec<Gap>,
}

impl Admitted {
    /// Blocks that are folded together have one drawing.
    fn add(&mut self, blocks: impl IntoIterator<Item = Block>, drawing: Drawing) {
        self.blocks.extend(blocks);
        self.drawings.0.push(drawing);
        self.gaps.clear();
    }

    /// A run of like gaps is one line.
    pub fn add_gap(&mut self, gap: Gap) {
        if !self.gaps.contains(&gap) {
            self.gaps.push(gap);
            self.drawings.0.push(Arc::new(gap));
        }
    }
}

pub(super) struct Admission<'a> {
    config: &'a Config,
    registry: &'a Registry,
    place: Place,
    arrival: &'a Arrival,
    ledger: &'a mut Ledger,
    pub losses: Vec<Loss>,
    unlisted_losses: usize,
    /// Whether the blocks could be over the budgets for output.
    pub weighs: bool,
    /// Whether a custom block brought in text that the payload does not hold.
    pub has_expanded: bool,
    /// How many more blocks `maxTotalBlocks` allows.
    room: usize,
    /// The position of the top-level block being judged.
    index: usize,
    in_pane: bool,
    effort: &'a mut Effort,
    pub sources: Sources<'a>,
}

struct Rejection {
    reason: DropReason,
    cause: Message,
}

/// The most blocks in one pane.
pub(super) fn pane_cap(config: &Config) -> usize {
    MAX_PANE_BLOCKS.min(config.max_blocks)
}

impl<'a> Admission<'a> {
    pub fn new(
        Engine { config, registry, .. }: &'a Engine,
        place: Place,
        arrival: &'a Arrival,
        ledger: &'a mut Ledger,
        effort: &'a mut Effort,
        sources: Sources<'a>,
    ) -> Self {
        let room = config.max_total_blocks.unwrap_or(usize::MAX);
        Self {
            config,
            registry,
            place,
            arrival,
            ledger,
            losses: Vec::new(),
            unlisted_losses: 0,
            weighs: true,
            has_expanded: false,
            room,
            index: 0,
            in_pane: false,
            effort,
            sources,
        }
    }

    /// The card's blocks, and whether any came from `content`.
    pub fn card(&mut self, candidates: Vec<Candidate<'a>>) -> (Admitted, bool) {
        let (mut admitted, mut auto) = (Admitted::default(), false);
        for (index, candidate) in candidates.into_iter().enumerate() {
            self.index = index;
            let is_derived = candidate.field.is_some();
            auto |= self.admit(candidate, &mut admitted) && is_derived;
        }
        if let Some(last) = self.losses.last_mut().filter(|_| self.unlisted_losses > 0) {
            last.cause.text += &format!("; {} more that were dropped are not listed", self.unlisted_losses);
        }
        (admitted, auto)
    }

    fn admit(&mut self, mut candidate: Candidate<'a>, admitted: &mut Admitted) -> bool {
        let is_unfinished = self.arrival.is_unfinished(&candidate.node);
        if is_unfinished && !candidate.kind.is_some_and(|kind| self.arrival.settle(&mut candidate.node, kind)) {
            return false;
        }
        if *self.effort != Effort::Any && candidate.kind.is_some_and(|kind| kind.facts.costly) {
            *self.effort = Effort::Exceeded;
            return false;
        }
        let outcome = if let Some(custom) = candidate.kind.and_then(|kind| kind.custom.as_ref()) {
            self.admit_custom(custom, &mut candidate, admitted)
        } else if self.sources.are_awaited_by(&mut candidate.node) {
            return false;
        } else {
            self.judge(&mut candidate, admitted.blocks.len()).map(|(block, drawing)| admitted.add([block], drawing))
        };
        let Err(Rejection { reason, cause }) = outcome else { return true };
        if is_unfinished {
            return false;
        }
        match reason {
            DropReason::UnknownType => admitted.add_gap(Gap::Unknown),
            DropReason::Unusable => admitted.add_gap(Gap::Unusable),
            DropReason::OverLimit => admitted.add_gap(Gap::TooLarge),
            _ => {}
        }
        let expected = match (candidate.field, candidate.kind) {
            _ if reason != DropReason::Unusable => None,
            (Some(field), _) if field.name != "blocks" => Some(format!("content.{}: {}", field.name, field.shape)),
            (_, kind) => kind.map(|kind| signature(kind.facts.name, kind.shape())),
        };
        let block_type = candidate.kind.map_or_else(|| sent_type(&mut candidate.node), |kind| kind.facts.name.into());
        self.lose(block_type, &candidate.node.at, Rejection { reason, cause }, expected);
        false
    }

    fn lose(
        &mut self,
        block_type: String,
        at: &Origin,
        Rejection { reason, cause }: Rejection,
        expected: Option<String>,
    ) {
        self.ledger.cost.things += 1;
        if self.losses.len() == MAX_LISTED_LOSSES {
            self.unlisted_losses += 1;
            return;
        }
        self.losses.push(Loss { index: self.index, block_type, reason, path: at.to_string(), cause, expected });
    }

    fn judge(&mut self, candidate: &mut Candidate<'a>, shown: usize) -> Result<(Block, Drawing), Rejection> {
        let kind = self.permitted_kind(candidate)?;
        let (node, notes_before) = (&mut candidate.node, self.ledger.notes().len());
        let at = node.at.clone();
        let read = candidate.fault.take().map_or_else(|| self.read(kind, node), Err);
        let checked = read
            .and_then(|mut block| block.body.check(&mut Check::new(self.config, self.ledger, node)).map(|()| block));
        let mut block = checked.map_err(|fault| self.reject(&fault, &at, notes_before))?;
        self.check_caps(kind, shown)?;
        // A container is still empty here, so each block is weighed once.
        let weighed = self.prepare(&mut block, node, Vec::new()).and_then(|drawing| self.weigh(drawing));
        let mut drawing = weighed.map_err(|fault| self.reject(&fault, &at, notes_before))?;
        self.room -= 1;
        if kind.facts.panes > 0 {
            let stacks = self.fill_panes(&mut block, candidate).inspect_err(|_| self.room += 1)?;
            drawing = self
                .prepare(&mut block, &candidate.node, stacks)
                .map_err(|fault| self.reject(&fault, &at, notes_before))?;
        }
        Ok((block, drawing))
    }

    fn read(&mut self, kind: &Kind, node: &mut Node) -> Result<Block, Fault> {
        if let Some(target) = kind.facts.from.filter(|_| dataset::is_named_in(node)) {
            self.sources.fill(node, target, kind.shape(), &mut Repair::new(self.ledger))?;
        }
        kind.read(node, self.ledger)
    }

    fn prepare(&mut self, block: &mut Block, node: &Node, stacks: Vec<Stack>) -> Result<Drawing, Fault> {
        self.ledger.booking(Work::Optional, |ledger| {
            block.prepare(&mut Preparation {
                check: Check::new(self.config, ledger, node),
                registry: self.registry,
                stacks,
            })
        })
    }

    fn weigh(&mut self, drawing: Drawing) -> Result<Drawing, Fault> {
        if self.weighs || self.has_expanded || self.sources.were_used {
            weigh(&*drawing, self.config, self.ledger)?;
        }
        Ok(drawing)
    }

    fn permitted_kind(&self, candidate: &mut Candidate<'a>) -> Result<&'a Kind, Rejection> {
        let enabled = || self.registry.kinds().map(|kind| &kind.facts).filter(|facts| self.config.enables(facts.name));
        let (reason, cause) = match (candidate.kind, &candidate.fault) {
            _ if candidate.surplus > 0 => (
                DropReason::OverCap,
                format!("the card has far too many; the last {} blocks of this list were not read", candidate.surplus)
                    .into(),
            ),
            (None, Some(fault)) => (DropReason::Unusable, fault.message_from(&candidate.node.at)),
            (None, None) => {
                let name = candidate.node.get("type").and_then(|name| name.to_text());
                let cause: String = name
                    .as_ref()
                    .map_or("\"type\" is missing".into(), |name| format!("{} is no block type", Quoted(name)));
                (
                    DropReason::UnknownType,
                    with_suggestion(cause, &name.unwrap_or_default(), enabled().map(|facts| facts.name)),
                )
            }
            (Some(kind), _) if !self.config.enables(kind.facts.name) => {
                let names: Vec<_> = enabled().map(|facts| facts.name).collect();
                (DropReason::NotEnabled, format!("say it in text, or use one of: {}", names.join(", ")).into())
            }
            (Some(kind), _) if self.in_pane && kind.facts.panes > 0 => {
                (DropReason::NotInPane, "move it out of the pane".into())
            }
            (Some(kind), _) if self.place == Place::Dock && !kind.facts.dock && kind.custom.is_none() => {
                let names: Vec<_> = enabled().filter(|facts| facts.dock).map(|facts| facts.name).collect();
                (DropReason::NotInDock, format!("use another \"place\", or one of: {}", names.join(", ")).into())
            }
            (Some(kind), _) => return Ok(kind),
        };
        Err(Rejection { reason, cause })
    }

    fn reject(&self, fault: &Fault, at: &Origin, notes_before: usize) -> Rejection {
        let cause = fault.message_from(at);
        if fault.is_limit() {
            return Rejection { reason: DropReason::OverLimit, cause };
        }
        // Where every item was skipped, the first of them says why.
        let first = self.ledger.first_message(NoteCode::Skipped, notes_before);
        let cause = first.into_iter().fold(cause, Message::because);
        Rejection { reason: DropReason::Unusable, cause }
    }

    fn check_caps(&self, kind: &Kind, shown: usize) -> Result<(), Rejection> {
        let (holder, cap) = match self.place {
            _ if self.in_pane => ("a pane", pane_cap(self.config)),
            Place::Dock => ("a dock board", MAX_DOCK_BLOCKS.min(self.config.max_blocks)),
            _ => ("a card", self.config.max_blocks),
        };
        // A container needs room for something in it too.
        let cause = if shown >= cap {
            format!("{holder} shows at most {cap}; merge blocks or leave some out")
        } else if self.room < 1 + usize::from(kind.facts.panes > 0) {
            format!(
                "a card shows at most {} in all, those in panes included",
                self.config.max_total_blocks.unwrap_or_default()
            )
        } else {
            return Ok(());
        };
        Err(Rejection { reason: DropReason::OverCap, cause: cause.into() })
    }

    /// A container is read with empty panes; their blocks are judged here like any other.
    fn fill_panes(&mut self, container: &mut Block, candidate: &mut Candidate<'a>) -> Result<Vec<Stack>, Rejection> {
        let facts = container.facts();
        let sent = candidate.node.get("items").map(|items| items.take_items(usize::MAX)).unwrap_or_default();
        let mut derived = std::mem::take(&mut candidate.panes).into_iter();
        let mut stacks = Vec::new();
        self.in_pane = true;
        for (position, mut node) in sent.into_iter().enumerate() {
            let Some(pane) = container.body.panes_mut().get_mut(position) else {
                let cause = format!("{} holds at most {} panes", facts.name, facts.panes).into();
                self.lose(facts.name.into(), &node.at, Rejection { reason: DropReason::OverCap, cause }, None);
                continue;
            };
            let sent = || {
                node.remove("blocks")
                    .map(|blocks| Candidate::list(blocks, self.registry, &mut Repair::new(self.ledger)))
            };
            let mut admitted = Admitted::default();
            for inner in derived.next().or_else(sent).unwrap_or_default() {
                self.admit(inner, &mut admitted);
            }
            pane.blocks = admitted.blocks;
            stacks.push(admitted.drawings);
        }
        self.in_pane = false;
        if container.body.panes().iter().all(|pane| pane.blocks.is_empty()) {
            return Err(Rejection { reason: DropReason::Unusable, cause: "no pane has a block to show".into() });
        }
        Ok(stacks)
    }
}

fn sent_type(node: &mut Node) -> String {
    node.get("type").and_then(|name| name.to_text()).map_or("block".into(), |name| excerpt(&name, 40))
}
