//! Passes many skipped lines at once. There may be millions, and a row costs the lexer as much as
//! a hundred bytes of cases cost the kernel.

use super::{End, Extent, Mark, Text};
use crate::rules::CLOCKS;

impl Text<'_> {
    /// The extent of a skipped `line` and of the copies that follow it, and how many lines those are.
    /// The last copy is left out, as what comes after it may change how it is cut.
    #[inline(always)]
    pub fn copies_of(self, line: Extent) -> (Extent, u64) {
        let alike = self.bytes[line.bytes..].iter().zip(self.bytes).take_while(|(a, b)| a == b);
        let copies = match alike.count() {
            alike if alike < 2 * line.bytes || line.end == End::Bracket => 1,
            alike => alike / line.bytes,
        };
        let (bytes, lines) = (copies * line.bytes, copies as u64 * line.lines);
        (Extent { bytes, lines, ..line }, copies as u64)
    }

    /// Extends some `skipped` lines over the blank lines and comments after them that are too short
    /// to be a row of cells, or a header. Also says whether there was a comment.
    #[inline(always)]
    pub fn and_short_lines(self, mut skipped: Extent) -> (Extent, bool) {
        let mut has_comment = false;
        while skipped.end != End::Bracket
            && let rest = self.skip(skipped.bytes)
            && let Some(room) = rest.bytes.first_chunk::<{ CLOCKS - 1 }>()
            && !room[0].is_ascii_alphanumeric()
            && let Some(length) = room.iter().position(|byte| b"\n\r\"\0".contains(byte))
            && matches!(room[length], b'\n' | b'\r')
            && let Ok(line) = rest.end_at(length)
        {
            match Mark::of(&room[..length]) {
                None if room[..length].iter().all(|&byte| byte == b' ') => {}
                None | Some(Mark::KnownError) => break,
                Some(_) => has_comment = true,
            }
            skipped = skipped.and(line);
        }
        (skipped, has_comment)
    }
}
