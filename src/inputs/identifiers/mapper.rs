//! Matches one file's identifiers to a network.

use std::borrow::Cow;

use rayon::prelude::*;

use super::fit::Tally;
use super::gene_table::Found;
use super::spelling::{is_ensembl, normal, upper_case, without_suffix};
use super::{Kind, Lookup, Names, dates};
use crate::inputs::Loaded;
use crate::inputs::text::is_missing;
use crate::model::{Gene, Network};
use crate::{Host, Result};

/// How an identifier was understood, from the surest way to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Route {
    /// The network has this very name.
    Exact,
    /// It differs from the network's name by a version or an isoform.
    Suffix,
    /// The gene table links it to a name of another kind.
    Table,
    /// It differs in case from the network's name or the table's.
    Case,
    /// It is an alias of one gene.
    Alias,
    /// It is a date that only one symbol turns into.
    Date,
    /// It stands for several genes.
    Ambiguous,
    /// It is a date, and it is not clear which symbol it was.
    UnclearDate,
    /// Neither the network nor the gene table has it.
    Unknown,
}

/// What an identifier stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Resolution {
    /// Its gene, if the network has it.
    pub gene: Option<Gene>,
    /// Its row in the gene table, if it took the table to understand it.
    pub row: Option<u32>,
    pub kind: Kind,
    pub route: Route,
}

/// Matches identifiers: exactly, then in any case, then through the gene table. The table links
/// only different kinds of identifier, so files that agree are matched as they stand.
pub(crate) struct Mapper<'a> {
    host: &'a dyn Host,
    pub lookup: &'a Lookup,
    network: &'a Loaded<Network>,
    tally: Tally,
}

impl<'a> Mapper<'a> {
    pub fn new(host: &'a dyn Host, network: &'a Loaded<Network>) -> Self {
        Self { host, lookup: network.lookup(), network, tally: Tally::default() }
    }

    /// Resolves one of the file's distinct identifiers, and counts it for [`Self::finish`].
    #[inline]
    pub fn resolve(&mut self, name: &str) -> Result<Resolution> {
        self.confirm(name, None)
    }

    /// The same, for a name that [`Self::foresee`] may have resolved already.
    #[inline]
    pub fn confirm(&mut self, name: &str, foreseen: Option<Resolution>) -> Result<Resolution> {
        let resolution = foreseen.map_or_else(|| self.peek(name), Ok)?;
        self.tally.count(name, resolution, self.lookup);
        Ok(resolution)
    }

    /// Resolves, on all threads, those names that need neither the host nor any allocation.
    pub fn foresee(&self, names: &Names) -> Vec<Option<Resolution>> {
        let lookup = self.lookup;
        let resolve = |number| {
            let name = names.get(number);
            if let Some(gene) = lookup.exact(name) {
                return Some(in_network(lookup, gene, Route::Exact));
            } else if name.bytes().any(|byte| byte.is_ascii_lowercase()) {
                return None;
            }
            let resolution = respell(lookup, name, |key| Ok(lookup.table.find_named(key))).ok()?;
            (resolution.route != Route::Unknown || is_ensembl(name)).then_some(resolution)
        };
        (0..names.len() as u32).into_par_iter().with_min_len(1024).map(resolve).collect()
    }

