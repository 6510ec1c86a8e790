//! Amounts: numbers with a currency, a multiplier or a unit, and sums of them such as `1h 30m`.

use std::borrow::Cow;
use std::collections::HashMap;

use super::units::{self, DAY, HOUR, KINDS, Kind, MONTH};
use super::{Keys, Order, Reading, Value, agreed, calendar};
use crate::reading::repair::Currency;
use crate::reading::repair::numeral::{Numeral, Separator};
use crate::values::Locale;

/// Words before and after a duration that put it in the past, or in the future.
const PAST: [&[&str]; 2] = [&["vor ", "il y a ", "hace "], &[" ago", "前"]];
const FUTURE: [&[&str]; 2] = [&["in ", "dans ", "en "], &[" from now", "后", "後"]];
const ROUGHLY: [&str; 9] = ["~", "≈", "≤", "≥", "±", "about ", "ca. ", "约", "約"];
const NOW: [&str; 9] =
    ["now", "just now", "today", "gerade eben", "à l’instant", "ahora", "刚刚", "たった今", "a few seconds ago"];
const YESTERDAY: [&str; 6] = ["yesterday", "gestern", "hier", "ayer", "昨天", "昨日"];

struct Term {
    numeral: Numeral,
    /// Without a currency or what follows a slash.
    unit: String,
}

#[derive(Default)]
struct Quantity {
    /// What was sent as a number, which has no terms.
    number: f64,
    terms: Vec<Term>,
    is_negated: bool,
    /// -1 for `<5`, and 1 for `>5`.
    nudge: i8,
    /// -1 in the past, and 1 in the future.
    tense: i8,
    currency: Option<Currency>,
    /// The `s` of `MB/s`.
    per: String,
}

/// `yesterday`, `an hour ago` or ISO's `PT5M` as a number and a unit.
pub(super) fn in_digits(text: &str) -> Cow<'_, str> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_period = text.starts_with('P')
        && text.ends_with(['D', 'H', 'M', 'S'])
        && text.bytes().all(|byte| b"PTDHMS.0123456789".contains(&byte))
        && text.contains(['T', 'D']);
    match ["a ", "an ", "A ", "An "].iter().find_map(|article| text.strip_prefix(article)) {
        _ if is_among(&NOW) => "0 s ago".into(),
        _ if is_among(&YESTERDAY) => "1 d ago".into(),
        Some(rest) if rest.ends_with(" ago") => format!("1 {rest}").into(),
        _ if is_period => text[1..].replace('T', "").to_lowercase().into(),
        _ => text.into(),
    }
}

/// Takes one of these words from the start or the end of `text`, and tells whether there was one.
fn strip(text: &mut &str, [before, after]: [&[&str]; 2]) -> bool {
    let whole = *text;
    let mut rests = before.iter().filter_map(|word| whole.strip_prefix(word));
    let rest = rests.next().or_else(|| after.iter().find_map(|word| whole.strip_suffix(word)));
    rest.map(|rest| *text = rest.trim()).is_some()
}

