//! The permuted solutions gathered so far.

use std::sync::Arc;

use rayon::prelude::*;

use super::solutions::Solutions;
use super::tally::{Floors, Tally};
use super::{Batch, Ranking, Recorder, Solution};
use crate::enrichment::{Hit, Tails};

/// The permuted solutions, and a tally of their terms' scores.
#[derive(Debug)]
pub struct Null {
    tails: Arc<Tails>,
    floors: Floors,
    tally: Tally,
    stores: Vec<Solutions>,
    /// Whether the tally counts every enriched term of the solutions.
    covers_enriched: bool,
}

impl Null {
    /// An empty null, which will know the whole distribution of the `watched` terms.
    pub fn new(tails: Arc<Tails>, watched: &[Hit]) -> Self {
        let floors = Floors::new(tails.index().slots(), watched.iter().map(|hit| hit.slot));
        Self { tails, floors, tally: Tally::default(), stores: Vec::new(), covers_enriched: true }
    }

    /// Something for a thread to collect solutions with.
    pub fn recorder(&self) -> Recorder {
        Recorder::new(self.tails.clone(), self.floors.clone())
    }

    /// Adds solutions that the recorder of such a null took.
    pub fn absorb(&mut self, batch: Batch) {
        self.tally.add(&batch);
        for part in batch.parts {
            let most = part.solutions.iter().map(|solution| solution.enriched().len()).max();
            self.covers_enriched &= Floors::admit_any(self.tails.index().cutoff(most.unwrap_or(0)));
            self.stores.push(part.solutions);
        }
    }

    /// The number of solutions.
    pub fn count(&self) -> u32 {
        self.stores.iter().map(|store| store.iter().len() as u32).sum()
    }

    /// The solutions, in the order of their numbers.
    pub fn solutions(&self) -> Vec<Solution<'_>> {
        let mut solutions: Vec<_> = self.stores.iter().flat_map(Solutions::iter).collect();
        solutions.sort_by_key(|solution| solution.outline().number);
        solutions
    }

    /// How many more solutions like these, and their judging, fit in so many bytes.
    pub fn room_in(&self, bytes: u64) -> u64 {
        let taken: u64 = self.stores.iter().map(Solutions::bytes).sum();
        let judging = taken / 3 + self.tally.bytes_to_come();
        bytes.saturating_sub(judging) / (taken / u64::from(self.count().max(1))).max(1)
    }

    /// Ranks the scores, to answer for the `questions`, the watched terms and the enriched terms of
    /// the null's own solutions.
    pub fn ranking(&self, mut questions: impl Iterator<Item = Hit>) -> Ranking {
        if self.covers_enriched && questions.all(|hit| self.floors.admit(hit)) {
            return Ranking::new(&self.tally);
        }
        // A fifth of all terms are enriched at once, as happens in small collections.
        let slots = self.tails.index().slots();
        let floors = Floors::new(slots, 0..slots as u32);
        let score_again = |store: &Solutions| {
            let mut recorder = Recorder::new(self.tails.clone(), floors.clone());
            store.iter().for_each(|run| recorder.score(run.outline(), run.modules()));
            recorder.take()
        };
        let mut tally = Tally::default();
        for stores in self.stores.chunks(rayon::current_num_threads()) {
            let batches: Vec<Batch> = stores.par_iter().map(score_again).collect();
            tally.add(&batches.into_iter().collect());
        }
        Ranking::new(&tally)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::enrichment::{LEVEL, Scorer, TermIndex};
    use crate::methods::{Activity, Modules};
    use crate::model::{Gene, GeneSet, GeneSets};
    use crate::stats::hypergeometric::Hypergeometric;
    use crate::stats::random::stream;

    #[test]
    fn ranks_as_a_count_over_all_solutions_does() {
        let mut random = stream(1, "test", 0);
        let mut genes = |span: u32| -> Vec<Gene> {
            let start = random.random_range(0..2000 - span);
            (start..start + span).filter(|_| random.random_bool(0.2)).map(Gene).collect()
        };
        // Few sets make weak hits enriched, which the first tally has left out.
        for (sets, covered) in [(4, false), (600, true)] {
            let sets = (0..sets).map(|_| GeneSet { genes: genes(200), ..GeneSet::default() });
            let sets = GeneSets { sets: sets.collect(), ..GeneSets::default() };
            let index = Arc::new(TermIndex::new(&sets, 2000, 2..=600));
            let tails = Arc::new(Tails::new(index, Arc::new(Hypergeometric::new(2000)), LEVEL));
            let (mut null, mut hits) = (Null::new(tails.clone(), &[]), Vec::new());
            let mut recorder = null.recorder();
            for number in 0..200 {
                let modules: Modules = [genes(40)].into_iter().collect();
                hits.append(Scorer::default().score(&tails, modules.iter()));
                recorder.record(number, &Activity::from_list(2000, []), &modules);
                if number % 50 == 49 {
                    null.absorb(recorder.take());
                }
            }
            assert_eq!(null.covers_enriched, covered);

            let enriched: Vec<Hit> =
                null.solutions().iter().flat_map(|run| run.enriched()).copied().collect();
            let between = hits.iter().map(|hit| Hit { score: hit.score + 0.01, ..*hit }).collect();
            for (asked, questions) in [(0, enriched), (usize::MAX, between)] {
                let ranking = null.ranking(questions.iter().copied().take(asked));
                assert!(questions.len() > 20);
                for question in questions {
                    let reaches =
                        |hit: &&Hit| hit.slot == question.slot && hit.score >= question.score;
                    let expected = hits.iter().filter(reaches).count() as u32;
                    assert_eq!(ranking.at_least(question), expected);
                }
            }
        }
    }
}
