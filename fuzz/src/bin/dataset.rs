//! A dataset's bytes, as CSV, TSV or JSON, under each kind of block that can take its data from one.
#![no_main]

use cardwright::{Engine, Options};

const PAYLOAD: &str = r#"{"blocks": [
    {"type": "table", "from": {"data": "d", "sort": "-b", "limit": 50}},
    {"type": "table", "from": "d"},
    {"type": "sparkline", "from": "d"},
    {"type": "bars", "from": {"data": "d", "x": "a", "y": "b", "by": "c"}},
    {"type": "pie", "from": {"data": "d", "sort": "a"}},
    {"type": "heatmap", "from": "d"}
]}"#;

libfuzzer_sys::fuzz_target!(|dataset: &[u8]| {
    let options = Options::default().with_dataset("d", dataset);
    if let Some(rendered) = cardwright_fuzz::check_with(&Engine::default(), PAYLOAD.as_bytes(), &options) {
        let fragment = rendered.fragment();
        let marks = ["<em>", "<del>", "<a ", "<math"];
        assert!(!marks.iter().any(|mark| fragment.contains(mark)), "a cell became a mark");
    }
});
