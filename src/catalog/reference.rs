//! What `render_ui_blocks` answers: fields, limits and one example for each type.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::Serialize;

use super::outline::{TONES, field_lines};
use super::{RENDER_UI_BLOCKS, content, examples, offered};
use crate::block::Kind;
use crate::repair::names::{nearest, same_name};
use crate::report::Quoted;
use crate::schema::{MAX_ITEMS, MAX_TEXT, Shape, flat};
use crate::{Config, Effect, Engine, Motion};

const CONTENT: &str = "content";
const MOTION: &str = "motion";

/// The result of one `render_ui_blocks` call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reference {
    /// Whether every name was known and enabled.
    pub ok: bool,
    /// What is described, by its real names.
    pub types: Vec<String>,
    /// The descriptions in Markdown, or else the error.
    pub text: String,
    /// Why nothing is described.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Reference {
    pub(super) fn failure(cause: impl Display, config: &Config) -> Self {
        let enabled: Vec<_> = config.kinds().map(|kind| kind.facts.name).collect();
        let error =
            format!("{RENDER_UI_BLOCKS}: {cause}. Enabled types: {}; also {CONTENT} and {MOTION}", enabled.join(", "));
        Self { ok: false, types: Vec::new(), text: error.clone(), error: Some(error) }
    }
}

impl Engine {
    /// Describes the named block types, `content` or `motion`; with no names, every enabled type.
    pub fn describe(&self, names: &[impl AsRef<str>]) -> Reference {
        let config = self.config();
        let mut types = Vec::new();
        for name in names {
            match resolve(name.as_ref(), config) {
                Ok(name) if types.contains(&name) => {}
                Ok(name) => types.push(name),
                Err(cause) => return Reference::failure(cause, config),
            }
        }
        if names.is_empty() {
            types.extend(config.kinds().map(|kind| kind.facts.name));
        }
        let section = |name: &&str| {
            let body = match Kind::named(name) {
                Some(kind) => block(kind, config),
                None if *name == CONTENT => content::describe(config),
                None => motion(config),
            };
            format!("\n## {name}\n\n{body}")
        };
        let text = legend() + &types.iter().map(section).collect::<String>();
        Reference { ok: true, types: types.into_iter().map(str::to_owned).collect(), text, error: None }
    }
}

fn resolve(name: &str, config: &Config) -> Result<&'static str, String> {
    let topics = [CONTENT, MOTION];
    if let Some(topic) = topics.into_iter().find(|topic| same_name(name, topic)) {
        return Ok(topic);
    }
    match Kind::find(name) {
        Some(kind) if config.enables(kind.facts.name) => Ok(kind.facts.name),
        Some(_) => Err(format!("{} is not enabled by the config", Quoted(name))),
        None => {
            let guess = nearest(name, config.kinds().map(|kind| kind.facts.name).chain(topics));
            let hint = guess.map(|guess| format!(" (did you mean \"{guess}\"?)")).unwrap_or_default();
            Err(format!("{} is not a block type{hint}", Quoted(name)))
        }
    }
}

fn legend() -> String {
    format!(
        "`?` marks an optional field, and `[x]` an array of x. Unless a field says otherwise, it holds up to \
         {MAX_TEXT} characters or {MAX_ITEMS} items. A tone is one of {}. Prose knows `**bold**` and backticks; \
         titles and labels are literal.\n",
        TONES.join(", ")
    )
}

fn block(kind: &Kind, config: &Config) -> String {
    let mut about = vec![offered(&kind.shape().description, config)];
    if kind.facts.dock && config.dock {
        about.push("A dock card may hold it.".to_owned());
    }
    let mut fields = String::new();
    field_lines(kind.shape(), config, 0, &mut fields);
    let example = examples(kind, config).first().map(|example| fenced(&example.block)).unwrap_or_default();
    let parts = [format!("{}\n", about.join(" ").trim()), fields, example];
    parts.into_iter().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

fn motion(config: &Config) -> String {
    let mut shape = Shape::of(&flat::<Motion>());
    if let Some(effect) = shape.fields.iter_mut().find(|field| field.name == "effect") {
        effect.shape.options = Effect::COMMON.iter().map(Effect::to_string).collect();
    }
    let mut text =
        "Any block may carry a `motion` object. It is off for readers who ask for reduced motion.\n\n".to_owned();
    field_lines(&shape, config, 0, &mut text);
    text.push('\n');
    for kind in config.kinds().filter(|kind| !kind.facts.effects.is_empty()) {
        let effects: Vec<_> = kind.facts.effects.iter().map(|effect| format!("\"{effect}\"")).collect();
        text += &format!("`{}` also has {}.\n", kind.facts.name, effects.join(" and "));
    }
    format!(
        "{}\n\n{}",
        text.trim_end(),
        fenced(&serde_json::json!({ MOTION: { "effect": Effect::Reveal, "delay": 200 } }))
    )
}

pub(super) fn fenced(example: &serde_json::Value) -> String {
    format!("```json\n{example}\n```\n")
}
