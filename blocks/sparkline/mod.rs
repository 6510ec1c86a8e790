//! Line charts, and their kin: areas, scatter and bubble charts, and radar charts.

mod radar;
mod reshape;
mod scatter;
mod terminal;

use std::fmt::Display;
use std::ops::RangeInclusive;

use askama::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Effect, Facts, facts};
use crate::diagnostics::Fault;
use crate::drawing::chart::{
    self, Across, Dataset, Guides, Margin, Paint, Plot, Readings, Series, SeriesKind, Stacking, Trace,
};
use crate::drawing::{Draw, Html, Markdown, Terminal};
use crate::reading::Check;
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Synonyms;
use crate::values::{Locale, Number, Tone, When};
use radar::Radar;
pub use scatter::ScatterPoint;

const MAX_POINTS: usize = 5000;

/// A line chart of a trend, in one series or several; or an area, scatter, bubble or radar chart.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sparkline {
    /// Null is a gap. Needed unless there is `series` or `points`.
    #[schemars(length(min = 1, max = MAX_POINTS))]
    pub values: Option<Vec<Option<Number>>>,
    /// One for each value; those that fit are shown under the chart. ISO dates make a time axis.
    #[schemars(length(max = MAX_POINTS), transform = crate::reading::schema::positional)]
    pub labels: Option<Vec<String>>,
    /// Shown above the chart.
    pub title: Option<String>,
    /// Of every value, such as `ms` or `$`.
    pub unit: Option<String>,
    /// Colours the line, or the first of several.
    pub tone: Option<Tone>,
    /// Instead of `values`: several lines.
    #[schemars(length(min = 1, max = 8))]
    pub series: Option<Vec<Series>>,
    /// A number, or an ISO date or time, for each value to stand at.
    #[schemars(length(max = MAX_POINTS), transform = crate::reading::schema::positional)]
    pub x: Option<Vec<When>>,
    /// Instead of `values`: a scatter or bubble chart.
    #[schemars(length(min = 1, max = MAX_POINTS))]
    pub points: Option<Vec<ScatterPoint>>,
    /// Stacks the series as areas.
    pub stacked: Option<bool>,
    /// `radar` has a spoke for each of 3 to 24 labels.
    pub shape: Option<LineShape>,
    /// The scale reaches at least this far.
    pub max: Option<Number>,
    /// Its marks and axes.
    #[serde(flatten)]
    pub guides: Guides,
}

/// A form of line chart that has no two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LineShape {
    /// A spoke for each label, and a closed line for each series.
    Radar,
}

impl Sparkline {
    /// How many labels a radar chart may have.
    pub(crate) const SPOKES: RangeInclusive<usize> = 3..=24;

    /// One line without gaps.
    pub fn new(values: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        Self { values: Some(Series::new("", values).values), ..Self::default() }
    }

    /// Several lines over the same labels.
    pub fn lines(
        labels: impl IntoIterator<Item = impl Into<String>>,
        series: impl IntoIterator<Item = Series>,
    ) -> Self {
        let labels = labels.into_iter().map(Into::into).collect();
        Self { labels: Some(labels), series: Some(series.into_iter().collect()), ..Self::default() }
    }

    /// A dot for each point.
    pub fn scatter(points: impl IntoIterator<Item = ScatterPoint>) -> Self {
        Self { points: Some(points.into_iter().collect()), ..Self::default() }
    }

    fn runs(&self) -> impl Iterator<Item = &Vec<Option<Number>>> {
        self.values.iter().chain(self.series.iter().flatten().map(|series| &series.values))
    }

    fn count(&self) -> usize {
        self.runs().map(Vec::len).max().unwrap_or(0)
    }

