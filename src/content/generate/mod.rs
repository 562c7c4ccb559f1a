//! Generates maps from a seed. Each is drawn, checked, and drawn again until it passes.

mod building;
mod canvas;
pub(crate) mod drawings;
mod garrison;
mod lattice;
mod problem;
mod rect;
mod security;
mod skirmish;
mod style;
pub(crate) mod survey;

pub(crate) use crate::protocol::Place;
pub(crate) use garrison::open_facing;
use lattice::Lattice;
use problem::Problem;
use style::Style;

use super::{Content, Map};
use crate::protocol::{Mode, Objective};
use crate::rules::Named;
use crate::rules::{Difficulty, Random, Rules};

const MAX_GENERATED_SIDE: i32 = 1024;
pub(crate) const BATTLE_ABOUT: &str = "Five hundred a side, every one of them thinking.";
const SMALLEST: (i32, i32) = (30, 20);
/// About the size of a usual mission.
const MISSION_SIZE: (i32, i32) = (42, 29);
/// A mission with more units than this is made larger in proportion.
const UNITS_THAT_FIT: i32 = 25;
/// A map is drawn at most this many times, and a large one only until so many tiles are drawn.
const ATTEMPTS: u64 = 400;
const MAX_TILES_DRAWN: u64 = 8_000_000;
/// A layout costs little beside a drawing, so each attempt may try this many.
const LAYOUTS: u32 = 30;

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
    /// Percent of the usual number of guards.
    pub(crate) guards: i32,
    /// Whether it is a run's last job: a commander to be taken down, as well as a vault to be robbed.
    pub(crate) finale: bool,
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
            guards: 100,
            finale: false,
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
        let objective = if self.finale {
            Objective::Steal
        } else {
            self.objective.unwrap_or(any_objective)
        };
        for attempt in 0..self.attempts() {
            let mut random = Random::stream(seed, "map", attempt);
            let Some(map) = self.draft(place, objective, content, &mut random) else {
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
        let most = MAX_GENERATED_SIDE;
        let size_is_legal = self.size.is_none_or(|(width, height)| {
            (least_width..=most).contains(&width) && (least_height..=most).contains(&height)
        });
        let units_are_legal = self
            .units
            .is_none_or(|units| (2..=Rules::MAX_UNITS).contains(&units));
        if size_is_legal && units_are_legal {
            return Ok(());
        }
        Err(format!(
            "a map must be from {least_width}x{least_height} to the limit of {most}x{most} tiles, \
             with 2 to {} units",
            Rules::MAX_UNITS
        ))
    }

    fn attempts(&self) -> u64 {
        match self.size {
            Some((width, height)) => ATTEMPTS.min(MAX_TILES_DRAWN / (width * height) as u64),
            None => ATTEMPTS,
        }
    }

    /// One attempt, which fails if something finds no room.
    fn draft(
        &self,
        place: Place,
        objective: Objective,
        content: &Content,
        random: &mut Random,
    ) -> Option<Map> {
        match self.mode {
            Mode::Skirmish => skirmish::generate(self, random),
            Mode::Mission => {
                let style = Style::of(place);
                let size = self.size.or_else(|| self.size_for_a_crowd());
                let (problem, lattice) = (0..LAYOUTS).find_map(|_| {
                    let mut lattice = Lattice::new(style, size, random);
                    Some((Problem::lay_out(&mut lattice, random)?, lattice))
                })?;
                let mut draft = building::build(&lattice, &problem, style, &content.rooms, random)?;
                draft.map.objective = objective;
                security::install(&mut draft, &problem, style, self.stage, random)?;
                garrison::populate(draft, &problem, style, self, &content.book.rules, random)
            }
        }
    }

    /// With no more units than fit, a site's size follows from its outline.
    fn size_for_a_crowd(&self) -> Option<(i32, i32)> {
        let (width, height) = MISSION_SIZE;
        let units = self
            .units
            .map(|units| units as i32)
            .filter(|&units| units > UNITS_THAT_FIT)?;
        // The area grows with the units, so each side grows with their square root.
        let percent = (100 * 100 * units / UNITS_THAT_FIT).isqrt();
        Some((width * percent / 100, height * percent / 100))
    }
}

/// A map is surveyed as it reads back, because a tile with a unit on it takes its neighbours' light.
fn passes_survey(text: &str, content: &Content) -> bool {
    Map::parse("generated", text, content)
        .is_ok_and(|map| survey::is_valid(&map, &content.book.rules))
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
