//! Everything that the game keeps on disk: safe writing, the locks on saves, and the formats of saves and replays.

pub(crate) mod disk;
pub(crate) mod files;
pub(crate) mod slot;
