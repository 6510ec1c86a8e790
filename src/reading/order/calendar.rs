//! The names of months and weekdays in our languages.

use std::collections::HashMap;
use std::sync::LazyLock;

use pure_rust_locales::{de_AT, de_DE, en_US, es_ES, fr_FR, ja_JP, zh_CN};

use super::{Entry, Keys, is_blank};

type Names = HashMap<String, usize>;

macro_rules! names {
    ($long:ident, $short:ident: $($locale:ident),+) => {
        numbered(&[$($locale::LC_TIME::$long, $locale::LC_TIME::$short),+])
    };
}

static MONTHS: LazyLock<Names> = LazyLock::new(|| {
    let mut months = names!(MON, ABMON: en_US, de_DE, de_AT, fr_FR, es_ES, zh_CN);
    months.extend([("mrz".into(), 2), ("setiembre".into(), 8), ("set".into(), 8)]);
    months
});
/// They start on Sunday.
static WEEKDAYS: LazyLock<Names> = LazyLock::new(|| {
    let mut days = names!(DAY, ABDAY: en_US, de_DE, fr_FR, es_ES, ja_JP, zh_CN);
    days.extend("日一二三四五六".chars().enumerate().map(|(day, sign)| (format!("周{sign}"), day)));
    days
});

/// Each name, and each way to cut it short, with its position in its list.
fn numbered(lists: &[&[&str]]) -> Names {
    let mut names = Names::new();
    for (number, name) in lists.iter().flat_map(|list| list.iter().enumerate()) {
        let name = folded(name);
        if name.is_ascii() {
            names.extend((3..name.len()).map(|length| (name[..length].to_owned(), number)));
        }
        names.insert(name, number);
    }
    names
}

fn folded(name: &str) -> String {
    let bare = |c| match c {
        'á' | 'ä' => 'a',
        'é' => 'e',
        'û' => 'u',
        other => other,
    };
    let name = name.trim().trim_end_matches('.').to_lowercase();
    if name.is_ascii() { name } else { name.chars().map(bare).collect() }
}

fn find(names: &Names, word: &str) -> Option<usize> {
    (2..=16).contains(&word.len()).then(|| names.get(&folded(word)).copied())?
}

/// From 1 to 12.
pub(super) fn month(word: &str) -> Option<u32> {
    find(&MONTHS, word).map(|index| index as u32 + 1)
}

/// From 0, which is Monday.
pub(super) fn weekday(word: &str) -> Option<u32> {
    find(&WEEKDAYS, word).map(|index| (index as u32 + 6) % 7)
}

/// Whether a short text has a month's name as one of its first words.
pub(super) fn mentions_month(text: &str) -> bool {
    let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words().count() <= 4 && words().take(2).any(|word| month(word).is_some())
}

/// The keys of a column that holds nothing but months, or nothing but weekdays.
pub(super) fn names(entries: &[Entry]) -> Option<Keys> {
    [month, weekday].into_iter().find_map(|number| {
        let key = |entry: &Entry| match entry {
            Entry::Text(text) if is_blank(text) => Some(None),
            Entry::Text(text) => number(text).map(|number| Some(f64::from(number))),
            Entry::Number(_) => None,
        };
        entries.iter().map(key).collect()
    })
}
