//! A map's `[[squad]]` and `[[marker]]` tables, and the squads that a game on that map starts with.

use super::parts::LONGEST_ROOM_NAME;
use super::settings::{Point, choose, read_point};
use super::{Map, Placement};
use crate::content::text::printable;
use crate::content::{Error, Source};
use crate::grid::{Facing, Grid, Pos, PosSet};
use crate::protocol::{Mode, Side};
use crate::rules::{KindId, Rules, Symbol, Trait};
use serde::Deserialize;
use toml::Spanned;

const MAX_SQUADS: usize = 50;
const MAX_MARKERS: usize = 500;
/// A squad stands within this many steps of the tile that the map gives for it.
const STANDING_STEPS: i32 = 8;
/// A side in a skirmish is divided into squads of at most this size.
const SKIRMISH_SQUAD_SIZE: usize = 7;

/// A standby squad whose members are placed round one tile when the game starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SquadPlan {
    pub at: Pos,
    pub facing: Option<Facing>,
    /// The members' kinds. Without a list, the difficulty decides the squad's size.
    pub members: Option<Vec<KindId>>,
}

impl SquadPlan {
    pub const MAX_MEMBERS: usize = 12;

    /// An officer and his troopers.
    pub fn usual_kinds(size: i32) -> Vec<KindId> {
        let kinds = std::iter::once("officer").chain(std::iter::repeat("trooper"));
        kinds.take(size.max(0) as usize).map(KindId::new).collect()
    }

    /// The members' kinds, followed by the `extras` from countermeasures.
    pub fn kinds(&self, usual_size: i32, extras: &[KindId]) -> Vec<KindId> {
        let mut kinds = self
            .members
            .clone()
            .unwrap_or_else(|| Self::usual_kinds(usual_size));
        kinds.extend(extras);
        kinds
    }

    /// Puts the members on the nearest free tiles. They go through a door only if the room is full.
    pub fn placements(
        &self,
        kinds: &[KindId],
        number: u32,
        grid: &Grid,
        is_free: impl Fn(Pos) -> bool,
    ) -> Vec<Placement> {
        let mut tiles = grid.flood(self.at, STANDING_STEPS, |at| !grid.tile(at).is_door());
        tiles.extend(grid.flood(self.at, STANDING_STEPS, |_| true));
        let mut seen = PosSet::default();
        let free = tiles
            .into_iter()
            .map(|(at, _)| at)
            .filter(|&at| grid.tile(at).is_ground() && is_free(at) && seen.insert(at));
        let member = |(kind, at): (&KindId, Pos)| Placement {
            facing: self.facing,
            patrol: Some(Vec::new()),
            sentry: true,
            squad: Some(number),
            ..Placement::new(kind.as_str(), Side::Red, at)
        };
        kinds.iter().zip(free).map(member).collect()
    }
}

impl Map {
    /// Every unit that a game starts with. Each member of a squad has that squad's number.
    pub(crate) fn with_squads(&self, usual_size: i32) -> Vec<Placement> {
        let mut units = self.units.clone();
        let first_number = units
            .iter()
            .filter_map(|unit| unit.squad)
            .max()
            .unwrap_or(0)
            + 1;
        for (plan, number) in self.squads.iter().zip(first_number..) {
            let taken: PosSet = units.iter().map(|unit| unit.at).collect();
            let extras = if number == first_number {
                &self.site.responders[..]
            } else {
                &[]
            };
            let kinds = plan.kinds(usual_size, extras);
            units.extend(plan.placements(&kinds, number, &self.grid, |at| !taken.contains(&at)));
        }
        units.truncate(Rules::MAX_UNITS);
        if self.mode == Mode::Skirmish {
            for side in Side::FIGHTING {
                let mut soldiers: Vec<&mut Placement> = units
                    .iter_mut()
                    .filter(|it| it.side == side && it.squad.is_none())
                    .collect();
                divide(
                    &mut soldiers,
                    &mut (first_number + self.squads.len() as u32),
                );
            }
        }
        units
    }
}

