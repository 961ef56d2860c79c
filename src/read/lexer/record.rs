//! A CSV record: cells between delimiters, which may be quoted and may then span lines.

use std::borrow::Cow;

use super::{Borders, Extent, Lexer, MAX_ROW, Spellings, Stop, Text, count, is_blank, is_hour};
use crate::board::Board;
use crate::read::kernel::ByteSet;
use crate::rules::CLOCKS;

/// What may stand between cells, likeliest first.
pub const DELIMITERS: [u8; 5] = *b",;\t| ";

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How a table's records are cut.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    /// The delimiter, and the bytes that need a closer look.
    pub(super) sets: [ByteSet; 2],
}

impl Dialect {
    pub fn new(delimiter: u8) -> Self {
        let stops = ByteSet::new(|byte| matches!(byte, b'"' | b'\n' | b'\r' | 0));
        Self { delimiter, sets: [ByteSet::new(|byte| byte == delimiter), stops] }
    }
}

pub struct Record<'a> {
    /// From the record's start on.
    text: Text<'a>,
    /// Where each cell starts, and where one more would.
    starts: &'a Borders,
    spellings: &'a mut Spellings,
    pub extent: Extent,
}

/// What the quotes of a record have shown so far.
#[derive(Default)]
struct Quotes {
    is_open: bool,
    /// Where the latest quoting ended.
    closed_at: Option<usize>,
    cell_spans_lines: bool,
    lines: u64,
}

impl Quotes {
    /// Takes in a quote, or any stop between quotes, and says whether the record goes on.
    /// Gives up at a stray quote.
    fn pass(&mut self, text: Text, at: usize, first: usize, delimiter: u8) -> Option<bool> {
        match (&text.bytes[at..], self.is_open) {
            (_, false) => {
                // A doubled quote ends the quoting and starts it again.
                let is_doubled = self.closed_at == Some(at);
                self.cell_spans_lines &= is_doubled;
                self.is_open = is_doubled || at == first || text.bytes[at - 1] == delimiter;
            }
            ([b'"', next, ..], _)
                if self.cell_spans_lines && ![delimiter, b'"', b'\n', b'\r'].contains(next) =>
            {
                return None;
            }
            ([b'"', ..], _) => (self.is_open, self.closed_at) = (false, Some(at + 1)),
            ([b'\r', b'\n', ..], _) => {}
            ([b'\n' | b'\r', ..], _) => {
                (self.cell_spans_lines, self.lines) = (true, self.lines + 1)
            }
            ([], _) if text.is_final || at > MAX_ROW => return None,
            _ => return Some(false),
        }
        Some(true)
    }
}

impl Lexer {
    #[inline(always)]
    pub fn record<'a>(&'a mut self, text: Text<'a>, dialect: &Dialect) -> Result<Record<'a>, Stop> {
        let (stop, lines) = match self.add_cells(text, dialect) {
            Some(found) => found,
            None => {
                // A comment may hold a stray quote, unless it could be a record with a label like #7.
                let line = &text.bytes[..text.line_stop(0)];
                if !starts_with_mark(line) || count(dialect.delimiter, line) >= CLOCKS - 1 {
                    return Err(Stop::StrayQuote);
                }
                self.borders.len = 1;
                self.borders.push(line.len() + 1);
                (line.len(), 0)
            }
        };
        let mut extent = text.end_at(stop)?;
        extent.lines += lines;
        Ok(Record { text, starts: &self.borders, spellings: &mut self.spellings, extent })
    }

