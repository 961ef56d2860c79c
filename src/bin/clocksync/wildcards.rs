//! Expands `*.csv` on Windows, where no shell does.
//!
//! Only `*` and `?` are wildcards, as no name there can hold either. So `boards[1].csv` is just a name.

use std::path::{Component, PathBuf};

use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};

/// The paths that match, in order. If none does, it is the path itself, whose error then names it.
pub fn expand(path: PathBuf) -> Result<Vec<PathBuf>> {
    let Some(text) = path.to_str() else { return Ok(vec![path]) };
    // The `?` of a prefix such as `\\?\C:` is no wildcard.
    let (prefix, rest) = match path.components().next() {
        Some(Component::Prefix(prefix)) => text.split_at(prefix.as_os_str().len()),
        _ => ("", text),
    };
    if !rest.contains(['*', '?']) {
        return Ok(vec![path]);
    }
    let mut pattern = prefix.to_owned();
    for character in rest.chars() {
        match character {
            // To the library, `**` would mean any depth of folders.
            '*' if pattern.ends_with('*') => {}
            '*' | '?' => pattern.push(character),
            _ => pattern += &Pattern::escape(&character.to_string()),
        }
    }
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let list = || {
        Ok::<Vec<_>, anyhow::Error>(glob::glob_with(&pattern, options)?.collect::<Result<_, _>>()?)
    };
    let paths = list().with_context(|| format!("cannot expand {path:?}"))?;
    Ok(if paths.is_empty() { vec![path] } else { paths })
}
