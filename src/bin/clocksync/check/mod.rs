//! `clocksync check`

mod judge;
mod process;
mod report;
mod suite;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::{output, progress};

pub const EXAMPLES: &str = "\
Examples:
  clocksync check -- ./my-solution
  clocksync check --all -- python3 examples/embed.py clocksync.bin";

#[derive(clap::Args)]
pub struct Args {
    /// Give one run every solvable board too, and boards of every unsolvable class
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

/// The judge never gives more, so a solution may rely on it.
const CASES_A_RUN: usize = 30;

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number above 0")
}

pub fn run(args: Args) -> Result<()> {
    let mut cases = suite::small(args.seed);
    if args.all {
        cases.extend(suite::everything());
    }
    let (cases_a_run, default_limit) =
        if args.all { (cases.len(), 120) } else { (CASES_A_RUN, 10) };
    let limit = args.timeout.unwrap_or(Duration::from_secs(default_limit));

    process::note_interrupts()?;
    let bar =
        progress::bar(Some(cases.len() as u64), "{wide_bar} {human_pos} of {human_len} cases");
    for cases in cases.chunks(cases_a_run) {
        let run = process::run(&args.command, cases, limit, &bar)?;
        if let Some(failure) = report::failure(&run, cases, limit) {
            bail!(failure);
        }
    }
    bar.finish_and_clear();
    output::print(if args.all {
        "right on all 1,048,576 solvable boards, and on boards of all 4,095 unsolvable classes\n"
            .into()
    } else {
        format!("right on all {} cases; --all tries every solvable board\n", cases.len())
    })
}
