//! Fog of war: a view of the game that is limited to what one side knows, or unrestricted. All drawing and narration is
//! filtered through it.

use crate::ai::Rulebook;
use crate::game::Game;
use crate::grid::{Buckets, Grid, Pos};
use crate::protocol::SquadState;
use crate::protocol::{Aim, Alert, Body, Condition, Event, Side};
use crate::rules::Rules;
use crate::toolkit::hearing::Noise;
use crate::ui::names::Names;
use crate::world::{Device, FARTHEST, World};

/// A device is noticed this many tiles beyond its radius.
const DEVICE_MARGIN: i32 = 2;

/// Determines what one side can see and hear in a world.
pub(in crate::ui) struct FogOfWar<'a> {
    pub world: &'a World,
    pub book: &'a Rulebook,
    pub rules: &'a Rules,
    /// `None` sees everything.
    pub side: Option<Side>,
    pub chart: &'a Grid,
    eyes: Buckets<&'a Body>,
}

impl<'a> FogOfWar<'a> {
    pub fn of(game: &'a Game, side: Option<Side>) -> Self {
        let mut fog = Self::new(game.world(), &game.content.book, side);
        if let Some(side) = side {
            fog.chart = game.chart(side);
        }
        fog
    }

    pub fn new(world: &'a World, book: &'a Rulebook, side: Option<Side>) -> Self {
        let members = world
            .bodies()
            .filter(|body| Some(body.side) == side && body.standing());
        let eyes = members.map(|body| (body.at, body)).collect();
        Self {
            world,
            book,
            rules: &book.rules,
            side,
            chart: &world.grid,
            eyes,
        }
    }

    pub fn names(&self) -> Names<'a> {
        Names::new(self.world, self.book, self.side)
    }

    /// Returns a copy of the world without the things that this side does not know about.
    pub fn known_world(&self) -> World {
        let mut known = self.world.clone();
        known.grid = self.chart.clone();
        known
            .devices
            .retain(|device| device.running || self.knows_of(device));
        for body in self.world.bodies() {
            if body.standing() && !self.shows(body) {
                known.apply(&Event::Vanish { unit: body.id });
            } else if let Some(to) = self.aimed_at_by(body) {
                // Copy the real tiles along his line of fire, because the side's chart may show a door there as closed.
                for at in self
                    .world
                    .grid
                    .line_between(body.at, to)
                    .chain([body.at, to])
                {
                    known.grid.set(at, self.world.grid.cell(at));
                }
            }
        }
        known
    }

    fn aimed_at_by(&self, body: &Body) -> Option<Pos> {
        match body.aim? {
            Aim::Ground(at) | Aim::Lane(at) | Aim::Throw(_, at) => Some(at),
            aim => Some(self.world.body(aim.target()?).at),
        }
    }

    fn any_eye(&self, at: Pos, range: i32, test: impl Fn(&Body) -> bool) -> bool {
        let mut any = self.side.is_none();
        self.eyes.visit(at, range, |_, eye| any = any || test(eye));
        any
    }

    pub fn sees(&self, at: Pos) -> bool {
        self.any_eye(at, FARTHEST, |eye| {
            eye.at == at || self.world.sees(self.rules, eye, at)
        })
    }

    pub fn hears(&self, at: Pos, loudness: i32) -> bool {
        let noise = Noise::new(at, loudness);
        self.any_eye(at, loudness, |ear| {
            noise.level(&self.world.grid, ear.at).is_some()
        })
    }

    pub fn shows(&self, body: &Body) -> bool {
        let perceived = || {
            self.any_eye(body.at, FARTHEST, |eye| {
                self.world.perceives(self.rules, eye, body)
            })
        };
        body.condition != Condition::Gone && (Some(body.side) == self.side || perceived())
    }

    /// Returns the visible unit on a tile, preferring a standing unit to a lying one.
    pub fn body_at(&self, at: Pos) -> Option<&'a Body> {
        self.world
            .bodies()
            .filter(|body| body.at == at && self.shows(body))
            .max_by_key(|body| body.standing())
    }

    /// Returns the visible, standing units of other sides.
    pub fn strangers(&self) -> impl Iterator<Item = &'a Body> {
        self.world
            .bodies()
            .filter(|body| Some(body.side) != self.side && body.standing() && self.shows(body))
    }

    /// Whether the side knows about a device. As in the game rules, any unit close enough to be hurt by a grenade
    /// notices it.
    pub fn knows_of(&self, device: &Device) -> bool {
        let Some(side) = self.side else {
            return true;
        };
        let reach = self.rules.ability(device.ability).radius + DEVICE_MARGIN;
        self.world.body(device.by).side == side
            || self
                .world
                .standing(side)
                .any(|it| it.at.ring(device.at) <= reach)
            || self.sees(device.at)
    }

    /// Whether the side would know of an event.
    pub fn witnesses(&self, event: &Event) -> bool {
        // A squad that is about to go in shouts its count at the top of its voice.
        let is_counting = |id| {
            self.world
                .squad_of(id)
                .is_some_and(|it| matches!(it.state, SquadState::Mustering | SquadState::Entering))
        };
        let overheard = |body: &Body| {
            self.hears(
                body.at,
                self.rules.numbers.noise.shout * (1 + i32::from(is_counting(body.id))),
            )
        };
        match (event, event.unit().map(|id| self.world.body(id))) {
            (Event::Tactic { side, .. }, _) => self.side.is_none_or(|own| own == *side),
            (&Event::Morale { side, .. }, _) => {
                self.side.is_none_or(|own| own == side)
                    || self
                        .strangers()
                        .any(|it| it.side == side && self.names().is_in_the_fight(it))
            }
            (&Event::Noise { at, loudness, .. }, _) => self.hears(at, loudness),
            (&Event::Burst { at, ability, .. }, _) => {
                self.sees(at) || self.hears(at, self.rules.ability(ability).noise)
            }
            // The operatives listen in on the guards' radio.
            (Event::Radio { .. } | Event::Power { .. }, _) | (_, None) => true,
            (
                Event::Say { .. }
                | Event::Alert {
                    to: Alert::Hostile, ..
                },
                Some(body),
            ) => self.shows(body) || overheard(body),
            (_, Some(body)) => self.shows(body) || self.sees(body.at),
        }
    }
}
