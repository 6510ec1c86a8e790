//! Pairs removed lines with the added lines that replace them, and marks the words that differ.

use std::ops::Range;

use similar::DiffTag;
use xxhash_rust::xxh3::xxh3_64;

use super::DiffKind;
use super::compare::edits;
use super::model::Row;

/// Lines with less in common than this were rewritten, and marks would only be noise.
const MIN_LIKENESS: f32 = 0.4;
/// In a change with more possible pairs than this, lines pair up by position.
const MAX_CANDIDATES: usize = 1024;
/// The steps charged for taking up a pair of lines at all.
const PAIR_STEPS: usize = 200;

/// Sets `words` and `slot` in the rows of one change, as far as `spend` allows.
pub(super) fn mark(change: &mut [Row], spend: &mut impl FnMut(usize) -> bool) -> Option<()> {
    let (mut old, mut new): (Vec<_>, Vec<_>) = change.iter_mut().partition(|row| row.kind == DiffKind::Del);
    if old.is_empty() || new.is_empty() {
        return Some(());
    }
    let pairs = pair(&old, &new, spend)?;
    assign_slots(&mut old, &mut new, &pairs);
    for (i, j) in pairs {
        (old[i].words, new[j].words) = changed_words(&old[i].text, &new[j].text, spend)?;
    }
    Some(())
}

/// Identifiers and runs of spaces stay whole. All else goes by character, which suits CJK text.
fn words(text: &str) -> Vec<&str> {
    let in_word = |c: char| c == '_' || c.is_alphanumeric() && c < '\u{2e80}';
    let mut words = Vec::new();
    let mut rest = text;
    while let Some(first) = unicode_segmentation::UnicodeSegmentation::graphemes(rest, true).next() {
        let run = if first.starts_with(in_word) {
            rest.trim_start_matches(in_word)
        } else {
            rest.trim_start_matches([' ', '\t'])
        };
        let (word, after) = rest.split_at(first.len().max(rest.len() - run.len()));
        words.push(word);
        rest = after;
    }
    words
}

/// A line's words, spaces aside, as sorted hashes with their lengths.
struct Bag(Vec<(u64, usize)>);

impl Bag {
    fn of(text: &str) -> Self {
        let words = words(text).into_iter().filter(|word| !word.trim().is_empty());
        let mut bag: Vec<_> = words.map(|word| (xxh3_64(word.as_bytes()), word.len())).collect();
        bag.sort_unstable();
        Self(bag)
    }

    /// The share of their text that two lines have in common, from 0 to 1.
    fn likeness(&self, other: &Self) -> f32 {
        let mut theirs = other.0.iter().peekable();
        let mut shared = 0;
        for word in &self.0 {
            while theirs.next_if(|their| *their < word).is_some() {}
            shared += theirs.next_if_eq(&word).map_or(0, |word| word.1);
        }
        match self.0.iter().chain(&other.0).map(|word| word.1).sum::<usize>() {
            0 => MIN_LIKENESS,
            total => (2 * shared) as f32 / total as f32,
        }
    }
}

/// The pairs of alike lines, in order on both sides, that have the most in common.
fn pair(old: &[&mut Row], new: &[&mut Row], spend: &mut impl FnMut(usize) -> bool) -> Option<Vec<(usize, usize)>> {
    let bags = |rows: &[&mut Row]| rows.iter().map(|row| Bag::of(&row.text)).collect::<Vec<_>>();
    let (old, new) = (bags(old), bags(new));
    let likeness = |i: usize, j: usize| Some(old[i].likeness(&new[j])).filter(|&share| share >= MIN_LIKENESS);
    if old.len() * new.len() > MAX_CANDIDATES {
        let level = (0..old.len().min(new.len())).map(|i| (i, i));
        return Some(level.filter(|&(i, j)| likeness(i, j).is_some()).collect());
    }
    let size = |bags: &[Bag]| bags.iter().map(|bag| bag.0.len() + 1).sum::<usize>();
    spend(size(&old) * new.len() + size(&new) * old.len()).then_some(())?;

    // `best[i][j]` is the most that the lines from `i` and from `j` on can have in common.
    let mut best = vec![vec![0.0_f32; new.len() + 1]; old.len() + 1];
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            let paired = likeness(i, j).map_or(0.0, |share| share + best[i + 1][j + 1]);
            best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let (mut pairs, mut i, mut j) = (Vec::new(), 0, 0);
    while i < old.len() && j < new.len() {
        if likeness(i, j).is_some_and(|share| share + best[i + 1][j + 1] >= best[i][j]) {
            pairs.push((i, j));
            (i, j) = (i + 1, j + 1);
        } else if best[i + 1][j] >= best[i][j + 1] {
            i += 1;
        } else {
            j += 1;
        }
    }
    Some(pairs)
}

