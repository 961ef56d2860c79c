//! Says what went wrong in a run.

use std::fmt::{self, Display};
use std::time::Duration;

use super::judge::{self, Ending};
use super::process::Run;
use super::suite::Case;

/// The most characters quoted from a program's output.
const QUOTED: usize = 80;

pub struct Report {
    headline: String,
    details: Vec<(&'static str, String)>,
    /// After a time-out, the first case with no answer.
    pub suspect: Option<Case>,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        self.details.iter().try_for_each(|(label, text)| write!(f, "\n  {label:10}{text}"))
    }
}

impl Report {
    /// The report on a run, unless all was right.
    pub fn of(run: &Run, cases: &[Case], limit: Duration) -> Option<Self> {
        let (left, mut suspect) = (&cases[run.right_answers..], None);
        let so_far = format!("after {} of {} answers", run.right_answers, cases.len());
        let unexpected = if left.is_empty() { "extra output" } else { "wrong answer" };
        let (headline, given) = match (&run.ending, run.status) {
            (Some(Ending::Unexpected(line)), _) => (format!("{unexpected} {so_far}"), Some(line)),
            (Some(Ending::Flooded(line)), _) => (format!("the output floods {so_far}"), Some(line)),
            (_, None) => {
                suspect = left.first().copied();
                (format!("timed out {so_far} (--timeout is {})", limit.as_secs_f64()), None)
            }
            (_, Some(status)) if !status.success() => {
                (format!("the program failed ({status}) {so_far}"), None)
            }
            (None, _) => (format!("the program ended {so_far}, but its output stayed open"), None),
            (Some(Ending::Closed { unfinished }), _) if !unfinished.is_empty() => {
                (format!("{unexpected} {so_far}"), Some(unfinished))
            }
            _ if left.is_empty() => return None,
            _ => (format!("missing answer: the program ended {so_far}"), None),
        };

        let is_cut = matches!(run.ending, Some(Ending::Flooded(_)));
        let fault = given.and_then(|line| fault_of_format(line, left, is_cut));
        let (case, mut details) = (left.first().filter(|_| fault.is_none()), Vec::new());
        details.extend(case.map(|case| ("board", case.board.to_string())));
        details.extend(case.map(|case| ("expected", judge::answer(case.board))));
        details.extend(given.map(|line| ("given", quote(line))));
        details.extend(case.map(|case| ("tests", case.purpose())));
        if run.left_input_unread && run.right_answers == 0 && given.is_none() {
            details
                .push(("note", "it seems that the program never read its standard input".into()));
        } else if given.is_none() && suspect.is_none() && left.len() > 1 {
            let note = "if the program buffers its output, a later case may be the cause";
            details.push(("note", note.into()));
        }
        let labels = ["stderr"].into_iter().chain(std::iter::repeat(""));
        details.extend(labels.zip(run.errors.clone().lines()));
        let headline = fault.map_or(headline, |fault| format!("wrong format {so_far}: {fault}"));
        Some(Self { headline, details, suspect })
    }

    /// Adds what the run of the suspect alone has shown.
    pub fn add_retrial(&mut self, alone: Option<Self>, time: Duration) {
        let verdict = if let Some(alone) = alone {
            self.details = alone.details;
            alone.headline.replace(" after 0 of 1 answers", "")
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
