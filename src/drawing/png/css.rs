//! The one stylesheet, rewritten for what takumi lacks: `light-dark()`, container queries and units, and
//! selectors that reach into an `<svg>`. The markup's half of each bridge is in `tree` and `containers`.

use std::fmt::Write;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use cssparser::{Parser, Token};
use takumi::prelude::StyleSheet;

use crate::drawing::Assets;
use crate::drawing::css::{inside, split_at_commas};
use crate::values::Theme;

/// Lists, on every element, the container queries that hold for it.
pub(super) const QUERIES_MET: &str = "data-queries";
/// Lists, on an `<svg>`, the classes of the elements around it.
pub(super) const SURROUNDINGS: &str = "data-within";
/// Holds, on a container, a hundredth of its width.
pub(super) const CONTAINER_UNIT: &str = "--_cqi";

pub(super) struct Styles {
    pub sheet: Arc<StyleSheet>,
    /// The widths at which each container query holds.
    pub queries: Vec<Range<f32>>,
    /// The classes that make an element a container.
    pub containers: Vec<String>,
}

/// The rewritten styles of each theme, and what the blocks add to them.
#[derive(Default)]
pub(crate) struct StyleCache {
    pub block_styles: Vec<&'static str>,
    by_theme: [OnceLock<Arc<Styles>>; 2],
}

impl Styles {
    pub fn of(assets: &Assets, theme: Theme) -> Arc<Self> {
        let dark = theme == Theme::Dark;
        let rewrite = || {
            let shared = [&assets.bare_stylesheet(), include_str!("../../../templates/picture.css")];
            let source = [&shared[..], &assets.picture.block_styles].concat().concat();
            let Rewrite { css, queries, containers, .. } = Rewrite::of(&source, dark);
            Arc::new(Self { sheet: Arc::new(StyleSheet::parse_loosy(&css)), queries, containers })
        };
        assets.picture.by_theme[usize::from(dark)].get_or_init(rewrite).clone()
    }
}

#[derive(Default)]
struct Rewrite {
    dark: bool,
    css: String,
    queries: Vec<Range<f32>>,
    containers: Vec<String>,
}

impl Rewrite {
    fn of(source: &str, dark: bool) -> Self {
        let mut rewrite = Self { dark, ..Self::default() };
        rewrite.rules(&mut Parser::new(source), "");
        rewrite
    }

    /// `guard` is what the container queries around these rules add to each selector.
    fn rules(&mut self, input: &mut Parser, guard: &str) {
        while let Some(prelude) = prelude(input) {
            inside(input, |block| match prelude.split_once(' ') {
                Some(("@container", condition)) => {
                    let query = self.query(widths(condition));
                    self.rules(block, &format!("{guard}:where([{QUERIES_MET}~=\"{query}\"])"));
                }
                Some(("@media" | "@supports", _)) => {
                    self.css.extend([prelude, "{"]);
                    self.rules(block, guard);
                    self.css.push('}');
                }
                _ => self.rule(prelude, block, guard),
            });
        }
    }

    fn query(&mut self, widths: Range<f32>) -> usize {
        self.queries.iter().position(|known| *known == widths).unwrap_or_else(|| {
            self.queries.push(widths);
            self.queries.len() - 1
        })
    }

    fn rule(&mut self, selectors: &str, block: &mut Parser, guard: &str) {
        let mut declarations = String::new();
        values(block, self.dark, &mut declarations);
        let mut rewritten = Vec::new();
        for selector in split_at_commas(&mut Parser::new(selectors)) {
            if declarations.contains("container-type") {
                self.containers.extend(selector.strip_prefix('.').map(str::to_owned));
            }
            let (element, pseudo_element) = selector.split_at(selector.find("::").unwrap_or(selector.len()));
            let guarded = format!("{element}{guard}{pseudo_element}");
            rewritten.extend(into_svg(&guarded));
            rewritten.push(guarded);
        }
        self.css.extend([&rewritten.join(","), "{", &declarations, "}"]);
    }
}

/// takumi matches what is in an `<svg>` as if nothing were around it. So `.a b` gets a twin of the same
/// specificity, in which the `<svg>` stands in for `.a`.
fn into_svg(selector: &str) -> Option<String> {
    let selector = selector.strip_prefix('.').filter(|selector| selector.contains(' ') && !selector.contains("::"))?;
    let (class, rest) = selector.split_at(selector.find(|c: char| !c.is_alphanumeric() && c != '-')?);
    let reaches_down = rest.split_once(' ').is_some_and(|(_, below)| !below.starts_with(['>', '+', '~']));
    reaches_down.then(|| format!(":where(svg:root)[{SURROUNDINGS}~=\"{class}\"]{rest}"))
}

