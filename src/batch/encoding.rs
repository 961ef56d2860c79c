//! A table goes out in the encoding that it came in, so that the tool that wrote it can read it.

use std::io::{self, Cursor, Read};

#[derive(Clone, Copy, Default)]
pub struct Encoding {
    /// Whether a byte-order mark has yet to be written.
    owes_mark: bool,
    utf16: Option<fn(u16) -> [u8; 2]>,
}

impl Encoding {
    /// Looks at the byte-order mark, which decoding will drop, and gives the whole input back.
    pub fn of(mut input: impl Read) -> io::Result<(Self, impl Read)> {
        let mut start = Vec::new();
        input.by_ref().take(3).read_to_end(&mut start)?;
        let marked = |utf16| Self { owes_mark: true, utf16 };
        let encoding = match start[..] {
            [0xEF, 0xBB, 0xBF] => marked(None),
            [0xFF, 0xFE, ..] => marked(Some(u16::to_le_bytes)),
            [0xFE, 0xFF, ..] => marked(Some(u16::to_be_bytes)),
            _ => Self::default(),
        };
        // Past its end, a terminal would wait for more.
        let rest = input.take(if start.len() < 3 { 0 } else { u64::MAX });
        Ok((encoding, Cursor::new(start).chain(rest)))
    }

    /// UTF-16 cannot be decoded from the middle.
    pub fn must_be_read_in_order(self) -> bool {
        self.utf16.is_some()
    }

    /// The same encoding, for text that does not come first.
    pub fn later(self) -> Self {
        Self { owes_mark: false, ..self }
    }

    /// Encodes some whole records.
    pub fn restore(&mut self, text: &mut Vec<u8>) {
        if self.owes_mark && !text.is_empty() {
            text.splice(..0, "\u{feff}".bytes());
            *self = self.later();
        }
        if let Some(to_bytes) = self.utf16 {
            *text = String::from_utf8_lossy(text).encode_utf16().flat_map(to_bytes).collect();
        }
    }
}
