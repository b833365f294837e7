//! Goemans-Williamson growth over the costly edges.
//!
//! Every cluster widens a moat until the moats in it add up to its prizes, and an edge is bought
//! when the moats around its ends add up to its cost. All costly edges cost the same, so the nodes
//! that entered a cluster together, a *ring*, share one moat, and one edge stands for all those
//! between two rings.

use super::free::Forest;
use super::{COSTLY, NONE};
use crate::methods::domino::prizes::Prizes;
use crate::model::{DisjointSets, Ragged};

/// Events closer than this are simultaneous.
const INSTANT: f64 = 1e-9;

#[derive(Debug, Clone, Copy, Default)]
struct Ring {
    /// Its latest member; [`Moats::previous_member`] leads to the others.
    last_member: u32,
    size: u32,
    moat: f64,
    /// Whether it has taken in the nodes next to it that no ring held.
    widened: bool,
    /// For the ring that stands for a cluster: the prize that its moats have yet to use up.
    budget: f64,
    /// Whether its cluster grows.
    growing: bool,
}

/// An edge between two rings.
#[derive(Debug, Clone, Copy)]
struct Link {
    rings: (u32, u32),
    edge: (u32, u32),
}

#[derive(Debug, Default)]
pub(super) struct Moats {
    rings: Vec<Ring>,
    ring_of: Vec<u32>,
    previous_member: Vec<u32>,
    clusters: DisjointSets,
    links: Vec<Link>,
    /// For each ring, whether a link to it is being sought. The last entry is for loose nodes.
    sought: Vec<bool>,
    growing: usize,
}

impl Moats {
    /// Grows the forest's trees until one cluster is left growing, and keeps only that one's tree.
    pub fn grow(&mut self, neighbours: &Ragged<u32>, prizes: &Prizes, forest: &mut Forest) {
        self.start(neighbours, prizes, forest);
        while self.growing > 1 {
            self.advance();
            // When a cluster stops just as an edge is paid for, stopping goes first.
            self.stop_spent();
            self.buy_tight(forest);
            if self.growing > 1 {
                self.widen_due(neighbours, forest);
            }
        }
        let survives = |node: u32| self.rings[self.ring_of[node as usize] as usize].growing;
        forest.tree.nodes.retain(|&node| survives(node));
        forest.tree.edges.retain(|&(node, _)| survives(node));
    }

    /// Makes a ring of each tree and the nodes that hang on it by a free edge.
    fn start(&mut self, neighbours: &Ragged<u32>, prizes: &Prizes, forest: &mut Forest) {
        self.rings.clear();
        self.links.clear();
        self.clusters.reset(0);
        self.ring_of.clear();
        self.ring_of.resize(neighbours.len(), NONE);
        self.previous_member.resize(neighbours.len(), NONE);
        for &node in &forest.tree.nodes {
            let root = forest.parts.find(node) as usize;
            if self.ring_of[root] == NONE {
                self.ring_of[root] = self.new_ring();
            }
            self.ring_of[node as usize] = self.ring_of[root];
        }
        for &node in &forest.touched {
            if self.ring_of[node as usize] == NONE {
                self.admit(node, self.ring_of[forest.nodes[node as usize].anchor as usize]);
            }
        }
        // Last in, so that links are first sought from nodes that are in the forest anyway.
        for &node in &forest.tree.nodes {
            let ring = self.ring_of[node as usize];
            self.admit(node, ring);
            self.rings[ring as usize].budget += prizes.values[node as usize];
        }
        self.growing = self.rings.len();
        // The others find the largest ring's links for it, which spares most of the edges.
        let largest = self.largest(|_| true);
        for ring in (0..self.rings.len() as u32).filter(|&ring| Some(ring) != largest) {
            self.find_links(ring, neighbours);
        }
    }

    fn new_ring(&mut self) -> u32 {
        self.rings.push(Ring { last_member: NONE, growing: true, ..Ring::default() });
        self.clusters.add()
    }

    fn admit(&mut self, node: u32, ring: u32) {
        self.ring_of[node as usize] = ring;
        let ring = &mut self.rings[ring as usize];
        self.previous_member[node as usize] = std::mem::replace(&mut ring.last_member, node);
        ring.size += 1;
    }

    fn largest(&self, eligible: impl Fn(&Ring) -> bool) -> Option<u32> {
        (0..)
            .zip(&self.rings)
            .filter(|(_, ring)| eligible(ring))
            .max_by_key(|(_, ring)| ring.size)
            .map(|(ring, _)| ring)
    }

