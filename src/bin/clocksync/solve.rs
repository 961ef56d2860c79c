//! `clocksync solve`

use std::io::Write;
use std::num::NonZeroUsize;
use std::process;

use anyhow::Result;
use clocksync::{Layout, Solver, StreamError, Summary};
use indicatif::ProgressBar;

use crate::format::Format;
use crate::input::{self, Input};
use crate::{exit, output, progress};

pub const EXAMPLES: &str = "\
Examples:
  clocksync solve cases.txt more.csv
  clocksync solve --append boards.csv > answered.csv
  clocksync solve --table flat --input-format packed --output-format packed boards.bin > answers.bin";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub cases: input::Args,
    /// The format of the answers: a line each, or an i8 each
    #[arg(long, alias = "output", value_name = "FORMAT", default_value = "text")]
    output_format: Format,
    /// Write the input back, with the answers in one more column; it needs a header
    #[arg(long)]
    append: bool,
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
    let mut out = output::stdout()?;
    output::refuse_binary_on_terminal(args.output_format == Format::Packed, &out)?;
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
    let solver = args.threads.map_or(solver, |threads| solver.threads(threads));
    args.cases.for_each(|input| solve(&solver, input, &mut out))
}

fn solve(
    solver: &Solver,
    mut input: Input,
    out: impl Write + Send,
) -> Result<Summary, StreamError> {
    let bar = progress::of_input(&input);
    if input.length().is_some() {
        let advance = |bytes| bar.iter().for_each(|bar| progress::advance(bar, bytes));
        return solver.solve_file(&input.file, out, advance);
    }
    // Another thread may be blocked on a co-process that is itself waiting for an answer.
    let name = input.name.clone();
    let exit_at_once = |error: &StreamError| {
        bar.iter().for_each(ProgressBar::finish_and_clear);
        process::exit(exit::report(name.for_error(error), error).into());
    };
    input.bar.clone_from(&bar);
    solver.solve_reporting(input, out, exit_at_once)
}
