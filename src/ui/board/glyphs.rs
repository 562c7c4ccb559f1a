//! The glyphs for map objects. Every distinction is conveyed by shape, and colour only reinforces it.

use crate::grid::{Facing, Grid, Pos, Tile};
use crate::protocol::{Alert, Body, Condition, Find, Fitting, Side};
use crate::rules::{Rules, Trait};
use crate::ui::theme::Ink;
use crate::world::World;
use ratatui::text::Line;

pub(super) const BLAST: &str = "××";
pub(super) const LANE: &str = "▒▒";
pub(super) const STATION: char = '◇';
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

pub(super) fn furniture(grid: &Grid, at: Pos, fitting: Option<Fitting>) -> (&'static str, Ink) {
    let upright = grid.tile(at + Pos::new(0, 1)) == Tile::Wall
        || grid.tile(at + Pos::new(0, -1)) == Tile::Wall;
    match grid.tile(at) {
        Tile::Wall | Tile::Floor | Tile::Gravel => ("", Ink::Text),
        Tile::LockedDoor if fitting == Some(Fitting::HeldLock) => ("{}", Ink::Search),
        Tile::LockedDoor => ("[]", Ink::Search),
        Tile::Door if fitting.is_some() => ("++", Ink::Good),
        Tile::Vent => ("≡≡", Ink::Glass),
        Tile::HidingPlace => ("H", Ink::Good),
        Tile::Console => match fitting {
            Some(Fitting::Switch { .. }) => ("Sw", Ink::Search),
            Some(Fitting::PowerBox) => ("Pw", Ink::Glass),
            _ => ("Tm", Ink::Glass),
        },
        Tile::Door => ("++", Ink::Wood),
        Tile::OpenDoor => ("/", Ink::Wood),
        Tile::WedgedDoor => ("+<", Ink::Blue),
        Tile::Cover => ("==", Ink::Wood),
        Tile::Window => (if upright { "││" } else { "──" }, Ink::Glass),
        Tile::Lamp => ("☼", Ink::Warn),
        Tile::LampOff | Tile::LampBroken => ("°", Ink::Dim),
        Tile::Locker => ("L", Ink::Dim),
    }
}

pub(super) fn beam(is_live: bool) -> (&'static str, Ink) {
    if is_live {
        ("!!", Ink::Bad)
    } else {
        ("..", Ink::Dim)
    }
}

pub(super) fn find(find: Find) -> (&'static str, Ink) {
    match find {
        Find::Objective => ("$$", Ink::Title),
        Find::Supplies => ("!", Ink::Good),
        Find::Loot => ("%", Ink::Warn),
    }
}

/// Returns the glyphs for a vision cone. They are denser when the terminal shows no background tint. Hostile guards'
/// cones are always faint, so that their attacks stand out.
pub(super) fn cone(alert: Alert, tinted: bool) -> &'static str {
    match (alert, tinted) {
        (Alert::Calm | Alert::Wary, true) => ":",
        (Alert::Suspicious | Alert::Searching, true) => ";",
        (Alert::Calm | Alert::Wary, false) => "::",
        (Alert::Suspicious | Alert::Searching, false) => ";;",
        (Alert::Hostile, _) => ":",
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

/// Returns a unit's map glyphs followed by its name.
pub(in crate::ui) fn portrait(world: &World, rules: &Rules, body: &Body) -> Line<'static> {
    let (glyphs, ink) = unit(world, rules, body);
    ink.of(format!("{glyphs:2} {}", world.unit(body.id).name))
}
