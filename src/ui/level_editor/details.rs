//! The menus for the unit, room and map settings that glyphs cannot express.

use super::sheet::Sheet;
use super::{Choice, Picking, PromptKind};
use crate::content::map::Placement;
use crate::content::map::draft::Draft;
use crate::grid::{Facing, Pos};
use crate::protocol::{Fitting, Mode, Objective, Side, Zone};
use crate::rules::{Named, Rules, capitalised};
use crate::ui::cycle::cycled;
use crate::ui::widgets::{Entry, Menu};
use toml_edit::Value;

const TURNED: &str = "Left and right change it.";
const ZONES: [Zone; 3] = [Zone::Grounds, Zone::Staff, Zone::Core];

/// A setting that the left and right keys adjust.
#[derive(Clone, Copy)]
pub(super) enum Dial {
    Facing,
    Personality,
    Flag(&'static str, fn(&Placement) -> bool),
    /// The squad that a drawn guard belongs to.
    Membership,
    /// Whether a standby squad is placed on the tile.
    Squad,
    Zone(usize),
    Mode,
    Objective,
    Response,
}

const FLAGS: [(Dial, &str); 4] = [
    (
        Dial::Flag("sentry", |it| it.sentry),
        "A noise does not draw a sentry from his post.",
    ),
    (
        Dial::Flag("card", |it| it.card),
        "Whether he has the keycard.",
    ),
    (
        Dial::Flag("helmet", |it| it.helmet),
        "It takes two to take him down, or the bruiser.",
    ),
    (
        Dial::Flag("target", |it| it.target),
        "The one to eliminate.",
    ),
];

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

fn dial(label: &str, about: &str, dial: Dial, value: impl std::fmt::Display) -> Entry<Choice> {
    Entry::new(label, about, Choice::Dial(dial)).set_to(value)
}

/// Builds the settings menu for whatever is on a tile. Returns `None` if nothing there has settings.
pub(super) fn of_tile(sheet: &Sheet, at: Pos) -> Option<Menu<Choice>> {
    let mut entries = Vec::new();
    let mut title = format!("At {at}");
    if let Some(unit) = sheet.unit_at(at) {
        title = format!("The {} at {at}", unit.kind);
        entries.extend(unit_entries(unit));
    }
    if let Some(Fitting::Switch { .. }) = sheet.map().site.fitting_at(at) {
        entries.push(Entry::new(
            "Choose the lock that it opens",
            "",
            Choice::Pick(Picking::Lock(at)),
        ));
    }
    if let Some(index) = sheet.room_at(at) {
        let room = &sheet.map().site.rooms[index];
        let about = "The crew has no plan of the core, and no disguise works there.";
        entries.extend([
            Entry::new(
                format!("Rename the {}", room.name),
                "",
                Choice::Ask(PromptKind::RoomName(index)),
            ),
            dial("Its zone", about, Dial::Zone(index), room.zone),
            Entry::new(
                "Take its name and zone away",
                "The tiles stay.",
                Choice::RemoveRoom(index),
            ),
        ]);
    }
    let map = sheet.map();
    if map.mode == Mode::Mission && map.grid.walkable(at) && sheet.unit_at(at).is_none() {
        let is_here = map.squads.iter().any(|squad| squad.at == at);
        entries.push(dial(
            "Standby squad",
            "An officer and his troopers wait round this tile.",
            Dial::Squad,
            yes_or_no(is_here),
        ));
    }
    (!entries.is_empty()).then(|| Menu::new(title, entries))
}

fn unit_entries(unit: &Placement) -> Vec<Entry<Choice>> {
    let mut entries = vec![
        Entry::new(
            "Move him",
            "He keeps his settings.",
            Choice::Pick(Picking::Place(unit.at)),
        ),
        dial(
            "Facing",
            TURNED,
            Dial::Facing,
            unit.facing.map_or("as suits", Facing::name),
        ),
    ];
    if unit.side != Side::Red {
        return entries;
    }
    entries.extend([
        Entry::new(
            "Draw his patrol",
            "",
            Choice::Pick(Picking::Patrol(unit.at)),
        ),
        Entry::new("Keep him at his post", "", Choice::KeepPost),
        Entry::new("Let him walk the length of his room", "", Choice::WalkRoom),
        dial(
            "Personality",
            TURNED,
            Dial::Personality,
            unit.personality.as_deref().unwrap_or("by the seed"),
        ),
    ]);
    for (flag, about) in FLAGS {
        if let Dial::Flag(key, is_set) = flag {
            entries.push(dial(
                &capitalised(key),
                about,
                flag,
                yes_or_no(is_set(unit)),
            ));
        }
    }
    let squad = unit
        .squad
        .map_or("none".into(), |number| number.to_string());
    entries.push(dial(
        "Squad",
        "Guards with the same number wait together as a standby squad.",
        Dial::Membership,
        squad,
    ));
    entries
}

pub(super) fn of_map(sheet: &Sheet) -> Menu<Choice> {
    let map = sheet.map();
    let size = sheet.draft().size();
    let entries = vec![
        Entry::new(
            format!("Name: {}", map.name),
            "",
            Choice::Ask(PromptKind::Name),
        ),
        Entry::new(
            "Its first message",
            &map.about,
            Choice::Ask(PromptKind::About),
        ),
        Entry::new(
            format!("Size: {}x{}", size.x, size.y),
            "It grows and shrinks at the right and the bottom.",
            Choice::Ask(PromptKind::Size),
        ),
        dial("Mode", TURNED, Dial::Mode, map.mode),
        dial(
            "Objective",
            "To eliminate someone, make a guard the target.",
            Dial::Objective,
            map.objective,
        ),
        dial(
            "Response",
            "Whether taking the objective calls a squad to an E.",
            Dial::Response,
            yes_or_no(map.site.response),
        ),
        Entry::new(
            "Save under another name",
            "",
            Choice::Ask(PromptKind::Path { then_leave: false }),
        ),
    ];
    Menu::new("The map", entries)
}

impl Dial {
    pub fn is_of_the_map(self) -> bool {
        matches!(self, Self::Mode | Self::Objective | Self::Response)
    }

