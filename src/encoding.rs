//! Text is read as UTF-8. A table goes out again in the encoding that it came in, so that the tool
//! that wrote it can read it.

use std::io::{self, Cursor, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8, UTF_16BE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::format::Format;

#[derive(Clone, Copy, Default)]
pub struct Encoding {
    has_mark: bool,
    utf16: Option<&'static encoding_rs::Encoding>,
}

impl Encoding {
    /// The input's encoding, and its text without the byte-order mark. Packed input is left as it is.
    ///
    /// Broken UTF-16 is read as U+FFFD. If the text `is_copied` that would change it, so the read fails.
    pub fn decode(
        input: impl Read,
        format: Format,
        is_copied: bool,
    ) -> io::Result<(Self, impl Read)> {
        let (mut input, mut start) = (Fused(Some(input)), Vec::new());
        if format == Format::Text {
            input.by_ref().take(3).read_to_end(&mut start)?;
        }
        let (encoding, mark) = encoding_rs::Encoding::for_bom(&start).unwrap_or((UTF_8, 0));
        // Other text passes as it is, since titles and notes may be in any ASCII-based encoding.
        let utf16 = Some(encoding).filter(|&encoding| encoding != UTF_8);
        let rest = Cursor::new(start.split_off(mark)).chain(input);
        let (wide, plain) = if utf16.is_some() { (Some(rest), None) } else { (None, Some(rest)) };
        let checker = utf16.filter(|_| is_copied).map(|it| it.new_decoder_without_bom_handling());
        let wide = wide.map(|input| Checked { input, checker, is_broken: false });
        let decoded = DecodeReaderBytesBuilder::new().encoding(utf16).build(Fused(wide));
        Ok((Self { has_mark: mark > 0, utf16 }, decoded.chain(Fused(plain))))
    }

    /// UTF-16 cannot be decoded from the middle.
    pub fn must_be_read_in_order(self) -> bool {
        self.utf16.is_some()
    }

    /// Whether the two differ in no more than a byte-order mark.
    pub fn is_like(self, other: Self) -> bool {
        self.utf16 == other.utf16
    }

    /// The input's byte-order mark, if it had one.
    pub fn byte_order_mark(self) -> &'static str {
        if self.has_mark { "\u{feff}" } else { "" }
    }

    /// Encodes some whole rows. `encoding_rs` does not write UTF-16.
    pub fn encode(self, text: &mut Vec<u8>) {
        if let Some(utf16) = self.utf16 {
            let to_bytes = if utf16 == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            *text = String::from_utf8_lossy(text).encode_utf16().flat_map(to_bytes).collect();
        }
    }
}

/// The cause of a failed read, at half a surrogate pair or an odd last byte.
#[derive(Debug, thiserror::Error)]
#[error("found half a character of UTF-16")]
pub struct BrokenUtf16;

/// Passes UTF-16 on, up to the first fault that its `checker` finds.
struct Checked<R> {
    input: R,
    checker: Option<Decoder>,
    is_broken: bool,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = if self.is_broken { 0 } else { self.input.read(buffer)? };
        if let Some(checker) =
            self.checker.as_mut().filter(|_| !self.is_broken && !buffer.is_empty())
        {
            let room = checker.max_utf16_buffer_length(length).expect("a buffer is not that long");
            let (result, read, _) = checker.decode_to_utf16_without_replacement(
                &buffer[..length],
                &mut vec![0; room],
                length == 0,
            );
            if let DecoderResult::Malformed(bad, after) = result {
                (length, self.is_broken) = (read.saturating_sub(usize::from(bad + after)), true);
            }
        }
        if self.is_broken && length == 0 { Err(io::Error::other(BrokenUtf16)) } else { Ok(length) }
    }
}

/// Stays at its end, or is there from the start. The decoder reads on after one, and a terminal
/// would then wait for more.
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
