//! Judges how a table lays out its sets or lists of genes.

mod header;
mod profile;

use std::collections::BTreeSet;

use self::header::Top;
pub(in crate::inputs) use self::header::is_list_heading;
use self::profile::Profile;
use crate::inputs::format::has_extension;
use crate::inputs::identifiers::{Mapper, gene_column, is_gene_heading};
use crate::inputs::text::{Table, find_column, heading_key, is_fraction, is_missing, strip_words};
use crate::wording;
use crate::{Error, Result};

/// What a column option takes to say that no column has that role.
pub(in crate::inputs) const NO_COLUMN: &str = "none";

/// A table of more columns than this, with genes in only one, is a matrix.
const WIDEST_LIST: usize = 12;

/// Words in the headings of whole numbers that are no identifiers.
const COUNTS: &str = "count reads score rank value length degree";

pub(in crate::inputs) struct Layout {
    pub header: Vec<String>,
    pub shape: Shape,
    /// Whether other columns hold measurements, so that not every gene need be meant.
    pub has_values: bool,
    /// Says which columns are not read, where the user might expect them to be.
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::inputs) enum Shape {
    /// One list, with genes in every cell of these columns, or of all.
    Loose(Option<Vec<usize>>),
    /// A gene in each row, and perhaps the name of its set. NEArender's files are like this.
    Long { gene: usize, set: Option<usize> },
    /// A list in each of these columns, under its name.
    Wide(Vec<usize>),
    /// A set in each row: its name, usually a description, and its genes.
    Gmt { has_description: bool },
}

/// A column's name, as the options take it: its heading, or else its number from 1.
pub(in crate::inputs) fn column_name(header: &[String], column: usize) -> String {
    let is_own = |heading: &&String| !heading.is_empty() && !header[..column].contains(heading);
    header.get(column).filter(is_own).cloned().unwrap_or_else(|| (column + 1).to_string())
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
        let top = header::find(table, mapper, [gene, set])?;
        let names_lists = matches!(top, Top::Lists { .. });
        if !is_named && let Some(shape) = gmt(table, mapper, names_lists)? {
            return Ok(Self { header: Vec::new(), shape, has_values: false, note: None });
        }
        let mut header = match top {
            Top::Nothing => Vec::new(),
            Top::Title(row) => {
                table.skip(row + 1);
                Vec::new()
            }
            Top::Header(row) | Top::Lists { row, .. } => table.take_header(row),
        };
        let rows = table.sample();
        let profiles = Profile::of_each(&rows, table.width(), mapper)?;
        // A header of lists that is one cell short lacks a heading over remarks, not row names.
        let is_shifted =
            matches!(top, Top::Lists { is_first_named: true, .. }) && header[0].is_empty();
        header.drain(..usize::from(is_shifted));
        let columns = Columns { table, header: &header, rows, profiles, mapper };
        let spread = if is_named { None } else { columns.spread(set.is_some())? };
        let shape = spread.map_or_else(|| columns.long(gene, set), Ok)?;
        let has_values = columns.has_values(&shape, set.is_some());
        let note = columns.note(&shape).filter(|_| gene.is_none());
        Ok(Self { header, shape, has_values, note })
    }
}

/// The top of a table, below its header.
struct Columns<'a> {
    table: &'a Table<'a>,
    header: &'a [String],
    rows: Vec<&'a [String]>,
    profiles: Vec<Profile>,
    mapper: &'a Mapper<'a>,
}

