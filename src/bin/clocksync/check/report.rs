//! Says what went wrong in a run.

use std::time::Duration;

use super::judge::{self, Ending};
use super::process::Run;
use super::suite::Case;

/// The most characters quoted from a program.
const QUOTED: usize = 80;

/// The report on a run, unless all was right.
pub fn failure(run: &Run, cases: &[Case], limit: Duration) -> Option<String> {
    let (case, total) = (cases.get(run.right_answers), cases.len());
    let so_far = format!("after {} of {total} answers", run.right_answers);
    let unexpected = if case.is_some() { "wrong answer" } else { "extra output" };
    let (headline, given) = match (&run.ending, run.status) {
        (Some(Ending::Unexpected(line)), _) => (format!("{unexpected} {so_far}"), Some(line)),
        (Some(Ending::Flooded(line)), _) => (format!("the output floods {so_far}"), Some(line)),
        (_, None) => (format!("timed out {so_far} (--timeout is {})", limit.as_secs_f64()), None),
        (_, Some(status)) if !status.success() => {
            (format!("the program failed ({status}) {so_far}"), None)
        }
        (None, _) => (format!("the program ended {so_far}, but its output stayed open"), None),
        (Some(Ending::Closed { unfinished }), _) if !unfinished.is_empty() => {
            (format!("{unexpected} {so_far}"), Some(unfinished))
        }
        _ if case.is_some() => (format!("missing answer: the program ended {so_far}"), None),
        _ => return None,
    };

    let mut details = Vec::new();
    if let Some(case) = case {
        details.push(("board", case.board.to_string()));
        details.push(("expected", judge::answer(case.board)));
    }
    details.extend(given.map(|line| ("given", quote(line))));
    details.extend(case.map(|case| ("tests", case.purpose())));
    if run.left_input_unread {
        details.push(("note", "the program never read its standard input".into()));
    } else if given.is_none() && case.is_some() {
        details.push((
            "note",
            "if the program buffers its output, a later case may be the cause".into(),
        ));
    }
    // The last line of a crash report tends to name the cause.
    let last_error = run.errors.trim_ascii().rsplit(|&byte| byte == b'\n').next();
    details.extend(last_error.filter(|line| !line.is_empty()).map(|line| ("stderr", quote(line))));
    let lines = details.iter().map(|(label, text)| format!("\n  {label:10}{text}"));
    Some(headline + &String::from_iter(lines))
}

fn quote(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let start = String::from_iter(text.chars().take(QUOTED));
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
