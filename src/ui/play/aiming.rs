//! The cursor: examining, targeting, and picking a place to go.

use super::travel::Trip;
use super::{Focus, Play};
use crate::game::setup::capitalised;
use crate::grid::{Pos, Tile};
use crate::protocol::{Action, Body, Order, Refusal, UnitId};
use crate::rules::Item;
use crate::ui::app::{Context, Next};
use crate::ui::board::Board;
use crate::ui::keys::Act;
use crate::ui::text::{Joined, LineExt};
use crate::ui::theme::{Ink, Tint};
use crate::ui::widgets::cycled;
use crate::ui::words::{self, named};
use ratatui::text::Line;

pub(super) const ACTS: &[Act] = {
    use Act::*;
    &[
        Confirm, Cancel, Next, Previous, Fire, Gadget, Pebble, Travel, Examine, Zoom, Help, Quit,
        Up, Down, Left, Right, FarUp, FarDown, FarLeft, FarRight,
    ]
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Examine,
    Travel,
    Fire,
    Throw(Item),
    Send(Vec<UnitId>),
    Stalk(Vec<UnitId>),
}

#[derive(Clone)]
pub(super) struct Cursor {
    pub purpose: Purpose,
    pub at: Pos,
}

impl Play {
    fn stranger_at(&self, at: Pos) -> Option<Body> {
        self.fog().strangers().find(|body| body.at == at).copied()
    }

    /// What confirming would do.
    fn aimed_action(&self, cursor: &Cursor) -> Result<Action, Refusal> {
        let action = match (&cursor.purpose, self.stranger_at(cursor.at)) {
            (Purpose::Fire, Some(it)) => Action::Shoot(it.id),
            (Purpose::Fire, None) => Action::ShootLamp(cursor.at),
            (&Purpose::Throw(item), _) => Action::Throw(item, cursor.at),
            _ => return Err(Refusal::NoTarget),
        };
        self.game().check(self.steered, action).map(|()| action)
    }

    /// The places worth a stop of the cursor, best first.
    fn candidates(&self, purpose: &Purpose) -> Vec<Pos> {
        let (fog, me) = (self.fog(), self.me());
        let works = |at: &Pos| {
            self.aimed_action(&Cursor {
                purpose: purpose.clone(),
                at: *at,
            })
            .is_ok()
        };
        let mut enemies: Vec<&Body> = fog.strangers().collect();
        enemies.sort_by_key(|it| {
            let shots = it.health * 2 / fog.world.shot_damage(fog.rules, &me, it).max(1);
            let urgency = (
                !fog.rules.kind(it.kind).can_fight(),
                it.chore.is_none() && it.aim.is_none(),
                shots,
            );
            (
                (*purpose == Purpose::Fire).then(|| (!works(&it.at), urgency)),
                me.at.distance_squared(it.at),
            )
        });
        let enemies = enemies.into_iter().map(|it| it.at);
        let sights = self
            .goal()
            .into_iter()
            .chain(self.journal.finds.iter().map(|it| it.0))
            .chain(fog.world.mission.exits.clone());
        match purpose {
            Purpose::Examine => enemies.chain(sights).collect(),
            Purpose::Travel | Purpose::Send(_) => sights.collect(),
            Purpose::Stalk(_) => enemies.collect(),
            Purpose::Fire => enemies
                .chain(
                    me.at
                        .square(9)
                        .filter(|&at| fog.chart.tile(at) == Tile::Lamp)
                        .filter(works),
                )
                .collect(),
            Purpose::Throw(Item::Wedge | Item::Breach) => {
                me.at.neighbours().into_iter().filter(works).collect()
            }
            Purpose::Throw(Item::Dart | Item::Frag | Item::Flash | Item::Fire) => {
                enemies.filter(works).collect()
            }
            // A lure starts where a guard would hear it, well away from both him and the thrower.
            &Purpose::Throw(item) => {
                let earshot = fog.rules.gadget(item).noise.clamp(2, 5);
                let lure = |guard: Pos| {
                    let spots = fog
                        .chart
                        .flood(guard, earshot, |at| !fog.chart.tile(at).is_door())
                        .into_iter()
                        .map(|(at, _)| at);
                    spots
                        .filter(works)
                        .max_by_key(|at| 2 * at.distance(guard) + 3 * at.distance(me.at))
                };
                enemies.filter_map(lure).collect()
            }
        }
    }

    pub(super) fn start_aiming(&mut self, purpose: Purpose) {
        let first = self.candidates(&purpose).first().copied();
        match (&purpose, first) {
            (Purpose::Fire, _) if self.me().rounds == 0 => self.refuse(Refusal::Empty),
            (Purpose::Fire | Purpose::Stalk(_), None) => {
                self.remark = Some(Ink::Warn.of("No target is in view."))
            }
            (Purpose::Travel | Purpose::Send(_), _) => self.aim_at(purpose, self.me().at),
            (Purpose::Examine, Some(at)) if self.stranger_at(at).is_none() => {
                self.aim_at(purpose, self.me().at)
            }
            _ => self.aim_at(purpose, first.unwrap_or(self.me().at)),
        }
    }

    pub(super) fn aim_at(&mut self, purpose: Purpose, at: Pos) {
        self.focus = Focus::Aiming(Cursor {
            purpose,
            at: self.fog().chart.clamp(at),
        });
    }

