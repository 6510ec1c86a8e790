mod first_value;
mod form;
mod item;
mod placeholders;
mod reshape;
mod rules;
#[cfg(test)]
mod tests;
mod value;
mod view;
mod words;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Facts, facts};
use crate::blocks::actions::DANGER_SYNONYMS;
use crate::diagnostics::Fault;
use crate::drawing::{Draw, Html, Markdown, Terminal};
use crate::reading::Check;
use crate::reading::repair::{Node, Repair};
use crate::reading::schema::Synonyms;
use form::Form;
pub use item::{Choice, Control, ControlAction, ControlActionKind, ControlKind, FieldInput, Setting};

/// A form: fields, and buttons that submit them or fill in a prompt. Also switches for the host's theme or language.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Controls {
    /// The controls, in order.
    #[schemars(length(min = 1, max = 16))]
    pub items: Vec<Control>,
    /// Shown above them.
    pub title: Option<String>,
    /// The name of the submit already given. The form is then shown locked, with each field's `value`.
    pub answer: Option<String>,
}

impl Controls {
    /// Controls without a title.
    pub fn new(items: impl IntoIterator<Item = Control>) -> Self {
        Self { items: items.into_iter().collect(), ..Self::default() }
    }
}

impl BlockType for Controls {
    const FACTS: Facts = Facts {
        aliases: &["form"],
        closable: true,
        synonyms: Synonyms {
            fields: &[("options", &["choices", "values"]), ("placeholder", &["hint", "example"])],
            options: &[
                ("checkbox", &["boolean", "bool", "toggle", "switch"]),
                ("danger", DANGER_SYNONYMS),
                ("date", &["datepicker", "day"]),
                ("locale", &["language", "lang"]),
                ("multiselect", &["checkboxes", "checkboxgroup", "multichoice", "multi"]),
                ("number", &["integer", "int", "float", "range", "slider"]),
                ("primary", &["brand"]),
                ("radio", &["radios", "radiogroup", "choice"]),
                ("select", &["dropdown", "enum"]),
                ("text", &["string", "email", "tel", "phone", "url", "search"]),
                ("textarea", &["multiline", "longtext", "paragraph"]),
            ],
        },
        picture_css: include_str!("picture.css"),
        ..facts!(
            "controls",
            "items[{kind:field,name,label,input?:number|date|textarea|checkbox|radio|multiselect,options?}|{kind:button,label,action:{kind:submit,name,confirm?}}]"
        )
    };

    fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
        reshape::block(node, repair)
    }

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        let sent_at = rules::apply(&mut self.items, check)?;
        placeholders::check(&mut self.items, &sent_at, check);
        rules::answer(self, check);
        Ok(())
    }

    fn items(&self) -> usize {
        self.items.len()
    }
}

impl Draw for Controls {
    fn html(&self, html: &mut Html) {
        view::write(&Form::of(self, html.locale), html);
    }

    fn markdown(&self, out: &mut Markdown) {
        Form::of(self, out.locale).markdown(out);
    }

    fn terminal(&self, out: &mut Terminal) {
        Form::of(self, out.locale).terminal(out);
    }
}
