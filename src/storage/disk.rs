//! Atomic, crash-safe file writes.
//!
//! The new contents go to a temporary file (a draft) beside the target, which is then renamed over it. The writer holds
//! a lock on its draft, and the OS releases the lock however the writer exits. An unlocked draft was therefore left by
//! a crash, and the next write to that folder deletes it.

use crate::content::Error;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

const PREVIOUS: &str = "previous";
/// A draft's name is this prefix, some random letters and digits, and the suffix.
const DRAFT_PREFIX: &str = ".writing-";
const DRAFT_LETTERS: usize = 6;
const DRAFT_SUFFIX: &str = ".hushfire";
/// On Windows, a virus scanner that has a file open blocks its replacement for a moment.
const RENAME_PAUSES: &[Duration] = if cfg!(windows) {
    &[RENAME_PAUSE; 10]
} else {
    &[]
};
const RENAME_PAUSE: Duration = Duration::from_millis(50);
/// A longer chain of symbolic links is treated as a loop.
const MAX_LINKS: usize = 40;

/// Returns the path of the backup that holds the file's last good version.
pub(crate) fn previous(path: &Path) -> PathBuf {
    path.with_added_extension(PREVIOUS)
}

/// Writes a new file beside the old one and renames it into place, so that a crash leaves one of them intact. Follows
/// symbolic links, and preserves the old file's permissions.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    replace(path, write)
        .map_err(|error| Error::in_file(path.display(), format!("cannot write it: {error}")))
}

/// Whether `path` exists but is not a regular file, such as a device or a pipe.
pub(crate) fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Resolves a chain of symbolic links, even if its final target does not exist.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    if is_special(path) {
        return write(&mut File::create(path)?);
    }
    let path = follow_links(path)?;
    let folder = folder_of(&path);
    fs::create_dir_all(folder)?;
    sweep(folder);

    let old_permissions = permissions_to_keep(&path);
    let mut draft = new_draft(folder, old_permissions.clone())?;
    if let Some(permissions) = old_permissions {
        // Restore the bits that the umask cleared. This may fail on a file system without permissions.
        let _ = draft.as_file().set_permissions(permissions);
    }
    write(draft.as_file_mut())?;
    unless_unsupported(draft.as_file().sync_data())?;
    rename(draft, &path)?;
    // Sync the folder so that the rename survives a power cut. Errors are ignored, because Windows cannot open a folder
    // and the file is already in place.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Ignores the error from a file system that cannot sync, such as some network drives. Any other error means that the
/// data may not have been written.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        // macOS returns these codes for `F_FULLFSYNC`, and the standard library has no `ErrorKind` for them.
        #[cfg(unix)]
        if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
            return true;
        }
        matches!(
            error.kind(),
            ErrorKind::Unsupported | ErrorKind::InvalidInput
        )
    };
    synced.or_else(|error| {
        if is_unsupported(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

fn rename(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    for &pause in RENAME_PAUSES {
        match draft.persist(path) {
            Ok(_) => return Ok(()),
            Err(failure) => draft = failure.file,
        }
        std::thread::sleep(pause);
    }
    draft.persist(path)?;
    Ok(())
}

/// Returns the permissions of the file being replaced. A backup gets the permissions of its original.
fn permissions_to_keep(path: &Path) -> Option<Permissions> {
    if path
        .extension()
        .is_some_and(|extension| extension == PREVIOUS)
        && let Ok(original) = fs::metadata(path.with_extension(""))
        && original.is_file()
    {
        return Some(original.permissions());
    }
    Some(fs::metadata(path).ok()?.permissions())
}

/// Creates an empty, locked draft whose permissions are no wider than those of the file that it will replace.
fn new_draft(folder: &Path, old_permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder
        .prefix(DRAFT_PREFIX)
        .rand_bytes(DRAFT_LETTERS)
        .suffix(DRAFT_SUFFIX);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        /// The conventional mode for a new file, before the umask is applied.
        const USUAL_MODE: u32 = 0o666;
        builder.permissions(old_permissions.unwrap_or(Permissions::from_mode(USUAL_MODE)));
    }
    #[cfg(not(unix))]
    let _ = old_permissions;

    loop {
        let draft = builder.tempfile_in(folder)?;
        // If locking is unsupported, `sweep` cannot lock the draft either, so it will not delete it.
        let _ = draft.as_file().lock();
        // Another process may have deleted the draft just before it was locked.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Deletes the abandoned drafts in a folder. Errors are ignored, because they should not prevent saving.
fn sweep(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten() {
        let _ = remove_if_abandoned(&entry);
    }
}

fn remove_if_abandoned(entry: &fs::DirEntry) -> io::Result<()> {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    let is_a_draft = name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
    if is_a_draft && entry.file_type()?.is_file() {
        let file = File::open(entry.path())?;
        if file.try_lock().is_ok() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    #[test]
    fn a_disk_that_cannot_sync_is_written_to_and_a_failing_one_is_reported() {
        assert!(unless_unsupported(Err(ErrorKind::Unsupported.into())).is_ok());
        #[cfg(unix)]
        assert!(unless_unsupported(Err(io::Error::from_raw_os_error(libc::ENOTSUP))).is_ok());
        assert!(unless_unsupported(Err(ErrorKind::StorageFull.into())).is_err());
    }

    #[test]
    fn a_draft_that_is_being_written_outlasts_a_sweep() {
        let folder = tempfile::tempdir().unwrap();
        let slow = folder.path().join("slow");
        write_atomically(&slow, |file| {
            write_atomically(&folder.path().join("quick"), |_| Ok(())).unwrap();
            file.write_all(b"whole")
        })
        .unwrap();
        assert_eq!(fs::read(slow).unwrap(), b"whole");
    }
}
