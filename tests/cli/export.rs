use std::fs;
use std::path::Path;

use clocksync::{Board, TableFile, min_presses};

use crate::run::{Run, command, finish, run};

fn export_to(path: &Path) -> Run {
    let mut command = command("export --format bin -o");
    command.arg(path);
    finish(command, "")
}

fn holds_the_table(path: &Path) -> bool {
    TableFile::read(fs::File::open(path).unwrap()).is_ok_and(|table| table == TableFile::built_in())
}

#[test]
fn csv_lists_every_solvable_board_in_order() {
    let csv = run("export --format csv", "").text();
    let mut rows = csv.lines();
    let header = "board,c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15,presses";
    assert_eq!(rows.next(), Some(header));
    let boards = Vec::from_iter(rows.map(|row| {
        let (bits, rest) = row.split_once(',').unwrap();
        let (hours, presses) = rest.rsplit_once(',').unwrap();
        let board = Board::from_bits(bits.parse().unwrap());
        assert_eq!(hours.parse(), Ok(board));
        assert_eq!(Some(presses.parse().unwrap()), min_presses(board));
        board
    }));
    assert_eq!(boards.len(), 1_048_576);
    assert!(boards.is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn the_header_holds_the_binary_table() {
    let header = run("export --format c", "").text();
    let list = header.split_once("= {").unwrap().1.split_once(",\n}").unwrap().0;
    let words = list.split(',').map(|word| u32::from_str_radix(&word.trim()[2..], 16).unwrap());
    assert!(words.eq(TableFile::built_in().words().iter().copied()));
}

#[test]
fn a_file_is_made_or_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.bin");
    for _ in 0..2 {
        assert_eq!(export_to(&path).text(), "");
        assert!(holds_the_table(&path));
        fs::write(&path, "old").unwrap();
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    export_to(&folder.path().join("absent/table.bin")).says(1, "cannot export to");
}

#[cfg(unix)]
#[test]
fn links_and_devices_are_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    fs::write(&target, "old").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    assert_eq!(export_to(&link).text(), "");
    assert!(link.is_symlink() && holds_the_table(&target));
    assert!(export_to(Path::new("/dev/stdout")).bytes() == fs::read(target).unwrap());
}

#[cfg(unix)]
#[test]
fn a_failed_export_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "old").unwrap();
    for name in ["old", "new"] {
        // The limit on file size fails a write partway.
        let script = "trap '' XFSZ; ulimit -f 100; exec \"$0\" export --format bin -o \"$1\"";
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, crate::run::BINARY, name]).current_dir(&folder);
        finish(shell, "").says(1, "File too large");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"old");
    }
}
