//! How the fight stands, from reports alone: the `side.*` facts.

use super::Common;
use crate::ai::unit::Mind;
use crate::ai::unit::facts::{FAR, THREAT_TICKS};
use crate::ai::unit::memory::Contact;
use crate::grid::{Pos, Tile};
use crate::protocol::Alert;
use crate::rules::Rules;
use serde::{Deserialize, Serialize};

/// A large army is judged by a sample of this many.
const SAMPLE: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Appraisal {
    pub size: i32,
    pub fighting: i32,
    pub roused: i32,
    /// The fighters' health, as a percentage of full.
    pub strength: i32,
    /// The fighters' health, as a percentage of the known enemy's.
    pub odds: i32,
    pub enemies: i32,
    pub grenades: i32,
    /// The walk between the nearest two who are on opposite sides.
    pub distance: i32,
    /// The threat map where the fighters stand: the percentage of them that an enemy has a line onto.
    pub threat: i32,
    /// The line-of-fire map likewise: the percentage of them with a shot.
    pub shots: i32,
    /// How readily the tactic in hand closes with the enemy.
    pub advance: i32,
    pub enemy_still: i32,
    /// The percentage of the enemy who are beside cover, a door or a corner.
    pub enemy_cover: i32,
    pub enemy_exits: i32,
    /// The enemy's mean distance from their middle.
    pub enemy_spread: i32,
}

impl Appraisal {
    pub fn of(common: &Common, minds: &[Mind], rules: &Rules) -> Self {
        let (now, chart) = (common.now, &common.chart);
        let able = || {
            minds
                .iter()
                .filter(|mind| mind.body.standing() && rules.kind(mind.body.kind).can_fight())
        };
        let fighters: Vec<&Mind> = able()
            .filter(|mind| mind.body.alert == Alert::Hostile)
            .collect();
        let enemies: Vec<&Contact> = common.board.recent(now, THREAT_TICKS).collect();
        let sample = &enemies[..enemies.len().min(SAMPLE)];
        let health: i32 = fighters.iter().map(|mind| mind.body.health).sum();
        let percent = |part: usize, whole: usize| (100 * part / whole.max(1)) as i32;
        let share = |test: &dyn Fn(&Mind, &Contact) -> bool| {
            percent(
                fighters
                    .iter()
                    .filter(|mind| mind.memory.contacts.iter().any(|it| test(mind, it)))
                    .count(),
                fighters.len(),
            )
        };
        let mean = |value: &dyn Fn(&Contact) -> i32| {
            sample.iter().map(|it| value(it)).sum::<i32>() / sample.len().max(1) as i32
        };
        let middle = Pos::mean(sample.iter().map(|it| it.seen.at)).unwrap_or_default();
        let sheltered = |at: Pos| {
            chart.peek_points(at).nth(1).is_some()
                || at
                    .neighbours()
                    .iter()
                    .any(|&n| chart.tile(n) == Tile::Cover)
        };
        let gap = |mind: &&Mind| {
            Some(chart.estimate(mind.body.at, mind.memory.contacts.first()?.seen.at))
        };
        Self {
            size: able().count() as i32,
            fighting: fighters.len() as i32,
            roused: able().filter(|mind| mind.body.alert.is_roused()).count() as i32,
            strength: 100 * health
                / fighters
                    .iter()
                    .map(|mind| rules.kind(mind.body.kind).health)
                    .sum::<i32>()
                    .max(1),
            odds: (100 * health / enemies.iter().map(|it| it.seen.health).sum::<i32>().max(1))
                .min(400),
            enemies: enemies.len() as i32,
            grenades: fighters
                .iter()
                .flat_map(|mind| mind.body.pouch.items())
                .filter(|item| item.is_grenade())
                .count() as i32,
            distance: fighters
                .iter()
                .take(4 * SAMPLE)
                .filter_map(gap)
                .min()
                .unwrap_or(FAR),
            threat: share(&|mind, it| it.in_line(mind.body.at, rules.kind(it.seen.kind), now)),
            shots: share(&|mind, it| it.in_line(mind.body.at, rules.kind(mind.body.kind), now)),
            advance: common.plan.running.advance,
            enemy_still: mean(&|it| it.tick.saturating_sub(it.moved_at).min(20) as i32),
            enemy_cover: mean(&|it| 100 * i32::from(sheltered(it.seen.at))),
            enemy_exits: mean(&|it| {
                chart
                    .regions()
                    .near(it.seen.at)
                    .map_or(0, |region| region.doors.len() as i32)
            }),
            enemy_spread: mean(&|it| it.seen.at.distance(middle)),
        }
    }
}
