//! Files as people save them, and JSON as models write it.

use cardwright::{Engine, MAX_PAYLOAD_BYTES, Options, Refusal, RefusalKind, Rendered, locate};
use serde_json::json;

use crate::support::{notes, render};

const CLEAN: &str = "{\n\"blocks\": [{\"type\": \"text\", \"text\": \"héllo 你好\"}]\n}";

fn read(payload: impl AsRef<[u8]>) -> Result<Rendered, Refusal> {
    Engine::default().render(payload, &Options::default())
}

#[test]
fn encodings_and_line_ends_draw_no_note() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(to_bytes).collect();
    let saved: [Vec<u8>; 4] = [
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in saved {
        let rendered = read(bytes).unwrap();
        assert_eq!((rendered.card(), notes(&rendered)), (read(CLEAN).unwrap().card(), vec![]));
    }
}

#[test]
fn loose_syntax_and_wrapping_give_the_same_card_with_a_note() {
    let block = json!({ "type": "text", "text": "héllo 你好" });
    let payloads = [
        "// a card\n{blocks: [{'type': 'text', /* ! */ text: 'héllo 你好',},],}".to_owned(),
        format!("Here it is:\n```json\n{CLEAN}\n```\n"),
        json!(CLEAN).to_string(),
        json!({ "input": { "arguments": CLEAN } }).to_string(),
        json!({ "name": "render_ui", "id": "call_1", "arguments": CLEAN }).to_string(),
        json!({ "blocks": { "item": block } }).to_string(),
        json!({ "blocks": [block.to_string()] }).to_string(),
        json!({ "blocks": [{ "type": "text", "props": { "text": "héllo 你好" } }] }).to_string(),
        json!({ "blocks": ["héllo 你好"] }).to_string(),
        json!({ "content": [block] }).to_string(),
        json!([block]).to_string(),
        block.to_string(),
        r#"{"blocks": [{"type": "text", "text": "first", "text": "héllo 你好"}]}"#.to_owned(),
    ];
    for payload in payloads {
        let rendered = read(&payload).unwrap_or_else(|refusal| panic!("{payload}: {refusal}"));
        assert_eq!(rendered.card(), read(CLEAN).unwrap().card(), "{payload}");
        assert!(notes(&rendered).iter().any(|note| note.starts_with("repaired")), "{payload}");
    }
}

#[test]
fn text_with_two_readings_is_refused_with_its_place() {
    let cases: [(&[u8], _, _); 5] = [
        (b"{\"blocks\": [\n  {\"type\": \"text\"]}", (2, 18), "mismatched bracket"),
        (b"{\"title\": \"the \"best\" one\"}", (1, 17), "quote inside a string"),
        (b"{\"blocks\": [{\"value\": 12", (1, 25), "cut off"),
        (b"{\"title\": \"caf\xe9\"}", (1, 15), "not UTF-8"),
        (b"", (1, 1), "empty"),
    ];
    for (payload, place, cause) in cases {
        let refusal = read(payload).unwrap_err();
        assert_eq!(refusal.position().map(|position| (position.line, position.column)), Some(place), "{refusal}");
        assert!(refusal.kind() == RefusalKind::Unreadable && refusal.text().contains(cause), "{refusal}");
    }
}

#[test]
fn size_and_depth_are_limited() {
    let padded = |size: usize| CLEAN.to_owned() + &" ".repeat(size - CLEAN.len());
    assert!(read(padded(MAX_PAYLOAD_BYTES)).is_ok());
    assert_eq!(read(padded(MAX_PAYLOAD_BYTES + 1)).unwrap_err().kind(), RefusalKind::TooLarge);
    let nested = |levels: usize| {
        format!(r#"{{"blocks": ["a"], "version": {}{}}}"#, "[".repeat(levels - 1), "]".repeat(levels - 1))
    };
    assert!(read(nested(64)).is_ok());
    assert!(read(nested(65)).unwrap_err().to_string().contains("64 levels"));
    assert!(read("[".repeat(100_000)).unwrap_err().to_string().contains("64 levels"));
}

#[test]
fn paths_point_into_what_was_sent() {
    let inner = json!([{ "type": "callout", "content": "x", "a/b": 1 }]).to_string();
    let rendered = render(&json!({ "spec": { "Blocks": inner } }));
    let expected = [
        "repaired /spec",
        "repaired /spec/Blocks",
        "repaired /spec/Blocks",
        "repaired /spec/Blocks/0/content",
        "ignored /spec/Blocks/0/a~1b",
    ];
    assert_eq!(notes(&rendered), expected);

    let text = "{blocks: [1, {tone: 'x'}]}";
    assert_eq!(&text[locate(text, &["/blocks/1/tone"]).remove(0)], "tone: 'x'");
}
