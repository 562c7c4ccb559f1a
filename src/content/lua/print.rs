//! Prints roles, routines, trees and scores as Lua that loads back to the same definitions.

use crate::ai::script::node::Shape;
use crate::ai::script::{
    Decorator, Escort, Expr, LAYERS, Layer, Note, Op, Positioning, Role, Routine, Spot, Tactic,
    TargetSide, Tree, Verb, Writing,
};
use crate::rules::Named;

pub(crate) fn declaration(word: &str, name: &str, entries: &[String]) -> String {
    format!("{word} {} {}\n", quoted(name), table(entries))
}

pub(crate) fn role(role: &Role) -> String {
    declaration("role", role.name.as_str(), &role_keys(role))
}

/// Returns a role's keys, each formatted as `key = value`.
pub(crate) fn role_keys(role: &Role) -> Vec<String> {
    let mut keys = vec![format!("set = {}", quoted(&role.set))];
    if let Some(group) = &role.group {
        keys.push(format!("group = {}", quoted(group)));
    }
    if let Some(permit) = role.permit {
        keys.push(format!("permit = {}", quoted(permit.name())));
    }
    keys.push(format!("priority = {}", role.priority));
    keys.push(format!("quota = {}", score(&role.quota)));
    keys.push(format!("catch_all = {}", role.catch_all));
    keys.push(format!("needs = {}", score(&role.needs)));
    keys.push(format!("fitness = {}", score(&role.fitness)));
    keys.push(format!("holder_bonus = {}", role.holder_bonus));
    keys.push(format!("tenure = {}", role.tenure));
    if role.committed {
        keys.push("committed = true".into());
    }
    keys.push(format!("badge = {}", quoted(role.badge)));
    let mut reasons = Vec::new();
    for (reason, condition) in &role.hand_back {
        reasons.push(format!("{{ {}, {} }}", quoted(reason), score(condition)));
    }
    keys.push(format!("hand_back = {}", table(&reasons)));
    let conflicts: Vec<String> = role.conflicts.iter().map(quoted).collect();
    keys.push(format!("conflicts = {}", table(&conflicts)));
    keys.push(format!("at_ease = {}", role.at_ease));
    keys.push(format!("per_squad = {}", role.per_squad));
    if let Some(escort) = &role.formation {
        keys.push(format!("formation = {}", formation(escort)));
    }
    keys.push(format!("tree = {}", tree(&role.tree)));
    keys
}

/// Returns the keys of a tactic that hold scores and weights, each formatted as `key = value`.
pub(crate) fn tactic_keys(tactic: &Tactic) -> Vec<String> {
    let mut quotas = Vec::new();
    for (role, quota) in &tactic.quotas {
        quotas.push(format!("[{}] = {}", quoted(role), score(quota)));
    }
    vec![
        format!("score = {}", score(&tactic.score)),
        format!("advance = {}", score(&tactic.advance)),
        format!("quotas = {}", table(&quotas)),
        format!("weights = {{ {} }}", weights(&tactic.weights)),
    ]
}

fn formation(escort: &Escort) -> String {
    let mut slots = Vec::new();
    for slot in &escort.slots {
        slots.push(format!("{{ {}, {} }}", slot.x, slot.y));
    }
    table(&[
        format!("leader = {}", score(&escort.leader)),
        format!("slots = {{ {} }}", slots.join(", ")),
    ])
}

pub(crate) fn routine(routine: &Routine) -> String {
    declaration("routine", routine.name.as_str(), &actions(&routine.tree))
}

/// Formats a Lua string literal. Control characters need no escaping, because loading has removed them.
pub(crate) fn quoted(text: impl ToString) -> String {
    let escaped = text.to_string().replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{escaped}\"")
}

/// Formats a Lua table with one entry per line.
fn table(entries: &[String]) -> String {
    if entries.is_empty() {
        return "{}".into();
    }
    let mut text = String::from("{\n");
    for entry in entries {
        text += &format!("  {},\n", entry.replace('\n', "\n  "));
    }
    text + "}"
}

