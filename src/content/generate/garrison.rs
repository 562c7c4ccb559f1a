//! Populates a site: the crew at its entry point, the guards with their posts and patrols, and the items.

use super::Recipe;
use super::building::FloorPlan;
use super::lattice::Lot;
use super::problem::{Problem, link};
use super::style::{Hazard, Style};
use crate::content::map::SquadPlan;
use crate::content::map::{Map, Placement};
use crate::grid::{Facing, Grid, Pos, PosSet};
use crate::protocol::Vault;
use crate::protocol::{Find, Fitting, Objective, Place, Side, Zone};
use crate::rules::{GuardDuty, Random, Rules, Trait};

const OPERATIVES: usize = 3;
/// No other unit starts, or has a patrol waypoint, within this many tiles of the crew.
const BREATHING_ROOM: i32 = 8;
/// The floor of a site of the usual size. A site that is given another size has guards in proportion.
const USUAL_FLOOR: i32 = 900;
/// The patrols and sentries in each mission of a run.
const GUARDS: [i32; 5] = [3, 4, 4, 5, 6];
/// The specialist guards, in the order in which they are introduced during a run: one more each mission.
const SPECIALISTS: [&str; 6] = ["officer", "guard", "dog", "heavy", "sniper", "heavy"];

/// The first mission of a run in which guards wear helmets, and patrol in pairs at sites other than barracks.
const FIRST_HARD_STAGE: i32 = 3;
/// From this mission on, a shield bearer leads the squad.
const FIRST_SHIELD_STAGE: i32 = 4;
/// From `FIRST_HARD_STAGE` on, one in this many ordinary guards wears a helmet.
const GUARDS_PER_HELMET: usize = 3;
/// The items to place, one per side room, until the items or the rooms run out.
const FINDS: [Find; 5] = [
    Find::Loot,
    Find::Supplies,
    Find::Loot,
    Find::Supplies,
    Find::Loot,
];
/// A courier walks through this many rooms.
const COURIER_ROOMS: usize = 3;
const COMMANDERS_SQUAD: [&str; 3] = ["commander", "trooper", "trooper"];
const CAMERA_SPACING: i32 = 5;
/// The number of civilians at a site that has civilians.
const STAFF: usize = 2;
/// The map is abandoned if a guard cannot be placed in this many attempts.
const TRIES_PER_GUARD: usize = 12;
/// Limits the guards assigned to the main loop, which is no longer in a large site than in a small one.
const MAX_ON_THE_LOOP: usize = 12;
/// When choosing a guard's facing, open floor is counted up to this distance.
const LOOK_AHEAD: i32 = 7;

/// A mission map that is being populated.
struct Garrison<'a> {
    draft: FloorPlan,
    problem: &'a Problem,
    start: Pos,
    /// The tiles that are already occupied.
    used: PosSet,
    rules: &'a Rules,
    random: &'a mut Random,
}

/// Returns the facing with the most open floor ahead.
pub(crate) fn open_facing(grid: &Grid, at: Pos) -> Facing {
    let run = |facing: Facing| {
        (1..=LOOK_AHEAD)
            .take_while(|&n| !grid.cell(at + facing.offset() * n).opaque())
            .count()
    };
    Facing::ALL
        .into_iter()
        .max_by_key(|&facing| 2 * run(facing) + run(facing.turned(1)) + run(facing.turned(-1)))
        .unwrap_or_default()
}

/// Populates a site. Returns `None` if something cannot be placed.
pub(super) fn populate(
    draft: FloorPlan,
    problem: &Problem,
    style: &Style,
    recipe: &Recipe,
    rules: &Rules,
    random: &mut Random,
) -> Option<Map> {
    let used = draft.map.finds.iter().map(|&(at, _)| at).collect();
    let mut garrison = Garrison {
        draft,
        problem,
        start: Pos::default(),
        used,
        rules,
        random,
    };
    garrison.add_crew_and_exits()?;
    garrison.add_guards(style, recipe)?;
    garrison.add_squad(recipe)?;
    if recipe.finale {
        garrison.add_commander()?;
    }
    garrison.scatter_finds()?;
    if recipe.units.is_none()
        && matches!(style.place, Place::Offices | Place::Villa | Place::Museum)
    {
        garrison.add_staff();
    }
    Some(garrison.draft.map)
}

