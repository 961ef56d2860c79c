//! The proofs of the tables.

use std::fs;

use crate::race::{Contestant, command, race};
use crate::{contestant, heading};

/// A baseline may take a minute for each.
const ROUNDS: usize = 3;

pub fn time() {
    assert!(
        command("./clocksync export --format bin -o clocksync.bin").status().unwrap().success()
    );
    heading(&["command", "s", "speed over the baseline's"]);
    for args in ["verify", "verify --exhaustive clocksync.bin", "verify --exhaustive"] {
        let programs =
            ["./clocksync", "./baseline"].into_iter().filter(|it| fs::exists(it).unwrap());
        let contestants = programs.map(|program| proof(&format!("{program} {args}")));
        let times = race(ROUNDS, &Vec::from_iter(contestants));
        let ratio = times.get(1).map_or(String::new(), |old| format!("{:.1}", old.over(&times[0])));
        println!("| `{args}` | {:.2} | {ratio} |", times[0].median());
    }
}

/// A command, once its report has shown that it proves as much as it was asked to.
fn proof(line: &str) -> Contestant {
    let report = String::from_utf8(command(line).output().unwrap().stdout).unwrap();
    assert!(report.contains("complete:"), "{line}: {report}");
    assert_eq!(report.contains("exhaustive:"), line.contains("--exhaustive"), "{line}: {report}");
    contestant("", line, "clocksync.bin", crc32fast::hash(report.as_bytes()))
}
