//! How the first record stands under its header, which decides how the rest is read.

use super::append::Grammar;
use super::columns::{Columns, Kind};
use super::drawn::is_rule;
use super::header::{FirstName, Header};
use crate::notation::DELIMITERS;
use crate::read::lexer::marks::MARK;
use crate::read::lexer::{Record, is_hour};
use crate::rules::CLOCKS;

pub enum First {
    /// The records start here, and have these columns.
    Record(Columns),
    /// The line is read as if there were no header.
    Loose,
    Skipped(Kind),
}

impl Header {
    /// What a record is that comes before any case. It is `None` if it cannot be cut.
    ///
    /// ```text
    /// id|c0|...|c15
    /// ***              skipped
    /// ?|?|...|?        skipped with a warning
    /// 7|12|...|6       the first of the records
    /// ```
    pub fn judge_first(&self, record: Option<&mut Record>, grammar: Grammar) -> First {
        let is_loose = self.allows_loose_text(grammar);
        let data = if is_loose { First::Loose } else { First::Record(self.columns) };
        let Some(record) = record else { return data };
        if self.columns.case(record).is_some() {
            return data;
        }
        match self.columns.judge(record) {
            // A dash for each column is a rule here, however short.
            Ok(Kind::Rule) if grammar != Grammar::TablesOnly => First::Skipped(Kind::Drawn),
            Ok(Kind::Blank | Kind::Comment | Kind::PerhapsCase) if is_loose => First::Loose,
            Ok(kind) => First::Skipped(kind),
            Err(_) if is_only_signs(record.text()) => {
                let fits = self.columns.fits(record);
                let has_cells = fits || record.text().iter().any(|it| DELIMITERS.contains(it));
                match has_cells && !is_rule(record) {
                    false => First::Skipped(Kind::Drawn),
                    true if fits || grammar != Grammar::TablesOnly => {
                        First::Skipped(Kind::PerhapsCase)
                    }
                    true => data,
                }
            }
            Err(_) => match self.columns_for_a_longer(record) {
                Some(columns) => First::Record(columns),
                None if self.is_only_a_title_above(record, grammar) => First::Loose,
                None => data,
            },
        }
    }

    fn has_clocks_from(&self, first: usize) -> bool {
        self.columns.clocks.into_iter().eq(first..first + CLOCKS)
    }

    /// `c0,...,c15` adds nothing to the rules for loose text, which may follow it.
    pub fn allows_loose_text(&self, grammar: Grammar) -> bool {
        self.has_clocks_from(0) && self.columns.cells == CLOCKS && grammar != Grammar::TablesOnly
    }

    /// Whether the first record leaves out the header's other columns, which moves no clock. Each
    /// of these may stand above rows of only 16 hours:
    ///
    /// ```text
    /// c0,...,c15,presses
    /// The clocks are c0 ... c15
    /// #,c0,...,c15
    /// ```
    fn is_only_a_title_above(&self, first: &Record, grammar: Grammar) -> bool {
        let is_sentence = self.columns.dialect.is_spaced() && self.columns.clocks.is_sorted();
        let is_comment = self.first_name == FirstName::Mark && self.has_clocks_from(1);
        (self.has_clocks_from(0) || is_sentence || is_comment)
            && first.len() < self.columns.width
            && grammar != Grammar::TablesOnly
    }

    /// The columns for a first record that holds no board, if it has a cell more than the header.
    /// They gain one if that cell is plainly an index. If not, they will refuse the record.
    ///
    /// ```text
    /// V1 ... V16           c0 ... c15          c0 ... c15
    /// "1" <16 hours>     0 <16 hours>          <16 hours> 9
    /// R's row names      pandas' printed       an answer, or an index: refused
    /// ```
    fn columns_for_a_longer(&self, first: &mut Record) -> Option<Columns> {
        let wider = self.columns.after_an_index();
        // Under a header of only the clocks, the extra cell may be part of a comment.
        let is_longer = (wider.case(first).is_some() && first.mark().is_none())
            || (first.width() == wider.cells && !first.text().contains(&MARK));
        let is_index = match self.first_name {
            FirstName::Empty => false,
            FirstName::Indented => true,
            FirstName::Mark | FirstName::Other => !is_hour(first.turns(0)),
        };
        is_longer.then_some(if is_index { wider } else { self.columns })
    }
}

fn is_only_signs(line: &[u8]) -> bool {
    !String::from_utf8_lossy(line).contains(|c: char| c.is_alphanumeric() || c == MARK.into())
}
