//! What can be painted over the debugger's map, each with its legend.

use super::Choice;
use super::insight::Insight;
use crate::ai::script::Layer;
use crate::ai::squad::belief::Belief;
use crate::ai::trace::Reason;
use crate::grid::{Pos, SoundField};
use crate::protocol::{Event, Mode, Side};
use crate::rules::Named;
use crate::ui::board::{Board, FogOfWar};
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use crate::ui::watch::Viewing;
use crate::ui::widgets::{Entry, Menu};
use ratatui::text::Line;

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

fn about(layer: Layer) -> &'static str {
    match layer {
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

pub(super) fn menu(current: Overlay) -> Menu<Choice> {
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
    let layers = Layer::ALL
        .iter()
        .map(|&layer| (layer.name(), about(layer), Overlay::Influence(Some(layer))));
    let entry = |(name, about, overlay)| {
        Entry::new(name, "", Choice::Overlay(overlay)).with(11, Ink::Dim.of(about))
    };
    let mut menu = Menu::new(
        "Overlay",
        plain.into_iter().chain(layers).map(entry).collect(),
    );
    menu.select(|choice| matches!(choice, Choice::Overlay(it) if *it == current));
    menu
}

/// Paints values as digits from 0 to 9, and returns the range that those stand for.
fn heat(board: &mut Board, values: &[(Pos, i32)]) -> Option<String> {
    let (low, high) = (
        values.iter().map(|it| it.1).min()?,
        values.iter().map(|it| it.1).max()?,
    );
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
    /// Returns the legend.
    pub fn paint(
        self,
        board: &mut Board,
        fog: &FogOfWar,
        viewing: &Viewing,
        insight: &Insight,
    ) -> Line<'static> {
        let grid = fog.chart;
        let floor: Vec<Pos> = board.tiles().filter(|&at| grid.walkable(at)).collect();
        let (name, legend) = match self {
            Self::Nothing => return Line::default(),
            Self::Cones => {
                let on_guard = |side| fog.world.mode == Mode::Mission && side != Side::Blue;
                board.cones_of(fog, |it| {
                    fog.shows(it) && on_guard(it.side) || Some(it.id) == viewing.subject
                });
                (
                    "Cones",
                    ": at ease  ; suspicious, searching  heavy: hostile  <> a remembered enemy"
                        .into(),
                )
            }
            Self::Sound => {
                let field = |event: &Event| {
                    if let Event::Noise { at, loudness, .. } = *event {
                        Some(SoundField::new(grid, at, loudness))
                    } else {
                        None
                    }
                };
                let fields: Vec<SoundField> = viewing
                    .timeline
                    .events(viewing.game().tick())
                    .iter()
                    .filter_map(field)
                    .collect();
                let levels: Vec<_> = floor
                    .iter()
                    .filter_map(|&at| {
                        Some((at, fields.iter().filter_map(|it| it.level(at)).max()?))
                    })
                    .collect();
                (
                    "Sound",
                    heat(board, &levels).map_or("the last tick was silent".into(), |range| {
                        format!("loudness left on arrival; {range}")
                    }),
                )
            }
            Self::Light => {
                floor
                    .iter()
                    .filter(|&&at| grid.cell(at).lit())
                    .for_each(|&at| board.shade(at, "*", Ink::Warn, Tint::Calm));
                (
                    "Light",
                    "* lit, and seen from afar; the rest is dark".into(),
                )
            }
            Self::Path => (
                "Path",
                path(board, insight).unwrap_or("he is following no path on this tick".into()),
            ),
            Self::Influence(layer) => {
                let idle = "he is not choosing a position on this tick; units with a stance do";
                (
                    "Influence",
                    influence(board, insight, layer).unwrap_or(idle.into()),
                )
            }
            Self::Belief => {
                let belief = &insight
                    .decided
                    .squad(insight.side)
                    .common
                    .board
                    .running
                    .belief;
                let weights: Vec<_> = belief
                    .tiles
                    .iter()
                    .map(|&(at, steps)| (at, Belief::weight(steps)))
                    .collect();
                let shown = heat(board, &weights).filter(|_| insight.unexplained_since.is_none());
                (
                    "Belief",
                    shown.map_or(format!("{} has no lost target", insight.side), |_| {
                        "where the lost target could be; 9 is likeliest".into()
                    }),
                )
            }
            Self::Regions => {
                for (at, id) in floor
                    .iter()
                    .filter_map(|&at| Some((at, grid.regions().at(at)?)))
                {
                    board.shade(
                        at,
                        &char::from(b'a' + (id % 26) as u8).to_string(),
                        Ink::Dim,
                        Tint::heat((id % 4) as u8),
                    );
                }
                (
                    "Regions",
                    "a letter for each room, or piece of a large one".into(),
                )
            }
        };
        Ink::Title.of(format!("{name} ")).and(Ink::Dim.of(legend))
    }
}

fn path(board: &mut Board, insight: &Insight) -> Option<String> {
    let (steps, searched) = insight
        .reasons
        .iter()
        .rev()
        .find_map(|reason| match reason {
            Reason::Path { steps, searched } => Some((steps, searched)),
            _ => None,
        })?;
    searched
        .iter()
        .for_each(|&at| board.shade(at, "°", Ink::Glass, Tint::Noise));
    steps
        .iter()
        .for_each(|&at| board.shade(at, "••", Ink::Good, Tint::Path));
    let how = if searched.is_empty() {
        "the way is clear, so no search".into()
    } else {
        format!("° the {} tiles that A* searched", searched.len())
    };
    Some(format!("•• {} steps; {how}", steps.len()))
}

fn influence(board: &mut Board, insight: &Insight, layer: Option<Layer>) -> Option<String> {
    let (samples, weights, chosen) =
        insight
            .reasons
            .iter()
            .rev()
            .find_map(|reason| match reason {
                Reason::Influence {
                    samples,
                    weights,
                    chosen,
                } => Some((samples, weights, *chosen)),
                _ => None,
            })?;
    let values: Vec<_> = samples
        .iter()
        .map(|it| {
            (
                it.at,
                layer.map_or(it.total, |layer| it.values[layer as usize]),
            )
        })
        .collect();
    let range = heat(board, &values)?;
    board.mark(chosen, "()", Ink::Strong);
    let what = layer.map_or("the weighted sum".into(), |layer| {
        format!("{}, weight {}", about(layer), weights[layer as usize])
    });
    Some(format!("{what}; {range}; () chosen"))
}