/// Puts each pair on one line of the split view, and the rows between pairs next to each other.
fn assign_slots<'a>(old: &mut [&'a mut Row], new: &mut [&'a mut Row], pairs: &[(usize, usize)]) {
    let (mut from, mut first_slot) = ((0, 0), 1);
    for &(i, j) in pairs.iter().chain(&[(old.len(), new.len())]) {
        for side in [&mut old[from.0..i], &mut new[from.1..j]] {
            side.iter_mut().zip(first_slot..).for_each(|(row, slot)| row.slot = slot);
        }
        first_slot += (i - from.0).max(j - from.1);
        from = (i, j);
    }
}

type Ranges = Vec<Range<usize>>;

fn changed_words(old: &str, new: &str, spend: &mut impl FnMut(usize) -> bool) -> Option<(Ranges, Ranges)> {
    let (old_words, new_words) = (words(old), words(new));
    let (mut removed, mut added) = (Marker::new(old), Marker::new(new));
    for edit in edits(&old_words, &new_words, &mut |steps| spend(steps + PAIR_STEPS))? {
        let changed = edit.tag() != DiffTag::Equal;
        removed.pass(&old_words[edit.old_range()], changed);
        added.pass(&new_words[edit.new_range()], changed);
    }
    Some((removed.ranges, added.ranges))
}

/// Walks a line word by word and collects the ranges that changed.
struct Marker<'a> {
    line: &'a str,
    reached: usize,
    ranges: Ranges,
}

impl<'a> Marker<'a> {
    fn new(line: &'a str) -> Self {
        Self { line, reached: 0, ranges: Vec::new() }
    }

    fn pass(&mut self, words: &[&str], changed: bool) {
        let start = self.reached;
        self.reached += words.iter().map(|word| word.len()).sum::<usize>();
        if !changed || words.is_empty() {
            return;
        }
        match self.ranges.last_mut() {
            // One mark reads better than two with a space or a dot between them.
            Some(last) if matches!(self.line[last.end..start].trim(), "" | ".") => last.end = self.reached,
            _ => self.ranges.push(start..self.reached),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::model::Ending;
    use super::*;

    fn marked<S: AsRef<str>>(old: &[S], new: &[S]) -> Vec<Row> {
        let row = |kind| move |text: &S| Row::new(kind, text.as_ref(), Ending::Lf);
        let mut rows: Vec<_> = old.iter().map(row(DiffKind::Del)).chain(new.iter().map(row(DiffKind::Add))).collect();
        mark(&mut rows, &mut |_| true).unwrap();
        rows
    }

    fn bracketed(rows: &[Row]) -> Vec<String> {
        let line = |row: &Row| {
            let segment = |(range, changed): (Range<usize>, bool)| {
                if changed { format!("[{}]", &row.text[range]) } else { row.text[range].to_owned() }
            };
            row.segments().map(segment).collect()
        };
        rows.iter().map(line).collect()
    }

    #[test]
    fn marks_whole_words_and_single_han_characters() {
        assert_eq!(bracketed(&marked(&["hold = 10"], &["hold = 125"])), ["hold = [10]", "hold = [125]"]);
        assert_eq!(bracketed(&marked(&["请求已经失败"], &["请求已经成功"])), ["请求已经[失败]", "请求已经[成功]"]);
        assert_eq!(bracketed(&marked(&["  run()"], &["\trun()"])), ["[  ]run()", "[\t]run()"]);
    }

    #[test]
    fn rewritten_lines_get_no_marks() {
        assert_eq!(bracketed(&marked(&["return a;"], &["throw error;"])), ["return a;", "throw error;"]);
    }

    #[test]
    fn a_line_finds_its_partner_past_an_insertion() {
        let rows = marked(&["let limit = 10;"], &["// Raised for imports.", "let limit = 50;"]);
        assert_eq!(bracketed(&rows), ["let limit = [10];", "// Raised for imports.", "let limit = [50];"]);
        assert_eq!(rows.iter().map(|row| row.slot).collect::<Vec<_>>(), [2, 1, 2]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn marks_cover_the_text_and_slots_rise(
            old in prop::collection::vec("[ab é\u{301}中.]{0,12}", 1..6),
            new in prop::collection::vec("[ab é\u{301}中.]{0,12}", 1..6),
        ) {
            let rows = marked(&old, &new);
            for row in &rows {
                prop_assert_eq!(&row.segments().map(|(range, _)| &row.text[range]).collect::<String>(), &row.text);
            }
            for side in rows.chunk_by(|a, b| a.kind == b.kind) {
                prop_assert!(side[0].slot > 0 && side.is_sorted_by(|a, b| a.slot < b.slot));
            }
        }
    }
}
