//! A line that names the clocks, and how the first record stands under it.

use super::table::{Entry, Table};
use crate::read::lexer::{
    DELIMITERS, Dialect, Extent, Halt, Lexer, Reach, Record, Stop, Text, is_hour,
};
use crate::read::problem::excerpt;
use crate::read::{TextProblem, clock_columns};
use crate::rules::CLOCKS;

pub struct Header {
    pub table: Table,
    pub extent: Extent,
    is_indented: bool,
    /// Whether its first cell is empty, and so stands above an index already.
    has_index: bool,
    /// The header with a name for the answers, until it is written.
    pub copy: Vec<u8>,
}

pub struct Headers {
    dialects: [Dialect; DELIMITERS.len()],
    pub appends: bool,
}

impl Headers {
    pub fn new(appends: bool) -> Self {
        Self { dialects: DELIMITERS.map(Dialect::new), appends }
    }

    /// The header at the start of `text`, if one of the delimiters makes one.
    fn find(&self, lexer: &mut Lexer, text: Text) -> Result<Option<Header>, Halt> {
        let mut doubt = Ok(None);
        for &dialect in &self.dialects {
            let record = unless_bad(lexer.record(text, &dialect))?;
            let Some(record) = record.filter(|record| record.len() >= CLOCKS) else { continue };
            match clock_columns((0..record.len()).map(|nth| record.value(nth))) {
                Ok(Some(clocks)) => return Ok(Some(self.header(&record, dialect, clocks))),
                Ok(None) => {}
                Err(problem @ TextProblem::ColumnOrder { .. }) => doubt = Err(Halt::Bad(problem)),
                Err(problem) => return Err(Halt::Bad(problem)),
            }
        }
        doubt
    }

    fn header(&self, record: &Record, dialect: Dialect, clocks: [usize; CLOCKS]) -> Header {
        let (cells, width, appends) = (record.len(), record.width(), self.appends);
        let (table, mut copy) = (Table { dialect, clocks, cells, width, appends }, Vec::new());
        if appends {
            table.copy(record, b"presses", &mut copy);
        }
        let (is_indented, has_index) =
            (record.text().starts_with(b" "), record.value(0).is_empty());
        Header { table, extent: record.extent, is_indented, has_index, copy }
    }

    /// The ways to read the first line of `text` as a header. A `#` in it may be part of a name,
    /// or may start a comment.
    pub fn read(&self, lexer: &mut Lexer, text: Text) -> Result<Vec<Header>, Halt> {
        let whole = match self.find(lexer, text) {
            Err(Halt::Starved) => return Err(Halt::Starved),
            whole => whole,
        };
        let line = lexer.row(text, Reach::Comment)?;
        let (extent, length, has_comment) = (line.extent, line.text.len(), line.has_comment);
        // Names may have separators between them that make no table.
        let by_words = clock_columns(line.words());
        let is_shuffled = by_words.as_ref().map_or(true, |it| it.is_some_and(|it| !it.is_sorted()));
        let bare = [text.bytes[..length].trim_ascii_end(), b"\n"].concat();
        let bare = if has_comment { self.find(lexer, Text::whole(&bare)) } else { Ok(None) };
        let bare = bare.ok().flatten().map(|header| Header { extent, ..header });
        let found = excerpt(&String::from_utf8_lossy(&text.bytes[..length]));
        match (whole, bare) {
            (Ok(Some(whole)), bare) => Ok([whole].into_iter().chain(bare).collect()),
            (_, Some(bare)) => Ok(vec![bare]),
            (Ok(None), None) if !is_shuffled => Ok(Vec::new()),
            (Ok(None) | Err(Halt::Bad(TextProblem::ColumnOrder { .. })), None) => {
                Err(Halt::Bad(TextProblem::ColumnOrder { found }))
            }
            (Err(halt), None) => Err(halt),
        }
    }

    /// The header in a `comment`, as `numpy.savetxt` writes it, if the first row of `text` fits.
    pub fn read_comment(
        &self,
        lexer: &mut Lexer,
        comment: &[u8],
        text: Text,
    ) -> Result<Option<Header>, Halt> {
        let mark = comment.iter().position(|&byte| byte == b'#').map_or(0, |at| at + 1);
        let start = mark + comment[mark..].iter().take_while(|&&byte| byte == b' ').count();
        // The `#` may also be part of a name.
        let found = match self.find(lexer, Text::whole(&comment[start..])) {
            Ok(None) => self.find(lexer, Text::whole(comment)).map(|it| (it, 0)),
            found => found.map(|it| (it, start)),
        };
        let values =
            |lexer: &mut Lexer| unless_bad(lexer.row(text, Reach::Comment).map(|it| it.len()));
        let mut header = match found {
            Ok((Some(header), start)) => {
                Header { copy: [&comment[..start], &header.copy].concat(), ..header }
            }
            Err(two @ Halt::Bad(TextProblem::TwoSetsOfClocks { .. })) => {
                return if values(lexer)? >= Some(2 * CLOCKS) { Err(two) } else { Ok(None) };
            }
            _ => return Ok(None),
        };
        // `savetxt` takes its header as text, so the rows may have another delimiter.
        for dialect in [header.table.dialect].into_iter().chain(self.dialects) {
            let table = Table { dialect, ..header.table };
            if unless_bad(lexer.record(text, &dialect))?.is_some_and(|record| table.fits(&record)) {
                header.table = table;
                return Ok(Some(header));
            }
        }
        // A row with a value for each name is refused, and not read as if there were no header.
        Ok((values(lexer)? == Some(header.table.width)).then_some(header))
    }
}

/// For a first look at a row. Whatever reads it in the end will report its fault.
pub fn unless_bad<T>(lexed: Result<T, Stop>) -> Result<Option<T>, Halt> {
    match lexed {
        Err(Stop::Starved) => Err(Halt::Starved),
        lexed => Ok(lexed.ok()),
    }
}

impl Header {
    fn starts_with_clocks(&self) -> bool {
        self.table.clocks.into_iter().eq(0..CLOCKS)
    }

    /// Such a header adds nothing to the rules for loose text, which may follow it.
    pub fn is_only_clocks(&self) -> bool {
        self.starts_with_clocks() && self.table.cells == CLOCKS && !self.table.appends
    }

    /// Whether the first record leaves out the header's other columns, which moves no clock.
    pub fn is_only_a_title_above(&self, first: &Record) -> bool {
        let Table { dialect, clocks, width, appends, .. } = self.table;
        let is_sentence = dialect.delimiter == b' ' && clocks.is_sorted();
        (self.starts_with_clocks() || is_sentence) && first.len() < width && !appends
    }

    /// Whether a first record that holds no board has a cell more than the header. If that cell
    /// is plainly an index, as in R, the table gains its column. If not, it will refuse the record.
    pub fn is_one_short(&mut self, first: &mut Record) -> bool {
        let Table { clocks, cells, width, .. } = self.table;
        let (clocks, cells, width) = (clocks.map(|column| column + 1), cells + 1, width + 1);
        let wider = Table { clocks, cells, width, ..self.table };
        // Under a header of only the clocks, the extra cell may be part of a comment.
        let is_one_short = (matches!(wider.judge(first), Ok(Entry::Case(_))) && !first.has_mark())
            || (first.width() == cells && !first.text().contains(&b'#'));
        if is_one_short && !self.has_index && (self.is_indented || !is_hour(first.turns(0))) {
            self.table = wider;
        }
        is_one_short
    }
}
