//! Detects from one tick's events whether the crew earned an achievement.

use crate::content::map::Achievement;
use crate::game::Game;
use crate::grid::Tile;
use crate::mechanics::Exposure;
use crate::protocol::{
    Aim, Alert, Body, Cause, Chore, Event, Find, Means, Nerve, Order, Side, UnitId, Winner,
};
use crate::rules::Trait;
use crate::ui::board::FogOfWar;
use crate::world::{KEYCARD, World};

/// A tick that has been played.
pub(super) struct Tick<'a> {
    pub before: &'a World,
    pub game: &'a Game,
    pub events: &'a [Event],
}

impl Tick<'_> {
    pub fn shows(&self, feat: Achievement) -> bool {
        let world = self.game.world();
        let mut guards = world.bodies().filter(|it| it.side == Side::Red);
        match feat {
            Achievement::GuardInView => {
                let fog = FogOfWar::of(self.game, Some(Side::Blue));
                fog.strangers().next().is_some()
            }
            Achievement::LampOut => world
                .grid
                .positions()
                .any(|at| matches!(world.grid.tile(at), Tile::LampOff | Tile::LampBroken)),
            Achievement::Escaped => self.game.winner() == Some(Winner::Blue),
            Achievement::BodyHidden => {
                let is_let_go = world.bodies().all(|it| it.dragging.is_none());
                is_let_go
                    && guards.any(|it| it.lying() && world.grid.tile(it.at) == Tile::HidingPlace)
            }
            Achievement::Cleared => guards.all(|it| !it.standing()),
            Achievement::OrderedToWait => {
                self.has_anyone_an_order(|it| matches!(it, Order::OnTheMark(_)))
            }
            Achievement::TargetChosen => {
                self.has_anyone_an_order(|it| matches!(it, Order::FireAt(_)))
            }
            Achievement::DoubleTakedown => {
                let is_a_takedown = |it: &&Event| matches!(it, Event::Takedown { .. });
                self.events.iter().filter(is_a_takedown).count() >= 2
            }
            Achievement::SlotsSoaked => self.were_attackers_drawn_off(),
            Achievement::SearchFooled => self.is_the_search_fooled(),
            _ => self.events.iter().any(|event| self.is(feat, event)),
        }
    }

    /// Checks the achievements that are triggered by a single event.
    fn is(&self, feat: Achievement, event: &Event) -> bool {
        match (feat, event) {
            (Achievement::ObjectiveTaken, Event::Take { find, .. }) => *find == Find::Objective,
            (Achievement::Lured, &Event::Alert { unit, cause, .. }) => {
                let is_a_throw = |it: &Event| matches!(it, Event::Burst { .. });
                !self.is_crew(unit) && cause == Cause::Noise && self.events.iter().any(is_a_throw)
            }
            (Achievement::KnockedOut, Event::Takedown { .. })
            | (Achievement::Tied, Event::KeepUnder { .. })
            | (Achievement::TerminalUsed, Event::Terminal { .. }) => true,
            (Achievement::CardLifted, Event::Pass { item, .. }) => *item == KEYCARD,
            (Achievement::LockOpened, &Event::Lock { unit, means, .. }) => {
                self.is_crew(unit) && means.is_some_and(|it| it != Means::Force)
            }
            (
                Achievement::SwitchHeld,
                &Event::Work {
                    unit,
                    chore: Chore::Hold,
                    ..
                },
            ) => self.is_crew(unit),
            (Achievement::CardUsed, &Event::Lock { unit, means, .. }) => {
                self.is_crew(unit) && means == Some(Means::Card)
            }
            (Achievement::SkillUsed, &Event::Ability { unit, .. })
            | (Achievement::AimedAt, &Event::Aim { target: unit, .. }) => self.is_crew(unit),
            (Achievement::Ducked, &Event::Cease { unit, spoiled }) => {
                spoiled && self.was_ducked(unit)
            }
            (Achievement::FlankShot, &Event::Attack { unit, target, .. }) => {
                self.is_crew(unit) && self.is_a_flank_shot(unit, target)
            }
            (Achievement::HealerBaited, &Event::Hurt { unit, .. }) => {
                self.had_the_role(unit, "healer")
            }
            (Achievement::FlankerDropped, &Event::Down { unit, .. }) => {
                self.had_the_role(unit, "flanker")
            }
            (Achievement::ThrowSpoiled, &Event::Hurt { unit, .. }) => {
                let has_thrown =
                    |it: &Event| matches!(*it, Event::Throw { unit: by, .. } if by == unit);
                matches!(self.was(unit).aim, Some(Aim::Throw(..)))
                    && !self.events.iter().any(has_thrown)
            }
            (Achievement::SuppressionBroken, &Event::Pinned { unit, pinned }) => {
                self.is_crew(unit) && !pinned && self.has_a_gunner_been_stopped()
            }
            (Achievement::OfficerSilenced, &Event::Down { unit, .. }) => {
                self.is_an_unheard_officer(unit)
            }
            (Achievement::CallCut, &Event::Hurt { unit, .. }) => self.has_lost_his_call(unit),
            (Achievement::PairSplit, &Event::Takedown { target, .. }) => {
                self.partner_missed_takedown(target)
            }
            (Achievement::NerveBroken, &Event::Morale { side, nerve }) => {
                side == Side::Red && nerve == Nerve::Broken
            }
            _ => false,
        }
    }

    /// Whether a unit is a crew member. Decoys are on the blue side, but do not count.
    pub fn is_crew(&self, unit: UnitId) -> bool {
        let body = self.game.world().body(unit);
        body.side == Side::Blue && !self.game.rules().kind(body.kind).is(Trait::Inert)
    }

    /// Returns a unit's state at the start of the tick, or its current state if it spawned during the tick.
    fn was(&self, unit: UnitId) -> &Body {
        let known = self.before.units.get(unit.index());
        known.map_or(self.game.world().body(unit), |it| &it.body)
    }

    /// Whether a guard had a role as the tick began.
    fn had_the_role(&self, unit: UnitId, role: &str) -> bool {
        let known = self.before.units.get(unit.index());
        !self.is_crew(unit) && known.is_some_and(|it| it.roles.iter().any(|name| &**name == role))
    }

    fn has_anyone_an_order(&self, is_wanted: fn(Order) -> bool) -> bool {
        let crew = self.game.world().standing(Side::Blue);
        crew.filter_map(|it| self.game.mind(it.id))
            .any(|mind| is_wanted(mind.me.order))
    }

    /// Whether the operative that a guard was aiming at moved during the tick.
    fn was_ducked(&self, guard: UnitId) -> bool {
        let Some(Aim::Shot(target)) = self.was(guard).aim else {
            return false;
        };
        self.is_crew(target) && self.was(target).at != self.game.world().body(target).at
    }

    /// Whether the target is a hostile guard and the shooter was flanking him.
    fn is_a_flank_shot(&self, shooter: UnitId, target: UnitId) -> bool {
        let guard = self.was(target);
        let profile = self.before.profile(self.game.rules(), guard);
        let exposure = profile.exposure_to(self.was(shooter).at, &self.before.grid);
        guard.alert == Alert::Hostile && exposure == Exposure::Flanked
    }

    /// Whether an operative moved or fired in a guard's line of fire without being attacked, because all attack slots
    /// were in use against other targets.
    fn were_attackers_drawn_off(&self) -> bool {
        let (world, rules) = (self.before, self.game.rules());
        let mut targets = Vec::new();
        let mut slots_in_use = 0;
        for guard in world.standing(Side::Red) {
            let target = guard.aim.and_then(Aim::target);
            if target.is_some() || guard.lane().is_some() {
                slots_in_use += 1;
            }
            targets.extend(target);
        }
        if world
            .attack_slots(rules, Side::Red)
            .usable()
            .is_none_or(|slots| slots_in_use < slots)
        {
            return false;
        }
        let is_spared = |operative: &Body| {
            world.standing(Side::Red).any(|guard| {
                let kind = rules.kind(guard.kind);
                guard.alert == Alert::Hostile
                    && guard.aim.is_none()
                    && guard.rounds > 0
                    && kind.has_line_of_fire(&world.grid, guard.at, operative.at)
            })
        };
        self.events.iter().any(|event| match *event {
            Event::Move { unit, .. } | Event::Attack { unit, .. } => {
                let operative = self.was(unit);
                let is_attacked = targets.contains(&unit) || operative.pinned;
                self.is_crew(unit) && !is_attacked && is_spared(operative)
            }
            _ => false,
        })
    }

    /// Whether a suppressing guard was interrupted, stunned or downed. Stopping voluntarily does not count.
    fn has_a_gunner_been_stopped(&self) -> bool {
        self.events.iter().any(|event| match *event {
            Event::Cease {
                unit,
                spoiled: true,
            }
            | Event::Stun { unit, .. }
            | Event::Down { unit, .. } => !self.is_crew(unit) && self.was(unit).lane().is_some(),
            _ => false,
        })
    }

    /// Whether the unit is an officer who has not made his radio call. That call alerts every guard, so he cannot have
    /// made it if any guard is still unalerted.
    fn is_an_unheard_officer(&self, unit: UnitId) -> bool {
        let kind = self.game.rules().kind(self.was(unit).kind);
        let mut others = self.game.world().standing(Side::Red);
        kind.is(Trait::Commands) && others.any(|it| !it.alert.is_roused())
    }

    fn has_lost_his_call(&self, unit: UnitId) -> bool {
        let got_through = |it: &Event| matches!(*it, Event::Radio { unit: by, .. } if by == unit);
        self.was(unit).doing(Chore::Radio) && !self.events.iter().any(got_through)
    }

    /// Whether the guard was investigating something when he was taken down, and his partner is still standing and
    /// unalerted.
    fn partner_missed_takedown(&self, unit: UnitId) -> bool {
        let world = self.game.world();
        let Some(partner) = world.unit(unit).post.partner.map(|it| world.body(it)) else {
            return false;
        };
        self.was(unit).alert == Alert::Suspicious
            && partner.standing()
            && !partner.alert.is_roused()
    }

    /// Whether the objective was taken during a search, on a tile that has zero probability in the guards' belief map.
    fn is_the_search_fooled(&self) -> bool {
        let belief = &self.game.side(Side::Red).knowledge.board.notes.belief;
        self.events.iter().any(|event| match *event {
            Event::Take {
                find: Find::Objective,
                at,
                ..
            } => belief.tile_count() > 0 && belief.likelihood.value(at) == 0,
            _ => false,
        })
    }
}
