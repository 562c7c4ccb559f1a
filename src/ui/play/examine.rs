//! The description of the tile under the examine cursor.

use super::hazards::in_blast;
use super::mission::Mission;
use crate::grid::{Pos, Tile};
use crate::protocol::{Alert, Body, Condition, Side, Zone};
use crate::rules::capitalised;
use crate::ui::board::Board;
use crate::ui::text::{Joined, LineExt};
use crate::ui::theme::{Ink, Tint};
use crate::ui::words;
use ratatui::text::Line;

pub(super) fn examine(mission: &Mission, at: Pos, board: &mut Board) -> Line<'static> {
    let fog = mission.fog();
    if let Some(body) = fog.body_at(at) {
        return examine_unit(mission, body, board);
    }
    let cell = fog.chart.cell(at);
    let (name, about) = words::tile(cell.tile());
    let world = fog.world;
    let place = words::whereabouts(world, at);
    let is_unknown = world.site.zone_at(at) == Zone::Core
        && world.security.terminal.is_none()
        && !mission.journal.explored.contains(&at)
        && !fog.sees(at);
    let ground = match cell.tile() {
        _ if is_unknown => format!(
            "The core{place}. Look inside or read a terminal to learn what is here. No disguise works in it."
        ),
        _ if let Some(fitting) = world.site.fitting_at(at) => {
            let ways = mission.obstacle_at(at).map_or(String::new(), |ways| {
                format!(" Ways past: {}.", ways.listed())
            });
            format!(
                "{}{place}. {}{ways}",
                capitalised(fitting.name()),
                words::fitting(fitting)
            )
        }
        Tile::Floor if cell.lit() => {
            format!("Lit floor{place}: a guard sees you here from 8 tiles.")
        }
        Tile::Floor => format!("Dark floor{place}: most guards see you here only from 3 tiles."),
        _ => format!("{}. {about}", capitalised(name)),
    };
    let notes = notes_on(mission, at)
        .into_iter()
        .map(|note| Ink::Title.of(format!("{note} ")));
    notes.joined().and(Ink::Text.of(ground))
}

/// Lists what the squad knows about a tile, apart from its terrain.
fn notes_on(mission: &Mission, at: Pos) -> Vec<&'static str> {
    let world = mission.game().world();
    let journal = &mission.journal;
    let mut notes = Vec::new();
    if let Some((_, find)) = mission.known_finds().find(|&(place, _)| place == at) {
        notes.push(words::find(find));
    }
    if world.mission.exits.contains(&at) {
        notes.push("The exit. Bring the objective here; those near it leave too.");
    }
    if world.covered_exit() == Some(at) {
        notes.push("The squad will come here after its sweep.");
    }
    if world.mission.entrances.contains(&at) {
        notes.push("A squad can come in here. It is announced first.");
    }
    if journal.last_seen.values().any(|(body, _)| body.at == at) {
        notes.push("Someone was last seen here.");
    }
    if journal.footsteps.contains(&at) {
        notes.push("You hear footsteps here.");
    }
    if mission.suspected().contains(&at) {
        notes.push("This is where they think you are.");
    }
    if journal.watched(at) {
        notes.push("It is in a cone now.");
    } else if mission.forecast.cones.iter().any(|it| it.at == at) {
        notes.push("It will be in a cone next tick.");
    }
    if in_blast(mission, at) {
        notes.push("A blast or a fire reaches here.");
    }
    let fog = mission.fog();
    if world
        .lanes()
        .any(|(gunner, lane)| fog.shows(gunner) && lane.sweeps(fog.chart, at))
    {
        notes.push("Suppressing fire: whoever moves or shoots here is hit.");
    }
    if fog.chart.cell(at).smoky() {
        notes.push("Smoke hides it.");
    }
    notes
}

fn examine_unit(mission: &Mission, body: &Body, board: &mut Board) -> Line<'static> {
    let world = mission.game().world();
    let rules = mission.game().rules();
    let unit = world.unit(body.id);
    let kind = rules.kind(body.kind);
    let gadgets = rules
        .abilities
        .iter()
        .filter(|gadget| body.pouch.has(gadget.name));
    let items: Vec<&str> = gadgets.map(|gadget| gadget.title.as_str()).collect();
    let mut notes = vec![
        words::spaced(body.kind),
        format!("{}/{} health", body.health, kind.health),
    ];
    if !unit.personality.is_empty() {
        notes.push(unit.personality.to_string());
    }
    if !items.is_empty() {
        notes.push(format!("carries {}", items.join(", ")));
    }
    if world.mission.quarry == Some(body.id) {
        notes.push("YOUR TARGET".into());
    }
    for role in mission.forecast.fog().names().roles(body.id) {
        notes.push(role.name.to_string());
    }
    if unit.post.sentry {
        notes.push("a sentry, who does not leave for a noise".into());
    }
    if let Some(partner) = unit.post.partner {
        notes.push(format!("keeps an eye on {}", words::name(world, partner)));
    }
    if body.pinned {
        notes.push("pinned".into());
    }
    if let Some(tick) = body.dies_at {
        notes.push(format!(
            "dies in {} unless a healer gets him up",
            tick.saturating_sub(world.tick)
        ));
    }
    if body.alert == Alert::Hostile && body.active() {
        notes.push(format!("faces {}", body.facing.name()));
    }
    match body.condition {
        Condition::Asleep(_) if world.is_pinned_down(body.id) => notes.push("held down".into()),
        Condition::Asleep(until) if until != u32::MAX => {
            notes.push(format!("wakes in {}", until.saturating_sub(world.tick)))
        }
        Condition::Active if body.side == Side::Red && !body.alert.is_roused() => {
            notes.push(show_route(mission, body, board).into())
        }
        _ => {}
    }
    let statuses = body
        .statuses
        .names()
        .map(|it| rules.statuses[it].about.as_str());
    let mut about: Vec<&str> = statuses.collect();
    about.extend(kind.weapon.map(|it| rules.weapons[it].about.as_str()));
    about.push(&kind.about);
    let state = if body.side == Side::Blue && body.active() {
        Ink::Text.of("ready")
    } else {
        words::state(body)
    };
    words::named(world, body.id)
        .and(Ink::Text.of(": "))
        .and(state)
        .and(Ink::Text.of(format!(", {}. ", notes.join(", "))))
        .and(Ink::Dim.of(about.join(" ")))
}

fn show_route(mission: &Mission, guard: &Body, board: &mut Board) -> &'static str {
    let route = &mission.game().world().unit(guard.id).post.route;
    if route.len() < 2 {
        return "keeps his post";
    }
    if !mission.journal.has_studied(guard.id) {
        return "watch him longer to learn his route";
    }
    let chart = mission
        .game()
        .world()
        .site
        .without_locks(mission.fog().chart);
    for (index, &from) in route.iter().enumerate() {
        let to = route[(index + 1) % route.len()];
        for at in chart.path(from, to).unwrap_or_default() {
            board.shade(at, "•", Ink::Good, Tint::Path);
        }
    }
    "walks the dotted route"
}
