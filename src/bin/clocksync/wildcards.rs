//! Expands `*.csv` on Windows, where no shell does.
//!
//! Only `*` and `?` are wildcards, as no name there can hold either. So `boards[1].csv` is just a name.

use std::path::{self, Component, PathBuf};

use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};

const WILDCARDS: [char; 2] = ['*', '?'];

/// The paths that match, sorted by their code points. If none does, the path itself is returned,
/// so that the error for it names it.
pub fn expand(path: PathBuf) -> Result<Vec<PathBuf>> {
    let Some(text) = path.to_str() else { return Ok(vec![path]) };
    // The `?` of a prefix such as `\\?\C:` is no wildcard.
    let (prefix, rest) = match path.components().next() {
        Some(Component::Prefix(prefix)) => text.split_at(prefix.as_os_str().len()),
        _ => ("", text),
    };
    if !rest.contains(WILDCARDS) {
        return Ok(vec![path]);
    }
    let parts = rest.split_inclusive(path::is_separator).map(pattern_of);
    let pattern = prefix.to_owned() + &String::from_iter(parts);
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let list = || {
        Ok::<Vec<_>, anyhow::Error>(glob::glob_with(&pattern, options)?.collect::<Result<_, _>>()?)
    };
    let paths = list().with_context(|| format!("cannot expand {path:?}"))?;
    Ok(if paths.is_empty() { vec![path] } else { paths })
}

/// The library's pattern for one name in a path.
fn pattern_of(name: &str) -> String {
    if !name.contains(WILDCARDS) {
        return Pattern::escape(name);
    }
    let mut pattern = String::new();
    for character in name.chars() {
        match character {
            // To the library, `**` would mean any depth of folders.
            '*' if pattern.ends_with('*') => {}
            '*' | '?' => pattern.push(character),
            _ if character.is_ascii() => pattern += &Pattern::escape(&character.to_string()),
            // It ignores the case of ASCII letters only. Windows maps no letter to two, as `ß` to `SS`.
            _ => {
                let cases =
                    [character.to_lowercase().to_string(), character.to_uppercase().to_string()];
                let cases =
                    cases.into_iter().filter(|case| case.chars().count() == 1 && !case.is_ascii());
                pattern += &format!("[{character}{}]", String::from_iter(cases));
            }
        }
    }
    pattern
}
