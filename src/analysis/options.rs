//! Every option of an analysis.

use crate::inputs::{GeneSetOptions, NetworkOptions, ScoreOptions};
use crate::methods::Method;
use crate::methods::rivals::RivalOptions;
use crate::parameters::{Permutations, Seed};

choices! {
    /// How the scores are shuffled.
    pub enum NullModel {
        /// Over all measured genes, as in the EMP paper
        Uniform = "uniform",
        /// Only among network genes of similar degree, as well-studied hubs are active more often
        Degree = "degree",
    }
}

parameters! {
    /// What to analyse, and how.
    pub struct AnalyzeOptions {
        /// The method that finds modules
        method: Method = Method::Domino,
        /// How often to shuffle the scores: a number, 0 for no test, or auto to stop once the verdicts have settled
        permutations: Permutations = Permutations::Count(5000),
        /// How the scores are shuffled
        null: NullModel = NullModel::Uniform,
        /// Seeds the slicing and the shuffles: a number, or random for a fresh one
        seed: Seed = Seed::DEFAULT,
        /// Leave out gene sets with fewer genes than this, in the network or not
        min_set_size: u32 = 6,
        /// Leave out gene sets with more genes than this, in the network or not
        max_set_size: u32 = 499,
    }
    include {
        /// Scores
        data: ScoreOptions,
        /// Network
        network: NetworkOptions,
        /// Gene sets
        gene_sets: GeneSetOptions,
        /// DOMINO
        domino: DominoOptions,
        /// Other methods
        rivals: RivalOptions,
    }
}

parameters! {
    /// Settings of DOMINO and its consensus.
    pub struct DominoOptions {
        /// A slices file, to use in place of slicing the network
        slices: Option<String>,
        /// The Benjamini-Hochberg level at which a slice is relevant
        slice_threshold: f64 = 0.3,
        /// The Bonferroni level at which a module is reported
        module_threshold: f64 = 0.05,
        /// How many other slicings measure the stability of genes, modules and terms; 0 for none
        stability_slicings: u32 = 10,
    }
}
