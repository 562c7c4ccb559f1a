//! The end-of-mission screen: a summary, and a menu of what to do next.

use super::Play;
use super::mission::Mission;
use super::result;
use super::session::Session;
use crate::game::{Setup, Timeline};
use crate::protocol::{Body, Event, Fall, Mode, Side, Winner};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::debug::Debugger;
use crate::ui::exercise::Place;
use crate::ui::keys::{Act, Key};
use crate::ui::screen::Destination;
use crate::ui::screen::{Mouse, Next};
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::viewing::Viewing;
use crate::ui::watch::Spectator;
use crate::ui::widgets::{Entry, Menu, Outcome};
use crate::ui::words;
use ratatui::layout::Rect;
use ratatui::text::Line;

pub(super) const ACTS: &[Act] = &[
    Act::Up,
    Act::Down,
    Act::Confirm,
    Act::Debugger,
    Act::Retry,
    Act::Cancel,
    Act::Help,
    Act::Quit,
];

/// What may come after a mission.
#[derive(Clone, Copy)]
pub(super) enum NextStep {
    Leave,
    WhyFound,
    Replay,
    Debrief,
    PlayAgain,
    Retry { with_the_hint: bool },
    Exercise(Place),
}

/// The box that shows how a mission went.
pub(super) struct EndScreen {
    account: Vec<Line<'static>>,
    menu: Menu<NextStep>,
}

