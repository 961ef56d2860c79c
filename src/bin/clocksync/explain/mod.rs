//! `clocksync explain`

mod prose;

use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clocksync::{Board, Witness, min_presses, press_vector, read_files, witness};

use crate::{input, output};

pub const EXAMPLES: &str = "\
Examples:
  echo 12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6 | clocksync explain
  clocksync explain --json cases.txt";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cases: input::Args,
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let out = output::stdout()?;
    let coloured = !args.json && AutoStream::choice(&out) != ColorChoice::Never;
    // On Windows this stream turns the console's escapes on. Plain text passes straight through.
    let out = if coloured { AutoStream::auto(out) } else { AutoStream::always_ansi(out) };
    let mut out = BufWriter::new(out);
    let mut case = 0;
    args.cases.refuse_to_read_back(&output::stdout_file()?)?;
    let read = read_files(args.cases.open_in_turn(), args.cases.input_format.into(), |boards| {
        for &board in boards {
            case += 1;
            if args.json {
                write_json(&mut out, board)?;
            } else {
                prose::write(&mut out, case, board, coloured)?;
            }
        }
        // A person or a co-process may be waiting.
        out.flush()
    });
    read.map(drop).map_err(|error| args.cases.blame(error))
}

fn write_json(out: &mut impl Write, board: Board) -> io::Result<()> {
    fn list<const N: usize>(numbers: [u8; N]) -> String {
        format!("[{}]", numbers.map(|number| number.to_string()).join(","))
    }
    let or_null = |value: Option<String>| value.unwrap_or_else(|| "null".into());
    writeln!(
        out,
        r#"{{"board":{},"presses":{},"switches":{},"witness":{}}}"#,
        list(board.hours()),
        or_null(min_presses(board).map(|presses| presses.to_string())),
        or_null(press_vector(board).map(list)),
        or_null(witness(board).map(Witness::weights).map(list)),
    )
}
