//! What the pattern kernel is told about some cases, and what the reader makes of each.

use std::array;

use super::reader::{Reader, State};
use crate::read::kernel::{Model, Pattern};
use crate::read::lexer::{End, Lexer};

/// A pattern, and what the reader would do with each case that matches it.
pub struct PatternModel {
    pub model: Model,
    pub lines: u64,
    pub brackets: i64,
    /// What ends the case, and so must have ended the one before.
    pub end: End,
}

impl PatternModel {
    /// Learns from the `case` that the reader has just read.
    pub fn learn(
        case: &[u8],
        is_aligned: bool,
        reader: &Reader,
        lexer: &mut Lexer,
    ) -> Option<Self> {
        let order = match &reader.state {
            // A pattern has only 16 values, so in a table it fits if the other cells hold none.
            State::Records(records) if !is_aligned && !reader.purpose.is_copy() => {
                let clocks = records.columns.clocks;
                clocks.map(|column| clocks.iter().filter(|&&other| other < column).count())
            }
            State::Loose(_) => array::from_fn(|clock| clock),
            _ => return None,
        };
        // The reader tries the pattern's barest case, with every hour 0 and no space to spare. If
        // any case that matches would be refused, as `12,0` is for its decimal comma, that one is.
        let (pattern, end) = (Pattern::learn(case, is_aligned, order)?, reader.position.end);
        let (case, mut trial) = (pattern.barest_case(), reader.afresh(end));
        let (found, length) = trial.first_case(lexer, case)?;
        let brackets = match trial.state {
            State::Loose(loose) => loose.is_at_rest().then_some(loose.brackets.depth)?,
            _ => 0,
        };
        let is_plain = length == case.len() && found.missing.is_empty();
        is_plain.then_some(Self {
            model: Model::Pattern(pattern),
            lines: trial.position.lines,
            brackets,
            end,
        })
    }
}
