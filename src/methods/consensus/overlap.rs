//! Edge weights for the slicings of a consensus.
//!
//! In a sparse network many partitions are about equally good, and chance picks among them. An
//! edge whose ends have neighbours in common should seldom be cut, so weighing it up leaves less
//! to chance, and fewer slicings suffice.

use rayon::prelude::*;

use crate::methods::domino::slices::Communities;
use crate::methods::louvain::{self, WeightedGraph};
use crate::model::{Gene, Network};

/// The weights make communities smaller. This gives them back about the size of DOMINO's.
const RESOLUTION: f64 = 0.7 * louvain::RESOLUTION;

/// The weight of a complete overlap, since Louvain adds whole numbers.
const FULL: u64 = 1000;

/// A network whose edges weigh their topological overlap: one more than the neighbours that the
/// ends share, over one more than the lesser degree.
#[derive(Debug)]
pub struct Overlaps(WeightedGraph);

impl Overlaps {
    /// Weighs every edge between distinct genes.
    pub fn new(network: &Network) -> Self {
        // All the weights together must fit in 32 bits.
        let full = FULL.min(u64::from(u32::MAX) / (2 * network.edge_count() as u64 + 1));
        let rank = |gene: Gene| (network.degree(gene), gene);
        // From the end of higher degree, so that a hub's neighbours are not walked again and again.
        let weigh = |marks: &mut Vec<u8>, gene: Gene| -> Vec<(Gene, u32)> {
            let neighbours = network.neighbours(gene);
            neighbours.iter().for_each(|other| marks[other.index()] = 1);
            let weight = |other: Gene| {
                let thirds = network.neighbours(other);
                let shared: u64 = thirds.iter().map(|third| u64::from(marks[third.index()])).sum();
                (full * (shared + 1) / (thirds.len() as u64 + 1)).max(1) as u32
            };
            let lesser = neighbours.iter().filter(|&&other| rank(other) < rank(gene));
            let weights = lesser.map(|&other| (other, weight(other))).collect();
            neighbours.iter().for_each(|other| marks[other.index()] = 0);
            weights
        };
        let genes = (0..network.gene_count() as u32).into_par_iter().map(Gene);
        let weights: Vec<_> = genes.map_init(|| vec![0; network.gene_count()], weigh).collect();
        let edges = (0..).zip(&weights).flat_map(|(gene, weights)| {
            weights.iter().map(move |&(other, weight)| (gene, other.0, weight))
        });
        Self(WeightedGraph::new(network.gene_count(), edges))
    }

    /// Slicing number `index` of a seed.
    pub fn communities(&self, seed: u32, index: u32) -> Communities {
        Communities::louvain_at(RESOLUTION, &self.0, seed, index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::louvain::Weighted;

    #[test]
    fn an_edge_in_a_triangle_outweighs_a_bridge() {
        let triangles = [("a", "b"), ("b", "c"), ("a", "c"), ("d", "e"), ("e", "f"), ("d", "f")];
        let network = Network::from_named_edges(triangles.into_iter().chain([("c", "d")]));
        let Overlaps(graph) = Overlaps::new(&network);
        let mut of_c: Vec<_> = graph.arcs(2).collect();
        of_c.sort_unstable();
        assert_eq!(of_c, [(0, 2000 / 3), (1, 2000 / 3), (3, 1000 / 4)]);
        assert_eq!(graph.strength(3), 2 * 666 + 250);
    }
}
