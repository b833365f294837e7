//! Matches one file's identifiers to a network, and judges whether the two fit together.

use std::borrow::Cow;

use super::spelling::{ensembl_species, is_title_case, normal, without_suffix};
use super::{Kind, Lookup, dates};
use crate::inputs::text::is_missing;
use crate::inputs::{Loaded, wording};
use crate::model::{Gene, Network};
use crate::{Error, Host, Result};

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

#[derive(Default)]
struct Tally {
    names: usize,
    matched: usize,
    unknown: usize,
    /// Symbols that are known, and those of them that are cased as another species' are.
    symbols: usize,
    foreign_symbols: usize,
    /// The alphabetically first few, which do not depend on the order of rows.
    unmatched: Vec<String>,
    foreign: Vec<String>,
}

/// Fewer symbols than this say too little about the species.
const LEAST_EVIDENCE: usize = 3;
/// Matching under one in this many of the smaller side's genes is almost nothing.
const LEAST_OVERLAP: usize = 50;

impl<'a> Mapper<'a> {
    pub fn new(host: &'a dyn Host, network: &'a Loaded<Network>) -> Self {
        Self { host, lookup: network.lookup(), network, tally: Tally::default() }
    }

    /// Resolves one of the file's distinct identifiers, and counts it for [`Self::finish`].
    #[inline]
    pub fn resolve(&mut self, name: &str) -> Result<Resolution> {
        let resolution = self.peek(name)?;
        let tally = &mut self.tally;
        tally.names += 1;
        tally.unknown += usize::from(resolution.route == Route::Unknown);
        match resolution.gene {
            Some(_) => tally.matched += 1,
            None => keep_least(&mut tally.unmatched, name),
        }
        if resolution.kind == Kind::Symbol && resolution.route <= Route::Alias {
            tally.symbols += 1;
            let is_foreign = match self.lookup.is_title_case {
                true => !name.bytes().any(|byte| byte.is_ascii_lowercase()),
                false => self.lookup.is_human && is_title_case(name),
            };
            if is_foreign && resolution.route != Route::Exact {
                tally.foreign_symbols += 1;
                keep_least(&mut tally.foreign, name);
            }
        }
        Ok(resolution)
    }

