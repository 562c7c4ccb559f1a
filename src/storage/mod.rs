//! On-disk storage: atomic writes, save locks, and the save and replay formats.

pub(crate) mod disk;
pub(crate) mod files;
pub(crate) mod slot;
