//! What a model is told about the blocks.

use crate::Config;
use crate::block::Kind;

/// A block's expected shape in one line.
pub(crate) fn signature(kind: &Kind, _config: &Config) -> String {
    format!("{}{{{}}}", kind.facts.name, kind.facts.brief)
}
