//! Aggregate statistics for a batch of games.

use super::MatchResult;
use crate::arena::audit::{Faults, FightLog};
use crate::protocol::{Mode, Side, Winner};
use crate::rules::{Name, Symbol};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// 95% of a normal distribution lies within this many standard deviations.
pub(super) const Z: f64 = 1.96;

/// One value for each way that a game can end.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Split<T> {
    pub blue: T,
    pub red: T,
    pub draw: T,
}

/// The totals of many games. This is what `arena --json` prints.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Report {
    pub games: u32,
    pub wins: Split<u32>,
    pub faults: Faults,
    /// The 95% confidence interval of each outcome's rate, in percent.
    pub intervals: Split<[f64; 2]>,
    /// The number of distinct final checksums.
    pub distinct: u32,
    pub throws: u32,
    pub timed_out: u32,
    pub mean_ticks: u32,
    /// The mean of blue's remaining health minus red's.
    pub mean_margin: f64,
    /// The percentage of each side's fighting time spent on each tactic.
    pub tactics: BTreeMap<Side, BTreeMap<Name, u32>>,
    /// Games with a stall or a dither in them.
    pub stuck_games: u32,
    pub fights: FightReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mission: Option<MissionReport>,
}

/// Totals that measure how readable the fights were, summed over both sides.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct FightReport {
    pub aims: u32,
    pub aims_landed: u32,
    pub attacks: u32,
    pub callouts: u32,
    pub rushes: u32,
    pub suppression_ticks: u32,
    pub revivals: u32,
    /// Games in which a standby squad left its guardroom.
    pub deployments: u32,
    /// The guards' entries into a room with two doors, and those in which they fired from both.
    pub two_door_entries: u32,
    pub crossfire_entries: u32,
    /// The median number of ticks for which each role was held.
    pub median_tenure: BTreeMap<Name, u32>,
}

impl FightReport {
    fn of(bouts: &[MatchResult]) -> Self {
        let mut tenures = BTreeMap::<Name, Vec<u32>>::new();
        for bout in bouts {
            for (role, ticks) in &bout.audit.fights.tenures {
                tenures.entry(role.clone()).or_default().extend(ticks);
            }
        }
        let mut median_tenure = BTreeMap::new();
        for (role, mut ticks) in tenures {
            ticks.sort_unstable();
            median_tenure.insert(role, ticks[ticks.len() / 2]);
        }
        let sum =
            |measure: fn(&FightLog) -> u32| total(bouts, |bout| measure(&bout.audit.fights)) as u32;
        Self {
            aims: sum(|log| log.aims),
            aims_landed: sum(|log| log.aims_landed),
            attacks: total(bouts, |bout| bout.audit.attacks) as u32,
            callouts: sum(|log| log.callouts),
            rushes: sum(|log| log.rushes),
            suppression_ticks: sum(|log| log.suppression),
            revivals: sum(|log| log.revivals),
            deployments: sum(|log| log.has_deployed.into()),
            two_door_entries: total(bouts, |bout| bout.entries.two_doors) as u32,
            crossfire_entries: total(bouts, |bout| bout.entries.fire_from_both) as u32,
            median_tenure,
        }
    }
}

/// The totals that only missions have: stealth and pacing.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MissionReport {
    pub undetected_wins: u32,
    pub detections: u32,
    pub detections_by_followers: u32,
    pub followers_near_percent: u32,
    pub peaks: u32,
    pub lulls: u32,
    /// Wins in which one operative did something that depended on another.
    pub teamwork_wins: u32,
    /// For each specialist, the number of games in which she used one of her unique skills.
    pub skills_used: BTreeMap<Symbol, u32>,
}

/// The Wilson 95% confidence interval, in percent. It remains accurate near 0% and 100%.
pub(crate) fn interval(successes: u32, trials: u32) -> [f64; 2] {
    let n = f64::from(trials.max(1));
    let p = f64::from(successes) / n;
    let centre = p + Z * Z / (2.0 * n);
    let half_width = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
    let scale = 1.0 + Z * Z / n;
    [
        percent((centre - half_width) / scale),
        percent((centre + half_width) / scale),
    ]
}

/// Converts a fraction to a percentage with one decimal place. Never returns negative zero.
fn percent(share: f64) -> f64 {
    (share * 1000.0).round().abs() / 10.0
}

fn count(bouts: &[MatchResult], counts: impl Fn(&MatchResult) -> bool) -> u32 {
    bouts.iter().filter(|bout| counts(bout)).count() as u32
}