/// The default number of patrols and sentries.
fn usual_guards(grid: &Grid, recipe: &Recipe, rules: &Rules) -> usize {
    const FEWEST: i32 = 2;
    // Leaves room under the unit limit for civilians and reinforcements.
    const MOST: i32 = 3000;
    let floor = match recipe.size {
        Some(_) => grid.positions().filter(|&at| grid.walkable(at)).count() as i32,
        None => USUAL_FLOOR,
    };
    let mut percent = rules.numbers.pressure(recipe.difficulty).guards * recipe.guards / 100;
    if recipe.finale {
        percent = percent * rules.numbers.run.finale_guards / 100;
    }
    let usual = GUARDS[(recipe.stage.max(1) as usize).min(GUARDS.len()) - 1];
    let hundredths =
        (floor / 100).saturating_mul(usual).saturating_mul(percent) / (USUAL_FLOOR / 100);
    (hundredths.saturating_add(50) / 100).clamp(FEWEST, MOST) as usize
}

impl Garrison<'_> {
    /// Stands the standby squad against the far wall of the guardroom, with its back to the door.
    fn add_squad(&mut self, recipe: &Recipe) -> Option<()> {
        let guardroom = self.problem.guardroom;
        let &(one, other) = self
            .problem
            .links
            .iter()
            .find(|&&(one, other)| one == guardroom || other == guardroom)?;
        let inward = if one == guardroom { other } else { one }.dir_to(guardroom)?;
        let at = self.draft.lots[&guardroom].area.wall(inward).centre() - inward.offset() * 2;
        let mut members =
            SquadPlan::usual_kinds(self.rules.numbers.pressure(recipe.difficulty).wave);
        match recipe.stage {
            stage if stage <= 1 || recipe.finale => {
                members.truncate(members.len().saturating_sub(1))
            }
            FIRST_SHIELD_STAGE.. => members
                .iter_mut()
                .skip(1)
                .take(1)
                .for_each(|it| *it = "shield".into()),
            _ => {}
        }
        if members.len() >= 2 {
            members.truncate(SquadPlan::MAX_MEMBERS);
            self.draft.map.squads.push(SquadPlan {
                at,
                facing: Some(inward.facing()),
                members: Some(members),
            });
        }
        Some(())
    }

    /// Reserves and returns the free tile in `lot` that is nearest to `wanted`.
    fn claim(&mut self, lot: Lot, wanted: Pos) -> Option<Pos> {
        let tiles = self.draft.lots[&lot].area.tiles();
        let free = tiles.filter(|at| self.draft.is_free_floor(*at) && !self.used.contains(at));
        let at = free.min_by_key(|at| at.distance_squared(wanted))?;
        self.used.insert(at);
        Some(at)
    }

    fn claim_anywhere(&mut self, lot: Lot) -> Option<Pos> {
        let wanted = self.draft.lots[&lot].area.any_tile(self.random);
        self.claim(lot, wanted)
    }

    /// The corner of a lot that is farthest from the middle of the map.
    fn outer_corner(&self, lot: Lot) -> Option<Pos> {
        let grid = &self.draft.map.grid;
        let middle = Pos::new(grid.width() / 2, grid.height() / 2);
        self.draft.lots[&lot]
            .area
            .corners()
            .into_iter()
            .max_by_key(|at| at.distance_squared(middle))
    }

    /// Places the crew and the two exits. Each exit gets a reinforcement entrance in another corner of its lot.
    fn add_crew_and_exits(&mut self) -> Option<()> {
        for lot in [self.problem.start, self.problem.far_exit] {
            let exit = self.claim(lot, self.outer_corner(lot)?)?;
            self.draft.map.exits.push(exit);
            let corners = self.draft.lots[&lot].area.corners();
            let across = corners
                .into_iter()
                .filter(|at| at.ring(exit) > 2)
                .min_by_key(|at| at.distance_squared(exit))?;
            let entrance = self.claim(lot, across)?;
            self.draft.map.entrances.push(entrance);
        }
        self.start = self.draft.map.exits[0];
        for _ in 0..OPERATIVES {
            let at = self.claim(self.problem.start, self.start)?;
            self.draft
                .map
                .units
                .push(Placement::new("operative", Side::Blue, at));
        }
        // The leader is the first operative in row-major order, regardless of the order of placement.
        self.draft
            .map
            .units
            .sort_by_key(|unit| (unit.at.y, unit.at.x));
        Some(())
    }

    fn is_clear_of_the_crew(&self, at: Pos) -> bool {
        !at.within(self.start, BREATHING_ROOM)
    }

    fn guards_placed(&self) -> usize {
        self.draft.map.units.len() - OPERATIVES
    }

    fn last_placed(&mut self) -> Option<&mut Placement> {
        self.draft.map.units.last_mut()
    }

    /// Places the guards. The target and the keycard holder come first, because the mission requires them.
    fn add_guards(&mut self, style: &Style, recipe: &Recipe) -> Option<()> {
        let count = match recipe.units {
            Some(units) => units.saturating_sub(OPERATIVES),
            None => usual_guards(&self.draft.map.grid, recipe, self.rules),
        };
        let is_hard = recipe.stage >= FIRST_HARD_STAGE;
        let mut roster = self.roster(count, style, recipe);
        let vault = self.draft.map.site.vault?;
        if self.draft.map.objective == Objective::Eliminate {
            self.add_target(vault, is_hard)?;
            roster.retain(|&kind| kind != "officer");
        }
        if self.guards_placed() < count {
            self.guard_the_switches(vault)?;
        }
        if self
            .draft
            .map
            .site
            .places_of(Fitting::CardLock)
            .next()
            .is_some()
            && self.guards_placed() < count
        {
            let officer = roster.iter().position(|&kind| kind == "officer");
            let kind = officer.map_or("guard", |index| roster.remove(index));
            self.rounds(kind, self.problem.key_room)?;
            let holder = self.last_placed()?;
            holder.card = true;
            holder.helmet = is_hard;
        }
        roster.resize(count.saturating_sub(self.guards_placed()), "guard");

        if recipe.units.is_none() {
            roster.extend(std::iter::repeat_n("camera", recipe.stage as usize + 1));
        }
        let mut pairs_wanted = usize::from(is_hard) + usize::from(style.hazard == Hazard::Pairs);
        for (index, &kind) in roster.iter().enumerate() {
            if kind == "guard" && pairs_wanted > 0 && self.add_partner().is_some() {
                pairs_wanted -= 1;
                continue;
            }
            self.station(index, kind)?;
            self.last_placed()?.helmet =
                is_hard && kind == "guard" && index.is_multiple_of(GUARDS_PER_HELMET);
        }
        Some(())
    }

    /// Adds the target. He keeps to the vault, unless he is a courier, who walks the rooms near it with an escort.
    fn add_target(&mut self, vault: Vault, is_hard: bool) -> Option<()> {
        let index = self.draft.map.units.len();
        if vault == Vault::Courier {
            let arc = &self.problem.long_arc;
            self.walk(
                "officer",
                &arc[arc.len().saturating_sub(COURIER_ROOMS).max(1)..],
            )?;
            self.add_partner()?;
        } else {
            self.walk("officer", &[self.problem.vault])?;
        }
        let target = &mut self.draft.map.units[index];
        target.target = true;
        target.helmet = is_hard || vault == Vault::Courier;
        Some(())
    }

    /// Makes sure that whoever holds a switch needs someone to watch her back.
    fn guard_the_switches(&mut self, vault: Vault) -> Option<()> {
        match vault {
            Vault::HeldLock => self.rounds("guard", self.problem.key_room),
            Vault::TwoKeys => self.post("guard", self.problem.key_room),
            Vault::Drill | Vault::Heavy | Vault::Courier => Some(()),
        }
    }

    /// Adds the finale's second squad, in the side room that is farthest from the vault.
    fn add_commander(&mut self) -> Option<()> {
        let mut rooms = self.problem.rooms_near_the_vault();
        rooms.retain(|lot| {
            !self.problem.passage.contains(lot) && lot.steps_to(self.problem.start) > 1
        });
        let area = self.draft.lots[rooms.last()?].area;
        let at = self
            .claim(*rooms.last()?, area.centre())
            .filter(|&at| self.is_clear_of_the_crew(at))?;
        let members = COMMANDERS_SQUAD.map(Into::into).to_vec();
        self.draft.map.squads.push(SquadPlan {
            at,
            facing: None,
            members: Some(members),
        });
        Some(())
    }

    /// Lists the special guards: kinds with a `garrison` rule, the site's own kind, and the specialists. The caller
    /// fills the remaining places with ordinary guards.
    fn roster(&self, count: usize, style: &Style, recipe: &Recipe) -> Vec<&'static str> {
        let mut roster = Vec::new();
        for kind in self.rules.kinds.iter() {
            if let Some(garrison) = kind.garrison
                && recipe.stage >= garrison.from_mission
            {
                roster.extend(std::iter::repeat_n(kind.name.as_str(), garrison.count));
            }
        }
        if style.hazard == Hazard::Dogs {
            roster.push("dog");
        }
        let specialists = (recipe.stage as usize).min(count * 3 / 5);
        roster.extend(SPECIALISTS.iter().take(specialists));
        roster
    }

    /// Gives guard number `index` a post or a patrol. Every second guard goes on the main loop, which the crew must
    /// use.
    fn station(&mut self, index: usize, kind: &str) -> Option<()> {
        let problem = self.problem;
        let on_the_loop = [&problem.short_arc[1..], &problem.long_arc[1..]].concat();
        for retry in 0..TRIES_PER_GUARD {
            let has_room = index < 2 * MAX_ON_THE_LOOP && retry < TRIES_PER_GUARD / 2;
            let lot = if (index + retry).is_multiple_of(2) && has_room {
                *self.random.pick(&on_the_loop)?
            } else {
                *self
                    .draft
                    .lots
                    .keys()
                    .nth(self.random.index(self.draft.lots.len()))?
            };
            let placed = match self.duty(kind, index + retry) {
                _ if lot == problem.vault || lot == problem.guardroom => None,
                GuardDuty::Post => self.post(kind, lot),
                GuardDuty::Patrol => self.walk(kind, &[lot]),
                GuardDuty::Rounds => self.rounds(kind, lot),
            };
            if placed.is_some() {
                return placed;
            }
        }
        None
    }

    /// Chooses a guard's duty. Kinds without a fixed duty cycle through those of the three that they can perform.
    fn duty(&self, name: &str, turn: usize) -> GuardDuty {
        let kind = self.rules.kind(name.into());
        if kind.is(Trait::Fixture) {
            return GuardDuty::Post;
        }
        if let Some(duty) = kind.garrison.and_then(|garrison| garrison.duty) {
            return duty;
        }
        match (name, turn % 3) {
            ("sniper", _) | ("guard" | "heavy", 0) => GuardDuty::Post,
            (_, 1) => GuardDuty::Patrol,
            _ => GuardDuty::Rounds,
        }
    }

    /// Places a sentry or camera, preferably where the room template marks a position. It must not block any route.
    fn post(&mut self, kind: &str, lot: Lot) -> Option<()> {
        let room = &self.draft.lots[&lot];
        let is_a_fixture = self.rules.kind(kind.into()).is(Trait::Fixture);
        let marked = if is_a_fixture {
            &room.camera_places
        } else {
            &room.posts
        };
        let wanted = self
            .random
            .pick(marked)
            .copied()
            .unwrap_or(room.area.corners()[self.random.index(4)]);
        let at = self
            .claim(lot, wanted)
            .filter(|&at| self.is_clear_of_the_crew(at) && self.draft.can_be_filled(at))?;
        // Cameras cannot step aside, so two that were close together could block a way between them.
        let is_a_camera_nearby = |it: &Placement| {
            it.at.within(at, CAMERA_SPACING)
                && self.rules.kind((*it.kind).into()).is(Trait::Fixture)
        };
        if is_a_fixture && self.draft.map.units.iter().any(is_a_camera_nearby) {
            return None;
        }
        let facing = Some(open_facing(&self.draft.map.grid, at));
        self.draft.map.units.push(Placement {
            facing,
            patrol: Some(Vec::new()),
            sentry: !is_a_fixture,
            ..Placement::new(kind, Side::Red, at)
        });
        Some(())
    }

    /// Adds a guard who patrols `lot` and one adjacent lot that is connected to it.
    fn rounds(&mut self, kind: &str, lot: Lot) -> Option<()> {
        let is_joined = |next: &Lot| {
            let is_outdoors = |lot| {
                self.draft
                    .lots
                    .get(lot)
                    .is_some_and(|it| it.zone == Zone::Grounds)
            };
            self.problem.links.contains(&link(lot, *next)) || is_outdoors(&lot) && is_outdoors(next)
        };
        let joined: Vec<Lot> = lot
            .neighbours()
            .into_iter()
            .filter(is_joined)
            .filter(|next| ![self.problem.start, self.problem.guardroom].contains(next))
            .collect();
        let next = *self.random.pick(&joined)?;
        self.walk(kind, &[lot, next])
    }

    /// Adds a guard who patrols the waypoints in the lots' templates, or the corners of a lot that has none.
    fn walk(&mut self, kind: &str, lots: &[Lot]) -> Option<()> {
        let mut route = Vec::new();
        for lot in lots {
            let room = &self.draft.lots[lot];
            let points = if room.patrol.is_empty() {
                room.area.corners().to_vec()
            } else {
                room.patrol.clone()
            };
            route.extend(points.into_iter().step_by(lots.len()));
        }
        route.retain(|&at| self.draft.is_free_floor(at) && self.is_clear_of_the_crew(at));
        if route.len() < 2 {
            return None;
        }
        let turn = self.random.index(route.len());
        route.rotate_left(turn);
        let last = route[route.len() - 1];
        let &lot = lots
            .iter()
            .find(|lot| self.draft.lots[lot].area.contains(last))?;
        let at = self.claim(lot, last)?;
        let facing = Facing::toward(at, route[0]);
        self.draft.map.units.push(Placement {
            facing,
            patrol: Some(route),
            ..Placement::new(kind, Side::Red, at)
        });
        Some(())
    }

    /// Adds a partner for the most recently placed guard, if that guard patrols alone and may have one.
    fn add_partner(&mut self) -> Option<()> {
        let first = self.draft.map.units.last()?.clone();
        let walks_alone =
            first.partner.is_none() && first.patrol.as_ref().is_some_and(|route| !route.is_empty());
        if !walks_alone
            || first.target
            || first.card
            || !self.rules.kind((*first.kind).into()).is(Trait::Radio)
        {
            return None;
        }
        let (&lot, _) = self
            .draft
            .lots
            .iter()
            .find(|(_, room)| room.area.contains(first.at))?;
        let at = self.claim(lot, first.at)?;
        self.last_placed()?.partner = Some(at);
        self.draft.map.units.push(Placement {
            facing: first.facing,
            patrol: first.patrol,
            partner: Some(first.at),
            ..Placement::new("guard", Side::Red, at)
        });
        Some(())
    }

    /// Places loot and supplies, off the main loop if possible. A sabotage mission's second machine goes on the loop.
    fn scatter_finds(&mut self) -> Option<()> {
        let problem = self.problem;
        if self.draft.map.objective == Objective::Sabotage {
            let at = self.claim_anywhere(problem.key_room)?;
            self.draft.map.finds.push((at, Find::Objective));
        }
        let mut rooms = problem.side_rooms.clone();
        self.random.shuffle(&mut rooms);
        rooms.extend([problem.key_room, problem.anteroom]);
        if self.draft.map.site.vault == Some(Vault::Drill) {
            let at = self.claim_anywhere(problem.anteroom)?;
            self.draft.map.finds.push((at, Find::Supplies));
        }
        for (find, room) in FINDS.into_iter().zip(rooms) {
            let at = self.claim_anywhere(room)?;
            self.draft.map.finds.push((at, find));
        }
        Some(())
    }

    fn add_staff(&mut self) {
        for &room in self.problem.side_rooms.iter().take(STAFF) {
            if let Some(at) = self
                .claim_anywhere(room)
                .filter(|&at| self.is_clear_of_the_crew(at))
            {
                self.draft
                    .map
                    .units
                    .push(Placement::new("civilian", Side::Civilian, at));
            }
        }
    }
}
