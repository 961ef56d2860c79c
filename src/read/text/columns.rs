//! What a header says of its table, and what a record is under it.

use super::diagnose;
use super::drawn::{is_drawn, is_rule};
use crate::board::Board;
use crate::read::TextProblem;
use crate::read::lexer::{Dialect, Mark, Record, is_blank, is_hour};
use crate::rules::CLOCKS;

#[derive(Clone, Copy)]
pub struct Columns {
    pub dialect: Dialect,
    /// Each clock's column.
    pub clocks: [usize; CLOCKS],
    /// The cells of the header, and of a record. Its last may be a column with no name.
    pub cells: usize,
    /// Or a delimiter may just end each line. So this many will do, if any more are empty.
    pub width: usize,
}

/// What a record that is no case turns out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Comment,
    /// It is skipped, but may be a record, as `# 3,12,6,...` may have the id `# 3`.
    PerhapsCase,
    /// Dashes for each column, as under a Markdown header.
    Rule,
    /// A border or a fence.
    Drawn,
}

impl Columns {
    /// The same columns, with one more before them.
    pub fn after_an_index(self) -> Self {
        let clocks = self.clocks.map(|column| column + 1);
        Self { clocks, cells: self.cells + 1, width: self.width + 1, ..self }
    }

    #[inline(always)]
    pub fn fits(&self, record: &Record) -> bool {
        record.len() == self.cells || (record.len() >= self.width && record.width() <= self.width)
    }

    /// The board of a record that fits, and is no comment.
    #[inline(always)]
    pub fn case(&self, record: &mut Record) -> Option<Board> {
        let board = self.fits(record).then(|| record.board(&self.clocks))?;
        board.filter(|_| record.mark_of_first_cell() != Some(Mark::Spaced))
    }

    /// Judges a record that is no [`case`](Self::case).
    #[cold]
    pub fn judge(&self, record: &mut Record) -> Result<Kind, TextProblem> {
        if is_blank(record.text()) {
            return Ok(Kind::Blank);
        }
        let (fits, starts_at_clock) = (self.fits(record), self.clocks.contains(&0));
        // A tab before a `#` is an empty cell in a whole record, and else an indent.
        let is_comment = match if fits { record.mark_of_first_cell() } else { record.mark() } {
            None | Some(Mark::KnownError) => false,
            Some(Mark::Spaced) => true,
            // A row that is commented out, as in `#12,3,...`.
            Some(Mark::Label) if starts_at_clock => true,
            Some(Mark::Label | Mark::Word) => record.width() < CLOCKS,
        };
        if !fits {
            let wrong_cells = TextProblem::WrongCells { found: record.len(), expected: self.cells };
            let drawn = || is_drawn(record.text()).then_some(Kind::Drawn);
            return is_comment.then_some(Kind::Comment).or_else(drawn).ok_or(wrong_cells);
        }
        let bad = Vec::from_iter(self.clocks.into_iter().filter(|&it| !is_hour(record.turns(it))));
        match is_comment {
            true if bad.is_empty() || (!starts_at_clock && bad.len() < CLOCKS / 2) => {
                Ok(Kind::PerhapsCase)
            }
            true => Ok(Kind::Comment),
            false if is_rule(record) => Ok(Kind::Rule),
            false => Err(diagnose::bad_cell(record.value(bad[0]).trim(), bad[0])),
        }
    }
}
