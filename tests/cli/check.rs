//! `check`, on shell scripts that each have one fault. In them, `$0` is a right solution.

use std::io::Read;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use clocksync::{Board, Format, min_presses, press_vector, read_cases};
use nix::sys::signal::{SIGINT, kill};

use crate::run::{BINARY, Run, command, finish, run};

fn check(flags: &str, script: &str) -> Run {
    let mut command = command(&format!("check {flags} -- sh -c"));
    command.args([script, BINARY]);
    finish(command, "")
}

#[track_caller]
fn assert_reports(flags: &str, script: &str, parts: &[&str]) {
    let run = check(flags, script);
    parts.iter().for_each(|part| assert!(run.stderr.contains(part), "{} lacks {part}", run.stderr));
    assert!(run.stderr.len() < 1000 && !run.stderr.contains('\x1b'), "{}", run.stderr);
    assert_eq!((run.status, &*run.stdout), (1, &b""[..]));
}

/// The boards of each run.
fn suite(flags: &str) -> Vec<Vec<Board>> {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("cd {:?}; nth=$(ls | wc -l); tee run$((nth)) | $0", folder.path());
    assert!(check(flags, &script).text().starts_with("right on all"));
    let mut files = Vec::from_iter(fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()));
    files.sort();
    let read = |path| {
        let mut boards = Vec::new();
        let keep = |more: &[Board]| {
            boards.extend_from_slice(more);
            Ok(())
        };
        read_cases(fs::File::open(path).unwrap(), Format::Text, keep).unwrap();
        boards
    };
    files.iter().map(read).collect()
}

#[test]
fn the_suite_goes_from_simple_to_random_in_runs_of_thirty() {
    let runs = suite("");
    assert!(runs.iter().all(|run| run.len() == 30));
    let answers = Vec::from_iter(runs.concat().into_iter().map(min_presses));
    let expected = [0].into_iter().chain([1; 10]).chain(1..=30).map(Some).chain([None; 16]);
    assert_eq!(answers[..57], Vec::from_iter(expected));
    assert!(suite("--seed 0") == runs && suite("--seed 1")[3] != runs[3]);
}

#[test]
fn all_has_every_solvable_board_and_every_class() {
    let [boards] = &suite("--all")[..] else { panic!("there must be one run") };
    let (mut solvable, unsolvable): (Vec<Board>, Vec<Board>) =
        boards.iter().partition(|&&board| press_vector(board).is_some());
    let mut classes = Vec::from_iter(unsolvable.iter().map(|it| crate::solvers::class(it.bits())));
    solvable.sort_unstable();
    solvable.dedup();
    classes.sort_unstable();
    classes.dedup();
    assert_eq!((solvable.len(), classes.len()), (1_048_576, 4095));
}

#[test]
fn spaces_and_line_ends_around_answers_are_fine() {
    for script in [r#"$0 | awk '{ printf(" %s \r\n", $0) }'; echo"#, r#"printf %s "$($0)""#] {
        assert!(check("", script).text().starts_with("right on all 120"));
    }
}

#[test]
fn a_wrong_answer_comes_with_its_board_and_what_that_tests() {
    let switch_2 = "12 12 12 12 9 12 12 12 12 12 9 12 12 12 9 9";
    let miswired = check("", &format!("sed 's/^{switch_2}$/3 {}/' | $0", "12 ".repeat(15)));
    let report = format!(
        "clocksync: wrong answer after 3 of 30 answers\n  board     {switch_2}\n  expected  1\n  \
         given     \"-1\"\n  tests     one press of switch 2 solves this board: \
         it moves clocks 4, 10, 14 and 15\n"
    );
    assert_eq!((miswired.status, miswired.stderr), (1, report));
    assert_reports("", "$0 | sed 's/^0$/-1/'", &["every clock shows 12 already"]);
    assert_reports("", "$0 | sed 's/^30$/-1/'", &["needs 30 presses: switch 0 three times, 1"]);
    assert_reports("", "$0 | sed 's/^-1$/9999/'", &["expected  -1", "only clock 0 is to blame"]);
    assert_reports("--all", "$0 | sed '900000s/.*/x/'", &["after 899999 of", "\"x\""]);
}

#[test]
fn too_little_or_too_much_output_is_reported() {
    assert_reports("", "$0 | sed '$d'", &["missing answer", "after 29 of 30"]);
    assert_reports("", "$0; echo done", &["extra output after 30 of 30", "\"done\""]);
    assert_reports("", "$0; printf 7", &["extra output", "\"7\""]);
    assert_reports("", r"printf '\033[2J\377\n'", &["wrong answer", r"\u{1b}[2J"]);
    for flags in ["", "--all"] {
        assert_reports(flags, "yes | tr -d '\\n'", &["floods", "yyy\"..."]);
        assert_reports(flags, "yes ''", &["floods"]);
        assert_reports(flags, "true", &["missing answer", "never read its standard input"]);
    }
}

#[test]
fn a_failed_run_is_reported() {
    assert_reports("", "read n; echo 0; kill -KILL $$", &["failed (signal: 9", "after 1 of 30"]);
    assert_reports("", "$0; echo first >&2; echo last >&2; exit 3", &["status: 3", "\"last\""]);
    run("check -- ./absent", "").says(1, "cannot run \"./absent\": No such file");
}

#[test]
fn a_hang_times_out() {
    for flags in ["--timeout 0.3", "--timeout 0.3 --all"] {
        assert_reports(flags, "sleep 1000", &["timed out after 0 of", "never read"]);
    }
    assert_reports("--timeout 0.3", "yes >&2", &["timed out"]);
    assert_reports("--timeout 0.3", "exec >&-; sleep 1000", &["timed out"]);
}

#[test]
fn no_process_is_left_running() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    nix::unistd::mkfifo(&fifo, nix::sys::stat::Mode::S_IRWXU).unwrap();
    for (rest, is_interrupted) in [("echo wrong; wait", false), ("exit", false), ("wait", true)] {
        let script = format!("exec 3>{fifo:?}; sleep 1000 & {rest}");
        let mut command = command("check --timeout 1000 -- sh -c");
        let mut check = command.arg(script).stderr(Stdio::null()).spawn().unwrap();
        let mut held_by_sleep = fs::File::open(&fifo).unwrap();
        if is_interrupted {
            kill(nix::unistd::Pid::from_raw(check.id().cast_signed()), SIGINT).unwrap();
        }
        assert_eq!(check.wait().unwrap().code(), Some(1));
        // The read ends only when no process has the other end.
        let (sender, closed) = std::sync::mpsc::channel();
        thread::spawn(move || sender.send(held_by_sleep.read(&mut [0]).unwrap()));
        assert_eq!(closed.recv_timeout(Duration::from_secs(60)), Ok(0), "{rest}");
    }
}
