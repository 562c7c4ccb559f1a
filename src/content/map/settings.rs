//! Reads a map file: a bare grid, or TOML with a grid and settings.

use super::Map;
use super::drawing::{self, Layout};
use crate::content::text::{Error, Source, unknown};
use crate::content::toml_file::{self, Schema};
use crate::grid::{Facing, Pos};
use crate::protocol::{Mode, Objective, Side};
use crate::rules::{Perk, Rules};
use serde::Deserialize;
use toml::Spanned;

const SCHEMA: Schema = Schema {
    choices: &[
        "mode",
        "objective",
        "facing",
        "side",
        "kind",
        "personality",
        "upgrades",
    ],
    range: |key| match key {
        "attackers" => 1..=4000,
        "time_limit" => 1..=100_000,
        _ => 0..=100_000,
    },
};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Option<String>,
    about: Option<String>,
    mode: Option<Mode>,
    objective: Option<Spanned<Objective>>,
    attackers: Option<i32>,
    time_limit: Option<u32>,
    #[serde(default)]
    upgrades: Vec<Perk>,
    grid: Option<Spanned<String>>,
    #[serde(default)]
    unit: Vec<Detail>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Detail {
    at: Point,
    facing: Option<Spanned<String>>,
    patrol: Option<Vec<Point>>,
    side: Option<Side>,
    kind: Option<Spanned<String>>,
    personality: Option<Spanned<String>>,
    #[serde(default)]
    target: bool,
}

type Point = Spanned<Vec<i32>>;

/// No row of a grid starts with a word of four letters and an equals sign.
fn is_toml(text: &str) -> bool {
    let is_key =
        |key: &str| key.len() >= 4 && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    text.lines().any(|line| {
        line.split_once('=')
            .is_some_and(|(key, _)| is_key(key.trim().trim_matches('"')))
    })
}

pub(super) fn read(source: &Source, name: &str, rules: &Rules) -> Result<(Map, Layout), Error> {
    let (file, (mut map, mut layout)) = if is_toml(&source.text) {
        let file: File = toml_file::read(source, &SCHEMA)?;
        let grid = file
            .grid
            .as_ref()
            .ok_or_else(|| source.error(0, "the map has no `grid = '''...'''`"))?;
        // TOML drops a line feed that comes straight after the opening quotes.
        let skipped = source.text[grid.span()]
            .get(3..)
            .is_some_and(|rest| rest.starts_with('\n'));
        let drawn = drawing::read(
            &source.name,
            grid.get_ref(),
            source.place(grid.span().start).0 + usize::from(skipped),
            rules,
        )?;
        (file, drawn)
    } else {
        (
            File::default(),
            drawing::read(&source.name, &source.text, 1, rules)?,
        )
    };
    for detail in &file.unit {
        detail.apply(&mut map, &mut layout, source, rules)?;
    }
    let hunted = map.units.iter().any(|unit| unit.target);
    map.name = file.name.unwrap_or_else(|| name.into());
    map.about = file.about.unwrap_or_default();
    map.mode = file.mode.unwrap_or(if map.sites().next().is_some() {
        Mode::Mission
    } else {
        Mode::Skirmish
    });
    map.objective = file.objective.as_ref().map_or(
        if hunted {
            Objective::Eliminate
        } else {
            Objective::Steal
        },
        |it| *it.get_ref(),
    );
    (map.attackers, map.time_limit, map.upgrades) =
        (file.attackers, file.time_limit, file.upgrades);
    if let Some(objective) = file
        .objective
        .filter(|it| (*it.get_ref() == Objective::Eliminate) != hunted)
    {
        return Err(source.error(
            objective.span().start,
            "`objective = \"eliminate\"` and a unit with `target = true` go together",
        ));
    }
    if map.mode == Mode::Skirmish {
        map.units
            .iter_mut()
            .filter(|unit| &*unit.kind == "operative")
            .for_each(|unit| unit.kind = "guard".into());
    }
    missing(&map).map_or(Ok(()), |cause| Err(layout.error(Pos::default(), cause)))?;
    Ok((map, layout))
}

