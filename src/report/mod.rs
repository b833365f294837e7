//! Writes results out, so that the page and the command line give the same bytes.

mod command;
mod evaluation;
mod file;
mod markup;
mod modules;
mod saved;
mod summary;
mod table;
mod tables;
pub mod wording;
mod workbook;

pub use command::command;
pub use evaluation::{evaluation_files, evaluation_summary};
pub use file::{OutputFile, distinct_names, file_name, zip};
pub use markup::escape;
pub use modules::{gmt, graphml};
pub use saved::{MOST_SAVED_BYTES, SAVED_VERSION, Saved, SavedInput, save};
pub use summary::summary;
pub use table::{Cell, Table};
pub use tables::tables;
pub use workbook::workbook;

use crate::Result;
use crate::analysis::AnalysisResult;

/// The files of an analysis.
pub fn files(result: &AnalysisResult) -> Result<Vec<OutputFile>> {
    let tables = tables(result);
    let mut files = vec![OutputFile::json("result.json", result)];
    files.extend(tables.iter().map(Table::tsv));
    files.extend([
        workbook("tables.xlsx", &tables)?,
        modules::gene_sets(result),
        modules::graphml(result),
    ]);
    Ok(files)
}
