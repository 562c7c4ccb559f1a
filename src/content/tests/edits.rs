//! Tests of the Lua that edits generate.

use super::{load, role};
use crate::ai::script::{Simple, Verb};
use crate::content::edits::words::{self, NewNode};
use crate::content::edits::{Edits, Item, NumberKey, Way};
use crate::content::{Content, print};
use crate::protocol::Side;
use crate::rules::Random;
use std::collections::BTreeSet;

fn edits(content: &Content) -> Edits {
    Edits::of(content, Side::Red, "squad").unwrap()
}

fn place_of(edits: &Edits, name: &str) -> usize {
    edits
        .scripts
        .iter()
        .position(|it| it.name() == name)
        .unwrap()
}

#[test]
fn only_what_was_changed_is_written_and_only_one_side_gets_it() {
    let content = Content::built_in();
    for doctrine in content.doctrines() {
        assert_eq!(
            Edits::of(&content, Side::Blue, doctrine).unwrap().lua(),
            "",
            "{doctrine}"
        );
    }
    let mut edits = edits(&content);
    let healer = place_of(&edits, "healer");
    edits.scripts[healer]
        .set_number(&NumberKey::Tenure, 77)
        .unwrap();
    let expected =
        "role \"healer\" {\n  extends = \"healer\",\n  set = \"squad\",\n  tenure = 77,\n}\n";
    assert!(edits.lua().ends_with(expected), "{}", edits.lua());
    let changed = Content::from_sources(&edits.sources()).unwrap();
    let has_it = |side| {
        changed
            .book
            .of(side)
            .playbook
            .roles
            .iter()
            .any(|it| it.tenure == 77)
    };
    assert!(has_it(Side::Red) && !has_it(Side::Blue));
}

#[test]
fn an_edit_comes_after_a_mods_own_extension_which_is_not_applied_twice() {
    let content = load("role 'healer' { extends = 'healer', quota = inherited + 5, tenure = 3 }");
    let mut edits = edits(&content);
    let healer = place_of(&edits, "healer");
    edits.scripts[healer]
        .set_number(&NumberKey::Tenure, 77)
        .unwrap();
    let changed = Content::from_sources(&edits.sources()).unwrap();
    let mut roles = changed.book.of(Side::Red).playbook.roles.iter();
    let edited = roles
        .find(|it| it.name == "healer" && &*it.set == "squad")
        .unwrap();
    assert_eq!(
        (edited.tenure, &edited.quota),
        (77, &role(&content, "squad", "healer").quota)
    );
}

#[test]
fn nodes_are_added_moved_switched_off_and_removed() {
    let content = load("routine 'duck' { when('a', 1, hide()), watch() }");
    let mut edits = edits(&content);
    let duck = place_of(&edits, "duck");
    let mut after = |change: &dyn Fn(&mut crate::content::edits::Script) -> Option<()>| {
        change(&mut edits.scripts[duck]).unwrap();
        let text: String = edits.lua().split_whitespace().collect();
        text.split_once("extends=\"duck\",")
            .unwrap()
            .1
            .replace(",}", "}")
    };
    let reload = || NewNode::Action(Verb::Simple(Simple::Reload));
    assert_eq!(
        after(&|it| it.add_node(&[1], reload())),
        r#"when("a",1,hide()),reload(),watch()}"#
    );
    assert_eq!(
        after(&|it| it.move_node(&[1], Way::In).map(drop)),
        r#"when("a",1,first{hide(),reload()}),watch()}"#
    );
    assert_eq!(
        after(&|it| it.switch_node(&[0, 0])),
        r#"when("a",1,first{off(hide()),reload()}),watch()}"#
    );
    assert_eq!(
        after(&|it| it.move_node(&[0, 0], Way::Out).map(drop)),
        r#"when("a",1,reload()),off(hide()),watch()}"#
    );
    assert_eq!(
        after(&|it| it.move_node(&[2], Way::Up).map(drop)),
        r#"when("a",1,reload()),watch(),off(hide())}"#
    );
    assert_eq!(after(&|it| it.remove_node(&[0, 0])), "watch(),off(hide())}");
}

#[test]
fn any_run_of_changes_loads_and_is_taken_up_again_as_it_was() {
    let content = Content::built_in();
    let nodes = words::nodes(&content.book.rules);
    let mut random = Random::stream(8, "edits", 0);
    let mut changed = edits(&content);
    for round in 1..=400 {
        let index = random.index(changed.scripts.len());
        let script = &mut changed.scripts[index];
        let rows = script.outline(None);
        let way = [Way::Up, Way::Down, Way::In, Way::Out][random.index(4)];
        match (
            rows[random.index(rows.len())].item.clone(),
            random.between(0, 3),
        ) {
            (Item::Node(path), 0) => {
                script.add_node(&path, nodes[random.index(nodes.len())].1.clone())
            }
            (Item::Node(path), 1) => script.remove_node(&path),
            (Item::Node(path), 2) => script.switch_node(&path),
            (Item::Node(path), _) => script.move_node(&path, way).map(drop),
            (Item::Part(key, operands), 0) => script.remove_part(&key, &operands),
            (Item::Part(key, operands), _) => script.nudge_part(&key, &operands, -7),
            (Item::Number(key), _) => script.set_number(&key, random.between(1, 9)),
        };
        if round % 50 == 0 {
            let loaded = Content::from_sources(&changed.sources()).unwrap();
            // Changing a role's priority changes its position in the output, so the order is ignored.
            let declarations = |edits: &Edits| {
                edits
                    .lua()
                    .split("\n\n")
                    .map(|it| it.trim().to_string())
                    .collect::<BTreeSet<_>>()
            };
            assert_eq!(declarations(&edits(&loaded)), declarations(&changed));
        }
    }
}

#[test]
fn a_typed_condition_is_read_or_refused_with_the_cause() {
    let content = Content::built_in();
    let read = |text| {
        content
            .parse_score(Side::Red, text)
            .map(|expr| print::score(&expr))
    };
    assert_eq!(
        read("all(me.shots, below(me.health, 3)) -- hurt").unwrap(),
        "all(me.shots, below(me.health, 3))"
    );
    assert!(
        read("me.helth")
            .unwrap_err()
            .contains("did you mean `me.health`")
    );
    assert!(read("me.health < 3").unwrap_err().contains("below"));
    for nonsense in [
        "",
        "me.shots and me.rounds",
        "shoot()",
        "holds('chef')",
        "inherited",
        "((",
    ] {
        assert!(read(nonsense).is_err(), "{nonsense}");
    }
}

#[test]
fn every_word_on_offer_has_its_row_in_the_manual() {
    let nodes = words::nodes(&Content::built_in().book.rules);
    let mut all = nodes
        .into_iter()
        .map(|(lua, _)| lua)
        .chain(words::of_scores());
    assert_eq!(all.find(|word| words::about(word).is_none()), None);
}
