mod share;
mod terminal;

use askama::Template;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::{BlockType, Effect, Facts, facts};
use crate::diagnostics::Fault;
use crate::drawing::chart::Percent;
use crate::drawing::markdown::{bold, label};
use crate::drawing::{Draw, Html, Markdown, Terminal};
use crate::reading::Check;
use crate::values::{Locale, Rich, Shown, Tone};
use share::{Scale, Share};

/// Progress bars, each with its percentage.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Progress {
    /// The bars.
    #[schemars(length(min = 1))]
    pub items: Vec<ProgressBar>,
}

/// One task or quota.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ProgressBar {
    /// What is under way.
    pub label: String,
    /// A fraction from 0 to 1, or text such as "112%".
    #[schemars(extend("type" = ["number", "string"]))]
    pub value: Shown,
    /// A line under the bar.
    pub caption: Option<Rich>,
    /// The bar's colour.
    pub tone: Option<Tone>,
}

impl Progress {
    /// The bars, from top to bottom.
    pub fn new(items: impl IntoIterator<Item = ProgressBar>) -> Self {
        Self { items: items.into_iter().collect() }
    }

    /// The percentage that the whole width stands for. All bars share it, so one past its target is the longer.
    fn reach(&self) -> f64 {
        100.0 + self.items.iter().map(|bar| bar.share().excess()).fold(0.0, f64::max)
    }
}

impl ProgressBar {
    /// A bar at `fraction` of its target, which it may exceed.
    pub fn new(label: impl Into<String>, fraction: f64) -> Self {
        Self { label: label.into(), value: Share::of_fraction(fraction).canonical(), caption: None, tone: None }
    }

    fn share(&self) -> Share {
        Share::read(&self.value, Scale::default()).unwrap_or_default()
    }
}

#[derive(Template)]
#[template(path = "progress/template.html")]
struct View<'a> {
    bars: &'a [ProgressBar],
    reach: f64,
    locale: Locale,
}

impl BlockType for Progress {
    const FACTS: Facts = Facts {
        dock: true,
        effects: &[Effect::Sweep],
        keyframes: include_str!("keyframes.css"),
        ..facts!("progress", "items[{label,value:0-1,caption?}]")
    };

    fn check(&mut self, check: &mut Check) -> Result<(), Fault> {
        let scale = Scale::of(self.items.iter().map(|bar| &bar.value));
        for (index, mut bar) in std::mem::take(&mut self.items).into_iter().enumerate() {
            let sent = || share::describe(&bar.value);
            match Share::read(&bar.value, scale) {
                Ok(share) => {
                    if !share.is_stated_by(&bar.value) {
                        let at = check.origin(&format!("/items/{index}/value"));
                        check.repaired(&at, format_args!("{} was read as {}", sent(), share.exact()));
                    }
                    bar.value = share.canonical();
                    self.items.push(bar);
                }
                Err(why) => {
                    let at = check.origin(&format!("/items/{index}"));
                    check.skipped(&at, format_args!("value: {} {why}; the item is skipped", sent()));
                }
            }
        }
        if self.items.is_empty() {
            return Err(Fault::unusable(
                "no item has a usable \"value\": send a fraction from 0 to 1, or text such as \"45%\"",
            ));
        }
        Ok(())
    }

    fn items(&self) -> usize {
        self.items.len()
    }

    fn finished(&self) -> Option<bool> {
        Some(self.items.iter().all(|bar| bar.share().is_full()))
    }
}

impl Draw for Progress {
    fn html(&self, html: &mut Html) {
        html.write(&View { bars: &self.items, reach: self.reach(), locale: html.locale });
    }

    fn markdown(&self, out: &mut Markdown) {
        let locale = out.locale;
        let line = |bar: &ProgressBar| {
            let mut line = format!("{}: {}", label(&bar.label), bold(&bar.share().text(locale)));
            line.extend(bar.caption.iter().map(|caption| format!(" — {}", caption.markdown())));
            line
        };
        out.list(false, self.items.iter().map(line));
    }

    fn terminal(&self, out: &mut Terminal) {
        terminal::write(self, out);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::render_as;

    #[test]
    fn a_bar_past_its_target_is_longer_than_a_full_one() {
        let items = json!([{ "label": "a", "value": "160%" }, { "label": "b", "value": 1 }]);
        let rendered = render_as("progress", json!({ "items": items })).unwrap();
        let fragment = rendered.fragment();
        assert_eq!(fragment.matches(r#"cw-progress-track" style="width:62.50%""#).count(), 2);
        assert_eq!(fragment.matches(r#"cw-progress-excess" style="width:37.50%""#).count(), 1);
        let text = rendered.terminal_text(60);
        let cells = |figure, fill| text.lines().find(|line| line.contains(figure)).unwrap().matches(fill).count();
        assert_eq!(cells("160%", '▆'), cells("100%", '▆'));
        assert!(cells("160%", '▒') > cells("160%", '▆') / 2 && cells("100%", '▒') == 0, "{text}");
    }
}
