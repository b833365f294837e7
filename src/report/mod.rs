//! Writes results out, so that the page and the command line give the same bytes.

mod command;
mod evaluation;
mod export;
mod file;
mod html;
mod markup;
mod methods;
mod modules;
mod reopen;
mod saved;
mod summary;
mod table;
mod tables;
mod workbook;

pub use command::command;
pub use evaluation::{evaluation_files, evaluation_summary};
pub use export::{Export, ExportName, files_by_list};
pub use file::{OutputFile, distinct_names, file_name, zip};
pub use html::Figure;
pub use markup::escape;
pub use methods::{DOMINO_PAPER, analysis_command, methods, source};
pub use modules::{gmt, graphml};
pub use reopen::{ANALYSIS_KIND, check, save_analysis};
pub use saved::{MOST_SAVED_BYTES, SAVED_VERSION, Saved, SavedInput, save, user_files};
pub use summary::summary;
pub use table::{Cell, Table};
pub use workbook::workbook;
