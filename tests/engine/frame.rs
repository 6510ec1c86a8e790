//! The card around the blocks.

use cardwright::{Engine, Locale, Options};
use serde_json::{Value, json};

use crate::support::{assert_inert, render, visible_text};

fn attribute(payload: Value, name: &str) -> Option<String> {
    let fragment = render(&payload).fragment();
    Some(fragment.split_once(&format!(" {name}=\""))?.1.split('"').next()?.to_owned())
}

#[test]
fn the_look_is_the_first_that_fits() {
    let table = |rows| json!({ "type": "table", "columns": ["a"], "rows": vec![[1]; rows] });
    let cases = [
        (json!(vec!["a"; 6]), "compact"),
        (json!([{ "type": "list", "items": vec!["a"; 24] }]), "compact"),
        (json!([table(10)]), "compact"),
        (json!([table(9)]), "flat"),
        (json!(["a", table(9)]), "relaxed"),
        (json!(["a", "b", "c"]), "default"),
    ];
    for (blocks, look) in cases {
        assert_eq!(attribute(json!({ "blocks": blocks }), "data-look").unwrap(), look);
    }
}

#[test]
fn progress_gives_a_status_only_to_process_and_dock_cards() {
    let status = |place, value| {
        attribute(
            json!({ "place": place, "blocks": [{ "type": "progress", "items": [{ "label": "a", "value": value }] }] }),
            "data-status",
        )
    };
    assert_eq!(
        [status("dock", 0.5), status("process", 1.0), status("answer", 0.5)],
        [Some("running".into()), Some("success".into()), None]
    );
}

#[test]
fn direction_follows_the_text() {
    assert_eq!(attribute(json!({ "status": "success", "blocks": ["42 مرحبا"] }), "dir").unwrap(), "rtl");
    assert_eq!(attribute(json!({ "title": "Hello", "blocks": ["مرحبا"] }), "dir").unwrap(), "ltr");
}

#[test]
fn copies_of_a_card_share_no_id_and_speak_their_locale() {
    let payload = json!({ "title": "</title><b>", "status": "running", "blocks": [{ "type": "tabs", "items": [{ "label": "a", "blocks": ["x"] }] }] });
    let mut options = Options::default();
    (options.instance, options.locale) = ("second".into(), Some(Locale::Zh));
    let second = Engine::default().render_value(&payload, &options).unwrap();
    options.instance.clear();
    assert_inert(&(second.fragment() + &Engine::default().render_value(&payload, &options).unwrap().fragment()));
    assert!(visible_text(&second.fragment()).starts_with("</title><b>进行中"));
    assert_eq!(second.page(None).matches("</title>").count(), 1);
}
