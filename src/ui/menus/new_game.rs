//! Setting up a run, a mission or a match.

use super::Campaign;
use crate::content::Map;
use crate::content::generate::Recipe;
use crate::game::arena::Venue;
use crate::game::run::Run;
use crate::game::{Setup, Timeline};
use crate::protocol::Mode;
use crate::rules::Difficulty;
use crate::rules::Named;
use crate::ui::app::{Context, Next};
use crate::ui::debug::Debugger;
use crate::ui::keys::{Act, Key};
use crate::ui::play::Play;
use crate::ui::watch::{Spectator, Viewing};
use crate::ui::widgets::{Entry, Page, cycled, type_number};

const NEW_MISSION: &str = "a new mission";
const NEW_SKIRMISH: &str = "a new skirmish";
const MISSIONS: [&str; 4] = ["depot", "embassy", "outpost", NEW_MISSION];
const MATCHES: [&str; 10] = [
    "yard",
    "crossroads",
    "quarter",
    "front",
    "battle",
    NEW_SKIRMISH,
    "depot",
    "embassy",
    "outpost",
    NEW_MISSION,
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Errand {
    Run,
    Mission,
    Spectate,
    Debug,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Start,
    Map,
    /// Blue's is 0 and red's 1.
    Doctrine(usize),
    Difficulty,
    Seed,
}

pub(super) struct NewGame {
    errand: Errand,
    map: &'static str,
    doctrines: [Option<String>; 2],
    difficulty: Difficulty,
    seed: String,
    /// Whether the seed is the player's own. The first digit typed replaces the one offered.
    seed_typed: bool,
}

impl NewGame {
    pub fn new(errand: Errand, cx: &mut Context) -> Self {
        let Setup {
            seed,
            blue,
            red,
            difficulty,
            ..
        } = cx.next_setup();
        let map = if errand == Errand::Mission {
            MISSIONS[0]
        } else {
            MATCHES[0]
        };
        Self {
            errand,
            map,
            doctrines: [blue, red],
            difficulty,
            seed: seed.to_string(),
            seed_typed: false,
        }
    }

    pub fn tutorial(cx: &mut Context) -> Next {
        let lesson = Self {
            map: "tutorial",
            doctrines: [None, None],
            difficulty: Difficulty::Easy,
            ..Self::new(Errand::Mission, cx)
        };
        match lesson.start(cx) {
            Next::Replace(screen) => Next::Push(screen),
            other => other,
        }
    }

    fn mode(&self) -> Mode {
        if self.errand == Errand::Run || self.map == "tutorial" || MISSIONS.contains(&self.map) {
            Mode::Mission
        } else {
            Mode::Skirmish
        }
    }

    fn setup(&self, cx: &Context) -> Setup {
        let [blue, red] = self.doctrines.clone();
        Setup {
            seed: self.seed.parse().unwrap_or(0),
            blue,
            red,
            difficulty: self.difficulty,
            ..cx.setup.clone()
        }
    }

    fn doctrine(&self, side: usize, cx: &Context) -> String {
        self.setup(cx)
            .doctrines(self.mode(), &cx.content)
            .map_or(String::new(), |names| names[side].to_string())
    }

    fn start(&self, cx: &mut Context) -> Next {
        let setup = self.setup(cx);
        if self.errand == Errand::Run {
            let run = Run::new(setup.seed, setup.difficulty, &cx.content.book.rules);
            return Next::Replace(
                Campaign {
                    run,
                    content: cx.content.clone(),
                    slot: cx.store.new_slot("run"),
                }
                .screen(cx),
            );
        }
        let venue = match self.map {
            NEW_MISSION | NEW_SKIRMISH => Ok(Venue::Generated(Recipe {
                difficulty: setup.difficulty,
                ..Recipe::new(self.mode())
            })),
            name => Map::load(name, &cx.content)
                .map(|map| Venue::Fixed(Box::new(map)))
                .map_err(|error| error.to_string()),
        };
        let begun =
            venue.and_then(|venue| Ok((Timeline::new(venue.game(&cx.content, &setup)?), venue)));
        let Some((timeline, venue)) = cx.report(begun) else {
            return Next::Stay;
        };
        match self.errand {
            Errand::Spectate => {
                Next::replace(Spectator::new(Viewing::live(timeline, venue, setup)))
            }
            Errand::Debug => Next::replace(Debugger::new(Viewing::live(timeline, venue, setup))),
            Errand::Mission | Errand::Run => Next::replace(Play::single(
                timeline,
                Some(venue),
                cx.store.new_slot("mission"),
            )),
        }
    }
}

impl Page for NewGame {
    type Choice = Field;
    const HINTS: &'static [(Act, &'static str)] = &[
        (Act::Up, "select and change"),
        (Act::Confirm, "start"),
        (Act::Cancel, "back"),
    ];

    fn title(&self) -> String {
        ["New run", "Mission", "Spectate", "Debug"][self.errand as usize].into()
    }

    fn entries(&self, cx: &Context) -> Vec<Entry<Field>> {
        let mut entries = vec![Entry::new("Start", "", Field::Start)];
        if self.errand != Errand::Run {
            entries.push(
                Entry::new(
                    "Map",
                    Map::built_in_about(self.map, &cx.content)
                        .unwrap_or("Generated from the seed.".into()),
                    Field::Map,
                )
                .set_to(self.map),
            );
        }
        for (side, label) in ["Blue", "Red"]
            .into_iter()
            .enumerate()
            .filter(|_| matches!(self.errand, Errand::Spectate | Errand::Debug))
        {
            let name = self.doctrine(side, cx);
            let about = cx
                .content
                .book
                .playbook
                .doctrine(&name)
                .map_or("", |doctrine| &doctrine.about);
            entries.push(Entry::new(label, about, Field::Doctrine(side)).set_to(name));
        }
        if self.mode() == Mode::Mission {
            let about = [
                "Fewer guards, slower to notice, one attacker at a time.",
                "The intended game.",
                "More guards, quicker to notice, and a trained network advising them.",
            ];
            entries.push(
                Entry::new(
                    "Difficulty",
                    about[self.difficulty as usize],
                    Field::Difficulty,
                )
                .set_to(self.difficulty),
            );
        }
        entries.push(
            Entry::new(
                "Seed",
                "Type a friend's seed to get the same game.",
                Field::Seed,
            )
            .set_to(&self.seed),
        );
        entries
    }

    fn choose(&mut self, field: Field, cx: &mut Context) -> Next {
        if matches!(field, Field::Start | Field::Seed) {
            return self.start(cx);
        }
        self.nudge(field, 1, cx);
        Next::Stay
    }

    fn nudge(&mut self, field: Field, by: i32, cx: &mut Context) {
        match field {
            Field::Start => {}
            Field::Map => {
                self.map = cycled(
                    if self.errand == Errand::Mission {
                        &MISSIONS
                    } else {
                        &MATCHES
                    },
                    Some(&self.map),
                    by,
                )
                .unwrap_or(self.map)
            }
            Field::Doctrine(side) => {
                let names: Vec<String> = cx.content.doctrines().map(String::from).collect();
                self.doctrines[side] = cycled(&names, Some(&self.doctrine(side, cx)), by);
            }
            Field::Difficulty => {
                self.difficulty =
                    cycled(Difficulty::ALL, Some(&self.difficulty), by).unwrap_or_default()
            }
            Field::Seed => {
                self.seed = self
                    .setup(cx)
                    .seed
                    .saturating_add_signed(by.into())
                    .to_string()
            }
        }
    }

    fn typed(&mut self, key: &Key, selected: Option<&Field>, _: &mut Context) -> bool {
        if selected == Some(&Field::Seed)
            && key.digit().is_some()
            && !std::mem::replace(&mut self.seed_typed, true)
        {
            self.seed.clear();
        }
        selected == Some(&Field::Seed) && type_number(&mut self.seed, key)
    }
}
