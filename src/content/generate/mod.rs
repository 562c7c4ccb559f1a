//! Generates maps from a seed. Each is drawn, checked, and drawn again until it passes.

mod canvas;
mod garrison;
mod places;
mod rect;
mod skirmish;
pub(crate) mod survey;

pub(crate) use garrison::open_facing;

use super::{Content, Map};
use crate::grid::Grid;
use crate::protocol::{Mode, Objective};
use crate::rules::Named;
use crate::rules::{Difficulty, Random, Rules};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// The built-in name of the 500-a-side preset.
pub(crate) const BATTLE: &str = "battle";
pub(crate) const BATTLE_ABOUT: &str = "Five hundred a side, every one of them thinking.";
const SMALLEST: (i32, i32) = (30, 20);
const MISSION_SIZE: (i32, i32) = (46, 30);
/// Each later mission of a run is this many tiles wider.
const WIDTH_PER_STAGE: i32 = 2;
/// A mission with more units than this is made larger in proportion.
const UNITS_THAT_FIT: i32 = 25;
/// A map is drawn at most this many times, and a large one only until so many tiles are drawn.
const ATTEMPTS: u64 = 400;
const MOST_TILES_DRAWN: u64 = 8_000_000;

/// The kind of place that a generated mission is in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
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
        Self {
            mode,
            size: None,
            units: None,
            place: None,
            objective: None,
            difficulty: Difficulty::default(),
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
        self.check_limits()?;
        let rules = &content.book.rules;
        // Both are drawn even when they are given, so that giving one does not change the other.
        let mut random = Random::stream(seed, "recipe", 0);
        let any_place = Place::ALL[random.index(Place::ALL.len())];
        let any_objective = Objective::ALL[random.index(Objective::ALL.len())];
        let place = self.place.unwrap_or(any_place);
        let objective = self.objective.unwrap_or(any_objective);
        for attempt in 0..self.attempts() {
            let mut random = Random::stream(seed, "map", attempt);
            let Some(map) = self.draft(place, objective, rules, &mut random) else {
                continue;
            };
            let text = map.to_toml(rules);
            if self.mode == Mode::Skirmish || passes_survey(&text, content) {
                return Ok(text);
            }
        }
        Err("that many units do not fit on a map of that size".into())
    }

    fn check_limits(&self) -> Result<(), String> {
        let (least_width, least_height) = SMALLEST;
        let most = Grid::MAX_SIDE;
        let size_is_legal = self.size.is_none_or(|(width, height)| {
            (least_width..=most).contains(&width) && (least_height..=most).contains(&height)
        });
        let units_are_legal = self
            .units
            .is_none_or(|units| (2..=Rules::MOST_UNITS).contains(&units));
        if size_is_legal && units_are_legal {
            return Ok(());
        }
        Err(format!(
            "a map must be from {least_width}x{least_height} to the limit of {most}x{most} tiles, \
             with 2 to {} units",
            Rules::MOST_UNITS
        ))
    }

    fn attempts(&self) -> u64 {
        match self.size {
            Some((width, height)) => ATTEMPTS.min(MOST_TILES_DRAWN / (width * height) as u64),
            None => ATTEMPTS,
        }
    }

    /// One attempt, which fails if something finds no room.
    fn draft(
        &self,
        place: Place,
        objective: Objective,
        rules: &Rules,
        random: &mut Random,
    ) -> Option<Map> {
        match self.mode {
            Mode::Skirmish => skirmish::generate(self, random),
            Mode::Mission => {
                let size = self.size.unwrap_or_else(|| self.mission_size());
                let site = places::build(place, size, random);
                garrison::populate(site, place, objective, self, rules, random)
            }
        }
    }

    fn mission_size(&self) -> (i32, i32) {
        let (usual_width, height) = MISSION_SIZE;
        let width = usual_width + WIDTH_PER_STAGE * (self.stage - Self::LONE_STAGE);
        let units = self.units.unwrap_or(0) as i32;
        // The area grows with the units, so each side grows with their square root.
        let percent = (100 * 100 * units / UNITS_THAT_FIT).isqrt().max(100);
        (width * percent / 100, height * percent / 100)
    }
}

/// A map is surveyed as it reads back, because a tile with a unit on it takes its neighbours' light.
fn passes_survey(text: &str, content: &Content) -> bool {
    Map::parse("generated", text, content)
        .is_ok_and(|map| survey::is_sound(&map, &content.book.rules))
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