    /// How many of some cells name a gene, in the network or not, and the commonest kind of those.
    pub fn survey<'c>(
        &self,
        cells: impl Iterator<Item = &'c String>,
    ) -> Result<(usize, Option<Kind>)> {
        let mut kinds = Vec::new();
        for cell in cells {
            let Resolution { kind, route, .. } = self.peek(cell)?;
            kinds.extend((route != Route::Unknown || kind == Kind::Ensembl).then_some(kind));
        }
        kinds.sort_unstable();
        let commonest = kinds.chunk_by(PartialEq::eq).max_by_key(|same| same.len());
        Ok((kinds.len(), commonest.map(|same| same[0])))
    }

    /// Resolves an identifier without counting it.
    #[inline]
    pub fn peek(&self, name: &str) -> Result<Resolution> {
        if let Some(gene) = self.lookup.exact(name) {
            return Ok(self.found(gene, Route::Exact));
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

    fn found(&self, gene: Gene, route: Route) -> Resolution {
        Resolution { gene: Some(gene), row: None, kind: self.lookup.kinds[gene.index()], route }
    }

    fn respell(&self, name: &str) -> Result<Resolution> {
        let lookup = self.lookup;
        let unknown =
            Resolution { gene: None, row: None, kind: Kind::Symbol, route: Route::Unknown };
        if is_missing(name) {
            return Ok(unknown);
        }
        let (stem, key) = (without_suffix(name), normal(name));
        if let Some(gene) = lookup.respelled(&key) {
            if without_suffix(lookup.names.get(gene.0)) == stem {
                return Ok(self.found(gene, Route::Suffix));
            } else if !lookup.case_matters {
                return Ok(self.found(gene, Route::Case));
            }
        }
        if !lookup.is_human {
            return Ok(unknown);
        }
        let found = lookup.table.find(self.host, &key)?;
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
        let may_link =
            |gene: &Gene| lookup.kinds[gene.index()] != kind || lookup.options.match_aliases;
        let gene = lookup.genes_of(row).iter().copied().find(may_link);
        Ok(Resolution { gene, row: Some(row), kind, route })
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
        let joins = ['|', ';', ',', '/', '_'];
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
        let (tally, lookup) = (&self.tally, self.lookup);
        let mut notes = Vec::new();
        if tally.foreign_symbols * 2 > tally.symbols {
            let (own, other) = match lookup.is_title_case {
                true => ("human", "mouse or rat"),
                false => ("mouse or rat", "human"),
            };
            let finding = format!(
                "the genes of {file} look like {own} symbols ({}), but the network is {other}",
                wording::some(&tally.foreign)
            );
            if tally.foreign_symbols >= LEAST_EVIDENCE && !lookup.options.across_species {
                return Err(Error::Input(format!("{finding}. {ACROSS_SPECIES}")));
            }
            notes.push(format!("Matched by spelling alone, which is not orthology: {finding}."));
        }

        let smaller_side = tally.names.min(lookup.names.len());
        let is_understood = lookup.is_human && tally.unknown * 2 < tally.names;
        if tally.matched == 0 || tally.matched * LEAST_OVERLAP < smaller_side && !is_understood {
            return Err(self.mismatch(file, is_understood));
        }
        if lookup.is_human && !is_understood {
            notes.push(format!(
                "{} of the {} identifiers in {file} are not known as human genes; check the species.",
                tally.unknown, tally.names
            ));
        }
        Ok(notes)
    }

    fn mismatch(&self, file: &str, is_understood: bool) -> Error {
        let (tally, lookup) = (&self.tally, self.lookup);
        let (ours, theirs) = (lookup.names.iter(), || tally.unmatched.iter().map(String::as_str));
        let species = theirs().find_map(ensembl_species);
        let own_species = ours.clone().find_map(ensembl_species).or(match lookup.is_title_case {
            true => Some("mouse or rat"),
            false => lookup.is_human.then_some("human"),
        });
        let is_product = |name: &str| name.contains("ENSP0") || name.starts_with("ENST0");
        let cause = match (species, own_species) {
            _ if is_understood => "They are human genes, but the network does not have them".into(),
            _ if ours.clone().take(5).any(|name| name.contains(".ENS")) => {
                "The network names STRING proteins; give its protein.info file as protein info"
                    .into()
            }
            (Some(file), Some(network)) if !network.contains(file) => {
                format!("The file's genes are {file}, and the network's are {network}")
            }
            _ if theirs().any(is_product) => "These are transcripts or proteins, not genes".into(),
            _ => "Check the species and the gene column. Symbols, Ensembl, Entrez and UniProt \
                  identifiers are converted into each other for human genes only"
                .to_owned(),
        };
        Error::Input(format!(
            "{} of the {} in {file} match the network {}. {cause}. The file has {}; the network has {}",
            if tally.matched == 0 { "none".into() } else { format!("only {}", tally.matched) },
            wording::counted(tally.names, "identifier"),
            self.network.source.name,
            wording::some(theirs()),
            wording::some(ours),
        ))
    }
}

/// What to do about files of two species.
pub(crate) const ACROSS_SPECIES: &str = "Give a network and gene sets of the same species, or \
    turn on the across-species option to match symbols by spelling alone";

/// Keeps the first few names in alphabetical order, and one more to show that there are others.
fn keep_least(least: &mut Vec<String>, name: &str) {
    const KEPT: usize = 6;
    if least.len() < KEPT || name < least[KEPT - 1].as_str() {
        least.insert(least.partition_point(|known| known.as_str() < name), name.into());
        least.truncate(KEPT);
    }
}
