//! What the pattern kernel is told about some cases, and what the stream makes of each.

use std::array;

use super::Lesson;
use crate::read::kernel::{Model, Pattern};
use crate::read::lexer::{Lexer, Text};
use crate::read::{Form, Found, Stream};

/// Learns from the text that the stream has just read, which is one case and any lines before it.
pub fn learn(case: &[u8], is_aligned: bool, stream: &Stream, lexer: &mut Lexer) -> Option<Lesson> {
    let order = match stream.form()? {
        // A pattern has only 16 values, so in a table it fits if the other cells hold none.
        Form::Table(table) if !is_aligned => {
            let clocks = table.columns.clocks;
            clocks.map(|column| clocks.iter().filter(|&&other| other < column).count())
        }
        Form::Hours(_) => array::from_fn(|clock| clock),
        _ => return None,
    };
    let pattern = Pattern::learn(case, is_aligned, order)?;

    // A stream tries the pattern's barest case, with every hour 0 and no space to spare. If any case
    // that matches would be refused, as `12,0` is for its decimal comma, that one is.
    let mut trial = stream.for_later_part(stream.tally().edge.end)?;
    let (start, mut found) = (trial.tally().edge, Found::default());
    let mut text = Text::partial(pattern.barest_case());
    trial.read(lexer, &mut text, 1, &mut found).ok()?;
    let each = trial.tally();
    let is_plain = text.bytes.is_empty() && each.cases == 1 && found.gaps.is_empty();
    (is_plain && each.edge == start).then_some(Lesson { model: Model::Pattern(pattern), each })
}
