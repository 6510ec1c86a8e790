//! The MCP Apps view: one document for each brand, and what passes between it and the server.

use askama::Template;
use rmcp::model::{ClientCapabilities, JsonObject, MetaObject, ReadResourceResult, Resource, ResourceContents};
use serde::Deserialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::parcel::Parcel;
use crate::drawing::page::Page;
use crate::engine::{Engine, Rendered};
use crate::values::Locale;

pub(super) const EXTENSION: &str = "io.modelcontextprotocol/ui";
const MIME_TYPE: &str = "text/html;profile=mcp-app";
const URI_PREFIX: &str = "ui://cardwright/card-";
/// The key of the card in a result's `_meta`.
const CARD_KEY: &str = "cardwright/card";
/// The argument with which the view repeats a call. Unlike `_meta`, arguments pass through every host.
pub(super) const REQUEST_KEY: &str = "cardwright/view";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const SCRIPT: &str = include_str!("../../templates/bundles/mcp-view.js");

#[derive(Template)]
#[template(path = "mcp/view/body.html")]
struct Body;

fn document(engine: &Engine) -> String {
    let assets = &engine.registry.assets;
    let style = &[include_str!("../../templates/mcp/view/style.css"), &assets.tokens().before_host()].concat();
    Page { title: "cardwright", body: &Body.to_string(), style, script: SCRIPT, ..Page::blank(assets) }.to_string()
}

/// It changes with the document, which hosts cache.
pub(super) fn uri(engine: &Engine) -> String {
    format!("{URI_PREFIX}{:016x}.html", xxh3_64(document(engine).as_bytes()))
}

pub(super) fn is_supported(client: &ClientCapabilities) -> bool {
    let types = client.extensions.as_ref().and_then(|all| all.get(EXTENSION)?.get("mimeTypes")?.as_array());
    types.is_some_and(|types| types.iter().any(|name| name == MIME_TYPE))
}

pub(super) fn listing(engine: &Engine) -> Resource {
    Resource::new(uri(engine), "card").with_description("Shows the card of a render_ui call.").with_mime_type(MIME_TYPE)
}

/// The document, also under the address of another release, which a stored conversation may hold.
pub(super) fn read(uri: &str, engine: &Engine) -> Option<ReadResourceResult> {
    uri.starts_with(URI_PREFIX).then(|| {
        let wishes = meta("ui", json!({ "prefersBorder": false, "permissions": { "clipboardWrite": {} } }));
        ReadResourceResult::new(vec![
            ResourceContents::text(document(engine), uri).with_mime_type(MIME_TYPE).with_meta(wishes),
        ])
    })
}

/// The card for the view: as much of it as fits in `room`, from the part numbered `piece`.
pub(super) fn card(rendered: &Rendered, piece: usize, room: usize) -> MetaObject {
    // A card that names its language keeps it in any host, so the view need not ask again.
    let is_settled = rendered.card().lang.as_deref().and_then(Locale::from_tag).is_some();
    let mut card = json!(Parcel::new(rendered.fragment(), piece, room));
    card["version"] = VERSION.into();
    card["locale"] = json!((!is_settled).then_some(rendered.locale));
    meta(CARD_KEY, card)
}

/// What the view asks for when it repeats a call.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    pub locale: Option<Locale>,
    /// Which part of a large card.
    pub piece: usize,
}

impl Request {
    pub fn read(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }
}

fn meta(key: &str, value: Value) -> MetaObject {
    MetaObject(JsonObject::from_iter([(key.to_owned(), value)]))
}
