//! Markdown and maths in a card's text.

use cardwright::blocks::{Bars, Callout, KeyValue, List, Table, Text};
use cardwright::{Card, Engine, Marks, Options, Rendered};
use html5gum::{Token, Tokenizer};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{
    allowing, assert_inert, canonical_block, engine, notes, render, render_block, seeded, visible_text,
};

/// The elements of the card's body that give it structure, with the text between them.
fn outline(rendered: &Rendered) -> String {
    const SHOWN: [&str; 17] = [
        "ul",
        "ol",
        "li",
        "h3",
        "h4",
        "blockquote",
        "pre",
        "tr",
        "th",
        "td",
        "hr",
        "br",
        "a",
        "em",
        "strong",
        "math",
        "del",
    ];
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let fragment = rendered.fragment();
    let part = |token| match token {
        Token::StartTag(tag) if SHOWN.contains(&&*text(&tag.name)) => {
            format!(
                "<{}{}>",
                text(&tag.name),
                tag.attributes.get(b"start".as_slice()).map(|it| text(it)).unwrap_or_default()
            )
        }
        Token::EndTag(tag) if ["ul", "ol", "blockquote"].contains(&&*text(&tag.name)) => "</>".into(),
        Token::String(words) if !text(&words).trim().is_empty() => text(&words),
        _ => String::new(),
    };
    Tokenizer::new(&crate::support::without_templates(&fragment)).flatten().map(part).collect()
}

fn text_under(engine: &Engine, text: &str) -> Rendered {
    engine.render_value(&json!({ "blocks": [{ "type": "text", "text": text }] }), &Options::default()).unwrap()
}

#[test]
fn lines_form_the_parts_of_a_document() {
    for (text, expected) in [
        ("Pros:\n- a\n- b\nCons:\n- c", "Pros:<ul><li>a<li>b</>Cons:<ul><li>c</>"),
        ("1. a\n  - b\n    more\n2. c", "<ol><li>a<ul><li>b<br>more</><li>c</>"),
        ("1. a\n1. b\n\ntext\n3. c\n7. d", "<ol><li>a<li>b</>text<ol3><li>c</><ol7><li>d</>"),
        ("## A\n### B\n\n---\n\n> - c\n> d", "<h3>A<h4>B<hr><blockquote><ul><li>c</>d</>"),
        ("- a\n  ```\n  - *b*\n  ```\n- c", "<ul><li>a<pre>- *b*<li>c</>"),
        ("a | b\n-|-\n`x|y` | 1 \\| 2 | extra\nafter", "<tr><th>a<th>b<th><tr><td>x|y<td>1 | 2<td>extraafter"),
        ("- a\n$$\nx^2\n- y\n$$", "<ul><li>a</><math>x2−y"),
        ("+ cheap\n- slow", "+ cheap<br>- slow"),
        ("> 5 ms\n# of users\n* * * * *\nTitle\n---", "> 5 ms<br># of users<br>* * * * *<br>Title<br>---"),
        ("- a\n\n<div>\n[b]: c\n    d", "<ul><li>a</><div><br>[b]: c<br>    d"),
    ] {
        let rendered = text_under(&Engine::default(), text);
        assert_eq!(outline(&rendered), expected, "{text}");
        assert_eq!((notes(&rendered), &canonical_block(&rendered)["text"]), (vec![], &json!(text)));
    }
}

#[test]
fn a_part_whose_block_is_disabled_stays_as_typed() {
    let text = "# a\n- b\n> c\n```\n**d**\n```\n| e |\n|-|\n[f](https://g.org)";
    assert_eq!(outline(&text_under(&allowing(&["text"]), text)), text.replace('\n', "<br>"));
    let basic = text_under(&engine(|config| config.marks = Marks::Basic), "# *a*\n- **b** $c^2$");
    assert_eq!(outline(&basic), "# *a*<br>- <strong>b $c^2$");
}

#[test]
fn every_output_has_the_marks() {
    let rendered = text_under(&Engine::default(), "*a* ~~b~~ [c](https://d.org/)\n- [x] e\n  - $\\frac{f}{2}$");
    assert_eq!(rendered.markdown(), "*a* ~~b~~ [c](https://d.org/)\n\n- [x] e\n  - f/2\n");
    let terminal = rendered.terminal_text(40);
    assert!(["a ~b~ c (https://d.org/)", "│ ☑ e", "│   • f/2"].iter().all(|row| terminal.contains(row)), "{terminal}");
}

