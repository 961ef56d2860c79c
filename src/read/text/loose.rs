//! From rows to boards, where no header says which values are the clocks.

use std::mem;

use super::brackets::Brackets;
use super::drawn::is_border;
use super::missing::{Missing, has_room_for_a_board};
use super::trailing::Trailing;
use super::{comments, decimal_commas, diagnose};
use crate::board::Board;
use crate::notation::DELIMITERS;
use crate::read::lexer::{End, Halt, Place, Row, count, is_blank, is_opening};
use crate::read::{Found, Purpose, StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Default)]
pub struct Loose {
    purpose: Purpose,
    count: Option<u64>,
    /// How many more cases the count allows.
    pub room: u64,
    open: OpenCase,
    /// The values in the latest row of data, or 0 before the first.
    width: usize,
    /// How breaks cut the latest whole case.
    pub parts: Option<Parts>,
    pub brackets: Brackets,
    missing: Missing,
    trailing: Trailing,
}

/// What has been read of a case that spans rows.
#[derive(Clone, Copy, Default)]
struct OpenCase {
    first_line: u64,
    clocks: usize,
    bits: u32,
    since_last_row: Break,
    parts: Option<Parts>,
    only_decimal_commas: bool,
}

/// What stands between two rows besides a line end. The default is no break.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Break {
    brackets: u64,
    blank_lines: u64,
}

/// The first break in a case sets the pattern for the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Parts {
    clocks: usize,
    between: Break,
}

impl Loose {
    pub fn new(purpose: Purpose, count: Option<u64>) -> Self {
        Self { purpose, count, room: count.unwrap_or(u64::MAX), ..Self::default() }
    }

    #[inline]
    fn is_between_cases(&self) -> bool {
        self.open.clocks == 0
    }

    /// Whether a reader that started here would read the rest alike.
    pub fn is_at_rest(&self) -> bool {
        self.is_between_cases() && !self.brackets.is_empty && !self.missing.is_waiting()
    }

    /// Reads whole cases, or part of one. A row with a fault gives no boards.
    #[inline(always)]
    pub fn read(&mut self, row: &Row, place: Place, found: &mut Found) -> Result<(), Halt> {
        if let (Some(count), 0, 1..) = (self.count, self.room, row.len()) {
            let is_data = self.trailing.is_data(row, count, self.width);
            return if is_data { Err(TextProblem::ExtraCase { count }.into()) } else { Ok(()) };
        }
        if !row.comment.is_empty() && self.room > 0 {
            comments::check(row)?;
        }
        if row.is_blank_line(place) {
            self.open.since_last_row.blank_lines += row.extent.lines;
            if self.count.is_none() && has_room_for_a_board(row.text) {
                self.missing.add(place.line(), None, self.purpose);
            }
        } else if row.len() > 0 && !(is_border(row) && self.is_between_cases()) {
            self.read_data(row, place.line(), found)?;
        }
        self.open.since_last_row.brackets += u64::from(row.extent.end == End::Bracket);
        let is_empty_list = self.brackets.read(row) && self.room > 0;
        if is_empty_list { Err(TextProblem::EmptyList.into()) } else { Ok(()) }
    }

    #[inline(always)]
    fn read_data(&mut self, row: &Row, line: u64, found: &mut Found) -> Result<(), Halt> {
        if self.missing.is_waiting() {
            match row.len() / CLOCKS {
                // Around grids, empty rows are only gaps.
                0 => self.missing = Missing::default(),
                1 => self.missing.answer(found)?,
                // Each may stand for several boards.
                _ => return Err(TextProblem::MissingBoard.at(line - 1).into()),
            }
        }
        check_cells(row)?;
        if self.is_between_cases() {
            self.open =
                OpenCase { first_line: line, only_decimal_commas: true, ..OpenCase::default() };
        }
        let clocks_before = self.open.clocks;
        self.open.add(row).map_err(|problem| problem.at(self.open.first_line))?;
        self.width = row.len();
        for turns in row.turns.chunks(CLOCKS) {
            let pack =
                |turns: &[u8]| turns.iter().rfold(0, |bits, &turns| 4 * bits + u32::from(turns));
            // With a fixed length, the loop is unrolled.
            self.open.bits = match turns.first_chunk::<CLOCKS>() {
                Some(turns) => pack(turns),
                None => self.open.bits | (pack(turns) << (2 * clocks_before)),
            };
            if self.is_between_cases() {
                if let (Some(count), 0) = (self.count, self.room) {
                    return Err(TextProblem::ExtraCase { count }.into());
                }
                // This waits for a case, so that any fault before it has the cause of a plain run.
                if self.purpose == Purpose::Append {
                    return Err(TextProblem::NoHeader.at(self.open.first_line).into());
                }
                (self.room, self.parts) = (self.room - 1, self.open.parts);
                found.boards.push(Board::from_bits(self.open.bits));
            }
        }
        Ok(())
    }

