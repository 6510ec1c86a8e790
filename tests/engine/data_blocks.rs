//! Metrics, facts, progress, timelines, links, trees, boards and pictures.

use cardwright::blocks::{KeyValue, Progress, ProgressBar, Table};
use cardwright::{Card, Engine, Options};
use serde_json::{Value, json};

use crate::support::{assert_inert, canonical_block, drop_of, notes, render, render_block, visible_text};

#[test]
fn a_delta_points_by_its_sign_whatever_its_tone() {
    let arrow = |delta: &str, tone: &str| {
        let item = json!({"label": "Errors", "value": 2, "delta": delta, "tone": tone});
        let fragment = render_block(json!({"type": "stats", "items": [item]})).fragment();
        let badge = fragment.split_once("cw-stat-delta").unwrap().1;
        badge.split_once("<bdi>").unwrap().0.to_owned()
    };
    assert_eq!(arrow("-1", "success"), arrow("-1", "error"));
    assert_ne!(arrow("-1", "success"), arrow("+1", "success"));
    assert!(!arrow("0", "success").contains("<svg"));
}

#[test]
fn only_a_few_short_facts_are_tiles() {
    let are_tiles = |count: usize, value: &str| {
        let items = vec![json!({"key": "Zone", "value": value}); count];
        render_block(json!({"type": "keyvalue", "items": items})).fragment().contains("cw-tiles")
    };
    assert!(are_tiles(6, "north"));
    assert!(
        !are_tiles(7, "north") && !are_tiles(2, "north of the river and east of the park") && !are_tiles(2, "a\nb")
    );
}

#[test]
fn constructors_take_data_literally() {
    let card = Card::new("Data")
        .with(KeyValue::new([("Glob", "**a** `b`")]))
        .with(Table::new(["Glob"]).with_row(["**c** `d`"]))
        .with(Progress::new([ProgressBar::new("Quota", 2.5)]));
    let rendered = Engine::default().render_card(&card, &Options::default()).unwrap();
    let text = visible_text(&rendered.fragment());
    assert!(["**a** `b`", "**c** `d`", "250%"].iter().all(|part| text.contains(part)), "{text}");
    assert_eq!(notes(&rendered), [""; 0]);
}

fn progress(values: Value) -> Value {
    let items: Vec<_> = values.as_array().unwrap().iter().map(|value| json!({"label": "a", "value": value})).collect();
    json!({"type": "progress", "items": items})
}

#[test]
fn progress_is_a_fraction_up_to_one_and_text_beyond() {
    let rendered = render_block(progress(json!([0.5, "45%", "112%", 1.12, 12, -1, "0.2"])));
    assert_eq!(canonical_block(&rendered), progress(json!([0.5, 0.45, "112%", "112%", 0.2])));
    assert_eq!(
        notes(&rendered),
        [
            "repaired /blocks/0/items/3/value",
            "skipped /blocks/0/items/4",
            "skipped /blocks/0/items/5",
            "repaired /blocks/0/items/6/value"
        ]
    );
    assert!(drop_of(progress(json!(["soon"]))).starts_with("no usable content"));
}

#[test]
fn a_board_is_done_only_when_every_bar_is_full() {
    let is_running = |values| {
        visible_text(&render(&json!({"place": "dock", "blocks": [progress(values)]})).fragment()).contains("Running")
    };
    assert!(is_running(json!([1, 0.9999])));
    assert!(!is_running(json!([1, "120%"])));
}

