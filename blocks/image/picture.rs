//! An image in a picture of its card, which fetches nothing.

use super::{Image, Source};
use crate::output::png::Extras;

impl Image {
    /// The `src` that shows it, or `None` for a placeholder.
    pub(super) fn src_in_picture(&self, source: &Source, picture: &mut Extras) -> Option<String> {
        let cause = match source {
            Source::Remote(_) => "a picture fetches nothing; send it as a data: URI".to_owned(),
            Source::Embedded(uri) => match picture.images.add(uri) {
                Ok(src) => return Some(src),
                Err(unusable) => unusable.to_string(),
            },
        };
        picture.fallback(&self.sent_at, format_args!("a placeholder stands for an image: {cause}"));
        None
    }
}
