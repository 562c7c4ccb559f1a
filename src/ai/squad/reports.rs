//! The flow of information in a side: from the senses to each unit, from units to the blackboard, and by roll call.

use crate::ai::knowledge::{Contact, Duty, SideKnowledge, SideView, THREAT_TICKS};
use crate::ai::rulebook::Rulebook;
use crate::ai::unit::Mind;
use crate::ai::unit::stimulus::Stimulus;
use crate::grid::{Buckets, Pos, Tile};
use crate::protocol::{Alert, Cause, Event, Order, Senses, Side, Sighting, UnitId, UnitSenses};
use crate::rules::{Rules, Stat, Trait};
use crate::toolkit::memory::Source;

/// An order to keep firing ends once its target has been out of sight for this long.
const LOST_TARGET_TICKS: u32 = 4;
/// How many of the nearest reported contacts a unit receives. Operatives receive more.
const REPORTS: usize = 4;
const OPERATIVE_REPORTS: usize = 8;
/// A report is relayed for this many ticks.
const FRESH_TICKS: u32 = 2;
/// `catch_up` does not relay an old report of a position within this range of the unit.
const OWN_EYES_RANGE: i32 = 5;
/// The ticks for which the side remembers where an ally went down.
const KILL_ZONE_TICKS: u32 = 40;
/// The number of guards sent to look for one who misses the roll call.
const SEARCH_PARTY: usize = 2;
/// Guards hold their grenades for this long after seeing a civilian on a tile.
const BYSTANDER_TICKS: u32 = 4;

/// Applies the information that the whole side receives at once: the time, the mission state and map changes.
pub(super) fn update_side_knowledge(
    knowledge: &mut SideKnowledge,
    senses: &mut Senses,
    rules: &Rules,
) {
    knowledge.now = senses.tick;
    knowledge.cap = senses.cap;
    knowledge.alarm = senses.alarm;
    knowledge.goals = std::mem::take(&mut senses.goals);
    let board = &mut knowledge.board;
    for &(at, cell) in &senses.terrain {
        knowledge.chart.set(at, cell);
        board.wedges.retain(|&wedge| wedge != at);
        if cell.tile() == Tile::WedgedDoor {
            board.wedges.push(at);
        }
    }
    board.thrown.retain(|hazard| hazard.due > senses.tick);
    let bystanders = &mut board.notes.bystanders;
    bystanders.retain(|&(_, tick)| senses.tick < tick + BYSTANDER_TICKS);
    bystanders.extend(senses.bystanders.iter().map(|&at| (at, senses.tick)));
    if senses
        .units
        .iter()
        .any(|unit| unit.hurt + unit.dealt > 0 && !unit.jammed)
    {
        board.blood_at = senses.tick;
    }
    ignore_allied_footsteps(&mut senses.units);
    if knowledge.duty() == Duty::Intruder {
        track_the_mission(knowledge, &senses.units, rules);
    }
}

/// Discards the noise of allies' footsteps, so that it does not raise an alert.
fn ignore_allied_footsteps(units: &mut [UnitSenses]) {
    let standing = units.iter().filter(|unit| unit.body.standing());
    let colleagues: Buckets<()> = standing.map(|unit| (unit.body.at, ())).collect();
    for unit in units {
        unit.heard
            .take_if(|heard| !heard.bang && !colleagues.nearest(heard.at, 0, 1).is_empty());
    }
}

/// Records when the operatives are spotted, and when one reaches the waypoint of the target's patrol route that they
/// were checking.
fn track_the_mission(knowledge: &mut SideKnowledge, units: &[UnitSenses], rules: &Rules) {
    if units.iter().any(|unit| is_spotted(unit, knowledge, rules)) {
        knowledge.board.spotted_at = Some(knowledge.now);
    }
    note_downed_enemies(
        &mut knowledge.board.notes.downed_enemies,
        units,
        knowledge.now,
    );
    if let Some(site) = knowledge.board.site_to_try(&knowledge.goals.sites)
        && units.iter().any(|unit| site.steps_to(unit.body.at) <= 1)
    {
        knowledge.board.notes.sites_tried += 1;
    }
}

/// Updates the list of downed enemies. A guard who was due to wake is assumed awake unless he is seen still lying
/// there.
fn note_downed_enemies(downed: &mut Vec<Sighting>, units: &[UnitSenses], now: u32) {
    downed.retain(|it| it.condition.wakes_at().is_none_or(|tick| now < tick));
    for unit in units {
        downed.retain(|it| {
            unit.seen
                .iter()
                .chain(&unit.bodies)
                .all(|seen| seen.id != it.id)
        });
        downed.extend(
            unit.bodies
                .iter()
                .filter(|it| it.side.opposes(unit.body.side)),
        );
    }
}

