//! `clocksync explain`

mod json;
mod prose;

use std::io::Write;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clocksync::read_files;

use crate::{input, output};

pub const EXAMPLES: &str = "\
Examples:
  echo 12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6 | clocksync explain
  clocksync explain --json cases.txt";

/// The cases whose text is written at once.
const BLOCK: usize = 512;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub cases: input::Args,
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let out = output::stdout()?;
    let coloured = !args.json && AutoStream::choice(&out) != ColorChoice::Never;
    // On Windows this stream turns the console's escapes on. Plain text passes straight through.
    let mut out = if coloured { AutoStream::auto(out) } else { AutoStream::always_ansi(out) };
    let (mut text, mut case) = (Vec::new(), 0);
    args.cases.refuse_to_read_back(&output::stdout_file()?)?;
    let read = read_files(args.cases.open_in_turn(), args.cases.input_format.into(), |boards| {
        for boards in boards.chunks(BLOCK) {
            text.clear();
            for &board in boards {
                case += 1;
                if args.json {
                    json::write(&mut text, board);
                } else {
                    prose::write(&mut text, case, board, coloured)?;
                }
            }
            out.write_all(&text)?;
        }
        // A person or a co-process may be waiting.
        out.flush()
    });
    read.map(drop).map_err(|error| args.cases.blame(error))
}
