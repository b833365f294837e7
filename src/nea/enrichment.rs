//! The whole job: reads the inputs, scores them, and keeps what is needed to explain any cell.

use std::sync::Arc;

use rayon::prelude::*;

use super::matrices::{Matrices, Statistic};
use super::options::{NeaOptions, SizeOptions};
use super::overlap::add_overlap;
use super::result::*;
use super::rewiring::add_rewiring;
use super::scoring::score_with;
use super::{altered, links};
use crate::analysis::AnalyzeOptions;
use crate::inputs::cohort::{SampleSets, read_annotations};
use crate::inputs::{DataSource, GeneSetOptions, Loaded, builtin};
use crate::model::{Gene, GeneSet, GeneSets, Network};
use crate::wording::grouped;
use crate::{Engine, Error, Host, Result};

/// What a pair of sets takes with every statistic, and while it is written out.
const BYTES_PER_PAIR: u64 = 128;

const DESCRIPTIVE: &str = "These scores are descriptive. The sets were chosen for being connected, \
    so they have more links than random sets do, and their p-values are not error rates.";

/// The outcome of a network enrichment analysis.
#[derive(Debug, Clone)]
pub struct Enrichment {
    /// What the rows and columns are.
    pub report: NeaReport,
    /// The statistics.
    pub matrices: Matrices,
    pub(super) network: Arc<Network>,
    pub(super) altered: Arc<GeneSets>,
    pub(super) functional: Arc<GeneSets>,
    pub(super) picked: Option<SampleSets>,
}

impl Engine {
    /// Scores altered sets against functional sets by the network's links between them.
    pub fn nea(&mut self, host: &dyn Host, options: &NeaOptions) -> Result<Enrichment> {
        self.nea_with(host, options, &mut |_| {})
    }

    /// As [`Self::nea`], for a caller that copies the matrices: `early` gets those that are final
    /// while the pool works on the rest.
    pub(crate) fn nea_with(
        &mut self,
        host: &dyn Host,
        options: &NeaOptions,
        early: &mut dyn FnMut(&Matrices),
    ) -> Result<Enrichment> {
        options.check()?;
        let mut options = options.clone();
        let seed = options.seed.fix()?;
        let loaded = self.network_with_edges(host, &options.network)?;
        let network = &*loaded.value;
        let (functional, source, set_notes) = match options.single_genes {
            true => single_genes(&loaded),
            false => self.functional_sets(host, &loaded, &options.gene_sets, &options.sizes)?,
        };
        let altered = altered::read(&mut self.inputs, host, &loaded, &options, seed)?;
        let (rows, columns) = (&functional.sets, &altered.sets.sets);
        check_room(host, rows.len(), columns.len())?;
        let mut notes = [altered.notes, set_notes, loaded.notes.clone()].concat();
        notes.splice(..0, options.descriptive.then(|| DESCRIPTIVE.into()));
        let annotations = match &options.annotations {
            Some(file) => read_annotations(host, file, columns, &mut notes)?,
            None => Vec::new(),
        };

        let mut matrices = score_with(host, network, columns, rows, early)?;
        if options.overlap {
            let genes = network.gene_count();
            add_overlap(&mut matrices, genes, &altered.sets, &functional, options.universe)?;
        }
        if options.rewirings > 0 {
            add_rewiring(&mut matrices, host, network, columns, rows, options.rewirings, seed)?;
        }

        let (summary, per_row, per_column) = tally(&matrices);
        notes.extend(untestable("altered", columns, matrices.altered_degrees()));
        notes.extend(untestable("functional", rows, matrices.functional_degrees()));
        let report = NeaReport {
            format_version: NEA_FORMAT_VERSION,
            version: env!("CARGO_PKG_VERSION").into(),
            options,
            summary,
            statistics: matrices.statistics().collect(),
            functional_sets: summaries(rows, per_row),
            altered_sets: summaries(columns, per_column),
            annotations,
            network: loaded.source.clone(),
            gene_sets: source,
            notes,
        };
        let (network, picked) = (loaded.value.clone(), altered.picked);
        Ok(Enrichment { report, matrices, network, altered: altered.sets, functional, picked })
    }

    pub(super) fn network_with_edges(
        &mut self,
        host: &dyn Host,
        options: &crate::inputs::NetworkOptions,
    ) -> Result<Arc<Loaded<Network>>> {
        let loaded = self.inputs.network(host, options)?;
        match loaded.value.edge_count() {
            1.. => Ok(loaded),
            0 => Err(Error::in_file(&options.network, "no edge joins two different genes")),
        }
    }

    /// The gene sets within the size limits. A user's own file has none by default.
    pub(super) fn functional_sets(
        &mut self,
        host: &dyn Host,
        network: &Loaded<Network>,
        options: &GeneSetOptions,
        sizes: &SizeOptions,
    ) -> Result<(Arc<GeneSets>, DataSource, Vec<String>)> {
        let loaded = self.inputs.gene_sets(host, network, options)?;
        let usual = builtin::is_gene_sets(&options.gene_sets).then(AnalyzeOptions::default);
        let least = sizes.min_set_size.or(usual.as_ref().map(|o| o.min_set_size)).unwrap_or(0);
        let most = sizes.max_set_size.or(usual.map(|o| o.max_set_size)).unwrap_or(u32::MAX);
        let fits = |set: &&GeneSet| (least..=most).contains(&(set.size() as u32));

        let (mut sets, mut notes) = (loaded.value.clone(), loaded.notes.clone());
        let (all, kept) = (sets.sets.len(), sets.sets.iter().filter(fits).count());
        let limits = match most {
            u32::MAX => format!("at least {least} genes"),
            _ => format!("{least} to {most} genes"),
        };
        if kept == 0 {
            return Err(Error::in_file(&options.gene_sets, format!("no gene set has {limits}")));
        }
        if kept < all {
            notes.push(format!("Of {all} gene sets, the {kept} with {limits} were tested."));
            let kept = sets.sets.iter().filter(fits).cloned().collect();
            sets = Arc::new(GeneSets {
                sets: kept,
                outsiders: sets.outsiders.clone(),
                ontology: None,
            });
        }
        Ok((sets, loaded.source.clone(), notes))
    }
}

