//! Finds the genes and the samples among the columns of a matrix.

use regex_lite::Regex;

use crate::inputs::identifiers::{Names, is_gene_heading};
use crate::inputs::limits;
use crate::inputs::text::{
    Row, Table, find_column, heading_key, is_comment, is_fraction, is_missing, parse_number,
};
use crate::wording;
use crate::{Error, Result};

/// Headings of columns that describe a gene, as GCT, cBioPortal, featureCounts and BioMart write them.
#[rustfmt::skip]
const DESCRIPTIVE: [&str; 27] = [
    "description", "name", "symbol", "genename", "genesymbol", "hugosymbol", "geneid", "entrez",
    "entrezid", "entrezgeneid", "locusid", "ensembl", "ensemblgeneid", "genetype", "genebiotype",
    "cytoband", "chr", "chrom", "chromosome", "start", "end", "strand", "length", "genelength",
    "width", "transcriptids", "basemean",
];

/// What the user said about a cohort's columns.
pub(crate) struct Columns {
    genes: Option<String>,
    filter: Option<Regex>,
}

/// Where a matrix has its genes and its samples.
pub(super) struct Layout {
    gene: usize,
    width: usize,
    /// The column of each sample that is kept.
    pub columns: Vec<usize>,
    pub samples: Vec<String>,
    pub notes: Vec<String>,
    /// Rows of a GCT 1.3 file that describe the samples.
    preamble: usize,
    /// The genes that a GCT file says it has.
    promised: Option<usize>,
}

impl Columns {
    pub fn new(genes: Option<&str>, filter: Option<&str>) -> Result<Self> {
        let filter = filter.map(Regex::new).transpose().map_err(|cause| {
            Error::Usage(format!("the sample filter is not a regular expression: {cause}"))
        })?;
        Ok(Self { genes: genes.map(String::from), filter })
    }

    /// The column of genes that the user named.
    pub(super) fn named(&self, file: &str, header: &[String]) -> Result<Option<usize>> {
        self.genes.as_ref().map(|name| find_column(file, header, header.len(), name)).transpose()
    }

    /// The positions of the samples that pass the filter, of which there must be one.
    pub fn keep<'a>(
        &self,
        file: &str,
        samples: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Vec<usize>> {
        let passes = |sample| self.filter.as_ref().is_none_or(|filter| filter.is_match(sample));
        let kept: Vec<usize> = samples
            .clone()
            .enumerate()
            .filter(|&(_, sample)| passes(sample))
            .map(|(i, _)| i)
            .collect();
        match (kept.is_empty(), samples.clone().next()) {
            (false, _) => Ok(kept),
            (true, None) => Err(Error::in_file(file, "it has no sample")),
            (true, Some(_)) => Err(Error::in_file(
                file,
                format!("no sample matches the sample filter; they are {}", wording::some(samples)),
            )),
        }
    }

    /// Reads a matrix's header. In a `numeric` one, a column of text describes the genes.
    pub(super) fn layout(&self, table: &mut Table, numeric: bool) -> Result<Layout> {
        let file = table.file().to_owned();
        let gct = Gct::detect(table.head());
        let header = table.take_header(if gct.is_some() { 2 } else { header_row(table.head()) });
        let Gct { genes: promised, descriptions, preamble } = gct.unwrap_or_default();
        let head = table.head().iter().skip(preamble).filter(|row| !is_comment(&row[0]));
        let cells = |column: usize| head.clone().filter_map(move |row| row.get(column));
        let is_text = |column: usize| {
            let present = cells(column).filter(|cell| !is_missing(cell));
            present.clone().next().is_some()
                && present.clone().all(|cell| parse_number(cell).is_none())
        };
        if !header.first().is_some_and(|first| first.is_empty() || is_gene_heading(first))
            && header.iter().skip(1).all(|cell| is_missing(cell) || parse_number(cell).is_some())
            && header.iter().skip(1).any(|cell| is_fraction(cell) || is_missing(cell))
        {
            return Err(Error::in_file(
                &file,
                "its first row holds values; it must name the samples",
            ));
        }

        // pandas and R write row numbers under an empty heading, and a sheet may have a margin.
        let is_margin = |column: usize| {
            header[column].is_empty()
                && !is_text(column)
                && header
                    .get(column + 1)
                    .is_some_and(|next| next.is_empty() || is_gene_heading(next))
        };
        let first = (0..header.len()).find(|&column| !is_margin(column)).unwrap_or(0);
        // Where the first column holds measurements, the first column of text names the genes.
        let Some(last) = header.len().checked_sub(1) else {
            return Err(Error::in_file(&file, "it has no header that names the samples"));
        };
        let ends_in_genes = is_gene_heading(&header[last]) && is_text(last) && !is_text(first);
        let is_sample = !is_gene_heading(&header[first])
            && (ends_in_genes || numeric && cells(first).any(|cell| is_fraction(cell)));
        let text = (first..header.len()).find(|&column| is_sample && is_text(column));
        // Among counts of mutations too, a column of text is a remark.
        let has_counts = |&column: &usize| cells(column).any(|cell| cell == "1");
        let numeric = numeric || (first..header.len()).filter(has_counts).count() * 2 > last;
        let gene = self.named(&file, &header)?.or(text).unwrap_or(first);
        let (described, columns): (Vec<usize>, Vec<usize>) =
            (first..header.len()).filter(|&column| column != gene).partition(|&column| {
                !is_sample && column - first <= descriptions
                    || DESCRIPTIVE.contains(&&*heading_key(&header[column]))
                    || numeric && is_text(column)
            });
        if columns.is_empty() {
            let message = format!(
                "no column holds a sample's values; a matrix has genes in rows and samples in columns, \
                 and this has {}",
                wording::some(&header)
            );
            return Err(Error::in_file(&file, message));
        }
        if let Some(cell) = grouped_number(columns.iter().flat_map(|&column| cells(column))) {
            let message = format!(
                "among whole numbers, {} could be thousands or a fraction; save the file without \
                 thousands separators",
                wording::quoted(cell)
            );
            return Err(Error::in_file(&file, message));
        }
        let kept = self.keep(&file, columns.iter().map(|&column| &*header[column]))?;
        limits::SAMPLES.check(kept.len(), &file)?;

        let mut notes = Vec::new();
        if !described.is_empty() {
            let headings = wording::listed(described.iter().map(|&column| &header[column]), 20);
            notes.push(format!("These columns of {file} were not taken for samples: {headings}."));
        }
        if kept.len() < columns.len() {
            notes.push(format!("The filter kept {} of {} samples.", kept.len(), columns.len()));
        }
        let columns: Vec<usize> = kept.into_iter().map(|sample| columns[sample]).collect();
        let samples = distinct_samples(&file, &header, &columns)?;
        Ok(Layout { gene, width: header.len(), columns, samples, notes, preamble, promised })
    }
}

