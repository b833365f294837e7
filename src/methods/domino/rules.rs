//! The constants in which DOMINO's two published versions differ.

/// A version of DOMINO.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    /// The authors' current code.
    Current,
    /// The March 2020 preprint, as the authors' first code had it.
    Preprint,
}

/// A version of DOMINO with its two thresholds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    /// Whose constants apply.
    pub edition: Edition,
    /// The Benjamini-Hochberg level at which a slice is relevant.
    pub slice_threshold: f64,
    /// The Bonferroni level at which a module is reported.
    pub module_threshold: f64,
}

/// What a slice needs to be tested at all: either of the two.
pub struct Candidacy {
    /// The active genes that the test counts in the whole network.
    pub marked: usize,
    /// The least share of the slice's genes that are active.
    pub density: f64,
    /// The least number of active genes.
    pub count: u32,
}

impl Edition {
    /// The bar for a slice, when `active` of `genes` genes are active and `sliced` of those lie in
    /// some slice.
    pub fn candidacy(self, genes: usize, active: usize, sliced: usize) -> Candidacy {
        match self {
            // Setting the sliced active genes against all genes flatters every slice. It stays,
            // because it defines the published method.
            Self::Current => Candidacy {
                marked: sliced,
                density: (sliced as f64 / genes as f64 * (1.0 + 100.0 / (genes as f64).sqrt()))
                    .min(0.7),
                count: sliced.div_ceil(10) as u32,
            },
            Self::Preprint => {
                Candidacy { marked: active, density: 0.2, count: active.max(1).ilog2() + 1 }
            }
        }
    }

    /// The factor by which a prize shrinks with each round of the spread.
    pub fn prize_base(self, genes: usize, active: usize) -> f64 {
        match self {
            Self::Current => (1.0 - 3.0 * active as f64 / genes as f64).max(0.0),
            Self::Preprint => 0.7,
        }
    }

    /// The size from which a tree is cut into parts.
    pub fn least_to_split(self) -> usize {
        match self {
            Self::Current => 100,
            Self::Preprint => 11,
        }
    }
}
