//! The rows of a data set, and of each of its lists.

use super::columns::Roles;
use crate::inputs::gene_sets::layout::Shape;
use crate::inputs::gene_sets::{Collection, lists};
use crate::inputs::identifiers::{Mapper, Names};
use crate::inputs::text::{Row, Table};
use crate::inputs::{InputReport, ScoreOptions, limits};
use crate::stats::fdr;
use crate::wording;
use crate::{Error, Result};

/// Room for a table of all protein-coding genes is made at the start.
const USUAL_ROWS: usize = 25_000;

/// One row. A value that it does not have is NaN.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub name: u32,
    pub line: u32,
    pub list: u32,
    pub p: f64,
    pub q: f64,
    pub fold_change: f64,
}

pub(super) struct DataSet {
    pub names: Names,
    pub entries: Vec<Entry>,
    pub has_p_values: bool,
    /// The report, as far as reading fills it in.
    pub report: InputReport,
}

/// The number that a list's entries have, and its name.
pub(super) type List = (u32, String);

impl DataSet {
    /// Reads all rows and, if there are several, the lists in their order.
    pub fn read(
        mut table: Table,
        roles: &Roles,
        mapper: &Mapper,
        options: &ScoreOptions,
    ) -> Result<(Self, Vec<List>)> {
        let file = &options.scores;
        let report = InputReport { file: file.clone(), columns: roles.columns(), ..<_>::default() };
        let has_p_values = roles.layout.is_none();
        let mut data = Self { names: Names::default(), entries: Vec::new(), has_p_values, report };
        if let [sheet, _, ..] = table.sheets() {
            let (sheet, count) = (wording::quoted(sheet), table.sheets().len());
            data.report.notes.push(format!("Of the {count} sheets in {file}, {sheet} was read."));
        }
        let mut lists = match &roles.layout {
            Some(layout) => data.take_lists(lists::read(&mut table, layout, mapper)?)?,
            None => data.read_table(&mut table, roles)?,
        };
        if data.entries.is_empty() {
            return Err(Error::in_file(file, "it has a header but no rows"));
        }
        // A column such as "group" may only describe the genes of one table.
        let is_certain = !has_p_values || options.list_column.is_some() || roles.is_single_cell();
        if !is_certain && !data.genes_recur_in_lists() {
            lists.clear();
            data.report.columns.list = None;
        }
        let shape = roles.layout.as_ref().map(|layout| &layout.shape);
        let is_in_row_order = !matches!(shape, Some(Shape::Wide(_) | Shape::Gmt { .. }));
        let lists = data.order_lists(lists, is_in_row_order)?;

        if has_p_values && roles.q.is_none() {
            for list in data.entries.chunk_by_mut(|a, b| lists.is_empty() || a.list == b.list) {
                let p: Vec<f64> = list.iter().map(|entry| entry.p).collect();
                list.iter_mut().zip(fdr::adjust(&p)).for_each(|(entry, q)| entry.q = q);
            }
            let note = "Only raw p-values were given, so they were adjusted by Benjamini-Hochberg.";
            data.report.notes.push(note.into());
        }
        if roles.header.iter().any(|heading| heading == "p_val_adj") {
            data.report.notes.push(
                "Seurat adjusts by Bonferroni, and by default leaves out genes that change \
                 little, which narrows the background of the shuffle."
                    .into(),
            );
        }
        Ok((data, lists))
    }

    fn take_lists(&mut self, collection: Collection) -> Result<Vec<String>> {
        limits::ROWS.check(collection.members.len(), &self.report.file)?;
        let [p, q, fold_change] = [f64::NAN; 3];
        self.entries.extend(collection.members.iter().map(|member| Entry {
            name: member.name,
            line: member.line,
            list: member.set,
            p,
            q,
            fold_change,
        }));
        self.names = collection.names;
        self.report.notes.extend(collection.notes);
        Ok(collection.labels.into_iter().map(|label| label.id).collect())
    }