impl Quantity {
    fn parse(value: &Value, triangles_are_negative: bool) -> Option<Self> {
        let mut text = match value {
            Value::Number(number) => return Some(Self { number: *number, ..Self::default() }),
            Value::Text(text) => &**text,
        };
        let tense = i8::from(strip(&mut text, FUTURE)) - i8::from(strip(&mut text, PAST));
        strip(&mut text, [&ROUGHLY, &[]]);
        let nudge =
            i8::from(strip(&mut text, [&[">=", ">"], &["+"]])) - i8::from(strip(&mut text, [&["<=", "<"], &[]]));
        let is_falling = strip(&mut text, [&["▼", "▽", "↓"], &["▼", "↓"]]) && !text.starts_with('-');
        let has_triangle = strip(&mut text, [&["▲", "△"], &[]]);
        strip(&mut text, [&["↑", "#"], &["▲", "↑", "★"]]);
        let is_negated = is_falling || has_triangle && triangles_are_negative || strip(&mut text, [&[], &["-"]]);
        let mut quantity = Self { is_negated, nudge, tense, ..Self::default() };
        if let Some((amount, per)) = text.split_once('/').filter(|(_, per)| !per.contains(|c: char| c.is_ascii_digit()))
        {
            (text, quantity.per) = (amount, per.trim().to_lowercase());
        }
        // An accountant's brackets may stand inside the currency or the unit: `$(5)`, `(5)%`.
        let is_bracketed = text.split_once('(').is_some_and(|(_, rest)| rest.contains(')'));
        quantity.is_negated |= is_bracketed;
        let mut text = if is_bracketed { text.replace(['(', ')'], "") } else { text.to_owned() };
        if text.contains('.') && !text.ends_with(|c: char| c.is_ascii_digit()) {
            text = without_abbreviating_dots(&text);
        }
        let numerals =
            Numeral::parse(&text).map(|one| vec![one]).or_else(|| range_start(&text)).or_else(|| sum(&text))?;
        for numeral in numerals {
            let (unit, currency) = unit_of(&numeral);
            quantity.currency = quantity.currency.or(currency);
            quantity.terms.push(Term { numeral, unit });
        }
        Some(quantity)
    }

    /// Its size, given the worth of each unit.
    fn size(&self, separator: Separator, worth: &impl Fn(&str) -> f64) -> Option<f64> {
        let (mut size, mut sign) = (self.number, 1.0_f64);
        for (index, Term { numeral, unit }) in self.terms.iter().enumerate() {
            let value = numeral.value_with(separator)?;
            // `1h30` ends in minutes, and the sign of `-1h 30m` is that of both terms.
            let is_minutes = index > 0 && unit.is_empty() && worth(&self.terms[index - 1].unit) == HOUR;
            size += sign * value * if is_minutes { 60.0 } else { worth(unit) };
            sign = if index == 0 { value.signum() } else { sign };
        }
        let size = if self.is_negated { -size } else { size };
        Some(match self.nudge {
            0 => size,
            1 => size.next_up(),
            _ => size.next_down(),
        })
    }

    fn units(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| &*term.unit).filter(|unit| !unit.is_empty())
    }

    /// Its value, if it has no unit and is not zero, which is the same in every unit.
    fn bare(&self) -> Option<f64> {
        self.units().next().is_none().then(|| self.size(Separator::Point, &|_| 1.0))?.filter(|size| *size != 0.0)
    }
}

/// `2 Mio. €` as `2 Mio €`.
fn without_abbreviating_dots(text: &str) -> String {
    let before = std::iter::once(' ').chain(text.chars());
    text.chars().zip(before).filter(|(c, before)| *c != '.' || !before.is_alphabetic()).map(|(c, _)| c).collect()
}

/// The `2 days` of `2-3 days`. Without a unit or a currency, `2026-03` and `04-17` are no ranges.
fn range_start(text: &str) -> Option<Vec<Numeral>> {
    let (start, end) = [" to ", "-", "~", "〜"].iter().find_map(|dash| text.split_once(dash))?;
    let may_be_date = start.len() == 4 || start.len() > 1 && start.starts_with('0') || end.starts_with('0');
    let (mut start, end) = (Numeral::parse(start)?, Numeral::parse(end)?);
    let rises = start.value_with(Separator::Point) < end.value_with(Separator::Point);
    if start.suffix.is_empty() {
        start.suffix = end.suffix;
    }
    (!start.suffix.is_empty() || start.currency().is_some() || rises && !may_be_date).then(|| vec![start])
}

