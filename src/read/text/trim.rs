//! Hands the kernel a table's plain records, trimmed to their clocks. That more than halves their time.

use super::table::Table;
use crate::read::Found;
use crate::read::kernel::{Kernel, Pattern};
use crate::read::lexer::Lexer;
use crate::rules::CLOCKS;

/// The records in one call of the kernel.
const BATCH: usize = 128;

/// What trimmed records are like, if the clocks stand side by side in order.
pub fn pattern(table: &Table) -> Option<Pattern> {
    let (first, delimiter) = (table.clocks[0], table.dialect.delimiter);
    let is_plain = delimiter != b' ' && table.width == table.cells;
    if !(is_plain && table.clocks.into_iter().eq(first..first + CLOCKS)) {
        return None;
    }
    Pattern::learn(&[&[b'0', delimiter].repeat(CLOCKS - 1)[..], b"0\n"].concat(), false)
}

/// Reads the plain records at the start of `text`, and returns their length.
pub fn read(
    table: &Table,
    kernel: Kernel,
    pattern: &Pattern,
    lexer: &Lexer,
    text: &[u8],
    found: &mut Found,
) -> usize {
    let (mut trimmed, mut line_ends, mut read) =
        (Vec::with_capacity(64 * BATCH), Vec::with_capacity(BATCH), 0);
    loop {
        let mut start = read;
        while line_ends.len() < BATCH
            && let Some(room) = text[start..].first_chunk::<128>()
            && let Some(record) =
                lexer.plain_record(room, &table.dialect, table.clocks[0], table.cells)
        {
            // Copying a fixed length takes no call.
            let end = trimmed.len() + record.clocks.len();
            trimmed.extend_from_slice(&room[record.clocks.start..][..64]);
            trimmed.truncate(end);
            trimmed.push(b'\n');
            line_ends.push(start + record.line_end.start..start + record.line_end.end);
            start += record.line_end.end;
        }
        // Fills the vectors that the last record is in.
        trimmed.extend_from_slice(&[b'\n'; 64]);
        let earlier = found.boards.len();
        kernel.parse(pattern, &trimmed, BATCH, &mut found.boards);
        let cases = found.boards.len() - earlier;
        for line_end in line_ends.drain(..).take(cases) {
            let end = line_end.end;
            table.copy_case((&text[read..line_end.start], &text[line_end]), found);
            read = end;
        }
        if cases < BATCH {
            return read;
        }
        trimmed.clear();
    }
}