fn is_spotted(unit: &UnitSenses, knowledge: &SideKnowledge, rules: &Rules) -> bool {
    let chart = &knowledge.chart;
    let is_disguised = unit
        .body
        .profile(rules, &knowledge.briefing.upgrades)
        .is_taken_for_staff(&knowledge.briefing.site);
    let has_found_him = |guard: &Sighting| {
        let kind = rules.kind(guard.kind);
        guard.alert == Alert::Hostile
            && kind.can_fight()
            && (guard.aim.is_some()
                || kind.can_see(chart, guard.at, guard.facing, guard.alert, unit.body.at)
                    && (kind.is_watchful() || !is_disguised))
    };
    unit.hurt_from.is_some() || unit.seen.iter().any(has_found_him)
}

/// A unit that is shot down while in contact with its side reports where it fell and the enemies that it could see.
pub(super) fn read_last_reports(
    knowledge: &mut SideKnowledge,
    minds: &[Mind],
    units: &[UnitSenses],
    book: &Rulebook,
) {
    let shares = SideView::new(knowledge, book).shares();
    let now = knowledge.now;
    let board = &mut knowledge.board;
    board
        .notes
        .fallen
        .retain(|it| now < it.tick + KILL_ZONE_TICKS);
    for (mind, senses) in minds.iter().zip(units) {
        let was_shot_down = senses.hurt > 0 && !senses.body.standing();
        if !shares || !was_shot_down || !mind.me.in_touch() {
            continue;
        }
        board.note_fall(Sighting::of(&senses.body, 0), now);
        for &seen in &senses.seen {
            let report = Contact {
                source: Source::Report,
                ..Contact::new(seen, now)
            };
            board.contacts.insert(seen.id, report);
        }
    }
}

/// Gives each unit its own senses and the reports of nearby contacts.
pub(super) fn brief_minds(
    minds: &mut [Mind],
    units: &[UnitSenses],
    side: &SideView,
    events: &mut Vec<Event>,
) {
    let fresh = side.board.recent(side.now, FRESH_TICKS);
    let reports: Buckets<&Contact> = fresh.map(|contact| (contact.seen.at, contact)).collect();
    let most = if side.duty == Duty::Intruder {
        OPERATIVE_REPORTS
    } else {
        REPORTS
    };
    let reports_near = |at: Pos| reports.nearest(at, side.rules.numbers.body.radio_reach, most);
    for (mind, senses) in minds.iter_mut().zip(units) {
        mind.perceive(senses, reports_near, side, events);
        catch_up(mind, side);
        if let Some(target) = mind.me.order.target()
            && units
                .iter()
                .flat_map(|unit| &unit.bodies)
                .any(|body| body.id == target)
        {
            mind.me.order = Order::Follow;
        }
        if let Order::FireAt(target) = mind.me.order {
            let contact = mind.me.memory.contacts.get(target);
            if contact.is_none_or(|it| it.age(side.now) > LOST_TARGET_TICKS) {
                mind.me.order = Order::Follow;
            }
        }
    }
}

/// Gives the enemy's last known positions to a hostile guard who has no contacts of his own yet.
fn catch_up(mind: &mut Mind, side: &SideView) {
    let me = &mut mind.me;
    let is_late = me.is_hostile() && me.memory.contacts.is_empty();
    if !is_late || !me.in_touch() || !side.shares() || side.duty != Duty::Sentry {
        return;
    }
    for report in side.board.recent(side.now, THREAT_TICKS) {
        // Skip nearby positions, because the guard can see for himself that they are empty.
        if !report.seen.at.within(me.body.at, OWN_EYES_RANGE) {
            me.memory.contacts.record(Contact {
                clear: false,
                ..*report
            });
        }
    }
}

