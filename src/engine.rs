//! The entry point of the library.

use std::sync::Arc;

use serde::Serialize;

use crate::{Card, Config, Options, Refusal, RefusalKind, Rendered, pipeline};

/// Renders cards under one [`Config`]. It does no I/O, and is cheap to clone and share.
#[derive(Clone, Debug, Default)]
pub struct Engine {
    pub(crate) config: Arc<Config>,
}

impl Engine {
    /// An engine that enforces `config`, with any number that is out of range clamped.
    pub fn new(config: Config) -> Self {
        Self { config: Arc::new(config.within_limits()) }
    }

    /// The config that it enforces.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Makes a card from the text of a payload, repairing what has one sensible reading.
    ///
    /// # Errors
    /// When the payload is unreadable or too large, or nothing in it can be shown.
    pub fn render(&self, payload: impl AsRef<[u8]>, options: &Options) -> Result<Rendered, Refusal> {
        pipeline::run(payload.as_ref(), &self.config, options)
    }

    /// As [`render`](Self::render), for a payload that is parsed already, such as a `serde_json::Value`.
    pub fn render_value(&self, payload: &impl Serialize, options: &Options) -> Result<Rendered, Refusal> {
        let text = serde_json::to_vec(payload).map_err(|error| Refusal::new(RefusalKind::Unreadable, error))?;
        self.render(text, options)
    }

    /// As [`render`](Self::render), for a typed card. It goes through the same policy.
    pub fn render_card(&self, card: &Card, options: &Options) -> Result<Rendered, Refusal> {
        self.render_value(card, options)
    }
}
