//! Groups fighting units into fire teams, and advances each team through the steps of the side's tactic.

use crate::ai::knowledge::fire_team::TeamStatus;
use crate::ai::knowledge::{Contact, FireTeam, SideKnowledge, SideView, THREAT_TICKS};
use crate::ai::rulebook::Rulebook;
use crate::ai::script::{Expr, Fact, Step, Tactic};
use crate::ai::unit::Mind;
use crate::grid::Pos;
use crate::protocol::{Aim, Event, UnitId};
use crate::rules::Trait;
use rustc_hash::FxHashMap;

const MAX_MEMBERS: usize = 6;
/// Enemies within this range of each other count as one target.
const TARGET_RANGE: i32 = 8;
/// A member is ready to assault within this distance of the target, either on foot or along a clear line.
const READY_STEPS: i32 = 10;
/// A unit more than this many steps from the enemy is still approaching, and joins no team.
const FARTHEST_STEPS: i32 = 24;

fn mind_of(minds: &[Mind], id: UnitId) -> Option<&Mind> {
    let index = minds
        .binary_search_by_key(&id, |mind| mind.me.body.id)
        .ok()?;
    Some(&minds[index])
}

/// Returns the enemy that a unit is fighting, or `None` if the unit is not eligible for a team.
fn enemy_of<'m>(mind: &'m Mind, side: &SideView) -> Option<&'m Contact> {
    let me = &mind.me;
    let kind = side.rules.kind(me.body.kind);
    if !me.is_hostile() || !me.in_touch() || !kind.can_fight() || kind.is(Trait::Fixture) {
        return None;
    }
    let it = me.memory.contacts.first()?;
    let is_near = side.chart.estimate(me.body.at, it.seen.at) <= FARTHEST_STEPS;
    (is_near && it.age(side.now) <= THREAT_TICKS).then_some(it)
}

/// Updates the teams, and emits events for the changes.
pub(super) fn lead(
    knowledge: &mut SideKnowledge,
    minds: &mut [Mind],
    book: &Rulebook,
    events: &mut Vec<Event>,
) {
    let before = std::mem::take(&mut knowledge.plan.teams);
    let side = SideView::new(knowledge, book);
    let mut teams = Vec::new();
    if let Some(tactic) = side.tactic.filter(|tactic| !tactic.steps.is_empty()) {
        teams.clone_from(&before);
        for team in &mut teams {
            let is_fit =
                |id| mind_of(minds, id).is_some_and(|mind| enemy_of(mind, &side).is_some());
            team.members.retain(|&id| is_fit(id));
        }
        teams.retain(|team| !team.members.is_empty());
        add_member(&mut teams, minds, &side);
        for team in &mut teams {
            assess_team(team, minds, &side);
            advance(team, tactic, &side);
        }
        // A team that has finished disbands, which frees the side to choose another tactic.
        teams.retain(|team| team.step < tactic.steps.len());
    }
    announce(&before, &teams, minds, &side, events);
    let team_of = membership(&teams);
    for mind in &mut *minds {
        mind.me.assignment.team = team_of.get(&mind.me.body.id).copied();
    }
    knowledge.plan.teams = teams;
}

/// Maps each member to the index of its team.
fn membership(teams: &[FireTeam]) -> FxHashMap<UnitId, usize> {
    let mut team_of = FxHashMap::default();
    for (index, team) in teams.iter().enumerate() {
        team_of.extend(team.members.iter().map(|&id| (id, index)));
    }
    team_of
}

pub(super) fn disband_all(teams: &mut Vec<FireTeam>, events: &mut Vec<Event>) {
    for team in teams.drain(..) {
        events.extend(breaking_up(&team));
    }
}

fn is_ready(mind: &Mind, target: Pos, side: &SideView) -> bool {
    let at = mind.me.body.at;
    side.chart.estimate(at, target) <= READY_STEPS
        || at.within(target, READY_STEPS) && side.chart.line_clear(at, target)
}

