//! A seeded property test of the contract: damaged input gives the right answers, or an error.

use fastrand::Rng;

use super::contract::{NO_ANSWER, Refusal, right_or_refused};
use super::shapes::{self, EMPTY, Shape};
use super::tables::{board_and_answer, table};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    Nothing,
    ValueLost,
    ValueDoubled,
    ValueEmptied,
    RowEmptied,
    StrayQuotes,
    CutShort,
    Joined,
}
use Damage::*;

/// Some text, and the answer that each of its rows was meant to have.
type Input = (String, Vec<String>);

fn csv_table(damage: Damage, random: &mut Rng) -> Option<Input> {
    let mut table = table(random);
    let (row, clock) = (random.usize(1..table.records.len()), random.usize(..16));
    let column = table.columns.iter().position(|&it| it == Some(clock))?;
    let record = &mut table.records[row];
    match damage {
        ValueLost => _ = record.remove(column),
        ValueDoubled => record.insert(column, record[column].clone()),
        ValueEmptied => record[column].clear(),
        // Between spaces it would be a blank line.
        RowEmptied if table.delimiter != b' ' => {
            record.fill(String::new());
            table.answers[row - 1] = NO_ANSWER.into();
            // Wholly empty rows at the end have no answer.
            let is_empty = |record: &&Vec<String>| {
                record.concat().trim_matches(crate::notation::separates).is_empty()
            };
            let at_end = table.records.iter().rev().take_while(is_empty).count();
            table.answers.truncate(table.answers.len() - at_end);
        }
        StrayQuotes => {
            // The writer would escape a quote, so `^` stands for it.
            let note = table.columns.iter().position(Option::is_none)?;
            let earlier = random.usize(..row);
            table.records[earlier][note].insert(0, '^');
            table.records[row][note].push('^');
        }
        Joined if random.bool() => {
            let (text, answers) = csv_table(Nothing, random)?;
            return Some((table.text() + &text, [table.answers, answers].concat()));
        }
        Joined => return Some((table.text().repeat(2), [&table.answers[..]; 2].concat())),
        Nothing => {}
        RowEmptied | CutShort => return None,
    }
    Some((table.text().replace('^', "\""), table.answers))
}

fn other_shape(shape: &Shape, damage: Damage, random: &mut Rng) -> Option<Input> {
    // With more cases than any hour, no first value could be their count.
    let cases = (0..random.usize(14..40)).map(|_| board_and_answer(random));
    let (mut cases, mut answers): (Vec<_>, Vec<_>) =
        cases.map(|(board, answer)| (shape.rows(board.hours()), answer)).unzip();
    let (case, row) = (random.usize(..cases.len() - 1), random.usize(..cases[0].len()));
    let (values, at) = (&mut cases[case][row], random.usize(..shape.row_length));
    match damage {
        ValueLost => _ = values.remove(at),
        ValueDoubled => values.insert(at, values[at]),
        ValueEmptied => values[at] = EMPTY,
        // Between spaces it would be a blank line.
        RowEmptied if shape.between_values.contains([',', ';', '\t', '|']) => {
            values.fill(EMPTY);
            answers[case] = NO_ANSWER.into();
        }
        RowEmptied | StrayQuotes => return None,
        Nothing | CutShort | Joined => {}
    }
    let mut text = shape.write(cases.into_iter());
    if damage == CutShort {
        shape.start.starts_with('[').then_some(())?;
        text.truncate(random.usize(1..text.trim_end().len()));
    } else if damage == Joined {
        // Under a header, the second file must have one too.
        let others =
            shapes::all().into_iter().filter(|it| it.start.len() > 9 || shape.start.len() <= 9);
        let (more, more_answers) =
            other_shape(&random.choice(Vec::from_iter(others))?, Nothing, random)?;
        (text, answers) = (text + &more, [answers, more_answers].concat());
    }
    Some((text, answers))
}

#[test]
fn damaged_input_gives_the_right_answers_or_an_error() {
    let shapes = shapes::all();
    for damage in
        [Nothing, ValueLost, ValueDoubled, ValueEmptied, RowEmptied, StrayQuotes, CutShort, Joined]
    {
        for seed in 0..2000 {
            let random = &mut Rng::with_seed(seed);
            let shape = &shapes[seed as usize / 2 % shapes.len()];
            let input = if seed % 2 == 0 {
                csv_table(damage, random)
            } else {
                other_shape(shape, damage, random)
            };
            let Some((text, answers)) = input else { continue };
            let expected = String::from_iter(answers.into_iter().map(|answer| answer + "\n"));
            let refusal = match damage {
                Nothing => Refusal::Never,
                _ if seed % 2 == 1 && !shape.marks_cases() => Refusal::Late,
                // A case is answered at its 16th value, before a line too many can show.
                ValueDoubled if seed % 2 == 1 && shape.row_length == 1 => Refusal::Late,
                // Under an indented or quoted header, a first record with a value too many has a row name.
                ValueDoubled if text.starts_with([' ', '"']) => Refusal::Late,
                _ => Refusal::AfterRightAnswers,
            };
            let kept = right_or_refused(&text, &expected, refusal, random);
            assert_eq!(kept, Ok(()), "{damage:?}, seed {seed}: {text:?}");
        }
    }
}
