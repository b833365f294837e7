//! Counts how often each term reaches each score. A term has few distinct scores, so the tally
//! hardly grows with the number of permutations.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Batch;
use crate::enrichment::Hit;

/// The terms are dealt into shards, so that threads count apart and each table stays in the cache.
pub(super) const SHARDS: usize = 128;

/// p = 0.01. Weaker hits are the majority, and are seldom enriched.
const STRONG: f32 = 2.0;

#[inline]
pub(super) fn shard_of(hit: Hit) -> usize {
    hit.slot as usize % SHARDS
}

/// A hit as a number. These order by slot and then by falling score, as no score is negative.
#[inline]
pub(super) fn key_of(hit: Hit) -> u64 {
    u64::from(hit.slot) << 32 | u64::from(!hit.score.to_bits())
}

/// For each slot, the score from which its hits are counted.
#[derive(Debug, Clone)]
pub(super) struct Floors(Arc<[f32]>);

impl Floors {
    /// Counts the strong hits, and every hit of the `watched` slots.
    pub fn new(slots: usize, watched: impl Iterator<Item = u32>) -> Self {
        let mut floors = vec![STRONG; slots];
        watched.for_each(|slot| floors[slot as usize] = 0.0);
        Self(floors.into())
    }

    #[inline]
    pub fn admit(&self, hit: Hit) -> bool {
        hit.score >= self.0[hit.slot as usize]
    }

    /// Whether a score is counted in whichever slot.
    pub fn admit_any(score: f32) -> bool {
        score >= STRONG
    }
}

/// By shard and key: how many solutions have that hit.
#[derive(Debug)]
pub(super) struct Tally(pub Vec<HashMap<u64, u32>>);

impl Default for Tally {
    fn default() -> Self {
        Self(vec![HashMap::default(); SHARDS])
    }
}

impl Tally {
    pub fn add(&mut self, batch: &Batch) {
        self.0.par_iter_mut().enumerate().with_max_len(4).for_each(|(shard, counts)| {
            for part in &batch.parts {
                for &hit in &part.hits[shard] {
                    *counts.entry(key_of(hit)).or_default() += 1;
                }
            }
        });
    }

    /// The memory that ranking it will take, and that its next doubling will.
    pub fn bytes_to_come(&self) -> u64 {
        self.0.iter().map(|counts| 64 * counts.capacity() as u64).sum()
    }
}
