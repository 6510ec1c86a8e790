//! `POST /v1/render?format=png`.

#![cfg(feature = "png")]

use serde_json::json;

use crate::support::launch;

#[test]
fn a_picture_comes_with_its_notes_or_is_refused_with_a_cause() {
    let server = launch().start();
    let card = json!({ "blocks": [{ "type": "html", "html": "<p>Hi" }, { "type": "code", "code": "a\n".repeat(30) }] });
    let ask = |query: &str| server.post(&format!("/v1/render?format=png&{query}"), card.to_string());

    let answer = ask("width=200&scale=1.5&theme=dark");
    assert_eq!((answer.status, answer.header("content-type")), (200, "image/png"));
    assert!(answer.header("cardwright-note").contains("html block"));
    let picture = image::load_from_memory(&answer.bytes).unwrap().into_rgb8();
    assert_eq!((picture.width(), picture[(8, 100)].0), (300, [0x18, 0x19, 0x1b]));

    ask("scale=5").problem(400, "scale must be from 0.5 to 4");
    ask("width=20").problem(400, "width must be from 200");
    ask("width=4000&scale=4").problem(422, "over the limit");
    ask("strict=true").problem(422, "strict mode");
    server.post("/v1/render?format=png", "{]").problem(400, "");

    let render = &server.get("/openapi.json").json()["paths"]["/v1/render"]["post"];
    assert!(render["responses"]["200"]["content"]["image/png"].is_object());
    assert!(render["parameters"].as_array().unwrap().iter().any(|parameter| parameter["name"] == "scale"));
}

#[test]
fn a_font_directory_with_no_font_stops_the_start() {
    let empty = tempfile::TempDir::new().unwrap();
    assert!(launch().args(&["--font-dir", empty.path().to_str().unwrap()]).refusal().contains("no font"));
}
