//! The text that a fragment holds for a copy button.
//!
//! Most of such a text is code or cells that the card shows anyway. In their place the fragment holds a pointer to
//! the part that shows them, and `templates/script/parts.js` reads them back from the page.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use askama::Template;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A shorter text takes less room than a pointer to it.
const LEAST_BYTES: usize = 120;

/// Names an element by its text, so that the same card always has the same names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part(u64);

impl Part {
    /// None if there is too little text to point at.
    pub fn showing(texts: impl IntoIterator<Item: AsRef<str>>) -> Option<Self> {
        let (hash, bytes) = texts.into_iter().fold((0, 0), |(hash, bytes), text| {
            (xxh3_64_with_seed(text.as_ref().as_bytes(), hash), bytes + text.as_ref().len() + 1)
        });
        (bytes >= LEAST_BYTES).then_some(Self(hash))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.0)
    }
}

/// Some lines of a part, with a line break between each two.
#[derive(Debug)]
pub(crate) struct Pointer {
    pub part: Part,
    /// How the part is read, by the name that its block's script gave to `readBack`.
    pub reading: &'static str,
    pub lines: Range<usize>,
}

/// A pointer, and the text that the script gets by following it.
pub(crate) struct Excerpt<'a> {
    pub text: Cow<'a, str>,
    pub pointer: Pointer,
}

/// Whether a page gives this text back as it was written. A parser drops or changes some control codes.
pub(crate) fn survives_a_page(text: &str) -> bool {
    !text.bytes().any(|byte| byte < b' ' && byte != b'\n' && byte != b'\t')
}

/// As markup, it is the content of a `<template>`.
#[derive(Default, Template)]
#[template(path = "copy.html")]
pub(crate) struct CopyText {
    pub text: String,
    /// In order, each with the bytes of `text` that it stands for.
    pointers: Vec<(Range<usize>, Pointer)>,
}

impl askama::filters::HtmlSafe for CopyText {}

impl From<String> for CopyText {
    fn from(text: String) -> Self {
        Self { text, pointers: Vec::new() }
    }
}

impl CopyText {
    /// Points at these excerpts where they stand in the text after `start`, up to the first that does not.
    pub fn point_at<'a>(&mut self, start: usize, excerpts: impl IntoIterator<Item = Excerpt<'a>>) {
        for Excerpt { text, pointer } in excerpts.into_iter().filter(|excerpt| excerpt.text.len() >= LEAST_BYTES) {
            let start = self.pointers.last().map_or(start, |(last, _)| last.end.max(start));
            let Some(offset) = self.text[start..].find(&*text) else { return };
            self.pointers.push((start + offset..start + offset + text.len(), pointer));
        }
    }

    /// Points at the last lines of the text, which the caller wrote just as the script reads them.
    pub fn point_at_last_lines(&mut self, pointer: Pointer) {
        let start =
            self.text.rsplitn(pointer.lines.len() + 1, '\n').nth(pointer.lines.len()).map_or(0, |it| it.len() + 1);
        self.pointers.push((start..self.text.len(), pointer));
    }

    /// Each stretch of text that is held, and the pointer after it.
    fn pieces(&self) -> impl Iterator<Item = (&str, Option<&Pointer>)> {
        let mut reached = 0;
        let stops = self.pointers.iter().map(|(range, pointer)| (range.clone(), Some(pointer)));
        stops
            .chain([(self.text.len()..self.text.len(), None)])
            .map(move |(range, pointer)| (&self.text[std::mem::replace(&mut reached, range.end)..range.start], pointer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pointer(lines: Range<usize>) -> Pointer {
        Pointer { part: Part(0xab), reading: "code", lines }
    }

    #[test]
    fn only_what_is_found_word_for_word_is_pointed_at() {
        let [a, b, c] = ["a", "b", "c"].map(|letter| letter.repeat(LEAST_BYTES));
        let mut copy = CopyText::from(format!("<\r\n{a}\nshort\n{a}\n{c}"));
        let excerpts = [&a, "short", &a, &b, &c].into_iter().zip(0..);
        copy.point_at(0, excerpts.map(|(text, line)| Excerpt { text: text.into(), pointer: pointer(line..line + 1) }));
        let from = |lines| format!("<span data-cw-from=\"ab code {lines}\"></span>");
        assert_eq!(copy.to_string(), format!("&#60;&#13;\n{}\nshort\n{}\n{c}", from("0 1"), from("2 3")));
    }

    #[test]
    fn the_last_lines_are_counted_from_the_end() {
        let mut copy = CopyText::from("head\nrule\none\ntwo".to_owned());
        copy.point_at_last_lines(pointer(0..2));
        copy.text.push_str("\nfoot");
        assert_eq!(copy.to_string(), "head\nrule\n<span data-cw-from=\"ab code 0 2\"></span>\nfoot");
    }
}
