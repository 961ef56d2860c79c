//! Tells a regular file from a pipe or a device. The library and the binary share this file.

use std::fs::File;

/// A file's length, if it is a regular one.
pub fn length(file: &File) -> Option<u64> {
    // There `is_file` means only "no directory and no link", and a pipe's length is what waits in it.
    #[cfg(windows)]
    winapi_util::file::typ(file).ok().filter(winapi_util::file::Type::is_disk)?;
    file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
}
