//! Lines whose meaning depends on what follows them, such as blank lines and rows of empty cells.
//! They are counted and not kept, so any number may wait.
//!
//! When an input ends, its waiting lines are judged as if more of its own data followed. The
//! missing boards or the error that result are then "owed": they are reported only if a later
//! input has data.

use super::rules::{Doubt, Meaning, Next, may_be_empty_row, meaning};
use crate::read::{BatchError, Found, Gap, TextProblem};

const DOUBTS: [Doubt; 12] = [
    Doubt::Null,
    Doubt::NullInList,
    Doubt::NullsInList,
    Doubt::RowOfNullsInList,
    Doubt::ListOfNulls,
    Doubt::EmptyCells,
    Doubt::FewEmptyCells,
    Doubt::PrintedEmptyCells,
    Doubt::Blank,
    Doubt::FewSpaces,
    Doubt::Spaces,
    Doubt::CommentAfterSpaces,
];

#[derive(Clone, Default)]
pub struct Waiting {
    /// Whether anything waits. It is asked for every case.
    is_any: bool,
    /// The lines of each [`Doubt`] since the latest data.
    doubts: [Lines; DOUBTS.len()],
    /// A line after those that is an error if data follows. No later line then matters.
    refusal: Option<Refusal>,
    /// What is owed as soon as data follows: some missing boards, and then perhaps an error.
    owed: Option<Gap>,
    owed_refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Default)]
struct Lines {
    count: u64,
    /// The number of the first.
    first: u64,
}

impl Lines {
    fn add(&mut self, other: Self) {
        if self.count == 0 || (other.count > 0 && other.first < self.first) {
            self.first = other.first;
        }
        self.count += other.count;
    }
}

#[derive(Clone)]
struct Refusal {
    input: usize,
    line: u64,
    problem: TextProblem,
}

impl Waiting {
    #[inline(always)]
    pub fn is_any(&self) -> bool {
        self.is_any
    }

    pub fn has_refusal(&self) -> bool {
        self.refusal.is_some()
    }

    /// The waiting lines of all these kinds together.
    fn lines(&self, doubts: &[Doubt]) -> Lines {
        let mut all = Lines::default();
        doubts.iter().for_each(|&doubt| all.add(self.doubts[doubt as usize]));
        all
    }

    pub fn count(&self, doubts: &[Doubt]) -> u64 {
        self.lines(doubts).count
    }

    /// The line of the first that has one of these doubts.
    pub fn first_line(&self, doubts: &[Doubt]) -> u64 {
        self.lines(doubts).first
    }

    pub fn add(&mut self, doubt: Doubt, count: u64, line: u64) {
        if self.refusal.is_none() {
            self.doubts[doubt as usize].add(Lines { count, first: line });
            self.is_any = true;
        }
    }

    pub fn refuse(&mut self, problem: TextProblem, input: usize, line: u64) {
        self.refusal.get_or_insert(Refusal { input, line, problem });
        self.is_any = true;
    }

    /// Drops a line of this kind if nothing else waits, and returns whether it did. Call this only
    /// after the input's first case, which has released all that earlier inputs owed.
    pub fn drop_lone(&mut self, doubt: Doubt) -> bool {
        let is_lone = self.count(&[doubt]) == 1 && self.count(&DOUBTS) == 1 && !self.has_refusal();
        if is_lone {
            (self.doubts[doubt as usize].count, self.is_any) = (0, false);
        }
        is_lone
    }

    /// A scout's waiting lines, renumbered for the true stream. The scout's part starts after so many
    /// `lines` of this `input`.
    pub fn after(&self, lines: u64, input: usize) -> Self {
        let mut moved = self.clone();
        moved.doubts.iter_mut().for_each(|doubt| doubt.first += lines);
        if let Some(refusal) = &mut moved.refusal {
            (refusal.input, refusal.line) = (input, refusal.line + lines);
        }
        moved
    }

    /// Counts the lines of one kind as another, now that more is known of them.
    pub fn recount(&mut self, from: Doubt, to: Doubt) {
        let lines = std::mem::take(&mut self.doubts[from as usize]);
        self.doubts[to as usize].add(lines);
    }

    /// Turns each waiting line of these kinds into a missing board that is owed.
    pub fn owe_as_boards(&mut self, doubts: &[Doubt], input: usize) {
        let boards = self.lines(doubts);
        doubts.iter().for_each(|&doubt| self.doubts[doubt as usize].count = 0);
        self.owe(boards, None, input);
    }

    /// Decides what this input's lines mean, given the data that follows them.
    pub fn decide(&mut self, next: Next, input: usize) {
        let empty_rows = DOUBTS.into_iter().filter(|&doubt| may_be_empty_row(doubt, next.layout));
        let empty_rows = empty_rows.map(|doubt| self.doubts[doubt as usize].count).sum();
        let (mut boards, mut refusals) = (Lines::default(), Vec::new());
        for (doubt, lines) in DOUBTS.into_iter().zip(std::mem::take(&mut self.doubts)) {
            match (lines.count > 0).then(|| meaning(doubt, next, empty_rows)) {
                None | Some(Meaning::Spacing) => {}
                Some(Meaning::MissingBoards(each)) => {
                    boards.add(Lines { count: each * lines.count, ..lines })
                }
                Some(Meaning::Fault(problem)) => {
                    refusals.push(Refusal { input, line: lines.first, problem })
                }
            }
        }
        let last = self.refusal.take();
        match refusals.into_iter().min_by_key(|refusal| refusal.line) {
            // The counts do not show which of the boards came before this line, so none is answered.
            Some(first) => self.owe(Lines::default(), Some(first), input),
            None => self.owe(boards, last, input),
        }
    }

    fn owe(&mut self, boards: Lines, refusal: Option<Refusal>, input: usize) {
        if self.owed_refusal.is_some() {
            return;
        }
        if boards.count > 0 {
            let gap = Gap { boards_before: 0, length: 0, input, line: boards.first };
            self.owed.get_or_insert(gap).length += boards.count;
        }
        self.owed_refusal = refusal;
    }

    /// Adds the owed missing boards to `found`, after its first `boards_before` boards, and returns
    /// the owed error if there is one.
    pub fn release(&mut self, boards_before: usize, found: &mut Found) -> Result<(), BatchError> {
        if let Some(owed) = self.owed.take() {
            found.add_gap(Gap { boards_before, ..owed });
        }
        self.is_any = self.refusal.is_some() || self.count(&DOUBTS) > 0;
        let refusal = self.owed_refusal.take();
        refusal.map_or(Ok(()), |it| Err(it.problem.at(it.line).in_input(it.input)))
    }
}
