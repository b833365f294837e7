//! Many short lists in two allocations.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// A list of lists, stored end to end. Clearing it keeps its memory, so a parallel loop can refill
/// it without allocating.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ragged<T> {
    items: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Default for Ragged<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T> Ragged<T> {
    /// The number of lists.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is no list.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Appends a list.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.ends.push(self.items.len() as u32);
    }

    /// Removes every list.
    pub fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
    }

    /// The lists, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }

    /// The lengths of the lists, in order.
    pub fn lengths(&self) -> impl Iterator<Item = u32> {
        let later = self
            .ends
            .iter()
            .zip(self.ends.get(1..).unwrap_or_default())
            .map(|(start, end)| end - start);
        self.ends.first().copied().into_iter().chain(later)
    }

    /// The items of all lists, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The same, to change.
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// The same, to keep.
    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    /// Where one list lies in [`Self::items`].
    #[inline]
    pub fn span(&self, list: usize) -> std::ops::Range<usize> {
        let start = if list == 0 { 0 } else { self.ends[list - 1] };
        start as usize..self.ends[list] as usize
    }
}

impl<T: Copy + Default> Ragged<T> {
    /// Sorts `(list, item)` pairs into `lists` lists. Items keep their order.
    pub fn grouped(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut ends = vec![0u32; lists];
        pairs.clone().for_each(|(list, _)| ends[list] += 1);
        let mut total = 0;
        for cursor in &mut ends {
            total += std::mem::replace(cursor, total);
        }
        let mut items = vec![T::default(); total as usize];
        pairs.for_each(|(list, item)| {
            items[ends[list] as usize] = item;
            ends[list] += 1;
        });
        Self { items, ends }
    }
}

/// Serialises the items as their bytes, which is many times faster. Only the same build can read them.
pub mod raw {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Ragged;

    pub fn serialize<T: Pod, S: Serializer>(lists: &Ragged<T>, to: S) -> Result<S::Ok, S::Error> {
        struct Bytes<'a>(&'a [u8]);
        impl Serialize for Bytes<'_> {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_bytes(self.0)
            }
        }
        (Bytes(bytemuck::cast_slice(&lists.items)), &lists.ends).serialize(to)
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(from: D) -> Result<Ragged<T>, D::Error> {
        let (bytes, ends) = <(&[u8], Vec<u32>)>::deserialize(from)?;
        Ok(Ragged { items: bytemuck::pod_collect_to_vec(bytes), ends })
    }
}

impl Ragged<u32> {
    /// Each node's neighbours in an undirected graph, self-loops aside.
    pub fn adjacency(nodes: usize, edges: &[(u32, u32)]) -> Self {
        let edges = edges.iter().filter(|(a, b)| a != b);
        Self::grouped(nodes, edges.flat_map(|&(a, b)| [(a as usize, b), (b as usize, a)]))
    }
}

impl<T> Index<usize> for Ragged<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.span(list)]
    }
}

impl<T, List: IntoIterator<Item = T>> FromIterator<List> for Ragged<T> {
    fn from_iter<I: IntoIterator<Item = List>>(lists: I) -> Self {
        let mut ragged = Self::default();
        lists.into_iter().for_each(|list| ragged.push(list));
        ragged
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grouping_keeps_order_and_empty_lists() {
        let ragged = Ragged::grouped(4, [(2, 'a'), (0, 'b'), (2, 'c')].into_iter());
        assert_eq!(ragged.iter().collect::<Vec<_>>(), [&['b'][..], &[], &['a', 'c'], &[]]);
    }
}
