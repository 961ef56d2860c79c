//! Parses a chunk before the chunks ahead of it are known, so that threads can share an input.
//!
//! A *scout* guesses where a case starts, the *seam*, and parses from there. Later the true parser
//! reads up to the seam. If it then stands between cases the guess was right, and it takes over
//! what the scout found. If not it reads on, so a wrong guess costs only time.

use std::iter;

use super::cases::Cases;
use super::rows::{Cut, Text};
use super::{State, TextParser};
use crate::board::Board;
use crate::explain::press_vector;
use crate::notation::fields;
use crate::rules::CLOCKS;

impl TextParser {
    pub(super) fn same_shape(&self) -> Self {
        match &self.state {
            State::Columns(columns) => {
                Self::starting_in(State::Columns(columns.scout()), self.kernel)
            }
            State::Cases(cases) => Self::starting_in(State::Cases(*cases), self.kernel),
            State::Opening(_) | State::Undecided(_) | State::Trailing(_) => Self::new(self.kernel),
        }
    }

    pub(super) fn parse_from_seam(
        &mut self,
        chunk: &[u8],
        boards: &mut Vec<Board>,
    ) -> Option<usize> {
        let text = Text { bytes: chunk, is_final: false };
        let seam = match &mut self.state {
            State::Columns(_) => text.line(),
            State::Cases(sample) => likeliest_seam(&std::mem::take(sample), text),
            State::Opening(_) | State::Undecided(_) | State::Trailing(_) => None,
        };
        // At the very end, a CR may yet be followed by its LF.
        let seam = seam.filter(|seam| !seam.rest.bytes.is_empty())?;
        (self.place, self.summary) = Default::default();
        self.place.is_mid_line = seam.at_bracket;
        let left = self.read_rows(seam.rest, boards).ok()?;
        self.unfinished.clear();
        self.unfinished.extend_from_slice(&chunk[chunk.len() - left..]);
        Some(chunk.len() - seam.rest.bytes.len())
    }

    pub(super) fn continue_from(&mut self, scout: &Self) -> bool {
        // A scout does not know the count, so it must stop short of it.
        if !self.unfinished.is_empty()
            || !self.is_between_cases()
            || scout.summary.cases >= self.room()
        {
            return false;
        }
        let lines_before = self.place.lines_ended;
        if let (State::Cases(cases), State::Cases(later)) = (&mut self.state, &scout.state) {
            cases.adopt(later, lines_before);
        }
        self.place = scout.place;
        self.place.lines_ended += lines_before;
        self.unfinished.clone_from(&scout.unfinished);
        self.after_cr = scout.after_cr;
        self.admit(scout.summary.cases);
        #[cfg(test)]
        {
            self.summary.routes.by_kernel += scout.summary.routes.by_kernel;
            self.summary.routes.parsed_ahead += scout.summary.cases;
        }
        true
    }
}

/// Where a case spans rows, any of a few may be its first. The right one gives a case that breaks
/// cut as they cut the `sample`. Failing that, a wrong one hardly ever gives a solvable board.
fn likeliest_seam<'a>(sample: &Cases, text: Text<'a>) -> Option<Cut<'a>> {
    let first = text.row()?;
    let rows_a_case = CLOCKS.div_ceil(sample.width.max(1));
    if rows_a_case == 1 {
        return Some(first);
    }
    let has_values = |row: &Cut| fields(&String::from_utf8_lossy(row.bytes)).next().is_some();
    let later = iter::successors(first.rest.row(), |row| row.rest.row()).filter(has_values);
    iter::once(first).chain(later).take(rows_a_case).max_by_key(|seam| {
        let (board, cases) = first_case(seam.rest)?;
        Some((cases.parts == sample.parts, press_vector(board).is_some()))
    })
}

fn first_case(mut text: Text) -> Option<(Board, Cases)> {
    let mut parser = TextParser::starting_in(State::Cases(Cases::default()), None);
    let mut boards = Vec::new();
    while boards.is_empty() {
        text = parser.step(text, &mut boards).ok()??;
    }
    let State::Cases(cases) = parser.state else { return None };
    Some((boards[0], cases))
}
