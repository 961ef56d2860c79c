//! Decides the form of a text from its opening lines, and where its steps start.
//!
//! It goes down the lines. One that names the clocks is a header, and makes a table. If data comes
//! first, there is no header, and the first number may be a count.
//!
//! ```text
//! Week 3               Cases             titles
//! id,c0,...,c15        2                 the steps start at the header, or after the count
//! a,12,...,6           12 ... 6          looked at, for row names or for the length of a row
//! ```
//!
//! It keeps nothing, so if the text ends too soon, it is simply run again when more has come.

mod count;
mod first_record;
mod not_text;
mod row_names;
mod titles;

use titles::Titles;

use super::TextProblem::{self, GluedRecord, SwallowedRecord, TooManyFalseHeaders};
use super::cursor::Cursor;
use super::form::hours::{Layout, Title};
use super::form::table::{Header, Waste};
use super::form::{Form, Hours};
use super::lexer::{End, Halt, Lexer, Text, is_opening, unless_bad};

/// The opening lines wait in memory until their meaning is clear.
const LONGEST: usize = 2 << 20;

/// Moves to where the steps start. At a fault, the cursor is left on the line that has it.
pub fn sniff(lexer: &mut Lexer, at: &mut Cursor) -> Result<Form, Halt> {
    let text = at.text;
    not_text::check_signature(text.bytes)?;
    at.text = text.bytes.get(..LONGEST).map_or(text, Text::partial);
    let form = check_for_empty_frame(at.text).and_then(|()| choose(lexer, at));
    at.text = text.skip(at.tally.bytes as usize);
    match form {
        Err(Halt::Starved) if text.bytes.len() >= LONGEST => {
            Err(TextProblem::OpeningTooLong.at(1).into())
        }
        Err(Halt::FaultHere(TextProblem::NulInText)) => Err(not_text::why_nul(text.bytes).into()),
        form => form,
    }
}

/// pandas writes a lone `""` for a frame with nothing in it, and also for one null.
fn check_for_empty_frame(text: Text) -> Result<(), Halt> {
    match text.bytes.trim_ascii_end() {
        b"\"\"" if text.is_final => Err(TextProblem::EmptyFrame.into()),
        b"\"\"" => Err(Halt::Starved),
        _ => Ok(()),
    }
}

/// Moves to the header, or if there is none, past the titles and the count.
fn choose(lexer: &mut Lexer, at: &mut Cursor) -> Result<Form, Halt> {
    let (mut titles, mut waste) = (Titles::starting_at(*at), Waste::default());
    while at.has_more()? && !starts_with_list(lexer, at.text)? {
        match Header::find(lexer, at.text, &mut waste) {
            Ok(Some(header)) => {
                let Some(table) = first_record::table_under(header, lexer, *at, titles.line_above)?
                else {
                    break;
                };
                titles.check_above_header(table.columns.width)?;
                return Ok(Form::Table(table));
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
    start_hours(lexer, at, &titles).map(Form::Hours)
}

fn start_hours<'a>(
    lexer: &mut Lexer,
    at: &mut Cursor<'a>,
    titles: &Titles<'a>,
) -> Result<Hours, Halt> {
    *at = titles.last.end;
    // A fault in the titles comes before one in the count, but their check needs the layout.
    let count = match count::pass(lexer, at, titles.last.is_in_list) {
        Err(Halt::Starved) => return Err(Halt::Starved),
        count => count,
    };
    // Directly under a title, a lone `#####` is a banner, so the title does not count here.
    let untitled = Hours { count: None, title: Title::None, layout: None };
    let has_hours = unless_bad(lexer.row(titles.end.text))?.is_some_and(|row| row.is_all_hours);
    let layout = match count {
        Ok(None) if has_hours => untitled.layout_at(lexer, titles.end)?,
        _ => None,
    };
    titles.check_above_cases(lexer, layout.unwrap_or(Layout::PLAIN))?;
    at.tally.edge.depth = titles.last.is_in_list.into();
    Ok(Hours { count: count?, title: titles.last.kind, layout: None })
}

/// Whether the data starts as in `[[12, 9, ...], ...`, which may be one line to the end of the input.
fn starts_with_list(lexer: &mut Lexer, text: Text) -> Result<bool, Halt> {
    let row = lexer.row(text)?;
    let is_open = row.text.trim_ascii().first().is_some_and(is_opening);
    Ok(is_open && row.extent.end == End::Bracket && row.len() != 1 && row.is_all_hours)
}
