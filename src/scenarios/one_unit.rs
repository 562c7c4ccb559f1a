//! A single unit's AI: the tracker, layers, behaviour trees, paths, influence maps, fuzzy rules, personality,
//! civilians.

use super::*;
use crate::ai::goal::Goal;
use crate::ai::trace::{Reason, Trace};

fn goal(scene: &Scene, unit: u32) -> Option<Goal> {
    let mut trace = Trace::of(Some(UnitId(unit)));
    scene
        .game
        .clone()
        .play_watched(Some((Side::Red, &mut trace)), |_, _, _| {});
    trace.reasons.iter().find_map(|reason| {
        if let Reason::Goal(goal) = reason {
            Some(*goal)
        } else {
            None
        }
    })
}

#[test]
fn the_trackers_lock_outlasts_lost_contact_by_a_scan_period() {
    let mut scene = mission("@......=g ######### .........")
        .tough()
        .no_grenades()
        .start();
    assert!(scene.within(6, |it| it.mind(1).me.tracker.lock.is_some()));
    for tick in 0..12 {
        scene.edit(0, |fox| fox.at = at(0, 2 * (tick % 2))).step();
        assert!(
            scene.mind(1).me.tracker.lock.is_some(),
            "no flicker as he comes and goes"
        );
    }
    assert!(scene.wait(3).mind(1).me.tracker.lock.is_some());
    assert!(scene.wait(5).mind(1).me.tracker.lock.is_none());
}

#[test]
fn a_new_goal_interrupts_a_patrol_cleanly_and_the_patrol_resumes() {
    let mut scene = mission("@#g........ ##.........")
        .guards(|it| it.patrol = Some(vec![at(10, 0), at(2, 0)]))
        .start();
    assert_eq!(goal(scene.wait(10), 1), Some(Goal::Patrol));
    assert_eq!(
        goal(scene.noise(at(2, 1), 8), 1),
        Some(Goal::Investigate(at(2, 1)))
    );
    assert!(scene.within(50, |it| it.body(1).at == at(10, 0)));
}

#[test]
fn a_fighter_strikes_only_while_he_also_holds_attacker() {
    let mut scene = mission(".....g ..@..g ......")
        .kind("guard", |it| it.gun = None)
        .tactic("push")
        .no_grenades()
        .no_medkits()
        .tough()
        .cap(1)
        .start();
    scene.wait(20);
    assert_eq!(scene.holders("fighter"), [1, 2]);
    assert!(
        scene
            .guards()
            .iter()
            .all(|guard| guard.at.steps_to(at(2, 1)) <= 2),
        "both close in"
    );
    for _ in 0..20 {
        let holders = scene.wait(1).holders("attacker");
        assert!(holders.len() <= 1);
        assert!(
            scene
                .guards()
                .iter()
                .all(|it| it.aim.is_none() || holders.contains(&it.id.0))
        );
    }
    assert!(scene.saw(|it| matches!(it, Event::Attack { melee: true, .. })));
}

#[test]
fn guards_pass_each_other_in_a_corridor() {
    let mut scene = mission("@#g......g")
        .guards(|it| it.patrol = Some(vec![at(11 - it.at.x, 0), it.at]))
        .start();
    assert!(scene.within(30, |it| it.body(1).at.x > 7 && it.body(2).at.x < 4));
}

#[test]
fn the_marksman_settles_at_long_range_and_the_fighter_comes_nearer() {
    let mut sketch = mission("........g.. @.....=.... ........g.. ...........")
        .kind("operative", |kind| kind.gun.as_mut().unwrap().range = 7)
        .tough()
        .no_grenades()
        .no_medkits()
        .tactic("regroup");
    // Remove the attacker role. An attacker shoots from wherever he is, which would hide the roles' positioning.
    sketch.content = sketch.content.altered(|book| {
        let less = book
            .playbook
            .without(book.playbook.doctrine("squad").unwrap(), "attacker");
        book.change_playbook(|playbook| playbook.doctrines.push(less));
    });
    sketch.setup.red = Some("squad without attacker".into());
    let mut scene = sketch.start();
    let [marksman, fighter] = ["marksman", "fighter"].map(|role| scene.wait(12).holders(role)[0]);
    let spot = scene.body(marksman).at;
    assert_eq!(spot.distance(at(0, 1)), 7);
    assert!(scene.body(fighter).at.distance(at(0, 1)) < 7);
    assert!(
        !scene.within(10, |it| it.body(marksman).at != spot),
        "having found his spot, he stays on it"
    );
}

