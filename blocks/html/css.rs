//! An author's CSS. The frame's policy is what blocks the network; this takes out the addresses
//! that it would block, so that the author can be told.

use std::collections::BTreeSet;

use cssparser::{Delimiter, ParseError, Parser, Token};

type Read<T> = Result<T, ParseError<()>>;

/// The CSS without `@import`, and with `none` for each `url()` that leads outside.
pub(super) fn without_addresses(css: &str, removed: &mut BTreeSet<String>) -> String {
    let mut kept = String::with_capacity(css.len());
    if copy(&mut Parser::new(css), &mut kept, removed).is_err() {
        removed.insert("the CSS that follows too deep a nest of brackets".into());
    }
    kept
}

/// Fails at the parser's limit for nested blocks.
fn copy(input: &mut Parser, kept: &mut String, removed: &mut BTreeSet<String>) -> Read<()> {
    loop {
        let mut start = input.position();
        let Ok(token) = input.next_including_whitespace_and_comments().cloned() else { return Ok(()) };
        let leads_outside = match token {
            Token::AtKeyword(name) if name.eq_ignore_ascii_case("import") => {
                input.parse_until_after(Delimiter::Semicolon, skip)?;
                removed.insert("@import in CSS".into());
                continue;
            }
            Token::UnquotedUrl(address) | Token::BadUrl(address) => !stays_inside(&address),
            Token::Function(name) if name.eq_ignore_ascii_case("url") => input.parse_nested_block(|arguments| {
                let is_inside = arguments.expect_string().is_ok_and(|address| stays_inside(address));
                skip(arguments).map(|()| !is_inside)
            })?,
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                kept.push_str(input.slice_from(start));
                start = input.parse_nested_block(|block| copy(block, kept, removed).map(|()| block.position()))?;
                false
            }
            _ => false,
        };
        if leads_outside {
            removed.insert("an outside url() in CSS".into());
        }
        kept.push_str(if leads_outside { "none" } else { input.slice_from(start) });
    }
}

fn skip(input: &mut Parser) -> Read<()> {
    while input.next().is_ok() {}
    Ok(())
}

fn stays_inside(address: &str) -> bool {
    let address = address.trim_start();
    address.starts_with('#') || address.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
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
        let words = "/* @import url(a) */ a::after{content:'url(b)'}";
        assert_eq!(clean(words), words);
        assert_eq!(clean("a{b:c(u\\72l(d),[url(e f)]);g:url('h"), "a{b:c(none,[none]);g:none");
    }

    #[test]
    fn brackets_without_end_hide_no_address() {
        let mut removed = BTreeSet::new();
        let kept = without_addresses(&format!("a{{b:c}}{}url(d)", "(".repeat(100_000)), &mut removed);
        assert!(kept.starts_with("a{b:c}") && !kept.contains("url"));
        assert_eq!(removed.len(), 1);
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn css_without_addresses_is_copied_whole(css in r#"([a词 \n:;,#@'"\\(){}\[\]]|/\*|\*/|<!--){0,40}"#) {
            proptest::prop_assert_eq!(without_addresses(&css, &mut BTreeSet::new()), css);
        }
    }

    #[test]
    fn leaves_comparisons_alone() {
        assert_eq!(
            without_tags("@media (width < 9em){a>b{content:'<i>'}}"),
            "@media (width < 9em){a>b{content:'\\3c i>'}}"
        );
    }
}
