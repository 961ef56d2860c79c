//! From records to boards, under a header that names the clocks.

use std::sync::Arc;

use super::columns::Columns;
use super::comments::starts_with_mark;
use super::header::Header;
use super::missing::Missing;
use super::no_record::NoRecord;
use super::swallowed;
use crate::board::Board;
use crate::read::lexer::{Cursor, End, Extent, Halt, LINES_IN_TRIAL, Lexer, Record, Text};
use crate::read::{Fill, Found, Purpose, TextProblem};

#[derive(Clone)]
pub struct Records {
    pub table: Arc<Table>,
    pub columns: Columns,
    purpose: Purpose,
    /// The records since the latest header, or for a scout that has met none, since its start.
    pub count: u64,
    has_met_header: bool,
    /// Whether a rule or a border has come since that header.
    has_rule: bool,
    /// Whether the table has had a border or a footer.
    pub is_printed: bool,
    pub missing: Missing,
}

/// What the first header of an input showed.
pub struct Table {
    /// As in [`Header::names`].
    pub names: String,
    pub line: u64,
    /// How its line ends.
    pub line_end: Fill,
    /// Whether the input ends with it, so that no record could show how the rows are cut.
    pub is_empty: bool,
}

impl Records {
    /// A reader that starts at the header.
    pub fn new(
        header: Header,
        columns: Columns,
        at: Cursor,
        purpose: Purpose,
    ) -> Result<Self, TextProblem> {
        if purpose.is_copy() && header.has_two_answer_columns {
            return Err(TextProblem::TwoAnswerColumns);
        }
        let (text, rest) = at.text.bytes.split_at(header.extent.bytes);
        let line_end = match text {
            [.., b'\r', b'\n'] => Fill::CrLf,
            [.., b'\r'] => Fill::Cr,
            _ => Fill::Lf,
        };
        let (line, is_empty) = (at.position.line(), rest.trim_ascii_start().is_empty());
        Ok(Self {
            table: Arc::new(Table { names: header.names, line, line_end, is_empty }),
            columns,
            purpose,
            count: 0,
            has_met_header: false,
            has_rule: false,
            is_printed: false,
            missing: Missing::default(),
        })
    }

    /// Reads the next record, or passes a line that is none.
    #[inline(always)]
    pub fn read(
        &mut self,
        lexer: &mut Lexer,
        at: Cursor,
        found: &mut Found,
    ) -> Result<Extent, Halt> {
        // A comment may have a stray quote, which must not be followed to the end of the input.
        let most_lines = if starts_with_mark(at.text.bytes) { LINES_IN_TRIAL } else { usize::MAX };
        let dialect = self.columns.dialect;
        match &mut lexer.record(at.text, dialect, most_lines) {
            Ok(record) => match self.columns.case(record) {
                None if !self.columns.lacks_all(record) => {}
                board => return self.take(record, board, at, found),
            },
            Err(Halt::Starved) => return Err(Halt::Starved),
            Err(_) => {}
        }
        match NoRecord::of(lexer, at.text, &self.columns)? {
            Some((kind, extent)) => self.pass(kind, extent, lexer, at.text, found).and(Ok(extent)),
            None => self.take(&mut lexer.record(at.text, dialect, most_lines)?, None, at, found),
        }
    }

    /// Takes a record, and the board that it has, if any.
    #[inline(always)]
    fn take(
        &mut self,
        record: &mut Record,
        board: Option<Board>,
        at: Cursor,
        found: &mut Found,
    ) -> Result<Extent, Halt> {
        if record.extent.lines > 1 {
            swallowed::check(&at.text.bytes[..record.extent.bytes], record.dialect, 1)?;
        }
        let fault = self.columns.fault(record, board, self.count == 0);
        if board.is_none() || fault.is_some() {
            self.missing.add(at.position.line(), fault, self.purpose);
        }
        // A wholly empty row waits, as it may stand at the end.
        if self.missing.is_waiting() && record.has_text() {
            self.missing.answer(found)?;
        }
        found.boards.extend(board);
        if found.needs_edits() && self.columns.fits(record) {
            let fill = if board.is_some() { Fill::Answer } else { Fill::Nothing };
            self.columns.note(at.text.bytes, record.range(self.columns.for_answers()), fill, found);
        }
        self.count += 1;
        Ok(record.extent)
    }

    /// Passes a line that is no record.
    #[cold]
    fn pass(
        &mut self,
        kind: NoRecord,
        extent: Extent,
        lexer: &mut Lexer,
        text: Text,
        found: &mut Found,
    ) -> Result<(), Halt> {
        let (columns, records_above) = (&self.columns, self.has_met_header.then_some(self.count));
        let is_joined = self.purpose == Purpose::AppendRecords;
        if matches!(kind, NoRecord::Border | NoRecord::Footer { .. }) {
            self.is_printed = true;
            if is_joined {
                return Err(TextProblem::PrintedPart.into());
            }
        } else if is_joined && matches!(kind, NoRecord::Header(_) | NoRecord::Rule) {
            // The line is left out whole, so the LF that may follow its CR must have arrived.
            let rest = &text.bytes[extent.bytes..];
            if extent.end == End::Cr && !text.is_final && matches!(rest, b"" | b"\r") {
                return Err(Halt::Starved);
            }
            found.remove(text.bytes, extent.bytes);
        }
        match kind {
            NoRecord::BlankOrComment => {}
            NoRecord::Border => self.has_rule = true,
            NoRecord::Rule if records_above == Some(0) && !self.has_rule => {
                self.has_rule = true;
                if !is_joined {
                    let rule = lexer.record(text, columns.dialect, usize::MAX)?;
                    let last = columns.width.min(rule.width()) - 1;
                    columns.note(text.bytes, rule.range(last), Fill::Dashes, found);
                }
            }
            NoRecord::Rule => return Err(TextProblem::BadHour { found: "-".into() }.into()),
            NoRecord::Footer { count } if records_above == Some(count) => {
                self.missing.answer(found)?
            }
            NoRecord::Footer { count } => {
                return Err(TextProblem::WrongFooter { count, found: self.count }.into());
            }
            NoRecord::Header(header) if header.names == self.table.names => {
                (self.count, self.has_met_header, self.has_rule) = (0, true, false);
                if !is_joined {
                    header.columns.note(text.bytes, 0..header.end_of_names, Fill::Name, found);
                }
            }
            NoRecord::Header(_) => return Err(TextProblem::OtherHeader.into()),
        }
        Ok(())
    }

    /// A reader for a later part of the table.
    pub fn scout(&self) -> Self {
        Self { count: 0, has_met_header: false, missing: Missing::default(), ..self.clone() }
    }

    /// Takes over from a scout that started here, unless a rule may come next or missing boards wait.
    pub fn adopt(&mut self, scout: &Self) -> bool {
        let is_safe = self.count > 0 && !self.missing.is_waiting() && !scout.missing.is_waiting();
        if is_safe {
            self.count = scout.count + if scout.has_met_header { 0 } else { self.count };
            self.has_rule = scout.has_rule;
            self.is_printed |= scout.is_printed;
        }
        is_safe
    }
}
