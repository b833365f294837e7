//! The last steps of FastHeinz: the best path in a tree of negative genes, with its clusters.

use std::ops::Range;

use super::contracted::Contracted;
use super::spanning::SpanningTree;
use crate::model::Gene;

#[derive(Clone)]
pub struct PathSearch {
    /// The tree's edges in both directions, sorted, and where each gene's edges begin.
    arcs: Vec<(Gene, Gene)>,
    first_arc: Vec<u32>,
    /// The path at hand: each gene, its next arc, and the score up to it.
    trail: Vec<(Gene, usize, f64)>,
    /// How many genes of that path touch each cluster.
    touches: Vec<u32>,
    reached: Vec<usize>,
}

impl PathSearch {
    pub fn new(genes: usize) -> Self {
        Self {
            arcs: Vec::new(),
            first_arc: vec![0; genes],
            trail: Vec::new(),
            touches: vec![0; genes],
            reached: Vec::new(),
        }
    }

    /// Fills `path` from one tree of the forest, without the genes that it can spare.
    pub fn best_path(
        &mut self,
        graph: &Contracted,
        forest: &SpanningTree,
        tree: Range<usize>,
        path: &mut Vec<Gene>,
    ) {
        let nodes = &forest.nodes()[tree];
        self.arcs.clear();
        for &node in nodes.iter().skip(1) {
            self.arcs.extend([(node, forest.parent(node)), (forest.parent(node), node)]);
        }
        self.arcs.sort_unstable();
        for (place, (from, _)) in self.arcs.iter().enumerate().rev() {
            self.first_arc[from.index()] = place as u32;
        }

        let mut best = 0.0;
        for &root in nodes {
            let mut next = Some(root);
            while next.is_some() || !self.trail.is_empty() {
                if let Some(gene) = next {
                    let score = self.enter(graph, gene);
                    if score > best {
                        best = score;
                        path.clear();
                        path.extend(self.trail.iter().map(|step| step.0));
                    }
                }
                next = self.advance(graph);
            }
        }
        self.drop_spare_genes(graph, forest, path);
    }

    fn enter(&mut self, graph: &Contracted, gene: Gene) -> f64 {
        let mut score = self.trail.last().map_or(0.0, |step| step.2) + graph.score(gene);
        for &cluster in graph.clusters.touching(gene) {
            if self.touches[cluster as usize] == 0 {
                score += graph.cluster_score(cluster);
            }
            self.touches[cluster as usize] += 1;
        }
        self.trail.push((gene, self.first_arc[gene.index()] as usize, score));
        score
    }

    /// The next gene beyond the path's end. If there is none, the path gives up its end.
    fn advance(&mut self, graph: &Contracted) -> Option<Gene> {
        let behind = self.trail.iter().nth_back(1).map(|step| step.0);
        let (gene, arc, _) = self.trail.last_mut()?;
        while let Some(&(_, to)) = self.arcs.get(*arc).filter(|(from, _)| from == gene) {
            *arc += 1;
            if Some(to) != behind {
                return Some(to);
            }
        }
        graph.clusters.touching(*gene).iter().for_each(|&c| self.touches[c as usize] -= 1);
        self.trail.pop();
        None
    }

    /// Drops each gene that has no cluster to itself, if clusters join the rest without it.
    fn drop_spare_genes(&mut self, graph: &Contracted, tree: &SpanningTree, path: &mut Vec<Gene>) {
        let clusters = |gene: Gene| graph.clusters.touching(gene);
        let joined = |a: Gene, b: Gene| {
            tree.parent(a) == b
                || tree.parent(b) == a
                || clusters(a).iter().any(|cluster| clusters(b).contains(cluster))
        };
        let mut place = 1;
        while place + 1 < path.len() {
            let gene = path.remove(place);
            let shared = |cluster| path.iter().any(|&other| clusters(other).contains(cluster));
            if clusters(gene).iter().all(shared) && self.is_connected(path, joined) {
                continue;
            }
            path.insert(place, gene);
            place += 1;
        }
    }

    fn is_connected(&mut self, genes: &[Gene], joined: impl Fn(Gene, Gene) -> bool) -> bool {
        self.reached.clear();
        self.reached.extend(0..genes.len());
        let (mut next, mut found) = (0, 1);
        while next < found {
            let unreached = found..genes.len();
            for other in unreached {
                if joined(genes[self.reached[next]], genes[self.reached[other]]) {
                    self.reached.swap(other, found);
                    found += 1;
                }
            }
            next += 1;
        }
        found == genes.len()
    }
}
