//! Reads a map file: a bare grid, or TOML with a grid and settings.

use super::drawing::{self, Layout, StrandedPoint};
use super::exercise::ExerciseTable;
use super::parts::{self, PartTable, RoomTable};
use super::squads::{self, MarkerTable, SquadTable};
use super::vaults;
use super::{Map, Placement};
use crate::content::text::{Error, Source, unknown};
use crate::content::toml_file::{self, Schema};
use crate::grid::{Facing, Grid, Pos};
use crate::protocol::Vault;
use crate::protocol::{Mode, Objective, Place, Post, Side};
use crate::rules::{Rules, Symbol};
use serde::Deserialize;
use toml::Spanned;

const SCHEMA: Schema = Schema {
    choices: &[
        "mode",
        "objective",
        "facing",
        "side",
        "kind",
        "personality",
        "members",
        "upgrades",
        "place",
        "vault",
        "zone",
        "specialist",
        "gadgets",
        "grenades",
        "until",
        "never",
        "trick",
    ],
    range: |key| match key {
        "attackers" => 1..=4000,
        "squad" => 1..=99,
        "time_limit" | "health" => 1..=100_000,
        _ => 0..=100_000,
    },
};

/// The serialized form of a TOML map file. A bare grid has none of these fields.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Option<String>,
    about: Option<String>,
    mode: Option<Mode>,
    objective: Option<Spanned<Objective>>,
    attackers: Option<i32>,
    time_limit: Option<u32>,
    #[serde(default)]
    upgrades: Vec<Spanned<String>>,
    grid: Option<Spanned<String>>,
    #[serde(default)]
    unit: Vec<Detail>,
    place: Option<Place>,
    vault: Option<Spanned<Vault>>,
    #[serde(default)]
    response: bool,
    #[serde(default)]
    room: Vec<RoomTable>,
    #[serde(default)]
    part: Vec<PartTable>,
    #[serde(default)]
    squad: Vec<SquadTable>,
    #[serde(default)]
    marker: Vec<MarkerTable>,
    exercise: Option<ExerciseTable>,
}

/// A `[[unit]]` table: extra settings for a unit that is drawn on the grid.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Detail {
    at: Point,
    facing: Option<Spanned<String>>,
    patrol: Option<Vec<Point>>,
    side: Option<Side>,
    kind: Option<Spanned<String>>,
    personality: Option<Spanned<String>>,
    #[serde(default)]
    target: bool,
    #[serde(default)]
    helmet: bool,
    #[serde(default)]
    card: bool,
    #[serde(default)]
    sentry: bool,
    partner: Option<Point>,
    squad: Option<u32>,
}

/// An `[x, y]` pair, with its location in the file.
pub(super) type Point = Spanned<Vec<i32>>;

/// Whether `text` is TOML. No grid row starts with a word of four or more letters followed by an equals sign.
pub(super) fn is_toml(text: &str) -> bool {
    let is_key =
        |key: &str| key.len() >= 4 && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    text.lines().any(|line| {
        line.split_once('=')
            .is_some_and(|(key, _)| is_key(key.trim().trim_matches('"')))
    })
}

pub(super) fn read(source: &Source, name: &str, rules: &Rules) -> Result<(Map, Layout), Error> {
    let (map, layout) = read_unfinished(source, name, rules)?;
    match missing(&map) {
        Some(cause) => Err(layout.error(Pos::default(), cause)),
        None => Ok((map, layout)),
    }
}

/// Like `read`, but accepts a map that lacks something required for play.
pub(super) fn read_unfinished(
    source: &Source,
    name: &str,
    rules: &Rules,
) -> Result<(Map, Layout), Error> {
    let file = if is_toml(&source.text) {
        Some(toml_file::read::<File>(source, &SCHEMA)?)
    } else {
        None
    };
    let (mut map, mut layout) = match &file {
        Some(file) => file.read_grid(source, rules)?,
        None => drawing::read(&source.name, &source.text, 1, rules)?,
    };
    let file = file.unwrap_or_default();
    parts::add_parts(&mut map, &file.part, &layout, source)?;
    parts::add_rooms(&mut map, &file.room, source)?;
    map.site.place = file.place;
    map.site.response = file.response;
    let guards_grid = map.site.without_locks(&map.grid);
    for detail in &file.unit {
        detail.apply(&mut map, &guards_grid, &mut layout, source, rules)?;
    }
    map.objective = file.objective(&map, source)?;
    map.mode = file.mode.unwrap_or_else(|| usual_mode(&map));
    if let Some(vault) = &file.vault {
        vaults::apply(&mut map, *vault.get_ref())
            .map_err(|cause| source.error(vault.span().start, cause))?;
    }
    vaults::find_inner_sides(&mut map);
    squads::add_squads(&mut map, &file.squad, source, rules)?;
    squads::add_markers(&mut map, &file.marker, source)?;
    map.name = file.name.unwrap_or_else(|| name.into());
    map.about = file.about.unwrap_or_default();
    map.attackers = file.attackers;
    map.time_limit = file.time_limit;
    let upgrades: Vec<&str> = rules.upgrades.names().map(Symbol::as_str).collect();
    for word in &file.upgrades {
        let index = choose("upgrade", word, &upgrades, source)?;
        map.upgrades.push(upgrades[index].into());
    }
    if let Some(table) = &file.exercise {
        map.exercise = Some(table.read(source, rules)?);
    }
    if map.mode == Mode::Skirmish {
        for unit in &mut map.units {
            if &*unit.kind == "operative" {
                unit.kind = "guard".into();
            }
        }
    }
    Ok((map, layout))
}

