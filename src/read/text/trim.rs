//! Hands the kernel a table's plain records, trimmed to their clocks. That more than halves their time.
//!
//! ```text
//! record     "a7"| 12 | 9 | ... | 6 |x\r\n
//! trimmed         12 | 9 | ... | 6 \n
//! ```

use std::array;
use std::ops::Range;

use super::columns::Columns;
use crate::read::kernel::Pattern;
use crate::read::lexer::{CellEnds, Extent, Lexer, PlainRecord, PlainRoom, is_hour};
use crate::read::{Fill, Found};
use crate::rules::CLOCKS;

/// The records in one call of the kernel. The first has few, in case they differ from the pattern.
const BATCHES: Range<usize> = 8..256;

/// What trimmed records are like if they are like the second of `text`, and the clocks stand side by
/// side, in any order.
pub fn pattern(
    columns: &Columns,
    lexer: &mut Lexer,
    text: &[u8],
    is_aligned: bool,
) -> Option<Pattern> {
    let first = columns.first_clock();
    columns.clocks.iter().all(|&column| column < first + CLOCKS).then_some(())?;
    let mut cut_off = |text: &[u8]| Cut::of(lexer, text.first_chunk()?, columns, first);
    // Any pattern would match the record that it is learnt from, so the first is left to test it.
    let text = &text[cut_off(text)?.extent.bytes..];
    let cut = cut_off(text)?;
    let pattern = Pattern::learn(&[&text[cut.clocks], b"\n"].concat(), is_aligned)?;
    // Every record that matches has these cells, but for their hours.
    let cells = Vec::from_iter(pattern.barest_case().split(|&it| it == columns.dialect.delimiter));
    let are_hours = cells.len() == CLOCKS && cells.iter().all(|cell| is_hour(lexer.turns(cell)));
    are_hours.then(|| pattern.with_clocks_at(array::from_fn(|it| columns.clocks[it] - first)))
}

/// Reads the plain records at the start of `text`, and returns their extent.
pub fn read(
    columns: &Columns,
    pattern: &Pattern,
    lexer: &mut Lexer,
    text: &[u8],
    found: &mut Found,
) -> Extent {
    let Some(kernel) = lexer.kernel else { return Extent::default() };
    let (mut trimmed, mut cuts) = (Vec::new(), Vec::with_capacity(BATCHES.end));
    let (mut read, mut batch) = (Extent::default(), BATCHES.start);
    loop {
        trimmed.resize((batch + 1) * size_of::<PlainRoom>(), 0);
        cuts.resize_with(batch, Cut::default);
        let length = kernel.enter(
            #[inline(always)]
            || trim(columns, lexer, &text[read.bytes..], &mut trimmed, &mut cuts),
        );
        let earlier = found.boards.len();
        kernel.parse(pattern, &trimmed[..length], batch, &mut found.boards);
        let cases = found.boards.len() - earlier;
        read = cuts[..cases].iter().fold(read, |mut read, cut| {
            if found.is_copy() {
                columns.note(&text[read.bytes..], cut.answer.clone(), Fill::Answer, found);
            }
            read = Extent {
                bytes: read.bytes + cut.extent.bytes,
                lines: read.lines + cut.extent.lines,
                ..read
            };
            read
        });
        if cases < batch {
            return read;
        }
        batch = BATCHES.end.min(2 * batch);
    }
}

/// Trims up to a record for each of the `cuts`, and returns the length of the trimmed text.
#[inline(always)]
fn trim(
    columns: &Columns,
    lexer: &mut Lexer,
    mut text: &[u8],
    trimmed: &mut [u8],
    cuts: &mut [Cut],
) -> usize {
    let (first, mut length) = (columns.first_clock(), 0);
    for slot in cuts {
        let Some(room) = text.first_chunk() else { break };
        let Some(cut) = Cut::of(lexer, room, columns, first) else { break };
        let clocks = &cut.clocks;
        // Copying a fixed length takes no call.
        let mut copied = 0;
        while copied < clocks.len() {
            trimmed[length + copied..][..64].copy_from_slice(&room[clocks.start + copied..][..64]);
            copied += 64;
        }
        length += clocks.len() + 1;
        trimmed[length - 1] = b'\n';
        (text, *slot) = (&text[cut.extent.bytes..], cut);
    }
    // Fills the vectors that the last record is in.
    trimmed[length..][..64].fill(b'\n');
    length + 64
}

/// The parts of a plain record that fits its header.
#[derive(Default)]
struct Cut {
    clocks: Range<usize>,
    /// The cell in the [column for answers](Columns::for_answers).
    answer: Range<usize>,
    extent: Extent,
}

impl Cut {
    #[inline(always)]
    fn of(lexer: &mut Lexer, room: &PlainRoom, columns: &Columns, first: usize) -> Option<Self> {
        let mut ends = CellEnds::default();
        let record = PlainRecord::cut(lexer.kernel?, room, columns.dialect, &mut ends)?;
        if record.cells < columns.width {
            return None;
        }
        let end = record.end_of(first + CLOCKS - 1);
        // This is `Columns::fits` and `may_be_shifted`, on masks.
        if record.cells > columns.cells {
            let extra = record.line_end.start - record.end_of(columns.cells - 1);
            let after_clocks = &room[end + 1..record.end_of(first + CLOCKS)];
            if extra > record.cells - columns.cells || is_hour(lexer.turns(after_clocks)) {
                return None;
            }
        } else if record.cells < columns.cells && end < record.line_end.start {
            return None;
        }
        let from = columns.answers.filter(|&it| it > 0).map_or(0, |it| record.end_of(it - 1) + 1);
        let answer = from..record.end_of(columns.for_answers());
        let lines = 1 + u64::from(record.line_end.len() == "\r\r\n".len());
        let extent = Extent { bytes: record.line_end.end, lines, ..Extent::default() };
        Some(Self { clocks: record.start_of(first)..end, answer, extent })
    }
}
