//! The page of the MCP server's live view, on a loopback port of its own.

use std::collections::HashSet;
use std::convert::Infallible;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::net::TcpListener;

use super::{Service, assets, guard, pages};
use crate::mcp::live::{Entry, LiveView};
use crate::values::{Locale, Theme};

/// Serves the page on a free port, for as long as the runtime lasts.
pub(crate) async fn start(service: &Service) -> io::Result<Arc<LiveView>> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
    let path = format!("/{}", URL_SAFE_NO_PAD.encode(secret));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let url = format!("http://{}{path}", listener.local_addr()?);
    let live = Arc::new(LiveView::new(url, &service.engine()));
    let routes = Router::new()
        .route(&path, get(page))
        .route(&format!("{path}/events"), get(events).with_state(live.clone()))
        .route("/live.js", get(script));
    let (router, service) = (guard::protect(routes, service), service.clone());
    tokio::spawn(async move { service.serve(listener, router, std::future::pending()).await });
    Ok(live)
}

#[derive(Template)]
#[template(path = "mcp/live/page.html")]
struct Page<'a> {
    stylesheet: &'a str,
    locale: Locale,
    theme: Theme,
}

async fn page(State(service): State<Service>) -> Response {
    let engine = service.engine();
    let (config, stylesheet) = (engine.config(), engine.stylesheet());
    pages::application(Page { stylesheet, locale: config.locale, theme: config.theme }.to_string(), config.html_scripts)
}

async fn script(request: HeaderMap) -> Response {
    let own = include_str!("../../templates/bundles/live-view.js");
    assets::with_etag(&request, assets::JAVASCRIPT, [crate::engine::script(), own].concat())
}

/// Each event lists all that is on show, with the markup of what the event before it did not list.
async fn events(State(live): State<Arc<LiveView>>) -> Response {
    let mut entries = live.watch();
    entries.mark_changed();
    let changes = stream::unfold((entries, HashSet::new()), |(mut entries, sent)| async move {
        entries.changed().await.ok()?;
        let list = entries.borrow_and_update().clone();
        let keys = list.iter().map(|entry| entry.key.clone()).collect();
        Some((stream::iter(event(list, &sent)), (entries, keys)))
    });
    let headers = [(header::CONTENT_TYPE, "text/event-stream"), (header::CACHE_CONTROL, "no-cache")];
    (headers, Body::from_stream(changes.flatten().map(Ok::<_, Infallible>))).into_response()
}

/// A server-sent event in pieces, so that all open pages share one copy of the markup.
fn event(entries: Vec<Entry>, sent: &HashSet<String>) -> Vec<Bytes> {
    let mut pieces = vec![Bytes::from("data: [")];
    for (index, Entry { slot, key, place, html_as_json }) in entries.into_iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        let start = format!(r#"{comma}{{"slot":{},"key":{},"place":{},"html":"#, json!(slot), json!(key), json!(place));
        pieces.extend([start.into(), if sent.contains(&key) { "null".into() } else { html_as_json }, "}".into()]);
    }
    pieces.push("]\n\n".into());
    pieces
}
