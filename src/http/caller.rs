//! Who is asking, and how work is done for them within the limits.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use tokio::sync::OwnedSemaphorePermit;

use super::policy::Grant;
use super::{Problem, Service};
use crate::{Engine, Options, Refusal, Rendered, pipeline};

/// A request that is let in, with the engine of its token's profile. While it or a clone lives, it
/// counts against the limit on requests in progress.
#[derive(Clone)]
pub(crate) struct Caller {
    pub engine: Engine,
    pub profile: Option<Arc<str>>,
    pub service: Service,
    _place: Arc<OwnedSemaphorePermit>,
}

impl FromRequestParts<Service> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, service: &Service) -> Result<Self, Problem> {
        let grant = service.0.policy.borrow().identify(&parts.headers)?.clone();
        Self::admit(service, grant)
    }
}

impl Caller {
    pub fn admit(service: &Service, Grant { engine, profile }: Grant) -> Result<Self, Problem> {
        let place = service.0.places.clone().try_acquire_owned().map_err(|_| {
            let limit = service.0.settings.max_requests;
            Problem::new(
                StatusCode::SERVICE_UNAVAILABLE,
                format_args!("the service is at its limit of {limit} requests in progress"),
            )
        })?;
        Ok(Self { engine, profile, service: service.clone(), _place: Arc::new(place) })
    }

    /// Runs `work` off the async threads, once a worker is free and within the time limit.
    pub async fn run<T: Send + 'static>(self, work: impl FnOnce(&Self) -> T + Send + 'static) -> Result<T, Problem> {
        let (workers, limit) = (self.service.0.workers.clone(), self.service.0.settings.timeout);
        let job = async {
            let worker = workers.acquire_owned().await;
            // Work cannot be stopped, so it keeps its permits after its client has given up.
            tokio::task::spawn_blocking(move || {
                let _worker = worker;
                work(&self)
            })
            .await
        };
        let late = |_| {
            Problem::new(StatusCode::SERVICE_UNAVAILABLE, format_args!("the answer was not ready within {limit:?}"))
        };
        tokio::time::timeout(limit, job).await.map_err(late)?.map_err(|_| Problem::internal())
    }

    /// Makes a card and gives the outcome to `respond`, whose work must be in proportion to the card.
    ///
    /// Handing a light card to another thread would cost as much as rendering it, so it stays on this one.
    pub async fn render_then<T: Send + 'static>(
        self,
        payload: Bytes,
        options: Options,
        respond: impl FnOnce(Result<Rendered, Refusal>) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        match pipeline::run_if_light(&payload, &self.engine.config, &options) {
            Some(outcome) => Ok(respond(self.counted(outcome))),
            None => self.run(move |caller| respond(caller.render(&payload, &options))).await,
        }
    }

    /// Makes a card, and counts it in the metrics. It may be slow: call it inside [`run`](Self::run).
    pub fn render(&self, payload: &[u8], options: &Options) -> Result<Rendered, Refusal> {
        self.counted(self.engine.render(payload, options))
    }

    /// `outcome`, once it is counted in the metrics.
    pub fn counted(&self, outcome: Result<Rendered, Refusal>) -> Result<Rendered, Refusal> {
        self.service.0.metrics.count_render(outcome.as_ref().map_or_else(Refusal::report, Rendered::report));
        outcome
    }
}
