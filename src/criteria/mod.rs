//! The criteria by which the DOMINO paper judges a solution.
//!
//! [`Criteria`] follow from one result and the [`Similarity`] of its terms. [`Recovery`] takes
//! reruns on subsamples. An [`Evaluation`] holds both.

mod evaluation;
mod recovery;
mod reduction;
mod reruns;
mod robustness;
mod similarity;
mod solution;
mod subsample;

pub use evaluation::{EvaluateOptions, Evaluation};
pub use recovery::{FRACTIONS, Recovered, Recovery, RobustnessOptions, TermRecovery};
pub use reduction::Candidate;
pub use robustness::Robustness;
pub use similarity::Similarity;
pub use solution::{AtCutoff, CUTOFFS, Criteria, ModuleEhr};
