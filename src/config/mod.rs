//! The operator's policy.

use crate::{Locale, Place, Theme};

/// The policy and defaults of an [`Engine`](crate::Engine).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// The enabled block types; all of them if absent.
    pub blocks: Option<Vec<String>>,
    /// The most top-level blocks shown, 1 to 24.
    pub max_blocks: usize,
    /// The most blocks shown in all, those in panes included.
    pub max_total_blocks: Option<usize>,
    /// When false, `dock` cards go to `answer`.
    pub dock: bool,
    /// Where a card goes that does not say.
    pub default_place: Place,
    /// Lets scripts run inside the `html` block's sandbox.
    pub html_scripts: bool,
    /// When false, `send` in `controls` only fills the draft.
    pub allow_send: bool,
    /// Refuses a payload that draws any note or drop.
    pub strict: bool,
    /// The language of our own strings, unless a render says otherwise.
    pub locale: Locale,
    /// The theme, unless a render says otherwise.
    pub theme: Theme,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            blocks: None,
            max_blocks: 24,
            max_total_blocks: None,
            dock: true,
            default_place: Place::Answer,
            html_scripts: false,
            allow_send: true,
            strict: false,
            locale: Locale::En,
            theme: Theme::Auto,
        }
    }
}

impl Config {
    /// Whether the allowlist has this block type.
    pub fn enables(&self, block_type: &str) -> bool {
        self.blocks.as_ref().is_none_or(|names| names.iter().any(|name| name == block_type))
    }
}
