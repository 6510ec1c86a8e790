//! The parts of a payload that several chart blocks take, and the rules on them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::diagnostics::Fault;
use crate::reading::Check;
use crate::values::{Number, Tone};

/// A labelled value.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DataPoint {
    /// What is measured.
    pub label: String,
    /// How much, in the chart's unit.
    pub value: Number,
    /// Colours its mark.
    pub tone: Option<Tone>,
    /// In a waterfall: it stands on zero.
    pub total: Option<bool>,
}

impl DataPoint {
    /// A value in the chart's own colour.
    pub fn new(label: impl Into<String>, value: impl Into<Number>) -> Self {
        Self { label: label.into(), value: value.into(), ..Self::default() }
    }
}

/// A named run of values.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Series {
    /// Shown in the legend.
    pub name: String,
    /// One for each label; null where it is missing.
    #[schemars(length(min = 1, max = 5000))]
    pub values: Vec<Option<Number>>,
    /// Replaces its colour from the palette.
    pub tone: Option<Tone>,
    /// How it is drawn, if not as the chart's own kind.
    pub kind: Option<SeriesKind>,
    /// `right` gives it a second axis.
    pub axis: Option<AxisSide>,
    /// Of its values, if not the chart's.
    pub unit: Option<String>,
}

/// The marks that a series is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SeriesKind {
    /// A line through its values.
    Line,
    /// A line, filled down to zero or to the stack below it.
    Area,
    /// A dot for each value.
    Points,
    /// A column for each value.
    Bars,
}

impl SeriesKind {
    /// Whether a value is read from its mark's length, so that the axis must start at zero.
    pub(crate) fn is_length(self) -> bool {
        matches!(self, Self::Area | Self::Bars)
    }
}

/// The axis of values that a series is measured on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AxisSide {
    /// The chart's own.
    #[default]
    Left,
    /// A second one, with its own scale.
    Right,
}

impl Series {
    /// A series without gaps.
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        let values = values.into_iter().map(|value| Some(value.into())).collect();
        Self { name: name.into(), values, ..Self::default() }
    }
}

/// Leaves a chart with the first form of data that it has. `forms` names each, and says whether it is present.
pub(crate) fn keep_one_form<const N: usize>(forms: [(&str, bool); N], check: &mut Check) -> Result<[bool; N], Fault> {
    let Some(kept) = forms.iter().position(|(_, is_present)| *is_present) else {
        return Err(Fault::unusable(format!("it needs \"{}\", or \"labels\" with \"series\"", forms[0].0)));
    };
    for (name, _) in forms[kept + 1..].iter().filter(|(_, is_present)| *is_present) {
        let (at, other) = (check.origin(&format!("/{name}")), forms[kept].0);
        check.skipped(&at, format_args!("\"{name}\" is not drawn beside \"{other}\"; send only one of them"));
    }
    Ok(std::array::from_fn(|index| index == kept))
}

/// Empties an option that cannot be honoured, with a note that says `why`.
pub(crate) fn ignore<T>(field: &mut Option<T>, name: &str, why: &str, check: &mut Check) {
    if field.take().is_some() {
        check.ignored_field(name, why);
    }
}

pub(crate) fn require_a_value(mut values: impl Iterator<Item = Option<Number>>) -> Result<(), Fault> {
    if values.any(|value| value.is_some()) { Ok(()) } else { Err(Fault::unusable("no value is a number")) }
}
