//! From records to boards, under a header that names the clocks.

use super::append::Copier;
use super::columns::{Columns, Kind};
use super::drawn::is_drawn;
use super::notes::Notes;
use crate::read::Found;
use crate::read::lexer::{Extent, Halt, Lexer, Record, Text, has_empty_cells, is_hour};
use crate::read::summary::Doubt;
use crate::rules::CLOCKS;

#[derive(Clone, Copy)]
pub struct Records {
    pub columns: Columns,
    pub copier: Option<Copier>,
}

impl Records {
    /// Reads the record at the start of `text`, which is on line `line`.
    #[inline(always)]
    pub fn read(
        &self,
        lexer: &mut Lexer,
        text: Text,
        line: u64,
        notes: &mut Notes,
        found: &mut Found,
    ) -> Result<Extent, Halt> {
        let mut record = lexer.record(text, &self.columns.dialect)?;
        let Some(board) = self.columns.case(&mut record) else {
            let kind = self.columns.judge(&mut record).map_err(Halt::FaultHere)?;
            return Ok(self.skip(kind, &record, text, line, notes, found));
        };
        notes.confirm();
        found.boards.push(board);
        if let Some(copier) = self.copier {
            copier.case(record.split_after(self.columns.width), found);
        }
        if record.len() > self.columns.cells && self.may_be_shifted(&mut record) {
            notes.doubt(Doubt::ExtraCell, line);
        }
        let (extent, whole) = (record.extent, &text.bytes[..record.extent.bytes]);
        if record.spans_lines && self.may_be_two_cases(lexer, whole) {
            notes.doubt(Doubt::JoinedLines, line);
        }
        Ok(extent)
    }

    /// Passes a record that is no case, and what plainly can be skipped after it.
    #[cold]
    pub fn skip(
        &self,
        kind: Kind,
        record: &Record,
        text: Text,
        line: u64,
        notes: &mut Notes,
        found: &mut Found,
    ) -> Extent {
        let is_empty_row = match kind {
            Kind::Blank => has_empty_cells(record.text()),
            // A dash may stand for a missing value.
            Kind::Rule => !is_drawn(record.text()),
            _ => false,
        };
        let new_cell = match kind {
            Kind::Blank if is_empty_row || record.len() > 1 => Some(""),
            Kind::PerhapsCase => Some(""),
            Kind::Rule => Some("---"),
            _ => None,
        };
        let (extent, rows) = match self.copier.zip(new_cell) {
            Some((copier, cell)) => {
                copier.other(record, cell, &mut found.copy);
                (record.extent, 1)
            }
            None => text.copies_of(record.extent),
        };
        if kind == Kind::PerhapsCase || (kind == Kind::Comment && record.spans_lines) {
            notes.skip(line, rows);
        } else if is_empty_row && self.copier.is_none() {
            notes.skip_empty(line, rows);
        }
        text.and_short_lines(extent).0
    }

    /// Whether a case with an empty cell too many may have gained a value before its clocks, as under
    /// `c0,...,c15,note` in `12,<16 hours>,`.
    fn may_be_shifted(&self, record: &mut Record) -> bool {
        self.columns.clocks.iter().rev().all(|column| is_hour(record.turns(column + 1)))
    }

    /// Whether a case's first and last lines are each a case alone, as where `"` is a ditto mark:
    ///
    /// ```text
    /// b,<16 hours>,"
    /// c,<16 hours>,"
    /// ```
    #[cold]
    fn may_be_two_cases(&self, lexer: &mut Lexer, record: &[u8]) -> bool {
        let is_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
        let Some(last) = record.rsplit(is_end).find(|line| !line.is_empty()) else { return false };
        let mut is_case = |line: &[u8]| {
            let record = lexer.record(Text::whole(line), &self.columns.dialect);
            record.is_ok_and(|mut record| self.columns.case(&mut record).is_some())
        };
        last.len() >= 2 * CLOCKS - 1
            && [last].into_iter().chain(record.split(is_end).take(1)).all(|line| {
                // Alone, the line's last quote may have no partner.
                let without = |at: usize| [&line[..at], b"'", &line[at + 1..]].concat();
                is_case(line) || memchr::memrchr(b'"', line).is_some_and(|at| is_case(&without(at)))
            })
    }
}
