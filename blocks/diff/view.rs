//! A diff as HTML. One list of rows serves both views, so that CSS alone can switch between them.

use askama::Template;

use super::comments::Shown;
use super::model::{Ending, File, Patch, Row, Run};
use super::prepare::DrawnDiff;
use super::{Diff, DiffKind, DiffView, excerpts, labels, markdown};
use crate::drawing::copy::CopyText;
use crate::drawing::highlight::Tokens;
use crate::values::Locale;

#[derive(Template)]
#[template(path = "diff/template.html")]
pub(super) struct View<'a> {
    block: &'a Diff,
    shown: &'a Patch,
    locale: Locale,
}

impl<'a> View<'a> {
    pub fn new(DrawnDiff { block, shown }: &'a DrawnDiff, locale: Locale) -> Self {
        Self { block, shown, locale }
    }

    /// The title stands in for a missing path. Otherwise it goes above the files.
    pub fn title_as_name(&self) -> Option<&str> {
        self.block.title.as_deref().filter(|_| matches!(&self.shown.files[..], [only] if only.path.is_none()))
    }

    /// The file's part of the patch.
    fn patch(&self, file: &File) -> CopyText {
        let mut patch = CopyText::default();
        markdown::push_file(self.block, file, self.shown.files.len() > 1, &mut patch.text);
        if !self.shown.unlined {
            patch.point_at(0, excerpts::of_patch(file));
        }
        patch
    }

    /// The file's new text. Several hunks have none: joined, they are code that never existed.
    fn new_text(&self, file: &File) -> Option<CopyText> {
        let [hunk] = &file.hunks[..] else { return None };
        let lines = hunk.rows.iter().filter(|row| row.kind != DiffKind::Del);
        let joined = || lines.flat_map(|row| [row.text.as_str(), row.ending.text()]).collect();
        let mut new = CopyText::from(self.block.after.clone().unwrap_or_else(joined));
        if !self.shown.unlined {
            new.point_at(0, excerpts::of_new_text(hunk));
        }
        (!new.text.is_empty()).then_some(new)
    }

    pub fn body(&self, file: &'a File) -> Body<'a> {
        let has_old = file.rows().any(|row| row.kind != DiffKind::Add);
        let has_new = file.rows().any(|row| row.kind != DiffKind::Del);
        let is_numbered = !self.block.is_excerpt();
        let widest = |number: fn(&Row) -> Option<usize>| file.rows().filter_map(number).max().filter(|_| is_numbered);
        let (old, new) = (widest(|row| row.old), widest(|row| row.new));
        Body {
            file,
            locale: self.locale,
            split: self.block.view == Some(DiffView::Split) && has_old && has_new,
            folds: self.block.lines.is_none(),
            mixes_endings: file.mixes_endings(),
            plain: Tokens::default(),
            gutters: old.iter().chain(&new).count(),
            digits: old.max(new).map_or(0, |number| number.to_string().len()),
        }
    }
}

/// The lines of one file.
#[derive(Template)]
#[template(path = "diff/body.html")]
pub(super) struct Body<'a> {
    file: &'a File,
    locale: Locale,
    split: bool,
    pub folds: bool,
    mixes_endings: bool,
    /// Changed words take no syntax colour, which would be hard to read on theirs.
    plain: Tokens,
    /// How many columns of line numbers there are, and how wide.
    pub gutters: usize,
    pub digits: usize,
}

impl askama::filters::HtmlSafe for Body<'_> {}

impl Body<'_> {
    /// The rows of a run, each with its line of the split view, or 0 for the next free one. Where there are
    /// comments, every other line is kept for them.
    fn placed<'r>(&self, run: &Run<'r>) -> Vec<(&'r Row, usize)> {
        let has_comments = run.rows().iter().any(|row| !row.comments.is_empty());
        let mut counts = [0, 0];
        let line = |row: &'r Row| {
            let count = &mut counts[usize::from(row.kind == DiffKind::Del)];
            *count += 1;
            match (self.split, has_comments) {
                (false, _) => (row, 0),
                (true, false) => (row, row.slot),
                (true, true) => (row, 2 * row.slot.max(*count) - 1),
            }
        };
        run.rows().iter().map(line).collect()
    }

    /// How far the rest of a row hangs where it wraps, in columns. A short row never does.
    fn hang(&self, row: &Row) -> Option<usize> {
        let indent = row.text.bytes().take_while(|&byte| byte == b' ').count();
        (indent > 0 && row.text.len() > 24).then_some(indent.min(12))
    }

    /// What must be said of a row's ending, which cannot be seen.
    pub fn ending(&self, row: &Row) -> Option<&'static str> {
        match row.ending {
            Ending::Missing => Some(self.locale.text("diff.noFinalNewline")),
            Ending::CrLf if self.mixes_endings && row.is_change() => Some(row.ending.name()),
            _ => None,
        }
    }
}

impl DiffKind {
    pub(super) fn element(self) -> &'static str {
        match self {
            Self::Add => "ins",
            Self::Del => "del",
            Self::Ctx => "div",
        }
    }
}
