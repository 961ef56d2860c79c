//! The cells of one CSV record, which may be quoted.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::notation::fields;

pub struct Record {
    pub delimiter: u8,
    reader: Box<Reader>,
    /// The cells without their quotes, end to end.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Record {
    pub fn new(delimiter: u8) -> Self {
        let reader = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        Self { delimiter, reader, bytes: Vec::new(), ends: Vec::new() }
    }

    /// Starts a record with a line that is not empty, and returns whether that line ends it.
    pub fn start(&mut self, line: &[u8]) -> bool {
        self.reader.reset();
        self.bytes.clear();
        self.ends.clear();
        self.add(line)
    }

    /// Adds a line to a record that is inside quotes, and returns whether that line ends it.
    pub fn add(&mut self, line: &[u8]) -> bool {
        let mut filled = self.bytes.len();
        self.bytes.resize(filled + line.len() + 2, 0);
        let mut is_whole = false;
        for mut input in [line, b"\n"] {
            while !input.is_empty() {
                let (result, read, wrote) =
                    self.reader.read_field(input, &mut self.bytes[filled..]);
                (input, filled) = (&input[read..], filled + wrote);
                if let ReadFieldResult::Field { record_end } = result {
                    // Spaces that line columns up make no empty cells.
                    if self.delimiter != b' ' || filled > self.ends.last().copied().unwrap_or(0) {
                        self.ends.push(filled);
                    }
                    is_whole = record_end;
                }
            }
        }
        self.bytes.truncate(filled);
        is_whole
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The number of cells, up to the last that holds anything.
    pub fn width(&self) -> usize {
        let is_filled = |&nth: &usize| fields(&String::from_utf8_lossy(self.cell(nth))).count() > 0;
        (0..self.len()).rfind(is_filled).map_or(0, |last| last + 1)
    }

    pub fn cell(&self, nth: usize) -> &[u8] {
        &self.bytes[nth.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[nth]]
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|nth| self.cell(nth))
    }
}
