//! A CSV record: cells between delimiters, which may be quoted and may then span lines.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use super::quoting::Quoting;
use super::{Borders, End, Extent, Halt, Lexer, MAX_ROW, Spellings, Text, is_blank, is_hour};
use crate::board::Board;
use crate::notation::DELIMITERS;
use crate::read::kernel::ByteSet;
use crate::rules::CLOCKS;

/// Joined files have a byte-order mark at the start of each part.
#[inline]
pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// How a table's records are cut.
#[derive(PartialEq, Eq)]
pub struct Dialect {
    pub delimiter: u8,
    /// The delimiter, and the bytes that need a closer look.
    sets: [ByteSet; 2],
}

impl Dialect {
    /// Likeliest first.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        static ALL: LazyLock<Vec<Dialect>> = LazyLock::new(|| {
            let stops = ByteSet::of(*b"\"\n\r\0");
            let dialect = |it| Dialect { delimiter: it, sets: [ByteSet::of([it]), stops] };
            DELIMITERS.into_iter().chain([b' ']).map(dialect).collect()
        });
        ALL.iter()
    }

    /// Whether runs of spaces part the cells.
    #[inline]
    pub fn is_spaced(&self) -> bool {
        self.delimiter == b' '
    }
}

pub struct Record<'a> {
    /// From the record's start on.
    text: Text<'a>,
    /// Where each cell starts, and last, one byte past the end of the last cell.
    starts: &'a Borders,
    spellings: &'a mut Spellings,
    pub dialect: &'static Dialect,
    pub extent: Extent,
}

impl Lexer {
    #[inline(always)]
    pub fn record<'a>(
        &'a mut self,
        text: Text<'a>,
        dialect: &'static Dialect,
        most_lines: usize,
    ) -> Result<Record<'a>, Halt> {
        let (stop, lines) = self.add_cells(text, dialect, most_lines)?;
        let mut extent = text.end_at(stop)?;
        extent.lines += lines;
        // Python's `csv` ends lines so on Windows. Passing the blank line too lets the kernel go on.
        if extent.end == End::Cr && text.bytes[stop..].starts_with(b"\r\r\n") {
            extent = Extent { bytes: stop + 3, lines: extent.lines + 1, end: End::Line };
        }
        let (starts, spellings) = (&self.borders, &mut *self.spellings);
        Ok(Record { text, starts, spellings, dialect, extent })
    }

    /// Returns where the record stops, and the line ends inside it.
    #[inline(always)]
    fn add_cells(
        &mut self,
        text: Text,
        dialect: &Dialect,
        most_lines: usize,
    ) -> Result<(usize, u64), Halt> {
        // Bytes past the limit on a row are ignored, so the result is the same however many have arrived.
        let bytes = &text.bytes[..text.bytes.len().min(MAX_ROW + 1)];
        let mut start = bytes.len() - without_bom(bytes).len();
        self.borders.len = 0;
        self.borders.push(0);
        while dialect.is_spaced() && bytes.get(start) == Some(&b' ') {
            start += 1;
        }
        let (mut quoting, mut follows_space) =
            (Quoting::new(start, dialect.delimiter, most_lines), 0);
        let stop = loop {
            let [mut delimiters, mut stops] = self.masks(&dialect.sets, &bytes[start..]);
            if dialect.is_spaced() {
                // Spaces that line columns up make no empty cells.
                (delimiters, follows_space) =
                    (delimiters & !((delimiters << 1) | follows_space), delimiters >> 63);
            }
            // A bit for each byte that is quoted, or is past the record's end.
            let (mut hidden, mut stop) = (u64::from(quoting.is_open).wrapping_neg(), None);
            while stops != 0 && stop.is_none() {
                let (at, later) =
                    (start + stops.trailing_zeros() as usize, stops | stops.wrapping_neg());
                let is_quoting = quoting.is_open || bytes.get(at) == Some(&b'"');
                if !(is_quoting && quoting.pass(Text { bytes, ..text }, at)?) {
                    stop = Some(at);
                }
                let hides = quoting.is_open || stop.is_some();
                hidden = if hides { hidden | later } else { hidden & !later };
                stops &= stops - 1;
            }
            self.borders.add(start + 1, delimiters & !hidden);
            match stop {
                Some(stop) => break stop,
                None => start += 64,
            }
        };
        if !(dialect.is_spaced() && self.borders.len > 1 && bytes[stop - 1] == b' ') {
            self.borders.push(stop + 1);
        }
        Ok((stop, quoting.lines as u64))
    }
}

#[inline(always)]
fn pack(clocks: &[usize; CLOCKS], mut turns_in: impl FnMut(usize) -> u64) -> Option<Board> {
    let (mut bits, mut all) = (0_u32, 0);
    // The inner loop is short enough to be unrolled.
    for four in clocks.as_chunks::<4>().0.iter().rev() {
        for &column in four.iter().rev() {
            let turns = turns_in(column);
            (bits, all) = ((bits << 2).wrapping_add(turns as u32), all | turns);
        }
    }
    is_hour(all).then_some(Board::from_bits(bits))
}

impl<'a> Record<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len - 1
    }

    /// With its line end.
    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        &self.text.bytes[..self.extent.bytes]
    }

    /// The number of cells, up to the last that holds anything.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&nth| !is_blank(self.cell(nth))).map_or(0, |last| last + 1)
    }

    /// Whether any cell holds anything.
    pub fn has_text(&self) -> bool {
        (0..self.len()).any(|nth| !is_blank(self.cell(nth)))
    }

    /// Where a cell stands in the text that the record was cut from.
    #[inline]
    pub fn range(&self, nth: usize) -> Range<usize> {
        self.starts.slots[nth] as usize..self.starts.slots[nth + 1] as usize - 1
    }

    /// A cell as it was written.
    #[inline]
    pub fn cell(&self, nth: usize) -> &'a [u8] {
        without_bom(&self.text.bytes[self.range(nth)])
    }

    /// A cell without its quotes or the spaces around it.
    pub fn value(&self, nth: usize) -> Cow<'a, str> {
        let cell = String::from_utf8_lossy(self.cell(nth).trim_ascii());
        if cell.starts_with('"') { cell.replace('"', "").into() } else { cell }
    }

    /// A cell's quarter turns, if it [is an hour](is_hour).
    pub fn turns(&mut self, nth: usize) -> u8 {
        self.spellings.turns(self.cell(nth))
    }

    /// The board in these columns, if all 16 cells are hours. The record must have those columns.
    #[inline(always)]
    pub fn board(&mut self, clocks: &[usize; CLOCKS]) -> Option<Board> {
        let starts = self.starts.slots.first_chunk::<257>().expect("there are spare slots");
        let recall = |row, column: u8| {
            let [start, next] = [0, 1].map(|more| starts[usize::from(column) + more] as u8);
            self.spellings.recall(row, start, next.wrapping_sub(start).wrapping_sub(1))
        };
        let short_row = self.text.short_row(self.extent.bytes);
        let recalled = short_row.and_then(|row| pack(clocks, |column| recall(row, column as u8)));
        recalled.or_else(|| self.parse_board(clocks))
    }

    /// The slow way to a [`board`](Self::board), for long rows and for spellings that are long or new.
    #[inline(never)]
    fn parse_board(&mut self, clocks: &[usize; CLOCKS]) -> Option<Board> {
        // This spares a missing board the parsing of 15 more cells.
        if !is_hour(self.turns(clocks[0])) {
            return None;
        }
        pack(clocks, |column| self.turns(column).into())
    }
}
