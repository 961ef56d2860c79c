//! A quoted cell may span lines, unless that shows that stray quotes have swallowed a record.
//!
//! ```text
//! b,<16 hours>,"odd
//! c,<16 hours>,dial of 5"
//! ```

use crate::notation::hours_in;
use crate::read::TextProblem;
use crate::read::lexer::{Dialect, Record, count, is_missing};
use crate::rules::CLOCKS;

#[inline(always)]
pub fn check(record: &Record) -> Result<(), TextProblem> {
    if record.extent.lines > 1 { check_lines(record.bytes(), record.dialect, 1) } else { Ok(()) }
}

/// Checks that no more than `most` of the lines hold 16 hours, or 16 missing values.
pub fn check_lines(lines: &[u8], dialect: &Dialect, most: usize) -> Result<(), TextProblem> {
    let lacks = |cell: &&[u8]| is_missing(cell) && !(dialect.is_spaced() && cell.is_empty());
    let holds_board = |line: &&[u8]| {
        hours_in(&String::from_utf8_lossy(line)) >= CLOCKS
            || line.split(|&byte| byte == dialect.delimiter).filter(lacks).count() >= CLOCKS
    };
    let is_long =
        |line: &&[u8]| line.len() >= 2 * CLOCKS - 1 || count(dialect.delimiter, line) >= CLOCKS - 1;
    let long_lines = lines.split(|byte| matches!(byte, b'\r' | b'\n')).filter(is_long);
    let has_more =
        long_lines.clone().count() > most && long_lines.filter(holds_board).count() > most;
    if has_more { Err(TextProblem::SwallowedRecord) } else { Ok(()) }
}
