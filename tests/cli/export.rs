use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;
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
fn csv_lists_every_solvable_board_in_order_and_gives_its_own_answers() {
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
    let presses = csv.lines().skip(1).flat_map(|row| [row.rsplit(',').next().unwrap(), "\n"]);
    assert!(run("", csv.clone()).text() == String::from_iter(presses));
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
    export_to(&folder.path().join("absent/table.bin")).says(1, "cannot write to");
}

#[cfg(unix)]
#[test]
fn links_are_written_through_even_if_they_dangle() {
    let folder = tempfile::tempdir().unwrap();
    let [link, middle, target, plain] =
        ["link", "middle", "target", "plain"].map(|name| folder.path().join(name));
    symlink("middle", &link).and_then(|()| symlink(&target, &middle)).unwrap();
    fs::write(&plain, "").unwrap();
    for _ in 0..2 {
        assert_eq!(export_to(&link).text(), "");
        assert!(link.is_symlink() && middle.is_symlink() && holds_the_table(&target));
        assert_eq!(
            target.metadata().unwrap().permissions(),
            plain.metadata().unwrap().permissions()
        );
        fs::write(&target, "old").unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_to_a_descriptor_is_a_stream() {
    let folder = tempfile::tempdir().unwrap();
    let [link, log] = ["link", "log"].map(|name| folder.path().join(name));
    symlink("/proc/self/fd/1", &link).unwrap();
    let table = export_to(&link).bytes();
    assert!(TableFile::read(&table[..]).is_ok());
    for is_deleted in [false, true] {
        fs::write(&log, "old").unwrap();
        let mut open = fs::File::options().read(true).append(true).open(&log).unwrap();
        if is_deleted {
            fs::remove_file(&log).unwrap();
        }
        let mut export = command("export --format bin -o");
        assert!(export.arg(&link).stdout(open.try_clone().unwrap()).status().unwrap().success());
        let mut contents = Vec::new();
        // The command has moved the position that it shares with this file.
        std::io::Seek::rewind(&mut open).unwrap();
        std::io::Read::read_to_end(&mut open, &mut contents).unwrap();
        assert!(link.is_symlink() && contents == [b"old", &table[..]].concat());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), if is_deleted { 1 } else { 2 });
    }
}

#[cfg(unix)]
#[test]
fn what_cannot_be_replaced_rightly_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let files = ["file", "read-only", "linked"].map(path);
    files.iter().for_each(|file| fs::write(file, "old").unwrap());
    let read_only = std::os::unix::fs::PermissionsExt::from_mode(0o444);
    fs::set_permissions(path("read-only"), read_only).unwrap();
    fs::hard_link(path("linked"), path("twin")).unwrap();
    symlink("loop", path("loop")).and_then(|()| symlink("new/", path("slash"))).unwrap();
    for name in ["file/", "file/.", "new/", "new/.", "slash", "read-only", "linked", "loop", "."] {
        export_to(&path(name)).says(1, "cannot write to");
        assert!(files.iter().all(|file| fs::read(file).unwrap() == b"old"), "{name}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 6, "{name}");
    }
}
