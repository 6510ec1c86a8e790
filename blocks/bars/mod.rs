//! Bars and columns, and their kin: funnels, waterfalls and histograms.

mod funnel;
mod histogram;
mod reshape;
mod rows;
mod terminal;
mod waterfall;

use askama::Template;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Effect, Facts, facts};
use crate::diagnostics::Fault;
use crate::drawing::chart::{self, DataPoint, Dataset, Guides, Plot, Series, SeriesKind, Stacking, Steps};
use crate::drawing::{Draw, Html, Markdown, Terminal};
use crate::reading::Check;
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Synonyms;
use crate::values::{Locale, Number};
use rows::Rows;

const MAX_BARS: usize = 200;
const MAX_SAMPLES: usize = 20_000;

/// A bar chart that compares values, in one series or several; or a funnel, waterfall or histogram.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Bars {
    /// One bar each. Needed unless there is `series` or `samples`.
    #[schemars(length(min = 1, max = MAX_BARS))]
    pub items: Option<Vec<DataPoint>>,
    /// Shown above the chart.
    pub title: Option<String>,
    /// Of every value, such as `ms` or `$`.
    pub unit: Option<String>,
    /// The scale reaches at least this far.
    pub max: Option<Number>,
    /// `horizontal` by default, except for a waterfall, a histogram, or with a line or a second axis.
    pub direction: Option<BarDirection>,
    /// With `series`: the name of each group of bars.
    #[schemars(length(max = MAX_BARS), transform = crate::reading::schema::positional)]
    pub labels: Option<Vec<String>>,
    /// Instead of `items`: several values for each label.
    #[schemars(length(min = 1, max = 8), transform = limit_values)]
    pub series: Option<Vec<Series>>,
    /// Stacks the series instead of setting them side by side.
    pub stacked: Option<bool>,
    /// Stacks that fill 100%.
    pub normalized: Option<bool>,
    /// For one series.
    pub shape: Option<BarShape>,
    /// Instead of `items`: raw values to count in a histogram.
    #[schemars(length(min = 1, max = MAX_SAMPLES))]
    pub samples: Option<Vec<Number>>,
    /// How many bars a histogram has.
    #[schemars(range(min = 1, max = histogram::MAX_BINS))]
    pub bins: Option<u8>,
    /// Its marks and axes.
    #[serde(flatten)]
    pub guides: Guides,
}

/// How the bars of one series relate to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BarShape {
    /// Each is a step, with its share of the one before.
    Funnel,
    /// Each is a change, and starts where the one before ended.
    Waterfall,
}

/// Which way bars grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BarDirection {
    /// A row for each label.
    #[default]
    Horizontal,
    /// Columns. They turn into rows at widths where their names would not fit under them.
    Vertical,
}

/// A series of bars is shorter than one of a line may be.
fn limit_values(series: &mut Schema) {
    if let Some(limit) = series.pointer_mut("/items/properties/values/maxItems") {
        *limit = MAX_BARS.into();
    }
}

impl Bars {
    /// A bar for each label and value.
    pub fn new(items: impl IntoIterator<Item = (impl Into<String>, impl Into<Number>)>) -> Self {
        let items = items.into_iter().map(|(label, value)| DataPoint::new(label, value));
        Self { items: Some(items.collect()), ..Self::default() }
    }

    /// A group of bars for each label.
    pub fn grouped(
        labels: impl IntoIterator<Item = impl Into<String>>,
        series: impl IntoIterator<Item = Series>,
    ) -> Self {
        let labels = labels.into_iter().map(Into::into).collect();
        Self { labels: Some(labels), series: Some(series.into_iter().collect()), ..Self::default() }
    }

    /// A histogram of raw values.
    pub fn histogram(samples: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        Self { samples: Some(samples.into_iter().map(Into::into).collect()), ..Self::default() }
    }

