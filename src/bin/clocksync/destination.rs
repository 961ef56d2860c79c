//! What `-o` names. The output goes where a shell's `>` would send it, or is refused.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::output;

pub enum Destination {
    /// A device, a pipe or an open descriptor. Renaming a file over one would destroy it.
    Stream(File),
    /// A regular file, to be made or replaced whole. Until the commit, the old one is untouched.
    Whole { new: AtomicWriteFile, name: PathBuf },
}

impl Destination {
    /// No path, or `-`, is standard output.
    pub fn open(path: Option<&Path>, is_binary: bool) -> Result<Self> {
        let destination = match path.filter(|&path| path != Path::new("-")) {
            Some(path) => Self::at(path).with_context(|| format!("cannot write to {path:?}"))?,
            None => Self::Stream(output::stdout_file()?),
        };
        output::refuse_binary_on_terminal(is_binary, destination.file())?;
        Ok(destination)
    }

    fn at(path: &Path) -> Result<Self> {
        // The system knows best what may be written. Opening to append changes nothing.
        let existing = match File::options().append(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        match (existing, name_after_links(path)?) {
            (Some(file), Some(name)) if file.metadata()?.is_file() => {
                ensure!(!file.metadata()?.permissions().readonly(), "the file is read-only");
                Ok(Self::Whole { new: replacement(&file, &name)?, name })
            }
            (Some(file), _) => Ok(Self::Stream(file)),
            (None, Some(name)) => Ok(Self::Whole { new: AtomicWriteFile::open(&name)?, name }),
            (None, None) => bail!("no such descriptor is open"),
        }
    }

    pub fn file(&self) -> &File {
        match self {
            Self::Stream(file) => file,
            Self::Whole { new, .. } => new.as_file(),
        }
    }

    /// The old file that the commit will replace, if there is one and it can be read.
    pub fn replaced(&self) -> Option<File> {
        if let Self::Whole { name, .. } = self { File::open(name).ok() } else { None }
    }

    pub fn commit(self) -> Result<()> {
        let Self::Whole { new, name } = self else { return Ok(()) };
        let handle = Handle::from_file(new.try_clone()?)?;
        new.commit().map_err(|error| {
            remove_hidden_copy(&handle, &name);
            let hint = match error.kind() {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "",
                _ => " (if it cannot be replaced, as when it is mounted into a container, write it with `>`)",
            };
            anyhow!("cannot write to {name:?}: {error}{hint}")
        })
    }
}

/// The new file gets a hidden name beside the old one, and keeps it if the last rename fails.
fn remove_hidden_copy(new: &Handle, name: &Path) {
    let entries = fs::read_dir(name.with_file_name("")).into_iter().flatten().flatten();
    let hidden = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"."));
    let regular = hidden.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    for path in regular.map(|entry| entry.path()).filter(|path| path != name) {
        if Handle::from_path(&path).is_ok_and(|file| file == *new) {
            // The failure to commit is the one to report.
            let _ = fs::remove_file(path);
        }
    }
}

/// A file to take the place of an `old` one, which the same people may read.
#[cfg(unix)]
fn replacement(old: &File, name: &Path) -> Result<AtomicWriteFile> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt as _};

    use atomic_write_file::unix::OpenOptionsExt as _;
    use xattr::FileExt;

    let has_one_link = old.metadata()?.nlink() == 1;
    ensure!(has_one_link, "the file has other hard links, which would keep the old contents");
    // Under another owner or group, the same permissions would let others in.
    let new = AtomicWriteFile::options().mode(0o600).preserve_owner(true).open(name);
    let new = new.context("cannot make a file beside it with its owner and group")?;
    // An ACL is an attribute in `system`. The new file may have got one from its folder.
    let is_kept = |name: &[u8]| name.starts_with(b"system.") || name.starts_with(b"user.");
    let attributes = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(Vec::new()),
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

#[cfg(not(unix))]
fn replacement(_: &File, name: &Path) -> Result<AtomicWriteFile> {
    Ok(AtomicWriteFile::open(name)?)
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
