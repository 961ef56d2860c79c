//! Turns an input into boards. It takes the input in chunks, which may end anywhere.

use std::{io, mem};

use super::lexer::{End, Lexer, MAX_ROW, Text, count};
use super::text::{Carry, Ending, Reader, Runs, State, seam};
use super::{Found, Kernel, Purpose, StreamError, Summary, TextProblem};
use crate::encoding::BrokenUtf16;
use crate::format::Format;

/// An unfinished row is parsed again from its start whenever a piece arrives that may end it. To keep
/// the time linear, those tries may add up to this many bytes plus twice the row's length. Past that,
/// the next try waits until the row has grown.
const FREE_TRIES: usize = 4 << 20;

/// Windows' `copy` puts this byte at the end of the files that it joins.
const CTRL_Z: u8 = 0x1A;

pub struct Parser {
    lexer: Lexer,
    reader: Reader,
    runs: Runs,
    summary: Summary,
    carry: Carry,
    /// Whether the input has had anything but white space.
    has_text: bool,
    /// The start of a row, a packed board or the opening lines, whose end has not arrived.
    unfinished: Vec<u8>,
    /// The bytes that earlier tries to parse `unfinished` have looked at.
    spent: usize,
}

impl Parser {
    pub fn new(format: Format, purpose: Purpose, kernel: Option<Kernel>) -> Self {
        let state = if format == Format::Packed { State::Packed } else { State::Opening };
        let (position, runs, summary, unfinished) = Default::default();
        let (lexer, reader) = (Lexer::new(kernel), Reader { state, position, purpose });
        Self {
            lexer,
            reader,
            runs,
            summary,
            carry: Carry::default(),
            has_text: false,
            unfinished,
            spent: 0,
        }
    }

    /// The same parser, for an input that follows others.
    pub fn after(mut self, carry: Carry) -> Self {
        self.reader.purpose = carry.purpose(self.reader.purpose);
        Self { carry, ..self }
    }

    /// Reads every whole row of `text`, and returns how many bytes they take.
    fn read_rows(&mut self, mut text: Text, found: &mut Found) -> Result<usize, StreamError> {
        #[cfg(test)]
        (self.summary.routes.bytes_tried += text.bytes.len());
        let (length, boards_before) = (text.bytes.len(), found.boards.len());
        let was_opening = matches!(self.reader.state, State::Opening);
        self.has_text = self.has_text || !text.bytes.trim_ascii_start().is_empty();
        if self.reader.purpose.is_copy() {
            found.table_length += length;
        }
        let outcome = self.runs.read(&mut self.reader, &mut self.lexer, &mut text, found);
        #[cfg(test)]
        self.summary.routes.add_kernels(mem::take(&mut self.runs.routes));
        // Only a table is written back, and only as far as it was read.
        let is_table = matches!(self.reader.state, State::Records(_));
        let unread = if is_table { text.bytes.len() } else { length };
        found.table_length = found.table_length.saturating_sub(unread);
        self.summary.cases += (found.boards.len() - boards_before) as u64;
        let outcome = self.carry.amend(&self.reader, was_opening, outcome, found);
        outcome.map(|()| length - text.bytes.len())
    }

    /// As [`read_rows`](Self::read_rows), and copies what will be written back, even before an error.
    fn read_and_copy(&mut self, text: Text, found: &mut Found) -> Result<usize, StreamError> {
        let outcome = self.read_rows(text, found);
        found.copy.extend_from_slice(&text.bytes[..found.table_length - found.copy.len()]);
        outcome
    }

