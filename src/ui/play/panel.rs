//! The top line and the side panel of a mission.

use super::Play;
use crate::game::director::ALARM_LEVELS;
use crate::protocol::{Alert, Body, Mode, Mood, Side};
use crate::rules::Item;
use crate::ui::board::badge;
use crate::ui::canvas::Canvas;
use crate::ui::text::{Joined, LineExt, meter, wrap};
use crate::ui::theme::{Ink, Tint};
use crate::ui::watch::slots;
use crate::ui::words;
use ratatui::layout::Rect;
use ratatui::text::Line;

impl Play {
    pub(super) fn draw_top_line(&self, canvas: &mut Canvas, line: Rect) {
        let (world, rules) = (self.game().world(), self.game().rules());
        // The director's phase sets the mood.
        canvas.fill(
            line,
            match world.mood {
                Mood::Peak => Tint::Hostile,
                Mood::Relax => Tint::Path,
                Mood::BuildUp | Mood::Fade => Tint::Bar,
            },
        );
        if world.mode == Mode::Skirmish {
            return canvas.line(line, &Ink::Strong.of(" Be the last side standing"));
        }
        let task = match world.mission.bearer {
            Some(bearer) => format!(" Get {} to the exit", words::name(world, bearer)),
            None if self.journal.objective_dropped => " Pick up the objective".into(),
            None => format!(" {}", words::task(world.mission.objective)),
        };
        let way = self.goal().map_or(String::new(), |goal| {
            format!(" {}", words::bearing(self.me().at, goal))
        });
        let level = world.alarm.level;
        let coming = match ALARM_LEVELS.get(level as usize) {
            Some(next) => Ink::Text.of(world
                .ticks_to_next_alarm(rules)
                .map_or(format!(" if reported: {next} "), |ticks| {
                    format!(" {next} in {ticks} ")
                })),
            None => Ink::Bad.of(format!(
                " exits seal in {} ",
                world.time_limit.saturating_sub(world.tick)
            )),
        };
        let alarm = Ink::Dim
            .of("Alarm ")
            .and(meter(Ink::Bad, level, 5, 5))
            .and(coming);
        canvas.ends(line, &Ink::Strong.of(task).and(Ink::Dim.of(way)), &alarm);
    }

    pub(super) fn draw_panel(&self, canvas: &mut Canvas, area: Rect) {
        let (fog, me, area) = (self.fog(), self.me(), canvas.margin(area));
        let (world, roomy) = (fog.world, area.height > 26);
        let title = self.run.as_ref().map_or(String::new(), |run| {
            format!(
                "{}/5 ",
                run.debriefs.len() + usize::from(world.outcome.is_none())
            )
        }) + &self.game().state.title;
        canvas.ends(
            area,
            &Ink::Title.of(format!(" {title}")),
            &Ink::Dim.of(format!("t{} ", world.tick)),
        );
        let mut squad: Vec<&Body> = world
            .bodies()
            .filter(|it| it.side == Side::Blue && self.game().mind(it.id).is_some())
            .collect();
        if squad.len() > 4 {
            squad.sort_by_key(|it| (!it.standing(), it.at.distance_squared(me.at)));
        }
        let mut rows: Vec<Line<'static>> = squad
            .iter()
            .take(4)
            .flat_map(|body| self.operative(body, area.width, roomy))
            .collect();
        let status = match me.alert {
            Alert::Hostile => Ink::Bad.of("SPOTTED"),
            _ if fog.strangers().any(|it| it.alert.is_roused()) => Ink::Search.of("hunted"),
            _ => Ink::Good.of("unseen"),
        };
        rows.extend([
            Line::default(),
            Ink::Text
                .of(" ")
                .and(slots(world, &self.game().content, Side::Red))
                .padded(16)
                .and(status),
        ]);
        let mut strangers: Vec<&Body> = fog.strangers().collect();
        strangers.sort_by_key(|it| (it.aim.is_none(), it.at.distance_squared(me.at)));
        let room = usize::from(area.height).saturating_sub(rows.len() + 1);
        let fit = if 2 * strangers.len() > room {
            room.saturating_sub(1) / 2
        } else {
            strangers.len()
        };
        rows.extend(strangers[..fit].iter().flat_map(|body| self.stranger(body)));
        rows.extend(
            (fit < strangers.len())
                .then(|| Ink::Dim.of(format!(" and {} more in view", strangers.len() - fit))),
        );
        canvas.lines(
            Rect {
                y: area.y + 1,
                height: area.height - 1,
                ..area
            },
            &rows,
        );
    }

