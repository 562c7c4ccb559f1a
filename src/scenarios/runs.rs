//! State that persists between the missions of a run: the crew, captives, loot and heat.

use super::*;
use crate::game::run::{Job, MISSIONS, Run, ShopItem, Stage, daily_setup};
use crate::game::setup::Veteran;
use crate::protocol::{Condition, Objective, Winner};
use crate::rules::{Difficulty, Rules, Trait};
use crate::storage::files::{Format, Saved};
use rayon::prelude::*;

fn fresh_run(seed: u64, rules: &Rules) -> Run {
    Run::new(
        &Setup {
            seed,
            ..Setup::default()
        },
        rules,
    )
    .unwrap()
}

fn crew_at(drawing: &str) -> Scene {
    mission(drawing).crew("scout,hacker,bruiser").start()
}

fn run_after(scene: &Scene) -> Run {
    let mut run = fresh_run(1, scene.game.rules());
    run.debrief(&scene.game);
    run
}

fn names(run: &Run) -> Vec<&str> {
    run.squad.iter().map(|it| &*it.name).collect()
}

/// Fox and Moth escape with the objective, but Wren is too far from the exit.
fn job_that_loses_wren() -> Scene {
    lose_wren(crew_at(">$@@............@"))
}

fn lose_wren(mut scene: Scene) -> Scene {
    scene
        .edit(0, |fox| (fox.health, fox.spare) = (1, 1))
        .walk(Dir::West, 2);
    scene
}

#[test]
fn wounds_partly_heal_ammunition_carries_over_and_whoever_is_left_behind_is_captured() {
    // The operatives of a sketch have only 6 health, so the usual recovery would heal any wound.
    let mut sketch = mission(">$@@............@").crew("scout,hacker,bruiser");
    sketch.content = sketch
        .content
        .altered(|book| book.rules.numbers.run.recovery = 4);
    let scene = lose_wren(sketch.start());
    let content = &scene.game.content;
    let mut run = run_after(&scene);
    assert_eq!(&*run.captives[0].name, "Wren");
    let offer = run.offers(content).unwrap().remove(0);
    let next = run
        .start_mission(&offer, content, &Setup::default())
        .unwrap();
    let crew = next.world().standing(Side::Blue);
    let crew: Vec<_> = crew.map(|it| (it.health, it.rounds + it.spare)).collect();
    assert_eq!(crew, [(5, 7), (6, 18)]);
}

#[test]
fn a_recruit_fills_the_gap_until_the_captive_is_rescued() {
    let scene = job_that_loses_wren();
    let (content, rules) = (&scene.game.content, scene.game.rules());
    let mut run = run_after(&scene);
    run.loot = 2 * rules.numbers.prices.recruit;
    let recruits: Vec<ShopItem> = run
        .wares(rules)
        .into_iter()
        .filter(|it| matches!(it, ShopItem::Recruit(_)))
        .collect();
    assert!(run.buy(recruits[0], rules));
    assert!(!run.buy(recruits[1], rules), "the crew is full");
    assert_eq!(run.squad.len(), 3);

    let rescue = run.offers(content).unwrap().pop().unwrap();
    assert_eq!(rescue.job.rescues.as_deref(), Some("Wren"));
    let mut sketch = mission(">$@@@");
    sketch.map.objective = Objective::Rescue;
    sketch.map.site.prisoner = rescue.site(&[], rules).site.prisoner;
    sketch.setup.veterans = Some(run.squad.clone());
    let mut scene = sketch.start();
    scene.walk(Dir::West, 1);
    assert_eq!(&*scene.game.world().unit(UnitId(3)).name, "Wren");
    scene.within(3, |it| it.game.winner().is_some());
    if scene.game.winner().is_none() {
        scene.walk(Dir::West, 1);
    }
    run.job = Some(rescue.job);
    run.debrief(&scene.game);
    assert_eq!(names(&run), ["Fox", "Moth", "Wren"]);
    assert!(run.captives.is_empty());
}

#[test]
fn a_job_that_is_called_off_keeps_the_crew_and_the_loot_and_costs_the_pay_and_brings_more_guards() {
    let mut scene = crew_at("@>%@@#$");
    scene.act(FOX, Action::Step(Dir::East));
    assert_eq!(
        scene.game.winner(),
        None,
        "an exit is nothing until the job is off"
    );
    scene.walk(Dir::East, 1).game.give(Input::Abort(Some(FOX)));
    scene.walk(Dir::West, 1);
    assert_eq!(scene.game.winner(), Some(Winner::Red));

    let (content, rules) = (&scene.game.content, scene.game.rules());
    let mut run = run_after(&scene);
    assert_eq!(
        (run.stage, run.squad.len(), run.heat),
        (Stage::Upgrade, 3, 1)
    );
    assert_eq!(run.loot, rules.numbers.run.starting_loot + 1);
    assert!(!run.has_a_free_pick());

    let guards = |run: &Run| -> usize {
        run.offers(content)
            .unwrap()
            .iter()
            .map(|it| it.site(&[], rules).units.len())
            .sum()
    };
    let more_guards = [0, 1, 2, 4].map(|heat| {
        let mut hotter = run.clone();
        hotter.heat = heat;
        hotter.guards_for_heat(rules)
    });
    assert_eq!(more_guards, [0, 10, 30, 100]);
    (run.loot, run.heat) = (rules.numbers.prices.bribe, 3);
    let in_the_heat = guards(&run);
    assert!(run.buy(ShopItem::Bribe, rules));
    assert!(guards(&run) < in_the_heat);
}

