//! What blocks draw with: a writer for each format, and the charts and syntax colours that several blocks share.

mod activity;
mod assets;
pub(crate) mod chart;
pub(crate) mod copy;
mod css;
pub(crate) mod highlight;
mod html;
pub(crate) mod markdown;
pub(crate) mod marks;
pub(crate) mod page;
#[cfg(feature = "png")]
pub(crate) mod png;
mod stack;
pub(crate) mod terminal;
mod tokens;
pub(crate) mod weight;
pub(crate) mod width;

pub(crate) use activity::{Activity, CardState};
pub(crate) use assets::{Assets, SCRIPT};
pub(crate) use html::{Glyph, Html, Markup};
pub(crate) use markdown::Markdown;
pub(crate) use stack::{Draw, Drawing, Gap, LabelledStack, Stack};
pub(crate) use terminal::Terminal;
pub(crate) use tokens::Tokens;
