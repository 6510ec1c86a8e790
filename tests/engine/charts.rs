//! The chart blocks, from payload to output.

use cardwright::Rendered;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{self, assert_inert, canonical_block, seeded};

fn render(block: &Value) -> Rendered {
    support::render(&json!({ "blocks": [block, { "type": "callout", "text": "kept" }] }))
}

fn report(rendered: &Rendered) -> Value {
    serde_json::to_value(rendered.report()).unwrap()
}

#[test]
fn other_forms_of_chart_data_are_repaired() {
    let items = json!([{ "label": "a", "value": 1 }, { "label": "b", "value": 2 }]);
    let bars = json!({ "type": "bars", "items": items });
    let pie = json!({ "type": "pie", "items": items });
    let line = json!({ "type": "sparkline", "labels": ["a", "b"], "values": [1, 2] });
    let series = |kind: &str, name: &str| json!({ "type": kind, "labels": ["a", "b"], "series": [{ "name": name, "values": [1, 2] }] });
    let cells = [1, 2, 3, 4].map(|value| json!({ "value": value }));
    for (sent, expected) in [
        (json!({ "type": "bars", "labels": ["a", "b"], "values": [1, "2"] }), &bars),
        (json!({ "type": "bars", "series": items }), &bars),
        (json!({ "type": "bars", "items": { "a": 1, "b": 2 } }), &bars),
        (json!({ "type": "bars", "labels": ["x"], "items": items }), &bars),
        (json!({ "type": "bars", "items": items, "series": [{ "name": "s", "values": [9] }] }), &bars),
        (json!({ "type": "bars", "labels": ["a", "b"], "series": { "s": [1, 2] } }), &series("bars", "s")),
        (
            json!({ "type": "bar", "data": { "labels": ["a", "b"], "datasets": [{ "label": "s", "data": [1, 2] }] } }),
            &series("bars", "s"),
        ),
        (
            json!({ "type": "line", "labels": ["a", "b"], "data": [{ "name": "s", "data": [1, 2] }] }),
            &series("sparkline", "s"),
        ),
        (json!({ "type": "line", "labels": ["a", "b"], "series": [{ "values": [1, 2] }] }), &series("sparkline", "")),
        (json!({ "type": "sparkline", "items": items }), &line),
        (json!({ "type": "sparkline", "items": items.to_string() }), &line),
        (json!({ "type": "sparkline", "values": { "a": 1, "b": 2 } }), &line),
        (json!({ "type": "sparkline", "data": [["a", 1], ["b", 2]] }), &line),
        (json!({ "type": "sparkline", "points": [{ "x": "a", "y": 1 }, { "x": "b", "y": 2 }] }), &line),
        (json!({ "type": "sparkline", "labels": ["a", "b"], "series": [1, 2] }), &line),
        (json!({ "type": "sparkline", "labels": ["a", "b"], "values": items }), &line),
        (json!({ "type": "pie", "labels": ["a", "b"], "data": [1, 2] }), &pie),
        (json!({ "type": "pie", "labels": ["a", "b"], "datasets": [{ "data": [1, 2] }] }), &pie),
        (
            json!({ "type": "heatmap", "data": [[1, 2], [3, 4]] }),
            &json!({ "type": "heatmap", "columns": 2, "items": cells }),
        ),
        (
            json!({ "type": "sparkline", "values": [1, 2, 3, 4, 5], "labels": ["from", "to"] }),
            &json!({ "type": "sparkline", "values": [1, 2, 3, 4, 5], "labels": ["from", "", "", "", "to"] }),
        ),
    ] {
        let rendered = render(&sent);
        assert_eq!(&canonical_block(&rendered), expected, "{sent}");
        assert!(report(&rendered)["notes"].is_array(), "{sent}");
        assert_eq!(report(&render(expected))["notes"], Value::Null, "{expected}");
    }
}

#[test]
fn a_bad_value_or_label_keeps_its_place() {
    let rendered = render(&json!({ "type": "sparkline", "values": [1, "N/A", 3], "labels": ["a", null, "c"] }));
    assert_eq!(
        canonical_block(&rendered),
        json!({ "type": "sparkline", "values": [1, null, 3], "labels": ["a", "", "c"] })
    );
}

