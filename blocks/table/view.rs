//! A table as the reader sees it.

use std::borrow::Cow;

use askama::Template;
use url::Url;

use super::column::Column;
use super::display::{self, Figure};
use super::sorting::{self, Sorting};
use super::{Align, Cell, CellDisplay, DrawnTable, Table};
use crate::drawing::Markdown;
use crate::drawing::copy::{Part, Pointer};
use crate::drawing::markdown::{bold, code, into_marked, label, link, literal};
use crate::values::marks::{self, address};
use crate::values::unicode::width;
use crate::values::{Locale, Shown, Tone, number};

/// Later rows wait behind a disclosure. `style.css` hides them by position, so that sorting needs no more.
const OPEN_ROWS: usize = 50;
/// With more rows, a table scrolls under its header and has a filter.
const SHORT_ROWS: usize = 20;
/// A wider value before a bar pushes only its own bar aside.
const WIDEST_FIGURE: usize = 20;

#[derive(Template)]
#[template(path = "table/template.html")]
pub(super) struct View<'a> {
    table: &'a Table,
    pub columns: &'a [Column],
    part: Option<Part>,
    locale: Locale,
    /// For each column. One without bars or shades has none.
    figures: Vec<Vec<Option<Figure>>>,
    /// For each column with bars, the characters of its widest value.
    widths: Vec<usize>,
    /// For each column, on a page.
    sortings: Vec<Sorting>,
}

#[derive(Default)]
pub(super) struct Printed<'a> {
    /// With marks.
    pub text: Cow<'a, str>,
    /// What CSV takes, if the cell's text is not that. A number is written the English way in any locale.
    raw: Option<Cow<'a, str>>,
    pub tone: Option<Tone>,
    class: &'a str,
    pub link: Option<Url>,
    pub is_badge: bool,
    pub figure: Option<Figure>,
    /// In a column with bars, the characters that its value is given.
    pub room: Option<usize>,
    rank: Option<usize>,
    /// What it sorts as, if that is other text than its own.
    key: Option<&'a str>,
}

impl Printed<'_> {
    /// Its text as a link's label, which holds no link of its own.
    fn label(&self) -> String {
        marks::text_as_label(&self.text)
    }

    /// The host that its link leads to, if its text reads as another.
    fn real_host(&self) -> Option<&str> {
        self.link.as_ref().filter(|url| address::names_another_host(&marks::plain(&self.text), url)).map(address::host)
    }

    fn shade(&self) -> Option<i8> {
        if let Some(Figure::Shade(depth)) = self.figure { Some(depth) } else { None }
    }

    /// The style of its bar, and whether that runs backwards.
    fn bar(&self) -> Option<(String, bool)> {
        let Some(Figure::Bar { start, end, is_negative }) = self.figure else { return None };
        (end > start)
            .then(|| (format!("--_start:{:.1}%;--_length:{:.1}%", start * 100.0, (end - start) * 100.0), is_negative))
    }
}

impl<'a> Printed<'a> {
    fn markdown(self, in_footer: bool) -> Cow<'a, str> {
        let plain = || marks::plain(&self.text);
        let text = match &self.link {
            Some(url) => {
                let host = self.real_host().map(|host| format!(" ({})", literal(host))).unwrap_or_default();
                (link(&plain(), url.as_str()) + &host).into()
            }
            None if in_footer => bold(&plain()).into(),
            None if self.is_badge => code(&plain().replace(['\n', '\r'], " ")).into(),
            None => into_marked(self.text),
        };
        match self.figure {
            Some(bar @ Figure::Bar { .. }) => format!("{} {text}", bar.glyphs("█", "░")).into(),
            Some(shade) => format!("{text} {}", shade.glyphs("", "")).into(),
            None => text,
        }
    }
}

impl<'a> View<'a> {
    pub fn of(DrawnTable { table, columns, part }: &'a DrawnTable, locale: Locale) -> Self {
        let texts = |index: usize| {
            let cells = table.rows.iter().chain(&table.footer).filter_map(move |row| row[index].as_ref());
            cells.map(move |cell| cell.value.text(table.format(index), locale))
        };
        let figures = |(index, column): (usize, &Column)| {
            let sizes = matches!(column.display, CellDisplay::Bar | CellDisplay::Heat)
                .then(|| sorting::sizes(table, index, locale))??;
            let whole = match &column.format {
                Some(format) if format.percent == Some(true) => Some(1.0),
                _ => texts(index).any(|text| text.contains(['%', '％'])).then_some(100.0),
            };
            Some(display::figures(column.display, &sizes, whole))
        };
        let widest = |(index, column): (usize, &Column)| {
            let widths = texts(index).map(|text| width(&marks::plain(&text)).min(WIDEST_FIGURE));
            if column.display == CellDisplay::Bar { widths.max().unwrap_or(0) } else { 0 }
        };
        let figures = columns.iter().enumerate().map(figures).map(Option::unwrap_or_default).collect();
        let widths = columns.iter().enumerate().map(widest).collect();
        Self { table, columns, part: *part, locale, figures, widths, sortings: Vec::new() }
    }

