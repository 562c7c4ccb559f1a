//! Maps: a grid, who starts where, and what the game on it is for.

pub(crate) mod draft;
pub(super) mod drawing;
mod exercise;
mod foreign;
mod lint;
pub(crate) mod moving_ai;
mod parts;
mod settings;
pub(crate) mod solver;
mod write;

pub(crate) use exercise::{Achievement, Exercise, FailCondition, Member, Step};
pub(crate) use lint::Severity;
pub(crate) use parts::LONGEST_ROOM_NAME;
pub(crate) use parts::fitting_glyph;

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
    "slots",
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

/// The name and the text of every map that is drawn by hand.
pub(super) fn drawn() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    BUILT_IN.iter().chain(LESSONS).chain(CHALLENGES).copied()
}

/// Where one unit starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub kind: Name,
    pub side: Side,
    pub at: Pos,
    pub facing: Option<Facing>,
    /// `None` asks for a sensible route; an empty one stands still.
    pub patrol: Option<Vec<Pos>>,
    /// The points of his patrol at which he waits for other than the usual time.
    pub waits: Vec<(Pos, u32)>,
    pub personality: Option<Name>,
    /// The one to eliminate.
    pub target: bool,
    pub helmet: bool,
    /// Whether he has the keycard.
    pub card: bool,
    pub sentry: bool,
    /// Where the one with whom he walks is drawn.
    pub partner: Option<Pos>,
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
        }
    }
}

/// A place to play, before any game has begun on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) mode: Mode,
    pub(crate) objective: Objective,
    pub(crate) attackers: Option<i32>,
    pub(crate) time_limit: Option<u32>,
    /// Upgrades that the operatives have here, whatever they bring.
    pub(crate) upgrades: Vec<UpgradeId>,
    pub(crate) grid: Grid,
    pub(crate) units: Vec<Placement>,
    pub(crate) finds: Vec<(Pos, Find)>,
    pub(crate) exits: Vec<Pos>,
    pub(crate) entrances: Vec<Pos>,
    pub(crate) site: Site,
    /// The terms on which `play` makes a lesson or a challenge of it.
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

    /// As `load`, with where in the file each tile is.
    pub(crate) fn open(path: &Path, content: &Content) -> Result<(Self, drawing::Layout), Error> {
        let read = Self::source(path).and_then(|source| Self::read(&source, content));
        read.map_err(|error| foreign::explained(error, path))
    }

    /// Reads a map from text: a bare grid, TOML, or a Moving AI map. `name` is what errors call it.
    pub fn parse(name: &str, text: &str, content: &Content) -> Result<Self, Error> {
        Ok(Self::read(&Source::new(name, text), content)?.0)
    }

    /// Whether `load` would read a file. One outranks a lesson or a challenge of its name, but no other built-in map.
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

    /// Also returns where in the file each tile is, for `lint`.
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
            // Whatever letters a mod has taken, they mean in a built-in map what they always did.
            let is_built_in = drawn().any(|it| it == (&source.name, &source.text));
            let content = if is_built_in {
                &Content::built_in()
            } else {
                content
            };
            settings::read(source, &name, &content.book.rules)
        }
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of game it is for.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Its tiles.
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

    /// The tiles that the mission needs an operative to reach, the exit aside.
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
