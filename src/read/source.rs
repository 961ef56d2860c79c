//! An input and its parser, read on one thread.

use std::io::{self, Read};

use super::{Found, Kernel, Parser, Purpose, StreamError, Summary};
use crate::board::Board;
use crate::encoding::Encoding;
use crate::format::Format;

/// The most bytes asked of one read. A chunk costs some microseconds to start and to commit.
pub const CHUNK: usize = 512 << 10;

/// Reads cases, and hands them to `each` in order, as soon as they have arrived.
///
/// # Errors
///
/// Bad input, a missing board or a failed read, once every case before it has been handed over.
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
    mut each: impl FnMut(&[Board]) -> io::Result<()>,
) -> Result<Summary, StreamError> {
    let (_, mut input) = Encoding::decode(input, format).map_err(StreamError::Read)?;
    let mut parser = Parser::new(format, Purpose::Boards, Kernel::detect());
    read_past(u64::MAX, &mut input, &mut parser, |found| each(&found.boards))?;
    let mut found = Found::default();
    let summary = parser.finish(&mut found);
    each(&found.boards).map_err(StreamError::Write).and(summary)
}

/// Reads until more than `limit` bytes have come, and returns whether they did.
pub fn read_past(
    limit: u64,
    input: &mut impl Read,
    parser: &mut Parser,
    mut each: impl FnMut(&Found) -> io::Result<()>,
) -> Result<bool, StreamError> {
    let (mut buffer, mut found, mut bytes) = (vec![0; CHUNK], Found::default(), 0);
    while bytes <= limit {
        let length = read_some(|| input.read(&mut buffer)).map_err(StreamError::Read)?;
        if length == 0 {
            return Ok(false);
        }
        found.clear();
        let parsed = parser.parse(&buffer[..length], &mut found);
        each(&found).map_err(StreamError::Write).and(parsed)?;
        bytes += length as u64;
    }
    Ok(true)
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
