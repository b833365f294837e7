//! The user's data set: its columns are found, its rows read, and each row given a fate.

mod account;
mod columns;
mod data_set;
pub(super) mod headings;
mod selection;

use self::account::Account;
use self::columns::Roles;
use self::data_set::{DataSet, List};
use self::selection::Selection;
use super::format::Format;
use super::gene_sets::layout::{NO_COLUMN, column_name};
use super::identifiers::Mapper;
use super::text::{Lines, Table};
use super::{InputReport, Loaded, Preview, RowReport, ScoreOptions};
use crate::model::{Network, Scores};
use crate::wording;
use crate::{Error, Host, Result};

const PREVIEW_ROWS: usize = 8;
const PREVIEW_COLUMNS: usize = 100;

pub(super) fn read(
    host: &dyn Host,
    network: &Loaded<Network>,
    options: &ScoreOptions,
) -> Result<(Scores, InputReport)> {
    let account = account(host, network, options)?;
    let mut selection = Selection::new(&account, options)?;
    let background = match &options.background {
        Some(file) if selection.is_list => Some(background(host, network, file)?),
        Some(file) => {
            let note = format!("{file} was not used: the table's own rows are the background.");
            selection.notes.push(note);
            None
        }
        None => None,
    };
    let scores = selection.scores(&account, background.as_ref(), &network.value)?;
    Ok((scores, account.report(selection)))
}

pub(super) fn rows(
    host: &dyn Host,
    network: &Loaded<Network>,
    options: &ScoreOptions,
) -> Result<Vec<RowReport>> {
    let account = account(host, network, options)?;
    Ok(account.rows(&Selection::new(&account, options)?, network))
}

pub(super) fn preview(
    host: &dyn Host,
    network: &Loaded<Network>,
    options: &ScoreOptions,
) -> Result<Preview> {
    let mut table = open(host, options)?;
    let mut roles = Roles::default();
    let guessed = roles.take(&mut table, &Mapper::new(host, network), options);
    let rows = table.sample().into_iter().take(PREVIEW_ROWS);
    let rows: Vec<Vec<String>> =
        rows.map(|row| row.iter().take(PREVIEW_COLUMNS).cloned().collect()).collect();
    let preview = Preview {
        header: (0..table.width().min(PREVIEW_COLUMNS))
            .map(|column| column_name(&roles.header, column))
            .collect(),
        rows,
        columns: roles.columns(),
        sheets: table.sheets().to_vec(),
        ..Preview::default()
    };
    match guessed.and_then(|()| read(host, network, options)) {
        Ok((_, InputReport { columns, is_list, lists, .. })) => {
            Ok(Preview { columns, is_list, lists, ..preview })
        }
        Err(error @ (Error::MissingPack(_) | Error::Cancelled)) => Err(error),
        Err(problem) => Ok(Preview { problem: Some(problem.to_string()), ..preview }),
    }
}

fn open<'h>(host: &'h dyn Host, options: &ScoreOptions) -> Result<Table<'h>> {
    let file = &options.scores;
    if file.is_empty() {
        return Err(Error::Usage("give a result table or a gene list as the scores".into()));
    }
    let mut lines = Lines::open(host, file, options.sheet.as_deref())?;
    match Format::of(&mut lines)? {
        Format::Plain => Table::new(lines),
        other => Err(other.misplaced(file, "a result table or a gene list")),
    }
}

/// Accounts for the list that the options name, or else for the first that fits the network.
fn account(host: &dyn Host, network: &Loaded<Network>, options: &ScoreOptions) -> Result<Account> {
    selection::check(options)?;
    let mut table = open(host, options)?;
    let mapper = Mapper::new(host, network);
    let mut roles = Roles::default();
    roles.take(&mut table, &mapper, options)?;
    let (data, lists) = DataSet::read(table, &roles, &mapper, options)?;
    let account = |data| Account::new(data, Mapper::new(host, network), network.value.gene_count());
    let is_wanted = |(_, name): &&List| options.list.as_ref().is_none_or(|wanted| wanted == name);
    if lists.is_empty() && options.list.is_none() {
        return account(data);
    }
    let (mut first_fault, mut skipped) = (None, Vec::new());
    for list in lists.iter().filter(is_wanted) {
        match account(data.only(list)) {
            Ok(mut account) => {
                if !skipped.is_empty() {
                    let (file, names) = (&options.scores, wording::listed(skipped, 20));
                    let note = format!(
                        "These lists of {file} cannot be analysed on this network, and were passed over: {names}."
                    );
                    account.data.report.notes.push(note);
                }
                account.data.report.lists = lists.into_iter().map(|(_, name)| name).collect();
                return Ok(account);
            }
            Err(error @ (Error::MissingPack(_) | Error::Cancelled)) => return Err(error),
            Err(fault) => {
                first_fault.get_or_insert(fault);
                skipped.push(list.1.clone());
            }
        }
    }
    Err(first_fault.unwrap_or_else(|| no_such_list(options, &lists)))
}

fn no_such_list(options: &ScoreOptions, lists: &[List]) -> Error {
    let known = match lists {
        [] => "it holds only one".to_owned(),
        _ => format!("its lists are {}", wording::listed(lists.iter().map(|(_, name)| name), 20)),
    };
    let wanted = wording::quoted(options.list.as_deref().unwrap_or_default());
    Error::in_file(&options.scores, format!("there is no list {wanted}; {known}"))
}

/// The measured genes. In a table, those are the rows that have a p-value.
fn background(host: &dyn Host, network: &Loaded<Network>, file: &str) -> Result<Account> {
    let list_column = Some(NO_COLUMN.into());
    account(host, network, &ScoreOptions { scores: file.into(), list_column, ..<_>::default() })
}
