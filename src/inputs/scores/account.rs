//! Gives every row of a data set a fate, and reports on them.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::data_set::{DataSet, Entry};
use super::selection::Selection;
use crate::inputs::identifiers::{Lookup, Mapper, Resolution, Route};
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

/// Stands for a number or a row that is not known yet.
const NONE: u32 = u32::MAX;

pub(super) struct Account {
    pub data: DataSet,
    /// For each name.
    meanings: Vec<Meaning>,
    /// For each gene's number, the row that speaks for the gene.
    leaders: Vec<u32>,
    pub fates: Vec<Fate>,
    gene_count: u32,
}

/// What a name stands for.
#[derive(Clone, Copy)]
struct Meaning {
    resolution: Option<Resolution>,
    /// The gene's own number in the network, or else one past those for its name as an outsider.
    number: u32,
}

impl Account {
    pub fn new(data: DataSet, mut mapper: Mapper, gene_count: usize) -> Result<Self> {
        let (lookup, gene_count) = (mapper.lookup, gene_count as u32);
        let meanings = foresee(&data, lookup, gene_count);
        let leaders = vec![NONE; gene_count as usize + data.names.len()];
        let mut account = Self { data, meanings, leaders, fates: Vec::new(), gene_count };

        let (mut is_counted, mut spelling) = (vec![false; account.meanings.len()], String::new());
        for row in 0..account.data.entries.len() {
            if account.is_measured(row) {
                let name = account.data.entries[row].name;
                if !std::mem::replace(&mut is_counted[name as usize], true) {
                    account.settle(name, &mut mapper, &mut spelling)?;
                }
                account.contend(row);
            }
        }
        let report = &mut account.data.report;
        if !is_counted.contains(&true) {
            return Err(Error::in_file(&report.file, "no row has a p-value"));
        }
        let list =
            report.list.as_deref().map(|list| format!("the list {} of ", wording::quoted(list)));
        report.notes.extend(mapper.finish(&(list.unwrap_or_default() + &report.file))?);
        let rows = 0..account.data.entries.len();
        account.fates = rows.map(|row| account.fate(row, lookup.is_human)).collect();
        Ok(account)
    }

    /// Counts a name, and completes its meaning. `spelling` is scratch space.
    #[inline]
    fn settle(&mut self, name: u32, mapper: &mut Mapper, spelling: &mut String) -> Result<()> {
        let (meaning, name) = (&mut self.meanings[name as usize], self.data.names.get(name));
        let resolution = meaning.resolution.map_or_else(|| mapper.peek(name), Ok)?;
        mapper.count(name, resolution);
        if meaning.number == NONE {
            let number = if let Some(gene) = resolution.gene {
                gene.0
            } else {
                mapper.lookup.outsider(name, &resolution).as_ref().clone_into(spelling);
                self.gene_count + self.data.names.intern(spelling)
            };
            self.leaders.resize(self.gene_count as usize + self.data.names.len(), NONE);
            *meaning = Meaning { resolution: Some(resolution), number };
        }
        Ok(())
    }

    #[inline]
    fn is_measured(&self, row: usize) -> bool {
        !self.data.has_p_values || !self.data.entries[row].q.is_nan()
    }

    #[inline]
    fn meaning(&self, row: usize) -> Option<(Resolution, u32)> {
        let Meaning { resolution, number } = self.meanings[self.data.entries[row].name as usize];
        Some((resolution.filter(|_| self.is_measured(row))?, number))
    }

    /// Lets a row contend for its gene. One that names the gene outright beats an alias or a date,
    /// which may mean another gene; then the most significant wins.
    #[inline]
    fn contend(&mut self, row: usize) {
        let Some((resolution, number)) = self.meaning(row) else { return };
        let leader = self.leaders[number as usize];
        let is_indirect = |resolution: Resolution| resolution.route >= Route::Alias;
        let wins = leader == NONE
            || self.meaning(leader as usize).is_some_and(|(rival, _)| {
                let directness = is_indirect(resolution).cmp(&is_indirect(rival));
                directness.then_with(|| self.compare(row, leader as usize)).is_lt()
            });
        if wins {
            self.leaders[number as usize] = row as u32;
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

    #[inline]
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

    #[inline]
    pub fn gene(&self, row: usize) -> Option<Gene> {
        self.meaning(row)?.0.gene
    }

    /// The name that a row's gene has outside the network.
    pub fn outsider(&self, row: usize) -> Option<&str> {
        let (_, number) = self.meaning(row)?;
        Some(self.data.names.get(number.checked_sub(self.gene_count)?))
    }

    #[inline]
    pub fn measurement(&self, row: usize, active: bool) -> Measurement {
        let Entry { p, q, fold_change, .. } = self.data.entries[row];
        let known = |x: f64| (!x.is_nan()).then_some(x);
        Measurement {
            gene: self.gene(row),
            active,
            p: known(p),
            q: known(q),
            fold_change: known(fold_change),
        }
    }

    pub fn report(self, selection: Selection) -> InputReport {
        // For each fate, its number of rows and the most significant few.
        let mut groups = FATES.map(|_| (0, Vec::new()));
        for (row, &fate) in self.fates.iter().enumerate() {
            let (count, best) = &mut groups[fate as usize];
            *count += 1;
            if best.get(EXAMPLES - 1).is_none_or(|&last| self.compare(row, last).is_lt()) {
                best.insert(best.partition_point(|&other| self.compare(other, row).is_le()), row);
                best.truncate(EXAMPLES);
            }
        }
        let notes = [self.notes(groups[Fate::Merged as usize].0), selection.notes].concat();
        let count = |(fate, (rows, best)): (Fate, (u32, Vec<usize>))| {
            let examples = best.into_iter().map(|row| self.name(row).to_owned()).collect();
            (rows > 0).then_some(FateCount { fate, rows, examples })
        };
        let fates = FATES.into_iter().zip(groups).filter_map(count).collect();
        let (rows, is_list) = (self.fates.len() as u32, selection.is_list);
        InputReport { rows, fates, is_list, steps: selection.steps, notes, ..self.data.report }
    }

    fn notes(&self, merged: u32) -> Vec<String> {
        let mut notes = self.data.report.notes.clone();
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

/// Works out on all threads those meanings that take no allocation, which is nearly all.
fn foresee(data: &DataSet, lookup: &Lookup, gene_count: u32) -> Vec<Meaning> {
    let meaning = |number| {
        let name = data.names.get(number);
        let resolution = lookup.foresee(name);
        let number = match resolution {
            Some(Resolution { gene: Some(gene), .. }) => gene.0,
            Some(resolution) if lookup.keeps_name(name, &resolution) => gene_count + number,
            _ => NONE,
        };
        Meaning { resolution, number }
    };
    (0..data.names.len() as u32).into_par_iter().with_min_len(1024).map(meaning).collect()
}
