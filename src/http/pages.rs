//! HTML responses and their Content Security Policy.

use std::sync::LazyLock;

use axum::http::{HeaderValue, header};
use axum::response::{Html, IntoResponse, Response};
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use sha2::{Digest, Sha256};

use crate::values::Config;

const ANY_HOST: &str = " http: https:";
const INLINE: &str = "'unsafe-inline'";
/// The address of a preview holds its card, so it goes to no other site, index or cache.
pub(super) const PRIVATE: [(&str, &str); 3] =
    [("referrer-policy", "no-referrer"), ("x-robots-tag", "noindex"), ("cache-control", "no-store")];

/// What cards need beside inline styles. A block's frame inherits it, hence `about:` for its base and
/// `data:` for its fonts.
fn card_policy(image_sources: &str) -> String {
    format!("default-src 'none'; img-src data:{image_sources}; font-src data:; base-uri about:; form-action 'none'")
}

/// The policy of a page on which no script runs.
static WITHOUT_SCRIPTS: LazyLock<String> = LazyLock::new(|| format!("{}; style-src {INLINE}", card_policy(ANY_HOST)));

/// A fragment, for which no script runs if it is opened as it is.
pub(crate) fn fragment(markup: String) -> Response {
    ([(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(&WITHOUT_SCRIPTS))], Html(markup)).into_response()
}

/// A complete page on which only the card script runs.
pub(crate) fn page(markup: String, config: &Config) -> Response {
    page_with_scripts(markup, &[], config)
}

/// A complete page that has inline `scripts` of its own beside the card script.
pub(crate) fn page_with_scripts(markup: String, scripts: &[&str], config: &Config) -> Response {
    let sources = inline_sources(scripts, config.html_scripts);
    let policy = card_policy(&image_sources(config));
    document(markup, format!("{policy}; style-src {INLINE}; script-src{sources}"))
}

/// With these, a browser also refuses an image that an allowed host redirects to another.
fn image_sources(config: &Config) -> String {
    match &config.allowed_hosts {
        // A policy has no way to name an IPv6 address.
        Some(hosts) if !hosts.iter().any(|host| host.starts_with('[')) => {
            hosts.iter().map(|host| format!(" http://{host}:* https://{host}:*")).collect()
        }
        _ => ANY_HOST.to_owned(),
    }
}

/// A page that loads its files from the service and calls it, and that no other page may frame.
pub(crate) fn application(markup: String, frame_scripts: bool) -> Response {
    document(markup, format!("{} {}", application_policy(), if frame_scripts { INLINE } else { "" }))
}

/// An application that writes a page with inline `scripts` in its own place. That page keeps this policy.
pub(super) fn stand_in(markup: String, scripts: &[&str], frame_scripts: bool) -> Response {
    document(markup, application_policy() + &inline_sources(scripts, frame_scripts))
}

/// A page of words alone.
pub(super) fn plain(markup: String) -> Response {
    document(markup, WITHOUT_SCRIPTS.clone())
}

fn application_policy() -> String {
    let cards = card_policy(ANY_HOST);
    format!("{cards}; frame-ancestors 'none'; connect-src 'self'; style-src 'self' {INLINE}; script-src 'self'")
}

fn inline_sources(scripts: &[&str], frame_scripts: bool) -> String {
    // A hash would switch `unsafe-inline` off, which the scripts in a block's frame need.
    match frame_scripts {
        true => format!(" {INLINE}"),
        false => scripts.iter().chain(&[crate::engine::script()]).map(|script| hash_source(script)).collect(),
    }
}

fn hash_source(script: &str) -> String {
    format!(" 'sha256-{}'", BASE64.encode(Sha256::digest(script)))
}

fn document(markup: String, policy: String) -> Response {
    (PRIVATE, [(header::CONTENT_SECURITY_POLICY, policy)], Html(markup)).into_response()
}
