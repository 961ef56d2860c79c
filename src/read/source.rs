//! An input and its parser, read on one thread.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::chunks::{Buffer, Chunks};
use super::error::StreamError;
use super::kernel::Kernel;
use super::packed::PackedParser;
use super::parser::{Parser, Summary};
use super::text::TextParser;
use crate::board::Board;
use crate::format::Format;

/// Reads cases, and hands them to `each` in order, as soon as they have arrived.
///
/// # Errors
///
/// Bad input or a failed read, once every case before it has been handed over.
/// An error from `each` ends the reading, and comes back as [`StreamError::Write`].
///
/// ```
/// use clocksync::{Board, Format, read_cases};
///
/// let text = "1\n9 9 9 12 12 12 12 12 12 12 12 12 12 12 12 12\n";
/// let mut boards = Vec::new();
/// read_cases(text.as_bytes(), Format::Text, |cases| Ok(boards.extend_from_slice(cases)))?;
/// assert_eq!(boards, [Board::from_bits(0b11_11_11)]);
/// # Ok::<(), clocksync::StreamError>(())
/// ```
pub fn read_cases(
    input: impl Read,
    format: Format,
    each: impl FnMut(&[Board]) -> io::Result<()>,
) -> Result<Summary, StreamError> {
    match format {
        Format::Text => Source::text(input, Some(Kernel::detect())).read_all(each),
        Format::Packed => Source::packed(input).read_all(each),
    }
}

pub struct Source<R, P> {
    pub chunks: Chunks<R>,
    pub parser: P,
}

impl<R: Read> Source<R, TextParser> {
    pub fn text(input: R, kernel: Option<Kernel>) -> Source<impl Read, TextParser> {
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Source { chunks: Chunks::new(utf8, TextParser::BY_LINES), parser: TextParser::new(kernel) }
    }
}

impl<R: Read> Source<R, PackedParser> {
    pub fn packed(input: R) -> Self {
        Self { chunks: Chunks::new(input, PackedParser::BY_LINES), parser: PackedParser::default() }
    }
}

impl<R: Read, P: Parser> Source<R, P> {
    pub fn read_all(
        mut self,
        each: impl FnMut(&[Board]) -> io::Result<()>,
    ) -> Result<Summary, StreamError> {
        self.read_past(u64::MAX, each)?;
        self.parser.finish()
    }

    /// Reads until more than `limit` bytes have come, and returns whether they did.
    pub fn read_past(
        &mut self,
        limit: u64,
        mut each: impl FnMut(&[Board]) -> io::Result<()>,
    ) -> Result<bool, StreamError> {
        let (mut buffer, mut boards, mut bytes) = (Buffer::default(), Vec::new(), 0);
        while bytes <= limit {
            let Some(chunk) = self.chunks.next(&mut buffer).map_err(StreamError::Read)? else {
                return Ok(false);
            };
            self.parser.deliver(chunk, &mut boards, &mut each)?;
            bytes += chunk.len() as u64;
        }
        Ok(true)
    }
}