#[test]
fn a_negative_slice_is_reported_where_it_was_sent() {
    let rendered = render(
        &json!({ "type": "pie", "items": [{ "label": "a", "value": "?" }, { "label": "b", "value": -1 }, { "label": "c", "value": 1 }] }),
    );
    assert_eq!(report(&rendered)["notes"][1]["path"], "/blocks/0/items/1");
}

#[test]
fn charts_without_data_or_past_a_limit_are_dropped() {
    let series = |count: usize, length: usize| vec![json!({ "name": "s", "values": vec![1; length] }); count];
    for (block, reason) in [
        (json!({ "type": "bars", "labels": ["a"] }), "no usable content"),
        (json!({ "type": "bars", "labels": ["a"], "values": [1, 2] }), "no usable content"),
        (json!({ "type": "sparkline", "values": [null, null] }), "no usable content"),
        (json!({ "type": "pie", "items": [{ "label": "a", "value": -1 }] }), "no usable content"),
        (json!({ "type": "bars", "series": series(1, 201) }), "over a size limit"),
        (json!({ "type": "sparkline", "series": series(9, 2) }), "over a size limit"),
        (json!({ "type": "sparkline", "series": series(1, 5001) }), "over a size limit"),
        (json!({ "type": "heatmap", "items": vec![1; 2001] }), "over a size limit"),
    ] {
        assert_eq!(report(&render(&block))["dropped"][0]["reason"], reason, "{block}");
    }
}

#[test]
fn markdown_is_a_table_of_exact_values() {
    let series = json!([{ "name": "East", "values": [1200.5, null] }, { "name": "a|b", "values": [0.1 + 0.2] }]);
    let markdown =
        render(&json!({ "type": "bars", "title": "Sales", "unit": "kg", "labels": ["Q1", "Q2"], "series": series }))
            .markdown();
    let expected =
        "**Sales**\n\n| Label | East (kg) | a\\|b (kg) |\n| --- | --: | --: |\n| Q1 | 1,200.5 | 0.3 |\n| Q2 |  |  |\n";
    assert!(markdown.starts_with(expected), "{markdown}");
}

#[test]
fn a_gap_breaks_the_line_and_later_points_keep_their_place() {
    let fragment = render(&json!({ "type": "sparkline", "values": [0, 4, null, 2, 2] })).fragment();
    assert!(fragment.contains(r#"d="M60 180L180 0M420 90L540 90""#), "{fragment}");
}

fn any_value() -> impl Strategy<Value = f64> {
    use proptest::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![
        POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO,
        -100.0..100.0,
        Just(0.0),
        Just(f64::MAX),
        Just(f64::MIN)
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_numbers_are_drawn_and_text_stays_text(
        values in prop::collection::vec(any_value(), 1..14),
        max in prop::option::of(any_value()),
        (stacked, vertical) in any::<(bool, bool)>(),
    ) {
        let text = "<u>\" onx=\"";
        let points = |size: fn(f64) -> f64| values.iter().map(|&value| json!({ "label": text, "value": size(value) })).collect::<Vec<_>>();
        let series = vec![json!({ "name": text, "values": values }); 2];
        let direction = if vertical { "vertical" } else { "horizontal" };
        for mut block in [
            json!({ "type": "bars", "items": points(|value| value), "max": max, "direction": direction }),
            json!({ "type": "bars", "labels": [text], "series": series, "stacked": stacked, "direction": direction }),
            json!({ "type": "sparkline", "labels": [text], "series": series }),
            json!({ "type": "pie", "items": points(f64::abs), "donut": stacked }),
            json!({ "type": "heatmap", "items": points(|value| value), "max": max }),
        ] {
            (block["title"], block["unit"]) = (text.into(), text.into());
            let rendered = render(&block);
            prop_assert_eq!(&report(&rendered)["blocks"], 2);
            let fragment = rendered.fragment();
            assert_inert(&fragment);
            for fault in ["NaN", ">inf", "-inf", "<u>", "\" onx"] {
                prop_assert!(!fragment.contains(fault), "{fault} in {block}");
            }
            for style in fragment.split("style=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
                let mut percentages = style.split([':', ';']).filter_map(|value| value.strip_suffix('%'));
                prop_assert!(percentages.all(|value| (0.0..=100.0).contains(&value.parse::<f64>().unwrap())), "{style} in {block}");
            }
        }
    }
}
