//! Translates a behaviour tree's verb into a concrete goal for the current situation.

use crate::ai::goal::{Gait, Goal};
use crate::ai::knowledge::Contact;
use crate::ai::script::node::Address;
use crate::ai::script::{Permit, Place, Positioning, Simple, Spot, Verb};
use crate::ai::trace::{Reason, Trace};
use crate::ai::unit::facts::FactReader;
use crate::ai::unit::reasoning::Kit;
use crate::ai::unit::reasoning::{
    Destination, Flanking, Places, Targeting, ThrowPlanner, UnitContext,
};
use crate::ai::unit::role::positioning::PositionChoice;
use crate::protocol::{Body, Condition, Sighting, Target};
use crate::rules::{self, AbilityId, Effect};

/// The maximum distance that a unit walks to keep a sleeping enemy asleep.
const SLEEPER_STEPS: i32 = 7;

/// The units that the running tree refers to.
#[derive(Clone, Copy)]
pub(super) struct Subjects {
    /// The unit that `it` refers to.
    pub it: Option<Contact>,
    /// The last enemy that `it` referred to. The unit still avoids this enemy while it tends an ally.
    pub last_enemy: Option<Contact>,
}

/// Translates verbs into goals. A verb yields no goal if it does not apply, or needs a permit that the unit lacks.
pub(super) struct GoalSelector<'a> {
    pub facts: FactReader<'a>,
    pub subjects: &'a Subjects,
    pub trace: &'a mut Trace,
}

impl<'a> GoalSelector<'a> {
    pub fn goal(&mut self, leaf: Address, verb: &Verb) -> Option<Goal> {
        match verb {
            Verb::GoTo(place) => self.travel(*place, Gait::Walk),
            Verb::RunTo(place) => self.travel(*place, Gait::Run),
            Verb::SneakTo(place) => self.travel(*place, Gait::Sneak),
            Verb::Face(place) => {
                let place = Places(self.facts.context).locate(*place, self.subjects.it.as_ref())?;
                Some(Goal::Watch(Some(place.at)))
            }
            Verb::TakePosition(positioning) => self.take_position(leaf, positioning),
            Verb::Use(ability) => self.use_ability(leaf, *ability),
            Verb::Write(..) => None,
            Verb::Simple(verb) => self.simple(*verb),
        }
    }

