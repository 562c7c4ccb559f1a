//! A draft's TOML document. It is copy-on-write, because copying a large map's document is slow.

use super::tables::{each, point_in};
use crate::grid::{Pos, PosSet};
use std::sync::{Arc, OnceLock};
use toml_edit::DocumentMut;

#[derive(Clone)]
pub(super) struct Document {
    toml: Arc<DocumentMut>,
    /// A cache of the tiles that `[[unit]]` and `[[part]]` tables refer to.
    named_tiles: Arc<OnceLock<PosSet>>,
}

impl Document {
    pub fn new(toml: DocumentMut) -> Self {
        Self {
            toml: Arc::new(toml),
            named_tiles: Arc::default(),
        }
    }

    pub fn read(&self) -> &DocumentMut {
        &self.toml
    }

    pub fn edit(&mut self) -> &mut DocumentMut {
        self.named_tiles = Arc::default();
        Arc::make_mut(&mut self.toml)
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.toml, &other.toml)
    }

    pub fn names_tile(&self, at: Pos) -> bool {
        let find = || {
            let tables = each(&self.toml, "unit")
                .into_iter()
                .chain(each(&self.toml, "part"));
            tables
                .flat_map(|table| ["at", "opens", "partner"].map(|key| point_in(table, key)))
                .flatten()
                .collect()
        };
        self.named_tiles.get_or_init(find).contains(&at)
    }
}
