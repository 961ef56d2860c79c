//! Takes inputs in chunks, which may end anywhere, and gives the stream whole steps of them.

use std::{io, mem};

use super::fast::{Scout, Turns};
use super::lexer::{Lexer, MAX_ROW, Text, count};
use super::{BatchError, Form, Found, Kernel, Stream, StreamError, Summary, TextProblem};
use crate::encoding::BrokenUtf16;
use crate::format::Format;

/// An unfinished step is taken again from its start whenever a piece arrives that may end it. To keep
/// the time linear, those tries may add up to this many bytes plus twice the step's length. Past that,
/// the next try waits until the step has grown.
const FREE_TRIES: usize = 4 << 20;

/// Windows' `copy` puts this byte at the end of the files that it joins.
pub const CTRL_Z: u8 = 0x1A;

pub struct Reader {
    pub stream: Stream,
    lexer: Lexer,
    turns: Turns,
    /// The start of a step, or of the opening lines, whose end has not arrived.
    unfinished: Vec<u8>,
    /// The bytes that earlier tries at `unfinished` have looked at.
    spent: usize,
}

impl Reader {
    pub fn new(format: Format, kernel: Option<Kernel>) -> Self {
        let (stream, lexer) = (Stream::new(format), Lexer::new(kernel));
        Self { stream, lexer, turns: Turns::default(), unfinished: Vec::new(), spent: 0 }
    }

    /// Adds what the next chunk completes: on an error, all that came before it.
    pub fn read(&mut self, chunk: io::Result<&[u8]>, found: &mut Found) -> Result<(), BatchError> {
        let chunk = match chunk {
            Ok(chunk) => chunk,
            // A fault in the bytes that did arrive comes first, however they were cut into chunks.
            Err(error) => return self.retry(found).and(Err(self.failed_read(error))),
        };
        if self.unfinished.is_empty() {
            let read = self.read_steps(Text::partial(chunk), found)?;
            chunk[read..].clone_into(&mut self.unfinished);
            self.spent = 0;
            return Ok(());
        }
        // A step that stopped at a CR may have needed only the byte after it.
        let waits_after_cr = self.unfinished.ends_with(b"\r");
        self.unfinished.extend_from_slice(chunk);
        let length = self.unfinished.len();
        let may_have_ended = waits_after_cr
            || length > MAX_ROW
            || self.is_packed()
            || Text::partial(chunk).possible_end(true).is_some();
        if !chunk.is_empty() && may_have_ended && self.spent <= FREE_TRIES + 2 * length {
            self.retry(found)?;
        }
        Ok(())
    }

    /// Takes the unfinished step again, and any whole ones after it.
    fn retry(&mut self, found: &mut Found) -> Result<(), BatchError> {
        let mut joined = mem::take(&mut self.unfinished);
        let read = self.read_steps(Text::partial(&joined), found)?;
        self.spent = if read > 0 { 0 } else { self.spent + joined.len() };
        joined.drain(..read);
        self.unfinished = joined;
        Ok(())
    }

    /// Takes every whole step of `text`, and returns how many bytes they have.
    fn read_steps(&mut self, text: Text, found: &mut Found) -> Result<usize, BatchError> {
        let mut rest = text;
        found.origin = self.stream.tally().bytes - found.text.len() as u64;
        let outcome = self.turns.read(&mut self.stream, &mut self.lexer, &mut rest, found);
        let read = text.bytes.len() - rest.bytes.len();
        if found.wants_places {
            found.text.extend_from_slice(&text.bytes[..read]);
        }
        outcome.map(|()| read)
    }

    fn is_packed(&self) -> bool {
        matches!(self.stream.form(), Some(Form::Packed))
    }

    /// The error for a read that failed after all that has been given to the reader.
    pub fn failed_read(&self, error: io::Error) -> BatchError {
        if !error.get_ref().is_some_and(|cause| cause.is::<BrokenUtf16>()) {
            return self.stream.blame(StreamError::Read(error));
        }
        let line = self.stream.tally().line() + count(b'\n', &self.unfinished) as u64;
        self.stream.blame(TextProblem::BrokenUtf16.at(line))
    }

    /// Adds what the end of the input completes, and checks that it may end here.
    pub fn finish(&mut self, found: &mut Found) -> Result<(), BatchError> {
        let mut rest = mem::take(&mut self.unfinished);
        found.has_ctrl_z = rest.pop_if(|last| *last == CTRL_Z && !self.is_packed()).is_some();
        let unread = rest.len() - self.read_steps(Text::whole(&rest), found)?;
        if unread > 0 {
            let bytes = self.stream.tally().bytes + unread as u64;
            return Err(self.stream.blame(StreamError::CutBoard { bytes }));
        }
        self.stream.finish(found)
    }

    /// Goes on to the next input, once this one is [finished](Self::finish).
    pub fn start_next_input(&mut self) {
        self.stream.start_next_input();
        self.turns.forget();
    }

    /// What all the inputs have held.
    pub fn summary(&self) -> Summary {
        Summary {
            cases: self.stream.cases(),
            #[cfg(test)]
            routes: self.turns.routes,
        }
    }

    /// A scout for later chunks of this input.
    pub fn scout(&self) -> Scout {
        Scout::new(&self.stream, self.lexer.kernel)
    }

    /// With everything before a scout's part read, adds that part. Returns false, and changes nothing,
    /// if this reader might have read it differently.
    pub fn adopt(&mut self, scout: &Scout) -> bool {
        let is_adopted = self.unfinished.is_empty() && scout.join_to(&mut self.stream);
        #[cfg(test)]
        if is_adopted {
            self.turns.routes.add(scout.routes());
        }
        is_adopted
    }
}
