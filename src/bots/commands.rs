//! Parses and validates a bot's commands.
//!
//! Commands are checked against the world as the bot's side knows it. Checking them against the true world would leak
//! hidden information through the refusals.

use super::messages::contacts;
use crate::game::Game;
use crate::game::input::Input;
use crate::grid::{Dir, Facing, Pos};
use crate::protocol::{Action, Command, Condition, Event, Side, Target, UnitId};
use crate::rules::{Rules, Symbol};
use crate::world::World;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Deserialize)]
pub(super) struct Reply {
    commands: Vec<BotCommand>,
}

#[derive(Deserialize, Serialize)]
struct BotCommand {
    unit: UnitId,
    #[serde(flatten)]
    verb: Verb,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    face: Option<Facing>,
}

/// Every variant has braces, because serde rejects unknown fields only in struct variants.
#[derive(Deserialize, Serialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Verb {
    Wait {},
    Step { dir: Dir },
    Sprint { dir: Dir, then: Option<Dir> },
    Go { x: i32, y: i32 },
    Shoot { target: UnitId },
    Strike { target: UnitId },
    Rush { target: UnitId },
    Overwatch { x: i32, y: i32 },
    Suppress { x: i32, y: i32 },
    ShootLamp { x: i32, y: i32 },
    Reload {},
    Use { item: String, target: UnitId },
    Throw { item: String, x: i32, y: i32 },
    Takedown { target: UnitId },
    Wake { target: UnitId },
    Lift { target: UnitId },
    Drag { target: Option<UnitId> },
    Operate { x: i32, y: i32 },
}

/// A command that was not carried out, and why.
#[derive(Serialize)]
pub(super) struct Refused {
    #[serde(flatten)]
    command: BotCommand,
    reason: String,
}

#[derive(Default)]
pub(super) struct Judged {
    pub accepted: Vec<Input>,
    pub refused: Vec<Refused>,
}

pub(super) fn judge(reply: Reply, game: &Game, side: Side) -> Judged {
    let mut judged = Judged::default();
    if reply.commands.is_empty() {
        return judged;
    }
    let mut judge = Judge::new(game, side);
    for command in reply.commands {
        match judge.action(&command) {
            Ok(action) => judged.accepted.push(Input::Drive {
                unit: command.unit,
                command: Command {
                    face: command.face,
                    ..action.into()
                },
            }),
            Err(reason) => judged.refused.push(Refused { command, reason }),
        }
    }
    // A unit whose command was refused waits. Otherwise the AI would control it, and a bot that sent only invalid
    // commands would play as well as the AI.
    for unit in judged.refused.iter().map(|it| it.command.unit) {
        if judge.is_own(unit) && !judge.is_commanded(unit) {
            judge.chosen.push((unit, Action::Wait));
            let command = Action::Wait.into();
            judged.accepted.push(Input::Drive { unit, command });
        }
    }
    judged
}

struct Judge<'a> {
    /// A copy of the world that uses the side's known map and omits the units that the side cannot see.
    world: World,
    rules: &'a Rules,
    side: Side,
    /// The units that a command may name.
    known: BTreeSet<UnitId>,
    game: &'a Game,
    /// The commands that have been accepted so far.
    chosen: Vec<(UnitId, Action)>,
}

impl<'a> Judge<'a> {
    fn new(game: &'a Game, side: Side) -> Self {
        let squad = game.side(side);
        let mut known = BTreeSet::new();
        for body in squad.minds.iter().map(|mind| &mind.me.body) {
            known.insert(body.id);
        }
        for (id, contact) in contacts(squad) {
            if contact.tick == game.tick() {
                known.insert(id);
            }
        }
        let is_in_view = |at: Pos| {
            let mut viewers = game.world().standing(side);
            viewers.any(|viewer| viewer.at == at || game.world().sees(game.rules(), viewer, at))
        };
        for body in game
            .units()
            .filter(|it| !it.standing() && it.condition != Condition::Gone)
        {
            if is_in_view(body.at) {
                known.insert(body.id);
            }
        }
        let mut world = game.world().clone();
        world.grid = squad.knowledge.chart.clone();
        for body in game.units().filter(|body| !known.contains(&body.id)) {
            world.apply(&Event::Vanish { unit: body.id });
        }
        Self {
            world,
            rules: game.rules(),
            side,
            known,
            game,
            chosen: Vec::new(),
        }
    }

