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
mod html;
mod image;
mod kanban;
mod keyvalue;
mod links;
mod list;
mod live;
mod pie;
mod progress;
mod quote;
mod sparkline;
mod stats;
mod table;
mod tabs;
mod text;
mod timeline;
mod tree;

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
pub use html::HtmlFrame;
pub use image::{Fit, Image};
pub use kanban::{Kanban, Lane, LaneCard};
pub use keyvalue::{Fact, KeyValue};
pub use links::{Link, Links};
pub use list::List;
pub use live::{Live, LiveField};
pub use pie::Pie;
pub use progress::{Progress, ProgressBar};
pub use quote::Quote;
pub use sparkline::Sparkline;
pub use stats::{Stat, Stats};
pub use table::{Align, Cell, Table};
pub use tabs::Tabs;
pub use text::Text;
pub use timeline::{Timeline, TimelineEvent};
pub use tree::{Tree, TreeNode};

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
    Stats,
    KeyValue,
    Progress,
    Table,
    Timeline,
    Links,
    Tree,
    Kanban,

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
    Image,
    HtmlFrame,

    // Interaction
    Actions,
    Controls,

    // Conversation and containers
    Live,
    Tabs,
    Columns,
}
