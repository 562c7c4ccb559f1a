//! Scenario tests: a few lines of drawn map, some ticks, and an assertion on what happened.

mod armies;
mod attacker_cap;
mod balance;
mod combat;
mod countermeasures;
mod crew;
mod crew_faults;
mod fallen;
mod fight_faults;
pub(super) mod fuzz;
mod gadgets;
mod guard_faults;
mod habits;
mod heists;
mod information_hiding;
mod learning;
mod mission;
mod morale;
mod notebooks;
mod one_unit;
mod party;
mod player_reports;
mod recipes;
mod runs;
mod scripted_roles;
mod security;
mod senses;
mod squad;
mod standby_squad;
mod suppression;
mod time_travel;
mod upgrades;
mod vaults;
mod weapons;
mod workshop;

use crate::ai::learning::countermeasures::Case;
use crate::ai::unit::Mind;
use crate::arena::audit::Audit;
use crate::arena::{Arena, Report};
use crate::content::generate::Recipe;
use crate::content::{Content, Map, Source};
use crate::game::MapSource;
use crate::game::input::Input;
use crate::game::setup::PLAIN_OPERATIVE;
use crate::game::{Game, Setup};
use crate::grid::{Dir, Facing, Pos};
use crate::protocol::Target;
use crate::protocol::{
    Action, Alert, Body, Cause, Event, Mode, Side, Sound, UnitId, {Room, Zone},
};

/// Blue's units come first, in reading order, so with one operative the first guard is unit 1.
const FOX: UnitId = UnitId(0);

fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y)
}

/// A builder for a scenario: its map, content and setup.
struct Sketch {
    map: Map,
    content: Content,
    setup: Setup,
}

/// A running scenario and its event log. Blue's units stand still unless the test commands them.
struct Scene {
    game: Game,
    log: Vec<(u32, Event)>,
    audit: Audit,
    puppets: bool,
}

/// Guards are bold, stand still and face west. The objective and the exit are walled off unless drawn.
fn mission(drawing: &str) -> Sketch {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    let annex = if drawing.contains('$') { "" } else { "#\n$>\n" };
    sketch(&format!(
        "mode = 'mission'\ngrid = '''\n{}\n{annex}'''",
        rows.join("\n")
    ))
}

fn skirmish(drawing: &str) -> Sketch {
    sketch(&drawing.split_whitespace().collect::<Vec<_>>().join("\n"))
}

fn on_unit(ability: &str, unit: UnitId) -> Action {
    Action::Use(ability.into(), crate::protocol::Target::Unit(unit))
}

fn on_tile(ability: &str, x: i32, y: i32) -> Action {
    Action::Use(ability.into(), crate::protocol::Target::Tile(at(x, y)))
}

fn tie(sleeper: UnitId) -> Action {
    on_unit("tie", sleeper)
}

/// The rules, with fixed numbers for the guard and the crew, so that a scene does not depend on how they are balanced.
/// The guard carries his own kit, so that a scene can try a role without drawing a squad.
fn with_fixed_units(content: &Content) -> Content {
    const KITS: [(&str, &[&str]); 7] = [
        (PLAIN_OPERATIVE, &[]),
        ("scout", &["smoke", "noisemaker", "tie"]),
        ("hacker", &["jammer", "wedge", "tie"]),
        ("bruiser", &["breach", "tie"]),
        ("sharpshooter", &["flash", "tie"]),
        ("impostor", &["flash", "tie"]),
        ("field_medic", &["tie"]),
    ];
    content.altered(|book| {
        let kinds = &mut book.rules.kinds;
        let guard = kinds.get_mut("guard".into()).unwrap();
        guard.health = 5;
        guard.carries.set("medkit".into(), 2);
        guard.one_of = ["frag", "flash", "frag", "fire"].map(Into::into).to_vec();
        for (name, kit) in KITS {
            let operative = kinds.get_mut(name.into()).unwrap();
            let gun = operative.gun.as_mut().unwrap();
            (operative.health, gun.range) = (6, if gun.instant { 5 } else { 8 });
            for &gadget in kit {
                operative.carries.set(gadget.into(), 1);
            }
        }
    })
}

