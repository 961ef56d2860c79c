//! `check`, on shell scripts that each have one fault. In them, `$0` is a right solution.

use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use clocksync::{Board, Format, min_presses, press_vector, read_cases};
use nix::sys::signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, Signal, kill};

use crate::run::{BINARY, Run, command, finish, run};

const FAILS_ON: &str = "\nThe program fails on this input:\n";

fn check(flags: &str, script: &str) -> Run {
    let mut command = command(&format!("check {flags} -- sh -c"));
    command.args([script, BINARY]);
    finish(command, "")
}

#[track_caller]
fn assert_reports(flags: &str, script: &str, parts: &[&str]) -> String {
    let run = check(flags, script);
    parts.iter().for_each(|part| {
        assert!(run.stderr.contains(part), "{script}: {} lacks {part}", run.stderr)
    });
    let report = run.stderr.split(FAILS_ON).next().unwrap();
    assert!(report.len() < 1000 && !run.stderr.contains('\x1b'), "{}", run.stderr);
    assert_eq!((run.status, &*run.stdout), (1, &b""[..]), "{script}");
    run.stderr
}

/// Runs checks that must each wait out a time limit, all at once.
fn together(checks: &[&(dyn Fn() + Sync)]) {
    thread::scope(|scope| checks.iter().for_each(|check| _ = scope.spawn(check)));
}

