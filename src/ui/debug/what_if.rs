//! The what-if menus. Each what-if changes the current state, and the game continues on a new branch.

use super::probe::Probe;
use super::{Choice, Focus, driving};
use crate::content::edits::is_file_of_edits;
use crate::content::{Map, Source};
use crate::game::Game;
use crate::game::input::Input;
use crate::protocol::{Action, Mode, Side};
use crate::rules::Personality;
use crate::rules::capitalised;
use crate::storage::disk::write_atomically;
use crate::ui::context::Context;
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu};
use crate::ui::words;
use std::io::Write;

const FAINT_NOISE: i32 = 6;
const AT_THE_CURSOR: &str =
    "This happens at the cursor, which the arrows move before you open this menu.";
const TURNED_BY_ARROWS: &str = "Left and right change it.";
const SIDE_COLUMN: u16 = 12;

/// What an entry of the what-if menus does.
#[derive(Clone)]
pub(super) enum WhatIf {
    /// Applies an input. The string is the name of the branch that this starts.
    Give(Input, &'static str),
    Control,
    Do(Action),
    Place,
    Weights,
    Cap(Side),
    Weight(Dial),
    ReloadLua,
    SaveGame,
    SaveScene,
}

/// An adjustable personality weight.
#[derive(Clone, Copy)]
pub(super) struct Dial {
    name: &'static str,
    field: fn(&mut Personality) -> &mut i32,
    /// The change per keypress.
    notch: i32,
}

const DIALS: [Dial; 6] = [
    Dial::new("aggression", |it| &mut it.aggression, 20),
    Dial::new("caution", |it| &mut it.caution, 20),
    Dial::new("sloth", |it| &mut it.sloth, 20),
    Dial::new("thrift", |it| &mut it.thrift, 20),
    Dial::new("jitter", |it| &mut it.jitter, 2),
    Dial::new("smoothing", |it| &mut it.smoothing, 10),
];

impl Dial {
    const fn new(name: &'static str, field: fn(&mut Personality) -> &mut i32, notch: i32) -> Self {
        Self { name, field, notch }
    }

    fn turn(self, by: i32, probe: &mut Probe) {
        if let Some(unit) = probe.viewing.subject
            && let Some(mut weights) = personality(probe)
        {
            *(self.field)(&mut weights) += by * self.notch;
            probe.give(Input::Personality { unit, weights }, "personality");
        }
    }
}

impl WhatIf {
    /// Whether this entry is a value that the left and right keys adjust.
    pub fn is_dial(&self) -> bool {
        matches!(self, Self::Cap(_) | Self::Weight(_))
    }

