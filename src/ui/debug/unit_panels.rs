//! The panels about one unit: why it acts, what it senses and remembers, and its trees.

use super::insight::Insight;
use super::preconditions::precondition_line;
use super::scores::weighed;
use super::{conditions, notebook};
use crate::ai::goal::{Gait, Goal};
use crate::ai::knowledge::Contact;
use crate::ai::script::node::Shape;
use crate::ai::script::{Decorator, Tree};
use crate::ai::trace::{Owner, Reason};
use crate::ai::unit::base::BaseLayer;
use crate::ai::unit::{Mind, role};
use crate::game::Game;
use crate::protocol::Action;
use crate::protocol::Target;
use crate::rules::Symbol;
use crate::toolkit::behaviour_tree::Status;
use crate::ui::names::Names;
use crate::ui::text::heading;
use crate::ui::text::{Joined, LineExt, meter};
use crate::ui::theme::Ink;
use crate::ui::words::{self, name, named};
use crate::world::World;
use ratatui::text::Line;

fn goal(world: &World, goal: Goal) -> String {
    match goal {
        Goal::Suppress(at) => format!("suppress {at}"),
        Goal::Rush(it) => format!("rush {}", name(world, it)),
        Goal::Travel {
            to,
            gait: Gait::KeepUp,
            ..
        } => format!("keep his slot at {to}"),
        Goal::Travel {
            place, to, gait, ..
        } => {
            format!(
                "{} to the {place} at {to}",
                format!("{gait:?}").to_lowercase()
            )
        }
        Goal::Position { claim, .. } => format!("take position at {}", claim.at),
        Goal::Resupply { locker, .. } => format!("refill at the locker at {locker}"),
        Goal::Shoot(it) => format!("shoot {}", name(world, it)),
        Goal::Strike(it) => format!("strike {}", name(world, it)),
        Goal::Overwatch(at) => format!("cover {at}"),
        Goal::Use(ability, Target::Tile(at)) => format!("land a {ability} on {at}"),
        Goal::Use(ability, Target::Unit(it)) => format!("use {ability} on {}", name(world, it)),
        Goal::Takedown(it) => format!("take down {}", name(world, it.id)),
        Goal::Stalk(it) => format!("creep up on {}", name(world, it.id)),
        Goal::Aid(it, _) => format!("help {}", name(world, it.id)),
        Goal::Follow(it) => format!("follow {}", name(world, it)),
        Goal::Investigate(at) => format!("look into {at}"),
        Goal::Watch(Some(at)) => format!("watch {at}"),
        Goal::Watch(None) => "keep watch".into(),
        Goal::TakeKit(owner, _) => format!("take the kit from {}", name(world, owner)),
        Goal::Drag(it) => format!("drag {}", name(world, it.id)),
        Goal::Reload => "reload".into(),
        Goal::Restrain(it, ability) => {
            format!("keep {} under, by {ability}", words::name(world, it.id))
        }
        Goal::Job(job) => match job.task {
            crate::protocol::Task::Work(at) => format!("work the {}", words::thing_at(world, at)),
            _ => format!("carry out her task ({})", words::job(world, job)),
        },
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

/// Builds the "why" panel. Its first line is a one-sentence summary.
pub(super) fn why(game: &Game, mind: &Mind, insight: &Insight) -> Vec<Line<'static>> {
    let world = game.world();
    let id = mind.me.body.id;
    let command = insight
        .commands
        .get(id.index())
        .copied()
        .unwrap_or_default();
    let deed = match command.face {
        Some(facing) if facing != mind.me.body.facing && command.action == Action::Wait => {
            format!("turns {}", facing.name())
        }
        _ => words::action(Names::of(game), &mind.me.body, command.action),
    };
    let mut acting = "nothing";
    let mut because = Vec::new();
    let mut aim = None;
    for reason in &insight.reasons {
        match reason {
            Reason::Acting(tree) => acting = tree.as_str(),
            Reason::Because(why) => because.insert(0, &**why),
            Reason::Goal(it) => aim = Some(goal(world, *it)),
            _ => {}
        }
    }
    // Only waiting, moving and operating are explained as steps toward a goal. Firing or reloading is the goal itself.
    let is_a_means = matches!(
        command.action,
        Action::Wait | Action::Step(_) | Action::Sprint(..) | Action::Operate(_)
    );
    let purpose = match &aim {
        Some(aim) if is_a_means => format!(", to {aim},"),
        _ => String::new(),
    };
    let reason = match because.len() {
        _ if insight.driven => ", as he was told to".into(),
        0 if aim.is_none() => ": none of his trees has anything for him".into(),
        0 => format!("{purpose} as `{acting}` tells him to"),
        _ => format!("{purpose} because {}", because.join(" and ")),
    };
    let mut role = words::state(&mind.me.body);
    for held in &mind.me.roles {
        role = role.and(Ink::Text.of(format!(", {}", held.role)));
    }
    let decided = insight.decided.mind(id).unwrap_or(mind);
    let behaviour = match (aim, decided.behaviour.active()) {
        (Some(aim), Some((_, since))) if since < world.tick => {
            format!("{aim} ({acting}), since tick {since}")
        }
        (Some(aim), _) => format!("{aim} ({acting}), from now"),
        (None, _) => "idle".into(),
    };
    let base = base_state(decided.base);
    let shouting = command.shout.map_or("", |_| ", shouting");
    let mut rows = vec![
        Ink::Dim
            .of(format!("On tick {}, ", world.tick + 1))
            .and(named(world, id))
            .and(Ink::Strong.of(format!(" {deed}{reason}."))),
    ];
    rows.extend(precondition_line(
        world,
        world.body(id),
        command.action,
        &insight.events,
    ));
    rows.extend(overridden(game, decided, acting));
    rows.extend(route(game, decided, insight));
    rows.extend(weighed(world, insight));
    rows.extend([
        heading("His state, layer by layer"),
        layer("role", role),
        layer("behaviour", Ink::Text.of(behaviour)),
        layer("base", Ink::Text.of(format!("{base}: {deed}{shouting}"))),
    ]);
    rows
}

fn base_state(base: BaseLayer) -> &'static str {
    match base {
        BaseLayer::Standing => "standing",
        BaseLayer::Turning => "looking",
        BaseLayer::Acting => "acting",
        BaseLayer::Waiting { .. } => "held up",
        BaseLayer::BetweenSteps { .. } => "between steps",
        BaseLayer::Stepping { .. } => "moving",
    }
}

