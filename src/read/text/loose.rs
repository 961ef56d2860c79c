//! From rows to boards, where no header says which values are the clocks.

use std::mem;

use super::trailing::Trailing;
use super::{decimal_commas, diagnose};
use crate::board::Board;
use crate::read::lexer::{End, Place, Row};
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy)]
pub struct Loose {
    count: Option<u64>,
    /// How many more cases the count allows.
    pub room: u64,
    open: OpenCase,
    /// The values in the latest row of data, or 0 before the first.
    width: usize,
    /// How breaks cut the latest whole case.
    pub parts: Option<Parts>,
    pub trailing: Trailing,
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

impl Default for Loose {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Loose {
    pub fn new(count: Option<u64>) -> Self {
        let (open, width, parts, trailing) = Default::default();
        Self { count, room: count.unwrap_or(u64::MAX), open, width, parts, trailing }
    }

    #[inline]
    pub fn is_between_cases(&self) -> bool {
        self.open.clocks == 0
    }

    /// Reads whole cases, or part of one. A row with a fault gives no boards.
    #[inline(always)]
    pub fn read(
        &mut self,
        row: &Row,
        place: Place,
        out: &mut Vec<Board>,
    ) -> Result<(), StreamError> {
        if row.len() == 0 {
            self.open.since_last_row.blank_lines +=
                u64::from(row.is_blank_line(place)) * row.extent.lines;
        } else if let (Some(count), 0) = (self.count, self.room) {
            self.trailing.read(row, place.line(), count, self.width)?;
        } else {
            self.read_data(row, place.line(), out)?;
        }
        self.open.since_last_row.brackets += u64::from(row.extent.end == End::Bracket);
        Ok(())
    }

    #[inline(always)]
    fn read_data(&mut self, row: &Row, line: u64, out: &mut Vec<Board>) -> Result<(), StreamError> {
        check_cells(row, self.width == 0).map_err(|problem| problem.at(line))?;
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
                    return Err(TextProblem::ExtraCase { count }.at(line));
                }
                (self.room, self.parts) = (self.room - 1, self.open.parts);
                out.push(Board::from_bits(self.open.bits));
            }
        }
        Ok(())
    }

    /// Checks that the input may end on this line, and returns where any ignored text begins.
    pub fn finish(&self, line: u64) -> Result<Option<u64>, StreamError> {
        match (self.open.clocks, self.count) {
            (found @ 1.., _) => Err(TextProblem::WrongLength { found }.at(self.open.first_line)),
            (_, Some(count)) if self.room > 0 => {
                Err(TextProblem::MissingCases { count, found: count - self.room }.at(line))
            }
            _ => Ok(self.trailing.ignored_from_line),
        }
    }

    /// Takes over from a scout whose line 1 follows `lines_before` lines, if that is safe.
    pub fn adopt(&mut self, scout: &Self, cases: u64, lines_before: u64) -> bool {
        // A scout starts between cases, and does not know the count.
        let is_safe = self.is_between_cases() && cases < self.room;
        if is_safe && scout.width > 0 {
            *self = Self { count: self.count, room: self.room - cases, ..*scout };
            self.open.first_line += lines_before;
        }
        is_safe
    }
}

/// Checks that a row's words are all hours, and that they are all of its cells.
#[inline(always)]
fn check_cells(row: &Row, is_first: bool) -> Result<(), TextProblem> {
    if !row.is_all_hours {
        return Err(diagnose::bad_value(row, is_first));
    }
    if row.len() > CLOCKS && decimal_commas::lengthen_a_case(row) {
        return Err(TextProblem::DecimalCommas);
    }
    let empty = (2..CLOCKS).contains(&row.len()).then(|| row.empty_column()).flatten();
    empty.map_or(Ok(()), |column| Err(TextProblem::EmptyCell { column }))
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
