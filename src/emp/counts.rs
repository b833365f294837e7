//! A counting hash table. A general one looks at memory three times for a key, and branches on
//! whether it is new, which makes it slow in WebAssembly.

use crate::stats::keep_first;

/// Keys with their counts. Each has a position, in the order in which they first came.
#[derive(Debug, Clone)]
pub(super) struct Counts {
    /// Open addressing. The length is a power of two, and at most half are in use.
    table: Vec<Entry>,
    /// By position; only the first `len` count.
    keys: Vec<u64>,
    len: u32,
}

/// All zero while it is free, so no key may be 0.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u64,
    pub count: u32,
    pub position: u32,
}

impl Default for Counts {
    fn default() -> Self {
        Self { table: vec![Entry::default(); 64], keys: vec![0; 32], len: 0 }
    }
}

impl Counts {
    /// Counts a key once more, and returns its position.
    #[inline(always)]
    pub fn add(&mut self, key: u64) -> u32 {
        if self.len as usize >= self.keys.len() {
            self.grow();
        }
        self.keys[self.len as usize] = key;
        let entry = find(&mut self.table, key);
        let is_new = u32::from(entry.count == 0);
        *entry =
            Entry { key, count: entry.count + 1, position: entry.position + is_new * self.len };
        self.len += is_new;
        entry.position
    }

    #[cold]
    fn grow(&mut self) {
        let mut table = vec![Entry::default(); 2 * self.table.len()];
        in_use(&mut self.table).iter().for_each(|&entry| *find(&mut table, entry.key) = entry);
        self.keys.resize(table.len() / 2, 0);
        self.table = table;
    }

    /// The keys, by position.
    pub fn keys(&self) -> &[u64] {
        &self.keys[..self.len as usize]
    }

    /// The entries, in no particular order. They are gathered in `spare`.
    pub fn entries<'a>(&self, spare: &'a mut Vec<Entry>) -> &'a [Entry] {
        spare.clone_from(&self.table);
        in_use(spare)
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.table[..]) + size_of_val(&self.keys[..])) as u64
    }
}

/// Gathers a table's entries at its front, which spoils it for finding them.
fn in_use(table: &mut [Entry]) -> &[Entry] {
    keep_first(table, |entry| entry.count > 0)
}

/// The key's entry, or the free one where it belongs.
#[inline(always)]
fn find(table: &mut [Entry], key: u64) -> &mut Entry {
    let mask = table.len() - 1;
    let mixed = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut at = (mixed >> (mask as u64).leading_zeros()) as usize;
    // One branch for both, since a new key and a known one are about as likely.
    while (table[at].key ^ key).min(table[at].key) != 0 {
        at = (at + 1) & mask;
    }
    &mut table[at]
}
