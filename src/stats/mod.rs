//! The statistics that several methods share.
//!
//! Logarithms come from `libm`, which gives the same bits natively and in WebAssembly.

pub mod fdr;
pub mod hypergeometric;
pub mod random;
