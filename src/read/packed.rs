//! Packed input: little-endian `u32` boards, with no header.

use super::error::StreamError;
use super::parser::{Parser, Summary};
use crate::board::Board;

#[derive(Default)]
pub struct PackedParser {
    bytes: u64,
}

impl Parser for PackedParser {
    const BY_LINES: bool = false;

    fn parse(&mut self, chunk: &[u8], boards: &mut Vec<Board>) -> Result<(), StreamError> {
        let (whole, _) = chunk.as_chunks();
        boards.extend(whole.iter().map(|&bytes| Board::from_bits(u32::from_le_bytes(bytes))));
        self.bytes += chunk.len() as u64;
        Ok(())
    }

    fn finish(self) -> Result<Summary, StreamError> {
        match self.bytes % 4 {
            0 => Ok(Summary { cases: self.bytes / 4, ignored_from_line: None }),
            _ => Err(StreamError::CutBoard { bytes: self.bytes }),
        }
    }

    fn midstream(&self) -> Self {
        Self::default()
    }

    fn adopt(&mut self, ahead: &Self) -> bool {
        self.bytes += ahead.bytes;
        true
    }
}
