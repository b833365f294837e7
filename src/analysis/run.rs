//! An analysis under way: the real solution, and as many permuted ones as have been gathered.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::observed::Observed;
use super::options::check_permutations;
use super::stability::Stability;
use super::{Slicings, Study};
use crate::emp::{Batch, Ranking, Shuffle, Trial, Trials, stopping};
use crate::enrichment::{LEVEL, Tails};
use crate::methods::{ModuleFinder, Modules};
use crate::parameters::Permutations;
use crate::stats::random::{Stream, stream};
use crate::{Error, Host, Progress, Result, Stage};

/// The memory that the permuted solutions may take. Ranking them takes up to six times as much
/// again, and WebAssembly has 4 GB.
const MOST_NULL_BYTES: u64 = if usize::BITS > 32 { 1 << 30 } else { 400 << 20 };

/// After this many permutations the memory for all of them is foreseen.
const PILOT: u32 = 5000;

/// One data set, one method and its permutation test.
pub struct Analysis {
    pub(crate) study: Study,
    pub(crate) tails: Arc<Tails>,
    pub(crate) shuffle: Shuffle,
    /// Absent when the caller runs the method.
    trials: Option<Trials>,
    pub(super) observed: Observed,
    pub(super) funnel: Option<Funnel>,
    pub(super) stability: Option<Stability>,
    pub(crate) null: Batch,
    /// The number of permutations at which to stop, or to decide whether to.
    goal: u32,
}

/// How much was left after each of DOMINO's steps.
#[derive(Debug, Clone, Copy)]
pub(super) struct Funnel {
    pub slices: u32,
    pub relevant_slices: u32,
    pub putative_modules: u32,
}

impl Analysis {
    /// Runs a method on the real data, ready to run it on permutations.
    pub fn new(study: Study, mut finder: Box<dyn ModuleFinder>) -> Result<Self> {
        let mut modules = Modules::default();
        finder.find(&study.activity, &mut stream(study.seed, "real", 0), &mut modules)?;
        let mut analysis = Self::with_solution(study, &modules, finder.needs_scores());
        analysis.trials =
            Some(Trials::new(&*finder, &analysis.study.activity, analysis.tails.clone()));
        Ok(analysis)
    }

    pub(super) fn with_solution(study: Study, modules: &Modules, needs_scores: bool) -> Self {
        let tails = Arc::new(Tails::new(study.terms.index.clone(), study.terms.urn.clone(), LEVEL));
        let (observed, shuffle) = rayon::join(
            || Observed::new(&study, modules, tails.least_score()),
            || Shuffle::new(&study.network.value, &study.scores, study.options.null, needs_scores),
        );
        let goal = first_goal(study.options.permutations);
        Self {
            study,
            tails,
            shuffle,
            trials: None,
            observed,
            funnel: None,
            stability: None,
            null: Batch::default(),
            goal,
        }
    }

    /// Notes how DOMINO's steps went, and what other slicings give.
    pub(super) fn explain_with(&mut self, slicings: Slicings) {
        self.funnel = slicings.own.map(|slicing| {
            let mut steps = self.study.steps();
            steps.run(&slicing, &self.study.activity, &mut Modules::default());
            Funnel {
                slices: slicing.slices.len() as u32,
                relevant_slices: steps.relevant_slices().len() as u32,
                putative_modules: steps.putative_modules() as u32,
            }
        });
        let measure = || Stability::new(&self.study, &self.observed, &self.tails, &slicings.others);
        self.stability = (!slicings.others.is_empty()).then(measure);
    }

    /// The inputs.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The method, unless the caller runs it.
    pub fn finder(&self) -> Option<&dyn ModuleFinder> {
        self.trials.as_ref().map(Trials::finder)
    }

    /// The permutations that are due before the next decision to stop; none once finished. Absorb
    /// all of them, or all up to some point, before asking again.
    pub fn pending(&self) -> Range<u32> {
        let done = self.done();
        done..if done < PILOT { self.goal.min(PILOT) } else { self.goal }.max(done)
    }

