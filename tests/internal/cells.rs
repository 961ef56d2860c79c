//! The cell kernel against the lexer alone, errors included.

use std::io;

use fastrand::Rng;

use super::agreement::{Route, boards_and_outcome};
use super::batch;
use super::levels::kernels;
use super::shapes::{CSV, LINES, Shape};
use crate::read::Kernel;
use crate::{Format, Solver, read_cases};

/// A table's first line, and its records. In those, `@` stands for the hours and `%` for padding.
struct Form {
    header: &'static str,
    record: &'static str,
    between: &'static str,
}

const fn form(header: &'static str, record: &'static str, between: &'static str) -> Form {
    Form { header, record, between }
}

const FORMS: [Form; 13] = [
    form("id,@,note\n", "a%,@,7\n", ","),
    form("@,presses,note\r\n", "@,5,\"b,%\"\"\"\r\n", ","),
    form("id;@\r\r\n", "a%;@\r\r\n", ";"),
    form("id,\"@\"\n", "\"a%\",\"@\"\n", "\",\""),
    form("presses\tid\t@\n", "\ta%\t@\n", "\t"),
    form("|id| @ |\n", "|a%| @ |\n", " | "),
    form("id,@,note\n", "a%,@,b,\n", ","),
    form("id,@,\n", "a%,@\n", ","),
    form("id,@,note,\n", "a%,@,b\n", ","),
    form("id @ note\n", " a%  @ \"b c\" \r\n", " "),
    form("id @ presses\r\r\n", "a% @  7\r\r\n", " "),
    form("", "%@~\n", " "),
    form("", "@~%\r\n", ", "),
];

/// Enough for the kernel to have started, and then to go on past the next record.
const RECORDS_AROUND: usize = 12;

impl Form {
    fn record(&self, padding: usize, random: &mut Rng) -> String {
        let hours = batch(&Shape { between_values: self.between, end: "", ..LINES }, 1, random);
        let padding = if self.header.is_empty() { " " } else { "x" }.repeat(padding);
        let spaces = " ".repeat(random.usize(..2));
        self.record.replace('@', &hours).replace('%', &padding).replace('~', &spaces)
    }

    /// The text before a record, which ends so many bytes later than it might, and the text after it.
    fn around(&self, records_before: usize, padding: usize) -> [String; 2] {
        let random = &mut Rng::with_seed(1);
        let names = Vec::from_iter((0..16).map(|clock| format!("c{clock}")));
        let mut before = self.header.replace('@', &names.join(self.between));
        before.extend((1..records_before).map(|_| self.record(0, random)));
        // With no header, only a long row can shift the next, as spaces after a comma are a spelling.
        before += &self.record(if self.between == ", " { 0 } else { padding }, random);
        [before, (0..RECORDS_AROUND).map(|_| self.record(0, random)).collect()]
    }
}

fn assert_agrees(parts: &[&[u8]]) {
    // The text fills its allocation, so that valgrind sees any overrun.
    let text = parts.concat().into_boxed_slice();
    for appends in [false, true] {
        let solve = |kernel| Route { kernel, ..Route::PLAIN }.solve(&[&text], appends);
        let (expected, text) = (solve(None), text.escape_ascii());
        for kernel in kernels() {
            let found = solve(Some(kernel));
            assert!(found == expected, "{kernel:?}: {}, not {}: \"{text}\"", found.1, expected.1);
        }
    }
}

/// A record with each kind of damage that the kernel must notice.
fn damaged(form: &Form) -> Vec<String> {
    let record = form.record(0, &mut Rng::with_seed(2));
    let (line, end) = record.split_at(record.trim_end_matches(['\r', '\n']).len());
    let (between, last) = (form.between, line.rfind(form.between).unwrap());
    let lacks_a_cell = record.replacen(between, "", 1);
    let delimiter = between.trim_matches(['"', ' ']).chars().next().unwrap_or(' ');
    let mut records = vec![
        lacks_a_cell.clone(),
        format!("{}{end}", &line[..last]),
        format!("{line}{delimiter}3{end}"),
        format!("{line}{delimiter}{record}"),
        format!("\u{feff} {}", record.trim_start().split_once(delimiter).unwrap().1),
        record.replacen(between, &format!("{between}3{between}"), 1),
        // These two have the right number of cells between them.
        lacks_a_cell + &format!("3{delimiter}{record}"),
        record.replacen('a', "\n", 1),
        record.replace("b,", "3.0,"),
        record.replace("b,", "b,c"),
        record.replace(",b", ","),
    ];
    for odd in ["\0", "\r", "\"", &format!("\"{delimiter}\""), &format!("{delimiter}\"")] {
        records.extend([format!("{line}{odd}{end}"), record.replacen('a', &format!("a{odd}b"), 1)]);
    }
    records.extend(["\n", "\r\n", "\r\r\n", "\r\r\r\n", "\r"].map(|end| format!("{line}{end}")));
    records.push(record.replacen('a', "\"a\nb\"", 1));
    records
}

