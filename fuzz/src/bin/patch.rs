//! The patch reader, and the comparison of two texts.
#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|patch: &str| {
    let (before, after) = patch.split_at(patch.floor_char_boundary(patch.len() / 2));
    let blocks = json!([
        { "type": "diff", "patch": patch, "language": "text" },
        { "type": "diff", "before": before, "after": after, "view": "split" },
    ]);
    cardwright_fuzz::render_and_check(json!({ "blocks": blocks }).to_string().as_bytes());
});
