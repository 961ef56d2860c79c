//! What `-o` names. The export goes where a shell's `>` would send it, or is refused.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;

pub enum Destination {
    /// A device, a pipe or an open descriptor. Renaming a file over one would destroy it.
    Stream(File),
    /// A regular file, to be made or replaced whole.
    Whole(AtomicWriteFile),
}

impl Destination {
    pub fn open(path: &Path) -> Result<Self> {
        // The system knows best what may be written. Opening to append changes nothing.
        let existing = match File::options().append(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        match (existing, name_after_links(path)?) {
            (Some(file), Some(name)) if file.metadata()?.is_file() => {
                let metadata = file.metadata()?;
                ensure!(!metadata.permissions().readonly(), "the file is read-only");
                #[cfg(unix)]
                ensure!(
                    std::os::unix::fs::MetadataExt::nlink(&metadata) == 1,
                    "the file has other hard links, which would keep the old contents"
                );
                Ok(Self::Whole(AtomicWriteFile::open(name)?))
            }
            (Some(file), _) => Ok(Self::Stream(file)),
            (None, Some(name)) => Ok(Self::Whole(AtomicWriteFile::open(name)?)),
            (None, None) => bail!("no such descriptor is open"),
        }
    }
}

/// The name that symbolic links lead to, whether or not it exists, unless it is a descriptor's.
fn name_after_links(path: &Path) -> Result<Option<PathBuf>> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        // `Path` overlooks a last `/` or `/.`, either of which asks for a directory.
        let bytes = path.as_os_str().as_encoded_bytes();
        let name = path.file_name().filter(|name| bytes.ends_with(name.as_encoded_bytes()));
        let Some(name) = name else { bail!("that is the name of a directory") };
        let folder = path::absolute(&path)?.with_file_name("");
        let folder = fs::canonicalize(&folder).unwrap_or(folder);
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(folder.join(name)) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
    bail!("too many symbolic links")
}
