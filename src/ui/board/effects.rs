//! Brief animations of the last tick's shots, blasts and noises. They are only drawn over the state, so the next key
//! simply ends them.

use super::{Board, FogOfWar, glyphs};
use crate::grid::{Pos, SoundField, line};
use crate::protocol::{Event, Sound};
use crate::ui::theme::{Ink, Tint};
use std::time::Duration;

const FRAMES: i32 = 4;

enum Effect {
    Shot(Pos, Pos),
    Blast(Pos, i32),
    Noise(SoundField, i32),
}

#[derive(Default)]
pub(in crate::ui) struct Effects {
    effects: Vec<Effect>,
    frame: i32,
}

impl Effects {
    pub const FRAME: Duration = Duration::from_millis(45);

    pub fn of(fog: &FogOfWar, events: &[Event]) -> Self {
        let at = |unit| fog.world.body(unit).at;
        let effect = |event: &Event| match *event {
            Event::Attack { unit, target, .. } if fog.witnesses(event) => {
                Some(Effect::Shot(at(unit), at(target)))
            }
            Event::Burst { item, at, .. } if item.is_dangerous() && fog.witnesses(event) => {
                Some(Effect::Blast(at, fog.rules.gadget(item).radius))
            }
            Event::Noise {
                sound: Sound::Rattle | Sound::Scuffle | Sound::Banging,
                at,
                loudness,
                ..
            } if fog.sees(at) || fog.witnesses(event) => Some(Effect::Noise(
                SoundField::new(fog.chart, at, loudness),
                loudness,
            )),
            _ => None,
        };
        Self {
            effects: events.iter().filter_map(effect).collect(),
            frame: 1,
        }
    }

    pub fn running(&self) -> bool {
        !self.effects.is_empty() && self.frame <= FRAMES
    }

    /// How long it takes in all.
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
        for effect in self.effects.iter().filter(|_| self.running()) {
            match *effect {
                Effect::Shot(_, to) if self.frame == FRAMES => board.tint(to, Tint::Blast),
                Effect::Shot(from, to) => {
                    let flown = (from.ring(to) * self.frame / (FRAMES - 1)) as usize;
                    line(from, to)
                        .take(flown)
                        .for_each(|at| board.mark(at, glyphs::stroke(from, to), Ink::Strong));
                }
                Effect::Blast(centre, radius) => {
                    for at in fog.chart.burst(centre, radius.min(self.frame - 1)) {
                        board.shade(
                            at,
                            if centre.ring(at) == self.frame - 1 {
                                "▓▓"
                            } else {
                                "░░"
                            },
                            Ink::Warn,
                            Tint::Blast,
                        );
                    }
                }
                Effect::Noise(ref field, loudness) => {
                    let front = loudness - loudness * self.frame / FRAMES;
                    let ring = field.tiles().filter(|&(_, level)| level == front);
                    ring.for_each(|(at, _)| {
                        board.shade(at, glyphs::NOISE, Ink::Glass, Tint::Noise)
                    });
                }
            }
        }
    }
}
