//! How units are named. A unit has one name for life, and every sentence uses it. On the map he is a badge: the letter
//! of his role, and the initial of that name.

use super::text::LineExt;
use super::theme::{Ink, Tint};
use crate::ai::Rulebook;
use crate::ai::script::Role;
use crate::game::Game;
use crate::protocol::{Alert, Body, Condition, Side, UnitId};
use crate::rules::{Permit, Trait};
use crate::world::World;
use ratatui::text::Line;

/// The two characters that stand for a unit on the map and in the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Badge {
    pub glyphs: [char; 2],
    pub ink: Ink,
    /// The background that marks the holder of an attack slot.
    pub tint: Option<Tint>,
}

impl Badge {
    pub fn line(self) -> Line<'static> {
        let line = self.ink.of(String::from_iter(self.glyphs));
        match self.tint {
            Some(tint) => line.tinted(tint),
            None => line,
        }
    }
}

/// Names units as one viewer sees them.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub world: &'a World,
    pub book: &'a Rulebook,
    /// The tick that a sentence is about, which is not the world's when an old event is narrated.
    pub tick: u32,
    /// The viewer's side. Its units are all shown as `@`, whatever their roles.
    own: Option<Side>,
}

impl<'a> Names<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self::new(game.world(), &game.content.book, None)
    }

    pub fn new(world: &'a World, book: &'a Rulebook, own: Option<Side>) -> Self {
        Self {
            world,
            book,
            tick: world.tick,
            own,
        }
    }

    pub fn on_tick(self, tick: u32) -> Self {
        Self { tick, ..self }
    }

    pub fn is_own(self, side: Side) -> bool {
        self.own == Some(side)
    }

    /// Returns a unit's name in its side's colour.
    pub fn line(self, id: UnitId) -> Line<'static> {
        named(self.world, id)
    }

    pub fn text(self, id: UnitId) -> String {
        name(self.world, id).into()
    }

    /// Returns a unit's badge, followed by its name.
    pub fn portrait(self, body: &Body) -> Line<'static> {
        let badge = self.badge(body).line();
        badge.and(Ink::Text.of(" ")).and(self.line(body.id))
    }

    /// The roles that a unit holds, highest priority first.
    pub fn roles(self, id: UnitId) -> Vec<&'a Role> {
        let mut roles = Vec::new();
        for name in &self.world.unit(id).roles {
            let side = self.world.body(id).side;
            let mut declared = self.book.of(side).playbook.roles.iter();
            roles.extend(declared.find(|role| role.name == &**name));
        }
        roles.sort_by_key(|role| -role.priority);
        roles
    }

    /// The role that gives a unit his letter. An attack slot only adds a highlight.
    pub fn main_role(self, body: &Body) -> Option<&'a Role> {
        let mut roles = self.roles(body.id).into_iter();
        let role = roles.find(|role| !role.catch_all && !is_a_slot(role));
        role.filter(|_| self.is_in_the_fight(body))
    }

    pub fn holds_a_slot(self, id: UnitId) -> bool {
        self.roles(id).into_iter().any(is_a_slot)
    }

    /// Whether a unit is a guard or a soldier who is hostile, bleeding, or out with his squad.
    pub fn is_in_the_fight(self, body: &Body) -> bool {
        let kind = self.book.rules.kind(body.kind);
        let is_engaged = body.alert == Alert::Hostile
            || body.dies_at.is_some()
            || self.world.squad_of(body.id).is_some();
        kind.can_fight() && !kind.is(Trait::Infiltrator) && is_engaged
    }

    /// A name that ends in a number is told from the others by its last digit.
    fn initial(self, id: UnitId) -> char {
        let name = &self.world.unit(id).name;
        let digit = name.chars().last().filter(char::is_ascii_digit);
        let first = name.chars().next().filter(char::is_ascii_graphic);
        digit.or(first).unwrap_or(' ')
    }

    pub fn badge(self, body: &Body) -> Badge {
        let kind = self.book.rules.kind(body.kind);
        let fights = self.is_in_the_fight(body);
        let letter = match self.main_role(body) {
            _ if fights && self.is_own(body.side) => '@',
            Some(role) => role.badge,
            None if body.side == Side::Blue && kind.name == "guard" => '@',
            None => kind.glyph,
        };
        // What matters about a shield bearer is which way he faces.
        let initial = match kind.is(Trait::Shield) && body.active() {
            true => super::marks::arrow(body.facing),
            false => self.initial(body.id),
        };
        let plain = |glyphs, ink| Badge {
            glyphs,
            ink,
            tint: None,
        };
        let ink = Ink::side(body.side);
        match body.condition {
            Condition::Active if fights && self.holds_a_slot(body.id) => Badge {
                glyphs: [letter, initial],
                ink: Ink::OnSlot,
                tint: Some(Tint::slot(body.side)),
            },
            Condition::Active if fights || kind.is(Trait::Revivable) => {
                plain([letter, initial], ink)
            }
            Condition::Active if body.side == Side::Blue && !kind.can_fight() => {
                plain([letter, ' '], ink)
            }
            Condition::Active if self.world.profile(&self.book.rules, body).is_blind() => {
                plain([letter, 'z'], ink)
            }
            Condition::Active if body.alert == Alert::Hostile => plain([letter, '!'], ink),
            Condition::Active if !body.alert.is_at_ease() => plain([letter, '?'], ink),
            Condition::Active => plain([letter, super::marks::arrow(body.facing)], ink),
            Condition::Stunned(_) => plain(['*', initial], ink),
            Condition::Asleep(_) => plain([kind.glyph, 'z'], Ink::Dim),
            Condition::Wounded if self.is_own(body.side) => plain(['x', initial], ink),
            Condition::Wounded => plain(['x', initial], Ink::Dim),
            Condition::Dead | Condition::Gone => plain(['x', ' '], Ink::Faint),
        }
    }
}

fn is_a_slot(role: &Role) -> bool {
    role.permit == Some(Permit::Attack)
}

/// Returns a unit's name. Unknown units are called "someone", because a unit's AI may refer to a unit that a debugger
/// what-if has not placed yet.
pub(crate) fn name(world: &World, id: UnitId) -> &str {
    world
        .units
        .get(id.index())
        .map_or("someone", |unit| &unit.name)
}

pub(super) fn named(world: &World, id: UnitId) -> Line<'static> {
    world
        .units
        .get(id.index())
        .map_or(Ink::Text, |unit| Ink::side(unit.body.side))
        .of(name(world, id))
}
