//! What Windows does in its own way.

use std::io::Write;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;
use windows_permissions::constants::SeObjectType::SE_FILE_OBJECT;
use windows_permissions::constants::SecurityInformation;
use windows_permissions::{LocalBox, SecurityDescriptor, utilities, wrappers};
use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION, SetFileSecurityW};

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
fn wildcards_ignore_the_case_of_any_letter_and_sort_by_code_point() {
    let files = [("данные1.csv", NINE), ("Данные2.csv", TWO), ("ß1.csv", TWO), ("s1.csv", NINE)];
    let folder = folder_with(&files);
    for args in ["данные*.csv", "ДАННЫЕ?.CSV"] {
        assert_eq!(run_in(&folder, args).text(), "2\n9\n", "{args}");
    }
    assert_eq!(run_in(&folder, "ß*").text(), "2\n");
}

#[test]
fn only_stars_and_question_marks_in_inputs_are_wildcards() {
    let folder = folder_with(&[("in[1].csv", TWO), ("in1.csv", NINE), ("out1.txt", "old")]);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::create_dir(folder.path().join("deep")).unwrap();
    fs::write(folder.path().join("deep/in[1].csv"), NINE).unwrap();
    for args in ["in[1].csv", "IN[1].*", "in[?]**"] {
        assert_eq!(run_in(&folder, args).text(), "2\n", "{args}");
    }
    assert_eq!(run_in(&folder, r"**\in[1].csv").text(), "9\n");
    let verbatim = folder.path().canonicalize().unwrap();
    for name in ["in[1].csv", "in[1].*"] {
        let mut command = command("");
        command.arg(verbatim.join(name));
        assert_eq!(finish(command, "").text(), "2\n", "{name}");
    }
    run_in(&folder, "in1.csv -o out[1].txt").text();
    run_in(&folder, "in1.csv -o out?.txt").says(1, "cannot write");
    run_in(&folder, "export --format bin -o out*").says(1, "cannot write");
    assert_eq!([read("out1.txt"), read("out[1].txt")], ["old", "9\n"]);
    run_in(&folder, "verify in*").says(1, "matches several files");
}

#[test]
fn a_replaced_file_has_the_old_acl_before_it_has_any_data() {
    let acl = |path: &Path| {
        let descriptor =
            wrappers::GetNamedSecurityInfo(path, SE_FILE_OBJECT, SecurityInformation::Dacl)
                .unwrap();
        wrappers::ConvertSecurityDescriptorToStringSecurityDescriptor(
            &descriptor,
            SecurityInformation::Dacl,
        )
        .unwrap()
    };
    let folder = folder_with(&[("f", "old")]);
    let path = folder.path().join("f");
    let (user, public) = (utilities::current_process_sid().unwrap(), acl(&path));
    let only_user: LocalBox<SecurityDescriptor> = format!("D:P(A;;FA;;;{user})").parse().unwrap();
    let name = Vec::from_iter(path.as_os_str().encode_wide().chain([0]));
    let descriptor = std::ptr::from_ref(&*only_user).cast_mut().cast();
    #[expect(unsafe_code, reason = "under Wine, the wrapped calls add the folder's entries")]
    // SAFETY: the name ends in a NUL, and the descriptor is only read.
    let is_set = unsafe { SetFileSecurityW(name.as_ptr(), DACL_SECURITY_INFORMATION, descriptor) };
    assert_ne!(is_set, 0);
    let private = acl(&path);
    assert_ne!(private, public);

    let mut child = command("-o f").current_dir(&folder).stdin(Stdio::piped()).spawn().unwrap();
    let is_new_file_private = |_| {
        thread::sleep(Duration::from_millis(100));
        let mut paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        paths.any(|new| new != path && acl(&new) == private)
    };
    let was_private_in_time = (0..300).any(is_new_file_private);
    child.stdin.take().unwrap().write_all(TWO.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success() && was_private_in_time);
    assert_eq!((fs::read_to_string(&path).unwrap(), acl(&path)), ("2\n".into(), private));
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
