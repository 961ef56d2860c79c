//! A seeded property test: with a null or a mark in place of any board of any shape, the answers
//! stay in step with their rows, or the input is refused.

use fastrand::Rng;

use super::agreement::Route;
use super::contract::{NO_ANSWER, Refusal, right_or_refused};
use super::shapes::{self, COMMENTED, EMPTY, LINES, LIST_COLUMN, Shape};
use super::tables::board_and_answer;

const NULLS: [&str; 12] =
    ["NA", "N/A", "NaN", "NULL", "None", "<NA>", "#N/A", "\\N", ".", "missing", "nan", "#n/a"];
const MARKS: [&str; 9] = ["?", "???", "-", "--", "---", "#REF!", "#DIV/0!", "#NV", "#####"];

/// How an empty value is written, and whether it stands for a whole board or for each clock.
const EMPTY_VALUES: [(&str, bool); 6] =
    [("", false), ("\"\"", false), ("''", false), ("\"\"", true), ("''", true), ("\" \"", true)];

/// With more cases than any hour, no first value could be their count.
const CASES: usize = 14;

/// No shape has this byte, so it can hold the place of a null or a mark.
const HOLE: &str = "@";

fn layouts() -> Vec<Shape> {
    let (untitled, named) =
        (Shape { start: "", ..LIST_COLUMN }, Shape { start: "board\n", ..LINES });
    let titled = shapes::COMMON.iter().filter(|shape| shape.start.is_empty());
    let titled = titled.map(|&shape| Shape { start: "The boards\n", ..shape });
    shapes::all().into_iter().chain([untitled, named]).chain(titled).collect()
}

fn has_header(shape: &Shape) -> bool {
    shape.start.contains("15")
}

fn must_answer_nulls(shape: &Shape) -> bool {
    let is_one_row = shape.row_length == 16 && shape.between_cases != " ";
    has_header(shape)
        || shape.name == "indented JSON"
        || (is_one_row && !shape.start.contains("{n}"))
}

/// The text with a hole for each value of one case, or a single hole for that whole case, and the
/// answers that are in step with it.
fn with_hole(shape: &Shape, place: usize, is_lone: bool, random: &mut Rng) -> (String, String) {
    let cases = (0..CASES).map(|_| board_and_answer(random));
    let (mut cases, mut answers): (Vec<_>, Vec<_>) =
        cases.map(|(board, answer)| (shape.rows(board.hours()), answer)).unzip();
    (cases[place], answers[place]) =
        (if is_lone { vec![vec![EMPTY]] } else { shape.rows([EMPTY; 16]) }, NO_ANSWER.into());
    let mut text = Shape { empty: HOLE, ..*shape }.write(cases.into_iter());
    if is_lone {
        text = text.replace(&[shape.case[0], HOLE, shape.case[1]].concat(), HOLE);
    }
    (text, answers.into_iter().map(|answer| answer + "\n").collect())
}

/// Whether the mark makes a line that `docs/input.md` says is skipped.
fn is_skipped(word: &str, shape: &Shape, place: usize, is_lone: bool) -> bool {
    if is_lone {
        let is_above_data = place == 0 && !has_header(shape);
        let is_grid = (2..16).contains(&shape.row_length);
        let is_comment = ["#NV", "#####"].contains(&word) && shape.case[0] != "\"[";
        let is_border = word == "---";
        let follows_case = shape.between_cases == " ";
        return (is_comment && (is_above_data || has_header(shape) || follows_case))
            || (is_border
                && (is_above_data || has_header(shape) || is_grid || place == CASES - 1));
    }
    let has_only_clocks = shape.start.starts_with("c0") && shape.case == ["", ""];
    let ends_in_borders = word == "---" && shape.row_length == 1 && place == CASES - 1;
    (word.starts_with("--") && place == 0 && has_only_clocks) || ends_in_borders
}

#[test]
fn nulls_and_marks_never_shift_the_answers() {
    let random = &mut Rng::with_seed(1);
    for shape in &layouts() {
        for (place, is_lone) in
            [0, 1, CASES / 2, CASES - 1].map(|it| [(it, false), (it, true)]).concat()
        {
            let (holed, expected) = with_hole(shape, place, is_lone, random);
            let words = NULLS.into_iter().chain(MARKS);
            for word in words.filter(|word| !is_skipped(word, shape, place, is_lone)) {
                let text = holed.replace(HOLE, word);
                let lacks_cells = is_lone && (has_header(shape) || shape.name == COMMENTED.name);
                let must_answer = NULLS.contains(&word) && must_answer_nulls(shape) && !lacks_cells;
                let refusal = match (must_answer, is_lone && shape.start.contains("{n}")) {
                    (true, _) => Refusal::Never,
                    // Under a count, a lone `#REF!` is skipped, and the count then finds that it is lost.
                    (false, true) if word.starts_with(['#', '-']) => Refusal::Late,
                    (false, _) => Refusal::AfterRightAnswers,
                };
                let kept = right_or_refused(&text, &expected, refusal, random);
                assert_eq!(kept, Ok(()), "{}: {text:?}", shape.name);
            }
        }
    }
}

/// Ways to put each case in a list of strings, as JSON does.
fn lists_of_strings() -> [Shape; 2] {
    let indented =
        Shape { start: "[\n", case: ["  \"", "\""], between_cases: ",\n", end: "\n]", ..LINES };
    [indented, Shape { start: "[", case: ["'", "'"], between_cases: ", ", end: "]", ..LINES }]
}

