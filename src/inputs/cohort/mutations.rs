//! Each sample's mutated genes, from a MAF file or from a matrix of genes by samples.

use super::SampleSets;
use super::columns::Columns;
use crate::inputs::identifiers::Names;
use crate::inputs::limits;
use crate::inputs::text::{Table, heading_key, is_fraction, is_missing, parse_number};
use crate::wording;
use crate::{Error, Host, Result};

/// Words for no mutation, beside 0 and a missing value.
const WILD_TYPE: [&str; 7] =
    ["false", "no", "wt", "wildtype", "wild-type", "wild_type", "wild type"];
/// A change that keeps the amino acid, as MAF, VEP and ANNOVAR call it.
const SILENT: [&str; 5] =
    ["silent", "synonymous", "synonymous_variant", "synonymous SNV", "synonymous_SNV"];

const GENE: &str = "hugosymbol";
const SAMPLE: &str = "tumorsamplebarcode";
const CLASS: &str = "variantclassification";

/// Reads either kind of file. Returns the sets and notes.
pub(crate) fn read_mutations(
    host: &dyn Host,
    file: &str,
    columns: &Columns,
    include_silent: bool,
) -> Result<(SampleSets, Vec<String>)> {
    let mut table = Table::open(host, file)?;
    let mut found = Mutations { file, include_silent, ..Default::default() };
    let (samples, mut notes) = match table.head().iter().position(|row| is_maf(row)) {
        Some(header) => found.read_maf(&mut table, header, columns)?,
        None => found.read_matrix(&mut table, columns)?,
    };
    for set in &mut found.members {
        set.sort_unstable();
        set.dedup();
    }
    if found.members.iter().all(Vec::is_empty) {
        let but = if found.silent > 0 { " but silent ones, which are left out" } else { "" };
        return Err(Error::in_file(file, format!("it holds no mutation{but}")));
    }
    if found.silent > 0 {
        notes.push(format!(
            "Left out of {file}: {}.",
            wording::counted(found.silent, "silent mutation")
        ));
    }
    let genes = found.genes.iter().map(String::from).collect();
    Ok((SampleSets { genes, samples, members: found.members }, notes))
}

/// Whether a row is the header of a MAF file.
pub(super) fn is_maf(row: &[String]) -> bool {
    // The length spares most cells of a wide matrix the closer look.
    let mut long = row.iter().filter(|heading| heading.len() >= SAMPLE.len());
    long.any(|heading| [SAMPLE, CLASS].contains(&&*heading_key(heading)))
}

/// The mutations of one cell, which may list several.
fn mutations(cell: &str) -> impl Iterator<Item = &str> + Clone {
    let is_absent = |part: &str| {
        is_missing(part)
            || WILD_TYPE.iter().any(|word| word.eq_ignore_ascii_case(part))
            || parse_number(part) == Some(0.0)
    };
    cell.split([',', ';', '|', '&']).map(str::trim).filter(move |part| !is_absent(part))
}

fn is_silent(mutation: &str) -> bool {
    SILENT.iter().any(|word| word.eq_ignore_ascii_case(mutation))
}

#[derive(Default)]
struct Mutations<'a> {
    file: &'a str,
    include_silent: bool,
    genes: Names,
    members: Vec<Vec<u32>>,
    counted: usize,
    silent: usize,
}

impl Mutations<'_> {
    fn add(&mut self, gene: u32, sample: usize, is_silent: bool) -> Result<()> {
        if is_silent && !self.include_silent {
            self.silent += 1;
        } else {
            self.members[sample].push(gene);
            self.counted += 1;
        }
        limits::MEMBERS.check(self.counted, self.file)
    }

    fn read_matrix(
        &mut self,
        table: &mut Table,
        columns: &Columns,
    ) -> Result<(Vec<String>, Vec<String>)> {
        let mut layout = columns.layout(table, false)?;
        let columns = std::mem::take(&mut layout.columns);
        self.members.resize(columns.len(), Vec::new());
        layout.each_row(table, |gene, row| {
            let gene = self.genes.intern_within(gene, limits::NAMES, self.file)?;
            for (sample, &column) in columns.iter().enumerate() {
                let cell = row.get(column);
                if matches!(cell, "" | "0" | "NA") || mutations(cell).next().is_none() {
                    continue;
                }
                if is_fraction(cell) {
                    let cell = wording::quoted(cell);
                    let advice = "give a matrix of expression values as matrix";
                    return Err(row.error(
                        column,
                        format!("{cell} is neither a mutation nor a count of them; {advice}"),
                    ));
                }
                self.add(gene, sample, mutations(cell).all(is_silent))?;
            }
            Ok(())
        })?;
        Ok((layout.samples, layout.notes))
    }

    fn read_maf(
        &mut self,
        table: &mut Table,
        header: usize,
        columns: &Columns,
    ) -> Result<(Vec<String>, Vec<String>)> {
        let (file, header) = (self.file, table.take_header(header));
        let find = |key: &str| header.iter().position(|heading| heading_key(heading) == key);
        let lacks =
            |heading: &str| Error::in_file(file, format!("this MAF file has no column {heading}"));
        let gene =
            columns.named(file, &header)?.or(find(GENE)).ok_or_else(|| lacks("Hugo_Symbol"))?;
        let sample = find(SAMPLE).ok_or_else(|| lacks("Tumor_Sample_Barcode"))?;
        let class = find(CLASS);

        let (mut samples, mut unnamed) = (Names::default(), 0);
        while let Some(row) = table.next_row()? {
            // Files that were joined end to end repeat their header.
            if row.is_comment() || row.get(sample) == header[sample] {
                continue;
            }
            if is_missing(row.get(sample)) {
                return Err(row.error(sample, "this mutation has no sample"));
            }
            let number = samples.intern_within(row.get(sample), limits::NAMES, file)? as usize;
            self.members.resize(samples.len(), Vec::new());
            // The format's name for a place outside any gene.
            if is_missing(row.get(gene)) || row.get(gene) == "Unknown" {
                unnamed += 1;
                continue;
            }
            let gene = self.genes.intern_within(row.get(gene), limits::NAMES, file)?;
            self.add(gene, number, class.is_some_and(|class| is_silent(row.get(class))))?;
        }

        let kept = columns.keep(file, samples.iter())?;
        limits::SAMPLES.check(kept.len(), file)?;
        let mut notes = Vec::new();
        if kept.len() < samples.len() {
            notes.push(format!("The filter kept {} of {} samples.", kept.len(), samples.len()));
        }
        if unnamed > 0 {
            notes.push(format!(
                "Left out of {file}: {} outside any gene.",
                wording::counted(unnamed, "mutation")
            ));
        }
        if class.is_none() {
            notes.push(format!("{file} has no Variant_Classification, so every mutation counts."));
        }
        self.members =
            kept.iter().map(|&sample| std::mem::take(&mut self.members[sample])).collect();
        Ok((kept.iter().map(|&sample| samples.get(sample as u32).into()).collect(), notes))
    }
}