/// The boards of each run.
fn suite(flags: &str) -> Vec<Vec<Board>> {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("cd {:?}; nth=$(ls | wc -l); tee run$((nth)) | $0", folder.path());
    assert!(check(flags, &script).says(0, "").starts_with(b"right on all"));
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
fn the_suite_goes_from_simple_to_random_in_runs_of_different_sizes() {
    let runs = suite("");
    assert_eq!(Vec::from_iter(runs.iter().map(Vec::len)), [30, 27, 1, 29, 20, 13]);
    let answers = Vec::from_iter(runs.concat().into_iter().map(min_presses));
    let expected = [0].into_iter().chain([1; 10]).chain(1..=30).map(Some).chain([None; 16]);
    assert_eq!(answers[..57], Vec::from_iter(expected));
    for (clock, near_miss) in runs.concat()[41..57].iter().enumerate() {
        let mut turned = (1..4).map(|it| Board::from_bits(near_miss.bits() ^ (it << (2 * clock))));
        assert!(turned.any(|board| min_presses(board).is_some()), "clock {clock}");
    }
    assert!(suite("--seed 0") == runs && suite("--seed 1")[3] != runs[3]);
}

#[test]
fn all_has_every_solvable_board_and_every_class() {
    let [_, _, _, _, _, _, boards] = &suite("--all")[..] else {
        panic!("there must be one long run")
    };
    assert_eq!(boards.len(), 1_048_576 + 16 * 4095);
    let (mut solvable, unsolvable): (Vec<Board>, Vec<Board>) =
        boards.iter().partition(|&&board| press_vector(board).is_some());
    let mut classes = Vec::from_iter(unsolvable.iter().map(|it| crate::solvers::class(it.bits())));
    solvable.sort_unstable();
    solvable.dedup();
    classes.sort_unstable();
    assert_eq!(solvable.len(), 1_048_576);
    assert_eq!(Vec::from_iter(classes.chunk_by(PartialEq::eq).map(<[_]>::len)), [16; 4095]);
}

#[test]
fn spaces_and_line_ends_around_answers_are_fine() {
    for script in [
        r#"$0 | awk '{ printf(" %s \r\n", $0) }'; echo"#,
        r#"printf %s "$($0)""#,
        "yes '' | head -n 95; $0 | sed 'G;G'",
    ] {
        assert!(check("", script).text().starts_with("right on all 120"));
    }
}

#[test]
fn a_wrong_answer_comes_with_its_board_and_what_that_tests() {
    let switch_2 = "12 12 12 12 9 12 12 12 12 12 9 12 12 12 9 9";
    let miswired = check("", &format!("sed 's/^{switch_2}$/3 {}/' | $0", "12 ".repeat(15)));
    let report = format!(
        "clocksync: wrong answer at case 4 of 120\n  board     {switch_2}\n  expected  1\n  \
         given     \"-1\"\n  tests     one press of switch 2 solves this board: \
         it moves clocks 4, 10, 14 and 15{FAILS_ON}1\n{switch_2}\n"
    );
    assert_eq!((miswired.status, miswired.stderr), (1, report));
    assert_reports("", "$0 | sed 's/^0$/-1/'", &["every clock shows 12 already"]);
    for edit in ["s/$/7/", "s/^/7/", "s/^10$/1/", "s/^10$/0/", "s/^-1$/1/", "s/$/ 1/"] {
        assert_reports("", &format!("$0 | sed '{edit}'"), &["wrong answer"]);
    }
    assert_reports("", "$0 | sed 's/^30$/-1/'", &["needs 30 presses: switch 0 three times, 1"]);
    assert_reports(
        "",
        "$0 | sed 's/^-1$/9999/'",
        &["case 42 of 120", "expected  -1", "would if clock 0 showed another"],
    );
    assert_reports("--all", "$0 | sed '900000s/.*/x/'", &["case 900000 of 1114096", "\"x\""]);
}

/// The input that ends a report, once the script has been seen to fail on it.
#[track_caller]
fn failing_input(script: &str, report: &str) -> Vec<String> {
    let (_, input) = report.split_once(FAILS_ON).expect(report);
    let mut pasted = Command::new("sh");
    pasted.args(["-c", script, BINARY]);
    assert_ne!(finish(pasted, input).stdout, run("", input).bytes());
    input.lines().map(String::from).collect()
}

#[test]
fn a_board_that_is_right_alone_is_not_blamed() {
    let sums = "$0 | awk '{ print total += $1 }'";
    let report = assert_reports("", sums, &["wrong answer at case 3", "left over from an earlier"]);
    assert!(!report.contains("  tests "), "{report}");
    let input = failing_input(sums, &report);
    assert_eq!(input[0], "3");
    assert!(report.contains(&format!("board     {}\n", input[3])));

    // In the long run, only the last 30 boards are tried.
    let tires = "$0 | awk '{ print (NR >= 30 && $1 == 3 ? 0 : $1) }'";
    let input = failing_input(tires, &assert_reports("--all", tires, &["of 1114096"]));
    assert_eq!((&*input[0], input.len()), ("30", 31));
}

#[test]
fn a_fault_that_does_not_come_again_gives_no_input() {
    for (flags, script, is_left_over) in
        [("--all", "$0 | sed '31s/.*/x/'", true), ("", "read n; [ $n = 1 ] || echo x; $0", false)]
    {
        let report = assert_reports(flags, script, &["alone gets the right answer"]);
        assert!(
            report.ends_with("did not fail again, on this board alone or on its run up to it.\n")
        );
        assert_eq!(report.contains("left over"), is_left_over, "{report}");
    }
}

#[test]
fn a_crash_comes_with_an_input_too() {
    for (script, count) in [("read n; exit 1", "1"), ("$0 | head -n 2; exit 1", "3")] {
        assert_eq!(failing_input(script, &assert_reports("", script, &["failed"]))[0], count);
    }
}

#[test]
fn too_little_or_too_much_output_is_reported() {
    assert_reports("", "$0 | sed '$d'", &["missing answer", "at case 30 of 120"]);
    assert_reports("", "$0; echo done", &["extra output after case 30 of 120", "\"done\""]);
    let always_thirty = "read n; ($0; yes 0) | head -n 30";
    assert_reports("", always_thirty, &["extra output after case 57", "in this run was 27"]);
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
    assert_reports("", "read n; echo 0; kill -KILL $$", &["failed (signal: 9", "at case 2 of 120"]);
    assert_reports(
        "",
        "$0; echo first >&2; echo last >&2; exit 3",
        &["status: 3", "stderr    first\n            last"],
    );
    run("check -- ./absent", "").says(1, "cannot run \"./absent\": No such file");
}

#[test]
fn a_note_is_given_only_where_it_may_be_the_cause() {
    let (unread, buffers) = ("never read its standard input", "buffers its output");
    let fails_on_a_later_case = "read n; [ $n = 1 ] && $0";
    for (flags, script, note) in [
        ("", "true", Some(unread)),
        ("", "read n; kill -KILL $$", Some(buffers)),
        ("", fails_on_a_later_case, Some(buffers)),
        ("--all", "read n; $0 | head -n 5000; [ $n -le 30 ] || kill -KILL $$", Some(buffers)),
        ("", "read n; echo 0; kill -KILL $$", None),
        ("", "read n; exit 1", None),
        ("", "read n", None),
        ("", "echo 0", None),
        ("", "echo 7", None),
        ("", "$0 | sed '$d'", None),
        ("--timeout 0.3", "read n; sleep 1000", None),
    ] {
        let report = assert_reports(flags, script, &[]);
        let found = [unread, buffers].into_iter().find(|it| report.contains(it));
        assert_eq!(found, note, "{script}: {report}");
    }
}

#[test]
fn flags_of_check_after_the_command_are_bad_usage() {
    let check = |words: &[&str]| {
        let mut command = command("check");
        command.args(words.iter().map(|&word| if word == "$0" { BINARY } else { word }));
        finish(command, "")
    };
    let late = check(&["sh", "-c", "\"$0\"", "$0", "--all", "--fast", "--seed=3"]);
    assert_eq!(late.says(2, "--all and --seed=3 may be for check or for the program"), b"");
    check(&["sh", "-c", "\"$0\"", "$0", "--", "--all"]).text();
    check(&["--", "sh", "-c", "\"$0\"", "$0", "--all"]).text();
    check(&["--seed", "1", "$0", "--threads", "1"]).text();
}

#[test]
fn time_spent_stopped_does_not_count() {
    let stops_check = "kill -STOP $PPID; sleep 3; kill -CONT $PPID; sleep 0.2";
    let script = format!("read n; if [ $n = 1 ]; then {stops_check}; fi; $0");
    assert!(check("--timeout 2", &script).text().starts_with("right on all 120"));
}

#[test]
fn a_thread_that_cannot_start_is_an_error() {
    let mut command = command("check --");
    command.arg(BINARY).env("RUST_MIN_STACK", (1_u64 << 60).to_string());
    finish(command, "").says(1, "cannot start a thread");
}

#[test]
fn the_input_is_a_regular_file() {
    assert!(check("", "test -f /dev/stdin && $0").text().starts_with("right on all 120"));
}

#[test]
fn answers_may_pass_through_a_child_that_outlives_the_program() {
    let late = r#"answers=$($0); (while kill -0 $$ 2>&-; do :; done; echo "$answers") &"#;
    assert!(check("", late).text().starts_with("right on all 120"));
    let slow = "(for answer in 0 1 1; do sleep 0.9; echo $answer; done; echo x) &";
    let endless = "answers=$($0); (for answer in $answers; do sleep 0.5; echo $answer; done) &";
    together(&[
        // Answers that keep coming extend the grace.
        &|| _ = assert_reports("", slow, &["wrong answer at case 4 of 120"]),
        // But not for long past the time limit.
        &|| _ = assert_reports("--timeout 1", endless, &["missing answer"]),
        #[cfg(target_os = "linux")]
        &|| {
            let stays_open = "after case 30 of 120, but its output stayed open";
            assert_reports("", "$0; setsid sleep 8 2>&- &", &[stays_open]);
        },
    ]);
}

#[test]
fn right_answers_in_the_wrong_format_are_no_wrong_answers() {
    for (script, fault) in [
        ("echo $($0)", "on one line"),
        (r"$0 | tr -d '\n'", "on one line"),
        (r"printf '\357\273\277'; $0", "byte-order mark"),
        (r"printf '\377\3760\0\n\0'", "byte-order mark"),
    ] {
        let report = assert_reports("", script, &["wrong format at case 1 of 120", fault, "given"]);
        assert!(!report.contains("wrong answer") && !report.contains("board"), "{report}");
    }
    let only_when_long = r#"read n; if [ $n -gt 30 ]; then $0 | tr '\n' ' '; else $0; fi"#;
    assert_reports("--all", only_when_long, &["wrong format", "on one line"]);
    for script in ["echo $($0) 7", "echo 0 1 1", r"printf '\357\273\2777\n'"] {
        assert_reports("", script, &["wrong answer at case 1 of 120"]);
    }
    assert_reports("", "$0 | sed '$s/$/,/'", &["wrong answer at case 30 of 120"]);
}

#[test]
fn standard_error_shows_the_cause_of_a_crash() {
    let trace = |frames| {
        format!(
            "exec >&2; echo log; echo 'Exception \"x\"'; seq {frames} | sed 's/^/\tat /'; exit 1"
        )
    };
    assert_reports(
        "",
        &trace(2),
        &["stderr    log\n            Exception \"x\"\n                at 1\n"],
    );
    let cut = "stderr    Exception \"x\"\n                ...\n                at 1017\n";
    assert_reports("", &trace(1024), &[cut, "at 1024\n"]);
    assert_reports("", "seq 100 >&2", &["stderr    93\n", "  100\n"]);
    assert_reports(
        "",
        r"printf '\033[2J%05000d\nend' 0 >&2",
        &["stderr    \\u{1b}[2J000", "0\n            end\n"],
    );
}

#[test]
fn the_program_never_sees_its_output_closed() {
    let script = "trap '' PIPE; while echo wrong; do :; done; echo broken >&2";
    for _ in 0..10 {
        assert!(!assert_reports("", script, &["wrong answer"]).contains("stderr"));
    }
}

#[test]
fn after_a_time_out_the_next_case_is_run_alone() {
    let hangs = ["timed out at case 1 of", "alone: timed out", "never read"];
    let slow = |alone, parts: &[&str]| {
        let others = "echo 0; echo busy >&2; sleep 1000";
        let script = format!("read n; if [ $n = 1 ]; then {alone}; else {others}; fi");
        assert_reports("--timeout 1", &script, parts)
    };
    let wrong_alone =
        ["timed out at case 2 of 120", "alone: wrong answer\n", "expected  1", "\"7\""];
    together(&[
        &|| _ = assert_reports("--timeout 0.3", "sleep 1000", &hangs),
        &|| _ = assert_reports("--timeout 0.3 --all", "sleep 1000", &hangs),
        &|| _ = assert_reports("--timeout 0.3", "yes >&2", &["timed out"]),
        &|| _ = assert_reports("--timeout 0.3", "exec >&-; sleep 1000", &["timed out"]),
        &|| _ = slow("echo 7", &wrong_alone),
        &|| assert!(!slow("$0", &["alone: right in", "slow", "busy"]).contains("board")),
        &|| {
            let report = assert_reports("--timeout 1", "$0; sleep 1000", &["after case 30 of"]);
            assert!(!report.contains("alone"), "{report}");
        },
    ]);
}

#[test]
fn a_slow_solver_is_told_what_all_would_take() {
    // Half a second for 28 more cases makes 5 hours, and a busy machine can only add to that.
    let slow = "read n; [ $n = 29 ] && sleep 0.5; [ $n -le 30 ] && $0";
    let foreseen = " hours (--timeout is 120)\nclocksync: the program failed";
    let unforeseen = "right on all 120 cases; --all tries every solvable board\n";
    together(&[
        &|| assert!(check("", slow).text().ends_with(" hours\n")),
        &|| _ = assert_reports("--all", slow, &[foreseen]),
        &|| assert_eq!(check("", "sleep 0.7; $0").text(), unforeseen),
    ]);
}

#[test]
fn the_pace_leaves_the_start_up_out() {
    let foresee = |all, run, single| {
        crate::pace::foresee(all, (3, Duration::from_secs(run)), Duration::from_secs(single))
    };
    assert_eq!(foresee(600, 20, 10).unwrap(), "about 50 minutes");
    assert_eq!(foresee(3600, 16, 10).unwrap(), "about 3 hours");
    assert_eq!(foresee(3600, 15, 10), None);
}

#[test]
fn a_mistyped_command_gets_the_one_that_was_meant() {
    let folder = tempfile::tempdir().unwrap();
    for (words, hint) in [
        (&["sol.py"][..], "did you mean: clocksync check -- python3 sol.py\n"),
        (&["--all", "--", "./sol.py", "a b"], "check --all -- python3 ./sol.py 'a b'\n"),
        (&["sh sol.py"], "check -- sh sol.py\n"),
        (&["absent cases.txt"], "(os error 2)\n"),
        (&["five.txt"], "(os error 2)\n"),
        (&["sol", "--", "./book"], "(os error 2)\n"),
        (&["a | b"], "check -- sh -c 'a | b'\n"),
        (&["sol.js"], "check -- node sol.js\n"),
        (&["sol.rb"], "check -- ruby sol.rb\n"),
        (&["Sol.java"], "check -- java Sol.java\n"),
        (&["sol.c"], "compile it first\n"),
        (&["sol"], "check -- ./sol\n"),
        (&["./five.txt"], "(os error 13)\n"),
        (&["absent.py"], "(os error 2)\n"),
    ] {
        for file in ["sol.py", "sol.js", "sol.rb", "Sol.java", "sol.c", "sol", "five.txt"] {
            fs::write(folder.path().join(file), "").unwrap();
        }
        fs::set_permissions(folder.path().join("sol"), PermissionsExt::from_mode(0o755)).unwrap();
        let mut command = command("check");
        command.args(words).current_dir(&folder);
        let run = finish(command, "");
        assert!(run.status == 1 && run.stderr.ends_with(hint), "{words:?}: {}", run.stderr);
    }
}

/// Checks a script, sends `check` any signal, and sees that the script's child ends.
fn ending(script: &str, signal: Option<Signal>) -> std::process::ExitStatus {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    nix::unistd::mkfifo(&fifo, nix::sys::stat::Mode::S_IRWXU).unwrap();
    // The pipe has a reader only once, so a retrial does without it.
    let script =
        format!("[ -p {fifo:?} ] && exec 3>{fifo:?} && rm {fifo:?}; sleep 1000 & {script}");
    let outer = r#"ulimit -c 0; exec "$0" check --timeout 1000 -- sh -c "$1""#;
    let mut command = Command::new("env");
    // Whatever runs the tests may ignore some signals itself.
    command.args(cfg!(target_os = "linux").then_some("--default-signal"));
    let mut check =
        command.args(["sh", "-c", outer, BINARY, &script]).stderr(Stdio::null()).spawn().unwrap();
    let mut held_by_sleep = fs::File::open(&fifo).unwrap();
    kill(nix::unistd::Pid::from_raw(check.id().cast_signed()), signal).unwrap();
    // The read ends only when no process has the other end.
    let (sender, closed) = std::sync::mpsc::channel();
    thread::spawn(move || sender.send(held_by_sleep.read(&mut [0]).unwrap()));
    assert_eq!(closed.recv_timeout(Duration::from_secs(60)), Ok(0), "{script}");
    check.wait().unwrap()
}

#[test]
fn no_process_is_left_running() {
    for script in ["echo wrong; wait", "exit"] {
        assert_eq!(ending(script, None).code(), Some(1));
    }
}

#[test]
fn a_signal_stops_the_program_and_then_ends_the_check() {
    for signal in [SIGINT, SIGQUIT, SIGTERM, SIGHUP] {
        assert_eq!(ending("wait", Some(signal)).signal(), Some(signal as i32));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn signals_that_are_ignored_at_the_start_change_nothing() {
    let check = |script| {
        let mut command = Command::new("env");
        command.args(["--default-signal", "--ignore-signal=HUP,QUIT,CHLD", BINARY]);
        command.args(["check", "--", "sh", "-c", script, BINARY]).output().unwrap()
    };
    let output = check("kill -HUP $PPID; kill -QUIT $PPID; $0");
    assert!(output.stdout.starts_with(b"right on all 120"), "{output:?}");
    assert_eq!(check("kill -INT $PPID; sleep 1000").status.signal(), Some(SIGINT as i32));
}
