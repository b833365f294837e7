//! Parses a table's rows on all threads, a block of text at a time.
//!
//! A thread takes only rows that end on their own line and have no fault. At the first other row
//! the rest of the file is read row by row, so results and messages do not depend on the threads.

use memchr::{memchr, memchr_iter};
use rayon::prelude::*;

use super::cells::Cells;
use super::{Row, Table};
use crate::Result;
use crate::inputs::limits;

/// Bytes that are read ahead, and bytes that one thread takes.
const BLOCK: usize = 1 << 21;
const PIECE: usize = 1 << 15;

/// Two columns whose text is wanted beside what is parsed.
type Kept = [Option<usize>; 2];

/// Whole lines for one thread, with room for all that they yield.
struct Piece<'t, T> {
    text: &'t str,
    lines_before: u64,
    cells: Cells,
    /// The kept cells end to end, and each row's value with the ends of its two.
    kept: String,
    rows: Vec<(T, [u32; 2])>,
    is_done: bool,
}

impl Table<'_> {
    /// Calls `parse` on every remaining row, and then `take`, in order, on each that gave a value.
    pub fn parse_rows<T: Send>(
        &mut self,
        kept: Kept,
        parse: impl Fn(&Row) -> Result<Option<T>> + Sync,
        mut take: impl FnMut(T, [&str; 2]) -> Result<()>,
    ) -> Result<()> {
        let mut is_regular = true;
        loop {
            while is_regular && self.is_past_head() {
                is_regular = self.parse_block(kept, &parse, &mut take)?;
            }
            let Some(row) = self.next_row()? else { return Ok(()) };
            if let Some(value) = parse(&row)? {
                take(value, kept_cells(&row, kept))?;
            }
        }
    }

    /// Returns false at the end of the file, or at a piece that must be read row by row.
    fn parse_block<T: Send>(
        &mut self,
        kept: Kept,
        parse: &(impl Fn(&Row) -> Result<Option<T>> + Sync),
        take: &mut impl FnMut(T, [&str; 2]) -> Result<()>,
    ) -> Result<bool> {
        self.lines.read_ahead(BLOCK)?;
        let (mut rest, mut lines) = (self.lines.ahead(), self.lines.number());
        let (mut pieces, width) = (Vec::new(), self.width());
        while let Some(end) = piece_end(rest) {
            let (text, after) = rest.split_at(end);
            let count = memchr_iter(b'\n', text.as_bytes()).count();
            pieces.push(Piece {
                text,
                lines_before: lines,
                cells: Cells::with_capacity(PIECE / 8, text.len().min(width) + 8),
                kept: String::with_capacity(text.len()),
                rows: Vec::with_capacity(count),
                is_done: false,
            });
            (rest, lines) = (after, lines + count as u64);
        }
        let blank = Cells::default();
        let like = self.row(&blank, 0);
        pieces.par_iter_mut().for_each(|piece| piece.is_done = piece.parse(like, kept, parse));

        let mut bytes = 0;
        let mut is_regular = !pieces.is_empty();
        for piece in pieces {
            if !piece.is_done {
                (is_regular, lines) = (false, piece.lines_before);
                break;
            }
            let mut start = 0;
            for (value, ends) in piece.rows {
                let [middle, end] = ends.map(|end| end as usize);
                take(value, [&piece.kept[start..middle], &piece.kept[middle..end]])?;
                start = end;
            }
            bytes += piece.text.len();
        }
        self.lines.skip(bytes, lines);
        Ok(is_regular)
    }
}

fn piece_end(text: &str) -> Option<usize> {
    let from = PIECE.min(text.len().checked_sub(1)?);
    Some(from + memchr(b'\n', &text.as_bytes()[from..])? + 1)
}

fn kept_cells<'t>(row: &Row<'t>, kept: Kept) -> [&'t str; 2] {
    kept.map(|column| column.map_or("", |column| row.get(column)))
}

impl<T> Piece<'_, T> {
    fn parse(&mut self, like: Row, kept: Kept, parse: impl Fn(&Row) -> Result<Option<T>>) -> bool {
        let bytes = self.text.as_bytes();
        // Lines are counted by their line feeds.
        if memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n')) {
            return false;
        }
        let mut start = 0;
        for (line, end) in (self.lines_before + 1..).zip(memchr_iter(b'\n', bytes)) {
            let text = &self.text[start..end];
            start = end + 1;
            let is_whole =
                self.cells.split(text.strip_suffix('\r').unwrap_or(text), like.delimiter);
            if !is_whole || self.cells.width() > limits::CELLS.most {
                return false;
            }
            let row = Row { cells: &self.cells, line, ..like };
            match if row.len() == 0 { Ok(None) } else { parse(&row) } {
                Ok(None) => {}
                Ok(Some(value)) => {
                    let ends = kept_cells(&row, kept).map(|cell| {
                        self.kept.push_str(cell);
                        self.kept.len() as u32
                    });
                    self.rows.push((value, ends));
                }
                Err(_) => return false,
            }
        }
        true
    }
}
