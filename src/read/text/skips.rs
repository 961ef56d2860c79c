//! Skipped rows that may have been meant as cases. Their number is reported, as answers that are
//! joined to rows by position would be out of step after one.

use crate::read::lexer::{Place, Row, has_empty_cells};

#[derive(Default)]
pub struct Skips {
    reported: Tally,
    /// Rows of empty cells since the latest data. Those at the end move no answer.
    empty: Tally,
    has_seen_data: bool,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    first_line: Option<u64>,
    count: u64,
}

impl Tally {
    fn add(&mut self, first_line: Option<u64>, count: u64) {
        self.first_line = self.first_line.into_iter().chain(first_line).min();
        self.count += count;
    }
}

impl Skips {
    pub fn add(&mut self, line: u64) {
        self.reported.add(Some(line), 1);
    }

    pub fn add_empty(&mut self, line: u64) {
        self.empty.add(Some(line), 1);
    }

    /// Notes what a row of loose text is.
    #[inline(always)]
    pub fn pass(&mut self, row: &Row, place: Place) {
        if row.len() > 0 {
            self.confirm();
        } else if row.is_blank_line(place) && has_empty_cells(row.text) {
            self.add_empty(place.line());
        }
    }

    /// Notes that data follows the empty rows so far.
    #[inline]
    pub fn confirm(&mut self) {
        self.has_seen_data = true;
        if self.empty.count > 0 {
            let Tally { first_line, count } = std::mem::take(&mut self.empty);
            self.reported.add(first_line, count);
        }
    }

    /// Adds those of a scout, whose line 1 follows `lines_before` lines.
    pub fn adopt(&mut self, scout: &Self, lines_before: u64) {
        if scout.has_seen_data {
            self.confirm();
        }
        for (ours, theirs) in [(&mut self.reported, scout.reported), (&mut self.empty, scout.empty)]
        {
            ours.add(theirs.first_line.map(|line| lines_before + line), theirs.count);
        }
    }

    pub fn first_line_and_count(&self) -> (Option<u64>, u64) {
        (self.reported.first_line, self.reported.count)
    }
}
