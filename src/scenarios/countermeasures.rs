//! The guards gather evidence of the crew's methods and buy countermeasures, and each one affects the game.

use super::*;
use crate::ai::learning::countermeasures::{GuardIntel, bought, buy_at_random};
use crate::content::map::solver::{all_crews, can_finish_quietly};
use crate::game::setup::fortified;
use crate::grid::Tile;
use crate::protocol::Refusal;
use crate::rules::{Method, Random};
use std::collections::BTreeSet;

const GUARD: UnitId = UnitId(1);

/// Whether the countermeasure's described effect occurs in a small scenario, played with or without it.
fn promise(measure: &str, with: bool) -> bool {
    let start = |sketch: Sketch| {
        if with {
            sketch.countermeasure(measure)
        } else {
            sketch
        }
        .start()
    };
    let behind = |drawing| start(mission(drawing).facing(Facing::East));
    let patrolled =
        || start(mission("@#..g...g").guards(|it| it.patrol = Some(vec![at(2, 0), at(8, 0)])));
    let responds_with = |kind: &str| {
        let mut sketch = mission(">@$#...........E.... ....................");
        sketch.map.site.response = true;
        let mut scene = start(sketch);
        scene.walk(Dir::East, 1).wait(17);
        scene.guards().iter().any(|it| it.kind == kind)
    };
    let takedown = Action::Takedown(GUARD);
    match measure {
        "helmets" => behind("@g").game.check(FOX, takedown) == Err(Refusal::Helmet),
        "pairs" => patrolled().game.world().unit(GUARD).post.partner.is_some(),
        "roll_calls" => !behind("@g#..g")
            .act(FOX, takedown)
            .wait(8)
            .alerts(2)
            .is_empty(),
        "stimulants" => behind("@g").act(FOX, takedown).wait(6).body(1).standing(),
        "masks" => behind("@..g").game.check(FOX, on_unit("dart", GUARD)) == Err(Refusal::Masked),
        "torches" => start(mission(",@,,,,,g")).body(1).alert == Alert::Suspicious,
        "floodlights" => behind("@,,,,,,,,,,,=,")
            .game
            .world()
            .grid
            .cell(at(11, 0))
            .lit(),
        "dogs" => patrolled().guards().iter().any(|it| it.kind == "hound"),
        "sirens" => behind("@g").act(FOX, takedown).heard(Sound::Scuffle) == Some(30),
        "drills" => behind("@#,,,,,,g").noise(at(4, 0), 6).wait(6).body(1).at == at(8, 0),
        "blast_suits" => {
            start(
                mission("@....g")
                    .facing(Facing::East)
                    .upgrade("short_fuses"),
            )
            .throw("frag", at(5, 0))
            .body(1)
            .health
                == 4
        }
        "shutters" => behind("@V.").tile(at(1, 0)) == Tile::Wall,
        "heavies" => patrolled().guards().iter().any(|it| it.kind == "heavy"),
        "armour" => responds_with("heavy"),
        "heavy_rounds" => {
            let mut scene = start(mission("@.....g").no_grenades().without("marksman"));
            assert!(scene.within(12, |it| it.body(0).health < 6));
            scene.body(0).health == 3
        }
        "shield_wall" => responds_with("shield"),
        _ => panic!("`{measure}` has no scene"),
    }
}

#[test]
fn every_countermeasure_keeps_its_promise_and_without_it_the_rule_stands() {
    let content = with_the_extras();
    let measures = content.book.rules.countermeasures.names();
    assert!(measures.clone().count() >= 8);
    let mut broken: Vec<&str> = measures.map(|name| name.as_str()).collect();
    broken.retain(|measure| promise(measure, false) || !promise(measure, true));
    assert!(broken.is_empty(), "{broken:?}");
}

#[test]
fn a_mask_keeps_off_a_flashbang_and_reinforcements_are_issued_one_too() {
    let mut scene = mission("@....g#.............E")
        .facing(Facing::East)
        .countermeasure("masks")
        .start();
    scene.throw("flash", at(5, 0)).wait(1);
    assert!(!scene.saw(|it| matches!(it, Event::Stun { .. })));

    let mut scene = mission("@#.............E").countermeasure("masks").start();
    assert!(scene.within(1000, |it| !it.guards().is_empty()));
    assert!(scene.guards()[0].statuses.has("mask".into()));
}

