//! Numbers as readers see them: no float noise, grouped, or compact by locale.

mod decimal;
mod precision;

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::values::Locale;
pub(crate) use decimal::Decimal;
use precision::without_noise;
pub(crate) use precision::{denoise, is_long, places};

/// A number in a chart. A whole one is written without a decimal point.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
#[serde(transparent)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Value::from(*self).serialize(serializer)
    }
}

impl From<Number> for Value {
    fn from(Number(value): Number) -> Self {
        whole(value).map_or(value.into(), Value::from)
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self(value)
    }
}

/// An integer past 2^53 becomes the nearest value that a float can hold.
macro_rules! from_integers {
    ($($integer:ty),+) => {$(
        impl From<$integer> for Number {
            fn from(value: $integer) -> Self {
                Self(value as f64)
            }
        }
    )+};
}
from_integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

/// `0.1_f32` becomes 0.1, and not the 0.10000000149011612 that a cast gives.
impl From<f32> for Number {
    fn from(value: f32) -> Self {
        Self(value.to_string().parse().unwrap_or(value.into()))
    }
}

impl From<Number> for f64 {
    fn from(Number(value): Number) -> Self {
        value
    }
}

impl JsonSchema for Number {
    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number" })
    }
}

/// The value as an integer, if it is one that a float holds exactly.
fn whole(value: f64) -> Option<i64> {
    (value.fract() == 0.0 && value.abs() <= 9_007_199_254_740_992.0).then_some(value as i64)
}

/// Every digit but noise: `0.30000000000000004` is `0.3`. Only very large and very small values get an exponent.
pub(crate) fn plain(value: f64) -> String {
    if let Some(whole) = whole(value) {
        return whole.to_string();
    }
    if !(1e-7..1e21).contains(&value.abs()) {
        return format!("{:e}", without_noise(value));
    }
    // This writes the same digits several times as fast, but turns to an exponent sooner.
    let is_usual = (1e-4..1e15).contains(&value.abs());
    let short = if is_usual { zmij::Buffer::new().format_finite(value).to_owned() } else { value.to_string() };
    if short.len() <= 15 { short } else { without_noise(value).to_string() }
}

/// A JSON number with every digit of an integer.
pub(crate) fn exact(number: &serde_json::Number) -> String {
    match number.as_f64() {
        Some(value) if number.is_f64() => plain(value),
        _ => number.to_string(),
    }
}

/// As [`plain`], with thousands separated.
pub(crate) fn grouped(value: f64) -> String {
    if value.abs() < 999.0 { plain(value) } else { group_digits(&plain(value)) }
}

/// Separates the thousands of a number that is already text.
pub(crate) fn group_digits(number: &str) -> String {
    let start = usize::from(number.starts_with('-'));
    let end = number.find(['.', 'e']).unwrap_or(number.len());
    let mut grouped = String::with_capacity(number.len() + 6);
    for (index, c) in number.char_indices() {
        if index > start && index < end && (end - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(c);
    }
    grouped
}

/// Rounds halves away from zero, as people do: 1.005 to two places is 1.01.
pub(crate) fn round(value: f64, decimals: u8) -> f64 {
    let scale = 10f64.powi(decimals.into());
    let scaled = value * scale;
    if scaled.abs() < 1e14 { denoise(scaled).round() / scale + 0.0 } else { value }
}

/// Exactly `decimals` places, with thousands separated.
pub(crate) fn fixed(value: f64, decimals: u8) -> String {
    if value.abs() >= 1e21 {
        return plain(value);
    }
    group_digits(&format!("{:.*}", usize::from(decimals), round(value, decimals)))
}

/// `1.2M` or `120万`, to one decimal place.
pub(crate) fn compact(value: f64, locale: Locale) -> String {
    compact_to(value, locale, None)
}

/// As [`compact`], to a given number of places.
pub(crate) fn compact_to(value: f64, locale: Locale, decimals: Option<u8>) -> String {
    let step: f64 = locale.text("number.compactStep").parse().unwrap_or(1e3);
    let marks = std::iter::once("").chain(locale.text("number.compactMarks").split(' '));
    let mut scaled = value;
    for mark in marks {
        // Below one, a single place would round the value away.
        let own_places = if scaled.abs() < 1.0 && scaled != 0.0 { 1.0 - scaled.abs().log10().floor() } else { 1.0 };
        let rounded = round(scaled, decimals.unwrap_or(own_places as u8));
        if rounded.abs() < step {
            return locale
                .digits(decimals.map_or_else(|| plain(rounded), |places| fixed(rounded, places)))
                .into_owned()
                + mark;
        }
        scaled /= step;
    }
    locale.digits(format!("{value:.1e}").replace(".0e", "e")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_without_float_noise() {
        let printed = [0.1 + 0.2, -0.0, 1e21, 1.5e-9, 1234.5, f64::MAX].map(plain);
        assert_eq!(printed, ["0.3", "0", "1e21", "1.5e-9", "1234.5", "1.7976931348623157e308"]);
    }

    #[test]
    fn short_fractions_keep_their_digits_at_every_size() {
        for (digits, power) in [1, 25, 573, 999_999].into_iter().flat_map(|n| (-7..12).map(move |power| (n, power))) {
            let value: f64 = format!("-{digits}e{power}").parse().unwrap();
            assert_eq!(plain(value), value.to_string());
        }
    }

    #[test]
    fn groups_and_rounds() {
        assert_eq!([-123_456.789, 999.0, 1000.0].map(grouped), ["-123,456.789", "999", "1,000"]);
        assert_eq!(
            [fixed(1.005, 2), fixed(2.5, 0), fixed(-0.001, 1), fixed(1_284_530.4, 0)],
            ["1.01", "3", "0.0", "1,284,530"]
        );
    }

    #[test]
    fn compacts_by_locale() {
        let english = [1_200_000.0, 999_960.0, 950.0, -15_300.0, 0.0123, 3e18].map(|value| compact(value, Locale::En));
        assert_eq!(english, ["1.2M", "1M", "950", "-15.3K", "0.012", "3e18"]);
        assert_eq!([1_200_000.0, 9500.0, 2.5e8].map(|value| compact(value, Locale::Zh)), ["120万", "9500", "2.5亿"]);
    }
}
