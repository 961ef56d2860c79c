//! `clocksync solve`

use std::num::NonZeroUsize;
use std::{io, process};

use anyhow::Result;
use clocksync::{Layout, Solver, StreamError};
use indicatif::ProgressBar;

use crate::format::Format;
use crate::progress::Watched;
use crate::{exit, input, output};

pub const EXAMPLES: &str = "\
Examples:
  clocksync solve cases.txt
  clocksync solve --table flat --input packed --output packed boards.bin > answers.bin";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cases: input::Args,
    /// The format of the answers: a line each, or an i8 each
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// The table to answer from; flat is faster
    #[arg(long, value_enum, default_value_t)]
    table: Table,
    /// The most threads to use on a large input [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Table {
    #[cfg(feature = "phf")]
    #[default]
    Phf,
    #[cfg_attr(not(feature = "phf"), default)]
    Flat,
}

pub fn run(args: Args) -> Result<()> {
    output::refuse_binary_on_terminal(args.output == Format::Packed, &io::stdout())?;
    let layout = match args.table {
        #[cfg(feature = "phf")]
        Table::Phf => Layout::Phf,
        Table::Flat => Layout::Flat,
    };
    let solver =
        Solver::new().table(layout).input(args.cases.input.into()).output(args.output.into());
    let solver = args.threads.map_or(solver, |threads| solver.threads(threads));

    let cases = Watched::new(args.cases.open()?);
    let bar = cases.bar.clone();
    let clear_bar = || bar.iter().for_each(ProgressBar::finish_and_clear);
    // Another thread may be blocked on a co-process that is itself waiting for an answer.
    let exit_at_once = |error: &StreamError| {
        clear_bar();
        process::exit(exit::report(error).into());
    };
    let summary = solver.solve_reporting(cases, io::stdout(), exit_at_once)?;
    clear_bar();
    input::warn_of_ignored_text(summary);
    Ok(())
}
