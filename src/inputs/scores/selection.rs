//! Decides which genes are active, and over which genes they are shuffled.

use std::collections::BTreeSet;

use super::account::Account;
use crate::inputs::{Direction, FilterStep, ScoreOptions};
use crate::model::{Measurement, Network, Scores};
use crate::wording::{counted, grouped};
use crate::{Error, Result};

/// A table with no adjusted p-value above this was cut to its significant rows.
const USUAL_CUT: f64 = 0.05;
/// The same for DESeq2's default cut, which a handful of rows may stay under by chance.
const LOOSE_CUT: (f64, usize) = (0.1, 50);

pub(super) struct Selection {
    /// For each row of the data set.
    pub is_active: Vec<bool>,
    pub is_list: bool,
    pub steps: Vec<FilterStep>,
    pub notes: Vec<String>,
}

pub(super) fn check(options: &ScoreOptions) -> Result<()> {
    let fault = if !(options.threshold > 0.0 && options.threshold <= 1.0) {
        format!("the threshold must be above 0 and at most 1, not {}", options.threshold)
    } else if options.min_fold_change.is_some_and(|least| !(0.0..f64::INFINITY).contains(&least)) {
        "the minimum fold change must be 0 or more; the direction chooses up or down".into()
    } else if options.top == Some(0) {
        "the number of top genes must be at least 1".into()
    } else {
        return Ok(());
    };
    Err(Error::Usage(fault))
}

pub(super) fn uses_fold_change(options: &ScoreOptions) -> bool {
    options.min_fold_change.is_some() || options.direction != Direction::Both
}

impl Selection {
    pub fn new(account: &Account, options: &ScoreOptions) -> Result<Self> {
        let (data, file) = (&account.data, &options.scores);
        let entries = &data.entries;
        if uses_fold_change(options) && data.report.columns.fold_change.is_none() {
            let need = "a minimum fold change or a direction needs a column of log2 fold changes";
            return Err(Error::in_file(file, format!("{need}; name the fold-change column")));
        }
        if options.top.is_some() && !data.has_p_values {
            return Err(Error::in_file(
                file,
                "a plain list has no p-values to take the top genes by",
            ));
        }
        let is_active = vec![false; entries.len()];
        let mut this = Self { is_active, is_list: true, steps: Vec::new(), notes: Vec::new() };
        let mut rows = Vec::with_capacity(entries.len());
        rows.extend(account.genes());
        this.step("Rows", entries.len());
        if data.has_p_values {
            this.step("With a p-value", entries.iter().filter(|entry| !entry.q.is_nan()).count());
            let highest = rows.iter().map(|&row| entries[row].q).fold(0.0, f64::max);
            let cut = if rows.len() >= LOOSE_CUT.1 { LOOSE_CUT.0 } else { USUAL_CUT };
            this.is_list = highest <= cut || highest < options.threshold;
            if this.is_list {
                this.notes.push(format!(
                    "{file} holds significant genes only, so it was treated as a plain list; \
                     a table of all measured genes gives a better test."
                ));
            }
        }
        this.step("Distinct genes", rows.len());

        if data.has_p_values && options.top.is_none() {
            rows.retain(|&row| entries[row].q < options.threshold);
            this.step(format!("Adjusted p below {:?}", options.threshold), rows.len());
        }
        if let Some(least) = options.min_fold_change {
            rows.retain(|&row| entries[row].fold_change.abs() >= least);
            this.step(format!("Log2 fold change of at least {least} either way"), rows.len());
        }
        if options.direction != Direction::Both {
            let sign = if options.direction == Direction::Up { 1.0 } else { -1.0 };
            rows.retain(|&row| entries[row].fold_change * sign > 0.0);
            this.step(format!("Going {}", options.direction), rows.len());
        }
        if let Some(top) = options.top.map(|top| top as usize) {
            rows.sort_unstable_by(|&a, &b| account.compare(a, b));
            let p_values = |row: &usize| [entries[*row].q, entries[*row].p].map(f64::to_bits);
            if top < rows.len() && p_values(&rows[top - 1]) == p_values(&rows[top]) {
                let rule = "the larger fold change, and then the name, decided";
                this.notes.push(format!("Genes tie at the end of the top {top}: {rule}."));
            }
            rows.truncate(top);
            this.step(format!("The top {top}"), rows.len());
        }
        let going =
            |sign: f64| rows.iter().filter(|&&row| entries[row].fold_change * sign > 0.0).count();
        if let (up @ 1.., down @ 1..) = (going(1.0), going(-1.0)) {
            let [up, down] = [up, down].map(|genes| grouped(genes as u64));
            this.notes.push(format!(
                "Active genes that go up ({up}) and down ({down}) are analysed together; the direction option takes only one kind."
            ));
        }
        this.step("In the network", rows.iter().filter_map(|&row| account.gene(row)).count());
        rows.into_iter().for_each(|row| this.is_active[row] = true);
        Ok(this)
    }

    fn step(&mut self, label: impl Into<String>, genes: usize) {
        self.steps.push(FilterStep { label: label.into(), genes: genes as u32 });
    }

    /// The genes to shuffle over: a table's own, or else the background's or the network's.
    pub fn scores(
        &mut self,
        account: &Account,
        background: Option<&Account>,
        network: &Network,
    ) -> Result<Scores> {
        let own = account.genes().map(|row| account.measurement(row, self.is_active[row]));
        if !self.is_list {
            let mut measurements = Vec::with_capacity(self.is_active.len());
            own.for_each(|measurement| measurements.push(measurement));
            return Ok(Scores { measurements, is_list: false });
        }
        let mut is_listed = vec![false; network.gene_count()];
        own.clone().filter_map(|own| own.gene).for_each(|gene| is_listed[gene.index()] = true);
        let inactive = |gene| Measurement { gene, ..Measurement::default() };
        let Some(background) = background else {
            let others = network.genes().filter(|gene| !is_listed[gene.index()]).map(Some);
            let measurements = own.filter(|own| own.gene.is_some()).chain(others.map(inactive));
            return Ok(Scores { measurements: measurements.collect(), is_list: true });
        };

        let outsiders: BTreeSet<&str> =
            account.genes().filter_map(|row| account.outsider(row)).collect();
        let others = background.genes().filter(|&row| match background.gene(row) {
            Some(gene) => !is_listed[gene.index()],
            None => background.outsider(row).is_none_or(|name| !outsiders.contains(name)),
        });
        let measurements: Vec<Measurement> =
            own.chain(others.map(|row| inactive(background.gene(row)))).collect();
        let (file, total) = (&background.data.report.file, measurements.len());
        if measurements.iter().all(|measurement| measurement.active) {
            let advice = "it has no gene beyond the list; a background holds all measured genes";
            return Err(Error::in_file(file, advice));
        }
        let inside = measurements.iter().filter(|measurement| measurement.gene.is_some()).count();
        let added = total.saturating_sub(background.genes().count());
        let [total, inside] = [total, inside].map(|genes| grouped(genes as u64));
        self.notes.push(format!(
            "The list is shuffled over the {total} genes of {file}, {inside} of them in the network."
        ));
        if added > 0 {
            self.notes
                .push(format!("Added {} of the list that {file} lacks.", counted(added, "gene")));
        }
        Ok(Scores { measurements, is_list: true })
    }
}
