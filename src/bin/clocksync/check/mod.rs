//! `clocksync check`

mod judge;
mod pace;
mod process;
mod program;
mod report;
mod retrial;
mod signals;
mod stderr;
mod stopwatch;
mod suite;

use std::collections::HashMap;
use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use process::Runner;
use report::{Report, Span};
use signals::Signals;
use suite::Case;

use crate::{exit, mistyped, output, progress};

pub const EXAMPLES: &str = "\
Examples:
  clocksync check -- ./my-solution
  clocksync check --all -- python3 examples/embed.py clocksync.bin";

#[derive(clap::Args)]
pub struct Args {
    /// Then give one run every solvable board, and boards of every unsolvable class
    #[arg(long)]
    all: bool,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time limit for each run [default: 10, or 120 with --all]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// A program that reads the judge's format and prints an answer a line, and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

/// The judge never gives more, so a solution may rely on that.
const MOST_CASES: usize = 30;

/// The cases in each run. They vary, as a solution may not rely on one count.
const RUNS: [usize; 6] = [MOST_CASES, 27, 1, TIMED_RUN, 20, 13];

/// This run and that of one case are all random, and show the program's pace.
const TIMED_RUN: usize = 29;

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number above 0")
}

impl Args {
    /// Bad usage that depends on values, which clap cannot state.
    pub fn conflict(&self) -> Option<String> {
        let own_flags = <Self as clap::Args>::augment_args(clap::Command::new("check"));
        mistyped::late_flags(own_flags, &self.command)
    }
}

pub fn run(args: Args) -> Result<()> {
    let signals = Signals::catch()?;
    let limit = args.timeout.unwrap_or(Duration::from_secs(if args.all { 120 } else { 10 }));
    let outcome = check(&Runner { command: &args.command, limit, signals: &signals }, &args);
    signals.obey()?;
    output::print(outcome? + "\n")
}

/// Returns what was shown.
fn check(runner: &Runner, args: &Args) -> Result<String> {
    let cases = suite::small(args.seed, RUNS.iter().sum());
    let bar = bar_of(&cases);
    let (mut before, mut times) = (0, HashMap::new());
    for length in RUNS {
        let span = Span { before, all: cases.len() };
        times.insert(length, time_of(runner, &cases[before..][..length], span, &bar)?);
        before += length;
    }
    bar.finish_and_clear();
    let (time, single) = (times[&TIMED_RUN], times[&1]);
    let foresee = || pace::foresee(suite::everything().count(), (TIMED_RUN, time), single);
    let wait = (time > pace::MEASURABLE).then(foresee).flatten();

    if !args.all {
        let caveat =
            wait.map_or(String::new(), |wait| format!(", but at this pace would take {wait}"));
        return Ok(format!(
            "right on all {} cases; --all tries every solvable board{caveat}",
            cases.len()
        ));
    }
    if let Some(wait) = wait {
        let limit = runner.limit.as_secs_f64();
        exit::say(format!("at this pace, every board will take {wait} (--timeout is {limit})"));
    }
    let cases = Vec::from_iter(suite::everything());
    time_of(runner, &cases, Span { before: 0, all: cases.len() }, &bar_of(&cases))?;
    Ok("right on all 1,048,576 solvable boards, and on boards of all 4,095 unsolvable classes"
        .into())
}

fn bar_of(cases: &[Case]) -> ProgressBar {
    progress::bar(Some(cases.len() as u64), "{wide_bar} {human_pos} of {human_len} cases")
}

/// How long a run takes, or else the report on it.
fn time_of(runner: &Runner, cases: &[Case], span: Span, bar: &ProgressBar) -> Result<Duration> {
    let run = runner.run(cases, bar)?;
    let Some(report) = Report::of(&run, cases, Some(span), runner.limit) else {
        return Ok(run.time);
    };
    let Some(failure) = report.failure else { bail!(report.to_string()) };
    bail!(retrial::complete(report, failure, &cases[..=run.right_answers], runner)?)
}
