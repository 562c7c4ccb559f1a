//! Notebooks: the counters, timers and places that scripts store for a unit or for a side.

use super::*;
use std::fs::File;
use std::io::Write;
use std::path::Path;

const TWO_GUARDS: &str = "
    ##############
    #@#..g....g..#
    ###..........#
    ##############";

fn clerks(tree: &str) -> String {
    format!("role 'clerk' {{ at_ease = true, quota = 9, tree = {tree} }}")
}

fn playing(tree: &str) -> Scene {
    mission(TWO_GUARDS)
        .modded(&[("clerk.lua", &clerks(tree))])
        .start()
}

fn own(scene: &Scene, unit: u32, name: &str) -> i32 {
    scene.mind(unit).me.notebook.counter(name.into())
}

fn shared(scene: &Scene, name: &str) -> i32 {
    scene
        .game
        .side(Side::Red)
        .knowledge
        .board
        .notebook
        .counter(name.into())
}

const COUNTING: &str = "sequence { add(me.counter 'x', 1), add(side.counter 'x', 1) }";

#[test]
fn each_unit_has_its_own_counter_and_all_share_the_sides() {
    let mut scene = playing(COUNTING);
    scene.wait(5);
    assert_eq!(
        [
            own(&scene, 1, "x"),
            own(&scene, 2, "x"),
            shared(&scene, "x")
        ],
        [5, 5, 10]
    );
}

#[test]
fn a_timer_runs_down_and_a_cooldown_spaces_out_writing() {
    let mut scene = playing(
        "sequence {
            first { when('running', me.timer 't', set(me.counter 'left', me.timer 't')),
                    sequence { add(me.counter 'laps', 1), start(me.timer 't', 4) } },
            cooldown(5, add(me.counter 'rested', 1)),
        }",
    );
    scene.wait(10);
    assert_eq!(
        ["laps", "left", "rested"].map(|name| own(&scene, 1, name)),
        [3, 3, 2]
    );
}

#[test]
fn a_place_that_one_unit_writes_another_walks_to_until_it_is_forgotten() {
    let mut scene = playing(
        "first {
            when('done', side.counter 'met', forget(side.place 'spot')),
            when('first', no(remembers(side.place 'spot')), remember(side.place 'spot', 'here')),
            when('far', above(side.place 'spot', 2), sequence { add(me.counter 'walked', 1), go_to(side.place 'spot') }),
            when('there', me.counter 'walked', set(side.counter 'met', 1)),
        }",
    );
    assert!(scene.within(20, |scene| shared(scene, "met") == 1));
    assert_eq!(scene.body(2).at.steps_to(scene.body(1).at), 2);
    scene.wait(1);
    assert!(
        scene
            .game
            .side(Side::Red)
            .knowledge
            .board
            .notebook
            .places
            .is_empty()
    );
}

#[test]
fn a_jammed_unit_can_neither_read_nor_write_the_sides_notes() {
    let mut scene =
        playing("sequence { set(me.counter 'read', side.counter 'x'), add(side.counter 'x', 1) }");
    scene.wait(3).throw("jammer", at(1, 1));
    assert!(scene.within(3, |scene| scene.mind(1).me.radio.jammed));
    assert!(own(&scene, 1, "read") > 0);
    let before = shared(&scene, "x");
    scene.wait(4);
    assert!(!scene.mind(2).me.radio.jammed);
    assert_eq!(own(&scene, 1, "read"), 0);
    assert_eq!(shared(&scene, "x"), before + 4, "only the far guard writes");
}

fn mark_as_from_another_ai(path: &Path) {
    let unpacked = flate2::read::GzDecoder::new(File::open(path).unwrap());
    let text = std::io::read_to_string(unpacked).unwrap();
    let (header, body) = text.split_once('\n').unwrap();
    let mut header: serde_json::Value = header.parse().unwrap();
    header["ai"] = (crate::ai::VERSION + 1).into();
    let mut packed = flate2::write::GzEncoder::new(File::create(path).unwrap(), Default::default());
    write!(packed, "{header}\n{body}").unwrap();
}

#[test]
fn notes_are_bounded_and_outlast_a_save_and_a_reload() {
    let tree = "sequence {
        add(me.counter 'x', 100000), add(side.counter 'y', -100000),
        start(me.timer 't', me.counter 'x'), remember(side.place 'p', 'here') }";
    let mut scene = playing(tree);
    scene.wait(15);
    assert_eq!(
        [own(&scene, 1, "x"), shared(&scene, "y")],
        [1_000_000, -1_000_000]
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.save");
    scene.game.save(&path).unwrap();
    let loaded = Game::load(&path).unwrap();
    assert_eq!(loaded.state, scene.game.state);

    mark_as_from_another_ai(&path);
    let loaded = Game::load(&path).unwrap();
    assert_ne!(
        loaded.state, scene.game.state,
        "the work in progress is dropped"
    );
    let notebooks = |game: &Game| {
        let red = game.side(Side::Red);
        [
            red.knowledge.board.notebook.clone(),
            red.minds[0].me.notebook.clone(),
        ]
    };
    assert_eq!(notebooks(&loaded), notebooks(&scene.game));

    scene
        .game
        .give(Input::Scripts(sources(&[("clerk.lua", &clerks(COUNTING))])));
    assert_eq!(shared(scene.wait(1), "x"), 2, "the new script runs");
    assert_eq!(shared(&scene, "y"), -1_000_000);
}

#[test]
fn a_misused_word_is_refused_with_its_line() {
    for (tree, cause) in [
        (
            "when('w', me.counter 'cuont', add(me.counter 'count', 1))",
            "is never written",
        ),
        (
            "when('w', side.timer 't', start(me.timer 't', 1))",
            "is never written",
        ),
        ("forget(me.place 'p')", "is never written"),
        ("add(me.health, 1)", "takes a counter"),
        ("start(me.counter 'x', 1)", "takes a timer"),
        ("go_to(me.counter 'x')", "expected a place"),
        ("when('w', is_kind 'gaurd', watch())", "guard"),
        ("when('w', has_status 'wet', watch())", "status"),
        (
            "watch(), formation = { leader = 1, slots = { { 0, 0 } } }",
            "from 1 to 6 tiles",
        ),
        (
            "watch(), formation = { leader = 1, slots = { { 1 } } }",
            "each slot is",
        ),
        ("watch(), formation = { slots = {} }", "leader"),
    ] {
        let text = format!("\n{}", clerks(tree));
        let error = Content::from_sources(&sources(&[("bad.lua", &text)]))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("bad.lua:2") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn an_older_mod_may_use_the_new_words_as_its_own_names() {
    let script = "
        set, add, start, holders = 'squad', 1, watch(), 2
        function remember(x) return x end
        role 'old' { set = set, quota = add + holders, tree = remember(start) }";
    let content = Content::from_sources(&sources(&[("old.lua", script)])).unwrap();
    let role = content.book.playbook.roles.last().unwrap();
    assert_eq!(role.quota, crate::ai::script::Expr::Number(3));
}
