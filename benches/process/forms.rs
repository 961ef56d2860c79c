//! The same cases in each form of input: their time, and the memory that they take.

use std::fs;

use clocksync::{Board, Format, min_presses_flat};

use crate::race::{Contestant, race};
use crate::shapes::{self, COMMON, CSV, INTERRUPTED, IRREGULAR, JUDGE, RAGGED, Shape};
use crate::{CASES, ROUNDS, TABLES, contestant, heading, setup};

const PACKED: &str = "./clocksync --input-format packed --output-format packed";

/// Wordy shapes get fewer cases, so that no file is much longer than this.
const BYTES: usize = 400_000_000;

const APPENDED: &str = "the CSV, with `--append`";
const PARTS: &str = "the CSV, in eight files";
const REPLACED: &str = "that output, with `--append` again";

/// The place of the form with this name.
fn find(forms: &[Contestant], name: &str) -> usize {
    forms.iter().position(|form| form.name == name).unwrap()
}

/// Saves each form, and gives the commands that read them, which still lack a `--table`.
pub fn save() -> Vec<Contestant> {
    let boards = setup::boards(CASES);
    let write =
        |shape: &Shape, cases| shape.write(boards[..cases].iter().map(|it| shape.rows(it.hours())));
    let mut forms = Vec::new();
    for (nth, shape) in
        [COMMON, shapes::TABLES, RAGGED, INTERRUPTED, IRREGULAR].concat().iter().enumerate()
    {
        let cases = boards.len().min(BYTES / write(shape, 1000).len() * 1000);
        let (file, answers) =
            (format!("shape-{nth}"), setup::expected(&cases.to_string(), Format::Text));
        setup::save(&file, write(shape, cases));
        forms.push(contestant(shape.name, "./clocksync", &file, answers));
    }
    setup::save("empty-rows", write(&CSV, 1000) + &",,,,,,,,,,,,,,,,\n".repeat(1_000_000));
    let (name, answers) =
        ("a CSV that ends in a million empty rows", setup::expected("1000", Format::Text));
    forms.push(contestant(name, "./clocksync", "empty-rows", answers));
    let [judge, csv] = [JUDGE, CSV].map(|shape| forms[find(&forms, shape.name)].clone());
    let table = fs::read_to_string(&csv.input).unwrap();
    let answers = boards.iter().map(|&board| min_presses_flat(board).unwrap().to_string());
    let answered = table.lines().zip(["presses".into()].into_iter().chain(answers));
    let answered = String::from_iter(answered.map(|(row, answer)| format!("{row},{answer}\n")));
    forms.push(with_missing_boards(&table, &boards));
    forms.push(in_parts(&csv, &table));
    let mixed = format!("{CASES} --unsolvable 0.5");
    setup::save("mixed", setup::generate(&mixed));
    setup::save("packed", setup::generate(&format!("{CASES} --output-format packed")));
    setup::save("answered", &answered);
    let answered = crc32fast::hash(answered.as_bytes());
    forms.extend([
        contestant(
            "judge lines, half unsolvable",
            "./clocksync",
            "mixed",
            setup::expected(&mixed, Format::Text),
        ),
        Contestant {
            name: "judge lines, piped from `cat`".into(),
            pipeline: "cat | ./clocksync".into(),
            ..judge
        },
        contestant("packed, in and out", PACKED, "packed", setup::expected(CASES, Format::Packed)),
        contestant(APPENDED, "./clocksync --append", csv.input.to_str().unwrap(), answered),
        contestant(REPLACED, "./clocksync --append", "answered", answered),
    ]);
    forms
}

/// The same rows in eight files, each with the header.
fn in_parts(whole: &Contestant, table: &str) -> Contestant {
    let lines = Vec::from_iter(table.split_inclusive('\n'));
    let mut pipeline = whole.pipeline.clone();
    for (nth, part) in lines[1..].chunks(lines.len().div_ceil(8)).enumerate() {
        setup::save(&format!("part-{nth}"), lines[0].to_owned() + &part.concat());
        pipeline += &format!(" part-{nth}");
    }
    Contestant { name: PARTS.into(), pipeline, ..whole.clone() }
}

