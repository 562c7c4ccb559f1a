//! Predicts the next tick, assuming that the player changes nothing. It runs the real rules on a copy of the world that
//! holds only what the crew knows. Each visible guard performs the action that his stance shows.

use crate::game::Game;
use crate::grid::{Dir, Pos};
use crate::protocol::{Action, Command, Event, Side, UnitId, Watched};
use crate::rules::Rules;
use crate::ui::board::FogOfWar;
use crate::world::{Device, Rehearsal, World};

/// The harm that a tick would do to one unit. Lower is better, and immediate damage is worse than a pending blast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Danger {
    pub damage: i32,
    /// Whether the unit would end the tick within the blast of a live grenade.
    pub under_a_grenade: bool,
}

impl Danger {
    pub fn of(unit: UnitId, rehearsal: &Rehearsal, rules: &Rules) -> Self {
        let world = &rehearsal.after;
        let victim = world.profile(rules, world.body(unit));
        let reaches_it = |it: &Device| {
            it.is_live_grenade(rules)
                && victim.is_caught_by(rules.ability(it.ability), it.at, &world.grid)
        };
        Self {
            damage: rehearsal.damage_to(unit),
            under_a_grenade: world.devices.iter().any(reaches_it),
        }
    }
}

/// Cancels suppression and overwatch that units are about to abandon, so that they are not shown as threats.
fn drop_abandoned_aims(world: &mut World, commands: &[Command]) {
    for (unit, command) in (0..).map(UnitId).zip(commands) {
        let aim = world.body(unit).aim.filter(|aim| !aim.is_due());
        if aim.is_some_and(|aim| aim.action() != command.action) {
            world.apply(&Event::Cease {
                unit,
                spoiled: false,
            });
        }
    }
}

/// Every unit's next command, and the predicted outcome.
pub(super) struct Forecast {
    /// The game after every unit has decided on its command, but before any command is carried out.
    pub poised: Game,
    /// Indexed by unit ID.
    commands: Vec<Command>,
    /// The guards' vision cones after the tick.
    pub cones: Vec<Watched>,
    known: World,
    pub outcome: Rehearsal,
    /// The actions that replace the AI's for operatives with no order, mostly to avoid harm. They are played along with the chosen actions.
    pub evasions: Vec<(UnitId, Action)>,
}

impl Forecast {
    /// `chosen` holds the actions that the player has picked. All other units follow their AI.
    pub fn new(game: &Game, chosen: &[(UnitId, Action)]) -> Self {
        let (mut poised, commands) = game.preview_decisions(chosen);
        drop_abandoned_aims(&mut poised.state.world, &commands);
        let known = FogOfWar::of(game, Some(Side::Blue)).known_world();
        Self {
            cones: game.world().cones_in_view(game.rules(), Some(&commands)),
            outcome: known.clone().rehearse(game.rules(), &commands),
            evasions: Vec::new(),
            poised,
            commands,
            known,
        }
    }

