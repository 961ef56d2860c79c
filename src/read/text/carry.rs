//! What the inputs of a batch leave to the next one.
//!
//! - Empty rows at the end of an input wait. If a later one has data, they are missing boards.
//! - After a header with its clocks out of order, an input needs its own header or count. One with
//!   neither is most likely a later part of that table, as `split` makes them.
//! - Under `--append`, a later table must be like the first, as its records go under that header.

use super::loose::Loose;
use super::missing::Missing;
use super::reader::{Reader, State};
use super::records::Records;
use crate::encoding::Encoding;
use crate::read::{Edit, Fill, Found, Purpose, StreamError, Summary, TextProblem};

#[derive(Clone, Default)]
pub struct Carry {
    /// The number of the input that is being read, from 0.
    pub input: usize,
    pub encoding: Encoding,
    pub summary: Summary,
    waiting: Missing,
    /// The input that has the fault among the `waiting` rows, if there is one.
    input_at_fault: usize,
    has_clocks_out_of_order: bool,
    written: Option<Written>,
}

/// The table that `--append` has written so far.
#[derive(Clone)]
struct Written {
    records: Records,
    encoding: Encoding,
    ending: Ending,
}

/// How the copy of an input ends.
#[derive(Clone, Copy)]
pub struct Ending {
    pub lacks_line_end: bool,
    /// The Ctrl-Z, which is held back as it may only stand at the very end.
    pub ctrl_z: Option<u8>,
}

impl Carry {
    /// What the next input is read for, in a batch with this purpose.
    pub fn purpose(&self, purpose: Purpose) -> Purpose {
        if self.written.is_some() { Purpose::AppendRecords } else { purpose }
    }

    /// The encoding of the next output under `--append`.
    pub fn output_encoding(&self) -> Encoding {
        self.written.as_ref().map_or(self.encoding, |written| written.encoding.later())
    }

    /// Which input is to blame for an error in reading the next one.
    pub fn blame(&self, error: &StreamError) -> usize {
        let is_earlier = self.waiting.fault.is_some() && matches!(error, StreamError::Text { .. });
        if is_earlier { self.input_at_fault } else { self.input }
    }

    /// Amends what a reader has just `found`, and its outcome. `was_opening` is whether it was still
    /// in the opening lines before that.
    pub fn amend(
        &mut self,
        reader: &Reader,
        was_opening: bool,
        outcome: Result<(), StreamError>,
        found: &mut Found,
    ) -> Result<(), StreamError> {
        let has_data = outcome.is_err() || !found.boards.is_empty() || !found.missing.is_empty();
        let admitted = match &reader.state {
            State::Records(records) if was_opening => self.join(records, found),
            State::Loose(loose) if has_data => self.admit_with_no_header(loose),
            _ => Ok(()),
        };
        if admitted.is_err() {
            found.clear();
        }
        if self.waiting.is_waiting() && (has_data || admitted.is_err()) {
            self.answer_waiting(found)?;
        }
        admitted.and(outcome)
    }

    fn admit_with_no_header(&self, loose: &Loose) -> Result<(), StreamError> {
        let is_likely_a_part = self.has_clocks_out_of_order && loose.count.is_none();
        if is_likely_a_part { Err(TextProblem::PartWithNoHeader.at(1)) } else { Ok(()) }
    }

    /// Puts the empty rows of earlier inputs before what was found. If one is at fault, nothing
    /// after it is left.
    fn answer_waiting(&mut self, found: &mut Found) -> Result<(), StreamError> {
        let mut earlier = Found::default();
        let outcome = self.waiting.answer(&mut earlier);
        match outcome {
            Ok(()) => _ = found.missing.splice(..0, earlier.missing),
            Err(_) => *found = earlier,
        }
        outcome
    }

    /// Checks that a table can follow those that were written, and leaves its titles out.
    fn join(&self, later: &Records, found: &mut Found) -> Result<(), StreamError> {
        let Some(Written { records: first, encoding, ending }) = &self.written else {
            return Ok(());
        };
        let is_cut_alike =
            first.columns == later.columns || first.table.is_empty || later.table.is_empty;
        let problem = if !encoding.is_like(self.encoding) {
            TextProblem::OtherEncoding
        } else if first.table.names != later.table.names || !is_cut_alike {
            TextProblem::OtherColumns
        } else if first.is_printed {
            TextProblem::PrintedPart
        } else {
            // The titles end where the reader has left the header out, or where it has stopped.
            let end = found.edits.first().map_or(found.table_length as u32, |header| header.start);
            let fill = if ending.lacks_line_end { first.table.line_end } else { Fill::Removed };
            found.edits.insert(0, Edit::between_rows(0..end, fill));
            return Ok(());
        };
        Err(problem.at(later.table.line))
    }

    /// Takes what a reader leaves at the end of its input.
    pub fn take_over(&mut self, reader: Reader, ending: Ending) {
        let waiting = match reader.state {
            State::Records(records) => {
                self.has_clocks_out_of_order |= !records.columns.clocks.is_sorted();
                let waiting = records.missing.clone();
                match &mut self.written {
                    Some(written) if !written.records.table.is_empty => written.ending = ending,
                    _ if reader.purpose.is_copy() => {
                        self.written = Some(Written { records, encoding: self.encoding, ending });
                    }
                    _ => {}
                }
                waiting
            }
            State::Loose(loose) => loose.waiting(),
            State::Opening | State::Packed => Missing::default(),
        };
        if self.waiting.fault.is_none() {
            self.waiting = Missing { rows: self.waiting.rows + waiting.rows, ..waiting };
            self.input_at_fault = self.input;
        }
    }

    /// Checks that a batch with this purpose may end here, and notes the last of its output.
    pub fn finish(&self, purpose: Purpose, found: &mut Found) -> Result<Summary, StreamError> {
        match &self.written {
            Some(written) => found.copy.extend(written.ending.ctrl_z),
            None if purpose.is_copy() => return Err(TextProblem::NoHeader.at(1)),
            None => {}
        }
        Ok(self.summary)
    }
}
