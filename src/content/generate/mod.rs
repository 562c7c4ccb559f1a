//! Generates maps from a seed. Each is drawn, checked, and drawn again until it passes.

mod canvas;
mod garrison;
mod places;
mod skirmish;
pub(crate) mod survey;

pub(crate) use garrison::open_facing;

use super::map::MOST_UNITS;
use super::{Content, Map};
use crate::grid::Grid;
use crate::protocol::{Mode, Objective};
use crate::rules::Named;
use crate::rules::{Difficulty, Random};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// The built-in name of the 500-a-side preset.
pub(crate) const BATTLE: &str = "battle";
pub(crate) const BATTLE_ABOUT: &str = "Five hundred a side, every one of them thinking.";
const SMALLEST: (i32, i32) = (30, 20);
const MISSION_SIZE: (i32, i32) = (46, 30);
const ATTEMPTS: u64 = 400;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Place {
    Offices,
    Warehouse,
    Barracks,
    Villa,
}

/// What to generate. Whatever is `None` follows from the seed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The kind of game.
    pub mode: Mode,
    /// Width and height, from 30x20 to 1024x1024.
    pub size: Option<(i32, i32)>,
    /// Both sides together. In a skirmish, an odd one out is red.
    pub units: Option<usize>,
    pub(crate) place: Option<Place>,
    pub(crate) objective: Option<Objective>,
    /// How many guards a mission has, when `units` does not say.
    pub difficulty: Difficulty,
    /// Which mission of a run this is, from 1 to 5.
    pub(crate) stage: i32,
}

impl Recipe {
    /// A mission on its own is as hard as the middle one of a run.
    pub(crate) const LONE_STAGE: i32 = 3;

    /// The usual size and numbers.
    pub fn new(mode: Mode) -> Self {
        let difficulty = Difficulty::default();
        Self {
            mode,
            size: None,
            units: None,
            place: None,
            objective: None,
            difficulty,
            stage: Self::LONE_STAGE,
        }
    }

    /// Fails only when the units asked for do not fit the size asked for.
    pub fn generate(&self, seed: u64, content: &Content) -> Result<Map, String> {
        let text = self.to_toml(seed, content)?;
        // Reading it back makes the map that is played the very one that `map generate` prints.
        Map::parse("generated", &text, content).map_err(|error| error.to_string())
    }

    pub(crate) fn to_toml(self, seed: u64, content: &Content) -> Result<String, String> {
        let fits = |(width, height): (i32, i32)| {
            width >= SMALLEST.0 && height >= SMALLEST.1 && width.max(height) <= Grid::MAX_SIDE
        };
        if !self.size.is_none_or(fits)
            || self
                .units
                .is_some_and(|units| !(2..=MOST_UNITS).contains(&units))
        {
            let ((width, height), most) = (SMALLEST, Grid::MAX_SIDE);
            return Err(format!(
                "a map must be from {width}x{height} to the limit of {most}x{most} tiles, with 2 to {MOST_UNITS} units"
            ));
        }
        let rules = &content.book.rules;
        let mut random = Random::stream(seed, "recipe", 0);
        let place = self
            .place
            .unwrap_or(Place::ALL[random.index(Place::ALL.len())]);
        let objective = self
            .objective
            .unwrap_or(Objective::ALL[random.index(Objective::ALL.len())]);
        let area = self
            .size
            .map_or(1, |(width, height)| (width * height) as u64);
        let attempt = |index| {
            let random = &mut Random::stream(seed, "map", index);
            match self.mode {
                Mode::Skirmish => skirmish::generate(&self, random),
                Mode::Mission => {
                    let site = places::build(
                        place,
                        self.size.unwrap_or_else(|| self.mission_size()),
                        random,
                    );
                    garrison::populate(site, place, objective, &self, rules, random)
                }
            }
        };
        // The map is surveyed as it reads back, because a tile with a unit drawn on it takes its neighbours' light.
        let sound = |text: &String| {
            self.mode == Mode::Skirmish
                || Map::parse("generated", text, content)
                    .is_ok_and(|map| survey::is_sound(&map, rules))
        };
        let mut drafts = (0..ATTEMPTS.min(8_000_000 / area))
            .filter_map(attempt)
            .map(|map| map.to_toml(rules));
        drafts
            .find(sound)
            .ok_or_else(|| "that many units do not fit on a map of that size".into())
    }

    fn mission_size(&self) -> (i32, i32) {
        let (width, height) = MISSION_SIZE;
        let percent = (self.units.unwrap_or(0) as i32 * 400).isqrt().max(100);
        (
            (width + 2 * (self.stage - Self::LONE_STAGE)) * percent / 100,
            height * percent / 100,
        )
    }
}

pub(crate) fn battle(content: &Content) -> Map {
    let recipe = Recipe {
        size: Some((256, 256)),
        units: Some(1000),
        ..Recipe::new(Mode::Skirmish)
    };
    let map = recipe
        .generate(1, content)
        .expect("a thousand units fit on this map");
    Map {
        name: "Battle".into(),
        about: BATTLE_ABOUT.into(),
        ..map
    }
}
