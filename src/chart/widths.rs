//! What the engine can know of widths without a browser: estimates of text, and the steps at which
//! a chart's container queries switch between arrangements made here.

use std::fmt;

use unicode_width::UnicodeWidthChar;

/// The least width, in pixels, of each step. `templates/chart/style.css` has a query for each.
pub(crate) const STEPS: [f64; 8] = [150.0, 200.0, 260.0, 320.0, 420.0, 540.0, 680.0, 900.0];

/// The steps at which an element shows. Prints as its `data-at` attribute's value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Steps(u8);

impl Steps {
    pub const ALL: Self = Self(u8::MAX);

    pub fn matching(test: impl Fn(f64) -> bool) -> Self {
        let steps = (0..STEPS.len()).filter(|&step| test(STEPS[step]));
        steps.fold(Self::default(), Self::with)
    }

    pub fn with(self, step: usize) -> Self {
        Self(self.0 | 1 << step)
    }

    pub fn has(self, step: usize) -> bool {
        self.0 >> step & 1 == 1
    }

    pub fn others(self) -> Self {
        Self(!self.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = (0..STEPS.len()).filter(|&step| self.has(step));
        steps.try_for_each(|step| step.fmt(out))
    }
}

/// A generous estimate of a text's size in pixels, at 12 px in a sans-serif face.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Measure {
    /// On one line.
    pub line: f64,
    /// Of the widest piece that a line break cannot split.
    pub word: f64,
}

impl Measure {
    pub fn of(text: &str) -> Self {
        let mut measure = Self::default();
        let mut word = 0.0;
        for character in text.chars() {
            let width = character_width(character);
            let stands_alone = character == ' ' || width >= WIDE;
            measure.line += width;
            measure.word = measure.word.max(if stands_alone { width } else { word + width });
            word = if stands_alone { 0.0 } else { word + width };
        }
        measure
    }

    pub fn widest<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        texts
            .into_iter()
            .map(Self::of)
            .fold(Self::default(), |a, b| Self { line: a.line.max(b.line), word: a.word.max(b.word) })
    }

    /// The width in which the text takes at most `lines` lines, allowing for ragged ends.
    pub fn wrapped(self, lines: f64) -> f64 {
        (self.line / lines + self.word / 2.0).max(self.word).min(self.line)
    }
}

const WIDE: f64 = 12.5;

fn character_width(character: char) -> f64 {
    match character {
        ' ' | '.' | ',' | ':' | '\'' | 'i' | 'j' | 'l' | 'I' => 3.6,
        'f' | 'r' | 't' | '(' | ')' | '/' => 4.8,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 11.4,
        'A'..='Z' => 8.8,
        'a'..='z' => 7.2,
        _ if character.is_ascii() => 7.8,
        _ => match character.width() {
            Some(0) => 0.0,
            Some(2) => WIDE,
            _ => 8.2,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_style_sheet_switches_at_every_step() {
        let css = include_str!("../../templates/chart/style.css");
        for (step, width) in STEPS.iter().enumerate().skip(1) {
            let rule = css.lines().find(|line| line.contains(&format!("({width}px <= width")));
            assert!(rule.is_some_and(|rule| rule.contains(&format!("[data-at*=\"{step}\"]"))));
        }
    }

    #[test]
    fn chinese_breaks_anywhere_and_english_between_words() {
        assert_eq!(Measure::of("华东地区").word, WIDE);
        assert_eq!(Measure::of("North America").word, Measure::of("America").line);
    }
}
