//! The exact mean and variance of a link count, when genes are redrawn within degree bins.

use wide::f64x8;

use crate::model::{Gene, Network};
use crate::nea::links::{LANES, Reach, neighbourhoods};

/// A bin is closed once it holds this many genes.
const BIN_SIZE: usize = 100;

/// The genes that have an edge, in bins of similar degree. Equal degrees share a bin.
pub struct DegreeBins {
    bin_of: Vec<u32>,
    sizes: Vec<u32>,
}

/// What an altered set draws from one bin.
#[derive(Debug, Clone, Copy)]
pub struct Draw {
    bin: u32,
    genes: f64,
    /// The number of genes, times the correction for drawing without replacement.
    spread: f64,
}

impl DegreeBins {
    /// The bins of a network.
    pub fn new(network: &Network) -> Self {
        let joined = network.genes().filter(|&gene| network.degree(gene) > 0);
        let bins = network.degree_bins(joined, BIN_SIZE);
        let mut bin_of = vec![0; network.gene_count()];
        for (bin, genes) in (0..).zip(bins.iter()) {
            genes.iter().for_each(|gene| bin_of[gene.index()] = bin);
        }
        Self { bin_of, sizes: bins.iter().map(|genes| genes.len() as u32).collect() }
    }

    /// What a set draws from each bin in which it has a gene.
    pub fn draws(&self, network: &Network, set: &[Gene]) -> impl Iterator<Item = Draw> {
        let mut drawn = vec![0u32; self.sizes.len()];
        for gene in set.iter().filter(|&&gene| network.degree(gene) > 0) {
            drawn[self.bin_of[gene.index()] as usize] += 1;
        }
        (0..).zip(drawn).filter(|&(_, genes)| genes > 0).map(|(bin, genes)| {
            let (genes, size) = (f64::from(genes), f64::from(self.sizes[bin as usize]));
            Draw { bin, genes, spread: genes * (size - genes) / (size - 1.0) }
        })
    }
}

/// For each bin and each functional set of a block, the mean and variance of the number of
/// neighbours that a gene of the bin has in the set.
pub struct BinMoments<'a> {
    bins: &'a DegreeBins,
    sums: Vec<(u64, u64)>,
    moments: Vec<(f64x8, f64x8)>,
}

impl<'a> BinMoments<'a> {
    /// The workspace for one block.
    pub fn new(bins: &'a DegreeBins) -> Self {
        let count = bins.sizes.len();
        Self { bins, sums: vec![(0, 0); count], moments: vec![Default::default(); count] }
    }

    /// Takes one lane's moments from `reach`, which `set` filled, and leaves that lane empty.
    pub fn take(&mut self, lane: usize, reach: &mut Reach, network: &Network, set: &[Gene]) {
        let (sums, bin_of) = (self.sums.as_mut_slice(), self.bins.bin_of.as_slice());
        reach.drain(lane, neighbourhoods(network, set), |gene, count| {
            let (sum, squares) = &mut sums[bin_of[gene.index()] as usize];
            *sum += u64::from(count);
            *squares += u64::from(count) * u64::from(count);
        });
        for ((sums, (mean, variance)), &size) in
            sums.iter_mut().zip(&mut self.moments).zip(&self.bins.sizes)
        {
            let ((sum, squares), size) = (std::mem::take(sums), u64::from(size));
            mean.as_mut_array()[lane] = sum as f64 / size as f64;
            variance.as_mut_array()[lane] =
                (size * squares - sum * sum) as f64 / (size * size) as f64;
        }
    }

    /// The mean and variance of the links from a redrawn altered set to each set of the block.
    #[inline]
    pub fn of(&self, draws: &[Draw]) -> ([f64; LANES], [f64; LANES]) {
        let (mut mean, mut variance) = (f64x8::splat(0.0), f64x8::splat(0.0));
        for draw in draws {
            let (gene_mean, gene_variance) = self.moments[draw.bin as usize];
            mean += gene_mean * f64x8::splat(draw.genes);
            variance += gene_variance * f64x8::splat(draw.spread);
        }
        (mean.to_array(), variance.to_array())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn network(genes: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Network {
        Network::new((0..genes).map(|gene| format!("{gene:04}")).collect(), edges)
    }

    #[test]
    fn equal_degrees_stay_together_and_a_short_remainder_joins_the_last_bin() {
        // A ring of 150 genes, of which `leaves` have a leaf each; the last gene has no edge.
        let sizes = |leaves: u32| {
            let ring = (0..150).map(|gene| (gene, (gene + 1) % 150));
            let edges = ring.chain((0..leaves).map(|gene| (gene, 150 + gene)));
            DegreeBins::new(&network(151 + leaves, edges)).sizes
        };
        assert_eq!(sizes(99), [249]);
        assert_eq!(sizes(100), [100, 150]);
        assert_eq!(sizes(120), [120, 150]);
    }

    #[test]
    fn moments_are_those_of_every_possible_draw() {
        let network = network(7, [(0, 1), (0, 2), (0, 3), (1, 2), (3, 4), (4, 5), (2, 6), (1, 6)]);
        let functional = [Gene(0), Gene(1), Gene(4)];
        let mut reach = Reach::new(7);
        reach.fill(0, neighbourhoods(&network, &functional));
        let triples = (0u32..128).filter(|members| members.count_ones() == 3);
        let counts: Vec<f64> = triples
            .map(|members| network.genes().filter(|gene| members >> gene.0 & 1 == 1).collect())
            .map(|altered: Vec<Gene>| reach.links(&altered)[0].into())
            .collect();
        let mean = counts.iter().sum::<f64>() / 35.0;
        let variance = counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / 35.0;

        let bins = DegreeBins::new(&network);
        let mut moments = BinMoments::new(&bins);
        moments.take(0, &mut reach, &network, &functional);
        let ours = moments.of(&bins.draws(&network, &functional).collect::<Vec<_>>());
        assert!((ours.0[0] - mean).abs() < 1e-13 && (ours.1[0] - variance).abs() < 1e-13);
    }
}
