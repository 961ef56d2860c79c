//! Writes cases.

use std::io::{self, Write};

use clocksync::Board;

use crate::format::Format;

pub fn write(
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
