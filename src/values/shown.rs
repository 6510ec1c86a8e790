//! Values that appear as they were given, and the formats that numbers among them may have.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::values::Locale;
use crate::values::number::{self, Decimal};

/// The value of a metric, a fact or a table cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shown {
    /// Text, even if it looks like a number. A number with more digits than a float holds is read as this.
    Text(String),
    /// A number. An integer keeps every digit.
    Number(serde_json::Number),
    /// `true` or `false`.
    Flag(bool),
}

impl Shown {
    /// The same value for a place where marks count, with its text kept literal.
    pub(crate) fn without_marks(self) -> Self {
        match self {
            Self::Text(text) => Self::Text(crate::values::marks::escape(&text)),
            other => other,
        }
    }

    /// The value as the reader sees it. A format applies to a number, and to text that is a plain one.
    #[inline]
    pub(crate) fn text(&self, format: Option<&Format>, locale: Locale) -> Cow<'_, str> {
        match (self, format) {
            (Self::Text(text), None) => text.into(),
            _ => self.written(format, locale),
        }
    }

    fn written(&self, format: Option<&Format>, locale: Locale) -> Cow<'_, str> {
        let unformatted = match self {
            Self::Text(text) => Cow::from(text),
            Self::Number(value) => number::exact(value).into(),
            Self::Flag(flag) => flag.to_string().into(),
        };
        match format {
            Some(format) if self.is_number() => format.apply(unformatted.trim(), locale).into(),
            _ if matches!(self, Self::Number(_)) => locale.digits(unformatted),
            _ => unformatted,
        }
    }

    /// Whether it is a number, or text such as `1234.50`. Neither `007` nor the hash `12e345` is one.
    pub(crate) fn is_number(&self) -> bool {
        match self {
            Self::Text(text) => Decimal::parse(text.trim()).is_some() || number::is_long(text),
            other => matches!(other, Self::Number(_)),
        }
    }
}

impl From<&str> for Shown {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Shown {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<bool> for Shown {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<f64> for Shown {
    fn from(value: f64) -> Self {
        serde_json::Number::from_f64(value).map_or_else(|| Self::Text(value.to_string()), Self::Number)
    }
}

macro_rules! from_integers {
    ($($integer:ty),+) => {$(
        impl From<$integer> for Shown {
            fn from(value: $integer) -> Self {
                Self::Number(value.into())
            }
        }
    )+};
}
from_integers!(i32, i64, u32, u64, usize);

impl JsonSchema for Shown {
    fn schema_name() -> Cow<'static, str> {
        "Shown".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number", "boolean"] })
    }
}

/// How a number is written. Its digits are grouped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Format {
    /// Places after the decimal point.
    #[schemars(range(max = 12))]
    pub decimals: Option<u8>,
    /// Shows 0.45 as 45%.
    pub percent: Option<bool>,
    /// Shows 1200000 as 1.2M, or 120万.
    pub compact: Option<bool>,
    /// Before the digits, such as `$`.
    #[schemars(length(max = 40))]
    pub prefix: Option<String>,
    /// After the digits, such as ` ms`.
    #[schemars(length(max = 40))]
    pub suffix: Option<String>,
}

impl Format {
    pub(crate) fn apply(&self, number: &str, locale: Locale) -> String {
        self.around(&self.digits(number, self.percent == Some(true), locale))
    }

    /// Written digits with the prefix, the percent sign and the suffix.
    pub(crate) fn around(&self, digits: &str) -> String {
        let percent = self.percent == Some(true);
        let (sign, digits) = digits.split_at(usize::from(digits.starts_with('-')));
        let [prefix, suffix] = [&self.prefix, &self.suffix].map(|affix| affix.as_deref().unwrap_or_default());
        format!("{sign}{prefix}{digits}{}{suffix}", if percent { "%" } else { "" })
    }

    fn digits(&self, number: &str, percent: bool, locale: Locale) -> String {
        let is_compact = self.compact == Some(true);
        let float = || number.parse().map(|value: f64| if percent { value * 100.0 } else { value }).ok();
        let decimal = Decimal::parse(number).map(|decimal| if percent { decimal.in_percent() } else { decimal });
        if (is_compact || decimal.is_none())
            && let Some(value) = float().filter(|value| value.is_finite())
        {
            let written = match self.decimals {
                _ if is_compact => return number::compact_to(value, locale, self.decimals),
                Some(places) => number::fixed(value, places),
                None if percent => number::plain(format!("{value:.1e}").parse().unwrap_or(value)),
                None => number::grouped(value),
            };
            return locale.digits(written).into_owned();
        }
        let written = match (decimal, self.decimals) {
            (Some(decimal), Some(places)) => decimal.rounded(places.into()),
            (Some(decimal), None) if percent => decimal.brief(),
            (Some(decimal), None) => decimal,
            // What is left is a percentage too large for a float.
            (None, _) => return format!("100 × {number}"),
        };
        locale.digits(number::group_digits(&written.to_string())).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn formats_numbers_and_leaves_other_text_alone() {
        let cases = [
            (json!(-1234.5), json!({"decimals": 2, "prefix": "$"}), "-$1,234.50"),
            (json!(0.073), json!({"percent": true}), "7.3%"),
            (json!(1_200_000), json!({"compact": true, "suffix": " users"}), "1.2M users"),
            (json!(u64::MAX), json!({"decimals": 1}), "18,446,744,073,709,551,615.0"),
            (json!("007"), json!({"decimals": 2}), "007"),
            (json!("12e34"), json!({"decimals": 2}), "12e34"),
            (json!("3 of 4"), json!({"prefix": "$"}), "3 of 4"),
            (json!("-9999.995"), json!({"decimals": 2, "prefix": "$"}), "-$10,000.00"),
            (json!("1200.10"), json!({}), "1,200.10"),
            (json!("2500000"), json!({"compact": true}), "2.5M"),
            (json!("98765432109876543210.125"), json!({"decimals": 2}), "98,765,432,109,876,543,210.13"),
            (json!(98_765_432_109_876.55), json!({"decimals": 4}), "98,765,432,109,876.5500"),
            (json!(-0.001), json!({"decimals": 1}), "0.0"),
            (json!(1e-9), json!({"decimals": 1}), "0.0"),
        ];
        for (value, format, text) in cases {
            let (value, format): (Shown, Format) = (from_value(value).unwrap(), from_value(format).unwrap());
            assert_eq!(value.text(Some(&format), Locale::En), text);
        }
    }

    #[test]
    fn a_percentage_is_brief_but_never_falsely_all_or_nothing() {
        let format = Format { percent: Some(true), ..Format::default() };
        let print = |value: f64| Shown::from(value).text(Some(&format), Locale::En).into_owned();
        assert_eq!(
            [2.0 / 3.0, 0.1275, -0.031_415_9, 0.000_012_345, 0.999_987_6, 1.000_312, 0.299_999, 12.0, 1.234_5e-12]
                .map(print),
            ["66.7%", "12.75%", "-3.14%", "0.0012%", "99.999%", "100.03%", "30%", "1,200%", "1.2e-10%"]
        );
    }
}
