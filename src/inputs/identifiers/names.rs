//! Numbers distinct strings without allocating for each.

use foldhash::HashMap;

use crate::Result;
use crate::inputs::limits::{self, Limit};

/// Distinct strings, end to end, numbered in order of first sight.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names {
    text: String,
    ends: Vec<u32>,
    /// Nearly all identifiers are short enough to be their own key, which spares each look-up a
    /// cache miss.
    short: HashMap<Short, u32>,
    long: HashMap<Box<str>, u32>,
}

/// A name of up to 16 bytes: its start and its end, which may overlap, and its length.
type Short = (u64, u64, u8);

#[inline]
fn short(name: &str) -> Option<Short> {
    let bytes = name.as_bytes();
    let (start, end) = match bytes.len() {
        17.. => return None,
        8.. => {
            (u64::from_le_bytes(*bytes.first_chunk()?), u64::from_le_bytes(*bytes.last_chunk()?))
        }
        4.. => {
            let ends = [bytes.first_chunk()?, bytes.last_chunk()?];
            ends.map(|&end| u64::from(u32::from_le_bytes(end))).into()
        }
        _ => (bytes.iter().fold(0, |start, &byte| start << 8 | u64::from(byte)), 0),
    };
    Some((start, end, bytes.len() as u8))
}

impl Names {
    pub fn with_capacity(names: usize) -> Self {
        let short = HashMap::with_capacity_and_hasher(names, <_>::default());
        Self { short, ends: Vec::with_capacity(names), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The name's number, which is new if the name is.
    #[inline]
    pub fn intern(&mut self, name: &str) -> u32 {
        let next = self.ends.len() as u32;
        let number = match short(name) {
            Some(key) => *self.short.entry(key).or_insert(next),
            None => match self.long.get(name) {
                Some(&number) => number,
                None => *self.long.entry(name.into()).or_insert(next),
            },
        };
        if number == next {
            self.text.push_str(name);
            self.ends.push(self.text.len() as u32);
        }
        number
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
        short(name).map_or_else(|| self.long.get(name), |key| self.short.get(&key)).copied()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &str {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[number as usize] as usize]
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
