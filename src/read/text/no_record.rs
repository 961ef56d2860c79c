//! Under a header every line is a record, but for these and blank ones:
//!
//! ```text
//! | id | c0 | ... | c15 |
//! |----|----| ... |-----|      a rule, directly under the header
//! +----+----+ ... +-----+      a border or a fence
//! # checked twice              a comment
//! | id | c0 | ... | c15 |      the same header again
//! (3 rows)                     psql's footer
//! ```

use super::columns::Columns;
use super::comments::{check_for_header, starts_with_mark};
use super::drawn::is_drawn;
use super::header::Header;
use crate::notation::{fields, hours_in};
use crate::read::lexer::{Extent, Halt, Lexer, Text, count, unless_bad, without_bom};
use crate::rules::CLOCKS;

pub enum NoRecord {
    /// A blank line, a border, a fence or a comment.
    Skipped,
    /// Dashes in each cell. Anywhere but under a header, they may be a board that is unknown.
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
        let (line, mut extent) = text.line()?;
        let (delimiter, words) =
            (columns.dialect.delimiter, String::from_utf8_lossy(without_bom(line)));
        let cells = if columns.dialect.is_spaced() { 0 } else { count(delimiter, line) + 1 };
        let (words, is_short) = (words.trim(), cells < columns.width);
        let is_dashes = b"| ".contains(&delimiter)
            && words.contains('-')
            && words.bytes().all(|byte| b"-: ".contains(&byte) || byte == delimiter);
        let kind = if is_dashes && fields(words).count() >= CLOCKS {
            Self::Rule
        } else if is_dashes || (words.is_empty() && cells < CLOCKS) || (is_short && is_drawn(line))
        {
            Self::Skipped
        } else if let Some(count) = count_in_footer(words) {
            Self::Footer { count }
        } else if let Some(Some(header)) = unless_bad(Header::find(lexer, text))? {
            extent = header.extent;
            Self::Header(header.into())
        } else if starts_with_mark(line) && is_short && hours_in(words) < CLOCKS / 2 {
            // With a cell for each column, or many hours, it would be a record with an id like `# 3`.
            check_for_header(line)?;
            Self::Skipped
        } else {
            return Ok(None);
        };
        Ok(Some((kind, extent)))
    }
}

fn count_in_footer(line: &str) -> Option<u64> {
    let (count, word) = line.strip_prefix('(')?.split_once(' ')?;
    count.parse().ok().filter(|_| matches!(word, "row)" | "rows)"))
}
