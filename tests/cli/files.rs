//! The user's files are kept safe. Each test is a shell script, in which `$0` is the binary.

use std::fs;
use std::io::{ErrorKind, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::run::{BINARY, NINE, Run, TWO, command, finish};

const HEADER: &str = "c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 c10 c11 c12 c13 c14 c15\n";
const ACL: &str = "system.posix_acl_access";

/// A folder with one file, `f`.
fn folder_with(contents: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f"), contents).unwrap();
    folder
}

fn shell(folder: &TempDir, script: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, BINARY]).current_dir(folder);
    finish(shell, "")
}

#[test]
fn a_table_is_updated_in_place_and_again_after_an_edit() {
    let folder = folder_with(&[HEADER, TWO].concat());
    let update = r#""$0" --append --replace f -o f"#;
    let script =
        format!("{update}; cat f; sed -i 's/{}/{}/' f; {update}; cat f", TWO.trim(), NINE.trim());
    let (header, two, nine) = (HEADER.trim(), TWO.trim(), NINE.trim());
    let expected = format!("{header} presses\n{two} 2\n{header} presses\n{nine} 9\n");
    assert_eq!(shell(&folder, &script).text(), expected);
    assert_eq!(shell(&folder, r#""$0" f --output solved; cat solved"#).text(), "9\n");
}

#[test]
fn a_column_of_the_users_own_is_replaced_in_place_only_when_asked() {
    let with_answer = |name, answer| format!("{} {name}\n{} {answer}\n", HEADER.trim(), TWO.trim());
    let folder = folder_with(&with_answer("Presses", 14));
    shell(&folder, "ln -s f link").text();
    for args in ["f -o f", "link -o ./f", "-o link < f"] {
        let refused = shell(&folder, &format!(r#""$0" --append {args}"#));
        assert!(refused.stderr.contains("rename the column"), "{}", refused.stderr);
        refused.says(1, "add --replace");
        assert_eq!(shell(&folder, "ls -A").text(), "f\nlink\n");
        assert_eq!(shell(&folder, "cat f").text(), with_answer("Presses", 14));
    }
    for script in [r#""$0" --append f"#, r#"cp f old; "$0" --append f -o old; cat old"#] {
        assert_eq!(shell(&folder, script).text(), with_answer("Presses", 2));
    }
    let renamed = r#"sed -i s/Presses/played/ f; "$0" --append f -o f; cat f"#;
    assert_eq!(
        shell(&folder, renamed).text(),
        with_answer("played presses", 14).replace("14\n", "14 2\n")
    );
    shell(&folder, r#""$0" --replace f"#).says(2, "--append");
}

#[test]
fn a_failed_run_leaves_the_folder_as_it_was() {
    // The limit on file size fails a write partway.
    let (full, too_large) = ("trap '' XFSZ; ulimit -f 100;", "File too large");
    for (limit, script, status, cause) in [
        ("", r#"("$0" generate 99999 | sed 1d; echo bad) | "$0" -o f"#, 1, "found \"bad\""),
        (full, r#""$0" generate 999999 | "$0" -o f"#, 1, too_large),
        (full, r#""$0" export --format bin -o f"#, 1, too_large),
        (full, r#""$0" export --format bin -o new"#, 1, too_large),
        ("", r#""$0" generate 9999999999 | timeout 0.5 "$0" -o f"#, 124, ""),
    ] {
        let folder = folder_with("old");
        shell(&folder, &format!("{limit} {script}")).says(status, cause);
        assert_eq!(shell(&folder, "ls -A; cat f").text(), "f\nold", "{script}");
    }
}

#[test]
fn no_input_may_be_the_output() {
    let folder = folder_with(TWO);
    shell(&folder, "cp f other; ln -s f link").text();
    for args in ["f >> f", "other link >> f", "< f >> f", "explain f >> f", "f -o /dev/stdout >> f"]
    {
        shell(&folder, &format!(r#""$0" {args}"#)).says(1, "is the same file as the output");
        assert_eq!(shell(&folder, "cat f").text(), TWO, "{args}");
    }
    shell(&folder, r#""$0" f > f"#).says(1, "--append FILE -o FILE");
    shell(&folder, r#""$0" /dev/null > /dev/null"#).text();
}

#[test]
fn only_its_own_table_may_replace_an_input() {
    let table = [HEADER, TWO].concat();
    let folder = folder_with(&table);
    shell(&folder, "cp f other; ln -s f link").text();
    for (args, cause) in [
        ("f -o f", "bare answers"),
        ("other link -o ./f", "bare answers"),
        ("-o link < f", "bare answers"),
        ("--append f other -o f", "at each run"),
        ("--append other f -o f", "at each run"),
        ("--append f f -o f", "at each run"),
    ] {
        shell(&folder, &format!(r#""$0" {args}"#)).says(1, cause);
        assert_eq!(shell(&folder, "ls -A; cat f").text(), format!("f\nlink\nother\n{table}"));
    }
    assert!(shell(&folder, r#""$0" --append -o link < f; cat f"#).text().ends_with(" 2\n"));
}

#[test]
fn a_fault_in_a_later_file_is_named_and_leaves_the_old_output() {
    let folder = folder_with("old");
    fs::write(folder.path().join("mon"), [HEADER, TWO].concat()).unwrap();
    fs::write(folder.path().join("tue"), [HEADER, NINE, "bad\n"].concat()).unwrap();
    let written = shell(&folder, r#""$0" --append mon tue mon"#).says(1, r#""tue": line 3: "#);
    let expected = format!("{} presses\n{} 2\n{} 9\n", HEADER.trim(), TWO.trim(), NINE.trim());
    assert_eq!(written, expected.as_bytes());
    shell(&folder, r#""$0" --append mon tue -o f"#).says(1, r#""tue": line 3: "#);
    assert_eq!(shell(&folder, "cat f").text(), "old");
}

#[test]
fn files_are_opened_one_at_a_time() {
    let folder = folder_with(&[HEADER, TWO].concat());
    for (args, lines) in [("", "10000"), ("--append", "10001"), ("explain --json", "10000")] {
        let script =
            format!(r#"ulimit -n 32; "$0" {args} $(yes f | head -10000) > out; wc -l < out"#);
        assert_eq!(shell(&folder, &script).text().trim(), lines);
    }
}

#[test]
fn a_failed_rename_leaves_no_hidden_copy() {
    // The name becomes a folder's while the command waits for its input.
    let folder = folder_with("old");
    let script = r#"("$0" generate 99999; rm f; mkdir f) | "$0" -o f"#;
    let long_name = format!(r#""$0" /dev/null -o {}"#, "n".repeat(250));
    for (script, cause) in [(script, "Is a directory"), (&long_name, "too long")] {
        let failed = shell(&folder, script);
        assert!(!failed.stderr.contains("container"), "{}", failed.stderr);
        failed.says(1, cause);
        assert_eq!(shell(&folder, "ls -A").text(), "f\n");
    }
}

/// Runs a script that may mount things, unless this system gives it no namespace for that.
fn with_own_mounts(folder: &TempDir, script: &str) -> Option<Run> {
    let is_allowed = shell(folder, "unshare -rm mount -t tmpfs none .").status == 0;
    is_allowed.then(|| shell(folder, &format!(r#"unshare -rm sh -c '{script}' "$0""#)))
}

#[test]
fn a_mounted_file_can_be_updated_as_its_error_advises() {
    let folder = folder_with(&[HEADER, TWO].concat());
    let script = r#"touch mounted; mount --bind f mounted
        "$0" --append mounted -o mounted || { "$0" --append mounted -o other; cat other > mounted; cat f; }"#;
    let Some(run) = with_own_mounts(&folder, script) else { return };
    assert!(run.says(0, "`cat OTHER > FILE`").ends_with(b" 2\n"));
}

#[test]
fn a_link_of_the_systems_is_followed_by_the_system() {
    // Read as text, the link to a removed folder names another.
    let folder = folder_with(TWO);
    let script = r#"mkdir gone "gone (deleted)"; cd gone; rmdir ../gone; "$0" /dev/null -o /proc/self/cwd/f"#;
    shell(&folder, script).says(1, "cannot write");

    // Only the inner shell sees what it mounts on `dir`, and it lives until the named pipe is opened.
    let script = r#"mkdir dir; echo outer > dir/f; mkfifo mounted done
        unshare -m sh -c "mount -t tmpfs none dir; mkdir dir/new; echo > mounted; cat done; cat dir/f dir/new/f" &
        cat mounted > /dev/null
        for name in f new/f; do "$0" f -o "/proc/$!/root$PWD/dir/$name"; done
        : > done; wait; cat dir/f"#;
    let Some(run) = with_own_mounts(&folder, script) else { return };
    assert_eq!(run.text(), "2\n2\nouter\n");
}

#[test]
fn the_docs_update_each_file_in_place_and_fail_with_the_first_that_does() {
    let docs = include_str!("../../docs/commands.md");
    let each = docs.lines().find(|line| line.contains("for file in")).unwrap();
    let script = each.replace("clocksync", r#""$0""#);
    let folder = folder_with(&[HEADER, TWO].concat());
    shell(&folder, &format!("cp f a.csv; cp f 'b c.csv'; {script}")).text();
    assert_eq!(shell(&folder, "cat *.csv | grep -c ' 2$'").text(), "2\n");
    shell(&folder, &script).says(1, "add --replace");
}

#[test]
fn a_replaced_file_keeps_its_attributes_and_its_label() {
    let label = &b"system_u:object_r:etc_t:s0\0"[..];
    for (name, value) in [("user.origin", &b"lab"[..]), ("security.selinux", label)] {
        let folder = folder_with(&[HEADER, TWO].concat());
        let path = folder.path().join("f");
        if let Err(error) = xattr::set(&path, name, value) {
            // With no SELinux, only root may set a label.
            assert!(matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::PermissionDenied));
            continue;
        }
        shell(&folder, r#""$0" --append f -o f"#).text();
        assert_eq!(xattr::get(&path, name).unwrap().as_deref(), Some(value), "{name}");
    }
}

#[test]
fn a_descriptor_is_written_where_the_shell_has_got_to() {
    let folder = folder_with(TWO);
    shell(&folder, "ln -s /dev/stdout link").text();
    for (name, number) in [
        ("/dev/stdout", 1),
        ("link", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/7", 7),
        ("/proc/self/fd/3", 3),
        ("/proc/thread-self/fd/3", 3),
    ] {
        let each = format!(r#"echo $it >&{number}; "$0" f -o {name}"#);
        let script = format!("for it in a b; do {each}; done {number}> out; cat out");
        assert_eq!(shell(&folder, &script).text(), "a\n2\nb\n2\n", "{name}");
    }
    shell(&folder, r#""$0" f -o /dev/fd/9"#).says(1, "no such descriptor");
    shell(&folder, r#""$0" f -o /dev/fd/3 3< out"#).says(1, "cannot write");
    // The last command keeps the shell from becoming the binary.
    shell(&folder, r#"exec 3> out; "$0" f -o /proc/$$/fd/3; exit $?"#).says(1, "another process");
    assert_eq!(shell(&folder, r#""$0" f -o /proc/$$/fd/1; exit $?"#).text(), "2\n");
}

#[test]
fn a_replaced_file_lets_in_the_same_people() {
    // Version 2, and then the owner, the group, a group that is denied, the mask, and others.
    let entries = [(1, 6, !0), (4, 4, !0), (8, 0, 4321), (16, 4, !0), (32, 4, !0)];
    let words = entries.into_iter().flat_map(|(tag, may, id)| [tag | (may << 16), id]);
    let acl = Vec::from_iter([2_u32].into_iter().chain(words).flat_map(u32::to_le_bytes));
    for args in ["export --format bin", "/dev/null"] {
        let folder = folder_with("old");
        let path = folder.path().join("f");
        let access = || {
            let file = path.metadata().unwrap();
            (file.mode(), file.uid(), file.gid(), xattr::get(&path, ACL).unwrap())
        };
        fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
        // Only root can give a file away.
        let _ = std::os::unix::fs::chown(&path, Some(1234), Some(1234));
        let (default, other) =
            ("system.posix_acl_default", [&acl[..24], &[7], &acl[25..]].concat());
        // The folder's ACL is for new files: it must not reach this one, with its own or without.
        for (holder, name, acl) in [(folder.path(), default, &other), (&path, ACL, &acl)] {
            if let Err(error) = xattr::set(holder, name, acl) {
                return assert_eq!(error.kind(), ErrorKind::Unsupported);
            }
            let before = access();
            shell(&folder, &format!(r#""$0" {args} -o f"#)).text();
            assert_eq!(access(), before, "{args}, with {name}");
        }
    }
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    for args in ["solve f", "explain f"] {
        let folder = folder_with(&TWO.repeat(1_000_000));
        let mut command = command(args);
        command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.args((args == "solve f").then_some("--threads=2")).spawn().unwrap();
        // The run has begun, and cannot get far until more of its output is read.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let file = fs::File::options().write(true).open(folder.path().join("f")).unwrap();
        file.set_len(TWO.len() as u64 * if args == "solve f" { 500_000 } else { 20_000 }).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains("was cut short"), "{args}");
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn many_threads_fit_a_limit_on_address_space() {
    let folder = folder_with(&TWO.repeat(2_000_000));
    for threads in [64, 256] {
        let script = format!(r#"ulimit -v 1048576; "$0" --threads {threads} f"#);
        assert!(shell(&folder, &script).text() == "2\n".repeat(2_000_000));
    }
}
