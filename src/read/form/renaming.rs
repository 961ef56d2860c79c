//! A comment must not hide another file's header, which would give the columns a new meaning.
//!
//! ```text
//! # c0 c1 ... c15       fine: only the clocks, in order
//! # c15 c14 ... c0      among the data, an error
//! ```

use super::table::{Header, Waste, bad_names, clock_columns, has_many_numbers};
use crate::notation::fields;
use crate::read::TextProblem;
use crate::read::lexer::{Halt, Lexer, Text};
use crate::rules::CLOCKS;

/// Checks a comment among the data.
#[inline(always)]
pub fn check_comment(comment: &[u8]) -> Result<(), TextProblem> {
    let may_name_clocks = comment.len() >= 2 * CLOCKS
        && has_many_numbers(comment)
        && fields(&String::from_utf8_lossy(comment)).count() >= CLOCKS;
    if may_name_clocks { check_names(&mut Lexer::new(None), comment) } else { Ok(()) }
}

/// Checks that the names in a comment or a title allow the rows below to be read in order.
pub fn check_names(lexer: &mut Lexer, line: &[u8]) -> Result<(), TextProblem> {
    let is_in_order = |clocks: [usize; CLOCKS], width| clocks.is_sorted() && width == CLOCKS;
    let text = String::from_utf8_lossy(line).replace('#', " ");
    let words = Vec::from_iter(fields(&text));
    match Header::find(lexer, Text::whole(line), &mut Waste::default()) {
        Ok(Some(it)) if is_in_order(it.columns.clocks, it.columns.width) => Ok(()),
        Ok(Some(_)) => Err(TextProblem::OtherHeader),
        Err(Halt::FaultHere(problem)) => Err(problem),
        // Words may name the clocks too, with separators that make no table.
        _ if clock_columns(words.iter())?.is_none_or(|it| is_in_order(it, words.len())) => Ok(()),
        _ => Err(bad_names(&words)),
    }
}
