//! Packs hours into boards, a block at a time.

use clocksync::Board;

use crate::values::{Array, FillBoards, FillHours};

/// Rows that are read together: a page of each column of bytes.
pub const BLOCK: usize = 4096;

/// Takes one array with 16 hours a board, or a column for each clock. In columns, a row that is
/// `missing` may hold anything, and so gives any board.
pub fn from_hours<'a>(arrays: &'a [Array], missing: &'a [bool]) -> FillBoards<'a> {
    match arrays {
        [rows] => from_rows(rows.hours()),
        columns => from_columns(columns.iter().map(Array::hours).collect(), missing),
    }
}

fn from_rows(mut fill: FillHours) -> FillBoards {
    let mut hours = [[0; 16]; BLOCK];
    Box::new(move |boards| {
        fill(hours[..boards.len()].as_flattened_mut());
        let packed = hours.iter().map_while(|&hours| Board::from_hours(hours).ok());
        boards.iter_mut().zip(packed).map(|(place, board)| *place = board).count()
    })
}

/// Every step works on bytes and has no branch, so that it is vectorised.
fn from_columns<'a>(mut columns: Vec<FillHours<'a>>, missing: &'a [bool]) -> FillBoards<'a> {
    let mut missing = missing.chunks(BLOCK);
    Box::new(move |boards| {
        // A board's four bytes each have a plane.
        let (mut planes, mut is_bad, mut hours) = ([[0; BLOCK]; 4], [false; BLOCK], [0; BLOCK]);
        let hours = &mut hours[..boards.len()];
        for (clock, fill) in columns.iter_mut().enumerate().rev() {
            fill(hours);
            for ((&hour, byte), is_bad) in hours.iter().zip(&mut planes[clock / 4]).zip(&mut is_bad)
            {
                // As 3 is -1 mod 4, the quarter turns are minus the hour.
                let turns = hour.wrapping_neg() % 4;
                *is_bad |= (hour != 3 * turns) & (hour != 12);
                *byte = 4 * *byte + turns;
            }
        }
        let [a, b, c, d] = &planes;
        for (row, board) in boards.iter_mut().take(BLOCK).enumerate() {
            *board = Board::from_bits(u32::from_le_bytes([a[row], b[row], c[row], d[row]]));
        }
        for (is_bad, is_missing) in is_bad.iter_mut().zip(missing.next().unwrap_or_default()) {
            *is_bad &= !is_missing;
        }
        let has_bad = is_bad != [false; BLOCK];
        has_bad.then(|| is_bad.iter().position(|&is_bad| is_bad)).flatten().unwrap_or(boards.len())
    })
}
