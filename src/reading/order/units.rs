//! Units and multipliers, and what each is worth beside the others of its kind.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// A count or a sum of money, with a multiplier such as `k` or `万`.
    Amount,
    Bytes,
    Time,
    Length,
    Mass,
    Volume,
    Share,
}

pub(super) const KINDS: [Kind; 7] =
    [Kind::Amount, Kind::Bytes, Kind::Time, Kind::Length, Kind::Mass, Kind::Volume, Kind::Share];

pub(super) const HOUR: f64 = 3600.0;
pub(super) const DAY: f64 = 24.0 * HOUR;
pub(super) const MONTH: f64 = 30.436_875 * DAY;
const KIBI: f64 = 1024.0;

/// A spelling in lower case stands for every case, and a word also for its plural in `s`.
#[rustfmt::skip]
const UNITS: &[(Kind, f64, &str)] = &[
    (Kind::Amount, 1e3, "k thousand tsd tausend mil mille 千"),
    (Kind::Amount, 1e4, "万 萬"),
    (Kind::Amount, 1e5, "lakh"),
    (Kind::Amount, 1e6, "m MM mn mln mio mill million millionen millón millones 百万"),
    (Kind::Amount, 1e7, "crore 千万"),
    (Kind::Amount, 1e8, "亿 億"),
    (Kind::Amount, 1e9, "b G bn bln md mrd billion milliard milliarde milliarden milmillones milm 十亿 十億"),
    (Kind::Amount, 1e12, "T tn trn bio trillion billionen billón billones 万亿 兆"),
    (Kind::Bytes, 0.125, "bit bps"),
    (Kind::Bytes, 125.0, "kbit kbps"),
    (Kind::Bytes, 125e3, "mbit mbps"),
    (Kind::Bytes, 125e6, "gbit gbps"),
    (Kind::Bytes, 125e9, "tbit tbps"),
    (Kind::Bytes, 1.0, "b o byte octet 字节 バイト"),
    (Kind::Bytes, 1e3, "k kb ko kilobyte"),
    (Kind::Bytes, 1e6, "M mb mo megabyte"),
    (Kind::Bytes, 1e9, "G gb go gigabyte"),
    (Kind::Bytes, 1e12, "T tb to terabyte"),
    (Kind::Bytes, 1e15, "P pb po petabyte"),
    (Kind::Bytes, KIBI, "ki kib kio"),
    (Kind::Bytes, KIBI * KIBI, "Mi mib mio"),
    (Kind::Bytes, KIBI * KIBI * KIBI, "gi gib gio"),
    (Kind::Bytes, KIBI * KIBI * KIBI * KIBI, "ti tib tio"),
    (Kind::Bytes, KIBI * KIBI * KIBI * KIBI * KIBI, "pi pib"),
    (Kind::Time, 1e-9, "ns nanosecond 纳秒 ナノ秒"),
    (Kind::Time, 1e-6, "us µs μs microsecond 微秒 マイクロ秒"),
    (Kind::Time, 1e-3, "ms msec millisecond millisekunden milliseconde milisegundo 毫秒 ミリ秒"),
    (Kind::Time, 1.0, "s sec second sek sekunde sekunden seconde seg segundo 秒 秒钟"),
    (Kind::Time, 60.0, "m mn min minute minuten minuto 分 分钟 分鐘 分間"),
    (Kind::Time, HOUR, "h hr hour std stunde stunden heure hora 时 小时 个小时 小時 時間"),
    (Kind::Time, DAY, "d j day tag tage tagen jour día dia 天 日 日間"),
    (Kind::Time, 7.0 * DAY, "w wk week woche wochen sem semaine semana 周 星期 週 週間"),
    (Kind::Time, MONTH, "mo mth month monat monate monaten mois mes meses 个月 ヶ月 か月 カ月 ヵ月"),
    (Kind::Time, 12.0 * MONTH, "y yr year jahr jahre jahren an année año 年 年間"),
    (Kind::Length, 1e-9, "nm"),
    (Kind::Length, 1e-6, "µm μm"),
    (Kind::Length, 1e-3, "mm 毫米"),
    (Kind::Length, 1e-2, "cm 厘米"),
    (Kind::Length, 0.0254, "in inch inches"),
    (Kind::Length, 0.3048, "ft foot feet"),
    (Kind::Length, 0.9144, "yd yard"),
    (Kind::Length, 1.0, "m meter metre metro mètre 米"),
    (Kind::Length, 1e3, "km kilometer kilometre 公里 千米"),
    (Kind::Length, 1609.344, "mi mile"),
    (Kind::Mass, 1e-6, "µg μg mcg"),
    (Kind::Mass, 1e-3, "mg 毫克"),
    (Kind::Mass, 1.0, "g gram 克"),
    (Kind::Mass, 28.349_523, "oz ounce"),
    (Kind::Mass, 453.592_37, "lb lbs pound"),
    (Kind::Mass, 500.0, "斤"),
    (Kind::Mass, 1e3, "kg kilogram 公斤 千克"),
    (Kind::Mass, 1e6, "t tonne 吨 トン"),
    (Kind::Volume, 1e-3, "ml 毫升"),
    (Kind::Volume, 1e-2, "cl"),
    (Kind::Volume, 0.1, "dl"),
    (Kind::Volume, 1.0, "l liter litre 升"),
    (Kind::Volume, 1e3, "m³"),
    (Kind::Share, 1.0, "% pp percent"),
    (Kind::Share, 0.1, "‰"),
    (Kind::Share, 0.01, "bp bps"),
];