#[test]
fn empty_values_never_shift_the_answers() {
    let random = &mut Rng::with_seed(1);
    let shapes = [layouts(), lists_of_strings().into()].concat();
    // Beside another case on its line, empty cells are taken for padding.
    for shape in shapes.iter().filter(|shape| shape.between_cases != " ") {
        // Empty rows under a title, or at the end, are documented to get no answer.
        let has_title = shape.start.contains("board");
        for place in [0, 1, CASES / 2].into_iter().filter(|&place| place > 0 || !has_title) {
            for (word, is_lone) in EMPTY_VALUES {
                let (holed, expected) = with_hole(shape, place, is_lone, random);
                // After the few spaces of a grid's row, a comment is only indented.
                let is_indent = word.is_empty() && shape.row_length < 16;
                for comment in
                    ["", " # lost", " #Lost"].into_iter().take(if is_indent { 1 } else { 3 })
                {
                    let commented = |line: &str| match line.split_once(['\r', '\n']) {
                        Some((row, _)) if row.contains(HOLE) => {
                            line.replacen(row, &format!("{row}{comment}"), 1)
                        }
                        _ => line.to_owned(),
                    };
                    let text =
                        String::from_iter(holed.split_inclusive(['\r', '\n']).map(commented));
                    let text = text.replace(HOLE, word);
                    let refusal = if shape.start.contains("{n}") {
                        Refusal::Late
                    } else {
                        Refusal::AfterRightAnswers
                    };
                    let kept = right_or_refused(&text, &expected, refusal, random);
                    assert_eq!(kept, Ok(()), "{}: {text:?}", shape.name);
                }
            }
        }
    }
}

#[test]
fn each_null_beside_the_cases_lists_is_a_board_however_the_lines_wrap() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..500 {
        let (mut items, mut expected) = (Vec::new(), String::new());
        // A line may break after any item, which is a null or so many hours of a case.
        let part = random.choice([1, 4, 8, 16, 16]).unwrap();
        for is_last in [false, false, true] {
            let nulls = random.choice([0, 1, 2, 15, 16, 17, 32, 40]).unwrap();
            items.extend(vec!["None".to_owned(); nulls]);
            expected += &format!("{NO_ANSWER}\n").repeat(nulls);
            if !is_last {
                let (board, answer) = board_and_answer(random);
                let hours = board.hours().map(|hour| hour.to_string());
                let parts = Vec::from_iter(hours.chunks(part).map(|part| part.join(", ")));
                items.extend(format!("[{}]", parts.join("\0")).split('\0').map(String::from));
                expected += &(answer + "\n");
            }
        }
        // Fifteen hours and a comma on a line would be refused, as a case with an empty cell.
        let items_a_line =
            if part == 1 { 1 } else { random.choice([1, 2, 4, 15, 16, 17, 32, 1000]).unwrap() };
        let lines = Vec::from_iter(items.chunks(items_a_line).map(|items| items.join(", ")));
        let [start, end] =
            random.choice([["[", "]"], ["[\n", "\n]\n"], ["boards = [\n", ",\n]"]]).unwrap();
        let text = [start, &lines.join(",\n "), end].concat();
        assert_eq!(right_or_refused(&text, &expected, Refusal::Never, random), Ok(()), "{text}");
    }
}

/// A scout knows nothing of the text before its chunk, so each of these must fail to fool one.
#[test]
fn what_a_scout_cannot_know_is_left_to_the_true_stream() {
    let random = &mut Rng::with_seed(1);
    let mut cases = |shape: &Shape| super::batch(shape, 6, random);
    let quoted = Shape { case: ["\"", "\""], ..LINES };
    let lists = Shape { case: ["[", "],"], ..LINES };
    let (table, rule) = (cases(&shapes::CSV), "--,".repeat(16) + "--\n");
    let (header, records) = table.split_at(table.find('\n').unwrap() + 1);
    let texts = [
        [
            "\n".repeat(200),
            cases(&quoted),
            "\n".into(),
            cases(&quoted),
            "\n".into(),
            cases(&quoted),
        ]
        .concat(),
        "null\n".repeat(70) + &cases(&quoted).replace('\n', "\n\n"),
        format!("board\n{}\n{}", cases(&LINES), cases(&LINES)),
        format!("{}{}{}", cases(&LINES), "---\n".repeat(40), cases(&LINES)),
        format!("{}{}{}", cases(&LINES), "               \n".repeat(20), cases(&LINES)),
        format!("[\n{}[null, {}]]\n", cases(&lists), cases(&lists)),
        format!("{table}{header}{}{rule}{}{rule}{records}", "\n".repeat(50), "\n".repeat(50)),
        format!("{table}{header}{}{rule}{records}(6 rows)\n", "# note\n".repeat(50)),
        format!("{table}+---+\n{records}x{}\n{records}", ",".repeat(16)),
        format!("[{}[\n{}null, {}]]", cases(&lists), cases(&lists), cases(&lists)),
    ];
    for text in &texts {
        for (piece, small_input) in (1..300).flat_map(|piece| [(piece, 0), (piece, 100)]) {
            let solve = |route: Route| route.solve(&[text.as_bytes()], false);
            let route = Route { piece, small_input, ..Route::PLAIN };
            assert_eq!(solve(route), solve(Route::PLAIN), "{piece}: {text}");
        }
    }
}
