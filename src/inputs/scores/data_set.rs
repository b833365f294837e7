//! The rows of the one list that is to be analysed.

use super::columns::Roles;
use crate::inputs::gene_sets::layout::{Layout, Shape};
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

impl DataSet {
    pub fn read(
        mut table: Table,
        roles: &Roles,
        mapper: &Mapper,
        options: &ScoreOptions,
    ) -> Result<Self> {
        let file = &options.scores;
        let report = InputReport { file: file.clone(), columns: roles.columns(), ..<_>::default() };
        let has_p_values = roles.shape.is_none();
        let mut data = Self { names: Names::default(), entries: Vec::new(), has_p_values, report };
        if let [sheet, _, ..] = table.sheets() {
            let (sheet, count) = (wording::quoted(sheet), table.sheets().len());
            data.report.notes.push(format!("Of the {count} sheets in {file}, {sheet} was read."));
        }
        if let (Some(Shape::Long { gene, set: None }), None, 2..) =
            (roles.shape, &options.gene_column, table.width())
        {
            let column = wording::quoted(&roles.name(gene));
            data.report
                .notes
                .push(format!("Of the columns in {file}, only {column} was read, as one list."));
        }
        let mut lists = match roles.shape {
            Some(shape) => {
                let layout = Layout { header: roles.header.clone(), shape };
                data.take_lists(lists::read(&mut table, &layout, mapper)?)?
            }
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
        let is_in_row_order = !matches!(roles.shape, Some(Shape::Wide | Shape::Gmt { .. }));
        data.choose_list(lists, is_in_row_order, options)?;

        if has_p_values && roles.q.is_none() {
            let p: Vec<f64> = data.entries.iter().map(|entry| entry.p).collect();
            data.entries.iter_mut().zip(fdr::adjust(&p)).for_each(|(entry, q)| entry.q = q);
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
        Ok(data)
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

    fn choose_list(
        &mut self,
        lists: Vec<String>,
        sort: bool,
        options: &ScoreOptions,
    ) -> Result<()> {
        let file = &options.scores;
        limits::LISTS.check(lists.len(), file)?;
        let mut numbered: Vec<(u32, String)> = (0..).zip(lists).collect();
        if numbered.len() > 1 {
            let mut is_filled = vec![false; numbered.len()];
            self.entries.iter().for_each(|entry| is_filled[entry.list as usize] = true);
            numbered.retain(|&(list, _)| is_filled[list as usize]);
        }
        if sort {
            numbered.sort_by_cached_key(|(_, name)| {
                (name.parse::<u64>().unwrap_or(u64::MAX), name.clone())
            });
        }
        let chosen = match &options.list {
            Some(wanted) => {
                Some(numbered.iter().find(|(_, name)| name == wanted).ok_or_else(|| {
                    let known = match numbered.len() {
                        0 | 1 => "it holds only one".to_owned(),
                        _ => format!(
                            "its lists are {}",
                            wording::listed(numbered.iter().map(|(_, name)| name), 20)
                        ),
                    };
                    Error::in_file(
                        file,
                        format!("there is no list {}; {known}", wording::quoted(wanted)),
                    )
                })?)
            }
            None => numbered.first(),
        };
        if let Some((list, name)) = chosen.filter(|_| numbered.len() > 1) {
            self.entries.retain(|entry| entry.list == *list);
            self.report.list = Some(name.clone());
            self.report.lists = numbered.into_iter().map(|(_, name)| name).collect();
        }
        Ok(())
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
