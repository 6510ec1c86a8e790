//! What a render tells its caller: notes and losses with their places, and the work that it has spent.

mod fault;
mod ledger;
mod message;
pub(crate) mod origin;
mod quote;
mod report;
pub(crate) mod spelling;

pub(crate) use fault::Fault;
pub(crate) use ledger::{Budget, Cost, Ledger, NoteDetail, Work};
pub(crate) use message::{HintStart, Message};
pub(crate) use origin::Origin;
pub(crate) use quote::{Quoted, excerpt};
pub use report::{DropReason, Dropped, Note, NoteCode, Report};
