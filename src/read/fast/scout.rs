//! Reads a chunk before the ones ahead of it have been read, so that threads can share an input.
//!
//! Later the true stream reads up to where the scout started. If it then stands as the scout assumed,
//! it adds the scout's part. If not it reads on by itself, so a wrong guess costs only time.

use std::ops::Range;

use super::{Turns, seam};
use crate::read::lexer::{End, Lexer, Text};
use crate::read::{Found, Kernel, Stream};

pub struct Scout {
    lexer: Lexer,
    turns: Turns,
    /// A stream that knows the input's form and layout. There is none until the first case has shown them.
    sample: Option<Stream>,
    /// The latest part, at its start and at its end.
    part: Option<[Stream; 2]>,
}

impl Scout {
    pub fn new(stream: &Stream, kernel: Option<Kernel>) -> Self {
        let sample = stream.for_later_part(End::Line);
        Self { lexer: Lexer::new(kernel), turns: Turns::default(), sample, part: None }
    }

    /// Takes what the true stream has learnt since.
    pub fn catch_up(&mut self, stream: &Stream) {
        self.sample = stream.for_later_part(End::Line);
    }

    /// Another scout for the same input.
    pub fn another(&self) -> Self {
        Self { sample: self.sample.clone(), ..Self::new(&Stream::default(), self.lexer.kernel) }
    }

    /// Reads the chunk's whole steps from a guessed seam on, and returns where they stand. Gives up at any error.
    pub fn read_ahead(&mut self, chunk: &[u8], found: &mut Found) -> Option<Range<usize>> {
        self.part = None;
        let seam = seam::guess(chunk, self.sample.as_ref()?, &mut self.lexer)?;
        let start = self.sample.as_ref()?.for_later_part(seam.end)?;
        let (mut stream, mut text) = (start.clone(), Text::partial(&chunk[seam.bytes..]));
        #[cfg(test)]
        (self.turns.routes = super::Routes::default());
        self.turns.read(&mut stream, &mut self.lexer, &mut text, found).ok()?;
        self.part = Some([start, stream]);
        Some(seam.bytes..chunk.len() - text.bytes.len())
    }

    /// Adds the latest part to the true stream, if that has been read as the stream would read it.
    pub fn join_to(&self, stream: &mut Stream) -> bool {
        self.part.as_ref().is_some_and(|[start, part]| stream.join(start, part))
    }

    #[cfg(test)]
    pub fn routes(&self) -> super::Routes {
        let parsed_ahead = self.part.as_ref().map_or(0, |[_, part]| part.tally().cases);
        super::Routes { parsed_ahead, ..self.turns.routes }
    }
}