/// Symbols that take a metric prefix, and have no other unit beside them.
const METRIC: [&str; 12] = ["Wh", "Ah", "Hz", "Pa", "VA", "W", "V", "A", "J", "N", "Ω", "FLOPS"];
#[rustfmt::skip]
const PREFIXES: [(&str, f64); 12] = [
    ("", 1.0), ("n", 1e-9), ("µ", 1e-6), ("μ", 1e-6), ("m", 1e-3), ("h", 1e2), ("k", 1e3), ("K", 1e3), ("M", 1e6),
    ("G", 1e9), ("T", 1e12), ("P", 1e15),
];

static WORTH: LazyLock<HashMap<&str, Vec<(Kind, f64)>>> = LazyLock::new(|| {
    let mut all = HashMap::<_, Vec<_>>::new();
    for (kind, worth, spellings) in UNITS {
        spellings.split(' ').for_each(|spelling| all.entry(spelling).or_default().push((*kind, *worth)));
    }
    all
});

/// Each kind that has this unit, with what it is worth there. Where a kind comes twice, the first counts.
pub(super) fn meanings(unit: &str) -> Vec<(Kind, f64)> {
    let lowered = unit.to_lowercase();
    let singular = lowered.strip_suffix('s').filter(|word| word.len() >= 2 && !WORTH.contains_key(&*lowered));
    [unit, &lowered].into_iter().chain(singular).filter_map(|spelling| WORTH.get(spelling)).flatten().copied().collect()
}

pub(super) fn multiplier(unit: &str) -> Option<f64> {
    meanings(unit).into_iter().find(|(kind, _)| *kind == Kind::Amount).map(|(_, worth)| worth)
}

/// The worth and the symbol of a unit such as `kWh`.
pub(super) fn metric(unit: &str) -> Option<(f64, &'static str)> {
    METRIC.into_iter().find_map(|symbol| {
        let prefix = unit.strip_suffix(symbol)?;
        PREFIXES.into_iter().find(|(known, _)| *known == prefix).map(|(_, worth)| (worth, symbol))
    })
}

#[cfg(test)]
pub(super) fn spellings() -> impl Iterator<Item = &'static str> {
    WORTH.keys().copied()
}