fn missing(map: &Map) -> Option<&'static str> {
    let none_of = |side| map.starts(side).next().is_none();
    match map.mode {
        _ if none_of(Side::Blue) => Some("the map has no blue unit; draw an `@`"),
        Mode::Skirmish if none_of(Side::Red) => {
            Some("a skirmish needs a red unit (`g`); for a mission, draw an objective (`$`)")
        }
        Mode::Mission if map.sites().next().is_none() => {
            Some("a mission needs an objective; draw a `$`")
        }
        Mode::Mission if map.exits.is_empty() => Some("a mission needs an exit; draw a `>`"),
        _ => None,
    }
}

impl Detail {
    fn apply(
        &self,
        map: &mut Map,
        layout: &mut Layout,
        source: &Source,
        rules: &Rules,
    ) -> Result<(), Error> {
        let grid = &map.grid;
        let point = |point: &Point| match point.get_ref()[..] {
            [x, y] if grid.contains(Pos::new(x, y)) => Ok(Pos::new(x, y)),
            [x, y] => Err(source.error(
                point.span().start,
                format!(
                    "[{x}, {y}] is outside the {}x{} grid",
                    grid.width(),
                    grid.height()
                ),
            )),
            _ => Err(source.error(point.span().start, "a point is [x, y]")),
        };
        let choose = |what: &str, word: &Spanned<String>, known: Vec<&str>| {
            let plain = word.get_ref().replace(['-', ' ', '_'], "");
            let found = known
                .iter()
                .position(|choice| choice.replace('_', "") == plain);
            found.ok_or_else(|| {
                source.error(
                    word.span().start,
                    unknown(what, word.get_ref(), known.into_iter()),
                )
            })
        };
        let at = point(&self.at)?;
        let nearest = map
            .units
            .iter()
            .map(|unit| unit.at)
            .min_by_key(|unit| unit.steps_to(at));
        let others_hunted = map.units.iter().any(|unit| unit.target && unit.at != at);
        let Some(unit) = map.units.iter_mut().find(|unit| unit.at == at) else {
            let hint = nearest.map_or(String::new(), |near| {
                format!("; the nearest is at [{}, {}]", near.x, near.y)
            });
            return Err(source.error(
                self.at.span().start,
                format!("no unit is drawn at [{}, {}]{hint}", at.x, at.y),
            ));
        };
        if let Some(word) = &self.facing {
            unit.facing =
                Some(Facing::ALL[choose("facing", word, Facing::ALL.map(Facing::name).to_vec())?]);
        }
        if let Some(word) = &self.kind {
            unit.kind = rules.kinds[choose(
                "kind",
                word,
                rules.kinds.iter().map(|kind| &*kind.name).collect(),
            )?]
            .name
            .clone();
        }
        if let Some(word) = &self.personality {
            let index = choose(
                "personality",
                word,
                rules.personalities.keys().map(|name| &**name).collect(),
            )?;
            unit.personality = rules.personalities.keys().nth(index).cloned();
        }
        (unit.side, unit.target) = (self.side.unwrap_or(unit.side), self.target);
        if unit.target && (others_hunted || unit.side == Side::Blue) {
            return Err(source.error(
                self.at.span().start,
                "only one unit, and not a blue one, can be the target",
            ));
        }
        unit.patrol = self
            .patrol
            .as_ref()
            .map(|points| points.iter().map(point).collect())
            .transpose()?;
        for (waypoint, written) in unit
            .patrol
            .iter()
            .flatten()
            .zip(self.patrol.iter().flatten())
        {
            if !grid.walkable(*waypoint) {
                return Err(source.error(
                    written.span().start,
                    format!(
                        "the patrol point [{}, {}] is not on floor",
                        waypoint.x, waypoint.y
                    ),
                ));
            }
            if !grid.connected(at, *waypoint) {
                layout
                    .stranded
                    .push((at, *waypoint, source.place(written.span().start)));
            }
        }
        Ok(())
    }
}
