//! An input and its parser, read on one thread.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::StreamError;
use super::kernel::Kernel;
use super::packed::PackedParser;
use super::parser::{Found, Parser};
use super::summary::Summary;
use super::text::{Purpose, TextParser};
use crate::board::Board;
use crate::format::Format;

/// The most bytes asked of one read. A chunk costs some microseconds to start and to commit.
pub const CHUNK: usize = 512 << 10;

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
        Format::Text => Source::text(input, Kernel::detect(), Purpose::Answers).read_all(each),
        Format::Packed => Source::packed(input).read_all(each),
    }
}

pub struct Source<R, P> {
    pub input: R,
    pub parser: P,
}

impl<R: Read> Source<R, TextParser> {
    pub fn text(
        input: R,
        kernel: Option<Kernel>,
        purpose: Purpose,
    ) -> Source<impl Read, TextParser> {
        let input = Fused(Some(input));
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Source { input, parser: TextParser::new(kernel, purpose) }
    }
}

impl<R: Read> Source<R, PackedParser> {
    pub fn packed(input: R) -> Self {
        Self { input, parser: PackedParser::default() }
    }
}

impl<R: Read, P: Parser> Source<R, P> {
    pub fn read_all(
        mut self,
        mut each: impl FnMut(&[Board]) -> io::Result<()>,
    ) -> Result<Summary, StreamError> {
        self.read_past(u64::MAX, |found| each(&found.boards))?;
        let mut found = Found::default();
        let summary = self.parser.finish(&mut found);
        each(&found.boards).map_err(StreamError::Write).and(summary)
    }

    /// Reads until more than `limit` bytes have come, and returns whether they did.
    pub fn read_past(
        &mut self,
        limit: u64,
        mut each: impl FnMut(&Found) -> io::Result<()>,
    ) -> Result<bool, StreamError> {
        let (mut buffer, mut found, mut bytes) = (vec![0; CHUNK], Found::default(), 0);
        while bytes <= limit {
            let length = read_some(|| self.input.read(&mut buffer)).map_err(StreamError::Read)?;
            if length == 0 {
                return Ok(false);
            }
            found.clear();
            let parsed = self.parser.parse(&buffer[..length], &mut found);
            each(&found).map_err(StreamError::Write).and(parsed)?;
            bytes += length as u64;
        }
        Ok(true)
    }
}

/// Tries a read again for as long as signals interrupt it.
pub fn read_some(mut read: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match read() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Stays at its end. The decoder reads on after one, and a terminal would then wait for more.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.as_mut().map_or(Ok(0), |input| input.read(buffer))?;
        if length == 0 && !buffer.is_empty() {
            self.0 = None;
        }
        Ok(length)
    }
}
