//! The panel's rows for the player's own units.

use super::SidePanel;
use crate::grid::Tile;
use crate::protocol::{Action, Alert, Body, Chore, Mode, Order, Side, Task};
use crate::ui::text::{LineExt, health_meter};
use crate::ui::theme::Ink;
use crate::ui::words;
use crate::world::KEYCARD;
use ratatui::text::Line;

/// The most of the player's units that are listed.
const MOST_LISTED: usize = 6;
/// A panel taller than this lists the steered operative's gadgets.
const CRAMPED_HEIGHT: u16 = 26;
/// Health at or below this value is drawn in the warning colour.
const LOW_HEALTH: i32 = 2;
const NAME_WIDTH: u16 = 6;
const HEALTH_CELLS: i32 = 10;

impl SidePanel<'_> {
    /// Lists the crew members nearest to the steered operative, followed by her own state.
    pub(super) fn crew(&self) -> Vec<Line<'static>> {
        let me = self.mission.me();
        let is_a_skirmish = self.fog.world.mode == Mode::Skirmish;
        let is_listed = |it: &&Body| {
            let is_lost = is_a_skirmish && !it.standing() && it.dies_at.is_none();
            it.side == Side::Blue && self.mission.game().mind(it.id).is_some() && !is_lost
        };
        let mut crew: Vec<&Body> = self.fog.world.bodies().filter(is_listed).collect();
        crew.sort_by_cached_key(|it| (!it.standing(), it.at.distance_squared(me.at)));
        crew.truncate(MOST_LISTED);
        crew.sort_by_key(|it| it.id);

        let mut rows = Vec::new();
        for body in crew {
            let (vitals, doing) = (self.vitals(body), self.doing(body));
            if vitals.columns() + doing.columns() <= self.area.width {
                rows.push(vitals.and(doing));
            } else {
                rows.push(vitals);
                rows.extend(Ink::Text.of("   ").and(doing).wrapped(self.area.width));
            }
        }
        rows.extend(self.situation(&me).wrapped(self.area.width));
        if self.area.height > CRAMPED_HEIGHT {
            let kit = words::kit(&me.pouch, self.fog.rules);
            rows.extend(Ink::Dim.of(format!(" {kit}")).wrapped(self.area.width));
        }
        rows
    }

    /// A unit's name and health, with what the coming tick will cost her.
    fn vitals(&self, body: &Body) -> Line<'static> {
        let pointer = if body.id == self.mission.steered {
            "▸"
        } else {
            " "
        };
        let full = self.fog.rules.kind(body.kind).health;
        let ink = if body.health <= LOW_HEALTH {
            Ink::Warn
        } else {
            Ink::Good
        };
        let loss = match self.mission.shows_forecast() {
            true => self.mission.forecast.outcome.damage_to(body.id),
            false => 0,
        };
        let name = self.fog.names().line(body.id).and(Ink::Text.of(" "));
        let health = health_meter(ink, body.health, loss, full, full.min(HEALTH_CELLS));
        Ink::Strong
            .of(pointer)
            .and(name)
            .padded(NAME_WIDTH)
            .and(health.padded(HEALTH_CELLS as u16 + 1))
    }

    /// What a crew member will do. What the player chose is bright, and what she does by herself is not.
    fn doing(&self, body: &Body) -> Line<'static> {
        let mission = self.mission;
        let names = self.fog.names();
        let order = mission.order_of(body.id);
        if !body.active() {
            words::doing(names, mission.game(), body, None)
        } else if let Some(action) = mission.plan.choice_of(body.id) {
            Ink::Title.of(words::action(names, body, action))
        } else if mission.shows_forecast() {
            match (order, mission.forecast.command(body.id).action) {
                (Order::FireAt(it), Action::Shoot(target)) if it == target => {
                    Ink::Title.of(words::order(self.fog.world, order))
                }
                (Order::Do(Task::Go(_)) | Order::Withdraw | Order::Leave, _) => {
                    Ink::Title.of(words::order(self.fog.world, order))
                }
                (_, Action::Wait) if body.pinned => Ink::Warn.of("is pinned"),
                (_, action) => Ink::Dim.of(words::action(names, body, action)),
            }
        } else if let Some(dragged) = body.dragging {
            Ink::Text.of(format!("drags {}", names.text(dragged)))
        } else if body.doing(Chore::Hold) {
            Ink::Good.of("holds a switch")
        } else if body.id == mission.steered && !mission.has_an_unfinished_task() {
            let specialty = self.fog.rules.kind(body.kind).specialty.as_ref();
            specialty.map_or(Line::default(), |it| Ink::Dim.of(it.name))
        } else if let Some(&guard) = mission.journal.held_up_by.get(&body.id)
            && order != Order::Hold
            && self.fog.world.body(guard).active()
        {
            Ink::Warn.of(format!("avoids {}", names.text(guard)))
        } else if matches!(order, Order::OnTheMark(_)) {
            Ink::Warn.of(words::order(self.fog.world, order))
        } else {
            Ink::Dim.of(words::order(self.fog.world, order))
        }
    }

    /// In a fight, the steered operative's rounds and sprints. Otherwise, how well she is hidden.
    fn situation(&self, me: &Body) -> Line<'static> {
        let mut row = if self.mission.is_in_a_fight() || self.fog.world.mode == Mode::Skirmish {
            let sprints = self.fog.world.sprints_left(self.fog.rules, me);
            let ink = if me.rounds == 0 { Ink::Bad } else { Ink::Dim };
            let plural = if sprints == 1 { "" } else { "s" };
            ink.of(format!(" {}+{} rounds", me.rounds, me.spare))
                .and(Ink::Dim.of(format!(", {sprints} sprint{plural}")))
        } else {
            let mut cones = self.mission.journal.cones.iter();
            let is_watched_by_an_enemy =
                cones.any(|it| it.at == me.at && it.alert == Alert::Hostile);
            let detection = if me.alert == Alert::Hostile || is_watched_by_an_enemy {
                Ink::Bad.of("seen")
            } else if self.fog.strangers().any(|it| it.alert.is_roused()) {
                Ink::Warn.of("hunted")
            } else {
                Ink::Dim.of("unseen")
            };
            Ink::Dim
                .of(format!(" {}, ", self.visibility(me)))
                .and(detection)
        };
        if me.pinned {
            row = row.and(Ink::Warn.of(", pinned"));
        }
        if me.statuses.has(KEYCARD.into()) && !self.mission.is_in_a_fight() {
            row = row.and(Ink::Dim.of(", with the keycard"));
        }
        row
    }

    fn visibility(&self, body: &Body) -> &'static str {
        let cell = self.fog.chart.cell(body.at);
        if self.mission.is_taken_for_staff(body.at) {
            "disguised"
        } else if cell.tile() == Tile::HidingPlace {
            "hidden"
        } else if cell.lit() {
            "in the light"
        } else {
            "in the dark"
        }
    }
}
