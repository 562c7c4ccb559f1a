//! Writing a file so that a crash loses nothing.

use crate::content::Error;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Where the last good version of a file is kept.
pub(crate) fn previous(path: &Path) -> PathBuf {
    path.with_added_extension("previous")
}

/// Writes a whole new file beside the old one, then swaps it in, so that a crash leaves one or the other.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    let attempt = || {
        if path.exists() && !path.is_file() {
            // A device or a pipe must be written to, not replaced.
            return write(&mut File::create(path)?);
        }
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(".writing-")
            .tempfile_in(folder)?;
        write(file.as_file_mut())?;
        file.as_file().sync_data()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    attempt().map_err(|error: io::Error| {
        Error::in_file(path.display(), format!("cannot write it: {error}"))
    })
}
