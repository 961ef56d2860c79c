//! The end of a common line.

/// The length of the line end that `bytes` starts with, if a common line may end so.
#[inline]
pub fn length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r' | b' ', b'\n', ..] => Some(2),
        [b' ', b'\r', b'\n', ..] => Some(3),
        _ => None,
    }
}
