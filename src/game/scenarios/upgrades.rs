//! Each upgrade changes a rule.

use super::*;
use crate::rules::Named;

const GUARD: UnitId = UnitId(1);

/// Whether the upgrade's promise comes true in a small scene.
fn promise(perk: Perk, with: bool) -> bool {
    let start = |sketch: Sketch| if with { sketch.perk(perk) } else { sketch }.start();
    let behind = |drawing| start(mission(drawing).facing(Facing::East));
    let takedown = Action::Takedown(GUARD);
    match perk {
        Perk::SoftSoles => behind("@....")
            .act(FOX, Action::Sprint(Dir::East, Dir::East))
            .heard(Sound::Sprint)
            .is_none(),
        Perk::Suppressors => {
            behind("@...g")
                .act(FOX, Action::Shoot(GUARD))
                .heard(Sound::Gunshot)
                == Some(4)
        }
        Perk::Chokehold => behind("@h").game.check(FOX, takedown).is_ok(),
        Perk::Sedative => behind("@g").act(FOX, takedown).wait(160).body(1).lying(),
        Perk::NightCloak => start(mission(",@,g")).body(1).alert == Alert::Calm,
        Perk::Ambush => {
            behind("@...g")
                .act(FOX, Action::Shoot(GUARD))
                .body(1)
                .health
                == 0
        }
        Perk::Piercing => {
            start(mission("@...b"))
                .act(FOX, Action::Shoot(GUARD))
                .body(1)
                .health
                == 2
        }
        Perk::Scavenger => behind("@g").act(FOX, takedown).body(0).spare == 8,
        Perk::FieldSurgeon => {
            behind("@.")
                .edit(0, |fox| fox.health = 1)
                .act(FOX, Action::Heal(FOX))
                .body(0)
                .health
                == 6
        }
        Perk::BlastVests => {
            behind("@..")
                .throw(Item::Frag, at(1, 0))
                .wait(2)
                .body(0)
                .health
                == 6
        }
        Perk::Wiretap => !start(mission("@o").tough())
            .wait(3)
            .saw(|it| matches!(it, Event::Radio { .. })),
        Perk::Forgery => behind("@.").wait(400).game.world().alarm.level == 0,
        Perk::Stethoscope => behind("@.#.g").game.seen_by(FOX).count() == 1,
        Perk::ShortFuses => behind("@....g").throw(Item::Frag, at(5, 0)).body(1).health == 1,
        Perk::Cleaner => !behind("@g").act(FOX, takedown).body(1).lying(),
        Perk::Mimic => behind("@g#..g")
            .act(FOX, takedown)
            .wait(100)
            .alerts(2)
            .is_empty(),
        Perk::Grit => behind("@..")
            .edit(0, |fox| fox.health = 2)
            .throw(Item::Frag, at(1, 0))
            .wait(2)
            .body(0)
            .standing(),
    }
}

#[test]
fn every_upgrade_keeps_its_promise_and_without_it_the_rule_stands() {
    assert!(Perk::ALL.len() >= 15);
    for &perk in Perk::ALL {
        assert_eq!(
            (promise(perk, false), promise(perk, true)),
            (false, true),
            "{perk}"
        );
    }
}
