//! The unit layer. A unit stays inside his tile.

use super::{Board, Figure, FogOfWar, arrow};
use crate::protocol::{Alert, Body, Condition, Side};
use crate::rules::Trait;
use crate::ui::names::{Badge, Names};
use crate::ui::text::filled_cells;
use crate::ui::theme::{Ink, Tint};
use crate::ui::words;

impl Board {
    pub fn unit(&mut self, fog: &FogOfWar, body: &Body) {
        let is_covered = self.square(body.at).is_none_or(|it| !it.bare);
        let matters = body.standing() || body.dies_at.is_some() || body.side == Side::Blue;
        if is_covered && !matters || !self.camera.shows(body.at, 0) {
            return;
        }
        let names = fog.names();
        let mut badge = names.badge(body);
        if !matters && self.is_subdued {
            badge.ink = Ink::Faint;
        } else if fog.world.mission.quarry == Some(body.id) && badge.tint.is_none() {
            badge.ink = Ink::Title;
        }
        self.put(body.at, &String::from_iter(badge.glyphs), badge.ink);
        if let Some(tint) = badge.tint {
            self.tint(body.at, tint);
        }
        if matters && let Some(square) = self.square(body.at) {
            square.figure = Some(figure(names, body, badge));
        }
        self.introduce(badge.line(), meaning(names, body, badge));
    }

    /// Draws a badge faintly, where its wearer was last seen.
    pub fn remembered_unit(&mut self, at: crate::grid::Pos, badge: Badge) {
        if self.square(at).is_some_and(|it| it.bare) {
            let glyphs = String::from_iter(badge.glyphs);
            self.write_on_floor(at, &glyphs, Ink::Faint);
            self.introduce(Ink::Faint.of(glyphs), "where someone was last seen".into());
        }
    }

    /// Draws every visible unit, with those who stand on top.
    pub fn units(&mut self, fog: &FogOfWar) {
        let camera = self.camera;
        let in_view = |body: &&Body| camera.shows(body.at, 0) && fog.shows(body);
        let mut shown: Vec<&Body> = fog.world.bodies().filter(in_view).collect();
        shown.sort_by_cached_key(|body| body.standing());
        for body in shown {
            self.unit(fog, body);
        }
    }

    /// Marks the unit on a tile as the selected one.
    pub fn highlight(&mut self, at: crate::grid::Pos) {
        self.tint(at, Tint::Chosen);
    }
}

/// Says what a badge means, for the help screen.
fn meaning(names: Names, body: &Body, badge: Badge) -> String {
    let kind = words::a(&words::spaced(body.kind));
    match body.condition {
        Condition::Dead | Condition::Gone => "dead".into(),
        Condition::Wounded => "down, until someone revives him".into(),
        Condition::Stunned(_) => "stunned".into(),
        Condition::Asleep(_) => "out cold, or switched off".into(),
        _ if badge.glyphs[1] == 'z' => "out cold, or switched off".into(),
        _ if badge.ink == Ink::Title => "your target".into(),
        _ if badge.tint.is_some() => "has an attack slot: he may shoot".into(),
        _ if badge.glyphs[0] == '@' => "one of your side, by initial".into(),
        _ if let Some(role) = names.main_role(body) => {
            format!("the {}, and his initial", words::spaced(role.name))
        }
        _ if names.is_in_the_fight(body) => format!("{kind}, and his initial"),
        _ if body.alert == Alert::Hostile => format!("{kind} that has seen you"),
        _ if !body.alert.is_at_ease() => "suspicious, or searching".into(),
        _ => format!("{kind}, and which way it faces"),
    }
}

/// Lays a unit out for a large tile: his name, above his badge's letter, his facing and his health.
fn figure(names: Names, body: &Body, badge: Badge) -> Figure {
    let kind = names.book.rules.kind(body.kind);
    let row = |text: &str, ink| {
        let mut glyphs = text.chars();
        std::array::from_fn(|_| (glyphs.next().unwrap_or(' '), ink))
    };
    let name = names.text(body.id);
    let name = name.split(' ').next().unwrap_or_default();
    let [letter, second] = badge.glyphs;
    if name.len() > 4 || !name.is_ascii() {
        return [
            row(&format!(" {letter}{second}"), badge.ink),
            row("", badge.ink),
        ];
    }
    let mut below = row(
        &format!(
            "{letter}{}",
            if second == '?' {
                '?'
            } else {
                arrow(body.facing)
            }
        ),
        badge.ink,
    );
    if !body.active() {
        below = row(&format!(" {letter}"), badge.ink);
    } else if kind.is(Trait::Infiltrator) {
        let filled = filled_cells(body.health, kind.health, 4);
        below = std::array::from_fn(|cell| {
            if cell < filled {
                ('■', Ink::Good)
            } else {
                ('□', Ink::Faint)
            }
        });
    } else if names.is_in_the_fight(body) {
        let ink = if badge.tint.is_some() {
            badge.ink
        } else {
            Ink::Good
        };
        below[2..].copy_from_slice(&row(&format!("{:>2}", body.health.min(99)), ink)[..2]);
    } else {
        let marks: String = body
            .statuses
            .names()
            .filter_map(|it| names.book.rules.statuses[it].mark)
            .collect();
        below[2..].copy_from_slice(&row(&marks, Ink::Title)[..2]);
    }
    [row(name, badge.ink), below]
}
