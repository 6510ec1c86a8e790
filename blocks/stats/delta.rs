//! Which way a change points. Whether that is good is the tone's business.

const ARROWS: [char; 8] = ['↑', '↓', '▲', '▼', '↗', '↘', '⬆', '⬇'];

pub(super) struct Delta<'a> {
    pub text: &'a str,
    /// Whether our arrow points up. Text with no sign, no change or an arrow of its own gets none.
    pub rises: Option<bool>,
}

impl<'a> Delta<'a> {
    pub fn read(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let mut chars = text.chars();
        let rises = match chars.next()? {
            '+' | '＋' => Some(true),
            '-' | '−' | '–' | '－' => Some(false),
            _ => None,
        };
        let rest = chars.as_str();
        let number = rest.trim_start_matches(|c: char| !c.is_numeric() && !"+-−/".contains(c));
        let mut digits = number.chars().take_while(|c| c.is_numeric() || ".,".contains(*c));
        let moved = digits.any(|c| !"0０.,".contains(c));
        Some(Self { text, rises: rises.filter(|_| moved && !rest.contains(ARROWS)) })
    }
}

#[cfg(test)]
mod tests {
    use super::Delta;

    #[test]
    fn only_a_signed_change_gets_an_arrow() {
        let rises = |text| Delta::read(text).and_then(|delta| delta.rises);
        assert_eq!(["+3", " +$1,200", "+0.04%", "＋５"].map(rises), [Some(true); 4]);
        assert_eq!(["-1", "−12 ms", "-.5"].map(rises), [Some(false); 3]);
        assert_eq!(["12%", "+0", "-0.0% in Q3", "+/-3", "-", "↑ 4", "+4 ▲", ""].map(rises), [None; 8]);
    }
}
