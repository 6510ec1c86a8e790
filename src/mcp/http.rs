//! `/mcp`: streamable HTTP with no sessions.

use std::sync::Arc;

use axum::Json;
use axum::http::Request;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use rmcp::ErrorData;
use rmcp::model::ServerJsonRpcMessage;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::{MAX_MESSAGE_BYTES, Server};
use crate::http::{BaseUrl, Body, Caller, Problem};

pub(crate) async fn exchange(
    caller: Caller,
    base: BaseUrl,
    head: Parts,
    body: Result<Body<MAX_MESSAGE_BYTES>, Problem>,
) -> Response {
    let message = match body {
        Ok(Body(message)) => message,
        Err(problem) => {
            let error = ServerJsonRpcMessage::error(ErrorData::invalid_request(problem.detail, None), None);
            return (problem.status, Json(error)).into_response();
        }
    };
    let server =
        Server { service: caller.service.clone(), profile: caller.profile.clone(), base: Some(base), live: None };
    // The work takes a place of its own, and a subscription, which only waits, takes none.
    drop(caller);
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(MAX_MESSAGE_BYTES)
        // The service has checked `Host` and `Origin`, by its own settings.
        .disable_allowed_hosts();
    let transport =
        StreamableHttpService::new(move || Ok(server.clone()), Arc::new(NeverSessionManager::default()), config);
    transport.handle(Request::from_parts(head, axum::body::Body::from(message))).await.into_response()
}
