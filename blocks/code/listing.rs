//! Code with its syntax colours worked out, ready to draw.

use std::sync::Arc;

use askama::Template;

use super::{Code, terminal};
use crate::block::{Preparation, Prepare};
use crate::diagnostics::{Fault, NoteCode};
use crate::drawing::copy::{Excerpt, Part, Pointer, survives_a_page};
use crate::drawing::highlight::{self, Highlighter, Language, Painted, Tokens};
use crate::drawing::{Draw, Drawing, Html, Markdown, Terminal};
use crate::values::Locale;

#[derive(Debug)]
struct Listing {
    block: Arc<Code>,
    /// One entry a line, or none at all for plain code.
    tokens: Vec<Tokens>,
    /// There are too many lines to give each an element.
    unlined: bool,
    /// Its name, if the Markdown for the copy button can point at it.
    part: Option<Part>,
}

impl Prepare for Code {
    fn prepare(block: &mut Arc<Self>, preparation: &mut Preparation) -> Result<Drawing, Fault> {
        let unlined = !highlight::afford_lines(block.numbers().len(), preparation);
        let mut tokens = Vec::new();
        if let Some(language) = Language::find(block.language.as_deref(), block.title.as_deref()) {
            if preparation.spend(&highlight::BUDGET, language.cost(block.code.lines())) {
                let mut highlighter = Highlighter::new(&language, &block.code);
                tokens.extend(block.code.lines().map(|line| highlighter.line(line)));
            } else {
                let at = preparation.origin("/code");
                preparation.note(
                    NoteCode::Fallback,
                    &at,
                    format_args!("{}, so this code is shown plain", highlight::OVER_BUDGET),
                );
            }
        }
        let part = Part::showing([&block.code]).filter(|_| survives_a_page(&block.code));
        Ok(Arc::new(Listing { block: block.clone(), tokens, unlined, part }))
    }
}

impl Listing {
    fn view(&self, locale: Locale) -> View<'_> {
        let Self { block, tokens, unlined, part } = self;
        let last = block.numbers().end - 1;
        let mut marks = block.highlight.clone().unwrap_or_default();
        marks.sort_unstable();
        let digits = if block.is_numbered() { last.to_string().len() } else { 0 };
        View { block, tokens, unlined: *unlined, part: *part, locale, last, digits, marks, plain: Tokens::default() }
    }
}

impl Draw for Listing {
    fn html(&self, html: &mut Html) {
        html.write(&self.view(html.locale));
    }

    fn markdown(&self, out: &mut Markdown) {
        out.title(self.block.title.as_deref());
        out.fence(self.block.language.as_deref().unwrap_or_default(), &self.block.code);
        let text = self.block.code.strip_suffix('\n').unwrap_or(&self.block.code);
        let pointer = |part| Pointer { part, reading: "code", lines: 0..self.block.numbers().len() };
        out.point_at(self.part.map(|part| Excerpt { text: text.into(), pointer: pointer(part) }));
    }

    fn terminal(&self, out: &mut Terminal) {
        terminal::write(&self.view(out.locale), out);
    }
}

#[derive(Template)]
#[template(path = "code/template.html")]
pub(super) struct View<'a> {
    pub block: &'a Code,
    pub tokens: &'a [Tokens],
    unlined: bool,
    part: Option<Part>,
    locale: Locale,
    last: u32,
    /// The width of the line numbers, or 0 for none.
    pub digits: usize,
    pub marks: Vec<u32>,
    pub plain: Tokens,
}

impl View<'_> {
    pub fn heading(&self) -> Option<&str> {
        self.block.title.iter().chain(&self.block.language).map(String::as_str).find(|text| !text.trim().is_empty())
    }

    pub fn language_beside_title(&self) -> Option<&str> {
        self.block.language.as_deref().filter(|language| self.heading() != Some(language))
    }

    /// Each line's number, whether it is marked, and its text.
    fn lines(&self) -> impl Iterator<Item = (u32, bool, Painted<'_>)> {
        let tokens = self.tokens.iter().chain(std::iter::repeat(&self.plain));
        self.block.numbers().zip(self.block.code.lines().zip(tokens)).map(|(number, (line, tokens))| {
            (number, self.marks.binary_search(&number).is_ok(), tokens.paint(line, &(0..line.len())))
        })
    }
}