    /// Notes one edge to each neighbouring ring of another cluster.
    fn find_links(&mut self, ring: u32, neighbours: &Ragged<u32>) {
        let Self { rings, clusters, sought, links, ring_of, previous_member, .. } = self;
        let own = clusters.find(ring);
        sought.clear();
        sought.extend(
            (0..).zip(&*rings).map(|(other, ring)| ring.size > 0 && clusters.find(other) != own),
        );
        let mut missing = sought.iter().filter(|&&sought| sought).count();
        sought.push(false);
        let mut member = rings[ring as usize].last_member;
        while member != NONE && missing > 0 {
            for &node in &neighbours[member as usize] {
                let other = (ring_of[node as usize] as usize).min(sought.len() - 1);
                if sought[other] {
                    sought[other] = false;
                    missing -= 1;
                    links.push(Link { rings: (ring, other as u32), edge: (member, node) });
                }
            }
            member = previous_member[member as usize];
        }
    }

    /// Moves time on to the next event.
    fn advance(&mut self) {
        let mut wait = f64::INFINITY;
        for (number, ring) in (0..).zip(&self.rings).filter(|(_, ring)| ring.growing) {
            if self.clusters.find(number) == number {
                wait = wait.min(ring.budget);
            }
            if !ring.widened {
                wait = wait.min(COSTLY - ring.moat);
            }
        }
        for link in &self.links {
            let (a, b) = (&self.rings[link.rings.0 as usize], &self.rings[link.rings.1 as usize]);
            let speed = u8::from(a.growing) + u8::from(b.growing);
            if speed > 0 {
                wait = wait.min((COSTLY - a.moat - b.moat) / f64::from(speed));
            }
        }
        for ring in self.rings.iter_mut().filter(|ring| ring.growing) {
            ring.moat += wait.max(0.0);
            ring.budget -= wait.max(0.0);
        }
    }

    fn stop_spent(&mut self) {
        for (number, ring) in (0..).zip(&mut self.rings) {
            if self.growing > 1
                && ring.growing
                && ring.budget <= INSTANT
                && self.clusters.find(number) == number
            {
                ring.growing = false;
                self.growing -= 1;
            }
        }
    }

    fn buy_tight(&mut self, forest: &mut Forest) {
        let Self { rings, clusters, links, growing, .. } = self;
        links.retain(|&Link { rings: (a, b), edge, .. }| {
            let tight = rings[a as usize].moat + rings[b as usize].moat >= COSTLY - INSTANT;
            let (a, b) = (clusters.find(a), clusters.find(b));
            let (first, second) = (rings[a as usize], rings[b as usize]);
            if a == b || !tight || *growing == 1 || !(first.growing || second.growing) {
                return a != b;
            }
            clusters.join(a, b);
            *growing -= usize::from(first.growing && second.growing);
            rings[a as usize].budget += second.budget;
            rings[a as usize].growing = true;
            forest.connect(edge.0, edge.1);
            false
        });
        for ring in 0..rings.len() {
            rings[ring].growing = rings[clusters.find(ring as u32) as usize].growing;
        }
    }

    /// Lets each ring whose moat has paid for a whole edge take in the loose nodes next to it.
    fn widen_due(&mut self, neighbours: &Ragged<u32>, forest: &mut Forest) {
        let is_due = |ring: &Ring| ring.growing && !ring.widened && ring.moat >= COSTLY - INSTANT;
        // The largest waits its turn, since the others often reach it and end the growth.
        let several = self.rings.iter().filter(|ring| is_due(ring)).count() > 1;
        let waiting = self.largest(is_due).filter(|_| several);
        for inner in 0..self.rings.len() as u32 {
            if !is_due(&self.rings[inner as usize]) || Some(inner) == waiting {
                continue;
            }
            self.rings[inner as usize].widened = true;
            let outer = self.new_ring();
            self.clusters.join(inner, outer);
            let mut member = self.rings[inner as usize].last_member;
            while member != NONE {
                for &node in &neighbours[member as usize] {
                    if self.ring_of[node as usize] == NONE {
                        forest.nodes[node as usize].anchor = member;
                        self.admit(node, outer);
                    }
                }
                member = self.previous_member[member as usize];
            }
            self.rings[outer as usize].widened = self.rings[outer as usize].size == 0;
            self.find_links(outer, neighbours);
        }
    }
}