/// Formats a tree as the entries of a table that is implicitly a selector, such as the body of a routine or pick.
pub(crate) fn actions(node: &Tree) -> Vec<String> {
    match &node.shape {
        Shape::Selector(children) if !node.off => children.iter().map(tree).collect(),
        _ => vec![tree(node)],
    }
}

fn tree(node: &Tree) -> String {
    let listed = |children: &[Tree]| table(&children.iter().map(tree).collect::<Vec<_>>());
    let text = match &node.shape {
        Shape::Selector(children) => format!("first {}", listed(children)),
        Shape::Sequence(children) => format!("sequence {}", listed(children)),
        Shape::Decorator(decorator, child) => decorated(decorator, child),
        Shape::Leaf(verb) => leaf(verb),
    };
    if node.off {
        format!("off({text})")
    } else {
        text
    }
}

fn decorated(decorator: &Decorator, child: &Tree) -> String {
    match decorator {
        Decorator::When(why, condition) => {
            let child = tree(child).replace('\n', "\n  ");
            format!("when({}, {},\n  {child})", quoted(why), score(condition))
        }
        Decorator::Say(topic) => format!("say({}, {})", quoted(topic), tree(child)),
        Decorator::Cooldown(ticks) => format!("cooldown({ticks}, {})", tree(child)),
        Decorator::Pick {
            whom,
            filter,
            score: merit,
        } => {
            let mut entries = vec![
                format!("where = {}", score(filter)),
                format!("score = {}", score(merit)),
            ];
            entries.extend(actions(child));
            match whom {
                TargetSide::Enemy => format!("pick_enemy {}", table(&entries)),
                TargetSide::Ally => format!("pick_ally {}", table(&entries)),
            }
        }
    }
}

fn leaf(verb: &Verb) -> String {
    match verb {
        Verb::GoTo(place) => format!("go_to({})", spot(*place)),
        Verb::RunTo(place) => format!("run_to({})", spot(*place)),
        Verb::SneakTo(place) => format!("sneak_to({})", spot(*place)),
        Verb::Face(place) => format!("face({})", spot(*place)),
        Verb::Write(written, writing) => write(*written, writing),
        Verb::TakePosition(positioning) => take_position(positioning),
        Verb::Use(ability) => format!("use({})", quoted(ability)),
        Verb::Simple(verb) => format!("{verb}()"),
    }
}

fn spot(spot: Spot) -> String {
    match spot {
        Spot::Named(place) => quoted(place),
        Spot::Remembered(place) => note(place),
        Spot::Marked { marker } => format!("marker({})", quoted(marker)),
    }
}

fn note(note: Note) -> String {
    format!("{}.{}({})", note.keeper, note.kind, quoted(note.name))
}

fn write(written: Note, writing: &Writing) -> String {
    let word: &str = writing.into();
    let written = note(written);
    match writing {
        Writing::Set(amount) | Writing::Add(amount) | Writing::Start(amount) => {
            format!("{word}({written}, {})", score(amount))
        }
        Writing::Remember(place) => format!("{word}({written}, {})", spot(*place)),
        Writing::Forget => format!("{word}({written})"),
    }
}

fn weights(weights: &[i32; LAYERS]) -> String {
    let mut given = Vec::new();
    for (layer, &weight) in Layer::ALL.iter().zip(weights) {
        if weight != 0 {
            given.push(format!("{layer} = {weight}"));
        }
    }
    given.join(", ")
}

fn take_position(it: &Positioning) -> String {
    let weights = weights(&it.weights);
    let mut lines = vec![
        format!(
            "ideal_range = {}, within = {}, keep_off = {}",
            it.ideal_range, it.within, it.keep_off
        ),
        format!(
            "by_tactic = {}, stay = {}, sprint = {}",
            it.by_tactic, it.stay, it.sprint
        ),
    ];
    if !weights.is_empty() {
        lines.insert(0, weights);
    }
    format!("take_position {}", table(&lines))
}

