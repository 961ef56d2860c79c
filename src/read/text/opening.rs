//! The lines before the data, and what they say of its shape.

use std::mem;

use super::append::{Grammar, Purpose, names_the_delimiter};
use super::columns::Columns;
use super::diagnose;
use super::first_record::First;
use super::header::{Finder, FirstName, Header};
use super::notes::Notes;
use super::records::Records;
use super::titles::{Line, Role};
use super::unused_names::UnusedNames;
use crate::read::lexer::marks::MARK;
use crate::read::lexer::{Extent, Halt, Lexer, Reach, Text, has_empty_cells, unless_bad};
use crate::read::problem::excerpt;
use crate::read::summary::Doubt;
use crate::read::{Found, StreamError, TextProblem};

pub struct Opening {
    purpose: Purpose,
    finder: Finder,
    /// The ways to read the latest header, likeliest first, and its line.
    readings: Vec<Header>,
    header_line: u64,
    /// The latest line of text, if it is a comment, and its line.
    comment: Vec<u8>,
    comment_line: u64,
    unused_names: UnusedNames,
    /// A first line that is to be copied with the header.
    preamble: Vec<u8>,
    /// What to say of the first title since any header, if no data follows.
    no_data: Option<StreamError>,
    is_in_brackets: bool,
}

/// What the next line turns out to be.
pub enum Next {
    Skipped(Extent),
    /// The first record of a table.
    Records(Records),
    /// The first row of loose text.
    Loose {
        is_in_brackets: bool,
    },
}

