//! Sets and lists of genes in a table, laid out in any of the usual ways.

use std::collections::BTreeSet;

use super::{Collection, Label};
use crate::inputs::format::has_extension;
use crate::inputs::identifiers::{Mapper, Names, gene_column, is_gene_heading};
use crate::inputs::text::{Table, find_column, heading_key, is_comment, is_missing, parse_number};
use crate::inputs::{limits, wording};
use crate::{Error, Result};

pub(in crate::inputs) struct Layout {
    pub header: Vec<String>,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::inputs) enum Shape {
    /// One list, with a gene in every cell.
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
    const KEYS: [&str; 16] = [
        "cluster",
        "group",
        "contrast",
        "comparison",
        "list",
        "celltype",
        "condition",
        "set",
        "geneset",
        "module",
        "term",
        "pathway",
        "gsname",
        "sample",
        "clusterid",
        "setname",
    ];
    KEYS.contains(&heading_key(heading).as_str())
}

impl Layout {
    /// Judges the layout, and consumes any header. The user may have named columns.
    pub fn take(
        table: &mut Table,
        mapper: &Mapper,
        gene: Option<&str>,
        set: Option<&str>,
    ) -> Result<Self> {
        let is_named = gene.is_some() || set.is_some();
        if let Some(shape) = gmt(table, mapper)?.filter(|_| !is_named) {
            return Ok(Self { header: Vec::new(), shape });
        }
        let header = match header_row(table.head(), mapper, [gene, set])? {
            Some(row) => table.take_header(row)?,
            None => Vec::new(),
        };
        let (file, rows) = (table.file(), data(table.head()));
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0).max(header.len());
        let find = |name| find_column(file, &header, width, name);
        let profiles = (0..width).map(|column| Profile::of(&rows, column, mapper));
        let profiles: Vec<Profile> = profiles.collect::<Result<_>>()?;
        let filled = || (0..width).filter(|&column| profiles[column].cells > 0);

        let headings = |test: fn(&str) -> bool| header.iter().filter(|name| test(name)).count();
        let is_all_genes = filled().all(|column| profiles[column].holds_genes());
        let is_ragged = rows.iter().any(|row| row.len() != rows[0].len());
        let cells: usize = profiles.iter().map(|profile| profile.cells).sum();
        let is_mostly_genes =
            profiles.iter().map(|profile| profile.genes).sum::<usize>() * 2 > cells;
        if !is_named && filled().count() > 1 && headings(is_list_heading) == 0 {
            // Two kinds of identifier side by side are one list, not two.
            let is_one_kind = filled().all(|column| profiles[column].kind == profiles[0].kind);
            if header.is_empty()
                && (rows.len() == 1
                    || is_mostly_genes && (is_ragged || is_all_genes && is_one_kind))
            {
                return Ok(Self { header, shape: Shape::Loose });
            } else if is_all_genes
                && is_one_kind
                && headings(is_identifier_heading) < 2
                && !header.is_empty()
            {
                return Ok(Self { header, shape: Shape::Wide });
            }
        }

        let named_set = set.filter(|&name| name != "none").map(find).transpose()?;
        let by_heading = header.iter().position(|heading| is_list_heading(heading));
        let by_heading = by_heading.filter(|_| width > 1 && set.is_none());
        let gene = match gene {
            Some(name) => find(name)?,
            None => {
                let taken: Vec<usize> = named_set.or(by_heading).into_iter().collect();
                gene_column(file, &header, &rows, &taken, mapper)?
            }
        };
        // Without a header, the last column of labels names the sets.
        let by_content =
            filled().rfind(|&column| column != gene && profiles[column].holds_labels());
        let by_content = by_content.filter(|_| header.is_empty() && set.is_none() && width <= 3);
        let set = named_set.or(by_heading).or(by_content).filter(|&set| set != gene);
        Ok(Self { header, shape: Shape::Long { gene, set } })
    }
}

/// A heading for genes in general, unlike "up_genes", which names a list.
fn is_identifier_heading(heading: &str) -> bool {
    is_gene_heading(heading) && !heading_key(heading).contains("genes")
}

