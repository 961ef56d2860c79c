//! Runs a failed case again, to learn whether that board is at fault, and to find an input that shows it.

use anyhow::Result;
use indicatif::ProgressBar;

use super::MOST_CASES;
use super::process::Runner;
use super::report::{BUFFERED, Failure, Report};
use super::suite::Case;

const LEFT_OVER: &str =
    "this board alone gets the right answer: something may be left over from an earlier case";
const RIGHT_ALONE: &str = "this board alone gets the right answer";
const NOT_AGAIN: &str =
    "The program did not fail again, on this board alone or on its run up to it.";

/// The whole report on a failure at the last of these `cases`, which are its run up to there.
pub fn complete(
    mut report: Report,
    failure: Failure,
    cases: &[Case],
    runner: &Runner,
) -> Result<String> {
    let run = |cases| runner.run(cases, &ProgressBar::hidden());
    let [case, latest] = [1, MOST_CASES].map(|most| &cases[cases.len().saturating_sub(most)..]);
    let alone = run(case)?;
    let (is_right_alone, verdict) =
        (alone.right_answers == 1, Report::of(&alone, case, None, runner.limit));
    match failure {
        Failure::WrongAnswer if is_right_alone => {
            report.acquit_case();
            report.add_note(if cases.len() > 1 { LEFT_OVER } else { RIGHT_ALONE });
        }
        Failure::Crash { may_have_lost_answers: true } if verdict.is_none() => {
            report.add_note(BUFFERED)
        }
        Failure::TimeOut => report.add_case_alone(verdict, alone.time),
        Failure::WrongAnswer | Failure::Crash { .. } => {}
    }
    Ok(if !is_right_alone {
        with_input(&report, case)
    } else if failure == Failure::TimeOut {
        // More cases would only make the user wait out the limit again.
        report.to_string()
    } else if latest.len() > 1 && run(latest)?.right_answers < latest.len() {
        with_input(&report, latest)
    } else {
        format!("{report}\n{NOT_AGAIN}")
    })
}

/// The input is not indented, so that it can be pasted.
fn with_input(report: &Report, cases: &[Case]) -> String {
    let boards = String::from_iter(cases.iter().map(|case| format!("\n{}", case.board)));
    format!("{report}\nThe program fails on this input:\n{}{boards}", cases.len())
}
