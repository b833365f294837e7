//! A set of small numbers that empties in constant time.

#[derive(Debug, Clone)]
pub struct Marks {
    stamps: Vec<u32>,
    now: u32,
}

impl Marks {
    /// An empty set of numbers below `len`.
    pub fn new(len: usize) -> Self {
        Self { stamps: vec![0; len], now: 1 }
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.now == u32::MAX {
            self.stamps.fill(0);
            self.now = 0;
        }
        self.now += 1;
    }

    /// Adds a number, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, item: usize) -> bool {
        std::mem::replace(&mut self.stamps[item], self.now) != self.now
    }

    #[inline]
    pub fn remove(&mut self, item: usize) {
        self.stamps[item] = 0;
    }

    #[inline]
    pub fn contains(&self, item: usize) -> bool {
        self.stamps[item] == self.now
    }
}