#[test]
fn a_low_guard_fetches_ammunition_sooner_when_all_is_quiet() {
    let urge = |drawing| {
        let mut scene = mission(drawing).tough().no_grenades().start();
        scene
            .noise(at(6, 0), 12)
            .edit(1, |guard| (guard.rounds, guard.spare) = (3, 0))
            .wait(3)
            .mind(1)
            .me
            .urges
            .resupply
    };
    assert!(urge("@#.....g......L") > urge("@......g......L") + 20);
    let mut scene = mission("@#.....g......L").start();
    scene
        .noise(at(6, 0), 12)
        .edit(1, |guard| (guard.rounds, guard.spare) = (1, 0));
    assert!(scene.within(20, |it| it.body(1).spare == 12));
}

#[test]
fn a_hurt_guard_alone_falls_back_and_a_whole_one_does_not() {
    let falls_back = |health| {
        let sketch = mission("@...g....#... .###.....#... .............")
            .guards(|it| it.personality = Some("cautious".into()));
        let mut scene = sketch
            .kind("guard", |it| it.carries = Default::default())
            .no_grenades()
            .tough()
            .start();
        scene.edit(1, |guard| guard.health = health);
        scene.within(20, |it| {
            it.saw(|event| matches!(event, Event::Say { topic, .. } if &**topic == "falling_back"))
        })
    };
    assert!(falls_back(1) && !falls_back(4));
}

#[test]
fn two_guards_in_one_spot_choose_differently_each_in_character() {
    let play = |voice: &'static str| {
        let sketch = mission("........g. @.....=... ..........")
            .guards(|it| it.personality = Some(voice.into()));
        let mut scene = sketch.tough().no_grenades().without("marksman").start();
        let ticks = |scene: &Scene, wanted: fn(&Event) -> bool| scene.when(wanted).unwrap();
        scene.wait(20);
        let first_words = scene.log.iter().find_map(|(_, it)| {
            if let Event::Say { line, .. } = it {
                Some(line.clone())
            } else {
                None
            }
        });
        (
            ticks(&scene, |it| matches!(it, Event::Aim { .. })),
            first_words.unwrap(),
        )
    };
    let (bold, lazy) = (play("bold"), play("lazy"));
    assert!(bold.0 < lazy.0, "the lazy guard is slower to react");
    assert_ne!(bold.1, lazy.1);
}

#[test]
fn a_call_out_is_true_to_the_deed() {
    type Deed = fn(&Event) -> bool;
    let (mut checked, deeds): (_, [(&str, Deed); 3]) = (
        0,
        [
            ("frag", |it| {
                matches!(it, Event::WindUp { ability, .. } if *ability == "frag" || *ability == "impact")
                    || matches!(it, Event::Cease { spoiled: true, .. })
            }),
            ("reloading", |it| {
                matches!(it, Event::Work { .. } | Event::Load { .. })
            }),
            ("patching", |it| matches!(it, Event::Heal { .. })),
        ],
    );
    for seed in 0..16 {
        let mut game = generated(Mode::Skirmish, seed);
        while game.winner().is_none() {
            let events = game.step();
            for (said, done) in deeds {
                for speaker in events
                    .iter()
                    .filter(|it| matches!(it, Event::Say { topic, .. } if &**topic == said))
                    .map(Event::unit)
                {
                    assert!(
                        events.iter().any(|it| it.unit() == speaker && done(it)),
                        "{said} on tick {}",
                        game.tick()
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 20);
}

#[test]
fn a_civilian_flees_and_tells_a_guard() {
    let mut scene = mission("@.v.+..........+....g")
        .facing(Facing::East)
        .tough()
        .start();
    scene
        .edit(2, |civilian| civilian.facing = Facing::West)
        .noise(at(0, 0), 12);
    assert!(scene.within(30, |it| it.body(1).alert == Alert::Hostile));
    assert_eq!(
        scene.alerts(1).last(),
        Some(&(Alert::Hostile, Cause::Shout))
    );
    assert!(scene.body(2).at.x > 8);
}

#[test]
fn a_civilian_steps_aside_for_a_guard() {
    let mut scene = mission("@#g..v.....")
        .guards(|it| it.patrol = Some(vec![at(10, 0), at(2, 0)]))
        .start();
    assert!(scene.within(45, |it| it.body(1).at.x >= 9));
}
