//! Finds the column of a table that names genes.

use std::cmp::Reverse;

use super::Mapper;
use crate::inputs::text::{heading_key, is_missing, parse_number};
use crate::wording;
use crate::{Error, Result};

/// Whether a heading says that genes stand below it.
pub(crate) fn is_gene_heading(heading: &str) -> bool {
    const WORDS: [&str; 9] =
        ["gene", "symbol", "ensembl", "entrez", "uniprot", "hgnc", "hugo", "protein", "accession"];
    const NAMES: [&str; 9] =
        ["id", "ids", "name", "names", "identifier", "feature", "ensg", "rownames", "node"];
    let key = heading_key(heading);
    // A digit makes it a name, such as "gene12" in a made-up data set.
    !key.ends_with(|c: char| c.is_ascii_digit())
        && (WORDS.iter().any(|word| key.contains(word)) || NAMES.contains(&key.as_str()))
}

/// The column of genes, among those not `taken` by another role.
///
/// Of several, the one that needs no conversion wins, then the one headed as genes, then the
/// first. Counts only decide which are in the running, so the order of rows hardly matters.
pub(crate) fn gene_column(
    file: &str,
    header: &[String],
    rows: &[&[String]],
    taken: &[usize],
    mapper: &Mapper,
) -> Result<usize> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let mut candidates = Vec::new();
    for column in (0..width).filter(|column| !taken.contains(column)) {
        let cells = rows.iter().filter_map(|row| row.get(column)).filter(|cell| !is_missing(cell));
        let heading = header.get(column).map_or("", String::as_str);
        let is_headed = is_gene_heading(heading);
        let numbers: Option<Vec<f64>> = cells.clone().map(|cell| parse_number(cell)).collect();
        // Counts, positions and row numbers all pass for Entrez identifiers.
        let is_plausible = numbers.as_ref().is_none_or(|numbers| {
            let is_count = numbers.len() > 2 && numbers.windows(2).all(|n| n[1] == n[0] + 1.0);
            let is_whole = !numbers.is_empty() && numbers.iter().all(|n| n.fract() == 0.0);
            is_whole && (is_headed || column == 0) && (!is_count || mapper.lookup.is_numbered)
        });
        if is_plausible {
            let (genes, kind) = mapper.survey(cells)?;
            let is_own_kind = kind == Some(mapper.lookup.kind);
            let is_doubtful = numbers.is_some() && !is_headed;
            candidates
                .push((genes, (is_doubtful, Reverse(is_own_kind), Reverse(is_headed), column)));
        }
    }
    let sure = candidates.iter().filter(|(_, (is_doubtful, ..))| !is_doubtful);
    let most = sure.map(|&(genes, _)| genes).max().unwrap_or(0);
    let running = candidates.iter().filter(|&&(genes, (.., Reverse(is_headed), column))| {
        genes * 2 >= most && (genes > 0 || is_headed || column == 0 || candidates.len() == 1)
    });
    let best = running.map(|&(_, rank)| rank).min().or(candidates.first().map(|&(_, rank)| rank));
    best.map(|(.., column)| column).ok_or_else(|| {
        let Some(first) = rows.first() else { return Error::in_file(file, "it has no genes") };
        let first = wording::listed(*first, 10);
        Error::in_file(file, format!("no column names genes; its first row is {first}"))
    })
}
