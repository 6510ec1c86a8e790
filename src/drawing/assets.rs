//! The one stylesheet, put together from what is shared and what each block brings, and the one script.

use std::sync::OnceLock;

use askama::Template;

use super::Tokens;
use crate::values::Brand;

/// `npm run bundle` makes it from `templates/script/` and the scripts in the blocks' folders.
pub(crate) const SCRIPT: &str = include_str!("../../templates/bundles/card.js");

const SHARED: [&str; 4] = [
    include_str!("../../templates/card.css"),
    include_str!("../../templates/parts.css"),
    include_str!("../../templates/inline.css"),
    include_str!("../../templates/motion.css"),
];

/// Each is put together when it is first used.
#[derive(Default)]
pub(crate) struct Assets {
    pub brand: Brand,
    tokens: OnceLock<Tokens>,
    block_styles: Vec<&'static str>,
    block_keyframes: Vec<&'static str>,
    #[cfg(feature = "png")]
    pub(super) picture: super::png::StyleCache,
    stylesheet: OnceLock<String>,
}

impl Assets {
    pub fn branded(brand: &Brand) -> Self {
        Self { brand: brand.clone(), ..Self::default() }
    }

    pub fn tokens(&self) -> &Tokens {
        self.tokens.get_or_init(|| Tokens::of(&self.brand))
    }

    /// Adds a block's styles and keyframes. A part that several blocks list is included once.
    pub fn add(&mut self, styles: &[&'static str], keyframes: &'static str) {
        for part in styles {
            if !self.block_styles.contains(part) {
                self.block_styles.push(part);
            }
        }
        self.block_keyframes.push(keyframes);
    }

    /// Adds what a block needs in a picture, beyond its styles and their rules for print.
    #[cfg(feature = "png")]
    pub fn add_picture_styles(&mut self, css: &'static str) {
        self.picture.block_styles.push(css);
    }

    pub fn stylesheet(&self) -> &str {
        self.stylesheet.get_or_init(|| {
            let keyframes = self.block_keyframes.concat();
            Stylesheet { outer: self.outer_rules(), inner: self.inner_rules(), keyframes }.to_string()
        })
    }

    /// The stylesheet without what guards a card against a host page.
    #[cfg(feature = "png")]
    pub(super) fn bare_stylesheet(&self) -> String {
        self.outer_rules() + &self.inner_rules()
    }

    /// The rules that a host page may override.
    fn outer_rules(&self) -> String {
        self.tokens().rules() + include_str!("../../templates/box.css")
    }

    fn inner_rules(&self) -> String {
        [&SHARED[..], &self.block_styles].concat().concat()
    }
}

#[derive(Template)]
#[template(path = "stylesheet.css", escape = "none")]
struct Stylesheet {
    outer: String,
    inner: String,
    keyframes: String,
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_keyframes_are_nested_in_a_rule() {
        assert!(!crate::blocks::built_in().assets.inner_rules().contains("@keyframes"));
    }

    #[test]
    fn every_bundle_can_stand_inside_a_script_element() {
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/bundles")).unwrap() {
            let script = std::fs::read_to_string(file.unwrap().path()).unwrap().to_lowercase();
            assert!(["</script", "<!--", "\r"].iter().all(|mark| !script.contains(mark)));
        }
    }
}
