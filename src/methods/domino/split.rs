//! Step 2b: cuts a large tree at its edges of highest betweenness.

use super::tree::{Branch, Rooting, Tree};
use crate::model::Ragged;

/// A cut must raise the modularity by more than this over the one before.
const LEAST_GAIN: f64 = 0.01;

/// Scratch space for the cutting.
#[derive(Debug, Default)]
pub struct Splitter {
    rooting: Rooting,
    branches: Vec<Branch>,
    /// The nodes at or below each node, within its part.
    below: Vec<u32>,
    /// The top node of each node's part.
    top: Vec<u32>,
    parts: Ragged<u32>,
}

impl Splitter {
    /// The tree's parts of two or more nodes, in a network of `genes` genes.
    pub fn split(&mut self, tree: &Tree, slice_size: usize, genes: usize) -> &Ragged<u32> {
        self.branches.clear();
        self.branches.extend(self.rooting.branches(tree, slice_size));
        self.below.resize(slice_size, 0);
        self.top.resize(slice_size, 0);
        let target = libm::log(tree.nodes.len() as f64) / libm::log(genes as f64);
        let mut best = -1.0;
        loop {
            self.measure(tree);
            match self.next_cut(tree, target) {
                Some((cut, modularity)) if modularity > best + LEAST_GAIN => {
                    self.branches.remove(cut);
                    best = modularity;
                }
                _ => break,
            }
        }
        self.parts.clear();
        for &top in &tree.nodes {
            if self.top[top as usize] == top && self.below[top as usize] > 1 {
                self.parts.push(
                    tree.nodes.iter().copied().filter(|&node| self.top[node as usize] == top),
                );
            }
        }
        &self.parts
    }

    fn measure(&mut self, tree: &Tree) {
        for &node in &tree.nodes {
            (self.below[node as usize], self.top[node as usize]) = (1, node);
        }
        for branch in &self.branches {
            self.below[branch.parent as usize] += self.below[branch.child as usize];
        }
        for branch in self.branches.iter().rev() {
            self.top[branch.child as usize] = self.top[branch.parent as usize];
        }
    }

    /// The edge of highest betweenness and the modularity that cutting it gives, unless the forest's
    /// own has reached the target. As in the authors' code, earlier cuts no longer count as edges.
    fn next_cut(&self, tree: &Tree, target: f64) -> Option<(usize, f64)> {
        let edges = self.branches.len() as f64;
        let square = |edges_of_part: f64| (edges_of_part / edges) * (edges_of_part / edges);
        let tops = tree.nodes.iter().filter(|&&node| self.top[node as usize] == node);
        let modularity =
            1.0 - tops.map(|&top| square(f64::from(self.below[top as usize] - 1))).sum::<f64>();
        if modularity >= target {
            return None;
        }
        let sides = self.branches.iter().map(|branch| {
            let lower = self.below[branch.child as usize];
            (lower, self.below[self.top[branch.child as usize] as usize] - lower)
        });
        let (cut, (a, b)) =
            sides.enumerate().max_by_key(|&(_, (a, b))| u64::from(a) * u64::from(b))?;
        // Each side keeps half of the cut edge's degree, and the edge itself lies within neither.
        let (a, b) = (f64::from(a) - 0.5, f64::from(b) - 0.5);
        Some((cut, modularity - 1.0 / edges + square(a + b) - square(a) - square(b)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part_sizes(genes: usize) -> Vec<usize> {
        let path = Tree {
            nodes: (0..120).collect(),
            edges: (1..120).map(|node| (node - 1, node)).collect(),
        };
        let mut sizes: Vec<_> =
            Splitter::default().split(&path, 120, genes).iter().map(<[u32]>::len).collect();
        sizes.sort_unstable();
        sizes
    }

    #[test]
    fn a_path_is_halved_until_its_modularity_reaches_the_target() {
        // Two halves give 0.5, a half and two quarters 0.62, four quarters 0.75. The targets are
        // ln 120 / ln genes = 0.48, 0.56 and 0.69.
        assert_eq!(part_sizes(20_000), [60, 60]);
        assert_eq!(part_sizes(5_000), [30, 30, 60]);
        assert_eq!(part_sizes(1_000), [30, 30, 30, 30]);
    }
}
