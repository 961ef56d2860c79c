//! Hours with no header: they are the clocks in order, and any separators stand between them.
//!
//! A *row* ends with its line or at a closing bracket. It holds whole cases, or a part of one.
//!
//! ```text
//! [[12,...,6]           Cases                 one step for each line here, though
//! , null                Line(NullInList)      they may be one line in the input
//! , [3,...,9]           Cases
//! ]                     Line(Nothing)
//! ```

mod decimal_commas;
mod layout;
mod nulls;
mod open_case;
pub mod wordless;

pub use layout::{Layout, Rows, Title};
use open_case::OpenCase;

use super::census::is_row;
use super::drawn::{is_border, is_fence};
use super::{Item, Line, diagnose, renaming};
use crate::board::Board;
use crate::read::TextProblem;
use crate::read::cursor::Cursor;
use crate::read::lexer::{End, HASH, Halt, Hash, Lexer, MAX_ROW, Row, is_hour, is_null};
use crate::rules::CLOCKS;

#[derive(Clone, Copy)]
pub struct Hours {
    pub count: Option<u64>,
    pub title: Title,
    /// That of the first case. Any number of missing boards may come before it, so it is not sniffed.
    /// The stream sets it once, when that case has come.
    pub layout: Option<Layout>,
}

impl Hours {
    #[inline(always)]
    pub fn step(
        &self,
        lexer: &mut Lexer,
        at: &mut Cursor,
        boards: &mut Vec<Board>,
    ) -> Result<Item, Halt> {
        if at.tally.edge.is_list_empty && self.count.is_none() && nulls::pass_list(lexer, at)? {
            return Ok(Item::Line(Line::ListOfNulls));
        }
        let (start, mut case) = (at.tally, OpenCase::default());
        loop {
            let row = lexer.row(at.text)?;
            if case.is_empty() && self.has_read_all(at) {
                return Ok(pass_after_count(&row, at));
            }
            wordless::check_for_empty_string(&row, at)?;
            if case.is_empty() {
                if row.len() == 0 {
                    return self.pass_wordless_row(&row, at).map(Item::Line);
                } else if !row.is_all_hours {
                    return Ok(Item::Line(self.pass_other_words(&row, at)?));
                }
            }
            self.check_row_of_case(&row, at)?;
            case.add(&row, at).map_err(|problem| problem.at(start.line()))?;
            if case.is_whole() {
                self.take_boards(&case, &row, at, boards)?;
            }
            self.pass_row(&row, at)?;
            if case.is_whole() {
                return Ok(Item::Cases { last_row: row.len() });
            } else if at.tally.bytes - start.bytes > MAX_ROW as u64 {
                return Err(TextProblem::CaseTooLong.at(start.line()).into());
            } else if !at.has_more()? {
                return Err(TextProblem::WrongLength { found: case.clocks }
                    .at(start.line())
                    .into());
            }
        }
    }

    #[inline(always)]
    fn has_read_all(&self, at: &Cursor) -> bool {
        self.count.is_some_and(|count| at.tally.cases >= count)
    }

    /// Brackets that open must close, which the stream checks at the end. None may close an empty
    /// list among the cases, as a case may have been lost there.
    #[inline(always)]
    fn pass_row(&self, row: &Row, at: &mut Cursor) -> Result<(), TextProblem> {
        if at.count_brackets(row) && !self.has_read_all(at) {
            return Err(TextProblem::EmptyList);
        }
        at.pass(row.extent);
        Ok(())
    }

    /// Checks a row that starts a case or stands inside one.
    #[inline(always)]
    fn check_row_of_case(&self, row: &Row, at: &Cursor) -> Result<(), TextProblem> {
        if !row.comment.is_empty() && self.check_comment(row, at)? == Line::UnclearHash {
            // Inside a case, only a count would notice if this line were one of its rows.
            self.count.ok_or_else(|| diagnose::unclear_hash(row.comment))?;
        }
        if !row.is_all_hours {
            return Err(diagnose::bad_value(row));
        }
        diagnose::check_for_empty_cell(row)
    }