    /// How many of some cells name a gene, in the network or not, and the commonest kind of those.
    pub fn survey<'c>(
        &self,
        cells: impl Iterator<Item = &'c String>,
    ) -> Result<(usize, Option<Kind>)> {
        let mut kinds = Vec::new();
        for cell in cells {
            let Resolution { kind, route, .. } = self.peek(cell)?;
            let is_gene = match route {
                Route::Unknown => kind == Kind::Ensembl && cell.contains("G0"),
                // Many plain words, such as "up" and "type", are aliases in capitals.
                Route::Alias | Route::Ambiguous => !cell.bytes().all(|b| b.is_ascii_lowercase()),
                _ => true,
            };
            kinds.extend(is_gene.then_some(kind));
        }
        kinds.sort_unstable();
        let commonest = kinds.chunk_by(PartialEq::eq).max_by_key(|same| same.len());
        Ok((kinds.len(), commonest.map(|same| same[0])))
    }

    /// The names in typed or pasted text, such as `['TP53', 'MYC']`, if most of them are genes
    /// and the text as a whole is not one.
    pub fn genes_in<'t>(
        &self,
        text: &'t str,
    ) -> Result<Option<impl Iterator<Item = &'t str> + use<'t>>> {
        const MARKS: [char; 8] = [' ', '\n', ',', ';', '[', ']', '\'', '"'];
        if !text.contains(MARKS) || text.contains("///") || self.lookup.exact(text).is_some() {
            return Ok(None);
        }
        let names = text.split(MARKS).filter(|name| !name.is_empty());
        let sample: Vec<String> = names.clone().take(50).map(String::from).collect();
        let (genes, _) = self.survey(sample.iter())?;
        Ok((genes * 2 > sample.len()).then_some(names))
    }

    /// Resolves an identifier without counting it.
    #[inline]
    pub fn peek(&self, name: &str) -> Result<Resolution> {
        if let Some(gene) = self.lookup.exact(name) {
            return Ok(in_network(self.lookup, gene, Route::Exact));
        }
        let resolution = self.respell(name)?;
        if resolution.route != Route::Unknown {
            return Ok(resolution);
        }
        Ok(self.repair(name)?.unwrap_or(resolution))
    }

    /// The name of a gene outside the network, which is the same in every file that has the gene.
    pub fn outsider<'n>(&self, name: &'n str, resolution: &Resolution) -> Cow<'n, str>
    where
        'a: 'n,
    {
        let is_translated = resolution.kind != self.lookup.kind
            || resolution.route == Route::Date
            || self.lookup.options.match_aliases;
        match resolution.row {
            Some(row) if is_translated => self.outsider_at(row),
            _ if self.lookup.case_matters => without_suffix(name).into(),
            _ => normal(name),
        }
    }

    /// The same, for a row of the gene table.
    pub fn outsider_at(&self, row: u32) -> Cow<'a, str> {
        normal(self.lookup.table.name(row, self.lookup.kind))
    }

    fn respell(&self, name: &str) -> Result<Resolution> {
        respell(self.lookup, name, |key| self.lookup.table.find(self.host, key))
    }

    /// Reads a date, or a cell of several identifiers such as "TP53|7157".
    fn repair(&self, name: &str) -> Result<Option<Resolution>> {
        let unclear = |route| Resolution { gene: None, row: None, kind: Kind::Symbol, route };
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
        let is_other_entrez = is_number && self.lookup.kind == Kind::Entrez;
        if let Some(readings) = dates::readings(name).filter(|_| !is_other_entrez) {
            let [[present, former]] = &readings[..] else {
                return Ok(Some(unclear(Route::UnclearDate)));
            };
            let (present, former) = (self.respell(present)?, self.respell(former)?);
            let is_former = present.gene.is_none() && former.gene.is_some() && former.row.is_none();
            let best = if is_former { former } else { present };
            return Ok(Some(Resolution { route: Route::Date, ..best }));
        }
        // Quotes are what users add to keep a spreadsheet from making dates.
        let joins = ['|', ';', ',', '/', '_', '\'', '"', '='];
        if !name.contains(joins) || name.contains('_') && !name.contains("ENSG") {
            return Ok(None);
        }
        let mut known = Vec::new();
        for part in name.split(joins).take(20) {
            known.extend(Some(self.respell(part.trim())?).filter(|r| r.route <= Route::Case));
        }
        let identity = |r: &Resolution| r.gene.ok_or(r.row);
        Ok(known.first().map(|first| match known.iter().all(|r| identity(r) == identity(first)) {
            true => Resolution { route: first.route.max(Route::Table), ..*first },
            false => unclear(Route::Ambiguous),
        }))
    }

    /// Stops if the file and the network do not fit together, and otherwise gives any notes.
    pub fn finish(&self, file: &str) -> Result<Vec<String>> {
        self.tally.judge(file, self.network)
    }
}

fn in_network(lookup: &Lookup, gene: Gene, route: Route) -> Resolution {
    Resolution { gene: Some(gene), row: None, kind: lookup.kinds[gene.index()], route }
}

/// Resolves a name that the network does not have as written. `find` searches the gene table.
fn respell<'t>(
    lookup: &Lookup,
    name: &str,
    find: impl FnOnce(&str) -> Result<Found<'t>>,
) -> Result<Resolution> {
    let unknown = Resolution { gene: None, row: None, kind: Kind::Symbol, route: Route::Unknown };
    if is_missing(name) {
        return Ok(unknown);
    }
    let stem = without_suffix(name);
    let key = upper_case(stem);
    if let Some(gene) = lookup.respelled(&key) {
        if without_suffix(lookup.names.get(gene.0)) == stem {
            return Ok(in_network(lookup, gene, Route::Suffix));
        } else if !lookup.case_matters {
            return Ok(in_network(lookup, gene, Route::Case));
        }
    }
    if !lookup.is_human {
        return Ok(unknown);
    }
    let found = find(&key)?;
    let (kind, row) = match *found.rows {
        [] => return Ok(Resolution { kind: found.kind, ..unknown }),
        [row] => (found.kind, row),
        _ => return Ok(Resolution { kind: found.kind, route: Route::Ambiguous, ..unknown }),
    };
    let route = match kind {
        _ if found.is_alias => Route::Alias,
        Kind::Symbol if lookup.table.symbol(row) != stem => Route::Case,
        _ => Route::Table,
    };
    let may_link = |gene: &Gene| lookup.kinds[gene.index()] != kind || lookup.options.match_aliases;
    let gene = lookup.genes_of(row).iter().copied().find(may_link);
    Ok(Resolution { gene, row: Some(row), kind, route })
}
