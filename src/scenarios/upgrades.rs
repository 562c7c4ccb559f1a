//! Each upgrade changes a rule.

use super::*;
use crate::game::run::Run;

const GUARD: UnitId = UnitId(1);

/// Whether the upgrade's described effect occurs in a small scenario, played with or without it.
fn promise(upgrade: &str, with: bool) -> bool {
    let content = with_the_extras();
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
    let shot = Action::Shoot(GUARD);
    let alone =
        |specialist: &str, drawing| start(mission(drawing).crew(specialist).facing(Facing::East));
    let has = |specialist: &str, gadget: &str, count: u32| {
        alone(specialist, "@").body(0).pouch.get(gadget.into()) == count
    };
    let sleeps_long = |specialist: &str| {
        alone(specialist, "@g")
            .act(FOX, takedown)
            .wait(60)
            .body(1)
            .lying()
    };
    let is_hit_for_1 = |specialist: &str| {
        let mut scene = start(
            mission("@.....g")
                .crew(specialist)
                .no_grenades()
                .without("marksman"),
        );
        scene.within(9, |it| it.saw(|event| matches!(event, Event::Hurt { .. })));
        scene.saw(|event| matches!(event, Event::Hurt { amount: 1, .. }))
    };
    let run = || {
        let setup = start(mission("@")).game.world().upgrades.clone();
        let setup = Setup {
            upgrades: setup.into_iter().collect(),
            ..Setup::default()
        };
        let mut run = Run::new(&setup, &content.book.rules).unwrap();
        run.debriefs.push(Default::default());
        run
    };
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
                .act(FOX, heal(FOX))
                .body(0)
                .health
                == 6
        }
        "blast_vests" => behind("@..").throw("frag", at(1, 0)).wait(2).body(0).health == 4,
        "wiretap" => {
            let mut scene = start(mission("@...o").tough());
            let began = scene.wait(12).when(|it| {
                matches!(
                    it,
                    Event::Work {
                        chore: crate::protocol::Chore::Radio,
                        ..
                    }
                )
            });
            scene.when(|it| matches!(it, Event::Radio { .. })) == began.map(|tick| tick + 3)
        }
        "forged_logs" => behind("@.").wait(400).game.world().alarm.level == 0,
        "stethoscope" => behind("@.#.g").game.seen_by(FOX).count() == 1,
        "short_fuses" => behind("@....g").throw("frag", at(5, 0)).body(1).health == 2,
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
            .throw("frag", at(1, 0))
            .wait(2)
            .body(0)
            .standing(),
        "second_wind" => {
            let scene = behind("@");
            scene
                .game
                .world()
                .sprints_left(scene.game.rules(), &scene.body(0))
                == 5
        }
        "inside_man" => {
            let mut sketch = mission(">@$..............E");
            sketch.map.site.response = true;
            start(sketch)
                .walk(Dir::East, 1)
                .saw(|it| matches!(it, Event::Response { due: 31, .. }))
        }
        "getaway_van" => {
            let scene = behind("@..........@");
            scene
                .game
                .world()
                .gets_out(scene.game.rules(), &scene.body(1), at(0, 0))
        }
        "zip_ties" => has("scout", "tie", 3),
        "momentum" => {
            let mut scene = alone("bruiser", "@g");
            scene.edit(0, |wren| wren.pouch.set("charge".into(), 0));
            scene.act(FOX, takedown).body(0).pouch.has("charge".into())
        }
        "hollow_points" | "crossfire" => behind("@...g").act(FOX, shot).body(1).health == 1,
        "speed_loaders" => {
            behind("@")
                .edit(0, |fox| fox.rounds = 0)
                .act(FOX, Action::Reload)
                .body(0)
                .rounds
                == 6
        }
        "plate_carriers" => is_hit_for_1("scout"),
        "fence" => run().loot_worth(&content.book.rules) == 2,
        "danger_money" => {
            run().offers(&content).unwrap()[0].job.pay == content.book.rules.numbers.run.pay + 3
        }
        "shredder" => {
            let mut run = run();
            run.debriefs = vec![Default::default()];
            let shots = [(crate::rules::Method::Gunfire, 30)];
            run.dossier.add(&shots.into(), &[], false);
            let cases = run.countermeasures(&content, &Setup::default());
            cases.iter().all(|it| !it.bought)
        }
        "cat_feet" => {
            start(mission("@..g").crew("scout")).wait(1).body(1).alert == Alert::Suspicious
        }
        "long_jump" => alone("scout", "@.....")
            .game
            .check(FOX, on_tile("dash", 5, 0))
            .is_ok(),
        "smoke_belt" => has("scout", "smoke", 3),
        "back_door" => {
            let mut scene = alone("hacker", "@T");
            scene.work(FOX, at(1, 0));
            scene.saw(|it| matches!(it, Event::Terminal { until: 123, .. }))
        }
        "overclock" => {
            let mut scene = alone("hacker", "@");
            scene.edit(0, |moth| moth.pouch.set("charge".into(), 0));
            scene.wait(10).body(0).pouch.get("charge".into()) == 2
        }
        "pulse_kit" => has("hacker", "emp", 2),
        "iron_grip" => sleeps_long("bruiser"),
        "battering_ram" => alone("bruiser", ">@D.$ #S###").work(FOX, at(2, 0)) == 7,
        "thick_hide" => is_hit_for_1("bruiser"),
        "steady_hand" => {
            alone("sharpshooter", "@...g")
                .act(FOX, shot)
                .act(FOX, shot)
                .body(1)
                .health
                == 1
        }
        "dead_eye" => {
            alone("sharpshooter", "@...g")
                .act(FOX, shot)
                .act(FOX, shot)
                .body(1)
                .health
                == 0
        }
        "spotter" => alone("sharpshooter", "@.#.g").game.seen_by(FOX).count() == 1,
        "core_pass" => start(mission("@..g").crew("impostor").core(at(0, 0), at(1, 0)))
            .wait(3)
            .alerts(1)
            .is_empty(),
        "raconteur" => !alone("impostor", "@.g")
            .act(FOX, on_unit("talk", GUARD))
            .wait(15)
            .body(1)
            .statuses
            .is_empty(),
        "quick_change" => alone("impostor", "@.d")
            .act(FOX, shot)
            .wait(6)
            .body(0)
            .statuses
            .is_empty(),
        "strong_dose" => sleeps_long("medic"),
        "gas_kit" => has("medic", "gas", 1),
        "stim_kit" => has("medic", "stim", 2),
        _ => panic!("`{upgrade}` has no scene"),
    }
}

