//! The transcript readers, the projection and the chat page.
#![no_main]

use cardwright::conversation::{Conversation, Transcript};
use cardwright::{Engine, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(transcript) = Transcript::read(bytes) else { return };
    let conversation = Conversation::replay(&Engine::default(), &Options::default(), &transcript);
    serde_json::to_string(&conversation.view()).expect("a view is JSON");
    assert!(!conversation.page().contains("<xss"), "text became markup");
});
