//! The panels about one unit: why it acts, what it senses and remembers, and its trees.

use super::insight::Insight;
use crate::ai::kit::tree::Status;
use crate::ai::script::{Layer, Tree};
use crate::ai::trace::{Candidate, Reason, Scored};
use crate::ai::unit::Mind;
use crate::ai::unit::behaviour::Goal;
use crate::game::Game;
use crate::protocol::Action;
use crate::rules::Name;
use crate::rules::Named;
use crate::ui::text::{Joined, LineExt, meter};
use crate::ui::theme::Ink;
use crate::ui::widgets::heading;
use crate::ui::words::{self, name, named};
use crate::world::World;
use ratatui::text::Line;

fn goal(world: &World, goal: Goal) -> String {
    match goal {
        Goal::Travel {
            place, to, gait, ..
        } => {
            format!(
                "{} to the {place} at {to}",
                format!("{gait:?}").to_lowercase()
            )
        }
        Goal::Position { at, .. } => format!("take position at {at}"),
        Goal::Resupply { locker, .. } => format!("refill at the locker at {locker}"),
        Goal::Shoot(it) => format!("shoot {}", name(world, it)),
        Goal::Strike(it) => format!("strike {}", name(world, it)),
        Goal::Overwatch(at) => format!("cover {at}"),
        Goal::Throw(item, at) => format!("land a {item} on {at}"),
        Goal::Takedown(it) => format!("take down {}", name(world, it.id)),
        Goal::Stalk(it) => format!("creep up on {}", name(world, it.id)),
        Goal::Aid(it) => format!("help {}", name(world, it.id)),
        Goal::Follow(it) => format!("follow {}", name(world, it)),
        Goal::Investigate(at) => format!("look into {at}"),
        Goal::Watch(Some(at)) => format!("watch {at}"),
        Goal::Watch(None) => "keep watch".into(),
        Goal::Reload => "reload".into(),
        Goal::Duck => "break the line of fire".into(),
        Goal::Dodge => "get clear of the blast".into(),
        Goal::Detour => "find another way".into(),
        Goal::Hide => "get out of the cone".into(),
        Goal::Report => "report by radio".into(),
        Goal::Search => "search".into(),
        Goal::Patrol => "keep his post or patrol".into(),
        Goal::Wander => "wander".into(),
    }
}

/// The options of a choice, best first, each with the terms of its score.
pub(super) fn options(world: &World, options: &[Scored], most: usize) -> Vec<Line<'static>> {
    let mut sorted: Vec<&Scored> = options.iter().collect();
    sorted.sort_by_key(|option| (!option.chosen, -option.total()));
    let line = |option: &&Scored| {
        let label = match &option.candidate {
            Candidate::Unit(unit) => name(world, *unit).into(),
            Candidate::Tile(at) => at.to_string(),
            Candidate::Tactic(tactic) => tactic.to_string(),
        };
        // Tenure outbids any score, so it is named and not counted.
        let counted = option
            .terms
            .iter()
            .filter(|term| term.1 != 0 && term.0 != "tenure");
        let mut terms: Vec<String> = counted
            .clone()
            .map(|(term, value)| format!("{term} {value:+}"))
            .collect();
        terms.extend(
            option
                .terms
                .iter()
                .find(|term| term.1 != 0 && term.0 == "tenure")
                .map(|_| "has tenure".into()),
        );
        let terms = if option.terms.len() > 1 && !terms.is_empty() {
            format!(" ({})", terms.join(", "))
        } else {
            String::new()
        };
        let (ink, sign) = if option.chosen {
            (Ink::Good, '✓')
        } else {
            (Ink::Text, '✗')
        };
        ink.of(format!(
            " {sign} {label}: {}",
            counted.map(|term| term.1).sum::<i32>()
        ))
        .and(Ink::Dim.of(terms))
    };
    let more =
        (sorted.len() > most).then(|| Ink::Dim.of(format!("   and {} more", sorted.len() - most)));
    sorted.iter().take(most).map(line).chain(more).collect()
}

