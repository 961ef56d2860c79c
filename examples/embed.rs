//! Answers a board a line, with none of the crate's features. A count may come first.
//!
//!     cargo run --example embed --no-default-features < examples/sample.txt

use std::error::Error;
use std::io;

use clocksync::{Board, min_presses};

fn main() -> Result<(), Box<dyn Error>> {
    for (nth, line) in io::stdin().lines().enumerate() {
        let line = line?;
        if nth > 0 || line.trim().parse::<u64>().is_err() {
            println!("{}", min_presses(line.parse::<Board>()?).map_or(-1, i16::from));
        }
    }
    Ok(())
}
