use proptest::prelude::*;

use super::super::DiffKind;
use super::super::tests::signed;
use super::*;

fn only_file(patch: &str) -> File {
    let Patch { mut files, trailer, .. } = read(patch);
    assert_eq!((files.len(), trailer.as_str()), (1, ""), "{files:#?}");
    files.remove(0)
}

#[test]
fn numbers_lines_from_the_header() {
    let file =
        only_file("--- a/app.py\t2026-01-01\n+++ b/app.py\t2026-01-02\n@@ -41,2 +50,2 @@ def main():\n a\n-b\n+c\n");
    assert_eq!(file.path.as_deref(), Some("app.py"));
    let numbers: Vec<_> = file.rows().map(|row| (row.old, row.new)).collect();
    assert_eq!(numbers, [(Some(41), Some(50)), (Some(42), None), (None, Some(51))]);
}

#[test]
fn reads_what_git_says_of_each_file() {
    let patch = read(concat!(
        "diff --git a/old name.rs b/new name.rs\nsimilarity index 100%\nrename from old name.rs\nrename to new name.rs\n",
        "diff --git a/a b/c.png b/a b/c.png\nnew file mode 100644\nindex 0..1\nBinary files /dev/null and b/a b/c.png differ\n",
        "diff --git a/font.ttf b/font.ttf\nindex 1..2\nGIT binary patch\nliteral 3\nKcmZQzU|\n\nliteral 0\nHcmV?d00001\n\n",
        "diff --git a/run.sh b/run.sh\nold mode 100644\nnew mode 100755\n",
        "diff --git \"a/\\346\\226\\207\\\".md\" \"b/\\346\\226\\207\\\".md\"\ndeleted file mode 100644\n",
        "diff --git a/x b/y\ncopy from x\ncopy to y\n",
    ));
    let facts: Vec<_> = patch
        .files
        .iter()
        .map(|file| (file.old_path.as_deref(), file.path.as_deref().unwrap(), file.status, file.binary))
        .collect();
    assert_eq!(
        facts,
        [
            (Some("old name.rs"), "new name.rs", Status::Renamed, false),
            (None, "a b/c.png", Status::Added, true),
            (None, "font.ttf", Status::Modified, true),
            (None, "run.sh", Status::Modified, false),
            (None, "文\".md", Status::Deleted, false),
            (Some("x"), "y", Status::Copied, false),
        ]
    );
    assert_eq!(patch.files[3].new_mode.as_deref(), Some("100755"));
    assert!(patch.files.iter().all(|file| file.hunks.is_empty() && file.preface.is_empty()));
}

#[test]
fn changed_lines_may_look_like_headers() {
    let file = only_file("--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- old note\n+++ new note\n@@ -9 +9 @@\n-a\n+b\n");
    assert_eq!(signed(&file), ["--- old note", "+++ new note", "-a", "+b"]);
    let miscounted = only_file("@@ -1,7 +1,9 @@\n--- old note\n+++ new note\n end\n");
    assert_eq!(signed(&miscounted), ["--- old note", "+++ new note", " end"]);
}

#[test]
fn counts_one_too_high_do_not_swallow_the_next_file() {
    let patch = read("--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n-a\n+b\n--- a/y\n+++ b/y\n@@ -1 +1 @@\n-c\n+d\n");
    assert_eq!(patch.files.iter().map(signed).collect::<Vec<_>>(), [["-a", "+b"], ["-c", "+d"]]);
}

#[test]
fn headers_and_leading_spaces_may_be_missing() {
    for header in ["", "@@\n", "@@ ... @@\n", "--- a/x\n+++ b/x\n", "*** Begin Patch\n*** Update File: x\n@@ def f\n"] {
        let file = only_file(&format!("```diff\n{header}def f():\n\n-  a\n+  b\n\n```\n"));
        assert_eq!(signed(&file), [" def f():", " ", "-  a", "+  b"], "{header}");
        assert!(file.rows().all(|row| row.old.is_none() && row.new.is_none()));
    }
}

