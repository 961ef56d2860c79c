//! From rows to boards, under a header that names the clocks.

use super::cells;
use super::record::Record;
use super::rows::{self, MAX_ROW, Text};
use super::trim::Trim;
use crate::board::Board;
use crate::notation::{fields, parse_turns};
use crate::read::problem::excerpt;
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

pub struct Columns {
    record: Record,
    /// Each clock's column.
    clocks: [usize; CLOCKS],
    /// The cells of the header, and of a row. Its last may be a column with no name.
    cells: usize,
    /// Or a delimiter may just end each line. So this many will do, if any more are empty.
    width: usize,
}

/// A row that has been read: its board, unless it is blank or a comment.
pub struct Taken<'a> {
    pub board: Option<Board>,
    pub lines: u64,
    pub rest: Text<'a>,
}

impl Columns {
    pub fn new(header: Record, clocks: [usize; CLOCKS]) -> Self {
        Self { cells: header.len(), width: header.width(), record: header, clocks }
    }

    pub fn scout(&self) -> Self {
        Self { record: Record::new(self.delimiter()), ..*self }
    }

    fn delimiter(&self) -> u8 {
        self.record.delimiter
    }

    /// How to cut rows like the latest down to their clocks, if those stand side by side.
    pub fn trim(&self) -> Option<Trim> {
        let (before, last) = (*self.clocks.iter().min()?, *self.clocks.iter().max()?);
        let mut clocks = std::array::from_fn(|clock| clock);
        clocks.sort_unstable_by_key(|&clock| self.clocks[clock]);
        let filled = if self.record.len() == self.cells { self.cells } else { self.width };
        (last - before < CLOCKS && self.delimiter() != b' ').then(|| Trim {
            delimiter: self.delimiter(),
            before,
            clocks,
            after: filled - last - 1,
            empty: self.record.len() - filled,
        })
    }

    fn starts_with_clocks(&self) -> bool {
        self.clocks.into_iter().eq(0..CLOCKS)
    }

    /// Such a header adds nothing to the rules for rows of hours.
    pub fn is_only_clocks(&self) -> bool {
        self.starts_with_clocks() && self.cells == CLOCKS
    }

    /// Whether the first row leaves out the header's other columns, which moves no clock.
    pub fn is_only_a_title_above(&mut self, row: &str) -> bool {
        let is_sentence = self.delimiter() == b' ' && self.clocks.is_sorted();
        (self.starts_with_clocks() || is_sentence)
            && self.record.start(row.as_bytes())
            && self.record.len() < self.width
    }

    /// A whole row that starts with a name such as `#7` is no comment, but `# 7` starts one.
    pub fn is_comment(&mut self, line: &str) -> bool {
        let Some(after_mark) = line.trim_start().strip_prefix('#') else { return false };
        if self.clocks.contains(&0) {
            return fields(cells::without_comment(line)).next().is_none()
                && !self.starts_row_with_error(line);
        }
        after_mark.starts_with(' ') || !self.is_whole_row(line)
    }

    fn is_whole_row(&mut self, line: &str) -> bool {
        self.record.start(line.as_bytes()) && self.record.width() >= CLOCKS
    }

    fn starts_row_with_error(&mut self, line: &str) -> bool {
        fields(line).next().is_some_and(cells::is_error) && self.is_whole_row(line)
    }

    /// Reads the first row of `text`, which starts on line `line`, if all of it has arrived.
    pub fn read<'a>(
        &mut self,
        text: Text<'a>,
        line: u64,
    ) -> Result<Option<Taken<'a>>, StreamError> {
        let Some(mut cut) = text.line() else { return Ok(None) };
        let first = rows::decode(cut.bytes, line)?;
        let first = first.trim_start_matches('\u{feff}');
        if fields(first).next().is_none() || self.is_comment(first) {
            return Ok(Some(Taken { board: None, lines: 1, rest: cut.rest }));
        }
        let (mut is_whole, mut lines) = (self.record.start(first.as_bytes()), 1);
        while !is_whole {
            let read = text.bytes.len() - cut.rest.bytes.len();
            let Some(next) = cut.rest.line().filter(|next| read + next.bytes.len() <= MAX_ROW)
            else {
                let is_hopeless = text.is_final || text.bytes.len() > MAX_ROW;
                return if is_hopeless {
                    Err(TextProblem::UnclosedQuote.at(line))
                } else {
                    Ok(None)
                };
            };
            rows::decode(next.bytes, line + lines)?;
            (cut, lines) = (next, lines + 1);
            is_whole = self.record.add(cut.bytes);
        }
        // A stray quote would swallow the rows up to the next quoted cell.
        let row = &text.bytes[..text.bytes.len() - cut.rest.bytes.len()];
        if lines > 1 && memchr::memchr_iter(b'"', row).count() % 2 == 1 {
            return Err(TextProblem::UnclosedQuote.at(line));
        }
        let board = self.board().map_err(|problem| problem.at(line))?;
        Ok(Some(Taken { board: Some(board), lines, rest: cut.rest }))
    }

    fn board(&self) -> Result<Board, TextProblem> {
        let (found, expected) = (self.record.len(), self.cells);
        if found != expected && (found < self.width || self.record.width() > self.width) {
            return Err(TextProblem::WrongCells { found, expected });
        }
        let mut bits = 0;
        for (clock, &column) in self.clocks.iter().enumerate() {
            let cell = String::from_utf8_lossy(self.record.cell(column));
            bits |= turns_in(cell.trim(), column)? << (2 * clock);
        }
        Ok(Board::from_bits(bits))
    }
}

fn turns_in(cell: &str, column: usize) -> Result<u32, TextProblem> {
    let mut values = fields(cell);
    let value = values.next().ok_or(TextProblem::EmptyCell { column: column + 1 })?;
    parse_turns(value).filter(|_| values.next().is_none()).ok_or_else(|| {
        if cells::has_decimal_comma(cell) {
            TextProblem::DecimalCommas
        } else {
            TextProblem::BadHour { found: excerpt(cell) }
        }
    })
}
