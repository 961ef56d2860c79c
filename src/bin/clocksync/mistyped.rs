//! Any word may be a file of cases, so clap cannot tell a subcommand that is mistyped or misplaced.

use std::env;
use std::path::Path;

/// Says what is wrong with the first argument that names no file and looks like a subcommand.
pub fn subcommand(command: &clap::Command) -> Option<String> {
    let names = || command.get_subcommands().map(clap::Command::get_name);
    let args = || env::args_os().skip(1).map(|arg| arg.into_string().unwrap_or_default());
    if args().next().is_some_and(|first| names().any(|name| name == first)) {
        return None;
    }
    let words = args().take_while(|arg| arg != "--");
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