    /// Adjusts the setting by `by` steps. `at` is the cursor position.
    pub fn turn(self, by: i32, at: Pos, sheet: &mut Sheet, rules: &Rules) {
        let map = sheet.map().clone();
        let unit = sheet.unit_at(at).cloned();
        sheet.change(|draft| match (self, unit) {
            (Self::Facing, Some(unit)) => {
                let facing = cycled(&Facing::ALL, unit.facing.as_ref(), by);
                draft.set_for_unit(at, "facing", facing.map(|it| it.name().into()));
            }
            (Self::Personality, Some(unit)) => {
                let mut choices = vec![None];
                choices.extend(rules.personalities.keys().cloned().map(Some));
                let chosen = cycled(&choices, Some(&unit.personality), by).flatten();
                draft.set_for_unit(at, "personality", chosen.map(|name| (&*name).into()));
            }
            (Self::Flag(key, is_set), Some(unit)) => {
                if key == "target" {
                    change_target(draft, &map.units);
                }
                draft.set_for_unit(at, key, flag(!is_set(&unit)));
            }
            (Self::Membership, Some(unit)) => {
                let number =
                    cycled(&[None, Some(1), Some(2), Some(3)], Some(&unit.squad), by).flatten();
                draft.set_for_unit(at, "squad", number.map(|it| i64::from(it).into()));
            }
            (Self::Squad, _) if map.squads.iter().any(|squad| squad.at == at) => {
                draft.remove_squad(at)
            }
            (Self::Squad, _) => draft.add_squad(at),
            (Self::Zone(index), _) => {
                let zone =
                    cycled(&ZONES, Some(&map.site.rooms[index].zone), by).unwrap_or_default();
                draft.set_for_room(index, "zone", zone.to_string().into());
            }
            (Self::Mode, _) => draft.set(
                "mode",
                cycled(Mode::ALL, Some(&map.mode), by).map(|it| it.name().into()),
            ),
            (Self::Objective, _) if map.objective != Objective::Eliminate => {
                let choices = [Objective::Steal, Objective::Rescue, Objective::Sabotage];
                draft.set(
                    "objective",
                    cycled(&choices, Some(&map.objective), by).map(|it| it.name().into()),
                );
            }
            (Self::Response, _) => draft.set("response", flag(!map.site.response)),
            _ => {}
        });
    }
}

/// Converts a flag to a TOML value. A flag that is off is omitted from the file.
fn flag(is_on: bool) -> Option<Value> {
    is_on.then(|| true.into())
}

/// Clears the old target, since there can be only one. Also removes `objective`, so that the objective is inferred from
/// whether the map has a target.
fn change_target(draft: &mut Draft, units: &[Placement]) {
    draft.set("objective", None);
    for old in units.iter().filter(|unit| unit.target) {
        draft.set_for_unit(old.at, "target", None);
    }
}
