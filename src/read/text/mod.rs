//! Text input, whose grammar is in `docs/input.md`.
//!
//! This file feeds a [`Reader`] chunks that may end anywhere. That takes a row at a time from the
//! lexer, and hands it to the rules for the [`opening`] lines, for [`records`] or for [`loose`] text.
//! Two things save it work, and never change a result: [`runs`] of like cases go to the kernel, and
//! a *scout* parses a later chunk early, from a guessed [`seam`].

mod append;
mod columns;
mod count;
mod decimal_commas;
mod diagnose;
mod drawn;
mod first_record;
mod header;
mod loose;
mod notes;
mod opening;
mod reader;
mod records;
mod runs;
mod seam;
mod titles;
mod trailing;
mod trim;
mod unused_names;

use std::mem;

pub use append::Purpose;
use reader::Reader;
use runs::Runs;

use super::lexer::{Lexer, MAX_ROW, Text};
use super::{Found, Kernel, Parser, StreamError, Summary};

pub struct TextParser {
    lexer: Lexer,
    reader: Reader,
    runs: Runs,
    purpose: Purpose,
    summary: Summary,
    /// The start of a row whose end has not arrived.
    unfinished: Vec<u8>,
}

impl TextParser {
    pub fn new(kernel: Option<Kernel>, purpose: Purpose) -> Self {
        let (runs, summary, unfinished) = Default::default();
        let (lexer, reader) = (Lexer::new(kernel), Reader::new(purpose));
        Self { lexer, reader, runs, purpose, summary, unfinished }
    }

    /// Reads every whole row of `text`, and returns the length of those.
    fn read_rows(&mut self, text: Text, found: &mut Found) -> Result<usize, StreamError> {
        let mut text = self.purpose.ready(text);
        let (length, boards_before) = (text.bytes.len(), found.boards.len());
        loop {
            let Self { reader, lexer, runs, .. } = self;
            let (before, enough) = (text.bytes, found.boards.len() + runs.cases_to_wait(reader));
            reader.read(lexer, &mut text, enough, found)?;
            let by_reader = found.boards.len();
            if by_reader < enough {
                break;
            }
            let (read, rest) = before.split_at(before.len() - text.bytes.len());
            text = text.skip(runs.take(read, rest, reader, lexer, found));
            #[cfg(test)]
            (self.summary.routes.by_kernel += (found.boards.len() - by_reader) as u64);
        }
        self.summary.cases += (found.boards.len() - boards_before) as u64;
        Ok(length - text.bytes.len())
    }

    /// Reads on from an unfinished row, or from `bytes` where they lie if there is none.
    fn read_on(&mut self, bytes: &[u8], found: &mut Found) -> Result<(), StreamError> {
        if self.unfinished.is_empty() {
            let read = self.read_rows(Text::partial(bytes), found)?;
            self.unfinished.extend_from_slice(&bytes[read..]);
            return Ok(());
        }
        self.unfinished.extend_from_slice(bytes);
        if self.unfinished.len() > MAX_ROW || Text::partial(bytes).to_possible_end(true).is_some() {
            let mut joined = mem::take(&mut self.unfinished);
            let read = self.read_rows(Text::partial(&joined), found)?;
            joined.drain(..read);
            self.unfinished = joined;
        }
        Ok(())
    }
}

impl Parser for TextParser {
    fn parse(&mut self, chunk: &[u8], found: &mut Found) -> Result<(), StreamError> {
        // Nearly always, only the chunk's first row has to be joined to what came before.
        let first = seam::candidates(chunk).next().map_or(0, |first| first.bytes);
        self.read_on(&chunk[..first], found)?;
        self.read_on(&chunk[first..], found)
    }

    fn finish(mut self, found: &mut Found) -> Result<Summary, StreamError> {
        let rest = mem::take(&mut self.unfinished);
        self.read_rows(Text::whole(&rest), found)?;
        self.reader.finish(&mut self.lexer, self.summary, found)
    }

    fn scout(&self) -> Self {
        Self { reader: self.reader.scout(), ..Self::new(self.lexer.kernel, self.purpose) }
    }

    fn parse_ahead(&mut self, chunk: &[u8], found: &mut Found) -> Option<usize> {
        let seam = seam::guess(chunk, &self.reader, &mut self.lexer)?;
        (self.reader, self.summary) = (self.reader.afresh(seam.end)?, Summary::default());
        self.unfinished.clear();
        self.read_on(&chunk[seam.bytes..], found).ok().map(|()| seam.bytes)
    }

    fn adopt(&mut self, scout: &Self) -> bool {
        if !(self.unfinished.is_empty() && self.reader.adopt(&scout.reader, scout.summary.cases)) {
            return false;
        }
        self.unfinished.clone_from(&scout.unfinished);
        self.summary.cases += scout.summary.cases;
        #[cfg(test)]
        {
            self.summary.routes.by_kernel += scout.summary.routes.by_kernel;
            self.summary.routes.parsed_ahead += scout.summary.cases;
        }
        true
    }
}
