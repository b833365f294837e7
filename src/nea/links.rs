//! Counts the links between gene sets, for a block of functional sets at a time.
//!
//! A link is an ordered pair of joined genes, the first in the altered set and the second in the
//! functional set. So an edge counts twice when both its ends lie in both sets.

use wide::u32x8;

use crate::model::{Gene, Network};

/// The functional sets in a block: one to a vector lane.
pub const LANES: usize = 8;

/// How many neighbours every gene has in each functional set of a block.
pub struct Reach {
    neighbours_in: Vec<u32x8>,
}

impl Reach {
    /// An empty block, for a network of this many genes.
    pub fn new(genes: usize) -> Self {
        Self { neighbours_in: vec![u32x8::splat(0); genes] }
    }

    /// Fills an empty lane with a set, given as the neighbours of each member.
    #[inline]
    pub fn fill<'a>(&mut self, lane: usize, set: impl Iterator<Item = &'a [Gene]>) {
        for neighbours in set {
            for gene in neighbours {
                self.neighbours_in[gene.index()].as_mut_array()[lane % LANES] += 1;
            }
        }
    }

    /// Empties the lane that this set filled. `visit` hears each gene's count once, and then 0
    /// whenever the gene comes up again.
    #[inline]
    pub fn drain<'a>(
        &mut self,
        lane: usize,
        set: impl Iterator<Item = &'a [Gene]>,
        mut visit: impl FnMut(Gene, u32),
    ) {
        for neighbours in set {
            for &gene in neighbours {
                let count = &mut self.neighbours_in[gene.index()].as_mut_array()[lane % LANES];
                visit(gene, std::mem::take(count));
            }
        }
    }

    /// The links from an altered set to each set of the block.
    #[inline]
    pub fn links(&self, altered: &[Gene]) -> [u32; LANES] {
        let counts = altered.iter().map(|gene| self.neighbours_in[gene.index()]);
        counts.fold(u32x8::splat(0), |sum, count| sum + count).to_array()
    }
}

/// The neighbours of each member of a set.
pub fn neighbourhoods<'a>(
    network: &'a Network,
    set: &'a [Gene],
) -> impl Iterator<Item = &'a [Gene]> {
    set.iter().map(|&gene| network.neighbours(gene))
}

/// The sum of the members' degrees.
pub fn degree_sum(network: &Network, set: &[Gene]) -> u32 {
    set.iter().map(|&gene| network.degree(gene) as u32).sum()
}

/// Every link from an altered to a functional set, in order. Both sets are sorted.
pub fn between(network: &Network, altered: &[Gene], functional: &[Gene]) -> Vec<(Gene, Gene)> {
    let arcs = altered.iter().flat_map(|&a| network.neighbours(a).iter().map(move |&f| (a, f)));
    arcs.filter(|(_, f)| functional.binary_search(f).is_ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_triangle_has_six_links_with_itself_and_draining_empties_the_lane() {
        let network = Network::from_named_edges([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")]);
        let triangle = [Gene(0), Gene(1), Gene(2)];
        let mut reach = Reach::new(4);
        reach.fill(3, neighbourhoods(&network, &triangle));
        assert_eq!(reach.links(&triangle), [0, 0, 0, 6, 0, 0, 0, 0]);
        assert_eq!(between(&network, &triangle, &triangle).len(), 6);

        let mut counts = [0; 4];
        reach.drain(3, neighbourhoods(&network, &triangle), |gene, n| counts[gene.index()] += n);
        assert_eq!(counts, [2, 2, 2, 1]);
        assert_eq!(reach.links(&triangle), [0; LANES]);
    }
}