#[test]
fn only_the_marker_says_that_a_newline_is_missing() {
    let file = only_file("@@ -1 +1 @@\r\n-a\r\n\\ No newline at end of file\r\n+a");
    let endings: Vec<_> = file.rows().map(|row| (row.text.as_str(), row.ending)).collect();
    assert_eq!(endings, [("a", Ending::Missing), ("a", Ending::CrLf)]);
}

#[test]
fn a_mail_keeps_its_message_and_signature_out_of_the_hunks() {
    let patch = read(
        "Subject: Fix\n\n- why\n---\n x | 1 -\n\ndiff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +0,0 @@\n-a\n-- \n2.47.0\n\n",
    );
    assert_eq!(patch.files[0].preface, "Subject: Fix\n\n- why\n---\n x | 1 -");
    assert_eq!(signed(&patch.files[0]), ["-a"]);
    assert_eq!(patch.trailer, "-- \n2.47.0");
}

#[test]
fn prose_between_hunks_keeps_its_place() {
    let file = only_file("--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\nAnd further down:\n@@ -9 +9 @@\n-c\n+d\n");
    assert_eq!(file.hunks[1].heading, "And further down:\n@@ -9 +9 @@");
}

#[test]
fn a_merge_has_a_sign_column_for_each_parent() {
    let file = only_file("diff --cc x\nindex 1,2..3\n--- a/x\n+++ b/x\n@@@ -1,2 -1,2 +1,2 @@@\n  a\n- b\n -c\n++d\n");
    assert_eq!(signed(&file), [" a", "-b", "-c", "+d"]);
}

/// A file's lines with their signs, drawn from `texts`.
fn body(texts: &'static str) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(("[-+ ]", texts).prop_map(|(sign, text)| sign + &text), 1..8)
}

/// Writes a hunk for each body; `error` is added to both its counts.
fn write(bodies: &[Vec<String>], git: bool, error: isize, ending: &str) -> String {
    let mut patch = String::new();
    for (n, body) in bodies.iter().enumerate() {
        let count = |other| body.iter().filter(|line| !line.starts_with(other)).count().saturating_add_signed(error);
        if git {
            patch += &format!("diff --git a/f{n} b/f{n}\n");
        }
        patch += &format!("--- a/f{n}\n+++ b/f{n}\n@@ -1,{} +1,{} @@\n{}\n", count('+'), count('-'), body.join("\n"));
    }
    patch.replace('\n', ending)
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn a_true_patch_is_read_back_whatever_its_lines_hold(
        bodies in prop::collection::vec(body(r"(-- a/x|\+\+ b/x|- |@@ -1 \+1 @@|diff --git a b|\\ No|2\.1|```|é|)"), 1..4),
        ending in "\r?\n",
    ) {
        let patch = read(&write(&bodies, true, 0, &ending));
        prop_assert_eq!(patch.files.iter().map(signed).collect::<Vec<_>>(), bodies);
    }

    #[test]
    fn wrong_counts_change_nothing(
        bodies in prop::collection::vec(body("(-- note|[a-c ]{0,3})"), 1..4),
        git: bool,
        error in -3..4_isize,
    ) {
        let patch = read(&write(&bodies, git, error, "\n"));
        prop_assert_eq!(patch.files.iter().map(signed).collect::<Vec<_>>(), bodies);
    }

    #[test]
    fn any_text_is_read_and_no_added_line_is_lost(
        lines in prop::collection::vec(
            r#"(diff --git |--- |\+\+\+ |@@@? ?|@@ -[0-2],4294967295 \+1,[0-2] @@|rename to |\*\*\* Add File: |\\ |[-+ ]|)[ab/ "\\7é]{0,6}|\+kept"#,
            0..16,
        ),
    ) {
        let patch = read(&lines.join("\n"));
        let as_rows = patch.files.iter().flat_map(File::rows).filter(|row| row.kind == DiffKind::Add && row.text == "kept");
        let headings = patch.files.iter().flat_map(|file| &file.hunks).map(|hunk| &hunk.heading);
        let prose = patch.files.iter().map(|file| &file.preface).chain(headings).chain([&patch.trailer]);
        let kept = as_rows.count() + prose.map(|text| text.matches("+kept").count()).sum::<usize>();
        prop_assert_eq!(kept, lines.iter().filter(|line| *line == "+kept").count());
    }
}
