//! `clocksync export`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clocksync::{Layout, Table, TableFile};

use crate::destination::Destination;
use crate::output;

pub const EXAMPLES: &str = "\
Examples:
  clocksync export --format bin -o clocksync.bin
  clocksync export --format csv | head";

#[derive(clap::Args)]
pub struct Args {
    /// What to write
    #[arg(long)]
    format: Format,
    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The flat table, with a header and a checksum
    Bin,
    /// Every solvable board and its answer
    Csv,
    /// A C and C++ header with the table and its lookup
    C,
}

pub fn run(args: Args) -> Result<()> {
    let destination = Destination::open(args.output.as_deref(), args.format == Format::Bin)?;
    output::buffered(destination.file(), |out| match args.format {
        Format::Bin => TableFile::built_in().write(out),
        Format::Csv => write_csv(out),
        Format::C => write_c(out),
    })?;
    destination.commit()
}

fn write_csv(out: &mut impl Write) -> io::Result<()> {
    let mut entries = Vec::from_iter(Layout::Flat.entries());
    entries.sort_unstable();
    writeln!(out, "board,c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15,presses")?;
    entries.into_iter().try_for_each(|(board, presses)| {
        write!(out, "{}", board.bits())?;
        board.hours().iter().try_for_each(|hour| write!(out, ",{hour}"))?;
        writeln!(out, ",{presses}")
    })
}

fn write_c(out: &mut impl Write) -> io::Result<()> {
    let (head, tail) = include_str!("header.h").split_once("0 /* entries */").expect("a gap");
    writeln!(out, "/* Made by clocksync {} export. */\n", env!("CARGO_PKG_VERSION"))?;
    write!(out, "{head}")?;
    for row in TableFile::built_in().words().chunks(8) {
        writeln!(out)?;
        row.iter().try_for_each(|word| write!(out, "{word:#x},"))?;
    }
    write!(out, "\n{tail}")
}
