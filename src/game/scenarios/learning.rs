//! Counts that steer tactics, and the network.

use super::*;
use crate::ai::squad::learning::{Experience, Situation, Tally};
use crate::game::Timeline;
use crate::game::train::Trainer;

#[test]
fn a_tactic_that_has_worked_is_chosen_and_the_briefing_names_it() {
    for tactic in ["push", "pincer", "hold_exits"] {
        let tally = |name: &str| {
            (
                name.into(),
                if name == tactic {
                    Tally { successes: 90, failures: 10 }
                } else {
                    Tally { successes: 10, failures: 90 }
                },
            )
        };
        let tallies = ["push", "pincer", "hold_exits", "flush", "bound"].map(tally);
        let experience =
            Experience(Situation::ALL.iter().map(|&situation| (situation, tallies.clone().into())).collect());
        assert_eq!(experience.favourite().map(|name| &**name), Some(tactic));
        let mut sketch = mission("@......g .......g .......g").tough();
        (sketch.setup.red, sketch.setup.experience[1]) = (Some("adaptive".into()), experience);
        assert_eq!(sketch.start().wait(12).game.squad(Side::Red).common.plan.tactic.as_deref(), Some(tactic));
    }
}

#[test]
fn rewinding_never_counts_twice() {
    let mut game = generated(Mode::Skirmish, 5);
    game.squad_mut(Side::Red).common.doctrine = "adaptive".into();
    let mut timeline = Timeline::new(game);
    let counts =
        [60, 10, 60].map(|tick| (timeline.seek(tick), timeline.game().squad(Side::Red).common.experience.clone()).1);
    assert!(counts[0] == counts[2] && counts[0] != counts[1]);
}

#[test]
fn even_a_wild_network_cannot_break_a_cap() {
    let mut wild = arena(Recipe::new(Mode::Skirmish), "neural", "neural");
    wild.content = wild.content.altered(|book| {
        assert!(book.learned.network.outputs.contains_key("attacker"));
        book.learned.network.weights_mut().for_each(|weight| *weight = i16::MAX);
    });
    assert_eq!(report(&wild, 10).faults.cap, 0);
}

#[test]
fn training_gives_one_result_from_a_seed_on_any_number_of_threads() {
    let train = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut trainer = Trainer::new(&Content::built_in(), 3);
            trainer.count_prior(1, || {}).unwrap();
            trainer.evolve(2).unwrap();
            trainer.learned
        })
    };
    let learned = train(1);
    assert!(learned == train(2) && !learned.prior.0.is_empty());
    assert!(learned.network.outputs.values().flatten().any(|&weight| weight != 0));
}
