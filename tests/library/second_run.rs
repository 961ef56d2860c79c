//! A seeded property test: `--append` either refuses a table, or gives one that it leaves as it is.

use clocksync::Board;
use fastrand::Rng;

use crate::append::append;

/// A table as tools and people write it, which need not be readable.
fn table(random: &mut Rng) -> String {
    let [delimiter, other_delimiter] =
        [(); 2].map(|()| random.choice([",", ";", "\t", "|", " ", "  "]).unwrap());
    let mut names = Vec::from_iter((0..16).map(|clock| format!("c{clock}")));
    for other in ["presses", "note"] {
        let place = random.choice([0, 0, 5, names.len()]).unwrap();
        names.splice(place..place, random.bool().then(|| other.to_owned()));
    }
    let mut pick = |options: &[&'static str]| *random.choice(options).unwrap();
    let (quote, indent) = (pick(&["", "", "\""]), pick(&["", "", "   ", "# ", "# "]));
    // Only behind a `#` may the header have a delimiter of its own, which a spreadsheet then pads.
    let between_names = if indent == "# " { other_delimiter } else { delimiter };
    let padding = if between_names == delimiter {
        pick(&["", "", " ", "\t"]).into()
    } else {
        pick(&["", delimiter]).repeat(names.len() - 1)
    };
    let (row_name, closing) =
        (pick(&["", "a", "3", "0", "\"3\"", "\"a\""]), pick(&["", "", delimiter]));
    let (null, end) = (pick(&["", "NA", "NaN", "\"\""]), pick(&["\n", "\r\n"]));
    let quoted = Vec::from_iter(names.iter().map(|name| format!("{quote}{name}{quote}")));
    let mut text = String::new();
    for part in 0..random.usize(1..3) {
        let padding = if random.u8(..4) == 0 { "" } else { &padding };
        text += &[indent, &quoted.join(between_names), closing, padding, end].concat();
        for _ in part..random.usize(..4) {
            let solved = Board::solved_by(std::array::from_fn(|_| random.u8(..2)));
            let hours = Board::from_bits(solved.bits() ^ u32::from(random.u8(..5) == 0)).hours();
            let is_missing = random.u8(..3) == 0;
            let mut cell = |name: &String| match name.strip_prefix('c') {
                Some(_) if is_missing => null.to_owned(),
                Some(clock) => hours[clock.parse::<usize>().unwrap()].to_string(),
                None => random.choice(["x", "3", "7", null]).unwrap().to_owned(),
            };
            let row_name = (!row_name.is_empty()).then(|| row_name.to_owned());
            let cells = Vec::from_iter(row_name.into_iter().chain(names.iter().map(&mut cell)));
            let closing = if random.u8(..10) == 0 { delimiter } else { closing };
            text += &[&cells.join(delimiter), closing, end].concat();
        }
    }
    text
}

#[test]
fn a_second_run_changes_nothing() {
    let mut accepted = 0;
    for seed in 0..20_000 {
        let text = table(&mut Rng::with_seed(seed));
        if let (once, None) = append(&text) {
            let (twice, fault) = append(&once);
            let [once, twice] = [once, twice].map(|it| String::from_utf8(it).unwrap());
            assert!(once == twice && fault.is_none(), "{fault:?}\n{text:?}\n{once:?}\n{twice:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 10_000, "{accepted}");
}
