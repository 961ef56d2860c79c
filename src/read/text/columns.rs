//! What a header says of its table, and whether a record agrees.

use std::ops::Range;

use super::diagnose;
use super::missing::is_missing;
use crate::board::Board;
use crate::explain::press_vector;
use crate::read::lexer::{Dialect, Record, is_hour};
use crate::read::{Cell, Fill, Found, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy)]
pub struct Columns {
    pub dialect: &'static Dialect,
    /// Each clock's column.
    pub clocks: [usize; CLOCKS],
    /// The column called `presses`.
    pub answers: Option<usize>,
    /// The header's cells, and those up to its last name: `|a|b|` has 4 and 3.
    pub cells: usize,
    pub width: usize,
}

impl Columns {
    /// The same columns, with one more before them.
    pub fn after_row_names(self) -> Self {
        let (clocks, answers) = (self.clocks.map(|it| it + 1), self.answers.map(|it| it + 1));
        Self { clocks, answers, cells: self.cells + 1, width: self.width + 1, ..self }
    }

    /// Whether a record has the header's cells. Either may also end in delimiters that the other
    /// lacks, but not both: `|3|` under `|a|b|` has lost a cell.
    #[inline(always)]
    pub fn fits(&self, record: &Record) -> bool {
        record.len() == self.cells
            || (record.len() > self.cells && record.width() <= self.cells)
            || (record.len() == self.width && record.width() == self.width)
    }

    /// The board of a record that fits.
    #[inline(always)]
    pub fn case(&self, record: &mut Record) -> Option<Board> {
        self.fits(record).then(|| record.board(&self.clocks))?
    }

    pub fn first_clock(&self) -> usize {
        self.clocks.into_iter().fold(usize::MAX, usize::min)
    }

    pub fn lacks_all(&self, record: &Record) -> bool {
        record.len() >= self.width && self.clocks.iter().all(|&it| is_missing(record.cell(it)))
    }

    /// Whether a case with empty cells too many may have gained a value, and pushed its last clock
    /// into the next column. The right answer in that column, as `--append` leaves it, is no clock.
    ///
    /// ```text
    /// c0,...,c15,note
    /// 3,12,...,6,         the note is 6, or it is empty and the 3 is too many
    /// ```
    fn may_be_shifted(&self, record: &mut Record, board: Board) -> bool {
        let next = self.clocks.into_iter().fold(0, usize::max) + 1;
        let answer = || press_vector(board).map(|presses| presses.iter().sum::<u8>());
        is_hour(record.turns(next))
            && !(self.answers == Some(next)
                && answer().is_some_and(|it| record.value(next).parse() == Ok(it)))
    }

    /// The column that `--append` replaces, or else the last that has a name, which the new one
    /// follows. So a closing delimiter stays last.
    #[inline]
    pub fn for_answers(&self) -> usize {
        self.answers.unwrap_or(self.width - 1)
    }

    /// Notes a row's cell in that column, if there is a copy. That ends as the `rest` of the text does.
    #[inline]
    pub fn note(&self, rest: &[u8], cell: Range<usize>, fill: Fill, found: &mut Found) {
        let is_followed = self.answers.is_none();
        if found.is_copy() && (is_followed || matches!(fill, Fill::Answer | Fill::Nothing)) {
            let start = found.copy.len() - rest.len();
            let (range, delimiter) = (start + cell.start..start + cell.end, self.dialect.delimiter);
            found.cells.push(Cell { range, is_followed, delimiter, fill });
        }
    }

    /// What is wrong with a record, unless it gives this `board` beyond doubt or its board is missing.
    #[inline(always)]
    pub fn fault(
        &self,
        record: &mut Record,
        board: Option<Board>,
        is_first: bool,
    ) -> Option<TextProblem> {
        let Some(board) = board else { return self.why_no_case(record, is_first) };
        let is_shifted = record.len() > self.cells && self.may_be_shifted(record, board);
        if is_shifted { Some(TextProblem::ShiftedRecord) } else { None }
    }

    #[cold]
    fn why_no_case(&self, record: &mut Record, is_first: bool) -> Option<TextProblem> {
        let is_word = |&column: &usize| record.value(column).starts_with(char::is_alphabetic);
        let is_printed = is_first && b"| ".contains(&self.dialect.delimiter);
        if !self.fits(record) {
            Some(TextProblem::WrongCells { found: record.len(), expected: self.cells })
        } else if self.lacks_all(record) {
            None
        } else if is_printed && self.clocks.iter().all(is_word) {
            Some(TextProblem::PrintedTable)
        } else {
            let bad = self.clocks.into_iter().filter(|&it| !is_hour(record.turns(it))).min()?;
            Some(diagnose::bad_cell(record.value(bad).trim(), bad))
        }
    }
}
