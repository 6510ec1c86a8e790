//! A diff as Markdown: a line about each file, then all its lines in a `diff` fence.

use super::{Diff, DiffKind};
use crate::output::Markdown;
use crate::output::markdown::{code, literal};

pub(super) fn write(diff: &Diff, out: &mut Markdown) {
    out.title(diff.title.as_deref());
    for file in &diff.shown.files {
        fence("", &file.preface, out);
        let paths: Vec<_> = file.old_path.iter().chain(&file.path).map(|path| code(path)).collect();
        let mut facts = Vec::from_iter((!paths.is_empty()).then(|| paths.join(" → ")));
        facts.extend(file.labels(out.locale).iter().map(|(label, _)| literal(label)));
        let (added, removed) = (file.count(DiffKind::Add), file.count(DiffKind::Del));
        facts.extend((added + removed > 0).then(|| format!("+{added} −{removed}")));
        out.paragraph(&facts.join(" · "));
        fence("diff", &file.signed_lines(), out);
    }
    fence("", &diff.shown.trailer, out);
}

fn fence(language: &str, text: &str, out: &mut Markdown) {
    if !text.is_empty() {
        out.fence(language, text);
    }
}
