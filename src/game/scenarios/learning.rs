//! Counts that steer tactics, and the network.

use super::*;
use crate::ai::squad::habits::{Habit, Move, Moves};
use crate::ai::squad::learning::{Experience, Tallies, Tally};
use crate::game::Timeline;
use crate::game::run::Run;
use crate::game::train::Trainer;

#[test]
fn a_tactic_that_has_worked_is_chosen_and_the_briefing_names_it_with_the_habit() {
    for (tactic, words) in [("push", "straight at you"), ("pincer", "both sides"), ("hold_exits", "on the doors")] {
        let tally = |name: &str| {
            let successes = if name == tactic { 900 } else { 100 };
            (name.into(), Tally { successes, failures: 1000 - successes })
        };
        let tallies = ["push", "pincer", "hold_exits", "flush", "bound"].map(tally);
        let experience = Experience {
            moves: Moves([(Move::Stayed, 50)].into()),
            tallies: Tallies([(Habit::Camping, tallies.into())].into()),
        };
        let mut sketch = mission("@......g .......g .......g").tough();
        let run = Run { experience, ..Run::new(0, Default::default(), &sketch.content.book.rules) };
        let briefing = run.intelligence(&sketch.content).unwrap();
        assert!(briefing.contains("expect you to hold doorways") && briefing.contains(words), "{briefing}");
        (sketch.setup.red, sketch.setup.experience[1]) = (Some("adaptive".into()), run.experience);
        assert_eq!(sketch.start().wait(12).game.squad(Side::Red).common.plan.tactic.as_deref(), Some(tactic));
    }
}

#[test]
fn each_fixed_habit_is_mostly_read_rightly_within_three_games() {
    let read = [("camper", Habit::Camping), ("rusher", Habit::Rushing), ("outflanker", Habit::Flanking)].map(
        |(red, habit)| {
            let bouts =
                Arena { series: 3, ..arena(Recipe::new(Mode::Skirmish), "adaptive", red) }.play(120, || {}).unwrap();
            bouts.chunks(3).filter(|series| series[2].experience[0].moves.habit() == habit).count()
        },
    );
    println!("of 40 series, camping, rushing and flanking were read in {read:?}");
    assert!(read.iter().all(|&count| count > 20), "{read:?}");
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
