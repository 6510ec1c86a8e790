mod cell;
mod column;
mod display;
mod keyed;
mod links;
mod pipes;
mod reshape;
mod sorting;
mod terminal;
mod view;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Facts, Preparation, Prepare, facts};
use crate::diagnostics::{Budget, Fault, Ledger};
use crate::drawing::copy::Part;
use crate::drawing::{Draw, Drawing, Html, Markdown, Terminal};
use crate::reading::Check;
use crate::reading::dataset::Target;
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Synonyms;
use crate::values::number::grouped;
use crate::values::{Format, Locale, Rich};
pub use cell::Cell;
pub use column::Align;
pub use display::CellDisplay;

const MAX_ROWS: usize = 2000;
const MAX_COLUMNS: usize = 40;
const CELLS: Budget = Budget { name: "table cells", limit: 200_000 };
/// A prefix or a suffix is sent once, and then read and wrapped as text in every cell of its column.
const AFFIXES: Budget = Budget { name: "bytes of prefixes and suffixes", limit: 600_000 };
/// From this many rows on, a table makes its card compact.
const DENSE_ROWS: usize = 10;

/// A table that the reader can sort, filter and copy as CSV.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Table {
    /// The headers. An empty list means no header row.
    #[schemars(length(max = MAX_COLUMNS), transform = crate::reading::schema::positional)]
    pub columns: Vec<String>,
    /// Each row is a list of cells. A cell is a value, null, or {value, tone?, href?, sort?}.
    #[schemars(length(max = MAX_ROWS), inner(length(max = MAX_COLUMNS)))]
    pub rows: Vec<Vec<Option<Cell>>>,
    /// For each column. Numbers align right by default.
    #[schemars(length(max = MAX_COLUMNS), transform = crate::reading::schema::positional)]
    pub align: Option<Vec<Align>>,
    /// A line under the table.
    pub caption: Option<Rich>,
    /// For each column, how its numbers are written, or null.
    #[schemars(length(max = MAX_COLUMNS))]
    pub formats: Option<Vec<Option<Format>>>,
    /// A last row, such as totals, that sorting leaves in place.
    #[schemars(length(max = MAX_COLUMNS))]
    pub footer: Option<Vec<Option<Cell>>>,
    /// For each column, or null: `badge` for states, in each cell's tone; `bar` or `heat` for numbers.
    #[schemars(length(max = MAX_COLUMNS))]
    pub display: Option<Vec<Option<CellDisplay>>>,
}

