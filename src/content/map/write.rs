//! Writes a map as the TOML that `settings` reads.

use super::drawing::{FINDS, usual_side};
use super::{Map, Placement};
use crate::grid::{Pos, PosSet, Tile};
use crate::protocol::{Find, Mode, Objective, Side};
use crate::rules::Rules;

fn point(at: Pos) -> String {
    format!("[{}, {}]", at.x, at.y)
}

impl Map {
    /// The kind that a unit is drawn as, when that is not its own: `@` stands for any blue unit.
    fn drawn_as<'a>(&self, unit: &'a Placement) -> &'a str {
        if unit.side == Side::Blue {
            "operative"
        } else {
            &unit.kind
        }
    }

    /// Mends a scene from a game so that it can be written and played: a tile is drawn with one character, and a
    /// mission needs an objective. One that was taken goes back to `site`.
    pub(crate) fn make_drawable(&mut self, site: Pos) {
        if self.mode == Mode::Mission && self.sites().next().is_none() {
            self.finds.push((site, Find::Objective));
        }
        if self.objective == Objective::Eliminate && !self.units.iter().any(|unit| unit.target) {
            self.objective = Objective::Steal;
        }
        let (grid, mut taken) = (
            &self.grid,
            self.units.iter().map(|unit| unit.at).collect::<PosSet>(),
        );
        for at in self
            .finds
            .iter_mut()
            .map(|(at, _)| at)
            .chain(&mut self.exits)
            .chain(&mut self.entrances)
        {
            let mut near = grid.flood(*at, 6, |_| true).into_iter().map(|(at, _)| at);
            *at = near
                .find(|&at| grid.tile(at) == Tile::Floor && taken.insert(at))
                .unwrap_or(*at);
        }
    }

    pub(crate) fn to_toml(&self, rules: &Rules) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let mut lines = vec![format!("name = {}", quoted(&self.name))];
        lines.extend((!self.about.is_empty()).then(|| format!("about = {}", quoted(&self.about))));
        lines.push(format!("mode = \"{}\"", self.mode));
        lines.extend(
            (self.mode == Mode::Mission).then(|| format!("objective = \"{}\"", self.objective)),
        );
        lines.extend(self.attackers.map(|cap| format!("attackers = {cap}")));
        lines.extend(self.time_limit.map(|ticks| format!("time_limit = {ticks}")));
        lines.push(format!("grid = '''\n{}'''", self.drawing(rules)));
        for unit in &self.units {
            let details = self.details(unit);
            lines.extend((!details.is_empty()).then(|| {
                format!(
                    "\n[[unit]]\nat = {}\n{}",
                    point(unit.at),
                    details.join("\n")
                )
            }));
        }
        lines.join("\n") + "\n"
    }

    fn drawing(&self, rules: &Rules) -> String {
        let mut glyphs: Vec<char> = self
            .grid
            .positions()
            .map(|at| self.grid.cell(at).glyph())
            .collect();
        let finds = FINDS.iter().flat_map(|&(glyph, kind)| {
            self.finds
                .iter()
                .filter(move |it| it.1 == kind)
                .map(move |it| (it.0, glyph))
        });
        let ways = self
            .entrances
            .iter()
            .map(|&at| (at, 'E'))
            .chain(self.exits.iter().map(|&at| (at, '>')));
        let units = self.units.iter().map(|unit| {
            (
                unit.at,
                rules.kind(rules.stock_kind(self.drawn_as(unit))).glyph,
            )
        });
        for (at, glyph) in ways.chain(finds).chain(units) {
            self.grid
                .index(at)
                .into_iter()
                .for_each(|index| glyphs[index] = glyph);
        }
        // Three open doors in a row would end the TOML string.
        glyphs
            .chunks(self.grid.width() as usize)
            .map(|row| String::from_iter(row).replace("'''", "'+'") + "\n")
            .collect()
    }

    fn details(&self, unit: &Placement) -> Vec<String> {
        let usual_kind = if self.mode == Mode::Skirmish && unit.side == Side::Blue {
            "guard"
        } else {
            self.drawn_as(unit)
        };
        let route = |points: &Vec<Pos>| {
            points
                .iter()
                .copied()
                .map(point)
                .collect::<Vec<_>>()
                .join(", ")
        };
        [
            (*unit.kind != *usual_kind)
                .then(|| format!("kind = {}", toml::Value::from(&*unit.kind))),
            (unit.side != usual_side(self.drawn_as(unit)))
                .then(|| format!("side = \"{}\"", unit.side)),
            unit.facing
                .map(|facing| format!("facing = \"{}\"", facing.name())),
            unit.patrol
                .as_ref()
                .map(|points| format!("patrol = [{}]", route(points))),
            unit.personality
                .as_ref()
                .map(|name| format!("personality = {}", toml::Value::from(&**name))),
            unit.target.then(|| "target = true".to_string()),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
