//! The values of the public `--cw-*` variables: those of `templates/tokens.css`, and a brand's in their place.

use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::LazyLock;

use cssparser::{Parser, Token};

use super::css::{inside, rest, split_at_commas};
use crate::values::Brand;
use crate::values::colour::Colour;
use crate::values::config::{font_families, is_generic_family};

const CSS: &str = include_str!("../../templates/tokens.css");

/// In each theme, the background that is hardest to read on: a tint under text, and a surface under marks.
const TINT: Pair = Pair([Colour([0xed, 0xed, 0xef]), Colour([0x2e, 0x2f, 0x33])]);
const SURFACE: Pair = Pair([Colour([0xf7, 0xf8, 0xfa]), Colour([0x21, 0x22, 0x25])]);
/// What WCAG asks for looks dim on a dark page, so that theme gets more.
const TEXT_CONTRAST: [f32; 2] = [4.5, 5.5];
const MARK_CONTRAST: [f32; 2] = [3.0, 5.0];
/// How much of its hue the deepest cell of a matrix has, in each theme.
const DEEPEST_CELL: [f32; 2] = [0.78, 0.6];
/// Two series that are nearer than this are hard to tell apart.
const LEAST_DISTANCE: f32 = 0.13;

/// Each variable's name, without `--cw-`, and where its built-in value stands in [`CSS`].
static VARIABLES: LazyLock<Vec<(String, Range<usize>)>> = LazyLock::new(|| {
    let mut found = Vec::new();
    find_variables(&mut Parser::new(CSS), &mut found);
    found
});

fn find_variables(input: &mut Parser, found: &mut Vec<(String, Range<usize>)>) {
    while let Ok(token) = input.next().cloned() {
        match token {
            Token::CurlyBracketBlock => inside(input, |rule| find_variables(rule, found)),
            Token::Function(name) if name == "var" => inside(input, |arguments| found.extend(variable(arguments))),
            _ => {}
        }
    }
}

fn variable(arguments: &mut Parser) -> Option<(String, Range<usize>)> {
    let name = arguments.expect_ident().ok()?.strip_prefix("--cw-")?.to_owned();
    arguments.expect_comma().ok()?;
    arguments.skip_whitespace();
    let start = arguments.position().byte_index();
    Some((name, start..start + rest(arguments).len()))
}

fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    VARIABLES.iter().map(|(name, place)| (name.as_str(), &CSS[place.clone()]))
}

fn built_in_value(name: &str) -> &'static str {
    built_in().find(|(known, _)| *known == name).expect("the token is in the stylesheet").1
}

/// A colour for the light theme, and one for the dark.
#[derive(Clone, Copy)]
struct Pair([Colour; 2]);

impl Pair {
    fn built_in(name: &str) -> Self {
        let (mut value, mut colours) = (Parser::new(built_in_value(name)), Vec::new());
        value.expect_function_matching("light-dark").expect("the token has a colour for each theme");
        inside(&mut value, |arguments| colours = split_at_commas(arguments));
        Self([0, 1].map(|theme| Colour::parse(colours[theme]).expect("the token's colours are opaque")))
    }

    fn on(ground: Self, contrast: [f32; 2], colour: Colour) -> Self {
        Self([0, 1].map(|theme| colour.against(ground.0[theme], contrast[theme])))
    }

    /// Shades that can be read on any tint, their own included.
    fn for_text(colour: Colour) -> Self {
        let (shades, page) = (Self::on(TINT, TEXT_CONTRAST, colour).0, Self::built_in("bg").0);
        Self([0, 1].map(|theme| shades[theme].against(shades[theme].mixed(0.11, page[theme]), 4.5)))
    }

    /// The nearest shades on which a cell's figure can be read.
    fn under_text(self) -> Self {
        let (text, page) = (Self::built_in("text").0, Self::built_in("bg").0);
        Self([0, 1].map(|theme| {
            let is_clear = |hue: &Colour| hue.mixed(DEEPEST_CELL[theme], page[theme]).contrast(text[theme]) >= 4.6;
            let mut shades = (4..20_u8).map(|quarters| self.0[theme].against(text[theme], f32::from(quarters) / 4.0));
            shades.find(is_clear).unwrap_or(self.0[theme].against(text[theme], 5.0))
        }))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "light-dark({}, {})", self.0[0], self.0[1])
    }
}

/// What a brand changes. Each value is written here from parsed parts, so none holds CSS of the config's.
#[derive(Default)]
pub(crate) struct Tokens {
    values: Vec<(String, String)>,
    /// The first two series as the hues of shaded cells.
    heat: Vec<Pair>,
}