impl Columns<'_> {
    /// The shape of a table whose genes are not confined to one column. Two or more columns of
    /// different genes are a list each, unless the table marks its rows as records.
    fn spread(&self, is_pooled: bool) -> Result<Option<Shape>> {
        let Self { header, rows, profiles, .. } = self;
        let mut lists = profile::lists(profiles, self.mapper);
        if !header.is_empty() {
            // Counts pass for Entrez identifiers, and only their heading tells them apart.
            let is_counted = |heading: &String| {
                COUNTS.split(' ').any(|word| heading_key(heading).contains(word))
            };
            lists.retain(|&c| {
                !(profiles[c].holds_numbers() && header.get(c).is_some_and(is_counted))
            });
            // A record has one column that is headed just "gene", or one that names its list.
            let genes = header.iter().enumerate().filter(|(_, heading)| says_only_gene(heading));
            let genes = genes.filter(|(column, _)| lists.contains(column)).count();
            let names_list = |column: usize| {
                let one = &profiles[column];
                is_list_heading(&header[column]) && (one.holds_numbers() || !one.holds_genes())
            };
            if lists.len() < 2 || genes == 1 || (0..header.len()).any(names_list) {
                return Ok(None);
            }
            let is_empty = |&column: &usize| profiles[column].cells == 0;
            lists.extend((0..header.len()).filter(is_empty).filter(|&c| !header[c].is_empty()));
            lists.sort_unstable();
            return Ok(Some(if is_pooled {
                Shape::Loose(Some(lists))
            } else {
                Shape::Wide(lists)
            }));
        }

        // Lines that were typed or wrapped are one list, but columns could be several.
        let has_labels = profiles.iter().any(Profile::holds_labels);
        let is_spread = lists.len() > 1 && !has_labels;
        let is_in_columns = rows.len() > 2 && rows.is_sorted_by(|a, b| a.len() >= b.len());
        if is_spread && is_in_columns && !self.table.is_typed() && !is_pooled {
            let message = format!(
                "{} columns hold genes, and so does the first row ({}), so it is not clear whether \
                 they are one list or several. Head each column with a name that is no gene's, or \
                 put all genes in one column",
                lists.len(),
                wording::some(rows[0]),
            );
            return Err(Error::in_file(self.table.file(), message));
        }
        let sum = |count: fn(&Profile) -> usize| profiles.iter().map(count).sum::<usize>();
        let is_mostly_genes = sum(|one| one.genes) * 2 > sum(|one| one.cells)
            && (!has_labels || self.table.is_typed());
        let is_loose = rows.len() == 1 || is_spread || is_mostly_genes && is_ragged(rows);
        let filled = profiles.iter().filter(|one| one.cells > 0).count();
        Ok((is_loose && filled > 1).then_some(Shape::Loose(None)))
    }

    /// The columns of a table with one gene in each row.
    fn long(&self, gene: Option<&str>, set: Option<&str>) -> Result<Shape> {
        let (file, header, width) = (self.table.file(), self.header, self.profiles.len());
        let find = |name| find_column(file, header, width, name);
        let set_column = match set {
            Some(NO_COLUMN) => None,
            Some(name) => Some(find(name)?),
            None => {
                header.iter().position(|heading| is_list_heading(heading)).filter(|_| width > 1)
            }
        };
        let gene = match gene {
            Some(name) => find(name)?,
            None => gene_column(file, header, &self.rows, set_column.as_slice(), self.mapper)?,
        };
        // Without a header, labels name the sets: the last of three columns, or NEArender's third.
        let labels = (0..width.min(3)).rfind(|&c| c != gene && self.profiles[c].holds_labels());
        let is_placed = width <= 3 || labels == Some(2) && self.profiles[1].holds_genes();
        let labels = labels.filter(|_| header.is_empty() && set.is_none() && is_placed);
        Ok(Shape::Long { gene, set: set_column.or(labels).filter(|&set| set != gene) })
    }

    fn has_values(&self, shape: &Shape, is_set_named: bool) -> bool {
        let (genes, set) = match shape {
            Shape::Long { .. } if self.profiles.len() > WIDEST_LIST => return true,
            Shape::Long { gene, set } => (std::slice::from_ref(gene), *set),
            Shape::Wide(lists) | Shape::Loose(Some(lists)) => (&lists[..], None),
            Shape::Loose(None) | Shape::Gmt { .. } => return false,
        };
        let is_measured = |column: usize, one: &Profile| match self.header.get(column) {
            // Unnamed ones and zeros say which genes are active, not which list they are in.
            None if set == Some(column) && !is_set_named => {
                let mut cells = self.rows.iter().filter_map(|row| row.get(column));
                cells.all(|cell| cell == "0" || cell == "1" || is_missing(cell))
            }
            _ if set == Some(column) || one.is_count && genes.len() > 1 => false,
            Some(heading) if heading.is_empty() || is_gene_heading(heading) => false,
            None if column == 0 => false,
            _ => !genes.iter().any(|&list| one.restates(&self.profiles[list], self.mapper)),
        };
        let mut others = self.profiles.iter().enumerate().filter(|(c, _)| !genes.contains(c));
        others.any(|(column, one)| one.holds_numbers() && is_measured(column, one))
    }

    fn note(&self, shape: &Shape) -> Option<String> {
        let (file, name) = (self.table.file(), |column| column_name(self.header, column));
        let filled = (0..self.profiles.len()).filter(|&column| self.profiles[column].cells > 0);
        match shape {
            Shape::Long { gene, set: None } if filled.clone().count() > 1 => {
                let column = wording::quoted(&name(*gene));
                Some(format!("Of the columns in {file}, only {column} was read, as one list."))
            }
            Shape::Wide(lists) | Shape::Loose(Some(lists)) => {
                let others: Vec<_> = filled.filter(|c| lists.binary_search(c).is_err()).collect();
                let names = wording::listed(others.iter().take(21).map(|&c| name(c)), 20);
                (!others.is_empty()).then(|| {
                    format!("These columns of {file} hold no known genes of their own, and were not read: {names}.")
                })
            }
            _ => None,
        }
    }
}

fn is_ragged(rows: &[&[String]]) -> bool {
    rows.iter().any(|row| row.len() != rows[0].len())
}

/// "Gene symbol" says only that genes follow, whereas "up gene" and "Gene list A" name a list.
fn says_only_gene(heading: &str) -> bool {
    const WORDS: &str = "gene symbol name identifier id ensembl entrez uniprot hgnc hugo protein \
                         accession official approved external";
    is_gene_heading(heading) && strip_words(&heading_key(heading), WORDS).is_empty()
}

/// The shape of a file with a set in each row.
fn gmt(table: &Table, mapper: &Mapper, names_lists: bool) -> Result<Option<Shape>> {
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
        && !names_lists
        && ids.len() * 2 > rows.len()
        && has_set_names;
    Ok((fits || has_extension(table.file(), "gmt")).then_some(Shape::Gmt { has_description }))
}
