//! A config in YAML with custom blocks, then a NUL, then a payload that uses them.
#![no_main]

use cardwright::{Config, Engine, Options, ToolFormat};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (config, payload) = text.split_once('\0').unwrap_or((text, ""));
    match Config::parse("config.yaml", config.as_bytes()) {
        Err(error) => assert!(!error.to_string().contains('\x1b'), "a control code got into a config error"),
        Ok(mut config) => {
            // These would let a script through, or refuse a canonical card for a note that it draws again.
            (config.html_scripts, config.strict) = (false, false);
            let engine = Engine::new(config);
            assert!(!engine.stylesheet().contains("<xss"), "the brand broke out of the stylesheet");
            assert!(engine.describe(&[] as &[&str]).ok && engine.tools(ToolFormat::Mcp).len() == 2);
            cardwright_fuzz::check_with(&engine, payload.as_bytes(), &Options::default());
        }
    }
});
