//! Hands the kernel a table's plain records, trimmed to their clocks. That more than halves their time.
//!
//! ```text
//! record     "a7"| 12 | 9 | ... | 6 |x\r\n
//! trimmed         12 | 9 | ... | 6 \n
//! ```

use std::array;
use std::ops::Range;

use super::columns::Columns;
use super::records::Records;
use crate::read::Found;
use crate::read::kernel::{Kernel, Pattern};
use crate::read::lexer::{CellEnds, Extent, Lexer, PlainRecord, PlainRoom, is_hour};
use crate::rules::CLOCKS;

/// The records in one call of the kernel. The first has few, in case they differ from the pattern.
const BATCHES: Range<usize> = 8..128;

/// What trimmed records are like if they are like the second of `text`, and the clocks stand side by
/// side, in any order.
pub fn pattern(
    columns: &Columns,
    lexer: &mut Lexer,
    text: &[u8],
    is_aligned: bool,
) -> Option<Pattern> {
    let first = first_clock(columns);
    columns.clocks.iter().all(|&column| column < first + CLOCKS).then_some(())?;
    let mut cut_off =
        |text: &[u8]| Cut::of(lexer.kernel?, lexer, text.first_chunk()?, columns, first);
    // Any pattern would match the record that it is learnt from, so the first is left to test it.
    let text = &text[cut_off(text)?.line_end.end..];
    let cut = cut_off(text)?;
    let pattern = Pattern::learn(&[&text[cut.clocks], b"\n"].concat(), is_aligned)?;
    // Every record that matches has these cells, but for their hours.
    let cells = Vec::from_iter(pattern.barest_case().split(|&it| it == columns.dialect.delimiter));
    let are_hours = cells.len() == CLOCKS && cells.iter().all(|cell| is_hour(lexer.turns(cell)));
    are_hours.then(|| pattern.with_clocks_at(array::from_fn(|it| columns.clocks[it] - first)))
}

fn first_clock(columns: &Columns) -> usize {
    columns.clocks.into_iter().fold(usize::MAX, usize::min)
}

/// Reads the plain records at the start of `text`, and returns their extent.
pub fn read(
    records: &Records,
    kernel: Kernel,
    pattern: &Pattern,
    lexer: &mut Lexer,
    text: &[u8],
    found: &mut Found,
) -> Extent {
    let Records { columns, copier } = records;
    let (mut trimmed, mut places) = (Vec::new(), [Place::default(); BATCHES.end]);
    let (mut read, mut batch) = (Extent::default(), BATCHES.start);
    loop {
        let (rest, places) = (&text[read.bytes..], &mut places[..batch]);
        trimmed.resize((batch + 1) * size_of::<PlainRoom>(), 0);
        let length = kernel.enter(
            #[inline(always)]
            || trim(columns, kernel, lexer, rest, &mut trimmed, places),
        );
        let earlier = found.boards.len();
        kernel.parse(pattern, &trimmed[..length], batch, &mut found.boards);
        let (cases, mut start) = (found.boards.len() - earlier, 0);
        for &Place { gap, end, lines } in &places[..cases] {
            if let Some(copier) = copier {
                copier.case((&rest[start..gap], &rest[gap..end]), found);
            }
            (start, read.lines) = (end, read.lines + lines);
        }
        read.bytes += start;
        if cases < batch {
            return read;
        }
        batch = BATCHES.end.min(2 * batch);
    }
}

/// Where a record's answer is appended, where it ends, and how many lines it counts as.
#[derive(Clone, Copy, Default)]
struct Place {
    gap: usize,
    end: usize,
    lines: u64,
}

/// Trims up to a record for each of the `places`, and returns the length of the trimmed text.
#[inline(always)]
fn trim(
    columns: &Columns,
    kernel: Kernel,
    lexer: &mut Lexer,
    text: &[u8],
    trimmed: &mut [u8],
    places: &mut [Place],
) -> usize {
    let (first, mut start, mut length) = (first_clock(columns), 0, 0);
    for place in places {
        let Some(room) = text[start..].first_chunk() else { break };
        let Some(Cut { clocks, gap, line_end }) = Cut::of(kernel, lexer, room, columns, first)
        else {
            break;
        };
        // Copying a fixed length takes no call.
        let mut copied = 0;
        while copied < clocks.len() {
            trimmed[length + copied..][..64].copy_from_slice(&room[clocks.start + copied..][..64]);
            copied += 64;
        }
        length += clocks.len() + 1;
        trimmed[length - 1] = b'\n';
        let lines = 1 + u64::from(line_end.len() == "\r\r\n".len());
        *place = Place { gap: start + gap, end: start + line_end.end, lines };
        start = place.end;
    }
    // Fills the vectors that the last record is in.
    trimmed[length..][..64].fill(b'\n');
    length + 64
}

/// The parts of a plain record that fits its header, and is in no doubt.
struct Cut {
    clocks: Range<usize>,
    /// Where an answer is appended.
    gap: usize,
    line_end: Range<usize>,
}

impl Cut {
    #[inline(always)]
    fn of(
        kernel: Kernel,
        lexer: &mut Lexer,
        room: &PlainRoom,
        columns: &Columns,
        first: usize,
    ) -> Option<Self> {
        let mut ends = CellEnds::default();
        let record = PlainRecord::cut(kernel, room, &columns.dialect, &mut ends)?;
        if record.cells < columns.width {
            return None;
        }
        let (end, gap) = (record.end_of(first + CLOCKS - 1), record.end_of(columns.width - 1));
        if record.cells != columns.cells {
            let are_empty = record.line_end.start - gap == record.cells - columns.width;
            // An hour after the clocks may be the last of them.
            let may_be_shifted =
                end < gap && is_hour(lexer.turns(&room[end + 1..record.end_of(first + CLOCKS)]));
            if !are_empty || may_be_shifted {
                return None;
            }
        }
        Some(Self { clocks: record.start_of(first)..end, gap, line_end: record.line_end })
    }
}
