//! Writing a file so that a crash loses nothing.
//!
//! The new contents go to a draft beside the file, which is then renamed over it. A writer holds a
//! lock on its draft, and the system frees the lock however the writer ends. So a draft that can be
//! locked is one that a crash left behind, and the next write to that folder sweeps it away.

use crate::content::Error;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

const PREVIOUS: &str = "previous";
/// A draft's name is this prefix, some random letters and digits, and the suffix.
const DRAFT_PREFIX: &str = ".writing-";
const DRAFT_LETTERS: usize = 6;
const DRAFT_SUFFIX: &str = ".hushfire";
/// Release 1's drafts have no suffix and no lock, so only their age shows that they are abandoned.
const UNLOCKED_DRAFT_LIFE: Duration = Duration::from_secs(60);
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// A longer chain of symbolic links is taken to be a loop.
const MOST_LINKS: usize = 40;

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
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn folder_of(path: &Path) -> &Path {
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
    draft.as_file().sync_data()?;
    draft.persist(&path)?;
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
    let Some(rest) = name.strip_prefix(DRAFT_PREFIX) else {
        return Ok(());
    };
    if !entry.file_type()?.is_file() {
        return Ok(());
    }
    let file = File::open(entry.path())?;
    let abandoned = if rest.ends_with(DRAFT_SUFFIX) {
        file.try_lock().is_ok()
    } else {
        rest.len() == DRAFT_LETTERS && is_stale_save(&file)?
    };
    if abandoned {
        fs::remove_file(entry.path())?;
    }
    Ok(())
}

/// Whether a file is old and holds no more than the start of a save, and so is not a person's own.
fn is_stale_save(file: &File) -> io::Result<bool> {
    let age = file.metadata()?.modified()?.elapsed().unwrap_or_default();
    let mut start = Vec::new();
    file.take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(age > UNLOCKED_DRAFT_LIFE && GZIP_MAGIC.starts_with(&start))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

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
