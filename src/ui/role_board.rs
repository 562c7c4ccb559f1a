//! A summary panel for one side: its plan, attack slots and squads, and what each unit is doing.

use crate::content::Content;
use crate::game::Game;
use crate::protocol::{Alert, Body, Side};
use crate::rules::capitalised;
use crate::ui::board::FogOfWar;
use crate::ui::roster;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::words;
use ratatui::text::Line;
use std::collections::BTreeMap;

/// If more of a side's units than this are visible, the panel shows counts instead of a list.
const MAX_LISTED: usize = 24;
/// The width of one entry in the head count, including the gap after it.
const COUNT_WIDTH: u16 = 14;

/// Returns a role's priority. Roles' behaviour trees run in descending order of priority.
pub(in crate::ui) fn priority(content: &Content, role: &str) -> Option<i32> {
    let mut roles = content.book.all_roles();
    roles.find(|it| it.name == role).map(|it| it.priority)
}

/// One side's board.
pub(super) struct RoleBoard<'a> {
    pub game: &'a Game,
    pub fog: &'a FogOfWar<'a>,
    pub side: Side,
    pub width: u16,
    /// A side that is too large to list is cut down to those whom this camera shows.
    pub camera: Option<crate::ui::board::Camera>,
}

impl RoleBoard<'_> {
    pub fn rows(&self, height: usize) -> Vec<Line<'static>> {
        let Self { fog, side, .. } = *self;
        let is_shown = |it: &&Body| {
            let takes_part = fog.rules.kind(it.kind).can_fight() || side == Side::Blue;
            it.side == side
                && takes_part
                && (it.standing() || it.dies_at.is_some())
                && fog.shows(it)
        };
        let mut members: Vec<&Body> = fog.world.bodies().filter(is_shown).collect();
        let mut rows = vec![self.heading(&members)];
        let camera = self.camera.filter(|_| members.len() > MAX_LISTED);
        members.retain(|it| camera.is_none_or(|camera| camera.shows(it.at, 0)));
        match self.heist_plan() {
            Some(plan) => rows.extend(plan),
            None => rows.extend(roster::plan(fog, self.game, side, camera, self.width)),
        }
        if fog.world.cap(side).is_some() && members.iter().any(|it| it.alert == Alert::Hostile) {
            rows.push(Ink::Text.of(" ").and(roster::attack_slots(fog, side)));
        }
        if members.len() > MAX_LISTED {
            rows.extend(self.head_count(&members));
            return rows;
        }
        // Group units by team, and list those who are not fighting last.
        members.sort_by_cached_key(|it| {
            let team = fog.world.squad_of(it.id).map(|squad| squad.number);
            (
                it.alert != Alert::Hostile,
                !it.standing(),
                team.is_none(),
                team,
            )
        });
        let room = height.saturating_sub(rows.len());
        let listed = if members.len() > room {
            room.saturating_sub(1)
        } else {
            members.len()
        };
        for index in 0..listed {
            rows.push(
                self.bracket(&members, index)
                    .and(self.member(members[index])),
            );
        }
        if listed < members.len() {
            rows.push(Ink::Dim.of(format!(" and {} more", members.len() - listed)));
        }
        rows
    }

    fn heading(&self, members: &[&Body]) -> Line<'static> {
        let is_known = self.fog.side.is_none_or(|own| own == self.side);
        let counted = if is_known { "standing" } else { "in view" };
        let standing = members.iter().filter(|it| it.standing()).count();
        Ink::side(self.side)
            .of(format!(" {} ", capitalised(self.side.name())))
            .and(Ink::Strong.of(&self.game.side(self.side).knowledge.doctrine))
            .and(Ink::Dim.of(format!(", {standing} {counted}")))
    }

    /// Describes the obstacle that the crew is working on, and how it plans to get past.
    fn heist_plan(&self) -> Option<Vec<Line<'static>>> {
        let world = self.fog.world;
        let squad = self.game.side(self.side);
        let is_shown = self.fog.side.is_none_or(|own| own == self.side);
        let step = squad
            .knowledge
            .board
            .notes
            .heist
            .step
            .filter(|_| is_shown)?;
        let worker = squad
            .minds
            .iter()
            .find(|mind| mind.me.assignment.job.is_some());
        let who = worker.map_or("someone", |mind| words::name(world, mind.me.body.id));
        let answer = words::answer(world, step.answer, step.obstacle, who);
        let plan = Ink::Dim
            .of(format!("At the {}: ", step.obstacle.fitting.name()))
            .and(Ink::Title.of(format!("{answer}.")));
        let rows = plan.wrapped(self.width.saturating_sub(1)).into_iter();
        Some(rows.map(|row| Ink::Text.of(" ").and(row)).collect())
    }

    /// Returns this row's part of the bracket that groups a squad's rows.
    fn bracket(&self, members: &[&Body], index: usize) -> Line<'static> {
        let team_at = |index: usize| self.fog.world.squad_of(members.get(index)?.id);
        let Some(team) = team_at(index) else {
            return Ink::Text.of(" ");
        };
        let follows_one = index.checked_sub(1).and_then(team_at) == Some(team);
        let leads_one = team_at(index + 1) == Some(team);
        Ink::Faint.of(match (follows_one, leads_one) {
            (false, true) => "╭",
            (true, true) => "│",
            (true, false) => "╰",
            (false, false) => " ",
        })
    }

    fn member(&self, body: &Body) -> Line<'static> {
        let names = self.fog.names();
        let doing = words::doing(names, self.game, body, None);
        roster::member(names, body, doing, roster::is_urgent(body), self.width - 1)
    }

    /// For a side too large to list: how many hold each role, and how many are not yet hostile.
    fn head_count(&self, members: &[&Body]) -> Vec<Line<'static>> {
        let mut counts = BTreeMap::<&str, usize>::new();
        for body in members {
            if !body.standing() {
                *counts.entry("bleeding").or_default() += 1;
                continue;
            }
            for role in &self.fog.world.unit(body.id).roles {
                *counts.entry(role).or_default() += 1;
            }
            if body.alert != Alert::Hostile {
                *counts.entry(body.alert.name()).or_default() += 1;
            }
        }
        let cells: Vec<String> = counts
            .iter()
            .map(|(what, count)| format!("{count:>3} {what:<9}"))
            .collect();
        let in_a_row = usize::from((self.width + 1) / COUNT_WIDTH).max(1);
        cells
            .chunks(in_a_row)
            .map(|row| Ink::Text.of(row.join(" ")))
            .collect()
    }
}
