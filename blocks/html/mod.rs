mod css;
mod document;
mod masks;
mod nesting;
mod policy;
mod scan;
mod terminal;

use std::sync::Arc;

use askama::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Facts, Preparation, Prepare, facts};
use crate::diagnostics::{Fault, NoteCode};
use crate::drawing::{Draw, Drawing, Html, Markdown, Terminal};
use crate::reading::Check;
use crate::reading::schema::Synonyms;
use crate::values::{Locale, Rich};
use policy::Policy;
use scan::Content;

const DEFAULT_HEIGHT: u16 = 240;
/// A note names no more of what was removed than this.
const NAMED_REMOVALS: usize = 8;

/// Custom HTML, CSS and SVG in a sandbox with no network. Colours such as `var(--cw-text)` follow the theme.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HtmlFrame {
    /// A fragment or a whole page, up to 200 levels deep.
    #[schemars(length(max = 100_000))]
    pub html: String,
    /// A line above the frame.
    pub title: Option<String>,
    /// A line under it.
    pub caption: Option<Rich>,
    /// In pixels; 240 by default.
    #[schemars(range(min = 120, max = 800))]
    pub height: Option<u16>,
}

impl HtmlFrame {
    /// A frame around this markup, which is sanitized when the card is rendered.
    pub fn new(html: impl Into<String>) -> Self {
        Self { html: html.into(), ..Self::default() }
    }
}

#[derive(Template)]
#[template(path = "html/template.html")]
struct View<'a> {
    block: &'a HtmlFrame,
    title: &'a str,
    /// Without it, a placeholder shows.
    document: Option<String>,
    scripts: bool,
    locale: Locale,
}

impl BlockType for HtmlFrame {
    const FACTS: Facts = Facts {
        wide: true,
        costly: true,
        synonyms: Synonyms { fields: &[("html", &["content", "code", "source", "markup"])], ..Synonyms::NONE },
        ..facts!("html", "html,height?")
    };

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        check.not_blank("html", &self.html)
    }
}

impl Prepare for HtmlFrame {
    fn prepare(block: &mut Arc<Self>, preparation: &mut Preparation) -> Result<Drawing, Fault> {
        let (policy, at) = (Policy { scripts: preparation.config.html_scripts }, preparation.origin("/html"));
        let scanned = preparation.essential(|check| scan::scan(&block.html, policy, check));
        let sanitized = scanned.map_err(|fault| fault.at(&at))?.sanitize(policy);
        if !sanitized.removed.is_empty() {
            let named: Vec<_> = sanitized.removed.iter().take(NAMED_REMOVALS).map(String::as_str).collect();
            let more = if sanitized.removed.len() > named.len() { " and more" } else { "" };
            preparation.note(
                NoteCode::Sanitized,
                &at,
                format_args!("removed from the HTML: {}{more}", named.join(", ")),
            );
        }
        let variables = preparation.registry.assets.tokens().declarations();
        Ok(Arc::new(DrawnFrame { block: block.clone(), sanitized, variables, sent_at: at.to_string() }))
    }
}

#[derive(Debug)]
struct DrawnFrame {
    block: Arc<HtmlFrame>,
    sanitized: Content,
    variables: String,
    /// The path of `html` in the payload, for a picture's note.
    #[cfg_attr(not(feature = "png"), expect(dead_code))]
    sent_at: String,
}

impl Draw for DrawnFrame {
    fn html(&self, html: &mut Html) {
        let scripts = html.config.html_scripts;
        let title = self.block.title.as_deref().filter(|title| !title.trim().is_empty());
        let title = title.unwrap_or(html.locale.text("html.preview"));
        #[cfg(feature = "png")]
        if let Some(picture) = &mut html.picture {
            picture.fallback(&self.sent_at, "a placeholder stands for an html block, which only a browser can show");
            return html.write(&View { block: &self.block, title, document: None, scripts, locale: html.locale });
        }
        let document = Some(document::srcdoc(&self.sanitized, &self.variables, title, scripts, html.theme));
        html.write(&View { block: &self.block, title, document, scripts, locale: html.locale });
    }

    fn markdown(&self, out: &mut Markdown) {
        out.title(self.block.title.as_deref());
        out.fence("html", &self.block.html);
        if let Some(caption) = &self.block.caption {
            out.paragraph(&caption.markdown());
        }
    }

    fn terminal(&self, out: &mut Terminal) {
        terminal::write(self, out);
    }
}
