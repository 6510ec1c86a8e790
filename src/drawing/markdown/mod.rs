//! GitHub-flavoured Markdown, in which a user's text stays text.

mod address;
mod escape;
mod marked;
mod verbatim;

use std::fmt::Write;

use super::copy::{CopyText, Excerpt, Pointer};
use super::{Activity, Draw, LabelledStack};
use crate::values::Locale;
pub(crate) use escape::{bold, is_plain_words, link, literal};
pub(crate) use marked::{bold_label, into_marked, label, marked};
pub(crate) use verbatim::code;

/// What blocks write their Markdown into. A parameter named `markdown`, an item or a cell is
/// Markdown already, made by the functions of this module; a title or a heading is a label, and all other text is literal.
pub(crate) struct Markdown<'a> {
    pub locale: Locale,
    /// Present on the board of an open turn.
    pub activity: Option<&'a Activity>,
    out: CopyText,
    /// Whether it is for a fragment, where it may point at what the card shows.
    is_for_copy: bool,
    /// Where the last paragraph, table or fence starts.
    last_start: usize,
    /// Where the last list ended, and whether it had the second kind of marker.
    last_list: (usize, bool),
}

impl<'a> Markdown<'a> {
    pub fn new(locale: Locale, activity: Option<&'a Activity>) -> Self {
        let out = String::with_capacity(1000).into();
        Self { locale, activity, out, is_for_copy: false, last_start: 0, last_list: (usize::MAX, false) }
    }

    /// A writer for the copy button of a fragment.
    pub fn for_copy(self) -> Self {
        Self { is_for_copy: true, ..self }
    }

    /// A container's panes, one under another.
    pub fn panes(&mut self, panes: &[LabelledStack]) {
        for pane in panes {
            if let Some(label) = &pane.label {
                self.heading(3, label);
            }
            pane.blocks.markdown(self);
        }
    }

    pub fn paragraph(&mut self, markdown: &str) {
        if !markdown.trim().is_empty() {
            // Markdown knows only ASCII spaces. Without another kind after it, `#` would be a heading.
            self.start().push_str(markdown.trim_ascii_end());
        }
    }

    /// The Markdown that `write` makes, for the caller to place.
    pub fn apart(&self, write: impl FnOnce(&mut Self)) -> String {
        let mut inner = Self::new(self.locale, self.activity);
        write(&mut inner);
        inner.out.text
    }

    /// A heading whose text is a label.
    pub fn heading(&mut self, level: usize, text: &str) {
        self.marked_heading(level, &label(&escape::one_line(text)));
    }

    pub fn marked_heading(&mut self, level: usize, markdown: &str) {
        if markdown.contains('\n') {
            return self.marked_heading(level, &markdown.replace("  \n", " ").replace('\n', " "));
        }
        let text = markdown.trim_ascii_end();
        // A closing run of `#` would be taken for decoration.
        let (words, run) = text.split_at(text.trim_end_matches('#').len());
        let stop = if !run.is_empty() && words.ends_with([' ', '\t']) { "\\" } else { "" };
        self.paragraph(&[&"#".repeat(level), " ", words, stop, run].concat());
    }

    /// A block's own title, if it has one.
    pub fn title(&mut self, title: Option<&str>) {
        self.paragraph(&bold_label(title.unwrap_or_default()));
    }

    pub fn quote(&mut self, markdown: &str) {
        self.paragraph(&markdown.lines().flat_map(|line| ["> ", line, "\n"]).collect::<String>());
    }

    pub fn list(&mut self, ordered: bool, items: impl IntoIterator<Item = String>) {
        self.list_from(ordered.then_some(1), items);
    }

    /// A list that is numbered from `first`, or else bulleted.
    pub fn list_from(&mut self, first: Option<usize>, items: impl IntoIterator<Item = String>) {
        // Two lists in a row would merge if they had the same marker.
        let second = self.last_list == (self.out.text.len(), false);
        let mut list = String::with_capacity(256);
        for (index, item) in items.into_iter().enumerate() {
            let start = list.len();
            match (first, second) {
                (Some(first), _) => _ = write!(list, "{}{} ", first + index, if second { ')' } else { '.' }),
                (None, _) => list.push_str(if second { "* " } else { "- " }),
            }
            let indent = list.len() - start;
            for (number, line) in item.trim_ascii().split('\n').enumerate() {
                list.extend(std::iter::repeat_n(' ', if number > 0 { indent } else { 0 }));
                list.extend([line, "\n"]);
            }
        }
        self.paragraph(&list);
        self.last_list = (self.out.text.len(), second);
    }

    /// A table. Each of `rules` is a column's alignment: `---`, `:-:` or `--:`.
    pub fn table<Row: IntoIterator<Item: AsRef<str>>>(
        &mut self,
        head: impl IntoIterator<Item = String>,
        rules: &[&str],
        rows: impl IntoIterator<Item = Row>,
    ) {
        let out = self.start();
        table_row(out, head.into_iter().chain(std::iter::repeat(String::new())).take(rules.len()));
        out.push('\n');
        table_row(out, rules);
        self.rows(rows);
    }

    /// More rows of the last table.
    pub fn rows<Row: IntoIterator<Item: AsRef<str>>>(&mut self, rows: impl IntoIterator<Item = Row>) {
        for row in rows {
            self.out.text.push('\n');
            table_row(&mut self.out.text, row);
        }
    }

    pub fn fence(&mut self, language: &str, text: &str) {
        self.start().push_str(&verbatim::fence(language, &verbatim::printable(text)));
    }

    /// A fence whose lines keep their endings, without which a patch does not apply.
    pub fn patch(&mut self, text: &str) {
        self.start().push_str(&verbatim::fence("diff", &verbatim::printable_lines(text)));
    }

    /// Says that the card shows these excerpts of the last fence.
    pub fn point_at<'e>(&mut self, excerpts: impl IntoIterator<Item = Excerpt<'e>>) {
        if self.is_for_copy {
            self.out.point_at(self.last_start, excerpts);
        }
    }

    /// Says that the card shows the rows that were just written.
    pub fn point_at_rows(&mut self, pointer: Pointer) {
        if self.is_for_copy {
            self.out.point_at_last_lines(pointer);
        }
    }

    pub fn finish(mut self) -> CopyText {
        self.out.text.push('\n');
        self.out
    }

    fn start(&mut self) -> &mut String {
        let text = &mut self.out.text;
        if !text.is_empty() {
            text.push_str("\n\n");
        }
        self.last_start = text.len();
        text
    }
}

fn table_row(out: &mut String, cells: impl IntoIterator<Item: AsRef<str>>) {
    out.push('|');
    for cell in cells {
        let cell = cell.as_ref();
        out.push(' ');
        if cell.bytes().any(|byte| matches!(byte, b'|' | b'\n')) {
            out.push_str(&cell.replace('|', "\\|").replace("  \n", "<br>").replace('\n', "<br>"));
        } else {
            out.push_str(cell);
        }
        out.push_str(" |");
    }
}
