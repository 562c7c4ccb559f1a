//! What if? Each of these changes the present, and the game goes on along a new branch.

use super::{Choice, Debugger, Focus};
use crate::content::Content;
use crate::game::disk::write_atomically;
use crate::game::input::Input;
use crate::game::setup::capitalised;
use crate::protocol::{Action, Mode, Side};
use crate::rules::Personality;
use crate::ui::app::Context;
use crate::ui::keys::Act;
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu};
use crate::ui::words;
use std::io::Write;

#[derive(Clone)]
pub(super) enum WhatIf {
    Give(Input),
    Control,
    Do(Action),
    Place,
    Weights,
    Cap(Side),
    /// By its place in `WEIGHTS`.
    Weight(usize),
    ReloadLua,
    SaveScene,
}

impl WhatIf {
    /// Whether left and right turn it.
    pub fn is_dial(&self) -> bool {
        matches!(self, Self::Cap(_) | Self::Weight(_))
    }
}

type Dial = fn(&mut Personality) -> &mut i32;

/// Each weight, and how far a key turns it.
const WEIGHTS: [(&str, Dial, i32); 6] = [
    ("aggression", |it| &mut it.aggression, 20),
    ("caution", |it| &mut it.caution, 20),
    ("sloth", |it| &mut it.sloth, 20),
    ("thrift", |it| &mut it.thrift, 20),
    ("jitter", |it| &mut it.jitter, 2),
    ("smoothing", |it| &mut it.smoothing, 10),
];

fn entry(label: impl std::fmt::Display, about: &str, what_if: WhatIf) -> Entry<Choice> {
    Entry::new(label, about, Choice::WhatIf(what_if))
}

impl Debugger {
    fn personality(&self) -> Option<Personality> {
        Some(
            self.viewing
                .game()
                .mind(self.viewing.subject?)?
                .me
                .personality,
        )
    }

    pub(super) fn open_what_ifs(&mut self, cx: &Context) {
        let (game, at, body) = (
            self.viewing.game(),
            self.spot(),
            self.viewing.subject_body(),
        );
        let (world, open) = (
            game.world(),
            game.winner().is_none() && self.viewing.timeline.unexplained_since().is_none(),
        );
        let who = body.map_or("a unit", |body| words::name(world, body.id));
        let (vacant, floor) = (world.standing_at(at).is_none(), world.grid.walkable(at));
        let move_first =
            "This happens at the cursor, which the arrows move before you open this menu.";
        let noise = |loudness| WhatIf::Give(Input::Noise { at, loudness });
        let mut entries = vec![
            entry(
                format!("Take control of {who}"),
                "The arrows move him; everyone else goes on thinking.",
                WhatIf::Control,
            )
            .only_if(body.is_some_and(|it| it.active())),
            entry(format!("Make a faint noise at {at}"), move_first, noise(6)),
            entry(
                format!("Make a bang at {at}"),
                move_first,
                noise(game.rules().numbers.noise.gunshot),
            ),
            entry(format!("Place a unit at {at}"), move_first, WhatIf::Place)
                .only_if(vacant && floor),
            entry(
                format!(
                    "{} at {at}",
                    if floor {
                        "Build a wall"
                    } else {
                        "Clear the tile"
                    }
                ),
                move_first,
                WhatIf::Give(Input::Build { at, wall: floor }),
            )
            .only_if(vacant),
            entry(
                format!("Remove {who}"),
                "",
                WhatIf::Give(Input::Remove(body.map_or(world.next_id(), |it| it.id))),
            )
            .only_if(body.is_some()),
            entry(format!("Change {who}'s personality"), "", WhatIf::Weights)
                .only_if(self.personality().is_some()),
            entry(
                "Reload the Lua files",
                "Reads the folder given with --mod again.",
                WhatIf::ReloadLua,
            )
            .only_if(cx.mod_dir.is_some()),
        ];
        let cap = |side: Side| {
            Some(
                entry(
                    format!("{}'s cap", capitalised(side.name())),
                    "Left and right change it.",
                    WhatIf::Cap(side),
                )
                .set_to(world.cap(side)?),
            )
        };
        entries.extend(Side::FIGHTING.into_iter().filter_map(cap));
        let mut entries: Vec<_> = entries
            .into_iter()
            .map(|entry| entry.only_if(open))
            .collect();
        entries.push(entry("Save the scene as a map", "", WhatIf::SaveScene));
        self.show("What if?", entries);
    }

    /// Opens a menu, or brings the open one up to date.
    fn show(&mut self, title: &str, entries: Vec<Entry<Choice>>) {
        match &mut self.focus {
            Focus::Choosing(menu) if menu.title == title => menu.refill(entries),
            _ => self.focus = Focus::Choosing(Menu::new(title, entries)),
        }
    }

    fn give(&mut self, input: Input) {
        self.viewing.timeline.give(input);
        (self.insight, self.phases_done, self.causes) = (None, 0, None);
        self.remark = Some(Ink::Good.of("Changed. Step on to see what comes of it."));
    }

    fn open_weights(&mut self) {
        let Some(mut weights) = self.personality() else {
            return;
        };
        let dial = |(index, (name, field, _)): (usize, (&str, Dial, i32))| {
            entry(name, "Left and right change it.", WhatIf::Weight(index))
                .set_to(field(&mut weights))
        };
        self.show(
            "Personality",
            WEIGHTS.into_iter().enumerate().map(dial).collect(),
        );
    }

