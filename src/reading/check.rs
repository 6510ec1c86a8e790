//! What a typed block is checked with.

use std::ops::{Deref, DerefMut};

use crate::diagnostics::{Fault, Ledger, Origin, Work};
use crate::reading::repair::Node;
use crate::values::Config;

/// The context of a block's own rules. It dereferences to the card's [`Ledger`], for notes and budgets.
pub(crate) struct Check<'a> {
    pub config: &'a Config,
    ledger: &'a mut Ledger,
    node: &'a Node,
}

impl<'a> Check<'a> {
    pub fn new(config: &'a Config, ledger: &'a mut Ledger, node: &'a Node) -> Self {
        Self { config, ledger, node }
    }

    /// Where the value now at `pointer` in the block, such as `/edges/3`, was sent.
    pub fn origin(&self, pointer: &str) -> Origin {
        self.node.origin_of(pointer)
    }

    /// Whether `wanted` holds for any text that was sent in the block.
    pub fn was_sent_text(&self, wanted: &impl Fn(&str) -> bool) -> bool {
        self.node.has_text(wanted)
    }

    /// Runs heavy work that the block cannot do without, so that it is paid for even where other work is not.
    pub fn essential<T>(&mut self, step: impl FnOnce(&mut Check) -> T) -> T {
        self.booking_as(Work::Heavy, step)
    }

    /// Runs `step`, and books what it spends as `work`.
    pub fn booking_as<T>(&mut self, work: Work, step: impl FnOnce(&mut Check) -> T) -> T {
        self.ledger.booking(work, |ledger| step(&mut Check::new(self.config, ledger, self.node)))
    }

    /// Notes that the field `name` has no effect, and `why`.
    pub fn ignored_field(&mut self, name: &str, why: &str) {
        let at = self.origin(&format!("/{name}"));
        self.ignored(&at, format_args!("\"{name}\" is ignored: {why}"));
    }

    /// A fault if the field `name`, whose value is `text`, has nothing to read.
    pub fn not_blank(&self, name: &str, text: &str) -> Result<(), Fault> {
        match text.trim() {
            "" => Err(Fault::unusable(format!("\"{name}\" is empty"))),
            _ => Ok(()),
        }
    }
}

impl Deref for Check<'_> {
    type Target = Ledger;

    fn deref(&self) -> &Ledger {
        self.ledger
    }
}

impl DerefMut for Check<'_> {
    fn deref_mut(&mut self) -> &mut Ledger {
        self.ledger
    }
}