    fn operative(&self, body: &Body, width: u16, roomy: bool) -> Vec<Line<'static>> {
        let (world, rules, steered) = (
            self.game().world(),
            self.game().rules(),
            body.id == self.steered,
        );
        let kind = rules.kind(body.kind);
        let health = meter(
            if body.health <= 2 {
                Ink::Bad
            } else {
                Ink::Good
            },
            body.health,
            kind.health,
            kind.health.min(6),
        );
        let rounds = if body.rounds == 0 {
            Ink::Bad
        } else {
            Ink::Text
        }
        .of(kind.gun.map_or(String::new(), |_| {
            format!(" {}+{}", body.rounds, body.spare)
        }));
        let breath = Ink::Glass
            .of(" ".to_string()
                + &"»".repeat(body.sprints_left(world.tick + 1, rules).min(3) as usize));
        let name = Ink::Strong
            .of(if steered { "▸" } else { " " })
            .and(badge(world, rules, body))
            .and(Ink::Text.of(" "));
        let mut rows = vec![name.padded(9).and(health).and(rounds).and(breath)];
        let planned = self
            .plan
            .iter()
            .flatten()
            .find(|(unit, _)| *unit == body.id);
        let doing = match (planned, body.dragging) {
            _ if !body.active() => Some(words::state(body)),
            (Some(&(_, action)), _) => {
                Some(Ink::Title.of(words::action(self.game(), body, action)))
            }
            (_, Some(dragged)) => {
                Some(Ink::Text.of(format!("dragging {}", words::name(world, dragged))))
            }
            _ => (!steered).then(|| Ink::Dim.of(words::order(world, self.order_of(body.id)))),
        };
        rows.extend(doing.map(|doing| Ink::Text.of("    ").and(doing)));
        let item = |item: Item| {
            if body.carries(item) > 1 {
                format!("{item}×{} ", body.carries(item))
            } else {
                format!("{item} ")
            }
        };
        let kit: String = body
            .pouch
            .items()
            .filter(|&item| item != Item::Pebble)
            .map(item)
            .collect();
        if (steered || roomy) && !kit.is_empty() {
            rows.extend(
                wrap([Ink::Floor.of(format!("    {kit}"))], width)
                    .into_iter()
                    .take(2 + usize::from(roomy)),
            );
        }
        rows
    }

    fn stranger(&self, body: &Body) -> [Line<'static>; 2] {
        let (world, rules) = (self.game().world(), self.game().rules());
        let health = meter(
            Ink::Red,
            body.health,
            rules.kind(body.kind).health,
            rules.kind(body.kind).health.min(4),
        );
        let first = Ink::Text
            .of(" ")
            .and(badge(world, rules, body))
            .and(Ink::Text.of(" "))
            .padded(12)
            .and(health)
            .and(Ink::Text.of(" "))
            .and(words::state(body));
        let command = self
            .forecast
            .0
            .get(body.id.index())
            .copied()
            .unwrap_or_default();
        let next = match command.face {
            Some(facing) if facing != body.facing && command.action == Default::default() => {
                format!("turns {}", facing.name())
            }
            _ => words::action(self.game(), body, command.action),
        };
        let roles = world
            .unit(body.id)
            .roles
            .iter()
            .rev()
            .map(|role| Ink::Dim.of(format!(", {role}")));
        [
            first,
            if body.aim.is_some() {
                Ink::Bad
            } else {
                Ink::Text
            }
            .of(format!("   {next}"))
            .and(roles.joined()),
        ]
    }
}