/// The built-in content with `examples/extras`, which uses the effects and stats that nothing built in does.
fn with_the_extras() -> Content {
    static CONTENT: std::sync::LazyLock<Content> = std::sync::LazyLock::new(|| {
        Content::with_mod(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/extras").as_ref()).unwrap()
    });
    CONTENT.clone()
}

fn sketch(text: &str) -> Sketch {
    let content = with_fixed_units(&with_the_extras());
    let mut map = Map::parse("scene", text, &content).unwrap();
    for unit in map.units.iter_mut().filter(|unit| unit.side == Side::Red) {
        (unit.facing, unit.patrol, unit.personality) =
            (Some(Facing::West), Some(Vec::new()), Some("bold".into()));
    }
    let operatives = map.units.iter().filter(|it| &*it.kind == PLAIN_OPERATIVE);
    // A named crew has at most three members, so a larger crew keeps the default setup.
    let setup = Setup {
        crew: (operatives.count() <= 3).then(|| vec![PLAIN_OPERATIVE.into(); 3]),
        ..Setup::default()
    };
    Sketch {
        map,
        content,
        setup,
    }
}

fn sources(files: &[(&str, &str)]) -> Vec<Source> {
    files
        .iter()
        .map(|&(name, text)| Source::new(name, text))
        .collect()
}

fn generated(mode: Mode, seed: u64) -> Game {
    let setup = Setup {
        seed,
        ..Setup::default()
    };
    MapSource::Generated(Recipe::new(mode))
        .game(&Content::built_in(), &setup)
        .unwrap()
}

fn arena(recipe: Recipe, blue: &str, red: &str) -> Arena {
    let setup = Setup {
        seed: 7000,
        blue: Some(blue.into()),
        red: Some(red.into()),
        ..Setup::default()
    };
    Arena {
        swap: recipe.mode == Mode::Skirmish,
        ..Arena::new(Content::built_in(), MapSource::Generated(recipe), setup)
    }
}

fn report(arena: &Arena, games: u64) -> Report {
    Report::of(&arena.play(games, || {}).unwrap(), arena.venue.mode())
}

impl Sketch {
    fn guards(mut self, change: impl Fn(&mut crate::content::map::Placement)) -> Self {
        self.map
            .units
            .iter_mut()
            .filter(|unit| unit.side == Side::Red)
            .for_each(change);
        self
    }

    fn facing(self, facing: Facing) -> Self {
        self.guards(|guard| guard.facing = Some(facing))
    }

    fn kind(mut self, name: &str, change: impl FnOnce(&mut crate::rules::Kind)) -> Self {
        self.content = self
            .content
            .altered(|book| change(book.rules.kinds.get_mut(name.into()).unwrap()));
        self
    }

    /// Loads a mod, given as (name, text) pairs, on top of the built-in files.
    fn modded(mut self, files: &[(&str, &str)]) -> Self {
        self.content = Content::from_sources(&sources(files)).unwrap();
        self
    }

    /// Gives operatives enough health to survive any test.
    fn tough(self) -> Self {
        self.kind("operative", |kind| kind.health = 5000)
    }

    fn no_grenades(mut self) -> Self {
        self.content = self
            .content
            .altered(|book| _ = book.rules.numbers.kits.remove(&"grenadier".into()));
        self.kind("guard", |kind| kind.one_of.clear())
    }

    fn no_medkits(mut self) -> Self {
        self.content = self
            .content
            .altered(|book| _ = book.rules.numbers.kits.remove(&"healer".into()));
        self.kind("guard", |kind| kind.carries.set("medkit".into(), 0))
    }

    /// Removes a role or an AI system from red's doctrine.
    fn without(mut self, part: &str) -> Self {
        self.content = self.content.altered(|book| {
            let mut less = book
                .playbook
                .without(book.playbook.doctrine("squad").unwrap(), part);
            less.name = "less".into();
            book.change_playbook(|playbook| playbook.doctrines.push(less));
        });
        self.setup.red = Some("less".into());
        self
    }

    fn cap(mut self, attackers: i32) -> Self {
        self.setup.attackers = Some(attackers);
        self
    }

    fn seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    /// Replaces the plain operatives with the specialists in a comma-separated list.
    fn crew(mut self, names: &str) -> Self {
        self.setup.crew = Some(names.split(',').map(String::from).collect());
        self
    }

    /// Marks a rectangle of the map as its core zone.
    fn core(mut self, from: Pos, to: Pos) -> Self {
        self.map.site.rooms.push(Room {
            name: "vault".into(),
            zone: Zone::Core,
            from,
            to,
        });
        self
    }

    fn upgrade(mut self, name: &str) -> Self {
        self.setup.upgrades.insert(name.into());
        self
    }

    fn weapon(mut self, name: &str) -> Self {
        self.setup.weapon = Some(name.into());
        self
    }

    fn countermeasure(mut self, name: &str) -> Self {
        self.setup.countermeasures.push(Case {
            bought: true,
            ..Case::by_chance(name.into(), 0)
        });
        self
    }

    /// Restricts red to one tactic.
    fn tactic(mut self, name: &str) -> Self {
        self.content = self.content.altered(|book| {
            let only = book
                .playbook
                .tactics
                .iter()
                .position(|tactic| &*tactic.name == name)
                .unwrap();
            book.change_playbook(|playbook| {
                playbook
                    .doctrines
                    .iter_mut()
                    .for_each(|doctrine| doctrine.tactics = vec![only])
            });
        });
        self
    }

    fn start(self) -> Scene {
        let game = Game::new(&self.map, &self.content, &self.setup).unwrap();
        let events = game.opening.to_vec();
        let mut audit = Audit::new(&self.content.book);
        audit.watch(0, &events);
        Scene {
            game,
            log: events.into_iter().map(|event| (0, event)).collect(),
            audit,
            puppets: true,
        }
    }
}

impl Scene {
    fn step(&mut self) {
        let driven: Vec<UnitId> = self
            .game
            .state
            .pending
            .inputs
            .iter()
            .filter_map(Input::driven)
            .map(|(unit, _)| unit)
            .collect();
        let idle = self
            .game
            .world()
            .standing(Side::Blue)
            .map(|body| body.id)
            .filter(|id| self.puppets && !driven.contains(id));
        idle.collect::<Vec<_>>()
            .into_iter()
            .for_each(|unit| self.game.drive(unit, Action::Wait).unwrap());
        let (events, tick) = (self.game.step(), self.game.tick());
        self.audit.watch(tick, &events);
        self.log
            .extend(events.into_iter().map(|event| (tick, event)));
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.step());
        self
    }

    /// Plays until `holds` is true, for at most `ticks` ticks. Returns whether it became true.
    fn within(&mut self, ticks: u32, holds: impl Fn(&Self) -> bool) -> bool {
        holds(self) || (0..ticks).any(|_| (self.step(), holds(self)).1)
    }

    fn act(&mut self, unit: UnitId, action: Action) -> &mut Self {
        self.game.drive(unit, action).unwrap();
        self.wait(1)
    }

    fn walk(&mut self, dir: Dir, steps: u32) -> &mut Self {
        (0..steps).fold(self, |scene, _| scene.act(FOX, Action::Step(dir)))
    }

    fn noise(&mut self, at: Pos, loudness: i32) -> &mut Self {
        self.game.give(Input::Noise { at, loudness });
        self.wait(1)
    }

    /// Edits a unit directly, to set up a situation that would take long to reach by playing.
    fn edit(&mut self, unit: u32, change: impl FnOnce(&mut Body)) -> &mut Self {
        change(&mut self.game.state.world.units[unit as usize].body);
        self
    }

    fn throw(&mut self, item: &str, at: Pos) -> &mut Self {
        self.edit(0, |fox| fox.pouch.add_one(item.into()))
            .act(FOX, Action::Use(item.into(), Target::Tile(at)))
    }

    /// Operates a tile until the task is finished, and returns how many ticks that took.
    fn work(&mut self, unit: UnitId, at: Pos) -> u32 {
        let began = self.game.tick();
        self.act(unit, Action::Operate(at));
        while self.body(unit.0).chore.is_some() {
            self.act(unit, Action::Operate(at));
        }
        self.game.tick() - began
    }

    fn tile(&self, at: Pos) -> crate::grid::Tile {
        self.game.world().grid.tile(at)
    }

    fn body(&self, unit: u32) -> Body {
        *self.game.world().body(UnitId(unit))
    }

    fn mind(&self, unit: u32) -> &Mind {
        self.game.mind(UnitId(unit)).unwrap()
    }

    fn guards(&self) -> Vec<Body> {
        self.game.world().standing(Side::Red).copied().collect()
    }

    fn holders(&self, role: &str) -> Vec<u32> {
        let holds = |body: &Body| {
            self.game
                .world()
                .unit(body.id)
                .roles
                .iter()
                .any(|held| &**held == role)
        };
        self.guards()
            .into_iter()
            .filter(holds)
            .map(|body| body.id.0)
            .collect()
    }

    fn when(&self, wanted: impl Fn(&Event) -> bool) -> Option<u32> {
        self.log
            .iter()
            .find(|(_, event)| wanted(event))
            .map(|(tick, _)| *tick)
    }

    fn saw(&self, wanted: impl Fn(&Event) -> bool) -> bool {
        self.when(wanted).is_some()
    }

    fn alerts(&self, who: u32) -> Vec<(Alert, Cause)> {
        let alert = |(_, event): &(u32, Event)| match *event {
            Event::Alert {
                unit, to, cause, ..
            } if unit.0 == who => Some((to, cause)),
            _ => None,
        };
        self.log.iter().filter_map(alert).collect()
    }

    fn heard(&self, wanted: Sound) -> Option<i32> {
        self.log.iter().find_map(|(_, event)| match *event {
            Event::Noise {
                sound, loudness, ..
            } if sound == wanted => Some(loudness),
            _ => None,
        })
    }
}

/// Returns the action that uses a medkit on `patient`.
fn heal(patient: UnitId) -> Action {
    Action::Use("medkit".into(), Target::Unit(patient))
}
