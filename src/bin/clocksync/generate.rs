//! `clocksync generate`

use anyhow::Result;
use clocksync::{min_presses_flat, solvable_boards};

use crate::dealer::Dealer;
use crate::format::Format;
use crate::{cases, output};

pub const EXAMPLES: &str = "\
Examples:
  clocksync generate 30 --seed 7 --unsolvable 0.2 > cases.txt
  clocksync generate 5 --presses 12
  clocksync generate --all --output-format packed > boards.bin";

#[derive(clap::Args)]
pub struct Args {
    /// How many random cases to make
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    count: Option<u64>,
    /// List each of the 1,048,576 solvable boards once
    #[arg(long)]
    all: bool,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The chance, from 0 to 1, that a case has no solution; half of those are one clock off
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0, value_parser = fraction)]
    #[arg(conflicts_with = "all")]
    unsolvable: f64,
    /// Make only boards whose answer is N, from 0 to 30
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=30))]
    #[arg(conflicts_with_all = ["all", "unsolvable"])]
    presses: Option<u8>,
    /// The format of the cases: the judge's text, or a little-endian u32 each
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output_format: Format,
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    let fraction = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    fraction.ok_or("expected a number from 0 to 1")
}

pub fn run(args: Args) -> Result<()> {
    let (out, format) = (output::stdout()?, args.output_format);
    output::refuse_binary_on_terminal(format == Format::Packed, &out)?;
    let mut dealer = Dealer::new(args.seed, args.unsolvable);
    output::buffered(out, |out| match (args.count, args.presses) {
        (None, _) => cases::write(out, format, solvable_boards().len() as u64, solvable_boards()),
        (Some(count), None) => cases::write(out, format, count, (0..count).map(|_| dealer.deal())),
        (Some(count), presses) => {
            let fitting = solvable_boards().filter(|&board| min_presses_flat(board) == presses);
            let fitting = Vec::from_iter(fitting);
            cases::write(out, format, count, (0..count).map(|_| dealer.choose(&fitting)))
        }
    })
}
