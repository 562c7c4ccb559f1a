//! Builds the security-related part of each side's senses: disturbed doors, open locks, dispatch orders from the
//! control room, and the security status known to the crew.

use super::World;
use super::transfer::KEYCARD;
use crate::grid::{Cell, Grid, Pos, Tile};
use crate::protocol::Sound;
use crate::protocol::{Alert, Body, Cause, Event, Fitting, SecurityNews, Side, UnitSenses};
use crate::rules::{Rules, Stat, Trait};

/// Derives security-related senses from the world and one tick's events.
#[derive(Clone, Copy)]
pub(super) struct SiteSenses<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub events: &'a [Event],
}

impl SiteSenses<'_> {
    /// Returns a cell as it appears on a side's map. Guards can open every lock, so they see locked doors as plain
    /// doors.
    pub fn cell_for(self, side: Side, at: Pos) -> Cell {
        let cell = self.world.grid.cell(at);
        if side == Side::Red && cell.tile() == Tile::LockedDoor {
            cell.with_tile(Tile::Door)
        } else {
            cell
        }
    }

    /// Returns the cells that a side learns about without seeing them. Both sides notice power changes. The crew also
    /// learns what a terminal reveals and the state of the locks that it operates.
    pub fn cells_reported(self, side: Side, chart: &Grid) -> Vec<(Pos, Cell)> {
        let world = self.world;
        let mut cells = Vec::new();
        let mut shown = Vec::new();
        for event in self.events {
            match *event {
                Event::Power { on, ref lights, .. } => {
                    cells.extend(lights.iter().map(|&at| (at, chart.cell(at).with_light(on))))
                }
                Event::Terminal { .. } => shown.extend(world.site.core()),
                Event::Lock { unit, at, .. } if world.body(unit).side == Side::Blue => {
                    shown.push(at)
                }
                _ => {}
            }
        }
        for lock in world.site.places_of(Fitting::HeldLock) {
            if chart.walkable(lock) != world.grid.walkable(lock)
                && self.is_anyone_at_the_switch(lock)
            {
                shown.push(lock);
            }
        }
        if side == Side::Blue {
            cells.extend(shown.into_iter().map(|at| (at, world.grid.cell(at))));
        }
        cells
    }

    /// Whether an operative is near enough to a lock's switch to be holding it or to have just released it. She then
    /// knows whether the door is locked.
    fn is_anyone_at_the_switch(self, lock: Pos) -> bool {
        const COST_PER_SPRINT: i32 = 2;
        let site = &self.world.site;
        site.places_of(Fitting::Switch { opens: lock })
            .any(|switch| {
                self.world.standing(Side::Blue).any(|it| {
                    let is_a_hacker = self.rules.kind(it.kind).is(Trait::Hacker);
                    let reach = if is_a_hacker {
                        self.rules.numbers.security.hack_reach
                    } else {
                        1
                    };
                    it.at.within(switch, reach + COST_PER_SPRINT)
                })
            })
    }

    /// Adds to each guard's senses any disturbed door or open lock that he sees, and any place he is dispatched to.
    pub fn brief_guards(self, units: &mut [UnitSenses]) {
        let doors = self.doors_moved_by_nobody();
        for unit in units
            .iter_mut()
            .filter(|it| it.body.active() && self.rules.kind(it.body.kind).can_fight())
        {
            let sees = |at: &&Pos| self.world.sees(self.rules, &unit.body, **at);
            let door = doors.iter().find(sees).map(|&at| (at, Cause::Door));
            let can_lock_it = self.rules.kind(unit.body.kind).is(Trait::Radio)
                && self.world.unit(unit.body.id).post.squad.is_none();
            let lock = self
                .world
                .security
                .unlocked
                .iter()
                .filter(|&&at| can_lock_it && self.world.is_left_unlocked(at))
                .find(sees);
            unit.amiss = door.or(lock.map(|&at| (at, Cause::OpenLock)));
        }
        if let Some(cut) = &self.world.security.power_cut {
            self.send_nearest(units, cut.power_box, Cause::PowerCut);
        }
        for event in self.events {
            match *event {
                Event::FakeCall { at, .. } => self.send_nearest(units, at, Cause::Sent),
                Event::Noise {
                    sound: Sound::Gunshot,
                    at,
                    loudness,
                    ..
                } if self.is_the_first_shot(loudness) => self.send_nearest(units, at, Cause::Sent),
                Event::Dispatch { ref members, at } => {
                    for unit in units
                        .iter_mut()
                        .filter(|it| members.contains(&it.body.id) && !it.jammed)
                    {
                        unit.sent_to = Some((at, Cause::CalledOut));
                    }
                }
                Event::Beam { at, .. } => {
                    let reach = self.rules.numbers.body.radio_reach;
                    for unit in units
                        .iter_mut()
                        .filter(|it| self.is_on_call(it) && it.body.at.within(at, reach))
                    {
                        unit.sent_to = Some((at, Cause::Beam));
                    }
                }
                _ => {}
            }
        }
    }

    /// The control room hears any gun that is not silenced. It sends someone to look, unless a guard is in a fight.
    fn is_the_first_shot(self, loudness: i32) -> bool {
        loudness > self.rules.numbers.noise.suppressed
            && self
                .world
                .standing(Side::Red)
                .all(|it| it.alert != Alert::Hostile)
    }

    fn is_on_call(self, unit: &UnitSenses) -> bool {
        let kind = self.rules.kind(unit.body.kind);
        unit.body.active()
            && !unit.jammed
            && kind.is(Trait::Radio)
            && kind.can_fight()
            && !self.world.is_on_standby(unit.body.id)
    }

    /// Dispatches the nearest available guard to `to`. This skips hostile guards who can see an enemy (all hostile
    /// guards, for a power cut) and the elimination target.
    fn send_nearest(self, units: &mut [UnitSenses], to: Pos, cause: Cause) {
        let is_free = |it: &&mut UnitSenses| {
            let is_busy = it.body.alert == Alert::Hostile
                && (cause == Cause::PowerCut || !it.seen.is_empty());
            self.is_on_call(it) && !is_busy && self.world.mission.quarry != Some(it.body.id)
        };
        if let Some(nearest) = units
            .iter_mut()
            .filter(is_free)
            .min_by_key(|it| it.body.at.distance_squared(to))
        {
            nearest.sent_to = Some((to, cause));
        }
    }

    /// Returns the doors that opened or closed on this tick with no member of staff nearby.
    fn doors_moved_by_nobody(self) -> Vec<Pos> {
        let world = self.world;
        let belongs = |it: &Body| {
            it.standing()
                && (it.side != Side::Blue
                    || world
                        .profile(self.rules, it)
                        .is_taken_for_staff(&world.site))
        };
        let mut doors = Vec::new();
        for event in self.events {
            if let Event::Terrain { cells } = event
                && let [(at, cell)] = cells[..]
                && (cell.tile() == Tile::OpenDoor
                    || cell.tile() == Tile::Door && !world.site.has_a_lock_at(at))
                && !world
                    .bodies()
                    .any(|it| it.at.steps_to(at) <= 2 && belongs(it))
            {
                doors.push(at);
            }
        }
        doors
    }

    pub fn news(self) -> SecurityNews {
        let world = self.world;
        let security = &world.security;
        let holder = world
            .bodies()
            .find(|it| (it.side != Side::Blue || it.lying()) && it.statuses.has(KEYCARD.into()));
        let whereabouts = |it: &Body| match it.side {
            Side::Blue => vec![it.at],
            _ => world.unit(it.id).post.route.clone(),
        };
        SecurityNews {
            card: holder.map(|it| (it.id, whereabouts(it))),
            beams_off_until: match (&security.power_cut, security.terminal) {
                (Some(_), _) => Rules::FOREVER,
                (None, Some(terminal)) => terminal.until,
                (None, None) => 0,
            },
            power_is_out: security.power_cut.is_some(),
            held: world
                .site
                .places_of(Fitting::HeldLock)
                .filter(|&lock| world.switch_holder(self.rules, lock).is_some())
                .collect(),
            covered_exit: world.covered_exit(),
            is_squad_due: world.pending_response().is_some(),
            drilling: security.drill.map(|it| it.at),
        }
    }

    /// Whether a guard sees that his nearby partner, or a member of his squad, is down. This does not depend on which way he faces.
    pub fn sees_partner_fall(self, me: &Body, fallen: &Body) -> bool {
        const EYE_ON_HIM: i32 = 4;
        let (post, his_post) = (
            &self.world.unit(me.id).post,
            &self.world.unit(fallen.id).post,
        );
        (post.partner == Some(fallen.id) || post.squad.is_some() && post.squad == his_post.squad)
            && me.active()
            && me.at.within(fallen.at, EYE_ON_HIM)
            && self.world.grid.line_clear(me.at, fallen.at)
            && !self.world.profile(self.rules, me).has(Stat::Distracted)
    }
}
