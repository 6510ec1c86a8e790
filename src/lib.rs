//! Lets an AI agent answer with a UI card instead of a wall of Markdown.
//!
//! An [`Engine`] takes the arguments of a `render_ui` call, repairs what has one sensible reading,
//! applies the operator's [`Config`], and gives a card together with a [`Report`] of every change.
//!
//! ```
//! use cardwright::{Engine, Options};
//!
//! let payload = r#"{"title": "Deploys", "content": {"metrics": {"Shipped": 18}}}"#;
//! let rendered = Engine::default().render(payload, &Options::default())?;
//! assert_eq!(rendered.report().blocks, Some(1));
//! assert!(rendered.fragment().contains("Shipped"));
//! # Ok::<(), cardwright::Refusal>(())
//! ```

#![warn(missing_docs)]

mod activity;
mod block;
#[path = "../blocks/mod.rs"]
pub mod blocks;
mod card;
mod catalog;
mod chart;
// For the binary; no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod config;
pub mod conversation;
mod engine;
mod highlight;
#[cfg(feature = "http")]
pub mod http;
mod inline;
mod ledger;
#[cfg(feature = "mcp")]
mod mcp;
pub mod next_steps;
mod number;
mod options;
mod origin;
mod outcome;
mod output;
mod pipeline;
mod read;
mod repair;
mod report;
mod schema;
mod shown;
#[cfg(test)]
mod testing;
mod tone;
mod unicode;

pub use block::{Block, Effect, Motion, Pane};
pub use card::{Card, Icon, Look, Place, Status};
pub use catalog::{Reference, ToolFormat, ToolReply, UnknownTool};
pub use config::{Config, ConfigError, Profile, Provider};
pub use engine::Engine;
pub use inline::Rich;
pub use number::Number;
pub use options::{Locale, Options, Theme};
pub use outcome::{Refusal, RefusalKind, Rendered, Reply};
#[cfg(feature = "png")]
pub use output::png::{Fonts, MAX_PICTURE_PIXELS, Picture, PictureError, PictureOptions};
pub use output::{script, stylesheet};
// For the tests and fuzz targets; no part of the API.
#[doc(hidden)]
pub use read::locate;
pub use read::{MAX_PAYLOAD_BYTES, Position};
pub use report::{DropReason, Dropped, Note, NoteCode, Report};
pub use shown::{Format, Shown};
pub use tone::Tone;
