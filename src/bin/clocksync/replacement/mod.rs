//! A file to take the place of an old one, where nothing but the contents would change.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use atomic_write_file::AtomicWriteFile;

/// The new file is still empty, and lets in the same people as the old one.
pub fn of(old: &File, name: &Path) -> Result<AtomicWriteFile> {
    ensure!(!old.metadata()?.permissions().readonly(), "the file is read-only");
    ensure!(
        system::links(old)? == 1,
        "the file has other hard links, which would keep the old contents"
    );
    system::with_same_access(old, name)
}
