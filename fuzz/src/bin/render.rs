//! Whole renders of every block type.
#![no_main]

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    cardwright_fuzz::render_and_check(payload);
});
