//! The source of a game's map.

use super::{Game, Setup};
use crate::content::generate::Recipe;
use crate::content::{Content, Map};
use crate::protocol::Mode;

/// Either one fixed map for every game, or a map generated from each game's seed.
#[derive(Clone, Debug)]
pub(crate) enum MapSource {
    Fixed(Box<Map>),
    Generated(Recipe),
}

impl MapSource {
    pub fn mode(&self) -> Mode {
        match self {
            Self::Fixed(map) => map.mode,
            Self::Generated(recipe) => recipe.mode,
        }
    }

    pub fn game(&self, content: &Content, setup: &Setup) -> Result<Game, String> {
        Game::new(&self.map(setup.seed, content)?, content, setup)
            .map_err(|error| error.to_string())
    }

    pub fn map(&self, seed: u64, content: &Content) -> Result<Map, String> {
        match self {
            Self::Fixed(map) => Ok(Map::clone(map)),
            Self::Generated(recipe) => recipe.generate(seed, content),
        }
    }
}
