//! Numbers distinct strings without allocating for each.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use indexmap::map::RawEntryApiV1;
use indexmap::map::raw_entry_v1::RawEntryMut;

use crate::Result;
use crate::inputs::limits::{self, Limit};

/// Distinct strings, end to end, numbered in order of first sight.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names {
    text: String,
    spans: IndexMap<(u32, u32), (), RandomState>,
}

impl Names {
    pub fn with_capacity(names: usize) -> Self {
        let spans = IndexMap::with_capacity_and_hasher(names, RandomState::default());
        Self { text: String::new(), spans }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// The name's number, which is new if the name is.
    #[inline]
    pub fn intern(&mut self, name: &str) -> u32 {
        let hash = self.spans.hasher().hash_one(name);
        let is_name = |&span: &(u32, u32)| Self::holds(&self.text, span, name);
        match self.spans.raw_entry_mut_v1().from_hash(hash, is_name) {
            RawEntryMut::Occupied(known) => known.index() as u32,
            RawEntryMut::Vacant(place) => {
                let (number, start) = (place.index() as u32, self.text.len() as u32);
                self.text.push_str(name);
                place.insert_hashed_nocheck(hash, (start, self.text.len() as u32), ());
                number
            }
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
        let hash = self.spans.hasher().hash_one(name);
        let is_name = |&span: &(u32, u32)| Self::holds(&self.text, span, name);
        self.spans.raw_entry_v1().index_from_hash(hash, is_name).map(|number| number as u32)
    }

    #[inline]
    pub fn get(&self, number: u32) -> &str {
        let (&(start, end), ()) = self.spans.get_index(number as usize).expect("an interned name");
        &self.text[start as usize..end as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len() as u32).map(|number| self.get(number))
    }

    #[inline]
    fn holds(text: &str, (start, end): (u32, u32), name: &str) -> bool {
        &text.as_bytes()[start as usize..end as usize] == name.as_bytes()
    }
}
