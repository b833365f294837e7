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
    count: u32,
    /// Whether the tally ignores the floors, which takes scoring every solution twice.
    counts_all: bool,
}

impl Null {
    /// An empty null, which will know the whole distribution of the `watched` terms.
    pub fn new(tails: Arc<Tails>, watched: &[Hit]) -> Self {
        let floors = Floors::new(tails.index().slots(), watched.iter().map(|hit| hit.slot));
        Self {
            tails,
            floors,
            tally: Tally::default(),
            stores: Vec::new(),
            count: 0,
            counts_all: false,
        }
    }

    /// Something for a thread to collect solutions with.
    pub fn recorder(&self) -> Recorder {
        Recorder::new(self.tails.clone(), self.floors.clone())
    }

    /// Adds solutions that the recorder of such a null took.
    pub fn absorb(&mut self, mut batch: Batch) {
        let solutions = batch.parts.iter().flat_map(|part| part.solutions.iter());
        self.count += batch.count();
        let most_enriched = solutions.map(|solution| solution.enriched().len()).max();
        // That is a fifth of all terms at once, as happens in small collections.
        if most_enriched.is_some_and(|most| !Floors::admit_any(self.tails.index().cutoff(most))) {
            self.count_all();
        }
        if self.counts_all {
            batch = self.score_again(batch.parts.par_iter().map(|part| &part.solutions));
        }
        self.stores.extend(self.tally.add(batch.parts));
    }

    /// Makes sure that the ranking will answer for these hits too.
    pub fn expect(&mut self, mut questions: impl Iterator<Item = Hit>) {
        if !questions.all(|hit| self.floors.admit(hit)) {
            self.count_all();
        }
    }

    fn count_all(&mut self) {
        if std::mem::replace(&mut self.counts_all, true) {
            return;
        }
        self.tally = Tally::default();
        for stores in std::mem::take(&mut self.stores).chunks(rayon::current_num_threads()) {
            let batch = self.score_again(stores.par_iter());
            self.stores.extend(self.tally.add(batch.parts));
        }
    }

    fn score_again<'a>(&self, stores: impl ParallelIterator<Item = &'a Solutions>) -> Batch {
        let slots = self.tails.index().slots();
        let none = Floors::new(slots, 0..slots as u32);
        let score = |store: &Solutions| {
            let mut recorder = Recorder::new(self.tails.clone(), none.clone());
            store.iter().for_each(|run| recorder.score(run.outline(), run.modules()));
            recorder.take()
        };
        stores.map(score).collect::<Vec<_>>().into_iter().collect()
    }

    /// The number of solutions.
    pub fn count(&self) -> u32 {
        self.count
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
        let each = (taken / u64::from(self.count.max(1))).max(1);
        bytes.saturating_sub(self.tally.bytes_to_come()) / each
    }

    /// The enriched terms of one of the solutions.
    pub fn enriched<'a>(&'a self, solution: Solution<'a>) -> impl Iterator<Item = Hit> + 'a {
        solution.enriched().iter().map(|&cell| self.tally.hit(cell))
    }

    /// Ranks the scores, to answer for the watched terms, the [expected](Self::expect) hits and the
    /// enriched terms of the null's own solutions.
    pub fn ranking(&self) -> Ranking {
        Ranking::new(&self.tally)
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
        for (sets, counts_all) in [(4, true), (600, false)] {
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
            assert_eq!(null.counts_all, counts_all);
            let at_least = |asked: Hit| {
                hits.iter().filter(|hit| hit.slot == asked.slot && hit.score >= asked.score).count()
            };

            let ranks = null.ranking().cell_ranks(&[0.0; 600]);
            let cells: Vec<_> = null.solutions().iter().flat_map(|run| run.enriched()).collect();
            assert!(cells.len() > 20);
            for &cell in cells {
                assert_eq!(ranks.of(cell) as usize, at_least(null.tally.hit(cell)));
            }

            let between = hits.iter().map(|hit| Hit { score: hit.score + 0.01, ..*hit });
            null.expect(between.clone());
            let ranking = null.ranking();
            between.for_each(|hit| assert_eq!(ranking.at_least(hit) as usize, at_least(hit)));
        }
    }
}
