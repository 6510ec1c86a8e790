//! A table that was sent as Markdown text.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// The header and then the rows, if `text` is one Markdown table and nothing else.
pub(super) fn read(text: &str) -> Option<Vec<Vec<String>>> {
    let text = text.trim();
    let mut events = Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter();
    let (Event::Start(Tag::Table(_)), whole) = events.next()? else { return None };
    let mut rows: Vec<Vec<String>> = Vec::new();
    for (event, span) in events {
        match event {
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
            Event::Start(Tag::TableCell) => rows.last_mut()?.push(text[span].trim().replace("\\|", "|")),
            _ => {}
        }
    }
    // The parser leaves out the cells of a row that is longer than the header.
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
    let is_complete =
        whole.end == text.len() && rows.iter().flatten().map(|cell| letters(cell)).sum::<usize>() == letters(text);
    is_complete.then_some(rows)
}
