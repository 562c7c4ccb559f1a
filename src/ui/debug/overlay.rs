//! The overlays for the debugger's map, and their legends.

use super::insight::Insight;
use crate::ai::script::Layer;
use crate::grid::{Grid, Pos};
use crate::protocol::{Event, Mode, Side};
use crate::rules::Named;
use crate::toolkit::hearing::SoundField;
use crate::ui::board::{Board, FogOfWar};
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use crate::ui::viewing::Viewing;
use crate::ui::widgets::{Entry, Menu};
use ratatui::text::Line;

const ABOUT_COLUMN: u16 = 11;
const NO_PATH: &str = "he is following no path on this tick";
const NO_INFLUENCE: &str = "he is not choosing a position on this tick; units with a stance do";

/// What is painted over the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Overlay {
    #[default]
    Cones,
    Sound,
    Light,
    Path,
    /// One influence map, or their weighted sum.
    Influence(Option<Layer>),
    Belief,
    Regions,
    Nothing,
}

pub(super) fn about(layer: Layer) -> &'static str {
    match layer {
        Layer::Corner => "a line onto the ground beside the target",
        Layer::KillZone => "where colleagues fell, and the enemy still has a line",
        Layer::Defend => "nearer to what the side defends",
        Layer::Attack => "nearer to the target",
        Layer::Range => "at the role's ideal range",
        Layer::Threat => "damage that the enemy could do here",
        Layer::Crowd => "near allies' destinations, or in a doorway",
        Layer::Ally => "nearer to the chosen ally",
        Layer::Shot => "a line of fire onto the target",
        Layer::Cover => "behind cover from the target",
        Layer::Support => "a line to allies",
        Layer::Escape => "one step breaks the enemy's line",
        Layer::Angle => "off to the side of allies' fire",
        Layer::Cutoff => "covers where the target would duck to",
        Layer::Station => "nearer to the tactic's station",
        Layer::Trap => "damage the target could not duck",
        Layer::Pinned => "lines of fire that no duck would break",
        Layer::Walk => "steps to get here",
    }
}

fn entry<T>(name: &str, about: &str, choice: T) -> Entry<T> {
    Entry::new(name, "", choice).with(ABOUT_COLUMN, Ink::Dim.of(about))
}

pub(super) fn menu<T: Clone>(current: Overlay, choice: fn(Overlay) -> T) -> Menu<T> {
    let plain = [
        ("Cones", "what guards see", Overlay::Cones),
        ("Sound", "the last tick's noises", Overlay::Sound),
        ("Light", "lit and dark floor", Overlay::Light),
        ("Path", "the A* path, and the tiles searched", Overlay::Path),
        (
            "Influence",
            "the weighted sum of the maps below",
            Overlay::Influence(None),
        ),
        ("Belief", "where a lost target could be", Overlay::Belief),
        ("Regions", "the rooms that searches go by", Overlay::Regions),
        ("Nothing", "", Overlay::Nothing),
    ];
    let mut all = plain.to_vec();
    for &layer in Layer::ALL {
        all.push((layer.name(), about(layer), Overlay::Influence(Some(layer))));
    }
    let entries = all
        .iter()
        .map(|&(name, about, overlay)| entry(name, about, choice(overlay)));
    let mut menu = Menu::new("Overlay", entries.collect());
    menu.selected = all.iter().position(|it| it.2 == current).unwrap_or(0);
    menu
}

/// Draws values as digits from 0 to 9, and returns a legend that gives their range.
fn heat(board: &mut Board, values: &[(Pos, i32)]) -> Option<String> {
    let low = values.iter().map(|it| it.1).min()?;
    let high = values.iter().map(|it| it.1).max()?;
    for &(at, value) in values {
        let digit = (value - low) * 9 / (high - low).max(1);
        board.shade(
            at,
            &digit.to_string(),
            Ink::Text,
            Tint::heat(digit as u8 / 2),
        );
    }
    Some(format!("0 is {low}, 9 is {high}"))
}

impl Overlay {
    /// Draws the overlay and returns its legend.
    pub fn paint(
        self,
        board: &mut Board,
        fog: &FogOfWar,
        viewing: &Viewing,
        insight: &Insight,
    ) -> Line<'static> {
        let (name, legend) = match self {
            Self::Nothing => return Line::default(),
            Self::Cones => ("Cones", cones(board, fog, viewing)),
            Self::Sound => ("Sound", sound(board, fog.chart, viewing)),
            Self::Light => ("Light", light(board, fog.chart)),
            Self::Path => ("Path", path(board, insight).unwrap_or(NO_PATH.into())),
            Self::Influence(layer) => (
                "Influence",
                influence(board, insight, layer).unwrap_or(NO_INFLUENCE.into()),
            ),
            Self::Belief => ("Belief", belief(board, insight)),
            Self::Regions => ("Regions", regions(board, fog.chart)),
        };
        Ink::Title.of(format!("{name} ")).and(Ink::Dim.of(legend))
    }
}

