//! GO terms, pathways or any other named sets of genes.

use serde::{Deserialize, Serialize};

use super::{Gene, Ontology};

/// A set's position in its [`GeneSets`].
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Term(pub u32);

impl Term {
    /// The term's place in a per-term array.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One named set, mapped onto a network.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GeneSet {
    /// Its identifier, distinct within the collection.
    pub id: String,
    /// Its description, or the identifier where it has none.
    pub name: String,
    /// Its members in the network, sorted and distinct. A GO term includes its descendants' genes.
    pub genes: Vec<Gene>,
    /// Its members outside the network, sorted and distinct: see [`GeneSets::outsiders`].
    pub outside: Vec<u32>,
}

impl GeneSet {
    /// The number of members, in the network or not.
    pub fn size(&self) -> usize {
        self.genes.len() + self.outside.len()
    }
}

/// A collection of sets, in the order of its file and not yet filtered by size.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GeneSets {
    /// The sets, indexed by [`Term`].
    pub sets: Vec<GeneSet>,
    /// A name for each gene outside the network, the same in any collection that has that gene.
    pub outsiders: Vec<String>,
    /// How the sets descend from each other, if they come from an ontology.
    pub ontology: Option<Ontology>,
}
