//! What the fuzz targets demand of every card.

use cardwright::{Engine, NoteCode, Options, Rendered};

/// In an input, this stands for markup. It must never reach the output as markup.
const PLANTED_TAG: &str = "<xss";

/// Renders a payload to every textual format, and panics if a promise is broken.
pub fn render_and_check(payload: &[u8]) -> Option<Rendered> {
    check_with(&Engine::default(), payload, &Options::default())
}

/// As [`render_and_check`], under the config of `engine` and with these options.
pub fn check_with(engine: &Engine, payload: &[u8], options: &Options) -> Option<Rendered> {
    let outcome = engine.render(payload, options);
    let text = outcome.as_ref().map_or_else(|refusal| refusal.text(), Rendered::text);
    assert!(text.chars().count() < 2000, "the model's text is too long");
    let rendered = outcome.ok()?;

    let fragment = rendered.fragment();
    assert!(!fragment.contains(PLANTED_TAG) && !fragment.contains("<script"), "text became markup");
    let is_control_code = |c: char| c.is_control() && c != '\n' && c != '\t';
    // A patch keeps its CRLF endings, so that it applies.
    let markdown = rendered.markdown().replace("\r\n", "\n");
    assert!(!(text + &markdown).contains(is_control_code), "a control code got through");
    assert!(!rendered.terminal_text(40).contains('\x07'), "a control code reached the terminal");

    let again = engine.render_card(rendered.card(), &Options::default()).expect("a canonical card is not refused");
    assert_eq!(again.card(), rendered.card(), "the canonical card changed");
    assert!(
        again.report().notes.iter().all(|note| note.code != NoteCode::Repaired),
        "the canonical card needed repair"
    );
    Some(rendered)
}
