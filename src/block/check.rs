//! What a typed block is checked with, and what it fails with.

use std::ops::{Deref, DerefMut};

use crate::Config;
use crate::ledger::Ledger;
use crate::origin::{Origin, within};
use crate::repair::Node;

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

/// Why a value cannot be used.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    message: String,
    at: Option<Origin>,
    over_limit: bool,
}

impl Fault {
    pub fn unusable(message: impl Into<String>) -> Self {
        Self { message: message.into(), at: None, over_limit: false }
    }

    /// A size limit is broken, which costs the whole block. The message names the limit.
    pub fn limit(message: impl Into<String>) -> Self {
        Self { over_limit: true, ..Self::unusable(message) }
    }

    /// Gives the fault a place, unless it has one.
    pub fn at(mut self, origin: &Origin) -> Self {
        self.at.get_or_insert_with(|| origin.clone());
        self
    }

    pub fn is_limit(&self) -> bool {
        self.over_limit
    }

    /// The message, led by the way from `outer` to the fault.
    pub fn relative_to(&self, outer: &Origin) -> String {
        let (inner, outer) = (self.at.as_ref().unwrap_or(outer).to_string(), outer.to_string());
        let way = if within(&inner, &outer) { inner[outer.len()..].trim_start_matches('/') } else { &inner };
        match way {
            "" => self.message.clone(),
            _ => format!("{}: {}", crate::report::excerpt(way, 80), self.message),
        }
    }
}