#[test]
fn a_mission_leaves_evidence_of_each_method() {
    let mut scene = mission("$@g....g#g #V######## >.########")
        .crew("scout")
        .facing(Facing::East)
        .start();
    scene.act(FOX, Action::Takedown(GUARD));
    scene.walk(Dir::West, 1).walk(Dir::East, 2);
    scene
        .act(FOX, on_unit("dart", UnitId(2)))
        .walk(Dir::West, 1);
    scene.work(FOX, at(1, 1));
    let evidence_log = &scene.game.state.evidence_log;
    let methods = [
        Method::Takedowns,
        Method::Knockouts,
        Method::Climbing,
        Method::Shadows,
        Method::Gunfire,
    ];
    assert_eq!(
        methods.map(|method| evidence_log.count(method)),
        [1, 1, 1, 2, 0]
    );
}

fn purchases(dossier: &GuardIntel, budget: usize, seed: u64) -> Vec<&'static str> {
    let content = Content::built_in();
    let cases = dossier.buy(
        budget,
        &content.book.rules,
        &mut Random::stream(seed, "test", 0),
    );
    bought(&cases).into_iter().map(|it| it.as_str()).collect()
}

fn is_against(measure: &str, method: Method) -> bool {
    Content::built_in().book.rules.countermeasures[measure.into()]
        .against
        .contains_key(&method)
}

#[test]
fn they_buy_against_a_habit_and_let_go_of_one_that_has_been_dropped() {
    for seed in 0..20 {
        let mut dossier = GuardIntel::default();
        dossier.add(&[(Method::Takedowns, 6)].into(), &[], false);
        assert!(
            purchases(&dossier, 2, seed)
                .iter()
                .all(|it| is_against(it, Method::Takedowns))
        );
        dossier.add(&[(Method::Gunfire, 30)].into(), &[], false);
        assert!(
            purchases(&dossier, 2, seed)
                .iter()
                .all(|it| is_against(it, Method::Gunfire))
        );
    }
}

#[test]
fn among_equal_cases_they_keep_what_has_worked_and_with_no_habit_they_buy_nothing() {
    let mut dossier = GuardIntel::default();
    assert!(purchases(&dossier, 2, 0).is_empty());
    for _ in 0..3 {
        dossier.add(&[].into(), &["armour".into()], true);
        dossier.add(&[].into(), &["shield_wall".into()], false);
    }
    dossier.add(&[(Method::Gunfire, 30)].into(), &[], false);
    let picks: Vec<&str> = (0..60)
        .flat_map(|seed| purchases(&dossier, 1, seed))
        .collect();
    assert!(picks.iter().filter(|&&it| it == "armour").count() >= 40);
    assert!(!picks.contains(&"shield_wall"));
}

#[test]
fn with_no_learning_they_spend_the_same_budget_on_anything() {
    let content = Content::built_in();
    let rules = &content.book.rules;
    let mut all = BTreeSet::new();
    for seed in 0..40 {
        let measures = bought(&buy_at_random(
            3,
            rules,
            &mut Random::stream(seed, "test", 0),
        ));
        assert_eq!(measures.len(), 3);
        all.extend(measures);
    }
    assert_eq!(all.len(), rules.countermeasures.names().count());
}

#[test]
fn no_countermeasure_closes_a_site_to_any_crew_or_puts_two_on_a_tile() {
    let content = Content::built_in();
    let rules = &content.book.rules;
    let everything: Vec<_> = rules.countermeasures.names().collect();
    for seed in 0..30 {
        let recipe = Recipe {
            finale: seed % 3 == 0,
            ..Recipe::new(Mode::Mission)
        };
        let map = fortified(
            &recipe.generate(seed, &content).unwrap(),
            &everything,
            rules,
            seed,
        );
        for crew in all_crews(rules) {
            assert!(can_finish_quietly(&map, &crew, rules), "{seed}");
        }
        let tiles: BTreeSet<Pos> = map.units.iter().map(|it| it.at).collect();
        assert_eq!(tiles.len(), map.units.len(), "{seed}");
    }
}
