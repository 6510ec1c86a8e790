use proptest::prelude::*;
use serde_json::{Value, json};

use super::model::File;
use crate::diagnostics::NoteCode;
use crate::drawing::highlight::Style;
use crate::engine::{Refusal, Rendered};
use crate::testing::{canonical_block, notes, render_as};

/// A file's rows as the lines of a patch.
pub(super) fn signed(file: &File) -> Vec<String> {
    file.rows().map(|row| format!("{}{}", row.kind.sign(), row.text)).collect()
}

fn render(fields: Value) -> Result<Rendered, Refusal> {
    render_as("diff", fields)
}

fn first_file(rendered: &Rendered) -> &File {
    &(&*rendered.body.0[0] as &dyn std::any::Any).downcast_ref::<super::prepare::DrawnDiff>().unwrap().shown.files[0]
}

#[test]
fn other_shapes_give_the_same_rows() {
    for block in [
        json!({ "lines": [" a", "-b", "+c"] }),
        json!({ "lines": " a\n-b\n+c" }),
        json!({ "lines": [{ "kind": " ", "text": "a" }, { "type": "removed", "text": "b" }, { "kind": "+", "text": "c" }] }),
        json!({ "lines": [{ "text": " a" }, { "text": "-b" }, { "text": "+c" }] }),
        json!({ "lines": [{ "text": "a", "oldLine": 4 }, { "kind": "del", "text": "b" }, { "kind": "add", "text": "c" }] }),
        json!({ "lines": ["--- a/x", "+++ b/x", "@@ -1,2 +1,2 @@", " a", "-b", "+c"] }),
        json!({ "lines": [" a", "\x1b[31m-b\x1b[m", "\x1b[32m+c\x1b[m"] }),
        json!({ "lines": [{ "kind": "ctx", "text": "a\x1b[m" }, { "kind": "del", "text": "b" }, { "kind": "add", "text": "c" }] }),
        json!({ "before": "\x1b[1ma\x1b[m\nb", "after": "a\n\x1b[32mc" }),
        json!({ "patch": " a\x1b[m\n\x1b[31m-b\x1b[m\n\x1b[32m+c\x1b[m" }),
        json!({ "diff": "@@\n a\n-b\n+c" }),
        json!({ "old_text": "a\nb", "new_text": "a\nc" }),
    ] {
        let rendered = render(block.clone()).unwrap();
        assert_eq!(signed(first_file(&rendered)), [" a", "-b", "+c"], "{block}");
        assert_eq!(notes(&rendered)[0].0, NoteCode::Repaired, "{block}");
    }
}

#[test]
fn a_line_without_a_kind_is_unchanged_unless_it_says_otherwise() {
    let lines = json!([{ "text": "- a" }, { "text": "b", "added": true }, { "kind": "add", "text": "c" }]);
    let rendered = render(json!({ "lines": lines })).unwrap();
    assert_eq!(signed(first_file(&rendered)), [" - a", "+c"]);
    assert!(notes(&rendered).contains(&(NoteCode::Skipped, "/blocks/0/lines/1")));
    let unmarked = render(json!({ "lines": [{ "text": "a" }, { "text": "b" }] })).unwrap();
    assert_eq!(unmarked.markdown(), "```\na\nb\n```\n");
}

#[test]
fn a_change_of_colour_alone_is_shown() {
    let rendered = render(json!({ "before": "\x1b[31ma", "after": "\x1b[32ma" })).unwrap();
    assert_eq!(signed(first_file(&rendered)), ["-\x1b[31ma", "+\x1b[32ma"]);
}

#[test]
fn a_second_form_is_ignored_with_a_note() {
    let rendered = render(json!({ "patch": "+a", "after": "b" })).unwrap();
    assert_eq!(notes(&rendered), [(NoteCode::Ignored, "/blocks/0/after")]);
    assert_eq!(canonical_block(&rendered), json!({ "type": "diff", "patch": "+a" }));
}

