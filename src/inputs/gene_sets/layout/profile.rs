//! What the top of each column holds, and which columns are lists of genes.

use std::collections::BTreeSet;

use crate::Result;
use crate::inputs::identifiers::{Kind, Mapper, Resolution, Route};
use crate::inputs::text::{is_fraction, is_missing, parse_number};

/// A column is compared with this many lists to its left, to see whether it restates one.
const NEIGHBOURS: usize = 8;

pub(super) struct Profile {
    /// For each row, the gene in this column, if it is known.
    known: Vec<Option<Resolution>>,
    pub cells: usize,
    pub genes: usize,
    distinct: usize,
    /// Cells that are one word, as the name of an unknown gene is.
    words: usize,
    numbers: usize,
    has_fractions: bool,
    /// Whether it counts the rows.
    pub is_count: bool,
    /// The commonest kind of its genes, and the usual route to them.
    usual: Option<(Kind, Route)>,
}

impl Profile {
    pub fn of_each(rows: &[&[String]], width: usize, mapper: &Mapper) -> Result<Vec<Self>> {
        (0..width).map(|column| Self::of(rows, column, mapper)).collect()
    }

    fn of(rows: &[&[String]], column: usize, mapper: &Mapper) -> Result<Self> {
        let mut known = Vec::new();
        for row in rows {
            let gene = row.get(column).map(|cell| mapper.recognise(cell)).transpose()?.flatten();
            known.push(gene.filter(|gene| gene.route != Route::Unknown));
        }
        let mut ways: Vec<_> = known.iter().flatten().map(|gene| (gene.kind, gene.route)).collect();
        ways.sort_unstable();
        let commonest = ways.chunk_by(|a, b| a.0 == b.0).max_by_key(|same| same.len());
        let cells = rows.iter().filter_map(|row| row.get(column)).filter(|cell| !is_missing(cell));
        let numbers: Vec<f64> = cells.clone().filter_map(|cell| parse_number(cell)).collect();
        Ok(Self {
            known,
            cells: cells.clone().count(),
            genes: ways.len(),
            distinct: cells.clone().collect::<BTreeSet<_>>().len(),
            words: cells.clone().filter(|c| !c.contains(' ') && parse_number(c).is_none()).count(),
            numbers: numbers.len(),
            has_fractions: { cells }.any(|cell| is_fraction(cell)),
            is_count: numbers.len() > 1
                && numbers[0] <= 1.0
                && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0),
            usual: commonest.map(|same| (same[0].0, same[same.len() / 2].1)),
        })
    }

    /// Outside the human table, only the network's genes are known, and they may be few.
    pub fn holds_genes(&self) -> bool {
        let is_named = self.genes * 4 > self.cells || self.genes > 0 && self.words == self.cells;
        is_named && self.distinct * 2 > self.cells && !self.has_fractions
    }

    pub fn holds_labels(&self) -> bool {
        !self.holds_genes() && !self.has_fractions && self.distinct < self.cells
    }

    pub fn holds_numbers(&self) -> bool {
        self.numbers * 2 > self.cells
    }

    /// Whether a gene is written as this column's are: in their kind, and no less plainly.
    pub fn is_like(&self, gene: Resolution) -> bool {
        self.usual.is_some_and(|(kind, route)| {
            gene.kind == kind
                && (gene.route <= route.max(Route::Table) || gene.route == Route::Date)
        })
    }

    /// Whether two columns mostly name the same gene in each row.
    pub fn restates(&self, other: &Self, mapper: &Mapper) -> bool {
        let identity = |found: Resolution| {
            let linked = || mapper.lookup.genes_of(found.row?).first().copied();
            found.gene.or_else(linked).ok_or(found.row)
        };
        let pairs = self.known.iter().zip(&other.known).filter_map(|(a, b)| a.zip(*b));
        pairs.clone().filter(|&(a, b)| identity(a) == identity(b)).count() * 2 > pairs.count()
    }
}

/// The columns that are lists: each holds genes, and not those of another again. Counts pass for
/// Entrez identifiers, so numbers are genes only where no column has names.
pub(super) fn lists(profiles: &[Profile], mapper: &Mapper) -> Vec<usize> {
    let has_names = profiles.iter().any(|one| one.holds_genes() && !one.holds_numbers());
    let mut lists: Vec<usize> = Vec::new();
    for (column, one) in profiles.iter().enumerate() {
        let mut neighbours = lists.iter().rev().take(NEIGHBOURS);
        if one.holds_genes()
            && !(one.holds_numbers() && has_names)
            && (!one.is_count || mapper.lookup.is_numbered)
            && !neighbours.any(|&list| one.restates(&profiles[list], mapper))
        {
            lists.push(column);
        }
    }
    lists
}
