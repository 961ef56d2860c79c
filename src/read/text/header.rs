//! Finds a line that names the clocks.

use super::append::{ANSWERS, Purpose};
use super::columns::Columns;
use crate::read::lexer::marks::{MARK, start_of_comment};
use crate::read::lexer::{Dialect, Extent, Halt, Lexer, Reach, Record, Text, unless_bad};
use crate::read::names::misordered;
use crate::read::{TextProblem, clock_columns};
use crate::rules::CLOCKS;

pub struct Header {
    pub columns: Columns,
    pub extent: Extent,
    pub first_name: FirstName,
    pub has_answers: bool,
    /// The header with a name for the answers, until it is written.
    pub copy: Vec<u8>,
}

/// What stands above a table's first column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstName {
    /// `,c0,c1`: the column is an index.
    Empty,
    /// `   c0 c1`: an index may stand under the spaces.
    Indented,
    /// `#,c0,c1`
    Mark,
    Other,
}

/// Finds headers, by trying each delimiter.
pub struct Finder {
    dialects: Vec<Dialect>,
    purpose: Purpose,
}

impl Finder {
    pub fn new(purpose: Purpose) -> Self {
        Self { dialects: Dialect::all().collect(), purpose }
    }

    /// The header at the start of `text`, if this delimiter makes one, or else if any does.
    pub fn find(
        &self,
        lexer: &mut Lexer,
        text: Text,
        delimiter: Option<u8>,
    ) -> Result<Option<Header>, Halt> {
        let mut no_header = Ok(None);
        for dialect in self.dialects.iter().filter(|it| delimiter.is_none_or(|d| d == it.delimiter))
        {
            let record = unless_bad(lexer.record(text, dialect))?;
            let Some(record) = record.filter(|record| record.len() >= CLOCKS) else { continue };
            match clock_columns((0..record.len()).map(|nth| record.value(nth))) {
                Ok(Some(clocks)) => return Ok(Some(self.header(&record, *dialect, clocks))),
                Ok(None) => {}
                // Another delimiter may yet make a header of it.
                Err(problem) if problem.is_of_order() => {
                    no_header = no_header.and(Err(Halt::FaultHere(problem)));
                }
                Err(problem) => return Err(Halt::FaultHere(problem)),
            }
        }
        no_header
    }

    fn header(&self, record: &Record, dialect: Dialect, clocks: [usize; CLOCKS]) -> Header {
        let columns = Columns { dialect, clocks, cells: record.len(), width: record.width() };
        let mut copy = Vec::new();
        if let Some(copier) = self.purpose.copier(&columns) {
            copier.other(record, ANSWERS, &mut copy);
        }
        let first_name = match record.value(0).as_bytes() {
            [] => FirstName::Empty,
            [MARK] if !dialect.is_spaced() => FirstName::Mark,
            _ if record.text().iter().find(|&&it| it != b'\t') == Some(&b' ') => {
                FirstName::Indented
            }
            _ => FirstName::Other,
        };
        let has_answers =
            (0..record.len()).any(|nth| record.value(nth).eq_ignore_ascii_case(ANSWERS));
        Header { columns, extent: record.extent, first_name, has_answers, copy }
    }

    /// The ways to read the first line of `text` as a header, likeliest first. There may be two, and
    /// the first record will show which is right:
    ///
    /// ```text
    /// c0,...,c15,item #,note       the # is part of a name: 18 columns
    /// c0,...,c15 # hours, by row   the # starts a comment: 16 columns
    /// ```
    pub fn readings(&self, lexer: &mut Lexer, text: Text) -> Result<Vec<Header>, Halt> {
        let whole = match self.find(lexer, text, None) {
            Err(Halt::Starved) => return Err(Halt::Starved),
            whole => whole,
        };
        let line = lexer.row(text, Reach::Comment)?;
        let (extent, length, has_comment) = (line.extent, line.text.len(), line.has_comment);
        // Names may have separators between them that make no table. Only their own order is safe.
        let by_words = clock_columns(line.words()).err().or_else(|| misordered(line.words()));
        let bare = [text.bytes[..length].trim_ascii_end(), b"\n"].concat();
        let bare = has_comment.then(|| self.find(lexer, Text::whole(&bare), None).ok()?);
        let bare = bare.flatten().map(|header| Header { extent, ..header });
        match (whole, bare) {
            (Ok(Some(whole)), bare) => Ok([whole].into_iter().chain(bare).collect()),
            (_, Some(bare)) => Ok(vec![bare]),
            (Ok(None), None) => by_words.map_or(Ok(Vec::new()), |it| Err(Halt::FaultHere(it))),
            (Err(halt), None) => Err(halt),
        }
    }

    /// The header in a `comment`, if the first row of `text` fits it. `numpy.savetxt` writes this:
    ///
    /// ```text
    /// # id,c0,c1,...,c15
    /// 7 12 9 ... 6
    /// ```
    pub fn in_comment(
        &self,
        lexer: &mut Lexer,
        comment: &[u8],
        text: Text,
    ) -> Result<Option<Header>, Halt> {
        let start = start_of_comment(comment);
        // The `#` may also be part of a name, as in `#0,#1`.
        let found = match self.find(lexer, Text::whole(&comment[start..]), None) {
            Ok(Some(header)) => {
                Ok(Some(Header { copy: [&comment[..start], &header.copy].concat(), ..header }))
            }
            Err(Halt::FaultHere(two @ TextProblem::TwoSetsOfClocks { .. })) => Err(two),
            _ => Ok(self.find(lexer, Text::whole(comment), None).ok().flatten()),
        };
        let values =
            |lexer: &mut Lexer| unless_bad(lexer.row(text, Reach::Comment).map(|it| it.len()));
        let mut header = match found {
            Ok(Some(header)) if text.bytes.is_empty() => return Ok(Some(header)),
            Ok(Some(header)) => header,
            Err(two) if values(lexer)? >= Some(2 * CLOCKS) => return Err(Halt::FaultHere(two)),
            _ => return Ok(None),
        };
        // `savetxt` takes its header as text, so the rows may have another delimiter.
        for dialect in [header.columns.dialect].into_iter().chain(self.dialects.iter().copied()) {
            let columns = Columns { dialect, ..header.columns };
            if unless_bad(lexer.record(text, &dialect))?.is_some_and(|it| columns.fits(&it)) {
                header.columns = columns;
                return Ok(Some(header));
            }
        }
        // A row with a value for each name is refused, and not read as if there were no header.
        Ok((values(lexer)? == Some(header.columns.width)).then_some(header))
    }
}
