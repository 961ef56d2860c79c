//! A table: a header names the clocks, and each record below it has a cell for each column.
//!
//! ```text
//! id,c0,...,c15,note       Header
//! a,12,...,6,"two          Cases
//! lines"
//! b,NA,...,NA,lost         Line(Null)
//! # checked                Line(Nothing)
//! (2 rows)                 Footer
//! ```

mod columns;
mod header;
mod names;
mod no_record;
mod swallowed;

use std::ops::Range;
use std::sync::Arc;

pub use columns::Columns;
pub use header::{ANSWERS, Header, Waste, has_many_numbers};
pub use names::{MANY_NAMES, bad_names, clock_columns};
pub use no_record::NoRecord;

use super::{Item, Line, Step};
use crate::board::Board;
use crate::read::TextProblem;
use crate::read::cursor::Cursor;
use crate::read::lexer::{End, Extent, Halt, LINES_IN_TRIAL, Lexer, Record, Text};
use crate::read::lexer::{is_blank, starts_with_hash};
use crate::rules::CLOCKS;

#[derive(Clone)]
pub struct Table {
    pub columns: Columns,
    /// As in [`Header::names`].
    pub names: Arc<str>,
    pub has_two_answer_columns: bool,
    /// With no record, nothing has shown how the rows are cut, so the `columns` are only the header's.
    pub has_records: bool,
    /// The extent of the first header.
    pub header: Extent,
    /// Where its last name stands in it.
    pub last_name: Range<usize>,
}

impl Table {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names[1..].split_terminator('\0')
    }

    /// Behind a `#`, it may differ from the records'.
    pub fn delimiter_of_header(&self) -> u8 {
        self.names.as_bytes()[0]
    }

    /// The first step, which passes the header that made this table.
    pub fn pass_header(&self, at: &mut Cursor) -> Step {
        at.pass(self.header);
        Step { item: Item::Header, cell: Some(self.last_name.clone()) }
    }

    #[inline(always)]
    pub fn step(
        &self,
        lexer: &mut Lexer,
        at: &mut Cursor,
        boards: &mut Vec<Board>,
    ) -> Result<Step, Halt> {
        match &mut self.record(lexer, at.text) {
            Ok(record) => match self.columns.case(record) {
                Some(board) => return self.pass_case(record, board, at, boards),
                None if self.columns.lacks_all(record) && !is_padded_header(record) => {
                    return self.pass_missing(record, at);
                }
                None => {}
            },
            Err(Halt::Starved) => return Err(Halt::Starved),
            Err(_) => {}
        }
        self.pass_other_line(lexer, at)
    }

    /// Whether the text starts with a record, be it right or wrong.
    pub fn starts_with_record(&self, lexer: &mut Lexer, text: Text) -> bool {
        matches!(NoRecord::of(lexer, text, &self.columns, &mut Waste::default()), Ok(None))
            && self.record(lexer, text).is_ok_and(|record| swallowed::check(&record).is_ok())
    }

    #[inline(always)]
    fn record<'a>(&self, lexer: &'a mut Lexer, text: Text<'a>) -> Result<Record<'a>, Halt> {
        // A comment may have a stray quote, which must not be followed to the end of the input.
        let most_lines = if starts_with_hash(text.bytes) { LINES_IN_TRIAL } else { usize::MAX };
        lexer.record(text, self.columns.dialect, most_lines)
    }

    #[inline(always)]
    fn pass_case(
        &self,
        record: &mut Record,
        board: Board,
        at: &mut Cursor,
        boards: &mut Vec<Board>,
    ) -> Result<Step, Halt> {
        swallowed::check(record)?;
        if self.columns.may_be_shifted(record, board) {
            return Err(TextProblem::ShiftedRecord.into());
        }
        boards.push(board);
        at.pass(record.extent);
        at.tally.cases += 1;
        let cell = Some(record.range(self.columns.for_answers()));
        Ok(Step { item: Item::Cases { last_row: CLOCKS }, cell })
    }

    /// Passes a record in which no clock has an hour.
    fn pass_missing(&self, record: &mut Record, at: &mut Cursor) -> Result<Step, Halt> {
        swallowed::check(record)?;
        let fits = self.columns.fits(record);
        let is_empty = |&column: &usize| is_blank(record.cell(column));
        let line = match (fits, record.has_text()) {
            (true, true) if self.columns.clocks.iter().all(is_empty) => Line::EmptyClocks,
            (true, true) => Line::Null,
            (true, false) => Line::EmptyCells,
            (false, false) => Line::OddEmptyCells(record.len()),
            (false, true) => return Err(self.columns.why_no_case(record, false).into()),
        };
        at.pass(record.extent);
        at.tally.empty_records += 1;
        let cell = fits.then(|| record.range(self.columns.for_answers()));
        Ok(Step { item: Item::Line(line), cell })
    }

    /// Passes a line that is no record, or finds what is wrong with one that is.
    #[cold]
    fn pass_other_line(&self, lexer: &mut Lexer, at: &mut Cursor) -> Result<Step, Halt> {
        let Some((kind, extent)) =
            NoRecord::of(lexer, at.text, &self.columns, &mut Waste::default())?
        else {
            let mut record = self.record(lexer, at.text)?;
            if !record.has_text() {
                return self.pass_missing(&mut record, at);
            }
            swallowed::check(&record)?;
            return Err(self.columns.why_no_case(&mut record, at.tally.records() == 0).into());
        };
        let step = match kind {
            NoRecord::Line(line) => Item::Line(line).into(),
            NoRecord::Footer { count } => Item::Footer { count }.into(),
            NoRecord::Rule => {
                wait_for_line_end(at.text, extent)?;
                let rule = self.record(lexer, at.text)?;
                let last = self.columns.width.min(rule.width()) - 1;
                Step { item: Item::Rule, cell: Some(rule.range(last)) }
            }
            NoRecord::Header(header) if header.names == *self.names => {
                wait_for_line_end(at.text, extent)?;
                Step { item: Item::Header, cell: Some(header.last_name) }
            }
            NoRecord::Header(_) => return Err(TextProblem::OtherHeader.into()),
        };
        at.pass(extent);
        Ok(step)
    }
}

/// Whether a record with no clocks is another header. One with a delimiter of its own is a single
/// cell to a spreadsheet, which pads it with empty ones: `# id c0 ... c15,,...,`.
#[inline]
fn is_padded_header(record: &Record) -> bool {
    let find =
        || Header::find(&mut Lexer::new(None), Text::whole(record.bytes()), &mut Waste::default());
    starts_with_hash(record.bytes())
        && has_many_numbers(record.cell(0))
        && matches!(find(), Ok(Some(_)))
}

/// A header's or a rule's place includes its whole line end, so any LF after its CR must have arrived.
fn wait_for_line_end(text: Text, line: Extent) -> Result<(), Halt> {
    let may_go_on = matches!(&text.bytes[line.bytes..], b"" | b"\r") && !text.is_final;
    if line.end == End::Cr && may_go_on { Err(Halt::Starved) } else { Ok(()) }
}
