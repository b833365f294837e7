//! The modules on which many solutions agree.
//!
//! An active gene stays if a given share of the solutions put it in a module. A connecting gene
//! needs twice that share, since which one is chosen is largely luck. An edge stays if its ends share
//! a module that often. The edges then join the genes, the most frequent first; one that under half
//! of the solutions support may extend a module, but never glues two together.

use std::sync::Arc;

use crate::enrichment::LEAST_MODULE;
use crate::methods::{Activity, Modules};
use crate::model::{DisjointSets, Gene, Network};

const NO_ROW: u32 = u32::MAX;

#[derive(Debug, Clone)]
pub(super) struct Vote {
    network: Arc<Network>,
    /// The number of solutions.
    voters: usize,
    /// The votes that an active gene or an edge needs.
    quorum: u32,
    /// The genes that some solution put in a module. A *row* is a position in this list.
    genes: Vec<Gene>,
    row_of: Vec<u32>,
    /// For each row and solution, the number of the gene's module, from 1, or 0.
    labels: Vec<u16>,
    /// Edges between rows, each after the number of solutions in which its ends share a module.
    edges: Vec<(u32, u32, u32)>,
    clusters: DisjointSets,
    sizes: Vec<u32>,
    members: Vec<(u32, Gene)>,
    agreed: Modules,
}

impl Vote {
    pub fn new(network: Arc<Network>, voters: usize, share: f64) -> Self {
        let (genes, labels, edges, clusters, sizes, members, agreed) = Default::default();
        let row_of = vec![NO_ROW; network.gene_count()];
        let quorum = (share * voters as f64).ceil() as u32;
        Self {
            network,
            voters,
            quorum,
            genes,
            row_of,
            labels,
            edges,
            clusters,
            sizes,
            members,
            agreed,
        }
    }

    /// The consensus of the solutions.
    pub fn agree<'a>(
        &mut self,
        solutions: impl Iterator<Item = impl Iterator<Item = &'a [Gene]>>,
        activity: &Activity,
    ) -> &Modules {
        self.genes.drain(..).for_each(|gene| self.row_of[gene.index()] = NO_ROW);
        self.labels.clear();
        for (voter, solution) in solutions.enumerate() {
            for (label, module) in (1..=u16::MAX).cycle().zip(solution) {
                module.iter().for_each(|&gene| self.label(gene, voter, label));
            }
        }
        self.weigh_edges(activity);
        self.cluster();
        &self.agreed
    }

    #[inline]
    fn label(&mut self, gene: Gene, voter: usize, label: u16) {
        let row = &mut self.row_of[gene.index()];
        if *row == NO_ROW {
            *row = self.genes.len() as u32;
            self.genes.push(gene);
            self.labels.resize(self.genes.len() * self.voters, 0);
        }
        self.labels[*row as usize * self.voters + voter] = label;
    }

    fn weigh_edges(&mut self, activity: &Activity) {
        let (width, least) = (self.voters, self.quorum);
        let labels = |row: u32| &self.labels[row as usize * width..][..width];
        let together = |a: u32, b: u32| {
            let pairs = labels(a).iter().zip(labels(b));
            u32::from(pairs.map(|(&a, &b)| u16::from((a == b) & (a != 0))).sum::<u16>())
        };
        for (row, gene) in (0..).zip(&self.genes) {
            let needed = if activity.is_active[gene.index()] { least } else { 2 * least };
            if together(row, row) < needed {
                self.row_of[gene.index()] = NO_ROW;
            }
        }
        self.edges.clear();
        for (row, &gene) in
            (0..).zip(&self.genes).filter(|(_, gene)| self.row_of[gene.index()] != NO_ROW)
        {
            let others =
                self.network.neighbours(gene).iter().map(|other| self.row_of[other.index()]);
            let weighed =
                others.filter(|&other| other < row).map(|other| (together(row, other), row, other));
            self.edges.extend(weighed.filter(|&(weight, ..)| weight >= least));
        }
        self.edges.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn cluster(&mut self) {
        self.clusters.reset(self.genes.len());
        self.sizes.clear();
        self.sizes.resize(self.genes.len(), 1);
        for &(weight, a, b) in &self.edges {
            let (a, b) = (self.clusters.find(a), self.clusters.find(b));
            let smaller = self.sizes[a as usize].min(self.sizes[b as usize]) as usize;
            if a != b && (2 * weight as usize >= self.voters || smaller < LEAST_MODULE) {
                self.clusters.join(a, b);
                self.sizes[a as usize] += self.sizes[b as usize];
            }
        }
        self.members.clear();
        let members = (0..).zip(&self.genes).map(|(row, &gene)| (self.clusters.find(row), gene));
        self.members.extend(
            members.filter(|&(cluster, _)| self.sizes[cluster as usize] as usize >= LEAST_MODULE),
        );
        self.members.sort_unstable();
        self.agreed.clear();
        for module in self.members.chunk_by(|a, b| a.0 == b.0) {
            self.agreed.push(module.iter().map(|&(_, gene)| gene));
        }
    }
}
