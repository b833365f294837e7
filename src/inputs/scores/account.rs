//! Gives every row of a data set a fate, and reports on them.

use std::cmp::Ordering;

use super::data_set::{DataSet, Entry};
use super::selection::Selection;
use crate::inputs::identifiers::{Mapper, Resolution, Route};
use crate::inputs::text::is_missing;
use crate::inputs::{Fate, FateCount, InputReport, Loaded, RowReport};
use crate::model::{Gene, Measurement, Network};
use crate::wording;
use crate::{Error, Result};

const EXAMPLES: usize = 5;
const FATES: [Fate; 7] = [
    Fate::Matched,
    Fate::Repaired,
    Fate::Merged,
    Fate::Ambiguous,
    Fate::Unknown,
    Fate::NotInNetwork,
    Fate::NotMeasured,
];

pub(super) struct Account {
    pub data: DataSet,
    /// What each name of a measured row stands for, and a number for that gene: the network's
    /// own, or else one past those for the gene's name as an outsider.
    meanings: Vec<Option<(Resolution, u32)>>,
    /// For each such number, the row that speaks for the gene.
    leaders: Vec<u32>,
    pub fates: Vec<Fate>,
    gene_count: u32,
}

impl Account {
    pub fn new(mut data: DataSet, mut mapper: Mapper, gene_count: usize) -> Result<Self> {
        let gene_count = gene_count as u32;
        let mut meanings = vec![None; data.names.len()];
        let (foreseen, mut spelling) = (mapper.foresee(&data.names), String::new());
        for entry in data.entries.iter().filter(|entry| !data.has_p_values || !entry.q.is_nan()) {
            let meaning = &mut meanings[entry.name as usize];
            if meaning.is_some() {
                continue;
            }
            let name = data.names.get(entry.name);
            let resolution = mapper.confirm(name, foreseen[entry.name as usize])?;
            let number = match resolution.gene {
                Some(gene) => gene.0,
                None => match mapper.outsider(name, &resolution) {
                    outsider if std::ptr::eq(&*outsider, name) => gene_count + entry.name,
                    outsider => {
                        outsider.as_ref().clone_into(&mut spelling);
                        gene_count + data.names.intern(&spelling)
                    }
                },
            };
            *meaning = Some((resolution, number));
        }
        if meanings.iter().all(Option::is_none) {
            return Err(Error::in_file(&data.report.file, "no row has a p-value"));
        }
        data.report.notes.extend(mapper.finish(&data.report.file)?);

        let leaders = vec![u32::MAX; gene_count as usize + data.names.len()];
        let mut account = Self { data, meanings, leaders, fates: Vec::new(), gene_count };
        account.choose_leaders();
        let rows = 0..account.data.entries.len();
        account.fates = rows.map(|row| account.fate(row, mapper.lookup.is_human)).collect();
        Ok(account)
    }

    fn meaning(&self, row: usize) -> Option<(Resolution, u32)> {
        let entry = &self.data.entries[row];
        self.meanings[entry.name as usize].filter(|_| !self.data.has_p_values || !entry.q.is_nan())
    }

    /// Of the rows for one gene, one that names it outright beats an alias or a date, which may
    /// mean another gene; then the most significant wins.
    fn choose_leaders(&mut self) {
        for row in 0..self.data.entries.len() {
            let Some((resolution, number)) = self.meaning(row) else { continue };
            let leader = self.leaders[number as usize] as usize;
            let is_indirect = |resolution: Resolution| resolution.route >= Route::Alias;
            let wins = leader == u32::MAX as usize
                || self.meaning(leader).is_some_and(|(rival, _)| {
                    let directness = is_indirect(resolution).cmp(&is_indirect(rival));
                    directness.then_with(|| self.compare(row, leader)).is_lt()
                });
            if wins {
                self.leaders[number as usize] = row as u32;
            }
        }
    }

    /// Orders rows from the most significant, whatever their order in the file.
    #[inline]
    pub fn compare(&self, a: usize, b: usize) -> Ordering {
        let (a, b) = (&self.data.entries[a], &self.data.entries[b]);
        let size = |entry: &Entry| entry.fold_change.abs().max(0.0);
        a.q.total_cmp(&b.q)
            .then_with(|| a.p.total_cmp(&b.p))
            .then_with(|| size(b).total_cmp(&size(a)))
            .then_with(|| self.data.names.get(a.name).cmp(self.data.names.get(b.name)))
            .then_with(|| a.fold_change.total_cmp(&b.fold_change))
    }

    fn name(&self, row: usize) -> &str {
        self.data.names.get(self.data.entries[row].name)
    }

    fn fate(&self, row: usize, is_human: bool) -> Fate {
        let Some((resolution, number)) = self.meaning(row) else { return Fate::NotMeasured };
        match (resolution.gene, resolution.route) {
            // Rows without a name were still measured, and are not one gene.
            (None, Route::Unknown) if is_missing(self.name(row)) => Fate::Unknown,
            (_, Route::Ambiguous | Route::UnclearDate) => Fate::Ambiguous,
            _ if self.leaders[number as usize] as usize != row => Fate::Merged,
            (Some(_), route) if route >= Route::Case => Fate::Repaired,
            (Some(_), _) => Fate::Matched,
            (None, Route::Unknown) if is_human => Fate::Unknown,
            (None, _) => Fate::NotInNetwork,
        }
    }

