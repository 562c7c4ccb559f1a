//! Validates actions against the world state, and returns a `Refusal` with the reason when one is illegal.

use super::World;
use super::vaults::BURDENED;
use crate::grid::{Dir, Facing, Pos, Tile};
use crate::mechanics::{Lane, require};
use crate::protocol::Means;
use crate::protocol::{
    Action, Aim, Alert, Body, Condition, Message, Refusal, Side, Target, UnitId,
};
use crate::rules::{
    Ability, AbilityId, Delivery, Effect, Kind, Permit, Rules, Stat, Symbol, Targeting, Trait,
};

type Verdict = Result<(), Refusal>;

impl World {
    /// Checks whether a unit may take an action. Collisions with other units are ignored here, because the movement
    /// phase resolves them.
    pub fn check(&self, rules: &Rules, id: UnitId, action: Action) -> Verdict {
        let me = self.known_body(id)?;
        require(me.active() || action == Action::Wait, Refusal::Helpless)?;
        let is_scrambled = !me.statuses.is_empty() && self.profile(rules, me).has(Stat::Scrambled);
        let is_a_leap = matches!(action, Action::Use(name, _) if rules.abilities.get(name).is_some_and(|it| it.has(crate::rules::Effect::Leap)));
        require(
            !is_a_leap || !me.statuses.has(BURDENED.into()),
            Refusal::HandsFull,
        )?;
        require(
            !is_scrambled || action.permit(rules) != Some(Permit::Attack),
            if me.statuses.has(BURDENED.into()) {
                Refusal::HandsFull
            } else {
                Refusal::NoSlot
            },
        )?;
        let checker = Checker {
            world: self,
            rules,
            me,
            kind: rules.kind(me.kind),
        };
        match action {
            Action::Wait | Action::Drag(None) => Ok(()),
            Action::Step(dir) => checker.step(dir),
            Action::Sprint(first, second) => checker.sprint(first, second),
            Action::Shoot(target) => checker.shoot(target),
            Action::Strike(target) => checker.strike(target),
            Action::Overwatch(at) => checker.overwatch(at),
            Action::Suppress(at) => checker.suppress(at),
            Action::Rush(target) => checker.rush(target),
            Action::ShootLamp(at) => checker.shoot_lamp(at),
            Action::Reload => require(me.can_reload(rules), Refusal::NothingToLoad),
            Action::Takedown(target) => checker.takedown(target),
            Action::Use(ability, target) => checker.use_ability(ability, target),
            Action::Wake(sleeper) => checker.wake(sleeper),
            Action::Operate(at) => checker.operate(at),
            Action::Drag(Some(body)) => checker.drag(body),
            Action::Radio(message) => checker.radio(message),
            Action::Lift(victim) => checker.lift(victim),
            Action::Give(to, item) => checker.give(to, item),
        }
    }

    fn known_body(&self, id: UnitId) -> Result<&Body, Refusal> {
        let unit = self.units.get(id.index()).ok_or(Refusal::NoTarget)?;
        Ok(&unit.body)
    }

    /// Returns a target's position and the unit it refers to, if any.
    pub fn locate(&self, target: Target) -> Option<(Pos, Option<&Body>)> {
        match target {
            Target::Tile(at) => Some((at, self.standing_at(at))),
            Target::Unit(id) => self.known_body(id).ok().map(|body| (body.at, Some(body))),
        }
    }

    pub(super) fn doorway_clear(&self, at: Pos) -> bool {
        !self
            .bodies()
            .any(|body| body.at == at && body.condition != Condition::Gone)
    }

    /// Whether `me` could aim at `target`: it would see him after turning toward him, or he is aiming at `me`.
    pub(super) fn can_pick_out(&self, rules: &Rules, me: &Body, target: &Body) -> bool {
        let facing = Facing::toward(me.at, target.at).unwrap_or(me.facing);
        target.aims_at(me.id)
            || rules
                .kind(me.kind)
                .can_see(&self.grid, me.at, facing, Alert::Hostile, target.at)
    }

    pub fn jammed(&self, rules: &Rules, at: Pos) -> bool {
        self.devices.iter().any(|device| {
            let ability = rules.ability(device.ability);
            ability.has(Effect::Jam) && device.at.within(at, ability.radius)
        })
    }

    /// Whether a unit cannot use its radio, because it is near a jammer or is scrambled.
    pub(super) fn is_radio_silent(&self, rules: &Rules, body: &Body) -> bool {
        self.jammed(rules, body.at)
            || !body.statuses.is_empty() && self.profile(rules, body).has(Stat::Scrambled)
    }

    /// Returns an ally of `me` who is also adjacent to `target` and can therefore assist a takedown.
    pub fn second<'a>(&'a self, rules: &'a Rules, me: &Body, target: &Body) -> Option<&'a Body> {
        let mut friends = self.fighters(rules, me.side);
        friends.find(|it| it.id != me.id && it.active() && it.at.ring(target.at) == 1)
    }
}

