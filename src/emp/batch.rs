//! The solutions of some permutations, stored compactly.

use serde::{Deserialize, Serialize};

use crate::enrichment::{Hit, LEAST_MODULE, Scorer, Tails};
use crate::methods::{Activity, Modules};
use crate::model::{Gene, Ragged};

/// The least score of a *strong* hit: p = 0.01. On shuffled data, enriched terms are seldom weaker.
pub(super) const STRONG: f32 = 2.0;

/// Strong hits are remembered for so many permutations, if they have no more than so many each.
const REMEMBERED_PERMUTATIONS: u32 = 10_000;
const REMEMBERED_HITS: usize = 2000;

/// Solutions in any order. Another instance of the same analysis can compute and send them.
///
/// Each has its modules and its enriched terms. The scores of other terms can be had again from the
/// modules; the strong ones are remembered to save that time, as long as they take little memory.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Batch {
    pub(super) parts: Vec<Part>,
}

/// The solutions that one thread found.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Part {
    outlines: Vec<Outline>,
    modules: Modules,
    #[serde(
        serialize_with = "Ragged::serialize_raw",
        deserialize_with = "Ragged::deserialize_raw"
    )]
    enriched: Ragged<Hit>,
    #[serde(
        serialize_with = "Ragged::serialize_raw",
        deserialize_with = "Ragged::deserialize_raw"
    )]
    strong: Ragged<Hit>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Outline {
    number: u32,
    reported: u32,
    best_ln_p: f64,
    modules: (u32, u32),
    remembered: bool,
}

/// What a method made of one data set.
#[derive(Debug, Clone, Copy)]
pub struct Solution<'a> {
    part: &'a Part,
    position: usize,
}

impl Batch {
    /// Scores a solution that was found elsewhere.
    pub fn of_one(tails: &Tails, number: u32, activity: &Activity, modules: &Modules) -> Self {
        let mut part = Part::default();
        part.record(&mut Scorer::default(), tails, number, activity, modules);
        Self { parts: vec![part] }
    }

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

    /// The memory that the solutions take, apart from the bounded store of strong hits.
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

    /// Scores a solution and adds it.
    pub fn record(
        &mut self,
        scorer: &mut Scorer,
        tails: &Tails,
        number: u32,
        activity: &Activity,
        modules: &Modules,
    ) {
        let first = self.modules.len() as u32;
        for module in modules.iter().filter(|module| module.len() >= LEAST_MODULE) {
            self.modules.push(module.iter().copied());
        }
        let hits = scorer.score(tails, modules.iter());
        let strong = strong_first(hits);
        let remembered = number < REMEMBERED_PERMUTATIONS && strong <= REMEMBERED_HITS;
        self.strong.push(hits[..if remembered { strong } else { 0 }].iter().copied());
        // Unless the cut-off of the last rank admits a weaker hit, those need no further look.
        if tails.index().cutoff(hits.len()) >= STRONG {
            hits.truncate(strong);
        }
        tails.index().retain_enriched(hits);
        self.enriched.push(hits.iter().copied());

        let ln_ps = modules.iter().map(|module| activity.ln_p(module, tails.urn()));
        self.outlines.push(Outline {
            number,
            reported: modules.len() as u32,
            best_ln_p: ln_ps.fold(f64::INFINITY, f64::min),
            modules: (first, self.modules.len() as u32),
            remembered,
        });
    }
}

/// Moves the strong hits to the front, without a branch, and counts them.
fn strong_first(hits: &mut [Hit]) -> usize {
    let mut strong = 0;
    for position in 0..hits.len() {
        let is_strong = hits[position].score >= STRONG;
        hits.swap(strong, position);
        strong += usize::from(is_strong);
    }
    strong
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

    /// The terms that score at least [`STRONG`], if they were remembered.
    pub(super) fn strong(&self) -> Option<&'a [Hit]> {
        self.outline().remembered.then(|| &self.part.strong[self.position])
    }

    /// The enriched terms.
    pub fn enriched(&self) -> &'a [Hit] {
        &self.part.enriched[self.position]
    }
}
