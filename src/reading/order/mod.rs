//! The order of a column of values as people write them.
//!
//! One value seldom says how it is meant: `5m`, `1.234` and `01/02/2026` each have several readings. So a column is
//! read as a whole, and where the readings that remain disagree, it has no order.

mod calendar;
mod moment;
mod quantity;
mod units;
mod version;

use std::borrow::Cow;
use std::cmp::Ordering;

use crate::reading::repair::numeral::half_width;
use crate::values::Locale;

/// A longer text is prose, whatever it starts with.
const LONGEST_VALUE: usize = 80;
/// What people and programs write where there is no value.
const BLANKS: [&str; 13] = ["", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "无", "なし"];

/// One cell of a column.
#[derive(Clone, Debug)]
pub(crate) enum Entry<'a> {
    Number(f64),
    Text(Cow<'a, str>),
}

/// A key for each cell. Blanks, and words among values, have none.
pub(crate) type Keys = Vec<Option<f64>>;

#[derive(Debug)]
pub(crate) enum Order {
    /// Amounts, whose keys are in proportion to them.
    Sizes(Keys),
    /// Dates, versions and the like, whose keys only say which comes first.
    Sequence(Keys),
    /// Words and names.
    Text,
    /// There is no one right order, because the column holds this.
    Doubtful(&'static str),
}

/// A cell that should have a key: a number, or text in one spelling.
enum Value<'a> {
    Number(f64),
    Text(Cow<'a, str>),
}

/// What one way of reading makes of a column's values.
enum Reading {
    Whole(Order),
    /// It understood only this many.
    Part(usize),
}

pub(crate) fn is_blank(text: &str) -> bool {
    let text = text.trim();
    text.len() <= 6 && BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text))
}

impl Order {
    pub fn of(entries: &[Entry], header: &str, locale: Locale) -> Self {
        let filled = || entries.iter().filter(|entry| !matches!(entry, Entry::Text(text) if is_blank(text))).count();
        let (places, values): (Vec<_>, Vec<_>) =
            entries.iter().enumerate().filter_map(|(place, entry)| Some((place, Value::of(entry)?))).unzip();
        if values.is_empty() || values.len() * 3 < entries.len() && values.len() * 3 < filled() {
            return calendar::names(entries).map_or(Self::Text, Self::Sequence);
        }
        let spread = |keys: Keys| {
            let mut all = vec![None; entries.len()];
            places.iter().zip(keys).for_each(|(place, key)| all[*place] = key);
            all
        };
        match read(&values, header, locale) {
            Self::Sizes(keys) => Self::Sizes(spread(keys)),
            Self::Sequence(keys) => Self::Sequence(spread(keys)),
            other => other,
        }
    }
}

impl<'a> Value<'a> {
    fn of(entry: &'a Entry) -> Option<Self> {
        let text = match entry {
            Entry::Number(number) => return Some(Self::Number(*number)),
            Entry::Text(text) => text.trim(),
        };
        if text.len() > LONGEST_VALUE {
            return None;
        }
        let has_digit = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
        match quantity::in_digits(text) {
            Cow::Borrowed(text) if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
                has_digit(text).then(|| Self::Text(without_remark(text).into()))
            }
            text => {
                let text: String = text.chars().map(half_width).collect();
                has_digit(&text).then(|| Self::Text(without_remark(&text).to_owned().into()))
            }
        }
    }

    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => Cow::Borrowed(text),
        }
    }
}

/// `12 (est.)` and `12*` as `12`.
fn without_remark(text: &str) -> &str {
    let before = text.strip_suffix(')').and_then(|open| open.rsplit_once('(')).map(|(before, _)| before);
    let value = before.filter(|before| before.contains(|c: char| c.is_ascii_digit())).unwrap_or(text);
    value.trim_end_matches(['*', '†', '‡', ' '])
}

fn read(values: &[Value], header: &str, locale: Locale) -> Order {
    if let Some(keys) = version::announced(values, header) {
        return Order::Sequence(keys);
    }
    if let Some(keys) = quantity::in_one_unit(values) {
        return Order::Sizes(keys);
    }
    let mut understood = 0;
    for reader in [quantity::read, moment::read] {
        match reader(values, locale) {
            Reading::Whole(order) => return order,
            Reading::Part(count) => understood = understood.max(count),
        }
    }
    if let Some(keys) = version::read(values) {
        return Order::Sequence(keys);
    }
    // Sorted as text, these would look sorted and be wrong.
    let dated = values.iter().filter(|value| calendar::mentions_month(&value.text())).count();
    if understood.max(dated) * 2 > values.len() { Order::Doubtful("values of several kinds") } else { Order::Text }
}

/// The first of these readings, if all put the values in the same order.
fn agreed(mut readings: Vec<Keys>) -> Option<Keys> {
    let first = readings.pop()?;
    let plain = |keys: &Keys| ranks(keys, |_, _| Ordering::Equal);
    readings.iter().all(|other| plain(other) == plain(&first)).then_some(first)
}

/// The place of each key among the distinct ones. `finer` compares two cells, by position, whose keys are equal.
pub(crate) fn ranks(keys: &[Option<f64>], finer: impl Fn(usize, usize) -> Ordering) -> Vec<Option<usize>> {
    // Adding zero makes -0 equal to 0.
    let mut sorted: Vec<_> = keys.iter().enumerate().filter_map(|(place, key)| Some((place, (*key)? + 0.0))).collect();
    let compare = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1).then_with(|| finer(a.0, b.0));
    sorted.sort_by(compare);
    let mut ranks = vec![None; keys.len()];
    for (rank, equals) in sorted.chunk_by(|a, b| compare(a, b).is_eq()).enumerate() {
        equals.iter().for_each(|(place, _)| ranks[*place] = Some(rank));
    }
    ranks
}

/// Compares text without regard to case, and runs of digits by their value, so that `node10` follows `Node9`.
pub(crate) fn naturally(mut a: &str, mut b: &str) -> Ordering {
    fn digits(text: &str) -> (&str, &str) {
        let (run, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        (run.trim_start_matches('0'), rest)
    }
    loop {
        let (Some(x), Some(y)) = (a.chars().next(), b.chars().next()) else { return a.len().cmp(&b.len()) };
        let step = if x.is_ascii_digit() && y.is_ascii_digit() {
            let (first, second);
            ((first, a), (second, b)) = (digits(a), digits(b));
            (first.len(), first).cmp(&(second.len(), second))
        } else {
            (a, b) = (&a[x.len_utf8()..], &b[y.len_utf8()..]);
            if x == y { Ordering::Equal } else { x.to_lowercase().cmp(y.to_lowercase()) }
        };
        if step.is_ne() {
            return step;
        }
    }
}
