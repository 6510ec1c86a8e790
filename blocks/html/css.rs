//! An author's CSS. The frame's policy is what blocks the network; this takes out the addresses
//! that it would block, so that the author can be told.

use std::collections::BTreeSet;

/// The CSS without `@import`, and with `none` for each `url()` that leads outside.
pub(super) fn without_addresses(css: &str, removed: &mut BTreeSet<String>) -> String {
    let lower = css.to_ascii_lowercase();
    let mut kept = String::with_capacity(css.len());
    let mut done = 0;
    for (start, _) in lower.match_indices(['u', '@']) {
        let rest = &lower[start..];
        let (end, stand_in, what) = if start < done {
            continue;
        } else if rest.starts_with("@import") {
            (start + length_through(rest, ';'), "", "@import in CSS")
        } else if let Some(address) = rest.strip_prefix("url(") {
            let end = start + 4 + length_through(address, ')');
            let address = lower[start + 4..end].trim_start_matches(|c: char| c.is_whitespace() || "\"'".contains(c));
            if address.starts_with('#') || address.starts_with("data:") {
                kept.push_str(&css[done..end]);
                done = end;
                continue;
            }
            (end, "none", "an outside url() in CSS")
        } else {
            continue;
        };
        kept.extend([&css[done..start], stand_in]);
        removed.insert(what.into());
        done = end;
    }
    kept + &css[done..]
}

/// The length up to and including the first `end` that is outside quotes and brackets.
fn length_through(css: &str, end: char) -> usize {
    let mut closer = None;
    for (index, c) in css.char_indices() {
        match (closer, c) {
            (Some(awaited), _) if c == awaited => closer = None,
            (None, _) if c == end => return index + 1,
            (None, '"' | '\'') => closer = Some(c),
            (None, '(') => closer = Some(')'),
            _ => {}
        }
    }
    css.len()
}

/// The same CSS, with nothing that a parser could take for a tag, as it would inside SVG.
pub(super) fn without_tags(css: &str) -> String {
    let css = ["<![CDATA[", "]]>", "<!--"].iter().fold(css.to_owned(), |css, mark| css.replace(mark, " "));
    let mut parts = css.split('<');
    let first = parts.next().unwrap_or_default().to_owned();
    let opens_tag = |part: &str| part.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c));
    parts.fold(first, |css, part| css + if opens_tag(part) { "\\3c " } else { "<" } + part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_out_addresses_and_nothing_else() {
        let clean = |css| without_addresses(css, &mut BTreeSet::new());
        assert_eq!(clean("@import url(//example.com/css?w=4;7);a{color:red}"), "a{color:red}");
        assert_eq!(clean("a{background:URL( 'x).png' ) blue}"), "a{background:none blue}");
        let inside = "a{fill:url(#g);mask:url(\"data:image/svg+xml,<g fill='url(%23a)'/>\")}";
        assert_eq!(clean(inside), inside);
    }

    #[test]
    fn leaves_comparisons_alone() {
        assert_eq!(
            without_tags("@media (width < 9em){a>b{content:'<i>'}}"),
            "@media (width < 9em){a>b{content:'\\3c i>'}}"
        );
    }
}
