//! Packed input: little-endian `u32` boards, with no header.

use super::error::StreamError;
use super::parser::{Found, Parser};
use super::summary::Summary;
use crate::board::Board;

#[derive(Default)]
pub struct PackedParser {
    cases: u64,
    /// The first bytes of a board that the latest chunk cut.
    unfinished: Vec<u8>,
}

impl Parser for PackedParser {
    fn parse(&mut self, chunk: &[u8], found: &mut Found) -> Result<(), StreamError> {
        let missing = self.unfinished.len().wrapping_neg() % 4;
        let (ending, chunk) = chunk.split_at(missing.min(chunk.len()));
        self.unfinished.extend_from_slice(ending);
        let (mended, still_cut) = self.unfinished.as_chunks();
        let (whole, cut) = chunk.as_chunks();
        let board = |&bytes| Board::from_bits(u32::from_le_bytes(bytes));
        found.boards.extend(mended.iter().chain(whole).map(board));
        self.cases += (mended.len() + whole.len()) as u64;
        self.unfinished = [still_cut, cut].concat();
        Ok(())
    }

    fn finish(self, _: &mut Found) -> Result<Summary, StreamError> {
        match self.unfinished.len() as u64 {
            0 => Ok(Summary { cases: self.cases, ..Summary::default() }),
            extra => Err(StreamError::CutBoard { bytes: 4 * self.cases + extra }),
        }
    }

    fn scout(&self) -> Self {
        Self::default()
    }

    fn parse_ahead(&mut self, chunk: &[u8], found: &mut Found) -> Option<usize> {
        *self = Self::default();
        self.parse(chunk, found).ok().map(|()| 0)
    }

    fn adopt(&mut self, scout: &Self) -> bool {
        let agrees = self.unfinished.is_empty();
        if agrees {
            self.cases += scout.cases;
            self.unfinished.clone_from(&scout.unfinished);
        }
        agrees
    }
}
