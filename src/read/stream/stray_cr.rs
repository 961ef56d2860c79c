//! A CR ends a line, so one inside a line cuts it in two, and one of the parts is then at fault.
//! `paste` leaves such CRs when it joins a CRLF file to another. This names them as the cause.
//!
//! ```text
//! id,c0,...,c15\r,who\n      the part after the CR is a record with 2 cells
//! ```

use crate::read::cursor::Cursor;
use crate::read::lexer::{End, Halt, MAX_ROW, Text, count};
use crate::read::{StreamError, TextProblem};

/// A better error, if a stray CR explains this one. It was found in a step that started at the cursor.
pub fn explain(error: StreamError, mut at: Cursor) -> Result<StreamError, Halt> {
    use TextProblem::*;
    let StreamError::Text { line, problem } = &error else { return Ok(error) };
    let is_part_of_a_row = matches!(
        problem,
        BadHour { .. }
            | BadFirstLine { .. }
            | Label { .. }
            | WrongLength { .. }
            | WrongCells { .. }
            | NoAnswerCell { .. }
            | ClockNames { .. }
            | ColumnOrder { .. }
    );
    if !is_part_of_a_row {
        return Ok(error);
    }
    while at.tally.line() < *line {
        let Ok((_, extent)) = at.text.line() else { return Ok(error) };
        at.pass(extent);
    }
    let line_of_cr = match (at.tally.edge.end, ending(at.text)?) {
        (End::Cr, Ending::Lf) => line - 1,
        (End::Line, Ending::LoneCr(rest)) if matches!(ending(rest)?, Ending::Lf) => *line,
        _ => return Ok(error),
    };
    Ok(StrayCr.at(line_of_cr))
}

enum Ending<'a> {
    /// With any CRs before it.
    Lf,
    /// With the text after it.
    LoneCr(Text<'a>),
    Other,
}

/// How the first row ends.
fn ending(text: Text) -> Result<Ending, Halt> {
    let Some(stop) = text.possible_end(true).filter(|&stop| stop < MAX_ROW) else {
        let may_end_yet = !text.is_final && text.bytes.len() < MAX_ROW;
        return if may_end_yet { Err(Halt::Starved) } else { Ok(Ending::Other) };
    };
    // A line break between quotes belongs to its cell.
    if count(b'"', &text.bytes[..stop]) % 2 == 1 {
        return Ok(Ending::Other);
    }
    Ok(match text.bytes[stop..] {
        [b'\n', ..] | [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => Ending::Lf,
        [b'\r'] | [b'\r', b'\r'] if !text.is_final => return Err(Halt::Starved),
        [b'\r', ..] => Ending::LoneCr(text.skip(stop + 1)),
        _ => Ending::Other,
    })
}
