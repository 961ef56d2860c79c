//! Looks through the lines before the data, to see if it is a table or loose text.

use super::header::{Header, Waste};
use super::layout::{Layout, Title};
use super::loose::Loose;
use super::records::Records;
use super::titles::Titles;
use super::{count, diagnose};
use crate::read::Purpose;
use crate::read::TextProblem::{GluedRecord, OpeningTooLong, SwallowedRecord, TooManyFalseHeaders};
use crate::read::lexer::{Cursor, End, Halt, Lexer, Text, is_opening, unless_bad};
use crate::rules::CLOCKS;

/// The opening lines wait in memory until their meaning is clear.
const LONGEST: usize = 2 << 20;

/// The rules for what follows the opening lines.
pub enum Data {
    Table(Records),
    Loose(Loose),
}

/// Chooses the rules for an input, and moves to where they take over.
pub fn read(lexer: &mut Lexer, at: &mut Cursor, purpose: Purpose) -> Result<Data, Halt> {
    diagnose::check_signature(at.text.bytes)?;
    let start = at.text.bytes.get(..LONGEST).map_or(at.text, Text::partial);
    let mut ahead = Cursor { text: start, ..*at };
    match choose(lexer, &mut ahead, purpose) {
        Err(Halt::Starved) if start.bytes.len() < LONGEST => Err(Halt::Starved),
        Err(Halt::Starved) => Err(OpeningTooLong.into()),
        chosen => {
            let text = at.text.skip(start.bytes.len() - ahead.text.bytes.len());
            *at = Cursor { text, ..ahead };
            chosen
        }
    }
}

/// Moves to the header, or if there is none, past the titles and the count.
fn choose(lexer: &mut Lexer, at: &mut Cursor, purpose: Purpose) -> Result<Data, Halt> {
    let (mut titles, mut waste) = (Titles::starting_at(*at), Waste::default());
    while at.has_more()? && !starts_with_list(lexer, at.text)? {
        match Header::search(lexer, at.text, &mut waste) {
            Ok(Some(header)) => {
                let Some(columns) = header.table(lexer, *at, titles.line_above)? else { break };
                titles.check_above_header(columns.width)?;
                return Ok(Data::Table(Records::new(header, columns, *at, purpose)?));
            }
            Err(
                halt @ (Halt::Starved
                | Halt::FaultHere(SwallowedRecord | GluedRecord | TooManyFalseHeaders)),
            ) => {
                return Err(halt);
            }
            // Names that lack a clock are only a title if a true header follows.
            _ => {}
        }
        match unless_bad(at.text.line())? {
            Some((line, extent)) if titles.pass(line, extent) => *at = titles.end,
            _ => break,
        }
    }
    start_loose(lexer, at, &titles, purpose).map(Data::Loose)
}

fn start_loose<'a>(
    lexer: &mut Lexer,
    at: &mut Cursor<'a>,
    titles: &Titles<'a>,
    purpose: Purpose,
) -> Result<Loose, Halt> {
    *at = titles.last.end;
    // A fault in the titles comes before one in the count, but their check needs the layout.
    let count = match count::pass(lexer, at, titles.last.is_in_list) {
        Err(Halt::Starved) => return Err(Halt::Starved),
        count => count,
    };
    let data = titles.end.text;
    let layout = match unless_bad(lexer.row(data))? {
        // Directly under a title, a lone `#####` is a banner, so the title does not count here.
        Some(row) if row.is_all_hours && matches!(count, Ok(None)) => {
            Layout::of(data, row.len(), Title::None)?
        }
        _ => Layout::Rows(CLOCKS),
    };
    titles.check_above_cases(lexer, layout)?;
    let mut loose = Loose::new(purpose, titles.last.kind, count?);
    loose.brackets.depth = titles.last.is_in_list.into();
    Ok(loose)
}

/// Whether the data starts as in `[[12, 9, ...], ...`, which may be one line to the end of the input.
fn starts_with_list(lexer: &mut Lexer, text: Text) -> Result<bool, Halt> {
    let row = lexer.row(text)?;
    let is_open = row.text.trim_ascii().first().is_some_and(is_opening);
    Ok(is_open && row.extent.end == End::Bracket && row.len() != 1 && row.is_all_hours)
}
