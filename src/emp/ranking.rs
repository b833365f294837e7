//! Orders each term's scores over the permuted solutions.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::Solution;
use super::batch::STRONG;
use crate::enrichment::{Hit, Scorer, Tails};
use crate::model::Ragged;
use crate::threads;

/// The bins of a term's null histogram.
pub const HISTOGRAM_BINS: usize = 24;

/// The slots that one job sorts.
const SLOTS_PER_JOB: usize = 64;

/// A term's higher null scores, in bins of equal width.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Histogram {
    /// The score at which the first bin starts.
    pub start: f32,
    /// The width of a bin.
    pub width: f32,
    /// The permutations in each bin. The last has no upper end.
    pub counts: [u32; HISTOGRAM_BINS],
}

/// For each term, the null scores that anything will be compared with.
#[derive(Debug)]
pub struct Ranking {
    /// By slot, in groups of [`SLOTS_PER_JOB`]: each distinct score, falling, with the number of
    /// permutations above it. A term has few distinct scores, so these stay in the cache.
    steps: Vec<Ragged<(f32, u32)>>,
    /// The score from which all those of the watched terms are kept.
    start: f32,
}

#[derive(Default)]
#[repr(align(128))]
struct Worker {
    scorer: Scorer,
    kept: Vec<Hit>,
    count: usize,
}

impl Ranking {
    /// Prepares to look up each of the `questions`, and to draw a histogram around each `watched` hit.
    pub fn new(
        tails: &Tails,
        null: &[Solution<'_>],
        questions: impl Iterator<Item = Hit>,
        watched: &[Hit],
    ) -> Self {
        let slots = tails.index().slots();
        let mut least = vec![f32::INFINITY; slots];
        lower(&mut least, questions);
        let strong_suffice = least.iter().all(|&least| least >= STRONG);
        let start = if watched.iter().all(|hit| hit.score >= STRONG) {
            STRONG
        } else {
            tails.least_score()
        };
        let strong_suffice = strong_suffice && start == STRONG;
        lower(&mut least, watched.iter().map(|&hit| Hit { score: start, ..hit }));

        let mut workers = threads::workers(Worker::default);
        let gather = |Worker { scorer, kept, count }: &mut Worker, number: u32| {
            let solution = &null[number as usize];
            let remembered = solution.strong().filter(|_| strong_suffice);
            let hits = remembered.unwrap_or_else(|| scorer.score(tails, solution.modules()));
            kept.resize(kept.len().max(*count + hits.len()), Hit::default());
            let (free, mut taken) = (&mut kept[*count..], 0);
            for &hit in hits {
                free[taken] = hit;
                taken += usize::from(hit.score >= least[hit.slot as usize]);
            }
            *count += taken;
            Ok(())
        };
        threads::share(&mut workers, 0..null.len() as u32, &AtomicBool::new(false), gather)
            .expect("nothing cancels the gathering, and it cannot fail");

        let by_slot = |worker: Worker| {
            Ragged::grouped(
                slots,
                worker.kept[..worker.count].iter().map(|hit| (hit.slot as usize, hit.score)),
            )
        };
        let parts: Vec<Ragged<f32>> = workers.into_par_iter().map(by_slot).collect();
        let sorted = |first: usize| {
            let (mut steps, mut scores) = (Ragged::default(), Vec::new());
            for slot in first..slots.min(first + SLOTS_PER_JOB) {
                scores.clear();
                parts.iter().for_each(|part| scores.extend_from_slice(&part[slot]));
                // Scores are not negative, so their bits order as they do.
                scores.sort_unstable_by_key(|score| Reverse(score.to_bits()));
                scores.push(f32::NEG_INFINITY);
                let mut above = 0;
                steps.push(scores.chunk_by(f32::eq).map(|equal| {
                    above += equal.len();
                    (equal[0], (above - equal.len()) as u32)
                }));
            }
            steps
        };
        let firsts = (0..slots).into_par_iter().step_by(SLOTS_PER_JOB).with_max_len(1);
        Self { steps: firsts.map(sorted).collect(), start }
    }

    /// Each term's weakest enriched hit in these solutions: the questions that cover all of theirs.
    pub fn weakest_enriched(
        solutions: &[Solution<'_>],
        slots: usize,
    ) -> impl Iterator<Item = Hit> + use<> {
        let weakest = |share: &[Solution<'_>]| {
            let mut least = vec![f32::INFINITY; slots];
            lower(&mut least, share.iter().flat_map(|solution| solution.enriched()).copied());
            least
        };
        let share = solutions.len().div_ceil(rayon::current_num_threads()).max(1);
        let shares: Vec<Vec<f32>> = solutions.par_chunks(share).map(weakest).collect();
        shares
            .into_iter()
            .flat_map(|least| (0..).zip(least))
            .map(|(slot, score)| Hit { slot, score })
    }

    /// The null scores around a hit that was watched, in bins that reach half as far again.
    pub fn histogram(&self, watched: Hit) -> Histogram {
        let width =
            (1.5 * watched.score.max(self.start + 1.0) - self.start) / HISTOGRAM_BINS as f32;
        let from = |bin: usize| match bin {
            HISTOGRAM_BINS => 0,
            _ => self.at_least(Hit { score: self.start + bin as f32 * width, ..watched }),
        };
        Histogram {
            start: self.start,
            width,
            counts: std::array::from_fn(|bin| from(bin) - from(bin + 1)),
        }
    }

    /// The permutations in which the term scores at least as well as in this question.
    #[inline]
    pub fn at_least(&self, question: Hit) -> u32 {
        let slot = question.slot as usize;
        let steps = &self.steps[slot / SLOTS_PER_JOB][slot % SLOTS_PER_JOB];
        steps[steps.partition_point(|&(score, _)| score >= question.score)].1
    }
}

fn lower(least: &mut [f32], hits: impl Iterator<Item = Hit>) {
    hits.for_each(|hit| {
        let least = &mut least[hit.slot as usize];
        *least = f32::from_bits(least.to_bits().min(hit.score.to_bits()));
    });
}
