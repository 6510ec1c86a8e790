//! Reading and repair: any bytes, whole and as a prefix, and the places of the notes.
#![no_main]

use cardwright::{Engine, Options, locate};

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    let engine = Engine::default();
    for partial in [false, true] {
        let mut options = Options::default();
        options.partial = partial;
        let outcome = engine.render(payload, &options);
        let report = outcome.as_ref().map_or_else(|refusal| refusal.report(), |rendered| rendered.report());
        let text = String::from_utf8_lossy(payload);
        let paths: Vec<_> = report.notes.iter().map(|note| note.path.as_str()).collect();
        assert!(locate(&text, &paths).into_iter().all(|span| text.get(span).is_some()));
    }
});