/// Adds each unit without a team to a team that has the same target, or makes it the leader of a new team. A team that
/// is already assaulting accepts only units close enough to join in. The others form a second wave.
fn add_member(teams: &mut Vec<FireTeam>, minds: &[Mind], side: &SideView) {
    let enrolled = membership(teams);
    for mind in minds {
        let id = mind.me.body.id;
        if enrolled.contains_key(&id) {
            continue;
        }
        let Some(it) = enemy_of(mind, side) else {
            continue;
        };
        let would_have_him = |team: &&mut FireTeam| {
            team.members.len() < MAX_MEMBERS
                && team.target.within(it.seen.at, TARGET_RANGE)
                && (team.is_holding(side.tactic) || is_ready(mind, team.target, side))
        };
        match teams.iter_mut().find(would_have_him) {
            Some(team) => team.members.push(id),
            None => teams.push(FireTeam {
                members: vec![id],
                target: it.seen.at,
                step: 0,
                since: side.now,
                muster: TeamStatus::default(),
            }),
        }
    }
}

/// Updates the team's target position and its status counts.
fn assess_team(team: &mut FireTeam, minds: &[Mind], side: &SideView) {
    let members: Vec<&Mind> = team
        .members
        .iter()
        .filter_map(|&id| mind_of(minds, id))
        .collect();
    let enemies = members.iter().filter_map(|mind| enemy_of(mind, side));
    if let Some(freshest) = enemies.min_by_key(|it| it.age(side.now)) {
        team.target = freshest.seen.at;
    }
    let count =
        |test: &dyn Fn(&Mind) -> bool| members.iter().filter(|mind| test(mind)).count() as i32;
    let has_line = |mind: &Mind, shooter: &dyn Fn(&Contact) -> _| {
        let mut contacts = mind.me.memory.contacts.iter();
        contacts.any(|it| it.in_line(mind.me.body.at, side.rules.kind(shooter(it)), side.now))
    };
    let is_near = |at: Pos| at.within(team.target, TARGET_RANGE);
    team.muster = TeamStatus {
        ready: count(&|mind| is_ready(mind, team.target, side)),
        exposed: count(&|mind| has_line(mind, &|it| it.seen.kind)),
        shots: count(&|mind| has_line(mind, &|_| mind.me.body.kind)),
        going_round: count(&|mind| {
            let flank = mind.behaviour.flank();
            flank.is_some_and(|at| side.chart.estimate(mind.me.body.at, at) > 2)
        }),
        pinning: count(&|mind| mind.me.body.lane().is_some()),
        grenades: count(&|mind| mind.me.body.abilities(side.rules).any(|it| it.is_grenade())),
        throwing: count(&|mind| matches!(mind.me.body.aim, Some(Aim::Throw(..))))
            .max(side.board.thrown.iter().filter(|it| is_near(it.at)).count() as i32),
    };
}

fn is_over(team: &FireTeam, step: &Step, side: &SideView) -> bool {
    let done = step.done.value(&|leaf| match *leaf {
        Expr::Fact(Fact::Team(fact)) => team.fact(fact, side.tactic, side.now),
        _ => side.evaluate(leaf),
    });
    done != 0 || side.now >= team.since + step.limit
}

/// Advances past every finished step, so that a step whose condition already holds takes no time.
fn advance(team: &mut FireTeam, tactic: &Tactic, side: &SideView) {
    while let Some(step) = tactic.steps.get(team.step)
        && is_over(team, step, side)
    {
        team.step += 1;
        team.since = side.now;
    }
}

fn breaking_up(team: &FireTeam) -> Option<Event> {
    Some(Event::Team {
        unit: *team.members.first()?,
        members: Vec::new(),
        step: "".into(),
        at: team.target,
    })
}

/// Emits an event for each team that has changed, and has each team call out its current step.
fn announce(
    before: &[FireTeam],
    teams: &[FireTeam],
    minds: &[Mind],
    side: &SideView,
    events: &mut Vec<Event>,
) {
    for old in before {
        if teams
            .iter()
            .all(|team| team.members.first() != old.members.first())
        {
            events.extend(breaking_up(old));
        }
    }
    for team in teams {
        let (Some(step), Some(&leader)) = (team.step(side.tactic), team.members.first()) else {
            continue;
        };
        let is_as_it_was = |old: &FireTeam| old.members == team.members && old.step == team.step;
        if !before.iter().any(is_as_it_was) {
            events.push(Event::Team {
                unit: leader,
                members: team.members.clone(),
                step: step.name.clone(),
                at: team.target,
            });
        }
        let mut members = team.members.iter().filter_map(|&id| mind_of(minds, id));
        if let Some(topic) = step.say.get(side.ticks_since(team.since) as usize) {
            events.extend(members.find_map(|mind| mind.me.speak(topic, side)));
        }
    }
}
