//! A file to take the place of an old one, where nothing but the contents would change.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use atomic_write_file::AtomicWriteFile;

pub fn of(old: &File, name: &Path) -> Result<AtomicWriteFile> {
    ensure!(!old.metadata()?.permissions().readonly(), "the file is read-only");
    ensure!(links(old)? == 1, "the file has other hard links, which would keep the old contents");
    with_same_access(old, name)
}

#[cfg(unix)]
fn links(file: &File) -> io::Result<u64> {
    file.metadata().map(|file| std::os::unix::fs::MetadataExt::nlink(&file))
}

#[cfg(windows)]
fn links(file: &File) -> io::Result<u64> {
    winapi_util::file::information(file).map(|file| file.number_of_links())
}

#[cfg(unix)]
fn with_same_access(old: &File, name: &Path) -> Result<AtomicWriteFile> {
    use std::os::unix::fs::OpenOptionsExt as _;

    use anyhow::Context;
    use atomic_write_file::unix::OpenOptionsExt as _;
    use xattr::FileExt;

    // Under another owner or group, the same permissions would let others in.
    let new = AtomicWriteFile::options().mode(0o600).preserve_owner(true).open(name);
    let new = new.context("cannot make a file beside it with its owner and group")?;
    // An ACL is an attribute in `system`. The new file may have got one from its folder.
    let is_kept = |name: &[u8]| name.starts_with(b"system.") || name.starts_with(b"user.");
    let attributes = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        names => {
            Ok::<_, io::Error>(Vec::from_iter(names?.filter(|it| is_kept(it.as_encoded_bytes()))))
        }
    };
    for name in [attributes(old)?, attributes(&new)?].concat() {
        let kept = old.get_xattr(&name).and_then(|value| {
            value.map_or_else(|| new.remove_xattr(&name), |it| new.set_xattr(&name, &it))
        });
        kept.with_context(|| format!("cannot keep the file's attribute {name:?}"))?;
    }
    Ok(new)
}

/// The new file gets its folder's permissions.
#[cfg(windows)]
fn with_same_access(_: &File, name: &Path) -> Result<AtomicWriteFile> {
    Ok(AtomicWriteFile::open(name)?)
}
