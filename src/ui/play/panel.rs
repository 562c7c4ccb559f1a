//! The column beside the map: the crew, the enemy, and what the next tick will do.

use super::mission::Mission;
use super::obstacles::WAY_ACTS;
use super::prospects;
use super::session::Session;
use crate::game::run::MISSIONS;
use crate::grid::Tile;
use crate::protocol::Task;
use crate::protocol::{Action, Alert, Body, Chore, Mode, Order, Side};
use crate::ui::board::{FogOfWar, portrait};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::text::{LineExt, health_meter, meter};
use crate::ui::theme::Ink;
use crate::ui::{roster, words};
use crate::world::KEYCARD;
use ratatui::layout::Rect;
use ratatui::text::Line;

/// The maximum number of the player's units listed in a mission and in a skirmish.
const MAX_OPERATIVES: usize = 4;
const MAX_SOLDIERS: usize = 6;
/// A panel taller than this shows everyone's gadgets.
const CRAMPED_HEIGHT: u16 = 26;
/// Health at or below this value is drawn in the warning colour.
const LOW_HEALTH: i32 = 2;
/// The column at which the activity text starts, for an operative and for a soldier.
const OPERATIVE_INDENT: u16 = 4;
const SOLDIER_INDENT: u16 = 15;
/// The rows reserved for the forecast, including its heading, however many guards are listed.
const FORECAST_ROWS: usize = 4;

pub(super) struct SidePanel<'a> {
    session: &'a Session,
    cx: &'a Context,
    mission: &'a Mission,
    /// The world at the start of the coming tick, after roles have been assigned.
    fog: FogOfWar<'a>,
    area: Rect,
    shows_forecast: bool,
}

impl<'a> SidePanel<'a> {
    pub fn new(session: &'a Session, area: Rect, cx: &'a Context) -> Self {
        let mission = &session.mission;
        Self {
            session,
            cx,
            mission,
            fog: mission.forecast.fog(),
            area,
            shows_forecast: (mission.plan.is_on || mission.is_in_a_fight()) && !mission.is_over(),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let tick = Ink::Dim.of(format!("t{} ", self.mission.game().tick()));
        canvas.ends(self.area, &self.title(), &tick);
        let body = Rect {
            y: self.area.y + 1,
            height: self.area.height - 1,
            ..self.area
        };
        let height = usize::from(body.height);
        let crew = self.crew();
        let mut enemy = self.enemy_heading();
        let forecast = self.forecast();
        let taken = crew.len() + enemy.len() + forecast.len().min(FORECAST_ROWS);
        enemy.extend(self.strangers(height.saturating_sub(taken)));
        let has_room_for_gaps = crew.len() + enemy.len() + forecast.len() + 2 <= height;
        let mut rows = crew;
        for section in [enemy, forecast] {
            if has_room_for_gaps {
                rows.push(Line::default());
            }
            rows.extend(section);
        }
        canvas.lines(body, &rows);
    }

    fn title(&self) -> Line<'static> {
        let title = &self.mission.game().state.title;
        let Some(run) = &self.session.run else {
            return Ink::Title.of(format!(" {title}"));
        };
        // A finished mission is already counted in `debriefs`.
        let number = if self.mission.is_over() {
            run.debriefs.len()
        } else {
            run.debriefs.len() + 1
        };
        Ink::Title.of(format!(" {number}/{MISSIONS} {title}"))
    }

