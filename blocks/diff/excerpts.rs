//! The rows of a diff that its copy buttons can read back from the page.

use super::DiffKind;
use super::model::{Ending, File, Hunk, Row};
use crate::drawing::copy::{Excerpt, Part, Pointer, survives_a_page};

impl Hunk {
    /// The name of its element.
    pub fn part(&self) -> Option<Part> {
        Part::showing(self.rows.iter().flat_map(|row| [row.kind.element(), &row.text]))
    }
}

/// The rows as a patch has them.
pub(super) fn of_patch(file: &File) -> impl Iterator<Item = Excerpt<'static>> {
    file.hunks.iter().flat_map(|hunk| {
        // A patch may say after the last row of either side that no newline follows.
        let last = |other| hunk.rows.iter().rposition(|row| row.kind != other);
        let ends = [last(DiffKind::Add), last(DiffKind::Del)];
        let line = |(index, row): (usize, &Row)| {
            let is_last = ends.contains(&Some(index));
            (is_plain(row) && !is_last).then(|| format!("{}{}", row.kind.sign(), row.text))
        };
        excerpts(hunk, "patch", hunk.rows.iter().enumerate().map(line))
    })
}

/// The rows of the new text.
pub(super) fn of_new_text(hunk: &Hunk) -> Vec<Excerpt<'static>> {
    let rows = hunk.rows.iter().filter(|row| row.kind != DiffKind::Del);
    excerpts(hunk, "new", rows.map(|row| is_plain(row).then(|| row.text.clone())))
}

fn is_plain(row: &Row) -> bool {
    row.ending == Ending::Lf && survives_a_page(&row.text)
}

/// An excerpt for each run of `lines` that can be read back.
fn excerpts(hunk: &Hunk, reading: &'static str, lines: impl Iterator<Item = Option<String>>) -> Vec<Excerpt<'static>> {
    let Some(part) = hunk.part() else { return Vec::new() };
    let (lines, mut next): (Vec<_>, _) = (lines.collect(), 0);
    let excerpt = |run: &[Option<String>]| {
        let lines = next..next + run.len();
        next = lines.end + 1;
        let text = run.iter().flatten().map(String::as_str).collect::<Vec<_>>().join("\n");
        Excerpt { text: text.into(), pointer: Pointer { part, reading, lines } }
    };
    lines.split(Option::is_none).map(excerpt).collect()
}