/// Damage after the record shows whether its lines were counted.
fn assert_agrees_on([before, after]: &[String; 2], record: &[&[u8]]) {
    assert_agrees(&[before.as_bytes(), &record.concat(), after.as_bytes(), b"3 x\n"]);
}

#[test]
fn damage_is_noticed_at_every_offset_in_a_window() {
    for form in &FORMS {
        for around in (0..64).map(|padding| form.around(RECORDS_AROUND, padding)) {
            damaged(form).iter().for_each(|record| assert_agrees_on(&around, &[record.as_bytes()]));
        }
    }
}

#[test]
fn damage_is_noticed_in_any_record_of_a_span() {
    for form in &FORMS {
        let damaged = damaged(form);
        for records in 1..300 {
            let record = damaged[records % damaged.len()].as_bytes();
            assert_agrees_on(&form.around(records, records % 64), &[record]);
        }
    }
}

#[test]
fn no_byte_added_changed_or_dropped_is_misread() {
    for form in &FORMS {
        let record = form.record(0, &mut Rng::with_seed(2)).into_bytes();
        for at in 0..record.len() {
            let around = form.around(RECORDS_AROUND, at);
            assert_agrees_on(&around, &[&record[..at], &record[at + 1..]]);
            for byte in b"\0\n\r \",;|#[.0123x\xB3".chunks(1) {
                assert_agrees_on(&around, &[&record[..at], byte, &record[at..]]);
                assert_agrees_on(&around, &[&record[..at], byte, &record[at + 1..]]);
            }
        }
    }
}

#[test]
fn any_byte_in_an_hours_place_is_read_as_the_lexer_reads_it() {
    for form in &FORMS {
        let [before, after] = form.around(RECORDS_AROUND, 0).map(String::into_bytes);
        let mut record = form.record(0, &mut Rng::with_seed(2)).into_bytes();
        let hour = record.iter().position(|byte| b"369".contains(byte)).unwrap();
        for byte in 0..=u8::MAX {
            record[hour] = byte;
            let text = [&before[..], &record, &after].concat();
            let expected = boards_and_outcome(&text[..], None);
            for kernel in kernels() {
                assert_eq!(boards_and_outcome(&text[..], Some(kernel)), expected, "{byte:#x}");
            }
        }
    }
}

#[test]
fn a_spelling_is_learnt_only_if_it_suits_every_hour() {
    for hours in [["12", "0.3e1", "6", "9"], ["-0", "3", "6", "9"], ["00", "3", "6", "9"]] {
        let table = batch(&Shape { hours, ..CSV }, 40, &mut Rng::with_seed(1));
        for cell in ["0.12e1", "-3", "30"] {
            let (before, after) = table.split_at(table.find("\n20,").unwrap() + 1);
            let record = format!("7,{cell}{}\n", ",3".repeat(15));
            assert_agrees(&[before.as_bytes(), record.as_bytes(), after.as_bytes()]);
        }
    }
}

#[test]
fn brackets_in_ragged_rows_are_counted() {
    let shape = Shape { case: ["[", "~"], between_values: " ~", end: "", ..LINES };
    let rows = batch(&shape, 40, &mut Rng::with_seed(1));
    assert_agrees(&[rows.as_bytes(), "]".repeat(39).as_bytes()]);
}

#[test]
fn the_kernel_reads_each_form_that_it_can_and_appends_to_it() {
    let Some(_) = Kernel::detect() else { return };
    // Only the lexer can tell whether the last cell of such a record is blank.
    for form in FORMS.iter().filter(|form| form.header != "id,@,note,\n") {
        let text = form.around(1000, 0).concat();
        let read = read_cases(text.as_bytes(), Format::Text, |_| Ok(()));
        let appended = Solver::new().append(true).solve(text.as_bytes(), io::sink());
        for summary in [read, appended].into_iter().take(2 - usize::from(form.header.is_empty())) {
            assert!(summary.unwrap().routes.by_kernel() > 990, "{:?}", form.record);
        }
    }
}

#[test]
fn the_kernel_reads_records_of_128_cells() {
    let (names, notes) = ("note,".repeat(111), "1,".repeat(111));
    let table = batch(&CSV, 200, &mut Rng::with_seed(1));
    let text = names + &table.trim_end().replace('\n', &format!("\n{notes}"));
    assert_agrees(&[text.as_bytes()]);
    let summary = read_cases(text.as_bytes(), Format::Text, |_| Ok(())).unwrap();
    assert!(Kernel::detect().is_none() || summary.routes.by_cells > 190, "{summary:?}");
}
