//! The permutation test of enriched terms (EMP), and the honest verdicts that follow from it.
//!
//! A [`Shuffle`] permutes the scores, [`Trials`] runs a method on each permutation and keeps its
//! solution in a [`Batch`], a [`Ranking`] orders each term's scores over all solutions, and
//! [`Verdicts`] grades the real solution's terms.

mod batch;
mod ranking;
mod shuffle;
pub mod stopping;
mod trials;
mod verdicts;

pub use batch::{Batch, Solution};
pub use ranking::{HISTOGRAM_BINS, Histogram, Ranking};
pub use shuffle::{NullModel, Shuffle};
pub use trials::{Trial, Trials};
pub use verdicts::{Shuffled, Verdicts, validated_count};
