//! Whether an action can be done, and if not, why.

use super::World;
use crate::grid::{Cone, Facing, Pos, Spread, Tile};
use crate::protocol::{Action, Aim, Alert, Body, Condition, Refusal, UnitId};
use crate::rules::{Item, Perk, Rules, Trait};

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl World {
    /// Other units do not count against a step here: whether one is in the way is settled as all move.
    pub fn check(&self, rules: &Rules, id: UnitId, action: Action) -> Result<(), Refusal> {
        let me = self.other(id)?;
        let kind = rules.kind(me.kind);
        require(me.active() || action == Action::Wait, Refusal::Helpless)?;
        let beside = |at: Pos| require(me.at.steps_to(at) <= 1, Refusal::TooFar);
        let enemy = |id| {
            self.other(id)
                .ok()
                .filter(|it| it.standing() && it.side.opposes(me.side))
                .ok_or(Refusal::NoTarget)
        };
        let ally = |id| {
            self.other(id)
                .ok()
                .filter(|it| !it.side.opposes(me.side))
                .ok_or(Refusal::NoTarget)
        };
        let loaded = || {
            require(kind.gun.is_some(), Refusal::Unarmed)?;
            require(me.rounds > 0, Refusal::Empty)
        };
        let line_to = |at: Pos| {
            require(me.at.within(at, kind.range()), Refusal::TooFar)?;
            require(
                kind.has_line_of_fire(&self.grid, me.at, at),
                Refusal::NoLine,
            )
        };
        match action {
            Action::Wait | Action::Drag(None) => Ok(()),
            Action::Step(dir) => require(
                self.grid.walkable(me.at.step(dir)) && !kind.is(Trait::Fixture),
                Refusal::Blocked,
            ),
            Action::Sprint(first, second) => {
                let (middle, end) = (me.at.step(first), me.at.step(first).step(second));
                require(
                    self.grid.walkable(middle) && self.grid.walkable(end) && end != me.at,
                    Refusal::Blocked,
                )?;
                require(me.sprints_left(self.tick + 1, rules) > 0, Refusal::Winded)
            }
            Action::Shoot(target) => {
                loaded()?;
                let target = enemy(target)?;
                line_to(target.at)?;
                require(
                    me.aim == Some(Aim::Shot(target.id)) || self.can_pick_out(rules, me, target),
                    Refusal::NoLine,
                )
            }
            Action::Strike(target) => {
                require(kind.strike > 0, Refusal::Unarmed)?;
                let reach = if me.aim == Some(Aim::Strike(target)) {
                    2
                } else {
                    1
                };
                require(me.at.steps_to(enemy(target)?.at) <= reach, Refusal::TooFar)
            }
            Action::Overwatch(at) => {
                loaded()?;
                require(
                    self.grid.contains(at) && kind.gun.is_some_and(|gun| !gun.instant),
                    Refusal::Unarmed,
                )?;
                line_to(at)
            }
            Action::ShootLamp(at) => {
                loaded()?;
                require(
                    matches!(self.grid.tile(at), Tile::Lamp | Tile::LampOff),
                    Refusal::NoTarget,
                )?;
                line_to(at)
            }
            Action::Reload => require(
                kind.gun.is_some_and(|gun| me.rounds < gun.magazine) && me.spare > 0,
                Refusal::NothingToLoad,
            ),
            Action::Takedown(target) => {
                require(
                    kind.is(Trait::Infiltrator) && kind.can_fight(),
                    Refusal::Unarmed,
                )?;
                beside(enemy(target)?.at)?;
                self.check_takedown(rules, me, enemy(target)?)
            }
            Action::Throw(item, at) => self.check_throw(rules, me, item, at),
            Action::Heal(target) => {
                let target = ally(target)?;
                require(me.pouch.has(Item::Medkit), Refusal::NoneLeft)?;
                beside(target.at)?;
                require(
                    target.standing() || target.condition == Condition::Wounded,
                    Refusal::NoTarget,
                )?;
                require(
                    target.health < rules.kind(target.kind).health,
                    Refusal::Unhurt,
                )
            }
            Action::Wake(target) => {
                require(
                    matches!(ally(target)?.condition, Condition::Asleep(_)),
                    Refusal::NoTarget,
                )?;
                beside(ally(target)?.at)
            }
            Action::Operate(at) => {
                require(
                    self.grid.contains(at) && me.at.steps_to(at) == 1,
                    Refusal::TooFar,
                )?;
                match self.grid.tile(at) {
                    Tile::Door | Tile::WedgedDoor | Tile::Lamp | Tile::LampOff => Ok(()),
                    Tile::OpenDoor => require(self.doorway_clear(at), Refusal::Blocked),
                    // Lockers hold rifle rounds only.
                    Tile::Locker => require(
                        kind.gun.is_some_and(|gun| !gun.instant),
                        Refusal::NothingToLoad,
                    ),
                    _ => Err(Refusal::NoTarget),
                }
            }
            Action::Drag(Some(target)) => {
                let taken = self.bodies().any(|body| body.dragging == Some(target));
                require(self.other(target)?.lying() && !taken, Refusal::NoTarget)?;
                beside(self.other(target)?.at)
            }
            Action::Radio(message) => {
                require(
                    kind.is(Trait::Radio) && self.grid.contains(message.at),
                    Refusal::Unarmed,
                )?;
                require(!self.jammed(rules, me.at), Refusal::Jammed)
            }
        }
    }

    fn other(&self, id: UnitId) -> Result<&Body, Refusal> {
        self.units
            .get(id.index())
            .map(|unit| &unit.body)
            .ok_or(Refusal::NoTarget)
    }

    pub(super) fn doorway_clear(&self, at: Pos) -> bool {
        !self
            .bodies()
            .any(|body| body.at == at && body.condition != Condition::Gone)
    }

    /// Whether `me`, on turning that way, would have something to aim at.
    pub(super) fn can_pick_out(&self, rules: &Rules, me: &Body, target: &Body) -> bool {
        let facing = Facing::toward(me.at, target.at).unwrap_or(me.facing);
        target.aim.and_then(Aim::target) == Some(me.id)
            || rules
                .kind(me.kind)
                .makes_out(&self.grid, me.at, facing, Alert::Hostile, target.at)
    }

    fn check_takedown(&self, rules: &Rules, me: &Body, target: &Body) -> Result<(), Refusal> {
        let (kind, choke) = (rules.kind(target.kind), self.perk(me, Perk::Chokehold));
        require(choke || !kind.is(Trait::Burly), Refusal::TooBig)?;
        let behind = !Cone {
            eye: target.at,
            facing: target.facing,
            spread: Spread::Cone,
        }
        .contains(me.at);
        require(
            target.alert != Alert::Hostile
                || !target.active()
                || !kind.can_fight()
                || choke && behind,
            Refusal::OnGuard,
        )
    }

    fn check_throw(&self, rules: &Rules, me: &Body, item: Item, at: Pos) -> Result<(), Refusal> {
        require(me.pouch.has(item), Refusal::NoneLeft)?;
        require(
            self.grid.contains(at) && me.at.within(at, rules.gadget(item).reach),
            Refusal::TooFar,
        )?;
        require(self.grid.line_clear(me.at, at), Refusal::NoLine)?;
        let tile = self.grid.tile(at);
        let fits = match item {
            Item::Medkit => false,
            Item::Wedge => matches!(tile, Tile::Door | Tile::OpenDoor) && self.doorway_clear(at),
            Item::Breach => matches!(tile, Tile::Wall | Tile::Window) && me.at.steps_to(at) == 1,
            Item::Dart => self
                .standing_at(at)
                .is_some_and(|it| it.side.opposes(me.side)),
            Item::Decoy => tile == Tile::Floor && self.standing_at(at).is_none(),
            _ => !tile.is_solid(),
        };
        require(fits, Refusal::NoTarget)
    }

    pub fn jammed(&self, rules: &Rules, at: Pos) -> bool {
        let radius = rules.gadget(Item::Jammer).radius;
        self.devices
            .iter()
            .any(|device| device.item == Item::Jammer && device.at.within(at, radius))
    }
}