    /// `it`, if he is an enemy.
    fn enemy(&self) -> Option<&'a Contact> {
        let own_side = self.facts.context.me.body.side;
        self.subjects
            .it
            .as_ref()
            .filter(|it| it.seen.side.opposes(own_side))
    }

    /// `it`, if he is an ally.
    fn ally(&self) -> Option<&'a Contact> {
        let own_side = self.facts.context.me.body.side;
        self.subjects
            .it
            .as_ref()
            .filter(|it| !it.seen.side.opposes(own_side))
    }

    fn is_permitted(&self, permit: Permit) -> bool {
        self.facts
            .context
            .me
            .is_permitted(permit, self.facts.context.side)
    }

    /// `it`, if he is an enemy and the unit may attack.
    fn quarry(&self) -> Option<&'a Contact> {
        self.enemy().filter(|_| self.is_permitted(Permit::Attack))
    }

    fn travel(&self, place: Spot, mut gait: Gait) -> Option<Goal> {
        let places = Places(self.facts.context);
        if matches!(
            place,
            Spot::Named(Place::Slot | Place::Squad | Place::Door | Place::SideDoor)
        ) && gait == Gait::Walk
        {
            gait = Gait::KeepUp;
        }
        if place == Spot::Named(Place::Flank) {
            let flanking = Flanking::round(self.facts.context, self.enemy()?)?;
            return Some(Goal::Travel {
                place,
                to: flanking.tile(self.facts.behaviour.flank())?,
                near: 0,
                gait: Gait::Skirt,
            });
        }
        if place == Spot::Named(Place::Locker) {
            let (locker, stand) = places.nearest_locker()?;
            return Some(Goal::Resupply { locker, stand });
        }
        let Destination { at: to, near } = places.locate(place, self.subjects.it.as_ref())?;
        Some(Goal::Travel {
            place,
            to,
            near,
            gait,
        })
    }

    fn take_position(&mut self, leaf: Address, positioning: &Positioning) -> Option<Goal> {
        let choice = PositionChoice {
            facts: self.facts,
            leaf,
            positioning,
            target: self.subjects.last_enemy.as_ref(),
            ally: self.ally().map(|it| it.seen.at),
        };
        Some(Goal::Position {
            claim: choice.decide(self.trace)?,
            gait: if positioning.sprint {
                Gait::Run
            } else {
                Gait::Walk
            },
            stay: positioning.stay,
        })
    }

    fn use_ability(&mut self, leaf: Address, name: AbilityId) -> Option<Goal> {
        let context = self.facts.context;
        let body = &context.me.body;
        let ability = context.side.rules.ability(name);
        let permitted = ability
            .permit()
            .is_none_or(|permit| self.is_permitted(permit));
        if !permitted || !context.may_use(ability) {
            return None;
        }
        let planner = ThrowPlanner { context, ability };
        let target = match ability.target {
            rules::Targeting::Ally => {
                let patient = self.ally().map_or(Sighting::of(body, 0), |it| it.seen);
                return Some(Goal::Aid(patient, Some(name)));
            }
            rules::Targeting::Sleeper => return Some(Goal::Restrain(self.sleeper()?, name)),
            rules::Targeting::Enemy => {
                let it = self
                    .enemy()
                    .filter(|it| Targeting(context).can_use_on(ability, it))?;
                if ability.is_dangerous() && planner.endangers_allies(it.seen.at) {
                    return None;
                }
                Target::Unit(it.seen.id)
            }
            _ => {
                let at = planner.choose(self.enemy(), self.facts.behaviour.navigator.steps());
                if ability.is_grenade() {
                    self.trace.note(body.id, || Reason::Choice {
                        what: "throw",
                        node: leaf,
                        options: planner.options(at),
                    });
                }
                Target::Tile(at?)
            }
        };
        Some(Goal::Use(name, target))
    }

    /// Returns a goal to wake a sleeping ally, or to heal any other ally with the unit's first usable healing ability.
    fn aid(&self) -> Option<Goal> {
        let patient = self.ally()?.seen;
        if let Condition::Asleep(_) = patient.condition {
            return Some(Goal::Aid(patient, None));
        }
        let mut abilities = self.facts.context.usable_abilities();
        let remedy =
            abilities.find(|it| it.target == rules::Targeting::Ally && it.has(Effect::Heal))?;
        Some(Goal::Aid(patient, Some(remedy.name)))
    }

    /// The nearest unconscious enemy who will soon wake, if he is close and no other unit is handling him.
    fn sleeper(&self) -> Option<Sighting> {
        const SOON_TICKS: u32 = 50;
        let context = self.facts.context;
        let is_due = |it: &&Sighting| {
            it.condition
                .wakes_at()
                .is_some_and(|tick| tick < context.side.now + SOON_TICKS)
                && context.side.chart.connected(context.at(), it.at)
                && context.walk_to(it.at) <= SLEEPER_STEPS
                && !context.team.has_a_helper(it.id, context.me.body.id)
        };
        let sleepers = context
            .side
            .board
            .notes
            .downed_enemies
            .iter()
            .filter(is_due);
        sleepers.min_by_key(|it| context.walk_to(it.at)).copied()
    }

    /// Returns a goal to keep a sleeping enemy asleep, preferring an ability that uses nothing scarce.
    fn restrain(&self) -> Option<Goal> {
        let means = self
            .facts
            .context
            .usable_abilities()
            .filter(|it| it.has(Effect::KeepUnder));
        let cheapest = means.min_by_key(|it| it.is_scarce())?;
        let UnitContext { side, .. } = self.facts.context;
        let sleeper = self.sleeper()?;
        let does_it_for_nothing = |ally: &Body| {
            let mut abilities = ally.abilities(side.rules);
            ally.at.steps_to(sleeper.at) <= SLEEPER_STEPS
                && abilities.any(|it| {
                    it.has(Effect::KeepUnder) && !it.is_scarce() && ally.can_use(it, side.rules)
                })
        };
        // While there is time, leave the sleeper to an ally who can restrain him without using anything scarce.
        let has_time = sleeper
            .condition
            .wakes_at()
            .is_some_and(|tick| tick > side.now + 2 * SLEEPER_STEPS as u32);
        if cheapest.is_scarce() && has_time && self.facts.context.allies().any(does_it_for_nothing)
        {
            return None;
        }
        Some(Goal::Restrain(sleeper, cheapest.name))
    }

    fn simple(&self, verb: Simple) -> Option<Goal> {
        let context = self.facts.context;
        let targeting = Targeting(context);
        let goal = match verb {
            Simple::Shoot => {
                Goal::Shoot(self.quarry().filter(|it| targeting.can_shoot(it))?.seen.id)
            }
            Simple::Strike => {
                Goal::Strike(self.quarry().filter(|it| targeting.can_strike(it))?.seen.id)
            }
            Simple::Overwatch => Goal::Overwatch(targeting.overwatch_tile(self.quarry()?)?),
            Simple::Suppress => Goal::Suppress(targeting.tile_to_suppress(self.quarry()?)?),
            Simple::Rush => Goal::Rush(self.quarry().filter(|it| targeting.can_rush(it))?.seen.id),
            Simple::Takedown => Goal::Takedown(
                self.enemy()
                    .filter(|it| targeting.open_to_takedown(it))?
                    .seen,
            ),
            Simple::Stalk => Goal::Stalk(self.enemy()?.seen),
            Simple::Aid => self.aid()?,
            Simple::DoJob => Goal::Job(context.me.job()?),
            Simple::Restrain => self.restrain()?,
            Simple::TakeKit => Kit(context)
                .bag_to_fetch()
                .map(|bag| Goal::TakeKit(bag.owner, bag.at))?,
            Simple::Drag => Goal::Drag(self.ally()?.seen),
            Simple::Reload => Goal::Reload,
            Simple::Duck => Goal::Duck,
            Simple::Dodge => Goal::Dodge,
            Simple::Detour => Goal::Detour,
            Simple::Hide => Goal::Hide,
            Simple::Follow => Goal::Follow(context.side.leader_of(context.me.body.id)?.id),
            Simple::Radio => Goal::Report,
            Simple::Investigate => Goal::Investigate(context.me.awareness.focus?),
            Simple::Search => Goal::Search,
            Simple::Patrol => Goal::Patrol,
            Simple::Wander => Goal::Wander,
            Simple::Watch => Goal::Watch(self.enemy().map(|it| it.seen.at)),
        };
        Some(goal)
    }
}
