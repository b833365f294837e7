//! The significant genes of a result table, as one set or a set for each of its clusters.

use super::SampleSets;
use crate::inputs::format::has_extension;
use crate::inputs::identifiers::Names;
use crate::inputs::{Inputs, Loaded, ScoreOptions};
use crate::model::Network;
use crate::{Host, Result};

/// The sets and notes, if the file has p-values. Read as a list, it would give every measured gene.
pub(crate) fn read_result_table(
    inputs: &mut Inputs,
    host: &dyn Host,
    network: &Loaded<Network>,
    file: &str,
    threshold: f64,
    gene_column: Option<String>,
) -> Result<Option<(SampleSets, Vec<String>)>> {
    if has_extension(file, "gmt") {
        return Ok(None);
    }
    let mut options =
        ScoreOptions { scores: file.into(), threshold, gene_column, ..Default::default() };
    let columns = inputs.preview(host, network, &options)?.columns;
    let Some(column) = columns.q.or(columns.p) else { return Ok(None) };
    let (_, report) = inputs.scores(host, network, &options)?;

    let lists: Vec<Option<String>> = match report.lists.is_empty() {
        true => vec![None],
        false => report.lists.into_iter().map(Some).collect(),
    };
    let (mut genes, mut sets) = (Names::default(), SampleSets::default());
    for list in lists {
        sets.samples.push(list.clone().unwrap_or_else(|| "significant".into()));
        options.list = list;
        let rows = inputs.rows(host, network, &options)?;
        let active = rows.iter().filter(|row| row.active);
        sets.members.push(active.map(|row| genes.intern(&row.name)).collect());
    }
    sets.genes = genes.iter().map(String::from).collect();
    let note = format!(
        "{file} is a result table: by its column {column}, genes with an adjusted p below {threshold:?} were taken."
    );
    Ok(Some((sets, vec![note])))
}