fn layer(name: &str, doing: Line<'static>) -> Line<'static> {
    Ink::Dim.of(format!(" {name:<10}")).and(doing)
}

/// Returns the trees of a unit's routines and roles, in the order in which they run.
fn trees<'a>(game: &'a Game, mind: &'a Mind) -> impl Iterator<Item = (Symbol, &'a Tree)> {
    let book = game.content.book.of(mind.me.body.side);
    role::trees(
        &mind.me,
        &book.playbook,
        game.side(mind.me.body.side).knowledge.doctrine(book),
    )
    .into_iter()
}

/// Says what a unit was doing, if a different goal takes over on this tick.
fn overridden(game: &Game, decided: &Mind, acting: &str) -> Option<Line<'static>> {
    let (before, _) = game.mind(decided.me.body.id)?.behaviour.active()?;
    let (now, _) = decided.behaviour.active()?;
    let is_new = std::mem::discriminant(&before) != std::mem::discriminant(&now);
    let text = format!(
        "`{acting}` takes over. He was going to {}.",
        goal(game.world(), before)
    );
    is_new.then(|| Ink::Text.of(text))
}

/// Explains a unit's route: where it leads, why it is longer than a straight walk, and who is in the way.
fn route(game: &Game, decided: &Mind, insight: &Insight) -> Vec<Line<'static>> {
    let (world, here) = (game.world(), decided.me.body.at);
    let Some(to) = decided.base.destination().filter(|&to| to != here) else {
        return Vec::new();
    };
    let steps: Vec<_> = decided
        .behaviour
        .navigator
        .steps()
        .iter()
        .rev()
        .copied()
        .collect();
    let mut text = format!("{} steps to {to}", steps.len().max(1));
    if let Some(planned) = insight.route() {
        text += &format!(", planned {}", planned.when());
    }
    let shortest = game
        .chart(decided.me.body.side)
        .path(here, to)
        .map(|path| path.len());
    text += &match shortest {
        Some(least) if least + 1 < steps.len() => {
            format!(
                ". The shortest way is {least}, but A* charges more for danger and for tiles that others will use."
            )
        }
        _ => ". No way is shorter.".into(),
    };
    let mut rows = vec![heading("Route ").and(Ink::Text.of(text))];
    let ahead = steps.iter().filter(|&&at| at != here).take(2);
    if let Some(other) = ahead.filter_map(|&at| world.standing_at(at)).next() {
        let verb = if matches!(decided.base, BaseLayer::Waiting { .. }) {
            "holds him up"
        } else {
            "is in his way"
        };
        rows.push(named(world, other.id).and(Ink::Warn.of(format!(" {verb}, at {}.", other.at))));
    }
    rows
}

