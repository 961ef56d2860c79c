//! What a header says of its table, and whether a record agrees.

use crate::board::Board;
use crate::explain::press_vector;
use crate::read::TextProblem;
use crate::read::form::diagnose;
use crate::read::lexer::{Dialect, Record, is_hour, is_mark, is_missing};
use crate::rules::CLOCKS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    pub dialect: &'static Dialect,
    /// Each clock's column.
    pub clocks: [usize; CLOCKS],
    /// The column called `presses`.
    pub answers: Option<usize>,
    /// How many cells the header has: 4 for `|a|b|`.
    pub cells: usize,
    /// How many it has up to its last name: 3 for `|a|b|`.
    pub width: usize,
}

impl Columns {
    /// The same columns, with one more before them.
    pub fn after_row_names(self) -> Self {
        let (clocks, answers) = (self.clocks.map(|it| it + 1), self.answers.map(|it| it + 1));
        Self { clocks, answers, cells: self.cells + 1, width: self.width + 1, ..self }
    }

    /// Whether a record has the header's cells. It may add empty ones at the end, or leave out all
    /// of the header's closing delimiters. It may not leave out just some: `|3|` under `|a|b|` has
    /// lost a cell.
    #[inline(always)]
    pub fn fits(&self, record: &Record) -> bool {
        // `--append` leaves a missing board's last cell empty, which is no closing delimiter.
        let is_unanswered = || self.answers == Some(self.width - 1) && self.lacks_all(record);
        record.len() == self.cells
            || (record.len() > self.cells && record.width() <= self.cells)
            || (record.len() == self.width && (record.width() == self.width || is_unanswered()))
    }

    /// The board of a record that fits.
    #[inline(always)]
    pub fn case(&self, record: &mut Record) -> Option<Board> {
        self.fits(record).then(|| record.board(&self.clocks))?
    }

    pub fn first_clock(&self) -> usize {
        self.clocks.into_iter().fold(usize::MAX, usize::min)
    }

    /// The column after the last that is a clock.
    pub fn after_clocks(&self) -> usize {
        self.clocks.into_iter().fold(0, usize::max) + 1
    }

    pub fn lacks_all(&self, record: &Record) -> bool {
        if record.len() < self.width {
            return false;
        }
        // A tool writes all its nulls alike, and comparing is quicker than looking them up.
        let mut cells = self.clocks.iter().map(|&column| record.cell(column));
        let first = cells.next().filter(|first| is_missing(first));
        first.is_some_and(|first| cells.all(|cell| cell.iter().eq(first) || is_missing(cell)))
    }

    /// Whether a record with an extra empty cell may have gained a value, which pushed its last clock
    /// into the next column. An hour there is fine if it is the board's answer, under `presses`.
    ///
    /// ```text
    /// c0,...,c15,note
    /// 3,12,...,6,         the note is 6, or it is empty and the 3 is too many
    /// ```
    #[inline(always)]
    pub fn may_be_shifted(&self, record: &mut Record, board: Board) -> bool {
        if record.len() <= self.cells {
            return false;
        }
        let next = self.after_clocks();
        is_hour(record.turns(next))
            && !(self.answers == Some(next) && self.holds_answer(record, board))
    }

    /// Whether a record's cell under `presses` is the answer to a board that has a solution.
    pub fn holds_answer(&self, record: &Record, board: Board) -> bool {
        let answer = press_vector(board).map(|presses| presses.iter().sum::<u8>());
        self.answers.zip(answer).is_some_and(|(at, answer)| record.value(at).parse() == Ok(answer))
    }

    /// The column called `presses`, or else the last that has a name.
    #[inline]
    pub fn for_answers(&self) -> usize {
        self.answers.unwrap_or(self.width - 1)
    }

    /// Whether a record would be a case if it gained a cell under `presses`.
    fn may_lack_only_its_answer(&self, record: &mut Record) -> bool {
        let Some(answers) = self.answers.filter(|_| record.len() + 1 == self.cells) else {
            return false;
        };
        record.board(&self.clocks.map(|column| column - usize::from(column > answers))).is_some()
    }

    /// What is wrong with a record that is neither a case nor a missing board.
    #[cold]
    pub fn why_no_case(&self, record: &mut Record, is_first: bool) -> TextProblem {
        let is_word = |&column: &usize| record.value(column).starts_with(char::is_alphabetic);
        let is_printed = is_first && b"| ".contains(&self.dialect.delimiter);
        if !self.fits(record) {
            let (found, expected) = (record.len(), self.cells);
            if self.may_lack_only_its_answer(record) {
                TextProblem::NoAnswerCell { found, expected }
            } else if is_first && self.dialect.is_spaced() && has_only_names(record) {
                TextProblem::IndexName
            } else {
                TextProblem::WrongCells { found, expected }
            }
        } else if is_printed && self.clocks.iter().all(is_word) {
            TextProblem::PrintedTable
        } else {
            let bad = self.clocks.into_iter().filter(|&it| !is_hour(record.turns(it))).min();
            let bad = bad.expect("the record would be a case");
            diagnose::bad_cell(record.value(bad).trim(), bad)
        }
    }
}

/// Whether a record has a few words and no values, as does the line on which pandas names an index.
fn has_only_names(record: &Record) -> bool {
    let is_name =
        |nth| record.value(nth).contains(char::is_alphabetic) && !is_mark(&record.value(nth));
    record.len() < CLOCKS / 2 && (0..record.len()).all(is_name)
}
