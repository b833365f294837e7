//! The statistics that several methods share.
//!
//! Logarithms come from `libm`, which gives the same bits natively and in WebAssembly.

pub mod fdr;
pub mod hypergeometric;
pub mod random;

/// The mean of some figures, if there are any.
pub fn mean(figures: impl IntoIterator<Item = f64>) -> Option<f64> {
    let add = |(sum, count), figure| (sum + figure, count + 1.0);
    let (sum, count) = figures.into_iter().fold((0.0, 0.0), add);
    (count > 0.0).then(|| sum / count)
}