fn data(head: &[Vec<String>]) -> Vec<&[String]> {
    head.iter().filter(|row| !is_comment(&row[0])).map(Vec::as_slice).collect()
}

/// What the top of one column holds.
struct Profile {
    cells: usize,
    distinct: usize,
    genes: usize,
    fractions: usize,
    kind: Option<crate::inputs::identifiers::Kind>,
}

impl Profile {
    fn of(rows: &[&[String]], column: usize, mapper: &Mapper) -> Result<Self> {
        let cells = rows.iter().filter_map(|row| row.get(column)).filter(|cell| !is_missing(cell));
        let (genes, kind) = mapper.survey(cells.clone())?;
        let is_fraction = |cell: &&String| parse_number(cell).is_some_and(|x| x.fract() != 0.0);
        Ok(Self {
            cells: cells.clone().count(),
            distinct: cells.clone().collect::<BTreeSet<_>>().len(),
            fractions: cells.filter(is_fraction).count(),
            genes,
            kind,
        })
    }

    fn holds_genes(&self) -> bool {
        self.genes * 4 > self.cells && self.distinct * 2 > self.cells
    }

    fn holds_labels(&self) -> bool {
        !self.holds_genes() && self.fractions == 0 && self.distinct < self.cells
    }
}

fn gmt(table: &Table, mapper: &Mapper) -> Result<Option<Shape>> {
    let rows = data(table.head());
    let genes_among = |columns: std::ops::Range<usize>| {
        let cells = rows.iter().flat_map(|row| row.iter().take(columns.end).skip(columns.start));
        let cells = cells.filter(|cell| !is_missing(cell));
        Ok::<_, Error>((mapper.survey(cells.clone())?.0, cells.count()))
    };
    let (names, members) = (genes_among(0..1)?, genes_among(2..8)?);
    // A set's description may repeat its name, and that may be a gene's.
    let seconds = rows.iter().filter_map(|row| row.get(1).filter(|&second| *second != row[0]));
    let is_word = |cell: &&String| parse_number(cell).is_none() || members.0 == 0;
    let has_entrez = rows.iter().any(|row| row.get(2).is_some_and(|c| parse_number(c).is_some()));
    let seconds = seconds.filter(|cell| !is_missing(cell) && (has_entrez || is_word(cell)));
    let has_description = mapper.survey(seconds)?.0 * 2 <= rows.len();

    let ids: BTreeSet<&String> = rows.iter().map(|row| &row[0]).collect();
    let is_ragged = rows.iter().any(|row| row.len() != rows[0].len());
    let has_values = rows.iter().flat_map(|row| row.iter().skip(2).take(6)).any(|cell| {
        parse_number(cell).is_some_and(|x| x.fract() != 0.0) || is_gene_heading(cell) && !is_ragged
    });
    let fits = members.0 * 4 > members.1
        && !has_values
        && ids.len() * 2 > rows.len()
        && (names.0 == 0 || has_description && (is_ragged || names.0 * 2 < names.1));
    Ok((fits || has_extension(table.file(), "gmt")).then_some(Shape::Gmt { has_description }))
}

/// The row of headings: the last above the first gene, if it looks like one.
fn header_row(
    head: &[Vec<String>],
    mapper: &Mapper,
    named: [Option<&str>; 2],
) -> Result<Option<usize>> {
    let is_heading = |cell: &String| {
        let is_named = named.contains(&Some(cell)) && parse_number(cell).is_none();
        // "x" heads a vector that R wrote, and "SET" in capitals is a gene.
        is_named || is_gene_heading(cell) || cell == "x" || is_list_heading(cell) && cell != "SET"
    };
    let mut above = 0;
    for row in head {
        let words = row.iter().filter(|cell| !is_heading(cell));
        let genes = mapper.survey(words)?.0;
        let opens_with_heading = above == 0 && row.iter().any(is_heading) && genes * 2 < row.len();
        if !is_comment(&row[0]) && genes > 0 && !opens_with_heading {
            break;
        }
        above += 1;
    }
    let is_remark = |row: &[String]| is_comment(&row[0]) && row[0].contains(' ');
    let by_word = head[..above]
        .iter()
        .take(20)
        .rposition(|row| row.iter().any(is_heading) && !is_remark(row));
    // One unknown word above a single column may be a gene, and is accounted for as one.
    let by_place = above.checked_sub(1).filter(|&row| {
        let is_label = |cell: &String| head[above..].iter().flatten().any(|other| other == cell);
        let cells = &head[row];
        above < head.len()
            && !is_comment(&cells[0])
            && (cells.len() > 1 || cells[0].contains(' '))
            && cells.len() + 1 >= head[above].len()
            && !cells
                .iter()
                .any(|cell| !cell.is_empty() && (is_label(cell) || parse_number(cell).is_some()))
    });
    Ok(by_word.or(by_place))
}