/// The terms of `1h 30m`, `2 days, 3 hours` or `1亿2000万`.
fn sum(text: &str) -> Option<Vec<Numeral>> {
    let text = [" and ", " und ", " et ", " y ", ", "].iter().fold(text.to_owned(), |text, and| text.replace(and, " "));
    let (mut terms, mut start, mut has_digit, mut has_unit) = (Vec::new(), 0, false, false);
    for (at, c) in text.char_indices() {
        if c.is_ascii_digit() && has_unit {
            terms.push(Numeral::parse(&text[start..at])?);
            (start, has_unit) = (at, false);
        }
        has_digit |= c.is_ascii_digit();
        has_unit |= has_digit && c.is_alphabetic();
    }
    terms.push(Numeral::parse(&text[start..])?);
    let is_known = |term: &Numeral| term.suffix.is_empty() || !units::meanings(&unit_of(term).0).is_empty();
    // `2026年4日` is a date, and `3d41` a hash.
    let is_whole = terms.last().is_some_and(|last| !last.suffix.is_empty() || ["h", "万"].contains(&&*terms[0].suffix));
    (terms.len() > 1 && is_whole && terms.iter().all(is_known)).then_some(terms)
}

/// A numeral's unit, apart from its currency.
fn unit_of(numeral: &Numeral) -> (String, Option<Currency>) {
    let suffix = &numeral.suffix;
    if suffix.is_empty() {
        return (String::new(), numeral.currency());
    }
    // `Sek` is seconds, and only `SEK` is money.
    let unit = suffix.replace(' ', "");
    if suffix.contains(char::is_lowercase) && !units::meanings(&unit).is_empty() {
        return (unit, Currency::marked(numeral.marks()[0]));
    }
    let priced = suffix.char_indices().take(14).find_map(|(at, _)| {
        let (unit, currency) = (suffix[..at].trim_end_matches(" de "), Currency::marked(&suffix[at..])?);
        let unit = unit.replace(' ', "");
        (unit.is_empty() || units::multiplier(&unit).is_some()).then_some((unit, Some(currency)))
    });
    priced.unwrap_or_else(|| (suffix.clone(), numeral.currency()))
}

/// The sizes of the commonest columns, which need no weighing of readings: numbers, or whole ones in a single known unit.
pub(super) fn in_one_unit(values: &[Value]) -> Option<Keys> {
    fn split<'v>(value: &'v Value) -> Option<(f64, &'v str)> {
        let text = match value {
            Value::Number(number) => return Some((*number, "")),
            Value::Text(text) => text,
        };
        let (digits, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Some((digits.parse::<u32>().ok()?.into(), unit))
    }
    let (_, unit) = split(values.first()?)?;
    let worth = match unit.trim_start() {
        "" => 1.0,
        // Capitals may also name a currency, and a month is no unit.
        name if name.contains(char::is_uppercase) && name.len() != 2 || calendar::month(name).is_some() => return None,
        name => {
            let meanings = units::meanings(name);
            KINDS.into_iter().find_map(|kind| meanings.iter().find(|one| one.0 == kind))?.1
        }
    };
    values
        .iter()
        .map(|value| split(value).filter(|(_, own)| *own == unit).map(|(count, _)| Some(count * worth)))
        .collect()
}

pub(super) fn read(values: &[Value], locale: Locale) -> Reading {
    // In Spanish, `3 ago` is a day in August.
    if values.iter().all(|value| matches!(value, Value::Text(text) if calendar::mentions_month(text)))
        && super::moment::reads_all(values)
    {
        return Reading::Part(0);
    }
    // Japanese accounts mark a loss with a triangle, which elsewhere means a rise.
    let triangles_are_negative = locale == Locale::Ja && !values.iter().any(|value| value.text().contains(['▼', '▽']));
    let all: Vec<_> = values.iter().filter_map(|value| Quantity::parse(value, triangles_are_negative)).collect();
    // Whole numbers among ids are in order as text too.
    let is_measure = |value: &&Value| !value.text().bytes().all(|byte| byte.is_ascii_digit());
    let partly = || Reading::Part(all.len().saturating_sub(values.len() - values.iter().filter(is_measure).count()));
    if all.len() < values.len() {
        return partly();
    }
    match sizes(&all, locale) {
        Ok(Some(keys)) => Reading::Whole(Order::Sizes(keys)),
        Ok(None) => Reading::Part(0),
        // `5 Mar` and `9 am` are for another reader.
        Err(_) if super::moment::reads_all(values) => partly(),
        Err(doubt) => Reading::Whole(Order::Doubtful(doubt)),
    }
}

