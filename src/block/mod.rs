//! What a block is: the trait that each folder under `blocks/` implements, a block of any type, and the
//! card that holds blocks.

mod any;
mod card;
pub(crate) mod custom;
pub(crate) mod folded;
mod kind;
mod motion;
mod pane;
mod prepare;
mod registry;
mod room;

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::diagnostics::Fault;
use crate::reading::Check;
use crate::reading::dataset::Target;
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Synonyms;
pub use any::Block;
pub use card::{Card, Icon, Look, Status};
pub use custom::CustomBlock;
pub(crate) use kind::Kind;
pub use motion::{Effect, Motion};
pub use pane::Pane;
pub(crate) use pane::{MAX_PANE_BLOCKS, reshape_panes};
pub(crate) use prepare::{Preparation, Prepare};
pub(crate) use registry::Registry;

/// What the rest of the engine knows of a block type.
#[derive(Debug)]
pub(crate) struct Facts {
    pub name: &'static str,
    /// Its fields, as tersely as the tool definition needs.
    pub brief: &'static str,
    pub aliases: &'static [&'static str],
    /// An alias, and a field with the value that the alias implies.
    pub presets: &'static [(&'static str, &'static str, &'static str)],
    /// Other names for the fields and enum values that it alone has.
    pub synonyms: Synonyms,
    /// What its description says of the dock, where the config has one.
    pub about_dock: &'static str,
    /// A dock card may hold it.
    pub dock: bool,
    /// Its section gets a wider column.
    pub wide: bool,
    /// It has a budget of its own for its values, in place of the one that other blocks share.
    pub counts_own_values: bool,
    /// It is running text, which keeps a card from looking flat.
    pub prose: bool,
    /// It makes its card one that can be closed to a line.
    pub closable: bool,
    /// A small one can take milliseconds, so the service renders it off its async threads.
    pub costly: bool,
    /// It is a chart, whose labels are drawn without their markers.
    pub plain_labels: bool,
    /// The list or text of which a part may be shown while the rest is still being streamed.
    pub grows: Option<&'static str>,
    /// What it makes of a dataset, if it can take its data `from` one.
    pub from: Option<Target>,
    /// For a container, the most panes in its `items`.
    pub panes: usize,
    /// A field whose null the canonical card keeps, because it stands for a missing value.
    pub gap: Option<&'static str>,
    /// The effects that it has beyond those of every block.
    pub effects: &'static [Effect],
    /// Its styles. One that several blocks list is included once.
    pub css: &'static [&'static str],
    /// Its `@keyframes`, which cannot stand in the rule that its styles are nested in.
    pub keyframes: &'static str,
    /// What a picture needs beyond its styles and their rules for print.
    #[cfg_attr(not(feature = "png"), expect(dead_code))]
    pub picture_css: &'static str,
    /// A JSON list of `{name, block}`.
    pub examples: &'static str,
}

impl Facts {
    /// Those of a block with nothing particular about it.
    pub const PLAIN: Self = Self {
        name: "",
        brief: "",
        aliases: &[],
        presets: &[],
        synonyms: Synonyms::NONE,
        about_dock: "",
        dock: false,
        wide: false,
        counts_own_values: false,
        prose: false,
        closable: false,
        costly: false,
        plain_labels: false,
        grows: None,
        from: None,
        panes: 0,
        gap: None,
        effects: &[],
        css: &[],
        keyframes: "",
        picture_css: "",
        examples: "[]",
    };
}

/// The [`Facts`] of a plain block, with the styles and examples in the caller's folder.
macro_rules! facts {
    ($name:literal, $brief:literal) => {
        $crate::block::Facts {
            name: $name,
            brief: $brief,
            css: &[include_str!("style.css")],
            examples: include_str!("examples.json"),
            ..$crate::block::Facts::PLAIN
        }
    };
}
pub(crate) use facts;

/// One block type. Its schema is that of the implementing struct, which holds what was sent and nothing else.
///
/// To be drawn, it also implements [`Draw`](crate::drawing::Draw) or, if that takes work first, [`Prepare`].
pub(crate) trait BlockType:
    Clone + Debug + Serialize + DeserializeOwned + JsonSchema + Prepare + Send + Sync + 'static
{
    const FACTS: Facts;

    /// Repairs what is particular to this block. It runs only on a block that is not valid as sent,
    /// after the block's own field names are mended and before the schema-driven pass.
    fn reshape(_node: &mut Node, _repair: &mut Repair) -> Result<(), Fault> {
        Ok(())
    }

    /// Applies the cheap rules that a schema cannot state. A second run changes and notes nothing.
    fn check(&mut self, _check: &mut Check) -> Result<(), Fault> {
        Ok(())
    }

    /// How many items it lists, which decides the card's look and whether a conversation shows it closed.
    fn items(&self) -> usize {
        0
    }

    /// Whether it alone makes its card compact.
    fn dense(&self) -> bool {
        false
    }

    /// The pixels that it needs in a column. With fewer, the columns stand one under another.
    fn least_width(&self) -> usize {
        if Self::FACTS.wide { room::WIDE } else { room::for_text(&serde_json::json!(self)) }
    }

    /// For a block that tracks work, whether all of it is done.
    fn finished(&self) -> Option<bool> {
        None
    }

    fn panes(&self) -> &[Pane] {
        &[]
    }

    fn panes_mut(&mut self) -> &mut [Pane] {
        &mut []
    }
}
