//! Maps: the grid, the units' starting positions, and the game's mode and objective.

pub(crate) mod draft;
pub(super) mod drawing;
mod exercise;
mod foreign;
mod lint;
pub(crate) mod moving_ai;
mod parts;
mod settings;
pub(crate) mod solver;
mod squads;
mod vaults;
mod write;

pub(crate) use exercise::{Achievement, Exercise, FailCondition, Member, Step};
pub(crate) use lint::Severity;
pub(crate) use parts::LONGEST_ROOM_NAME;
pub(crate) use parts::fitting_glyph;
pub(crate) use squads::SquadPlan;

use super::Content;
use super::text::{Error, Source, unknown};
use crate::grid::{Facing, Grid, Pos};
use crate::protocol::{Find, Mode, Objective, Side, Site};
use crate::rules::{Name, UpgradeId};
use std::path::Path;

macro_rules! maps {
    ($folder:literal: $($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../../", $folder, $name, ".toml"))),)*]
    };
}

/// The one built-in map that is generated instead of drawn.
pub(crate) const BATTLE: &str = "battle";

const BUILT_IN: &[(&str, &str)] = maps!["maps/":
    "tutorial",
    "depot",
    "embassy",
    "outpost",
    "yard",
    "crossroads",
    "pillars",
    "corridor",
    "quarter",
    "front",
];

pub(crate) const LESSONS: &[(&str, &str)] = maps!["maps/lessons/":
    "cones",
    "pebble",
    "takedown",
    "keycard",
    "beams",
    "mark",
    "fight",
    "flanks",
    "squad",
];

pub(crate) const CHALLENGES: &[(&str, &str)] = maps!["maps/challenges/":
    "split-the-pair",
    "cut-the-call",
    "fool-the-search",
    "drop-the-officer",
    "soak-the-slots",
    "bait-the-healer",
    "spoil-the-throw",
    "break-the-pin",
    "beat-the-pincer",
    "break-their-nerve",
];

/// Returns the name and text of every built-in map that is not generated.
pub(super) fn drawn() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    BUILT_IN.iter().chain(LESSONS).chain(CHALLENGES).copied()
}

/// A unit's starting position and settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub kind: Name,
    pub side: Side,
    pub at: Pos,
    pub facing: Option<Facing>,
    /// The patrol route. With `None` a route is chosen automatically, and with an empty route the unit stands still.
    pub patrol: Option<Vec<Pos>>,
    /// The patrol waypoints that have a non-default wait, with that wait in ticks.
    pub waits: Vec<(Pos, u32)>,
    pub personality: Option<Name>,
    /// Whether this unit is the target of an elimination mission.
    pub target: bool,
    pub helmet: bool,
    /// Whether he has the keycard.
    pub card: bool,
    pub sentry: bool,
    /// The starting tile of this unit's patrol partner.
    pub partner: Option<Pos>,
    /// Units of one side that have the same number form a squad.
    pub squad: Option<u32>,
}

impl Placement {
    pub fn new(kind: &str, side: Side, at: Pos) -> Self {
        Self {
            kind: kind.into(),
            side,
            at,
            facing: None,
            patrol: None,
            waits: Vec::new(),
            personality: None,
            target: false,
            helmet: false,
            card: false,
            sentry: false,
            partner: None,
            squad: None,
        }
    }
}

/// A level in its initial state, before a game has started on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) mode: Mode,
    pub(crate) objective: Objective,
    pub(crate) attackers: Option<i32>,
    pub(crate) time_limit: Option<u32>,
    /// Upgrades that the operatives have on this map, regardless of what they bring.
    pub(crate) upgrades: Vec<UpgradeId>,
    pub(crate) grid: Grid,
    pub(crate) units: Vec<Placement>,
    /// Standby squads whose members are not drawn.
    pub(crate) squads: Vec<SquadPlan>,
    pub(crate) finds: Vec<(Pos, Find)>,
    pub(crate) exits: Vec<Pos>,
    pub(crate) entrances: Vec<Pos>,
    pub(crate) site: Site,
    /// The rules under which `play` runs this map as a lesson or a challenge.
    pub(crate) exercise: Option<Exercise>,
}

