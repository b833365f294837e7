//! Judges how a table lays out its sets or lists of genes.

use std::collections::BTreeSet;

use crate::Result;
use crate::inputs::format::has_extension;
use crate::inputs::identifiers::{Kind, Mapper, gene_column, is_gene_heading};
use crate::inputs::text::{Table, find_column, heading_key, is_comment, is_missing, parse_number};

/// What a column option takes to say that no column has that role.
pub(in crate::inputs) const NO_COLUMN: &str = "none";

pub(in crate::inputs) struct Layout {
    pub header: Vec<String>,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::inputs) enum Shape {
    /// One list, with genes in every cell.
    Loose,
    /// A gene in each row, and perhaps the name of its set. NEArender's files are like this.
    Long { gene: usize, set: Option<usize> },
    /// A list in each column, under its name.
    Wide,
    /// A set in each row: its name, usually a description, and its genes.
    Gmt { has_description: bool },
}

/// Whether a heading says that the column tells lists apart.
pub(in crate::inputs) fn is_list_heading(heading: &str) -> bool {
    const KEYS: &str = "cluster clusterid group contrast comparison condition celltype sample \
                        list set setname geneset gsname module term pathway";
    let key = heading_key(heading);
    KEYS.split(' ').any(|known| known == key)
}

impl Layout {
    /// Judges the layout, and consumes any header. The user may have named columns.
    pub fn take(
        table: &mut Table,
        mapper: &Mapper,
        gene: Option<&str>,
        set: Option<&str>,
    ) -> Result<Self> {
        let is_named = gene.is_some() || set.is_some_and(|set| set != NO_COLUMN);
        if !is_named && let Some(shape) = gmt(table, mapper)? {
            return Ok(Self { header: Vec::new(), shape });
        }
        let header = match header_row(table.head(), mapper, [gene, set])? {
            Some(row) => table.take_header(row)?,
            None => Vec::new(),
        };
        let (file, rows) = (table.file(), table.sample());
        let width = table.width();
        let profiles = (0..width).map(|column| Profile::of(&rows, column, mapper));
        let profiles: Vec<Profile> = profiles.collect::<Result<_>>()?;
        if !is_named && let Some(shape) = spread(&header, &rows, &profiles) {
            return Ok(Self { header, shape });
        }
        if !is_named && are_unlike_lists(&header, &rows, &profiles, mapper)? {
            return Ok(Self { header, shape: Shape::Wide });
        }

        let find = |name| find_column(file, &header, width, name);
        let set_column = match set {
            Some(NO_COLUMN) => None,
            Some(name) => Some(find(name)?),
            None => {
                header.iter().position(|heading| is_list_heading(heading)).filter(|_| width > 1)
            }
        };
        let gene = match gene {
            Some(name) => find(name)?,
            None => gene_column(file, &header, &rows, set_column.as_slice(), mapper)?,
        };
        // Without a header, the last column of labels names the sets.
        let labels = (0..width).rfind(|&column| column != gene && profiles[column].holds_labels());
        let labels = labels.filter(|_| header.is_empty() && set.is_none() && width <= 3);
        let set = set_column.or(labels).filter(|&set| set != gene);
        Ok(Self { header, shape: Shape::Long { gene, set } })
    }
}

/// What the top of one column holds.
struct Profile {
    cells: usize,
    distinct: usize,
    genes: usize,
    kind: Option<Kind>,
    has_fractions: bool,
}

impl Profile {
    fn of(rows: &[&[String]], column: usize, mapper: &Mapper) -> Result<Self> {
        let cells = rows.iter().filter_map(|row| row.get(column)).filter(|cell| !is_missing(cell));
        let (genes, kind) = mapper.survey(cells.clone())?;
        Ok(Self {
            cells: cells.clone().count(),
            distinct: cells.clone().collect::<BTreeSet<_>>().len(),
            has_fractions: { cells }.any(|cell| is_fraction(cell)),
            genes,
            kind,
        })
    }

    fn holds_genes(&self) -> bool {
        self.genes * 4 > self.cells && self.distinct * 2 > self.cells
    }

    fn holds_labels(&self) -> bool {
        !self.holds_genes() && !self.has_fractions && self.distinct < self.cells
    }
}

fn is_fraction(cell: &str) -> bool {
    parse_number(cell).is_some_and(|number| number.fract() != 0.0)
}

fn is_ragged(rows: &[&[String]]) -> bool {
    rows.iter().any(|row| row.len() != rows[0].len())
}

/// The shape of a table whose genes are not confined to one column.
fn spread(header: &[String], rows: &[&[String]], profiles: &[Profile]) -> Option<Shape> {
    let filled: Vec<&Profile> = profiles.iter().filter(|profile| profile.cells > 0).collect();
    if filled.len() < 2 || header.iter().any(|heading| is_list_heading(heading)) {
        return None;
    }
    // Two kinds of identifier side by side are one list, not two.
    let is_all_genes = filled.iter().all(|one| one.holds_genes() && one.kind == filled[0].kind);
    if header.is_empty() {
        let sum = |count: fn(&Profile) -> usize| filled.iter().copied().map(count).sum::<usize>();
        let is_mostly_genes = sum(|one| one.genes) * 2 > sum(|one| one.cells);
        let is_loose = rows.len() == 1 || is_all_genes || is_mostly_genes && is_ragged(rows);
        return is_loose.then_some(Shape::Loose);
    }
    let describing = header.iter().filter(|heading| describes_one_list(heading)).count();
    (is_all_genes && describing < 2).then_some(Shape::Wide)
}

