//! The strongly connected components of the graph with an arc wherever enough heat flows.
//!
//! This is Tarjan's algorithm on arcs that are never stored. petgraph's is recursive.

use super::diffusion::Diffusion;
use crate::model::Ragged;

/// How many components have at least 2, 3, … 10 nodes.
pub type Census = [u32; 9];

/// The rank of a node that takes no part, or whose component is known.
const CLOSED: u32 = u32::MAX;
const UNVISITED: u32 = 0;

#[derive(Clone)]
pub struct Exchange {
    /// The components of two or more nodes that the last search found.
    pub components: Ragged<u32>,
    /// The lowest rank that each node reaches. All are `CLOSED` between searches.
    ranks: Vec<u32>,
    senders: Vec<u32>,
    open: Vec<u32>,
    /// The search's path: each node, its own rank, and its next arc.
    trail: Vec<(u32, u32, usize)>,
}

impl Exchange {
    pub fn new(nodes: usize) -> Self {
        Self {
            components: Ragged::default(),
            ranks: vec![CLOSED; nodes],
            senders: Vec::new(),
            open: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// Finds the components among `nodes`, with an arc where at least `delta` flows.
    pub fn search(&mut self, diffusion: &Diffusion, heat: &[f32], nodes: &[u32], delta: f32) {
        self.components.clear();
        let sends = |&node: &u32| diffusion.largest(node) * heat[node as usize] >= delta;
        self.senders.clear();
        self.senders.extend(nodes.iter().copied().filter(sends));
        self.senders.iter().for_each(|&node| self.ranks[node as usize] = UNVISITED);

        let mut visited = 0;
        for &root in &self.senders {
            let mut entering = (self.ranks[root as usize] == UNVISITED).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    visited += 1;
                    self.ranks[node as usize] = visited;
                    self.open.push(node);
                    self.trail.push((node, visited, 0));
                }
                let Some((node, rank, arc)) = self.trail.last_mut() else { break };
                let (column, own) = (diffusion.column(*node), heat[*node as usize]);
                let mut lowest = self.ranks[*node as usize];
                // An arc to a new node is read again on the way back, for the rank that it reached.
                while let Some(to) = column.get(*arc).filter(|to| to.share * own >= delta) {
                    let reached = self.ranks[to.node as usize];
                    if reached == UNVISITED {
                        entering = Some(to.node);
                        break;
                    }
                    lowest = lowest.min(reached);
                    *arc += 1;
                }
                self.ranks[*node as usize] = lowest;
                if entering.is_some() {
                    continue;
                }
                if lowest == *rank {
                    let start =
                        self.open.iter().rposition(|open| open == node).expect("it is open");
                    let members = self.open.drain(start..);
                    members.as_slice().iter().for_each(|&node| self.ranks[node as usize] = CLOSED);
                    if members.len() > 1 {
                        self.components.push(members);
                    }
                }
                self.trail.pop();
            }
        }
    }

    /// The nodes of the components that have at least `size`.
    pub fn members(&self, size: usize) -> impl Iterator<Item = u32> {
        self.components.iter().filter(move |nodes| nodes.len() >= size).flatten().copied()
    }

    pub fn census(&self) -> Census {
        let mut counts = Census::default();
        for nodes in self.components.iter() {
            counts.iter_mut().take(nodes.len() - 1).for_each(|count| *count += 1);
        }
        counts
    }
}
