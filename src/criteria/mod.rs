//! The criteria by which the DOMINO paper judges a solution.

mod recovery;
mod reduction;
mod similarity;
mod solution;

pub use recovery::Robustness;
pub use reduction::{Candidate, FOLDING_CUTOFF};
pub use similarity::Similarity;
pub use solution::{AtCutoff, CUTOFFS, Criteria, ModuleEhr};
