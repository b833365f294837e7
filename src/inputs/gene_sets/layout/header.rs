//! Finds the header of a table of sets or lists.

use super::profile::{Profile, lists};
use crate::Result;
use crate::inputs::identifiers::{Mapper, is_gene_heading};
use crate::inputs::text::{Table, heading_key, is_comment, is_missing, parse_number};

/// A title may take this many rows above the header.
const TITLE_ROWS: usize = 20;

/// What stands above the genes, with its place in the table's head.
#[derive(Clone, Copy)]
pub(super) enum Top {
    Nothing,
    Title(usize),
    Header(usize),
    /// A header that names several columns of genes, perhaps the first among them.
    Lists {
        row: usize,
        is_first_named: bool,
    },
}

/// Whether a heading says that the column tells lists apart.
pub(in crate::inputs) fn is_list_heading(heading: &str) -> bool {
    const KEYS: &str = "cluster clusterid group contrast comparison condition celltype sample \
                        list set setname geneset gsname module term pathway";
    let key = heading_key(heading);
    KEYS.split(' ').any(|known| known == key)
}

/// Whether a word names a list, although it may also be a gene's alias, as UP is of UPP1.
fn is_list_name(cell: &str) -> bool {
    const KEYS: &str = "up down upregulated downregulated deg degs hits";
    KEYS.split(' ').any(|known| known.eq_ignore_ascii_case(cell))
}

/// The last row above the first gene. The user may have named some headings.
pub(super) fn find(table: &Table, mapper: &Mapper, named: [Option<&str>; 2]) -> Result<Top> {
    let head = table.head();
    let is_heading = |cell: &String| {
        let is_named = named.contains(&Some(cell)) && parse_number(cell).is_none();
        // "x" heads a vector that R wrote, and "SET" in capitals is a gene.
        let is_vector =
            cell == "x" && head[0].len() <= 2 && head[0].ends_with(std::slice::from_ref(cell));
        is_named || is_vector || is_gene_heading(cell) || is_list_heading(cell) && cell != "SET"
    };
    let mut above: usize = 0;
    for row in head {
        let others = row.iter().filter(|cell| !is_heading(cell) && !is_list_name(cell));
        let (genes, _) = mapper.survey(others)?;
        let opens_with_headings = above == 0 && row.iter().any(is_heading) && genes * 2 < row.len();
        if genes > 0 && !is_comment(&row[0]) && !opens_with_headings {
            break;
        }
        above += 1;
    }
    // What looks like the first gene may be the name of a list.
    for row in above.saturating_sub(1)..head.len().min(above + 1) {
        if let [first, _, ..] = named_lists(table, row, mapper)?[..] {
            return Ok(Top::Lists { row, is_first_named: first == 0 });
        }
    }

    let is_remark = |row: &[String]| is_comment(&row[0]) && row[0].contains(' ');
    let has_heading = |row: &Vec<String>| row.iter().any(is_heading) && !is_remark(row);
    if let Some(row) = head[..above.min(TITLE_ROWS)].iter().rposition(has_heading) {
        return Ok(Top::Header(row));
    }
    let (Some(row), Some(first)) = (above.checked_sub(1), head.get(above)) else {
        return Ok(Top::Nothing);
    };
    let cells = &head[row];
    let is_value = |cell: &String| recurs(cell, &head[above..]) || parse_number(cell).is_some();
    // One unknown word above a single column may be a gene, and is accounted for as one.
    let is_title = cells[0].contains(' ') && mapper.genes_in(&cells[0])?.is_none();
    if cells.len() == 1 && is_title && !is_comment(&cells[0]) {
        return Ok(Top::Title(row));
    }
    let is_header = !is_comment(&cells[0])
        && (cells.len() > 1 || is_list_name(&cells[0]))
        && cells.len() + 1 >= first.len()
        && (cells[0].is_empty() || !cells.iter().take(TITLE_ROWS).any(is_value));
    Ok(if is_header { Top::Header(row) } else { Top::Nothing })
}

fn recurs(cell: &str, rows: &[Vec<String>]) -> bool {
    !cell.is_empty() && rows.iter().flatten().any(|other| other == cell)
}

/// The columns of genes that a row stands over, if it is written like none of them.
fn named_lists(table: &Table, row: usize, mapper: &Mapper) -> Result<Vec<usize>> {
    let (cells, below) = (&table.head()[row], &table.head()[row + 1..]);
    let rows: Vec<&[String]> =
        below.iter().filter(|row| !is_comment(&row[0])).map(Vec::as_slice).collect();
    if is_comment(&cells[0]) || rows.iter().any(|row| row.len() > cells.len() + 1) {
        return Ok(Vec::new());
    }
    let profiles = Profile::of_each(&rows, cells.len(), mapper)?;
    let mut lists = lists(&profiles, mapper);
    lists.retain(|&column| !is_missing(&cells[column]));
    let mut genes = 0;
    for &column in &lists {
        let gene = mapper.recognise(&cells[column])?;
        if gene.is_some_and(|gene| profiles[column].is_like(gene)) {
            return Ok(Vec::new());
        }
        genes += usize::from(gene.is_some());
    }
    // A typed list may change its kind of identifier from line to line, and so may a GMT file,
    // whose rows start with a name and often with the same description.
    let may_be_set = !cells[0].is_empty() && !profiles[0].holds_genes() && !profiles[0].is_count;
    let is_set = may_be_set
        && (cells.get(1).is_some_and(|cell| recurs(cell, below))
            || rows.iter().any(|row| row.len() > cells.len())
            || is_list_heading(&cells[0]));
    let is_genes = (may_be_set || table.is_typed()) && genes * 2 > lists.len();
    Ok(if is_set || is_genes { Vec::new() } else { lists })
}
