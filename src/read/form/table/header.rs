//! A line that names the clocks is a header, behind a `#` too.
//!
//! ```text
//! id,c0,c1,...,c15,note      | V1 | ... | V16 |      # c15 c14 ... c0
//! ```

use std::ops::Range;

use super::names::{MANY_NAMES, clock_columns};
use super::{Columns, swallowed};
use crate::notation::DELIMITERS;
use crate::read::TextProblem;
use crate::read::form::census::{MANY_HOURS, hours_and_nulls};
use crate::read::form::diagnose::has_json_key;
use crate::read::lexer::{Dialect, Extent, Halt, LINES_IN_TRIAL, Lexer, Record, Text};
use crate::read::lexer::{start_behind_hash, without_bom};
use crate::rules::CLOCKS;

/// The name of the column of answers.
pub const ANSWERS: &str = "presses";

pub struct Header {
    pub columns: Columns,
    /// As it was written.
    pub text: Vec<u8>,
    /// Its delimiter, and then each name with a NUL after it, without its quotes or the spaces around it.
    /// Joined files repeat these.
    pub names: String,
    pub extent: Extent,
    pub last_name: Range<usize>,
    pub has_two_answer_columns: bool,
}

/// The bytes that have been tried as a header in vain. Such a try is slow, and with an open quote
/// it covers many lines, each of which is then tried in its turn.
#[derive(Default)]
pub struct Waste(usize);

impl Waste {
    const LIMIT: usize = 256 << 10;

    fn add(&mut self, bytes: usize) -> Result<(), TextProblem> {
        self.0 += bytes;
        self.check()
    }

    pub fn check(&self) -> Result<(), TextProblem> {
        if self.0 > Self::LIMIT { Err(TextProblem::TooManyFalseHeaders) } else { Ok(()) }
    }
}

/// Whether a line has numbers enough to name the clocks. Hours do not count, so a case fails at once.
pub fn has_many_numbers(line: &[u8]) -> bool {
    let numbers = line.split(|byte| !byte.is_ascii_digit());
    let others = numbers.filter(|&it| !matches!(it, b"" | b"0" | b"3" | b"6" | b"9" | b"12"));
    others.count() >= MANY_NAMES
}

impl Header {
    /// The header that `text` starts with, if any delimiter makes one. Names that are nearly a
    /// header, such as `c0` to `c14`, are a fault.
    pub fn find(lexer: &mut Lexer, text: Text, waste: &mut Waste) -> Result<Option<Self>, Halt> {
        let (line, extent) = text.line()?;
        let has_many_numbers = has_many_numbers(line);
        if !(has_many_numbers || line.contains(&b'"')) {
            return Ok(None);
        }
        // A shorter line has 16 cells only if a quote carries it over to the next.
        let is_long = line.len() >= CLOCKS - 1;
        let behind_hash = start_behind_hash(line).filter(|_| is_long);
        let mut no_header = Ok(None);
        // The `#` may also be a part of each name, as in `#0,#1`.
        for start in behind_hash.into_iter().chain([0]) {
            for dialect in Dialect::all().filter(|it| is_long || may_open_quote(line, it)) {
                let is_comment = start > 0;
                let names = if is_comment {
                    Text::whole(without_padding(&line[start..], dialect))
                } else {
                    text
                };
                // In prose, a quote after a space opens no cell: `The "odd ones`.
                let may_be_prose =
                    dialect.is_spaced() && !has_many_numbers && !line.starts_with(b"\"");
                let most_lines = if may_be_prose { 1 } else { LINES_IN_TRIAL };
                let record = match lexer.record(names, dialect, most_lines) {
                    Ok(record) => record,
                    Err(Halt::Starved) => return Err(Halt::Starved),
                    Err(_) => {
                        waste.add(length_of_lines(names, most_lines))?;
                        continue;
                    }
                };
                if record.len() < CLOCKS {
                    waste.add(record.extent.bytes.saturating_sub(extent.bytes))?;
                    continue;
                }
                match clock_columns((0..record.len()).map(|nth| record.value(nth))) {
                    Ok(Some(clocks)) if !has_json_key(record.cell(clocks[1])) => {
                        let whole = if is_comment { extent } else { record.extent };
                        let header = Self::new(text.bytes, whole, start, &record, clocks);
                        let later_lines = &text.bytes[extent.bytes..header.extent.bytes];
                        swallowed::check_lines(later_lines, dialect, 0)?;
                        check_for_glued_record(&record, &clocks)?;
                        return Ok(Some(header));
                    }
                    Err(two @ TextProblem::TwoSetsOfClocks { .. }) => return Err(two.into()),
                    // Cut at spaces, the names of a Markdown header would have bars among them.
                    Err(problem) if !dialect.is_spaced() => no_header = Err(problem.into()),
                    _ => {}
                }
                waste.add(record.extent.bytes)?;
            }
        }
        no_header
    }

    /// The header has this `extent` of `text`, and its `names` were cut from `start` on.
    fn new(
        text: &[u8],
        extent: Extent,
        start: usize,
        names: &Record,
        clocks: [usize; CLOCKS],
    ) -> Self {
        let mut answers =
            (0..names.len()).filter(|&nth| names.value(nth).trim().eq_ignore_ascii_case(ANSWERS));
        let (dialect, cells, width) = (names.dialect, names.len(), names.width());
        let last_name = names.range(width - 1);
        Self {
            columns: Columns { dialect, clocks, answers: answers.next(), cells, width },
            text: without_bom(&text[..extent.bytes]).trim_ascii_end().to_vec(),
            names: (0..width).fold(char::from(dialect.delimiter).into(), |all: String, nth| {
                all + names.value(nth).trim() + "\0"
            }),
            extent,
            last_name: start + last_name.start..start + last_name.end,
            has_two_answer_columns: answers.next().is_some(),
        }
    }
}

/// A comment without the empty cells that a spreadsheet has added, in another dialect than its own.
fn without_padding<'a>(comment: &'a [u8], dialect: &Dialect) -> &'a [u8] {
    let is_padding = |byte: &u8| DELIMITERS.contains(byte) && *byte != dialect.delimiter;
    &comment[..comment.iter().rposition(|byte| !is_padding(byte)).map_or(0, |last| last + 1)]
}

/// Whether a quote stands where it may start a cell.
fn may_open_quote(line: &[u8], dialect: &Dialect) -> bool {
    without_bom(line).starts_with(b"\"")
        || line.windows(2).any(|it| it == [dialect.delimiter, b'"'])
}

/// The length of the first `most` lines, up to the one that is too long for a row.
fn length_of_lines(text: Text, most: usize) -> usize {
    let mut length = 0;
    for _ in 0..most {
        let Ok((_, extent)) = text.skip(length).line() else { break };
        length += extent.bytes;
    }
    length
}

/// A header that lost its line end has the first record's hours among its other names.
fn check_for_glued_record(names: &Record, clocks: &[usize; CLOCKS]) -> Result<(), TextProblem> {
    let others = (0..names.len()).filter(|nth| !clocks.contains(nth));
    let hours = hours_and_nulls(others.map(|nth| names.value(nth)));
    if hours >= MANY_HOURS { Err(TextProblem::GluedRecord) } else { Ok(()) }
}
