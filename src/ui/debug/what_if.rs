//! What if? Each of these changes the present, and the game goes on along a new branch.

use super::probe::Probe;
use super::{Choice, Focus, driving};
use crate::content::{Content, Source};
use crate::game::Game;
use crate::game::disk::write_atomically;
use crate::game::input::Input;
use crate::protocol::{Action, Mode, Side};
use crate::rules::Personality;
use crate::rules::capitalised;
use crate::ui::app::Context;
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
    Give(Input),
    Control,
    Do(Action),
    Place,
    Weights,
    Cap(Side),
    Weight(Dial),
    ReloadLua,
    SaveScene,
}

/// One weight of a personality.
#[derive(Clone, Copy)]
pub(super) struct Dial {
    name: &'static str,
    field: fn(&mut Personality) -> &mut i32,
    /// How far a key turns it.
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
            probe.give(Input::Personality { unit, weights });
        }
    }
}

impl WhatIf {
    /// Whether left and right turn it.
    pub fn is_dial(&self) -> bool {
        matches!(self, Self::Cap(_) | Self::Weight(_))
    }

    /// `by` is how far to turn a dial.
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
                probe.give(Input::Cap { side, cap });
                Focus::Choosing(menu(probe, cx))
            }
            Self::Weight(dial) => {
                dial.turn(by, probe);
                Focus::Choosing(weights(probe))
            }
            Self::Give(input) => {
                probe.give(input);
                Focus::Looking
            }
            Self::ReloadLua => {
                if let Some(scripts) = cx.report(read_scripts(probe.game(), cx)) {
                    probe.give(Input::Scripts(scripts));
                }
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
    let can_branch =
        probe.game().winner().is_none() && probe.viewing.timeline.unexplained_since().is_none();
    let mut entries = Vec::new();
    for change in changes(probe, cx) {
        entries.push(change.only_if(can_branch));
    }
    entries.push(entry("Save the scene as a map", "", WhatIf::SaveScene));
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
    let removal = WhatIf::Give(Input::Remove(body.map_or(world.next_id(), |it| it.id)));
    let reload = entry(
        "Reload the Lua files",
        "Reads the folder given with --mod again.",
        WhatIf::ReloadLua,
    );

    let mut entries = vec![control.only_if(body.is_some_and(|it| it.active()))];
    entries.extend(changes_at_the_cursor(probe));
    entries.extend([
        entry(format!("Remove {who}"), "", removal).only_if(body.is_some()),
        entry(format!("Change {who}'s personality"), "", WhatIf::Weights)
            .only_if(personality(probe).is_some()),
        reload.only_if(cx.mod_dir.is_some()),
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
    let noise = |loudness| WhatIf::Give(Input::Noise { at, loudness });
    let building = if floor {
        "Build a wall"
    } else {
        "Clear the tile"
    };
    [
        here("Make a faint noise", noise(FAINT_NOISE)),
        here("Make a bang", noise(game.rules().numbers.noise.gunshot)),
        here("Place a unit", WhatIf::Place).only_if(vacant && floor),
        here(building, WhatIf::Give(Input::Build { at, wall: floor })).only_if(vacant),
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
    entry(kind, "", WhatIf::Give(input)).with(SIDE_COLUMN, Ink::side(side).of(side))
}

/// The mod's files as they are now, if the game can go on with them.
fn read_scripts(game: &Game, cx: &Context) -> Result<Vec<Source>, String> {
    let content = match &cx.mod_dir {
        Some(folder) => Content::with_mod(folder).map_err(|error| error.to_string())?,
        None => Content::built_in(),
    };
    game.with_scripts(&content.sources)?;
    Ok(content.sources.to_vec())
}

fn save_scene(game: &Game, cx: &mut Context) {
    let path = cx.store.unused("scenes/scene", "toml");
    let text = game.scene().to_toml(game.rules());
    cx.notice = Some(
        match write_atomically(&path, |file| file.write_all(text.as_bytes())) {
            Ok(()) => format!("Saved as {}", path.display()),
            Err(error) => error.to_string(),
        },
    );
}
