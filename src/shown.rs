//! Values that appear as they were given, and the formats that numbers among them may have.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{Locale, number};

/// The value of a metric, a fact or a table cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shown {
    /// Text, even if it looks like a number.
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
            Self::Text(text) => Self::Text(crate::inline::escape(&text)),
            other => other,
        }
    }

    /// The value as the reader sees it. A format applies to numbers only.
    pub(crate) fn text(&self, format: Option<&Format>, locale: Locale) -> Cow<'_, str> {
        match (self, format) {
            (Self::Text(text), _) => text.into(),
            (Self::Number(value), Some(format)) => format.apply(value, locale).into(),
            (Self::Number(value), None) => number::exact(value).into(),
            (Self::Flag(flag), _) => flag.to_string().into(),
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
    fn apply(&self, value: &serde_json::Number, locale: Locale) -> String {
        let float = value.as_f64().unwrap_or_default();
        let percent = self.percent == Some(true) && (float * 100.0).is_finite();
        let scaled = if percent { float * 100.0 } else { float };
        let digits = match self.decimals {
            _ if self.compact == Some(true) => number::compact_to(scaled, locale, self.decimals),
            None | Some(0) if !percent && !value.is_f64() => number::group_digits(&value.to_string()),
            Some(places) if !percent && !value.is_f64() => {
                format!("{}.{}", number::group_digits(&value.to_string()), "0".repeat(places.into()))
            }
            Some(places) => number::fixed(scaled, places),
            None => number::grouped(scaled),
        };
        let (sign, digits) = digits.split_at(usize::from(digits.starts_with('-')));
        let [prefix, suffix] = [&self.prefix, &self.suffix].map(|affix| affix.as_deref().unwrap_or_default());
        format!("{sign}{prefix}{digits}{}{suffix}", if percent { "%" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn formats_numbers_and_leaves_text_alone() {
        let cases = [
            (json!(-1234.5), json!({"decimals": 2, "prefix": "$"}), "-$1,234.50"),
            (json!(0.073), json!({"percent": true}), "7.3%"),
            (json!(1_200_000), json!({"compact": true, "suffix": " users"}), "1.2M users"),
            (json!(u64::MAX), json!({"decimals": 1}), "18,446,744,073,709,551,615.0"),
            (json!("007"), json!({"decimals": 2}), "007"),
        ];
        for (value, format, text) in cases {
            let (value, format): (Shown, Format) = (from_value(value).unwrap(), from_value(format).unwrap());
            assert_eq!(value.text(Some(&format), Locale::En), text);
        }
    }
}
