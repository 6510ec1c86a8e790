//! What surrounds a chart in a terminal: its title, and its values in words.

use anstyle::AnsiColor;

use super::{Dataset, Paint};
use crate::number::grouped;
use crate::output::terminal::ink::{self, BOLD, DIM, PLAIN, Style};
use crate::output::terminal::{Line, Terminal};

impl Paint {
    pub fn ink(self) -> Style {
        use AnsiColor::{BrightBlack, BrightBlue, BrightMagenta, Cyan, Green, Magenta, Red, Yellow};
        const PALETTE: [AnsiColor; Paint::COLOURS] =
            [Cyan, Magenta, Yellow, BrightBlue, Green, Red, BrightMagenta, BrightBlack];
        match self {
            Self::Tone(tone) => ink::tone(tone),
            Self::Series(index) => PALETTE[index % Self::COLOURS].on_default(),
        }
    }
}

impl Dataset<'_> {
    pub fn terminal_title(&self, out: &mut Terminal) {
        let unit = match (self.title, self.unit) {
            (_, None) => String::new(),
            (Some(_), Some(unit)) => format!(" ({unit})"),
            (None, Some(unit)) => format!("{}{unit}", self.locale.pick("Unit: ", "单位：")),
        };
        out.text(&Line::new(self.title.unwrap_or_default(), BOLD).and(&unit, DIM));
    }

    /// A value as it is written, or a dash for a gap.
    pub fn figure(&self, series: usize, index: usize) -> String {
        self.traces[series].value(index).map_or("–".into(), grouped)
    }

    /// Lists every label and value, for a drawing that only suggests them.
    pub fn terminal_values(&self, out: &mut Terminal) {
        let entry = |index| {
            let figures: Vec<_> = (0..self.traces.len()).map(|series| self.figure(series, index)).collect();
            let label = Line::new(self.label(index).unwrap_or_default(), DIM);
            Line::join([label, Line::new(&figures.join(" / "), PLAIN)], " ")
        };
        out.flow((0..self.len()).map(entry), " · ");
    }
}