    fn is_own(&self, unit: UnitId) -> bool {
        self.known.contains(&unit) && self.world.body(unit).side == self.side
    }

    fn action(&mut self, command: &BotCommand) -> Result<Action, String> {
        let unit = command.unit;
        if !self.is_own(unit) {
            return Err("not one of your units".into());
        }
        if self.is_commanded(unit) {
            return Err("it has a command already".into());
        }
        let action = self.verb_to_action(unit, &command.verb)?;
        self.world
            .check(self.rules, unit, action)
            .map_err(|refusal| refusal.to_string())?;
        self.game
            .check_attack_slot(&self.chosen, unit, action)
            .map_err(|refusal| refusal.to_string())?;
        self.chosen.push((unit, action));
        Ok(action)
    }

    fn is_commanded(&self, unit: UnitId) -> bool {
        self.chosen.iter().any(|&(commanded, _)| commanded == unit)
    }

    fn verb_to_action(&self, unit: UnitId, verb: &Verb) -> Result<Action, String> {
        Ok(match *verb {
            Verb::Wait {} => Action::Wait,
            Verb::Step { dir } => Action::Step(dir),
            Verb::Sprint { dir, then } => Action::Sprint(dir, then.unwrap_or(dir)),
            Verb::Go { x, y } => self.step_toward(unit, self.tile(x, y)?)?,
            Verb::Shoot { target } => Action::Shoot(self.unit(target)?),
            Verb::Strike { target } => Action::Strike(self.unit(target)?),
            Verb::Rush { target } => Action::Rush(self.unit(target)?),
            Verb::Overwatch { x, y } => Action::Overwatch(self.tile(x, y)?),
            Verb::Suppress { x, y } => Action::Suppress(self.tile(x, y)?),
            Verb::ShootLamp { x, y } => Action::ShootLamp(self.tile(x, y)?),
            Verb::Reload {} => Action::Reload,
            Verb::Use { ref item, target } => {
                Action::Use(self.item(item)?, Target::Unit(self.unit(target)?))
            }
            Verb::Throw { ref item, x, y } => {
                Action::Use(self.item(item)?, Target::Tile(self.tile(x, y)?))
            }
            Verb::Takedown { target } => Action::Takedown(self.unit(target)?),
            Verb::Wake { target } => Action::Wake(self.unit(target)?),
            Verb::Lift { target } => Action::Lift(self.unit(target)?),
            Verb::Drag { target: Some(body) } => Action::Drag(Some(self.unit(body)?)),
            Verb::Drag { target: None } => Action::Drag(None),
            Verb::Operate { x, y } => Action::Operate(self.tile(x, y)?),
        })
    }

    fn unit(&self, id: UnitId) -> Result<UnitId, &'static str> {
        self.known
            .get(&id)
            .copied()
            .ok_or("no such unit is in sight")
    }

    fn tile(&self, x: i32, y: i32) -> Result<Pos, &'static str> {
        let at = Pos::new(x, y);
        self.world
            .grid
            .contains(at)
            .then_some(at)
            .ok_or("that tile is off the map")
    }

    fn item(&self, name: &str) -> Result<Symbol, &'static str> {
        let mut items = self.rules.abilities.names();
        items
            .find(|item| *item == name)
            .ok_or("there is no such item or ability")
    }

    fn step_toward(&self, unit: UnitId, to: Pos) -> Result<Action, &'static str> {
        let from = self.world.body(unit).at;
        let path = self
            .world
            .grid
            .path(from, to)
            .ok_or("there is no way there")?;
        let step = path.first().and_then(|&next| from.dir_to(next));
        Ok(step.map_or(Action::Wait, Action::Step))
    }
}
