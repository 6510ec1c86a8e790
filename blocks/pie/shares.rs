//! A pie's items as shares of their total, and as the slices and legend lines that show them.

use std::f64::consts::TAU;

use crate::Locale;
use crate::chart::{DataPoint, Paint, figures};
use crate::number::{fixed, grouped};

/// In units of the `viewBox`, whose centre is the origin.
const RADIUS: i32 = 1000;
const HOLE: i32 = 660;

/// Works out and writes shares of one total.
pub(super) struct Shares {
    largest: f64,
    /// In multiples of the largest value, so that it is finite.
    total: f64,
    places: u8,
}

impl Shares {
    pub fn new(items: &[DataPoint]) -> Self {
        let values = || items.iter().map(|item| item.value.0).filter(|&value| value > 0.0);
        let largest = values().reduce(f64::max).unwrap_or(1.0);
        let total = values().map(|value| value / largest).sum::<f64>().max(1.0);
        Self { largest, total, places: values().any(|value| value / largest / total < 0.0099).into() }
    }

    pub fn fraction(&self, items: &[&DataPoint]) -> f64 {
        items.iter().map(|item| item.value.0 / self.largest).sum::<f64>() / self.total
    }

    /// The share of some items together. Only nothing is 0%, and only everything is 100%.
    pub fn write(&self, items: &[&DataPoint]) -> String {
        match self.fraction(items) * 100.0 {
            ..0.05 if items.iter().any(|item| item.value.0 > 0.0) => "<0.1%".into(),
            99.95.. if self.places > 0 => ">99.9%".into(),
            percent => fixed(percent, self.places) + "%",
        }
    }
}

/// A line of the legend.
pub(super) struct Entry<'a> {
    pub label: &'a str,
    pub figure: String,
    /// The value, where the figure rounds it.
    pub exact: Option<String>,
    pub share: String,
    /// None for the items that are drawn as "Other".
    pub slice: Option<Slice>,
}

pub(super) struct Slice {
    pub paint: Paint,
    pub path: String,
}

/// The drawn entries first, in the order of their slices.
pub(super) fn legend(items: &[DataPoint], is_donut: bool, locale: Locale) -> Vec<Entry<'_>> {
    let shares = Shares::new(items);
    let mut order: Vec<_> = items.iter().collect();
    let is_folded = order.len() > Paint::COLOURS;
    if is_folded {
        order.sort_by(|a, b| b.value.0.total_cmp(&a.value.0));
    }
    let mut lines: Vec<_> = order.chunks(1).map(|item| (item[0].label.as_str(), item[0].tone, item)).collect();
    if is_folded {
        let last = Paint::COLOURS - 1;
        lines.insert(last, (locale.pick("Other", "其他"), None, &order[last..]));
    }
    let values: Vec<f64> = lines.iter().map(|(.., items)| items.iter().map(|item| item.value.0).sum()).collect();
    let figures = figures::alike(&values, 11, locale);
    let mut turned = 0.0;
    let entry = |(index, ((label, tone, items), figure)): (usize, ((_, _, &[&DataPoint]), String))| {
        let slice = (index < Paint::COLOURS).then(|| {
            let start = turned;
            turned += shares.fraction(items);
            Slice { paint: Paint::new(tone, index), path: sector(start, turned, is_donut) }
        });
        let exact = values[index].is_finite().then(|| grouped(values[index]));
        Entry {
            label,
            exact: exact.filter(|exact| !figure.starts_with(exact)),
            figure,
            share: shares.write(items),
            slice,
        }
    };
    lines.into_iter().zip(figures).enumerate().map(entry).collect()
}

/// Path data from `start` to `end`, in turns clockwise from the top. Each edge is two arcs, since
/// one whose ends meet draws nothing.
fn sector(start: f64, end: f64, is_donut: bool) -> String {
    let point = |radius: i32, turn: f64| {
        let (sin, cos) = (turn * TAU).sin_cos();
        format!("{} {}", (sin * f64::from(radius)).round() as i32, (-cos * f64::from(radius)).round() as i32)
    };
    let edge = |radius, to, sweep: u8| {
        let arc = |turn| format!("A{radius} {radius} 0 0 {sweep} {}", point(radius, turn));
        arc(start.midpoint(end)) + &arc(to)
    };
    let outer = format!("M{}{}", point(RADIUS, start), edge(RADIUS, end, 1));
    // A whole circle has no seam.
    match (is_donut, end - start > 1.0 - 1e-9) {
        (true, is_whole) => {
            format!("{outer}{}{}{}Z", if is_whole { 'M' } else { 'L' }, point(HOLE, end), edge(HOLE, start, 0))
        }
        (false, true) => outer,
        (false, false) => outer + "L0 0Z",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(values: &[f64]) -> Vec<DataPoint> {
        values.iter().map(|&value| DataPoint::new(value.to_string(), value)).collect()
    }

    fn shares(values: &[f64]) -> Vec<String> {
        legend(&points(values), true, Locale::En).into_iter().map(|entry| entry.share).collect()
    }

    #[test]
    fn shares_never_round_to_all_or_nothing() {
        assert_eq!(shares(&[3.0, 1.0, 0.0]), ["75%", "25%", "0%"]);
        assert_eq!(shares(&[995.0, 5.0]), ["99.5%", "0.5%"]);
        assert_eq!(shares(&[1e300, 1e-300]), [">99.9%", "<0.1%"]);
        assert_eq!(shares(&[f64::MAX, f64::MAX]), ["50%", "50%"]);
    }

    #[test]
    fn a_ninth_item_folds_the_smallest_into_other() {
        let items = points(&[1.0, 9.0, 2.0, 8.0, 3.0, 7.0, 4.0, 6.0, 5.0]);
        let entries = legend(&items, true, Locale::En);
        let labels: Vec<_> = entries.iter().map(|entry| entry.label).collect();
        assert_eq!(labels, ["9", "8", "7", "6", "5", "4", "3", "Other", "2", "1"]);
        assert_eq!(entries.iter().filter(|entry| entry.slice.is_some()).count(), 8);
        assert_eq!(entries[7].figure, "3");
        assert!(legend(&items[..8], true, Locale::En).iter().all(|entry| entry.label != "Other"));
    }
}
