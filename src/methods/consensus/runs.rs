//! DOMINO on every slicing, for several data sets at once.
//!
//! All the slicings do not fit in the processor's cache, and many share a slice. So the relevant
//! slices are listed first, and each distinct one is then solved for all the data sets in turn.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use crate::methods::Activity;
use crate::methods::domino::slices::Slicing;
use crate::methods::domino::{Putative, Steps};
use crate::model::{Gene, Ragged};

/// The data sets that want a slice are the bits of one word.
pub(super) const MOST_TOGETHER: u32 = u64::BITS;

/// Slicings of one network, and the distinct slices among them.
#[derive(Debug)]
pub(super) struct SlicePool {
    slicings: Vec<Arc<Slicing>>,
    /// Each distinct slice's first slicing, and its number there.
    distinct: Vec<(usize, usize)>,
    /// For each slicing's slices, their positions in `distinct`.
    positions: Ragged<u32>,
}

impl SlicePool {
    pub fn new(slicings: Vec<Arc<Slicing>>) -> Self {
        let mut known = HashMap::<&[Gene], u32>::default();
        let (mut distinct, mut positions) = (Vec::new(), Ragged::default());
        for (first, slicing) in slicings.iter().enumerate() {
            positions.push(slicing.slices.iter().enumerate().map(|(number, slice)| {
                *known.entry(&slice.genes).or_insert_with(|| {
                    distinct.push((first, number));
                    distinct.len() as u32 - 1
                })
            }));
        }
        Self { slicings, distinct, positions }
    }
}

/// A distinct slice's part in the current data sets.
#[derive(Debug, Clone, Copy, Default)]
struct Demand {
    /// The data sets for which it is relevant in some slicing.
    cases: u64,
    /// The entry of [`Runs::proposals`] for the first of them.
    first: usize,
}

#[derive(Debug)]
pub(super) struct Runs {
    pool: Arc<SlicePool>,
    pub steps: Steps,
    cases: usize,
    /// By slicing, then by data set: the relevant slices, as positions in the pool.
    relevant: Ragged<u32>,
    demands: Vec<Demand>,
    /// By distinct slice, then by data set that wants it: its range in `putative`.
    proposals: Vec<Range<usize>>,
    putative: Putative,
}

impl Runs {
    pub fn new(pool: Arc<SlicePool>, steps: Steps) -> Self {
        let (relevant, demands, proposals, putative) = Default::default();
        Self { pool, steps, cases: 0, relevant, demands, proposals, putative }
    }

    pub fn fork(&self) -> Self {
        Self::new(self.pool.clone(), self.steps.fork())
    }

    /// Solves the data sets numbered below `cases`.
    pub fn solve<'a>(&mut self, cases: usize, activity: impl Fn(usize) -> &'a Activity) {
        let Self { pool, steps, relevant, demands, proposals, putative, .. } = self;
        self.cases = cases;
        relevant.clear();
        demands.clear();
        demands.resize(pool.distinct.len(), Demand::default());
        for (slicing, positions) in pool.slicings.iter().zip(pool.positions.iter()) {
            for case in 0..cases {
                steps.select(slicing, activity(case));
                let selected = steps.relevant_slices().map(|slice| positions[slice]);
                relevant.push(selected.inspect(|&at| demands[at as usize].cases |= 1 << case));
            }
        }

        proposals.clear();
        putative.clear();
        for (demand, &(slicing, slice)) in demands.iter_mut().zip(&pool.distinct) {
            demand.first = proposals.len();
            let mut waiting = demand.cases;
            while waiting != 0 {
                let (case, first) = (waiting.trailing_zeros() as usize, putative.count());
                steps.propose(&pool.slicings[slicing].slices[slice], activity(case), putative);
                proposals.push(first..putative.count());
                waiting &= waiting - 1;
            }
        }
    }

    /// Each slicing's modules for one of the data sets last solved.
    pub fn solutions(&self, case: usize) -> impl Iterator<Item = impl Iterator<Item = &[Gene]>> {
        let proposed = move |&position: &u32| {
            let Demand { cases, first } = self.demands[position as usize];
            self.proposals[first + (cases & ((1 << case) - 1)).count_ones() as usize].clone()
        };
        let runs = (case..self.relevant.len()).step_by(self.cases).map(|run| &self.relevant[run]);
        runs.map(move |slices| self.steps.accept(&self.putative, slices.iter().flat_map(proposed)))
    }
}