    /// The rows that take part: one for each measured gene.
    pub fn genes(&self) -> impl Iterator<Item = usize> + Clone {
        let takes_part =
            |&row: &usize| !matches!(self.fates[row], Fate::Merged | Fate::NotMeasured);
        (0..self.fates.len()).filter(takes_part)
    }

    pub fn gene(&self, row: usize) -> Option<Gene> {
        self.meaning(row)?.0.gene
    }

    /// The name that a row's gene has outside the network.
    pub fn outsider(&self, row: usize) -> Option<&str> {
        let (_, number) = self.meaning(row)?;
        Some(self.data.names.get(number.checked_sub(self.gene_count)?))
    }

    pub fn measurement(&self, row: usize, active: bool) -> Measurement {
        let Entry { p, q, fold_change, .. } = self.data.entries[row];
        let [p, q, fold_change] = [p, q, fold_change].map(|x| Some(x).filter(|x| !x.is_nan()));
        Measurement { gene: self.gene(row), active, p, q, fold_change }
    }

    pub fn report(self, selection: Selection) -> InputReport {
        let mut groups = FATES.map(|_| Vec::new());
        for (row, &fate) in self.fates.iter().enumerate() {
            groups[fate as usize].push(row);
        }
        let mut fates = Vec::new();
        for (fate, mut rows) in FATES.into_iter().zip(groups).filter(|(_, rows)| !rows.is_empty()) {
            let count = rows.len() as u32;
            if rows.len() > EXAMPLES {
                rows.select_nth_unstable_by(EXAMPLES, |&a, &b| self.compare(a, b));
                rows.truncate(EXAMPLES);
            }
            rows.sort_unstable_by(|&a, &b| self.compare(a, b));
            let examples = rows.into_iter().map(|row| self.name(row).to_owned()).collect();
            fates.push(FateCount { fate, rows: count, examples });
        }
        let notes = [self.notes(), selection.notes].concat();
        let (rows, is_list) = (self.fates.len() as u32, selection.is_list);
        InputReport { rows, fates, is_list, steps: selection.steps, notes, ..self.data.report }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.data.report.notes.clone();
        let merged = self.fates.iter().filter(|&&fate| fate == Fate::Merged).count();
        if merged > 0 && self.data.has_p_values {
            notes.push(format!(
                "Merged {} into another for the same gene: the most significant is kept, but a \
                 row under an alias yields to one under the gene's own name.",
                wording::counted(merged, "row")
            ));
        }
        let dates = |route: Route| {
            let is_date = |&row: &usize| self.meaning(row).is_some_and(|(r, _)| r.route == route);
            let names = (0..self.fates.len()).filter(is_date).map(|row| self.name(row));
            let names: std::collections::BTreeSet<&str> = names.collect();
            (!names.is_empty()).then(|| wording::some(names))
        };
        notes.extend(dates(Route::Date).map(|names| {
            format!("Symbols that a spreadsheet had turned into dates were restored: {names}.")
        }));
        notes.extend(dates(Route::UnclearDate).map(|names| {
            format!("These dates were once symbols, but which is unclear, so they match no gene: {names}.")
        }));
        notes
    }

    pub fn rows(&self, selection: &Selection, network: &Loaded<Network>) -> Vec<RowReport> {
        let report = |(row, &fate): (usize, &Fate)| {
            let Measurement { gene, active, p, q, fold_change } =
                self.measurement(row, selection.is_active[row]);
            let known = self.meaning(row).and_then(|(resolution, _)| resolution.row);
            let symbol = gene.map(|gene| network.value.symbol(gene));
            let symbol = symbol.or(known.map(|row| network.lookup().table.symbol(row)));
            RowReport {
                line: self.data.entries[row].line,
                name: self.name(row).into(),
                fate,
                detail: self.detail(row),
                id: gene.map(|gene| network.value.name(gene).into()),
                symbol: symbol.map(String::from),
                p,
                q,
                fold_change,
                active,
            }
        };
        self.fates.iter().enumerate().map(report).collect()
    }

    fn detail(&self, row: usize) -> String {
        let Some((resolution, number)) = self.meaning(row) else { return String::new() };
        if self.fates[row] == Fate::Merged {
            let leader = self.leaders[number as usize] as usize;
            let reason = match self.meaning(leader) {
                Some((other, _))
                    if other.route < Route::Alias && resolution.route >= Route::Alias =>
                {
                    "names the gene outright"
                }
                _ if self.data.has_p_values => "is at least as significant",
                _ => "names the same gene",
            };
            return format!("line {} {reason}", self.data.entries[leader].line);
        }
        let detail = match resolution.route {
            Route::Exact | Route::Table | Route::Unknown => "",
            Route::Suffix => "version or isoform ignored",
            Route::Case => "letter case ignored",
            Route::Alias => "an alias or former symbol",
            Route::Date => "a symbol that had become a date",
            Route::Ambiguous => "stands for several genes",
            Route::UnclearDate => "a date that does not tell which symbol it was",
        };
        detail.into()
    }
}
