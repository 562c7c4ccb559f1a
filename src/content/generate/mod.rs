//! Generates maps from a seed. A map is generated and validated repeatedly until one passes.

mod battlefield;
mod building;
mod canvas;
pub(crate) mod drawings;
mod garrison;
mod lattice;
mod passage;
mod problem;
mod rect;
mod security;
mod skirmish;
mod style;
pub(crate) mod survey;

pub(crate) use crate::protocol::Place;
use crate::protocol::Vault;
pub(crate) use garrison::open_facing;
use lattice::Lattice;
use problem::Problem;
use style::NAMES;
use style::Style;

use super::{Content, Map};
use crate::protocol::{Mode, Objective};
use crate::rules::Named;
use crate::rules::{Difficulty, Random, Rules};

const MAX_GENERATED_SIDE: i32 = 1024;
pub(crate) const BATTLE_ABOUT: &str =
    "Eight squads a side fight for six forts, which hold the only ammunition.";
const SMALLEST: (i32, i32) = (30, 20);
/// The approximate size of a typical mission.
const MISSION_SIZE: (i32, i32) = (42, 29);
/// A mission with more units than this is made larger in proportion.
const UNITS_THAT_FIT: i32 = 25;
/// A map gets at most this many attempts. Large maps get fewer, to keep the total within `MAX_TILES_DRAWN`.
const ATTEMPTS: u64 = 400;
const MAX_TILES_DRAWN: u64 = 8_000_000;
/// Laying out the lots is cheap compared with building the rooms, so each attempt may try this many layouts.
const LAYOUTS: u32 = 30;

/// The parameters of a generated map. Fields that are `None` are derived from the seed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The kind of game.
    pub mode: Mode,
    /// Width and height, from 30x20 to 1024x1024.
    pub size: Option<(i32, i32)>,
    /// The total for both sides. In a skirmish with an odd total, red gets the extra unit.
    pub units: Option<usize>,
    pub(crate) place: Option<Place>,
    pub(crate) objective: Option<Objective>,
    pub(crate) vault: Option<Vault>,
    /// Picks the site's name from a list, so that a run can avoid repeating one.
    pub(crate) name: Option<usize>,
    /// Determines the number of guards in a mission when `units` is `None`.
    pub difficulty: Difficulty,
    /// Which mission of a run this is, from 1 to 5.
    pub(crate) stage: i32,
    /// Percent of the usual number of guards.
    pub(crate) guards: i32,
    /// Whether this is a run's final mission, in which the crew drills the vault and holds off two squads.
    pub(crate) finale: bool,
}

impl Recipe {
    /// A standalone mission is as hard as the middle mission of a run.
    pub(crate) const STANDALONE_STAGE: i32 = 3;

    /// Creates a recipe with the default size and unit counts.
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            size: None,
            units: None,
            place: None,
            objective: None,
            vault: None,
            name: None,
            difficulty: Difficulty::default(),
            stage: Self::STANDALONE_STAGE,
            guards: 100,
            finale: false,
        }
    }

    /// Generates the map. Fails if the size or unit count is out of range, or if the units do not fit on the map.
    pub fn generate(&self, seed: u64, content: &Content) -> Result<Map, String> {
        let text = self.to_toml(seed, content)?;
        // Parsing the text ensures that the map that is played is exactly the one that `map generate` prints.
        Map::parse("generated", &text, content).map_err(|error| error.to_string())
    }

    pub(crate) fn to_toml(self, seed: u64, content: &Content) -> Result<String, String> {
        self.check_limits()?;
        let rules = &content.book.rules;
        let mut random = Random::stream(seed, "recipe", 0);
        // The place is drawn even if it was specified, so that specifying it does not change the vault.
        let place = self
            .place
            .unwrap_or(Place::ALL[random.index(Place::ALL.len())]);
        let (vault, objective) = self.vault_and_objective(&mut random)?;
        for attempt in 0..self.attempts() {
            let mut random = Random::stream(seed, "map", attempt);
            let Some(map) = self.draft(place, vault, objective, content, &mut random) else {
                continue;
            };
            let text = map.to_toml(rules);
            if self.mode == Mode::Skirmish || passes_validation(&text, content) {
                return Ok(text);
            }
        }
        Err("that many units do not fit on a map of that size".into())
    }

    /// Every vault that suits the objective is equally likely, and then every objective that suits the vault.
    fn vault_and_objective(&self, random: &mut Random) -> Result<(Vault, Objective), String> {
        if self.finale {
            return Ok((Vault::Drill, Objective::Steal));
        }
        let mut vaults = self.vault.map_or(Vault::ALL.to_vec(), |vault| vec![vault]);
        let mut objectives = self
            .objective
            .map_or(Objective::ALL.to_vec(), |objective| vec![objective]);
        vaults.retain(|vault| objectives.iter().any(|&it| vault.allows(it)));
        let &vault = random
            .pick(&vaults)
            .ok_or("a `heavy` vault is for `steal`, and a `courier` is for `eliminate`")?;
        objectives.retain(|&it| vault.allows(it));
        Ok((vault, objectives[random.index(objectives.len())]))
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

    /// Makes one attempt at a map. Returns `None` if something cannot be placed.
    fn draft(
        &self,
        place: Place,
        vault: Vault,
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
                draft.map.name = style.title(self.name.unwrap_or(random.index(NAMES.len())));
                draft.map.site.vault = Some(vault);
                draft.map.objective = objective;
                security::install(&mut draft, &problem, style, self, random)?;
                garrison::populate(draft, &problem, style, self, &content.book.rules, random)
            }
        }
    }

    /// Returns an enlarged map size if there are more than `UNITS_THAT_FIT` units. Otherwise the outline sets the size.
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

/// Validates a map after parsing its text, because parsing gives a tile under a unit the lighting of its neighbours.
fn passes_validation(text: &str, content: &Content) -> bool {
    Map::parse("generated", text, content)
        .is_ok_and(|map| survey::is_valid(&map, &content.book.rules))
}

pub(crate) fn battle() -> Map {
    Map {
        about: BATTLE_ABOUT.into(),
        ..battlefield::generate(&mut Random::stream(1, "battle", 0))
    }
}
