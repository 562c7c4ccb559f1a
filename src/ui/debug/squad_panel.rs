//! The squad panel: the attacker cap, who holds each role, who bid for it, and why nobody holds it.

use super::insight::Insight;
use super::scores::options;
use crate::ai::trace::Reason;
use crate::content::Content;
use crate::game::Timeline;
use crate::protocol::{Event, Side, UnitId};
use crate::rules::{Permit, Symbol};
use crate::toolkit::roles::NoBid;
use crate::ui::board::FogOfWar;
use crate::ui::role_board::priority;
use crate::ui::roster;
use crate::ui::text::heading;
use crate::ui::text::{Joined, LineExt};
use crate::ui::theme::Ink;
use crate::ui::words::{self, named};
use ratatui::text::Line;

/// The most bids that are listed after the winners'.
const RUNNERS_UP: usize = 2;
const MOST_WINNERS: usize = 6;
const MAX_CHARTED: usize = 12;
/// The width of the role chart's margin, in columns. The other columns each show one tick.
const CHART_MARGIN: u16 = 6;

pub(super) fn rows(timeline: &Timeline, insight: &Insight, width: u16) -> Vec<Line<'static>> {
    let (game, side) = (&insight.decided, insight.side);
    let fog = FogOfWar::of(game, None);
    let when = format!(
        "{}'s roles for tick {}",
        crate::rules::capitalised(side.name()),
        insight.present.tick() + 1
    );
    let mut rows = vec![
        Line::default(),
        heading(when),
        roster::attack_slots(&fog, side),
    ];
    let book = game.content.book.of(side);
    let mut roles: Vec<_> = game
        .side(side)
        .knowledge
        .doctrine(book)
        .roles
        .iter()
        .map(|&id| book.playbook.role(id))
        .collect();
    // Only a crew is dealt roles while it is at ease, apart from those who carry a squad's kit.
    let is_a_crew = side == Side::Blue && game.world().mode == crate::protocol::Mode::Mission;
    roles.sort_by_key(|role| role.permit != Some(Permit::Attack));
    for role in roles
        .iter()
        .filter(|role| !role.catch_all && (is_a_crew || !role.at_ease || role.per_squad))
    {
        let holders = game
            .side(side)
            .minds
            .iter()
            .filter(|mind| mind.me.holds(role.name) && mind.me.body.standing());
        let holders: Vec<Line> = holders
            .map(|mind| Ink::Text.of(" ").and(named(game.world(), mind.me.body.id)))
            .collect();
        let title = Ink::Strong.of(format!("{}:", words::spaced(role.name)));
        rows.push(title.and(match holders.is_empty() {
            true => Ink::Dim.of(format!(" nobody, because {}", why_not(role.name, insight))),
            false => holders.into_iter().joined(),
        }));
    }
    rows.push(Line::default());
    for reason in &insight.reasons {
        if let Reason::Deal {
            role, quota, bids, ..
        } = reason
            && !bids.is_empty()
        {
            let dealt = bids.iter().filter(|bid| bid.chosen).count();
            rows.push(
                heading(format!("Bids for {role}"))
                    .and(Ink::Dim.of(format!(", {dealt} of {quota} dealt"))),
            );
            rows.extend(options(
                game.world(),
                bids,
                dealt.min(MOST_WINNERS) + RUNNERS_UP,
            ));
        }
    }
    rows.extend(chart(timeline, side, width));
    rows
}

