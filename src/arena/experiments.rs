//! Statistics that compare sets of games: a change tested on paired seeds, and doctrines in a tournament.

use super::MatchResult;
use super::report::{Z, interval};
use crate::arena::audit::Faults;
use crate::game::json::as_text;
use crate::protocol::{Side, Winner};
use crate::rules::Name;
use serde::Serialize;

/// One game, as `arena --rows` writes it.
#[derive(Serialize)]
pub(crate) struct Row {
    #[serde(with = "as_text")]
    seed: u64,
    winner: Winner,
    ticks: u32,
    swapped: bool,
    /// With `--compare`, whether the mod was in this game.
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    modded: Option<bool>,
    timed_out: bool,
    margin: i32,
    attacks: u32,
    detected: Option<u32>,
    faults: Faults,
    checksum: String,
}

impl Row {
    pub fn of(bout: &MatchResult, modded: Option<bool>) -> Self {
        Self {
            seed: bout.seed,
            winner: bout.winner,
            ticks: bout.ticks,
            swapped: bout.swapped,
            modded,
            timed_out: bout.timed_out,
            margin: bout.margin,
            attacks: bout.audit.attacks,
            detected: bout.audit.detected.map(|(tick, _)| tick),
            faults: bout.audit.faults,
            checksum: format!("{:016x}", bout.checksum),
        }
    }
}

/// Compares a side's wins on the same seeds with and without a change.
#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    pub games: u32,
    pub wins_without: u32,
    pub wins_with: u32,
    /// The number of seeds won only with the change (`gained`) and only without it (`lost`).
    pub gained: u32,
    pub lost: u32,
    /// The number of seeds on which the change altered the final checksum.
    pub changed: u32,
    /// The change in win rate, in percentage points, and its 95% confidence interval.
    pub difference: f64,
    pub interval: [f64; 2],
}

impl Comparison {
    pub fn of(side: Side, without: &[MatchResult], with: &[MatchResult]) -> Self {
        let winner = if side == Side::Red {
            Winner::Red
        } else {
            Winner::Blue
        };
        let count = |counts: &dyn Fn(&MatchResult, &MatchResult) -> bool| {
            let pairs = without.iter().zip(with);
            pairs
                .filter(|(before, after)| counts(before, after))
                .count() as u32
        };
        let games = without.len() as u32;
        let gained = count(&|before, after| before.winner != winner && after.winner == winner);
        let lost = count(&|before, after| before.winner == winner && after.winner != winner);
        Self {
            games,
            wins_without: count(&|before, _| before.winner == winner),
            wins_with: count(&|_, after| after.winner == winner),
            gained,
            lost,
            changed: count(&|before, after| before.checksum != after.checksum),
            difference: points((f64::from(gained) - f64::from(lost)) / f64::from(games.max(1))),
            interval: paired_interval(gained, lost, games),
        }
    }
}

/// The Agresti-Min confidence interval for paired proportions. It adds half a game to each of a pair's four outcomes,
/// so that a small sample does not look conclusive.
fn paired_interval(gained: u32, lost: u32, games: u32) -> [f64; 2] {
    let gained = f64::from(gained) + 0.5;
    let lost = f64::from(lost) + 0.5;
    let games = f64::from(games) + 2.0;
    let difference = (gained - lost) / games;
    let error = (gained + lost - (gained - lost).powi(2) / games).sqrt() / games;
    [
        points((difference - Z * error).max(-1.0)),
        points((difference + Z * error).min(1.0)),
    ]
}

/// Converts a fraction to percentage points, to one decimal place. Adding 0 turns negative zero into positive zero.
fn points(share: f64) -> f64 {
    (share * 1000.0).round() / 10.0 + 0.0
}

/// One doctrine's results against one opponent, or against all opponents.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Tally {
    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    fn add(&mut self, other: &Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }
}

/// The results between two doctrines, from the first one's point of view.
#[derive(Debug, Serialize)]
pub(crate) struct Pairing {
    pub doctrine: Name,
    pub against: Name,
    #[serde(flatten)]
    pub tally: Tally,
}

/// One doctrine's games against all the others.
#[derive(Debug, Serialize)]
pub(crate) struct Standing {
    pub doctrine: Name,
    #[serde(flatten)]
    pub tally: Tally,
    /// The 95% confidence interval of the win rate, in percent.
    pub interval: [f64; 2],
}

/// What `tournament --json` prints.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Tournament {
    /// Sorted by wins, highest first.
    pub standings: Vec<Standing>,
    /// Each pair appears twice, once from each doctrine's point of view.
    pub pairs: Vec<Pairing>,
}

impl Tournament {
    /// Adds the results of `bouts`, in which `one` played blue and `other` played red.
    pub fn add(&mut self, one: &Name, other: &Name, bouts: &[MatchResult]) {
        let count = |winner| bouts.iter().filter(|bout| bout.winner == winner).count() as u32;
        let (blue, red, draws) = (count(Winner::Blue), count(Winner::Red), count(Winner::Draw));
        self.record(
            one,
            other,
            Tally {
                wins: blue,
                losses: red,
                draws,
            },
        );
        self.record(
            other,
            one,
            Tally {
                wins: red,
                losses: blue,
                draws,
            },
        );
        self.standings
            .sort_by_key(|it| std::cmp::Reverse(it.tally.wins));
    }

    fn record(&mut self, doctrine: &Name, against: &Name, tally: Tally) {
        let mut total = tally.clone();
        for earlier in self.standings.extract_if(.., |it| it.doctrine == *doctrine) {
            total.add(&earlier.tally);
        }
        self.standings.push(Standing {
            doctrine: doctrine.clone(),
            interval: interval(total.wins, total.games()),
            tally: total,
        });
        self.pairs.push(Pairing {
            doctrine: doctrine.clone(),
            against: against.clone(),
            tally,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::paired_interval;

    #[test]
    fn the_paired_interval_is_as_worked_by_hand() {
        // (16.5 - 8.5) / 88 = 0.0909, and sqrt(25 - 64 / 88) / 88 = 0.0560.
        assert_eq!(paired_interval(16, 8, 86), [-1.9, 20.1]);
        let [low, high] = paired_interval(2, 0, 2);
        assert!(low < 0.0 && high <= 100.0, "two games prove nothing");
    }
}
