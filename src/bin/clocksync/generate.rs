//! `clocksync generate`

use std::io::{self, Write};

use anyhow::Result;
use clocksync::{Board, min_presses_flat, solvable_boards};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::format::Format;
use crate::output;

pub const EXAMPLES: &str = "\
Examples:
  clocksync generate 30 --seed 7 --unsolvable 0.2 > cases.txt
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
    /// The format of the cases: the judge's text, or a little-endian u32 each
    #[arg(long, alias = "output", value_name = "FORMAT", default_value = "text")]
    output_format: Format,
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    let fraction = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    fraction.ok_or("expected a number from 0 to 1")
}

pub fn run(args: Args) -> Result<()> {
    output::refuse_binary_on_terminal(args.output_format == Format::Packed, &io::stdout())?;
    output::buffered(output::stdout()?, |out| match args.count {
        Some(count) => {
            let mut dealer = Dealer::new(args.seed, args.unsolvable);
            write_cases(out, args.output_format, count, (0..count).map(|_| dealer.deal()))
        }
        None => {
            write_cases(out, args.output_format, solvable_boards().len() as u64, solvable_boards())
        }
    })
}

/// Deals random boards. It takes only raw words from a fixed generator, so that a seed
/// means the same on every platform and in every release.
struct Dealer {
    random: Pcg64Mcg,
    unsolvable: f64,
    has_pressed_every_switch: bool,
}

impl Dealer {
    fn new(seed: u64, unsolvable: f64) -> Self {
        Self { random: Pcg64Mcg::seed_from_u64(seed), unsolvable, has_pressed_every_switch: false }
    }

    fn deal(&mut self) -> Board {
        let draw = f64::from(self.random.next_u32()) / 2_f64.powi(32);
        if draw < self.unsolvable {
            return self.deal_unsolvable();
        }
        // The first solvable case needs every switch, so even a tiny batch tests them all.
        let mut presses = self.presses();
        if !std::mem::replace(&mut self.has_pressed_every_switch, true) {
            presses = presses.map(|times| times.max(1));
        }
        Board::solved_by(presses)
    }

    fn deal_unsolvable(&mut self) -> Board {
        loop {
            let word = self.random.next_u64();
            let (is_near_miss, clock, turns) =
                (word & 1 == 1, (word >> 1) % 16, 1 + (word >> 5) % 3);
            let board = Board::from_bits(if is_near_miss {
                Board::solved_by(self.presses()).bits() ^ ((turns as u32) << (2 * clock))
            } else {
                (word >> 32) as u32
            });
            if min_presses_flat(board).is_none() {
                return board;
            }
        }
    }

    fn presses(&mut self) -> [u8; 10] {
        let word = self.random.next_u32();
        std::array::from_fn(|switch| (word >> (2 * switch)) as u8 % 4)
    }
}

fn write_cases(
    out: &mut impl Write,
    format: Format,
    count: u64,
    mut boards: impl Iterator<Item = Board>,
) -> io::Result<()> {
    match format {
        Format::Packed => boards.try_for_each(|board| out.write_all(&board.bits().to_le_bytes())),
        Format::Text => {
            writeln!(out, "{count}")?;
            boards.try_for_each(|board| write_line(out, board))
        }
    }
}

/// Writes what `Display` would, without a branch or a call for each hour.
fn write_line(out: &mut impl Write, board: Board) -> io::Result<()> {
    const SPELLINGS: [&[u8; 4]; 4] = [b"12  ", b"3   ", b"6   ", b"9   "];
    let (mut line, mut length) = ([0; 64], 0);
    for clock in 0..16 {
        let turns = (board.bits() >> (2 * clock)) as usize % 4;
        line[length..length + 4].copy_from_slice(SPELLINGS[turns]);
        length += 2 + usize::from(turns == 0);
    }
    line[length - 1] = b'\n';
    out.write_all(&line[..length])
}