/// Validates the actions of one unit, with one method for each kind of action.
struct Checker<'a> {
    world: &'a World,
    rules: &'a Rules,
    me: &'a Body,
    kind: &'a Kind,
}

impl Checker<'_> {
    fn step(&self, dir: Dir) -> Verdict {
        let next = self.me.at.step(dir);
        require(!self.kind.is(Trait::Fixture), Refusal::Blocked)?;
        let is_locked = self.world.grid.tile(next) == Tile::LockedDoor;
        require(
            self.world.can_enter(self.me, next),
            if is_locked {
                Refusal::Locked
            } else {
                Refusal::Blocked
            },
        )
    }

    fn sprint(&self, first: Dir, second: Dir) -> Verdict {
        let can_enter = |at: Pos| self.world.can_enter(self.me, at);
        let middle = self.me.at.step(first);
        let end = middle.step(second);
        require(
            can_enter(middle) && can_enter(end) && end != self.me.at,
            Refusal::Blocked,
        )?;
        require(!self.me.statuses.has(BURDENED.into()), Refusal::HandsFull)?;
        require(
            self.world.sprints_left(self.rules, self.me) > 0,
            Refusal::Winded,
        )
    }

    fn shoot(&self, target: UnitId) -> Verdict {
        self.loaded()?;
        let target = self.enemy(target)?;
        self.line_of_fire(target.at)?;
        let aiming_already = self.me.aim == Some(Aim::Shot(target.id));
        require(
            aiming_already || self.world.can_pick_out(self.rules, self.me, target),
            Refusal::NoLine,
        )
    }

    fn strike(&self, target: UnitId) -> Verdict {
        require(self.kind.strike > 0, Refusal::Unarmed)?;
        let steps = self.me.at.steps_to(self.enemy(target)?.at);
        require(steps <= self.me.strike_reach(target), Refusal::TooFar)
    }

    fn overwatch(&self, at: Pos) -> Verdict {
        self.loaded()?;
        require(
            self.world.grid.contains(at) && self.kind.has_rifle(),
            Refusal::Unarmed,
        )?;
        self.line_of_fire(at)
    }

    fn suppress(&self, onto: Pos) -> Verdict {
        self.overwatch(onto)?;
        let is_firing = self.me.aim == Some(Aim::Lane(onto));
        require(is_firing || self.me.rounds > 1, Refusal::Empty)?;
        let lane = Lane {
            from: self.me.at,
            onto,
        };
        require(!self.world.grid.tile(onto).is_solid(), Refusal::NoTarget)?;
        require(lane.has_a_mark(&self.world.grid), Refusal::InTheOpen)
    }

    fn rush(&self, target: UnitId) -> Verdict {
        let target = self.enemy(target)?;
        if self.me.aim == Some(Aim::Rush(target.id)) {
            return Ok(());
        }
        let me = self.world.profile(self.rules, self.me);
        me.check_rush(&self.world.profile(self.rules, target), &self.world.grid)
    }

    fn shoot_lamp(&self, at: Pos) -> Verdict {
        self.loaded()?;
        require(
            matches!(self.world.grid.tile(at), Tile::Lamp | Tile::LampOff),
            Refusal::NoTarget,
        )?;
        self.line_of_fire(at)
    }

    fn takedown(&self, target: UnitId) -> Verdict {
        let target = self.enemy(target)?;
        self.beside(target.at)?;
        let me = self.world.profile(self.rules, self.me);
        let has_help = self.world.second(self.rules, self.me, target).is_some();
        me.check_takedown(&self.world.profile(self.rules, target), has_help)
    }

    fn lift(&self, victim: UnitId) -> Verdict {
        let victim = self.world.known_body(victim)?;
        require(
            victim.id != self.me.id && victim.condition != Condition::Gone,
            Refusal::NoTarget,
        )?;
        self.beside(victim.at)?;
        let me = self.world.profile(self.rules, self.me);
        let target = self.world.profile(self.rules, victim);
        if self.world.loot(self.rules, self.me, victim).is_empty() {
            me.check_card_theft(&target)
        } else if victim.lying() {
            require(self.kind.can_fight(), Refusal::Unarmed)
        } else {
            me.check_pickpocketing(&target)
        }
    }

    fn give(&self, to: UnitId, item: Symbol) -> Verdict {
        let to = self.ally(to)?;
        self.beside(to.at)?;
        self.world.check_gift(self.rules, self.me, to, item)
    }

    fn use_ability(&self, name: AbilityId, target: Target) -> Verdict {
        let world = self.world;
        let ability = self.rules.abilities.get(name).ok_or(Refusal::NoneLeft)?;
        let can_borrow = world.lender(self.me, ability, target).is_some();
        require(
            can_borrow || self.me.can_use(ability, self.rules),
            Refusal::NoneLeft,
        )?;
        let (at, unit) = world.locate(target).ok_or(Refusal::NoTarget)?;
        let me = world.profile(self.rules, self.me);
        let is_a_revival = unit.is_some_and(|it| world.is_slow_to_revive(ability, it.id));
        if !is_a_revival || !me.can_revive_at(at, &world.grid) {
            me.check_reach(ability, at, &world.grid)?;
        }
        match ability.target {
            Targeting::Tile | Targeting::Wall => Ok(()),
            Targeting::Floor => require(world.standing_at(at).is_none(), Refusal::NoTarget),
            Targeting::Door => require(world.doorway_clear(at), Refusal::NoTarget),
            Targeting::Enemy => self.use_on_enemy(ability, unit.ok_or(Refusal::NoTarget)?.id),
            Targeting::Sleeper => {
                let would_wake = |it: &Body| it.side.opposes(self.me.side) && it.wakes_by_itself();
                require(unit.is_some_and(would_wake), Refusal::NoTarget)
            }
            Targeting::Fixture => {
                let is_a_camera = |it: &Body| {
                    it.standing()
                        && it.side.opposes(self.me.side)
                        && self.rules.kind(it.kind).is(Trait::Fixture)
                };
                require(
                    world.grid.tile(at) == Tile::Lamp || unit.is_some_and(is_a_camera),
                    Refusal::NoTarget,
                )
            }
            Targeting::Ally => {
                let ally = self.ally(unit.ok_or(Refusal::NoTarget)?.id)?;
                world.profile(self.rules, ally).check_benefit(ability)
            }
        }
    }

    fn use_on_enemy(&self, ability: &Ability, target: UnitId) -> Verdict {
        let target = self.enemy(target)?;
        self.world
            .profile(self.rules, target)
            .check_victim(ability)?;
        let takes_aim = ability.delivery == Delivery::Aimed && !self.me.aims_at(target.id);
        require(
            !takes_aim || self.world.can_pick_out(self.rules, self.me, target),
            Refusal::NoLine,
        )
    }

    fn wake(&self, sleeper: UnitId) -> Verdict {
        let sleeper = self.ally(sleeper)?;
        require(
            matches!(sleeper.condition, Condition::Asleep(_)),
            Refusal::NoTarget,
        )?;
        self.beside(sleeper.at)
    }

    fn operate(&self, at: Pos) -> Verdict {
        let World { grid, site, .. } = self.world;
        let me = self.world.profile(self.rules, self.me);
        require(
            grid.contains(at) && me.reaches(at, site, grid),
            Refusal::TooFar,
        )?;
        match grid.tile(at) {
            Tile::Door | Tile::WedgedDoor => Ok(()),
            Tile::Lamp | Tile::LampOff => {
                require(self.world.security.power_cut.is_none(), Refusal::NoPower)
            }
            Tile::OpenDoor => require(self.world.doorway_clear(at), Refusal::Blocked),
            Tile::LockedDoor
                if self.world.security.drill.is_some()
                    && me.means_to_open(at, site) == Means::Drill =>
            {
                Err(Refusal::Drilling)
            }
            Tile::LockedDoor => require(self.me.side == Side::Blue, Refusal::Locked),
            Tile::Locker => require(self.kind.has_rifle(), Refusal::NothingToLoad),
            Tile::Console => self.world.check_console(self.me, at),
            Tile::Window | Tile::Vent if self.me.statuses.has(BURDENED.into()) => {
                Err(Refusal::HandsFull)
            }
            Tile::Window | Tile::Vent => me.check_climb(at, grid),
            _ => Err(Refusal::NoTarget),
        }
    }

    fn drag(&self, id: UnitId) -> Verdict {
        let body = self.world.known_body(id)?;
        let taken = self.world.bodies().any(|other| other.dragging == Some(id));
        require(body.lying() && !taken, Refusal::NoTarget)?;
        self.beside(body.at)
    }

    fn radio(&self, message: Message) -> Verdict {
        require(
            self.kind.is(Trait::Radio) && self.world.grid.contains(message.at),
            Refusal::Unarmed,
        )?;
        require(
            !self.world.is_radio_silent(self.rules, self.me),
            Refusal::Jammed,
        )
    }

    fn beside(&self, at: Pos) -> Verdict {
        require(self.me.at.steps_to(at) <= 1, Refusal::TooFar)
    }

    fn loaded(&self) -> Verdict {
        require(self.kind.gun.is_some(), Refusal::Unarmed)?;
        require(self.me.rounds > 0, Refusal::Empty)
    }

    fn line_of_fire(&self, at: Pos) -> Verdict {
        require(
            self.world.grid.contains(at) && self.me.at.within(at, self.kind.range()),
            Refusal::TooFar,
        )?;
        require(
            self.kind.has_line_of_fire(&self.world.grid, self.me.at, at),
            Refusal::NoLine,
        )
    }

    fn enemy(&self, id: UnitId) -> Result<&Body, Refusal> {
        let other = self.world.known_body(id)?;
        require(
            other.standing() && other.side.opposes(self.me.side),
            Refusal::NoTarget,
        )?;
        Ok(other)
    }

    fn ally(&self, id: UnitId) -> Result<&Body, Refusal> {
        let other = self.world.known_body(id)?;
        require(!other.side.opposes(self.me.side), Refusal::NoTarget)?;
        Ok(other)
    }
}