    /// Lists the crew members nearest to the steered operative, sorted by ID.
    fn crew(&self) -> Vec<Line<'static>> {
        let here = self.mission.me().at;
        let is_a_skirmish = self.fog.world.mode == Mode::Skirmish;
        let is_listed = |it: &&Body| {
            let is_lost = is_a_skirmish && !it.standing() && it.dies_at.is_none();
            it.side == Side::Blue && self.mission.game().mind(it.id).is_some() && !is_lost
        };
        let mut crew: Vec<&Body> = self.fog.world.bodies().filter(is_listed).collect();
        crew.sort_by_cached_key(|it| (!it.standing(), it.at.distance_squared(here)));
        crew.truncate(if is_a_skirmish {
            MAX_SOLDIERS
        } else {
            MAX_OPERATIVES
        });
        crew.sort_by_key(|it| it.id);
        let mut rows = Vec::new();
        for body in crew {
            if is_a_skirmish {
                rows.extend(self.soldier(body));
            } else {
                rows.push(self.vitals(body));
                rows.extend(
                    self.doing(body, self.area.width - OPERATIVE_INDENT)
                        .map(|doing| self.tick_mark(body, "  ✓ ", "    ").and(doing)),
                );
                rows.extend(self.kit(body));
            }
        }
        rows
    }

    fn pointer(&self, body: &Body) -> Line<'static> {
        if body.id == self.mission.steered {
            Ink::Strong.of("▸")
        } else {
            self.tick_mark(body, "✓", " ")
        }
    }

    /// Returns the marker that distinguishes an action chosen by the player from one proposed by the AI.
    fn tick_mark(&self, body: &Body, chosen: &str, proposed: &str) -> Line<'static> {
        let is_chosen = self.mission.plan.choice_of(body.id).is_some();
        Ink::Title.of(if is_chosen { chosen } else { proposed })
    }

    fn loss(&self, body: &Body) -> i32 {
        if self.shows_forecast {
            self.mission.forecast.outcome.damage_to(body.id)
        } else {
            0
        }
    }

    /// Returns a soldier's row. The steered soldier gets a second row for his ammunition, sprints and gadgets.
    fn soldier(&self, body: &Body) -> Vec<Line<'static>> {
        let doing = self
            .doing(body, self.area.width - SOLDIER_INDENT)
            .unwrap_or_default();
        let mut rows = vec![self.pointer(body).and(roster::member(
            self.fog.names(),
            body,
            self.loss(body),
            doing,
        ))];
        if body.id == self.mission.steered {
            let kit = Ink::Floor.of(words::kit(&body.pouch, self.fog.rules));
            let left = self.rounds_and_breath(body).and(Ink::Text.of(" ")).and(kit);
            rows.push(Ink::Text.of("    ").and(left));
        }
        rows
    }

    /// An operative's name, health, rounds and sprints.
    fn vitals(&self, body: &Body) -> Line<'static> {
        let full = self.fog.rules.kind(body.kind).health;
        let ink = if body.health <= LOW_HEALTH {
            Ink::Warn
        } else {
            Ink::Good
        };
        let pointer = if body.id == self.mission.steered {
            "▸"
        } else {
            " "
        };
        Ink::Strong
            .of(pointer)
            .and(portrait(self.fog.world, self.fog.rules, body))
            .and(Ink::Text.of(" "))
            .padded(9)
            .and(health_meter(
                ink,
                body.health,
                self.loss(body),
                full,
                full.min(8),
            ))
            .and(self.rounds_and_breath(body))
    }

    fn rounds_and_breath(&self, body: &Body) -> Line<'static> {
        let mut row = Line::default();
        if self.fog.rules.kind(body.kind).gun.is_some() {
            let ink = if body.rounds == 0 {
                Ink::Bad
            } else {
                Ink::Text
            };
            row = ink.of(format!(" {}+{}", body.rounds, body.spare));
        }
        let sprints = self.fog.world.sprints_left(self.fog.rules, body).min(3);
        row.and(Ink::Glass.of(format!(" {}", "»".repeat(sprints as usize))))
    }

    /// Describes what a crew member is doing, for a space of `room` columns. Outside a fight, a steered operative who
    /// has no specialty gets no row.
    fn doing(&self, body: &Body, room: u16) -> Option<Line<'static>> {
        let mission = self.mission;
        let names = self.fog.names();
        let is_steered = body.id == mission.steered;
        let mut row = if !body.active() {
            words::doing(names, mission.game(), body, None)
        } else if let Some(action) = mission.plan.choice_of(body.id) {
            Ink::Title.of(words::action(names, body, action))
        } else if self.shows_forecast {
            let order = mission.order_of(body.id);
            let action = mission.forecast.command(body.id).action;
            match (order, action) {
                (Order::FireAt(it), Action::Shoot(target)) if it == target => {
                    Ink::Title.of(format!("keeps firing at {}", names.text(it)))
                }
                (Order::Do(Task::Go(_)) | Order::Withdraw | Order::Leave, _) => {
                    Ink::Title.of(words::order(self.fog.world, order))
                }
                _ => Ink::Text.of(words::action(names, body, action)),
            }
        } else if let Some(dragged) = body.dragging {
            Ink::Text.of(format!("dragging {}", names.text(dragged)))
        } else if body.doing(Chore::Hold) {
            Ink::Good.of("holds the switch")
        } else if let Some(&guard) = mission
            .journal
            .held_up_by
            .get(&body.id)
            .filter(|_| !is_steered)
        {
            Ink::Warn.of(format!("held up by {}", names.text(guard)))
        } else if !is_steered {
            let order = mission.order_of(body.id);
            let specialty = self
                .fog
                .rules
                .kind(body.kind)
                .specialty
                .as_ref()
                .filter(|_| matches!(order, Order::Follow | Order::Hold));
            let ink = if matches!(order, Order::OnTheMark(_)) {
                Ink::Warn
            } else {
                Ink::Dim
            };
            ink.of(
                specialty.map_or(String::new(), |it| format!("{}, ", it.name))
                    + &words::order(self.fog.world, order),
            )
        } else if let Some(specialty) = &self.fog.rules.kind(body.kind).specialty {
            Ink::Text.of(format!("{}, {}", specialty.name, self.visibility(body)))
        } else {
            return None;
        };
        if body.pinned {
            let in_full = Ink::Warn.of("pinned, ").and(row.clone());
            row = if in_full.columns() <= room {
                in_full
            } else {
                Ink::Warn.of("▒ ").and(row)
            };
        }
        Some(row)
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

    fn kit(&self, body: &Body) -> Vec<Line<'static>> {
        let card = if body.statuses.has(KEYCARD.into()) {
            "keycard "
        } else {
            ""
        };
        let kit = format!("{card}{}", words::kit(&body.pouch, self.fog.rules));
        let roomy = self.area.height > CRAMPED_HEIGHT;
        let is_wanted = roomy || body.id == self.mission.steered && !self.shows_forecast;
        if kit.is_empty() || !is_wanted {
            return Vec::new();
        }
        let mut rows = Ink::Floor.of(format!("    {kit}")).wrapped(self.area.width);
        rows.truncate(if roomy { 3 } else { 2 });
        rows
    }

    /// In a fight, shows the enemy's plan and attackers. Otherwise shows whether the crew has been detected, and the
    /// attacker count.
    fn enemy_heading(&self) -> Vec<Line<'static>> {
        let attackers = Ink::Text
            .of(" ")
            .and(roster::attackers(&self.fog, Side::Red));
        let plan = roster::plan(
            &self.fog,
            &self.mission.forecast.poised,
            Side::Red,
            self.area.width,
        );
        if self.mission.is_in_a_fight() {
            return plan.into_iter().chain([attackers]).collect();
        }
        let status = if self.fog.world.mode == Mode::Skirmish {
            Ink::Dim.of("unseen")
        } else if self.mission.me().alert == Alert::Hostile {
            Ink::Bad.of("SEEN")
        } else if self.fog.strangers().any(|it| it.alert.is_roused()) {
            Ink::Search.of("hunted")
        } else {
            Ink::Good.of("unseen")
        };
        let mut rows = vec![
            Ink::Text
                .of(" Crew ")
                .and(status)
                .and(Ink::Text.of("."))
                .and(attackers),
        ];
        rows.extend(plan);
        rows
    }

    /// Lists the visible units of other sides in at most `room` rows, sorted by threat and then by distance.
    fn strangers(&self, room: usize) -> Vec<Line<'static>> {
        let here = self.mission.me().at;
        let names = self.fog.names();
        let is_listed = |it: &&Body| {
            it.side != Side::Blue
                && (it.standing() || it.dies_at.is_some() || it.wakes_by_itself())
                && self.fog.shows(it)
        };
        let mut strangers: Vec<&Body> = self.fog.world.bodies().filter(is_listed).collect();
        strangers.sort_by_cached_key(|it| {
            let in_the_fight = it.standing() && names.badge(it).is_some();
            (
                it.aim.is_none(),
                !names.holds_a_slot(it.id),
                !in_the_fight,
                !it.standing(),
                it.at.distance_squared(here),
            )
        });
        let mut rows = Vec::new();
        for (index, body) in strangers.iter().enumerate() {
            let entry = self.unit_rows(body);
            let left = strangers.len() - index;
            let row_for_the_rest = if left > 1 { 1 } else { 0 };
            if rows.len() + entry.len() + row_for_the_rest > room {
                rows.push(Ink::Dim.of(format!(" and {left} more in view")));
                break;
            }
            rows.extend(entry);
        }
        rows
    }

    /// Returns the rows for one unit of another side. A guard with a badge gets one row. Any other unit gets a row for
    /// its name and state, and another for its next move.
    fn unit_rows(&self, body: &Body) -> Vec<Line<'static>> {
        let names = self.fog.names();
        let forecast = &self.mission.forecast;
        let command = forecast.command(body.id);
        if names.badge(body).is_some() {
            let doing = words::doing(names, &forecast.poised, body, Some(command.action));
            return vec![Ink::Text.of(" ").and(roster::member(
                names,
                body,
                self.loss(body),
                doing,
            ))];
        }
        let full = self.fog.rules.kind(body.kind).health;
        let state = if body.active() {
            Ink::alert(body.alert).of(body.alert)
        } else {
            words::state(body)
        };
        let heading = Ink::Text
            .of(" ")
            .and(portrait(self.fog.world, self.fog.rules, body))
            .and(Ink::Text.of(" "))
            .padded(12)
            .and(state);
        let next = match command.face {
            _ if self.fog.world.is_pinned_down(body.id) => "held down".into(),
            _ if let Some(tick) = body.condition.wakes_at() => {
                format!("wakes in {}", tick.saturating_sub(self.fog.world.tick))
            }
            Some(facing) if facing != body.facing && command.action == Action::Wait => {
                format!("turns {}", facing.name())
            }
            _ => words::action(names, body, command.action),
        };
        let mut marks: Vec<String> = body.statuses.names().map(words::spaced).collect();
        if self.fog.world.mission.quarry == Some(body.id) {
            marks.insert(0, "TARGET".into());
        }
        let mut detail = match marks.is_empty() {
            true => Ink::Text.of(format!("   {next} ")),
            false => Ink::Search.of(format!("   {} ", marks.join(", "))),
        };
        if body.health < full {
            detail = detail.and(meter(Ink::Red, body.health, full, full.min(5)));
        }
        vec![heading, detail]
    }

    fn forecast(&self) -> Vec<Line<'static>> {
        if !self.shows_forecast {
            return self.ways_past();
        }
        let mut rows = vec![Ink::Dim.of(" If you play this")];
        for row in prospects::consequences(&self.mission.forecast) {
            rows.push(Ink::Text.of(" ").and(row));
        }
        rows
    }

    /// Shows the next obstacle and the known ways past it.
    fn ways_past(&self) -> Vec<Line<'static>> {
        let Some(ways) = self
            .mission
            .next_obstacle()
            .filter(|_| !self.mission.is_over())
        else {
            return Vec::new();
        };
        let mut rows = vec![
            Ink::Dim
                .of(" Ways past the ")
                .and(Ink::Search.of(ways.obstacle.fitting.name())),
        ];
        for (way, act) in ways.ways.iter().zip(WAY_ACTS) {
            let row = Ink::Title
                .of(format!(" {} ", self.cx.key(act)))
                .and(Ink::Text.of(&way.text));
            rows.extend(row.wrapped(self.area.width));
        }
        rows
    }
}
