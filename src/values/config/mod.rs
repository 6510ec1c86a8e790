//! The operator's policy, as data. `engine::config_file` reads and validates it.

mod brand;
mod custom;
pub(crate) mod links;
mod profile;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Locale, Marks, Place, Theme};
pub use brand::Brand;
pub(crate) use brand::{font_families, is_generic_family};
pub(crate) use custom::{BlockFunction, BlockTemplate};
pub use profile::Profile;

const MAX_BLOCKS: RangeInclusive<usize> = 1..=24;
const NEXT_STEPS_MAX: RangeInclusive<usize> = 1..=4;
const NEXT_STEPS_TIMEOUT_MS: RangeInclusive<u64> = 1000..=60_000;
const NEXT_STEPS_MIN_CHARS: RangeInclusive<usize> = 0..=2000;
const VARIABLE_NAME: &str = "^[A-Za-z_][A-Za-z0-9_]*$";

/// The policy and defaults of an engine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The block types that a model may use. If it is not set, all are enabled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1))]
    pub blocks: Option<Vec<String>>,
    /// The most top-level blocks shown.
    #[schemars(range(min = *MAX_BLOCKS.start(), max = *MAX_BLOCKS.end()))]
    pub max_blocks: usize,
    /// The most blocks shown, counting those in tabs and columns. If it is not set, there is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1), example = 40)]
    pub max_total_blocks: Option<usize>,
    /// Allows cards that are pinned above the message box. When false, `dock` cards go to `answer`.
    pub dock: bool,
    /// Where a card goes if its payload names no `place`.
    pub default_place: Place,
    /// Lets scripts run inside the sandboxed frame of an `html` block.
    pub html_scripts: bool,
    /// When false, a form or a button only fills in the reader's draft, and never sends it.
    pub allow_send: bool,
    /// Refuses a payload that needs any repair or loses anything.
    pub strict: bool,
    /// The locale of a card that has no `lang`. If it is not set, Chinese and Japanese are known by their script.
    pub locale: Locale,
    /// Tells English that was asked for from English by default.
    #[serde(skip)]
    pub(crate) english_is_chosen: bool,
    /// The theme, unless a render says otherwise.
    pub theme: Theme,
    /// How text is read: as `markdown`, or as `basic`, which has only bold and code.
    pub marks: Marks,
    /// Schemes that a link may have besides `http`, `https` and `mailto`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(example = ["tel", "vscode"])]
    pub link_schemes: Vec<String>,
    /// The only hosts of links and images, where `*.example.com` covers subdomains. If it is not set, any will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(example = ["example.com", "*.example.com"])]
    pub allowed_hosts: Option<Vec<String>>,
    /// The colour, fonts and corners of every card.
    #[serde(skip_serializing_if = "Brand::is_unset")]
    #[schemars(example = serde_json::json!({ "color": "#0f766e", "radius": 8 }))]
    pub brand: Brand,
    /// Block types of your own, by name, each a template of built-in blocks.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(example = custom::example(), extend("maxProperties" = 100))]
    pub(crate) custom_blocks: BTreeMap<String, BlockTemplate>,
    /// Those that a Rust program registered.
    #[serde(skip)]
    pub(crate) block_functions: Vec<BlockFunction>,
    /// Generates a tail card with next steps when a turn ends.
    pub next_steps: bool,
    /// The most next steps offered.
    #[schemars(range(min = *NEXT_STEPS_MAX.start(), max = *NEXT_STEPS_MAX.end()))]
    pub next_steps_max: usize,
    /// How many milliseconds the model has to suggest next steps.
    #[schemars(range(min = *NEXT_STEPS_TIMEOUT_MS.start(), max = *NEXT_STEPS_TIMEOUT_MS.end()))]
    pub next_steps_timeout_ms: u64,
    /// An answer of fewer characters gets no next steps.
    #[schemars(range(min = *NEXT_STEPS_MIN_CHARS.start(), max = *NEXT_STEPS_MIN_CHARS.end()))]
    pub next_steps_min_chars: usize,
    /// The provider that suggests next steps. It counts only together with `nextStepsModel`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(example = &"local")]
    pub next_steps_provider: Option<String>,
    /// The model that suggests next steps. It counts only together with `nextStepsProvider`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(example = &"qwen3:4b")]
    pub next_steps_model: Option<String>,
    /// OpenAI-compatible endpoints, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(example = serde_json::json!({ "local": { "baseUrl": "http://127.0.0.1:11434/v1" } }))]
    pub providers: BTreeMap<String, Provider>,
    /// Tighter policies for the service, by name, each selected by its own bearer token.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(example = serde_json::json!({ "support": { "tokenEnv": "SUPPORT_TOKEN", "maxBlocks": 6 } }))]
    pub profiles: BTreeMap<String, Profile>,
}

