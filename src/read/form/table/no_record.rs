//! Under a header, every line is a record except blank ones and these:
//!
//! ```text
//! | id | c0 | ... | c15 |
//! |----|----| ... |-----|      a rule, directly under the header
//! +----+----+ ... +-----+      a border or a fence
//! # checked twice              a comment
//! | id | c0 | ... | c15 |      the same header again
//! (3 rows)                     the footer of psql or sqlcmd
//! ```

use super::{Columns, Header, Waste};
use crate::notation::fields;
use crate::read::form::census::{MANY_HOURS, hours_and_nulls, is_row};
use crate::read::form::drawn::{is_border, is_dashed, is_fence, is_rule};
use crate::read::form::{Line, renaming};
use crate::read::lexer::{Extent, Halt, Lexer, Text, before_sure_comment, count};
use crate::read::lexer::{starts_with_hash, unless_bad, without_bom};

pub enum NoRecord {
    Line(Line),
    /// Dashes in each cell. Anywhere but directly under a header, they are an unknown board.
    Rule,
    Header(Box<Header>),
    Footer {
        count: u64,
    },
}

impl NoRecord {
    /// What the first line of `text` is, unless it is a record.
    pub fn of(
        lexer: &mut Lexer,
        text: Text,
        columns: &Columns,
        waste: &mut Waste,
    ) -> Result<Option<(Self, Extent)>, Halt> {
        let (line, extent) = text.line()?;
        let (line, delimiter) = (without_bom(line), columns.dialect.delimiter);
        let words = String::from_utf8_lossy(line);
        let words = words.trim();
        if is_rule(words, delimiter) {
            return Ok(Some((Self::Rule, extent)));
        } else if let Some(count) = count_in_footer(words) {
            return Ok(Some((Self::Footer { count }, extent)));
        } else if let Some(Some(header)) = unless_bad(Header::find(lexer, text, waste))? {
            let extent = header.extent;
            return Ok(Some((Self::Header(header.into()), extent)));
        }
        let looks_like = if words.is_empty() {
            Line::of_white_space(line)
        } else if starts_with_hash(line) {
            // The spaces before a comment may be a row of empty values.
            match Line::of_white_space(&line[..line.len() - line.trim_ascii_start().len()]) {
                Line::Spaces => Line::Spaces,
                _ => Line::Nothing,
            }
        } else if is_border(line) || is_dashed(words, delimiter) {
            if is_fence(line) { Line::Fence } else { Line::Border }
        } else {
            return Ok(None);
        };
        if may_be_record(line, columns) {
            return Ok(None);
        }
        renaming::check_comment(line)?;
        Ok(Some((Self::Line(looks_like), extent)))
    }
}

/// Whether a line that looks like a comment or a border is a record all the same. An id may start
/// with `#`, as in `# 3` or `#00ff00`, and dashes may be unknown values.
fn may_be_record(line: &[u8], columns: &Columns) -> bool {
    let dialect = columns.dialect;
    let has_every_cell =
        !dialect.is_spaced() && count(dialect.delimiter, line) + 1 >= columns.width;
    let words = if line.starts_with(b"# ") { before_sure_comment(line) } else { line };
    has_every_cell
        || hours_and_nulls(fields(&String::from_utf8_lossy(line))) >= MANY_HOURS
        || is_row(words, columns.width)
}

/// The 3 of psql's `(3 rows)`, or of sqlcmd's `(3 rows affected)`.
fn count_in_footer(line: &str) -> Option<u64> {
    let (count, words) = line.strip_prefix('(')?.strip_suffix(')')?.split_once(' ')?;
    let noun = words.strip_suffix(" affected").unwrap_or(words);
    count.parse().ok().filter(|_| matches!(noun, "row" | "rows" | "row(s)"))
}
