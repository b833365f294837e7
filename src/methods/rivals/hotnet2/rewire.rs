//! Random connected networks with the same degrees.

use foldhash::HashSet;
use petgraph::unionfind::UnionFind;
use rand::RngExt;

use crate::stats::random::Stream;

type Edge = (u32, u32);

/// Tries `swaps` double edge swaps per edge of a connected graph, and keeps it connected.
///
/// Connectedness is checked after a window of swaps, which is undone if it fails. The window
/// adapts, so that most checks pass.
pub fn rewire(nodes: usize, edges: &[Edge], swaps: u32, random: &mut Stream) -> Vec<Edge> {
    let mut edges = edges.to_vec();
    let mut present: HashSet<Edge> = edges.iter().copied().collect();
    let mut replace = |edges: &mut [Edge], places: [usize; 2], new: [Edge; 2]| {
        if new[0] == new[1] || new.iter().any(|edge| edge.0 == edge.1 || present.contains(edge)) {
            return None;
        }
        let old = places.map(|place| edges[place]);
        for side in 0..2 {
            present.remove(&old[side]);
            present.insert(new[side]);
            edges[places[side]] = new[side];
        }
        Some((places, old))
    };

    let count = edges.len() as u32;
    let (mut left, mut window) = (u64::from(swaps) * u64::from(count), 1);
    let mut done = Vec::new();
    while left > 0 {
        for _ in 0..window.min(left) {
            let places = [(); 2].map(|()| random.random_range(0..count) as usize);
            let ((a, b), (c, d)) = (edges[places[0]], edges[places[1]]);
            let (c, d) = if random.random() { (c, d) } else { (d, c) };
            let new = [(a.min(d), a.max(d)), (b.min(c), b.max(c))];
            done.extend(replace(&mut edges, places, new));
        }
        left = left.saturating_sub(window);
        if done.is_empty() || is_connected(nodes, &edges) {
            window += window / 8 + 1;
            done.clear();
        } else {
            window = window.div_ceil(2);
            while let Some((places, old)) = done.pop() {
                replace(&mut edges, places, old);
            }
        }
    }
    edges
}

fn is_connected(nodes: usize, edges: &[Edge]) -> bool {
    let mut components = UnionFind::<u32>::new(nodes);
    edges.iter().filter(|&&(a, b)| components.union(a, b)).count() + 1 == nodes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::random::stream;

    #[test]
    fn keeps_degrees_and_connectedness_and_moves_most_edges() {
        // A binary tree with a few more edges, which many swaps would disconnect.
        let tree = (1..200).map(|node| ((node - 1) / 2, node));
        let edges: Vec<Edge> = tree.chain((100..160).map(|node| (node, node + 7))).collect();
        let rewired = rewire(200, &edges, 10, &mut stream(1, "test", 0));
        let ends = |edges: &[Edge]| {
            let mut ends: Vec<u32> = edges.iter().flat_map(|&(a, b)| [a, b]).collect();
            ends.sort_unstable();
            ends
        };
        assert_eq!(ends(&rewired), ends(&edges));
        assert!(is_connected(200, &rewired) && rewired.iter().all(|(a, b)| a < b));
        assert_eq!(rewired.iter().collect::<HashSet<_>>().len(), edges.len());
        assert!(rewired.iter().filter(|edge| edges.contains(edge)).count() < edges.len() / 10);
    }
}
