//! What unit tests share.

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::{Engine, NoteCode, Options, Refusal, Rendered};

/// A property test that tries the same `cases` inputs on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7420), failure_persistence: None, ..Config::default() }
}

/// A card of one block, of this type and with these fields, under the default config.
pub(crate) fn render_as(block_type: &str, mut fields: Value) -> Result<Rendered, Refusal> {
    fields["type"] = block_type.into();
    Engine::default().render_value(&json!({ "blocks": [fields] }), &Options::default())
}

/// The code and path of each note.
pub(crate) fn notes(rendered: &Rendered) -> Vec<(NoteCode, &str)> {
    rendered.report().notes.iter().map(|note| (note.code, note.path.as_str())).collect()
}

/// The first block of the canonical card.
pub(crate) fn canonical_block(rendered: &Rendered) -> Value {
    json!(rendered.card())["blocks"][0].take()
}
