//! Files that a browser may keep for as long as their ETag holds.

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use xxhash_rust::xxh3::xxh3_64;

use super::{Problem, Segment, Service};
use crate::diagnostics::Quoted;

pub(super) const CSS: &str = "text/css; charset=utf-8";
pub(crate) const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

/// What a page needs to show fragments
#[utoipa::path(
    get,
    path = "/assets/{name}",
    security(),
    params(("name" = String, Path, description = "`cardwright.css` or `cardwright.js`.", example = "cardwright.css")),
    responses(
        (status = 200, description = "The file, with an ETag.", content((String = "text/css"), (String = "text/javascript"))),
        (status = 304, description = "The copy named by `If-None-Match` is current."),
    ),
)]
pub(super) async fn asset(
    State(service): State<Service>,
    Segment(name): Segment,
    request: HeaderMap,
) -> Result<Response, Problem> {
    match name.as_str() {
        "cardwright.css" => Ok(with_etag(&request, CSS, service.engine().stylesheet().to_owned())),
        "cardwright.js" => Ok(with_etag(&request, JAVASCRIPT, crate::engine::script())),
        _ => {
            let detail = format!("there is no asset {}; they are cardwright.css and cardwright.js", Quoted(&name));
            Err(Problem::new(StatusCode::NOT_FOUND, detail))
        }
    }
}

/// `body`, or 304 if the client has it already.
pub(crate) fn with_etag(request: &HeaderMap, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let body = body.into();
    let tag = format!("\"{:016x}\"", xxh3_64(&body));
    let known = request.get_all(header::IF_NONE_MATCH).iter().filter_map(|tags| tags.to_str().ok());
    // A proxy that compresses the body marks its tag as weak.
    let is_current = known
        .flat_map(|tags| tags.split(','))
        .any(|known| [&*tag, "*"].contains(&known.trim().trim_start_matches("W/")));
    let headers = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".to_owned())];
    match is_current {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, [(header::CONTENT_TYPE, content_type)], body).into_response(),
    }
}
