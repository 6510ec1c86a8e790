//! Changes to text, from marked lines, from two versions or from a patch.

mod comments;
mod compare;
mod dialect;
mod excerpts;
mod files;
mod form;
mod labels;
mod markdown;
mod model;
mod patch;
mod prepare;
mod reshape;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod words;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Facts, facts};
use crate::diagnostics::Fault;
use crate::drawing::highlight;
use crate::reading::Check;
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Synonyms;
pub use comments::{DiffComment, DiffSide};

const MAX_LINES: usize = 10_000;
const MAX_COMMENTS: usize = 100;
const MAX_TEXT: usize = 200_000;
const PATH_NAMES: &[&str] = &["file", "filename", "filepath"];

/// Changes to code or text. Give `before` and `after`, or `patch`, or `lines`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diff {
    /// The lines, each marked as added, removed or unchanged.
    #[schemars(length(max = MAX_LINES))]
    pub lines: Option<Vec<DiffLine>>,
    /// The old text; null for a new file.
    #[schemars(length(max = MAX_TEXT), extend("nullable" = true))]
    pub before: Option<String>,
    /// The new text; null for a removed file.
    #[schemars(length(max = MAX_TEXT), extend("nullable" = true))]
    pub after: Option<String>,
    /// A unified diff of one or more files.
    #[schemars(length(max = MAX_TEXT))]
    pub patch: Option<String>,
    /// The file's path.
    pub path: Option<String>,
    /// A language's name or file extension (default: by the path).
    pub language: Option<String>,
    /// A heading.
    pub title: Option<String>,
    /// One column (default) or two. A narrow card always has one.
    pub view: Option<DiffView>,
    /// Remarks, each shown under its line.
    #[schemars(length(max = MAX_COMMENTS))]
    pub comments: Option<Vec<DiffComment>>,
}

/// One line of a [`Diff`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DiffLine {
    /// Added, removed or unchanged.
    pub kind: DiffKind,
    /// The line, without a leading sign.
    pub text: String,
}

/// What happened to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DiffKind {
    /// It was added.
    Add,
    /// It was removed.
    Del,
    /// It is unchanged.
    Ctx,
}

/// How a [`Diff`] is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DiffView {
    /// Removed lines above added ones.
    #[default]
    Unified,
    /// The old text beside the new.
    Split,
}

impl Diff {
    /// The changes from `before` to `after`.
    pub fn new(before: impl Into<String>, after: impl Into<String>) -> Self {
        Self { before: Some(before.into()), after: Some(after.into()), ..Self::default() }
    }

    /// The changes in a unified diff.
    pub fn from_patch(patch: impl Into<String>) -> Self {
        Self { patch: Some(patch.into()), ..Self::default() }
    }

    /// Lines that are already marked.
    pub fn from_lines(lines: impl IntoIterator<Item = DiffLine>) -> Self {
        Self { lines: Some(lines.into_iter().collect()), ..Self::default() }
    }

    /// Adds a remark on a line.
    #[must_use]
    pub fn with_comment(mut self, comment: DiffComment) -> Self {
        self.comments.get_or_insert_default().push(comment);
        self
    }

    /// Whether `before` and `after` are cut from a file, so that lines counted from 1 are not the file's. Comments
    /// refer to that count, which gives it a meaning.
    fn is_excerpt(&self) -> bool {
        let texts = self.before.as_deref().zip(self.after.as_deref());
        self.comments().is_empty() && texts.is_some_and(|(before, after)| compare::are_excerpts(before, after))
    }

    fn comments(&self) -> &[DiffComment] {
        self.comments.as_deref().unwrap_or_default()
    }
}

impl DiffLine {
    /// A line, whose `text` has no leading sign.
    pub fn new(kind: DiffKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }
}

impl DiffKind {
    fn sign(self) -> char {
        match self {
            Self::Add => '+',
            Self::Del => '-',
            Self::Ctx => ' ',
        }
    }

    fn of_sign(sign: char) -> Option<Self> {
        [Self::Add, Self::Del, Self::Ctx].into_iter().find(|kind| kind.sign() == sign)
    }
}

impl BlockType for Diff {
    const FACTS: Facts = Facts {
        wide: true,
        costly: true,
        css: &[highlight::CSS, include_str!("../code/style.css"), include_str!("style.css")],
        picture_css: include_str!("picture.css"),
        synonyms: Synonyms {
            fields: &[
                ("comments", &["annotations", "notes", "remarks"]),
                ("line", &["linenumber", "lineno", "startline"]),
                ("lines", &["changes"]),
                ("path", PATH_NAMES),
            ],
            options: &[
                ("add", &["+", "added", "addition", "insert", "ins"]),
                ("ctx", &["context", "same", "unchanged", "equal"]),
                ("del", &["-", "delete", "deleted", "deletion", "remove", "removed"]),
                ("new", &["right", "after"]),
                ("old", &["left", "before"]),
                ("split", &["sidebyside"]),
            ],
        },
        ..facts!("diff", "before+after|patch,path?,comments?[{line,text}]")
    };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        files::join(node, repair)?;
        reshape::reshape(node, repair)
    }

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        form::settle(self, check)
    }

    fn least_width(&self) -> usize {
        let lines = self.lines.iter().flatten().map(|line| &line.text);
        let texts = [&self.before, &self.after, &self.patch].into_iter().flatten().chain(lines);
        super::code::least_width(texts.flat_map(|text| text.lines()))
    }
}
