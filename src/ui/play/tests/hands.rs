//! Plays an exercise by pressing the keys that a person would.

use crate::content::{Content, Map};
use crate::game::{Setup, Timeline};
use crate::grid::{Dir, Pos};
use crate::protocol::{Action, Target, UnitId};
use crate::ui::Launch;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::exercise::{Attempt, stage};
use crate::ui::keys::Key;
use crate::ui::play::mission::Mission;
use crate::ui::play::{Focus, Play, reach};
use crate::ui::screen::Screen;
use crate::ui::theme::Abilities;
use ratatui::layout::Rect;

/// A test driver that runs an exercise in its own `Play` screen.
pub(super) struct Hands {
    play: Play,
    cx: Context,
    /// Every key pressed so far.
    pub keys: Vec<String>,
    _folder: tempfile::TempDir,
}

impl Hands {
    pub fn on(map: &Map) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let launch = Launch {
            content: Content::built_in(),
            setup: Setup::default(),
            mods: Default::default(),
            save_dir: Some(folder.path().into()),
            theme: None,
            ascii: true,
            subject: None,
        };
        let cx = Context::new(launch, Abilities::FULL);
        let game = stage(map, map.exercise.as_ref().unwrap(), None).unwrap();
        Self {
            play: Play::exercise(Timeline::new(game), map.clone(), None, &cx),
            cx,
            keys: Vec::new(),
            _folder: folder,
        }
    }

    pub fn mission(&self) -> &Mission {
        &self.play.session.mission
    }

    pub fn attempt(&self) -> &Attempt {
        self.mission().attempt.as_ref().unwrap()
    }

    /// Presses a key and runs any animation or trip that it starts to completion.
    pub fn press(&mut self, name: &str) {
        self.keys.push(name.into());
        let key = Key::try_from(name.to_string()).unwrap();
        if self.play.key(&key, &mut self.cx).is_none()
            && let Some(act) = self.cx.settings.keys.find(&key, self.play.acts())
        {
            self.play.act(act, &mut self.cx);
        }
        while self.play.pace().is_some() {
            self.play.tick(&mut self.cx);
        }
    }

    /// Presses keys in turn, until one of them plays a tick.
    pub fn press_until_a_tick(&mut self, keys: &[&str]) {
        let began = self.mission().game().tick();
        for key in keys {
            if self.mission().game().tick() == began && !self.mission().is_over() {
                self.press(key);
            }
        }
    }

    pub fn screen(&mut self) -> String {
        let area = Rect::new(0, 0, 80, 24);
        let mut canvas = Canvas::new(area, self.cx.theme());
        self.play.draw(&mut canvas, &self.cx);
        let mut text = String::new();
        for row in canvas.finish().content.chunks(area.width.into()) {
            text.extend(row.iter().map(|cell| cell.symbol()));
            text.push('\n');
        }
        text
    }

    /// Plans an action for each standing operative, and plays the tick.
    pub fn play_tick(&mut self, actions: &[Action]) {
        if !self.mission().plan.is_on {
            self.press("c");
        }
        for (unit, &action) in self.mission().standing().into_iter().zip(actions) {
            while self.mission().steered != unit {
                self.press("tab");
            }
            self.choose(unit, action);
        }
        // Enter would go on playing for as long as everyone has a lasting order.
        self.keys.push("enter".into());
        self.play.act(crate::ui::keys::Act::Confirm, &mut self.cx);
        self.play.interrupt(&mut self.cx);
    }

    fn choose(&mut self, unit: UnitId, action: Action) {
        let here = self.mission().me().at;
        let place_of = |guard| self.mission().game().world().body(guard).at;
        let toward = |at| key_for(here.dir_to(at).expect("it is not beside her"));
        match action {
            Action::Wait => self.press("."),
            Action::Reload => self.press("r"),
            Action::Step(dir) => self.press(key_for(dir)),
            Action::Sprint(dir, _) => self.press(&key_for(dir).to_uppercase()),
            Action::Takedown(guard) => self.press(toward(place_of(guard))),
            Action::Operate(at) => self.press(toward(at)),
            Action::Shoot(guard) => self.aim("f", place_of(guard)),
            Action::Use(ability, Target::Tile(at)) => {
                let listed = reach::abilities_of(self.mission(), &self.mission().me());
                let index = listed.iter().position(|it| it.name == ability).unwrap();
                self.press("t");
                self.aim(&(index + 1).to_string(), at);
            }
            _ => panic!("no keys are known for {action:?}"),
        }
        if self.play.session.warned.is_some() {
            self.press("enter");
        }
        let chosen = self.mission().plan.choice_of(unit);
        assert_eq!(chosen, Some(action), "\n{}", self.screen());
    }

    /// Opens a cursor with a key, moves it to a tile, and confirms.
    fn aim(&mut self, opening_key: &str, at: Pos) {
        self.press(opening_key);
        while let Focus::Aiming(cursor) = &self.play.focus
            && cursor.at != at
        {
            let nearer = |dir: &Dir| cursor.at.step(*dir).steps_to(at);
            self.press(key_for(Dir::ALL.into_iter().min_by_key(nearer).unwrap()));
        }
        self.press("enter");
    }
}

pub(super) fn key_for(dir: Dir) -> &'static str {
    match dir {
        Dir::North => "w",
        Dir::South => "s",
        Dir::East => "d",
        Dir::West => "a",
    }
}
