//! The calibrated test.
//!
//! One gene brings many links into a dense pathway at once, so links vary more than chi-squared
//! allows for. This test holds the network and the functional set fixed, and asks how many links
//! the altered set would have if its genes were redrawn among genes of similar degree. The mean
//! and variance of that count are exact, and the tail is a negative binomial's with those moments.

mod moments;
mod tail;

pub use moments::{BinMoments, DegreeBins, Draw};
pub use tail::upper_tails;
