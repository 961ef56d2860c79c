//! How far an input has been read.

use std::ops::AddAssign;

use super::lexer::{End, Extent, Halt, Row, Text, is_opening};

/// What some text holds. Two tallies add up, if the second text starts at the first one's `edge`.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub bytes: u64,
    /// The line ends.
    pub lines: u64,
    pub cases: u64,
    /// A table's records that are no cases.
    pub empty_records: u64,
    /// Where the text ends.
    pub edge: Edge,
}

/// All that a step needs to know of the text before it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Edge {
    /// What ended the latest row.
    pub end: End,
    /// How many more brackets have opened than closed.
    pub depth: i64,
    /// Whether no value has come since the latest bracket opened.
    pub is_list_empty: bool,
}

impl Tally {
    /// The number of the next line.
    pub fn line(&self) -> u64 {
        self.lines + 1
    }

    pub fn records(&self) -> u64 {
        self.cases + self.empty_records
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, later: Self) {
        self.bytes += later.bytes;
        self.lines += later.lines;
        self.cases += later.cases;
        self.empty_records += later.empty_records;
        self.edge = later.edge;
    }
}

/// The text that is left, and the tally of all that came before it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: Text<'a>,
    pub tally: Tally,
}

impl Cursor<'_> {
    #[inline(always)]
    pub fn pass(&mut self, extent: Extent) {
        self.text = self.text.skip(extent.bytes);
        self.tally.bytes += extent.bytes as u64;
        self.tally.lines += extent.lines;
        self.tally.edge.end = extent.end;
    }

    /// Counts the brackets of the row that comes next, and returns whether it closes an empty list.
    #[inline(always)]
    pub fn count_brackets(&mut self, row: &Row) -> bool {
        let edge = &mut self.tally.edge;
        edge.is_list_empty &= row.len() == 0;
        if row.opening_brackets > 0 {
            edge.depth += i64::from(row.opening_brackets);
            edge.is_list_empty = row.gap(row.len()).iter().any(is_opening);
        }
        if row.extent.end != End::Bracket {
            return false;
        }
        edge.depth -= 1;
        std::mem::take(&mut edge.is_list_empty)
    }

    /// How many brackets are open at the first word of the row that comes next.
    pub fn depth_of_first_word(&self, row: &Row) -> i64 {
        self.tally.edge.depth + row.gap(0).iter().filter(|byte| is_opening(byte)).count() as i64
    }

    /// Whether the row that comes next is a whole line, with no bracket.
    #[inline]
    pub fn is_whole_line(&self, row: &Row) -> bool {
        ![self.tally.edge.end, row.extent.end].contains(&End::Bracket) && row.opening_brackets == 0
    }

    /// The LF of a CRLF, if it comes next because its CR was the last byte of a chunk.
    #[inline]
    pub fn late_lf(&self) -> Option<Extent> {
        let is_late = self.tally.edge.end == End::Cr && self.text.bytes.starts_with(b"\n");
        is_late.then_some(Extent { bytes: 1, lines: 0, end: End::Line })
    }

    /// Whether the CRLF of a CR CR LF comes next. Python's `csv` ends lines so on Windows, and
    /// means no blank line by it.
    pub fn is_inside_cr_cr_lf(&self) -> Result<bool, Halt> {
        match (self.tally.edge.end, self.text.bytes) {
            (End::Cr, b"\r") if !self.text.is_final => Err(Halt::Starved),
            (end, rest) => Ok(end == End::Cr && rest.starts_with(b"\r\n")),
        }
    }

    /// Whether the input goes on. If that is not yet known, reading halts.
    #[inline]
    pub fn has_more(&self) -> Result<bool, Halt> {
        let is_empty = self.text.bytes.is_empty();
        if is_empty && !self.text.is_final { Err(Halt::Starved) } else { Ok(!is_empty) }
    }
}
