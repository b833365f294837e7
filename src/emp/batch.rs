//! The solutions of some permutations, on their way from a thread or another instance to the null.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::solutions::{Outline, Solutions};
use super::tally::{Floors, SHARDS, shard_of};
use crate::enrichment::{Hit, Scorer, Tails};
use crate::methods::{Activity, Modules};
use crate::model::{Gene, Ragged};

/// Solutions in any order. Another instance of the same analysis can compute and send them.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Batch {
    pub(super) parts: Vec<Part>,
}

/// What one thread found.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Part {
    pub solutions: Solutions,
    /// The hits of all those solutions that reach their floors, by shard.
    #[serde(
        serialize_with = "Ragged::serialize_raw",
        deserialize_with = "Ragged::deserialize_raw"
    )]
    pub hits: Ragged<Hit>,
}

/// Scores solutions and collects them.
#[derive(Debug)]
pub struct Recorder {
    tails: Arc<Tails>,
    floors: Floors,
    scorer: Scorer,
    solutions: Solutions,
    /// Only the first `kept` count; the rest is room to write without a branch.
    hits: Vec<Hit>,
    kept: usize,
}

impl Recorder {
    pub(super) fn new(tails: Arc<Tails>, floors: Floors) -> Self {
        let (scorer, solutions) = Default::default();
        Self { tails, floors, scorer, solutions, hits: Vec::new(), kept: 0 }
    }

    /// Adds a method's solution of the permutation with this number.
    pub fn record(&mut self, number: u32, activity: &Activity, modules: &Modules) {
        let ln_ps = modules.iter().map(|module| activity.ln_p(module, self.tails.urn()));
        let best_ln_p = ln_ps.fold(f64::INFINITY, f64::min);
        self.score(Outline { number, reported: modules.len() as u32, best_ln_p }, modules.iter());
    }

    pub(super) fn score<'a>(
        &mut self,
        outline: Outline,
        modules: impl Iterator<Item = &'a [Gene]> + Clone,
    ) {
        let hits = self.scorer.score(&self.tails, modules.clone());
        self.hits.resize(self.hits.len().max(self.kept + hits.len()), Hit::default());
        let (room, floors, mut kept) = (&mut self.hits[self.kept..], &self.floors, 0);
        for &hit in &*hits {
            room[kept] = hit;
            kept += usize::from(floors.admit(hit));
        }
        self.kept += kept;

        let index = self.tails.index();
        // Unless the cut-off of the last rank admits a hit below its floor, those need no look.
        if Floors::admit_any(index.cutoff(hits.len())) {
            hits.clear();
            hits.extend_from_slice(&room[..kept]);
        }
        index.retain_enriched(hits);
        self.solutions.push(outline, modules, hits);
    }

    /// Hands over what has been recorded since the last time.
    pub fn take(&mut self) -> Batch {
        let hits = self.hits[..std::mem::take(&mut self.kept)].iter();
        let hits = Ragged::grouped(SHARDS, hits.map(|&hit| (shard_of(hit), hit)));
        // A copy has no spare room, and leaves this room for the next batch.
        let solutions = self.solutions.clone();
        self.solutions.clear();
        Batch { parts: vec![Part { solutions, hits }] }
    }
}

impl FromIterator<Batch> for Batch {
    fn from_iter<I: IntoIterator<Item = Batch>>(batches: I) -> Self {
        Self { parts: batches.into_iter().flat_map(|batch| batch.parts).collect() }
    }
}
