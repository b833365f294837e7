//! Every option of network enrichment analysis.

use serde::Serialize;

use crate::Result;
use crate::inputs::{GeneSetOptions, NetworkOptions};
use crate::parameters::{Seed, Value, require};

/// The most rewired networks. It also keeps the sums of squared counts within 64 bits.
const MOST_REWIRINGS: u32 = 10_000;
/// The largest universe of the overlap test.
const MOST_GENES: u32 = 10_000_000;

choices! {
    /// How a sample's altered genes are picked from an expression matrix.
    pub enum Selection {
        /// The genes furthest from their mean, in standard deviations
        TopNorm = "topnorm",
        /// The genes furthest from their mean
        Top = "top",
        /// The genes furthest above their mean
        TopPos = "toppos",
        /// The genes that differ significantly from their mean, which takes a large cohort
        Significant = "significant",
        /// The genes with the smallest values, for a matrix of p-values
        BestP = "bestp",
        /// Genes drawn at random, as a control
        TopRandom = "toprandom",
    }
}

number_or_word! {
    /// The genes among which an overlap is judged.
    pub enum Universe {
        /// This many.
        Genes(u32),
        /// Those in any of the sets.
        Union = "union" as "number | \"union\"",
    }
}

parameters! {
    /// What to score against what.
    pub struct NeaOptions {
        /// The altered sets: a gene list, several lists, a GMT file or a result table
        sets: Option<String>,
        /// An expression matrix, genes by samples, to pick one altered set per sample from
        matrix: Option<String>,
        /// A MAF file or a mutation matrix, which gives one altered set per sample
        mutations: Option<String>,
        /// A table that puts the samples in groups
        annotations: Option<String>,
        /// Mark the result as descriptive, for sets that were chosen for being connected, such as modules
        descriptive: bool,
        /// Score single genes, in place of the gene sets: one row for each gene of the network
        single_genes: bool,
        /// Also test the genes that two sets share, by Fisher's exact test
        overlap: bool,
        /// The number of genes among which overlaps are judged, or union for those in any set
        universe: Universe = Universe::Genes(20_000),
        /// Also count the links in this many rewired networks, for the randomisation z-test
        rewirings: u32 = 0,
        /// Seeds the rewiring and the random controls: a number, or random for a fresh one
        seed: Seed = Seed::DEFAULT,
    }
    include {
        /// Cohort
        cohort: CohortOptions,
        /// Network
        network: NetworkOptions,
        /// Gene sets
        gene_sets: GeneSetOptions,
        /// Set sizes
        sizes: SizeOptions,
    }
}

parameters! {
    /// How a cohort's file becomes one altered set per sample.
    pub struct CohortOptions {
        /// How a sample's genes are picked from the expression matrix
        selection: Selection = Selection::TopNorm,
        /// How many genes to pick for each sample
        genes_per_sample: u32 = 100,
        /// The adjusted p below which a gene is taken, from a result table or by the selection called significant
        threshold: f64 = 0.05,
        /// A regular expression: keep only the samples whose names match it
        sample_filter: Option<String>,
        /// The heading of the column that names the genes, if it is not the first
        name_column: Option<String>,
        /// Count silent mutations too
        include_silent: bool,
        /// As a control, redraw each sample's mutated genes, weighted by how often each is mutated
        permute_mutations: bool,
    }
}

parameters! {
    /// Which functional sets are tested.
    pub struct SizeOptions {
        /// Leave out gene sets with fewer genes: by default 6 for built-in sets, and no limit for a file
        min_set_size: Option<u32>,
        /// Leave out gene sets with more genes: by default 499 for built-in sets, and no limit for a file
        max_set_size: Option<u32>,
    }
}

parameters! {
    /// Which networks to assess, and on which gene sets.
    pub struct NetworksOptions {
        /// Another network to assess beside the first; may be repeated
        against: Vec<String>,
    }
    include {
        /// Network
        network: NetworkOptions,
        /// Gene sets
        gene_sets: GeneSetOptions,
        /// Set sizes
        sizes: SizeOptions,
    }
}

impl NeaOptions {
    pub(super) fn check(&self) -> Result<()> {
        let sources = [&self.sets, &self.matrix, &self.mutations].into_iter().flatten().count();
        require(sources == 1, "exactly one of sets, matrix and mutations", "given")?;
        require(
            self.rewirings != 1 && self.rewirings <= MOST_REWIRINGS,
            "rewirings",
            &format!("0, or from 2 to {MOST_REWIRINGS}"),
        )?;
        require(
            matches!(self.universe, Universe::Union | Universe::Genes(1..=MOST_GENES)),
            "universe",
            &format!("from 1 to {MOST_GENES}, or union"),
        )?;
        let cohort = &self.cohort;
        require(cohort.genes_per_sample > 0, "genes per sample", "at least 1")?;
        let level = cohort.threshold;
        require(level > 0.0 && level <= 1.0, "threshold", "above 0 and at most 1")?;
        // A control that was asked for and not carried out would pass for one.
        require(
            cohort.selection != Selection::TopRandom || self.matrix.is_some(),
            "the selection toprandom",
            "used with a matrix",
        )?;
        require(
            !cohort.permute_mutations || self.mutations.is_some(),
            "permute mutations",
            "used with mutations",
        )
    }
}