    /// Performs the entry's action. For an adjustable value, `by` is the number of steps to change it by.
    pub fn apply(self, by: i32, probe: &mut Probe, cx: &mut Context) -> Focus {
        match self {
            Self::Control => {
                probe.viewing.cursor = None;
                Focus::Driving
            }
            Self::Do(action) => {
                driving::command(action, probe);
                Focus::Driving
            }
            Self::Place => Focus::Choosing(placements(probe)),
            Self::Weights => Focus::Choosing(weights(probe)),
            Self::Cap(side) => {
                let cap = probe.game().world().cap(side).unwrap_or(1) + by;
                probe.give(Input::Cap { side, cap }, "cap");
                Focus::Choosing(menu(probe, cx))
            }
            Self::Weight(dial) => {
                dial.turn(by, probe);
                Focus::Choosing(weights(probe))
            }
            Self::Give(input, name) => {
                probe.give(input, name);
                Focus::Looking
            }
            Self::ReloadLua => {
                if let Some(scripts) = cx.report(read_scripts(&probe.insight().present, cx)) {
                    probe.give(Input::Scripts(scripts), "reloaded");
                }
                Focus::Looking
            }
            Self::SaveGame => {
                probe.viewing.save_study(cx);
                Focus::Looking
            }
            Self::SaveScene => {
                save_scene(probe.game(), cx);
                Focus::Looking
            }
        }
    }
}

fn entry(label: impl std::fmt::Display, about: &str, what_if: WhatIf) -> Entry<Choice> {
    Entry::new(label, about, Choice::WhatIf(what_if))
}

fn personality(probe: &Probe) -> Option<Personality> {
    Some(probe.game().mind(probe.viewing.subject?)?.me.personality)
}

pub(super) fn menu(probe: &Probe, cx: &Context) -> Menu<Choice> {
    let mut entries = Vec::new();
    for change in changes(probe, cx) {
        entries.push(change.only_if(probe.can_branch()));
    }
    let whole = "All of it: wounds, rounds, memories and every branch.";
    entries.push(entry("Save the game", whole, WhatIf::SaveGame));
    let part = "Only the tiles, and who stands where. Everyone starts afresh.";
    entries.push(entry("Save the scene as a map", part, WhatIf::SaveScene));
    Menu::new("What if?", entries)
}

/// The entries that change the game.
fn changes(probe: &Probe, cx: &Context) -> Vec<Entry<Choice>> {
    let world = probe.game().world();
    let body = probe.viewing.subject_body();
    let who = body.map_or("a unit", |body| words::name(world, body.id));
    let control = entry(
        format!("Take control of {who}"),
        "The arrows move him; everyone else goes on thinking.",
        WhatIf::Control,
    );
    let removal = WhatIf::Give(
        Input::Remove(body.map_or(world.next_id(), |it| it.id)),
        "removed",
    );
    let reload = entry(
        "Reload the Lua files",
        "Reads the folders given with --mod, --blue-mod and --red-mod again.",
        WhatIf::ReloadLua,
    );

    let mut entries = vec![control.only_if(body.is_some_and(|it| it.active()))];
    entries.extend(changes_at_the_cursor(probe));
    entries.extend([
        entry(format!("Remove {who}"), "", removal).only_if(body.is_some()),
        entry(format!("Change {who}'s personality"), "", WhatIf::Weights)
            .only_if(personality(probe).is_some()),
        reload.only_if(cx.mods.all().next().is_some()),
    ]);
    for side in Side::FIGHTING {
        if let Some(cap) = world.cap(side) {
            let label = format!("{}'s cap", capitalised(side.name()));
            entries.push(entry(label, TURNED_BY_ARROWS, WhatIf::Cap(side)).set_to(cap));
        }
    }
    entries
}

fn changes_at_the_cursor(probe: &Probe) -> [Entry<Choice>; 4] {
    let game = probe.game();
    let at = probe.spot();
    let vacant = game.world().standing_at(at).is_none();
    let floor = game.world().grid.walkable(at);
    let here = |label: &str, what_if| entry(format!("{label} at {at}"), AT_THE_CURSOR, what_if);
    let noise = |loudness| WhatIf::Give(Input::Noise { at, loudness }, "noise");
    let building = if floor {
        "Build a wall"
    } else {
        "Clear the tile"
    };
    [
        here("Make a faint noise", noise(FAINT_NOISE)),
        here("Make a bang", noise(game.rules().numbers.noise.gunshot)),
        here("Place a unit", WhatIf::Place).only_if(vacant && floor),
        here(
            building,
            WhatIf::Give(Input::Build { at, wall: floor }, "rebuilt"),
        )
        .only_if(vacant),
    ]
}

fn weights(probe: &Probe) -> Menu<Choice> {
    let mut entries = Vec::new();
    if let Some(mut weights) = personality(probe) {
        for dial in DIALS {
            let value = (dial.field)(&mut weights);
            entries.push(entry(dial.name, TURNED_BY_ARROWS, WhatIf::Weight(dial)).set_to(value));
        }
    }
    Menu::new("Personality", entries)
}

fn placements(probe: &Probe) -> Menu<Choice> {
    let game = probe.game();
    let blue = match game.world().mode {
        Mode::Mission => "operative",
        Mode::Skirmish => "guard",
    };
    let mut entries = vec![placement(probe, blue, Side::Blue)];
    for kind in game.rules().kinds.iter() {
        if !matches!(
            kind.name.as_str(),
            "operative" | "prisoner" | "decoy" | "civilian"
        ) {
            entries.push(placement(probe, kind.name.as_str(), Side::Red));
        }
    }
    entries.push(placement(probe, "civilian", Side::Civilian));
    Menu::new("Place", entries)
}

fn placement(probe: &Probe, kind: &str, side: Side) -> Entry<Choice> {
    let input = Input::Place {
        kind: kind.into(),
        side,
        at: probe.spot(),
    };
    entry(kind, "", WhatIf::Give(input, "placed")).with(SIDE_COLUMN, Ink::side(side).of(side))
}

/// Reloads the mods' files, and fails if the game cannot continue with them. The editor's changes still apply last.
fn read_scripts(game: &Game, cx: &Context) -> Result<Vec<Source>, String> {
    let mut sources = cx
        .mods
        .load()
        .map_err(|error| error.to_string())?
        .sources
        .to_vec();
    sources.extend(
        game.content
            .sources
            .iter()
            .filter(|it| is_file_of_edits(it))
            .cloned(),
    );
    game.with_scripts(&sources)?;
    Ok(sources)
}

fn save_scene(game: &Game, cx: &mut Context) {
    let path = cx.store.unused("scenes/scene", "toml");
    let text = game.scene().to_toml(game.rules());
    if let Err(error) = Map::parse("scene", &text, &game.content) {
        cx.notice = Some(format!(
            "Not saved, since it would not load: {}. Save the game instead.",
            error.cause()
        ));
        return;
    }
    cx.notice = Some(
        match write_atomically(&path, |file| file.write_all(text.as_bytes())) {
            Ok(()) => format!("Saved as {}", path.display()),
            Err(error) => error.to_string(),
        },
    );
}
