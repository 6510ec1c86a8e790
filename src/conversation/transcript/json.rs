//! JSON that is parsed only as far as it is asked about.
//!
//! A payload thus reaches the engine as it was written, and one that is too deep or has a number out
//! of range costs only its own card.

use std::collections::HashMap;

use serde::Deserializer;
use serde::de::Visitor;
use serde_json::value::RawValue;

#[derive(Clone, Copy)]
pub(super) struct Json<'a>(&'a RawValue);

/// The fields of an object. Anything else has none.
#[derive(Default)]
pub(super) struct Fields<'a>(HashMap<String, &'a RawValue>);

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text).map(Self)
    }

    pub fn source(self) -> &'a str {
        self.0.get()
    }

    pub fn fields(self) -> Fields<'a> {
        self.opening_with('{').and_then(|text| serde_json::from_str(text).ok()).map(Fields).unwrap_or_default()
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.opening_with('[')?).ok()?;
        Some(items.into_iter().map(Self).collect())
    }

    pub fn text(self) -> Option<String> {
        serde_json::Deserializer::from_str(self.opening_with('"')?).deserialize_bytes(LossyText).ok()
    }

    /// The content of a string, or the JSON text of anything else.
    pub fn text_or_source(self) -> String {
        self.text().unwrap_or_else(|| self.source().to_owned())
    }

    fn opening_with(self, mark: char) -> Option<&'a str> {
        Some(self.source()).filter(|text| text.starts_with(mark))
    }
}

impl<'a> Fields<'a> {
    /// A field that is null counts as absent.
    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        self.0.get(name).filter(|value| value.get() != "null").map(|value| Json(value))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name)?.text()
    }

    /// As [`Json::text_or_source`]; empty if the field is absent.
    pub fn verbatim(&self, name: &str) -> String {
        self.get(name).map(Json::text_or_source).unwrap_or_default()
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value.source() == "true")
    }

    pub fn fields(&self, name: &str) -> Self {
        self.get(name).map(Json::fields).unwrap_or_default()
    }
}

/// Takes the half of a surrogate pair that JavaScript leaves when it shortens a text.
struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
