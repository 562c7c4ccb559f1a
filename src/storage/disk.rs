//! Writing a file so that a crash loses nothing.
//!
//! The new contents go to a draft beside the file, which is then renamed over it. A writer holds a
//! lock on its draft, and the system frees the lock however the writer ends. So a draft that can be
//! locked is one that a crash left behind, and the next write to that folder sweeps it away.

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
const RENAME_RETRIES: u32 = if cfg!(windows) { 10 } else { 0 };
const RENAME_PAUSE: Duration = Duration::from_millis(50);
/// A longer chain of symbolic links is taken to be a loop.
const MAX_LINKS: usize = 40;

/// Where the last good version of a file is kept.
pub(crate) fn previous(path: &Path) -> PathBuf {
    path.with_added_extension(PREVIOUS)
}

/// Writes a whole new file beside the old one, then swaps it in, so that a crash leaves one or the
/// other. A symbolic link is written through, and an old file's permissions are kept.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    replace(path, write)
        .map_err(|error| Error::in_file(path.display(), format!("cannot write it: {error}")))
}

/// Whether `path` is something that is written to but holds nothing, such as a device or a pipe.
pub(crate) fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Where a chain of symbolic links ends, whether or not anything is there yet.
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
        // This puts back what the umask took. A disk that keeps no permissions may refuse it.
        let _ = draft.as_file().set_permissions(permissions);
    }
    write(draft.as_file_mut())?;
    unless_unsupported(draft.as_file().sync_data())?;
    rename(draft, &path)?;
    // This makes the rename last through a power cut. Windows cannot open a folder, and the file is in place anyway.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Some network disks cannot sync. Any other failure means that the data may not be there.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        // macOS gives these for `F_FULLFSYNC`, and the standard library has no kind for them.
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
    for _ in 0..RENAME_RETRIES {
        match draft.persist(path) {
            Ok(_) => return Ok(()),
            Err(failure) => draft = failure.file,
        }
        std::thread::sleep(RENAME_PAUSE);
    }
    draft.persist(path)?;
    Ok(())
}

/// Those of the file that is replaced. A backup is as private as the file that it copies.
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

/// An empty draft, locked, that is no more open to others than the file that it will replace.
fn new_draft(folder: &Path, old_permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder
        .prefix(DRAFT_PREFIX)
        .rand_bytes(DRAFT_LETTERS)
        .suffix(DRAFT_SUFFIX);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        /// What any program asks for when it makes a file. The umask takes from it.
        const USUAL_MODE: u32 = 0o666;
        builder.permissions(old_permissions.unwrap_or(Permissions::from_mode(USUAL_MODE)));
    }
    #[cfg(not(unix))]
    let _ = old_permissions;

    loop {
        let draft = builder.tempfile_in(folder)?;
        // Where locks do not work, no sweeper can take one either, and so the draft is safe.
        let _ = draft.as_file().lock();
        // Another copy may have swept it away in the instant before it was locked.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Removes the drafts in a folder that nobody is writing. Failing to is no reason not to save.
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