impl File {
    fn read_grid(&self, source: &Source, rules: &Rules) -> Result<(Map, Layout), Error> {
        const QUOTES: &str = "'''";
        let Some(grid) = &self.grid else {
            return Err(source.error(0, "the map has no `grid = '''...'''`"));
        };
        let (mut first_line, _) = source.place(grid.span().start);
        // TOML drops a line feed that comes straight after the opening quotes.
        let inside = source.text[grid.span()].get(QUOTES.len()..);
        if inside.is_some_and(|text| text.starts_with('\n')) {
            first_line += 1;
        }
        drawing::read(&source.name, grid.get_ref(), first_line, rules)
    }

    fn objective(&self, map: &Map, source: &Source) -> Result<Objective, Error> {
        let has_target = map.units.iter().any(|unit| unit.target);
        let Some(written) = &self.objective else {
            return Ok(if has_target {
                Objective::Eliminate
            } else {
                Objective::Steal
            });
        };
        let objective = *written.get_ref();
        let needs_target = objective == Objective::Eliminate;
        if needs_target != has_target {
            let cause = "`objective = \"eliminate\"` and a unit with `target = true` go together";
            return Err(source.error(written.span().start, cause));
        }
        Ok(objective)
    }
}

fn usual_mode(map: &Map) -> Mode {
    if map.sites().next().is_some() {
        Mode::Mission
    } else {
        Mode::Skirmish
    }
}

/// Returns an error message if the map lacks something required for play.
fn missing(map: &Map) -> Option<&'static str> {
    let none_of = |side| map.starts(side).next().is_none();
    if none_of(Side::Blue) {
        return Some("the map has no blue unit; draw an `@`");
    }
    match map.mode {
        Mode::Skirmish if none_of(Side::Red) => {
            Some("a skirmish needs a red unit (`g`); for a mission, draw an objective (`$`)")
        }
        Mode::Mission if map.sites().next().is_none() => {
            Some("a mission needs an objective; draw a `$`")
        }
        Mode::Mission if map.exits.is_empty() => Some("a mission needs an exit; draw a `>`"),
        _ => None,
    }
}

pub(super) fn read_point(point: &Point, grid: &Grid, source: &Source) -> Result<Pos, Error> {
    let [x, y] = point.get_ref()[..] else {
        return Err(source.error(point.span().start, "a point is [x, y]"));
    };
    let at = Pos::new(x, y);
    if !grid.contains(at) {
        let cause = format!(
            "[{x}, {y}] is outside the {}x{} grid",
            grid.width(),
            grid.height()
        );
        return Err(source.error(point.span().start, cause));
    }
    Ok(at)
}

/// Returns the index of `word` in `known`, ignoring hyphens, spaces and underscores.
pub(super) fn choose(
    what: &str,
    word: &Spanned<String>,
    known: &[&str],
    source: &Source,
) -> Result<usize, Error> {
    let plain = word.get_ref().replace(['-', ' ', '_'], "");
    let found = known
        .iter()
        .position(|choice| choice.replace('_', "") == plain);
    found.ok_or_else(|| {
        let cause = unknown(what, word.get_ref(), known.iter().copied());
        source.error(word.span().start, cause)
    })
}

/// Reads a patrol waypoint. An optional third number gives the ticks to wait there.
fn read_stop(written: &Point, grid: &Grid, source: &Source) -> Result<(Pos, Option<u32>), Error> {
    let [x, y, ticks] = written.get_ref()[..] else {
        return Ok((read_point(written, grid, source)?, None));
    };
    if ticks.unsigned_abs() > Post::LONGEST_WAIT {
        let cause = format!("a wait may be at most {} ticks", Post::LONGEST_WAIT);
        return Err(source.error(written.span().start, cause));
    }
    let point = Spanned::new(written.span(), vec![x, y]);
    Ok((
        read_point(&point, grid, source)?,
        Some(ticks.unsigned_abs()),
    ))
}