/// None where what follows the numbers are words, as in a street address.
fn sizes(all: &[Quantity], locale: Locale) -> Result<Option<Keys>, &'static str> {
    let mut currencies = all.iter().filter_map(|one| one.currency);
    let is_money = currencies.clone().next().is_some();
    if currencies.next().is_some_and(|first| currencies.try_fold(first, Currency::and).is_none()) {
        return Err("several currencies");
    }
    let mut pers = all.iter().filter(|one| !one.per.is_empty()).map(|one| &one.per);
    if pers.next().is_some_and(|first| pers.any(|per| per != first)) {
        return Err("several units");
    }
    let numerals = || all.iter().flat_map(|one| &one.terms).map(|term| &term.numeral);
    let separator = match numerals().any(Numeral::shows_separator) {
        false if locale.digits("0.5") == "0,5" => Separator::Comma,
        _ => Separator::of(numerals()),
    };
    // Beside the future, the past runs backwards. Alone, it is an age.
    let has_future = all.iter().any(|one| one.tense > 0);
    let keys = |scale: &Scale| {
        let worth = |unit: &str| scale.get(unit).copied().unwrap_or(1.0);
        let key = |one: &Quantity| {
            let size = one.size(separator, &worth)?.clamp(f64::MIN, f64::MAX);
            Some(Some(if has_future && one.tense < 0 { -size } else { size }))
        };
        all.iter().map(key).collect::<Option<Keys>>().ok_or("both decimal points and decimal commas")
    };
    let scales = scales(all, is_money)?;
    if scales.is_empty() {
        return Ok(None);
    }
    agreed(scales.iter().map(keys).collect::<Result<_, _>>()?).map(Some).ok_or("a unit that has two meanings")
}

/// The worth of each unit in a column.
type Scale<'a> = HashMap<&'a str, f64>;

/// Each scale that the column may be on.
fn scales(all: &[Quantity], is_money: bool) -> Result<Vec<Scale<'_>>, &'static str> {
    let mut meanings = HashMap::new();
    for unit in all.iter().flat_map(Quantity::units) {
        meanings.entry(unit).or_insert_with(|| units::meanings(unit));
    }
    let has = |unit: &str| meanings.contains_key(unit);
    let bare = all.iter().filter_map(Quantity::bare).map(f64::abs).reduce(f64::max);
    let on = |kind: Kind| -> Option<Scale> {
        meanings.iter().map(|(unit, all)| Some((*unit, all.iter().find(|one| one.0 == kind)?.1))).collect()
    };
    // A bare number is a count or a number of bytes. Beside other units, it could be in any.
    let is_possible = |kind: &Kind| *kind == Kind::Amount || !is_money && (*kind == Kind::Bytes || bare.is_none());
    let Some((kind, scale)) = KINDS.into_iter().filter(is_possible).find_map(|kind| Some((kind, on(kind)?))) else {
        return other_scale(&meanings.into_keys().collect::<Vec<_>>(), bare.is_some(), is_money);
    };
    let with = |unit: &'static str, worth: f64| {
        let mut other = scale.clone();
        other.insert(unit, worth);
        other
    };
    let has_between = |least: f64, most: f64| {
        scale.iter().any(|(unit, worth)| !unit.eq_ignore_ascii_case("m") && (least..=most).contains(worth))
    };
    let mut bytes =
        all.iter().filter(|one| one.units().eq(["B"])).filter_map(|one| one.size(Separator::Point, &|_| 1.0));
    Ok(match kind {
        Kind::Amount if is_money => vec![scale],
        // A listing of files has `512B` and `4.0K`, and `G` where a count would have `B`.
        Kind::Amount if has("B") && has("G") => vec![with("B", 1.0)],
        Kind::Amount
            if has("K") && bytes.clone().all(|size| size.fract() == 0.0) && bytes.any(|size| size >= 100.0) =>
        {
            vec![with("B", 1.0), scale]
        }
        // Beside `2`, `500m` is half a processor as likely as half a billion.
        Kind::Amount if has("m") && scale.len() == 1 && bare.is_some_and(|most| most < 1000.0) => {
            vec![with("m", 1e-3), scale]
        }
        Kind::Time if has("M") && !has_between(0.0, HOUR) => vec![with("M", MONTH)],
        Kind::Time if has("m") && !has_between(0.0, HOUR) && has_between(7.0 * DAY, f64::MAX) => {
            vec![with("m", MONTH), scale]
        }
        _ => vec![scale],
    })
}

