//! The connected components of the wanted genes, which KeyPathwayMiner and BioNet take whole.

use crate::model::{Gene, Network, Ragged};

const NONE: u32 = u32::MAX;

#[derive(Debug, Clone)]
pub struct Clusters {
    /// Each cluster's genes, the lowest first.
    pub members: Ragged<Gene>,
    /// The other genes next to each cluster.
    pub borders: Ragged<Gene>,
    cluster: Vec<u32>,
    /// The clusters next to each other gene, in as many slots as it has neighbours.
    touched: Vec<u32>,
    spans: Vec<(u32, u32)>,
    inside: Vec<Gene>,
    outside: Vec<Gene>,
}

impl Clusters {
    pub fn new(network: &Network) -> Self {
        let mut slots = 0;
        let spans = network.genes().map(|gene| {
            let start = slots;
            slots += network.degree(gene) as u32;
            (start, start)
        });
        Self {
            spans: spans.collect(),
            touched: vec![0; slots as usize],
            members: Ragged::default(),
            borders: Ragged::default(),
            cluster: vec![NONE; network.gene_count()],
            inside: Vec::new(),
            outside: Vec::new(),
        }
    }

    pub fn rebuild(&mut self, network: &Network, wanted: impl Fn(Gene) -> bool) {
        self.members.clear();
        self.borders.clear();
        self.cluster.fill(NONE);
        self.spans.iter_mut().for_each(|(start, end)| *end = *start);
        for first in network.genes().filter(|&gene| wanted(gene)) {
            if self.cluster[first.index()] != NONE {
                continue;
            }
            let cluster = self.members.len() as u32;
            self.cluster[first.index()] = cluster;
            self.inside.push(first);
            let mut next = 0;
            while let Some(&gene) = self.inside.get(next) {
                next += 1;
                for &other in network.neighbours(gene) {
                    if wanted(other) {
                        if std::mem::replace(&mut self.cluster[other.index()], cluster) == NONE {
                            self.inside.push(other);
                        }
                    } else if self.touching(other).last() != Some(&cluster) {
                        let end = &mut self.spans[other.index()].1;
                        self.touched[*end as usize] = cluster;
                        *end += 1;
                        self.outside.push(other);
                    }
                }
            }
            self.members.push(self.inside.drain(..));
            self.borders.push(self.outside.drain(..));
        }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// The cluster of a wanted gene.
    #[inline]
    pub fn of(&self, gene: Gene) -> Option<usize> {
        let cluster = self.cluster[gene.index()];
        (cluster != NONE).then_some(cluster as usize)
    }

    /// The clusters next to a gene that is in none.
    #[inline]
    pub fn touching(&self, gene: Gene) -> &[u32] {
        let (start, end) = self.spans[gene.index()];
        &self.touched[start as usize..end as usize]
    }

    /// Hides a cluster from the genes next to it.
    pub fn detach(&mut self, cluster: usize) {
        for &gene in &self.borders[cluster] {
            let (start, end) = &mut self.spans[gene.index()];
            let touched = &mut self.touched[*start as usize..*end as usize];
            let place = touched.iter().position(|&c| c as usize == cluster).expect("they touch");
            touched[place..].rotate_left(1);
            *end -= 1;
        }
    }
}
