//! One call of a solver: it answers its inputs in turn, each on as many threads as pay.

use std::io::{Read, Write};
use std::num::NonZeroUsize;

use super::Solver;
use super::answers::{Answers, Style};
use super::chunks::{Chunks, InTurns};
use super::joining::Joining;
use super::relay::{self, OnError};
use super::writer::Writer;
use crate::encoding::Encoding;
use crate::format::Format;
use crate::read::{BatchError, Buffer, Kernel, Reader, Summary, Watched, read_past};

/// An input up to this many bytes is answered before threads would pay for their start.
const SMALL_INPUT: u64 = 1 << 20;

/// Of a file that is known to be larger, this much shows the threads what to expect.
const SAMPLE: u64 = 32 << 10;

pub struct Run<'a> {
    writer: Writer<'a>,
    format: Format,
    appends: bool,
    threads: Option<NonZeroUsize>,
    /// So many bytes of a stream are answered on the caller's thread alone.
    pub small_input: u64,
    /// The threads' room for chunks. It is kept for the next input, as fresh pages are slow.
    buffers: Vec<Buffer>,
    on_error: OnError<'a>,
}

impl<'a> Run<'a> {
    pub fn new(
        solver: &Solver,
        kernel: Option<Kernel>,
        output: &'a mut (dyn Write + Send),
        on_error: OnError<'a>,
    ) -> Self {
        let Solver { layout, appends, keeps_presses, threads, .. } = *solver;
        let (format, style) = match solver.output {
            _ if appends => (Format::Text, Style::Appended(None)),
            Format::Text => (solver.input, Style::Lines),
            Format::Packed => (solver.input, Style::Packed),
        };
        let joining = appends.then(|| Joining::new(keeps_presses));
        let writer =
            Writer::new(Reader::new(format, kernel), Answers::new(layout, style), joining, output);
        Self {
            writer,
            format,
            appends,
            threads,
            small_input: SMALL_INPUT,
            buffers: Vec::new(),
            on_error,
        }
    }

    pub fn answer_file(&mut self, mut input: Watched) -> Result<(), BatchError> {
        #[cfg(unix)]
        if input.length > Some(SMALL_INPUT)
            && let Some(ranges) = super::ranges::Ranges::of(input)
        {
            let number = self.writer.reader.stream.input();
            self.answer(&mut input, Some(&ranges))?;
            let blame = |error| crate::read::StreamError::Read(error).in_input(number);
            return ranges.catch_up().map_err(blame);
        }
        self.answer(&mut input, None)
    }

    /// Answers the start of an input on this thread. Several threads then share the rest: in turns, or
    /// as the `ranges` of a large file.
    pub fn answer(
        &mut self,
        input: &mut (dyn Read + Send),
        ranges: Option<&dyn Chunks>,
    ) -> Result<(), BatchError> {
        let Self { writer, on_error, .. } = self;
        let decoded = Encoding::decode(input, self.format, self.appends);
        let decoded = decoded.map_err(|error| writer.reader.failed_read(error));
        let (encoding, mut input) = decoded.inspect_err(*on_error)?;
        writer.start_input(encoding);
        let ranges = ranges.filter(|_| !encoding.must_be_read_in_order());
        let start = if ranges.is_some() { SAMPLE } else { self.small_input };
        if read_past(start, &mut input, |bytes| writer.answer(bytes)).inspect_err(*on_error)? {
            let in_turns = InTurns::new(input);
            relay::run(
                ranges.unwrap_or(&in_turns),
                writer,
                self.threads,
                &mut self.buffers,
                *on_error,
            )?;
        }
        writer.finish_input().inspect_err(*on_error)
    }

    /// Ends the batch, after its last input.
    pub fn finish(self) -> Result<Summary, BatchError> {
        self.writer.finish().inspect_err(self.on_error)
    }
}