    /// Returns where the record stops, and the line ends inside it, unless it has a stray quote.
    #[inline(always)]
    fn add_cells(&mut self, text: Text, dialect: &Dialect) -> Option<(usize, u64)> {
        // The result must not depend on how much more than the longest row has arrived.
        let (bytes, delimiter) =
            (&text.bytes[..text.bytes.len().min(MAX_ROW + 1)], dialect.delimiter);
        let first = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        self.borders.len = 0;
        self.borders.push(first);
        let (mut quotes, mut start, mut follows_space) = (Quotes::default(), first, 1);
        let stop = loop {
            let [mut delimiters, mut stops] = self.masks(&dialect.sets, &bytes[start..]);
            if delimiter == b' ' {
                // Spaces that line columns up make no empty cells.
                (delimiters, follows_space) =
                    (delimiters & !((delimiters << 1) | follows_space), delimiters >> 63);
            }
            // A bit for each byte that is quoted, or is past the record's end.
            let (mut hidden, mut stop) = (u64::from(quotes.is_open).wrapping_neg(), None);
            while stops != 0 && stop.is_none() {
                let (at, later) =
                    (start + stops.trailing_zeros() as usize, stops | stops.wrapping_neg());
                let is_quoting = quotes.is_open || bytes.get(at) == Some(&b'"');
                if !(is_quoting && quotes.pass(Text { bytes, ..text }, at, first, delimiter)?) {
                    stop = Some(at);
                }
                hidden =
                    if quotes.is_open || stop.is_some() { hidden | later } else { hidden & !later };
                stops &= stops - 1;
            }
            self.borders.add(start + 1, delimiters & !hidden);
            match stop {
                Some(stop) => break stop,
                None => start += 64,
            }
        };
        if !(delimiter == b' ' && self.borders.len > 1 && bytes[stop - 1] == b' ') {
            self.borders.push(stop + 1);
        }
        Some((stop, quotes.lines))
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

/// Whether some text starts as a comment does.
fn starts_with_mark(text: &[u8]) -> bool {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii_start().starts_with(b"#")
}

impl<'a> Record<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len - 1
    }

    /// The number of cells, up to the last that holds anything.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&nth| !is_blank(self.cell(nth))).map_or(0, |last| last + 1)
    }

    #[inline]
    fn start(&self, nth: usize) -> usize {
        self.starts.room[nth] as usize
    }

    /// A cell as it was written.
    #[inline]
    pub fn cell(&self, nth: usize) -> &'a [u8] {
        &self.text.bytes[self.start(nth)..self.start(nth + 1) - 1]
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

    /// The board whose clocks are in these columns, which the record has, if all are hours.
    #[inline(always)]
    pub fn board(&mut self, clocks: &[usize; CLOCKS]) -> Option<Board> {
        let starts = self.starts.room.first_chunk::<257>().expect("there is spare room");
        let recall = |row, column: u8| {
            let [start, next] = [0, 1].map(|more| starts[usize::from(column) + more] as u8);
            self.spellings.recall(row, start, next.wrapping_sub(start).wrapping_sub(1))
        };
        let short_row = self.text.short_row(self.extent.bytes);
        let recalled = short_row.and_then(|row| pack(clocks, |column| recall(row, column as u8)));
        if recalled.is_some() { recalled } else { pack(clocks, |column| self.turns(column).into()) }
    }

    /// The record as it was written, with its line end, cut after so many cells.
    #[inline]
    pub fn split_after(&self, cells: usize) -> (&'a [u8], &'a [u8]) {
        self.text.bytes[..self.extent.bytes].split_at(self.start(cells) - 1)
    }

    /// The record from its first cell on, with its line end.
    #[inline]
    pub fn text(&self) -> &'a [u8] {
        &self.text.bytes[self.start(0)..self.extent.bytes]
    }

    /// Whether the record starts with `#`. What else it holds shows whether it is a comment.
    pub fn has_mark(&self) -> bool {
        starts_with_mark(self.text())
    }

    /// Whether the first cell starts with `# `, which always makes a comment.
    #[inline]
    pub fn has_spaced_mark(&self) -> bool {
        let mut text = self.text();
        while let [b' ', rest @ ..] = text {
            text = rest;
        }
        text.starts_with(b"# ")
    }
}
