//! The block types that an engine knows.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::Kind;
use crate::diagnostics::spelling::same_name;
use crate::drawing::Assets;
use crate::values::Brand;

pub(crate) struct Registry {
    kinds: Vec<Arc<Kind>>,
    /// The stylesheet of these types.
    pub assets: Assets,
}

impl Registry {
    /// The model and the gallery see the types in this order.
    pub fn new(kinds: Vec<Kind>) -> Self {
        Self::of(kinds.into_iter().map(Arc::new).collect(), &Brand::default())
    }

    /// These types with a team's `own` before them, in its brand.
    pub fn extended(&self, own: Vec<Kind>, brand: &Brand) -> Self {
        Self::of(own.into_iter().map(Arc::new).chain(self.kinds.iter().cloned()).collect(), brand)
    }

    fn of(kinds: Vec<Arc<Kind>>, brand: &Brand) -> Self {
        let mut assets = Assets::branded(brand);
        for Kind { facts, .. } in kinds.iter().map(Arc::as_ref) {
            assets.add(facts.css, facts.keyframes);
            #[cfg(feature = "png")]
            assets.add_picture_styles(facts.picture_css);
        }
        Self { kinds, assets }
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.kinds.iter().map(Arc::as_ref)
    }

    /// The type of exactly this name.
    pub fn named(&self, name: &str) -> Option<&Kind> {
        self.kinds().find(|kind| kind.facts.name == name)
    }

    /// The type that `name` spells, or is an alias of.
    pub fn find(&self, name: &str) -> Option<&Kind> {
        let stands_for =
            |kind: &&Kind| kind.facts.aliases.iter().chain([&kind.facts.name]).any(|known| same_name(name, known));
        self.named(name).or_else(|| self.kinds().find(stands_for))
    }

    /// As [`Self::find`], among the charts.
    pub fn chart(&self, name: &str) -> Option<&Kind> {
        self.find(name).filter(|kind| kind.facts.plain_labels)
    }
}

/// It changes only by filling caches, each of which is filled whole or not at all.
impl RefUnwindSafe for Registry {}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.kinds().map(|kind| kind.facts.name)).finish()
    }
}