fn with_missing_boards(table: &str, boards: &[Board]) -> Contestant {
    let (mut random, mut lines) = (fastrand::Rng::with_seed(1), table.split_inclusive('\n'));
    let (mut text, mut answers) = (lines.next().unwrap().to_owned(), String::new());
    for (line, &board) in lines.zip(boards) {
        if random.u8(..100) == 0 {
            text.extend([line.split(',').next().unwrap(), ",,,,,,,,,,,,,,,,\n"]);
            answers += "NaN";
        } else {
            text += line;
            answers += &min_presses_flat(board).unwrap().to_string();
        }
        answers.push('\n');
    }
    setup::save("missing", text);
    let name = "the CSV, with one board in 100 missing";
    contestant(name, "./clocksync", "missing", crc32fast::hash(answers.as_bytes()))
}

pub fn with_table(form: &Contestant, table: &str) -> Contestant {
    Contestant { pipeline: format!("{} --table {table}", form.pipeline), ..form.clone() }
}

/// Only reads a form's input. That takes longer if the system has cached the file in small pages.
fn cat(form: &Contestant) -> Contestant {
    let expected = crc32fast::hash(&fs::read(&form.input).unwrap());
    Contestant { pipeline: "cat".into(), expected, ..form.clone() }
}

pub fn time(forms: &[Contestant]) {
    let [judge, csv, parts, appended, replaced] =
        [JUDGE.name, CSV.name, PARTS, APPENDED, REPLACED].map(|name| &forms[find(forms, name)]);
    let bytes = |form: &Contestant| fs::metadata(&form.input).unwrap().len() as f64;
    // The machine's speed drifts, so the runs that are compared come one after the other.
    let compare = |table, first, second| {
        let times = race(2 * ROUNDS - 1, &[first, second].map(|form| with_table(form, table)));
        times[1].over(&times[0])
    };

    heading(&["with `--table flat`", "time a byte, over judge lines'", "time over `cat`'s"]);
    for form in forms {
        let a_byte = compare("flat", judge, form) * bytes(judge) / bytes(form);
        let times = race(ROUNDS, &[cat(form), with_table(form, "flat")]);
        println!("| {} | {a_byte:.2} | {:.2} |", form.name, times[1].over(&times[0]));
    }
    let [phf, flat] = TABLES.map(|table| compare(table, csv, appended));
    println!("\n`--append` over the answers alone: {phf:.2} with phf, and {flat:.2} with flat.");
    println!("Eight files over one: {:.2}.", compare("flat", csv, parts));
    println!("Replacing over adding: {:.2}.", compare("flat", appended, replaced));
}

/// Inputs with one case, which make the reader hold as much as it ever does.
fn awkward_inputs() -> [Contestant; 5] {
    let (case, mebibyte) =
        ("12 ".repeat(16) + "\n", |text: &str| text.repeat((1 << 20) / text.len()) + "\n");
    let table = String::from_iter((0..16).map(|clock| format!("c{clock} "))) + "\n" + &case;
    let wide = |name: &str| {
        let columns = ((1 << 20) - 100) / name.len();
        name.repeat(columns) + &table.replacen('\n', &format!("\n{}", "x ".repeat(columns)), 1)
    };
    let inputs = [
        format!("3\n{}{}", "12\n".repeat(48), "x\n".repeat(2_000_000)),
        wide(&("1a".repeat(127) + " ")),
        wide("a1 "),
        mebibyte(",") + &table,
        format!("1\n{case}{}", mebibyte("x ")),
    ];
    std::array::from_fn(|nth| {
        let (file, answers) =
            (format!("awkward-{nth}"), if nth == 0 { "0\n0\n0\n" } else { "0\n" });
        setup::save(&file, &inputs[nth]);
        contestant("", "./clocksync", &file, crc32fast::hash(answers.as_bytes()))
    })
}

pub fn memory(forms: &[Contestant]) {
    heading(&["threads", "phf, peak MiB", "flat, peak MiB"]);
    let awkward = awkward_inputs();
    let rows = [1, 2, 8, 32].map(|threads| (threads, "", forms));
    for (threads, note, forms) in rows.into_iter().chain([(1, ", awkward input", &awkward[..])]) {
        let [phf, flat] = TABLES.map(|table| {
            fs::write("peaks", "").unwrap();
            let timed =
                format!("time -f %M -a -o peaks ./clocksync --table {table} --threads {threads}");
            let run = |form: &Contestant| Contestant {
                pipeline: form.pipeline.replace("./clocksync", &timed),
                ..form.clone()
            };
            race(1, &Vec::from_iter(forms.iter().map(run)));
            let peaks = fs::read_to_string("peaks").unwrap();
            f64::from(peaks.lines().map(|kib| kib.parse::<u32>().unwrap()).max().unwrap()) / 1024.0
        });
        println!("| {threads}{note} | {phf:.1} | {flat:.1} |");
    }
}
