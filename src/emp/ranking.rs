//! Says in how many permutations a term reaches a score.

use foldhash::HashMap;
use rayon::prelude::*;

use super::tally::{Tally, key_of, shard_of};
use crate::enrichment::Hit;

/// The bins of a term's null histogram.
pub const HISTOGRAM_BINS: usize = 24;

/// A term's higher null scores, in bins of equal width.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Histogram {
    /// The width of a bin.
    pub width: f32,
    /// The permutations in each bin. The last has no upper end.
    pub counts: [u32; HISTOGRAM_BINS],
}

/// The tally of a null, summed from each term's best score down.
#[derive(Debug)]
pub struct Ranking {
    shards: Vec<Shard>,
}

#[derive(Debug)]
struct Shard {
    /// The tallied keys in order, each with the permutations that are at least as good.
    steps: Vec<(u64, u32)>,
    /// The same, for the many questions that are tallied hits themselves.
    by_key: HashMap<u64, u32>,
}

impl Shard {
    fn new(counts: &HashMap<u64, u32>) -> Self {
        let mut steps: Vec<(u64, u32)> = counts.iter().map(|(&key, &count)| (key, count)).collect();
        steps.sort_unstable_by_key(|&(key, _)| key);
        for term in steps.chunk_by_mut(|a, b| same_slot(a.0, b.0)) {
            (1..term.len()).for_each(|step| term[step].1 += term[step - 1].1);
        }
        Self { by_key: steps.iter().copied().collect(), steps }
    }

    fn search(&self, key: u64) -> u32 {
        let reached = &self.steps[..self.steps.partition_point(|&(step, _)| step <= key)];
        reached.last().filter(|&&(step, _)| same_slot(step, key)).map_or(0, |&(_, count)| count)
    }
}

fn same_slot(a: u64, b: u64) -> bool {
    a >> 32 == b >> 32
}

impl Ranking {
    pub(super) fn new(tally: &Tally) -> Self {
        Self { shards: tally.0.par_iter().with_max_len(4).map(Shard::new).collect() }
    }

    /// The permutations in which the term scores at least as well as in this question.
    #[inline]
    pub fn at_least(&self, question: Hit) -> u32 {
        let (shard, key) = (&self.shards[shard_of(question)], key_of(question));
        shard.by_key.get(&key).copied().unwrap_or_else(|| shard.search(key))
    }

    /// The null scores of a watched term from `start`, in bins that reach half as far again as its hit.
    pub fn histogram(&self, watched: Hit, start: f32) -> Histogram {
        let width = (1.5 * watched.score.max(start + 1.0) - start) / HISTOGRAM_BINS as f32;
        let shard = &self.shards[shard_of(watched)];
        let from: [u32; HISTOGRAM_BINS] = std::array::from_fn(|bin| {
            shard.search(key_of(Hit { score: start + bin as f32 * width, ..watched }))
        });
        let counts = std::array::from_fn(|bin| from[bin] - from.get(bin + 1).unwrap_or(&0));
        Histogram { width, counts }
    }
}
