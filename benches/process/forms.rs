//! The same cases in each form of input: their time, and the memory that they take.

use std::fs;

use clocksync::{Board, Format};

use crate::race::race;
use crate::shapes::COMMON;
use crate::{CASES, ROUNDS, TABLES, contestant, heading, peak_mib, setup};

/// A form's name, the command that reads it, its file, and the checksum of its output.
type Form = (&'static str, &'static str, String, u32);

const PACKED: &str = "./clocksync --input-format packed --output-format packed";

pub fn save() -> Vec<Form> {
    let packed = setup::generate(&format!("{CASES} --output-format packed"));
    let hours = |&bytes| Board::from_bits(u32::from_le_bytes(bytes)).hours();
    let answers = setup::expected(CASES, Format::Text);
    let mut forms = Vec::new();
    for (nth, shape) in COMMON[..10].iter().enumerate() {
        let (file, cases) = (format!("shape-{nth}"), packed.as_chunks().0.iter());
        setup::save(&file, shape.write(cases.map(|bytes| shape.rows(hours(bytes)))));
        forms.push((shape.name, "./clocksync", file, answers));
    }
    let mixed = format!("{CASES} --unsolvable 0.5");
    setup::save("mixed", setup::generate(&mixed));
    setup::save("packed", packed);
    forms.extend([
        ("half unsolvable", "./clocksync", "mixed".into(), setup::expected(&mixed, Format::Text)),
        ("piped from `cat`", "cat | ./clocksync", "shape-0".into(), answers),
        ("packed, in and out", PACKED, "packed".into(), setup::expected(CASES, Format::Packed)),
    ]);
    forms
}

pub fn time(forms: &[Form]) {
    let with_each_table = forms.iter().flat_map(|(name, pipeline, file, expected)| {
        TABLES
            .map(|table| contestant(name, &format!("{pipeline} --table {table}"), file, *expected))
    });
    let mut contestants = Vec::from_iter(with_each_table);
    let rows = crc32fast::hash(format!("{CASES}\n").as_bytes());
    contestants.push(contestant("", "python3 load_csv.py shape-9", "shape-9", rows));
    let times = race(ROUNDS, &contestants);
    let (rows, [polars]) = times.as_chunks::<2>() else { unreachable!() };
    let megabytes = |form: &Form| fs::metadata(&form.2).unwrap().len() as f64 / 1e6;

    heading(&[
        "10 million cases",
        "MB",
        "phf, ms",
        "flat, ms",
        "flat, time a byte over judge lines'",
    ]);
    for (form, [phf, flat]) in forms.iter().zip(rows) {
        let (size, [phf_ms, flat_ms]) = (megabytes(form), [phf, flat].map(|it| it.median() * 1e3));
        let a_byte = flat.over(&rows[0][1]) * megabytes(&forms[0]) / size;
        println!("| {} | {size:.0} | {phf_ms:.0} | {flat_ms:.0} | {a_byte:.2} |", form.0);
    }
    let (ms, slower) = (polars.median() * 1e3, polars.over(&rows[9][1]));
    println!("\npolars takes {ms:.0} ms to load that CSV, {slower:.1} times as long as flat.");
}

pub fn memory(forms: &[Form]) {
    heading(&["threads", "phf, peak MiB", "flat, peak MiB"]);
    for threads in [1, 2, 8, 32] {
        let [phf, flat] = TABLES.map(|table| {
            let log = format!("{table}-{threads}.kib");
            let timed =
                format!("time -f %M -a -o {log} ./clocksync --table {table} --threads {threads}");
            let run = |(name, pipeline, file, expected): &Form| {
                contestant(name, &pipeline.replace("./clocksync", &timed), file, *expected)
            };
            race(3, &Vec::from_iter(forms.iter().map(run)));
            peak_mib(&log)
        });
        println!("| {threads} | {phf:.1} | {flat:.1} |");
    }
}