    fn read_table(&mut self, table: &mut Table, roles: &Roles) -> Result<Vec<String>> {
        let (file, gene) = (&self.report.file, roles.gene.unwrap_or_default());
        let scored = roles.q.or(roles.p).unwrap_or_default();
        let heading = roles.header.get(scored).filter(|heading| !heading.is_empty());
        let parse = |row: &Row| {
            // Tables that were joined repeat their header.
            if row.is_comment() || heading.is_some_and(|heading| heading == row.get(scored)) {
                return Ok(None);
            }
            row.check_width()?;
            let fold_change = roles.fold_change.map_or(Ok(None), |column| row.number(column))?;
            Ok(Some(Entry {
                name: 0,
                line: row.line() as u32,
                list: 0,
                p: probability(row, roles.p)?,
                q: probability(row, roles.q)?,
                fold_change: fold_change.unwrap_or(f64::NAN),
            }))
        };
        let mut lists = Names::default();
        (self.names, self.entries) =
            (Names::with_capacity(USUAL_ROWS), Vec::with_capacity(USUAL_ROWS));
        table.parse_rows([Some(gene), roles.list], parse, |mut entry, [name, list]| {
            entry.name = self.names.intern_within(name, limits::NAMES, file)?;
            if roles.list.is_some() {
                entry.list = lists.intern_within(list, limits::NAMES, file)?;
            }
            self.entries.push(entry);
            limits::ROWS.check(self.entries.len(), file)
        })?;
        Ok(lists.iter().map(String::from).collect())
    }

    /// Whether at least a tenth of the genes are in more than one list.
    fn genes_recur_in_lists(&self) -> bool {
        let mut spans = vec![(u32::MAX, 0); self.names.len()];
        for entry in &self.entries {
            let (least, most) = &mut spans[entry.name as usize];
            (*least, *most) = (entry.list.min(*least), entry.list.max(*most));
        }
        spans.iter().filter(|(least, most)| least != most).count() * 10 >= spans.len()
    }

    /// The lists that have rows, unless there is only one. It brings the rows of each together.
    fn order_lists(&mut self, names: Vec<String>, by_name: bool) -> Result<Vec<List>> {
        limits::LISTS.check(names.len(), &self.report.file)?;
        if names.len() < 2 {
            return Ok(Vec::new());
        }
        self.entries.sort_by_key(|entry| entry.list);
        let filled = self.entries.chunk_by(|a, b| a.list == b.list).map(|rows| rows[0].list);
        let mut lists: Vec<List> =
            filled.map(|list| (list, names[list as usize].clone())).collect();
        if by_name {
            lists.sort_by_cached_key(|(_, name)| (name.parse().unwrap_or(u64::MAX), name.clone()));
        }
        Ok(if lists.len() > 1 { lists } else { Vec::new() })
    }

    /// One of several lists.
    pub fn only(&self, (list, name): &List) -> Self {
        let rows = &self.entries[self.entries.partition_point(|entry| entry.list < *list)..];
        let mut names = Names::default();
        let entries = rows.iter().take_while(|entry| entry.list == *list);
        let entries =
            entries.map(|&entry| Entry { name: names.intern(self.names.get(entry.name)), ..entry });
        let report = InputReport { list: Some(name.clone()), ..self.report.clone() };
        Self { entries: entries.collect(), names, has_p_values: self.has_p_values, report }
    }
}

#[inline]
fn probability(row: &Row, column: Option<usize>) -> Result<f64> {
    let Some(column) = column else { return Ok(f64::NAN) };
    match row.number(column)? {
        Some(p) if (0.0..=1.0).contains(&p) => Ok(p.abs()),
        Some(_) => {
            let text = wording::quoted(row.get(column));
            Err(row.error(column, format!("{text} is not a p-value, which lies between 0 and 1")))
        }
        None => Ok(f64::NAN),
    }
}
