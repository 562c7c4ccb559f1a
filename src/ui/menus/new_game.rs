//! Setting up a run, a mission or a match.

use crate::content::generate::Recipe;
use crate::content::{Error, Map};
use crate::game::MapSource;
use crate::game::run::daily_setup;
use crate::game::setup::Veteran;
use crate::game::{Setup, Timeline};
use crate::protocol::Mode;
use crate::rules::Difficulty;
use crate::rules::Named;
use crate::ui::campaign::Campaign;
use crate::ui::context::Context;
use crate::ui::cycle::cycled;
use crate::ui::debug::Debugger;
use crate::ui::keys::{Act, Key};
use crate::ui::play::Play;
use crate::ui::screen::Next;
use crate::ui::viewing::Viewing;
use crate::ui::watch::Spectator;
use crate::ui::widgets::{Entry, Page, type_number};

const NEW_MISSION: &str = "a new mission";
const NEW_SKIRMISH: &str = "a new skirmish";
const MISSIONS: [&str; 4] = ["depot", "embassy", "outpost", NEW_MISSION];
const SKIRMISHES: [&str; 5] = ["yard", "crossroads", "pillars", "corridor", NEW_SKIRMISH];
const MATCHES: [&str; 12] = [
    "yard",
    "crossroads",
    "pillars",
    "corridor",
    "quarter",
    "front",
    "battle",
    NEW_SKIRMISH,
    "depot",
    "embassy",
    "outpost",
    NEW_MISSION,
];

/// The kind of game being set up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameKind {
    Run,
    Mission,
    Skirmish,
    Spectate,
    Debug,
}

/// A field of the form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Start,
    Map,
    /// A side's doctrine: 0 for blue and 1 for red.
    Doctrine(usize),
    /// The specialist at this index in the crew.
    Specialist(usize),
    Difficulty,
    Seed,
    Daily,
}

/// The form that sets up a game.
pub(super) struct NewGame {
    errand: GameKind,
    map: &'static str,
    doctrines: [Option<String>; 2],
    crew: Vec<String>,
    difficulty: Difficulty,
    seed: String,
    /// Whether the player has typed a seed. The first digit typed replaces the suggested seed.
    seed_typed: bool,
}

fn usual_crew(cx: &Context) -> Vec<String> {
    let rules = &cx.content.book.rules;
    let crew = Veteran::usual_crew(rules).into_iter();
    crew.map(|member| member.specialty(rules).into()).collect()
}

impl NewGame {
    pub fn new(errand: GameKind, cx: &mut Context) -> Self {
        let Setup {
            seed,
            blue,
            red,
            difficulty,
            crew,
            ..
        } = cx.next_setup();
        let map = if errand == GameKind::Mission {
            MISSIONS[0]
        } else {
            MATCHES[0]
        };
        Self {
            errand,
            map,
            doctrines: [blue, red],
            crew: crew.unwrap_or_else(|| usual_crew(cx)),
            difficulty,
            seed: seed.to_string(),
            seed_typed: false,
        }
    }

    /// Starts the daily run. All players get the same seed and crew on a given UTC date.
    fn start_daily_run(cx: &mut Context) -> Next {
        let today = time::OffsetDateTime::now_utc().date();
        let setup = daily_setup(today, &cx.content.book.rules);
        Campaign::begin(&setup, cx).map_or(Next::Stay, Next::Replace)
    }

    fn mode(&self) -> Mode {
        if self.errand == GameKind::Run || MISSIONS.contains(&self.map) {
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
            crew: Some(self.crew.clone()),
            ..cx.setup.clone()
        }
    }

    fn doctrine(&self, side: usize, cx: &Context) -> String {
        self.setup(cx)
            .doctrines(self.mode(), &cx.content)
            .map_or(String::new(), |names| names[side].to_string())
    }

    fn doctrine_entry(&self, label: &str, side: usize, cx: &Context) -> Entry<Field> {
        let name = self.doctrine(side, cx);
        let doctrine = cx.content.book.playbook.doctrine(&name);
        let about = doctrine.map_or("", |doctrine| &doctrine.about);
        Entry::new(label, about, Field::Doctrine(side)).set_to(name)
    }

    fn venue(&self, cx: &Context) -> Result<MapSource, Error> {
        if matches!(self.map, NEW_MISSION | NEW_SKIRMISH) {
            return Ok(MapSource::Generated(Recipe {
                difficulty: self.difficulty,
                ..Recipe::new(self.mode())
            }));
        }
        Ok(MapSource::Fixed(Box::new(Map::load(
            self.map,
            &cx.content,
        )?)))
    }

