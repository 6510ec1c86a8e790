//! Text to inline Markdown, with as few escapes as keep it text.

use std::borrow::Cow;
use std::ops::Range;

use super::address;
use super::verbatim::printable;
use crate::values::marks::address::may_become_link;
use crate::values::unicode::reorders;

/// Literal text. A newline is a line break.
pub(crate) fn literal(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_literal(&mut out, text);
    out
}

/// Literal text in bold, on one line.
pub(crate) fn bold(text: &str) -> String {
    let text = if is_plain_words(text) { Cow::from(text) } else { literal(&one_line(text)).into() };
    match text.trim() {
        "" => String::new(),
        text => ["**", text, "**"].concat(),
    }
}

/// A link with a literal label, to an address that the caller has judged safe.
pub(crate) fn link(label: &str, href: &str) -> String {
    let mut out = String::from("[");
    // No address is seen inside a link's label.
    let label = one_line(label);
    push_escaped(&mut out, &printable(&in_order(&label)), false, |_| false);
    out.push_str("](");
    for (index, c) in href.char_indices() {
        if "()<>\\| ".contains(c) || c.is_control() || reorders(c) {
            out.extend(c.encode_utf8(&mut [0; 4]).bytes().map(|byte| format!("%{byte:02X}")));
        } else if c == '&' && address::is_entity(&href[index + 1..]) {
            out.push_str("&amp;");
        } else {
            out.push(c);
        }
    }
    out + ")"
}

pub(super) fn one_line(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| matches!(byte, b'\n' | b'\r')) {
        text.replace(['\n', '\r'], " ").into()
    } else {
        text.into()
    }
}

/// Without the codes that override the direction of text.
pub(super) fn in_order(text: &str) -> Cow<'_, str> {
    if text.contains(reorders) { text.replace(reorders, "").into() } else { text.into() }
}

/// Whether the text is its own Markdown, as most cells and labels are.
pub(crate) fn is_plain_words(text: &str) -> bool {
    let is_inert = |(at, c): (usize, char)| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '+' | ',' | '%' | '/' | '(' | ')' => true,
        ' ' => at > 0,
        '.' => !text[..at].ends_with("www"),
        _ => !c.is_ascii() && !c.is_control() && !reorders(c),
    };
    text.char_indices().all(is_inert) && block_mark(text).is_none()
}

pub(super) fn push_literal(out: &mut String, text: &str) {
    if is_plain_words(text) {
        return out.push_str(text);
    }
    for (number, line) in printable(&in_order(text)).split('\n').enumerate() {
        if number > 0 {
            out.push_str(if out.is_empty() || out.ends_with('\n') { "\n" } else { "  \n" });
        }
        let at_line_start = out.is_empty() || out.ends_with('\n');
        let line = if at_line_start { line.trim_start_matches([' ', '\t']) } else { line };
        let block_mark = at_line_start.then(|| block_mark(line)).flatten();
        let push_words = |out: &mut String, range: Range<usize>| {
            let start = range.start;
            push_escaped(out, &line[range], at_line_start && start == 0, |index| {
                block_mark == Some(start + index) || address::is_trigger(line, start + index)
            });
        };
        let mut reached = 0;
        for address in address::find(line).filter(|address| may_become_link(&line[address.clone()])) {
            push_words(out, reached..address.start);
            reached = address.end;
            out.extend(["<", &line[address], ">"]);
        }
        push_words(out, reached..line.len());
    }
}

/// Escapes the inline marks in a part of a line, and each character at whose offset `is_mark` holds.
fn push_escaped(out: &mut String, text: &str, at_line_start: bool, is_mark: impl Fn(usize) -> bool) {
    let mut previous = ' ';
    for (index, c) in text.char_indices() {
        let rest = &text[index + c.len_utf8()..];
        let is_special = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '~' | '$' => true,
            '_' => !(previous.is_alphanumeric() && rest.starts_with(char::is_alphanumeric)),
            '&' => address::is_entity(rest),
            _ => c.is_ascii_punctuation() && is_mark(index),
        };
        match c {
            // It could start a table's rule, and a backslash would clash with a cell's own escaping.
            '|' if index == 0 && at_line_start => out.push_str("&#124;"),
            _ if is_special => out.extend(['\\', c]),
            _ => out.push(c),
        }
        previous = c;
    }
}

/// The offset of the character that would make this line a heading, quote, list or rule.
fn block_mark(line: &str) -> Option<usize> {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let ends_marker = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t']);
    let is_mark = match line.as_bytes().get(digits)? {
        b'.' | b')' => digits > 0 && ends_marker(&line[digits + 1..]),
        _ if digits > 0 => false,
        b'>' => true,
        b'#' => ends_marker(line.trim_start_matches('#')),
        b'+' | b'-' if ends_marker(&line[1..]) => true,
        b'-' | b'=' | b':' => line.bytes().all(|byte| b"-=:| \t".contains(&byte)),
        _ => false,
    };
    is_mark.then_some(digits)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;
    use crate::drawing::markdown::marked;

    /// The text that a Markdown reader shows, without white space, and `None` if it sees any structure.
    fn read_back(markdown: &str) -> Option<String> {
        let mut text = String::new();
        for event in
            Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH)
        {
            match event {
                Event::Text(part) => text.extend(part.split_whitespace()),
                Event::HardBreak | Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => {}
                _ => return None,
            }
        }
        Some(text)
    }

    #[test]
    fn escapes_only_what_would_change() {
        assert_eq!(literal("snake_case -3 +5% 1.5 R&D #7"), "snake_case -3 +5% 1.5 R&D #7");
        assert_eq!(literal("1. <b>\n- \x1b[2J"), "1\\. \\<b>  \n\\- \u{fffd}\\[2J");
        assert_eq!(marked("**a** `b` **注意：**这是"), "**a** `b` <strong>注意：</strong>这是");
        assert_eq!(marked("*a* ~~b~~ $c^2<d$"), "*a* ~~b~~ c² \\< d");
    }

    #[test]
    fn an_address_is_closed_or_unseen() {
        assert_eq!(literal("(see https://a.org/~b_(c)_d)."), "(see <https://a.org/~b_(c)_d>).");
        assert_eq!(literal("www.a.org/<b> ftp://a.org"), "www\\.a.org/\\<b> ftp\\://a.org");
        assert_eq!(
            link("https://a.org", "https://a.org/?a&lt;(b)"),
            "[https://a.org](https://a.org/?a&amp;lt;%28b%29)"
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn literal_text_reads_back_as_it_was(text in "([-+=#>|:*_`~$<!&;\\[\\]()\\\\. \n\t1a]|&amp;|    ){0,12}") {
            prop_assert_eq!(read_back(&literal(&text)), Some(text.split_whitespace().collect()));
        }
    }
}
