//! Reruns an analysis on subsamples of its data set.

use serde::{Deserialize, Serialize};

use super::Robustness;
use super::recovery::votes;
use super::solution::validated_terms;
use super::subsample::Subsample;
use crate::analysis::{Analysis, AnalysisResult};
use crate::emp::{Null, Spare, Trials, validated_count};
use crate::enrichment::{Hit, TermIndex};
use crate::methods::Activity;
use crate::model::Term;
use crate::parameters::require;
use crate::stats::random::{Stream, stream};
use crate::{Error, Host, Progress, Result, Stage};

/// The shares of the genes that the paper's subsamples keep.
pub const FRACTIONS: [f64; 4] = [0.6, 0.7, 0.8, 0.9];

const MOST_SUBSAMPLES: u32 = 10_000;

/// Each fraction's null takes this part of the analysis's permutations, within these bounds, so
/// that the four together cost less than the analysis.
const NULL_DIVISOR: u32 = 8;
const NULL_BOUNDS: (u32, u32) = (250, 1000);

/// The trials between two reports of progress.
const STEP: u32 = 250;

choices! {
    /// When a subsample has recovered a term.
    pub enum Recovered {
        /// When the term is validated in it, as the paper says
        Validated = "validated",
        /// When the term is enriched in it, as the authors' code has it
        Enriched = "enriched",
    }
}

parameters! {
    /// How robustness is measured.
    pub struct RobustnessOptions {
        /// Subsamples at each of 60, 70, 80 and 90% of the genes; 0 for none
        subsamples: u32 = 100,
        /// When a subsample has recovered a term
        recovered: Recovered = Recovered::Validated,
    }
}

impl RobustnessOptions {
    /// Rejects a value that is out of range.
    pub fn check(&self) -> Result<()> {
        require(
            self.subsamples <= MOST_SUBSAMPLES,
            "subsamples",
            &format!("at most {MOST_SUBSAMPLES}"),
        )
    }
}

/// What subsamples recover. It is empty if the full data validate no term.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Recovery {
    /// The figures at each fraction.
    pub fractions: Vec<Robustness>,
    /// The shuffled subsamples against which those of one fraction were validated.
    pub null_permutations: u32,
    /// The full data's validated terms, best first, and then any other that a subsample reports.
    pub terms: Vec<TermRecovery>,
}

/// How often subsamples report one term.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TermRecovery {
    /// Its identifier.
    pub id: String,
    /// Its description.
    pub name: String,
    /// Whether the full data validate it.
    pub validated: bool,
    /// The share of subsamples that report it, at each fraction.
    pub shares: Vec<f64>,
}

impl Analysis {
    /// Measures how well subsamples recover the validated terms of `result`, which is this
    /// analysis's own.
    pub fn robustness(
        &self,
        host: &dyn Host,
        result: &AnalysisResult,
        options: &RobustnessOptions,
    ) -> Result<Recovery> {
        options.check()?;
        let sets = &*self.study.gene_sets.value;
        let best_first: Vec<Term> =
            validated_terms(result, sets).into_iter().map(|(_, term)| term).collect();
        if best_first.is_empty() || options.subsamples == 0 {
            return Ok(Recovery::default());
        }
        let null_permutations = match options.recovered {
            Recovered::Validated => {
                (result.summary.permutations / NULL_DIVISOR).clamp(NULL_BOUNDS.0, NULL_BOUNDS.1)
            }
            Recovered::Enriched => 0,
        };
        let runs = self.rerun(host, options.subsamples, null_permutations)?;

        let mut truth = best_first.clone();
        truth.sort_unstable();
        let is_true = |term: &Term| truth.binary_search(term).is_ok();
        let tallies: Vec<_> = runs.iter().map(|runs| votes(runs)).collect();
        let mut others: Vec<Term> =
            tallies.iter().flatten().map(|&(term, _)| term).filter(|term| !is_true(term)).collect();
        others.sort_by_key(|term| &sets.sets[term.index()].id);
        others.dedup();
        let describe = |term: &Term| {
            let share = |tally: &Vec<(Term, u32)>| {
                let votes =
                    tally.binary_search_by_key(term, |&(term, _)| term).map_or(0, |at| tally[at].1);
                f64::from(votes) / f64::from(options.subsamples)
            };
            let set = &sets.sets[term.index()];
            TermRecovery {
                id: set.id.clone(),
                name: set.name.clone(),
                validated: is_true(term),
                shares: tallies.iter().map(share).collect(),
            }
        };
        Ok(Recovery {
            fractions: FRACTIONS
                .iter()
                .zip(&runs)
                .map(|(&fraction, runs)| Robustness::of(fraction, &truth, runs))
                .collect(),
            null_permutations,
            terms: best_first.iter().chain(&others).map(describe).collect(),
        })
    }