/// Lists the running tree first, then the roles, then the routines that were tried. Other trees are only named.
pub(super) fn tree_rows(game: &Game, mind: &Mind, insight: &Insight) -> Vec<Line<'static>> {
    let was_reached = |&(name, tree): &(Symbol, &Tree)| {
        mind.me.holds(name) || insight.status(tree.info.address).is_some()
    };
    let (mut reached, others): (Vec<_>, Vec<_>) = trees(game, mind).partition(was_reached);
    reached.sort_by_cached_key(|&(name, tree)| {
        (
            insight.status(tree.info.address) != Some(Status::Running),
            !mind.me.holds(name),
        )
    });
    let mut rows = vec![Ink::Dim.of("▸ running ✓ done ✗ failed · not run")];
    for (name, tree) in reached {
        rows.push(heading(name).and(Ink::Dim.of(format!(" {}", tree.info.origin))));
        for (depth, node) in tree.rows() {
            let (ink, sign) = look(insight, node);
            let line = ink.of(format!("{}{sign} {node}", " ".repeat(depth)));
            rows.push(line.and(Ink::Dim.of(whom(game, insight, node))));
            if let Shape::Decorator(
                Decorator::When(_, condition)
                | Decorator::Pick {
                    filter: condition, ..
                },
                _,
            ) = &node.shape
                && let Some(readings) = insight.readings(&Owner::Node(node.info.address))
            {
                rows.extend(conditions::rows(condition, readings, depth + 2));
            }
        }
    }
    if !others.is_empty() {
        let names: Vec<&str> = others.iter().map(|(name, _)| name.as_str()).collect();
        rows.push(heading("Not reached"));
        rows.push(Ink::Dim.of(format!(" {}", names.join(", "))));
    }
    rows
}

/// For a pick node that ran, names the unit (`it`) that the values shown beneath it refer to.
pub(super) fn whom(game: &Game, insight: &Insight, node: &Tree) -> String {
    if !matches!(node.shape, Shape::Decorator(Decorator::Pick { .. }, _))
        || insight.status(node.info.address).is_none()
    {
        return String::new();
    }
    match insight
        .readings(&Owner::Node(node.info.address))
        .and_then(|readings| readings.it)
    {
        Some(it) => format!(" (it: {})", name(game.world(), it)),
        None => " (he knows of none)".into(),
    }
}

/// Returns the colour and symbol for a node's status.
pub(super) fn look(insight: &Insight, node: &Tree) -> (Ink, char) {
    match insight.status(node.info.address) {
        _ if node.off => (Ink::Faint, '-'),
        Some(Status::Running) => (Ink::Good, '▸'),
        Some(Status::Success) => (Ink::Text, '✓'),
        Some(Status::Failure) => (Ink::Dim, '✗'),
        None => (Ink::Faint, '·'),
    }
}

