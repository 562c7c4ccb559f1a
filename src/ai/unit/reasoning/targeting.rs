//! Checks whether a shot, a melee strike, a rush, a takedown, overwatch or suppressing fire is possible.

use crate::ai::knowledge::{Contact, THREAT_TICKS};
use crate::ai::unit::reasoning::context::UnitContext;
use crate::grid::{Pos, Tile};
use crate::mechanics::{Lane, hiding_places_reach};
use crate::protocol::{Aim, Alert};
use crate::rules::{Ability, Delivery, Effect};

/// What one unit could do to the enemies that it knows of.
#[derive(Clone, Copy)]
pub(crate) struct Targeting<'a>(pub UnitContext<'a>);

impl Targeting<'_> {
    /// Whether the unit at `from` could see someone at `at`, ignoring its facing and any obstacles in between.
    fn could_see(self, from: Pos, at: Pos) -> bool {
        let kind = self.0.kind();
        let visible = self.0.side.chart.cell(at).lit() || from.within(at, kind.sight_in_dark(true));
        let is_hidden = self.0.side.chart.tile(at) == Tile::HidingPlace
            && from.steps_to(at) > hiding_places_reach(Alert::Hostile);
        visible && !is_hidden && from.within(at, kind.sight)
    }

    /// Whether the unit at `from` could see someone at `at` and would have a line of fire to him.
    pub fn could_aim_at(self, from: Pos, at: Pos) -> bool {
        self.could_see(from, at) && self.0.kind().has_line_of_fire(self.0.side.chart, from, at)
    }

    /// The damage of a shot at `it` from the unit's tile, or 0 if there is no line of fire.
    pub fn damage_to(self, it: &Contact) -> i32 {
        let context = self.0;
        if !it.in_line(context.at(), context.kind(), context.side.now) {
            return 0;
        }
        context
            .profile()
            .shot_damage(&context.profile_of(it), context.side.chart)
    }

    /// Whether it could use an ability that is meant for enemies on `it`, from here and now.
    pub fn can_use_on(self, ability: &Ability, it: &Contact) -> bool {
        let UnitContext { me, side, .. } = self.0;
        let user = self.0.profile();
        let at = it.seen.at;
        if !me.body.can_use(ability, side.rules)
            || user.check_reach(ability, at, side.chart).is_err()
        {
            return false;
        }
        if self.0.profile_of(it).check_victim(ability).is_err() {
            return false;
        }
        let only_wounds = ability.is_direct() && ability.effects == [Effect::Damage];
        if only_wounds && user.ability_damage(ability, at, &self.0.profile_of(it), side.chart) == 0
        {
            return false;
        }
        match ability.delivery {
            Delivery::Aimed => {
                let picked_out = me.body.aims_at(it.seen.id) || it.seen.aims_at(me.body.id);
                it.current(side.now) && (picked_out || self.could_see(me.body.at, at))
            }
            Delivery::Thrown | Delivery::Instant | Delivery::Touch => it.age(side.now) == 0,
        }
    }

    pub fn can_shoot(self, it: &Contact) -> bool {
        let body = &self.0.me.body;
        let picked_out = body.aim == Some(Aim::Shot(it.seen.id)) || it.seen.aims_at(body.id);
        body.rounds > 0
            && self.damage_to(it) > 0
            && (picked_out || self.could_aim_at(body.at, it.seen.at))
    }

    pub fn can_strike(self, it: &Contact) -> bool {
        let context = self.0;
        let body = &context.me.body;
        context.kind().strike > 0
            && it.current(context.side.now)
            && body.at.steps_to(it.seen.at) <= body.strike_reach(it.seen.id)
            && context.profile().strike_damage(&context.profile_of(it)) > 0
    }

    pub fn can_rush(self, it: &Contact) -> bool {
        let context = self.0;
        let me = context.profile();
        let target = context.profile_of(it);
        it.current(context.side.now)
            && me.check_rush(&target, context.side.chart).is_ok()
            && me.strike_damage(&target) > 0
    }

    /// The lanes of fire that would pin `it`. If the unit's current lane still does, that is the only one.
    pub fn lanes_that_pin(self, it: &Contact) -> impl Iterator<Item = Lane> {
        let UnitContext { me, side, .. } = self.0;
        let kind = self.0.kind();
        let from = me.body.at;
        let is_possible = kind.has_rifle()
            && from.within(it.seen.at, kind.range() + 1)
            && it.age(side.now) <= THREAT_TICKS;
        let will_do = move |lane: &Lane| {
            lane.pins(side.chart, it.seen.at)
                && kind.has_line_of_fire(side.chart, from, lane.onto)
                && !side.chart.tile(lane.onto).is_solid()
                && lane.has_a_mark(side.chart)
        };
        let current = me.body.lane().filter(|lane| is_possible && will_do(lane));
        let may_start = is_possible && current.is_none() && me.body.rounds >= 2;
        let marks = may_start
            .then(|| it.seen.at.square(1))
            .into_iter()
            .flatten();
        current
            .into_iter()
            .chain(marks.map(move |onto| Lane { from, onto }).filter(will_do))
    }

    /// Returns the tile to suppress in order to pin `it` and as many other enemies as possible.
    pub fn tile_to_suppress(self, it: &Contact) -> Option<Pos> {
        let side = self.0.side;
        let worth = |lane: &Lane| {
            let threats = self.0.threats();
            let swept = threats.filter(|other| lane.sweeps(side.chart, other.seen.at));
            // The target has one tick to move before the firing starts, so covering his neighbouring tiles counts too.
            let ways_out = it.seen.at.neighbours().into_iter();
            let ways_barred = ways_out.filter(|&at| lane.sweeps(side.chart, at));
            (
                2 * swept.count() + ways_barred.count(),
                -lane.onto.steps_to(it.seen.at),
            )
        };
        Some(self.lanes_that_pin(it).max_by_key(worth)?.onto)
    }

    pub fn open_to_takedown(self, it: &Contact) -> bool {
        let has_help = self
            .0
            .allies()
            .any(|ally| ally.active() && ally.at.ring(it.seen.at) == 1);
        self.0
            .profile()
            .check_takedown(&self.0.profile_of(it), has_help)
            .is_ok()
    }

    /// Returns the tile to watch for an enemy who is just out of sight: the nearest one to him that the unit can aim
    /// at.
    pub fn overwatch_tile(self, it: &Contact) -> Option<Pos> {
        let UnitContext { me, side, .. } = self.0;
        let kind = self.0.kind();
        let here = me.body.at;
        let has_rifle = me.body.rounds > 0 && kind.has_rifle();
        let near = here.within(it.seen.at, kind.range() + Aim::OVERWATCH_RADIUS);
        if !has_rifle || !near || it.age(side.now) > THREAT_TICKS || self.can_shoot(it) {
            return None;
        }
        let in_line = |at: Pos| at != here && self.could_aim_at(here, at);
        if let Some(Aim::Ground(watched)) = me.body.aim
            && watched.ring(it.seen.at) <= 1
            && in_line(watched)
        {
            return Some(watched);
        }
        let round_him = side
            .chart
            .flood(it.seen.at, Aim::OVERWATCH_RADIUS, |_| true);
        round_him
            .into_iter()
            .map(|(at, _)| at)
            .find(|&at| in_line(at))
    }
}