    fn data(&self, locale: Locale) -> Dataset<'_> {
        let mut data = Dataset::new(self.title.as_deref(), self.unit.as_deref(), locale).with_guides(&self.guides);
        data.max = self.max.map(f64::from);
        if let Some(points) = &self.points {
            return scatter::data(data, points, self.tone);
        }
        data.stacking = Stacking::when(self.stacked == Some(true));
        let kind = if self.stacked == Some(true) { SeriesKind::Area } else { SeriesKind::Line };
        let mut data = data.with_series(self.labels.as_deref(), self.series.as_deref().unwrap_or_default(), kind);
        data.traces.extend(self.values.iter().map(|values| Trace::new(None, kind, values.iter().copied())));
        if let Some(first) = data.traces.first_mut().filter(|first| first.paint == Paint::Series(0)) {
            first.paint = Paint::new(self.tone, 0);
        }
        match self.shape {
            Some(LineShape::Radar) => radar::share_one_axis(&mut data),
            None => self.place(&mut data),
        }
        data
    }

    /// Puts the points where `x` says, or where labels that are dates do.
    fn place(&self, data: &mut Dataset) {
        let readings = match &self.x {
            Some(xs) => Readings::of(xs.iter()),
            None if data.labels.len() == data.len() => Readings::of_labels(data.labels.iter().map(|label| &**label)),
            None => None,
        };
        let Some(readings) = readings else { return };
        if let Some(xs) = self.x.as_ref().filter(|_| data.labels.is_empty()) {
            data.labels = scatter::written(xs.iter(), &readings, data.locale).map(|x| x.into_owned().into()).collect();
        }
        let has_columns = data.traces.iter().any(|trace| trace.kind == SeriesKind::Bars);
        let margin = if has_columns { Margin::Columns } else { Margin::Slim };
        data.place_on(Across::new(&readings, &self.guides, margin, data.locale));
    }

    fn check_x(&mut self, check: &mut Check) {
        let Some(xs) = &self.x else { return };
        if self.shape.is_some() || Readings::of(xs.iter()).is_none() {
            if self.labels.is_some() {
                return chart::ignore(&mut self.x, "x", "it takes numbers, or ISO dates or times", check);
            }
            self.labels = self.x.take().map(|xs| xs.iter().map(When::to_string).collect());
            let at = check.origin("/x");
            check.repaired(&at, "\"x\" was read as \"labels\"");
        } else if xs.len() != self.count() || self.labels.as_ref().is_some_and(|labels| labels.len() > xs.len()) {
            let (at, sent, count) = (check.origin("/x"), xs.len(), self.count());
            check.skipped(&at, format_args!("\"x\" has {sent} places for {count} values, so they are evenly spaced"));
            self.x = None;
        }
    }

    fn check_lines(&mut self, check: &mut Check) -> Result<(), Fault> {
        chart::require_a_value(self.runs().flatten().copied())?;
        self.check_x(check);
        let count = self.count();
        if !Self::SPOKES.contains(&count.max(self.labels.as_ref().map_or(0, Vec::len))) {
            chart::ignore(&mut self.shape, "shape", "a radar chart has 3 to 24 spokes", check);
        }
        if self.shape.is_some() && self.stacked == Some(true) {
            chart::ignore(&mut self.stacked, "stacked", "a radar chart has no stacks", check);
        }
        // Two labels on a long line name its ends, not its first two points.
        if let Some(labels) = self.labels.as_mut().filter(|labels| labels.len() == 2 && count > 4) {
            labels.resize(count, String::new());
            labels.swap(1, count - 1);
            let at = check.origin("/labels");
            check.repaired(&at, format_args!("2 labels for {count} values were read as the first and the last"));
        }
        Ok(())
    }
}

#[derive(Template)]
#[template(path = "sparkline/template.html")]
struct View<'a, T: Display> {
    data: &'a Dataset<'a>,
    drawing: T,
}

impl BlockType for Sparkline {
    const FACTS: Facts = Facts {
        aliases: &["series", "line", "linechart", "area", "areachart", "scatter", "scatterplot", "bubble", "radar"],
        presets: reshape::KINDS,
        effects: &[Effect::Draw, Effect::Flow],
        plain_labels: true,
        from: Some(crate::reading::dataset::Target::Lines),
        css: &[chart::CSS, include_str!("style.css")],
        picture_css: include_str!("picture.css"),
        synonyms: Synonyms { fields: reshape::FIELDS, options: chart::kinds::OPTIONS },
        keyframes: include_str!("keyframes.css"),
        ..facts!(
            "sparkline",
            "values[number]|series[{name,values}]|points[{x,y,label?,size?}],labels?,xLabel?,yLabel?,title?,unit?,marks?[{y|x,label}],shape?:radar; a line or scatter chart"
        )
    };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        reshape::reshape(node, repair)
    }

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        let forms =
            [("values", self.values.is_some()), ("series", self.series.is_some()), ("points", self.points.is_some())];
        let [_, keeps_series, keeps_points] = chart::keep_one_form(forms, check)?;
        self.series.take_if(|_| !keeps_series);
        self.points.take_if(|_| !keeps_points);
        scatter::check(self, check)?;
        if self.points.is_none() {
            self.check_lines(check)?;
        }
        if self.guides.needs_review() {
            let review = self.data(Locale::En).review(self.shape.is_some());
            self.guides.settle(review, check);
        }
        Ok(())
    }

    fn least_width(&self) -> usize {
        chart::LEAST_WIDTH
    }
}

impl Draw for Sparkline {
    fn html(&self, html: &mut Html) {
        let data = &self.data(html.locale);
        match (&self.points, self.shape) {
            (Some(points), _) => html.write(&View { data, drawing: scatter::plot(data, points) }),
            (None, Some(LineShape::Radar)) => html.write(&View { data, drawing: Radar::new(data) }),
            (None, None) => html.write(&View { data, drawing: Plot::new(data, data.locale.text("sparkline.name")) }),
        }
    }

    fn markdown(&self, out: &mut Markdown) {
        self.data(out.locale).markdown(out);
    }

    fn terminal(&self, out: &mut Terminal) {
        let data = self.data(out.locale);
        data.terminal_title(out);
        match (&self.points, self.shape) {
            (Some(_), _) => terminal::cloud(&data, out),
            (None, Some(LineShape::Radar)) => terminal::spokes(&data, out),
            (None, None) => terminal::strips(&data, out),
        }
        data.terminal_guides(out);
    }
}
