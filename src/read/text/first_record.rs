//! What only the first record can show: how the rows are delimited, whether they have names, and
//! whether the header has two levels.

use super::columns::Columns;
use super::comments::starts_with_mark;
use super::header::Header;
use super::no_record::NoRecord;
use super::row_names;
use crate::read::TextProblem;
use crate::read::lexer::{Cursor, Dialect, End, Halt, LINES_IN_TRIAL, Lexer, Text};
use crate::read::lexer::{is_blank, unless_bad};
use crate::rules::CLOCKS;

impl Header {
    /// The columns of the table whose header is at the cursor. The result is `None` if the header is
    /// only a comment: it has a `#` and its clocks in order, and a count or a part of a case follows.
    ///
    /// ```text
    /// # c0 c1 ... c15      # c0 c1 ... c15
    /// 2                    12 9 3 12
    /// ```
    pub fn table(
        &self,
        lexer: &mut Lexer,
        mut at: Cursor,
        line_above: &[u8],
    ) -> Result<Option<Columns>, Halt> {
        let has_two_levels = self.has_word_over_each_clock(lexer, line_above);
        at.pass(self.extent);
        while at.has_more()?
            && let Some(Some((_, extent))) =
                unless_bad(NoRecord::of(lexer, at.text, &self.columns))?
        {
            at.pass(extent);
        }
        let text = at.text;
        let is_part = unless_bad(lexer.row(text))?.is_some_and(|row| match row.len() {
            0 => row.opening_brackets > 0,
            // An id such as `7)` is no count.
            1 if row.extent.end == End::Bracket && row.opening_brackets == 0 => false,
            1 => row.word_bytes(0).iter().all(u8::is_ascii_digit),
            length => row.is_all_hours && length <= CLOCKS / 2,
        });
        let is_behind_mark = starts_with_mark(&self.text);
        if is_part && is_behind_mark && self.columns.clocks.is_sorted() {
            // The one number of a missing board's record is no count either.
            let record = unless_bad(lexer.record(text, self.columns.dialect, 1))?;
            if !record.is_some_and(|record| self.columns.lacks_all(&record)) {
                return Ok(None);
            }
        }
        // `numpy.savetxt` takes its header as text, so the rows may have another delimiter.
        let others = Dialect::all().filter(|_| is_behind_mark);
        for dialect in [self.columns.dialect].into_iter().chain(others) {
            let record = unless_bad(lexer.record(text, dialect, LINES_IN_TRIAL))?;
            if let Some(record) = record.filter(|record| record.len() >= CLOCKS / 2) {
                let columns = Columns { dialect, ..self.columns };
                let is_empty = |&column: &usize| is_blank(record.cell(column));
                if has_two_levels && columns.fits(&record) && columns.clocks.iter().all(is_empty) {
                    return Err(TextProblem::TwoLevelHeader.at(at.position.line()).into());
                }
                let has_names = row_names::are_under(self, &columns, lexer, text)?;
                return Ok(Some(if has_names { columns.after_row_names() } else { columns }));
            }
        }
        Ok(Some(self.columns))
    }

    /// Whether a line may be the upper level of the header. pandas then names the index in a row of
    /// its own, which looks like a missing board.
    ///
    /// ```text
    /// ,hour,...,hour
    /// clock,0,...,15
    /// board,,...,
    /// ```
    fn has_word_over_each_clock(&self, lexer: &mut Lexer, line: &[u8]) -> bool {
        lexer.record(Text::whole(line), self.columns.dialect, 1).is_ok_and(|above| {
            let has_word = |&column: &usize| column < above.len() && !is_blank(above.cell(column));
            self.columns.clocks.iter().all(has_word)
        })
    }
}
