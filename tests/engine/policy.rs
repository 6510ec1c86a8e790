//! The allowlist, the caps, placement and strict mode.

use cardwright::blocks::{Callout, Tabs, Text};
use cardwright::{Card, Engine, Options, Pane, Place, RefusalKind, Rendered};
use serde_json::{Value, json};

use crate::support::{allowing, engine, notes, render, visible_text};

fn under(engine: &Engine, payload: Value) -> Rendered {
    engine.render_value(&payload, &Options::default()).unwrap()
}

fn dropped(rendered: &Rendered) -> Vec<String> {
    let line = |dropped: &cardwright::Dropped| {
        format!("{} {} {}: {}", dropped.index, dropped.block_type, dropped.path, dropped.reason)
    };
    rendered.report().dropped.iter().map(line).collect()
}

fn texts(count: usize) -> Value {
    vec![json!({ "type": "text", "text": "t" }); count].into()
}

#[test]
fn panes_have_caps_and_hold_no_container() {
    let inner = json!([{ "type": "tabs", "items": [{ "label": "x", "blocks": texts(1) }] }]);
    let items = json!([{ "blocks": texts(7) }, { "blocks": inner }, { "blocks": texts(1) }, { "blocks": texts(1) }]);
    let expected = [
        "1 text /blocks/1/items/0/blocks/6: over the block cap",
        "1 tabs /blocks/1/items/1/blocks/0: not allowed in a pane",
        "1 columns /blocks/1/items/3: over the block cap",
    ];
    assert_eq!(
        dropped(&render(&json!({ "blocks": [{ "type": "divider" }, { "type": "columns", "items": items }] }))),
        expected
    );
}

#[test]
fn caps_count_only_what_is_shown() {
    let payload =
        json!({ "blocks": [{ "type": "list" }, { "type": "columns", "items": [{ "blocks": texts(3) }] }, "a", "b"] });
    let capped = under(&engine(|config| config.max_blocks = 2), payload.clone());
    assert_eq!(
        dropped(&capped)[1..],
        ["1 text /blocks/1/items/0/blocks/2: over the block cap", "3 text /blocks/3: over the block cap"]
    );
    let in_all = under(&engine(|config| config.max_total_blocks = Some(5)), payload.clone());
    assert_eq!(dropped(&in_all)[1..], ["3 text /blocks/3: over the block cap"]);
    let only_one = under(&engine(|config| config.max_total_blocks = Some(1)), payload);
    assert_eq!(visible_text(&only_one.fragment()), "A block could not be read and is not shown.a");
}

#[test]
fn the_dock_takes_four_of_its_own_types() {
    let payload = json!({ "place": "dock", "content": { "quote": "q" }, "blocks": texts(5) });
    assert_eq!(
        dropped(&render(&payload)),
        ["0 quote /content/quote: not allowed in a dock board", "5 text /blocks/4: over the block cap"]
    );
    let moved = under(&engine(|config| config.dock = false), payload);
    assert_eq!(
        (moved.report().place, moved.report().blocks, notes(&moved)),
        (Some(Place::Answer), Some(6), vec!["fallback /place".into()])
    );
}

#[test]
fn strict_mode_refuses_any_change() {
    let strict = engine(|config| config.strict = true);
    assert!(strict.render_value(&json!({ "blocks": texts(1) }), &Options::default()).is_ok());
    let refusal = strict.render_value(&json!({ "blocks": ["bare"] }), &Options::default()).unwrap_err();
    assert_eq!((refusal.kind(), refusal.report().notes.len()), (RefusalKind::Strict, 1));
}

#[test]
fn typed_cards_are_literal_and_meet_the_same_policy() {
    let pane = Pane::new("One").with(Text::new("2**3** `x`")).with(Callout::new("hidden"));
    let rendered =
        allowing(&["tabs", "text"]).render_card(&Card::new("T").with(Tabs::new([pane])), &Options::default()).unwrap();
    assert_eq!(dropped(&rendered), ["0 callout /blocks/0/items/0/blocks/1: block type not enabled by config"]);
    assert_eq!(visible_text(&rendered.fragment()), "TOneOne2**3** `x`");
    assert_eq!(&serde_json::from_value::<Card>(json!(rendered.card())).unwrap(), rendered.card());
}

#[test]
fn a_flood_of_bad_blocks_gives_a_bounded_report() {
    let hollow = json!({ "type": "columns", "items": [{ "blocks": vec![json!({}); 500] }] });
    let rendered = render(&json!({ "content": { "summary": "kept" }, "blocks": vec![hollow; 40] }));
    assert_eq!(rendered.report().blocks, Some(1));
    assert!(
        rendered.report().dropped.len() < 5100
            && rendered.report().dropped.iter().any(|dropped| dropped.detail.contains("last 500 blocks"))
    );
}
