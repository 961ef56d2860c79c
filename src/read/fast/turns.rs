//! The stream and a kernel take turns.
//!
//! After a good run the stream reads one case at a time, which takes the kernel past an odd line. If
//! that fails, a new model of the cases is learnt. If that fails too, the stream goes on alone for a while.

use super::run::Run;
use super::{Lesson, cell_model, pattern_model};
use crate::read::kernel::{Model, Span};
use crate::read::lexer::{Lexer, Text};
use crate::read::{BatchError, Found, Stream};

/// Turns with no good run, before a new model is learnt.
const TRIES: u32 = 5;

/// Cases that the stream reads alone, if no model serves.
const PAUSE: usize = 500;

/// A model of cells is learnt afresh after so many cases, as a pattern may serve by then, and is faster.
const LIFE_OF_CELLS: usize = 50_000;

/// A kernel may leave this many bytes at the end of a text: the longest case, and what it looks ahead.
const TAIL: usize = 384;

#[derive(Default)]
pub struct Turns {
    phase: Phase,
    lesson: Option<Lesson>,
    /// The cases that have been read with that lesson.
    age: usize,
    /// The kernel's room, which is made when it is first needed.
    span: Option<Box<Span>>,
    #[cfg(test)]
    pub routes: super::Routes,
}

/// What the kernel does at its next turn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    /// It runs its model, which may fail so many more times.
    Running { tries: u32 },
    #[default]
    Learning,
    /// It runs its model once, after a [`PAUSE`].
    Resting,
}

impl Turns {
    /// Forgets the model, which may not suit the next input.
    pub fn forget(&mut self) {
        self.phase = Phase::default();
        self.lesson = None;
    }

    /// Takes every whole step off the front of `text`.
    pub fn read(
        &mut self,
        stream: &mut Stream,
        lexer: &mut Lexer,
        text: &mut Text,
        found: &mut Found,
    ) -> Result<(), BatchError> {
        #[cfg(test)]
        (self.routes.bytes_tried += text.bytes.len());
        let mut run = Run::new(self.span.take());
        let length = text.bytes.len();
        loop {
            let before = text.bytes;
            let enough = found.boards.len() + if self.phase == Phase::Resting { PAUSE } else { 1 };
            stream.read(lexer, text, enough, found)?;
            if found.boards.len() < enough {
                self.span = run.span;
                return Ok(());
            }
            // A text's first case is no model, as what stands before it may differ, or be cut off.
            let is_poor_sample = self.phase == Phase::Learning && before.len() == length;
            if text.bytes.len() >= TAIL && !is_poor_sample && lexer.kernel.is_some() {
                let taken = before.len() - text.bytes.len();
                let mut turn = Turn { text: before, taken, run: &mut run, stream, lexer, found };
                self.take(&mut turn);
                text.bytes = &before[turn.taken..];
            }
        }
    }

    fn take(&mut self, turn: &mut Turn) {
        let earlier = turn.found.boards.len();
        let is_good = match self.phase {
            Phase::Learning => self.learn(turn),
            _ => self.lesson.as_ref().is_some_and(|lesson| turn.run(lesson)),
        };
        let cases = turn.found.boards.len() - earlier;
        let has_cells = matches!(self.lesson, Some(Lesson { model: Model::Cells(_), .. }));
        self.age += cases;
        self.phase = match self.phase {
            _ if is_good && has_cells && self.age > LIFE_OF_CELLS => Phase::Learning,
            _ if is_good => Phase::Running { tries: TRIES },
            Phase::Running { tries: tries @ 2.. } => Phase::Running { tries: tries - 1 },
            Phase::Running { .. } | Phase::Resting => Phase::Learning,
            Phase::Learning => Phase::Resting,
        };
        #[cfg(test)]
        match has_cells {
            true => self.routes.by_cells += cases as u64,
            false => self.routes.by_pattern += cases as u64,
        }
    }

    /// Tries each kind of model, the fastest first, and returns whether one had a good run.
    fn learn(&mut self, turn: &mut Turn) -> bool {
        self.lesson = None;
        self.age = 0;
        let case = &turn.text[..turn.taken];
        let mut try_out = |lesson: Option<Lesson>, turn: &mut Turn| {
            turn.run.forget();
            lesson.is_some_and(|lesson| turn.run(self.lesson.insert(lesson)))
        };
        // A pattern does not show where the cells stand.
        if !turn.found.wants_places {
            // One case cannot show whether its columns are aligned, but the next few do.
            for is_aligned in [false, true] {
                if try_out(pattern_model::learn(case, is_aligned, turn.stream, turn.lexer), turn) {
                    return true;
                }
            }
        }
        try_out(cell_model::learn(&turn.text[turn.taken..], turn.stream, turn.lexer), turn)
    }
}

/// One turn of a kernel.
struct Turn<'a, 'b> {
    /// What the stream has just read, and all that follows it.
    text: &'a [u8],
    /// How much of that the stream and the kernel have taken.
    taken: usize,
    run: &'b mut Run<'a>,
    stream: &'b mut Stream,
    lexer: &'b mut Lexer,
    found: &'b mut Found,
}

impl Turn<'_, '_> {
    /// Reads the cases that match a model, and returns whether they paid for the kernel's start.
    fn run(&mut self, lesson: &Lesson) -> bool {
        let (may_start, good_run) = match lesson.model {
            Model::Pattern(_) => (true, 8),
            // The records' lines must end in LFs. A short run pays, as the lexer is slower on them.
            Model::Cells(_) => (self.text[self.taken - 1] == b'\n', 2),
        };
        if !may_start || lesson.each.edge != self.stream.tally().edge {
            return false;
        }
        let text = &self.text[self.taken - lesson.model.template().overlap..];
        let tally = self.run.read(lesson, text, self.stream, self.lexer, self.found);
        self.stream.add(tally);
        self.taken += tally.bytes as usize;
        // A run that only the end of the text has cut short says nothing against its model.
        tally.cases >= good_run || (tally.cases > 0 && self.text.len() - self.taken < 2 * TAIL)
    }
}
