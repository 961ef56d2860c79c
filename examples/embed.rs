//! Answers a board a line, with none of the crate's features. A count may come first, and blank
//! lines are skipped.
//!
//!     cargo run --example embed --no-default-features < examples/sample.txt

use std::error::Error;
use std::io;

use clocksync::{Board, min_presses};

fn main() -> Result<(), Box<dyn Error>> {
    let lines =
        io::stdin().lines().filter(|line| !line.as_ref().is_ok_and(|it| it.trim().is_empty()));
    for (nth, line) in lines.enumerate() {
        let line = line?;
        if nth > 0 || line.trim().parse::<u64>().is_err() {
            println!("{}", min_presses(line.parse::<Board>()?).map_or(-1, i16::from));
        }
    }
    Ok(())
}