#[test]
fn only_the_one_who_leads_a_retreat_ends_it_and_the_ai_finds_its_way_out() {
    let mut scene = crew_at(">@.....@@#$");
    scene.game.give(Input::Abort(Some(UnitId(1))));
    assert_eq!(scene.walk(Dir::West, 1).game.winner(), None);
    scene.puppets = false;
    assert!(scene.within(30, |it| it.game.winner().is_some()));
    assert_eq!(run_after(&scene).squad.len(), 3);
}

#[test]
fn a_rescue_costs_the_place_of_a_recruit_and_never_of_one_who_was_rescued_before() {
    let mut sketch = mission(">$@@@").crew("scout,medic,hacker");
    sketch.setup.veterans =
        Veteran::crew(sketch.setup.crew.as_deref(), &sketch.content.book.rules).ok();
    let crew = sketch.setup.veterans.clone().unwrap();
    let mut scene = sketch.start();
    scene.walk(Dir::West, 2);
    let mut run = fresh_run(1, scene.game.rules());
    run.captives = vec![run.squad[2].clone()];
    run.debriefs.push(Default::default());
    run.debriefs[0].hired = vec![crew[1].name.clone()];
    run.squad = crew.clone();
    run.job = Some(Job {
        pay: 0,
        rescues: Some("Wren".into()),
    });
    run.debrief(&scene.game);
    assert_eq!(names(&run), ["Fox", "Moth", "Wren"]);
    assert_eq!(run.debriefs[1].dismissed.as_ref(), Some(&crew[1].name));
}

#[test]
fn what_an_upgrade_issues_comes_on_top_of_what_was_bought_and_cannot_be_hoarded() {
    let content = Content::built_in();
    let mut run = fresh_run(1, &content.book.rules);
    run.upgrades.insert("smoke_belt".into());
    run.squad[0].pouch.set("smoke".into(), 2);
    for _ in 0..2 {
        let mut sketch = mission(">$@@@").upgrade("smoke_belt");
        sketch.setup.veterans = Some(run.squad.clone());
        let mut scene = sketch.start();
        assert_eq!(scene.body(0).pouch.get("smoke".into()), 4);
        run.debrief(&scene.walk(Dir::West, 2).game);
        assert_eq!(run.squad[0].pouch.get("smoke".into()), 2);
    }
}

#[test]
fn a_captive_has_only_what_she_was_carrying_when_she_was_left() {
    let mut scene = crew_at(">$@@............@");
    scene.edit(2, |wren| wren.spare = 0).walk(Dir::West, 2);
    assert_eq!(run_after(&scene).captives[0].rounds, 6);
}

#[test]
fn a_prisoner_who_sleeps_is_not_dead() {
    let mut sketch = mission(">..$@");
    sketch.map.objective = Objective::Rescue;
    let mut scene = sketch.start();
    scene.walk(Dir::West, 1);
    scene.edit(1, |prisoner| prisoner.condition = Condition::Asleep(20));
    assert_eq!(scene.wait(1).game.winner(), None);
    scene.edit(1, |prisoner| prisoner.condition = Condition::Dead);
    assert_eq!(scene.wait(1).game.winner(), Some(Winner::Red));
}

#[test]
fn a_captive_who_was_killed_is_not_for_hire() {
    let scene = job_that_loses_wren();
    for seed in 0..20 {
        let mut run = run_after(&scene);
        run.seed = seed;
        run.debriefs[0].killed = run.captives.pop().map(|it| it.name);
        let wares = run.wares(scene.game.rules());
        assert!(wares.iter().any(|it| matches!(it, ShopItem::Recruit(_))));
        assert!(!wares.contains(&ShopItem::Recruit("bruiser".into())));
    }
}

#[test]
fn a_run_that_starts_with_free_kit_is_practice() {
    let content = Content::built_in();
    let setup = Setup {
        weapon: Some("magnum".into()),
        ..Setup::default()
    };
    assert!(Run::new(&setup, &content.book.rules).unwrap().practice);
    assert!(!fresh_run(1, &content.book.rules).practice);
}

#[test]
fn the_hottest_last_job_can_be_laid_out_even_if_a_mod_has_its_own_commander() {
    let content = Content::built_in().altered(|book| {
        let commander = book.rules.kinds.get_mut("commander".into()).unwrap();
        commander.traits = Default::default();
    });
    for seed in 0..4 {
        let mut run = fresh_run(seed, &content.book.rules);
        run.debriefs = vec![Default::default(); MISSIONS - 1];
        (run.difficulty, run.heat) = (Difficulty::Hard, 4);
        assert_eq!(run.offers(&content).unwrap().len(), 2);
    }
}