#[test]
fn links_lead_only_to_the_web_or_to_mail() {
    let bad = [
        "java\tscript:go()",
        "data:text/html,a",
        "/docs",
        "//example.com",
        "example.com",
        "https://",
        "mailto:",
        "ftp://example.com",
    ];
    let good = [
        "HTTPS://Example.com:8443/a b",
        "https://bank.example@example.org/",
        "https://exаmple.com",
        "mailto:ann@example.com",
    ];
    let items: Vec<_> = bad.iter().chain(&good).map(|href| json!({"label": "Go", "href": href})).collect();
    let rendered = render_block(json!({"type": "links", "items": items}));
    assert_eq!(
        notes(&rendered),
        (0..bad.len()).map(|index| format!("skipped /blocks/0/items/{index}")).collect::<Vec<_>>()
    );
    assert_inert(&rendered.fragment());
    assert_eq!(
        visible_text(&rendered.fragment()).split("Go").skip(1).collect::<Vec<_>>(),
        ["example.com:8443", "example.org", "xn--exmple-4nf.com", "ann@example.com"]
    );
}

#[test]
fn near_misses_have_one_reading() {
    let cases = [
        (
            json!({"type": "links", "items": ["https://example.com/a", {"title": "B", "url": "www.example.com"}]}),
            json!({"type": "links", "items": [
                {"label": "https://example.com/a", "href": "https://example.com/a"},
                {"label": "B", "href": "https://www.example.com"},
            ]}),
        ),
        (
            json!({"type": "steps", "items": ["Mix", {"text": "Bake", "date": "9:00"}]}),
            json!({"type": "timeline", "items": [{"title": "Mix"}, {"title": "Bake", "time": "9:00"}]}),
        ),
        (
            json!({"type": "kanban", "items": {"To do": ["Mix", {"task": "Bake"}], "Done": []}}),
            json!({"type": "kanban", "columns": [
                {"title": "To do", "cards": [{"title": "Mix"}, {"title": "Bake"}]},
                {"title": "Done", "cards": []},
            ]}),
        ),
        (
            json!({"type": "tree", "root": {"name": "src", "children": ["a.rs"]}}),
            json!({"type": "tree", "nodes": [{"label": "src", "children": [{"label": "a.rs"}]}]}),
        ),
    ];
    for (sent, meant) in cases {
        assert_eq!(canonical_block(&render_block(sent)), meant);
    }
}

#[test]
fn a_tree_has_twelve_levels_and_two_thousand_nodes() {
    let leaf = || json!({"label": "n"});
    let deep = |levels| json!({"type": "tree", "nodes": [(1..levels).fold(leaf(), |child, _| json!({"label": "n", "children": [child]}))]});
    let wide = |nodes: usize| json!({"type": "tree", "nodes": [{"label": "n", "children": vec![leaf(); nodes - 1]}]});
    assert!(render_block(deep(12)).markdown().contains(&format!("\n{}- n\n", "  ".repeat(11))));
    assert_eq!(visible_text(&render_block(wide(2000)).fragment()).matches('n').count(), 2000);
    assert!(drop_of(deep(13)).contains("13 levels are over the limit of 12"));
    assert!(drop_of(wide(2001)).contains("2,001 nodes are over the limit of 2,000"));
}

#[test]
fn a_large_tree_starts_folded() {
    let branches = |count: usize| {
        let nodes = vec![json!({"label": "a", "children": vec![json!({"label": "b"}); 9]}); count];
        render_block(json!({"type": "tree", "nodes": nodes})).fragment().matches("<details open").count()
    };
    assert_eq!([branches(4), branches(5)], [4, 0]);
}

#[test]
fn an_image_is_from_the_web_or_an_embedded_picture() {
    let image = |src: &str| json!({"type": "image", "src": src});
    for src in ["photo.png", "javascript:go()", "data:text/html,<b>", "data:image/tiff;base64,AA", "data:image/png", ""]
    {
        assert!(drop_of(image(src)).starts_with("no usable content"), "{src}");
    }
    assert!(drop_of(image(&format!("https://example.com/{}", "a".repeat(20_000)))).starts_with("over a size limit"));
    let fragment = render_block(image("data:image/svg+xml,<svg fill=\"#f00\"><script>go()</script></svg>")).fragment();
    assert_inert(&fragment);
    assert!(fragment.contains("%23f00") && fragment.contains("referrerpolicy=\"no-referrer\""));
}
