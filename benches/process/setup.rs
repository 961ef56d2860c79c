//! Makes the programs, the inputs and the right answers, in the working directory.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use clocksync::{Board, Format, press_vector, read_cases};

use crate::race::command;

pub fn programs() {
    // Dev-dependencies add features to the binary that `cargo bench` builds. Time the plain one.
    let build = ["build", "--release", "--quiet"];
    succeed(Command::new(env!("CARGO")).args(build).current_dir(env!("CARGO_MANIFEST_DIR")));
    fs::copy(env!("CARGO_BIN_EXE_clocksync"), "clocksync").unwrap();
    // Both are copied before the inputs fill the page cache, so that it holds them alike.
    if let Some(binary) = env::var_os("BASELINE") {
        fs::copy(binary, "baseline").unwrap();
    }
    let source = |name| format!("{}/benches/rivals/{name}", env!("CARGO_MANIFEST_DIR"));
    for name in ["empty", "exhaustive", "scanf", "tuned"] {
        let flags = ["-O3", "-march=native", "-o", name];
        succeed(Command::new("cc").args(flags).arg(source(format!("{name}.c"))));
    }
}

fn succeed(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
}

pub fn generate(args: &str) -> Vec<u8> {
    command(&format!("./clocksync generate {args}")).output().unwrap().stdout
}

pub fn boards(args: &str) -> Vec<Board> {
    let packed = generate(&format!("{args} --output-format packed"));
    packed.as_chunks().0.iter().map(|&bytes| Board::from_bits(u32::from_le_bytes(bytes))).collect()
}

/// Writes every input the same way, because that decides how the page cache holds it,
/// and to the disk, so that no write-back runs during a race.
pub fn save(name: &str, contents: impl AsRef<[u8]>) {
    let mut file = fs::File::create(name).unwrap();
    file.write_all(contents.as_ref()).and_then(|()| file.sync_all()).unwrap();
}

/// The CRC-32 of the answers, by forced order, to the cases of `generate` with these arguments.
pub fn expected(args: &str, output: Format) -> u32 {
    let mut generator = command(&format!("./clocksync generate --output-format packed {args}"));
    let mut generator = generator.stdout(Stdio::piped()).spawn().unwrap();
    let mut checksum = crc32fast::Hasher::new();
    read_cases(generator.stdout.take().unwrap(), Format::Packed, |boards| {
        let mut bytes = Vec::new();
        for &board in boards {
            let answer = press_vector(board).map_or(-1, |presses| presses.iter().sum::<u8>() as i8);
            match output {
                Format::Packed => bytes.push(answer as u8),
                _ => writeln!(bytes, "{answer}")?,
            }
        }
        checksum.update(&bytes);
        io::Result::Ok(())
    })
    .unwrap();
    assert!(generator.wait().unwrap().success());
    checksum.finalize()
}
