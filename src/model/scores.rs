//! The user's data set: which genes were measured, and which of them are active.

use super::Gene;

/// One measured gene.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Measurement {
    /// The gene, if the network has it. The others still take part in the shuffle.
    pub gene: Option<Gene>,
    /// Whether it passes the threshold and any other cut-off.
    pub active: bool,
    /// Its raw p-value.
    pub p: Option<f64>,
    /// Its adjusted p-value.
    pub q: Option<f64>,
    /// Its log2 fold change.
    pub fold_change: Option<f64>,
}

/// The genes that a permutation shuffles over, in any order, each at most once.
///
/// For a table these are its measured rows. For a plain list they are the background list, or
/// else all of the network's genes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scores {
    /// The genes.
    pub measurements: Vec<Measurement>,
    /// Whether the input was a plain list, or was treated as one: it has no scores to shuffle.
    pub is_list: bool,
}
