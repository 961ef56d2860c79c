//! Phrases that `explain` and `check` share.

/// Such as "0, 1 and 2".
pub fn list(items: &[impl ToString]) -> String {
    let mut items = Vec::from_iter(items.iter().map(ToString::to_string));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// How often a switch is pressed, from 1 to 3 times.
pub fn times(presses: u8) -> &'static str {
    ["once", "twice", "three times"][usize::from(presses) - 1]
}