impl Layout {
    /// Passes each gene's row to `visit`, with the gene's name.
    pub fn each_row(
        &mut self,
        table: &mut Table,
        mut visit: impl FnMut(&str, &Row) -> Result<()>,
    ) -> Result<()> {
        let file = table.file().to_owned();
        let (mut rows, mut unnamed, mut bytes) = (0, 0, 0);
        for _ in 0..self.preamble {
            if table.next_row()?.is_none() {
                break;
            }
        }
        while let Some(row) = table.next_row()? {
            if row.is_comment() {
                continue;
            }
            if row.len() > self.width {
                let cell = wording::quoted(row.get(row.len() - 1));
                return Err(row.error(row.len() - 1, format!("{cell} has no heading above it")));
            }
            rows += 1;
            bytes += row.get(self.gene).len();
            limits::ROWS.check(rows, &file)?;
            limits::NAME_BYTES.check(bytes, &file)?;
            match row.get(self.gene) {
                name if is_missing(name) || is_total(name) => unnamed += 1,
                name => visit(name, &row)?,
            }
        }
        if rows == unnamed {
            return Err(Error::in_file(&file, "no row names a gene"));
        }
        if let Some(promised) = self.promised.filter(|&promised| promised != rows) {
            let message = format!("its second line promises {promised} genes, but it has {rows}");
            return Err(Error::in_file(&file, message));
        }
        if unnamed > 0 {
            let rows = wording::counted(unnamed, "row");
            self.notes.push(format!("Left out of {file}: {rows} without a gene's name."));
        }
        Ok(())
    }
}

/// A cell such as "1,520", if every other is like it or else, as many are, a count below 1,000.
fn grouped_number<'a>(cells: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let is_small = |digits: &str| digits.len() <= 3 && digits.parse::<u16>().is_ok();
    let (mut grouped, mut counts) = (Vec::new(), 0);
    for cell in cells.filter(|cell| !is_missing(cell) && *cell != "0") {
        match cell.split_once([',', '.']) {
            None if is_small(cell) => counts += 1,
            Some((a, b)) if is_small(a) && a != "0" && is_small(b) && b.len() == 3 => {
                grouped.push(cell)
            }
            _ => return None,
        }
    }
    grouped.first().copied().filter(|_| counts * 4 > grouped.len())
}

/// A row that sums others up, as a spreadsheet, HTSeq or STAR adds it.
fn is_total(name: &str) -> bool {
    const WORDS: [&str; 8] = [
        "total",
        "sum",
        "mean",
        "average",
        "N_unmapped",
        "N_multimapping",
        "N_noFeature",
        "N_ambiguous",
    ];
    name.starts_with("__") || WORDS.iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// The second line of a GCT file, version 1.2 or 1.3.
#[derive(Default)]
struct Gct {
    genes: Option<usize>,
    descriptions: usize,
    preamble: usize,
}

impl Gct {
    fn detect(head: &[Vec<String>]) -> Option<Self> {
        let [version, sizes, _header, ..] = head else { return None };
        let size = |position: usize| sizes.get(position)?.parse().ok();
        let (descriptions, preamble) = match &*version[0].replace(',', ".") {
            "#1.2" => (1, 0),
            "#1.3" => (size(2)?, size(3)?),
            _ => return None,
        };
        Some(Self { genes: Some(size(0)?), descriptions, preamble })
    }
}

/// The first row with several cells: those above it are titles and remarks. A header may itself
/// start with "#", as in "#gene".
pub(super) fn header_row(head: &[Vec<String>]) -> usize {
    let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
    let widest = head.iter().filter(|row| !is_comment(&row[0])).map(filled).max().unwrap_or(0);
    let is_header = |row: &Vec<String>| match is_comment(&row[0]) {
        true => filled(row) >= widest.max(2) && is_gene_heading(&row[0]),
        false => filled(row) >= widest.div_ceil(2).max(2) || row[0].is_empty() && widest == 2,
    };
    head.iter().position(is_header).unwrap_or(0)
}

fn distinct_samples(file: &str, header: &[String], columns: &[usize]) -> Result<Vec<String>> {
    let mut seen = Names::default();
    for (sample, &column) in columns.iter().enumerate() {
        let (name, number) = (&header[column], column + 1);
        if name.is_empty() {
            return Err(Error::in_file(file, format!("column {number} has no sample's name")));
        }
        if seen.intern(name) as usize != sample {
            let message = format!("column {number} repeats the sample {}", wording::quoted(name));
            return Err(Error::in_file(file, message));
        }
    }
    Ok(seen.iter().map(String::from).collect())
}
