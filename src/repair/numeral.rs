//! Numbers as people write them: grouped, signed, in a currency, with a multiplier or a unit.

use std::borrow::Cow;

const MULTIPLIERS: &[(&str, i32)] = &[
    ("万亿", 12),
    ("千万", 7),
    ("百万", 6),
    ("亿", 8),
    ("億", 8),
    ("万", 4),
    ("萬", 4),
    ("千", 3),
    ("bn", 9),
    ("B", 9),
    ("M", 6),
    ("k", 3),
    ("K", 3),
];
const SPELLED: &[(&str, i32)] = &[("thousand", 3), ("million", 6), ("mn", 6), ("billion", 9)];
/// Symbols that take a metric prefix.
const SYMBOLS: &[&str] = &["B", "iB", "b", "bit", "bps", "m", "g", "t", "W", "Wh", "Hz", "Pa", "J", "V", "USD", "EUR"];
const PERCENT_WORDS: &[&str] = &["%", "％", "percent", "per cent", "pct", "百分"];
const CURRENCIES: &[char] = &['$', '€', '£', '¥', '￥', '₹', '₩', '₽'];

/// A number and the marks around it.
#[derive(Debug, PartialEq)]
pub(crate) struct Numeral {
    pub value: f64,
    currency: Option<char>,
    pub suffix: String,
}

impl Numeral {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.starts_with(|c: char| c.is_ascii_alphabetic()) || text.len() > 64 && text.chars().nth(64).is_some() {
            return None;
        }
        let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let text: Cow<str> = if is_plain { text.into() } else { text.chars().map(half_width).collect() };
        let bracketed = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        let body = bracketed.unwrap_or(&text);
        let digits = body.trim_start_matches(|c| matches!(c, '+' | '-' | ' ') || CURRENCIES.contains(&c));
        let lead = &body[..body.len() - digits.len()];
        if lead.matches(['+', '-']).count() + usize::from(bracketed.is_some()) > 1
            || lead.matches(CURRENCIES).count() > 1
        {
            return None;
        }
        let (magnitude, suffix) = leading_number(digits)?;
        let is_unit = |c: char| c.is_alphabetic() || "%‰°/²³ ".contains(c) || CURRENCIES.contains(&c);
        if !suffix.chars().all(is_unit) || ["st", "nd", "rd", "th"].iter().any(|end| end.eq_ignore_ascii_case(suffix)) {
            return None;
        }
        Some(Self {
            value: if bracketed.is_some() || lead.contains('-') { -magnitude } else { magnitude },
            currency: lead.chars().find(|c| CURRENCIES.contains(c)),
            suffix: suffix.to_owned(),
        })
    }

    /// The unit that this numeral would give its block if all the block's values shared it.
    pub fn own_unit(&self) -> Option<String> {
        // "512B" may be bytes; as a unit it reads correctly either way.
        let multiplies = self.suffix != "B" && power_of(&self.suffix).is_some();
        match self.currency {
            Some(currency) => Some(currency.to_string()),
            None => Some(self.suffix.clone()).filter(|suffix| !suffix.is_empty() && !multiplies),
        }
    }

    /// The value in the block's unit, or `None` if it is in some other, or could be read two ways.
    pub fn in_unit(&self, unit: &str) -> Option<f64> {
        let (unit, suffix) = (unit.trim(), self.suffix.as_str());
        let currency = self.currency.or_else(|| suffix.chars().find(|c| CURRENCIES.contains(c)));
        if currency.is_some_and(|own| unit.contains(CURRENCIES) && !unit.replace('￥', "¥").contains(own)) {
            return None;
        }
        let suffix = suffix.trim_matches(CURRENCIES).trim();
        let lowered = unit.to_lowercase();
        let is_unit = match suffix {
            "%" => unit.is_empty() || PERCENT_WORDS.iter().any(|word| lowered.contains(word)),
            "B" if lowered.starts_with("byte") || unit == "字节" => true,
            _ => suffix.is_empty() || suffix.eq_ignore_ascii_case(unit),
        };
        if is_unit {
            return Some(self.value);
        }
        let (power, rest) = split_multiplier(suffix)?;
        let (carried, base) = match prefixed_symbol(unit) {
            // Is 500M in GB half of one, or 500 million of them?
            Some(own) => (Some(own).filter(|own| *own == power)?, ""),
            None => carried_multiplier(unit),
        };
        let value = format!("{}e{}", self.value, power - carried).parse::<f64>().ok().filter(|value| value.is_finite());
        // "5 kg" is a unit of its own, not five thousand of some other.
        let stands_apart = !rest.starts_with(|c: char| c.is_ascii_alphabetic());
        value.filter(|_| stands_apart && ["", base.trim(), unit].contains(&rest.trim()))
    }
}

