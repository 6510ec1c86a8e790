//! Config files as operators write them.

use cardwright::{Config, Engine, Locale, Place, Profile};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::seeded;

fn parse(name: &str, text: &str) -> Config {
    Config::parse(name, text.as_bytes()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn fault(name: &str, text: &str) -> String {
    Config::parse(name, text.as_bytes()).expect_err(text).to_string()
}

fn config(settings: Value) -> Config {
    Config::from_value(settings).unwrap()
}

#[test]
fn the_three_syntaxes_agree_however_they_are_saved() {
    let mut expected = Config::default();
    (expected.blocks, expected.max_blocks, expected.dock, expected.locale) =
        (Some(vec!["callout".into()]), 3, false, Locale::Zh);
    let files = [
        ("c.yaml", "---\n# 注释\nblocks:\n  - callout\nmaxBlocks: 3\ndock: false\nlocale: zh\nnextStepsModel:\n"),
        ("C.TOML", "# 注释\nblocks = ['callout']\nmaxBlocks = 3.0\ndock = false\nlocale = \"zh\"\n"),
        (
            "c.json",
            "// 注释\n{\"$schema\": \"s.json\", \"blocks\": [\"callout\"],\n\"maxBlocks\": 3, dock: false, \"locale\": \"zh\",}",
        ),
    ];
    for (name, text) in files {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
            assert_eq!(Config::parse(name, bytes).as_ref(), Ok(&expected), "{name}");
        }
    }
}

#[test]
fn a_file_of_comments_gives_the_defaults() {
    assert_eq!(parse("c.yml", "# maxBlocks: 3\n"), Config::default());
    assert_eq!(parse("c.toml", ""), Config::default());
}

#[test]
fn errors_name_the_key_and_the_nearest_valid_value() {
    let cases = [
        ("maxBlock: 3", r#"unknown key "maxBlock"; did you mean "maxBlocks"?"#),
        ("max_total_blocks: 3", r#"unknown key "max_total_blocks"; did you mean "maxTotalBlocks"?"#),
        ("blocks: [calout]", r#"blocks.0: unknown value "calout"; did you mean "callout"?"#),
        ("blocks: [notice]", r#"blocks.0: unknown value "notice"; did you mean "callout"?"#),
        ("blocks: []", "blocks: the list is empty; name at least one block type, or leave the key out"),
        ("blocks:\n# - text", "blocks: the list is empty; name at least one block type, or leave the key out"),
        ("blocks: callout", r#"blocks: expected a list, found the text "callout""#),
        ("maxBlocks: 25", "maxBlocks: expected a whole number from 1 to 24, found 25"),
        ("maxBlocks:", "maxBlocks: expected a whole number from 1 to 24, found no value"),
        ("maxTotalBlocks: 0", "maxTotalBlocks: expected a whole number of 1 or more, found 0"),
        ("nextStepsMinChars: -1", "nextStepsMinChars: expected a whole number from 0 to 2000, found -1"),
        ("dock: no", r#"dock: expected true or false, found the text "no""#),
        ("theme: drak", r#"theme: unknown value "drak"; did you mean "dark"?"#),
        ("theme: 1", "theme: expected one of auto, light, dark, found 1"),
        ("just words", r#"expected a map of keys and values, found the text "just words""#),
        ("profiles: {a: {dock: false}}", r#"profiles.a: "tokenEnv" is missing"#),
        ("profiles: {a: {tokenEnv: A, strct: true}}", r#"profiles.a: unknown key "strct"; did you mean "strict"?"#),
        (
            "providers: {a: {baseUrl: 'localhost:1'}}",
            "providers.a.baseUrl: expected an address that starts with http:// or https://",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(fault("c.yaml", text), message);
    }
    assert_eq!(fault("c.yaml", "maxBlocks: 0\ndock: 1\nzzz: 1").lines().count(), 3);
}

#[test]
fn a_secret_in_place_of_its_variable_is_not_repeated() {
    let message = fault("c.yaml", "providers: {a: {baseUrl: 'http://127.0.0.1:1', apiKeyEnv: sk-secret}}");
    assert!(
        message.starts_with("providers.a.apiKeyEnv: expected the name of") && !message.contains("secret"),
        "{message}"
    );
}

#[test]
fn bad_syntax_names_its_line() {
    for (name, text) in [
        ("c.yaml", "dock: true\nblocks: [a}\n"),
        ("c.toml", "dock = true\nblocks = a\n"),
        ("c.json", "{\n\"dock\" true}"),
    ] {
        assert!(fault(name, text).contains("line 2"), "{}", fault(name, text));
    }
    assert!(fault("config.ini", "").contains(".toml"));
    assert!(fault("c.yaml", &"#".repeat(2 << 20)).contains("1 MiB"));
}

#[test]
fn a_repeated_key_is_an_error_in_every_syntax() {
    for (name, text) in [
        ("c.yaml", "dock: false\ndock: true"),
        ("c.toml", "dock = false\ndock = true"),
        ("c.json", r#"{"dock": false, "dock": true}"#),
    ] {
        let message = fault(name, text);
        assert!(message.contains("twice") || message.contains("duplicate"), "{message}");
    }
}

#[test]
fn deep_nesting_is_an_error() {
    let deep = "[".repeat(100_000);
    for (name, text) in
        [("c.yaml", format!("blocks: {deep}")), ("c.toml", format!("blocks = {deep}")), ("c.json", deep.clone())]
    {
        assert!(Config::parse(name, text.as_bytes()).is_err());
    }
}

#[test]
fn the_last_harness_row_with_a_config_counts() {
    let patch = "
- id: other
  disabled: !!js process.env.OFF === '1'
  config: {80: http, true: yes, limit: .inf, ref: !Ref thing, map: !Custom {a: [1]}, when: 2026-01-01, maxBlocks: 99}
- insert:
    - id: exotic
      config: {[a, b]: 1, ~: 2, bytes: !!binary /w==, big: 99999999999999999999999}
- insert:
    - {id: super-cards, name: dsh-super-cards, config: {maxBlocks: 5, dock: false}}
- id: cardwright
  config: {blocks: [], binary: /opt/cardwright, defaultPlace: tail, nextStepsProvider: '', nextStepsModel: ''}
- id: cardwright
";
    let mut expected = Config::default();
    expected.default_place = Place::Tail;
    assert_eq!(parse("cordis.patch.yml", patch), expected);
    assert_eq!(parse("cordis.patch.yml", "- insert: [{id: cardwright, name: cardwright}]"), Config::default());
    assert!(fault("cordis.patch.yml", "- id: other").contains("super-cards"));
    assert!(fault("cordis.patch.yml", "- {id: cardwright, config: {maxBlocks: 0}}").contains("maxBlocks"));
}

#[test]
fn half_a_pair_is_ignored_with_a_warning() {
    let lone = config(json!({"nextStepsModel": "small"}));
    assert_eq!(
        (lone.next_steps_pair(), lone.warnings()),
        (None, vec!["nextStepsModel is ignored without nextStepsProvider".to_owned()])
    );
    let both = config(json!({"nextStepsModel": "small", "nextStepsProvider": "local"}));
    assert_eq!((both.next_steps_pair(), both.warnings()), (Some(("local", "small")), vec![]));
}

#[test]
fn a_profile_that_tries_to_loosen_draws_warnings() {
    let profile =
        json!({"tokenEnv": "A", "blocks": ["callout", "text"], "maxBlocks": 9, "htmlScripts": true, "dock": false});
    let base = config(json!({"blocks": ["callout"], "maxBlocks": 4, "profiles": {"a": profile}}));
    assert_eq!(base.for_profile("a"), Some(config(json!({"blocks": ["callout"], "maxBlocks": 4, "dock": false}))));
    assert_eq!(base.for_profile("b"), None);
    assert_eq!(base.warnings().len(), 3, "{:?}", base.warnings());
    assert!(
        fault("c.yaml", "blocks: [callout]\nprofiles: {a: {tokenEnv: A, blocks: [text]}}")
            .starts_with("profiles.a.blocks")
    );
    assert!(fault("c.yaml", "profiles: {a: {tokenEnv: A}, b: {tokenEnv: A}}").starts_with("profiles.b.tokenEnv"));
}

#[test]
fn a_config_built_in_rust_is_held_to_the_limits() {
    let mut wild = Config::default();
    (wild.max_blocks, wild.max_total_blocks, wild.next_steps_max, wild.next_steps_timeout_ms) =
        (999, Some(0), 0, u64::MAX);
    let limits = json!({"maxBlocks": 24, "maxTotalBlocks": 1, "nextStepsMax": 1, "nextStepsTimeoutMs": 60000});
    assert_eq!(Engine::new(wild).config(), &config(limits));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn no_profile_loosens(
        switches: [bool; 4],
        asked: [Option<bool>; 4],
        caps in (1..25usize, prop::option::of(1..40usize)),
        asked_caps in (prop::option::of(1..99usize), prop::option::of(1..99usize)),
    ) {
        let (mut base, mut profile) = (Config::default(), Profile::new("A"));
        [base.dock, base.html_scripts, base.allow_send, base.strict] = switches;
        [profile.dock, profile.html_scripts, profile.allow_send, profile.strict] = asked;
        (base.max_blocks, base.max_total_blocks) = caps;
        (profile.max_blocks, profile.max_total_blocks) = asked_caps;
        base.profiles.insert("a".into(), profile);
        let tight = base.for_profile("a").unwrap();
        prop_assert!(tight.dock <= base.dock && tight.html_scripts <= base.html_scripts && tight.allow_send <= base.allow_send);
        prop_assert!(tight.strict >= base.strict && tight.max_blocks <= base.max_blocks);
        prop_assert!(tight.max_total_blocks.unwrap_or(usize::MAX) <= base.max_total_blocks.unwrap_or(usize::MAX));
    }

    #[test]
    fn any_text_gives_a_config_or_a_message(text in r#"(blocks|maxBlocks|profiles|id|[-:=,\[\]{}"'&*!#\n \x1b]|1e999|a){0,24}"#) {
        for name in ["c.yaml", "c.toml", "c.json"] {
            if let Err(error) = Config::parse(name, text.as_bytes()) {
                let message = error.to_string();
                prop_assert!(!message.is_empty() && !message.contains('\x1b'));
            }
        }
    }
}
