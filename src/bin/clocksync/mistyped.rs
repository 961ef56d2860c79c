//! Hints for commands that were typed wrongly. Any word may be a file, so clap cannot see these.

use std::borrow::Cow;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::words;

/// Says what is wrong with the first argument that names no file and looks like a subcommand.
pub fn subcommand(command: &clap::Command) -> Option<String> {
    let names = || command.get_subcommands().map(clap::Command::get_name);
    if arguments().next().is_some_and(|first| names().any(|name| name == first)) {
        return None;
    }
    // The file after `-o` need not exist yet.
    let after_flags = [String::new()].into_iter().chain(arguments()).zip(arguments());
    let words = after_flags
        .filter(|(flag, _)| !["-o", "--output"].contains(&flag.as_str()))
        .map(|(_, word)| word);
    let words = words.take_while(|arg| arg != "--");
    words.filter(|word| word.chars().all(char::is_alphabetic)).find_map(|word| {
        let is_close =
            |name: &&str| strsim::damerau_levenshtein(name, &word.to_lowercase()) <= name.len() / 3;
        let name = names().find(is_close).filter(|_| !Path::new(&word).exists())?;
        Some(if name == word {
            format!("the subcommand '{name}' must come first: clocksync {name} ...")
        } else {
            format!(
                "there is no file or subcommand '{word}'; did you mean the subcommand '{name}'?"
            )
        })
    })
}

/// A hint, if the `files` are hours that were meant as input.
pub fn hours(files: &[PathBuf]) -> Option<String> {
    let typed = Vec::from_iter(files.iter().map(|file| file.to_string_lossy()));
    let joined = typed.join(" ");
    let words = Vec::from_iter(joined.split([' ', ',', '[', ']']).filter(|word| !word.is_empty()));
    let are_hours = words.len() > 1 && words.iter().all(|word| word.parse::<u8>().is_ok());
    let others = arguments().filter(|arg| !typed.iter().any(|file| file == arg));
    are_hours.then(|| meant(&format!("echo {} | clocksync", words.join(" ")), others))
}

/// A hint, if a `command` that cannot be run is a script, a local file, or several words in one.
pub fn program(command: &[OsString]) -> Option<String> {
    let (first, path) = (command[0].to_str()?, Path::new(&command[0]));
    // What stands before a later `--` was hardly meant as the program.
    command.iter().all(|word| word != "--").then_some(())?;
    let start = match path.extension().and_then(|extension| extension.to_str()) {
        _ if !path.is_file() && first.contains(['|', '<', '>', ';', '&', '=']) => {
            format!("sh -c {}", quoted(first))
        }
        _ if !path.is_file() => can_run(first.split_once(' ')?.0).then(|| first.to_owned())?,
        Some("py") => format!("python3 {}", quoted(first)),
        Some("js" | "mjs") => format!("node {}", quoted(first)),
        Some("rb") => format!("ruby {}", quoted(first)),
        Some(name @ ("sh" | "java")) => format!("{name} {}", quoted(first)),
        Some("c" | "cc" | "cpp" | "rs" | "go") => return Some("; compile it first".into()),
        _ if first.contains('/') || !can_run(&format!("./{first}")) => return None,
        _ => quoted(&format!("./{first}")).into_owned(),
    };
    let all = Vec::from_iter(arguments());
    let (flags, words) = all.split_at(all.len() - command.len());
    let flags = flags.iter().filter(|&flag| flag != "--").cloned();
    let rest = words[1..].iter().map(|word| quoted(word).into_owned());
    Some(meant("clocksync", flags.chain([format!("-- {start}")]).chain(rest)))
}

/// Whether a word names a program, by its path or in `PATH`.
fn can_run(word: &str) -> bool {
    #[cfg(unix)]
    let is_program =
        |path: &Path| nix::unistd::access(path, nix::unistd::AccessFlags::X_OK).is_ok();
    #[cfg(not(unix))]
    let is_program = |path: &Path| path.with_extension("exe").is_file();
    let folders = env::var_os("PATH").filter(|_| !word.contains('/')).unwrap_or_default();
    env::split_paths(&folders).any(|folder| is_program(&folder.join(word)))
}

/// The error for a `command` that did not follow `--`, and is given flags that `check` has too.
pub fn late_flags(mut check: clap::Command, command: &[OsString]) -> Option<String> {
    check.build();
    let is_own = |word: &Cow<str>| {
        let name = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
        name.is_some() && check.get_arguments().any(|flag| flag.get_long() == name)
    };
    let words = command.iter().take_while(|&word| word != "--").map(|word| word.to_string_lossy());
    let flags = Vec::from_iter(words.filter(is_own));
    let before_command = env::args_os().rev().nth(command.len())?;
    (before_command != "--" && !flags.is_empty()).then(|| {
        format!(
            "{} may be for check or for the program: put check's flags first, \
             and -- before the command",
            words::list(&flags)
        )
    })
}

fn arguments() -> impl Iterator<Item = String> {
    env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned())
}

fn meant(start: &str, words: impl Iterator<Item = String>) -> String {
    words.fold(format!("\n  did you mean: {start}"), |command, word| format!("{command} {word}"))
}

fn quoted(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).expect("an argument has no NUL")
}
