//! What `-o` names. The output goes where a shell's `>` would send it, or is refused.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

#[cfg(unix)]
use crate::descriptor;
use crate::{output, regular_file, replacement};

/// A plain `> FILE` would empty a file that is also the input.
const IF_MOUNTED: &str = " (if it is mounted into a container, write it with `>`: \
                          give -o another name, and then run `cat OTHER > FILE`)";

pub enum Destination {
    /// A device, a pipe or an open descriptor. Renaming a file over one would destroy it.
    Stream(File),
    /// A regular file, to be made or replaced whole. Until the commit, the old one is untouched.
    /// The new one is made beside it. It has no name until then where Linux has `O_TMPFILE`, which
    /// NFS lacks, and otherwise a hidden one.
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
        let name = name_after_links(path);
        #[cfg(unix)]
        if let Some(name) = name.as_ref().ok().and_then(|name| descriptor::in_system_folder(name)) {
            return descriptor::open(&name).map(Self::Stream);
        }
        // The system knows best what may be written. Opening to append changes nothing.
        let existing = match File::options().append(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Ok(file) if regular_file::length(&file).is_none() => return Ok(Self::Stream(file)),
            opened => Some(opened?),
        };
        let name = name?;
        let new = match existing {
            Some(old) => replacement::of(&old, &name)?,
            None => AtomicWriteFile::open(&name)?,
        };
        #[cfg(windows)]
        remove_at_ctrl_c(&new, &name)?;
        Ok(Self::Whole { new, name })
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
            let hint = if error.kind() == ErrorKind::ResourceBusy { IF_MOUNTED } else { "" };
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

/// On Windows the new file has its hidden name from the start.
#[cfg(windows)]
fn remove_at_ctrl_c(new: &File, name: &Path) -> Result<()> {
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
    let (new, name) = (Handle::from_file(new.try_clone()?)?, name.to_owned());
    Ok(ctrlc::set_handler(move || {
        remove_hidden_copy(&new, &name);
        std::process::exit(STATUS_CONTROL_C_EXIT);
    })?)
}

/// The name that symbolic links lead to, whether or not it exists. A descriptor's link is not followed.
/// Links among the folders are left to the system, as only it can follow one such as `/proc/PID/root`.
fn name_after_links(path: &Path) -> Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        // `Path` overlooks a last `/` or `/.`, either of which asks for a directory.
        let bytes = path.as_os_str().as_encoded_bytes();
        let name = path.file_name().filter(|name| bytes.ends_with(name.as_encoded_bytes()));
        let Some(name) = name else { bail!("that is the name of a directory") };
        let name = path::absolute(&path)?.with_file_name(name);
        #[cfg(unix)]
        if descriptor::in_system_folder(&name).is_some() {
            return Ok(name);
        }
        match fs::read_link(&name) {
            Ok(target) => path = name.with_file_name("").join(target),
            Err(_) => return Ok(name),
        }
    }
    bail!("too many symbolic links")
}