    fn start(&self, cx: &mut Context) -> Next {
        let setup = self.setup(cx);
        if self.errand == GameKind::Run {
            return Campaign::begin(&setup, cx).map_or(Next::Stay, Next::Replace);
        }
        let Some(venue) = cx.report(self.venue(cx)) else {
            return Next::Stay;
        };
        let Some(game) = cx.report(venue.game(&cx.content, &setup)) else {
            return Next::Stay;
        };
        let timeline = Timeline::new(game);
        match self.errand {
            GameKind::Spectate => {
                Next::replace(Spectator::new(Viewing::live(timeline, venue, setup)))
            }
            GameKind::Debug => Next::replace(Debugger::new(Viewing::live(timeline, venue, setup))),
            GameKind::Mission | GameKind::Skirmish | GameKind::Run => Next::replace(Play::single(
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
        let title = match self.errand {
            GameKind::Run => "New run",
            GameKind::Mission => "Mission",
            GameKind::Skirmish => "Skirmish",
            GameKind::Spectate => "Spectate",
            GameKind::Debug => "Debug",
        };
        title.into()
    }

    fn entries(&self, cx: &Context) -> Vec<Entry<Field>> {
        let mut entries = vec![Entry::new("Start", "", Field::Start)];
        if self.errand != GameKind::Run {
            let about = Map::built_in_about(self.map, &cx.content)
                .unwrap_or("Generated from the seed.".into());
            entries.push(Entry::new("Map", about, Field::Map).set_to(self.map));
        }
        if matches!(self.errand, GameKind::Spectate | GameKind::Debug) {
            entries.push(self.doctrine_entry("Blue", 0, cx));
            entries.push(self.doctrine_entry("Red", 1, cx));
        }
        if self.errand == GameKind::Skirmish {
            entries.push(self.doctrine_entry("Against", 1, cx));
        }
        if self.mode() == Mode::Mission {
            for (place, name) in self.crew.iter().enumerate() {
                let mut specialists = cx.content.book.rules.specialists();
                let about = specialists
                    .find(|(_, it)| it.name == name.as_str())
                    .map_or("No specialist.".into(), |(kind, it)| {
                        format!("{}. {}", it.call_sign, kind.about)
                    });
                entries.push(
                    Entry::new(
                        format!("Crew {}", place + 1),
                        about,
                        Field::Specialist(place),
                    )
                    .set_to(name),
                );
            }
            let about = match self.difficulty {
                Difficulty::Easy => "Fewer guards, slower to notice, one attacker at a time.",
                Difficulty::Normal => "The intended game.",
                Difficulty::Hard => {
                    "More guards, quicker to notice, and a trained network advising them."
                }
            };
            entries
                .push(Entry::new("Difficulty", about, Field::Difficulty).set_to(self.difficulty));
        }
        let about = "Type a friend's seed to get the same game.";
        entries.push(Entry::new("Seed", about, Field::Seed).set_to(&self.seed));
        if self.errand == GameKind::Run {
            let about = "Everyone gets the same sites and the same crew today, on normal.";
            entries.push(Entry::new("Start today's run", about, Field::Daily));
        }
        entries
    }

    fn choose(&mut self, field: Field, cx: &mut Context) -> Next {
        match field {
            Field::Start | Field::Seed => self.start(cx),
            Field::Daily => Self::start_daily_run(cx),
            _ => {
                self.nudge(field, 1, cx);
                Next::Stay
            }
        }
    }

    fn nudge(&mut self, field: Field, by: i32, cx: &mut Context) {
        match field {
            Field::Start | Field::Daily => {}
            Field::Map => {
                let maps: &[&str] = match self.errand {
                    GameKind::Mission => &MISSIONS,
                    GameKind::Skirmish => &SKIRMISHES,
                    _ => &MATCHES,
                };
                self.map = cycled(maps, Some(&self.map), by).unwrap_or(self.map);
            }
            Field::Doctrine(side) => {
                let names: Vec<String> = cx.content.doctrines().map(String::from).collect();
                self.doctrines[side] = cycled(&names, Some(&self.doctrine(side, cx)), by);
            }
            Field::Specialist(place) => {
                let all = cx
                    .content
                    .book
                    .rules
                    .specialists()
                    .map(|(_, it)| it.name.to_string());
                let free: Vec<String> = all
                    .filter(|name| *name == self.crew[place] || !self.crew.contains(name))
                    .collect();
                if let Some(next) = cycled(&free, Some(&self.crew[place]), by) {
                    self.crew[place] = next;
                }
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

    fn is_a_field(&self, field: &Field) -> bool {
        *field == Field::Seed
    }

    fn typed(&mut self, key: &Key, selected: Option<&Field>, _: &mut Context) -> bool {
        if selected != Some(&Field::Seed) {
            return false;
        }
        if key.digit().is_some() && !self.seed_typed {
            self.seed_typed = true;
            self.seed.clear();
        }
        type_number(&mut self.seed, key)
    }
}