/// Sets a unit's patrol route. Unreachable waypoints are recorded in `layout`.
fn read_patrol(
    points: &[Point],
    unit: &mut Placement,
    grid: &Grid,
    layout: &mut Layout,
    source: &Source,
) -> Result<(), Error> {
    let start = unit.at;
    let mut route = Vec::new();
    for written in points {
        let (at, wait) = read_stop(written, grid, source)?;
        route.push(at);
        let Some(ticks) = wait else { continue };
        match unit.waits.iter().find(|(place, _)| *place == at) {
            Some(&(_, earlier)) if earlier != ticks => {
                let cause =
                    format!("he waits {earlier} ticks here already, and a point has one wait");
                return Err(source.error(written.span().start, cause));
            }
            Some(_) => {}
            None => unit.waits.push((at, ticks)),
        }
    }
    for (&point, written) in route.iter().zip(points) {
        let offset = written.span().start;
        if !grid.walkable(point) {
            let cause = format!(
                "the patrol point [{}, {}] is not on floor",
                point.x, point.y
            );
            return Err(source.error(offset, cause));
        }
        if !grid.connected(start, point) {
            layout.stranded.push(StrandedPoint {
                unit: start,
                point,
                place: source.place(offset),
            });
        }
    }
    unit.patrol = Some(route);
    Ok(())
}

/// The index of the unit that is drawn at a point.
fn find_unit(point: &Point, map: &Map, source: &Source) -> Result<usize, Error> {
    let at = read_point(point, &map.grid, source)?;
    if let Some(index) = map.units.iter().position(|unit| unit.at == at) {
        return Ok(index);
    }
    let mut cause = format!("no unit is drawn at [{}, {}]", at.x, at.y);
    if let Some(nearest) = map.units.iter().min_by_key(|unit| unit.at.steps_to(at)) {
        cause += &format!("; the nearest is at [{}, {}]", nearest.at.x, nearest.at.y);
    }
    Err(source.error(point.span().start, cause))
}

impl Detail {
    fn apply(
        &self,
        map: &mut Map,
        guards_grid: &Grid,
        layout: &mut Layout,
        source: &Source,
        rules: &Rules,
    ) -> Result<(), Error> {
        let at = read_point(&self.at, &map.grid, source)?;
        let another_is_target = map.units.iter().any(|unit| unit.target && unit.at != at);
        let index = find_unit(&self.at, map, source)?;
        self.pair_up(index, map, source)?;
        let unit = &mut map.units[index];
        self.apply_names(unit, source, rules)?;
        unit.side = self.side.unwrap_or(unit.side);
        unit.target = self.target;
        unit.helmet = self.helmet;
        unit.card = self.card;
        unit.sentry = self.sentry;
        unit.squad = self.squad;
        if unit.target && (another_is_target || unit.side == Side::Blue) {
            let cause = "only one unit, and not a blue one, can be the target";
            return Err(source.error(self.at.span().start, cause));
        }
        unit.patrol = None;
        unit.waits.clear();
        match &self.patrol {
            Some(points) => read_patrol(points, unit, guards_grid, layout, source),
            None => Ok(()),
        }
    }

    /// Links two units as partners. Either unit's table may name the other.
    fn pair_up(&self, index: usize, map: &mut Map, source: &Source) -> Result<(), Error> {
        let Some(written) = &self.partner else {
            return Ok(());
        };
        let other = find_unit(written, map, source)?;
        if other == index {
            return Err(source.error(written.span().start, "a unit cannot be his own partner"));
        }
        map.units[index].partner = Some(map.units[other].at);
        map.units[other].partner = Some(map.units[index].at);
        Ok(())
    }

    /// Applies the settings that each name one of a list of choices.
    fn apply_names(
        &self,
        unit: &mut Placement,
        source: &Source,
        rules: &Rules,
    ) -> Result<(), Error> {
        if let Some(word) = &self.facing {
            let index = choose("facing", word, &Facing::ALL.map(Facing::name), source)?;
            unit.facing = Some(Facing::ALL[index]);
        }
        if let Some(word) = &self.kind {
            let kinds: Vec<&str> = rules.kinds.names().map(Symbol::as_str).collect();
            let index = choose("kind", word, &kinds, source)?;
            unit.kind = kinds[index].into();
        }
        if let Some(word) = &self.personality {
            let names: Vec<&str> = rules.personalities.keys().map(|name| &**name).collect();
            let index = choose("personality", word, &names, source)?;
            unit.personality = Some(names[index].into());
        }
        Ok(())
    }
}
