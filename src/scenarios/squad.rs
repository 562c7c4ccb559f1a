//! The controller and the team's tactics.

use super::*;
use crate::ai::knowledge::{Contact, SideView, TeamIntents};
use crate::ai::script::Posture;
use crate::ai::unit::reasoning::{UnitContext, crossfire};
use crate::protocol::Sighting;

/// One tough operative in the middle of a lit field, ringed by guards who all know of him.
pub(super) fn surrounded(guards: usize) -> Sketch {
    let ring: Vec<Pos> = at(9, 9)
        .square(7)
        .filter(|it| it.within(at(9, 9), 7) && !it.within(at(9, 9), 3))
        .collect();
    let places: Vec<Pos> = (0..guards)
        .map(|index| ring[index * ring.len() / guards])
        .collect();
    let glyph = |here: Pos| {
        if here == at(9, 9) {
            '@'
        } else if places.contains(&here) {
            'g'
        } else {
            '.'
        }
    };
    let rows: Vec<String> = (0..19)
        .map(|y| (0..19).map(|x| glyph(at(x, y))).collect())
        .collect();
    mission(&rows.join(" "))
        .guards(|it| it.facing = Facing::toward(it.at, at(9, 9)))
        .tough()
        .no_grenades()
}

#[test]
fn units_start_with_no_role_and_a_fight_gives_each_exactly_one_stance_at_any_size() {
    for size in [3, 12, 100] {
        let mut scene = surrounded(size).tactic("hold_exits").start();
        assert!(scene.holders("fighter").is_empty());
        scene.wait(12);
        let [fighters, marksmen, healers] =
            ["fighter", "marksman", "healer"].map(|role| scene.holders(role).len());
        assert_eq!(fighters + marksmen + healers, size);
        assert!(marksmen >= 1 && fighters >= 1);
        assert!(
            scene
                .guards()
                .iter()
                .any(|it| scene.game.world().unit(it.id).roles.len() > 1),
            "a permit stacks on a stance"
        );
    }
}

#[test]
fn when_the_marksman_falls_a_fighter_takes_his_place() {
    let mut scene = surrounded(5).no_medkits().tactic("hold_exits").start();
    let (fighters, marksmen) = (scene.wait(14).holders("fighter"), scene.holders("marksman"));
    scene.game.give(Input::Remove(UnitId(marksmen[0])));
    assert!(scene.within(12, |it| {
        it.holders("marksman")
            .iter()
            .any(|id| fighters.contains(id))
    }));
}

#[test]
fn roles_do_not_flap() {
    let mut scene = surrounded(12).tactic("push").start();
    scene.wait(15).log.clear();
    let changes =
        scene.wait(20).log.iter().filter(
            |(_, it)| matches!(it, Event::RoleGranted { role, .. } if &**role != "attacker"),
        );
    assert!(changes.count() <= 4);
}

#[test]
fn a_silent_takedown_alerts_nobody() {
    let mut scene = mission("@g...#..g").facing(Facing::East).start();
    assert_eq!(
        scene
            .act(FOX, Action::Takedown(UnitId(1)))
            .wait(20)
            .alerts(2),
        []
    );
}

#[test]
fn the_posture_follows_the_fight() {
    let mut scene = mission("@......g .......g .......g ######## ........")
        .no_grenades()
        .start();
    let posture = |scene: &Scene| scene.game.side(Side::Red).knowledge.plan.posture;
    assert_eq!(posture(&scene), Posture::Guard);
    assert!(scene.within(8, |it| posture(it) == Posture::Attack));
    scene.edit(0, |fox| fox.at = at(0, 4));
    assert!(scene.within(20, |it| posture(it) == Posture::Search));
    assert!(scene.within(120, |it| posture(it) == Posture::Guard));
}

#[test]
fn a_pincer_comes_round_the_cover() {
    let field = "............. ............. ....=......g. ...@=......gg ....=......g. ............. .............";
    let mut scene = mission(field)
        .tough()
        .no_grenades()
        .no_medkits()
        .tactic("pincer")
        .start();
    scene.noise(at(5, 3), 18);
    let flanked = |it: &Scene| it.guards().iter().any(|guard| guard.at.x <= 4);
    assert!(scene.within(30, flanked));
    assert!(scene.saw(|it| matches!(it, Event::RoleGranted { role, .. } if &**role == "flanker")));
}

