//! Orders each term's scores over the permuted solutions.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::Solution;
use crate::enrichment::{Hit, Scorer, Tails};
use crate::model::Ragged;
use crate::threads;

/// The bins of a term's null histogram.
pub const HISTOGRAM_BINS: usize = 24;

/// The slots that one job sorts.
const SLOTS_PER_JOB: usize = 64;

/// A term's null scores from the level of the test up, in bins of equal width.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Histogram {
    /// The score at which the first bin starts.
    pub start: f32,
    /// Bins per unit of score.
    pub density: f32,
    /// The permutations in each bin. The last has no upper end.
    pub counts: [u32; HISTOGRAM_BINS],
}

/// For each term, the null scores that anything will be compared with.
#[derive(Debug)]
pub struct Ranking {
    /// Falling scores by slot, in groups of [`SLOTS_PER_JOB`].
    scores: Vec<Ragged<f32>>,
    /// The histograms of the terms that were watched, in their order.
    pub histograms: Vec<Histogram>,
}

#[repr(align(128))]
struct Worker {
    scorer: Scorer,
    kept: Vec<Hit>,
    histograms: Vec<Histogram>,
}

impl Ranking {
    /// Prepares to look up each of the `questions`, and draws a histogram around each `watched` hit.
    pub fn new(
        tails: &Tails,
        null: &[Solution<'_>],
        questions: impl Iterator<Item = Hit>,
        watched: &[Hit],
    ) -> Self {
        let slots = tails.index().slots();
        // For each slot, the least score worth keeping, and its histogram: a last, spare one if it has none.
        let mut interest = vec![(f32::INFINITY, watched.len() as u32); slots];
        questions.for_each(|hit| {
            let least = &mut interest[hit.slot as usize].0;
            *least = least.min(hit.score);
        });
        (0..).zip(watched).for_each(|(number, hit)| interest[hit.slot as usize].1 = number);
        let empty = |hit: &Hit| Histogram::around(hit.score, tails.least_score());
        let mut histograms: Vec<Histogram> =
            watched.iter().chain([&Hit::default()]).map(empty).collect();

        let mut workers = threads::workers(|| Worker {
            scorer: Scorer::default(),
            kept: Vec::new(),
            histograms: histograms.clone(),
        });
        threads::share(
            &mut workers,
            0..null.len() as u32,
            &AtomicBool::new(false),
            |worker, number| {
                let hits = worker.scorer.score(tails, null[number as usize].modules());
                let mut kept = 0;
                for position in 0..hits.len() {
                    let hit = hits[position];
                    let (least, histogram) = interest[hit.slot as usize];
                    worker.histograms[histogram as usize].add(hit.score);
                    hits[kept] = hit;
                    kept += usize::from(hit.score >= least);
                }
                worker.kept.extend_from_slice(&hits[..kept]);
                Ok(())
            },
        )
        .expect("nothing cancels the scoring, and it cannot fail");

        histograms.pop();
        for worker in &workers {
            histograms.iter_mut().zip(&worker.histograms).for_each(|(sum, part)| sum.merge(part));
        }
        let by_slot = |worker: Worker| {
            Ragged::grouped(slots, worker.kept.iter().map(|hit| (hit.slot as usize, hit.score)))
        };
        let parts: Vec<Ragged<f32>> = workers.into_par_iter().map(by_slot).collect();
        let sorted = |first: usize| {
            let mut scores = Ragged::default();
            for slot in first..slots.min(first + SLOTS_PER_JOB) {
                scores.push(parts.iter().flat_map(|part| part[slot].iter().copied()));
                // Scores are not negative, so their bits order as they do.
                scores
                    .list_mut(slot - first)
                    .sort_unstable_by_key(|score| Reverse(score.to_bits()));
            }
            scores
        };
        let firsts = (0..slots).into_par_iter().step_by(SLOTS_PER_JOB).with_max_len(1);
        Self { scores: firsts.map(sorted).collect(), histograms }
    }

    /// The permutations in which the term scores at least as well as in this question.
    #[inline]
    pub fn at_least(&self, question: Hit) -> u32 {
        let slot = question.slot as usize;
        self.scores[slot / SLOTS_PER_JOB][slot % SLOTS_PER_JOB]
            .partition_point(|&score| score >= question.score) as u32
    }
}

impl Histogram {
    /// Bins that reach half as far again as `score`.
    fn around(score: f32, start: f32) -> Self {
        Self {
            start,
            density: HISTOGRAM_BINS as f32 / (1.5 * score.max(start + 1.0) - start),
            counts: [0; HISTOGRAM_BINS],
        }
    }

    #[inline]
    fn add(&mut self, score: f32) {
        self.counts[(((score - self.start) * self.density) as usize).min(HISTOGRAM_BINS - 1)] += 1;
    }

    fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(sum, count)| *sum += count);
    }
}
