//! Disguises: which units a disguise fools, and which actions reveal it.

use super::resolve::CheckedCommand;
use super::{Resolver, World};
use crate::protocol::{Action, Alert, Body, Event, Side};
use crate::rules::{Permit, Rules, Stat, Trait};

const UNMASKED: &str = "unmasked";

impl World {
    pub fn is_fooled_by(&self, rules: &Rules, viewer: &Body, other: &Body) -> bool {
        rules.kind(other.kind).is(Trait::Disguised)
            && !rules.kind(viewer.kind).is_watchful()
            && self.profile(rules, other).is_taken_for_staff(&self.site)
    }

    /// Whether an action would look suspicious for a member of staff.
    pub fn is_conspicuous(&self, rules: &Rules, me: &Body, action: Action) -> bool {
        me.dragging.is_some()
            || match action {
                Action::Wait
                | Action::Step(_)
                | Action::Reload
                | Action::Lift(_)
                | Action::Give(..) => false,
                Action::Use(ability, _) => rules.ability(ability).is_scarce(),
                Action::Operate(at) => self.site.fitting_at(at).is_some(),
                _ => true,
            }
    }
}

impl Resolver<'_> {
    /// Unmasks disguised units that attack, are seen doing something conspicuous, or are seen by a hostile guard who
    /// recognizes them.
    pub(super) fn unmask(&mut self, commands: &[CheckedCommand]) {
        for CheckedCommand { by, command } in commands {
            if self.rules.kind(by.kind).is(Trait::Disguised)
                && by.active()
                && self.is_given_away(by, command.action)
            {
                let usual = self.rules.numbers.security.unmasked_ticks;
                let until = self.world.tick + self.profile(by).ticks(Stat::UnmaskedTicks, usual);
                self.emit(Event::Status {
                    unit: by.id,
                    status: UNMASKED.into(),
                    until: Some(until),
                });
            }
        }
    }

    fn is_given_away(&self, me: &Body, action: Action) -> bool {
        let Self { world, rules, .. } = self;
        let is_odd = world.is_conspicuous(rules, me, action);
        let is_known = self.profile(me).has(Stat::Unmasked);
        let knows_better = |it: &Body| {
            it.alert == Alert::Hostile && (is_known || rules.kind(it.kind).is_watchful())
        };
        let is_the_victim = |it: &Body| action == Action::Takedown(it.id);
        let mut onlookers = world.bodies().filter(|it| {
            it.side != Side::Blue && !is_the_victim(it) && world.sees(rules, it, me.at)
        });
        action.permit(rules) == Some(Permit::Attack)
            || onlookers.any(|it| is_odd || knows_better(it))
    }
}
