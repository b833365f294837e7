//! From stored bytes to lines and rows, as a stream.

mod cells;
mod lines;
mod number;
mod stream;
mod table;
mod workbook;

pub(crate) use lines::Lines;
pub(crate) use number::{is_missing, parse_number};
pub(crate) use stream::failure;
pub(crate) use table::{Row, Table, find_column, heading_key, is_comment};
