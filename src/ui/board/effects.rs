//! Brief animations of the last tick's shots, blasts and noises. They are drawn on top of the game state and do not
//! affect it, so the next key press can cancel them.

use super::Mark;
use super::{Board, FogOfWar};
use crate::grid::{Pos, line};
use crate::protocol::{Event, Sound};
use crate::toolkit::hearing::SoundField;
use crate::ui::theme::{Ink, Tint};
use std::time::Duration;

const FRAMES: i32 = 4;

/// One animation: a shot between two tiles, a blast with a radius, or a noise.
enum Effect {
    Shot(Pos, Pos),
    /// A helpful ability, such as healing or a ward. It must not look like a shot.
    Boon(Pos, Pos),
    Throw(Pos, Pos),
    Blast(Pos, i32),
    Noise(SoundField, i32),
}

impl Effect {
    fn of(event: &Event, fog: &FogOfWar) -> Option<Self> {
        match *event {
            Event::Ability {
                unit,
                ability,
                target: Some(target),
                ..
            } if !fog.rules.ability(ability).harmful && fog.witnesses(event) => Some(Self::Boon(
                fog.world.body(unit).at,
                fog.world.body(target).at,
            )),
            Event::Attack { unit, target, .. }
            | Event::Ability {
                unit,
                target: Some(target),
                ..
            } if fog.witnesses(event) => Some(Self::Shot(
                fog.world.body(unit).at,
                fog.world.body(target).at,
            )),
            Event::Throw { unit, at, .. } if fog.shows(fog.world.body(unit)) => {
                Some(Self::Throw(fog.world.body(unit).at, at))
            }
            Event::Beam { at, .. } => Some(Self::Blast(at, 1)),
            Event::Burst { ability, at, .. }
                if fog.rules.ability(ability).is_dangerous() && fog.witnesses(event) =>
            {
                Some(Self::Blast(at, fog.rules.ability(ability).radius))
            }
            Event::Noise {
                sound: Sound::Rattle | Sound::Scuffle | Sound::Banging | Sound::Gravel,
                at,
                loudness,
                ..
            } if fog.sees(at) || fog.witnesses(event) => {
                let field = SoundField::new(fog.chart, at, loudness);
                Some(Self::Noise(field, loudness))
            }
            _ => None,
        }
    }

    /// `frame` counts from 1.
    fn paint(&self, frame: i32, board: &mut Board, fog: &FogOfWar) {
        match *self {
            Self::Shot(_, to) if frame == FRAMES => board.tint(to, Tint::Blast),
            Self::Shot(from, to) => {
                let flown = from.ring(to) * frame / (FRAMES - 1);
                for at in line(from, to).take(flown as usize) {
                    board.write_on_floor(
                        at,
                        Mark::OwnAttack.stroke(from, to, board.theme),
                        Ink::Strong,
                    );
                }
            }
            Self::Boon(from, to) => {
                let flown = from.ring(to) * frame / FRAMES;
                for at in line(from, to).take(flown as usize).filter(|&at| at != to) {
                    board.write_on_floor(at, "+", Ink::Good);
                }
            }
            Self::Throw(from, to) => {
                let flown = from.ring(to) * (frame - 1) / FRAMES;
                if let Some(at) = line(from, to).nth(flown as usize) {
                    board.write_on_floor(at, "•", Ink::Strong);
                }
            }
            Self::Blast(centre, radius) => {
                let front = frame - 1;
                for at in fog.chart.burst(centre, radius.min(front)) {
                    let glyphs = if centre.ring(at) == front {
                        "▓▓"
                    } else {
                        "░░"
                    };
                    board.shade(at, glyphs, Ink::Warn, Tint::Blast);
                }
            }
            Self::Noise(ref field, loudness) => {
                let front = loudness - loudness * frame / FRAMES;
                for (at, level) in field.tiles() {
                    if level == front {
                        board.shade(
                            at,
                            Mark::Earshot.glyphs(board.theme),
                            Ink::Glass,
                            Tint::Noise,
                        );
                    }
                }
            }
        }
    }
}

/// One tick's animations and their current frame.
#[derive(Default)]
pub(in crate::ui) struct Effects {
    effects: Vec<Effect>,
    frame: i32,
}

impl Effects {
    pub const FRAME: Duration = Duration::from_millis(45);

    pub fn of(fog: &FogOfWar, events: &[Event]) -> Self {
        Self {
            effects: events
                .iter()
                .filter_map(|event| Effect::of(event, fog))
                .collect(),
            frame: 1,
        }
    }

    pub fn running(&self) -> bool {
        !self.effects.is_empty() && self.frame <= FRAMES
    }

    /// Returns the total duration of the animations.
    pub fn duration(&self) -> Duration {
        if self.effects.is_empty() {
            Duration::ZERO
        } else {
            Self::FRAME * FRAMES as u32
        }
    }

    pub fn advance(&mut self) {
        self.frame += 1;
    }

    pub fn paint(&self, board: &mut Board, fog: &FogOfWar) {
        if !self.running() {
            return;
        }
        for effect in &self.effects {
            effect.paint(self.frame, board, fog);
        }
    }
}
