use super::fork::Branch;
use super::*;
use crate::ai::learning::experience::{Experience, Stage};
use crate::ai::learning::network::Network;
use crate::ai::script::{Fact, SideFact};
use crate::game::Game;

fn silent() -> Network {
    layout::zero_network(&Content::built_in().book.playbook)
}

/// A skirmish against `squad`, in which blue has this network.
fn skirmish(blue: &str, network: Network) -> Game {
    let content = Content::built_in().altered(|book| book.learned.network = network);
    let setup = Setup {
        seed: 4,
        blue: Some(blue.into()),
        ..Setup::default()
    };
    let venue = MapSource::Generated(Recipe::new(Mode::Skirmish));
    venue.game(&content, &setup).unwrap()
}

/// Returns a fact reader for a side that knows of `enemies` enemies. All other facts take their usual values.
fn knowing_of(enemies: i32) -> impl Fn(Fact) -> Option<i32> {
    move |fact| (fact == Fact::Side(SideFact::Enemies)).then_some(enemies)
}

/// A fork in which `hold_exits` did this much better than the mean, and `push` as much worse.
fn made_up_fork(stage: Stage, advantage: i32) -> Fork {
    let enemies = i32::from(stage == Stage::InContact);
    let branch = |tactic: &str, advantage| Branch {
        tactic: tactic.into(),
        jolt: Perturbation::default(),
        advantage,
    };
    Fork {
        stage,
        inputs: silent().scaled(knowing_of(enemies)),
        branches: vec![branch("hold_exits", advantage), branch("push", -advantage)],
    }
}

/// Forks in which holding gains five points before contact and loses five in contact, with noise of up to twenty
/// points.
fn forks_in_which_an_ambush_pays() -> Vec<Fork> {
    let mut random = Random::stream(1, "luck", 0);
    let mut forks = Vec::new();
    for _ in 0..600 {
        let luck = random.between(-200, 200);
        forks.push(made_up_fork(Stage::BeforeContact, 50 + luck));
        let luck = random.between(-200, 200);
        forks.push(made_up_fork(Stage::InContact, -50 + luck));
    }
    forks
}

#[test]
fn training_gives_one_result_from_a_seed_on_any_number_of_threads() {
    let train = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(|| {
            let mut trainer = Trainer::new(&Content::built_in(), seed);
            trainer.count_prior(1, || {}).unwrap();
            trainer.improve(3, || {}).unwrap();
            trainer.learned
        })
    };
    let learned = train(3, 1);
    assert_eq!(learned, train(3, 2));
    assert_ne!(learned, train(4, 2));
    assert_eq!(learned.network.flaw(), None);
    assert_eq!(learned.prior.0.len(), OPPONENTS.len());
    assert_ne!(learned.network.tactics, silent().tactics);
    assert_ne!(learned.network.maps, silent().maps);
}

#[test]
fn training_starts_from_the_very_game_that_squad_plays() {
    let checksums = ["squad", LEARNER].map(|blue| {
        let mut game = skirmish(blue, silent());
        fork::play_out(&mut game, Side::Blue);
        game.checksum()
    });
    assert_eq!(checksums[0], checksums[1]);
}

#[test]
fn a_network_that_insists_on_a_tactic_does_so_for_one_stage_only() {
    for stage in [Stage::BeforeContact, Stage::InContact] {
        let mut network = silent();
        layout::insist(&mut network, "hold_exits", stage);
        let mut game = skirmish(LEARNER, network);
        let mut holds = |wanted: Stage| loop {
            assert_eq!(game.winner(), None);
            game.step();
            let plan = &game.side(Side::Blue).knowledge.plan;
            if plan.appraisal.stage() == wanted {
                return plan.tactic.as_deref() == Some("hold_exits");
            }
        };
        assert_eq!(holds(Stage::BeforeContact), stage == Stage::BeforeContact);
        assert_eq!(holds(Stage::InContact), stage == Stage::InContact);
    }
}

#[test]
fn a_fork_tries_each_tactic_that_is_allowed_and_they_turn_out_differently() {
    let decisions = fork::play_out(&mut skirmish(LEARNER, silent()), Side::Blue);
    let opening = decisions
        .into_iter()
        .next()
        .unwrap()
        .fork(Perturbation::default);
    let tried: Vec<&str> = opening.branches.iter().map(|it| &*it.tactic).collect();
    assert_eq!(tried, ["flush", "hold_exits", "pincer", "push"]);
    assert_eq!(opening.stage, Stage::BeforeContact);
    assert!(opening.branches.iter().any(|it| it.advantage > 0));
    assert!(opening.branches.iter().any(|it| it.advantage < 0));
}

#[test]
fn the_fit_finds_which_tactic_pays_when_under_greater_luck() {
    let mut network = silent();
    let mut random = Random::stream(1, "fit", 0);
    fit::fit_tactics(&mut network, &forks_in_which_an_ambush_pays(), &mut random);
    let holding_over_pushing = |enemies| {
        let advice = network.consult(knowing_of(enemies));
        advice.on_tactic("hold_exits").unwrap() - advice.on_tactic("push").unwrap()
    };
    // Ten points are worth 150 of score, and weight decay takes some of that off.
    assert!((40..150).contains(&holding_over_pushing(0)));
    assert!((-150..-40).contains(&holding_over_pushing(1)));
    let untried = network.consult(knowing_of(1)).on_tactic("pincer");
    assert_eq!(untried, Some(0));
}

#[test]
fn the_prior_counts_the_approach_apart_from_the_fight() {
    let mut counts = prior::Counts::default();
    for fork in forks_in_which_an_ambush_pays() {
        counts.add(Habit::Unknown, &fork);
    }
    let prior = counts.tallies();
    let holding = |stage, prior: &Tallies| {
        let bonus = Experience::default().bonus("hold_exits", stage, prior);
        bonus.prior
    };
    assert!(holding(Stage::BeforeContact, &prior) > 40);
    assert!(holding(Stage::InContact, &prior) < -40);
}

#[test]
fn jolts_find_the_one_weight_that_matters() {
    const MATTERS: usize = 7;
    let mut network = silent();
    let mut evidence = Evidence::new(&mut network);
    let mut random = Random::stream(1, "jolts", 0);
    for _ in 0..2000 {
        let jolt = evidence.next_perturbation(&mut random);
        let mut jolted = silent();
        jolt.add_to(&mut jolted);
        let change = *layout::unit_weights(&mut jolted)[MATTERS];
        evidence.add(&Branch {
            tactic: "push".into(),
            jolt,
            advantage: random.between(-200, 200) - i32::from(change),
        });
    }
    evidence.write_to(&mut network);
    let mut weights = layout::unit_weights(&mut network);
    assert!(*weights.remove(MATTERS) < -40);
    let moved = weights.iter().filter(|weight| ***weight != 0).count();
    assert!(moved < weights.len() / 2, "luck moved {moved}");
}
