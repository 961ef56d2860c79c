//! The lines that wait for data to follow. They are counted and not kept, so any number may wait.
//!
//! At the end of an input they become what they would be before more of its own data. The next
//! input inherits that, and its first data releases it.

use super::rules::{Doubt, Meaning, Next, meaning};
use crate::read::{BatchError, Found, Gap, TextProblem};

const DOUBTS: [Doubt; 8] = [
    Doubt::Null,
    Doubt::NullInList,
    Doubt::ListOfNulls,
    Doubt::EmptyCells,
    Doubt::FewEmptyCells,
    Doubt::PrintedEmptyCells,
    Doubt::Blank,
    Doubt::Spaces,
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

    pub fn count(&self, doubts: &[Doubt]) -> u64 {
        doubts.iter().map(|&doubt| self.doubts[doubt as usize].count).sum()
    }

    /// The line of the first that has one of these doubts.
    pub fn first_line(&self, doubts: &[Doubt]) -> u64 {
        let mut all = Lines::default();
        doubts.iter().for_each(|&doubt| all.add(self.doubts[doubt as usize]));
        all.first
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

    /// Counts the lines of one kind as another, now that more is known of them.
    pub fn recount(&mut self, from: Doubt, to: Doubt) {
        let lines = std::mem::take(&mut self.doubts[from as usize]);
        self.doubts[to as usize].add(lines);
    }

    /// Owes so many missing boards, and forgets the lines of these kinds.
    pub fn owe_as_boards(&mut self, doubts: &[Doubt], input: usize) {
        let (count, line) = (self.count(doubts), self.first_line(doubts));
        doubts.iter().for_each(|&doubt| self.doubts[doubt as usize].count = 0);
        self.owe(Lines { count, first: line }, None, input);
    }

    /// Decides what this input's lines mean, given the data that follows them.
    pub fn decide(&mut self, next: Next, input: usize) {
        let empty_rows = self.count(&[Doubt::EmptyCells, Doubt::FewEmptyCells]);
        let (mut boards, mut refusals) = (Lines::default(), Vec::new());
        for (doubt, lines) in DOUBTS.into_iter().zip(std::mem::take(&mut self.doubts)) {
            match (lines.count > 0).then(|| meaning(doubt, next, empty_rows)) {
                None | Some(Meaning::Spacing) => {}
                Some(Meaning::MissingBoards) => boards.add(lines),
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

    /// Adds the missing boards that are owed after so many of the boards found, and gives any error.
    pub fn release(&mut self, boards_before: usize, found: &mut Found) -> Result<(), BatchError> {
        if let Some(owed) = self.owed.take() {
            found.add_gap(Gap { boards_before, ..owed });
        }
        self.is_any = self.refusal.is_some() || self.count(&DOUBTS) > 0;
        let refusal = self.owed_refusal.take();
        refusal.map_or(Ok(()), |it| Err(it.problem.at(it.line).in_input(it.input)))
    }
}
