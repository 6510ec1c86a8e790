//! The config as DeepSeek Harness keeps it: in one row of a `cordis.patch.yml`.

use serde_json::Value;

use super::{Config, ConfigError};

const ROW_IDS: [&str; 2] = ["cardwright", "super-cards"];

impl Config {
    /// As [`from_value`](Self::from_value), for the `config` of a DeepSeek Harness row, where an empty
    /// `blocks` enables every type.
    ///
    /// # Errors
    /// For each unknown key or bad value.
    pub fn from_harness_row(mut settings: Value) -> Result<Self, ConfigError> {
        if let Some(settings) = settings.as_object_mut() {
            settings.retain(|key, value| {
                key != "blocks" || !(value.is_null() || value.as_array().is_some_and(Vec::is_empty))
            });
        }
        Self::from_value(settings)
    }
}

/// The `config` of the last of our rows that has one; null if they all leave the defaults.
pub(super) fn config_among(entries: &[Value]) -> Result<Value, ConfigError> {
    let rows = entries.iter().flat_map(|entry| match &entry["insert"] {
        Value::Array(inserted) => inserted.as_slice(),
        Value::Null => std::slice::from_ref(entry),
        one => std::slice::from_ref(one),
    });
    let ours = rows.filter(|row| ROW_IDS.iter().any(|id| row["id"] == *id));
    let configs = ours.map(|row| &row["config"]);
    configs.reduce(|earlier, later| if later.is_null() { earlier } else { later }).cloned().ok_or_else(|| {
        let [id, other_id] = ROW_IDS;
        ConfigError::new(format_args!(
            "the file is a list of DeepSeek Harness rows, but none has the id \"{id}\" or \"{other_id}\""
        ))
    })
}
