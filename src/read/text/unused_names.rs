//! Names that are out of order are never passed over in silence: the rows below would be read in the
//! wrong order, and nearly all give -1.
//!
//! ```text
//! # c15 c14 ... c0      no header, as it is not the last line of text: a warning
//! # made at night
//! <16 hours>
//! ```

use super::notes::Notes;
use crate::notation::separates;
use crate::read::lexer::marks::MARK;
use crate::read::names::{FEWEST_NAMES, misordered};
use crate::read::summary::Doubt;
use crate::read::{StreamError, TextProblem};

#[derive(Default)]
pub struct UnusedNames {
    /// The first two lines with such names, as one may be the header.
    lines: Vec<(u64, TextProblem)>,
    /// A title with such names is an error, unless a header follows it.
    pub error: Option<StreamError>,
}

impl UnusedNames {
    /// Looks at a comment, a title or a header.
    pub fn pass(&mut self, text: &[u8], line: u64) {
        // A quick look spares most lines, such as cases that are commented out.
        const HOURS: [&[u8]; 5] = [b"0", b"3", b"6", b"9", b"12"];
        let numbers = text.split(|byte| !byte.is_ascii_digit()).filter(|it| !it.is_empty());
        let others = numbers.filter(|number| !HOURS.contains(number)).count();
        if self.lines.len() == 2 || others + HOURS.len() < FEWEST_NAMES {
            return;
        }
        let text = String::from_utf8_lossy(text);
        let words = text.split(|c| separates(c) || c == MARK.into()).filter(|it| !it.is_empty());
        self.lines.extend(misordered(words).map(|problem| (line, problem)));
    }

    /// Gives the message, if any, once the data starts under the header on this line, or under none.
    pub fn settle(&mut self, header: Option<u64>, notes: &mut Notes) -> Result<(), StreamError> {
        self.error.take().map_or(Ok(()), Err)?;
        if let Some((line, problem)) = self.lines.drain(..).find(|(line, _)| Some(*line) != header)
        {
            notes.doubt(Doubt::UnusedNames, line);
            if let TextProblem::OddColumn { found } = problem {
                notes.doubts.odd_name.iter_mut().zip(found.chars()).for_each(|(it, c)| *it = c);
            }
        }
        Ok(())
    }
}
