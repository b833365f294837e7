//! What is worked out once per network, so that matching a file to it is quick.

use std::sync::Arc;

use super::spelling::{is_title_case, normal, upper_case};
use super::{GeneTable, Kind, Names};
use crate::inputs::NetworkOptions;
use crate::model::{Gene, Network, Ragged};
use crate::{Host, Result};

/// A network's names, and where they stand in the gene table.
#[derive(Debug)]
pub(crate) struct Lookup {
    pub options: NetworkOptions,
    pub table: Arc<GeneTable>,
    /// The kind of most of its names.
    pub kind: Kind,
    /// Whether most of its names are those of human genes, or are to be taken for them.
    pub is_human: bool,
    /// Whether its symbols are written as mouse and rat symbols are.
    pub is_title_case: bool,
    /// Whether its nodes are merely numbered from 0 or 1, and so are not Entrez genes.
    pub(super) is_numbered: bool,
    pub(super) case_matters: bool,
    /// Its names, numbered as its genes are.
    pub(super) names: Names,
    /// The normal spellings that differ from a name, each with its gene if it has only one.
    respelled: (Names, Vec<Option<Gene>>),
    pub(super) kinds: Vec<Kind>,
    /// Each gene's row in the table.
    rows: Vec<Option<u32>>,
    /// Each row's genes, the preferred one first.
    genes: Ragged<Gene>,
}

impl Lookup {
    pub fn new(
        host: &dyn Host,
        table: Arc<GeneTable>,
        network: &Network,
        options: &NetworkOptions,
    ) -> Result<Self> {
        let size = network.gene_count();
        let mut names = Names::with_capacity(size);
        let mut respelled = (Names::default(), Vec::new());
        let (mut kinds, mut found_rows) = (Vec::with_capacity(size), Vec::with_capacity(size));
        for gene in network.genes() {
            let name = network.name(gene);
            names.intern(name);
            let key = normal(name);
            if key != name {
                let number = respelled.0.intern(&key) as usize;
                match respelled.1.get_mut(number) {
                    Some(shared) => *shared = None,
                    None => respelled.1.push(Some(gene)),
                }
            }
            let found = table.find(host, &key)?;
            kinds.push(found.kind);
            found_rows.push(if let &[row] = found.rows {
                Some((row, found.is_alias))
            } else {
                None
            });
        }

        let count_of = |kind: &Kind| kinds.iter().filter(|&other| other == kind).count();
        let all_kinds = [Kind::Ensembl, Kind::Entrez, Kind::UniProt, Kind::Symbol];
        let kind = all_kinds.into_iter().max_by_key(count_of).unwrap_or(Kind::Symbol);
        let is_numbered = names.iter().all(|name| name.parse().is_ok_and(|n: usize| n <= size));
        let case_matters = case_matters(&table, &names);
        let approved = found_rows.iter().flatten().filter(|(_, is_alias)| !is_alias).count();
        let is_title_case = names.iter().filter(|name| is_title_case(name)).count() * 2 > size;
        let is_other_species = case_matters || is_title_case && !options.across_species;
        let is_human = approved * 2 > size && !is_numbered && !is_other_species;
        if !is_human {
            found_rows.fill(None);
        }

        let mut pairs = Vec::with_capacity(size);
        for (gene, found) in network.genes().zip(&found_rows) {
            let Some((row, is_alias)) = *found else { continue };
            if kinds[gene.index()] == Kind::Ensembl {
                let id = normal(network.name(gene));
                let rank = |row| table.ensembl(row).position(|other| other == id);
                pairs.extend(table.sharing(&id).iter().map(|&row| (row, false, rank(row), gene)));
            } else {
                pairs.push((row, is_alias, None, gene));
            }
        }
        pairs.sort_unstable();
        // A name that is only an alias does not stand for a gene that is there under its symbol.
        pairs.dedup_by(|later, first| later.0 == first.0 && later.1);
        let by_row = pairs.iter().map(|&(row, .., gene)| (row as usize, gene));
        Ok(Self {
            options: options.clone(),
            kind,
            is_human,
            is_title_case,
            is_numbered,
            case_matters,
            names,
            respelled,
            kinds,
            rows: found_rows.iter().map(|found| found.map(|(row, _)| row)).collect(),
            genes: Ragged::grouped(table.len(), by_row),
            table,
        })
    }

    /// The symbol of a gene that the network names in another way.
    pub fn symbol(&self, gene: Gene) -> Option<&str> {
        let row = self.rows[gene.index()].filter(|_| self.kinds[gene.index()] != Kind::Symbol);
        row.map(|row| self.table.symbol(row))
    }

    /// The gene of exactly this name.
    #[inline]
    pub fn exact(&self, name: &str) -> Option<Gene> {
        self.names.find(name).map(Gene)
    }

    /// The gene whose name has this normal spelling.
    pub(super) fn respelled(&self, key: &str) -> Option<Gene> {
        self.exact(key).or_else(|| self.respelled.1[self.respelled.0.find(key)? as usize])
    }

    /// The network's genes for a row of the table, the preferred one first.
    pub fn genes_of(&self, row: u32) -> &[Gene] {
        &self.genes[row as usize]
    }
}

/// Whether names that differ only in case are different genes, as `Dl` and `dl` are in the fly.
/// There, symbols start with capitals and with small letters, and few are human symbols too.
pub(crate) fn case_matters(table: &GeneTable, names: &Names) -> bool {
    let exceeds = |tenths: usize, test: &dyn Fn(&str) -> bool| {
        names.iter().filter(|name| test(name)).count() * 10 > names.len() * tenths
    };
    exceeds(1, &|name| name.starts_with(|c: char| c.is_ascii_lowercase()))
        && exceeds(1, &is_title_case)
        && !exceeds(5, &|name| table.approved(&upper_case(name)).is_some())
}
