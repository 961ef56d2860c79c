//! `clocksync solve`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Result, bail};
use clocksync::{Layout, Solver, StreamError};

use crate::destination::Destination;
use crate::format::Format;
use crate::reading::Reading;
use crate::{exit, input};

pub const EXAMPLES: &str = "\
Examples:
  clocksync solve cases.txt more.csv
  clocksync solve --append boards.csv -o boards.csv
  clocksync solve --append mon.csv tue.csv -o week.csv
  clocksync solve --table flat --input-format packed --output-format packed boards.bin > answers.bin";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub cases: input::Args,
    /// The format of the answers: a line each, or an i8 each
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output_format: Format,
    /// The file to write, whole or not at all; with --append it may be the input [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the inputs back as one table, with the answers in the column `presses`; each needs a header
    #[arg(long)]
    append: bool,
    /// Let --append replace a column `presses` even when -o names the input
    #[arg(long, requires = "append")]
    replace: bool,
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
        (self.append && is_packed).then_some("--append reads and writes text, not a packed format")
    }

    /// Only one input's own table, with its answers, may take that input's place.
    fn refuse_to_lose_boards(&self, replaced_input: Option<&Path>) -> Result<()> {
        match replaced_input {
            Some(input) if !self.append => bail!(
                "-o names the input {input:?}, whose boards would be replaced by bare answers; \
                 write to another file, or add --append to keep them"
            ),
            Some(input) if self.cases.files.len() > 1 => bail!(
                "-o names the input {input:?}, which would gain the other inputs' rows at each run; \
                 write to another file"
            ),
            _ => Ok(()),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let out = Destination::open(args.output.as_deref(), args.output_format == Format::Packed)?;
    let replaced_input = out.replaced().and_then(|file| args.cases.same_as(&file));
    args.refuse_to_lose_boards(replaced_input)?;
    if let Destination::Stream(file) = &out {
        args.cases.refuse_to_read_back(file)?;
    }
    let layout = match args.table {
        #[cfg(feature = "phf")]
        Table::Phf => Layout::Phf,
        Table::Flat => Layout::Flat,
    };
    let solver = Solver::new()
        .table(layout)
        .input(args.cases.input_format.into())
        .output(args.output_format.into())
        .append(args.append)
        .replace(args.replace || replaced_input.is_none());
    let threads = args.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let solver = threads.map_or(solver, |threads| solver.threads(threads));
    solve(&solver, &args.cases, &out)?;
    out.commit()
}

fn solve(solver: &Solver, inputs: &input::Args, out: &Destination) -> Result<()> {
    let reading = Reading::new(inputs, out.file());
    let files = inputs.open_in_turn().inspect(|file| file.iter().for_each(|it| reading.start(it)));
    // Another thread may be blocked on a co-process that is itself waiting for an answer. None waits
    // for a whole file, which must be dropped to leave nothing behind.
    let exit_at_once = |input, error: &StreamError| {
        if let Destination::Stream(_) = out {
            reading.clear();
            process::exit(exit::report(inputs.name_for(input, error).as_deref(), error).into());
        }
    };
    let solved =
        solver.solve_files(files, out.file(), |bytes| reading.advance(bytes), exit_at_once);
    solved.map(drop).map_err(|error| inputs.blame(error))
}