/// The walkable tiles in view.
fn floor(board: &Board, grid: &Grid) -> Vec<Pos> {
    board.tiles().filter(|&at| grid.walkable(at)).collect()
}

fn cones(board: &mut Board, fog: &FogOfWar, viewing: &Viewing) -> String {
    board.cones_of(fog, |body| {
        let on_guard = fog.world.mode == Mode::Mission && body.side != Side::Blue;
        Some(body.id) == viewing.subject || (on_guard && fog.shows(body))
    });
    "the floor that guards see; <> is an enemy that he remembers".into()
}

fn sound(board: &mut Board, grid: &Grid, viewing: &Viewing) -> String {
    let mut fields = Vec::new();
    for event in viewing.timeline.events(viewing.game().tick()) {
        if let Event::Noise { at, loudness, .. } = *event {
            fields.push(SoundField::new(grid, at, loudness));
        }
    }
    let mut levels = Vec::new();
    for at in floor(board, grid) {
        if let Some(loudest) = fields.iter().filter_map(|field| field.level(at)).max() {
            levels.push((at, loudest));
        }
    }
    match heat(board, &levels) {
        Some(range) => format!("loudness left on arrival; {range}"),
        None => "the last tick was silent".into(),
    }
}

fn light(board: &mut Board, grid: &Grid) -> String {
    for at in floor(board, grid) {
        if grid.cell(at).lit() {
            board.shade(at, "*", Ink::Warn, Tint::Cone);
        }
    }
    "* lit, and seen from afar; the rest is dark".into()
}

fn belief(board: &mut Board, insight: &Insight) -> String {
    let squad = insight.decided.side(insight.side);
    let mut weights = Vec::new();
    for weighted in squad.knowledge.board.notes.belief.likelihood.iter() {
        weights.push(weighted);
    }
    if heat(board, &weights).is_some() && insight.diverged_since.is_none() {
        "where the lost target could be; 9 is likeliest".into()
    } else {
        format!("{} has no lost target", insight.side)
    }
}

fn regions(board: &mut Board, grid: &Grid) -> String {
    for at in floor(board, grid) {
        if let Some(id) = grid.regions().at(at) {
            let letter = char::from(b'a' + (id % 26) as u8);
            board.shade(
                at,
                &letter.to_string(),
                Ink::Dim,
                Tint::heat((id % 4) as u8),
            );
        }
    }
    "a letter for each room, or piece of a large one".into()
}

fn path(board: &mut Board, insight: &Insight) -> Option<String> {
    let route = insight.route()?;
    let (steps, searched) = match route.found {
        Ok(found) => found,
        Err(why_not) => return Some(why_not.into()),
    };
    for &at in searched {
        board.shade(at, "°", Ink::Glass, Tint::Noise);
    }
    for &at in steps {
        board.shade(at, "••", Ink::Good, Tint::Path);
    }
    let how = if searched.is_empty() {
        "the way was clear, so no search".into()
    } else {
        format!("° the {} tiles that A* searched", searched.len())
    };
    Some(format!(
        "planned {}: •• {} steps; {how}",
        route.when(),
        steps.len()
    ))
}

fn influence(board: &mut Board, insight: &Insight, layer: Option<Layer>) -> Option<String> {
    let position = insight.position()?;
    let influence = match position.found {
        Ok(found) => found,
        Err(why_not) => return Some(why_not.into()),
    };
    let mut values = Vec::new();
    let mut chosen = None;
    for (sample, tile) in influence.samples.iter().zip(&influence.tiles) {
        values.push((
            sample.at,
            layer.map_or(tile.total(), |layer| sample.values[layer as usize]),
        ));
        if tile.chosen {
            chosen = Some(sample.at);
        }
    }
    let range = heat(board, &values)?;
    board.write_on_floor(chosen?, "()", Ink::Strong);
    let what = layer.map_or("each tile's score".into(), |layer| {
        format!(
            "{}, weight {}",
            about(layer),
            influence.weights[layer as usize]
        )
    });
    Some(format!("{}: {what}; {range}; () chosen", position.when()))
}