    /// Checks that the input may end on this line.
    pub fn finish(&self, line: u64) -> Result<(), StreamError> {
        match (self.open.clocks, self.count) {
            (found @ 1.., _) => Err(TextProblem::WrongLength { found }.at(self.open.first_line)),
            (_, Some(count)) if self.room > 0 => {
                Err(TextProblem::MissingCases { count, found: count - self.room }.at(line))
            }
            _ if self.brackets.depth > 0 => Err(TextProblem::UnclosedBracket.at(line)),
            _ if self.purpose == Purpose::Append => Err(TextProblem::NoHeader.at(line.max(1))),
            _ => Ok(()),
        }
    }

    /// A reader that starts between cases. It knows if there is a count, but not how much is left.
    pub fn scout(&self) -> Self {
        Self { parts: self.parts, ..Self::new(self.purpose, self.count.and(Some(u64::MAX))) }
    }

    /// Takes over from a scout whose line 1 follows `lines_before` lines, if that is safe.
    pub fn adopt(&mut self, scout: &Self, cases: u64, lines_before: u64) -> bool {
        let is_safe = self.is_at_rest() && cases < self.room && !scout.missing.is_waiting();
        if is_safe {
            let (count, room, depth) = (self.count, self.room - cases, self.brackets.depth);
            *self = Self { count, room, ..scout.clone() };
            self.brackets.depth += depth;
            self.open.first_line += lines_before;
        }
        is_safe
    }
}

/// Checks that a row's words are all hours, and that they are all of its cells.
#[inline(always)]
fn check_cells(row: &Row) -> Result<(), TextProblem> {
    if !row.is_all_hours {
        return Err(diagnose::bad_value(row));
    }
    let empty = (2..CLOCKS).contains(&row.len()).then(|| empty_column(row.text)).flatten();
    empty.map_or(Ok(()), |column| Err(TextProblem::EmptyCell { column }))
}

/// The first empty cell of a row that has 16, and perhaps a delimiter after the last or at both ends.
#[inline]
fn empty_column(row: &[u8]) -> Option<usize> {
    // A comma before a bracket stands between lists, not cells.
    let row = Some(row).filter(|row| row.len() >= CLOCKS)?.rsplit(is_opening).next()?;
    let mut counts = DELIMITERS.into_iter().map(|delimiter| (delimiter, count(delimiter, row)));
    let (delimiter, count) = counts.find(|(_, count)| (15..=17).contains(count))?;
    let cells = row.split(|&byte| byte == delimiter).skip(usize::from(count == 17));
    cells.take(CLOCKS).position(is_blank).map(|nth| nth + 1)
}

impl OpenCase {
    /// Counts in a row of hours, which must not run over the end of a case or a part.
    #[inline(always)]
    fn add(&mut self, row: &Row) -> Result<(), TextProblem> {
        let clocks = self.clocks + row.len();
        if self.clocks > 0 && clocks > CLOCKS {
            return Err(TextProblem::WrongLength { found: self.clocks });
        }
        if clocks > CLOCKS && !clocks.is_multiple_of(CLOCKS) {
            return Err(TextProblem::WrongLength { found: clocks });
        }
        if self.clocks > 0 && !self.stays_even(row.len()) {
            return Err(TextProblem::UnevenBreak);
        }
        self.only_decimal_commas = self.only_decimal_commas && decimal_commas::fill(row);
        self.clocks = clocks % CLOCKS;
        if self.clocks == 0 && self.only_decimal_commas {
            return Err(TextProblem::DecimalCommas);
        }
        Ok(())
    }

    fn stays_even(&mut self, length: usize) -> bool {
        let after = mem::take(&mut self.since_last_row);
        if after != Break::default() {
            self.parts.get_or_insert(Parts { clocks: self.clocks, between: after });
        }
        self.parts.is_none_or(|Parts { clocks, between }| {
            let in_part = self.clocks % clocks;
            let expected = if in_part == 0 { between } else { Break::default() };
            CLOCKS.is_multiple_of(clocks) && after == expected && in_part + length <= clocks
        })
    }
}
