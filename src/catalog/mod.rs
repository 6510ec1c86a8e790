//! What models, editors and people are told about the blocks. All of it is derived from the registry
//! and the config, so that a disabled type is offered nowhere.

mod call;
mod content;
mod examples;
mod gallery;
mod outline;
mod reference;
mod schemas;
mod tools;

use crate::Config;
pub use call::{ToolReply, UnknownTool};
pub(crate) use examples::examples;
#[cfg(feature = "http")]
pub(crate) use gallery::tidy_json;
pub(crate) use outline::signature;
pub use reference::Reference;
pub use tools::ToolFormat;

pub(crate) const RENDER_UI: &str = "render_ui";
pub(crate) const RENDER_UI_BLOCKS: &str = "render_ui_blocks";

/// A description without its sentences about the dock, when that is off.
fn offered(description: &str, config: &Config) -> String {
    let sentences = description.split_inclusive(". ").filter(|sentence| config.dock || !sentence.contains("dock"));
    sentences.collect::<String>().trim_end().to_owned()
}
