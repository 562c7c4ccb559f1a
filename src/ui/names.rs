//! Display names for units. In a fight a guard is identified by a badge, made of his job letter and his number. The
//! map, the side panel and the log all use the same badge.

use super::text::LineExt;
use super::theme::{Ink, Tint};
use crate::ai::Rulebook;
use crate::ai::script::Role;
use crate::game::Game;
use crate::protocol::{Alert, Body, Condition, Side, UnitId};
use crate::rules::{Permit, Trait};
use crate::world::World;
use ratatui::text::Line;

/// A letter for a unit's job, and its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Badge {
    pub letter: char,
    pub number: u32,
    pub ink: Ink,
    /// The background that highlights the holder of an attacker slot.
    pub tint: Option<Tint>,
}

impl Badge {
    pub fn text(self) -> String {
        format!("{}{}", self.letter, self.number)
    }

    pub fn line(self) -> Line<'static> {
        let line = self.ink.of(self.text());
        match self.tint {
            Some(tint) => line.tinted(tint),
            None => line,
        }
    }
}

/// Names units, in full or by their badges.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub world: &'a World,
    pub book: &'a Rulebook,
    uses_badges: bool,
    /// Whether fallen units keep their ordinary letter instead of the fallen marker, for sentences that describe how
    /// they fell.
    hides_falls: bool,
    /// The viewer's side. Its units are all shown as `@`, whatever their jobs.
    own: Option<Side>,
}

impl<'a> Names<'a> {
    pub fn full(game: &'a Game) -> Self {
        Self::short(game.world(), &game.content.book, None).in_full()
    }

    pub fn short(world: &'a World, book: &'a Rulebook, own: Option<Side>) -> Self {
        Self {
            world,
            book,
            uses_badges: true,
            hides_falls: false,
            own,
        }
    }

    pub fn in_full(self) -> Self {
        Self {
            uses_badges: false,
            ..self
        }
    }

    pub fn before_any_fall(self) -> Self {
        Self {
            hides_falls: true,
            ..self
        }
    }

    /// Returns the badge letter for a unit that has no job.
    fn plain_letter(self, body: &Body) -> char {
        if self.is_own(body.side) || body.side == Side::Blue && body.kind == "guard" {
            '@'
        } else {
            self.book.rules.kind(body.kind).glyph
        }
    }

    pub fn is_own(self, side: Side) -> bool {
        self.own == Some(side)
    }

    /// Returns a unit's badge or name. Unknown units are called "someone", because a unit's AI may refer to a unit that
    /// a debugger what-if has not placed yet.
    pub fn line(self, id: UnitId) -> Line<'static> {
        let Some(unit) = self.world.units.get(id.index()) else {
            return Ink::Text.of("someone");
        };
        match self.badge(&unit.body) {
            Some(badge) if self.hides_falls && !unit.body.active() => Badge {
                letter: self.plain_letter(&unit.body),
                ..badge
            }
            .line(),
            Some(badge) => badge.line(),
            None => Ink::side(unit.body.side).of(&unit.name),
        }
    }

    pub fn text(self, id: UnitId) -> String {
        self.line(id).to_string()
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

    pub fn holds_a_slot(self, id: UnitId) -> bool {
        self.roles(id).into_iter().any(is_a_slot)
    }

    /// Returns a unit's badge. Operatives have none because they go by name, and nor do units that are not in the
    /// fight.
    pub fn badge(self, body: &Body) -> Option<Badge> {
        let kind = self.book.rules.kind(body.kind);
        let fights = kind.can_fight() && !kind.is(Trait::Infiltrator);
        let in_the_fight = body.alert == Alert::Hostile
            || body.dies_at.is_some()
            || self.world.squad_of(body.id).is_some();
        if !self.uses_badges || !fights || !in_the_fight {
            return None;
        }
        let plain = |letter, ink| Badge {
            letter,
            number: body.id.0,
            ink,
            tint: None,
        };
        Some(match body.condition {
            Condition::Active => self.job_badge(body),
            Condition::Stunned(_) => plain('*', Ink::Glass),
            Condition::Wounded => plain('x', Ink::side(body.side)),
            Condition::Dead => plain('x', Ink::Dim),
            Condition::Asleep(_) | Condition::Gone => return None,
        })
    }

    /// A unit keeps one letter for as long as he keeps his role. An attack slot only adds a highlight.
    fn job_badge(self, body: &Body) -> Badge {
        let roles = self.roles(body.id);
        let job = roles
            .into_iter()
            .find(|role| !role.catch_all && !is_a_slot(role));
        let letter = match job {
            _ if self.is_own(body.side) => '@',
            Some(role) => role.badge,
            None => self.plain_letter(body),
        };
        let (ink, tint) = match (body.side, self.holds_a_slot(body.id)) {
            (Side::Blue, true) => (Ink::Strong, Some(Tint::BlueSlot)),
            (Side::Blue, false) => (Ink::Blue, None),
            (_, true) => (Ink::Strong, Some(Tint::RedSlot)),
            (_, false) => (job_ink(letter), None),
        };
        Badge {
            letter,
            number: body.id.0,
            ink,
            tint,
        }
    }
}

fn is_a_slot(role: &Role) -> bool {
    role.permit == Some(Permit::Attack)
}

/// Returns the colour for a job letter. Red signals damage, so jobs that deal none this tick get other colours.
pub(super) fn job_ink(letter: char) -> Ink {
    match letter {
        '+' => Ink::Good,
        'F' => Ink::Search,
        'G' => Ink::Warn,
        _ => Ink::Red,
    }
}
