//! Lessons and challenges, from the title screen.

use super::{Rig, key};
use crate::content::{Content, Map};
use crate::ui::Start;
use crate::ui::exercise::Course;
use crate::ui::keys::Act;
use std::path::Path;

/// Returns the recorded keys that complete a lesson.
fn keys_of(lesson: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(root.join(format!("maps/lessons/{lesson}.keys"))).unwrap()
}

fn opened(course: Course, index: usize) -> Rig {
    let list = match course {
        Course::Lessons => "3",
        Course::Challenges => "4 1",
    };
    let mut rig = Rig::new(Start::Title);
    rig.press(&format!("{list} {}", (index + 1) % 10));
    rig
}

#[test]
fn a_newcomer_is_led_through_every_lesson_and_it_is_remembered() {
    let mut rig = Rig::new(Start::Title);
    rig.press("enter").shows("0 of 9 done").press("enter");
    for (index, name) in Course::Lessons.names().into_iter().enumerate() {
        rig.shows(&format!("Lesson {} of 9, step 1", index + 1))
            .press(&keys_of(name))
            .shows("Done.")
            .press("enter");
    }
    rig.shows("9 of 9 done");
    assert!(rig.app.cx.store.saves().is_empty());
    let text = rig.relaunched(Start::Title).press("3").text();
    assert_eq!(text.matches("✓ done").count(), 9, "{text}");
}

#[test]
fn no_lesson_is_passed_by_heading_for_the_exit() {
    for place in Course::Lessons.places() {
        let mut rig = opened(place.course, place.index);
        for _ in 0..30 {
            if !rig.text().contains("Failed.") {
                rig.press("> >").lacks("Done.");
            }
        }
    }
}

#[test]
fn no_lesson_is_passed_by_waiting_and_enter() {
    for place in Course::Lessons.places() {
        // The last lesson's fight starts only when the papers are taken.
        for opening in ["", "d d d", "d d d a a a"] {
            let mut rig = opened(place.course, place.index);
            rig.press(opening);
            for key in [".", "enter"]
                .into_iter()
                .chain(["enter"; 2])
                .cycle()
                .take(200)
            {
                if !rig.text().contains("Failed.") {
                    rig.press(key).lacks("Done.");
                }
            }
        }
    }
}

#[test]
fn leaving_with_a_step_undone_fails_and_says_so() {
    opened(Course::Lessons, 2)
        .press("d d d d d d d d > > >")
        .shows("Failed. You left with a step still to do.");
}

#[test]
fn every_step_and_hint_fits_the_banner_whole() {
    for place in [Course::Lessons.places(), Course::Challenges.places()].concat() {
        let mut map = place.map();
        let exercise = map.exercise.clone().unwrap();
        for step in &exercise.steps {
            map.exercise.as_mut().unwrap().steps = vec![step.clone()];
            let mut rig = Rig::on(map.clone(), Start::Play);
            let text = rig.press("T").text();
            assert!(!text.replace("{}", "").contains('{'), "{text}");
            for text in [&step.say].into_iter().chain(&exercise.hint) {
                let ending = text.rsplit([' ', '}']).next().unwrap();
                rig.shows(&format!("{ending} "));
            }
        }
    }
}

#[test]
fn failing_names_the_cause_and_one_key_tries_again() {
    opened(Course::Lessons, 4)
        .press("d d d d enter")
        .shows("Failed. Fox set off a beam.")
        .press("enter")
        .shows("t0 ")
        .press("d d")
        .shows("t2 ")
        .press("R")
        .shows("t0 ");
}

#[test]
fn a_hint_is_hidden_until_asked_for_and_then_outlasts_a_retry() {
    opened(Course::Challenges, 1)
        .lacks("two ticks")
        .press("T")
        .shows("two ticks")
        .press("R")
        .shows("two ticks")
        .press("i")
        .shows("yours to play")
        .shows("t0 ");
}

#[test]
fn a_lesson_names_the_players_own_keys() {
    let mut rig = opened(Course::Lessons, 1);
    rig.shows("[p]");
    let keys = &mut rig.app.cx.settings.keys;
    keys.0.insert(Act::Pebble, vec![key("P")]);
    rig.shows("[P]");
}

#[test]
fn the_list_keeps_the_best_ticks_and_another_copys_progress() {
    let mut rig = Rig::new(Start::Title);
    let path = rig.app.cx.store.progress_path();
    std::fs::write(&path, "version = 1\npassed = { split-the-pair = 44 }").unwrap();
    for ticks in [20, 17, 25] {
        let cx = &mut rig.app.cx;
        cx.note_progress(move |progress| progress.pass("cut-the-call", ticks));
    }
    rig.relaunched(Start::Title)
        .press("4 1")
        .shows("best 44 ticks")
        .shows("best 17 ticks")
        .shows("▸3");
}

#[test]
fn a_damaged_or_newer_progress_file_is_reported_and_left_alone_and_play_goes_on() {
    for (text, cause) in [
        ("version = 1\npased = 3", "`passed`"),
        ("version = 2\nnews = 1", "newer"),
        ("\0\u{1}", "progress.toml"),
    ] {
        let rig = Rig::new(Start::Title);
        let path = rig.app.cx.store.progress_path();
        std::fs::write(&path, text).unwrap();
        let mut rig = rig.relaunched(Start::Title);
        let notice = rig.app.cx.notice.clone().unwrap();
        assert!(
            notice.contains("progress.toml") && notice.contains(cause),
            "{notice}"
        );
        rig.press("3 1").press(&keys_of("cones")).shows("Done.");
        rig.press("q").shows("1 of 9 done");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_mistake_in_an_exercise_is_named_with_its_line() {
    let error = |table: &str| {
        let text = format!("grid = '@.$>'\n[exercise]\n{table}");
        let parsed = Map::parse("own.toml", &text, &Content::built_in());
        parsed.unwrap_err().to_string()
    };
    let step = "step = [{ say = 'Go.', until = 'escaped' }]";
    let crew = "crew = [{ specialist = 'scout' }]";
    for (table, line, cause) in [
        (
            format!("{step}\ncrew = [{{ specialist = 'scuot' }}]"),
            4,
            "`scout`",
        ),
        (format!("{step}\ncrew = []"), 4, "from 1 to 3"),
        (format!("step = []\n{crew}"), 3, "needs a step"),
        (format!("{step}\n{crew}\nnever = ['fond']"), 5, "`found`"),
        (format!("{step}\n{crew}\ngrenades = ['farg']"), 5, "`frag`"),
    ] {
        let error = error(&table);
        assert!(
            error.contains(&format!("own.toml:{line}:")) && error.contains(cause),
            "{error}"
        );
    }
}