/// Builds the "senses" panel. `mind` is the unit's state before this tick's decision, and `decided` is after it.
pub(super) fn senses(game: &Game, mind: &Mind, decided: &Mind) -> Vec<Line<'static>> {
    let mut rows = perceptions(game, mind);
    rows.push(heading("Memory against the truth"));
    for contact in mind.me.memory.contacts.iter() {
        rows.push(contact_line(game, contact));
    }
    if mind.me.memory.contacts.is_empty() {
        rows.push(Ink::Dim.of(" no contacts"));
    }
    rows.extend(notebook::rows(&mind.me.notebook, game.tick()));
    if let Some(slot) = decided.me.assignment.slot {
        let leader = name(game.world(), slot.leader);
        let place = format!("{} round {leader}, at {}", slot.index + 1, slot.at);
        rows.push(heading("Slot ").and(Ink::Text.of(place)));
    }
    rows.extend(fuzzy_values(decided));
    let it = mind.me.personality;
    rows.push(heading("Personality ").and(Ink::Text.of(&mind.me.voice)));
    rows.push(Ink::Dim.of(format!(
        " aggression {}, caution {}, sloth {}, thrift {}, reaction {}, jitter {}",
        it.aggression, it.caution, it.sloth, it.thrift, it.reaction, it.jitter
    )));
    rows
}

fn perceptions(game: &Game, mind: &Mind) -> Vec<Line<'static>> {
    let world = game.world();
    let mut seen = game
        .seen_by(mind.me.body.id)
        .map(|it| named(world, it.id).and(Ink::Text.of(" ")))
        .joined();
    if seen.columns() == 0 {
        seen = Ink::Dim.of("nobody");
    }
    let heard = match mind.me.memory.heard {
        Some((at, level, tick)) => Ink::Text.of(format!("level {level} from {at}, on tick {tick}")),
        None => Ink::Dim.of("nothing"),
    };
    let mut suspicion = meter(Ink::Warn, mind.me.awareness.suspicion, 100, 10);
    if let Some(at) = mind.me.awareness.focus {
        suspicion = suspicion.and(Ink::Dim.of(format!(" about {at}")));
    }
    let tracked = match mind.me.tracker.lock {
        Some((unit, until)) => named(world, unit).and(Ink::Text.of(format!(" until tick {until}"))),
        None => Ink::Dim.of("nobody"),
    };
    vec![
        heading("Sees ").and(seen),
        heading("Heard ").and(heard),
        heading("Suspicion ").and(suspicion),
        heading("Tracker ").and(tracked),
    ]
}

/// Shows what a unit believes about a contact, and whether that is correct.
fn contact_line(game: &Game, contact: &Contact) -> Line<'static> {
    let now = game.tick();
    let seen = contact.seen;
    let truth = game.world().body(seen.id);
    let sure = contact.confidence(now, game.rules().numbers.alert.memory_ticks);
    let belief = format!(
        " at {}, {} {} ago, {sure}%: ",
        seen.at,
        contact.source,
        contact.age(now)
    );
    let verdict = if !truth.standing() {
        Ink::Bad.of(format!("truly down at {}", truth.at))
    } else if truth.at != seen.at {
        Ink::Bad.of(format!("truly at {}", truth.at))
    } else {
        Ink::Good.of("right")
    };
    Ink::Text
        .of(" ")
        .and(named(game.world(), seen.id))
        .and(Ink::Text.of(belief))
        .and(verdict)
}

fn fuzzy_values(decided: &Mind) -> Vec<Line<'static>> {
    let it = decided.me.urges;
    let values = [
        ("low on ammo", it.low_ammo),
        ("hurt", it.hurt),
        ("outnumbered", it.outnumbered),
        ("quiet", it.quiet),
        ("→ resupply", it.resupply),
        ("→ fall back", it.fall_back),
    ];
    let mut rows = vec![heading("Fuzzy values")];
    for (name, value) in values {
        rows.push(
            Ink::Text
                .of(format!(" {name:<12}"))
                .and(meter(Ink::Glass, value, 100, 10))
                .and(Ink::Dim.of(format!(" {value}"))),
        );
    }
    rows
}
