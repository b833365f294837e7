//! Consensus DOMINO: the modules that recur over many slicings.
//!
//! An active gene stays if a given share of the slicings put it in a module. A connecting gene needs
//! twice that share, since which one is chosen is largely luck. An edge stays if its ends share a
//! module that often. The edges then join the genes, the most frequent first; one that under half
//! of the slicings support may extend a module, but never glues two together.

use std::sync::Arc;

use super::domino::Steps;
use super::domino::slices::Slicing;
use super::{Activity, ModuleFinder, Modules};
use crate::Result;
use crate::enrichment::LEAST_MODULE;
use crate::model::{DisjointSets, Gene, Network};
use crate::stats::random::Stream;

/// DOMINO on many slicings of one network.
#[derive(Debug)]
pub struct Consensus {
    network: Arc<Network>,
    slicings: Arc<[Arc<Slicing>]>,
    share: f64,
    steps: Steps,
    solution: Modules,
    /// The genes that some slicing put in a module. A *row* is a position in this list.
    genes: Vec<Gene>,
    row_of: Vec<u32>,
    /// For each row and slicing, the number of the gene's module, from 1, or 0.
    labels: Vec<u16>,
    /// Edges between rows, each with the number of slicings in which its ends share a module.
    edges: Vec<(u32, u32, u32)>,
    clusters: DisjointSets,
    sizes: Vec<u32>,
    members: Vec<(u32, Gene)>,
}

const NO_ROW: u32 = u32::MAX;

impl Consensus {
    /// Keeps what recurs in at least `share` of the slicings.
    pub fn new(
        network: Arc<Network>,
        slicings: Arc<[Arc<Slicing>]>,
        share: f64,
        steps: Steps,
    ) -> Self {
        Self {
            row_of: vec![NO_ROW; network.gene_count()],
            network,
            slicings,
            share,
            steps,
            solution: Modules::default(),
            genes: Vec::new(),
            labels: Vec::new(),
            edges: Vec::new(),
            clusters: DisjointSets::default(),
            sizes: Vec::new(),
            members: Vec::new(),
        }
    }

    fn label(&mut self, activity: &Activity) {
        let width = self.slicings.len();
        self.genes.drain(..).for_each(|gene| self.row_of[gene.index()] = NO_ROW);
        self.labels.clear();
        for (column, slicing) in self.slicings.iter().enumerate() {
            self.solution.clear();
            self.steps.run(slicing, activity, &mut self.solution);
            for (label, module) in (1..=u16::MAX).cycle().zip(self.solution.iter()) {
                for &gene in module {
                    let row = &mut self.row_of[gene.index()];
                    if *row == NO_ROW {
                        *row = self.genes.len() as u32;
                        self.genes.push(gene);
                        self.labels.resize(self.genes.len() * width, 0);
                    }
                    self.labels[*row as usize * width + column] = label;
                }
            }
        }
    }

    fn weigh_edges(&mut self, activity: &Activity) {
        let width = self.slicings.len();
        let least = (self.share * width as f64).ceil() as u32;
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

    fn cluster(&mut self, modules: &mut Modules) {
        self.clusters.reset(self.genes.len());
        self.sizes.clear();
        self.sizes.resize(self.genes.len(), 1);
        for &(weight, a, b) in &self.edges {
            let (a, b) = (self.clusters.find(a), self.clusters.find(b));
            let smaller = self.sizes[a as usize].min(self.sizes[b as usize]) as usize;
            if a != b && (2 * weight as usize >= self.slicings.len() || smaller < LEAST_MODULE) {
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
        for module in self.members.chunk_by(|a, b| a.0 == b.0) {
            modules.push(module.iter().map(|&(_, gene)| gene));
        }
    }
}

impl ModuleFinder for Consensus {
    fn needs_scores(&self) -> bool {
        false
    }

    fn find(&mut self, activity: &Activity, _: &mut Stream, modules: &mut Modules) -> Result<()> {
        self.label(activity);
        self.weigh_edges(activity);
        self.cluster(modules);
        Ok(())
    }

    fn fork(&self) -> Box<dyn ModuleFinder> {
        Box::new(Self::new(
            self.network.clone(),
            self.slicings.clone(),
            self.share,
            self.steps.fork(),
        ))
    }
}
