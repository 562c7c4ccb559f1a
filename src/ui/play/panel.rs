//! The top line and the side panel of a mission.

use super::mission::Mission;
use super::session::Session;
use crate::game::director::ALARM_LEVELS;
use crate::game::run::MISSIONS;
use crate::protocol::{Action, Alert, Body, Mode, Mood, Side};
use crate::ui::board::badge;
use crate::ui::canvas::Canvas;
use crate::ui::text::{LineExt, meter};
use crate::ui::theme::{Ink, Tint};
use crate::ui::watch::slots;
use crate::ui::words;
use ratatui::layout::Rect;
use ratatui::text::Line;

const HIGHEST_ALARM: i32 = 5;
const MOST_OPERATIVES: usize = 4;
/// A panel taller than this shows everyone's gadgets.
const CRAMPED_HEIGHT: u16 = 26;
/// An operative's health turns red at this or less.
const LOW_HEALTH: i32 = 2;
const ROWS_A_STRANGER: usize = 2;

pub(super) fn draw_top_line(mission: &Mission, canvas: &mut Canvas, line: Rect) {
    let world = mission.game().world();
    // The director's phase sets the mood.
    let tint = match world.mood {
        Mood::Peak => Tint::Hostile,
        Mood::Relax => Tint::Path,
        Mood::BuildUp | Mood::Fade => Tint::Bar,
    };
    canvas.fill(line, tint);
    match world.mode {
        Mode::Skirmish => canvas.line(line, &Ink::Strong.of(" Be the last side standing")),
        Mode::Mission => canvas.ends(line, &task(mission), &alarm(mission)),
    }
}

fn task(mission: &Mission) -> Line<'static> {
    let world = mission.game().world();
    let task = Ink::Strong.of(match world.mission.bearer {
        Some(bearer) => format!(" Get {} to the exit", words::name(world, bearer)),
        None if mission.journal.objective_dropped => " Pick up the objective".into(),
        None => format!(" {}", words::task(world.mission.objective)),
    });
    match mission.goal() {
        Some(goal) => task.and(Ink::Dim.of(format!(" {}", words::bearing(mission.me().at, goal)))),
        None => task,
    }
}

fn alarm(mission: &Mission) -> Line<'static> {
    let world = mission.game().world();
    let level = world.alarm.level;
    let coming = match ALARM_LEVELS.get(level as usize) {
        Some(next) => match world.ticks_to_next_alarm(mission.game().rules()) {
            Some(ticks) => Ink::Text.of(format!(" {next} in {ticks} ")),
            None => Ink::Text.of(format!(" if reported: {next} ")),
        },
        None => {
            let ticks = world.time_limit.saturating_sub(world.tick);
            Ink::Bad.of(format!(" exits seal in {ticks} "))
        }
    };
    Ink::Dim
        .of("Alarm ")
        .and(meter(Ink::Bad, level, HIGHEST_ALARM, HIGHEST_ALARM))
        .and(coming)
}

/// The column beside the map: the squad, and then the strangers in view.
pub(super) struct SidePanel<'a> {
    session: &'a Session,
    mission: &'a Mission,
    area: Rect,
}

impl<'a> SidePanel<'a> {
    pub fn new(session: &'a Session, area: Rect) -> Self {
        Self {
            session,
            mission: &session.mission,
            area,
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
        let mut rows = self.squad();
        rows.push(Line::default());
        rows.push(self.standing());
        let room = usize::from(body.height).saturating_sub(rows.len());
        rows.extend(self.strangers(room));
        canvas.lines(body, &rows);
    }

    fn title(&self) -> Line<'static> {
        let title = &self.mission.game().state.title;
        let Some(run) = &self.session.run else {
            return Ink::Title.of(format!(" {title}"));
        };
        // A mission that is over has been debriefed already.
        let number = if self.mission.is_over() {
            run.debriefs.len()
        } else {
            run.debriefs.len() + 1
        };
        Ink::Title.of(format!(" {number}/{MISSIONS} {title}"))
    }

