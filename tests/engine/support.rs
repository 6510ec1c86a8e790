//! What the tests share.

use std::path::PathBuf;

use cardwright::{Config, Engine, Options, Rendered};
use html5gum::{Token, Tokenizer};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

pub fn root() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}

/// A property test that tries the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: RngSeed::Fixed(7420),
        failure_persistence: None,
        ..Default::default()
    }
}

/// An engine whose config is the default after `change`.
pub fn engine(change: impl FnOnce(&mut Config)) -> Engine {
    let mut config = Config::default();
    change(&mut config);
    Engine::new(config)
}

/// An engine under these settings, which must be valid.
pub fn configured(settings: Value) -> Engine {
    Engine::new(Config::from_value(settings).unwrap_or_else(|error| panic!("{error}")))
}

pub fn allowing(blocks: &[&str]) -> Engine {
    engine(|config| config.blocks = Some(blocks.iter().map(|name| name.to_string()).collect()))
}

/// The card for a payload that must give one.
pub fn render(payload: &Value) -> Rendered {
    Engine::default().render_value(payload, &Options::default()).unwrap_or_else(|refusal| panic!("{}", refusal.text()))
}

pub fn render_block(block: Value) -> Rendered {
    render(&json!({ "blocks": [block] }))
}

/// Each note as "code path".
pub fn notes(rendered: &Rendered) -> Vec<String> {
    rendered.report().notes.iter().map(|note| format!("{} {}", note.code, note.path)).collect()
}

/// Each folder under `blocks/`, with the blocks of its examples.
pub fn examples() -> Vec<(String, Vec<Value>)> {
    let folders =
        root().join("blocks").read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let read = |folder: PathBuf| {
        let examples: Vec<Value> =
            serde_json::from_slice(&std::fs::read(folder.join("examples.json")).unwrap()).unwrap();
        let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
        (name, examples.into_iter().map(|mut example| example["block"].take()).collect())
    };
    let mut all: Vec<(String, _)> = folders.map(read).collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

/// The payloads under `examples/cards/`, by file name.
pub fn example_cards() -> Vec<Value> {
    let mut files: Vec<_> =
        root().join("examples/cards").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files.iter().map(|file| serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()).collect()
}

/// A fragment without the texts that it holds for its copy buttons.
pub fn without_templates(fragment: &str) -> String {
    fragment.split("</template>").map(|stretch| stretch.split("<template").next().unwrap()).collect()
}

/// The text that a reader can get to see in a fragment.
pub fn visible_text(fragment: &str) -> String {
    let text =
        |token| if let Token::String(text) = token { Some(String::from_utf8_lossy(&text).into_owned()) } else { None };
    let is_indentation = |text: &String| text.starts_with('\n') && text.trim().is_empty();
    Tokenizer::new(&without_templates(fragment))
        .flatten()
        .filter_map(text)
        .filter(|text| !is_indentation(text))
        .collect()
}

/// Fails unless the markup can run nothing, loads only images, and has unique ids.
pub fn assert_inert(fragment: &str) {
    const ACTIVE: [&str; 9] =
        ["script", "style", "object", "embed", "base", "meta", "link", "foreignobject", "animate"];
    let mut ids = std::collections::HashSet::new();
    for token in Tokenizer::new(fragment).flatten() {
        let Token::StartTag(tag) = token else { continue };
        let element = String::from_utf8_lossy(&tag.name);
        assert!(!ACTIVE.contains(&&*element), "<{element}> in {fragment}");
        assert!(element != "iframe" || tag.attributes.contains_key(b"sandbox".as_slice()), "a frame without a sandbox");
        for (name, value) in &tag.attributes {
            let (name, value) = (String::from_utf8_lossy(name), String::from_utf8_lossy(value));
            let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| value.to_lowercase().starts_with(prefix));
            let is_safe = match &*name {
                "id" => ids.insert(value.to_string()),
                "href" => starts(&["http://", "https://", "mailto:", "#"]),
                "src" => element == "img" && starts(&["http://", "https://", "data:image/"]),
                "style" | "d" | "points" => {
                    !["url(", "NaN", ":inf;"].iter().any(|mark| value.replace("url(#", "").contains(mark))
                }
                "sandbox" => !value.contains("allow-same-origin"),
                _ => !name.starts_with("on"),
            };
            assert!(is_safe, "<{element} {name}={value:?}>");
        }
    }
}

/// The first block of the canonical card.
pub fn canonical_block(rendered: &Rendered) -> Value {
    json!(rendered.card())["blocks"][0].take()
}

/// Why a block that must be dropped was, as "reason: detail".
pub fn drop_of(block: Value) -> String {
    let rendered = render(&json!({ "blocks": [block, { "type": "divider" }] }));
    let dropped = json!(rendered.report().dropped.first().expect("the block is dropped"));
    ["reason", "detail"].map(|field| dropped[field].as_str().unwrap_or_default()).join(": ")
}
