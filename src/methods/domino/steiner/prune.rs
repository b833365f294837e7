//! Strong pruning: the most valuable subtree of a tree.

use super::cost;
use crate::methods::domino::prizes::Prizes;
use crate::methods::domino::tree::{Branch, Rooting, Tree};

#[derive(Debug, Default)]
pub(super) struct Pruning {
    rooting: Rooting,
    /// The best that each node's subtree can yield with the node in it.
    values: Vec<f64>,
    kept: Vec<bool>,
}

impl Pruning {
    pub fn prune(&mut self, tree: &mut Tree, prizes: &Prizes) {
        let branches = self.rooting.branches(tree, prizes.values.len());
        let Some(&Branch { parent: root, .. }) = branches.last() else { return };
        self.values.clone_from(&prizes.values);
        let values = &mut self.values[..];
        let gain = |values: &[f64], branch: &Branch| {
            values[branch.child as usize] - cost(prizes, branch.child, branch.parent)
        };
        for branch in branches {
            values[branch.parent as usize] += gain(values, branch).max(0.0);
        }

        // The best subtree has some top node, so one rooting is enough. The lowest wins a tie,
        // which leaves out a stem without prizes.
        let upwards = branches.iter().map(|branch| branch.child).chain([root]);
        let higher = |best: u32, node: u32| {
            if values[node as usize] > values[best as usize] { node } else { best }
        };
        let top = upwards.reduce(higher).unwrap_or(root);

        self.kept.clear();
        self.kept.resize(values.len(), false);
        self.kept[top as usize] = true;
        tree.nodes.clear();
        tree.nodes.push(top);
        tree.edges.clear();
        for branch in branches.iter().rev() {
            if self.kept[branch.parent as usize] && gain(values, branch) > 0.0 {
                self.kept[branch.child as usize] = true;
                tree.nodes.push(branch.child);
                tree.edges.push((branch.parent, branch.child));
            }
        }
    }
}
