//! One call of a solver: it answers its inputs in turn, each on as many threads as pay.

use std::io::Read;

use super::Solver;
use super::answers::{Answers, Output};
use super::chunks::{Chunks, Stream};
use super::job::{Committer, Sink};
use super::relay::{self, OnError};
use crate::encoding::Encoding;
use crate::format::Format;
use crate::read::{
    Buffer, Carry, Found, Kernel, Parser, Purpose, StreamError, Summary, Watched, read_past,
};

/// An input up to this many bytes is answered before threads would pay for their start.
const SMALL_INPUT: u64 = 1 << 20;

/// Of a file that is known to be larger, this much shows the threads what to expect.
const SAMPLE: u64 = 32 << 10;

pub struct Run<'a> {
    solver: &'a Solver,
    output: Sink<'a>,
    /// The threads' room for chunks. It is kept for the next input, as fresh pages are slow.
    buffers: Vec<Buffer>,
}

impl<'a> Run<'a> {
    pub fn new(solver: &'a Solver, output: Sink<'a>) -> Self {
        Self { solver, output, buffers: Vec::new() }
    }

    pub fn answer_file(
        &mut self,
        carry: Carry,
        mut input: Watched,
        on_error: OnError,
    ) -> Result<Carry, StreamError> {
        #[cfg(unix)]
        if input.length > Some(SMALL_INPUT)
            && let Some(ranges) = super::ranges::Ranges::of(input)
        {
            let carry = self.answer(carry, &mut input, Some(&ranges), on_error)?;
            return ranges.catch_up().map(|()| carry).map_err(StreamError::Read);
        }
        self.answer(carry, &mut input, None, on_error)
    }

    /// The `ranges`, if there are any, are those of a large file, which is the `input`.
    pub fn answer(
        &mut self,
        mut carry: Carry,
        input: &mut (dyn Read + Send),
        ranges: Option<&dyn Chunks>,
        on_error: OnError,
    ) -> Result<Carry, StreamError> {
        let Solver { appends, input: format, .. } = *self.solver;
        let format = if appends { Format::Text } else { format };
        let decoded = Encoding::decode(input, format, appends);
        let (encoding, input) = decoded.map_err(StreamError::Read).inspect_err(on_error)?;
        carry.encoding = encoding;
        let (purpose, form) = self.purpose_and_form(&carry);
        let ranges = ranges.filter(|_| !encoding.must_be_read_in_order());
        let source = (input, Parser::new(format, purpose, Kernel::detect()).after(carry));
        self.share(
            source,
            if ranges.is_some() { SAMPLE } else { SMALL_INPUT },
            ranges,
            form,
            on_error,
        )
    }

    /// Answers the first `small_input` bytes on this thread. Several threads then share the rest:
    /// as `ranges` if there are any, and otherwise in turns.
    pub fn share(
        &mut self,
        (mut input, mut parser): (impl Read + Send, Parser),
        small_input: u64,
        ranges: Option<&dyn Chunks>,
        form: Output,
        on_error: OnError,
    ) -> Result<Carry, StreamError> {
        let Self { solver, output, buffers } = self;
        let mut answers = Answers::new(solver.layout, form);
        let write = |found: &_| answers.look_up(found).write_to(*output);
        let is_large =
            read_past(small_input, &mut input, &mut parser, write).inspect_err(on_error)?;
        let mut committer = Committer { parser, answers, output: *output };
        if is_large {
            let stream = Stream::new(input);
            committer = relay::run(
                ranges.unwrap_or(&stream),
                committer,
                solver.threads,
                buffers,
                on_error,
            )?;
        }
        committer.finish().inspect_err(on_error)
    }

    /// Ends the batch, after its last input.
    pub fn finish(self, carry: &Carry) -> Result<Summary, StreamError> {
        let ((purpose, form), mut found) = (self.purpose_and_form(carry), Found::default());
        let summary = carry.finish(purpose, &mut found)?;
        let written = Answers::new(self.solver.layout, form).look_up(&found).write_to(self.output);
        written.map(|()| summary).map_err(StreamError::Write)
    }

    fn purpose_and_form(&self, carry: &Carry) -> (Purpose, Output) {
        match self.solver.output {
            _ if self.solver.appends => {
                (Purpose::Append, Output::Appended(carry.output_encoding()))
            }
            Format::Text => (Purpose::Lines, Output::Answers(Format::Text)),
            Format::Packed => (Purpose::Boards, Output::Answers(Format::Packed)),
        }
    }
}