fn total(bouts: &[MatchResult], measure: impl Fn(&MatchResult) -> u32) -> u64 {
    bouts.iter().map(|bout| u64::from(measure(bout))).sum()
}

/// Returns the mean health margin, to three decimal places.
fn mean_margin(bouts: &[MatchResult]) -> f64 {
    let sum: f64 = bouts.iter().map(|bout| f64::from(bout.margin)).sum();
    (sum * 1000.0 / bouts.len().max(1) as f64).round() / 1000.0
}

/// Returns the percentage of a side's fighting time spent on each tactic.
fn tactic_shares(bouts: &[MatchResult], side: Side) -> BTreeMap<Name, u32> {
    let mut spent = BTreeMap::<Name, u64>::new();
    for bout in bouts {
        for (tactic, &ticks) in &bout.tactics[side as usize] {
            *spent.entry(tactic.clone()).or_default() += u64::from(ticks);
        }
    }
    let all: u64 = spent.values().sum();
    let mut shares = BTreeMap::new();
    for (tactic, ticks) in spent {
        let rounded = (100 * ticks + all / 2) / all;
        shares.insert(tactic, rounded as u32);
    }
    shares
}

impl Report {
    pub fn of(bouts: &[MatchResult], mode: Mode) -> Self {
        let games = bouts.len() as u32;
        let wins = Split {
            blue: count(bouts, |bout| bout.winner == Winner::Blue),
            red: count(bouts, |bout| bout.winner == Winner::Red),
            draw: count(bouts, |bout| bout.winner == Winner::Draw),
        };
        let checksums: BTreeSet<u64> = bouts.iter().map(|bout| bout.checksum).collect();
        Self {
            games,
            wins,
            faults: Faults {
                cap: total(bouts, |bout| bout.audit.faults.cap) as u32,
                stall: total(bouts, |bout| bout.audit.faults.stall) as u32,
                own_blast: total(bouts, |bout| bout.audit.faults.own_blast) as u32,
                dither: total(bouts, |bout| bout.audit.faults.dither) as u32,
                broken_aim: total(bouts, |bout| bout.audit.faults.broken_aim) as u32,
            },
            intervals: Split {
                blue: interval(wins.blue, games),
                red: interval(wins.red, games),
                draw: interval(wins.draw, games),
            },
            distinct: checksums.len() as u32,
            throws: total(bouts, |bout| bout.audit.throws) as u32,
            timed_out: count(bouts, |bout| bout.timed_out),
            mean_ticks: (total(bouts, |bout| bout.ticks) / u64::from(games.max(1))) as u32,
            mean_margin: mean_margin(bouts),
            tactics: BTreeMap::from([
                (Side::Blue, tactic_shares(bouts, Side::Blue)),
                (Side::Red, tactic_shares(bouts, Side::Red)),
            ]),
            stuck_games: count(bouts, |bout| {
                bout.audit.faults.stall + bout.audit.faults.dither > 0
            }),
            fights: FightReport::of(bouts),
            mission: (mode == Mode::Mission).then(|| MissionReport::of(bouts)),
        }
    }
}

impl MissionReport {
    fn of(bouts: &[MatchResult]) -> Self {
        let near_ticks = total(bouts, |bout| bout.following.near_ticks);
        let all_ticks = total(bouts, |bout| bout.following.all_ticks);
        let mut skills_used = BTreeMap::new();
        for &name in bouts
            .iter()
            .take(1)
            .flat_map(|bout| bout.audit.heist.specialists.values())
        {
            skills_used.insert(
                name,
                count(bouts, |bout| bout.audit.heist.skills_used.contains(&name)),
            );
        }
        Self {
            skills_used,
            teamwork_wins: count(bouts, |bout| {
                bout.winner == Winner::Blue && bout.audit.heist.teamwork
            }),
            undetected_wins: count(bouts, |bout| {
                bout.winner == Winner::Blue && bout.audit.detected.is_none()
            }),
            detections: count(bouts, |bout| bout.audit.detected.is_some()),
            detections_by_followers: count(bouts, |bout| bout.following.seen_first),
            followers_near_percent: (100 * near_ticks / all_ticks.max(1)) as u32,
            peaks: total(bouts, |bout| bout.audit.peaks) as u32,
            lulls: total(bouts, |bout| bout.audit.lulls) as u32,
        }
    }
}
