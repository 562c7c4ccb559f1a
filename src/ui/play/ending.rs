//! The end of a mission: its replay, its account, and where to go next.

use super::choices::Choice;
use super::{Focus, Play};
use crate::game::Timeline;
use crate::game::files::Saved;
use crate::protocol::{Event, Fall, Mode, Side, Winner};
use crate::ui::app::{Context, Next};
use crate::ui::keys::Act;
use crate::ui::menus::Campaign;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu};
use crate::ui::words;
use ratatui::text::Line;

pub(super) const ACTS: &[Act] = &[
    Act::Up,
    Act::Down,
    Act::Confirm,
    Act::Debugger,
    Act::Cancel,
    Act::Help,
    Act::Quit,
];

impl Play {
    /// A run's result is on the disk before the player sees it, so quitting undoes nothing.
    pub(super) fn finish(&mut self, cx: &mut Context) {
        if let Some(run) = &mut self.run {
            run.debrief(self.timeline.game());
        }
        if let Some(campaign) = self.campaign() {
            campaign.conclude_mission(cx);
        }
        cx.store.keep_replay(
            Saved::of(&self.timeline),
            self.run.is_none().then(|| self.slot.clone()),
        );
        (self.startled, self.plan, self.focus) = (true, None, Focus::Ended(self.end_menu()));
    }

    pub(super) fn campaign(&self) -> Option<Campaign> {
        Some(Campaign {
            run: self.run.clone()?,
            content: self.game().content.clone(),
            slot: self.slot.clone(),
        })
    }

    pub(super) fn end_menu(&self) -> Menu<Choice> {
        let why = if self.journal.found.is_some() {
            "Why was I found?"
        } else {
            "Open the debugger"
        };
        let mut entries = vec![
            Entry::new(why, "", Choice::WhyFound),
            Entry::new("Watch the replay", "", Choice::Replay),
        ];
        match self.run {
            Some(_) => entries.insert(0, Entry::new("Debrief", "", Choice::GoOn)),
            None => {
                entries.extend(
                    self.venue
                        .as_ref()
                        .map(|_| Entry::new("Play again", "", Choice::GoOn)),
                );
                entries.insert(0, Entry::new("Leave", "", Choice::Leave));
            }
        }
        Menu::new(&self.game().state.title, entries)
    }

    pub(super) fn account(&self) -> Vec<Line<'static>> {
        let (world, rules) = (self.game().world(), self.game().rules());
        let events = || {
            (self.timeline.start()..=self.timeline.end())
                .flat_map(|tick| self.timeline.events(tick))
        };
        let fell = |way: Fall| {
            events().filter(|it| matches!(it, Event::Down { unit, how, .. } if *how == way && world.body(*unit).side != Side::Blue)).count()
        };
        let won = self.game().winner() == Some(Winner::Blue);
        let mut rows = vec![
            if won { Ink::Good } else { Ink::Bad }.of(words::verdict(world).unwrap_or_default()),
            Line::default(),
        ];
        rows.push(Ink::Text.of(format!(
            "{} ticks, {} taken down, {} killed.",
            world.tick,
            fell(Fall::KnockedOut),
            fell(Fall::Killed)
        )));
        if world.mode == Mode::Mission {
            rows.push(Ink::Text.of(format!(
                "Alarm level {}, {} loot.",
                world.alarm.level, world.mission.loot
            )));
            rows.push(match &self.journal.found {
                Some((tick, how)) => Ink::Text
                    .of(format!("Found on tick {tick}: "))
                    .and(how.clone()),
                None => Ink::Good.of("Nobody ever knew that you were there."),
            });
            let exit = world
                .standing(Side::Blue)
                .find(|body| world.leaves_by(body, body.at))
                .map(|body| body.at);
            let left = self
                .squad()
                .filter(|body| exit.is_some_and(|exit| !world.gets_out(rules, body, exit)));
            rows.extend(
                left.map(|body| words::named(world, body.id).and(Ink::Bad.of(" was left behind."))),
            );
        }
        rows.push(Line::default());
        rows
    }

    pub(super) fn go_on(&mut self, cx: &mut Context) -> Next {
        if let Some(campaign) = self.campaign() {
            return Next::Replace(campaign.screen(cx));
        }
        let Some(venue) = self.venue.clone() else {
            return Next::Pop;
        };
        let setup = crate::game::Setup {
            difficulty: self.game().world().difficulty,
            seed: self.game().state.seed,
            ..cx.setup.clone()
        };
        let game = venue.game(&cx.content, &setup);
        cx.report(game).map_or(Next::Stay, |game| {
            Next::replace(Self::single(
                Timeline::new(game),
                Some(venue),
                cx.store.new_slot("mission"),
            ))
        })
    }
}