pub(super) fn why(game: &Game, mind: &Mind, insight: &Insight) -> Vec<Line<'static>> {
    let (world, id) = (game.world(), mind.body.id);
    let command = insight
        .commands
        .get(id.index())
        .copied()
        .unwrap_or_default();
    let deed = match command
        .face
        .filter(|&facing| facing != mind.body.facing && command.action == Action::Wait)
    {
        Some(facing) => format!("turns {}", facing.name()),
        None => words::action(game, &mind.body, command.action),
    };
    let (mut acting, mut because, mut aim) = ("nothing", Vec::new(), None);
    for reason in &insight.reasons {
        match reason {
            Reason::Acting(tree) => acting = tree,
            Reason::Because(why) => because.insert(0, &**why),
            Reason::Goal(it) => aim = Some(goal(world, *it)),
            _ => {}
        }
    }
    let purpose = aim
        .as_ref()
        .map_or(String::new(), |aim| format!(", to {aim},"));
    let reason = match because.len() {
        _ if insight.driven => ", as the player chose".into(),
        0 if aim.is_none() => ": none of his trees has anything for him".into(),
        0 => format!("{purpose} as {acting}"),
        _ => format!("{purpose} because {}", because.join(" and ")),
    };
    let roles: Vec<&str> = mind
        .roles
        .iter()
        .map(|held| &*game.content.book.playbook.role(held.role).name)
        .collect();
    let layer = |layer: &str, row: Line<'static>| Ink::Dim.of(format!(" {layer:<10}")).and(row);
    let mut rows = vec![
        Ink::Dim
            .of("Next, ")
            .and(named(world, id))
            .and(Ink::Strong.of(format!(" {deed}{reason}."))),
        Line::default(),
        heading("Three layers"),
        layer(
            "role",
            words::state(&mind.body).and(
                Ink::Text.of(roles
                    .iter()
                    .map(|role| format!(", {role}"))
                    .collect::<String>()),
            ),
        ),
        layer(
            "behaviour",
            Ink::Text.of(aim.map_or("none".into(), |aim| format!("{aim} ({acting})"))),
        ),
        layer(
            "base",
            Ink::Text.of(deed
                + if command.shout.is_some() {
                    ", shouting"
                } else {
                    ""
                }),
        ),
    ];
    rows.extend(
        insight
            .reasons
            .iter()
            .flat_map(|reason| weighed(world, reason)),
    );
    rows.extend(passed_over(game, mind, insight));
    rows
}

fn weighed(world: &World, reason: &Reason) -> Vec<Line<'static>> {
    let (what, scored) = match reason {
        Reason::Choice(what, scored) => (*what, scored.clone()),
        Reason::Influence {
            samples,
            weights,
            chosen,
        } => {
            let option = |it: &crate::ai::kit::influence::Sample<_>| {
                let mut terms: Vec<_> = Layer::ALL
                    .iter()
                    .zip(it.values)
                    .zip(weights)
                    .map(|((layer, value), weight)| (layer.name(), value * weight / 100))
                    .collect();
                terms.sort_by_key(|term| -term.1.abs());
                let rest = terms.split_off(3).iter().map(|term| term.1).sum();
                terms.push(("rest", rest));
                Scored {
                    candidate: Candidate::Tile(it.at),
                    terms,
                    chosen: it.at == *chosen,
                }
            };
            ("position", samples.iter().map(option).collect())
        }
        _ => return Vec::new(),
    };
    let title = (!scored.is_empty()).then(|| heading(format!("Choice of {what}")));
    title
        .into_iter()
        .chain(options(world, &scored, 3))
        .collect()
}

/// His routines and the roles that he holds, in the order that they are run.
fn trees<'a>(game: &'a Game, mind: &'a Mind) -> impl Iterator<Item = (&'a Name, &'a Tree)> {
    let book = &game.content.book;
    mind.trees(
        &book.playbook,
        game.squad(mind.body.side).common.doctrine(book),
    )
    .into_iter()
}

fn status(insight: &Insight, tree: &Tree) -> Option<Status> {
    insight.reasons.iter().find_map(|reason| match *reason {
        Reason::Node(id, status) if id == tree.id => Some(status),
        _ => None,
    })
}

fn passed_over(game: &Game, mind: &Mind, insight: &Insight) -> Vec<Line<'static>> {
    let tried = trees(game, mind)
        .filter(|(_, tree)| status(insight, tree).is_some_and(|it| it != Status::Running));
    let names: Vec<&str> = tried.map(|(name, _)| &**name).collect();
    if names.is_empty() {
        Vec::new()
    } else {
        vec![
            heading("Tried first, and not called for"),
            Ink::Dim.of(format!(" {}", names.join(", "))),
        ]
    }
}

