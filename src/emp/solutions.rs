//! What is kept of each permuted solution: its modules and its enriched terms.

use serde::{Deserialize, Serialize};

use crate::enrichment::{Hit, LEAST_MODULE};
use crate::methods::Modules;
use crate::model::{Gene, Ragged};

/// Solutions, stored end to end.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Solutions {
    /// Each with the range of its modules.
    outlines: Vec<(Outline, u32, u32)>,
    modules: Modules,
    #[serde(
        serialize_with = "Ragged::serialize_raw",
        deserialize_with = "Ragged::deserialize_raw"
    )]
    enriched: Ragged<Hit>,
}

/// A solution's figures.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Outline {
    /// The number of its permutation.
    pub number: u32,
    /// How many modules the method reported, of any size.
    pub reported: u32,
    /// ln p of the module that is richest in active genes, or infinity without a module.
    pub best_ln_p: f64,
}

/// What a method made of one data set.
#[derive(Debug, Clone, Copy)]
pub struct Solution<'a> {
    store: &'a Solutions,
    position: usize,
}

impl Solutions {
    pub fn push<'a>(
        &mut self,
        outline: Outline,
        modules: impl Iterator<Item = &'a [Gene]>,
        enriched: &[Hit],
    ) {
        let first = self.modules.len() as u32;
        for module in modules.filter(|module| module.len() >= LEAST_MODULE) {
            self.modules.push(module.iter().copied());
        }
        self.outlines.push((outline, first, self.modules.len() as u32));
        self.enriched.push(enriched.iter().copied());
    }

    pub fn clear(&mut self) {
        self.outlines.clear();
        self.modules.clear();
        self.enriched.clear();
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Solution<'_>> {
        (0..self.outlines.len()).map(|position| Solution { store: self, position })
    }

    /// The enriched terms of all of them.
    pub fn enriched(&self) -> &[Hit] {
        self.enriched.items()
    }

    /// The memory that they take, and that judging them will: a rank for each enriched term.
    pub fn bytes(&self) -> u64 {
        let genes = size_of_val(self.modules.items()) + 4 * self.modules.len();
        (96 * self.outlines.len() + genes + 12 * self.enriched().len()) as u64
    }
}

impl<'a> Solution<'a> {
    /// Its figures.
    pub fn outline(&self) -> Outline {
        self.store.outlines[self.position].0
    }

    /// The modules that are large enough for enrichment.
    pub fn modules(&self) -> impl Iterator<Item = &'a [Gene]> + Clone + use<'a> {
        let ((_, first, end), store) = (self.store.outlines[self.position], self.store);
        (first..end).map(move |module| &store.modules[module as usize])
    }

    /// The enriched terms.
    pub fn enriched(&self) -> &'a [Hit] {
        &self.store.enriched[self.position]
    }
}