#[test]
fn labels_have_marks_and_charts_drop_them() {
    let bars = json!({ "type": "bars", "title": "**Load**", "items": [{ "label": "`api`", "value": 1 }] });
    let table = json!({ "type": "table", "columns": ["$x^2$"], "rows": [] });
    let rendered = render(&json!({ "title": "`a` *b*", "blocks": [bars, table] }));
    assert!(rendered.fragment().contains("<code>a</code> *b*") && rendered.fragment().contains("<msup>"));
    for text in [visible_text(&rendered.fragment()), rendered.terminal_text(60)] {
        assert!(text.contains("api") && !text.contains(['`', '$']) && !text.contains("**"), "{text}");
    }
    assert_eq!(canonical_block(&rendered)["title"], "**Load**");
}

#[test]
fn a_marker_takes_the_place_of_the_bullet() {
    let shown = |items: Value| render_block(json!({ "type": "list", "items": items }));
    assert!(shown(json!(["✅ a", "[ ] b", "c"])).terminal_text(20).replace(' ', "").contains("│✅a│\n│☐b│\n│•c│"));
    assert_eq!(outline(&shown(json!(["2. a", "3. b"]))), "<ol2><li>a<li>b</>");
    assert_eq!(outline(&shown(json!(["+ a", "- b"]))), "<ul><li>+ a<li>- b</>");
}

#[test]
fn a_fence_that_is_tidied_for_show_is_kept_as_sent_with_no_note() {
    let block = json!({"type": "text", "text": "The log:\n```\n\u{1b}[31mfailed\u{1b}[0m\n```"});
    let rendered = render_block(block.clone());
    assert_eq!(notes(&rendered), [""; 0]);
    assert_eq!(canonical_block(&rendered), block);
    assert!(rendered.markdown().contains("\nfailed\n"), "{}", rendered.markdown());
}

#[test]
fn repairs_give_the_text_that_was_meant() {
    let nested = json!({ "title": "a", "text": "b", "done": "yes", "children": ["c"] });
    for (sent, expected) in [
        (json!({ "type": "list", "items": [nested] }), json!({ "type": "list", "items": ["[x] **a**\nb\n- c"] })),
        (
            json!({ "type": "checklist", "items": ["a", "[x] b", { "text": "c", "checked": true }] }),
            json!({ "type": "list", "items": ["[ ] a", "[x] b", "[x] c"] }),
        ),
        (json!({ "type": "math", "latex": "a = b" }), json!({ "type": "text", "text": "\\[a = b\\]" })),
        (json!({ "type": "markdown", "content": "# a" }), json!({ "type": "text", "text": "# a" })),
        (json!({ "type": "heading", "text": "## a" }), json!({ "type": "heading", "text": "a", "level": 2 })),
        (json!({ "type": "quote", "text": "a\\n- b" }), json!({ "type": "quote", "text": "a\n- b" })),
    ] {
        let rendered = render_block(sent);
        assert_eq!(canonical_block(&rendered), expected);
        assert!(!notes(&rendered).is_empty() && notes(&rendered).iter().all(|note| note.starts_with("repaired")));
        assert!(notes(&render_block(expected)).is_empty());
    }
}

const TEXTS: &str = r"([*`~$\\ a1\n\n\[\]()#>|.-]|\*\*|~~|\$\$|```|x\^2|\\\(|\\\)|\\n|https://a\.b|\]\(http://a\.b\)|<br>|&nbsp;|\[x\] |\n- |\n  |\n1\. |\n> |\n\|-\|\n|\n---\n){1,14}";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_typed_card_shows_its_data_exactly(text in TEXTS) {
        let squeezed = |text: &str| text.replace(char::is_whitespace, "");
        prop_assume!(!squeezed(&text).is_empty());
        let data = text.as_str();
        let card = Card::new(data)
            .with(Text::new(data))
            .with(Callout::new(data))
            .with(List::new([data]))
            .with(KeyValue::new([(data, data)]))
            .with(Table::new([data]).with_row([data]));
        let rendered = Engine::default().render_card(&card, &Options::default()).unwrap();
        prop_assert!(notes(&rendered).is_empty());
        prop_assert_eq!(squeezed(&visible_text(&rendered.fragment())), squeezed(data).repeat(8));
        let chart = Engine::default().render_card(&Card::default().with(Bars::new([(data, 1)])), &Options::default());
        prop_assert!(squeezed(&visible_text(&chart.unwrap().fragment())).contains(&squeezed(data)));
    }

    #[test]
    fn no_word_is_lost_or_repeated(pieces in prop::collection::vec(TEXTS, 1..4)) {
        let text = pieces.join("字") + "字";
        let rendered = text_under(&Engine::default(), &text);
        assert_inert(&rendered.fragment());
        // A fence's first word names its language, and a link hides its address.
        prop_assume!(!text.contains("](") && !text.lines().any(|line| (line.contains("```") || line.contains("~~~")) && line.contains('字')));
        for shown in [visible_text(&rendered.fragment()), rendered.markdown(), rendered.terminal_text(200)] {
            prop_assert_eq!(shown.matches('字').count(), pieces.len(), "{}", shown);
        }
    }
}