    /// Reads the next bytes, joined to any unfinished row that they continue.
    fn read_on(&mut self, bytes: &[u8], found: &mut Found) -> Result<(), StreamError> {
        if self.unfinished.is_empty() {
            let read = self.read_and_copy(Text::partial(bytes), found)?;
            self.unfinished.extend_from_slice(&bytes[read..]);
            return Ok(());
        }
        self.unfinished.extend_from_slice(bytes);
        let length = self.unfinished.len();
        let may_have_ended = length > MAX_ROW
            || matches!(self.reader.state, State::Packed)
            || Text::partial(bytes).to_possible_end(true).is_some();
        if may_have_ended && self.spent <= FREE_TRIES + 2 * length {
            let mut joined = mem::take(&mut self.unfinished);
            let read = self.read_and_copy(Text::partial(&joined), found)?;
            joined.drain(..read);
            (self.unfinished, self.spent) =
                (joined, if read > 0 { 0 } else { self.spent + length });
        }
        Ok(())
    }

    /// Appends the boards that the next chunk completes: on an error, those before it.
    pub fn parse(&mut self, chunk: &[u8], found: &mut Found) -> Result<(), StreamError> {
        // Nearly always, only the chunk's first row has to be joined to what came before.
        let first = seam::candidates(chunk).next().filter(|_| !self.unfinished.is_empty());
        let first = first.map_or(0, |first| first.bytes);
        self.read_on(&chunk[..first], found)?;
        self.read_on(&chunk[first..], found)
    }

    /// The error for a read that failed after all that has been parsed.
    pub fn failed_read(&self, error: io::Error) -> StreamError {
        if !error.get_ref().is_some_and(|cause| cause.is::<BrokenUtf16>()) {
            return StreamError::Read(error);
        }
        let lines = self.reader.position.line() + count(b'\n', &self.unfinished) as u64;
        TextProblem::BrokenUtf16.at(lines)
    }

    /// Appends the boards that the end of the input completes, and checks that it may end here.
    pub fn finish(mut self, found: &mut Found) -> Result<Carry, StreamError> {
        let mut rest = mem::take(&mut self.unfinished);
        let is_text = !matches!(self.reader.state, State::Packed);
        let ctrl_z = rest.pop_if(|last| is_text && *last == CTRL_Z);
        if self.read_and_copy(Text::whole(&rest), found)? < rest.len() {
            return Err(StreamError::CutBoard {
                bytes: 4 * self.summary.cases + rest.len() as u64,
            });
        }
        if self.has_text || !self.reader.purpose.is_copy() {
            let outcome = self.reader.finish(found);
            self.carry.amend(&self.reader, false, outcome, found)?;
        }
        let lacks_line_end = found.lacks_line_end();
        self.carry.take_over(self.reader, Ending { lacks_line_end, ctrl_z });
        self.summary.cases += self.carry.summary.cases;
        self.carry.summary = self.summary;
        Ok(self.carry)
    }

    /// A parser for later chunks of the same input, which expects the shape seen so far.
    pub fn scout(&self) -> Self {
        let reader = self.reader.afresh(End::Line);
        Self { reader, ..Self::new(Format::Text, self.reader.purpose, self.lexer.kernel) }
    }

    /// On a [`scout`](Self::scout): guesses a place near the chunk's start that lies between two cases,
    /// parses from that *seam* on, and returns its offset. Gives up at any error.
    pub fn parse_ahead(&mut self, chunk: &[u8], found: &mut Found) -> Option<usize> {
        let seam = seam::guess(chunk, &self.reader, &mut self.lexer)?;
        (self.reader, self.summary) = (self.reader.afresh(seam.end), Summary::default());
        let text = &chunk[seam.bytes..];
        let read = self.read_rows(Text::partial(text), found).ok()?;
        text[read..].clone_into(&mut self.unfinished);
        Some(seam.bytes)
    }

    /// With everything before a scout's seam parsed, takes over what the scout made of the rest.
    /// Returns false, and changes nothing, if `self` might have read that differently.
    pub fn adopt(&mut self, scout: &Self) -> bool {
        if !(self.unfinished.is_empty() && self.reader.adopt(&scout.reader, scout.summary.cases)) {
            return false;
        }
        self.unfinished.clone_from(&scout.unfinished);
        self.summary.cases += scout.summary.cases;
        #[cfg(test)]
        {
            self.summary.routes.add_kernels(scout.summary.routes);
            self.summary.routes.parsed_ahead += scout.summary.cases;
        }
        true
    }
}