/// Copies declarations, with each `light-dark()` decided and each `cqi` made a variable.
fn values(input: &mut Parser, dark: bool, out: &mut String) {
    loop {
        let start = input.position();
        let Ok(token) = input.next_including_whitespace_and_comments().cloned() else { return };
        match token {
            Token::Function(name) if name == "light-dark" => inside(input, |colours| {
                let chosen = split_at_commas(colours).get(usize::from(dark)).copied().unwrap_or_default();
                values(&mut Parser::new(chosen), dark, out);
            }),
            Token::Function(_) | Token::ParenthesisBlock => {
                out.push_str(input.slice_from(start));
                inside(input, |arguments| values(arguments, dark, out));
                out.push(')');
            }
            Token::Dimension { value, unit, .. } if unit == "cqi" => {
                write!(out, "calc({value} * var({CONTAINER_UNIT}))").expect("writing to a string cannot fail");
            }
            Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                inside(input, |_| {});
                out.push_str(input.slice_from(start));
            }
            _ => out.push_str(input.slice_from(start)),
        }
    }
}

/// The widths that meet a condition such as `(min-width: 480px)` or `(200px <= width < 260px)`.
fn widths(condition: &str) -> Range<f32> {
    let words: Vec<_> = condition.split([' ', '(', ')', ':']).filter(|word| !word.is_empty()).collect();
    let mut range = 0.0..f32::INFINITY;
    for (index, word) in words.iter().enumerate() {
        let Some(Ok(pixels)) = word.strip_suffix("px").map(str::parse::<f32>) else { continue };
        match (&words[..index], &words[index + 1..]) {
            ([.., "min-width"] | [.., "width", ">="], _) | (_, ["<=", "width", ..]) => range.start = pixels,
            ([.., "width", ">"], _) | (_, ["<", "width", ..]) => range.start = pixels.next_up(),
            ([.., "max-width"] | [.., "width", "<="], _) => range.end = pixels.next_up(),
            ([.., "width", "<"], _) => range.end = pixels,
            _ => return 0.0..0.0,
        }
    }
    range
}

/// Reads up to and including the next `{`, and gives what stood before it.
fn prelude<'i>(input: &mut Parser<'i>) -> Option<&'i str> {
    input.skip_whitespace();
    let start = input.position();
    while *input.next().ok()? != Token::CurlyBracketBlock {}
    Some(input.slice_from(start).trim_end_matches('{').trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_follow_the_theme() {
        let source = "/* a, {b} */ a { --x: var(--y, light-dark(rgb(0, 0, 0), #fff)); content: \"light-dark(\" }";
        assert_eq!(Rewrite::of(source, false).css, "a{ --x: var(--y, rgb(0, 0, 0)); content: \"light-dark(\" }");
        assert_eq!(Rewrite::of(source, true).css, "a{ --x: var(--y, #fff); content: \"light-dark(\" }");
    }

    #[test]
    fn a_container_query_becomes_part_of_each_selector() {
        let source = ".box{container-type:inline-size}@container (width < 9px) {:is(a, b),i::after{top:50cqi}}";
        let rewrite = Rewrite::of(source, false);
        let guard = ":where([data-queries~=\"0\"])";
        assert!(rewrite.css.ends_with(&format!(":is(a, b){guard},i{guard}::after{{top:calc(50 * var(--_cqi))}}")));
        assert_eq!(rewrite.containers, ["box"]);
        assert_eq!(rewrite.queries, std::slice::from_ref(&(0.0..9.0)));
    }

    #[test]
    fn conditions_keep_their_bounds() {
        let holds = |condition| [199.0, 200.0, 260.0, 261.0].map(|width| widths(condition).contains(&width));
        assert_eq!(holds("(min-width: 200px)"), [false, true, true, true]);
        assert_eq!(holds("(max-width: 260px)"), [true, true, true, false]);
        assert_eq!(holds("(200px <= width < 260px)"), [false, true, false, false]);
        assert_eq!(holds("(width > 200px) and (width <= 260px)"), [false, false, true, false]);
    }

    #[test]
    fn every_container_query_of_the_blocks_is_understood() {
        let styles = Styles::of(&crate::blocks::built_in().assets, Theme::Light);
        assert!(styles.queries.iter().all(|widths| !widths.is_empty() && *widths != (0.0..f32::INFINITY)));
        assert!(styles.containers.iter().all(|class| !class.contains([' ', '.', '[', ':'])));
    }
}