impl Tokens {
    pub fn of(brand: &Brand) -> Self {
        let mut values = Vec::new();
        for (name, list) in [("font", &brand.font), ("font-mono", &brand.mono_font)] {
            let Some(families) = list.as_deref().and_then(font_families) else { continue };
            let css = |name: &str| if is_generic_family(name) { format!("{name}, ") } else { format!("\"{name}\", ") };
            values.push((name.to_owned(), families.into_iter().map(css).collect::<String>() + built_in_value(name)));
        }
        values.extend(brand.radius.map(|radius| ("radius".to_owned(), format!("{}px", radius.min(Brand::MAX_RADIUS)))));
        let colour = brand.color.as_deref().and_then(Colour::parse);
        if let Some(colour) = colour {
            // A shade that can be read on the page has as much contrast with the text that stands on it.
            values.push(("brand".to_owned(), Pair::for_text(colour).to_string()));
            values.push(("on-brand".to_owned(), built_in_value("on-brand").to_owned()));
        }
        let listed: Vec<_> = brand.series.iter().filter_map(|one| Colour::parse(one)).take(Brand::MAX_SERIES).collect();
        let series = series(if listed.is_empty() { colour.as_slice() } else { &listed });
        values.extend(series.iter().zip(1..).map(|(pair, number)| (format!("series-{number}"), pair.to_string())));
        Self { values, heat: series.iter().take(2).map(|pair| pair.under_text()).collect() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// The tokens' rules with these values as their defaults, so that a host page can still set its own.
    pub fn rules(&self) -> String {
        let mut rules = CSS.to_owned();
        if self.values.is_empty() {
            return rules;
        }
        for (name, place) in VARIABLES.iter().rev() {
            if let Some(value) = self.get(name) {
                rules.replace_range(place.clone(), value);
            }
        }
        for (hue, number) in self.heat.iter().zip(1..) {
            writeln!(rules, ".cw {{ --_heat-{number}: var(--cw-series-{number}, {hue}); }}")
                .expect("writing to a string cannot fail");
        }
        rules
    }

    /// A rule that puts these values before those that a host sets around a card.
    pub fn before_host(&self) -> String {
        // No host has series of its own to give.
        let contested = self.values.iter().filter(|(name, _)| !name.starts_with("series"));
        let declarations: String = contested.map(|(name, value)| format!("--cw-{name}:{value};")).collect();
        if declarations.is_empty() { declarations } else { format!(".cw{{{declarations}}}") }
    }

    /// Declarations of every variable, for a document that has no stylesheet of ours.
    pub fn declarations(&self) -> String {
        built_in().map(|(name, usual)| format!("--cw-{name}:{};", self.get(name).unwrap_or(usual))).collect()
    }
}

/// The brand's colours, then built-in ones, of which those that look like the brand's come last. The eighth stays grey.
fn series(own: &[Colour]) -> Vec<Pair> {
    if own.is_empty() {
        return Vec::new();
    }
    let mut series: Vec<_> = own.iter().map(|colour| Pair::on(SURFACE, MARK_CONTRAST, *colour)).collect();
    // The first is a cool colour, as most brands are, so the warm second one follows the brand.
    let mut spare = [2, 3, 4, 1, 5, 6, 7].map(|number| Pair::built_in(&format!("series-{number}")));
    let is_near = |a: &Pair, b: &Pair| (0..2).any(|theme| a.0[theme].distance(b.0[theme]) < LEAST_DISTANCE);
    spare.sort_by_key(|candidate| series.iter().any(|taken| is_near(candidate, taken)));
    series.extend(&spare[..spare.len().saturating_sub(own.len())]);
    series
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_public_token_is_declared() {
        let declared = Tokens::default().declarations();
        assert_eq!(declared.matches(';').count(), CSS.matches("var(--cw-").count());
        assert_eq!(SURFACE.0, Pair::built_in("surface").0);
    }

    fn check_contrast(colour: Colour) -> Result<(), TestCaseError> {
        let (brand, series) = (Pair::for_text(colour).0, series(&[colour]));
        for (theme, brand) in brand.into_iter().enumerate() {
            let token = |name| Pair::built_in(name).0[theme];
            let tints = ["muted", "info", "success", "warn", "error"].map(|tone| token(tone).mixed(0.1, token("bg")));
            for ground in ["bg", "surface", "on-brand"].map(token).into_iter().chain(tints) {
                prop_assert!(brand.contrast(ground) >= 4.5, "{colour} gives {brand} on {ground}");
            }
            prop_assert!(brand.contrast(brand.mixed(0.1, token("bg"))) >= 4.5, "{colour} on its own tint");
            prop_assert!(["bg", "surface"].iter().all(|ground| series[0].0[theme].contrast(token(ground)) >= 3.0));
            let cell = series[0].under_text().0[theme].mixed(DEEPEST_CELL[theme], token("bg"));
            prop_assert!(cell.contrast(token("text")) >= 4.5, "{colour} gives the cell {cell}");
        }
        Ok(())
    }

    #[test]
    fn the_corners_of_the_colour_cube_have_contrast() {
        for corner in 0..8 {
            check_contrast(Colour([1, 2, 4].map(|bit| if corner & bit == 0 { 0 } else { 255 }))).unwrap();
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(150))]

        #[test]
        fn any_colour_has_contrast_in_both_themes(parts: [u8; 3]) {
            check_contrast(Colour(parts))?;
        }
    }
}
