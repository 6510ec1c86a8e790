//! Versions such as `v1.10.0-rc.1`, and other numbers with several dots.

use super::{Keys, Value, naturally, ranks};

const HEADERS: [&str; 5] = ["version", "versión", "release", "版本", "バージョン"];

struct Version {
    /// The word before it, such as `Python`.
    product: String,
    numbers: Vec<u64>,
    /// Such as `rc.1`, which comes before the release itself.
    trial: Option<String>,
}

impl Version {
    fn parse(text: &str) -> Option<Self> {
        let (lead, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let rest = rest.split('+').next()?;
        let (dotted, tail) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len()));
        let mut numbers: Vec<u64> =
            dotted.trim_end_matches('.').split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        while numbers.pop_if(|last| *last == 0).is_some() {}
        let tail = tail.trim_start_matches(['-', ' ']).to_lowercase();
        let is_trial = ["alpha", "beta", "rc", "pre", "dev", "next", "canary", "nightly", "snapshot"]
            .iter()
            .any(|word| tail.starts_with(word))
            || tail.strip_prefix(['a', 'b']).is_some_and(|number| number.parse::<u32>().is_ok());
        let product = lead.trim_end_matches(['v', 'V', '^', '~', '=', ' ']).to_owned();
        let is_named = product.is_empty() || product.ends_with(char::is_alphabetic);
        (is_named && (is_trial || ["", "x", "lts"].contains(&&*tail))).then(|| Self {
            product,
            numbers,
            trial: is_trial.then_some(tail),
        })
    }
}

/// As [`read`], for versions that could pass for numbers: under a header that says so, or as `3.9` beside `3.10`.
pub(super) fn announced(values: &[Value], header: &str) -> Option<Keys> {
    let minors = || {
        values.iter().map(|value| match value {
            Value::Text(text) => text.split_once('.').map_or("", |(_, minor)| minor),
            Value::Number(_) => "",
        })
    };
    let is_short = |minor: &str| matches!(minor.as_bytes(), [b'0'..=b'9'] | [b'1'..=b'3', b'0'..=b'9']);
    let shows_itself = minors().all(is_short)
        && minors().any(|minor| minor.len() == 1)
        && minors().any(|minor| minor.len() == 2 && minor.ends_with('0'));
    let is_named = || {
        let header = header.to_lowercase();
        HEADERS.contains(&&*header) || header.ends_with(" version")
    };
    // `17.04.2026` under "Release" is a date.
    (shows_itself || is_named() && minors().all(|minor| !minor.contains('.'))).then(|| read(values))?
}

pub(super) fn read(values: &[Value]) -> Option<Keys> {
    let versions: Vec<_> = values.iter().map(|value| Version::parse(&value.text())).collect::<Option<_>>()?;
    if versions.iter().any(|version| version.product != versions[0].product)
        || !values.iter().any(|value| value.text().contains('.'))
    {
        return None;
    }
    let compare = |a: usize, b: usize| {
        let (a, b) = (&versions[a], &versions[b]);
        a.numbers.cmp(&b.numbers).then_with(|| match (&a.trial, &b.trial) {
            (Some(a), Some(b)) => naturally(a, b),
            (a, b) => a.is_none().cmp(&b.is_none()),
        })
    };
    let ranks = ranks(&vec![Some(0.0); versions.len()], compare);
    Some(ranks.into_iter().map(|rank| rank.map(|rank| rank as f64)).collect())
}
