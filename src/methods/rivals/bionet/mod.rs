//! BioNet: genes are scored by a beta-uniform model of the p-values, and the FastHeinz heuristic
//! seeks the subnetwork with the greatest total. It is removed, and the search repeated.

mod contracted;
mod mixture;
mod path;
mod spanning;

use std::sync::Arc;

use self::contracted::Contracted;
pub use self::mixture::BetaUniform;
use self::path::PathSearch;
use self::spanning::SpanningTree;
use super::RivalOptions;
use super::marks::Marks;
use crate::Result;
use crate::enrichment::LEAST_MODULE;
use crate::methods::{Activity, ModuleFinder, Modules};
use crate::model::{Gene, Network, Scores};
use crate::stats::random::Stream;

/// The search ends after so many small modules in a row.
const PATIENCE: u32 = 5;

#[derive(Clone)]
pub(super) struct BioNet {
    mixture: BetaUniform,
    ln_threshold: f64,
    rounds: u32,
    extend: bool,
    graph: Contracted,
    tree: SpanningTree,
    search: PathSearch,
    /// The negative genes that may join clusters, as a list and as a set.
    connectors: Vec<Gene>,
    is_connector: Marks,
    /// The module at hand: its negative genes, and its clusters.
    path: Vec<Gene>,
    taken: Vec<u32>,
}

impl BioNet {
    /// A shuffle leaves the p-values of the whole table as they are, so one fit serves all.
    pub fn new(network: &Arc<Network>, options: &RivalOptions, scores: &Scores) -> Self {
        let p: Vec<f64> = scores.measurements.iter().filter_map(|row| row.p).collect();
        let (mixture, genes) = (BetaUniform::fit(&p), network.gene_count());
        Self {
            mixture,
            ln_threshold: mixture.ln_threshold(options.bionet_fdr),
            rounds: options.max_modules,
            extend: options.bionet_extend,
            graph: Contracted::new(network),
            tree: SpanningTree::new(genes),
            search: PathSearch::new(genes),
            connectors: Vec::new(),
            is_connector: Marks::new(genes),
            path: Vec::new(),
            taken: Vec::new(),
        }
    }

    /// Leaves the best module at hand. It has no cluster if no gene is positive.
    fn fast_heinz(&mut self) {
        self.path.clear();
        self.taken.clear();
        let Some(component) = self.span_richest_component() else { return };
        let best_cluster = self.graph.best_cluster(&self.tree.nodes()[component.clone()]);
        self.choose_connectors(component);

        self.tree.clear();
        let mut largest = 0..0;
        for &gene in &self.connectors {
            let is_connector = |other: Gene| self.is_connector.contains(other.index());
            let component = self.tree.span(&self.graph, gene, is_connector, |_| false);
            if component.len() > largest.len() {
                largest = component;
            }
        }
        self.search.best_path(&self.graph, &self.tree, largest, &mut self.path);
        self.taken.extend(best_cluster.filter(|_| self.path.is_empty()));
        self.take_clusters();
    }

    /// Adds the gene next to the module that gains most with its clusters, if any gains. FastHeinz
    /// leaves such genes out because it takes only a path.
    fn add_best_neighbour(&mut self) -> bool {
        let (graph, clusters) = (&self.graph, &self.graph.clusters);
        let is_new = |cluster: &&u32| self.taken.binary_search(cluster).is_err();
        let leaders = self.taken.iter().map(|&cluster| clusters.members[cluster as usize][0]);
        let mut best = (0.0, None);
        for node in leaders.chain(self.path.iter().copied()) {
            graph.neighbours(node, |gene| {
                let brought = clusters.touching(gene).iter().filter(is_new);
                let gain =
                    graph.score(gene) + brought.map(|&c| graph.cluster_score(c)).sum::<f64>();
                if gain > best.0 && clusters.of(gene).is_none() {
                    best = (gain, Some(gene));
                }
            });
        }
        self.path.extend(best.1);
        self.take_clusters();
        best.1.is_some()
    }

    fn take_clusters(&mut self) {
        self.taken.extend(self.path.iter().flat_map(|&gene| self.graph.clusters.touching(gene)));
        self.taken.sort_unstable();
        self.taken.dedup();
    }

    /// Grows a minimum spanning tree in the component with the most positive score, as far as it
    /// takes to hold the clusters there.
    fn span_richest_component(&mut self) -> Option<std::ops::Range<usize>> {
        self.tree.clear();
        let graph = &self.graph;
        let mut unreached = graph.leaders().count();
        let (mut richest, mut most) = (None, 0.0);
        for leader in graph.leaders() {
            let mut positive = 0.0;
            let reach = |node: Gene| {
                if let Some(cluster) = graph.clusters.of(node) {
                    positive += graph.cluster_score(cluster as u32);
                    unreached -= 1;
                }
                unreached == 0
            };
            let component = self.tree.span(graph, leader, |node| graph.can_relay(node), reach);
            if positive > most {
                (richest, most) = (Some(component), positive);
            }
        }
        richest
    }

    /// Keeps the negative genes on tree paths between clusters that their clusters pay for.
    fn choose_connectors(&mut self, component: std::ops::Range<usize>) {
        // The root is a cluster, so a node is on such a path if a cluster lies below it.
        let above_cluster = &mut self.is_connector;
        above_cluster.clear();
        self.connectors.clear();
        for &node in self.tree.nodes()[component].iter().rev() {
            let is_cluster = self.graph.clusters.of(node).is_some();
            if is_cluster || above_cluster.contains(node.index()) {
                above_cluster.insert(self.tree.parent(node).index());
                if !is_cluster && self.graph.score_with_clusters(node) > 0.0 {
                    self.connectors.push(node);
                }
            }
        }
        self.connectors.sort_unstable();
        self.is_connector.clear();
        for gene in &self.connectors {
            self.is_connector.insert(gene.index());
        }
    }
}

impl ModuleFinder for BioNet {
    fn needs_scores(&self) -> bool {
        true
    }

    fn find(&mut self, activity: &Activity, _: &mut Stream, modules: &mut Modules) -> Result<()> {
        let score =
            |&p: &f64| if p.is_nan() { p } else { self.mixture.score(p, self.ln_threshold) };
        self.graph.rebuild(activity.p.iter().map(score));
        let mut small = 0;
        for _ in 0..self.rounds {
            self.fast_heinz();
            while self.extend && self.add_best_neighbour() {}
            let clusters =
                self.taken.iter().flat_map(|&c| &self.graph.clusters.members[c as usize]);
            let genes = clusters.chain(&self.path).copied();
            if genes.clone().count() >= LEAST_MODULE {
                modules.push(genes);
                small = 0;
            } else {
                small += 1;
            }
            if self.taken.is_empty() || small == PATIENCE {
                break;
            }
            self.graph.remove(&self.path, &self.taken);
        }
        Ok(())
    }

    fn fork(&self) -> Box<dyn ModuleFinder> {
        Box::new(self.clone())
    }
}
