//! What is kept of each permuted solution: its modules and its enriched terms.

use serde::{Deserialize, Serialize};

use super::Cell;
use crate::enrichment::LEAST_MODULE;
use crate::methods::Modules;
use crate::model::{Gene, Ragged, ragged};

/// Solutions, stored end to end.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Solutions {
    /// Each with the range of its modules.
    outlines: Vec<(Outline, u32, u32)>,
    modules: Modules,
    #[serde(with = "ragged::raw")]
    pub enriched: Ragged<Cell>,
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
        enriched: impl Iterator<Item = Cell>,
    ) {
        let first = self.modules.len() as u32;
        for module in modules.filter(|module| module.len() >= LEAST_MODULE) {
            self.modules.push(module.iter().copied());
        }
        self.outlines.push((outline, first, self.modules.len() as u32));
        self.enriched.push(enriched);
    }

    pub fn clear(&mut self) {
        self.outlines.clear();
        self.modules.clear();
        self.enriched.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = Solution<'_>> + Clone {
        (0..self.outlines.len()).map(|position| Solution { store: self, position })
    }

    /// The memory that they take, and that judging them will.
    pub fn bytes(&self) -> u64 {
        let numbers = self.modules.len() + self.modules.items().len() + self.enriched.items().len();
        (96 * self.outlines.len() + 4 * numbers) as u64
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
    pub fn enriched(&self) -> &'a [Cell] {
        &self.store.enriched[self.position]
    }
}
