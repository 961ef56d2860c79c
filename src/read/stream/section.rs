//! What a table has had besides its records. Joined files repeat the header, so a rule and a footer
//! belong to the latest one.
//!
//! ```text
//! | id | c0 | ... |
//! |----|----| ... |     one rule may stand directly under a header
//! | a  | 12 | ... |
//! (1 row)               a footer must count the records under that header
//! ```

use crate::read::TextProblem;
use crate::read::cursor::Tally;
use crate::read::form::{Item, Line};

#[derive(Clone, Copy, Default)]
pub struct Section {
    /// How many records came before the latest header, if one has come.
    start: Option<u64>,
    /// Whether a rule, a border or a fence has come since.
    is_ruled: bool,
    /// Whether the table has had a rule or a border anywhere.
    pub is_printed: bool,
    /// The line of the table's first border, fence or footer.
    pub first_frame: Option<u64>,
}

impl Section {
    /// Takes an item that comes after the text of this tally.
    pub fn take(&mut self, item: Item, tally: &Tally) -> Result<(), TextProblem> {
        let records = self.start.map(|start| tally.records() - start);
        match item {
            Item::Header => {
                self.start = Some(tally.records());
                self.is_ruled = false;
            }
            // Anywhere else, dashes are an unknown board.
            Item::Rule if records != Some(0) || self.is_ruled => {
                return Err(TextProblem::BadHour { found: "-".into() });
            }
            Item::Footer { count } if records != Some(count) => {
                return Err(TextProblem::WrongFooter { count, found: records.unwrap_or(0) });
            }
            Item::Rule | Item::Line(Line::Border) => {
                self.is_ruled = true;
                self.is_printed = true;
            }
            Item::Line(Line::Fence) => self.is_ruled = true,
            _ => {}
        }
        if is_frame(item) {
            self.first_frame.get_or_insert(tally.line());
        }
        Ok(())
    }

    /// The section for a later part of the table. With no header of its own, that can have no rule or footer.
    pub fn for_later_part(self) -> Self {
        Self { is_printed: self.is_printed, ..Self::default() }
    }

    /// Joins a later part, which starts after the text of this tally.
    pub fn join(&mut self, later: Self, tally: &Tally) {
        self.is_ruled = later.is_ruled || (self.is_ruled && later.start.is_none());
        self.start = later.start.map(|start| tally.records() + start).or(self.start);
        self.is_printed = later.is_printed;
        self.first_frame = self.first_frame.or(later.first_frame.map(|line| tally.lines + line));
    }
}

/// Whether an item encloses a table, or sums it up.
pub fn is_frame(item: Item) -> bool {
    matches!(item, Item::Line(Line::Border | Line::Fence) | Item::Footer { .. })
}
