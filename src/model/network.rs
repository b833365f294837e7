//! An undirected, unweighted gene network.

use fixedbitset::FixedBitSet;
use petgraph::Undirected;
use petgraph::csr::Csr;
use serde::{Deserialize, Serialize};

use super::Ragged;

/// A gene's rank among its network's names, which makes it independent of any file's row order.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Gene(pub u32);

impl Gene {
    /// The gene's place in a per-gene array.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

// SAFETY: `new` and `index` round-trip every value up to `max`, which is all that petgraph asks.
unsafe impl petgraph::graph::IndexType for Gene {
    #[inline]
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    fn index(&self) -> usize {
        self.0 as usize
    }

    fn max() -> Self {
        Self(u32::MAX)
    }
}

/// The edges between distinct genes, for petgraph's algorithms.
pub type Graph = Csr<(), (), Undirected, Gene>;

/// Named genes and their edges. Self-loops are kept apart, because only slicing counts them.
#[derive(Debug, Clone)]
pub struct Network {
    names: Vec<String>,
    symbols: Vec<Option<String>>,
    graph: Graph,
    loops: FixedBitSet,
}

impl Network {
    /// Builds a network from distinct names and edges between positions in `names`, in any order
    /// and direction. Repeated edges collapse.
    pub fn new(names: Vec<String>, edges: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut named: Vec<(String, usize)> = names.into_iter().zip(0..).collect();
        named.sort_unstable();
        let mut rank = vec![Gene(0); named.len()];
        for (gene, &(_, position)) in (0..).zip(&named) {
            rank[position] = Gene(gene);
        }

        let mut loops = FixedBitSet::with_capacity(named.len());
        let mut pairs = Vec::new();
        for (a, b) in edges {
            let (a, b) = (rank[a as usize], rank[b as usize]);
            if a == b {
                loops.insert(a.index());
            } else {
                pairs.push((a.0, b.0));
            }
        }
        // Grouping by one end, then by the other, sorts the arcs in linear time.
        let unsorted = Ragged::adjacency(named.len(), &pairs);
        drop(pairs);
        let reversed = (0..unsorted.len()).flat_map(|b| {
            unsorted[b].iter().map(move |&a| (a as usize, (Gene(a), Gene(b as u32))))
        });
        let mut arcs = Ragged::grouped(named.len(), reversed).into_items();
        drop(unsorted);
        arcs.dedup();
        let mut graph = Graph::from_sorted_edges(&arcs).expect("the arcs are sorted and distinct");
        for _ in graph.node_count()..named.len() {
            graph.add_node(());
        }

        let symbols = vec![None; named.len()];
        Self { names: named.into_iter().map(|(name, _)| name).collect(), symbols, graph, loops }
    }

    /// Builds a network from edges between names.
    ///
    /// ```
    /// let network = modsift::model::Network::from_named_edges([("TP53", "MDM2"), ("MDM2", "TP53")]);
    /// assert_eq!((network.gene_count(), network.edge_count()), (2, 1));
    /// ```
    pub fn from_named_edges<S: AsRef<str>>(edges: impl IntoIterator<Item = (S, S)>) -> Self {
        let mut names = indexmap::IndexSet::<String>::new();
        let mut position = |name: S| names.insert_full(name.as_ref().to_owned()).0 as u32;
        let edges: Vec<_> = edges.into_iter().map(|(a, b)| (position(a), position(b))).collect();
        Self::new(names.into_iter().collect(), edges)
    }

    /// Gives each gene the symbol that `symbol_of` finds for its name.
    pub fn with_symbols(mut self, symbol_of: impl FnMut(&String) -> Option<String>) -> Self {
        self.symbols = self.names.iter().map(symbol_of).collect();
        self
    }

    /// The number of genes, those with only a self-loop included.
    pub fn gene_count(&self) -> usize {
        self.names.len()
    }

    /// The number of edges between distinct genes.
    pub fn edge_count(&self) -> usize {
        self.genes().map(|gene| self.degree(gene)).sum::<usize>() / 2
    }

    /// Every gene, in order.
    pub fn genes(&self) -> impl ExactSizeIterator<Item = Gene> + Clone + use<> {
        (0..self.names.len() as u32).map(Gene)
    }

    /// Every edge between distinct genes, once, the lower gene first.
    pub fn edges(&self) -> impl Iterator<Item = (Gene, Gene)> + Clone {
        self.genes().flat_map(move |a| {
            self.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| (a, b))
        })
    }

    /// Every edge among some sorted genes, once, as positions in that list.
    pub fn edges_among(&self, genes: &[Gene]) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(genes).flat_map(move |(a, &gene)| {
            let later = self.neighbours(gene).iter().filter(move |&&other| other > gene);
            later.filter_map(move |other| Some((a, genes.binary_search(other).ok()? as u32)))
        })
    }

    /// The other genes that share an edge with this one, in order.
    #[inline]
    pub fn neighbours(&self, gene: Gene) -> &[Gene] {
        self.graph.neighbors_slice(gene)
    }

    /// The number of neighbours.
    #[inline]
    pub fn degree(&self, gene: Gene) -> usize {
        self.neighbours(gene).len()
    }

    /// Sorts genes into bins of similar degree, hubs first. A bin closes once it has `least` genes,
    /// equal degrees stay together, and a short remainder joins the last bin.
    pub fn degree_bins(&self, genes: impl Iterator<Item = Gene>, least: usize) -> Ragged<Gene> {
        let mut keys: Vec<u64> = genes
            .map(|gene| u64::from(!(self.degree(gene) as u32)) << 32 | u64::from(gene.0))
            .collect();
        keys.sort_unstable();
        let genes: Vec<Gene> = keys.into_iter().map(|key| Gene(key as u32)).collect();
        let mut bins = Ragged::default();
        let (mut start, mut end) = (0, 0);
        for equals in genes.chunk_by(|&a, &b| self.degree(a) == self.degree(b)) {
            end += equals.len();
            if end == genes.len() || (end - start >= least && genes.len() - end >= least) {
                bins.push(genes[start..end].iter().copied());
                start = end;
            }
        }
        bins
    }

    /// Whether the gene has an edge to itself.
    pub fn has_loop(&self, gene: Gene) -> bool {
        self.loops.contains(gene.index())
    }

    /// The edges between distinct genes.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The gene's name in the network.
    pub fn name(&self, gene: Gene) -> &str {
        &self.names[gene.index()]
    }

    /// The gene's symbol, or its name where no symbol is known.
    pub fn symbol(&self, gene: Gene) -> &str {
        self.symbols[gene.index()].as_deref().unwrap_or(self.name(gene))
    }

    /// The gene of exactly this name.
    pub fn gene(&self, name: &str) -> Option<Gene> {
        let rank = self.names.binary_search_by(|known| known.as_str().cmp(name));
        rank.ok().map(|rank| Gene(rank as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_collapse_and_a_gene_with_only_a_loop_counts() {
        let network = Network::from_named_edges([("b", "a"), ("z", "z"), ("a", "b"), ("c", "a")]);
        assert_eq!((network.gene_count(), network.edge_count()), (4, 2));
        assert_eq!(network.neighbours(Gene(0)), [Gene(1), Gene(2)]);
        assert_eq!(network.gene("z"), Some(Gene(3)));
        assert!(network.has_loop(Gene(3)) && network.degree(Gene(3)) == 0);
    }
}