/// The power of a unit such as `km` or `MB`. The first letter of `keys` or `MAU` is none.
fn prefixed_symbol(unit: &str) -> Option<i32> {
    let (prefix, symbol) = unit.split('/').next()?.split_at_checked(1)?;
    let (_, power) =
        [("k", 3), ("K", 3), ("M", 6), ("G", 9), ("T", 12)].into_iter().find(|(known, _)| *known == prefix)?;
    SYMBOLS.contains(&symbol).then_some(power)
}

/// The power that a unit such as `万元`, `$M` or `USD millions` carries, and what is left of the unit.
fn carried_multiplier(unit: &str) -> (i32, &str) {
    if let Some(split) = split_multiplier(unit).filter(|_| !unit.starts_with(|c: char| c.is_ascii())) {
        return split;
    }
    let spelled = |word: &str| SPELLED.iter().find(|(name, _)| word.trim_end_matches('s').eq_ignore_ascii_case(name));
    let power = |word| power_of(word).filter(|_| unit != "B").or_else(|| spelled(word).map(|(_, power)| *power));
    (unit.split(|c: char| !c.is_alphabetic()).find_map(power).unwrap_or(0), unit)
}

/// `万元` without its multiplier. Any other unit is its own base.
pub(super) fn base_unit(unit: &str) -> &str {
    carried_multiplier(unit).1
}

fn power_of(suffix: &str) -> Option<i32> {
    split_multiplier(suffix).filter(|(_, rest)| rest.is_empty()).map(|(power, _)| power)
}

fn split_multiplier(text: &str) -> Option<(i32, &str)> {
    MULTIPLIERS.iter().find_map(|(mark, power)| Some((*power, text.strip_prefix(mark)?)))
}

fn half_width(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '−' | '–' => '-',
        '’' => '\'',
        c if c.is_whitespace() => ' ',
        c => c,
    }
}

/// The unsigned number at the start of `text`, and what follows it.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ',' | '\'' | ' ')).unwrap_or(text.len());
    let (mantissa, rest) = text.split_at(end);
    let exponent_digits = rest.strip_prefix(['e', 'E']).map(|power| power.strip_prefix(['+', '-']).unwrap_or(power));
    let suffix = match exponent_digits {
        Some(digits) if digits.starts_with(|c: char| c.is_ascii_digit()) => {
            digits.trim_start_matches(|c: char| c.is_ascii_digit())
        }
        _ => rest,
    };
    let exponent = &rest[..rest.len() - suffix.len()];
    let value: f64 = (ungroup(mantissa.trim_end())? + exponent).parse().ok()?;
    value.is_finite().then_some((value, suffix.trim()))
}