    /// For each fraction, the terms that each subsample reports.
    ///
    /// Fewer active genes give weaker scores by chance too, so the full data's null would be too
    /// strict. The subsamples of one fraction share a null of shuffled subsamples.
    fn rerun(
        &self,
        host: &dyn Host,
        subsamples: u32,
        permutations: u32,
    ) -> Result<Vec<Vec<Vec<Term>>>> {
        let unavailable = || Error::Usage("robustness needs a method that modsift can run".into());
        let finder = self.finder().ok_or_else(unavailable)?;
        let (seed, real, shuffle) = (self.study.seed, &self.study.activity, &self.shuffle);
        let empty = || Null::new(self.tails.clone(), &[]);
        let mut trials = Trials::new(finder, real, &empty());

        let total = FRACTIONS.len() as u64 * u64::from(subsamples + permutations);
        let mut progress = Progress { stage: Stage::Subsampling, done: 0, total };
        let mut run =
            |count: u32, draw: &(dyn Fn(u32, &mut Activity, &mut Spare) -> Stream + Sync)| {
                let mut runs = empty();
                for first in (0..count).step_by(STEP as usize) {
                    let numbers = first..count.min(first + STEP);
                    progress.done += numbers.len() as u64;
                    runs.absorb(trials.run(numbers, host.cancelled(), draw)?);
                    host.progress(progress)?;
                }
                Result::<Null>::Ok(runs)
            };

        // All fractions draw the same numbers, so that chance does not blur their differences.
        let at_fraction = |fraction: f64| {
            let subsample = Subsample::new(&self.study.scores, fraction, finder.needs_scores());
            let runs = run(subsamples, &|number, activity, _| {
                let mut random = stream(seed, "subsample", number);
                subsample.restore(real, activity);
                subsample.thin(&mut random, activity);
                random
            })?;
            let null = run(permutations, &|number, activity, spare| {
                let mut random = stream(seed, "subsample shuffle", number);
                // Its own stream, as a shuffle draws more numbers for a method that reads scores.
                let mut thinning = stream(seed, "shuffled subsample", number);
                shuffle.draw(&mut random, activity, spare);
                subsample.thin(&mut thinning, activity);
                random
            })?;
            Ok(reported(self.tails.index(), &runs, null))
        };
        FRACTIONS.into_iter().map(at_fraction).collect()
    }
}

/// Each run's enriched terms, or those of them that are validated if there is a null.
fn reported(index: &TermIndex, runs: &Null, mut null: Null) -> Vec<Vec<Term>> {
    let runs: Vec<Vec<Hit>> =
        runs.solutions().into_iter().map(|run| runs.enriched(run).collect()).collect();
    null.expect(runs.iter().flatten().copied());
    let ranking = (null.count() > 0).then(|| null.ranking());
    let terms_of = |mut hits: Vec<Hit>| {
        if let Some(ranking) = &ranking {
            let rank = |hit: &Hit| ranking.at_least(*hit) + 1;
            let mut ranks: Vec<u32> = hits.iter().map(rank).collect();
            validated_count(&mut ranks, null.count() + 1);
            let worst = ranks.into_iter().max().unwrap_or(0);
            hits.retain(|hit| rank(hit) <= worst);
        }
        hits.iter().map(|hit| index.term(hit.slot)).collect()
    };
    runs.into_iter().map(terms_of).collect()
}
