//! When a shot, a blow, a takedown or overwatch is on.

use crate::ai::knowledge::{Contact, THREAT_TICKS};
use crate::ai::unit::reasoning::outlook::Outlook;
use crate::grid::Pos;
use crate::protocol::{Aim, Alert, Condition};
use crate::rules::Trait;

/// What one unit could do to the enemies that it knows of.
#[derive(Clone, Copy)]
pub(crate) struct Targeting<'a>(pub Outlook<'a>);

impl Targeting<'_> {
    /// Whether the unit, on turning that way, would make out someone at `at` and have a line to him.
    pub fn could_aim_at(self, from: Pos, at: Pos) -> bool {
        let kind = self.0.kind();
        let chart = self.0.side.chart;
        let visible = chart.cell(at).lit() || from.within(at, kind.sight_in_dark(true));
        visible && from.within(at, kind.sight) && kind.has_line_of_fire(chart, from, at)
    }

    fn is_shielded(self, it: &Contact) -> bool {
        let seen = &it.seen;
        seen.condition == Condition::Active
            && self
                .0
                .kind_of(it)
                .shields_from(seen.at, seen.facing, self.0.at())
    }

    /// What a shot at `it` from here would do; 0 with no line.
    pub fn damage_to(self, it: &Contact) -> i32 {
        let outlook = self.0;
        if !it.in_line(outlook.at(), outlook.kind(), outlook.side.now) || self.is_shielded(it) {
            return 0;
        }
        outlook
            .kind()
            .shot_damage(outlook.side.chart, outlook.at(), it.seen.at)
    }

    pub fn can_shoot(self, it: &Contact) -> bool {
        let body = &self.0.me.body;
        let picked_out = body.aim == Some(Aim::Shot(it.seen.id)) || it.seen.aims_at(body.id);
        body.rounds > 0
            && self.damage_to(it) > 0
            && (picked_out || self.could_aim_at(body.at, it.seen.at))
    }

    pub fn can_strike(self, it: &Contact) -> bool {
        let body = &self.0.me.body;
        let wound_up = body.aim == Some(Aim::Strike(it.seen.id));
        let reach = if wound_up { 2 } else { 1 };
        self.0.kind().strike > 0
            && it.current(self.0.side.now)
            && body.at.steps_to(it.seen.at) <= reach
            && !self.is_shielded(it)
    }

    pub fn open_to_takedown(self, it: &Contact) -> bool {
        let own = self.0.kind();
        let his = self.0.kind_of(it);
        let on_guard = it.seen.alert == Alert::Hostile
            && it.seen.condition == Condition::Active
            && his.can_fight();
        own.is(Trait::Infiltrator) && own.can_fight() && !on_guard && !his.is(Trait::Burly)
    }

    /// The tile to cover against an enemy who is just out of sight: the one in line that he is nearest to.
    pub fn overwatch_tile(self, it: &Contact) -> Option<Pos> {
        let Outlook { me, side, .. } = self.0;
        let kind = self.0.kind();
        let here = me.body.at;
        let has_rifle = me.body.rounds > 0 && kind.gun.is_some_and(|gun| !gun.instant);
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
