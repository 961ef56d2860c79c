//! What Windows does in its own way.

use std::io::Write;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

use crate::run::{BINARY, NINE, Run, TWO, command, finish, run};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn run_in(folder: &TempDir, args: &str) -> Run {
    let mut command = command(args);
    command.current_dir(folder);
    finish(command, "")
}

#[test]
fn nul_is_a_device() {
    for args in ["-o NUL", "-o nul", r"-o \\.\NUL", "export --format bin -o NUL"] {
        assert_eq!(run(args, TWO).text(), "", "{args}");
    }
}

#[test]
fn wildcards_are_expanded_but_not_for_the_program_under_check() {
    let folder = folder_with(&[("a.csv", TWO), ("b.csv", NINE), ("c.txt", "bad")]);
    assert_eq!(run_in(&folder, "*.csv").text(), "2\n9\n");
    assert!(run_in(&folder, "explain ?.csv").text().contains("Case 2: 9 presses"));
    run_in(&folder, "*.tsv").says(1, r#"cannot open "*.tsv""#);
    run_in(&folder, "check -- cmd /c echo *.csv").says(1, r#"given     "*.csv""#);
}

#[test]
fn a_time_out_ends_what_the_program_has_started() {
    // The script's child has a file open for as long as it runs, and then no one else can write to it.
    let script = format!("@\"{BINARY}\" generate 1000000000000 >NUL 2>held\r\n");
    let folder = folder_with(&[("slow.bat", &script)]);
    run_in(&folder, "check --timeout 3 -- cmd /c slow.bat").says(1, "timed out");
    let is_free = |_| {
        thread::sleep(Duration::from_millis(100));
        let mut options = fs::File::options();
        std::os::windows::fs::OpenOptionsExt::share_mode(options.write(true), 0);
        options.open(folder.path().join("held")).is_ok()
    };
    assert!((0..300).any(is_free));
}

#[test]
fn a_pipe_is_no_file_that_was_cut_short() {
    let (input, mut pipe) = std::io::pipe().unwrap();
    // What waits in the pipe at the start passes for its length.
    pipe.write_all(TWO.repeat(50).as_bytes()).unwrap();
    drop(pipe);
    let output = command("").stdin(input).stderr(Stdio::inherit()).output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(0), "2\n".repeat(50).into()));
}

#[test]
fn a_table_is_updated_in_place_unless_it_has_other_links() {
    let names = Vec::from_iter((0..16).map(|clock| format!("c{clock}"))).join(" ");
    let folder = folder_with(&[("f", &format!("{names}\n{TWO}"))]);
    run_in(&folder, "f -o F").says(1, "bare answers");
    run_in(&folder, "--append f -o f").text();
    assert!(fs::read_to_string(folder.path().join("f")).unwrap().ends_with(" 2\n"));
    fs::hard_link(folder.path().join("f"), folder.path().join("twin")).unwrap();
    run_in(&folder, "--append f -o f").says(1, "other hard links");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
