//! A problem as a page, for a person whose browser followed a link.

use askama::Template;
use axum::extract::Request;
use axum::http::{Method, StatusCode, header};
use axum::response::Response;

use super::problem::Detail;
use super::{Service, pages, playground};
use crate::service::hosting::previews;
use crate::values::Locale;

/// Whether a browser is opening this address. Its requests for data and files do not put HTML first.
pub(super) fn is_wanted(request: &Request) -> bool {
    let accept = request.headers().get(header::ACCEPT).and_then(|accept| accept.to_str().ok()).unwrap_or_default();
    // The second is what Java's `HttpURLConnection` sends unasked.
    request.method() == Method::GET && accept.starts_with("text/html") && !accept.starts_with("text/html, image/gif")
}

/// What is kept of a person's request, in case it fails.
pub(super) struct Visit {
    locale: Locale,
    is_preview: bool,
    playground: Option<String>,
}

#[derive(Template)]
#[template(path = "problem.html")]
struct Page<'a> {
    locale: Locale,
    status: StatusCode,
    advice: &'a str,
    detail: &'a str,
    playground: Option<&'a str>,
}

impl Visit {
    /// None for a program's request. One that is not `let_in` fails for its host, whatever its path.
    pub fn of(request: &Request, service: &Service, let_in: bool) -> Option<Self> {
        is_wanted(request).then(|| {
            let languages = request.headers().get(header::ACCEPT_LANGUAGE).and_then(|list| list.to_str().ok());
            // A browser lists them in the order of preference.
            let wanted = languages.unwrap_or_default().split([',', ';']).find_map(Locale::from_tag);
            Self {
                locale: wanted.unwrap_or_else(|| service.engine().config().locale),
                is_preview: let_in && request.uri().path().starts_with(previews::PATH),
                playground: playground::address(request.uri(), request.extensions()).filter(|_| let_in),
            }
        })
    }

    /// `response`, or if it is a problem, a page with its status and headers.
    pub fn present(&self, response: Response) -> Response {
        let Some(Detail(detail)) = response.extensions().get().cloned() else { return response };
        let (mut head, _) = response.into_parts();
        let (locale, status) = (self.locale, head.status);
        // The reader of a preview came for a card.
        let playground = self.playground.as_deref().filter(|_| !self.is_preview);
        let page = Page { locale, status, advice: self.advice(status), detail: &detail, playground };
        let (page_head, body) = pages::plain(page.to_string()).into_parts();
        head.headers.remove(header::CONTENT_LENGTH);
        head.headers.extend(page_head.headers);
        Response::from_parts(head, body)
    }

    fn advice(&self, status: StatusCode) -> &'static str {
        let locale = self.locale;
        match (status.as_u16(), self.is_preview) {
            (500.., _) => locale.text("page.failed.service"),
            (403..=405, true) => locale.text("page.failed.damagedLink"),
            (_, true) => locale.text("page.failed.card"),
            (401 | 403, false) => locale.text("page.failed.closed"),
            (_, false) => locale.text("page.failed.address"),
        }
    }
}