/// There are more guards than firing positions, so some are free to be lookouts.
const ROOM: &str = "
    ...............
    ..#######....g.
    ..#.....#....g.
    ..+....@'....gg
    ..#.....#....g.
    ..#######....g.
    ...............";

#[test]
fn holding_the_exits_puts_a_lookout_on_the_back_door() {
    let mut scene = mission(ROOM)
        .tough()
        .no_grenades()
        .tactic("hold_exits")
        .start();
    assert!(scene.within(40, |it| it.guards().iter().any(|guard| guard.at.x <= 1)));
    assert!(scene.saw(|it| matches!(it, Event::RoleGranted { role, .. } if &**role == "lookout")));
}

#[test]
fn only_a_grenadier_throws_and_he_uses_all_three_kinds() {
    let mut thrown = std::collections::BTreeSet::new();
    for seed in 0..8 {
        let mut game = generated(Mode::Skirmish, seed);
        while game.winner().is_none() {
            let mut holders: Vec<UnitId> = game
                .units()
                .map(|it| it.id)
                .filter(|&id| game.world().unit(id).roles.contains(&"grenadier".into()))
                .collect();
            for event in game.step() {
                match event {
                    Event::RoleGranted { unit, role, .. } if &*role == "grenadier" => {
                        holders.push(unit)
                    }
                    Event::RoleReleased { unit, role, .. } if &*role == "grenadier" => {
                        holders.retain(|&it| it != unit)
                    }
                    Event::Throw {
                        unit,
                        ability: item,
                        ..
                    } => {
                        assert!((thrown.insert(item), holders.contains(&unit)).1)
                    }
                    _ => {}
                }
            }
        }
    }
    assert_eq!(Vec::from_iter(thrown), ["fire", "flash", "impact"]);
}

#[test]
fn generated_skirmishes_all_differ_and_keep_to_the_cap() {
    let skirmish = Recipe::new(Mode::Skirmish);
    for (units, rival) in [(None, "tracker"), (None, "loner"), (Some(9), "tracker")] {
        let report = report(&arena(Recipe { units, ..skirmish }, "squad", rival), 10);
        assert_eq!((report.faults.cap, report.distinct), (0, 10));
    }
}

#[test]
fn a_shot_is_sure_only_when_a_second_gun_covers_the_duck() {
    let sure = |drawing| {
        let scene = mission(drawing).tough().start().wait(1).game.clone();
        let squad = scene.side(Side::Red);
        let side = SideView::new(&squad.knowledge, &scene.content.book);
        let team = TeamIntents::new(squad.minds.iter().map(|mind| &mind.me.body), &side);
        let fox = Contact::new(Sighting::of(scene.world().body(FOX), 100), scene.tick());
        crossfire::sure_damage(UnitContext::new(&squad.minds[0].me, &side, &team), &fox)
    };
    // Fox stands at the corner of an L-shaped corridor. Against one guard, Fox can duck into the other arm.
    assert_eq!(sure("@.....g .###### .###### .###### .######"), 0);
    assert_eq!(sure("@.....g .###### .###### .###### g######"), 2);
}

#[test]
fn a_squad_that_marches_abreast_meets_the_enemy_on_a_wider_front() {
    let breadth = |spacing| {
        let content = Content::built_in().altered(|book| {
            book.change_playbook(|playbook| {
                playbook
                    .tactics
                    .iter_mut()
                    .for_each(|it| it.spacing = spacing)
            })
        });
        let front = |seed| {
            let setup = Setup {
                seed,
                ..Setup::default()
            };
            let mut game = MapSource::Generated(Recipe::new(Mode::Skirmish))
                .game(&content, &setup)
                .unwrap();
            (0..12).for_each(|_| drop(game.step()));
            let rows = || game.world().standing(Side::Red).map(|guard| guard.at.y);
            rows().max().unwrap() - rows().min().unwrap()
        };
        (0..20).map(front).sum::<i32>()
    };
    assert!(
        2 * breadth(6) > 3 * breadth(0),
        "{} against {}",
        breadth(6),
        breadth(0)
    );
}

#[test]
fn a_skirmish_caps_both_sides_at_half_their_number() {
    let scene = skirmish("@@@@@@#.#gggggg").start();
    assert_eq!(scene.game.world().caps, [Some(3); 2]);
}
