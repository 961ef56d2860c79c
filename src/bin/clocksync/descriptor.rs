//! Names such as `/dev/stdout` and `/dev/fd/3`, which stand for a descriptor that is open already.
//!
//! Linux opens such a name afresh, with a position of its own. What the shell later writes to the
//! descriptor would then land on our output. So we write to the descriptor itself.

use std::fs::{self, File};
use std::os::fd::{BorrowedFd, RawFd};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The path with its folder's links resolved, if that is a folder such as `/proc/1/fd`. The system
/// makes those up, so nothing in them can be replaced.
pub fn in_system_folder(path: &Path) -> Option<PathBuf> {
    let path = fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?);
    (path.starts_with("/proc") || path.starts_with("/dev/fd")).then_some(path)
}

/// Opens a path in such a folder for writing.
pub fn open(path: &Path) -> Result<File> {
    path.symlink_metadata().context("no such descriptor is open")?;
    let folder = path.parent().context("that is the name of a directory")?;
    let own_folders = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];
    let is_ours =
        own_folders.iter().any(|own| fs::canonicalize(own).is_ok_and(|own| own == folder));
    let number = path.file_name().and_then(|name| name.to_str()?.parse::<RawFd>().ok());
    if let Some(number) = number.filter(|_| is_ours) {
        #[expect(unsafe_code, reason = "no safe call takes a descriptor by its number")]
        // SAFETY: the system has just listed it as open, and no other thread has started that could close it.
        let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
        return Ok(descriptor.try_clone_to_owned()?.into());
    }
    let file = File::options().append(true).open(path)?;
    ensure!(
        !(folder.ends_with("fd") && file.metadata()?.is_file()),
        "another process has that file open, and could write over the output; use /dev/stdout or /dev/fd/N"
    );
    Ok(file)
}
