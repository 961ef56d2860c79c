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

use super::columns::Columns;
use super::comments::{check_for_header, starts_with_mark};
use super::drawn::{is_border, is_dashed, is_rule};
use super::header::Header;
use crate::read::lexer::{Extent, Halt, Lexer, Text, unless_bad, without_bom};

pub enum NoRecord {
    BlankOrComment,
    Border,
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
    ) -> Result<Option<(Self, Extent)>, Halt> {
        let (line, extent) = text.line()?;
        let (line, delimiter) = (without_bom(line), columns.dialect.delimiter);
        let words = String::from_utf8_lossy(line);
        let words = words.trim();
        if is_rule(words, delimiter) {
            return Ok(Some((Self::Rule, extent)));
        } else if let Some(count) = count_in_footer(words) {
            return Ok(Some((Self::Footer { count }, extent)));
        } else if let Some(Some(header)) = unless_bad(Header::find(lexer, text))? {
            let extent = header.extent;
            return Ok(Some((Self::Header(header.into()), extent)));
        }
        let looks_like = if words.is_empty() || starts_with_mark(line) {
            Self::BlankOrComment
        } else if is_border(line) || is_dashed(words, delimiter) {
            Self::Border
        } else {
            return Ok(None);
        };
        if columns.shape().matches(line) {
            return Ok(None);
        }
        check_for_header(line)?;
        Ok(Some((looks_like, extent)))
    }
}

/// The 3 of psql's `(3 rows)`, or of sqlcmd's `(3 rows affected)`.
fn count_in_footer(line: &str) -> Option<u64> {
    let (count, words) = line.strip_prefix('(')?.strip_suffix(')')?.split_once(' ')?;
    let noun = words.strip_suffix(" affected").unwrap_or(words);
    count.parse().ok().filter(|_| matches!(noun, "row" | "rows" | "row(s)"))
}
