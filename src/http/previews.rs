//! The routes of preview links.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;
use utoipa::IntoResponses;
use utoipa::openapi::{self, RefOr};

use super::{Appearance, BaseUrl, Body, Caller, DRAWS_PICTURES, Params, Segment, Service, pages};
use crate::engine::Rendered;
use crate::service::Failure;
use crate::service::hosting::previews::PATH;

/// A link to a card.
#[derive(Serialize, JsonSchema)]
pub(super) struct Preview {
    /// Shows the card to anyone who has it.
    url: String,
    /// The card as a PNG, likewise. It is absent from a build that draws no pictures.
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<String>,
}

impl Preview {
    fn at(url: String) -> Self {
        Self { image: DRAWS_PICTURES.then(|| format!("{url}/card.png")), url }
    }
}

/// How opening a link fails, whatever is then made of its card.
enum LinkFailures {}

impl IntoResponses for LinkFailures {
    fn responses() -> BTreeMap<String, RefOr<openapi::Response>> {
        let failures = [
            ("400", "The link's payload cannot be read."),
            ("403", "The link is not signed with this service's key."),
            ("404", "The link is damaged, or of a later version."),
            ("410", "The profile under which the link was made is gone."),
            ("413", "The link's payload is over the limit."),
        ];
        failures.map(|(status, cause)| (status.to_owned(), openapi::Response::new(cause).into())).into()
    }
}

/// Make a link that shows a card
#[utoipa::path(post, path = "/v1/previews", params(Params<Appearance>), request_body = ref("#/components/schemas/Payload"), responses(
    (status = 200, description = "The link, which holds the payload.", body = ref("#/components/schemas/Preview")),
    (status = 413, description = "The payload is too large for a link."),
    (status = 422, description = "Nothing can be shown."),
))]
pub(super) async fn create(
    caller: Caller,
    base: BaseUrl,
    Params(appearance): Params<Appearance>,
    Body(payload): Body,
) -> Response {
    let make = move |caller: &Caller| {
        let options = appearance.options();
        caller.render(&payload, &options)?;
        Ok::<_, Failure>(Json(Preview::at(caller.preview_url(&base.0, &payload, &options)?)))
    };
    caller.respond(make).await
}

/// Show the card that a link holds
#[utoipa::path(
    get,
    path = "/v1/previews/{link}",
    security(),
    params(("link" = String, Path, description = "As `POST /v1/previews` made it.")),
    responses(
        (status = 200, description = "A complete page.", body = String, content_type = "text/html"),
        LinkFailures,
        (status = 422, description = "Nothing in it can be shown under the present config."),
    ),
)]
pub(super) async fn show(
    State(service): State<Service>,
    BaseUrl(base): BaseUrl,
    Segment(link): Segment,
) -> Result<Response, Failure> {
    let Preview { url, image } = Preview::at(format!("{base}{PATH}/{link}"));
    let write = move |card: Rendered| pages::page(card.shared_page(&url, image.as_deref()), card.engine.config());
    service.open_preview(&link, write).await
}

/// Draw the card that a link holds
#[cfg(feature = "png")]
#[utoipa::path(
    get,
    path = "/v1/previews/{link}/card.png",
    security(),
    params(("link" = String, Path, description = "As `POST /v1/previews` made it.")),
    responses(
        (status = 200, description = "The card, 760 pixels wide.", content(("image/png"))),
        LinkFailures,
        (status = 422, description = "Nothing in it can be shown under the present config, or its picture is too large."),
    ),
)]
pub(super) async fn picture(State(service): State<Service>, Segment(link): Segment) -> Result<Response, Failure> {
    use axum::response::IntoResponse;

    use crate::service::FailureKind;
    use crate::service::render::{Destination, OutputFormat, RenderOptions};

    let destination = Destination { fonts: service.0.settings.fonts.clone(), ..Destination::default() };
    let draw = move |card: Rendered| {
        let options = RenderOptions { format: OutputFormat::Png, ..RenderOptions::default() };
        match options.write(&card, &destination) {
            Ok(picture) => Ok((pages::PRIVATE, super::render::response(picture, card.engine.config())).into_response()),
            // The picture's own message advises a scale, which this route does not take.
            Err(Failure { kind: kind @ FailureKind::NotShown, .. }) => {
                Err(Failure::new(kind, "the card is too large for a picture; its link shows it without /card.png"))
            }
            Err(failure) => Err(failure),
        }
    };
    service.open_preview(&link, draw).await?
}
