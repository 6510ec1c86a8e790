//! The block types. Each converts into a [`Block`].

use crate::Block;
use crate::block::Kind;

mod actions;
mod badges;
mod bars;
mod callout;
mod code;
mod columns;
mod controls;
mod diagram;
mod diff;
mod divider;
mod heading;
mod heatmap;
mod list;
mod live;
mod pie;
mod quote;
mod sparkline;
mod tabs;
mod text;

pub use crate::chart::{DataPoint, Series};
pub use actions::{Action, ActionTone, Actions};
pub use badges::{Badge, Badges};
pub use bars::{BarDirection, Bars};
pub use callout::Callout;
pub use code::Code;
pub use columns::Columns;
pub use controls::{Choice, Control, ControlAction, ControlActionKind, ControlKind, Controls, FieldInput, Setting};
pub use diagram::{
    Diagram, DiagramDirection, DiagramEdge, DiagramKind, DiagramMessage, DiagramNode, DiagramParticipant, EdgeArrow,
    EdgeStyle, MessageStyle, NodeShape,
};
pub use diff::{Diff, DiffKind, DiffLine, DiffView};
pub use divider::Divider;
pub use heading::Heading;
pub use heatmap::{HeatCell, Heatmap};
pub use list::List;
pub use live::{Live, LiveField};
pub use pie::Pie;
pub use quote::Quote;
pub use sparkline::Sparkline;
pub use tabs::Tabs;
pub use text::Text;

macro_rules! registry {
    ($($block:ident,)+) => {
        /// Every block type, in the order that the model and the gallery see them.
        pub(crate) static ALL: [Kind; [$(stringify!($block)),+].len()] = [$(Kind::of::<$block>()),+];

        $(impl From<$block> for Block {
            fn from(block: $block) -> Self {
                Self::of(block)
            }
        })+
    };
}

registry! {
    // Prose
    Text,
    Heading,
    Callout,
    Quote,
    List,
    Badges,
    Divider,

    // Facts and structure

    // Charts
    Bars,
    Sparkline,
    Pie,
    Heatmap,

    // Code
    Code,
    Diff,

    // Diagrams
    Diagram,

    // Media

    // Interaction
    Actions,
    Controls,

    // Conversation and containers
    Live,
    Tabs,
    Columns,
}
