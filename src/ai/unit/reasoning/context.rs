//! The information available to one unit's reasoning, and basic queries on it.

use crate::ai::knowledge::entry::Entry;
use crate::ai::knowledge::{Contact, Duty, Notebook, SideView, Squad, THREAT_TICKS, TeamIntents};
use crate::ai::script::Keeper;
use crate::ai::unit::me::SelfKnowledge;
use crate::grid::Pos;
use crate::mechanics::Profile;
use crate::protocol::{Body, Order};
use crate::rules::{Ability, Kind, Trait};

/// The danger of a burning tile, on the scale of `Hazard::severity`.
const FIRE_DANGER: i32 = 2;

/// One unit's knowledge, its side's, and what its allies mean to do this tick.
#[derive(Clone, Copy)]
pub(crate) struct UnitContext<'a> {
    pub me: &'a SelfKnowledge,
    pub side: &'a SideView<'a>,
    pub team: &'a TeamIntents,
}

impl<'a> UnitContext<'a> {
    pub fn new(me: &'a SelfKnowledge, side: &'a SideView<'a>, team: &'a TeamIntents) -> Self {
        Self { me, side, team }
    }

    pub fn at(self) -> Pos {
        self.me.body.at
    }

    #[inline]
    pub fn kind(self) -> &'a Kind {
        self.side.rules.kind(self.me.body.kind)
    }

    #[inline]
    pub fn kind_of(self, it: &Contact) -> &'a Kind {
        self.side.rules.kind(it.seen.kind)
    }

    pub fn profile(self) -> Profile<'a> {
        self.side.profile(&self.me.body)
    }

    #[inline]
    pub fn profile_of<'b>(self, it: &'b Contact) -> Profile<'b>
    where
        'a: 'b,
    {
        it.seen.profile(self.side.rules)
    }

    /// The gadgets and abilities that it has, and can pay for.
    pub fn usable_abilities(self) -> impl Iterator<Item = &'a Ability> {
        let body = &self.me.body;
        body.abilities(self.side.rules)
            .filter(move |ability| self.may_use(ability))
    }

    /// Whether the unit can pay for an ability and may use it. A player's crew spends scarce items only when ordered
    /// weapons free.
    pub fn may_use(self, ability: &Ability) -> bool {
        let is_thrifty = self.side.steered
            && self.side.duty == Duty::Intruder
            && self.me.order != Order::WeaponsFree;
        self.me.body.can_use(ability, self.side.rules) && !(is_thrifty && ability.is_scarce())
    }

    /// Whether the unit is a guard at ease who has had no reports, and so cannot know the state of any fight.
    pub fn is_unaware_of_trouble(self) -> bool {
        self.side.duty == Duty::Sentry && !self.me.radio.linked && !self.me.body.alert.is_roused()
    }

    /// Whether ordinary guards would mistake the unit for staff if it stood on `at`.
    pub fn is_taken_for_staff(self, at: Pos) -> bool {
        self.kind().is(Trait::Disguised)
            && self
                .profile()
                .moved_to(at)
                .is_taken_for_staff(&self.side.briefing.site)
    }

    /// Whether it would be seen on a tile after this tick.
    pub fn is_watched(self, at: Pos) -> bool {
        self.side.cones.contains(&at)
            && (self.side.disguise_proof_cones.contains(&at) || !self.is_taken_for_staff(at))
    }

    /// Returns the walkable tile adjacent to `thing` that the unit can reach soonest.
    pub fn place_beside(self, thing: Pos) -> Option<Pos> {
        let sides = thing
            .neighbours()
            .into_iter()
            .filter(|&at| self.side.chart.walkable(at));
        sides.min_by_key(|&at| (!self.side.chart.connected(self.at(), at), self.walk_to(at)))
    }

    /// Returns the unit's or the side's notebook. The side's is inaccessible while the unit's radio is jammed.
    pub fn notebook(self, keeper: Keeper) -> Option<&'a Notebook> {
        match keeper {
            Keeper::Me => Some(&self.me.notebook),
            Keeper::Side if self.me.radio.jammed => None,
            Keeper::Side => Some(&self.team.notebook),
        }
    }

    /// The estimated walking distance to a tile.
    pub fn walk_to(self, to: Pos) -> i32 {
        self.side.chart.estimate(self.at(), to)
    }

    /// The number of sprints that the unit will have stamina for on the next tick.
    pub fn sprints(self) -> u32 {
        self.side.sprints_left(&self.me.body, self.side.now + 1)
    }

    /// Whether the unit moves independently: it has no leader other than itself, or it is on a job.
    pub fn leads(self) -> bool {
        self.side.leader_of(self.me.body.id).is_none() || self.me.job().is_some()
    }

    /// The enemy that its tracker has locked.
    pub fn target(self) -> Option<&'a Contact> {
        self.me.tracker.target(&self.me.memory.contacts)
    }

    pub fn contacts(self) -> std::slice::Iter<'a, Contact> {
        self.me.memory.contacts.iter()
    }

    /// The armed enemies that were seen or reported recently.
    pub fn threats(self) -> impl Iterator<Item = &'a Contact> + Clone {
        self.contacts()
            .filter(move |it| it.age(self.side.now) <= THREAT_TICKS && self.seems_armed(it))
    }

    /// Whether `it` appears to be armed. Guards assume that every intruder is.
    pub fn seems_armed(self, it: &Contact) -> bool {
        self.side.duty == Duty::Sentry || self.kind_of(it).can_fight()
    }

    pub fn squad(self) -> Option<&'a Squad> {
        self.side.squads.get(self.me.assignment.squad?)
    }

    /// How the unit's squad means to enter a room.
    pub fn entry(self) -> Option<&'a Entry> {
        self.squad()?.entry.as_ref()
    }

    /// What an enemy's suppressing fire would do to this unit, were it to step onto or off a tile, or shoot from it.
    pub fn lane_damage(self, at: Pos) -> i32 {
        let sweeps = |it: &&Contact| {
            let lane = it.seen.lane();
            lane.is_some_and(|lane| it.current(self.side.now) && lane.sweeps(self.side.chart, at))
        };
        let gunner = self.contacts().find(sweeps);
        gunner.map_or(0, |it| {
            self.profile_of(it)
                .lane_damage(&self.profile().moved_to(at))
        })
    }

    /// The damage that suppressing fire would do to this unit if it moved to `to`.
    pub fn lane_cost(self, to: Pos) -> i32 {
        self.lane_damage(self.at()).max(self.lane_damage(to))
    }

    /// Whether an ally went down on or beside a tile, and an enemy still seems to have a line of fire to it.
    pub fn is_kill_zone(self, at: Pos) -> bool {
        self.side.casualties.is_near_casualty(at)
            && self.me.in_touch()
            && self
                .threats()
                .any(|it| !it.lost && self.can_shoot_tile(it, at))
    }

    /// Counts the allies who recently went down on tiles in the line of fire of `it`.
    pub fn casualties_in_line_of(self, it: &Contact) -> i32 {
        if it.lost || !self.me.in_touch() {
            return 0;
        }
        let mut kills = 0;
        let range = self.kind_of(it).range();
        self.side.casualties.visit(it.seen.at, range, |at| {
            if self.can_shoot_tile(it, at) {
                kills += 1;
            }
        });
        kills
    }

    /// The enemies whose announced attack on this unit lands this tick.
    pub fn aimers(self) -> impl Iterator<Item = &'a Contact> + Clone {
        self.contacts()
            .filter(move |it| it.age(self.side.now) == 0 && it.seen.aims_at(self.me.body.id))
    }

    /// Whether `it`, from where it was last known, could shoot someone on a tile.
    #[inline]
    pub fn can_shoot_tile(self, it: &Contact, at: Pos) -> bool {
        self.kind_of(it)
            .has_line_of_fire(self.side.chart, it.seen.at, at)
    }

    /// Whether the unit has a clear line of fire to an enemy within range.
    pub fn has_a_line(self) -> bool {
        self.contacts()
            .any(|it| it.in_line(self.at(), self.kind(), self.side.now))
    }

    /// The number of threats with a line of fire to a tile.
    pub fn exposure(self, at: Pos) -> usize {
        self.threats()
            .filter(|it| self.can_shoot_tile(it, at))
            .count()
    }

    /// The nearest standing allies, nearest first.
    pub fn allies(self) -> impl Iterator<Item = &'a Body> + Clone {
        self.team.allies_of(self.me.body.id)
    }

    /// How many roused allies are close to a tile, and nearer to it than this unit is.
    pub fn allies_closer_to(self, at: Pos) -> i32 {
        const CLOSE_STEPS: i32 = 8;
        let within = self.at().steps_to(at).min(CLOSE_STEPS);
        let roused = self.allies().filter(|ally| ally.alert.is_roused());
        roused.filter(|ally| ally.at.steps_to(at) < within).count() as i32
    }

    /// The danger of standing on a tile, from fire and the grenades that this unit knows about.
    #[inline]
    pub fn danger(self, at: Pos) -> i32 {
        let chart = self.side.chart;
        let mut danger = self.team.blast_at(at);
        for hazard in &self.me.memory.hazards {
            let ability = self.side.rules.ability(hazard.ability);
            if chart.bursts_onto(hazard.at, ability.radius, at) {
                danger = danger.max(hazard.severity(ability, at));
            }
        }
        if chart.cell(at).burning() {
            danger += FIRE_DANGER;
        }
        danger
    }

    pub fn enemy_at(self, at: Pos) -> bool {
        self.contacts()
            .any(|it| it.seen.at == at && it.current(self.side.now))
    }

    /// Whether a tile is walkable and nobody is on it or about to enter it. A live beam blocks a unit that is not
    /// hostile.
    pub fn vacant(self, at: Pos) -> bool {
        self.side.chart.walkable(at)
            && !self.enemy_at(at)
            && !self.team.taken(at)
            && (self.me.is_hostile() || !self.side.is_a_live_beam(at))
    }

    /// Returns the tiles reachable within `steps` without crossing an enemy, fire or a blast area, each with its
    /// distance.
    pub fn safe_ground(self, steps: i32) -> Vec<(Pos, i32)> {
        let safe = |at| !self.enemy_at(at) && self.danger(at) == 0;
        self.side.chart.flood(self.at(), steps, safe)
    }
}
