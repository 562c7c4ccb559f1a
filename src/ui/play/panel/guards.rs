//! The panel's rows for the other side: the squad's plan, its attack slots, and each guard in view.

use super::SidePanel;
use crate::protocol::{Action, Body, Side};
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::{roster, words};
use ratatui::text::Line;

/// How long after a squad has left the panel says that it is on its way. The crew is not told when it stands down.
const MARCH_TICKS: u32 = 40;
/// How long a healer or a grenadier who has gone out of sight stays in the list.
const REMEMBERED_TICKS: u32 = 30;

impl SidePanel<'_> {
    /// The squad's plan, or else what the crew has heard of it on the radio.
    pub(super) fn squad_news(&self) -> Vec<Line<'static>> {
        let (world, width) = (self.fog.world, self.area.width);
        let plan = roster::plan(
            &self.fog,
            &self.mission.forecast.poised,
            Side::Red,
            None,
            width,
        );
        let call = world
            .security
            .response
            .filter(|call| world.tick < call.due + MARCH_TICKS);
        let Some(call) = call.filter(|_| {
            plan.is_empty() && !self.mission.is_in_a_fight() && !self.mission.is_over()
        }) else {
            return plan;
        };
        let from = words::bearing(self.mission.me().at, call.entrance);
        Ink::Red
            .of(match call.due.checked_sub(world.tick) {
                Some(ticks @ 1..) => {
                    format!(" A squad, {from}, sets out in {}.", words::ticks(ticks))
                }
                _ => format!(" A squad has set out, from {from}."),
            })
            .wrapped(width)
    }

    /// Lists the units of other sides that are in view, in at most `room` rows. If they do not all fit, the most
    /// dangerous are kept. A unit keeps his place in the list from tick to tick.
    pub(super) fn guards(&self, room: usize) -> Vec<Line<'static>> {
        let names = self.fog.names();
        let in_a_fight = self.mission.is_in_a_fight();
        let is_listed = |it: &&Body| {
            let is_a_fixture = it.side == Side::Red && !self.fog.rules.kind(it.kind).can_fight();
            let matters =
                it.standing() || it.dies_at.is_some() || it.wakes_by_itself() && !in_a_fight;
            it.side != Side::Blue
                && matters
                && !(is_a_fixture && (in_a_fight || it.alert.is_at_ease()))
                && self.fog.shows(it)
        };
        let here = self.mission.me().at;
        let mut listed: Vec<&Body> = self.fog.world.bodies().filter(is_listed).collect();
        listed.sort_by_cached_key(|it| {
            let is_notable = names.holds_a_slot(it.id) || names.main_role(it).is_some();
            (
                !roster::is_urgent(it),
                !is_notable,
                !names.is_in_the_fight(it),
                !it.standing(),
                it.at.distance_squared(here),
            )
        });

        let mut rows = Vec::new();
        if in_a_fight {
            rows.push(
                Ink::Text
                    .of(" ")
                    .and(roster::attack_slots(&self.fog, Side::Red)),
            );
        }
        let mut entries = Vec::new();
        let mut used = rows.len();
        for (index, body) in listed.iter().enumerate() {
            let entry = self.unit_rows(body);
            used += entry.len();
            if used + usize::from(index + 1 < listed.len()) > room {
                break;
            }
            entries.push(((!body.standing(), body.id), entry));
        }
        let left_out = listed.len() - entries.len();
        entries.sort_by_key(|&(place, _)| place);
        rows.extend(entries.into_iter().flat_map(|(_, entry)| entry));
        if left_out > 0 {
            rows.push(Ink::Dim.of(format!(" and {left_out} more in view")));
        }
        let spare = room.saturating_sub(rows.len());
        rows.extend(
            self.carriers_out_of_sight()
                .take(if in_a_fight { spare } else { 0 }),
        );
        rows
    }

    /// Lists those who were last seen in a role that carries a kit, such as the healer, and are now out of sight.
    fn carriers_out_of_sight(&self) -> impl Iterator<Item = Line<'static>> {
        let journal = &self.mission.journal;
        journal.last_seen.values().filter_map(|(body, tick)| {
            let (badge, role) = journal.last_badges[&body.id];
            let role = role.filter(|role| self.fog.rules.numbers.kits.contains_key(role))?;
            let is_missed = body.standing()
                && (tick + 1..tick + REMEMBERED_TICKS).contains(&self.mission.game().tick());
            let (badge, name) = (
                String::from_iter(badge.glyphs),
                self.fog.names().text(body.id),
            );
            is_missed.then(|| Ink::Dim.of(format!(" {badge} {name:<4}   {role}, unseen")))
        })
    }

    /// A unit's next move. One who is not in the fight has a second row if he wears or carries anything of note.
    fn unit_rows(&self, body: &Body) -> Vec<Line<'static>> {
        let names = self.fog.names();
        let forecast = &self.mission.forecast;
        let command = forecast.command(body.id);
        if names.is_in_the_fight(body) {
            let doing = words::doing(names, &forecast.poised, body, Some(command.action));
            let is_urgent = roster::is_urgent(body)
                || matches!(
                    command.action,
                    Action::Use(..)
                        | Action::Shoot(_)
                        | Action::Radio(_)
                        | Action::Suppress(_)
                        | Action::Rush(_)
                        | Action::Strike(_)
                );
            return vec![Ink::Text.of(" ").and(roster::member(
                names,
                body,
                doing,
                is_urgent,
                self.area.width - 1,
            ))];
        }
        let next = match command.face {
            _ if self.fog.world.is_pinned_down(body.id) => "is held down".into(),
            _ if let Some(tick) = body.condition.wakes_at() => {
                format!("wakes in {}", tick.saturating_sub(self.fog.world.tick))
            }
            Some(facing) if facing != body.facing && command.action == Action::Wait => {
                format!("turns {}", facing.name())
            }
            _ => words::action(names, body, command.action),
        };
        let mut notes: Vec<String> = body.statuses.names().map(words::spaced).collect();
        if self.fog.world.mission.quarry == Some(body.id) {
            notes.insert(0, "your target".into());
        }
        if body.active() && !body.alert.is_at_ease() {
            notes.insert(0, body.alert.to_string());
        }
        let mut rows = vec![
            Ink::Text
                .of(" ")
                .and(names.portrait(body))
                .and(Ink::Text.of(format!(" {next}"))),
        ];
        if !notes.is_empty() {
            rows.push(Ink::alert(body.alert).of(format!("    {}", notes.join(", "))));
        }
        rows
    }
}