/// A callback that returns the annotation to print after a fact.
type Remark<'a> = &'a dyn Fn(&Expr) -> String;

pub(crate) fn score(expr: &Expr) -> String {
    annotated(expr, &|_| String::new())
}

pub(crate) fn annotated(expr: &Expr, remark: Remark) -> String {
    let text = match expr {
        Expr::Number(number) => number.to_string(),
        Expr::Fact(fact) => fact.to_string(),
        Expr::Holds(role) => format!("holds({})", quoted(role)),
        Expr::Carries(item) => format!("carries({})", quoted(item)),
        Expr::Is(wanted, false) => format!("is({})", quoted(wanted.name())),
        Expr::Is(wanted, true) => format!("it_is({})", quoted(wanted.name())),
        Expr::Ordered(order) => format!("ordered({})", quoted(order)),
        Expr::Share(percent) => format!("share({percent})"),
        Expr::Ask(question, name) => format!("{question}({})", quoted(name)),
        Expr::Note(read) => note(*read),
        Expr::Remembers(read) => format!("remembers({})", note(*read)),
        Expr::Not(inner) => format!("no({})", annotated(inner, remark)),
        Expr::Term(name, inner) => format!("term({}, {})", quoted(name), annotated(inner, remark)),
        Expr::Inherited => "inherited".into(),
        Expr::Binary(op, operands) => binary(*op, &operands[0], &operands[1], remark),
    };
    let is_a_fact = expr.operands().is_empty() && !matches!(expr, Expr::Number(_));
    if is_a_fact {
        text + &remark(expr)
    } else {
        text
    }
}

fn binary(op: Op, left: &Expr, right: &Expr, remark: Remark) -> String {
    let score = |part| annotated(part, remark);
    let number_first = matches!(left, Expr::Number(_));
    let call = |word: &str, a, b| format!("{word}({}, {})", score(a), score(b));
    let call_with_many =
        |word: &str| format!("{word}({}, {})", arguments(op, left, remark), score(right));
    match op {
        Op::Add | Op::Subtract | Op::Multiply | Op::Divide => arithmetic(op, left, right, remark),
        Op::Above if number_first => call("below", right, left),
        Op::Above => call("above", left, right),
        Op::AtLeast if number_first => call("at_most", right, left),
        Op::AtLeast => call("at_least", left, right),
        Op::Equal => call("equal", left, right),
        Op::And => call_with_many("all"),
        Op::Or => call_with_many("any"),
        Op::Least => call_with_many("least"),
        Op::Most => call_with_many("most"),
    }
}

/// Flattens nested calls, because `all(a, b, c)` builds the same expression as `all(all(a, b), c)`.
fn arguments(op: Op, expr: &Expr, remark: Remark) -> String {
    let score = |part| annotated(part, remark);
    match expr {
        Expr::Binary(inner, pair) if *inner == op => {
            format!("{}, {}", arguments(op, &pair[0], remark), score(&pair[1]))
        }
        _ => score(expr),
    }
}

/// Lua operator precedence, from lowest to highest.
#[derive(PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Whole,
}

fn binding(op: Op) -> Binding {
    match op {
        Op::Add | Op::Subtract => Binding::Sum,
        Op::Multiply | Op::Divide => Binding::Product,
        _ => Binding::Whole,
    }
}

fn arithmetic(op: Op, left: &Expr, right: &Expr, remark: Remark) -> String {
    let score = |part| annotated(part, remark);
    let left_text = match (left, right) {
        // Lua would evaluate two plain numbers itself, and its division would produce a fraction.
        (Expr::Number(number), Expr::Number(_)) => format!("least({number})"),
        (Expr::Binary(inner, _), _) if binding(*inner) < binding(op) => {
            format!("({})", score(left))
        }
        _ => score(left),
    };
    match right {
        Expr::Binary(inner, _) if binding(*inner) <= binding(op) => {
            format!("{left_text} {op} ({})", score(right))
        }
        _ => format!("{left_text} {op} {}", score(right)),
    }
}
