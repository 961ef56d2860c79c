//! On Windows, a file's access is its ACL, and a new file starts with its folder's.
//!
//! The ACL is copied as it stands. `SetSecurityInfo` would mix in the folder's entries again.
//! `ReplaceFileW` keeps it only once the data is written, and can lose the old file when it fails.

#![expect(unsafe_code, reason = "no well-kept crate wraps these calls")]

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use windows_sys::Wdk::Storage::FileSystem::{NtQuerySecurityObject, NtSetSecurityObject};
use windows_sys::Win32::Foundation::{
    NTSTATUS, RtlNtStatusToDosError, STATUS_INVALID_DEVICE_REQUEST, STATUS_NOT_SUPPORTED,
};
use windows_sys::Win32::Security::DACL_SECURITY_INFORMATION;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE, ReOpenFile, WRITE_DAC,
};

/// Room for the longest ACL, of 64 KiB, and for the start of its security descriptor.
const ROOM: u32 = 65 << 10;

pub fn links(file: &File) -> io::Result<u64> {
    winapi_util::file::information(file).map(|file| file.number_of_links())
}

pub fn with_same_access(old: &File, name: &Path) -> Result<AtomicWriteFile> {
    let new = AtomicWriteFile::open(name)?;
    let copy_acl = || match acl_of(old)? {
        Some(acl) if Some(&acl) != acl_of(&new)?.as_ref() => set_acl(&new, acl),
        _ => Ok(()),
    };
    copy_acl().context("cannot keep the file's permissions")?;
    Ok(new)
}

/// A security descriptor with a file's ACL, unless its file system has none. The words align it.
fn acl_of(file: &File) -> io::Result<Option<Vec<u32>>> {
    let (mut descriptor, mut length) = (vec![0; ROOM as usize / size_of::<u32>()], 0);
    let (handle, room) = (file.as_raw_handle(), descriptor.as_mut_ptr().cast());
    // SAFETY: the handle is open, and the room has the length that is given.
    match unsafe {
        NtQuerySecurityObject(handle, DACL_SECURITY_INFORMATION, room, ROOM, &mut length)
    } {
        STATUS_NOT_SUPPORTED | STATUS_INVALID_DEVICE_REQUEST => Ok(None),
        status => check(status).map(|()| Some(descriptor)),
    }
}

fn set_acl(file: &File, mut descriptor: Vec<u32>) -> io::Result<()> {
    let sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    // SAFETY: the handle is open. The call gives either an invalid handle, or a new one that is ours to close.
    let reopened = unsafe {
        HandleOrInvalid::from_raw_handle(ReOpenFile(file.as_raw_handle(), WRITE_DAC, sharing, 0))
    };
    let reopened = OwnedHandle::try_from(reopened).map_err(|_| io::Error::last_os_error())?;
    let (handle, descriptor) = (reopened.as_raw_handle(), descriptor.as_mut_ptr().cast());
    // SAFETY: the handle is open, and the system made the descriptor, which holds no pointers.
    check(unsafe { NtSetSecurityObject(handle, DACL_SECURITY_INFORMATION, descriptor) })
}

fn check(status: NTSTATUS) -> io::Result<()> {
    if status >= 0 {
        return Ok(());
    }
    // SAFETY: it takes any number.
    Err(io::Error::from_raw_os_error(unsafe { RtlNtStatusToDosError(status) }.cast_signed()))
}
