//! What may differ from one render to the next.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The options of one render. None of them loosens the [`Config`](crate::Config).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The theme, in place of the config's.
    pub theme: Option<Theme>,
    /// The language of our own strings, in place of the config's.
    pub locale: Option<Locale>,
    /// Refuses a payload that draws any note or drop.
    pub strict: bool,
    /// The payload is still being streamed: what is unfinished shows as a skeleton.
    pub partial: bool,
    /// Tells copies of one card on a page apart, so that they share no element id.
    pub instance: String,
}

/// The colour scheme of a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    /// Follows the reader's system.
    #[default]
    Auto,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

/// The language of the strings that cardwright adds, and of compact numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Locale {
    /// English.
    #[default]
    En,
    /// Simplified Chinese.
    Zh,
}

impl Locale {
    pub(crate) fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::En => english,
            Self::Zh => chinese,
        }
    }
}

crate::report::display_as_json!(Theme, Locale);
