//! `clocksync verify`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clocksync::{Layout, Table, TableFile, verify, verify_exhaustive};

use crate::{input, output, progress};

pub const EXAMPLES: &str = "\
Examples:
  clocksync verify
  clocksync verify --exhaustive clocksync.bin";

#[derive(clap::Args)]
pub struct Args {
    /// A table from `export --format bin`, or - for standard input [default: the built-in tables]
    pub table_file: Option<PathBuf>,
    /// Also look up all 2^32 boards, on every core
    #[arg(long)]
    exhaustive: bool,
}

const PROVED: &str = "\
\x20 right: every entry has the fewest presses, by a solver that uses no table
  complete: each of the 1,048,576 solvable boards is listed once, and is found
  Algospot's: the answers have format 1's known checksum, whatever this build's wiring
  sampled: 64 boards from each of the 4,095 unsolvable classes have no answer
";

const PROVED_EXHAUSTIVELY: &str =
    "  exhaustive: the lookups of all 4,294,967,296 boards agree with that solver\n";

pub fn run(args: Args) -> Result<()> {
    let report = if let Some(path) = &args.table_file {
        let name = format!("{path:?}");
        let input = input::open(path, "an exported table")?;
        let table = TableFile::read(input).with_context(|| name.clone())?;
        prove(&name, &table, args.exhaustive)?
    } else {
        let reports = [
            #[cfg(feature = "phf")]
            prove("the phf map", &Layout::Phf, args.exhaustive)?,
            prove("the flat table", &Layout::Flat, args.exhaustive)?,
        ];
        reports.concat()
    };
    // Only now, or a closed pipe could end the run with status 0 ahead of a fault.
    output::print(report)
}

/// Returns what was proved.
fn prove(name: &str, table: &(impl Table + Sync), exhaustive: bool) -> Result<String> {
    let (outcome, more) = if exhaustive {
        let bar = progress::bar(Some(1 << 32), "{prefix} {wide_bar} {percent}%, {eta} left");
        bar.set_prefix(name.to_owned());
        (verify_exhaustive(table, |boards| progress::advance(&bar, boards)), PROVED_EXHAUSTIVELY)
    } else {
        (verify(table), "")
    };
    outcome.with_context(|| format!("{name} is wrong"))?;
    Ok(format!("{name} is\n{PROVED}{more}"))
}
