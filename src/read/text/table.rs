//! From records to boards, under a header that names the clocks.

use super::diagnose;
use super::skips::Skips;
use crate::board::Board;
use crate::read::lexer::{
    Dialect, Record, has_empty_cells, is_error_cell, is_hour, is_known_error,
};
use crate::read::{Found, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy)]
pub struct Table {
    pub dialect: Dialect,
    /// Each clock's column.
    pub clocks: [usize; CLOCKS],
    /// The cells of the header, and of a record. Its last may be a column with no name.
    pub cells: usize,
    /// Or a delimiter may just end each line. So this many will do, if any more are empty.
    pub width: usize,
    /// Whether records are copied, with a gap for the answer after the first `width` cells.
    pub appends: bool,
}

/// A record's text, before the place of its answer and after.
type Parts<'a> = (&'a [u8], &'a [u8]);

/// What a record turns out to be.
pub enum Entry {
    Case(Board),
    Blank,
    Comment { may_hide_a_case: bool },
}

impl Table {
    #[inline(always)]
    pub fn read(
        &self,
        record: &mut Record,
        line: u64,
        skips: &mut Skips,
        found: &mut Found,
    ) -> Result<(), TextProblem> {
        match self.judge(record)? {
            Entry::Case(board) => {
                skips.confirm();
                found.boards.push(board);
                self.copy_case(record.split_after(self.width), found);
            }
            Entry::Blank
                if self.appends && (record.len() > 1 || has_empty_cells(record.text())) =>
            {
                self.copy(record, b"", &mut found.table);
            }
            Entry::Blank if has_empty_cells(record.text()) => skips.add_empty(line),
            Entry::Comment { may_hide_a_case: true } => skips.add(line),
            Entry::Blank | Entry::Comment { .. } => {}
        }
        Ok(())
    }

    /// Copies a case's record with a gap for its answer, if answers are appended.
    #[inline(always)]
    pub fn copy_case(&self, record: Parts, found: &mut Found) {
        if self.appends {
            self.join(record, b"", &mut found.table);
            found.gaps.push(found.table.len() - record.1.len());
        }
    }

    /// Copies a record with one more cell.
    pub fn copy(&self, record: &Record, cell: &[u8], out: &mut Vec<u8>) {
        self.join(record.split_after(self.width.min(record.len())), cell, out);
    }

    #[inline(always)]
    fn join(&self, (before, after): Parts, cell: &[u8], out: &mut Vec<u8>) {
        out.extend_from_slice(before);
        out.push(self.dialect.delimiter);
        out.extend_from_slice(cell);
        out.extend_from_slice(after);
    }

    #[inline(always)]
    pub fn judge(&self, record: &mut Record) -> Result<Entry, TextProblem> {
        match self.fits(record).then(|| record.board(&self.clocks)).flatten() {
            Some(_) if record.has_spaced_mark() => Ok(Entry::Comment { may_hide_a_case: true }),
            Some(board) => Ok(Entry::Case(board)),
            None => self.judge_other(record),
        }
    }

    #[inline(always)]
    pub fn fits(&self, record: &Record) -> bool {
        record.len() == self.cells || (record.len() >= self.width && record.width() <= self.width)
    }

    /// Judges a record that holds no board.
    #[cold]
    fn judge_other(&self, record: &mut Record) -> Result<Entry, TextProblem> {
        if record.has_mark() && !self.is_bad_row(record) {
            Ok(Entry::Comment { may_hide_a_case: record.extent.lines > 1 })
        } else if record.width() == 0 {
            Ok(Entry::Blank)
        } else if self.fits(record) {
            let column = self.clocks.into_iter().find(|&column| !is_hour(record.turns(column)));
            let column = column.expect("a clock's cell is no hour");
            Err(diagnose::bad_cell(record.value(column).trim(), column))
        } else {
            Err(TextProblem::WrongCells { found: record.len(), expected: self.cells })
        }
    }

    /// Whether a record's first `#` starts a label such as `#7`, or an error cell, and no comment.
    fn is_bad_row(&self, record: &Record) -> bool {
        let first = record.cell(0).trim_ascii();
        let may_start_row = !self.clocks.contains(&0) || is_error_cell(first);
        is_known_error(first)
            || (may_start_row && !record.has_spaced_mark() && record.width() >= CLOCKS)
    }
}
