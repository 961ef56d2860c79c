//! A case explained for a person.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use clocksync::{Board, SWITCHES, Witness, press_vector, witness};

use crate::words::{list, times};

const HEADING: Style = Style::new().bold();
const AT_TWELVE: Style = AnsiColor::Green.on_default();
const OFF_TWELVE: Style = AnsiColor::Yellow.on_default().bold();

pub fn write(out: &mut impl Write, case: u64, board: Board, coloured: bool) -> io::Result<()> {
    let paint = |style| if coloured { style } else { Style::new() };
    let presses = press_vector(board);
    let answer = match presses.map(|presses| presses.iter().sum::<u8>()) {
        None => "no solution (-1)".to_owned(),
        Some(1) => "1 press".to_owned(),
        Some(total) => format!("{total} presses"),
    };
    let (gap, heading) = (if case > 1 { "\n" } else { "" }, paint(HEADING));
    writeln!(out, "{gap}{heading}Case {case}: {answer}{heading:#}\n")?;

    for (row, hours) in board.hours().chunks(4).enumerate() {
        write!(out, "  {:14}", format!("clocks {}-{}", 4 * row, 4 * row + 3))?;
        for &hour in hours {
            let style = paint(if hour == 12 { AT_TWELVE } else { OFF_TWELVE });
            write!(out, "  {style}{} {hour:2}{style:#}", ['↑', '→', '↓', '←'][turns(hour)])?;
        }
        writeln!(out)?;
    }
    writeln!(out)?;

    presses.map_or(Ok(()), |presses| write_presses(out, presses))?;
    witness(board).map_or(Ok(()), |witness| write_proof(out, board, witness))
}

fn write_presses(out: &mut impl Write, presses: [u8; 10]) -> io::Result<()> {
    if presses == [0; 10] {
        return writeln!(out, "  Every clock shows 12 already.");
    }
    for (switch, count) in presses.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let (times, clocks) = (times(count), list(SWITCHES[switch]));
        writeln!(out, "  Press switch {switch} {times}: it moves clocks {clocks}.")?;
    }
    Ok(())
}

/// Two kinds of witness can be put without arithmetic.
fn write_proof(out: &mut impl Write, board: Board, witness: Witness) -> io::Result<()> {
    let (weights, hours) = (witness.weights(), board.hours());
    let mut clocks = Vec::from_iter((0..16).filter(|&clock| weights[clock] > 0));
    let names = list(&clocks);
    if clocks.iter().all(|&clock| weights[clock] == 2) {
        let sideways = clocks.iter().filter(|&&clock| matches!(hours[clock], 3 | 9)).count();
        writeln!(out, "  Every switch moves an even number of clocks {names},")?;
        writeln!(out, "  so the number of them that show 3 or 9 stays odd or stays even.")?;
        return writeln!(out, "  Here it is {sideways}, so it can never be 0.");
    }
    if let [one, other] = clocks[..]
        && weights[one] + weights[other] == 4
    {
        let shown = list(&[hours[one], hours[other]]);
        return writeln!(out, "  Clocks {names} always move together, and here they show {shown}.");
    }

    // Mod 4, a weight of 3 is a minus sign, which is easier to check by hand.
    clocks.sort_by_key(|&clock| weights[clock]);
    let sum_of = |term: &dyn Fn(usize) -> String| {
        let sign = |clock: usize| ["", " + ", " + 2 × ", " - "][usize::from(weights[clock])];
        let terms = clocks.iter().map(|&clock| sign(clock).to_owned() + &term(clock));
        String::from_iter(terms).trim_start_matches([' ', '+']).to_owned()
    };
    let by_name = sum_of(&|clock| format!("clock {clock}"));
    let by_value = sum_of(&|clock| turns(hours[clock]).to_string());
    writeln!(
        out,
        "  Count each clock in quarter turns past 12. No switch changes, mod 4, the sum"
    )?;
    writeln!(out, "    {by_name}")?;
    writeln!(out, "  It must end at 0, but here it is {by_value} = {} (mod 4).", witness.sum(board))
}

fn turns(hour: u8) -> usize {
    usize::from(hour / 3 % 4)
}
