//! What the user is warned of: rows in doubt, and skipped rows that may have been meant as cases.
//! Answers that are joined to rows by position would be out of step after one of those.

use crate::read::Summary;
use crate::read::lexer::{Place, Row, has_empty_cells};
use crate::read::summary::{Doubt, Doubts, Tally};

#[derive(Default)]
pub struct Notes {
    pub skipped: Tally,
    /// Rows of empty cells since the latest data. Those at the end move no answer.
    empty: Tally,
    has_seen_data: bool,
    pub doubts: Doubts,
}

impl Notes {
    pub fn skip(&mut self, line: u64, rows: u64) {
        self.skipped.add(Some(line), rows);
    }

    pub fn skip_empty(&mut self, line: u64, rows: u64) {
        self.empty.add(Some(line), rows);
    }

    pub fn doubt(&mut self, doubt: Doubt, line: u64) {
        self.doubts.tallies[doubt as usize].add(Some(line), 1);
    }

    /// What stands above a header is no part of its table.
    pub fn forget_skips(&mut self) {
        *self = Self { doubts: self.doubts, ..Self::default() };
    }

    /// Notes what a row of loose text is.
    #[inline(always)]
    pub fn pass(&mut self, row: &Row, place: Place) {
        if row.len() > 0 {
            self.confirm();
        } else if row.is_blank_line(place) && has_empty_cells(row.text) {
            self.skip_empty(place.line(), row.extent.lines);
        }
    }

    /// Notes that data follows the empty rows so far.
    #[inline]
    pub fn confirm(&mut self) {
        self.has_seen_data = true;
        if self.empty.count > 0 {
            let Tally { first_line, count } = std::mem::take(&mut self.empty);
            self.skipped.add(first_line, count);
        }
    }

    /// Adds those of a scout, whose line 1 follows `lines_before` lines.
    pub fn adopt(&mut self, scout: &Self, lines_before: u64) {
        if scout.has_seen_data {
            self.confirm();
        }
        let skips = [(&mut self.skipped, scout.skipped), (&mut self.empty, scout.empty)];
        for (ours, theirs) in self.doubts.tallies.iter_mut().zip(scout.doubts.tallies).chain(skips)
        {
            ours.add(theirs.first_line.map(|line| lines_before + line), theirs.count);
        }
    }

    pub fn add_to(self, summary: Summary) -> Summary {
        let Tally { first_line: first_skipped_line, count: skipped_rows } = self.skipped;
        Summary { first_skipped_line, skipped_rows, doubts: self.doubts, ..summary }
    }
}
