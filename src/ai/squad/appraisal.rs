//! Assesses the state of the fight, using only reports.

use crate::ai::knowledge::blackboard::Fallen;
use crate::ai::knowledge::plan::Appraisal;
use crate::ai::knowledge::plan::Peacetime;
use crate::ai::knowledge::{Contact, FAR, SideKnowledge, THREAT_TICKS};
use crate::ai::unit::Mind;
use crate::ai::unit::me::SelfKnowledge;
use crate::grid::{Grid, Pos, Tile};
use crate::protocol::Alert;
use crate::rules::Rules;

/// A large army is assessed from a sample of this many enemies and this many of its own units.
const ENEMY_SAMPLE: usize = 8;
const OWN_SAMPLE: usize = 32;
const BEST_ODDS: i32 = 400;
/// A casualty affects the side's morale for this many ticks.
const SHOCK_TICKS: u32 = 15;
const LONGEST_STILL: u32 = 20;

pub(super) fn appraise(knowledge: &SideKnowledge, minds: &[Mind], rules: &Rules) -> Appraisal {
    let now = knowledge.now;
    let chart = &knowledge.chart;
    let units = minds.iter().map(|mind| &mind.me);
    // The side has no information about a unit whose radio is jammed.
    let able = units.filter(|me| {
        me.body.standing() && !me.radio.jammed && rules.kind(me.body.kind).can_fight()
    });
    let lost = recent_casualties(knowledge, minds);
    let fighters: Vec<&SelfKnowledge> = able.clone().filter(|me| me.is_hostile()).collect();
    let presumed = knowledge
        .board
        .notes
        .presumed_standing
        .iter()
        .map(|it| &it.body);
    let believed_able = able
        .clone()
        .map(|me| &me.body)
        .chain(presumed.filter(|it| rules.kind(it.kind).can_fight()));
    // Once the other guards have calmed down, they assume that a guard who went down unnoticed has calmed down too.
    let believed_fighting = believed_able
        .clone()
        .filter(|it| it.alert == Alert::Hostile && !fighters.is_empty());
    let health: i32 = believed_fighting.clone().map(|it| it.health).sum();
    let full_health: i32 = believed_fighting
        .clone()
        .map(|it| rules.kind(it.kind).health)
        .sum();
    let abilities = believed_fighting.clone().flat_map(|it| it.abilities(rules));

    let enemies: Vec<&Contact> = knowledge.board.recent(now, THREAT_TICKS).collect();
    let enemy_health: i32 = enemies.iter().map(|it| it.seen.health).sum();
    let sample = &enemies[..enemies.len().min(ENEMY_SAMPLE)];
    let middle = Pos::mean(sample.iter().map(|it| it.seen.at)).unwrap_or_default();

    let last = &knowledge.plan.appraisal;
    let is_jammed = |me: &SelfKnowledge| {
        me.radio.jammed && me.body.standing() && rules.kind(me.body.kind).can_fight()
    };
    let jammed = minds.iter().filter(|mind| is_jammed(&mind.me)).count();
    let peacetime = Peacetime {
        size: (believed_able.clone().count() + jammed) as i32,
        cap: if knowledge.board.notes.presumed_standing.is_empty() {
            knowledge.cap
        } else {
            last.peacetime.cap
        },
        advance: if last.fighting == 0 {
            last.advance
        } else {
            last.peacetime.advance
        },
    };

    Appraisal {
        peacetime,
        size: believed_able.clone().count() as i32,
        fighting: believed_fighting.clone().count() as i32,
        roused: able.filter(|me| me.body.alert.is_roused()).count() as i32,
        strength: 100 * health / full_health.max(1),
        odds: (100 * health / enemy_health.max(1)).min(BEST_ODDS),
        enemies: enemies.len() as i32,
        grenades: abilities.filter(|ability| ability.is_grenade()).count() as i32,
        distance: shortest_gap(&fighters, chart),
        threat: percent_with_contact(&fighters, |me, it| {
            it.in_line(me.body.at, rules.kind(it.seen.kind), now)
        }),
        shots: percent_with_contact(&fighters, |me, it| {
            it.in_line(me.body.at, rules.kind(me.body.kind), now)
        }),
        advance: knowledge.plan.appraisal.advance,
        enemy_still: mean(sample, |it| {
            it.tick.saturating_sub(it.moved_at).min(LONGEST_STILL) as i32
        }),
        enemy_cover: mean(sample, |it| {
            if is_sheltered(chart, it.seen.at) {
                100
            } else {
                0
            }
        }),
        enemy_exits: mean(sample, |it| {
            chart
                .regions()
                .near(it.seen.at)
                .map_or(0, |room| room.doors.len() as i32)
        }),
        enemy_spread: mean(sample, |it| it.seen.at.distance(middle)),
        losses: (100 * lost.len() / (lost.len() + fighters.len()).max(1)) as i32,
        morale: knowledge.plan.appraisal.morale,
    }
}

/// The colleagues who have lately fallen and are still down. A squad that is on its way is not shaken by the loss of a
/// patrol.
fn recent_casualties<'a>(knowledge: &'a SideKnowledge, minds: &[Mind]) -> Vec<&'a Fallen> {
    let has_a_squad = knowledge.plan.squads.iter().any(|squad| squad.is_permanent);
    let counts = |id| {
        let index = minds.binary_search_by_key(&id, |mind| mind.me.body.id);
        index.is_ok_and(|index| {
            let me = &minds[index].me;
            !me.body.standing() && (me.post.squad.is_some() || !has_a_squad)
        })
    };
    let fallen = knowledge.board.notes.fallen.iter();
    fallen
        .filter(|it| knowledge.now < it.tick + SHOCK_TICKS && counts(it.seen.id))
        .collect()
}

fn mean(sample: &[&Contact], measure: impl Fn(&Contact) -> i32) -> i32 {
    let sum: i32 = sample.iter().map(|it| measure(it)).sum();
    sum / sample.len().max(1) as i32
}

/// The percentage of the fighters who know of an enemy for whom `test` holds.
fn percent_with_contact(
    fighters: &[&SelfKnowledge],
    test: impl Fn(&SelfKnowledge, &Contact) -> bool,
) -> i32 {
    let passing = fighters
        .iter()
        .filter(|me| me.memory.contacts.iter().any(|it| test(me, it)));
    (100 * passing.count() / fighters.len().max(1)) as i32
}

fn shortest_gap(fighters: &[&SelfKnowledge], chart: &Grid) -> i32 {
    let gap =
        |me: &&SelfKnowledge| Some(chart.estimate(me.body.at, me.memory.contacts.first()?.seen.at));
    fighters
        .iter()
        .take(OWN_SAMPLE)
        .filter_map(gap)
        .min()
        .unwrap_or(FAR)
}

/// Beside cover, a door or a corner.
fn is_sheltered(chart: &Grid, at: Pos) -> bool {
    let can_peek = chart.peek_points(at).nth(1).is_some();
    can_peek
        || at
            .neighbours()
            .iter()
            .any(|&next| chart.tile(next) == Tile::Cover)
}