impl Table {
    /// A table with these headers and no rows yet.
    pub fn new<C: Into<String>>(columns: impl IntoIterator<Item = C>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Adds a row of literal values.
    #[must_use]
    pub fn with_row<C: Into<Cell>>(mut self, cells: impl IntoIterator<Item = C>) -> Self {
        self.rows.push(cells.into_iter().map(|cell| Some(cell.into())).collect());
        self
    }

    fn format(&self, column: usize) -> Option<&Format> {
        self.formats.as_ref()?.get(column)?.as_ref()
    }

    fn width(&self) -> usize {
        self.rows.iter().chain(&self.footer).map(Vec::len).fold(self.columns.len(), usize::max)
    }

    /// Gives the header and every row `width` cells.
    fn square(&mut self, width: usize, check: &mut Check) {
        let headers = self.columns.len();
        let expected = if headers == 0 { width } else { headers };
        let rows = self.rows.iter_mut().enumerate().map(|(index, row)| (Some(index), row));
        for (index, row) in rows.chain(self.footer.iter_mut().map(|row| (None, row))) {
            if row.len() != expected {
                let at = check.origin(&index.map_or("/footer".into(), |index| format!("/rows/{index}")));
                let remedy = if row.len() < expected { "it was padded" } else { "columns without a header were added" };
                check.repaired(&at, format_args!("the row has {} cells instead of {expected}; {remedy}", row.len()));
            }
            row.resize(width, None);
        }
        if headers > 0 {
            self.columns.resize(width, String::new());
        }
    }
}

fn spend_affixes(table: &Table, ledger: &mut Ledger) -> Result<(), Fault> {
    let affixes = table.formats.iter().flatten().flatten().flat_map(|format| [&format.prefix, &format.suffix]);
    let bytes = affixes.flatten().map(String::len).sum::<usize>() * table.rows.len();
    if bytes > ledger.left(&AFFIXES) {
        let (limit, name) = (grouped(AFFIXES.limit as f64), AFFIXES.name);
        return Err(Fault::limit(format!("the card's tables repeat over {limit} {name}; put the unit in the header")));
    }
    ledger.spend_output(&AFFIXES, bytes);
    Ok(())
}

fn spend_cells(ledger: &mut Ledger, budget: &Budget, cells: usize) -> Result<(), Fault> {
    let over =
        || Fault::limit(format!("the card's tables are over the limit of {} cells", grouped(budget.limit as f64)));
    ledger.spend(budget, cells).then_some(()).ok_or_else(over)
}

/// Takes away the entries of a per-column list that have no column.
fn trim<T>(list: &mut Option<Vec<T>>, name: &str, width: usize, check: &mut Check) {
    if let Some(list) = list.as_mut().filter(|list| list.len() > width) {
        let at = check.origin(&format!("/{name}/{width}"));
        check.ignored(
            &at,
            format_args!("\"{name}\" has {} entries for {width} columns; the rest are ignored", list.len()),
        );
        list.truncate(width);
    }
}

impl BlockType for Table {
    const FACTS: Facts = Facts {
        wide: true,
        from: Some(Target::Table),
        counts_own_values: true,
        picture_css: include_str!("picture.css"),
        synonyms: Synonyms {
            fields: &[
                ("rows", &["data", "items", "records", "values", "body"]),
                ("href", &["url", "link"]),
                ("sort", &["sortkey", "sortvalue"]),
            ],
            options: &[
                ("center", &["centre", "middle"]),
                ("left", &["start"]),
                ("right", &["end"]),
                ("badge", &["badges", "tag", "pill", "status"]),
                ("bar", &["bars", "progress"]),
                ("heat", &["heatmap"]),
                ("text", &["plain", "number", "none"]),
            ],
        },
        grows: Some("rows"),
        ..facts!("table", "columns[string],rows[[value]],caption?,display?[text|badge|bar|heat]")
    };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        if let Some(rows) = node.get("rows")
            && let Some(mut lines) = rows.as_str().and_then(pipes::read)
        {
            repair.repaired(&rows.at, "the Markdown table was read as \"columns\" and \"rows\"");
            let header: Vec<_> = lines.remove(0).iter().map(|cell| crate::values::marks::text_as_label(cell)).collect();
            rows.set(lines);
            node.insert_default("columns", header);
        }
        reshape::table(node, repair)
    }

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        let width = self.width();
        if width == 0 {
            return Err(Fault::unusable("the table has neither columns nor cells"));
        }
        let long_numbers = self.rows.iter().flatten().flatten().filter(|cell| cell.is_slow_to_print()).count();
        spend_cells(check, &CELLS, width * self.rows.len() + 3 * long_numbers)?;
        self.footer.take_if(|footer| footer.is_empty());
        self.square(width, check);
        trim(&mut self.align, "align", width, check);
        trim(&mut self.formats, "formats", width, check);
        trim(&mut self.display, "display", width, check);
        spend_affixes(self, check)?;
        links::check(self, check);
        Ok(())
    }

    fn items(&self) -> usize {
        self.rows.len()
    }

    fn dense(&self) -> bool {
        self.rows.len() >= DENSE_ROWS
    }

    fn least_width(&self) -> usize {
        (0..self.width()).map(|index| column::Column::of(self, index).least_width).sum::<usize>().max(160)
    }
}

impl Prepare for Table {
    fn prepare(table: &mut Arc<Self>, _: &mut Preparation) -> Result<Drawing, Fault> {
        let columns: Vec<_> = (0..table.width()).map(|index| column::Column::of(table, index)).collect();
        let texts = table.rows.iter().flat_map(|row| view::plain_row(row, Locale::En).chain(["\n".into()]));
        let part = columns.iter().all(|column| column.is_plain).then(|| Part::showing(texts)).flatten();
        Ok(Arc::new(DrawnTable { table: table.clone(), columns, part }))
    }
}

/// A table, and how each of its columns is set.
#[derive(Debug)]
struct DrawnTable {
    table: Arc<Table>,
    columns: Vec<column::Column>,
    /// The name of its body, if the Markdown for the copy button can point at it.
    part: Option<Part>,
}

impl Draw for DrawnTable {
    fn html(&self, html: &mut Html) {
        html.write(&view::View::of(self, html.locale).sortable());
    }

    fn markdown(&self, out: &mut Markdown) {
        view::View::of(self, out.locale).markdown(out);
    }

    fn terminal(&self, out: &mut Terminal) {
        terminal::write(self, out);
    }
}
