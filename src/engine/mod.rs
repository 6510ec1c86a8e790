//! The engine: from a payload to a card, under one config and one registry of block types.

pub(crate) mod catalog;
pub(crate) mod config_file;
pub(crate) mod outcome;
pub(crate) mod pipeline;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Serialize;

use crate::block::{Card, Kind, Registry, custom};
use crate::blocks;
use crate::values::datasets::Shelf;
use crate::values::{Config, Options};
pub use catalog::{Reference, ToolForm, ToolFormat, ToolReply, UnknownTool};
pub use config_file::ConfigError;
pub use outcome::{Refusal, RefusalKind, Rendered, Reply};

/// Renders cards under one [`Config`]. It does no I/O, and is cheap to clone and share.
#[derive(Clone, Debug)]
pub struct Engine {
    pub(crate) config: Arc<Config>,
    pub(crate) registry: Arc<Registry>,
    /// What the model is told that a dataset's name is, where its host has datasets.
    pub(crate) dataset_names: Option<Arc<str>>,
    /// Datasets that a front end fetches for every card.
    pub(crate) shelf: Option<Arc<dyn Shelf>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Config::default())
    }
}

impl Engine {
    /// An engine that enforces `config`, with any number that is out of range clamped.
    pub fn new(config: Config) -> Self {
        let built_in = blocks::built_in();
        let own: Vec<_> = custom::kinds(&config, built_in).flatten().collect();
        let is_plain = own.is_empty() && config.brand.is_unset();
        let registry = if is_plain { built_in.clone() } else { Arc::new(built_in.extended(own, &config.brand)) };
        Self { config: Arc::new(config.within_limits()), registry, dataset_names: None, shelf: None }
    }

    /// The same engine, with tool definitions that offer `from`. `names` tells the model in a few words what a
    /// dataset is called, such as `sales|costs` or `file name`.
    ///
    /// The datasets themselves come with [`Options::with_dataset`], or in the payload.
    #[must_use]
    pub fn offering_datasets(self, names: &str) -> Self {
        Self { dataset_names: Some(names.into()), ..self }
    }

    /// The config that it enforces.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The [`stylesheet`] with the config's brand in it.
    pub fn stylesheet(&self) -> &str {
        self.registry.assets.stylesheet()
    }

    /// The block types that the config enables, in the registry's order.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.registry.kinds().filter(|kind| self.config.enables(kind.facts.name))
    }

    /// Makes a card from the text of a payload, repairing what has one sensible reading.
    ///
    /// # Errors
    /// When the payload is unreadable or too large, or nothing in it can be shown.
    pub fn render(&self, payload: impl AsRef<[u8]>, options: &Options) -> Result<Rendered, Refusal> {
        pipeline::run(payload.as_ref(), self, options)
    }

    /// As [`render`](Self::render), for a payload that is parsed already, such as a `serde_json::Value`.
    pub fn render_value(&self, payload: &impl Serialize, options: &Options) -> Result<Rendered, Refusal> {
        let text = serde_json::to_vec(payload).map_err(|error| Refusal::new(RefusalKind::Unreadable, error))?;
        self.render(text, options)
    }

    /// As [`render`](Self::render), for a typed card. It goes through the same policy.
    ///
    /// Its `String` fields, such as titles and labels, are shown as they are. Marks count only in [`Rich`](crate::Rich) text.
    pub fn render_card(&self, card: &Card, options: &Options) -> Result<Rendered, Refusal> {
        self.render_value(card, &Options { literal_labels: true, ..options.clone() })
    }
}

/// The CSS that fragments need. It styles nothing outside a card. For a brand, use [`Engine::stylesheet`].
pub fn stylesheet() -> &'static str {
    blocks::built_in().assets.stylesheet()
}

/// The script that makes fragments interactive and defines `<cardwright-card>`.
///
/// It is a classic script that sets no global, and is safe to inline in a page or to load twice.
pub fn script() -> &'static str {
    crate::drawing::SCRIPT
}
