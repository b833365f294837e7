//! Runs a method on many data sets at once, and scores each solution.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Batch;
use super::batch::Part;
use crate::enrichment::{Scorer, Tails};
use crate::methods::{Activity, ModuleFinder, Modules};
use crate::stats::random::Stream;
use crate::{Result, threads};

/// One thread's data set, to be filled anew for each trial.
#[derive(Debug)]
pub struct Trial {
    /// The data set. At first it is the real one.
    pub activity: Activity,
    /// Scratch space for [`Shuffle::draw`](super::Shuffle::draw).
    pub spare: Vec<(f64, f64)>,
}

/// A method, with scratch space for every thread.
pub struct Trials {
    tails: Arc<Tails>,
    workers: Vec<Worker>,
}

// Two cache lines, so that no thread's writes disturb its neighbour's.
#[repr(align(128))]
struct Worker {
    finder: Box<dyn ModuleFinder>,
    trial: Trial,
    modules: Modules,
    scorer: Scorer,
    found: Part,
}

impl Trials {
    /// Forks the finder for every thread.
    pub fn new(finder: &dyn ModuleFinder, real: &Activity, tails: Arc<Tails>) -> Self {
        let workers = threads::workers(|| Worker {
            finder: finder.fork(),
            trial: Trial { activity: real.clone(), spare: Vec::new() },
            modules: Modules::default(),
            scorer: Scorer::default(),
            found: Part::default(),
        });
        Self { tails, workers }
    }

    /// The method.
    pub fn finder(&self) -> &dyn ModuleFinder {
        &*self.workers[0].finder
    }

    /// Runs the trials with these numbers. `draw` fills in the data set, and returns the random
    /// stream that the method is to go on with.
    pub fn run(
        &mut self,
        numbers: Range<u32>,
        cancelled: &AtomicBool,
        draw: impl Fn(u32, &mut Trial) -> Stream + Sync,
    ) -> Result<Batch> {
        let tails = &*self.tails;
        let outcome = threads::share(&mut self.workers, numbers, cancelled, |worker, number| {
            let Worker { finder, trial, modules, scorer, found } = worker;
            let mut random = draw(number, trial);
            modules.clear();
            finder.find(&trial.activity, &mut random, modules)?;
            found.record(scorer, tails, number, &trial.activity, modules);
            Ok(())
        });
        let parts = self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.found));
        let batch = Batch { parts: parts.filter(|part| part.len() > 0).collect() };
        outcome.map(|()| batch)
    }
}
