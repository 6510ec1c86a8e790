//! The other shapes in which models send a diff.

use super::DiffKind;
use crate::block::Fault;
use crate::repair::names::nearest;
use crate::repair::{Node, Repair};

pub(super) fn reshape(node: &mut Node, repair: &mut Repair) -> Result<(), Fault> {
    repair.rename(node, "before", &["old", "oldText", "oldCode", "oldContent", "oldString", "oldValue", "original"]);
    repair.rename(node, "after", &["new", "newText", "newCode", "newContent", "newString", "newValue", "modified"]);
    repair.rename(node, "view", &["mode", "layout"]);
    if !["lines", "before", "after"].iter().any(|name| node.has(name)) {
        repair.rename(node, "patch", &["diff", "unifiedDiff", "content", "code", "text"]);
    }
    both_sides_are_meant(node)?;
    let has_patch = node.has("patch");
    let Some(lines) = node.get("lines") else { return Ok(()) };
    repair.unwrap_list(lines)?;
    if lines.as_str().is_some() && !has_patch {
        repair.rename(node, "patch", &["lines"]);
    } else if lines.count() <= super::MAX_LINES {
        lines.items().into_iter().flatten().for_each(|line| read_sign(line, repair));
    }
    Ok(())
}

/// An absent side means a new or removed file, so one that is unusable or misspelt must not count as absent.
fn both_sides_are_meant(node: &mut Node) -> Result<(), Fault> {
    for (side, other) in [("before", "after"), ("after", "before")] {
        let is_text = |value: &mut Node| {
            value.is_scalar() || value.items().is_some_and(|lines| lines.iter().all(Node::is_scalar))
        };
        let fault = match node.get(side).map(is_text) {
            Some(is_text) => !is_text,
            None => {
                node.has(other)
                    && node
                        .fields()
                        .into_iter()
                        .flatten()
                        .any(|(key, value)| !value.is_null() && nearest(key, [side]).is_some())
            }
        };
        if fault {
            return Err(Fault::unusable(format!("\"{side}\" must be spelt so, and be text or null")));
        }
    }
    Ok(())
}

/// `"+a"` is `{"kind": "add", "text": "a"}`, and the kind `" "` is `ctx`.
fn read_sign(line: &mut Node, repair: &mut Repair) {
    if let Some(signed) = line.as_str() {
        let kind = signed.chars().next().and_then(DiffKind::of_sign);
        let text = &signed[usize::from(kind.is_some())..];
        line.set(serde_json::json!({ "kind": kind.unwrap_or(DiffKind::Ctx), "text": text }));
        repair.repaired(&line.at, "the text was read as a line of a patch");
    } else if let Some(kind) = line.get("kind").filter(|kind| kind.as_str() == Some(" ")) {
        kind.set("ctx");
        repair.repaired(&kind.at, "\" \" was read as \"ctx\"");
    }
}
