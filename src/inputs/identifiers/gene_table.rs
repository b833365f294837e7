//! The built-in table of human genes and their identifiers.

use std::fmt;
use std::sync::OnceLock;

use super::Names;
use super::spelling::{human_ensembl, is_accession, is_ensembl, is_number, upper_case};
use crate::inputs::builtin::packs::{self, GenesPack};
use crate::model::Ragged;
use crate::{Host, Result};

/// A system of identifiers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Ensembl,
    Entrez,
    UniProt,
    /// Symbols, their aliases, and any name of no other kind.
    Symbol,
}

/// The genes that have an identifier.
pub(super) struct Found<'t> {
    pub kind: Kind,
    /// Rows of the table. Several mean that the identifier is ambiguous.
    pub rows: &'t [u32],
    pub is_alias: bool,
}

/// One row per gene, the protein-coding ones first.
pub(crate) struct GeneTable {
    entrez: Column,
    symbols: Column,
    ensembl: Column,
    /// The rows for each [`human_ensembl`] number, which needs no hashing.
    by_ensembl: OnceLock<Ragged<u32>>,
    aliases: Column,
    /// A pack of its own, as few files use accessions.
    uniprot: OnceLock<Column>,
}

impl fmt::Debug for GeneTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GeneTable({} genes)", self.len())
    }
}

impl GeneTable {
    pub fn load(host: &dyn Host) -> Result<Self> {
        let GenesPack { entrez, symbols, ensembl, aliases } = packs::load(host, packs::GENES)?;
        let [entrez, symbols, ensembl, aliases] =
            [entrez, symbols, ensembl, aliases].map(Column::new);
        Ok(Self {
            entrez,
            symbols,
            ensembl,
            aliases,
            by_ensembl: OnceLock::new(),
            uniprot: OnceLock::new(),
        })
    }

    pub fn len(&self) -> usize {
        self.symbols.starts.len() - 1
    }

    pub fn symbol(&self, row: u32) -> &str {
        self.symbols.cell(row)
    }

    /// A gene's Ensembl identifiers, the preferred one first.
    pub(super) fn ensembl(&self, row: u32) -> impl Iterator<Item = &str> {
        self.ensembl.cell(row).split_terminator('|')
    }

    /// Every gene that has this Ensembl identifier.
    #[inline]
    pub(super) fn sharing(&self, ensembl: &str) -> &[u32] {
        let index = self.by_ensembl.get_or_init(|| {
            let mut pairs = Vec::with_capacity(2 * self.len());
            each_name(&self.ensembl.text, |id, row| pairs.extend(human_ensembl(id).zip(Some(row))));
            let numbers = pairs.iter().map(|&(number, _)| number + 1).max().unwrap_or(0);
            Ragged::grouped(numbers, pairs.iter().copied())
        });
        human_ensembl(ensembl).filter(|&number| number < index.len()).map_or(&[], |n| &index[n])
    }

    /// A gene's name in one system, or its symbol where it has no one name there.
    pub(super) fn name(&self, row: u32, kind: Kind) -> &str {
        match kind {
            Kind::Ensembl => self.ensembl(row).next().unwrap_or(self.symbol(row)),
            Kind::Entrez => self.entrez.cell(row),
            Kind::UniProt | Kind::Symbol => self.symbol(row),
        }
    }

    /// The gene of this approved symbol, in upper case.
    pub fn approved(&self, symbol: &str) -> Option<u32> {
        self.symbols.rows(symbol).first().copied()
    }

    /// Looks up an identifier in its normal spelling.
    pub(super) fn find(&self, host: &dyn Host, name: &str) -> Result<Found<'_>> {
        let found = self.find_named(name);
        if found.rows.is_empty() && is_accession(name) {
            return Ok(Found {
                kind: Kind::UniProt,
                rows: self.uniprot(host)?.rows(name),
                is_alias: false,
            });
        }
        Ok(found)
    }

    /// The same for any identifier but an accession. An approved symbol beats an alias.
    pub(super) fn find_named(&self, name: &str) -> Found<'_> {
        let found = |kind, rows, is_alias| Found { kind, rows, is_alias };
        if is_ensembl(name) {
            return self.find_ensembl(name);
        }
        if is_number(name) {
            return found(Kind::Entrez, self.entrez.rows(name), false);
        }
        if let rows @ [_, ..] = self.symbols.rows(name) {
            return found(Kind::Symbol, &rows[..1], false);
        }
        found(Kind::Symbol, self.aliases.rows(name), true)
    }

    /// Readthroughs and pseudogenes share identifiers with the gene that is meant.
    #[inline]
    pub(super) fn find_ensembl(&self, name: &str) -> Found<'_> {
        let mut rows = self.sharing(name);
        if rows.len() > 1 {
            let own = rows.iter().position(|&row| self.ensembl(row).next() == Some(name));
            rows = &rows[own.unwrap_or(0)..][..1];
        }
        Found { kind: Kind::Ensembl, rows, is_alias: false }
    }

    fn uniprot(&self, host: &dyn Host) -> Result<&Column> {
        if let Some(column) = self.uniprot.get() {
            return Ok(column);
        }
        let text = packs::load(host, packs::UNIPROT)?;
        Ok(self.uniprot.get_or_init(|| Column::new(text)))
    }
}

/// One kind of identifier: a line for each gene, with `|` between its identifiers.
struct Column {
    text: String,
    starts: Vec<u32>,
    /// The identifiers in upper case, and the rows of each. Built when first searched.
    index: OnceLock<(Names, Ragged<u32>)>,
}

impl Column {
    fn new(text: String) -> Self {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end as u32 + 1);
        Self { starts: [0].into_iter().chain(ends).collect(), text, index: OnceLock::new() }
    }

    fn cell(&self, row: u32) -> &str {
        let row = row as usize;
        &self.text[self.starts[row] as usize..self.starts[row + 1] as usize - 1]
    }

    fn rows(&self, name: &str) -> &[u32] {
        let (names, rows) = self.index.get_or_init(|| self.build_index());
        names.find(name).map_or(&[], |number| &rows[number as usize])
    }

    fn build_index(&self) -> (Names, Ragged<u32>) {
        let text = upper_case(&self.text);
        let count = memchr::memchr2_iter(b'|', b'\n', text.as_bytes()).count();
        let (mut names, mut pairs) = (Names::with_capacity(count), Vec::with_capacity(count));
        each_name(&text, |name, row| pairs.push((names.intern(name) as usize, row)));
        let rows = Ragged::grouped(names.len(), pairs.iter().copied());
        (names, rows)
    }
}

/// Visits each identifier in a column's text, with its row.
fn each_name(text: &str, mut visit: impl FnMut(&str, u32)) {
    let (mut start, mut row) = (0, 0);
    for end in memchr::memchr2_iter(b'|', b'\n', text.as_bytes()) {
        if start < end {
            visit(&text[start..end], row);
        }
        row += u32::from(text.as_bytes()[end] == b'\n');
        start = end + 1;
    }
}
