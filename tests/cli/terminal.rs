//! What changes when a stream is a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};

use crate::run::{NINE, command};

/// Runs a command with a terminal attached, types on it, and returns the status and the screen.
fn on_terminal(
    mut command: Command,
    attach: fn(&mut Command, OwnedFd) -> &mut Command,
    typed: &str,
) -> (i32, String, String) {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut screen = File::from(terminal.master);
    screen.write_all(typed.as_bytes()).unwrap();
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = attach(&mut command, terminal.slave).output().unwrap();
    drop(command);
    let mut shown = Vec::new();
    // Reading ends with an error once the other side is closed.
    screen.read_to_end(&mut shown).unwrap_err();
    let [shown, stderr] = [shown, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), shown, stderr)
}

#[test]
fn it_says_what_it_waits_for_and_one_ctrl_d_ends_that() {
    for typed in ["", "\n", NINE] {
        // The line after the one Ctrl-D would be an error, if it were read.
        let (status, _, stderr) =
            on_terminal(command(""), Command::stdin, &format!("{typed}\x045 5\n\x04"));
        assert!(stderr.starts_with("clocksync: waiting for cases: 16 hours"), "{stderr}");
        assert_eq!((status, stderr.lines().count()), (0, 1));
    }
}

#[test]
fn binary_output_is_refused() {
    for args in
        ["--output-format packed", "generate 1 --output-format packed", "export --format bin"]
    {
        let (status, shown, stderr) = on_terminal(command(args), Command::stdout, "");
        assert!(stderr.contains("will not write binary output to a terminal"), "{args}");
        assert_eq!((status, &*shown), (1, ""), "{args}");
    }
}

#[test]
fn colour_honours_no_color() {
    for (no_color, coloured) in [("", true), ("1", false)] {
        let mut command = command("explain examples/sample.txt");
        command.env("NO_COLOR", no_color);
        let (_, shown, _) = on_terminal(command, Command::stdout, "");
        assert_eq!((shown.contains("Case 2"), shown.contains('\x1b')), (true, coloured));
    }
}
