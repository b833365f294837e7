//! The solutions of some permutations, stored compactly.

use serde::{Deserialize, Serialize};

use crate::enrichment::{Hit, LEAST_MODULE};
use crate::methods::Modules;
use crate::model::{Gene, Ragged};

/// Solutions in any order. Another instance of the same analysis can compute and send them.
///
/// Only the enriched terms' scores are kept. The others would take ten times the memory, and are
/// quickly had again from the modules.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Batch {
    pub(super) parts: Vec<Part>,
}

/// The solutions that one thread found.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Part {
    outlines: Vec<Outline>,
    modules: Modules,
    enriched: Ragged<Hit>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Outline {
    number: u32,
    reported: u32,
    best_ln_p: f64,
    modules: (u32, u32),
}

/// What a method made of one data set.
#[derive(Debug, Clone, Copy)]
pub struct Solution<'a> {
    part: &'a Part,
    position: usize,
}

impl Batch {
    /// The number of solutions.
    pub fn len(&self) -> usize {
        self.parts.iter().map(|part| part.outlines.len()).sum()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds another batch's solutions.
    pub fn append(&mut self, other: Batch) {
        self.parts.extend(other.parts);
    }

    /// The solutions, in the order of their numbers.
    pub fn solutions(&self) -> Vec<Solution<'_>> {
        let of_part = |part| (0..Part::len(part)).map(move |position| Solution { part, position });
        let mut solutions: Vec<_> = self.parts.iter().flat_map(of_part).collect();
        solutions.sort_by_key(Solution::number);
        solutions
    }

    /// The memory that the solutions take.
    pub fn bytes(&self) -> u64 {
        let bytes = |part: &Part| {
            size_of_val(&part.outlines[..])
                + size_of_val(part.modules.items())
                + size_of_val(part.enriched.items())
        };
        self.parts.iter().map(|part| bytes(part) as u64).sum()
    }
}

impl Part {
    pub fn len(&self) -> usize {
        self.outlines.len()
    }

    pub fn push(&mut self, number: u32, modules: &Modules, best_ln_p: f64, enriched: &[Hit]) {
        let first = self.modules.len() as u32;
        for module in modules.iter().filter(|module| module.len() >= LEAST_MODULE) {
            self.modules.push(module.iter().copied());
        }
        self.enriched.push(enriched.iter().copied());
        let (reported, modules) = (modules.len() as u32, (first, self.modules.len() as u32));
        self.outlines.push(Outline { number, reported, best_ln_p, modules });
    }
}

impl<'a> Solution<'a> {
    fn outline(&self) -> &'a Outline {
        &self.part.outlines[self.position]
    }

    /// The number of its permutation.
    pub fn number(&self) -> u32 {
        self.outline().number
    }

    /// How many modules the method reported, of any size.
    pub fn reported_modules(&self) -> u32 {
        self.outline().reported
    }

    /// ln p of the module that is richest in active genes, or infinity without a module.
    pub fn best_ln_p(&self) -> f64 {
        self.outline().best_ln_p
    }

    /// The modules that are large enough for enrichment.
    pub fn modules(&self) -> impl Iterator<Item = &'a [Gene]> + use<'a> {
        let ((first, end), part) = (self.outline().modules, self.part);
        (first..end).map(move |module| &part.modules[module as usize])
    }

    /// The enriched terms.
    pub fn enriched(&self) -> &'a [Hit] {
        &self.part.enriched[self.position]
    }
}
