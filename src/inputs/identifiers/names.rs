//! Numbers distinct strings without allocating for each.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::Result;
use crate::inputs::limits::{self, Limit};

/// Distinct strings, end to end, numbered in order of first sight.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names {
    text: String,
    ends: Vec<u32>,
    /// Holds only the numbers, so that the table of a whole genome fits in the cache.
    numbers: HashTable<u32>,
    hasher: RandomState,
}

#[inline]
fn span(ends: &[u32], number: u32) -> std::ops::Range<usize> {
    let start = number.checked_sub(1).map_or(0, |before| ends[before as usize]);
    start as usize..ends[number as usize] as usize
}

#[inline]
fn hash(state: &RandomState, name: &[u8]) -> u64 {
    let mut hasher = state.build_hasher();
    hasher.write(name);
    hasher.finish()
}

impl Names {
    pub fn with_capacity(names: usize) -> Self {
        let (numbers, ends) = (HashTable::with_capacity(names), Vec::with_capacity(names));
        Self { numbers, ends, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The name's number, which is new if the name is.
    #[inline]
    pub fn intern(&mut self, name: &str) -> u32 {
        if self.numbers.len() == self.numbers.capacity() {
            self.grow();
        }
        let Self { text, ends, numbers, hasher } = self;
        let bytes = |&number: &u32| &text.as_bytes()[span(ends, number)];
        let is_it = |number: &u32| bytes(number) == name.as_bytes();
        match numbers.entry(hash(hasher, name.as_bytes()), is_it, |n| hash(hasher, bytes(n))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                let number = *place.insert(ends.len() as u32).get();
                text.push_str(name);
                ends.push(text.len() as u32);
                number
            }
        }
    }

    /// The table would hash its names again in its own order, with a cache miss for each.
    #[cold]
    fn grow(&mut self) {
        self.numbers = HashTable::with_capacity(2 * self.len() + 1);
        let hash_of = |&n: &u32| hash(&self.hasher, &self.text.as_bytes()[span(&self.ends, n)]);
        for number in 0..self.ends.len() as u32 {
            self.numbers.insert_unique(hash_of(&number), number, hash_of);
        }
    }

    /// Interns a name from a user's file, which may hold only so many.
    #[inline]
    pub fn intern_within(&mut self, name: &str, limit: Limit, file: &str) -> Result<u32> {
        let number = self.intern(name);
        limit.check(self.len(), file)?;
        limits::NAME_BYTES.check(self.text.len(), file)?;
        Ok(number)
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        let is_it =
            |&number: &u32| self.text.as_bytes()[span(&self.ends, number)] == *name.as_bytes();
        self.numbers.find(hash(&self.hasher, name.as_bytes()), is_it).copied()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &str {
        &self.text[span(&self.ends, number)]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len() as u32).map(|number| self.get(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_any_byte_or_in_length_stay_apart() {
        let mut all = Vec::new();
        for length in 0..20 {
            all.push("a".repeat(length));
            all.extend((0..length).map(|at| "a".repeat(at) + "b" + &"a".repeat(length - at - 1)));
        }
        let mut names = Names::default();
        for (number, name) in (0..).zip(&all) {
            assert_eq!((names.find(name), names.intern(name)), (None, number));
        }
        assert!(names.iter().eq(&all) && all.iter().all(|name| names.find(name).is_some()));
    }
}