    fn squad(&self) -> Vec<Line<'static>> {
        let game = self.mission.game();
        let here = self.mission.me().at;
        let mut squad: Vec<&Body> = game
            .world()
            .bodies()
            .filter(|it| it.side == Side::Blue && game.mind(it.id).is_some())
            .collect();
        if squad.len() > MOST_OPERATIVES {
            squad.sort_by_cached_key(|it| (!it.standing(), it.at.distance_squared(here)));
            squad.truncate(MOST_OPERATIVES);
        }
        let mut rows = Vec::new();
        for body in squad {
            rows.push(self.vitals(body));
            if let Some(doing) = self.doing(body) {
                rows.push(Ink::Text.of("    ").and(doing));
            }
            rows.extend(self.kit(body));
        }
        rows
    }

    /// An operative's name, health, rounds and sprints.
    fn vitals(&self, body: &Body) -> Line<'static> {
        let world = self.mission.game().world();
        let rules = self.mission.game().rules();
        let kind = rules.kind(body.kind);
        let pointer = if body.id == self.mission.steered {
            "▸"
        } else {
            " "
        };
        let name = Ink::Strong
            .of(pointer)
            .and(badge(world, rules, body))
            .and(Ink::Text.of(" "));
        let ink = if body.health <= LOW_HEALTH {
            Ink::Bad
        } else {
            Ink::Good
        };
        let mut row = name
            .padded(9)
            .and(meter(ink, body.health, kind.health, kind.health.min(6)));
        if kind.gun.is_some() {
            let ink = if body.rounds == 0 {
                Ink::Bad
            } else {
                Ink::Text
            };
            row = row.and(ink.of(format!(" {}+{}", body.rounds, body.spare)));
        }
        let sprints = world.sprints_left(rules, body).min(3);
        row.and(Ink::Glass.of(format!(" {}", "»".repeat(sprints as usize))))
    }

    fn doing(&self, body: &Body) -> Option<Line<'static>> {
        let game = self.mission.game();
        let planned = self
            .session
            .plan
            .as_ref()
            .and_then(|plan| plan.action_of(body.id));
        if !body.active() {
            Some(words::state(body))
        } else if let Some(action) = planned {
            Some(Ink::Title.of(words::action(game, body, action)))
        } else if let Some(dragged) = body.dragging {
            Some(Ink::Text.of(format!("dragging {}", words::name(game.world(), dragged))))
        } else if body.id != self.mission.steered {
            Some(Ink::Dim.of(words::order(game.world(), self.mission.order_of(body.id))))
        } else {
            None
        }
    }

    fn kit(&self, body: &Body) -> Vec<Line<'static>> {
        let kit = words::kit(&body.pouch, self.mission.game().rules());
        let roomy = self.area.height > CRAMPED_HEIGHT;
        if kit.is_empty() || !(roomy || body.id == self.mission.steered) {
            return Vec::new();
        }
        let mut rows = Ink::Floor.of(format!("    {kit}")).wrapped(self.area.width);
        rows.truncate(if roomy { 3 } else { 2 });
        rows
    }

    /// How many guards may attack, and whether they know of the squad.
    fn standing(&self) -> Line<'static> {
        let game = self.mission.game();
        let status = if self.mission.me().alert == Alert::Hostile {
            Ink::Bad.of("SPOTTED")
        } else if self
            .mission
            .fog()
            .strangers()
            .any(|it| it.alert.is_roused())
        {
            Ink::Search.of("hunted")
        } else {
            Ink::Good.of("unseen")
        };
        let attackers = slots(game.world(), &game.content, Side::Red);
        Ink::Text.of(" ").and(attackers).padded(16).and(status)
    }

    /// Those who are aiming, and then the nearest, in at most `room` rows.
    fn strangers(&self, room: usize) -> Vec<Line<'static>> {
        let here = self.mission.me().at;
        let mut strangers: Vec<&Body> = self.mission.fog().strangers().collect();
        strangers.sort_by_cached_key(|it| (it.aim.is_none(), it.at.distance_squared(here)));
        let mut shown = strangers.len();
        if shown * ROWS_A_STRANGER > room {
            shown = room.saturating_sub(1) / ROWS_A_STRANGER;
        }
        let mut rows = Vec::new();
        for body in &strangers[..shown] {
            rows.push(self.stranger(body));
            rows.push(self.intention(body));
        }
        if shown < strangers.len() {
            rows.push(Ink::Dim.of(format!(" and {} more in view", strangers.len() - shown)));
        }
        rows
    }

    fn stranger(&self, body: &Body) -> Line<'static> {
        let game = self.mission.game();
        let full = game.rules().kind(body.kind).health;
        Ink::Text
            .of(" ")
            .and(badge(game.world(), game.rules(), body))
            .and(Ink::Text.of(" "))
            .padded(12)
            .and(meter(Ink::Red, body.health, full, full.min(4)))
            .and(Ink::Text.of(" "))
            .and(words::state(body))
    }

    /// What a stranger will do next, and the roles that he holds.
    fn intention(&self, body: &Body) -> Line<'static> {
        let game = self.mission.game();
        let commands = &self.mission.forecast.commands;
        let command = commands.get(body.id.index()).copied().unwrap_or_default();
        let next = match command.face {
            Some(facing) if facing != body.facing && command.action == Action::Wait => {
                format!("turns {}", facing.name())
            }
            _ => words::action(game, body, command.action),
        };
        let ink = if body.aim.is_some() {
            Ink::Bad
        } else {
            Ink::Text
        };
        let mut row = ink.of(format!("   {next}"));
        for role in game.world().unit(body.id).roles.iter().rev() {
            row = row.and(Ink::Dim.of(format!(", {role}")));
        }
        row
    }
}