/// Divides soldiers into squads of neighbours, by halving the group along its longer side.
fn divide(soldiers: &mut [&mut Placement], next_number: &mut u32) {
    let squads = soldiers.len().div_ceil(SKIRMISH_SQUAD_SIZE);
    if squads <= 1 {
        for soldier in soldiers {
            soldier.squad = Some(*next_number);
        }
        *next_number += 1;
        return;
    }
    let extent = |of: fn(Pos) -> i32| {
        let values = soldiers.iter().map(|it| of(it.at));
        values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
    };
    let is_wide = extent(|at| at.x) > extent(|at| at.y);
    soldiers.sort_by_key(|it| if is_wide { it.at.x } else { it.at.y });
    let (first, second) = soldiers.split_at_mut(soldiers.len() * (squads / 2) / squads);
    divide(first, next_number);
    divide(second, next_number);
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SquadTable {
    at: Point,
    facing: Option<Spanned<String>>,
    members: Option<Vec<Spanned<String>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MarkerTable {
    name: Spanned<String>,
    at: Point,
}

fn read_floor(point: &Point, grid: &Grid, source: &Source) -> Result<Pos, Error> {
    let at = read_point(point, grid, source)?;
    if !grid.walkable(at) {
        return Err(source.error(
            point.span().start,
            format!("[{}, {}] is not on floor", at.x, at.y),
        ));
    }
    Ok(at)
}

pub(super) fn add_squads(
    map: &mut Map,
    tables: &[SquadTable],
    source: &Source,
    rules: &Rules,
) -> Result<(), Error> {
    let fighters = rules
        .kinds
        .iter()
        .filter(|kind| kind.can_fight() && !kind.is(Trait::Infiltrator));
    let kinds: Vec<&str> = fighters.map(|kind| kind.name.as_str()).collect();
    let mut taken: PosSet = map.units.iter().map(|unit| unit.at).collect();
    for table in tables {
        let fault = |cause: String| Err(source.error(table.at.span().start, cause));
        if map.mode == Mode::Skirmish {
            return fault(
                "a standby squad needs a mission; in a skirmish, each side forms its own squads"
                    .into(),
            );
        }
        if map.squads.len() == MAX_SQUADS {
            return fault(format!(
                "the map has more than the limit of {MAX_SQUADS} squads"
            ));
        }
        let mut plan = SquadPlan {
            at: read_floor(&table.at, &map.grid, source)?,
            facing: None,
            members: None,
        };
        if let Some(word) = &table.facing {
            plan.facing =
                Some(Facing::ALL[choose("facing", word, &Facing::ALL.map(Facing::name), source)?]);
        }
        if let Some(words) = &table.members {
            if !(2..=SquadPlan::MAX_MEMBERS).contains(&words.len()) {
                return fault(format!(
                    "a squad has from 2 to {} members",
                    SquadPlan::MAX_MEMBERS
                ));
            }
            let kind = |word| Ok(Symbol::new(kinds[choose("kind", word, &kinds, source)?]));
            plan.members = Some(words.iter().map(kind).collect::<Result<_, Error>>()?);
        }
        let wanted = plan.kinds(rules.numbers.pressure(Default::default()).wave, &[]);
        let members = plan.placements(&wanted, 0, &map.grid, |at| !taken.contains(&at));
        taken.extend(members.iter().map(|member| member.at));
        if members.len() < wanted.len() {
            return fault(format!(
                "there is no room for {} guards within {STANDING_STEPS} steps of here",
                wanted.len()
            ));
        }
        map.squads.push(plan);
    }
    Ok(())
}

pub(super) fn add_markers(
    map: &mut Map,
    tables: &[MarkerTable],
    source: &Source,
) -> Result<(), Error> {
    for table in tables {
        let fault = |cause: String| Err(source.error(table.name.span().start, cause));
        let name = printable(table.name.get_ref().trim());
        if map.site.markers.len() == MAX_MARKERS {
            return fault(format!(
                "the map has more than the limit of {MAX_MARKERS} markers"
            ));
        }
        if !(1..=LONGEST_ROOM_NAME).contains(&name.chars().count()) {
            return fault(format!(
                "a marker's name has from 1 to {LONGEST_ROOM_NAME} letters"
            ));
        }
        if map.site.marker(&name).is_some() {
            return fault(format!("there is already a marker named `{name}`"));
        }
        let at = read_floor(&table.at, &map.site.without_locks(&map.grid), source)?;
        map.site.markers.push((name.into(), at));
    }
    Ok(())
}