#[test]
fn an_unusable_diff_is_told_why() {
    assert!(render(json!({ "patch": " \n" })).unwrap_err().text().contains("there is nothing in"));
    assert!(render(json!({ "before": null, "after": "" })).unwrap_err().text().contains("there is nothing in"));
}

#[test]
fn far_unchanged_lines_fold_and_stay_in_the_page() {
    let before: String = (1..=20).map(|n| format!("line {n}\n")).collect();
    let fragment = render(json!({ "before": before, "after": before.replace("line 20", "end") })).unwrap().fragment();
    let fold = fragment.split_once("<summary>16 unchanged lines").unwrap().1.split_once("</details>").unwrap().0;
    assert!(fold.contains("line 1\n") && fold.contains("line 16\n") && !fold.contains("line 17\n"));
}

#[test]
fn a_removed_comment_mark_does_not_colour_the_new_text() {
    let rendered = render(json!({ "path": "a.rs", "patch": "-/* off\n+let a;" })).unwrap();
    let first_style = |row: &super::model::Row| row.tokens.split(&row.text, 0..1).next().unwrap().1;
    assert_eq!(first_file(&rendered).rows().map(first_style).collect::<Vec<_>>(), [Style::Comment, Style::Keyword]);
}

#[test]
fn a_hunk_is_read_inside_the_class_that_its_heading_names() {
    let patch =
        "@@ -5,2 +5,3 @@ class Store {\n   async get(id: string): Promise<Row> {\n     const a = 1;\n+    return a;";
    let fragment = render(json!({ "path": "store.ts", "patch": patch })).unwrap().fragment();
    assert!(fragment.contains("<cw-k>return</cw-k>"));
}

#[test]
fn texts_past_the_budget_are_shown_one_after_the_other() {
    let rendered = render(json!({ "before": "a\nb\n".repeat(9000), "after": "b\nc\n".repeat(9000) })).unwrap();
    assert_eq!(notes(&rendered), [(NoteCode::Fallback, "/blocks/0")]);
    let rows = signed(first_file(&rendered));
    assert_eq!((rows.len(), &*rows[17_999], &*rows[18_000]), (36_000, "-b", "+b"));
}

#[test]
fn too_many_rows_are_one_text() {
    let rendered = render(json!({ "after": "a\n".repeat(60_000) })).unwrap();
    assert_eq!(notes(&rendered), [(NoteCode::Fallback, "/blocks/0")]);
    assert!(rendered.fragment().contains(&format!(">{}</pre>", "+a\n".repeat(60_000))));
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn a_patch_stays_text(
        lines in prop::collection::vec("(diff --git |--- |\\+\\+\\+ |@@ -1 \\+1 @@|old mode |new mode |[-+ ]|)(<q>|\"|[a é\r]){0,4}", 0..10),
        view in "split|unified",
    ) {
        let patch = format!("{}\n+<q>", lines.join("\n"));
        let fragment = render(json!({ "patch": patch, "view": view, "language": "html" })).unwrap().fragment();
        prop_assert!(!fragment.contains("<q") && fragment.contains("&#60;"));
    }
}

#[test]
fn two_hundred_lines_take_under_75_000_characters_in_either_view() {
    for card in [include_str!("../../benches/cards/rust.json"), include_str!("../../benches/cards/typescript.json")] {
        let code = &serde_json::from_str::<Value>(card).unwrap()["blocks"][0];
        let before = format!("{}\n", code["code"].as_str().unwrap().trim_end()).repeat(2);
        let after = before.replace("limit", "most").replace("sum", "total");
        let changed = before.lines().zip(after.lines()).filter(|(old, new)| old != new).count();
        assert!(before.lines().count() == 200 && changed >= 80, "{changed}");
        for view in ["unified", "split"] {
            let block = json!({ "language": code["language"], "view": view, "before": before, "after": after });
            let characters = render(block).unwrap().fragment().chars().count();
            assert!(characters < 75_000, "{characters} for {changed} changed lines in the {view} view");
        }
    }
}