#[test]
fn the_run_ends_when_the_crew_is_gone_or_too_many_missions_or_the_last_job_fails() {
    let mut scene = mission("@..gg").crew("scout").start();
    assert!(scene.within(60, |it| it.game.winner().is_some()));
    assert_eq!(run_after(&scene).stage, Stage::Lost);

    let mut scene = crew_at(">@@@#$");
    scene.game.give(Input::Abort(Some(FOX)));
    scene.walk(Dir::West, 1);
    let mut run = fresh_run(1, scene.game.rules());
    for _ in 0..=scene.game.rules().numbers.run.most_failures {
        assert!(!run.is_over());
        run.debrief(&scene.game);
    }
    assert_eq!((run.stage, run.score()), (Stage::Lost, 0));

    let mut run = fresh_run(1, scene.game.rules());
    run.debriefs = vec![Default::default(); MISSIONS - 1];
    run.debrief(&scene.game);
    assert_eq!(run.stage, Stage::Lost);
}

#[test]
fn the_first_upgrade_is_free_and_the_shelf_is_not_restocked() {
    let content = Content::built_in();
    let rules = &content.book.rules;
    let mut run = fresh_run(4, rules);
    run.loot = rules.numbers.prices.upgrade;
    let wares = run.wares(rules);
    assert!(run.buy(wares[0], rules) && !run.buy(wares[0], rules));
    assert!(run.buy(wares[1], rules) && !run.buy(wares[2], rules));
    assert_eq!((run.loot, run.upgrades.len()), (0, 2));
    assert_eq!(run.wares(rules), wares);
}

#[test]
fn the_finale_has_two_squads_and_the_commander_raises_the_cap() {
    let content = Content::built_in();
    let rules = &content.book.rules;
    let mut run = fresh_run(2, rules);
    run.debriefs = vec![Default::default(); MISSIONS - 1];
    for offer in run.offers(&content).unwrap() {
        let game = run
            .clone()
            .start_mission(&offer, &content, &Setup::default())
            .unwrap();
        let units = &game.world().units;
        let is_the_commander =
            |unit: &&crate::world::Unit| rules.kind(unit.body.kind).is(Trait::Rallies);
        assert!(
            units
                .iter()
                .find(is_the_commander)
                .unwrap()
                .post
                .squad
                .is_some()
        );
        let squads: std::collections::BTreeSet<_> =
            units.iter().filter_map(|it| it.post.squad).collect();
        assert_eq!(squads.len(), 2);
        assert_eq!(game.world().sites().count(), 1);
    }

    let mut fight = mission("@...O").tough().start();
    assert!(fight.within(10, |it| it.game.world().cap(Side::Red) == Some(3)));

    let mut sketch = mission(">$@O")
        .crew("bruiser")
        .facing(Facing::East)
        .guards(|it| it.target = true);
    sketch.map.objective = Objective::Eliminate;
    let mut scene = sketch.start();
    assert_eq!(scene.walk(Dir::West, 2).game.winner(), None);
    scene
        .walk(Dir::East, 2)
        .act(FOX, Action::Takedown(UnitId(1)));
    assert_eq!(
        scene.walk(Dir::East, 1).walk(Dir::West, 3).game.winner(),
        Some(Winner::Blue)
    );
}

#[test]
fn the_ai_plays_whole_runs_and_each_is_saved_whole() {
    let content = Content::built_in();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.save");
    let played = (0..8u64).into_par_iter().map(|seed| {
        let mut run = fresh_run(seed, &content.book.rules);
        run.play_out(&content, &Setup::default(), &[]).unwrap();
        run
    });
    for run in played.collect::<Vec<_>>() {
        assert!(run.is_over());
        let saved = Saved {
            branches: Default::default(),
            content: content.clone(),
            timeline: None,
            run: Some(run),
        };
        saved.write(&path, Format::Save).unwrap();
        assert_eq!(Saved::read(&path).unwrap().run, saved.run);
    }
}

#[test]
fn a_run_that_release_1_saved_goes_on_to_its_end() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples");
    for name in ["v1-run.save", "v1-run-between.save"] {
        let saved = Saved::read(&examples.join(name)).unwrap();
        let mut run = saved.run.unwrap();
        let played = run.debriefs.len();
        if let Some(timeline) = saved.timeline.filter(|_| run.stage == Stage::Mission) {
            let mut game = timeline.game().clone();
            game.give(Input::Steer(None));
            while game.winner().is_none() {
                game.step();
            }
            run.debrief(&game);
        }
        run.play_out(&saved.content, &Setup::default(), &[])
            .unwrap();
        assert!(run.is_over() && run.debriefs.len() > played, "{name}");
    }
}

#[test]
fn each_day_has_its_own_seed_and_crew() {
    let content = Content::built_in();
    let on = |day| {
        daily_setup(
            time::Date::from_calendar_date(2027, time::Month::March, day).unwrap(),
            &content.book.rules,
        )
    };
    assert_eq!(on(9).seed, 20270309);
    assert_eq!(on(9).crew, on(9).crew);
    assert!((10..15).any(|day| on(day).crew != on(9).crew));
}
