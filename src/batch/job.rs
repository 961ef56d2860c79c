//! The work on one chunk: what any thread can do early, and what must be done in input order.

use std::io::{self, Write};

use super::answers::Answers;
use super::chunks::Chunks;
use crate::read::{Buffer, CHUNK, Carry, Found, Parser, StreamError};

/// Where the answers go. With no type parameter, the solver is compiled once, and not again by each caller.
pub type Sink<'a> = &'a mut (dyn Write + Send);

/// A chunk, and what a scout made of it.
pub struct Job {
    pub bytes: Buffer,
    length: usize,
    end: Option<io::Result<()>>,
    scout: Parser,
    /// Where the scout started, unless it gave up.
    seam: Option<usize>,
    found: Found,
    answers: Answers,
}

impl Job {
    fn new(scout: Parser, answers: Answers) -> Self {
        let (bytes, found) = Default::default();
        Self { bytes, length: 0, end: None, scout, seam: None, found, answers }
    }

    pub fn another(&self) -> Self {
        Self::new(self.scout.scout(), self.answers.another())
    }

    /// Returns the chunk's number.
    pub fn read(&mut self, chunks: &dyn Chunks) -> u64 {
        if self.bytes.is_empty() {
            self.bytes = Buffer::new(CHUNK);
        }
        let chunk = chunks.next(&mut self.bytes);
        (self.length, self.end) = (chunk.length, chunk.end);
        chunk.number
    }

    pub fn parse_ahead(&mut self) {
        self.found.clear();
        self.seam = self.scout.parse_ahead(&self.bytes[..self.length], &mut self.found);
        if let Some(seam) = self.seam {
            self.answers.look_up_for(&self.bytes[seam..][..self.found.table_length], &self.found);
        }
    }
}

/// The parser that has seen every earlier chunk, and the output.
pub struct Committer<'a> {
    pub parser: Parser,
    pub answers: Answers,
    pub output: Sink<'a>,
}

impl Committer<'_> {
    pub fn job(&self) -> Job {
        Job::new(self.parser.scout(), self.answers.another())
    }

    /// Writes a chunk's answers, and returns whether the input goes on.
    pub fn commit(&mut self, job: &mut Job) -> Result<bool, StreamError> {
        let (before, after) = job.bytes[..job.length].split_at(job.seam.unwrap_or(0));
        job.found.clear();
        let mut parsed = self.parser.parse(before, &mut job.found);
        let is_adopted = parsed.is_ok() && job.seam.is_some() && self.parser.adopt(&job.scout);
        if !is_adopted {
            parsed = parsed.and_then(|()| self.parser.parse(after, &mut job.found));
            job.scout = self.parser.scout();
        }
        self.answers.look_up(&job.found).write_to(self.output).map_err(StreamError::Write)?;
        parsed?;
        if is_adopted {
            job.answers.write_to(self.output).map_err(StreamError::Write)?;
        }
        job.end.take().map_or(Ok(true), |end| {
            end.map(|()| false).map_err(|error| self.parser.failed_read(error))
        })
    }

    /// Writes the answers that the end of the input completes.
    pub fn finish(mut self) -> Result<Carry, StreamError> {
        let mut found = Found::default();
        let carry = self.parser.finish(&mut found);
        let answers = self.answers.look_up(&found);
        answers.write_to(self.output).map_err(StreamError::Write).and(carry)
    }
}
