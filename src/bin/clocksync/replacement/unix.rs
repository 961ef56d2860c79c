//! On Unix, a file's access is its owner, its group, its mode and some of its attributes.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt as _};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use atomic_write_file::unix::OpenOptionsExt as _;
use xattr::FileExt;

/// How the names of the attributes to keep start: ACLs, the labels of SELinux and Smack, and the
/// user's own. The rest of `security` vouches for the old contents.
const KEPT: [&str; 4] = ["system.", "security.selinux", "security.SMACK64", "user."];

pub fn links(file: &File) -> io::Result<u64> {
    file.metadata().map(|file| file.nlink())
}

pub fn with_same_access(old: &File, name: &Path) -> Result<AtomicWriteFile> {
    // Under another owner or group, the same permissions would let others in.
    let new = AtomicWriteFile::options().mode(0o600).preserve_owner(true).open(name);
    let new = new.context("cannot make a file beside it with its owner and group")?;
    // The new file may have got an ACL or a label from its folder.
    for name in [attributes(old)?, attributes(&new)?].concat() {
        let kept = old.get_xattr(&name).and_then(|value| match value {
            // A policy may forbid setting a label, even to what it is.
            _ if value == new.get_xattr(&name)? => Ok(()),
            Some(value) => new.set_xattr(&name, &value),
            None => new.remove_xattr(&name),
        });
        kept.with_context(|| format!("cannot keep the file's attribute {name:?}"))?;
    }
    Ok(new)
}

fn attributes(file: &File) -> io::Result<Vec<OsString>> {
    let is_kept =
        |name: &OsString| KEPT.iter().any(|it| name.as_encoded_bytes().starts_with(it.as_bytes()));
    match file.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        names => Ok(names?.filter(is_kept).collect()),
    }
}
