//! The work on one chunk: what any thread can do early, and what must be done in input order.

use std::io;
use std::ops::Range;

use super::answers::{Answers, Style};
use super::chunks::Chunks;
use super::writer::Writer;
use crate::read::{BatchError, Buffer, CHUNK, Found, Scout};

/// A chunk, and what a scout made of it.
pub struct Job {
    pub bytes: Buffer,
    length: usize,
    end: Option<io::Result<()>>,
    scout: Scout,
    /// What the scout has read of the chunk, unless it gave up.
    part: Option<Range<usize>>,
    found: Found,
    answers: Answers,
}

impl Job {
    pub fn new(scout: Scout, answers: Answers) -> Self {
        let found = Found::new(matches!(answers.style, Style::Appended(_)));
        Self { bytes: Buffer::default(), length: 0, end: None, scout, part: None, found, answers }
    }

    pub fn another(&self) -> Self {
        Self::new(self.scout.another(), self.answers.another())
    }

    /// Returns the chunk's number.
    pub fn read(&mut self, chunks: &dyn Chunks) -> u64 {
        if self.bytes.is_empty() {
            self.bytes = Buffer::new(CHUNK);
        }
        let chunk = chunks.next(&mut self.bytes);
        self.length = chunk.length;
        self.end = chunk.end;
        chunk.number
    }

    pub fn parse_ahead(&mut self) {
        self.found.clear();
        let part = self.scout.read_ahead(&self.bytes[..self.length], &mut self.found);
        self.part = part.filter(|_| self.answers.can_hold(&self.found));
        if let Some(part) = self.part.clone() {
            self.answers.look_up(&self.bytes[part], &self.found);
        }
    }

    /// Writes the chunk's answers, and returns whether the input goes on.
    pub fn commit(&mut self, writer: &mut Writer) -> Result<bool, BatchError> {
        let mut rest = &self.bytes[..self.length];
        if let Some(part) = self.part.clone() {
            writer.answer(Ok(&rest[..part.start]))?;
            if writer.reader.adopt(&self.scout) {
                writer.write(&self.answers)?;
                rest = &rest[part.end..];
            } else {
                rest = &rest[part.start..];
            }
        }
        writer.answer(Ok(rest))?;
        self.scout.catch_up(&writer.reader.stream);
        self.answers.style = writer.answers.style;
        match self.end.take() {
            None => Ok(true),
            Some(Ok(())) => Ok(false),
            // This always fails, once it has answered what it can.
            Some(Err(error)) => writer.answer(Err(error)).map(|()| false),
        }
    }
}
