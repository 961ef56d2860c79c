//! Decides what to write for what the reader has found, and writes it.

use std::io::{self, Write};

use super::answers::{Answers, Style};
use super::joining::Joining;
use crate::encoding::Encoding;
use crate::read::{BatchError, Found, Reader, Stream, StreamError, Summary};

/// The reader that has seen all earlier input, and the output.
pub struct Writer<'a> {
    pub reader: Reader,
    pub answers: Answers,
    found: Found,
    /// Only under `--append`.
    joining: Option<Joining>,
    /// With no type parameter, the solver is compiled once, and not again by each caller.
    output: &'a mut (dyn Write + Send),
}

impl<'a> Writer<'a> {
    pub fn new(
        reader: Reader,
        answers: Answers,
        joining: Option<Joining>,
        output: &'a mut (dyn Write + Send),
    ) -> Self {
        Self { reader, answers, found: Found::new(joining.is_some()), joining, output }
    }

    pub fn start_input(&mut self, encoding: Encoding) {
        self.joining.iter_mut().for_each(|joining| joining.start_input(encoding));
    }

    /// Writes the answers that the next bytes complete, or fails as their read did.
    pub fn answer(&mut self, bytes: io::Result<&[u8]>) -> Result<(), BatchError> {
        self.found.clear();
        let outcome = self.reader.read(bytes, &mut self.found);
        self.write_found().and(outcome)
    }

    /// Writes the answers that the end of the input completes.
    pub fn finish_input(&mut self) -> Result<(), BatchError> {
        self.found.clear();
        let outcome = self.reader.finish(&mut self.found);
        self.write_found().and(outcome)?;
        if let Some(joining) = &mut self.joining {
            let stream = &self.reader.stream;
            joining.finish_input(stream, &self.found).map_err(|error| stream.blame(error))?;
        }
        self.reader.start_next_input();
        Ok(())
    }

    /// Ends the batch, after its last input.
    pub fn finish(self) -> Result<Summary, BatchError> {
        let blame =
            |error: StreamError| error.in_input(self.reader.stream.input().saturating_sub(1));
        if let Some(joining) = &self.joining {
            let ending = joining.finish().map_err(blame)?;
            let written = self.output.write_all(&ending).and_then(|()| self.output.flush());
            written.map_err(|error| blame(StreamError::Write(error)))?;
        }
        Ok(self.reader.summary())
    }

    /// Writes the answers to a part that the reader has adopted.
    pub fn write(&mut self, answers: &Answers) -> Result<(), BatchError> {
        check(answers.write_to(self.output), &self.reader.stream)
    }

    /// Writes all that has been found, up to anything that cannot be written.
    fn write_found(&mut self) -> Result<(), BatchError> {
        let Self { reader: Reader { stream, .. }, answers, found, joining, output } = self;
        let outcome = match joining {
            Some(joining) => {
                let (opening, admitted) = joining.admit(stream, found);
                check(output.write_all(&opening), stream)?;
                answers.style = Style::Appended(joining.editing());
                admitted.map_err(|error| stream.blame(error))
            }
            None if answers.can_hold(found) => Ok(()),
            None => found.refuse_gaps(),
        };
        answers.look_up(&found.text, found);
        check(answers.write_to(*output), stream).and(outcome)
    }
}

fn check(written: io::Result<()>, stream: &Stream) -> Result<(), BatchError> {
    written.map_err(|error| stream.blame(StreamError::Write(error)))
}
