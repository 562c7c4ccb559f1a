//! Trees print back to Lua, keep their addresses, and name their terms.

use super::{load, role, try_files};
use crate::content::{Content, print};

/// Returns a dump of the roles and routines, including node addresses but not source locations.
fn essence(content: &Content) -> Vec<String> {
    let playbook = &content.book.playbook;
    let text = format!("{:#?}{:#?}", playbook.roles, playbook.routines);
    let lines = text.lines().map(str::trim);
    lines
        .filter(|it| !it.starts_with("file:") && !it.starts_with("line:"))
        .map(String::from)
        .collect()
}

#[test]
fn every_role_and_routine_loads_again_as_it_was() {
    let before = load(
        r#"role 'x' { quota = 7, needs = it_is('slow') - (me.health - -1) / (2 * -it.age),
             tree = cooldown(3, when('a "\\" b', all(1, all(2, 3)), first { off(first { hide(), duck() }), off(hide()) })) }
           role 'z' { at_ease = true, formation = { leader = it_is_kind 'officer', slots = { { -1, 2 } } },
             quota = holders 'x' + side.counter 'n', needs = remembers(me.place 'p'),
             tree = sequence { set(side.counter 'n', 1), add(side.counter 'n', me.health), start(me.timer 't', 5),
               remember(me.place 'p', 'here'), go_to(me.place 'p'), forget(me.timer 't') } }
           role 'y' { extends = 'x', quota = inherited / 2 }"#,
    );
    let playbook = &before.book.playbook;
    let mut script: String = playbook.roles.iter().map(print::role).collect();
    script.extend(playbook.routines.iter().map(print::routine));
    let after = load(&script);
    assert_eq!(after.diagnostics.all().next(), None);
    assert_eq!(
        role(&after, "solo", "attacker").tree.info.origin.file,
        "mod.lua"
    );
    assert_eq!(essence(&before), essence(&after));
}

#[test]
fn a_node_keeps_its_address_and_place_when_its_neighbours_change() {
    let last_node = |other_file: &str, sibling: &str| {
        let script = format!(
            "role 'x' {{ tree = first {{\n{sibling}\nwhen('hurt', me.wounds, hide()),\n}} }}"
        );
        let content = try_files(&[("a.lua", other_file), ("x.lua", &script)]).unwrap();
        let (_, node) = role(&content, "squad", "x").tree.rows().pop().unwrap();
        format!("{} at {}", node.info.address, node.info.origin)
    };
    let expected = "squad role x/when hurt/hide at x.lua:3";
    assert_eq!(last_node("", ""), expected);
    assert_eq!(
        last_node("role 'a' { tree = hide() }", "hide(), duck(),"),
        expected
    );
}

#[test]
fn a_score_breaks_down_into_its_named_terms() {
    let content =
        load("role 'x' { fitness = 5 + term('a', me.health) - (term('b', 3) - 1), tree = hide() }");
    let fitness = &role(&content, "squad", "x").fitness;
    let terms = fitness.breakdown("rest", |part| part.value(&|_| 10));
    assert_eq!(terms, [("a", 10), ("b", -3), ("rest", 6)]);
}