    /// The view for a page, where the reader can sort.
    pub fn sortable(self) -> Self {
        let sortings = (0..self.columns.len()).map(|index| Sorting::of(self.table, index, self.locale)).collect();
        Self { sortings, ..self }
    }

    /// The cells of a row. The footer follows the last.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = Printed<'a>> {
        let cells = self.table.rows.get(row).or(self.table.footer.as_ref()).map_or(&[][..], Vec::as_slice);
        cells.iter().enumerate().map(move |(index, cell)| self.cell(row, index, cell.as_ref()))
    }

    fn cell(&self, row: usize, index: usize, cell: Option<&'a Cell>) -> Printed<'a> {
        let column = &self.columns[index];
        let Some(Cell { value, tone, href, sort }) = cell else {
            return Printed { class: &column.class, ..Printed::default() };
        };
        let text = value.text(column.format.as_ref(), self.locale);
        let rank = match self.sortings.get(index) {
            Some(Sorting::By(ranks)) => ranks.get(row).copied().flatten(),
            _ => None,
        };
        if column.is_plain && row < self.table.rows.len() && matches!(value, Shown::Text(_)) {
            return Printed { text, tone: *tone, class: &column.class, rank, ..Printed::default() };
        }
        let (raw, text) = match value {
            Shown::Text(lines) if lines.contains(['\n', '\\', '^']) || lines.contains("<br") => {
                (Some(marks::plain(lines)), text)
            }
            _ if column.format.is_some() && value.is_number() => {
                (Some(value.text(None, Locale::En)).filter(|raw| *raw != text), marks::escape(&text).into())
            }
            Shown::Number(_) if self.locale != Locale::En => {
                (Some(value.text(None, Locale::En)).filter(|raw| *raw != text), text)
            }
            _ => (None, text),
        };
        let link = href.as_ref().and_then(|href| Url::parse(href.trim()).ok());
        let is_blank = text.trim().is_empty();
        let mut printed = Printed {
            text,
            raw,
            tone: *tone,
            class: &column.class,
            link: link.filter(|_| !is_blank),
            is_badge: column.display == CellDisplay::Badge && row < self.table.rows.len() && !is_blank,
            figure: self.figures[index].get(row).copied().flatten(),
            room: (!self.figures[index].is_empty() && column.display == CellDisplay::Bar).then(|| self.widths[index]),
            rank,
            key: if let (Some(Shown::Text(key)), None) = (sort, rank) { Some(key) } else { None },
        };
        if printed.real_host().is_some() {
            printed.raw.get_or_insert_with(|| value.text(None, Locale::En));
        }
        printed
    }

    fn is_sortable(&self, index: usize) -> bool {
        matches!(self.sortings.get(index), Some(Sorting::By(_)))
    }

    fn is_long(&self) -> bool {
        self.table.rows.len() > SHORT_ROWS
    }

    fn row_count(&self) -> String {
        self.locale.digits(number::grouped(self.table.rows.len() as f64)).into_owned()
    }

    /// The label of the disclosure, if there is one.
    fn show_all(&self) -> Option<String> {
        (self.table.rows.len() > OPEN_ROWS).then(|| self.locale.fill("table.showAll", &[("count", &self.row_count())]))
    }

    /// The script puts the number of rows that match in place of `#`.
    fn matches(&self) -> String {
        self.locale.fill("table.matches", &[("shown", &"#"), ("count", &self.row_count())])
    }

    pub fn no_rows(&self) -> &'static str {
        self.locale.text("table.empty")
    }

    pub fn markdown(&self, out: &mut Markdown) {
        let Table { columns, rows, footer, caption, .. } = self.table;
        let rule = |column: &Column| match column.align {
            Align::Left => "---",
            Align::Center => ":-:",
            Align::Right => "--:",
        };
        let line = |row: usize| self.cells(row).map(move |cell| cell.markdown(row == rows.len()));
        let rules: Vec<_> = self.columns.iter().map(rule).collect();
        let head = columns.iter().map(|header| label(header));
        if let Some(part) = self.part {
            out.table(head, &rules, rows.iter().map(|row| plain_row(row, self.locale)));
            out.point_at_rows(Pointer { part, reading: "rows", lines: 0..rows.len() });
        } else {
            out.table(head, &rules, (0..rows.len()).map(line));
        }
        out.rows(footer.iter().map(|_| line(rows.len())));
        if rows.is_empty() {
            out.paragraph(&format!("*{}*", self.no_rows()));
        }
        if let Some(caption) = caption {
            out.paragraph(&caption.markdown());
        }
    }
}

/// The cells of a row whose columns are all plain.
pub(super) fn plain_row(row: &[Option<Cell>], locale: Locale) -> impl Iterator<Item = Cow<'_, str>> {
    row.iter().map(move |cell| cell.as_ref().map_or("".into(), |cell| cell.value.text(None, locale)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stylesheet_hides_the_rows_that_the_disclosure_counts() {
        assert!(include_str!("style.css").contains(&format!("tr:nth-child(n + {})", super::OPEN_ROWS + 1)));
    }
}
