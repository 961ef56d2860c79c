//! With no header, the lines between two cases may be missing boards, or mere spacing. The next
//! case shows which.
//!
//! | line | before a case of one row | before a grid |
//! |---|---|---|
//! | a null, or `""` | a missing board | an error |
//! | 16 empty cells or more | a missing board | spacing, unless there are rows enough for a grid |
//! | fewer empty cells | spacing | the same |
//! | blank | spacing, except in a CSV of one column | spacing |

use super::layout::Layout;
use super::missing::has_room_for_a_board;
use crate::notation::DELIMITERS;
use crate::read::{Found, Purpose, StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Null,
    EmptyBoard,
    FewEmptyCells,
    Blank,
}

impl Kind {
    /// The kind of a line that has no word.
    #[inline]
    pub fn of_wordless(line: &[u8]) -> Self {
        match line {
            [] => Self::Blank,
            b"\"\"" => Self::Null,
            _ if has_room_for_a_board(line) => Self::EmptyBoard,
            _ if line.iter().any(|byte| DELIMITERS.contains(byte)) => Self::FewEmptyCells,
            _ => Self::Blank,
        }
    }
}

/// The lines of each [`Kind`] since the latest case.
#[derive(Clone, Copy, Default)]
pub struct Gap([Lines; 4]);

#[derive(Clone, Copy, Default)]
struct Lines {
    count: u64,
    first: u64,
}

impl Gap {
    pub fn add(&mut self, kind: Kind, count: u64, line: u64) {
        let lines = &mut self.0[kind as usize];
        if lines.count == 0 {
            lines.first = line;
        }
        lines.count += count;
    }

    pub fn forget(&mut self, kind: Kind) {
        self.0[kind as usize].count = 0;
    }

    /// Renumbers the lines that a scout counted from its own start.
    pub fn move_down(&mut self, lines_before: u64) {
        self.0.iter_mut().for_each(|lines| lines.first += lines_before);
    }

    /// Answers the missing boards, now that a row with this layout follows.
    #[cold]
    pub fn close(
        self,
        next: Layout,
        purpose: Purpose,
        found: &mut Found,
    ) -> Result<(), StreamError> {
        use Kind::*;
        let refuse = |kinds, problem: TextProblem| match self.of_kinds(kinds) {
            Lines { count: 0, .. } => Ok(()),
            Lines { first, .. } => Err(problem.at(first)),
        };
        let boards: &[_] = match next {
            Layout::QuotedCells => &[Null, EmptyBoard, Blank],
            Layout::NamedColumn => {
                refuse(&[Blank], TextProblem::BlankLineInColumn)?;
                &[Null, EmptyBoard]
            }
            Layout::Rows(CLOCKS) => &[Null, EmptyBoard],
            // With several cases a row, each line may stand for several boards.
            Layout::Rows(CLOCKS..) => {
                return refuse(&[Null, EmptyBoard], TextProblem::UnclearMissingBoard);
            }
            Layout::Rows(words) => {
                let empty_rows = self.of_kinds(&[EmptyBoard, FewEmptyCells]).count;
                let fill_a_grid = empty_rows >= CLOCKS.div_ceil(words) as u64;
                let kinds: &[_] =
                    if fill_a_grid { &[Null, EmptyBoard, FewEmptyCells] } else { &[Null] };
                return refuse(kinds, TextProblem::UnclearMissingBoard);
            }
        };
        if purpose == Purpose::Boards {
            refuse(boards, TextProblem::MissingBoard)?;
        }
        found.add_missing(self.of_kinds(boards).count);
        Ok(())
    }

    /// Answers the nulls of an input that has no case at all, and drops the empty rows at its end.
    pub fn close_at_end(self, purpose: Purpose, found: &mut Found) -> Result<(), StreamError> {
        let Lines { count, first } = self.of_kinds(&[Kind::Null]);
        if count > 0 && count.is_multiple_of(CLOCKS as u64) {
            // Each may be a board, or one clock of a bare column.
            return Err(TextProblem::UnclearMissingBoard.at(first));
        }
        let mut nulls = Self::default();
        nulls.add(Kind::Null, count, first);
        nulls.close(Layout::Rows(CLOCKS), purpose, found)
    }

    fn of_kinds(&self, kinds: &[Kind]) -> Lines {
        let present = kinds.iter().map(|&kind| self.0[kind as usize]).filter(|it| it.count > 0);
        let join =
            |a: Lines, b: Lines| Lines { count: a.count + b.count, first: a.first.min(b.first) };
        present.reduce(join).unwrap_or_default()
    }
}
