//! A diff as Markdown: a line about each file, then all its lines in a `diff` fence.

use std::fmt::Write;

use super::model::{Ending, File};
use super::{Diff, DiffKind};
use crate::output::Markdown;
use crate::output::markdown::{code, literal};

pub(super) fn write(diff: &Diff, out: &mut Markdown) {
    out.title(diff.title.as_deref());
    for file in &diff.shown.files {
        fence("", &file.preface, out);
        let paths: Vec<_> = file.old_path.iter().chain(&file.path).map(|path| code(path)).collect();
        let mut facts = Vec::from_iter((!paths.is_empty()).then(|| paths.join(" → ")));
        facts.extend(file.labels(out.locale).iter().map(|(label, _)| literal(label)));
        let (added, removed) = (file.count(DiffKind::Add), file.count(DiffKind::Del));
        facts.extend((added + removed > 0).then(|| format!("+{added} −{removed}")));
        out.paragraph(&facts.join(" · "));
        fence("diff", &signed_lines(file), out);
    }
    fence("", &diff.shown.trailer, out);
}

fn fence(language: &str, text: &str, out: &mut Markdown) {
    if !text.is_empty() {
        out.fence(language, text);
    }
}

fn signed_lines(file: &File) -> String {
    let mut text = String::new();
    for hunk in &file.hunks {
        if !hunk.heading.is_empty() {
            text.extend([&hunk.heading, "\n"]);
        }
        for row in &hunk.rows {
            // A stray carriage return would start a line, with a sign of its own choosing.
            let _ = writeln!(text, "{}{}", row.kind.sign(), row.text.replace('\r', "␍"));
            if row.ending == Ending::Missing {
                text.push_str("\\ No newline at end of file\n");
            }
        }
    }
    text
}