/// Explains why a role went to nobody, as a phrase that follows "because".
fn why_not(wanted: Symbol, insight: &Insight) -> String {
    let world = insight.decided.world();
    let mut groups: Vec<(NoBid<Symbol>, Vec<&str>)> = Vec::new();
    let mut places = None;
    for reason in &insight.reasons {
        let Reason::Deal {
            role,
            quota,
            absent,
            ..
        } = reason
        else {
            continue;
        };
        if *role != wanted {
            continue;
        }
        places = places.max(Some(*quota));
        for &(unit, why) in absent {
            match groups.iter_mut().find(|(known, _)| *known == why) {
                Some((_, names)) => names.push(words::name(world, unit)),
                None => groups.push((why, vec![words::name(world, unit)])),
            }
        }
    }
    let clause = |(why, names): &(NoBid<Symbol>, Vec<&str>)| {
        let who = if names.len() > 2 {
            format!("{} of them", names.len())
        } else {
            words::run::list(names)
        };
        match why {
            NoBid::Ineligible => format!("{who} did not meet its `needs`"),
            NoBid::Holds(other) => format!("{who} became {other} instead"),
            NoBid::HasTenure(other) => format!("{who} cannot leave {other} yet"),
            NoBid::HandedBack => format!("{who} just handed it back"),
            NoBid::Declined => format!("{who} did not volunteer"),
        }
    };
    match places {
        None => "no unit that could hold it is in the fight".into(),
        Some(0) => "its quota is 0 now".into(),
        _ if groups.is_empty() => "nobody bid for it".into(),
        _ => groups.iter().map(clause).collect::<Vec<_>>().join("; "),
    }
}

/// Charts which unit held which role in recent ticks, by undoing role events backward from the current tick.
fn chart(timeline: &Timeline, side: Side, width: u16) -> Vec<Line<'static>> {
    let game = timeline.game();
    let now = game.tick();
    let ticks = u32::from(width.saturating_sub(CHART_MARGIN));
    let first = (now + 1).saturating_sub(ticks).max(timeline.start());
    let mut rows = vec![heading(format!("Who held what, ticks {first} to {now}"))];
    let members = game
        .world()
        .bodies()
        .filter(|body| body.side == side)
        .filter(|body| {
            game.rules().kind(body.kind).can_fight() || !game.world().unit(body.id).roles.is_empty()
        });
    for body in members.take(MAX_CHARTED) {
        let name = Ink::side(side).of(format!("{:<5.4}", words::name(game.world(), body.id)));
        rows.push(name.and(strip(timeline, body.id, first)));
    }
    let book = game.content.book.of(side);
    let mut legend = Line::default();
    for &id in game.side(side).knowledge.doctrine(book).roles.iter() {
        let name = book.playbook.role(id).name.as_str();
        let letter = letter(&game.content, name);
        let is_charted = rows.iter().any(|row| row.spans.contains(&letter.spans[0]));
        if is_charted {
            legend = legend.and(letter).and(Ink::Dim.of(format!(":{name} ")));
        }
    }
    rows.push(legend);
    rows
}

/// Returns one letter per tick, from `first` to the current tick, for the unit's highest-priority role.
fn strip(timeline: &Timeline, unit: UnitId, first: u32) -> Line<'static> {
    let game = timeline.game();
    let mut held = game.world().unit(unit).roles.clone();
    let mut letters = Vec::new();
    for tick in (first..=game.tick()).rev() {
        letters.push(
            match held.iter().max_by_key(|role| priority(&game.content, role)) {
                Some(role) => letter(&game.content, role),
                None => Ink::Faint.of('·'),
            },
        );
        for event in timeline.events(tick).iter().rev() {
            match event {
                Event::RoleGranted { unit: it, role, .. } if *it == unit => {
                    held.retain(|held| held != role)
                }
                Event::RoleReleased { unit: it, role, .. } if *it == unit => {
                    held.push(role.clone())
                }
                _ => {}
            }
        }
    }
    letters.into_iter().rev().joined()
}

fn letter(content: &Content, role: &str) -> Line<'static> {
    let declared = content.book.all_roles().find(|it| it.name == role);
    let ink = if declared.is_some_and(|it| it.permit == Some(Permit::Attack)) {
        Ink::Bad
    } else {
        Ink::Text
    };
    ink.of(declared.map_or('?', |it| if it.catch_all { '-' } else { it.badge }))
}
