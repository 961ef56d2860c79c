//! Makes one table of the inputs under `--append`: the first whole, and then the records of the others.
//!
//! ```text
//! Monday            Tuesday           Monday
//! id,c0,...    +    id,c0,...    =    id,c0,...,presses
//! a,12,...          b,3,...           a,12,...,9
//!                                     b,3,...,-1
//! ```

use super::append::Editing;
use crate::encoding::Encoding;
use crate::read::{Form, Found, Part, Stream, StreamError, Table, TextProblem, excerpt};

#[derive(Default)]
pub struct Joining {
    /// Whether a table that has its own column `presses` is refused.
    keeps_presses: bool,
    /// The first table that has records, or until then the latest.
    first: Option<First>,
    /// The encoding of the input that is being read.
    encoding: Encoding,
    /// How that input is changed, once its header has come.
    editing: Option<Editing>,
    /// Whether that input has had anything but white space.
    has_text: bool,
    /// Whether the latest table ended inside a line.
    lacks_line_end: bool,
    /// A Ctrl-Z after the latest table is held back, as it may only stand at the very end.
    has_ctrl_z: bool,
}

struct First {
    table: Table,
    encoding: Encoding,
    /// That of its header.
    line_end: &'static [u8],
    has_frame: bool,
}

impl Joining {
    pub fn new(keeps_presses: bool) -> Self {
        Self { keeps_presses, ..Self::default() }
    }

    pub fn start_input(&mut self, encoding: Encoding) {
        self.encoding = encoding;
        self.editing = None;
        self.has_text = false;
    }

    pub fn editing(&self) -> Option<Editing> {
        self.editing
    }

    /// Checks that what has been found may be copied, and cuts it short where it may not. Returns any
    /// bytes that must be written before it.
    pub fn admit(
        &mut self,
        stream: &Stream,
        found: &mut Found,
    ) -> (Vec<u8>, Result<(), StreamError>) {
        self.has_text = self.has_text || !found.text.trim_ascii_start().is_empty();
        let opening = match stream.form() {
            Some(Form::Table(table)) if self.editing.is_none() => self.open(table, found),
            Some(Form::Hours(_)) if !found.boards.is_empty() => Err(TextProblem::NoHeader),
            _ => Ok(Vec::new()),
        };
        match opening {
            Ok(opening) => (opening, self.check_for_frame(stream, found)),
            Err(problem) => (Vec::new(), Err(problem.at(stream.first_line()))),
        }
    }

    /// Starts on a table, whose titles and header are in what has been found.
    fn open(&mut self, table: &Table, found: &mut Found) -> Result<Vec<u8>, TextProblem> {
        if table.has_two_answer_columns {
            return Err(TextProblem::TwoAnswerColumns);
        }
        let replaces = table.columns.answers.is_some();
        if replaces && self.keeps_presses {
            return Err(TextProblem::OwnAnswerColumn);
        }
        let header = found.places.iter_mut().find(|place| place.part == Part::Heading);
        let header = header.expect("a table's first step is its header");
        let line_ends: [&[u8]; 2] = [b"\r\n", b"\r"];
        let line_end = line_ends.into_iter().find(|end| found.text[header.range()].ends_with(end));
        let is_later = self.first.is_some();
        let mut opening = Vec::new();
        if let Some(first) = &self.first {
            first.check_later(table, self.encoding)?;
            // The titles are left out with the header.
            header.start = 0;
            if std::mem::take(&mut self.lacks_line_end) {
                opening.extend(first.line_end);
            }
        } else {
            opening.extend(self.encoding.byte_order_mark().bytes());
        }
        if self.first.as_ref().is_none_or(|first| !first.table.has_records) {
            let (table, line_end) = (table.clone(), line_end.unwrap_or(b"\n"));
            self.first = Some(First { table, encoding: self.encoding, line_end, has_frame: false });
        }
        self.editing = Some(Editing {
            delimiter: table.columns.dialect.delimiter,
            delimiter_of_header: table.delimiter_of_header(),
            replaces,
            is_later,
            encoding: self.encoding,
        });
        self.encoding.encode(&mut opening);
        Ok(opening)
    }

    /// Borders and footers would stand in the middle of the one table.
    fn check_for_frame(&mut self, stream: &Stream, found: &mut Found) -> Result<(), StreamError> {
        let (Some(editing), Some(line)) = (self.editing, stream.first_frame()) else {
            return Ok(());
        };
        self.first.iter_mut().for_each(|first| first.has_frame = true);
        let Some(misfit) = editing.first_misfit(found) else { return Ok(()) };
        found.text.truncate(found.places[misfit].range().start);
        found.places.truncate(misfit);
        Err(TextProblem::PrintedPart.at(line))
    }

    /// Notes how an input ended, once its last text has been admitted. An input with text but no
    /// header is an error, while one of only white space is passed over.
    pub fn finish_input(&mut self, stream: &Stream, found: &Found) -> Result<(), StreamError> {
        let Some(editing) = self.editing else {
            return if self.has_text {
                Err(TextProblem::NoHeader.at(stream.first_line()))
            } else {
                Ok(())
            };
        };
        let last_heading = found.places.iter().rfind(|place| place.part == Part::Heading);
        let is_last_line_left_out =
            editing.is_later && last_heading.is_some_and(|it| it.range().end == found.text.len());
        self.lacks_line_end =
            !(is_last_line_left_out || matches!(found.text[..], [] | [.., b'\r' | b'\n']));
        self.has_ctrl_z = found.has_ctrl_z;
        Ok(())
    }

    /// Checks that the batch may end here, and returns the last of its output.
    pub fn finish(&self) -> Result<Vec<u8>, StreamError> {
        let first = self.first.as_ref().ok_or(TextProblem::NoHeader.at(1))?;
        let mut ending = Vec::from_iter(self.has_ctrl_z.then_some(crate::read::CTRL_Z));
        first.encoding.encode(&mut ending);
        Ok(ending)
    }
}

impl First {
    /// Checks that a later table's records can go under this one's header.
    fn check_later(&self, later: &Table, encoding: Encoding) -> Result<(), TextProblem> {
        if !self.encoding.is_like(encoding) {
            return Err(TextProblem::OtherEncoding);
        }
        check_names(&self.table, later)?;
        let is_cut_alike =
            self.table.columns == later.columns || !(self.table.has_records && later.has_records);
        if self.table.names != later.names || !is_cut_alike {
            return Err(TextProblem::OtherColumns);
        }
        if self.has_frame { Err(TextProblem::PrintedPart) } else { Ok(()) }
    }
}

/// Names the first column whose name differs.
fn check_names(first: &Table, later: &Table) -> Result<(), TextProblem> {
    let (mut firsts, mut laters) = (first.names(), later.names());
    let describe =
        |name: Option<&str>| name.map_or("missing".into(), |it| format!("{:?}", excerpt(it)));
    for column in 1.. {
        match (laters.next(), firsts.next()) {
            (None, None) => break,
            (found, expected) if found == expected => {}
            (found, expected) => {
                return Err(TextProblem::OtherName {
                    column,
                    found: describe(found),
                    expected: describe(expected),
                });
            }
        }
    }
    Ok(())
}