    pub(super) fn aim(&mut self, act: Act, cx: &mut Context) -> Next {
        let Focus::Aiming(cursor) = &self.focus else {
            return Next::Stay;
        };
        let Cursor { purpose, at } = cursor.clone();
        match (act, &purpose) {
            (Act::Cancel | Act::Quit, _) | (Act::Examine | Act::Confirm, Purpose::Examine) => {
                self.focus = Focus::Steering
            }
            (Act::Zoom, _) => self.camera.zoomed_out ^= true,
            (Act::Travel, Purpose::Examine | Purpose::Travel) => {
                self.set_out(Some(Trip::To(at)), cx)
            }
            (Act::Confirm, _)
            | (Act::Fire, Purpose::Fire)
            | (Act::Gadget | Act::Pebble, Purpose::Throw(_)) => {
                self.confirm(Cursor { purpose, at }, cx);
            }
            (Act::Next | Act::Previous, _) => {
                let next = cycled(
                    &self.candidates(&purpose),
                    Some(&at),
                    if act == Act::Next { 1 } else { -1 },
                );
                self.aim_at(purpose, next.unwrap_or(at));
            }
            _ => self.aim_at(
                purpose,
                act.heading()
                    .map_or(at, |(dir, far)| at + dir.offset() * if far { 5 } else { 1 }),
            ),
        }
        Next::Stay
    }

    /// The first click shows the preview, and a second on the same tile confirms.
    pub(super) fn click_while_aiming(&mut self, at: Pos, cx: &mut Context) {
        let Focus::Aiming(cursor) = &mut self.focus else {
            return;
        };
        if std::mem::replace(&mut cursor.at, at) == at {
            self.aim(Act::Confirm, cx);
        }
    }

    fn confirm(&mut self, cursor: Cursor, cx: &mut Context) {
        let place = self.fog().chart.reachable_near(cursor.at, self.me().at);
        match (
            &cursor.purpose,
            self.aimed_action(&cursor),
            self.stranger_at(cursor.at),
            place,
        ) {
            (Purpose::Travel, ..) => return self.set_out(Some(Trip::To(cursor.at)), cx),
            (Purpose::Send(units), .., Some(place)) => self.give_order(units, Order::GoTo(place)),
            (Purpose::Stalk(units), _, Some(it), _) => self.give_order(units, Order::Stalk(it.id)),
            (_, Ok(action), ..) => {
                self.focus = Focus::Steering;
                return self.perform(action, cx);
            }
            _ => return,
        }
        self.focus = Focus::Steering;
    }

    /// Paints what confirming would do, and says it.
    pub(super) fn preview(&self, cursor: &Cursor, board: &mut Board) -> Vec<Line<'static>> {
        let (fog, me) = (self.fog(), self.me());
        let (world, rules) = (fog.world, fog.rules);
        let action = match (&cursor.purpose, self.aimed_action(cursor)) {
            (Purpose::Examine, _) => return self.examine(cursor.at, board),
            (Purpose::Send(_), _) => {
                return vec![Ink::Title.of("Send them where? They sneak there, then hold.")];
            }
            (Purpose::Stalk(_), _) => {
                return vec![
                    Ink::Title.of("Which guard? They creep up on him and wait for your mark."),
                ];
            }
            (Purpose::Travel, _) => {
                let Some(route) = self.route_to(cursor.at) else {
                    return vec![Ink::Warn.of("There is no way there.")];
                };
                route
                    .iter()
                    .for_each(|&at| board.shade(at, "•", Ink::Good, Tint::Path));
                return vec![Ink::Title.of(format!("Go where? {} steps.", route.len()))];
            }
            (purpose, Err(refusal)) => {
                let about = match purpose {
                    Purpose::Throw(item) => {
                        format!(
                            "It reaches {}. {}",
                            rules.gadget(*item).reach,
                            rules.gadget(*item).about
                        )
                    }
                    _ => format!(
                        "Your gun reaches {} tiles, along a clear line.",
                        rules.kind(me.kind).range()
                    ),
                };
                return vec![
                    words::refusal(refusal)
                        .and(Ink::Text.of(" "))
                        .and(Ink::Dim.of(about)),
                ];
            }
            (_, Ok(action)) => action,
        };
        let mut said = match action {
            Action::Shoot(it) => {
                let (target, damage) = (
                    world.body(it),
                    world.shot_damage(rules, &me, world.body(it)),
                );
                let fate = if damage >= target.health {
                    ": a kill"
                } else {
                    ""
                };
                Ink::Title
                    .of("Fire at ")
                    .and(named(world, it))
                    .and(Ink::Title.of(format!(" for {damage} of his {}{fate}. ", target.health)))
            }
            Action::Throw(item, at) => {
                let gadget = rules.gadget(item);
                board.blast(&fog, item, at);
                let caught = |it: &&Body| {
                    item.is_dangerous()
                        && it.standing()
                        && fog.chart.bursts_onto(at, gadget.radius, it.at)
                };
                let harm = |it: &Body| match world.blast_damage(rules, item, at, it.at) {
                    0 => named(world, it.id).and(Ink::Bad.of(" is stunned. ")),
                    damage => named(world, it.id).and(Ink::Bad.of(format!(" takes {damage}. "))),
                };
                let victims: Line<'static> = world
                    .bodies()
                    .filter(caught)
                    .filter(|it| fog.shows(it))
                    .map(harm)
                    .joined();
                Ink::Title
                    .of(format!("{}. ", capitalised(&gadget.title)))
                    .and(victims)
                    .and(Ink::Dim.of(format!("{} ", gadget.about)))
            }
            _ => Ink::Title.of("Shoot out the lamp. "),
        };
        board.line(me.at, cursor.at, Ink::Blue);
        if let Some((source, loudness)) = self.noise_of(action) {
            board.noise(fog.chart, source, loudness);
            let noise = crate::grid::Noise::new(source, loudness);
            let hearers = fog
                .strangers()
                .filter(|it| noise.level(fog.chart, it.at).is_some())
                .count();
            said = said.and(Ink::Glass.of(format!(
                "Heard as far as the ring (≈), and by {hearers} in view."
            )));
        }
        vec![said]
    }
}
