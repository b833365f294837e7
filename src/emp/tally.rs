//! Counts how often each term reaches each score. A term's scores recur, so the tally grows more
//! slowly than the number of permutations.

use std::sync::Arc;

use rayon::prelude::*;

use super::batch::Part;
use super::counts::Counts;
use super::solutions::Solutions;
use crate::enrichment::Hit;
use crate::model::Ragged;

/// The terms are dealt into shards, so that threads count apart and each table stays in the cache.
pub(super) const SHARDS: usize = 128;

/// p = 0.01. Weaker hits are the majority, and are seldom enriched.
const STRONG: f32 = 2.0;

/// A distinct hit of the tally: its position in its shard, times the shards, plus its shard.
pub type Cell = u32;

/// A cell's shard and its position there.
#[inline]
pub(super) fn place_of(cell: Cell) -> (usize, usize) {
    (cell as usize % SHARDS, cell as usize / SHARDS)
}

#[inline]
pub(super) fn shard_of(hit: Hit) -> usize {
    hit.slot as usize % SHARDS
}

/// A hit as a number. These order by slot and then by falling score, as no score is negative.
#[inline]
pub(super) fn key_of(hit: Hit) -> u64 {
    u64::from(hit.slot) << 32 | u64::from(!hit.score.to_bits())
}

#[inline]
pub(super) fn hit_of(key: u64) -> Hit {
    Hit { slot: (key >> 32) as u32, score: f32::from_bits(!key as u32) }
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
pub(super) struct Tally(pub Vec<Counts>);

impl Default for Tally {
    fn default() -> Self {
        Self(vec![Counts::default(); SHARDS])
    }
}

impl Tally {
    /// Counts the hits, and returns the solutions with their enriched terms as cells.
    pub fn add(&mut self, parts: Vec<Part>) -> Vec<Solutions> {
        let add_shard = |(shard, counts): (usize, &mut Counts)| {
            let mut cells = Ragged::default();
            for part in &parts {
                part.others[shard].iter().for_each(|&hit| _ = counts.add(key_of(hit)));
                let positions = part.enriched[shard].iter().map(|&hit| counts.add(key_of(hit)));
                cells.push(positions.map(|position| position * SHARDS as u32 + shard as u32));
            }
            cells
        };
        let cells: Vec<Ragged<Cell>> =
            self.0.par_iter_mut().enumerate().with_max_len(4).map(add_shard).collect();

        let with_cells = |(number, Part { mut solutions, .. }): (usize, Part)| {
            let mut next: [_; SHARDS] = std::array::from_fn(|shard| cells[shard][number].iter());
            for term in solutions.enriched.items_mut() {
                *term = *next[*term as usize].next().expect("a shard keeps its terms' order");
            }
            solutions
        };
        parts.into_par_iter().enumerate().map(with_cells).collect()
    }

    pub fn hit(&self, cell: Cell) -> Hit {
        let (shard, position) = place_of(cell);
        hit_of(self.0[shard].keys()[position])
    }

    /// The memory that ranking it will take, and that its next doubling will.
    pub fn bytes_to_come(&self) -> u64 {
        self.0.iter().map(|counts| 2 * counts.bytes()).sum()
    }
}
