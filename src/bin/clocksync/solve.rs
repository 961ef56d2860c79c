//! `clocksync solve`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process;

use anyhow::Result;
use clocksync::{Layout, Solver, StreamError, Summary};
use indicatif::ProgressBar;

use crate::destination::Destination;
use crate::format::Format;
use crate::input::{self, Input};
use crate::{exit, progress};

pub const EXAMPLES: &str = "\
Examples:
  clocksync solve cases.txt more.csv
  clocksync solve --append boards.csv -o boards.csv
  clocksync solve --table flat --input-format packed --output-format packed boards.bin > answers.bin";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub cases: input::Args,
    /// The format of the answers: a line each, or an i8 each
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output_format: Format,
    // There is no `--output`. That once named a format, and an old script must not write a stray file.
    /// The file to write, whole or not at all; it may be the input [default: standard output]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the input back, with the answers in the column `presses`; it needs a header
    #[arg(long)]
    append: bool,
    /// The table to answer from; flat is faster
    #[arg(long, value_enum, default_value_t)]
    table: Table,
    /// The most threads to use on a large input, up to 256 [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Table {
    #[cfg(feature = "phf")]
    #[default]
    Phf,
    #[cfg_attr(not(feature = "phf"), default)]
    Flat,
}

impl Args {
    /// Bad usage that depends on values, which clap cannot state.
    pub fn conflict(&self) -> Option<&'static str> {
        let is_packed = [self.cases.input_format, self.output_format].contains(&Format::Packed);
        match self.append {
            true if is_packed => Some("--append reads and writes text, not a packed format"),
            true if self.cases.files.len() > 1 => {
                Some("--append writes one table, so it takes one file")
            }
            _ => None,
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let out = Destination::open(args.output.as_deref(), args.output_format == Format::Packed)?;
    let layout = match args.table {
        #[cfg(feature = "phf")]
        Table::Phf => Layout::Phf,
        Table::Flat => Layout::Flat,
    };
    let solver = Solver::new()
        .table(layout)
        .input(args.cases.input_format.into())
        .output(args.output_format.into())
        .append(args.append);
    let threads = args.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let solver = threads.map_or(solver, |threads| solver.threads(threads));
    args.cases.for_each(out.file(), |input| solve(&solver, input, &out))?;
    out.commit()
}

fn solve(solver: &Solver, mut input: Input, out: &Destination) -> Result<Summary, StreamError> {
    let bar = input.progress(out.file());
    if input.length.is_some() {
        let advance = |bytes| bar.iter().for_each(|bar| progress::advance(bar, bytes));
        return solver.solve_file(&input.file, out.file(), advance);
    }
    // Another thread may be blocked on a co-process that is itself waiting for an answer. None waits
    // for a whole file, which must be dropped to leave nothing behind.
    let name = input.name.clone();
    let exit_at_once = |error: &StreamError| {
        if let Destination::Stream(_) = out {
            bar.iter().for_each(ProgressBar::finish_and_clear);
            process::exit(exit::report(name.for_error(error), error).into());
        }
    };
    input.bar.clone_from(&bar);
    solver.solve_reporting(input, out.file(), exit_at_once)
}
