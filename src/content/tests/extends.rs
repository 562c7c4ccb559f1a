//! `extends` and `inherited`.

use super::{assert_says, load, role, try_files};
use crate::ai::script::{Expr, Op, Tree};
use crate::content::Content;

fn labels(tree: &Tree) -> Vec<String> {
    tree.rows()
        .iter()
        .map(|(_, node)| node.to_string())
        .collect()
}

#[test]
fn a_role_takes_the_keys_that_it_does_not_give() {
    let content = load("role 'x' { extends = 'attacker', priority = 7 }");
    let child = role(&content, "squad", "x");
    let mut expected = role(&content, "squad", "attacker").clone();
    expected.name = child.name;
    expected.badge = 'X';
    expected.priority = 7;
    expected.tree.give_addresses("squad role x");
    assert_eq!(format!("{child:?}"), format!("{expected:?}"));
}

#[test]
fn inherited_is_the_parents_score_tree_or_list() {
    let content = load(
        "role 'healer' { extends = 'healer', fitness = inherited + 5, tree = first { duck(), inherited },
           hand_back = { inherited, { 'bored', 1 } } }",
    );
    let stock = Content::built_in();
    let parent = role(&stock, "squad", "healer");
    let child = role(&content, "squad", "healer");
    let raised = Expr::binary(Op::Add, parent.fitness.clone(), Expr::Number(5));
    assert_eq!(child.fitness, raised);
    assert_eq!(labels(&child.tree)[2..], labels(&parent.tree));
    assert_eq!(child.hand_back[..2], parent.hand_back);
    assert_eq!(&*child.hand_back[2].0, "bored");
    assert_eq!(
        content.book.playbook.roles.len(),
        stock.book.playbook.roles.len()
    );
}

#[test]
fn the_order_of_files_does_not_matter() {
    let mut files = [
        (
            "a.lua",
            "role 'paladin' { extends = 'warrior', fitness = 2 * inherited }",
        ),
        (
            "b.lua",
            "role 'warrior' { extends = 'warrior', fitness = inherited + 1 }",
        ),
        (
            "c.lua",
            "role 'warrior' { set = 'party', fitness = 10, tree = strike() }",
        ),
        (
            "d.lua",
            "doctrine 'squad' { extends = 'squad', roles = 'party' }",
        ),
    ];
    for _ in 0..files.len() {
        files.rotate_left(1);
        let content = try_files(&files).unwrap();
        assert_eq!(role(&content, "party", "paladin").fitness.value(&|_| 0), 22);
        let squad = content.book.playbook.doctrine("squad").unwrap();
        assert_eq!(squad.roles.len(), 2);
        assert_eq!(squad.before.len(), 12);
    }
}

#[test]
fn a_role_can_be_copied_into_another_set_under_its_own_name() {
    let content = load(
        "role 'attacker' { extends = 'attacker', set = 'party' } doctrine 'party' { roles = 'party' }",
    );
    let original = role(&content, "squad", "attacker");
    assert_eq!(
        role(&content, "party", "attacker").fitness,
        original.fitness
    );
}

#[test]
fn routines_tactics_and_doctrines_extend_too() {
    let content = load(
        "routine 'survive' { extends = 'survive', inherited, hide() }
         tactic 'shove' { extends = 'push', spacing = 1 }
         doctrine 'wary' { extends = 'tracker', before = { 'duck', inherited } }",
    );
    let playbook = &content.book.playbook;
    let wary = playbook.doctrine("wary").unwrap();
    assert_eq!(
        wary.before[1..],
        playbook.doctrine("tracker").unwrap().before
    );
    let survive = labels(&playbook.routines[wary.before[1]].tree);
    assert_eq!(survive[2..], ["dodge", "hide"]);
    let shove = playbook.tactics.last().unwrap();
    assert_eq!(shove.spacing, 1);
    assert_eq!(&*shove.intent, "come straight at you");
}

#[test]
fn a_faulty_extends_gets_its_line_and_cause() {
    let cases = [
        (
            "role 'x' { extends = 'atacker' }",
            "did you mean `attacker`",
        ),
        ("doctrine 'x' { extends = 'x' }", "no other doctrine `x`"),
        (
            "role 'a' { extends = 'b' }\nrole 'b' { extends = 'a' }",
            "`a` extends `b` extends `a`",
        ),
        ("role 'x' { tree = inherited }", "needs an `extends"),
        (
            "role 'x' { needs = inherited, tree = hide() }",
            "needs an `extends",
        ),
        (
            "role 'x' { extends = 'healer', tree = when('y', inherited, hide()) }",
            "no such key",
        ),
        (
            "for i = 1, 60 do role 'healer' { extends = 'healer', needs = inherited + inherited } end",
            "too large",
        ),
        (
            "for i = 1, 60 do routine 'duck' { extends = 'duck', inherited, inherited } end",
            "too large",
        ),
    ];
    for (script, cause) in cases {
        let error = try_files(&[("mod.lua", &format!("\n{script}"))]).unwrap_err();
        assert_says(&error, &["mod.lua:2:", cause]);
    }
}