    /// How many permutations are done, of how many as far as is known.
    pub fn progress(&self) -> Progress {
        Progress { stage: Stage::Permuting, done: self.done().into(), total: self.goal.into() }
    }

    /// Runs the method on some permutations, on all threads.
    pub fn permute(&mut self, numbers: Range<u32>, cancelled: &AtomicBool) -> Result<Batch> {
        let foreseen = self.null.bytes() * u64::from(self.goal) / u64::from(self.done().max(1));
        if self.done() >= PILOT && foreseen > MOST_NULL_BYTES {
            return Err(Error::Limit(format!(
                "{} permutations of these data would not fit in memory; ask for at most {}",
                self.goal,
                u64::from(self.goal) * MOST_NULL_BYTES / foreseen / 1000 * 1000
            )));
        }
        let trials = self
            .trials
            .as_mut()
            .ok_or_else(|| Error::Usage("the caller runs this analysis's method".into()))?;
        trials.run(numbers, cancelled, |number, trial| {
            draw(&self.shuffle, self.study.seed, number, trial)
        })
    }

    /// Adds permuted solutions to the null.
    pub fn absorb(&mut self, batch: Batch) {
        self.null.append(batch);
        if self.done() >= self.goal {
            self.decide();
        }
    }

    /// Does the next batch of permutations, and says whether more are due. Batches start small, so
    /// that a slow method soon shows progress, and grow, so that a fast one is seldom interrupted.
    pub fn advance(&mut self, host: &dyn Host) -> Result<bool> {
        let Range { start, end } = self.pending();
        if start < end {
            host.progress(self.progress())?;
            let least = 4 * rayon::current_num_threads() as u32;
            // Plain DOMINO does a default run in a tenth of a second, so it starts at full stride.
            let size = match self.funnel {
                Some(_) => PILOT / 2,
                None => (3 * start).min(self.goal / 16).max(least),
            };
            let batch = self.permute(start..end.min(start + size), host.cancelled())?;
            self.absorb(batch);
        }
        Ok(!self.pending().is_empty())
    }

    /// Does all the permutations that are due.
    pub fn finish(&mut self, host: &dyn Host) -> Result<()> {
        while self.advance(host)? {}
        host.progress(self.progress())
    }

    /// Raises the number of permutations to this total. Those done are not repeated.
    pub fn extend(&mut self, permutations: Permutations) -> Result<()> {
        check_permutations(permutations)?;
        let done = self.done();
        if !matches!(permutations, Permutations::Count(count) if count >= done) {
            return Err(Error::Usage(format!(
                "to extend this analysis, give a total of at least {done} permutations"
            )));
        }
        self.study.options.permutations = permutations;
        self.goal = first_goal(permutations);
        Ok(())
    }

    pub(super) fn done(&self) -> u32 {
        self.null.len() as u32
    }

    /// In the reduced mode, moves the goal on unless the verdicts have settled.
    fn decide(&mut self) {
        let next = stopping::CHECKPOINTS.into_iter().find(|&next| next > self.done());
        let (Permutations::Auto, Some(next)) = (self.study.options.permutations, next) else {
            return;
        };
        let enriched = &self.observed.hits[..self.observed.enriched];
        let ranking =
            Ranking::new(&self.tails, &self.null.solutions(), enriched.iter().copied(), &[]);
        let at_least: Vec<u32> = enriched.iter().map(|&hit| ranking.at_least(hit)).collect();
        if !stopping::has_settled(&at_least, self.done()) {
            self.goal = next;
        }
    }
}

fn first_goal(permutations: Permutations) -> u32 {
    match permutations {
        Permutations::Count(count) => count,
        Permutations::Auto => stopping::CHECKPOINTS[0],
    }
}

/// Draws the permutation of this number from its own stream.
pub(super) fn draw(shuffle: &Shuffle, seed: u32, number: u32, trial: &mut Trial) -> Stream {
    let mut random = stream(seed, "permutation", number);
    shuffle.draw(&mut random, &mut trial.activity, &mut trial.spare);
    random
}