/// Whether a column names the same genes as the gene column does.
pub(in crate::inputs) fn restates(
    rows: &[&[String]],
    gene: Option<usize>,
    column: usize,
    mapper: &Mapper,
) -> Result<bool> {
    for row in rows {
        if let (Some(name), Some(other)) = (gene.and_then(|gene| row.get(gene)), row.get(column)) {
            let gene = mapper.peek(name)?.gene;
            if gene.is_some() && gene == mapper.peek(other)?.gene {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether headed columns are separate lists although their kinds of identifier differ, or some of
/// them hold names that are not known.
fn are_unlike_lists(
    header: &[String],
    rows: &[&[String]],
    profiles: &[Profile],
    mapper: &Mapper,
) -> Result<bool> {
    // Numbers may be ranks, and words with spaces are remarks.
    let is_name =
        |cell: &String| is_missing(cell) || parse_number(cell).is_none() && !cell.contains(' ');
    let lists: Vec<usize> =
        (0..profiles.len()).filter(|&column| profiles[column].holds_genes()).collect();
    let fits = lists.len() > 1
        && !header.is_empty()
        && !header.iter().any(|heading| is_list_heading(heading) || describes_one_list(heading))
        && !profiles.iter().any(Profile::holds_labels)
        && rows.iter().all(|row| row.iter().all(is_name));
    if !fits {
        return Ok(false);
    }
    for &column in &lists[1..] {
        if restates(rows, Some(lists[0]), column, mapper)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// "up_genes" names a list, whereas "gene" and "previous symbol" describe one.
fn describes_one_list(heading: &str) -> bool {
    is_gene_heading(heading) && !heading_key(heading).contains("genes")
}

fn gmt(table: &Table, mapper: &Mapper) -> Result<Option<Shape>> {
    let rows = table.sample();
    let (named_as_genes, _) = mapper.survey(rows.iter().map(|row| &row[0]))?;
    let members = rows.iter().flat_map(|row| row.iter().skip(2).take(6));
    let members = members.filter(|cell| !is_missing(cell));
    let (genes, kind) = mapper.survey(members.clone())?;

    // A description may repeat the set's name, which may be a gene's, or may give its size.
    let seconds = rows.iter().filter_map(|row| row.get(1).filter(|&second| *second != row[0]));
    let (second_genes, second_kind) = mapper.survey(seconds.filter(|cell| !is_missing(cell)))?;
    let has_description = second_genes * 2 <= rows.len() || kind.is_some() && second_kind != kind;

    let is_table = members.clone().any(|cell| is_fraction(cell) || is_gene_heading(cell));
    let ids: BTreeSet<&String> = rows.iter().map(|row| &row[0]).collect();
    let has_set_names = named_as_genes == 0
        || has_description && (is_ragged(&rows) || named_as_genes * 2 < rows.len());
    // Genes of another species are recognised only if the network has them.
    let is_long = is_ragged(&rows) && table.width() > 20 && genes > 0;
    let fits = (genes * 4 > members.count() || is_long)
        && !is_table
        && ids.len() * 2 > rows.len()
        && has_set_names;
    Ok((fits || has_extension(table.file(), "gmt")).then_some(Shape::Gmt { has_description }))
}

/// The row of headings, which lies above the first gene.
fn header_row(
    head: &[Vec<String>],
    mapper: &Mapper,
    named: [Option<&str>; 2],
) -> Result<Option<usize>> {
    const TITLE_ROWS: usize = 20;
    let is_heading = |cell: &String| {
        let is_named = named.contains(&Some(cell)) && parse_number(cell).is_none();
        // "x" heads a vector that R wrote, and "SET" in capitals is a gene.
        let is_vector =
            cell == "x" && head[0].len() <= 2 && head[0].ends_with(std::slice::from_ref(cell));
        is_named || is_vector || is_gene_heading(cell) || is_list_heading(cell) && cell != "SET"
    };
    let mut above = 0;
    for row in head {
        let (genes, _) = mapper.survey(row.iter().filter(|cell| !is_heading(cell)))?;
        let opens_with_headings = above == 0 && row.iter().any(is_heading) && genes * 2 < row.len();
        if genes > 0 && !is_comment(&row[0]) && !opens_with_headings {
            break;
        }
        above += 1;
    }
    let is_remark = |row: &[String]| is_comment(&row[0]) && row[0].contains(' ');
    let has_heading = |row: &Vec<String>| row.iter().any(is_heading) && !is_remark(row);
    if let Some(row) = head[..above.min(TITLE_ROWS)].iter().rposition(has_heading) {
        return Ok(Some(row));
    }

    let (Some(row), Some(first)) = (above.checked_sub(1), head.get(above)) else { return Ok(None) };
    let cells = &head[row];
    let recurs = |cell: &String| head[above..].iter().flatten().any(|other| other == cell);
    let is_value =
        |cell: &String| !cell.is_empty() && (recurs(cell) || parse_number(cell).is_some());
    // One unknown word above a single column may be a gene, and is accounted for as one.
    let is_header = !is_comment(&cells[0])
        && (cells.len() > 1 || cells[0].contains(' ') && mapper.genes_in(&cells[0])?.is_none())
        && cells.len() + 1 >= first.len()
        && (cells[0].is_empty() || !cells.iter().take(TITLE_ROWS).any(is_value));
    Ok(is_header.then_some(row))
}
