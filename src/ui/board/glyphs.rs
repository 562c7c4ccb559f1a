//! What each thing looks like. Shape carries the meaning, and colour only repeats it.

use crate::grid::{Facing, Grid, Pos, Tile};
use crate::protocol::{Alert, Body, Condition, Find, Side};
use crate::rules::{Rules, Trait};
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::world::World;
use ratatui::text::Line;

pub(super) const BLAST: &str = "××";
pub(super) const NEXT_CONE: &str = "`";
pub(super) const NOISE: &str = "≈";

pub(in crate::ui) fn arrow(facing: Facing) -> char {
    match facing {
        Facing::North => '↑',
        Facing::NorthEast => '↗',
        Facing::East => '→',
        Facing::SouthEast => '↘',
        Facing::South => '↓',
        Facing::SouthWest => '↙',
        Facing::West => '←',
        Facing::NorthWest => '↖',
    }
}

pub(super) fn furniture(grid: &Grid, at: Pos) -> (&'static str, Ink) {
    let upright = grid.tile(at + Pos::new(0, 1)) == Tile::Wall
        || grid.tile(at + Pos::new(0, -1)) == Tile::Wall;
    match grid.tile(at) {
        Tile::Wall | Tile::Floor => ("", Ink::Text),
        Tile::Door => ("++", Ink::Wood),
        Tile::OpenDoor => ("/", Ink::Wood),
        Tile::WedgedDoor => ("+<", Ink::Blue),
        Tile::Cover => ("==", Ink::Wood),
        Tile::Window => (if upright { "││" } else { "──" }, Ink::Glass),
        Tile::Lamp => ("*", Ink::Warn),
        Tile::LampOff | Tile::LampBroken => ("°", Ink::Dim),
        Tile::Locker => ("L", Ink::Dim),
    }
}

pub(super) fn find(find: Find) -> (&'static str, Ink) {
    match find {
        Find::Objective => ("$$", Ink::Title),
        Find::Supplies => ("!", Ink::Good),
        Find::Loot => ("%", Ink::Warn),
    }
}

/// With no tint behind it, a cone is drawn more heavily.
pub(super) fn cone(alert: Alert, tinted: bool) -> &'static str {
    match (alert, tinted) {
        (Alert::Calm | Alert::Wary, true) => ":",
        (Alert::Suspicious | Alert::Searching, true) => ";",
        (Alert::Hostile, true) | (Alert::Calm | Alert::Wary, false) => "::",
        (Alert::Suspicious | Alert::Searching, false) => ";;",
        (Alert::Hostile, false) => ":!",
    }
}

pub(super) fn stroke(from: Pos, to: Pos) -> &'static str {
    match Facing::toward(from, to).unwrap_or_default() {
        Facing::North | Facing::South => "│",
        Facing::NorthEast | Facing::SouthWest => "╱",
        Facing::East | Facing::West => "──",
        Facing::SouthEast | Facing::NorthWest => "╲",
    }
}

/// A unit's two characters: its kind, then its facing, or an operative's initial.
pub(super) fn unit(world: &World, rules: &Rules, body: &Body) -> (String, Ink) {
    let kind = rules.kind(body.kind);
    let initial = world
        .unit(body.id)
        .name
        .chars()
        .next()
        .filter(char::is_ascii_graphic)
        .unwrap_or(' ');
    let glyph = if body.side == Side::Blue && kind.name == "guard" {
        '@'
    } else {
        kind.glyph
    };
    let (second, ink) = match body.condition {
        Condition::Active if kind.is(Trait::Revivable) => (initial, Ink::side(body.side)),
        Condition::Active if body.side == Side::Blue && !kind.can_fight() => (' ', Ink::Blue),
        Condition::Active => (arrow(body.facing), Ink::side(body.side)),
        Condition::Stunned(_) => ('*', Ink::Glass),
        Condition::Asleep(_) => ('z', Ink::Dim),
        Condition::Wounded => ('_', Ink::Bad),
        Condition::Dead | Condition::Gone => return ("x".into(), Ink::Dim),
    };
    (String::from_iter([glyph, second]), ink)
}

/// A unit as the map shows it, then its name.
pub(in crate::ui) fn badge(world: &World, rules: &Rules, body: &Body) -> Line<'static> {
    let (glyphs, ink) = unit(world, rules, body);
    ink.of(format!("{glyphs:2} {}", world.unit(body.id).name))
}

/// Each mark on the map, and what it means.
const MARKS: &[(&str, Ink, &str)] = &[
    ("@F", Ink::Blue, "an operative, by initial"),
    (
        "g→",
        Ink::Red,
        "a guard, and the way he faces; ? above him is suspicious or searching, ! hostile",
    ),
    (
        ": ;",
        Ink::Wood,
        "floor that a guard sees, at ease or on the alert; heavier when he is hostile",
    ),
    (NEXT_CONE, Ink::Wood, "floor that he will see next tick"),
    (
        "· ,",
        Ink::Floor,
        "lit floor, seen from 8 tiles; dark floor, seen from 3",
    ),
    (
        "──",
        Ink::Bad,
        "an aim: the shot lands next tick unless the line is broken",
    ),
    (
        BLAST,
        Ink::Bad,
        "a blast to come; the number is the ticks left",
    ),
    (NOISE, Ink::Glass, "how far a noise carries"),
    ("\"\"", Ink::Search, "footsteps that you hear"),
    ("<>", Ink::Warn, "where they think you are"),
    ("++ /", Ink::Wood, "a door, shut and open"),
    ("==", Ink::Wood, "low cover"),
    ("││", Ink::Glass, "a window"),
    ("* L", Ink::Warn, "a lamp; an ammunition locker"),
    ("$$ >>", Ink::Title, "the objective; the exit"),
    (
        "! % E",
        Ink::Good,
        "supplies; loot; an entrance for reinforcements",
    ),
    (
        "6+6 »",
        Ink::Glass,
        "in the panel: rounds loaded and spare; a » for each sprint left",
    ),
    (
        "1/2",
        Ink::Bad,
        "Attackers: guards who hold a slot, out of the most who may attack at once",
    ),
];
const MEANING_COLUMN: u16 = 7;

pub(in crate::ui) fn legend(rules: &Rules) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    for &(glyphs, ink, about) in MARKS {
        rows.push(
            ink.of(glyphs)
                .padded(MEANING_COLUMN)
                .and(Ink::Text.of(about)),
        );
    }
    for kind in rules.kinds.iter() {
        let glyph = Ink::Red.of(kind.glyph).padded(MEANING_COLUMN);
        let name = Ink::Strong.of(format!("{}. ", kind.name));
        rows.push(glyph.and(name).and(Ink::Text.of(&kind.about)));
    }
    rows
}
