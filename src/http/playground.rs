//! The playground's page, and the routes that only its script calls.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use askama::Template;
use axum::extract::{NestedPath, OriginalUri, State};
use axum::http::{Extensions, HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Serialize;
use serde_json::{Value, json};

use super::assets::{CSS, JAVASCRIPT, with_etag};
use super::conversations::TranscriptBody;
use super::{Appearance, Body, Caller, Params, Problem, Segment, Service, pages};
use crate::conversation::{self, Event, Transcript};
use crate::engine::{Refusal, Reply};
use crate::reading::json::{self, MAX_PAYLOAD_BYTES};
use crate::service::Failure;
use crate::service::findings::{self, Finding};
use crate::service::replay::ReplayOptions;

macro_rules! files {
    ($($content_type:expr => [$($name:literal),+]),+ $(,)?) => {
        &[$($(($name, $content_type, include_str!(concat!("../../templates/playground/", $name)))),+),+]
    };
}

const FILES: &[(&str, &str, &str)] = files![
    "image/svg+xml" => ["logo.svg"],
    "application/json" => ["conversation.json"],
    CSS => ["conversation.css", "shell.css", "workspace.css"],
    JAVASCRIPT => [
        "conversation.js", "diagnostics.js", "dom.js", "drafts.js", "editor.js", "gallery.js", "inspector.js", "library.js",
        "main.js", "preview.js", "service.js", "share.js", "sources.js", "storage.js", "switches.js", "transcripts.js"
    ],
];

/// The chat page's own files, which the conversation view uses too.
const CHAT_FILES: &[(&str, &str, &str)] =
    &[("chat.css", CSS, conversation::STYLE), ("chat.js", JAVASCRIPT, conversation::SCRIPT)];

/// Marks the requests of a router that has the playground.
#[derive(Clone)]
pub(super) struct IsServed;

/// The playground's address, relative to that of a request so that it holds behind any proxy.
pub(super) fn address(uri: &Uri, extensions: &Extensions) -> Option<String> {
    extensions.get::<IsServed>()?;
    let up = "../".repeat(uri.path().matches('/').count().saturating_sub(1));
    let is_mounted = extensions.get::<NestedPath>().is_some_and(|mount| !mount.as_str().ends_with('/'));
    let mount = extensions.get::<OriginalUri>().and_then(|whole| whole.path().strip_suffix(uri.path()));
    // Mounted at `/cards`, the page has no slash at the end of its address.
    Some(match mount.filter(|_| is_mounted).and_then(|mount| mount.rsplit('/').next()) {
        Some(name) => format!("{up}../{name}"),
        None => format!("./{up}"),
    })
}

pub(super) fn routes() -> Router<Service> {
    Router::new()
        .route("/", get(page))
        .route("/playground/state", get(state))
        .route("/playground/catalog", get(catalog))
        .route("/playground/render", post(render))
        .route("/playground/replay", post(replay))
        .route("/playground/{file}", get(file))
}

#[derive(Template)]
#[template(path = "playground/index.html")]
struct Shell {
    /// The service's root, relative to this page so that it holds behind any proxy.
    root: String,
    frame_scripts: bool,
}

async fn page(State(service): State<Service>, OriginalUri(uri): OriginalUri) -> Response {
    // Mounted at `/cards`, the page has no slash at the end of its address.
    let root = match uri.path().rsplit('/').next().unwrap_or_default() {
        "" => "./".to_owned(),
        mount => format!("./{mount}/"),
    };
    let shell = Shell { root, frame_scripts: frame_scripts(&service) };
    pages::application(shell.to_string(), shell.frame_scripts)
}

/// The page is served before a token selects a profile, so it allows what any profile may need.
pub(super) fn frame_scripts(service: &Service) -> bool {
    service.engine().config().html_scripts
}

async fn file(Segment(name): Segment, request: HeaderMap) -> Result<Response, Problem> {
    let found = FILES.iter().chain(CHAT_FILES).find(|(known, ..)| *known == name);
    let (_, content_type, body) =
        found.ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "the playground has no such file"))?;
    Ok(with_etag(&request, content_type, *body))
}

