//! Says what went wrong in a run.

use std::fmt::{self, Display};
use std::time::Duration;

use super::judge::{self, Ending};
use super::process::Run;
use super::suite::Case;

/// The most characters quoted from a program's output.
const QUOTED: usize = 80;

/// Any output buffer holds the answers to this many cases.
const FEWEST_BUFFERED: usize = 100;

pub const BUFFERED: &str = "if the program buffers its output, a later case may be the cause";

/// Where a run's cases stand among all.
#[derive(Clone, Copy)]
pub struct Span {
    pub before: usize,
    pub all: usize,
}

pub struct Report {
    headline: String,
    details: Vec<(&'static str, String)>,
    /// What befell the first case with no right answer, if it is worth running that case again.
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    WrongAnswer,
    TimeOut,
    /// The program may have lost some answers that were still in its buffer.
    Crash {
        may_have_lost_answers: bool,
    },
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        self.details.iter().try_for_each(|(label, text)| write!(f, "\n  {label:10}{text}"))
    }
}

impl Report {
    /// The report on a run, unless all was right.
    pub fn of(run: &Run, cases: &[Case], span: Option<Span>, limit: Duration) -> Option<Self> {
        let left = &cases[run.right_answers..];
        let at =
            span.map_or(String::new(), |Span { before, all }| match before + run.right_answers {
                answered if left.is_empty() => format!(" after case {answered} of {all}"),
                answered => format!(" at case {} of {all}", answered + 1),
            });
        let unexpected = if left.is_empty() { "extra output" } else { "wrong answer" };
        let (headline, given) = match (&run.ending, run.status) {
            (Some(Ending::Unexpected(line)), _) => (format!("{unexpected}{at}"), Some(line)),
            (Some(Ending::Flooded(line)), _) => (format!("the output floods{at}"), Some(line)),
            (_, None) => (format!("timed out{at} (--timeout is {})", limit.as_secs_f64()), None),
            (_, Some(status)) if !status.success() => {
                (format!("the program failed ({status}){at}"), None)
            }
            (None, _) => (format!("the program ended{at}, but its output stayed open"), None),
            (Some(Ending::Closed { unfinished }), _) if !unfinished.is_empty() => {
                (format!("{unexpected}{at}"), Some(unfinished))
            }
            _ if left.is_empty() => return None,
            _ => (format!("missing answer: the program ended{at}"), None),
        };

        let is_cut = matches!(run.ending, Some(Ending::Flooded(_)));
        let fault = given.and_then(|line| fault_of_format(line, left, is_cut));
        let (case, mut details) = (left.first().filter(|_| fault.is_none()), Vec::new());
        details.extend(case.map(|case| ("board", case.board.to_string())));
        details.extend(case.map(|case| ("expected", judge::answer(case.board))));
        details.extend(given.map(|line| ("given", quote(line))));
        details.extend(case.map(|case| ("tests", case.purpose())));
        let mut may_have_lost_answers = false;
        if left.is_empty() && given.is_some() {
            details.push(("note", format!("the count of cases in this run was {}", cases.len())));
        } else if run.left_input_unread && run.right_answers == 0 && given.is_none() {
            details
                .push(("note", "it seems that the program never read its standard input".into()));
        } else if let Some(status) = run.status.filter(|status| !status.success())
            && given.is_none()
            && left.len() > 1
            // Had the program buffered its output, these few answers would have been lost too.
            && !(1..FEWEST_BUFFERED).contains(&run.right_answers)
        {
            // A signal leaves no time to flush. Most other ends do, so they need more proof.
            match status.code() {
                None => details.push(("note", BUFFERED.into())),
                Some(_) => may_have_lost_answers = true,
            }
        }
        let labels = ["stderr"].into_iter().chain(std::iter::repeat(""));
        details.extend(labels.zip(run.stderr.clone().lines()));
        let headline = fault.map_or(headline, |fault| format!("wrong format{at}: {fault}"));
        let failure = match (given, run.status) {
            (Some(_), _) => Some(Failure::WrongAnswer),
            (None, None) => Some(Failure::TimeOut),
            (None, Some(status)) if status.success() => None,
            (None, Some(_)) => Some(Failure::Crash { may_have_lost_answers }),
        };
        Some(Self { headline, details, failure: case.and(failure) })
    }

    /// Adds a note above the program's own messages.
    pub fn add_note(&mut self, note: &str) {
        let stderr = self.details.iter().take_while(|(label, _)| *label != "stderr").count();
        self.details.insert(stderr, ("note", note.into()));
    }

    /// Leaves out what the case tests, as the fault lies elsewhere.
    pub fn acquit_case(&mut self) {
        self.details.retain(|(label, _)| *label != "tests");
    }

    /// After a time-out, adds the report on the next case `alone`, or else how long that took.
    pub fn add_case_alone(&mut self, alone: Option<Self>, time: Duration) {
        let verdict = if let Some(alone) = alone {
            self.details = alone.details;
            alone.headline
        } else {
            self.details.retain(|(label, _)| matches!(*label, "stderr" | ""));
            let seconds = time.as_secs_f64();
            format!("right in {seconds:.2} s, so the program is slow, or hangs on a later case")
        };
        self.headline += &format!("\n  the next case alone: {verdict}");
    }
}

/// What is wrong with a line that has only right answers. One that `is_cut` lacks its end.
fn fault_of_format(line: &[u8], cases: &[Case], is_cut: bool) -> Option<&'static str> {
    let marks = [&b"\xEF\xBB\xBF"[..], b"\xFF\xFE", b"\xFE\xFF"];
    let after_mark = marks.iter().find_map(|mark| line.strip_prefix(*mark));
    // NULs are the other halves of UTF-16.
    let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || b",;[]\0".contains(byte);
    let given =
        Vec::from_iter(after_mark.unwrap_or(line).iter().filter(|it| !is_filler(it)).copied());
    let all = String::from_iter(cases.iter().map(|case| judge::answer(case.board))).into_bytes();
    if given.len() > 2 && (all == given || (is_cut && all.starts_with(&given))) {
        Some("right answers on one line, expected a line each")
    } else {
        let is_right = judge::answer(cases.first()?.board).as_bytes() == given;
        after_mark.filter(|_| is_right).and(Some("a byte-order mark stands before a right answer"))
    }
}

fn quote(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let start = String::from_iter(text.chars().take(QUOTED));
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