    fn open_placements(&mut self) {
        let (game, at) = (self.viewing.game(), self.spot());
        let blue = if game.world().mode == Mode::Mission {
            "operative"
        } else {
            "guard"
        };
        let red = game
            .rules()
            .kinds
            .iter()
            .map(|kind| &*kind.name)
            .filter(|name| !matches!(*name, "operative" | "prisoner" | "decoy" | "civilian"));
        let all = [(blue, Side::Blue)]
            .into_iter()
            .chain(red.map(|kind| (kind, Side::Red)))
            .chain([("civilian", Side::Civilian)]);
        let place = |(kind, side): (&str, Side)| {
            entry(
                kind,
                "",
                WhatIf::Give(Input::Place {
                    kind: kind.into(),
                    side,
                    at,
                }),
            )
            .with(12, Ink::side(side).of(side))
        };
        self.show("Place", all.map(place).collect());
    }

    pub(super) fn suppose(&mut self, what_if: WhatIf, by: i32, cx: &mut Context) {
        let game = self.viewing.game();
        match what_if {
            WhatIf::Control => (self.focus, self.viewing.cursor) = (Focus::Driving, None),
            WhatIf::Do(action) => {
                self.focus = Focus::Driving;
                self.command(action);
            }
            WhatIf::Place => self.open_placements(),
            WhatIf::Weights => self.open_weights(),
            WhatIf::Cap(side) => {
                self.give(Input::Cap {
                    side,
                    cap: game.world().cap(side).unwrap_or(1) + by,
                });
                self.open_what_ifs(cx);
            }
            WhatIf::Weight(index) => {
                if let Some((unit, mut weights)) = self.viewing.subject.zip(self.personality()) {
                    *WEIGHTS[index].1(&mut weights) += by * WEIGHTS[index].2;
                    self.give(Input::Personality { unit, weights });
                }
                self.open_weights();
            }
            WhatIf::Give(input) => {
                self.give(input);
                self.focus = Focus::Looking;
            }
            WhatIf::ReloadLua => {
                let content = cx
                    .mod_dir
                    .as_deref()
                    .map_or(Ok(Content::built_in()), Content::with_mod)
                    .map_err(|error| error.to_string());
                let scripts = content.and_then(|content| {
                    game.with_scripts(&content.sources)
                        .map(|_| content.sources.to_vec())
                });
                cx.report(scripts)
                    .into_iter()
                    .for_each(|scripts| self.give(Input::Scripts(scripts)));
                self.focus = Focus::Looking;
            }
            WhatIf::SaveScene => {
                let (path, text) = (
                    cx.store.unused("scenes/scene", "toml"),
                    game.scene().to_toml(game.rules()),
                );
                let written = write_atomically(&path, |file| file.write_all(text.as_bytes()));
                cx.notice = Some(written.map_or_else(
                    |error| error.to_string(),
                    |()| format!("Saved as {}", path.display()),
                ));
                self.focus = Focus::Looking;
            }
        }
    }

    fn command(&mut self, action: Action) {
        let Some(unit) = self.viewing.subject else {
            return;
        };
        match self.viewing.game().check(unit, action) {
            Ok(()) => {
                self.give(Input::Drive {
                    unit,
                    command: action.into(),
                });
                self.step();
                self.remark = None;
            }
            Err(refusal) => self.remark = Some(words::refusal(refusal)),
        }
    }

    /// A key while a unit is under control. False if it has its usual meaning.
    pub(super) fn drive(&mut self, act: Act) -> bool {
        match (act, act.heading()) {
            (_, Some((dir, far))) => self.command(if far {
                Action::Sprint(dir, dir)
            } else {
                Action::Step(dir)
            }),
            (Act::StepOn, _) => self.command(Action::Wait),
            (Act::Confirm, _) => self.open_actions(),
            (Act::Cancel, _) => self.focus = Focus::Looking,
            _ => return false,
        }
        true
    }

    fn open_actions(&mut self) {
        let (game, Some(me)) = (self.viewing.game(), self.viewing.subject_body()) else {
            return;
        };
        let on = |it: &crate::protocol::Body| {
            let throws = me
                .pouch
                .items()
                .filter(|_| it.side.opposes(me.side) && it.standing())
                .map(|item| Action::Throw(item, it.at));
            let direct = [
                Action::Shoot,
                Action::Strike,
                Action::Takedown,
                Action::Heal,
                Action::Wake,
            ]
            .map(|action| action(it.id));
            direct.into_iter().chain(throws).collect::<Vec<_>>()
        };
        let all = game
            .units()
            .flat_map(on)
            .chain(me.at.neighbours().map(Action::Operate))
            .chain([Action::Reload, Action::Wait]);
        let label = |action: Action| match action {
            Action::Throw(item, at) => format!("throws a {item} at {at}"),
            _ => words::action(game, me, action),
        };
        let entries = all
            .filter(|&action| game.check(me.id, action).is_ok())
            .map(|action| entry(label(action), "", WhatIf::Do(action)));
        self.focus = Focus::Choosing(Menu::new(
            words::name(game.world(), me.id),
            entries.collect(),
        ));
    }
}