/// Reads all the sets, in order of first sight.
pub(in crate::inputs) fn read(table: &mut Table, layout: &Layout) -> Result<Collection> {
    let file = table.file().to_owned();
    let mut sets = Sets { file: &file, ids: Names::default(), collection: Collection::default() };
    match layout.shape {
        Shape::Loose | Shape::Long { set: None, .. } => drop(sets.add(stem(&file), "")?),
        Shape::Wide => {
            for (column, heading) in (1..).zip(&layout.header) {
                sets.add(
                    &if heading.is_empty() { format!("{column}") } else { heading.clone() },
                    "",
                )?;
            }
        }
        _ => {}
    }
    while let Some(row) = table.next_row()? {
        if row.is_comment() {
            continue;
        }
        let line = row.line();
        match layout.shape {
            Shape::Loose => row.cells().try_for_each(|cell| sets.member(0, cell, line))?,
            Shape::Long { gene, set: None } => sets.member(0, row.get(gene), line)?,
            Shape::Long { gene, set: Some(column) } => {
                let set = match row.get(column) {
                    "" => return Err(row.error(column, "the name of the set or list is missing")),
                    id => sets.ids.find(id).map_or_else(|| sets.add(id, ""), Ok)?,
                };
                sets.member(set, row.get(gene), line)?;
            }
            Shape::Wide if row.len() > layout.header.len() => {
                let name = wording::quoted(row.get(row.len() - 1));
                return Err(row.error(row.len() - 1, format!("{name} stands under no heading")));
            }
            Shape::Wide => {
                (0..).zip(row.cells()).try_for_each(|(set, cell)| sets.member(set, cell, line))?;
            }
            Shape::Gmt { has_description } => {
                let set = sets.add(row.get(0), if has_description { row.get(1) } else { "" })?;
                for cell in row.cells().skip(1 + usize::from(has_description)) {
                    // Enrichr's older libraries give each gene a weight.
                    let weighted = cell.split_once(',').filter(|(_, w)| parse_number(w).is_some());
                    sets.member(set, weighted.map_or(cell, |(gene, _)| gene), line)?;
                }
            }
        }
    }
    if sets.collection.members.is_empty() {
        return Err(Error::in_file(&file, "it has no genes"));
    }
    Ok(sets.collection)
}

/// A file's name without its folders and extensions.
fn stem(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file).trim_end_matches(".gz");
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

struct Sets<'a> {
    file: &'a str,
    ids: Names,
    collection: Collection,
}

impl Sets<'_> {
    /// Starts a set. One that repeats an earlier name is told apart by its position.
    fn add(&mut self, id: &str, description: &str) -> Result<u32> {
        let set = self.ids.len();
        let mut distinct = id.to_owned();
        while self.ids.find(&distinct).is_some() || distinct.is_empty() {
            distinct += &format!(" ({})", set + 1);
        }
        let is_filler = is_missing(description) || description.starts_with("http");
        let name = if is_filler { &distinct } else { description }.chars().take(500).collect();
        self.ids.intern_within(&distinct, limits::SETS, self.file)?;
        self.collection.labels.push(Label { id: distinct, name });
        Ok(set as u32)
    }

    #[inline]
    fn member(&mut self, set: u32, name: &str, line: u64) -> Result<()> {
        if matches!(name, "" | "NA" | "#N/A") {
            Ok(())
        } else {
            self.collection.add(self.file, set, name, line)
        }
    }
}
