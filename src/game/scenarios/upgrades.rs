//! Each upgrade changes a rule.

use super::*;

const GUARD: UnitId = UnitId(1);

/// Whether the upgrade's promise comes true in a small scene.
fn promise(upgrade: &str, with: bool) -> bool {
    let start = |sketch: Sketch| {
        if with {
            sketch.upgrade(upgrade)
        } else {
            sketch
        }
        .start()
    };
    let behind = |drawing| start(mission(drawing).facing(Facing::East));
    let takedown = Action::Takedown(GUARD);
    match upgrade {
        "soft_soles" => behind("@....")
            .act(FOX, Action::Sprint(Dir::East, Dir::East))
            .heard(Sound::Sprint)
            .is_none(),
        "suppressors" => {
            behind("@...g")
                .act(FOX, Action::Shoot(GUARD))
                .heard(Sound::Gunshot)
                == Some(4)
        }
        "chokehold" => behind("@h").game.check(FOX, takedown).is_ok(),
        "sedative" => behind("@g").act(FOX, takedown).wait(160).body(1).lying(),
        "night_cloak" => start(mission(",@,g")).body(1).alert == Alert::Calm,
        "ambush" => {
            behind("@...g")
                .act(FOX, Action::Shoot(GUARD))
                .body(1)
                .health
                == 0
        }
        "piercing_rounds" => {
            start(mission("@...b"))
                .act(FOX, Action::Shoot(GUARD))
                .body(1)
                .health
                < 5
        }
        "scavenger" => behind("@g").act(FOX, takedown).body(0).spare == 14,
        "field_surgeon" => {
            behind("@.")
                .edit(0, |fox| fox.health = 1)
                .act(FOX, Action::Heal(FOX))
                .body(0)
                .health
                == 6
        }
        "blast_vests" => {
            behind("@..")
                .throw(Item::Frag, at(1, 0))
                .wait(2)
                .body(0)
                .health
                == 6
        }
        "wiretap" => !start(mission("@o").tough())
            .wait(3)
            .saw(|it| matches!(it, Event::Radio { .. })),
        "forged_logs" => behind("@.").wait(400).game.world().alarm.level == 0,
        "stethoscope" => behind("@.#.g").game.seen_by(FOX).count() == 1,
        "short_fuses" => behind("@....g").throw(Item::Frag, at(5, 0)).body(1).health == 2,
        "cleaner" => !behind("@g").act(FOX, takedown).body(1).lying(),
        "mimic" => behind("@g#..g")
            .edit(0, |fox| fox.pouch.add_one("tie".into()))
            .act(FOX, takedown)
            .act(FOX, tie(GUARD))
            .wait(100)
            .alerts(2)
            .is_empty(),
        "grit" => behind("@..")
            .edit(0, |fox| fox.health = 2)
            .throw(Item::Frag, at(1, 0))
            .wait(2)
            .body(0)
            .standing(),
        _ => panic!("`{upgrade}` has no scene"),
    }
}

#[test]
fn every_upgrade_keeps_its_promise_and_without_it_the_rule_stands() {
    let content = Content::built_in();
    let upgrades = content.book.rules.upgrades.names();
    assert!(upgrades.clone().count() >= 15);
    for upgrade in upgrades.map(|name| name.as_str()) {
        assert_eq!(
            (promise(upgrade, false), promise(upgrade, true)),
            (false, true),
            "{upgrade}"
        );
    }
}

/// What the AI does with the operative, with an upgrade and without it.
fn ai_does(drawing: &str, facing: Facing, upgrade: &str, deed: fn(&Event) -> bool) -> [bool; 2] {
    [true, false].map(|with| {
        let mut sketch = mission(drawing).facing(facing);
        sketch.setup.blue = Some("rush".into());
        let mut scene = if with {
            sketch.upgrade(upgrade)
        } else {
            sketch
        }
        .start();
        scene.puppets = false;
        scene.wait(1).saw(deed)
    })
}

#[test]
fn the_ai_knows_what_its_upgrades_let_it_do() {
    let shoots = |event: &Event| matches!(event, Event::Attack { unit: FOX, .. });
    assert_eq!(
        ai_does("@....b", Facing::West, "piercing_rounds", shoots),
        [true, false]
    );

    let mut scene = mission("@h$>")
        .crew("scout")
        .facing(Facing::East)
        .upgrade("chokehold")
        .start();
    scene.puppets = false;
    assert!(
        scene
            .wait(1)
            .saw(|event| matches!(event, Event::Takedown { .. }))
    );
}
