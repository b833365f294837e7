//! Union-find for hot loops. petgraph's cannot be reset, so it would allocate on every use.

/// A partition of the numbers below a size, whose parts can be joined.
#[derive(Debug, Clone, Default)]
pub struct DisjointSets {
    parent: Vec<u32>,
}

impl DisjointSets {
    /// Makes each of `0..size` a part of its own.
    pub fn reset(&mut self, size: usize) {
        self.parent.clear();
        self.parent.extend(0..size as u32);
    }

    /// Adds the next number, as a part of its own.
    pub fn add(&mut self) -> u32 {
        let member = self.parent.len() as u32;
        self.parent.push(member);
        member
    }

    /// The member that stands for this one's part.
    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parent[member as usize];
            let grandparent = self.parent[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parent[member as usize] = grandparent;
            member = grandparent;
        }
    }

    /// Puts the part of `b` into the part of `a`, and says whether they were two.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[b as usize] = a;
        a != b
    }
}
