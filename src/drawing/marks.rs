//! Text with marks, as HTML.

use std::fmt;

use askama::filters::HtmlSafe;
use askama::{FastWritable, NO_VALUES, Template, Values};

use crate::values::Rich;
use crate::values::marks::maths::Element;
use crate::values::marks::{Role, Span, may_have_marks, spans, trimmed_around_maths};

impl Rich {
    pub(crate) fn html(&self) -> Marked<'_> {
        html(self.as_str())
    }

    pub(crate) fn markdown(&self) -> String {
        super::markdown::marked(self.as_str())
    }
}

/// The text as escaped HTML.
pub(crate) fn html(text: &str) -> Marked<'_> {
    Marked(text, Role::Text)
}

/// A title, label, key or header as escaped HTML.
pub(crate) fn label(text: &str) -> Marked<'_> {
    Marked(text, Role::Label)
}

pub(crate) struct Marked<'t>(&'t str, Role);

impl HtmlSafe for Marked<'_> {}

impl fmt::Display for Marked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(self.write_into(f, NO_VALUES)?)
    }
}

impl FastWritable for Marked<'_> {
    fn write_into(&self, out: &mut dyn fmt::Write, _: &dyn Values) -> askama::Result<()> {
        #[derive(Template)]
        #[template(path = "inline.html")]
        struct Inline<'t> {
            /// The spans of each link, and those between links.
            runs: Vec<&'t [Span<'t>]>,
            keeps_breaks: bool,
        }
        let Self(text, role) = *self;
        if !may_have_marks(text) && !text.bytes().any(|byte| matches!(byte, ..b' ' | b'>' | b'"' | b'\'')) {
            return Ok(out.write_str(text)?);
        }
        let spans = trimmed_around_maths(spans(text, role));
        Inline { runs: spans.chunk_by(Span::shares_link).collect(), keeps_breaks: role == Role::Text }.render_into(out)
    }
}

/// An element of a formula, with all that is in it.
struct MathMl<'e>(&'e Element);

impl HtmlSafe for MathMl<'_> {}

impl fmt::Display for MathMl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[derive(Template)]
        #[template(path = "maths.html")]
        struct View<'e> {
            element: &'e Element,
        }
        View { element: self.0 }.fmt(f)
    }
}

fn mathml(element: &Element) -> MathMl<'_> {
    MathMl(element)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_become_elements() {
        let cases = [
            ("a **b** `c<`", "a <strong>b</strong> <code>c&#60;</code>"),
            ("**注意：**这是", "<strong>注意：</strong>这是"),
            ("**a `b`**", "<strong>a </strong><strong><code>b</code></strong>"),
            ("`**a**` `C:\\`", "<code>**a**</code> <code>C:\\</code>"),
            ("one\r\ntwo\n", "one<br>two<br>"),
            ("\\**a** \\`b\\`", "**a** `b`"),
            ("*a* ~~b~~", "<em>a</em> <del>b</del>"),
        ];
        for (text, markup) in cases {
            assert_eq!(html(text).to_string(), markup);
        }
    }

    #[test]
    fn maths_holds_no_markup_of_its_sender() {
        for tex in [r"\text{<img src=x>}", r"\operatorname{<img src=x>}", "<img src=x>", r"\color{red} a\kern-90em b"] {
            let markup = html(&format!("\\({tex}\\)")).to_string();
            assert!(!markup.contains("<img") && !markup.contains("style="), "{markup}");
        }
    }
}
