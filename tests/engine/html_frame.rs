//! The `html` block.

use cardwright::{Options, Rendered, Theme};
use html5gum::{Token, Tokenizer};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{assert_inert, canonical_block, drop_of, engine, notes, render_block, seeded};

fn block(html: &str) -> Value {
    json!({"type": "html", "html": html})
}

/// The sandbox and the document of the first frame in `markup`.
fn frame(markup: &str) -> (String, String) {
    let is_frame =
        |token| if let Token::StartTag(tag) = token { (*tag.name == b"iframe").then_some(tag) } else { None };
    let tag = Tokenizer::new(markup).flatten().find_map(is_frame).expect("a frame");
    let attribute = |name: &str| String::from_utf8_lossy(&tag.attributes[name.as_bytes()]).into_owned();
    (attribute("sandbox"), attribute("srcdoc"))
}

fn body(rendered: &Rendered) -> String {
    frame(&rendered.fragment()).1.split_once("<body").unwrap().1.split_once('>').unwrap().1.trim_end().to_owned()
}

#[test]
fn styles_and_svg_stay() {
    let html = "<style>a>b{color:teal}</style><svg viewBox=\"0 0 9 9\"><linearGradient id=\"g\"></linearGradient>\
        <use fill=\"url(#g)\" href=\"#p\"></use></svg><p style=\"margin:0\">1 &lt; 2</p>";
    let rendered = render_block(block(html));
    assert_eq!((body(&rendered), notes(&rendered)), (html.to_owned(), Vec::new()));
    let (sandbox, document) = frame(&rendered.fragment());
    assert_eq!(sandbox, "");
    assert!(document.contains("default-src 'none'") && !document.contains("script-src"));
}

#[test]
fn a_whole_page_needs_no_note_and_keeps_its_body_style() {
    let page = "<!DOCTYPE html><html lang=en><head><meta charset=utf-8><title>T</title></head><body style='margin:0'><!-- a --><p>Hi</body></html>";
    let rendered = render_block(block(page));
    assert_eq!(notes(&rendered), [""; 0]);
    assert!(frame(&rendered.fragment()).1.contains("style=\"margin:0\"><title>T</title><p>Hi</p>"));
}

#[test]
fn the_note_names_what_was_removed_and_the_card_keeps_it() {
    let cases = [
        ("<script>go('<p>')</script>", "<script>", ""),
        ("<p onclick=go()>a</p>", "the attribute onclick", "<p>a</p>"),
        ("<a href=https://example.com>a</a>", "an outside href on <a>", "<a>a</a>"),
        ("<img src=//example.com/a.png>", "an outside src on <img>", "<img>"),
        ("<meta http-equiv=refresh content=0>", "<meta>", ""),
        ("<p style='background:url(a.png)'></p>", "an outside url() in CSS", "<p style=\"background:none\"></p>"),
        ("<circle r=1></circle>", "a misplaced <circle>", ""),
    ];
    for (html, named, left) in cases {
        let rendered = render_block(block(html));
        assert_eq!(notes(&rendered), ["sanitized /blocks/0/html"], "{html}");
        assert_eq!(rendered.report().notes[0].message, format!("removed from the HTML: {named}"));
        assert_eq!((body(&rendered), canonical_block(&rendered)), (left.to_owned(), block(html)));
    }
}

#[test]
fn scripts_run_two_frames_deep_in_the_theme_asked_for() {
    let html = "<button onclick=\"go()\">Go</button><script>if (1<2) go('</b>')</script>";
    let mut options = Options::default();
    options.theme = Some(Theme::Dark);
    let rendered =
        engine(|config| config.html_scripts = true).render_value(&json!({"blocks": [block(html)]}), &options).unwrap();
    let (outer_sandbox, outer) = frame(&rendered.fragment());
    let (inner_sandbox, inner) = frame(&outer);
    assert_eq!([outer_sandbox, inner_sandbox], ["allow-scripts"; 2]);
    assert!(outer.split_once("<iframe").unwrap().0.contains("default-src 'none'"));
    assert!(inner.contains(html) && inner.contains("color-scheme:dark") && inner.contains("--cw-brand:"));
    assert_eq!(notes(&rendered), [""; 0]);
}

#[test]
fn depth_counts_elements_that_are_really_open() {
    for flat in ["<p>a", "<ul><li>a<li>b</ul>", "<br>", "<svg><path/></svg>", "<h2>a</h3>"] {
        assert!(notes(&render_block(block(&flat.repeat(300)))).is_empty(), "{flat}");
    }
    render_block(block(&format!("<table>{}", "<tr><td>a<td>b".repeat(300))));
    render_block(block(&"<div>".repeat(200)));
    for deep in ["<div>".repeat(201), "<div/>".repeat(201), "<div></span>".repeat(201)] {
        assert!(drop_of(block(&deep)).contains("limit of 200 levels"));
    }
}

#[test]
fn formatting_tags_cannot_multiply() {
    let bold = format!("<b title={}>", "x".repeat(40_000));
    assert!(body(&render_block(block(&format!("<p>{bold}{}", "<p>a".repeat(5000))))).len() < 100_000);
    assert!(drop_of(block(&format!("<table>{bold}{}", "<tr>a".repeat(5000)))).contains("formatting tags"));
}

const SOUP: &[&str] = &[
    "<svg>",
    "</svg>",
    "<math>",
    "<mi>",
    "<foreignObject>",
    "<style>",
    "</style>",
    "<title>",
    "</title>",
    "<textarea>",
    "<script>",
    "</script>",
    "<noscript>",
    "<select>",
    "<table>",
    "<td>",
    "<p>",
    "</p>",
    "<b>",
    "<!--",
    "-->",
    "<![CDATA[",
    "<",
    "\"",
    "é",
    "url(",
    "<img src=x onerror=go()>",
    "<a href=//example.com>",
    "<a xlink:href=javascript:go()>",
    "<iframe>",
];

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn tag_soup_leaves_nothing_active(parts in prop::collection::vec(prop::sample::select(SOUP), 1..12)) {
        let rendered = render_block(block(&parts.concat()));
        assert_inert(&rendered.fragment());
        assert_inert(&body(&rendered).replace("<style", "<div").replace("<foreignObject", "<g"));
    }
}