    /// Appends the board that a row completes, or all the boards that it holds.
    #[inline(always)]
    fn take_boards(
        &self,
        case: &OpenCase,
        row: &Row,
        at: &mut Cursor,
        boards: &mut Vec<Board>,
    ) -> Result<(), TextProblem> {
        boards.push(case.board());
        at.tally.cases += 1;
        for turns in row.turns.as_chunks::<CLOCKS>().0.iter().skip(1) {
            if let Some(count) = self.count.filter(|_| self.has_read_all(at)) {
                return Err(TextProblem::ExtraCase { count });
            }
            boards.push(Board::from_bits(open_case::pack(turns)));
            at.tally.cases += 1;
        }
        Ok(())
    }

    /// Checks that a comment hides neither a header nor the rest of its row, as the `#NV` of
    /// `3,6,#NV,12` would. Returns the line's kind, for where the row has no words.
    #[inline(always)]
    fn check_comment(&self, row: &Row, at: &Cursor) -> Result<Line, TextProblem> {
        let hash = Hash::of_comment(row.comment);
        let is_alone = row.len() == 0 && at.is_whole_line(row);
        let is_after_whole_row = || self.layout.is_some_and(|layout| row.len() >= layout.words);
        let may_hide_values = match hash {
            Hash::Comment => false,
            Hash::Word if is_alone => false,
            _ => !is_after_whole_row() || row.comment.len() >= 2 * CLOCKS,
        };
        if may_hide_values {
            let line = &at.text.bytes[..row.text.len() + row.comment.len()];
            if is_row(line, self.row_length()) {
                return Err(diagnose::first_bad_word(line));
            }
        }
        renaming::check_comment(row.comment)?;
        Ok(if is_alone && hash == Hash::Unclear { Line::UnclearHash } else { Line::Nothing })
    }

    fn row_length(&self) -> usize {
        self.layout.map_or(CLOCKS, |layout| layout.words)
    }

    #[inline(always)]
    fn pass_wordless_row(&self, row: &Row, at: &mut Cursor) -> Result<Line, Halt> {
        let comment = (!row.comment.is_empty()).then(|| self.check_comment(row, at)).transpose()?;
        let line = wordless::kind(row, comment, self.layout.is_some(), at)?;
        self.pass_row(row, at)?;
        Ok(line)
    }

    /// Passes a row with a word that is no hour, if it is a missing board or a line that may be skipped.
    #[cold]
    fn pass_other_words(&self, row: &Row, at: &mut Cursor) -> Result<Line, TextProblem> {
        if !row.comment.is_empty() {
            self.check_comment(row, at)?;
        }
        if let Some(count) = nulls::pass_beside_list(row, at) {
            return Ok(Line::NullsInList(count));
        }
        let line = if nulls::fill(row) {
            nulls::kind(row, at)?
        } else if at.is_whole_line(row) && self.is_lone_error_cell(row) {
            Line::UnclearHash
        } else if row.extent.end == End::Bracket || !is_border(row.text) {
            return Err(diagnose::bad_value(row));
        } else if is_fence(row.text) {
            Line::Fence
        } else if row.len() == 1 {
            Line::Border
        } else {
            Line::BrokenBorder
        };
        self.pass_row(row, at)?;
        Ok(line)
    }

    /// Whether a row starts as `#REF!` does, and is not a whole row of such values.
    fn is_lone_error_cell(&self, row: &Row) -> bool {
        let starts_with_error = row.word_bytes(0)[0] == HASH && !is_null(row.word_bytes(0));
        let has_hours = row.turns.iter().any(|&turns| is_hour(turns));
        starts_with_error && !has_hours && (row.len() == 1 || !is_row(row.text, self.row_length()))
    }
}

/// Anything may follow the counted cases, so the brackets in its prose are not counted.
#[cold]
fn pass_after_count(row: &Row, at: &mut Cursor) -> Item {
    let hours = row.turns.iter().filter(|&&turns| is_hour(turns)).count();
    if row.len() == 0 {
        at.count_brackets(row);
    }
    at.pass(row.extent);
    if row.len() == 0 { Item::Line(Line::Nothing) } else { Item::Prose { words: row.len(), hours } }
}