impl Opening {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            finder: Finder::new(purpose),
            readings: Vec::new(),
            header_line: 0,
            comment: Vec::new(),
            comment_line: 0,
            unused_names: UnusedNames::default(),
            preamble: Vec::new(),
            no_data: None,
            is_in_brackets: false,
        }
    }

    /// Looks at the start of `text`, which is on line `line`.
    pub fn read(
        &mut self,
        lexer: &mut Lexer,
        text: Text,
        line: u64,
        notes: &mut Notes,
        found: &mut Found,
    ) -> Result<Next, Halt> {
        if let Some(problem) = (line == 1).then(|| diagnose::other_format(text.bytes)).flatten() {
            return Err(Halt::FaultHere(problem));
        }
        let next = match self.read_under_header(lexer, text, line, notes, found)? {
            Some(next) => next,
            None => match self.skip_line(lexer, text, line, notes)? {
                Some(extent) => Next::Skipped(extent),
                None => self.start_data(lexer, text, notes, found)?,
            },
        };
        if let Next::Skipped(_) = next {
            return Ok(next);
        }
        self.settle_names(notes).map_err(Halt::FaultAt)?;
        Ok(next)
    }

    /// Reads a record as the latest header's, unless loose text may stand there.
    fn read_under_header(
        &mut self,
        lexer: &mut Lexer,
        text: Text,
        line: u64,
        notes: &mut Notes,
        found: &mut Found,
    ) -> Result<Option<Next>, Halt> {
        let Some(likeliest) = self.readings.first() else { return Ok(None) };
        let mut record = unless_bad(lexer.record(text, &likeliest.columns.dialect))?;
        let fits = |it: &Header| record.as_ref().is_some_and(|record| it.columns.fits(record));
        let fitting = self.readings.iter().position(fits);
        self.readings.swap(0, fitting.unwrap_or(0));
        self.write_header(notes, found);

        let header = &self.readings[0];
        Ok(match (header.judge_first(record.as_mut(), self.purpose.grammar()), record) {
            (First::Record(columns), _) => Some(Next::Records(self.records(columns))),
            (First::Skipped(kind), Some(record)) => {
                self.unused_names.pass(record.text(), line);
                let records = self.records(header.columns);
                Some(Next::Skipped(records.skip(kind, &record, text, line, notes, found)))
            }
            _ => None,
        })
    }

    /// Passes a header, a title, a comment or a blank line, and stops at data.
    fn skip_line(
        &mut self,
        lexer: &mut Lexer,
        text: Text,
        line: u64,
        notes: &mut Notes,
    ) -> Result<Option<Extent>, Halt> {
        let is_under_header = !self.readings.is_empty();
        let Some(it) = Line::of(lexer, text, self.is_in_brackets, is_under_header)? else {
            return Ok(None);
        };
        let whole = &text.bytes[..it.extent.bytes];
        let readings = match it.role {
            Role::MarkedName { delimiter } => {
                self.finder.find(lexer, text, Some(delimiter)).map(Vec::from_iter)
            }
            _ if it.may_be_header => self.finder.readings(lexer, text),
            _ => Ok(Vec::new()),
        };
        match readings {
            Ok(readings) if !readings.is_empty() => {
                let extent = readings[0].extent;
                self.unused_names.pass(&text.bytes[..extent.bytes], line);
                self.take_header(readings, line);
                notes.forget_skips();
                self.is_in_brackets |= it.opens_brackets;
                return Ok(Some(extent));
            }
            Err(Halt::FaultHere(problem)) if problem.is_of_order() => match it.role {
                // The numbers are in the comment, or else the rules for data will refuse them.
                Role::Data if it.has_comment => {}
                Role::Data => return Err(Halt::FaultHere(problem)),
                _ => _ = self.unused_names.error.get_or_insert(problem.at(line)),
            },
            other => _ = other?,
        }

        let (extent, rows) = text.copies_of(it.extent);
        match it.role {
            Role::Data => return Ok(None),
            Role::Blank if has_empty_cells(whole) && !it.opens_brackets => {
                notes.skip_empty(line, rows);
            }
            Role::Blank | Role::Drawn => {}
            Role::Comment | Role::MarkedName { .. } => {
                whole.clone_into(&mut self.comment);
                self.comment_line = line;
            }
            Role::Title | Role::Json => {
                self.no_data.get_or_insert_with(|| no_data(it.role, whole).at(line));
                self.comment.clear();
                if is_under_header {
                    notes.skip(line, rows);
                } else if line == 1 && names_the_delimiter(whole) {
                    self.preamble = whole.to_vec();
                }
            }
        }
        self.unused_names.pass(whole, line);
        self.is_in_brackets |= it.opens_brackets;
        let (extent, has_comment) = text.and_short_lines(extent);
        if has_comment {
            // It is too short to be a header.
            [MARK][..].clone_into(&mut self.comment);
        }
        Ok(Some(extent))
    }

    fn take_header(&mut self, readings: Vec<Header>, line: u64) {
        (self.readings, self.header_line) = (readings, line);
        (self.no_data, self.unused_names.error) = (None, None);
        self.comment.clear();
    }

    /// Decides how to read the data at the start of `text`, which is no record of any header's.
    fn start_data(
        &mut self,
        lexer: &mut Lexer,
        text: Text,
        notes: &mut Notes,
        found: &mut Found,
    ) -> Result<Next, Halt> {
        if let Some(columns) = self.take_header_in_comment(lexer, text)? {
            self.write_header(notes, found);
            return Ok(Next::Records(self.records(columns)));
        }
        if self.purpose.grammar() == Grammar::TablesOnly {
            let first = unless_bad(lexer.row(text, Reach::Bracket))?;
            let has_key = first.is_some_and(|row| diagnose::has_json_key(row.text));
            self.settle_names(notes).map_err(Halt::FaultAt)?;
            return Err(Halt::FaultHere(self.no_table(has_key)));
        }
        if self.readings.first().is_some_and(|header| header.first_name == FirstName::Mark) {
            notes.doubt(Doubt::LostMarkColumn, self.header_line);
        }
        Ok(Next::Loose { is_in_brackets: self.is_in_brackets })
    }

    fn take_header_in_comment(
        &mut self,
        lexer: &mut Lexer,
        text: Text,
    ) -> Result<Option<Columns>, Halt> {
        if self.comment.is_empty() || !self.readings.is_empty() {
            return Ok(None);
        }
        let header = self.finder.in_comment(lexer, &self.comment, text);
        let header = header.map_err(|halt| halt.on_line(self.comment_line))?;
        let Some(header) = header.filter(|it| !it.allows_loose_text(self.purpose.grammar())) else {
            return Ok(None);
        };
        let columns = header.columns;
        self.take_header(vec![header], self.comment_line);
        Ok(Some(columns))
    }

    fn records(&self, columns: Columns) -> Records {
        Records { columns, copier: self.purpose.copier(&columns) }
    }

    /// Writes the likeliest reading of the header, once, if the table is copied.
    fn write_header(&mut self, notes: &mut Notes, found: &mut Found) {
        if self.purpose == Purpose::Append && !self.readings[0].copy.is_empty() {
            self.readings.truncate(1);
            found.copy.extend(mem::take(&mut self.preamble));
            found.copy.append(&mut self.readings[0].copy);
            if self.readings[0].has_answers {
                notes.doubt(Doubt::SecondAnswerColumn, self.header_line);
            }
        }
    }

    fn settle_names(&mut self, notes: &mut Notes) -> Result<(), StreamError> {
        self.unused_names.settle(self.readings.first().and(Some(self.header_line)), notes)
    }

    /// Why there is no table to append to. JSON may have the right names, and still be none.
    fn no_table(&self, has_key: bool) -> TextProblem {
        let is_json = matches!(
            self.no_data,
            Some(StreamError::Text { problem: TextProblem::JsonRecord, .. })
        );
        if is_json || has_key { TextProblem::JsonRecord } else { TextProblem::NoHeader }
    }

    /// Checks that the input may end on this line with no data, and says if it had only comments.
    pub fn finish(
        mut self,
        lexer: &mut Lexer,
        line: u64,
        notes: &mut Notes,
        found: &mut Found,
    ) -> Result<bool, StreamError> {
        // With no row to fit, a comment has no fault.
        let _ = self.take_header_in_comment(lexer, Text::whole(&[]));
        self.settle_names(notes)?;
        if !self.readings.is_empty() {
            self.write_header(notes, found);
        } else if self.purpose.grammar() == Grammar::TablesOnly {
            return Err(self.no_table(false).at(line.max(1)));
        }
        self.no_data.map_or(Ok(self.readings.is_empty() && !self.comment.is_empty()), Err)
    }
}

fn no_data(role: Role, line: &[u8]) -> TextProblem {
    let found = excerpt(String::from_utf8_lossy(line).trim_end_matches(['\r', '\n']));
    if role == Role::Json { TextProblem::JsonRecord } else { TextProblem::NoData { found } }
}
