//! One cell: a bare value in JSON, unless it has a tone, a link or a sort key.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use crate::values::{Shown, Tone};

/// A table cell. Any value converts into one, as literal text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// Shown as given, unless it is a plain number in a column with a format. Marks count in text.
    pub value: Shown,
    /// Its colour.
    pub tone: Option<Tone>,
    /// The address that it links to.
    pub href: Option<String>,
    /// What it sorts as, in place of its value.
    pub sort: Option<Shown>,
}

impl Cell {
    /// A literal value in a colour.
    pub fn toned(value: impl Into<Shown>, tone: Tone) -> Self {
        Self { tone: Some(tone), ..Self::from(value) }
    }

    /// A float with an exponent or with many digits is searched for noise each time that it is printed.
    pub(super) fn is_slow_to_print(&self) -> bool {
        let is_long = |digits: String| digits.len() > 15 || digits.contains('e');
        matches!(&self.value, Shown::Number(number) if number.is_f64() && is_long(number.to_string()))
    }
}

impl<T: Into<Shown>> From<T> for Cell {
    fn from(value: T) -> Self {
        Self { value: value.into().without_marks(), tone: None, href: None, sort: None }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { value, tone, href, sort } = self;
        if tone.is_none() && href.is_none() && sort.is_none() {
            return value.serialize(serializer);
        }
        let fields = [("value", json!(value)), ("tone", json!(tone)), ("href", json!(href)), ("sort", json!(sort))];
        serializer.collect_map(fields.into_iter().filter(|(_, field)| !field.is_null()))
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [value, tone, href, sort] = match Value::deserialize(deserializer)? {
            Value::String(text) => return Ok(Self { value: Shown::Text(text), tone: None, href: None, sort: None }),
            mut cell @ Value::Object(_) => ["value", "tone", "href", "sort"].map(|name| cell[name].take()),
            bare => [bare, Value::Null, Value::Null, Value::Null],
        };
        let value = match value {
            Value::String(text) => Shown::Text(text),
            Value::Number(number) => Shown::Number(number),
            Value::Bool(flag) => Shown::Flag(flag),
            _ => return Err(D::Error::custom("a cell's value is text, a number or a boolean")),
        };
        Ok(Self {
            value,
            tone: Option::deserialize(tone).map_err(D::Error::custom)?,
            href: Option::deserialize(href).map_err(D::Error::custom)?,
            sort: Option::deserialize(sort).map_err(D::Error::custom)?,
        })
    }
}

impl JsonSchema for Cell {
    fn schema_name() -> Cow<'static, str> {
        "Cell".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["string", "number", "boolean", "object"],
            "properties": {
                "value": generator.subschema_for::<Shown>(),
                "tone": generator.subschema_for::<Tone>(),
                "href": { "description": "Makes it a link.", "type": "string" },
                "sort": { "description": "What it sorts as. Dates, durations and amounts need none.", "type": ["string", "number"] },
            },
            "required": ["value"],
        })
    }
}