/// Posts to the blackboard the sightings of the units that are in contact with the side.
pub(super) fn post(
    knowledge: &mut SideKnowledge,
    minds: &mut [Mind],
    units: &[UnitSenses],
    book: &Rulebook,
) {
    let shares = SideView::new(knowledge, book).shares();
    let now = knowledge.now;
    let board = &mut knowledge.board;
    let mut fallen_enemies = Vec::new();
    // For each enemy seen on two consecutive ticks: 1 if he came nearer, -1 if he backed off.
    let mut moves = Vec::new();
    for (mind, senses) in minds.iter().zip(units) {
        if !shares || !mind.me.in_touch() {
            continue;
        }
        let here = mind.me.body.at;
        let contacts = mind.me.memory.contacts.iter();
        for contact in contacts.filter(|it| it.tick == now && it.source == Source::Sight) {
            let report = Contact {
                source: Source::Report,
                ..*contact
            };
            if let Some(old) = board.contacts.insert(contact.seen.id, report)
                && old.tick + 1 == now
            {
                moves.push((old.seen.at.steps_to(here) - contact.seen.at.steps_to(here)).signum());
            }
        }
        for body in &senses.bodies {
            if !body.side.opposes(mind.me.body.side) {
                board.mourned.insert(body.id);
                if body.dies_at.is_some() {
                    board.note_fall(*body, now);
                }
            } else if board.contacts.remove(&body.id).is_some() {
                fallen_enemies.push(body.id);
            }
        }
    }
    if !moves.is_empty() {
        let closing_now = 100 * moves.iter().sum::<i32>() / moves.len() as i32;
        board.notes.closing = (3 * board.notes.closing + closing_now) / 4;
    }
    board
        .contacts
        .retain(|_, contact| contact.age(now) < book.rules.numbers.alert.memory_ticks);
    for mind in minds.iter_mut().filter(|mind| mind.me.in_touch()) {
        for &id in &fallen_enemies {
            mind.me.memory.contacts.forget(id);
        }
    }
}

fn answers_roll_call(mind: &Mind, rules: &Rules) -> bool {
    let kind = rules.kind(mind.me.body.kind);
    kind.is(Trait::Radio) && kind.can_fight()
}

/// When a guard has been silent for too long, sends the two available guards nearest to his post to look for him.
pub(super) fn roll_call(
    knowledge: &mut SideKnowledge,
    minds: &mut [Mind],
    book: &Rulebook,
    events: &mut Vec<Event>,
) {
    if knowledge.side != Side::Red || knowledge.duty() != Duty::Sentry {
        return;
    }
    let Some((missing, post)) = first_overdue(knowledge, minds, &book.rules) else {
        return;
    };
    knowledge.board.mourned.insert(missing);
    let side = SideView::new(knowledge, book);
    let is_free = |mind: &Mind| {
        let me = &mind.me;
        me.body.active()
            && answers_roll_call(mind, &book.rules)
            && !me.is_hostile()
            && me.post.squad.is_none()
            && !me.radio.jammed
    };
    let mut free: Vec<&mut Mind> = minds.iter_mut().filter(|mind| is_free(mind)).collect();
    free.sort_by_cached_key(|mind| side.chart.estimate(mind.me.body.at, post));
    for mind in free.into_iter().take(SEARCH_PARTY) {
        let word = Stimulus::new(Alert::Searching, Cause::Missing, Some(post)).from(missing);
        mind.receive_order(word, &side, events);
    }
}

/// Updates the list of silent guards. Returns the first who has been silent for too long, with his post.
fn first_overdue(
    knowledge: &mut SideKnowledge,
    minds: &[Mind],
    rules: &Rules,
) -> Option<(UnitId, Pos)> {
    let board = &mut knowledge.board;
    let mut overdue = None;
    for mind in minds.iter().filter(|mind| answers_roll_call(mind, rules)) {
        let id = mind.me.body.id;
        if mind.me.body.standing() {
            board.silent.remove(&id);
            board.mourned.remove(&id);
        } else if !board.mourned.contains(&id) {
            let since = *board.silent.entry(id).or_insert(knowledge.now);
            let limit = silence_allowed(mind, minds, knowledge.briefing.roll_call, rules);
            if overdue.is_none() && limit.is_some_and(|ticks| knowledge.now >= since + ticks) {
                overdue = mind.me.post.route.first().map(|&post| (id, post));
            }
        }
    }
    overdue
}

/// Returns how long a guard can be silent before he is reported missing, or `None` if he never is.
fn silence_allowed(mind: &Mind, minds: &[Mind], has_roll_call: bool, rules: &Rules) -> Option<u32> {
    let has_a_partner = minds
        .iter()
        .any(|it| mind.me.post.partner == Some(it.me.body.id) && it.me.body.active());
    let own_limit = mind.me.body.profile(rules, &[]).ticks(Stat::MissedAfter, 0);
    let limits = [
        has_roll_call.then_some(rules.numbers.alert.roll_call_ticks),
        (has_roll_call && has_a_partner).then_some(rules.numbers.security.partner_ticks),
        (own_limit > 0).then_some(own_limit),
    ];
    limits.into_iter().flatten().min()
}
