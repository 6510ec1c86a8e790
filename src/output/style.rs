//! The one stylesheet.

use std::sync::LazyLock;

use crate::blocks::ALL;

const SHARED: [&str; 4] = [
    include_str!("../../templates/tokens.css"),
    include_str!("../../templates/card.css"),
    include_str!("../../templates/parts.css"),
    include_str!("../../templates/motion.css"),
];

/// The CSS that fragments need. It styles nothing outside a card.
pub fn stylesheet() -> &'static str {
    static SHEET: LazyLock<String> = LazyLock::new(|| {
        let mut parts = SHARED.to_vec();
        for part in ALL.iter().flat_map(|kind| kind.facts.css) {
            if !parts.contains(part) {
                parts.push(part);
            }
        }
        parts.concat()
    });
    &SHEET
}