/// All that can change under an open playground, which asks for it again and again.
async fn state(caller: Caller, request: HeaderMap) -> Response {
    let describe = move |Caller { facade, profile, service, .. }: &Caller| {
        let mut config = facade.config().clone();
        config.blocks = Some(facade.engine.kinds().map(|kind| kind.facts.name.to_owned()).collect());
        // These are the operator's alone.
        config.providers.clear();
        config.profiles.clear();
        let watched = service.0.settings.watch.as_deref().map(watched);
        let state = json!({ "config": config, "profile": profile.as_deref(), "frameScripts": frame_scripts(service), "watched": watched });
        with_etag(&request, "application/json", state.to_string())
    };
    caller.respond(describe).await
}

/// The file is opened by its name each time, so a save through a rename is one like any other.
fn watched(path: &Path) -> Value {
    let mut bytes = Vec::new();
    let text = match File::open(path).and_then(|file| file.take(MAX_PAYLOAD_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length > MAX_PAYLOAD_BYTES => Err(Refusal::too_large().cause().to_owned()),
        Ok(_) => json::decode(&bytes).map_err(|error| error.to_string()),
        Err(error) => Err(error.to_string()),
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match text {
        Ok(text) => json!({ "name": name, "text": text }),
        Err(cause) => json!({ "name": name, "text": "", "error": format!("cannot be read: {cause}") }),
    }
}

async fn catalog(caller: Caller) -> Response {
    caller.respond(|caller| Json(super::starters::catalog(&caller.facade.engine))).await
}

#[derive(Serialize)]
struct Replayed<M> {
    chat: String,
    messages: Vec<M>,
}

/// The chat after some of a transcript's messages, and a line for each of them all.
async fn replay(
    caller: Caller,
    Params(options): Params<ReplayOptions>,
    Body(bytes): TranscriptBody,
) -> Result<Response, Failure> {
    let step = move |caller: &Caller, transcript: Transcript| {
        let messages: Vec<_> = transcript.events.iter().map(Event::summary).collect();
        let chat = caller.facade.replay(transcript, &options, || caller.stop_if_abandoned())?.chat();
        Ok(Json(Replayed { chat, messages }).into_response())
    };
    caller.run_on_transcript(bytes, step).await
}

#[derive(Serialize)]
struct Diagnosed {
    #[serde(flatten)]
    reply: Reply,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Diagnostic {
    code: String,
    message: String,
    is_loss: bool,
    /// In bytes of UTF-8.
    span: Range<usize>,
}

/// The `json` format with the place of each diagnostic. Text that is being typed stays out of the metrics.
async fn render(caller: Caller, Params(appearance): Params<Appearance>, Body(payload): Body) -> Response {
    let diagnose = move |caller: &Caller| {
        let outcome = caller.facade.render(&payload, &appearance.options());
        let mut found = findings::located(&outcome, &json::decode(&payload).unwrap_or_default());
        // The refusal, then the losses, and then the rest, each as they stand in the text.
        found.sort_by_key(|one| {
            let is_refusal = matches!(one.event, findings::Event::Refused(_));
            (!is_refusal, !one.is_loss(), one.span.as_ref().map(|span| span.start))
        });
        Json(Diagnosed { reply: Reply::from(&outcome), diagnostics: found.into_iter().map(diagnostic).collect() })
    };
    caller.respond(diagnose).await
}

fn diagnostic(finding: Finding) -> Diagnostic {
    let message = match finding.event {
        findings::Event::Dropped { block_type, reason } => format!("{block_type}: {reason}; {}", finding.message),
        _ => finding.message.to_owned(),
    };
    Diagnostic { code: finding.code(), message, is_loss: finding.is_loss(), span: finding.span.unwrap_or_default() }
}