/// The scale of units that are of no known kind, such as `kWh` and `MWh`, or `user` and `k users`.
fn other_scale<'a>(all: &[&'a str], has_bare: bool, is_money: bool) -> Result<Vec<Scale<'a>>, &'static str> {
    let counted = |unit: &'a str| {
        let wide = unit.char_indices().skip(1).take(2).map(|(at, _)| unit.split_at(at)).filter(|_| !unit.is_ascii());
        let mut splits = unit.split_once(' ').into_iter().chain(wide.collect::<Vec<_>>().into_iter().rev());
        let split = splits.find_map(|(many, thing)| {
            Some((units::multiplier(many).filter(|_| !many.is_ascii() || unit.contains(' '))?, thing))
        });
        let (worth, thing) = split.unwrap_or((1.0, unit));
        (worth, if thing.len() > 3 { thing.trim_end_matches(['s', 'e', 'n']) } else { thing })
    };
    let shared = |split: &dyn Fn(&'a str) -> Option<(f64, &'a str)>| {
        let parts: Vec<_> = all.iter().map(|unit| split(unit)).collect::<Option<_>>()?;
        let is_one = parts.iter().all(|(_, base)| base.eq_ignore_ascii_case(parts[0].1));
        is_one.then(|| all.iter().copied().zip(parts.iter().map(|(worth, _)| *worth)).collect::<Scale>())
    };
    if all.len() == 1 && !(has_bare && all[0] == "%") {
        return Ok(vec![Scale::new()]);
    }
    let metric = if has_bare { None } else { shared(&|unit| units::metric(unit)) };
    if let Some(scale) = metric.or_else(|| shared(&|unit| Some(counted(unit))).filter(|_| all.len() > 1)) {
        return Ok(vec![scale]);
    }
    let is_unit = |unit: &str| !units::meanings(unit).is_empty() || unit.starts_with('°');
    // The letters of seats and rooms are no units, though some could be.
    let are_letters = all.iter().all(|unit| unit.len() == 1 && unit.starts_with(char::is_uppercase));
    let known = all.iter().filter(|unit| is_unit(unit)).count();
    if is_money || !are_letters && known * 2 >= all.len() { Err("several units") } else { Ok(Vec::new()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_in_one_unit_has_the_sizes_that_the_full_reading_gives() {
        let spellings = units::spellings().flat_map(|unit| [unit.to_owned(), unit.to_uppercase(), format!("{unit}s")]);
        let mut shortened = 0;
        for unit in spellings.chain([String::new()]).flat_map(|unit| [format!(" {unit}"), unit]) {
            for counts in [["3", "12", "0"], ["007", "512", "2026"]] {
                let values = counts.map(|count| Value::Text(format!("{count}{unit}").trim().to_owned().into()));
                let Some(keys) = in_one_unit(&values) else { continue };
                let full =
                    if let Reading::Whole(Order::Sizes(keys)) = read(&values, Locale::En) { keys } else { vec![] };
                assert_eq!(keys, full, "{unit}");
                shortened += 1;
            }
        }
        assert!(shortened > 1000, "{shortened}");
    }
}
