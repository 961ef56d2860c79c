//! The lines before the data, and what they say of its shape.

use super::diagnose;
use super::header::{Header, Headers, unless_bad};
use super::skips::Skips;
use super::table::{Entry, Table};
use super::titles::{has_no_letters_or_digits, is_list, is_rule, is_title};
use crate::read::lexer::{Extent, Halt, Lexer, Reach, Stop, Text, has_empty_cells, is_opening};
use crate::read::problem::excerpt;
use crate::read::{Found, StreamError, TextProblem};

pub struct Opening {
    finder: Headers,
    /// The ways to read the latest header, likeliest first.
    headers: Vec<Header>,
    /// The latest line and its number, if it is a comment.
    comment: Option<(Vec<u8>, u64)>,
    /// What to say of the first title or header, if no data follows.
    no_data: Option<StreamError>,
    is_in_brackets: bool,
}

/// What the next line turns out to be.
pub enum Next {
    Skipped(Extent),
    /// The first record of a table.
    Table(Table),
    /// The first row of loose text.
    Loose {
        is_in_brackets: bool,
    },
}

impl Opening {
    pub fn new(appends: bool) -> Self {
        let (headers, comment, no_data, is_in_brackets) = Default::default();
        Self { finder: Headers::new(appends), headers, comment, no_data, is_in_brackets }
    }

    /// Looks at the start of `text`, which is on line `line`.
    pub fn read(
        &mut self,
        lexer: &mut Lexer,
        text: Text,
        line: u64,
        skips: &mut Skips,
        found: &mut Found,
    ) -> Result<Next, Halt> {
        if let Some(problem) = diagnose::other_format(text.bytes).filter(|_| line == 1) {
            return Err(Halt::Bad(problem));
        }
        if let Some(next) = self.read_under_header(lexer, text, line, skips, found)? {
            return Ok(next);
        }
        if let Some(extent) = self.skip_line(lexer, text, line, skips)? {
            return Ok(Next::Skipped(extent));
        }
        if let Some((comment, line)) = self.comment.as_ref().filter(|_| self.headers.is_empty()) {
            let header =
                self.finder.read_comment(lexer, comment, text).map_err(|halt| match halt {
                    Halt::Bad(problem) => Halt::Refused(problem.at(*line)),
                    halt => halt,
                })?;
            if let Some(mut header) = header.filter(|header| !header.is_only_clocks()) {
                found.table.append(&mut header.copy);
                return Ok(Next::Table(header.table));
            }
        }
        if self.finder.appends {
            let first = unless_bad(lexer.row(text, Reach::Bracket))?;
            return Err(Halt::Bad(
                self.no_table(first.is_some_and(|row| diagnose::has_json_key(row.text))),
            ));
        }
        Ok(Next::Loose { is_in_brackets: self.is_in_brackets })
    }

    /// Reads a record as the latest header's, unless loose text may stand there.
    fn read_under_header(
        &mut self,
        lexer: &mut Lexer,
        text: Text,
        line: u64,
        skips: &mut Skips,
        found: &mut Found,
    ) -> Result<Option<Next>, Halt> {
        let Some(header) = self.headers.first() else { return Ok(None) };
        let record = unless_bad(lexer.record(text, &header.table.dialect))?;
        let fits = |header: &Header| record.as_ref().is_some_and(|it| header.table.fits(it));
        let fitting = self.headers.iter().position(fits);
        self.headers.swap(0, fitting.unwrap_or(0));
        if self.finder.appends {
            self.headers.truncate(1);
            found.table.append(&mut self.headers[0].copy);
        }
        let header = &mut self.headers[0];
        let Some(mut record) = record else {
            return Ok((!header.is_only_clocks()).then_some(Next::Table(header.table)));
        };
        let (table, entry) = (header.table, header.table.judge(&mut record));
        if entry.is_err() && header.is_one_short(&mut record) {
            return Ok(Some(Next::Table(header.table)));
        }
        match entry {
            _ if header.is_only_clocks() => return Ok(None),
            Ok(Entry::Blank | Entry::Comment { .. }) => {
                table.read(&mut record, line, skips, found).map_err(Halt::Bad)?;
            }
            // Such as the rule under a Markdown header, without which there would be no table.
            Err(_) if is_rule(record.text()) && table.appends && record.len() >= table.width => {
                table.copy(&record, b"---", &mut found.table);
            }
            Err(_) if is_rule(record.text()) => {}
            Err(_) if has_no_letters_or_digits(record.text()) && !table.appends => skips.add(line),
            Err(_) if header.is_only_a_title_above(&record) => return Ok(None),
            Ok(Entry::Case(_)) | Err(_) => return Ok(Some(Next::Table(table))),
        }
        Ok(Some(Next::Skipped(record.extent)))
    }

    /// Passes a header, a title, a comment or a blank line, and stops at data.
    fn skip_line(
        &mut self,
        lexer: &mut Lexer,
        text: Text,
        line: u64,
        skips: &mut Skips,
    ) -> Result<Option<Extent>, Halt> {
        // The first case of a line of JSON need not wait for that line's end.
        if unless_bad(lexer.row(text, Reach::Bracket))?.is_some_and(|row| is_list(&row)) {
            return Ok(None);
        }
        let row = match lexer.row(text, Reach::Comment) {
            Err(Stop::TooLong) => return Ok(None),
            row => row?,
        };
        let (extent, whole) = (row.extent, &text.bytes[..row.extent.bytes]);
        let (has_words, is_title, has_comment) = (row.len() > 0, is_title(&row), row.has_comment);
        let has_key = diagnose::has_json_key(row.text);
        let is_json = has_key && (self.is_in_brackets || row.text.contains(&b'{'));
        let opens_brackets = row.text.trim_ascii().last().is_some_and(is_opening);
        // `#` may be the whole name of an index column, or start a quoted name.
        let is_comment = has_comment
            && !has_words
            && !row.text.contains(&b'"')
            && !matches!(whole, [b'#', b',' | b';', ..]);

        let headers =
            if is_comment || is_json { Vec::new() } else { self.finder.read(lexer, text)? };
        if headers.is_empty() && !is_title {
            return Ok(None);
        }
        if has_words || !headers.is_empty() {
            let found = excerpt(String::from_utf8_lossy(whole).trim_end_matches(['\r', '\n']));
            let problem =
                if is_json { TextProblem::JsonRecord } else { TextProblem::NoData { found } };
            self.no_data.get_or_insert(problem.at(line));
            self.comment = None;
        } else if has_comment {
            self.comment = Some((whole.to_vec(), line));
        }
        self.is_in_brackets |= opens_brackets;
        if let Some(header) = headers.first() {
            let extent = header.extent;
            // What stands above a header is no part of its table.
            (self.headers, *skips) = (headers, Skips::default());
            return Ok(Some(extent));
        }
        if has_words && !self.headers.is_empty() && !is_rule(whole) {
            skips.add(line);
        } else if !has_words && !has_comment && !opens_brackets && has_empty_cells(whole) {
            skips.add_empty(line);
        }
        Ok(Some(extent))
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
    pub fn finish(mut self, line: u64, found: &mut Found) -> Result<bool, StreamError> {
        match (self.headers.first_mut(), self.finder.appends) {
            (Some(header), true) => {
                found.table.append(&mut header.copy);
                Ok(false)
            }
            (None, true) => Err(self.no_table(false).at(line.max(1))),
            (_, false) => self.no_data.map_or(Ok(self.comment.is_some()), Err),
        }
    }
}
