//! Writes a map as the TOML that `settings` reads.

use super::drawing::{FINDS, usual_side};
use super::parts::Part;
use super::{Map, Placement};
use crate::grid::{Grid, Pos, PosSet, Tile};
use crate::protocol::{Find, Fitting, Mode, Objective, Side};
use crate::rules::Rules;

/// An item that shares a tile with something else is moved at most this many steps.
const NUDGE_STEPS: i32 = 6;

/// Reserves and returns the nearest free floor tile, or returns `wanted` if there is none in range.
fn nudged(grid: &Grid, wanted: Pos, taken: &mut PosSet) -> Pos {
    for (at, _) in grid.flood(wanted, NUDGE_STEPS, |_| true) {
        if grid.tile(at) == Tile::Floor && taken.insert(at) {
            return at;
        }
    }
    wanted
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn point(at: Pos) -> String {
    format!("[{}, {}]", at.x, at.y)
}

/// Returns the glyph to write for a unit, and the kind that this glyph parses as. Every blue unit is written as `@`,
/// and a kind without a glyph of its own is written as a guard.
fn drawn_as(unit: &Placement, rules: &Rules) -> (char, &'static str) {
    let wanted = if unit.side == Side::Blue {
        "operative"
    } else {
        &unit.kind
    };
    let own = rules.kind(wanted.into());
    let guard = rules.kind("guard".into());
    match rules.kind_drawn_as(own.glyph) {
        Some(read) if read.name == own.name => (own.glyph, own.name.as_str()),
        _ => (guard.glyph, guard.name.as_str()),
    }
}

impl Map {
    /// Adjusts a snapshot of a game so that it can be saved as a playable map: each tile can hold only one glyph, and a
    /// mission needs an objective. An objective that has been taken is put back at `site`.
    pub(crate) fn make_drawable(&mut self, site: Pos) {
        if self.mode == Mode::Mission && self.sites().next().is_none() {
            self.finds.push((site, Find::Objective));
        }
        if self.objective == Objective::Eliminate && !self.units.iter().any(|unit| unit.target) {
            self.objective = Objective::Steal;
        }
        let mut taken: PosSet = self.units.iter().map(|unit| unit.at).collect();
        self.site.fittings.retain(|(at, fitting)| {
            !taken.contains(at)
                && !matches!(fitting, Fitting::Switch { opens } if taken.contains(opens))
        });
        if self.site.vault.is_some_and(|vault| {
            super::vaults::apply(&mut self.clone_with_plain_locks(), vault).is_err()
        }) {
            self.site.vault = None;
        }
        taken.extend(self.site.fittings.iter().map(|&(at, _)| at));
        for (at, _) in &mut self.finds {
            *at = nudged(&self.grid, *at, &mut taken);
        }
        for at in self.exits.iter_mut().chain(&mut self.entrances) {
            *at = nudged(&self.grid, *at, &mut taken);
        }
    }

    /// The map as it would be read from a file, before its `vault` setting is applied.
    fn clone_with_plain_locks(&self) -> Self {
        let mut map = self.clone();
        for (_, fitting) in map
            .site
            .fittings
            .iter_mut()
            .filter(|(_, it)| *it == Fitting::DrillLock)
        {
            *fitting = Fitting::CardLock;
        }
        map
    }

    pub(crate) fn to_toml(&self, rules: &Rules) -> String {
        let mut lines = vec![format!("name = {}", quoted(&self.name))];
        if !self.about.is_empty() {
            lines.push(format!("about = {}", quoted(&self.about)));
        }
        lines.push(format!("mode = \"{}\"", self.mode));
        if self.mode == Mode::Mission {
            lines.push(format!("objective = \"{}\"", self.objective));
        }
        if let Some(cap) = self.attackers {
            lines.push(format!("attackers = {cap}"));
        }
        if let Some(ticks) = self.time_limit {
            lines.push(format!("time_limit = {ticks}"));
        }
        if !self.upgrades.is_empty() {
            let names: Vec<String> = self.upgrades.iter().map(|it| quoted(it.as_str())).collect();
            lines.push(format!("upgrades = [{}]", names.join(", ")));
        }
        if let Some(place) = self.site.place {
            lines.push(format!("place = \"{place}\""));
        }
        if let Some(vault) = self.site.vault {
            lines.push(format!("vault = \"{vault}\""));
        }
        if self.site.response {
            lines.push("response = true".into());
        }
        lines.push(format!("grid = '''\n{}'''", self.drawing(rules)));
        for unit in &self.units {
            let details = self.details(unit, rules);
            if !details.is_empty() {
                lines.push(format!("\n[[unit]]\nat = {}", point(unit.at)));
                lines.extend(details);
            }
        }
        for squad in &self.squads {
            lines.push(format!("\n[[squad]]\nat = {}", point(squad.at)));
            lines.extend(
                squad
                    .facing
                    .map(|it| format!("facing = {}", quoted(it.name()))),
            );
            if let Some(kinds) = &squad.members {
                let names: Vec<String> = kinds.iter().map(|it| quoted(it.as_str())).collect();
                lines.push(format!("members = [{}]", names.join(", ")));
            }
        }
        for (name, at) in &self.site.markers {
            lines.push(format!(
                "\n[[marker]]\nname = {}\nat = {}",
                quoted(name),
                point(*at)
            ));
        }
        lines.extend(self.part_tables(rules));
        for room in &self.site.rooms {
            let (name, from, to) = (quoted(&room.name), point(room.from), point(room.to));
            lines.push(format!(
                "\n[[room]]\nname = {name}\nzone = \"{}\"\nfrom = {from}\nto = {to}",
                room.zone
            ));
        }
        lines.join("\n") + "\n"
    }

    /// Returns a `[[part]]` table for each switch, and for each part whose glyph a mod has reassigned.
    fn part_tables(&self, rules: &Rules) -> Vec<String> {
        let mut tables = Vec::new();
        let marked: PosSet = self.marks(rules).into_iter().map(|(at, _)| at).collect();
        for at in self.grid.positions().filter(|at| !marked.contains(at)) {
            let Some(part) = Part::on(self, at) else {
                continue;
            };
            let mut keys = String::new();
            if rules.kind_drawn_as(part.glyph).is_some() {
                keys += &format!("\nkind = \"{}\"", part.name);
            }
            if let Some(Fitting::Switch { opens }) = self.site.fitting_at(at) {
                keys += &format!("\nopens = {}", point(opens));
            }
            if !keys.is_empty() {
                tables.push(format!("\n[[part]]\nat = {}{keys}", point(at)));
            }
        }
        tables
    }

    fn terrain_glyph(&self, at: Pos, rules: &Rules) -> char {
        let cell = self.grid.cell(at);
        match Part::on(self, at) {
            Some(part) if rules.kind_drawn_as(part.glyph).is_none() => part.glyph,
            Some(_) => cell.with_tile(Tile::Floor).glyph(),
            None => cell.glyph(),
        }
    }

    /// Returns the glyphs that are drawn over the terrain. If two share a tile, the later one is shown.
    fn marks(&self, rules: &Rules) -> Vec<(Pos, char)> {
        let mut marks = Vec::new();
        for &at in &self.entrances {
            marks.push((at, 'E'));
        }
        for &at in &self.exits {
            marks.push((at, '>'));
        }
        for (glyph, kind) in FINDS {
            for &(at, find) in &self.finds {
                if find == kind {
                    marks.push((at, glyph));
                }
            }
        }
        for unit in &self.units {
            let (letter, _) = drawn_as(unit, rules);
            marks.push((unit.at, letter));
        }
        marks
    }

    fn drawing(&self, rules: &Rules) -> String {
        let grid = &self.grid;
        let mut glyphs: Vec<char> = grid
            .positions()
            .map(|at| self.terrain_glyph(at, rules))
            .collect();
        for (at, glyph) in self.marks(rules) {
            if let Some(index) = grid.index(at) {
                glyphs[index] = glyph;
            }
        }
        // Three open doors in a row would end the TOML string.
        glyphs
            .chunks(self.grid.width() as usize)
            .map(|row| String::from_iter(row).replace("'''", "'+'") + "\n")
            .collect()
    }

    /// Returns the `[[unit]]` table lines for the settings that a unit's glyph does not imply.
    fn details(&self, unit: &Placement, rules: &Rules) -> Vec<String> {
        let (_, drawn) = drawn_as(unit, rules);
        let usual_kind = if self.mode == Mode::Skirmish && unit.side == Side::Blue {
            "guard"
        } else {
            drawn
        };
        let mut lines = Vec::new();
        if *unit.kind != *usual_kind {
            lines.push(format!("kind = {}", quoted(&unit.kind)));
        }
        if unit.side != usual_side(drawn) {
            lines.push(format!("side = \"{}\"", unit.side));
        }
        if let Some(facing) = unit.facing {
            lines.push(format!("facing = \"{}\"", facing.name()));
        }
        if let Some(route) = &unit.patrol {
            let stop = |&at: &Pos| match unit.waits.iter().find(|(place, _)| *place == at) {
                Some((_, ticks)) => format!("[{}, {}, {ticks}]", at.x, at.y),
                None => point(at),
            };
            let points: Vec<String> = route.iter().map(stop).collect();
            lines.push(format!("patrol = [{}]", points.join(", ")));
        }
        if let Some(name) = &unit.personality {
            lines.push(format!("personality = {}", quoted(name)));
        }
        if let Some(partner) = unit.partner {
            lines.push(format!("partner = {}", point(partner)));
        }
        lines.extend(unit.squad.map(|number| format!("squad = {number}")));
        for (key, is_set) in [
            ("target", unit.target),
            ("helmet", unit.helmet),
            ("card", unit.card),
            ("sentry", unit.sentry),
        ] {
            if is_set {
                lines.push(format!("{key} = true"));
            }
        }
        lines
    }
}