/// An OpenAI-compatible endpoint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Provider {
    /// The http or https address that `/chat/completions` is added to.
    pub base_url: String,
    /// The environment variable that holds the API key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(regex(pattern = VARIABLE_NAME))]
    pub api_key_env: Option<String>,
}

impl Provider {
    /// An endpoint that needs no key.
    pub fn new(base_url: impl Into<String>) -> Self {
        Self { base_url: base_url.into(), api_key_env: None }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            blocks: None,
            max_blocks: *MAX_BLOCKS.end(),
            max_total_blocks: None,
            dock: true,
            default_place: Place::Answer,
            html_scripts: false,
            allow_send: true,
            strict: false,
            locale: Locale::En,
            english_is_chosen: false,
            theme: Theme::Auto,
            marks: Marks::Markdown,
            link_schemes: Vec::new(),
            allowed_hosts: None,
            brand: Brand::default(),
            custom_blocks: BTreeMap::new(),
            block_functions: Vec::new(),
            next_steps: false,
            next_steps_max: 3,
            next_steps_timeout_ms: 15_000,
            next_steps_min_chars: 200,
            next_steps_provider: None,
            next_steps_model: None,
            providers: BTreeMap::new(),
            profiles: BTreeMap::new(),
        }
    }
}

impl Config {
    /// Whether the allowlist has this block type.
    pub fn enables(&self, block_type: &str) -> bool {
        self.blocks.as_ref().is_none_or(|names| names.iter().any(|name| name == block_type))
    }

    /// Sets `locale`. Unlike an assignment of [`Locale::En`], this keeps a card's script from deciding.
    #[must_use]
    pub fn with_locale(self, locale: Locale) -> Self {
        Self { locale, english_is_chosen: locale == Locale::En, ..self }
    }

    pub(crate) fn chosen_locale(&self) -> Option<Locale> {
        Some(self.locale).filter(|locale| self.english_is_chosen || *locale != Locale::default())
    }

    /// Where a card goes that does not say, given whether the dock is on.
    pub(crate) fn usual_place(&self) -> Place {
        if self.default_place == Place::Dock && !self.dock { Place::Answer } else { self.default_place }
    }

    /// The provider and the model for next steps, if both are given.
    pub fn next_steps_pair(&self) -> Option<(&str, &str)> {
        self.next_steps_provider.as_deref().zip(self.next_steps_model.as_deref())
    }

    /// A file with a value out of range is refused, but a Rust caller can set any.
    pub(crate) fn within_limits(self) -> Self {
        fn clamp<T: Ord>(value: T, range: RangeInclusive<T>) -> T {
            let (least, most) = range.into_inner();
            value.clamp(least, most)
        }
        Self {
            max_blocks: clamp(self.max_blocks, MAX_BLOCKS),
            max_total_blocks: self.max_total_blocks.map(|limit| limit.max(1)),
            next_steps_max: clamp(self.next_steps_max, NEXT_STEPS_MAX),
            next_steps_timeout_ms: clamp(self.next_steps_timeout_ms, NEXT_STEPS_TIMEOUT_MS),
            next_steps_min_chars: clamp(self.next_steps_min_chars, NEXT_STEPS_MIN_CHARS),
            link_schemes: self.link_schemes.iter().filter_map(|entry| links::scheme(entry).ok()).collect(),
            allowed_hosts: self.allowed_hosts.as_deref().map(links::host_patterns),
            ..self
        }
    }
}
