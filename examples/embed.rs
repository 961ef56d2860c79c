//! Answers a board a line, with none of the crate's features.
//!
//!     tail -n +2 examples/sample.txt | cargo run --example embed --no-default-features

use std::error::Error;
use std::io;

use clocksync::{Board, min_presses};

fn main() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let board: Board = line?.parse()?;
        println!("{}", min_presses(board).map_or(-1, i16::from));
    }
    Ok(())
}