    fn data(&self, locale: Locale) -> Dataset<'_> {
        let mut data = Dataset::new(self.title.as_deref(), self.unit.as_deref(), locale).with_guides(&self.guides);
        (data.max, data.stacking) = (self.max.map(f64::from), Stacking::when(self.stacked == Some(true)));
        let mut data = match (&self.items, &self.series, &self.samples) {
            (Some(items), ..) => data.with_points(items),
            (_, Some(series), _) => data.with_series(self.labels.as_deref(), series, SeriesKind::Bars),
            (.., samples) => histogram::count(data, samples.as_deref().unwrap_or_default(), self.bins),
        };
        match self.shape {
            Some(BarShape::Funnel) => funnel::compare_steps(&mut data),
            Some(BarShape::Waterfall) => waterfall::float(&mut data, self.items.as_deref().unwrap_or_default()),
            None if self.normalized == Some(true) => data.normalize(),
            None => {}
        }
        data
    }

    fn is_funnel(&self) -> bool {
        self.shape == Some(BarShape::Funnel)
    }

    fn has_columns(&self, data: &Dataset) -> bool {
        let by_default = self.shape.is_some() || self.samples.is_some();
        let is_asked = self.direction.map_or(by_default, |direction| direction == BarDirection::Vertical);
        is_asked && !self.is_funnel() || !data.has_only_bars()
    }

    /// What a screen reader calls it.
    fn name(&self, has_columns: bool, locale: Locale) -> &'static str {
        match self.shape {
            Some(BarShape::Funnel) => locale.text("bars.funnelName"),
            Some(BarShape::Waterfall) => locale.text("bars.waterfallName"),
            None if self.samples.is_some() => locale.text("bars.histogramName"),
            None if has_columns => locale.text("bars.columnsName"),
            None => locale.text("bars.name"),
        }
    }

    /// Drops a shape, or stacks that fill, where the data cannot have them.
    fn check_shape(&mut self, check: &mut Check) {
        let series = self.series.as_deref().unwrap_or_default();
        let is_bars = |series: &&Series| series.kind.is_none_or(|kind| kind == SeriesKind::Bars);
        let values = series.iter().filter(is_bars).flat_map(|series| series.values.iter().flatten());
        let has_negatives = values.chain(self.items.iter().flatten().map(|item| &item.value)).any(|it| it.0 < 0.0);
        let (stacks, others) = (series.iter().filter(is_bars).count(), series.iter().filter(|it| !is_bars(it)).count());
        if stacks > 1 || others > 0 || self.samples.is_some() {
            chart::ignore(&mut self.shape, "shape", "it takes one series of bars", check);
        } else if self.is_funnel() && has_negatives {
            chart::ignore(&mut self.shape, "shape", "a funnel has no negative steps", check);
        }
        if self.normalized == Some(true) && (has_negatives || stacks == 0 || self.shape.is_some()) {
            chart::ignore(&mut self.normalized, "normalized", "it takes \"series\" with no negative value", check);
            self.stacked = self.stacked.or((stacks > 1).then_some(true));
        }
        if self.samples.is_none() {
            chart::ignore(&mut self.bins, "bins", "it goes with \"samples\"", check);
        }
    }

    /// Under rows, values run along what a model may well call x.
    fn turn_marks(&mut self, check: &mut Check) {
        let data = self.data(Locale::En);
        let is_value =
            |mark: &chart::ChartMark| mark.y.is_none() && mark.x.as_ref().is_some_and(|x| data.locate(x).is_none());
        let has_rows = !self.has_columns(&data);
        let turned: Vec<_> = self.guides.marks.iter().flatten().map(|mark| has_rows && is_value(mark)).collect();
        for (index, mark) in self.guides.marks.iter_mut().flatten().enumerate().filter(|(index, _)| turned[*index]) {
            let Some(value) = mark.x.as_ref().and_then(|x| x.number()) else { continue };
            (mark.x, mark.y) = (None, Some(value.into()));
            let at = check.origin(&format!("/marks/{index}/x"));
            check.repaired(&at, "\"x\" is no label, so it was read as the value \"y\"");
        }
    }
}

#[derive(Template)]
#[template(path = "bars/template.html")]
struct View<'a> {
    data: &'a Dataset<'a>,
    columns: Option<Plot<'a>>,
    rows: Option<Rows>,
}

impl BlockType for Bars {
    const FACTS: Facts = Facts {
        aliases: &["bar", "barchart", "column", "columnchart", "combo", "funnel", "waterfall", "histogram"],
        presets: reshape::KINDS,
        effects: &[Effect::Sweep],
        plain_labels: true,
        from: Some(crate::reading::dataset::Target::Bars),
        css: &[chart::CSS, include_str!("style.css")],
        picture_css: include_str!("picture.css"),
        synonyms: Synonyms { fields: reshape::FIELDS, options: chart::kinds::OPTIONS },
        keyframes: include_str!("keyframes.css"),
        ..facts!(
            "bars",
            "items[{label,value,total?}]|labels+series[{name,values,kind?:line,axis?:right}]|samples[number],title?,unit?,stacked?,normalized?,shape?:funnel|waterfall"
        )
    };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        reshape::reshape(node, repair)
    }

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        let forms =
            [("items", self.items.is_some()), ("series", self.series.is_some()), ("samples", self.samples.is_some())];
        let [_, keeps_series, keeps_samples] = chart::keep_one_form(forms, check)?;
        self.series.take_if(|_| !keeps_series);
        self.samples.take_if(|_| !keeps_samples);
        if let Some(series) = &self.series {
            chart::require_a_value(series.iter().flat_map(|series| &series.values).copied())?;
        } else if self.labels.take().is_some() {
            let at = check.origin("/labels");
            check.ignored(&at, "\"labels\" goes with \"series\"; each of \"items\" has its own label");
        }
        self.check_shape(check);
        if let Some(items) = self.items.as_mut().filter(|_| self.shape == Some(BarShape::Waterfall)) {
            waterfall::find_totals(items, check);
        }
        if self.guides.needs_review() {
            self.turn_marks(check);
            let review = self.data(Locale::En).review(self.shape.is_some());
            self.guides.settle(review, check);
        }
        Ok(())
    }

    fn items(&self) -> usize {
        let lengths = self.series.iter().flatten().map(|series| series.values.len());
        lengths.chain(self.items.iter().map(Vec::len)).chain(self.labels.iter().map(Vec::len)).max().unwrap_or(1)
    }

    fn least_width(&self) -> usize {
        chart::LEAST_WIDTH
    }
}

impl Draw for Bars {
    fn html(&self, html: &mut Html) {
        let data = self.data(html.locale);
        let columns = self.has_columns(&data).then(|| Plot::or_rows(&data, self.name(true, html.locale)));
        let steps = columns.as_ref().map_or(Steps::ALL, |columns| columns.steps.others());
        let rows = (!steps.is_empty()).then(|| {
            let mut rows = Rows::new(&data, self.name(false, html.locale), steps);
            if self.is_funnel() {
                funnel::centre(&mut rows, &data);
            }
            rows
        });
        html.write(&View { data: &data, columns, rows });
    }

    fn markdown(&self, out: &mut Markdown) {
        self.data(out.locale).markdown(out);
    }

    fn terminal(&self, out: &mut Terminal) {
        let data = self.data(out.locale);
        data.terminal_title(out);
        terminal::write(&data, out);
        data.terminal_guides(out);
    }
}