impl Map {
    /// A map with nothing on its grid.
    pub(crate) fn bare(name: &str, mode: Mode, grid: Grid) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            mode,
            objective: Objective::Steal,
            attackers: None,
            time_limit: None,
            upgrades: Vec::new(),
            grid,
            units: Vec::new(),
            squads: Vec::new(),
            finds: Vec::new(),
            exits: Vec::new(),
            entrances: Vec::new(),
            site: Site::default(),
            exercise: None,
        }
    }

    /// The names of the maps that the game ships with.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
        drawn().map(|(name, _)| name).chain([BATTLE])
    }

    /// Like `load`, but also returns the location of each tile in the file.
    pub(crate) fn open(path: &Path, content: &Content) -> Result<(Self, drawing::Layout), Error> {
        let read = Self::source(path).and_then(|source| Self::read(&source, content));
        read.map_err(|error| foreign::explained(error, path))
    }

    /// Parses a map from text: a bare grid, TOML, or a Moving AI map. `name` is used in error messages.
    pub fn parse(name: &str, text: &str, content: &Content) -> Result<Self, Error> {
        Ok(Self::read(&Source::new(name, text), content)?.0)
    }

    /// Whether `load` would read a file. A file takes precedence over a lesson or challenge of the same name, but not
    /// over any other built-in map.
    pub(crate) fn is_a_file(path: &Path) -> bool {
        let names = BUILT_IN.iter().map(|&(name, _)| name);
        let mut reserved = names.chain([BATTLE]);
        path.is_file() && !reserved.any(|name| path.as_os_str().eq_ignore_ascii_case(name))
    }

    /// The text of a built-in map, or else of a file.
    pub(crate) fn source(path: &Path) -> Result<Source, Error> {
        let name = path.to_string_lossy();
        if Self::is_a_file(path) {
            return Source::read(path);
        }
        match drawn().find(|(built_in, _)| built_in.eq_ignore_ascii_case(&name)) {
            Some((name, text)) => Ok(Source::new(name, text)),
            None if !path.exists() && !name.contains(['/', '\\', '.']) => Err(Error::in_file(
                &name,
                format!(
                    "no such file, and {}",
                    unknown("built-in map", &name, Self::built_in_names())
                ),
            )),
            None => Source::read(path),
        }
    }

    /// Parses a map. Also returns the location of each tile in the file, for `lint`.
    pub(crate) fn read(
        source: &Source,
        content: &Content,
    ) -> Result<(Self, drawing::Layout), Error> {
        let stem = Path::new(&source.name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let name = super::text::printable(&stem);
        if moving_ai::is_map(source) {
            moving_ai::read_map(source, &name)
        } else {
            // Built-in maps are parsed with the built-in glyphs, even if a mod has reassigned some of them.
            let is_built_in = drawn().any(|it| it == (&source.name, &source.text));
            let content = if is_built_in {
                &Content::built_in()
            } else {
                content
            };
            settings::read(source, &name, &content.book.rules)
        }
    }

    /// The map's title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of game that the map is for.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The map's tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where a side's units start.
    pub(crate) fn starts(&self, side: Side) -> impl Iterator<Item = Pos> + Clone {
        self.units
            .iter()
            .filter(move |unit| unit.side == side)
            .map(|unit| unit.at)
    }

    /// The objective tiles that an operative must reach, not including the exit.
    pub(crate) fn sites(&self) -> impl Iterator<Item = Pos> + Clone {
        let drawn = self
            .finds
            .iter()
            .filter(|(_, find)| *find == Find::Objective)
            .map(|&(at, _)| at);
        drawn.chain(
            self.units
                .iter()
                .filter(|unit| unit.target)
                .map(|unit| unit.at),
        )
    }
}
