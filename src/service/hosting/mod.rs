//! What a running server needs, whether it speaks HTTP or MCP: tokens, limits, workers, metrics and links.

pub(crate) mod allocator;
mod caller;
mod light;
mod limits;
mod link;
mod metrics;
mod policy;
pub(crate) mod pool;
pub(crate) mod previews;
pub(crate) mod provider;
mod settings;

use std::sync::Arc;

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::engine::Engine;
use crate::values::Config;
pub(crate) use caller::Caller;
pub(crate) use limits::CONNECTION_BUFFER_BYTES;
use limits::Limits;
use metrics::Metrics;
use policy::Policy;
pub use settings::{Settings, SetupError};

/// The service. It stores nothing, and its clones share one config, one set of limits and one set of metrics.
#[derive(Clone)]
pub struct Service(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub settings: Settings,
    /// What is in force. Subscribe to hear of each reload.
    pub policy: watch::Sender<Arc<Policy>>,
    pub metrics: Metrics,
    /// Cancelled when the server starts to drain. A response that streams must end then.
    pub stopping: CancellationToken,
    pub limits: Limits,
    link_key: link::Key,
}

impl Service {
    /// A service that enforces `config`. Each profile's token is read from the environment.
    ///
    /// # Errors
    /// When a setting is malformed, or a profile has no token of its own.
    pub fn new(config: Config, settings: Settings) -> Result<Self, SetupError> {
        let settings = settings.normalized()?;
        Ok(Self(Arc::new(Shared {
            policy: watch::Sender::new(Arc::new(Policy::new(config, &settings)?)),
            metrics: Metrics::new(),
            stopping: CancellationToken::new(),
            limits: Limits::new(&settings),
            link_key: link::Key::new(settings.link_key.as_deref())?,
            settings,
        })))
    }

    /// Puts another config in force, all at once. Requests in progress finish under the old one.
    ///
    /// # Errors
    /// When a profile has no token of its own, or a service that needs a token would be left with
    /// none. The old config then stays.
    pub fn reload(&self, config: Config) -> Result<(), SetupError> {
        let policy = Policy::new(config, &self.0.settings)?;
        if self.needs_token() && !policy.needs_token() {
            return Err(SetupError::new(
                "with no profile left the service would need no token; restart it to allow that",
            ));
        }
        self.0.policy.send_replace(Arc::new(policy));
        Ok(())
    }

    /// The engine of the config in force, as no profile has narrowed it.
    pub(crate) fn engine(&self) -> Engine {
        self.0.policy.borrow().base.facade.engine.clone()
    }

    /// Whether callers need a bearer token.
    pub(crate) fn needs_token(&self) -> bool {
        self.0.policy.borrow().needs_token()
    }
}

impl std::fmt::Debug for Service {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Service").finish_non_exhaustive()
    }
}