    pub fn fog(&self) -> FogOfWar<'_> {
        FogOfWar::of(&self.poised, Some(Side::Blue))
    }

    pub fn command(&self, unit: UnitId) -> Command {
        self.commands.get(unit.index()).copied().unwrap_or_default()
    }

    /// Simulates the same tick with one unit's action replaced.
    pub fn if_instead(&self, unit: UnitId, action: Action) -> Rehearsal {
        let mut commands = self.commands.clone();
        commands[unit.index()] = action.into();
        self.known.clone().rehearse(self.poised.rules(), &commands)
    }

    /// Stops a unit from moving of her own accord. The operative whom the player steers goes only where she is told to.
    pub fn keep_still(&mut self, unit: UnitId) {
        if matches!(
            self.command(unit).action,
            Action::Step(_) | Action::Sprint(..)
        ) {
            self.outcome = self.if_instead(unit, Action::Wait);
            self.commands[unit.index()] = Action::Wait.into();
            self.evasions.push((unit, Action::Wait));
        }
    }

    /// Replaces each unit's action with the one that costs her least, if any costs less than her own.
    pub fn evade(&mut self, units: &[UnitId]) {
        for &unit in units {
            let rules = self.poised.rules();
            let own = Danger::of(unit, &self.outcome, rules);
            if own.damage == 0 && !own.under_a_grenade {
                continue;
            }
            let sprints = Dir::ALL
                .into_iter()
                .flat_map(|first| Dir::ALL.map(|second| Action::Sprint(first, second)));
            let moves = [Action::Wait]
                .into_iter()
                .chain(Dir::ALL.map(Action::Step))
                .chain(sprints);
            let outcomes = moves
                .filter(|&it| self.known.check(rules, unit, it).is_ok())
                .map(|it| (it, self.if_instead(unit, it)));
            // She does not save herself by trading places with a friend who would be hit in her stead.
            let spares_the_rest = |(_, it): &(Action, Rehearsal)| {
                let mut others = self
                    .known
                    .standing(Side::Blue)
                    .filter(|other| other.id != unit);
                others.all(|other| it.damage_to(other.id) <= self.outcome.damage_to(other.id))
            };
            let best = outcomes
                .filter(spares_the_rest)
                .min_by_key(|(_, it)| Danger::of(unit, it, rules));
            if let Some((action, outcome)) =
                best.filter(|(_, it)| Danger::of(unit, it, rules) < own)
            {
                self.commands[unit.index()] = action.into();
                self.outcome = outcome;
                self.evasions.retain(|&(other, _)| other != unit);
                self.evasions.push((unit, action));
            }
        }
    }

    /// Returns the tiles that the unit can step or sprint to and that are safer than standing still, each with the
    /// damage that it would take there.
    pub fn ways_out(&self, unit: UnitId) -> Vec<(Pos, i32)> {
        let rules = self.poised.rules();
        let standing_still = Danger::of(unit, &self.if_instead(unit, Action::Wait), rules);
        let mut ways = Vec::new();
        for dir in Dir::ALL {
            for action in [Action::Step(dir), Action::Sprint(dir, dir)] {
                let rehearsal = self.if_instead(unit, action);
                let peril = Danger::of(unit, &rehearsal, rules);
                let (meant, _) = self.known.pose_after(self.known.body(unit), action.into());
                let gets_there = rehearsal.after.body(unit).at == meant;
                if gets_there && peril < standing_still && !peril.under_a_grenade {
                    ways.push((meant, peril.damage));
                }
            }
        }
        ways
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::content::generate::Recipe;
    use crate::game::MapSource;
    use crate::game::Setup;
    use crate::grid::testing::seeded;
    use crate::protocol::{Body, Event, Mode};
    use proptest::prelude::*;

    /// Whether a unit hidden from the crew attacked a visible unit, threw something, or blocked a visible unit's move.
    fn hidden_unit_interfered(actual: &Rehearsal, foreseen: &Rehearsal, fog: &FogOfWar) -> bool {
        let is_unseen = |id: UnitId| {
            let unit = fog.world.units.get(id.index());
            unit.is_none_or(|unit| !fog.shows(&unit.body))
        };
        let attacked = actual.events.iter().any(|event| match *event {
            Event::Attack { unit, target, .. } => is_unseen(unit) && !is_unseen(target),
            Event::Throw { unit, .. } => is_unseen(unit),
            _ => false,
        });
        let was_blocked = |body: &Body| {
            let mut others = actual.after.bodies();
            actual.after.body(body.id).at != body.at
                && others
                    .any(|it| it.standing() && is_unseen(it.id) && it.at.steps_to(body.at) <= 2)
        };
        let mut shown = foreseen.after.bodies().filter(|it| !is_unseen(it.id));
        let ran_into_an_unseen_fire = |body: &Body| {
            actual.after.grid.cell(body.at).burning() && !fog.chart.cell(body.at).burning()
        };
        attacked || shown.any(|it| was_blocked(it) || ran_into_an_unseen_fire(it))
    }

    fn fight(seed: u64, is_a_skirmish: bool) -> Game {
        let (mode, blue) = match is_a_skirmish {
            true => (Mode::Skirmish, "squad"),
            false => (Mode::Mission, "assault"),
        };
        let setup = Setup {
            seed,
            blue: Some(blue.into()),
            ..Setup::default()
        };
        let venue = MapSource::Generated(Recipe::new(mode));
        venue.game(&Content::built_in(), &setup).unwrap()
    }

    fn played(game: &mut Game) -> Rehearsal {
        let events = game.step();
        Rehearsal {
            after: game.world().clone(),
            events,
        }
    }

    proptest! {
        #![proptest_config(seeded(16))]

        #[test]
        fn for_what_the_crew_can_see_the_forecast_is_what_happens(seed in 0..10_000u64, is_a_skirmish: bool) {
            let mut game = fight(seed, is_a_skirmish);
            let mut damage_foreseen = 0;
            while game.winner().is_none() {
                let forecast = Forecast::new(&game, &[]);
                let fog = forecast.fog();
                let actual = played(&mut game);
                if hidden_unit_interfered(&actual, &forecast.outcome, &fog) {
                    continue;
                }
                for body in fog.world.bodies().filter(|it| fog.shows(it)) {
                    let foreseen = forecast.outcome.damage_to(body.id);
                    prop_assert_eq!(foreseen, actual.damage_to(body.id), "{:?} on tick {}", body.id, game.tick());
                    damage_foreseen += foreseen;
                }
            }
            prop_assert!(damage_foreseen > 0);
        }
    }

    #[test]
    fn a_step_that_is_marked_as_a_way_out_costs_what_the_mark_says() {
        let unit = UnitId(0);
        let mut steps_tried = 0;
        for seed in 0..12 {
            let mut game = fight(seed, true);
            while game.winner().is_none() && game.world().body(unit).standing() {
                let forecast = Forecast::new(&game, &[]);
                for (to, damage) in forecast.ways_out(unit) {
                    let Some(dir) = game.world().body(unit).at.dir_to(to) else {
                        continue;
                    };
                    let mut fork = game.clone();
                    for body in game.world().standing(Side::Blue) {
                        let _ = fork.drive(body.id, forecast.command(body.id));
                    }
                    fork.drive(unit, Action::Step(dir)).unwrap();
                    let actual = played(&mut fork);
                    let foreseen = forecast.if_instead(unit, Action::Step(dir));
                    if !hidden_unit_interfered(&actual, &foreseen, &forecast.fog()) {
                        assert_eq!(actual.damage_to(unit), damage, "seed {seed}");
                        steps_tried += 1;
                    }
                }
                game.step();
            }
        }
        assert!(steps_tried >= 10, "{steps_tried}");
    }
}
