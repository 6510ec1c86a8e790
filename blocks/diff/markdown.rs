//! A diff as Markdown: a line about each file, then a patch that `git apply` takes if the files have names.

use std::borrow::Cow;

use super::comments::Shown;
use super::model::{File, Hunk, Row, Status};
use super::patch::{self, write};
use super::prepare::DrawnDiff;
use super::{Diff, DiffComment, DiffKind, DiffSide, compare, excerpts};
use crate::diagnostics::excerpt;
use crate::drawing::Markdown;
use crate::drawing::markdown::{code, literal};

/// Git looks for a hunk's lines from its number on, except that 1 holds it to the top of the file.
const ANYWHERE: (usize, usize) = (2, 2);
/// The most characters of its line that a comment repeats.
const QUOTED_SOURCE: usize = 120;

pub(super) fn write(DrawnDiff { block: diff, shown }: &DrawnDiff, out: &mut Markdown) {
    out.title(diff.title.as_deref());
    // One fence holds all the files up to the next prose, so that they are copied as one patch.
    for files in shown.files.chunk_by(|_, next| next.preface.is_empty()) {
        prose(&files[0].preface, out);
        let mut text = String::new();
        for file in files {
            out.paragraph(&summary(file, out));
            file.hunks.iter().for_each(|hunk| prose(hunk.parted_heading().0, out));
            push_file(diff, file, files.len() > 1, &mut text);
        }
        if !text.is_empty() {
            out.patch(&text);
            out.point_at(files.iter().filter(|_| !shown.unlined).flat_map(excerpts::of_patch));
        }
        files.iter().for_each(|file| comments(file, shown.files.len() > 1, out));
    }
    prose(&shown.trailer, out);
    shown.comments.iter().for_each(|comment| Shown::apart(comment, out.locale).markdown("", out));
}

/// Inside the fence a comment would spoil the patch, so it follows, under a copy of its line.
fn comments(file: &File, has_company: bool, out: &mut Markdown) {
    for row in file.rows() {
        for comment in &row.comments {
            let path = file.path.clone().filter(|_| has_company);
            let side = if row.kind == DiffKind::Del { Some(DiffSide::Old) } else { comment.side };
            let source = excerpt(row.text.trim(), QUOTED_SOURCE);
            Shown::apart(&DiffComment { path, side, ..comment.clone() }, out.locale).markdown(&source, out);
        }
    }
}

fn prose(text: &str, out: &mut Markdown) {
    if !text.is_empty() {
        out.fence("", text);
    }
}

fn summary(file: &File, out: &Markdown) -> String {
    let paths: Vec<_> = file.old_path.iter().chain(&file.path).map(|path| code(path)).collect();
    let mut facts = Vec::from_iter((!paths.is_empty()).then(|| paths.join(" → ")));
    facts.extend(file.labels(out.locale).iter().map(|(label, _)| literal(label)));
    let (added, removed) = (file.count(DiffKind::Add), file.count(DiffKind::Del));
    facts.extend((added + removed > 0).then(|| format!("+{added} −{removed}")));
    facts.join(" · ")
}

pub(super) fn push_file(diff: &Diff, file: &File, has_company: bool, text: &mut String) {
    let path = file.target.as_ref().or(file.path.as_ref());
    let Some(path) = path.filter(|path| !path.trim().is_empty() && !file.is_unchanged()) else {
        if !has_company || !file.is_unchanged() {
            for hunk in &file.hunks {
                push_hunk(hunk.parted_heading().1, &hunk.rows, text);
            }
        }
        return;
    };
    // Without its data, a binary file would make git refuse the other files too.
    if file.binary && file.binary_patch.is_empty() {
        return;
    }
    write::header(file, path, has_company, text);
    for hunk in &file.hunks {
        let rows = match (diff.before.as_deref(), diff.after.as_deref()) {
            (None, None) => Cow::from(&hunk.rows),
            (before, after) => compare::with_true_endings(&hunk.rows, before, after).into(),
        };
        if rows.iter().any(Row::is_change) {
            push_hunk(&heading(file, hunk, &rows), &rows, text);
        }
    }
}

/// The hunk's `@@` line, with the counts that its rows have.
fn heading(file: &File, hunk: &Hunk, rows: &[Row]) -> String {
    let sent = hunk.parted_heading().1;
    let is_whole = matches!(file.status, Status::Added | Status::Deleted);
    match hunk.starts.or(is_whole.then_some((1, 1))) {
        Some(starts) => format!("{} {}", write::heading(starts, rows), patch::section_of(sent)),
        // The diff of a merge has no one old text, and added lines alone have no place.
        None if sent.starts_with("@@@") || rows.iter().all(|row| row.kind == DiffKind::Add) => sent.to_owned(),
        None => format!("{} (line numbers unknown) {}", write::heading(ANYWHERE, rows), patch::section_of(sent)),
    }
}

fn push_hunk(heading: &str, rows: &[Row], text: &mut String) {
    if !heading.is_empty() {
        text.extend([heading.trim_end(), "\n"]);
    }
    write::rows(rows, text);
}