#[test]
fn every_upgrade_keeps_its_promise_and_without_it_the_rule_stands() {
    let content = with_the_extras();
    let upgrades = content.book.rules.upgrades.names();
    assert!(upgrades.clone().count() >= 36);
    let mut broken: Vec<&str> = upgrades.map(|name| name.as_str()).collect();
    broken.retain(|upgrade| promise(upgrade, false) || !promise(upgrade, true));
    assert!(broken.is_empty(), "{broken:?}");
}

/// Whether the AI-controlled operative causes an event that matches `deed`, with the upgrade and without it.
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

#[test]
fn a_specialists_upgrade_does_nothing_for_the_others() {
    let mut scene = mission("@g")
        .crew("scout")
        .facing(Facing::East)
        .upgrade("iron_grip")
        .upgrade("gas_kit")
        .start();
    assert!(!scene.body(0).pouch.has("gas".into()));
    assert!(
        scene
            .act(FOX, Action::Takedown(GUARD))
            .wait(31)
            .body(1)
            .standing()
    );
}

#[test]
fn upgrades_and_weapons_combine() {
    let health_after_a_shot = |upgrades: &[&str]| {
        let mut sketch = mission("@...g")
            .facing(Facing::East)
            .weapon("silenced_pistol");
        for upgrade in upgrades {
            sketch = sketch.upgrade(upgrade);
        }
        sketch.start().act(FOX, Action::Shoot(GUARD)).body(1).health
    };
    assert_eq!(health_after_a_shot(&[]), 3);
    assert_eq!(health_after_a_shot(&["ambush"]), 1);
    assert_eq!(health_after_a_shot(&["ambush", "crossfire"]), 0);
}

#[test]
fn the_gadgets_that_upgrades_issue_work() {
    let with = |specialist: &str, upgrade: &str| {
        mission("@...g ....g")
            .crew(specialist)
            .facing(Facing::East)
            .upgrade(upgrade)
            .start()
    };
    let mut scene = with("medic", "gas_kit");
    scene.act(FOX, on_tile("gas", 4, 0)).wait(1);
    assert!(scene.guards().is_empty());

    let mut scene = with("hacker", "pulse_kit");
    scene.act(FOX, on_tile("emp", 4, 0));
    assert!(
        scene
            .guards()
            .iter()
            .all(|it| it.statuses.has("scrambled".into()))
    );

    let mut scene = with("medic", "stim_kit");
    scene
        .act(FOX, on_unit("stim", FOX))
        .act(FOX, Action::Shoot(GUARD));
    assert_eq!(scene.body(1).health, 1);
}
