//! Hands a kernel the runs of like cases.
//!
//! The reader and the kernel take turns. After a good run the reader reads one case at a time,
//! which takes the kernel past an odd line. If that fails, a new model of the cases is learnt. If
//! that fails too, the reader goes on alone for a while.

use super::cell_model;
use super::kernel_run::KernelRun;
use super::pattern_model::PatternModel;
use super::reader::{Reader, State};
use crate::read::kernel::{Model, Span};
use crate::read::lexer::{End, Extent, Lexer, Text};
use crate::read::{Found, StreamError};

/// Turns with no good run, before a new model is learnt.
const TRIES: u32 = 5;

/// Cases that the reader then reads alone.
const PAUSE: usize = 500;

/// A model of cells is learnt afresh after so many cases, as a pattern may serve by then, and is faster.
const LIFE_OF_CELLS: usize = 50_000;

/// A kernel leaves about this many bytes at the end of any text.
const TAIL: usize = 256;

pub struct Runs {
    span: Option<Box<Span>>,
    model: Option<Learnt>,
    /// The cases that the model has read.
    age: usize,
    poor_turns: u32,
    #[cfg(test)]
    pub routes: crate::read::found::Routes,
}

enum Learnt {
    Pattern(PatternModel),
    Cells(Model),
}

/// One turn of a kernel.
struct Turn<'a, 'b> {
    /// What the reader has just read, and all that follows it.
    text: &'a [u8],
    /// How much of that the reader and the kernel have taken.
    taken: usize,
    run: &'b mut KernelRun<'a>,
    reader: &'b mut Reader,
    lexer: &'b mut Lexer,
    found: &'b mut Found,
}

impl Default for Runs {
    /// The second case is learnt from, as the first may have a count or a bracket before it.
    fn default() -> Self {
        Self {
            span: None,
            model: None,
            age: 0,
            poor_turns: TRIES - 1,
            #[cfg(test)]
            routes: Default::default(),
        }
    }
}

impl Runs {
    /// Reads every whole row off the front of `text`.
    pub fn read(
        &mut self,
        reader: &mut Reader,
        lexer: &mut Lexer,
        text: &mut Text,
        found: &mut Found,
    ) -> Result<(), StreamError> {
        let mut span = self.span.take().unwrap_or_default();
        let outcome = self.take_turns(&mut span, reader, lexer, text, found);
        self.span = Some(span);
        outcome
    }

    fn take_turns(
        &mut self,
        span: &mut Span,
        reader: &mut Reader,
        lexer: &mut Lexer,
        text: &mut Text,
        found: &mut Found,
    ) -> Result<(), StreamError> {
        let mut run = KernelRun::new(span);
        loop {
            let before = *text;
            let enough = found.boards.len() + if self.poor_turns <= TRIES { 1 } else { PAUSE };
            reader.read(lexer, text, enough, found)?;
            if found.boards.len() < enough {
                return Ok(());
            }
            if text.bytes.len() >= TAIL && lexer.kernel.is_some() {
                let (taken, run) = (before.bytes.len() - text.bytes.len(), &mut run);
                let mut turn = Turn { text: before.bytes, taken, run, reader, lexer, found };
                self.take(&mut turn);
                *text = before.skip(turn.taken);
            }
        }
    }

    fn take(&mut self, turn: &mut Turn) {
        let earlier = turn.found.boards.len();
        let is_good = if self.poor_turns == TRIES {
            self.learn(turn)
        } else {
            self.model.as_ref().is_some_and(|model| turn.run(model))
        };
        let cases = turn.found.boards.len() - earlier;
        self.age += cases;
        let is_old = self.age > LIFE_OF_CELLS && matches!(self.model, Some(Learnt::Cells(_)));
        self.poor_turns = match self.poor_turns {
            _ if is_good && !is_old => 0,
            ..=TRIES if !is_good => self.poor_turns + 1,
            _ => TRIES,
        };
        #[cfg(test)]
        match self.model {
            Some(Learnt::Pattern(_)) => self.routes.by_pattern += cases as u64,
            _ => self.routes.by_cells += cases as u64,
        }
    }

    /// Tries each kind of model, the fastest first, and returns whether one had a good run.
    fn learn(&mut self, turn: &mut Turn) -> bool {
        (self.model, self.age) = (None, 0);
        let case = &turn.text[..turn.taken];
        let mut try_out = |model: Option<Learnt>, turn: &mut Turn| {
            turn.run.reset();
            model.is_some_and(|model| turn.run(self.model.insert(model)))
        };
        // One case cannot show whether its columns are aligned, but the next few do.
        for is_aligned in [false, true] {
            let pattern = PatternModel::learn(case, is_aligned, turn.reader, turn.lexer);
            if try_out(pattern.map(Learnt::Pattern), turn) {
                return true;
            }
        }
        let rest = &turn.text[turn.taken..];
        let cells = match &turn.reader.state {
            State::Records(records) => cell_model::of_table(rest, &records.columns, turn.lexer),
            _ => cell_model::of_rows(rest, turn.lexer),
        };
        try_out(cells.map(Model::Cells).map(Learnt::Cells), turn)
    }
}

impl Turn<'_, '_> {
    /// Reads the cases that match a model, and returns whether they paid for the kernel's start.
    fn run(&mut self, model: &Learnt) -> bool {
        let Self { text, taken, run, reader, lexer, found } = self;
        let (most, columns) = match &reader.state {
            State::Records(records) => (usize::MAX, Some(&records.columns)),
            State::Loose(loose) => (loose.cases_for_kernel(), None),
            _ => return false,
        };
        let earlier = found.boards.len();
        let (model, lines, end, brackets, good_run) = match model {
            Learnt::Pattern(it) if it.end == reader.position.end => {
                (&it.model, it.lines, it.end, it.brackets, 8)
            }
            Learnt::Cells(model @ Model::Cells(cells)) if text[*taken - 1] == b'\n' => {
                (model, 1 + u64::from(cells.layout.has_two_crs), End::Line, 0, 2)
            }
            _ => return false,
        };
        let text = &text[*taken - model.template().overlap..];
        let bytes = run.read((model, columns), text, most, lexer, found);
        let cases = (found.boards.len() - earlier) as u64;
        if cases > 0 {
            reader.pass_run(Extent { bytes, lines: cases * lines, end }, cases, brackets);
            *taken += bytes;
        }
        cases >= good_run
    }
}
