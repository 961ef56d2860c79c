//! A line that names the clocks is a header, behind a `#` too.
//!
//! ```text
//! id,c0,c1,...,c15,note      | V1 | ... | V16 |      # c15 c14 ... c0
//! ```

use super::columns::Columns;
use super::diagnose::has_json_key;
use super::swallowed;
use crate::read::lexer::{Dialect, Extent, Halt, LINES_IN_TRIAL, Lexer, MARK, Record, Text};
use crate::read::lexer::{unless_bad, without_bom};
use crate::read::names::MANY_NAMES;
use crate::read::{TextProblem, clock_columns};
use crate::rules::CLOCKS;

/// The name of the column of answers.
pub const ANSWERS: &str = "presses";

pub struct Header {
    pub columns: Columns,
    /// As it was written. Joined files repeat it.
    pub text: Vec<u8>,
    pub extent: Extent,
    /// Where the last name ends.
    pub end_of_names: usize,
    pub has_two_answer_columns: bool,
}

/// Whether a line has numbers enough to name the clocks. Hours do not count, which spares the cases.
pub fn has_many_numbers(line: &[u8]) -> bool {
    let numbers = line.split(|byte| !byte.is_ascii_digit());
    let others = numbers.filter(|&it| !matches!(it, b"" | b"0" | b"3" | b"6" | b"9" | b"12"));
    others.count() >= MANY_NAMES
}

impl Header {
    /// The header that `text` starts with, if any delimiter makes one. One that fails is a fault.
    pub fn find(lexer: &mut Lexer, text: Text) -> Result<Option<Self>, Halt> {
        let (line, extent) = text.line()?;
        // A quoted name may go on for lines.
        if !(has_many_numbers(line) || line.contains(&b'"')) {
            return Ok(None);
        }
        let is_padding = |&&byte: &&u8| byte == b' ' || byte == MARK;
        let padding = without_bom(line).iter().take_while(is_padding).count();
        let start = line.len() - without_bom(line).len() + padding;
        let comment = (start, Text::whole(&text.bytes[start..extent.bytes]));
        let comment = line[..start].contains(&MARK).then_some(comment);
        let mut no_header = Ok(None);
        // The `#` may also be a part of each name, as in `#0,#1`.
        for (start, names) in comment.into_iter().chain([(0, text)]) {
            for dialect in Dialect::all() {
                let record = unless_bad(lexer.record(names, dialect, LINES_IN_TRIAL))?;
                let Some(record) = record.filter(|record| record.len() >= CLOCKS) else { continue };
                match clock_columns((0..record.len()).map(|nth| record.value(nth))) {
                    Ok(Some(clocks)) if !has_json_key(record.cell(clocks[1])) => {
                        let header = Self::new(text.bytes, start, &record, clocks);
                        let later_lines = &text.bytes[extent.bytes..header.extent.bytes];
                        swallowed::check(later_lines, dialect, 0)?;
                        return Ok(Some(header));
                    }
                    Err(two @ TextProblem::TwoSetsOfClocks { .. }) => return Err(two.into()),
                    // Cut at spaces, the names of a Markdown header would have bars among them.
                    Err(problem) if !dialect.is_spaced() => no_header = Err(problem.into()),
                    _ => {}
                }
            }
        }
        no_header
    }

    /// The `names` were cut from `text`, from `start` on.
    fn new(text: &[u8], start: usize, names: &Record, clocks: [usize; CLOCKS]) -> Self {
        let mut answers =
            (0..names.len()).filter(|&nth| names.value(nth).trim().eq_ignore_ascii_case(ANSWERS));
        let (dialect, cells, width) = (names.dialect, names.len(), names.width());
        let extent = Extent { bytes: start + names.extent.bytes, ..names.extent };
        Self {
            columns: Columns { dialect, clocks, answers: answers.next(), cells, width },
            text: without_bom(&text[..extent.bytes]).trim_ascii_end().to_vec(),
            extent,
            end_of_names: start + names.range(width - 1).end,
            has_two_answer_columns: answers.next().is_some(),
        }
    }
}
