//! Hypergeometric enrichment of gene sets in modules.
//!
//! A term's *score* in a solution is −log10 of its least p over the modules. It is held in single
//! precision, as the authors' EMP compares it, so that rounding does not break a tie.

mod index;
mod scorer;
mod tails;

pub use index::TermIndex;
pub use scorer::{Hit, Scorer};
pub use tails::Tails;

/// The level of every test of a term.
pub const LEVEL: f64 = 0.05;

/// Smaller modules take no part in enrichment, in real and shuffled solutions alike.
pub const LEAST_MODULE: usize = 4;

/// −log10 p, from ln p.
pub fn score_of(ln_p: f64) -> f64 {
    (-ln_p / std::f64::consts::LN_10).abs()
}
