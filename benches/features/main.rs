//! What each choice of features costs a dependent. Prints the table of `docs/embedding.md`.
//!
//! It needs GNU `time`, and makes a cold release build for each row.

use std::fs;
use std::path::Path;
use std::process::Command;

#[expect(dead_code, reason = "included so that it is linted; each dependent runs it")]
mod timer;

/// The same small program, with the library and without.
const WITH: &str = "fn main() {
    let board = clocksync::Board::from_bits(std::process::id());
    println!(\"{:?}\", clocksync::min_presses(board));
}";
const WITHOUT: &str = "fn main() { println!(\"{:?}\", u8::try_from(std::process::id()).ok()); }";

/// The setting that the docs advise.
const PROFILE: &str = "[profile.release.build-override]\nopt-level = 3";

fn main() {
    let bare_size = Dependent::build("", WITHOUT).size();
    println!("| features | build, s | compiler, MB | binary grows, MiB | ns singly | ns batched |");
    println!("|---|--:|--:|--:|--:|--:|");
    let plain = [&[][..], &["std"], &["phf"], &["phf", "std"]].map(|features| (features, ""));
    for (features, profile) in plain.into_iter().chain([(&["phf"][..], PROFILE)]) {
        let path = env!("CARGO_MANIFEST_DIR");
        let dependency = format!(
            "clocksync = {{ path = {path:?}, default-features = false, features = {features:?} }}\n{profile}"
        );
        let dependent = Dependent::build(&dependency, WITH);
        let (seconds, megabytes) = (dependent.seconds, dependent.peak_kib * 1024.0 / 1e6);
        let growth = (dependent.size() - bare_size) / f64::from(1 << 20);
        let name = if features.is_empty() {
            "none".into()
        } else {
            format!("`{}`", features.join("`, `"))
        };
        let name = name + if profile.is_empty() { "" } else { ", with that profile" };
        let lookups = dependent.time_lookups();
        println!("| {name} | {seconds:.1} | {megabytes:.0} | {growth:.2} | {} |", lookups.trim());
    }
}

struct Dependent {
    folder: tempfile::TempDir,
    seconds: f64,
    peak_kib: f64,
}

impl Dependent {
    fn build(dependency: &str, program: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let package = "[package]\nname = 'dependent'\nedition = '2024'\n[dependencies]";
        fs::create_dir_all(root.join("src/bin")).unwrap();
        fs::write(root.join("Cargo.toml"), format!("{package}\n{dependency}\n")).unwrap();
        fs::write(root.join("src/main.rs"), program).unwrap();
        run(root, "cargo fetch");
        run(root, "time -f %e,%M -o cost cargo build --release");
        let cost = fs::read_to_string(root.join("cost")).unwrap();
        let (seconds, peak_kib) = cost.trim().split_once(',').unwrap();
        Self { seconds: seconds.parse().unwrap(), peak_kib: peak_kib.parse().unwrap(), folder }
    }

    fn size(&self) -> f64 {
        fs::metadata(self.folder.path().join("target/release/dependent")).unwrap().len() as f64
    }

    fn time_lookups(&self) -> String {
        fs::write(self.folder.path().join("src/bin/timer.rs"), include_str!("timer.rs")).unwrap();
        run(self.folder.path(), "cargo run --release --bin timer")
    }
}

fn run(folder: &Path, line: &str) -> String {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    let output = command.args(words).current_dir(folder).env_remove("CARGO_TARGET_DIR").output();
    let output = output.unwrap_or_else(|why| panic!("{line}: {why}"));
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
