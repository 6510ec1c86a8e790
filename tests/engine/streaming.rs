//! Payloads that are still arriving.

use cardwright::{Engine, Options, Rendered};
use serde_json::json;

use crate::support::{example_cards, examples, render, visible_text};

fn partial(prefix: &[u8]) -> Rendered {
    let mut options = Options::default();
    (options.partial, options.strict) = (true, true);
    Engine::default()
        .render(prefix, &options)
        .unwrap_or_else(|refusal| panic!("{}: {refusal}", String::from_utf8_lossy(prefix)))
}

#[test]
fn every_prefix_shows_the_finished_blocks_and_draws_no_note() {
    let of_blocks = examples()
        .into_iter()
        .flat_map(|(_, blocks)| blocks)
        .map(|block| json!({ "title": "标题", "blocks": [{ "type": "divider" }, block] }));
    for payload in of_blocks {
        let (text, whole) = (payload.to_string(), render(&payload));
        for end in 0..=text.len() {
            let rendered = partial(&text.as_bytes()[..end]);
            assert!(whole.card().blocks.starts_with(&rendered.card().blocks), "{end} of {text}");
        }
        assert_eq!(partial(text.as_bytes()).fragment(), whole.fragment());
    }
}

#[test]
fn every_prefix_of_a_whole_card_succeeds() {
    // Without its heavy blocks, which each later prefix would draw again.
    let mut light =
        json!({ "content": { "sections": [{ "heading": "A", "items": ["x"] }, { "heading": "B", "tags": ["y"] }] } });
    for (name, value) in example_cards().iter().filter_map(|card| card["content"].as_object()).flatten() {
        if !["flow", "code", "blocks", "sections"].contains(&name.as_str()) {
            light["content"][name] = value.clone();
        }
    }
    let text = light.to_string();
    let counts: Vec<_> = (0..=text.len()).map(|end| partial(&text.as_bytes()[..end]).card().blocks.len()).collect();
    assert!(counts.is_sorted() && counts.last() == Some(&render(&light).card().blocks.len()));
}

#[test]
fn what_may_still_grow_is_a_skeleton() {
    let fragment = partial(br#"{"title": "Sales", "content": {"summary": "Done", "metrics": {"North": 43"#).fragment();
    assert_eq!(visible_text(&fragment), "SalesDoneLoading…");
}
