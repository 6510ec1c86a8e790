//! The published JSON Schemas.

use serde_json::{Map, Value, json};

use super::{content, offered};
use crate::block::{Kind, MAX_PANE_BLOCKS};
use crate::schema::{flat, limited};
use crate::{Card, Config, Engine, Place, Report, config};

const DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";

impl Engine {
    /// The JSON Schema of `card`, `content`, `config`, `result` or an enabled block type, offering
    /// only what the config enables. It describes input that needs no repair.
    pub fn schema(&self, name: &str) -> Option<Value> {
        let config = self.config();
        let mut schema = match name {
            "card" => standalone(name, card(config), config),
            "content" => standalone(name, content::schema(config, "#"), config),
            "config" => config::schema(config),
            "result" => flat::<Report>(),
            _ => config.kinds().find(|kind| kind.facts.name == name)?.schema().clone(),
        };
        schema["title"] = name.into();
        // The config is where the dock is turned back on.
        if !config.dock && name != "config" {
            each_object(&mut schema, &|keywords| leave_out_dock(keywords, config));
        }
        Some(schema)
    }

    /// The names that [`schema`](Self::schema) knows.
    pub fn schema_names(&self) -> Vec<&'static str> {
        ["card", "content", "config", "result"]
            .into_iter()
            .chain(self.config().kinds().map(|kind| kind.facts.name))
            .collect()
    }
}

/// The schemas of a payload's fields other than `content` and `blocks`.
pub(super) fn frame(config: &Config) -> Map<String, Value> {
    let mut fields = limited::<Card>()["properties"].as_object_mut().map(std::mem::take).unwrap_or_default();
    fields.shift_remove("blocks");
    if let Some(place) = fields["place"].as_object_mut().filter(|_| !config.dock) {
        leave_out_dock(place, config);
    }
    let about = "`stack` keeps the sections of `content` one below the other.";
    fields.insert("layout".into(), json!({ "description": about, "type": "string", "enum": ["auto", "stack"] }));
    fields
}

fn leave_out_dock(keywords: &mut Map<String, Value>, config: &Config) {
    if let Some(Value::Array(options)) = keywords.get_mut("enum") {
        options.retain(|option| *option != json!(Place::Dock));
    }
    if let Some(Value::String(description)) = keywords.get_mut("description") {
        *description = offered(description, config);
    }
}

fn each_object(value: &mut Value, change: &impl Fn(&mut Map<String, Value>)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_object(item, change)),
        Value::Object(fields) => {
            change(fields);
            fields.values_mut().for_each(|field| each_object(field, change));
        }
        _ => {}
    }
}

fn card(config: &Config) -> Value {
    let mut fields = frame(config);
    fields.insert("content".into(), content::schema(config, "#/properties/content"));
    let about = "The blocks, top to bottom. They follow whatever `content` yields.";
    fields.insert(
        "blocks".into(),
        json!({ "description": about, "type": "array", "items": reference("block"), "maxItems": config.max_blocks }),
    );
    fields.insert("version".into(), json!({ "description": "Accepted without effect." }));
    fields.insert("$schema".into(), json!({ "description": "Where an editor finds this schema.", "type": "string" }));
    json!({
        "description": "The arguments of a render_ui call.",
        "type": "object",
        "properties": fields,
        "anyOf": [{ "required": ["content"] }, { "required": ["blocks"] }],
        "additionalProperties": false,
    })
}

pub(super) fn reference(definition: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{definition}") })
}

/// `body` with the definitions that it refers to.
fn standalone(name: &str, mut body: Value, config: &Config) -> Value {
    let mut definitions = Map::from_iter([
        ("block".to_owned(), any_block(config.kinds())),
        (
            "paneBlock".to_owned(),
            json!({ "$ref": "#/$defs/block", "properties": { "type": types(config.kinds().filter(|kind| kind.facts.panes == 0)) } }),
        ),
    ]);
    definitions.extend(config.kinds().map(|kind| (kind.facts.name.to_owned(), nested(kind, config))));
    let mut schema = Map::from_iter([("$schema".to_owned(), DIALECT.into()), ("title".to_owned(), name.into())]);
    schema.append(body.as_object_mut().unwrap_or(&mut Map::new()));
    schema.insert("$defs".into(), definitions.into());
    schema.into()
}

fn types(kinds: impl Iterator<Item = &'static Kind>) -> Value {
    json!({ "type": "string", "enum": kinds.map(|kind| kind.facts.name).collect::<Vec<_>>() })
}

/// With a rule for each `type` instead of a union, an editor offers the right fields, and an error points at one.
fn any_block(kinds: impl Iterator<Item = &'static Kind> + Clone) -> Value {
    let rule = |kind: &Kind| {
        let name = kind.facts.name;
        json!({ "if": { "properties": { "type": { "const": name } }, "required": ["type"] }, "then": reference(name) })
    };
    let rules: Vec<_> = kinds.clone().map(rule).collect();
    json!({ "type": "object", "properties": { "type": types(kinds) }, "required": ["type"], "allOf": rules })
}

/// A block's schema as it stands under `$defs`.
fn nested(kind: &Kind, config: &Config) -> Value {
    let mut schema = relocated(kind);
    if let Some(blocks) = schema.pointer_mut("/properties/items/items/properties/blocks") {
        blocks["items"] = reference("paneBlock");
        blocks["maxItems"] = MAX_PANE_BLOCKS.min(config.max_blocks).into();
        schema["properties"]["items"]["maxItems"] = kind.facts.panes.into();
    }
    schema
}

/// A block's schema, with its own `$ref`s leading to its place under `$defs`.
pub(super) fn relocated(kind: &Kind) -> Value {
    let mut schema = kind.schema().clone();
    each_object(&mut schema, &|keywords| {
        keywords.shift_remove("$schema");
        if let Some(Value::String(target)) = keywords.get_mut("$ref") {
            target.insert_str("#".len(), &format!("/$defs/{}", kind.facts.name));
        }
    });
    schema
}