/// The tree that acts and every role's are shown whole; the other routines, as a line each.
pub(super) fn tree_rows(game: &Game, mind: &Mind, insight: &Insight) -> Vec<Line<'static>> {
    let look = |tree: &Tree| match status(insight, tree) {
        Some(Status::Running) => (Ink::Good, '▸'),
        Some(Status::Success) => (Ink::Text, '✓'),
        Some(Status::Failure) => (Ink::Dim, '✗'),
        None => (Ink::Faint, '·'),
    };
    let is_role = |name: &Name| {
        mind.roles
            .iter()
            .any(|held| game.content.book.playbook.role(held.role).name == *name)
    };
    let (mut whole, brief): (Vec<_>, Vec<_>) = trees(game, mind)
        .partition(|(name, tree)| is_role(name) || status(insight, tree) == Some(Status::Running));
    whole.sort_by_key(|(_, tree)| status(insight, tree) != Some(Status::Running));
    let mut rows = vec![Ink::Dim.of("▸ running ✓ done ✗ failed · not run")];
    for (name, tree) in whole {
        rows.push(heading(name));
        rows.extend(tree.rows().into_iter().map(|(depth, node)| {
            look(node)
                .0
                .of(format!("{}{} {node}", " ".repeat(depth), look(node).1))
        }));
    }
    rows.extend([
        heading("Other routines"),
        brief
            .into_iter()
            .map(|(name, tree)| look(tree).0.of(format!("{}{name} ", look(tree).1)))
            .joined(),
    ]);
    rows
}

/// `mind` is as it stands now, and `decided` as it is on having chosen.
pub(super) fn senses(game: &Game, mind: &Mind, decided: &Mind) -> Vec<Line<'static>> {
    let (world, body, now) = (game.world(), &mind.body, game.tick());
    let listed = |row: Line<'static>| {
        if row.columns() == 0 {
            Ink::Dim.of("nobody")
        } else {
            row
        }
    };
    let mut rows = vec![
        heading("Sees ").and(listed(
            game.seen_by(body.id)
                .map(|it| named(world, it.id).and(Ink::Text.of(" ")))
                .joined(),
        )),
        heading("Heard ").and(
            mind.memory
                .heard
                .map_or(Ink::Dim.of("nothing"), |(at, level, tick)| {
                    Ink::Text.of(format!("level {level} from {at}, on tick {tick}"))
                }),
        ),
        heading("Suspicion ")
            .and(meter(Ink::Warn, mind.awareness.suspicion, 100, 10))
            .and(
                Ink::Dim.of(mind
                    .awareness
                    .focus
                    .map_or(String::new(), |at| format!(" about {at}"))),
            ),
        heading("Tracker ").and(listed(
            mind.running
                .tracker
                .lock
                .iter()
                .map(|&(it, until)| {
                    named(world, it).and(Ink::Text.of(format!(" until tick {until}")))
                })
                .joined(),
        )),
        heading("Memory against the truth"),
    ];
    for contact in &mind.memory.contacts {
        let (seen, truth) = (contact.seen, world.body(contact.seen.id));
        let sure = contact.confidence(now, game.rules().numbers.alert.memory_ticks);
        let verdict = if truth.at == seen.at && truth.standing() {
            Ink::Good.of("right")
        } else {
            Ink::Bad.of(format!(
                "truly {}{}",
                if truth.standing() { "at " } else { "down at " },
                truth.at
            ))
        };
        rows.push(
            Ink::Text
                .of(" ")
                .and(named(world, seen.id))
                .and(Ink::Text.of(format!(
                    " at {}, {} {} ago, {sure}%: ",
                    seen.at,
                    contact.source,
                    contact.age(now)
                )))
                .and(verdict),
        );
    }
    rows.extend(
        mind.memory
            .contacts
            .is_empty()
            .then(|| Ink::Dim.of(" no contacts")),
    );
    let it = decided.running.feelings;
    let fuzzy = [
        ("low on ammo", it.low_ammo),
        ("hurt", it.hurt),
        ("outnumbered", it.outnumbered),
        ("quiet", it.quiet),
        ("→ resupply", it.resupply),
        ("→ fall back", it.fall_back),
    ];
    rows.push(heading("Fuzzy values"));
    rows.extend(fuzzy.map(|(name, value)| {
        Ink::Text
            .of(format!(" {name:<12}"))
            .and(meter(Ink::Glass, value, 100, 10))
            .and(Ink::Dim.of(format!(" {value}")))
    }));
    let it = mind.personality;
    rows.push(heading("Personality ").and(Ink::Text.of(&mind.voice)));
    rows.push(Ink::Dim.of(format!(
        " aggression {}, caution {}, sloth {}, thrift {}, reaction {}, jitter {}",
        it.aggression, it.caution, it.sloth, it.thrift, it.reaction, it.jitter
    )));
    rows
}