impl Enrichment {
    /// The genes and links behind one cell.
    pub fn cell(&self, row: usize, column: usize) -> Result<CellLinks> {
        let (Some(functional), Some(altered)) =
            (self.functional.sets.get(row), self.altered.sets.get(column))
        else {
            return Err(Error::Usage(format!("there is no cell in row {row}, column {column}")));
        };
        let (altered, functional) = (&altered.genes, &functional.genes);
        let links = links::between(&self.network, altered, functional);
        let shared = altered.iter().copied().filter(|gene| functional.binary_search(gene).is_ok());
        let mut genes: Vec<Gene> = links.iter().flat_map(|&(a, f)| [a, f]).chain(shared).collect();
        genes.sort_unstable();
        genes.dedup();
        let position = |gene: Gene| genes.partition_point(|&other| other < gene) as u32;
        let describe = |gene: &Gene| LinkedGene {
            id: self.network.name(*gene).into(),
            symbol: self.network.symbol(*gene).into(),
            altered: altered.binary_search(gene).is_ok(),
            functional: functional.binary_search(gene).is_ok(),
        };
        Ok(CellLinks {
            links: links.iter().map(|&(a, f)| (position(a), position(f))).collect(),
            genes: genes.iter().map(describe).collect(),
        })
    }

    /// The row and column of every significant cell, by increasing calibrated p.
    pub fn significant(&self) -> Vec<(usize, usize)> {
        let [p, q] =
            [Statistic::P, Statistic::Q].map(|statistic| &self.matrices.stored[&statistic]);
        let mut cells: Vec<usize> = (0..q.len()).filter(|&cell| q[cell] < SIGNIFICANCE).collect();
        cells.sort_by(|&a, &b| p[a].total_cmp(&p[b]));
        let columns = self.matrices.columns();
        cells.into_iter().map(|cell| (cell / columns, cell % columns)).collect()
    }
}

fn single_genes(loaded: &Loaded<Network>) -> (Arc<GeneSets>, DataSource, Vec<String>) {
    let network = &loaded.value;
    let sets = network.genes().filter(|&gene| network.degree(gene) > 0).map(|gene| GeneSet {
        id: network.name(gene).into(),
        name: network.symbol(gene).into(),
        genes: vec![gene],
        outside: Vec::new(),
    });
    let source = DataSource { name: "single genes".into(), ..Default::default() };
    (Arc::new(GeneSets { sets: sets.collect(), ..Default::default() }), source, Vec::new())
}

fn check_room(host: &dyn Host, rows: usize, columns: usize) -> Result<()> {
    let (pairs, most) = (rows as u64 * columns as u64, host.free_memory() / BYTES_PER_PAIR);
    if pairs <= most {
        return Ok(());
    }
    Err(Error::no_room(
        format!("{rows} functional sets by {columns} altered sets, {} pairs,", grouped(pairs)),
        format!("choose fewer gene sets, or filter the samples, for at most {}", grouped(most)),
    ))
}

/// The summary, and the significant cells of each row and of each column.
fn tally(matrices: &Matrices) -> (NeaSummary, Vec<u32>, Vec<u32>) {
    let [q, chi_q] = [Statistic::Q, Statistic::ChiQ].map(|statistic| &matrices.stored[&statistic]);
    let called = |q: &[f64]| q.iter().map(|&q| u32::from(q < SIGNIFICANCE)).sum::<u32>();
    let columns = matrices.columns().max(1);
    let count_by_line = || {
        let mut per_column = vec![0; matrices.columns()];
        let per_row: Vec<u32> = q.chunks(columns).map(called).collect();
        for (row, _) in q.chunks(columns).zip(&per_row).filter(|&(_, &hits)| hits > 0) {
            per_column.iter_mut().zip(row).for_each(|(n, &q)| *n += u32::from(q < SIGNIFICANCE));
        }
        (per_row, per_column)
    };
    let ((per_row, per_column), significant_by_chi) =
        rayon::join(count_by_line, || chi_q.par_chunks(1 << 16).map(called).sum());
    let testable = |degrees: &[u32]| degrees.iter().filter(|&&sum| sum > 0).count() as u32;
    let summary = NeaSummary {
        network_edges: matrices.edges,
        tests: testable(matrices.functional_degrees()) * testable(matrices.altered_degrees()),
        significant: per_row.iter().sum(),
        significant_by_chi,
    };
    (summary, per_row, per_column)
}

fn summaries(sets: &[GeneSet], significant: Vec<u32>) -> Vec<SetSummary> {
    let summary = |(set, significant): (&GeneSet, u32)| SetSummary {
        id: set.id.clone(),
        name: set.name.clone(),
        size: set.size() as u32,
        network_genes: set.genes.len() as u32,
        significant,
    };
    sets.iter().zip(significant).map(summary).collect()
}

fn untestable(kind: &str, sets: &[GeneSet], degrees: &[u32]) -> Option<String> {
    let mut lacking = sets.iter().zip(degrees).filter(|&(_, &sum)| sum == 0);
    let (first, _) = lacking.next()?;
    let which = match lacking.count() {
        0 => format!("The {kind} set {} has", first.id),
        others => format!("{} {kind} sets, such as {}, have", others + 1, first.id),
    };
    Some(format!("{which} no gene with an edge in the network, and so no test."))
}