/// Digits with a decimal point and no group separators, if the separators stand where they should.
fn ungroup(digits: &str) -> Option<Cow<'_, str>> {
    let is_separator = |c: char| !c.is_ascii_digit();
    let Some(last) = digits.rfind(is_separator) else { return Some(digits.into()) };
    let (whole, mark, tail) = (&digits[..last], &digits[last..=last], &digits[last + 1..]);
    let could_group = tail.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    let is_decimal =
        !whole.contains(mark) && (mark == "." || mark == "," && (whole.contains(is_separator) || !could_group));
    let (whole, fraction) = if is_decimal { (whole, tail) } else { (digits, "") };
    let groups: Vec<&str> = whole.split(is_separator).collect();
    let well_grouped = match groups.as_slice() {
        [first, middle @ .., last] => {
            let same_mark = whole.matches(is_separator).all(|mark| Some(mark) == whole.matches(is_separator).next());
            // Indian grouping has pairs in the middle: 12,34,567.
            let in_groups_of =
                |size| middle.iter().all(|group| group.len() == size) && (1..=size).contains(&first.len());
            same_mark && last.len() == 3 && (in_groups_of(3) || whole.contains(',') && in_groups_of(2))
        }
        _ => true,
    };
    well_grouped.then(|| format!("{}.{fraction}", groups.concat()).into())
}

#[cfg(test)]
mod tests {
    use super::Numeral;

    fn read(text: &str, unit: &str) -> Option<f64> {
        Numeral::parse(text)?.in_unit(unit)
    }

    #[test]
    fn reads_numbers_as_people_write_them() {
        let cases = [
            (" 42 ", 42.0),
            ("1e3", 1e3),
            ("−3", -3.0),
            ("４２", 42.0),
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("12,5", 12.5),
            ("1,234", 1234.0),
            ("0,125", 0.125),
            ("1.234", 1.234),
            ("1.234.567", 1_234_567.0),
            ("1 234,5", 1234.5),
            ("12,34,567", 1_234_567.0),
            ("$2,400", 2400.0),
            ("-$5", -5.0),
            ("(1,200)", -1200.0),
            ("¥88", 88.0),
            ("12 €", 12.0),
            ("45%", 45.0),
            ("3.1k", 3100.0),
            ("1.1M", 1_100_000.0),
            ("$1.2B", 1.2e9),
            ("0.5万", 5000.0),
            ("2亿", 2e8),
            (".5", 0.5),
        ];
        for (text, value) in cases {
            assert_eq!(read(text, ""), Some(value), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_number() {
        for text in [
            "N/A", "7th", "3-5", "", "-", ".", "1,2,3", "1.2.3", "1 2", "--3", "1e999", "NaN", "5m", "212 ms", "12:30",
            "<5", "0x1F",
        ] {
            assert_eq!(read(text, ""), None, "{text}");
        }
    }

    #[test]
    fn takes_the_unit_into_account() {
        let cases = [
            ("212 ms", "ms", Some(212.0)),
            ("2 s", "ms", None),
            ("1280万", "万元", Some(1280.0)),
            ("1280万元", "万元", Some(1280.0)),
            ("2亿", "万元", Some(20_000.0)),
            ("1.2万元", "元", Some(12_000.0)),
            ("5M", "$M", Some(5.0)),
            ("3k", "Bytes", Some(3000.0)),
            ("3k users", "users", Some(3000.0)),
            ("5 kg", "g", None),
            ("5 MB", "kB", None),
            ("2 km", "m", None),
        ];
        let traps = [
            ("2M", "MAU", Some(2e6)),
            ("2k", "keys", Some(2000.0)),
            ("2B", "BTC", Some(2e9)),
            ("512B", "bytes", Some(512.0)),
            ("500M", "GB", None),
            ("500M", "MB", Some(500.0)),
            ("$5M", "USD millions", Some(5.0)),
            ("1.5B", "$M", Some(1500.0)),
            ("5k", "thousands", Some(5.0)),
            ("€5", "$", None),
            ("¥5", "￥", Some(5.0)),
            ("45%", "ms", None),
            ("45%", "% of plan", Some(45.0)),
        ];
        for (text, unit, value) in cases.into_iter().chain(traps) {
            assert_eq!(read(text, unit), value, "{text} in {unit}");
        }
    }
}