impl EndScreen {
    pub fn new(session: &Session) -> Self {
        let mission = &session.mission;
        if let (Some(lesson_state), Some(attempt)) = (&session.lesson_state, &mission.attempt) {
            return Self {
                account: result::account(lesson_state, attempt, mission.game().tick()),
                menu: Menu::new(
                    &lesson_state.map.name,
                    result::next_step_entries(lesson_state, attempt),
                ),
            };
        }
        let first = match session.run {
            Some(_) => Entry::new("Debrief", "", NextStep::Debrief),
            None => Entry::new("Leave", "", NextStep::Leave),
        };
        let why = match mission.journal.found {
            Some(_) => "Why was I found?",
            None => "Open the debugger",
        };
        let mut entries = vec![
            first,
            Entry::new(why, "", NextStep::WhyFound),
            Entry::new("Watch the replay", "", NextStep::Replay),
        ];
        if session.venue.is_some() {
            entries.push(Entry::new("Play again", "", NextStep::PlayAgain));
        }
        Self {
            account: account(mission),
            menu: Menu::new(&mission.game().state.title, entries),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.menu.draw_box(canvas, area, self.account.clone());
    }

    pub fn key(&mut self, key: &Key, session: &Session, cx: &mut Context) -> Option<Next> {
        // Ignore digit keys that were held or typed ahead during the last tick, so that they do not select a menu
        // entry.
        if cx.blind && session.ignores_held_keys && key.digit().is_some() {
            return Some(Next::Stay);
        }
        Some(follow(self.menu.key(key)?, session, cx))
    }

    pub fn act(&mut self, act: Act, session: &Session, cx: &mut Context) -> Next {
        let outcome = match act {
            Act::Quit => Outcome::Chosen(NextStep::Leave),
            Act::Debugger => Outcome::Chosen(NextStep::WhyFound),
            Act::Retry => Outcome::Chosen(NextStep::Retry {
                with_the_hint: false,
            }),
            // Enter also plays ticks in a fight, so a held Enter must not dismiss the result.
            Act::Confirm if cx.blind && session.lesson_state.is_some() => Outcome::Open,
            _ => self.menu.act(act),
        };
        follow(outcome, session, cx)
    }

    pub fn mouse(&mut self, mouse: Mouse, session: &Session, cx: &mut Context) -> Next {
        follow(self.menu.mouse(mouse), session, cx)
    }
}

fn follow(outcome: Outcome<NextStep>, session: &Session, cx: &mut Context) -> Next {
    let timeline = &session.mission.timeline;
    match outcome {
        Outcome::Open | Outcome::Nudged(..) => Next::Stay,
        Outcome::Chosen(NextStep::Leave) => Next::Pop,
        Outcome::Chosen(NextStep::WhyFound) => Next::push(Debugger::at_detection(timeline.clone())),
        Outcome::Chosen(NextStep::Replay) => {
            Next::push(Spectator::new(Viewing::replay(timeline.clone())))
        }
        Outcome::Cancelled | Outcome::Chosen(NextStep::Debrief) => match session.campaign() {
            Some(campaign) => Next::switch_to(Destination::Run(campaign)),
            None => Next::Pop,
        },
        Outcome::Chosen(NextStep::PlayAgain) => play_again(session, cx),
        Outcome::Chosen(NextStep::Retry { with_the_hint }) => match &session.lesson_state {
            Some(lesson_state) => lesson_state.retry(with_the_hint, cx),
            None => Next::Stay,
        },
        Outcome::Chosen(NextStep::Exercise(place)) => Play::open(place, cx).in_place(),
    }
}

fn play_again(session: &Session, cx: &mut Context) -> Next {
    let Some(venue) = session.venue.clone() else {
        return Next::Pop;
    };
    let played = session.mission.game();
    let specialty = |body: &Body| played.rules().kind(body.kind).specialty.as_ref();
    let crew: Vec<String> = session
        .mission
        .squad()
        .filter_map(specialty)
        .map(|it| it.name.to_string())
        .collect();
    let has_only_specialists = crew.len() == session.mission.squad().count();
    let setup = Setup {
        difficulty: played.world().difficulty,
        seed: played.state.seed,
        red: Some(played.side(Side::Red).knowledge.doctrine.to_string()),
        crew: has_only_specialists
            .then_some(crew)
            .or(cx.setup.crew.clone()),
        ..cx.setup.clone()
    };
    let Some(game) = cx.report(venue.game(&cx.content, &setup)) else {
        return Next::Stay;
    };
    let slot = cx.store.new_slot("mission");
    Next::replace(Play::single(Timeline::new(game), Some(venue), slot))
}

fn account(mission: &Mission) -> Vec<Line<'static>> {
    let world = mission.game().world();
    let ink = match mission.game().winner() {
        Some(Winner::Blue) => Ink::Good,
        _ => Ink::Bad,
    };
    let taken_down = count_takedowns(mission);
    let is_shot_down = |it: &&Body| it.side != Side::Blue && (it.health == 0 || it.revived);
    let killed = world.bodies().filter(is_shot_down).count();
    let mut rows = vec![
        ink.of(words::verdict(world).unwrap_or_default()),
        Line::default(),
        Ink::Text.of(format!(
            "{}, {taken_down} taken down, {killed} shot down.",
            words::ticks(world.tick)
        )),
    ];
    if world.mode == Mode::Mission {
        rows.push(Ink::Text.of(format!(
            "Alarm level {}, {} loot.",
            world.alarm.level, world.mission.loot
        )));
        rows.push(match &mission.journal.found {
            Some((tick, how)) => Ink::Text
                .of(format!("Found on tick {tick}: "))
                .and(how.clone()),
            None => Ink::Good.of("No guard ever saw you for what you were."),
        });
        rows.extend(left_behind(mission));
    }
    rows.push(Line::default());
    rows
}

fn count_takedowns(mission: &Mission) -> usize {
    let timeline = &mission.timeline;
    let world = mission.game().world();
    let mut count = 0;
    for tick in timeline.start()..=timeline.end() {
        for event in timeline.events(tick) {
            if let Event::Down { unit, how, .. } = *event
                && how == Fall::KnockedOut
                && world.body(unit).side != Side::Blue
            {
                count += 1;
            }
        }
    }
    count
}

fn left_behind(mission: &Mission) -> Vec<Line<'static>> {
    let world = mission.game().world();
    let got_away = |body: &Body| world.got_away(mission.game().rules(), body);
    if !mission.squad().any(got_away) {
        return Vec::new();
    }
    mission
        .squad()
        .filter(|body| !got_away(body))
        .map(|body| words::named(world, body.id).and(Ink::Bad.of(" was left behind.")))
        .collect()
}
