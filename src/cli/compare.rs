//! `hushfire arena --compare`: plays the same seeds with and without a mod on one side.

use super::arena::blame;
use super::report::rate;
use crate::arena::{Arena, Comparison, Report, Row};
use crate::protocol::Side;
use indicatif::ProgressBar;
use serde::Serialize;

#[derive(Serialize)]
struct Compared {
    side: Side,
    #[serde(flatten)]
    comparison: Comparison,
    /// The reports without and with the mod, in the format of `arena --json`.
    without: Report,
    with: Report,
}

/// Two arenas that differ only in one side's mod.
pub(super) struct Experiment {
    pub side: Side,
    pub without: Arena,
    pub with: Arena,
}

impl Experiment {
    /// Plays both arenas, and returns the report and a row for each game.
    pub fn play(
        &self,
        games: u64,
        json: bool,
        bar: &ProgressBar,
    ) -> anyhow::Result<(String, Vec<Row>)> {
        bar.set_length(2 * games);
        let without = self.without.play(games, || bar.inc(1)).map_err(blame)?;
        let with = self.with.play(games, || bar.inc(1)).map_err(blame)?;
        let mut rows = Vec::new();
        for (before, after) in without.iter().zip(&with) {
            rows.extend([Row::of(before, Some(false)), Row::of(after, Some(true))]);
        }
        let mode = self.with.venue.mode();
        let compared = Compared {
            side: self.side,
            comparison: Comparison::of(self.side, &without, &with),
            without: Report::of(&without, mode),
            with: Report::of(&with, mode),
        };
        let text = if json {
            serde_json::to_string(&compared)?
        } else {
            in_words(&compared)
        };
        Ok((text, rows))
    }
}

fn in_words(compared: &Compared) -> String {
    let side = compared.side;
    let it = &compared.comparison;
    let [low, high] = it.interval;
    let verdict = if it.changed == 0 {
        format!("The mod changed no game. Does {side}'s doctrine use what it declares?")
    } else if low > 0.0 {
        format!("The mod helps {side}.")
    } else if high < 0.0 {
        format!("The mod hurts {side}.")
    } else {
        "The difference could be chance. More --games would narrow it.".into()
    };
    [
        format!(
            "{} seeds, each played twice; {side}'s wins, with 95% intervals in brackets",
            it.games
        ),
        format!("without the mod {}", rate(it.wins_without, it.games)),
        format!("with the mod    {}", rate(it.wins_with, it.games)),
        format!(
            "difference: {:+.1} points ({low:+.1} to {high:+.1})",
            it.difference
        ),
        format!(
            "{} games went differently; of those, {} were won only with the mod, and {} only without",
            it.changed, it.gained, it.lost
        ),
        verdict,
    ]
    .join("\n")
}
