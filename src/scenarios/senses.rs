//! Sight, hearing, radio, memory, the blackboard and the belief map.

use super::*;
use Alert::*;

fn noticed(drawing: &str, facing: Facing) -> bool {
    mission(drawing)
        .facing(facing)
        .start()
        .wait(4)
        .body(1)
        .alert
        != Calm
}

#[test]
fn seen_in_front_but_not_behind_beyond_range_or_through_a_wall() {
    assert!(noticed("@.......g", Facing::West));
    assert!(noticed("@...\"...g", Facing::West));
    assert!(!noticed("@.......g", Facing::East));
    assert!(!noticed("@........g", Facing::West));
    assert!(!noticed("@...#...g", Facing::West));
    assert!(!noticed("@...+...g", Facing::West));
}

#[test]
fn darkness_and_low_cover_hide_from_a_calm_guard() {
    assert!(noticed(",@,,g", Facing::West));
    assert!(!noticed(",@,,,g", Facing::West));
    assert!(!noticed(".@=..g", Facing::West));
}

#[test]
fn the_first_tick_in_a_cone_only_raises_suspicion_unless_adjacent() {
    assert_eq!(
        mission("@.g").start().alerts(1),
        [(Suspicious, Cause::Glimpse)]
    );
    assert_eq!(mission("@g").start().alerts(1), [(Hostile, Cause::Sight)]);
    let found = |drawing| {
        mission(drawing)
            .start()
            .wait(6)
            .when(|it| matches!(it, Event::Alert { to: Hostile, .. }))
    };
    assert!(found("@.g").unwrap() < found("@......g").unwrap());
}

#[test]
fn a_faint_noise_is_looked_into_a_loud_one_makes_hostile_and_a_door_changes_which() {
    let after = |drawing, loudness| {
        mission(drawing)
            .facing(Facing::East)
            .start()
            .noise(at(2, 0), loudness)
            .alerts(1)
    };
    assert_eq!(after("@#........g", 7), []);
    assert_eq!(after("@#........g", 8), [(Suspicious, Cause::Noise)]);
    assert_eq!(after("@#........g", 12), [(Hostile, Cause::LoudNoise)]);
    assert_eq!(after("@#....+...g", 12), [(Suspicious, Cause::Noise)]);

    let mut scene = mission("@#.....g").facing(Facing::East).start();
    assert!(
        scene
            .noise(at(2, 0), 6)
            .within(16, |it| it.body(1).at == at(3, 0))
    );
    assert!(scene.within(40, |it| it.body(1).at == at(7, 0)
        && it.body(1).alert == Calm));
}

const FAR_GUARD: &str = "@.....o...+....+.............................g";

#[test]
fn an_officers_call_brings_far_guards() {
    let mut scene = mission(FAR_GUARD).tough().start();
    assert!(scene.within(40, |it| it.body(2).at.x < 16));
    assert_eq!(scene.alerts(2)[0], (Hostile, Cause::Radio));
}

#[test]
fn a_call_cut_short_brings_nobody() {
    let mut scene = mission(FAR_GUARD).start();
    assert!(scene.within(10, |it| it.body(1).chore.is_some()));
    scene.throw("dart", at(6, 0)).wait(30);
    assert_eq!(scene.alerts(2), []);
}

#[test]
fn a_guard_runs_to_where_you_were_and_not_to_where_you_are() {
    let mut scene = mission("@.......g ######### .........")
        .tough()
        .no_grenades()
        .start();
    assert!(scene.within(6, |it| it.body(1).alert == Hostile));
    scene.edit(0, |fox| fox.at = at(8, 2));
    assert!(scene.within(30, |it| it.body(1).at.x <= 1));
    assert!(
        scene
            .mind(1)
            .me
            .memory
            .contacts
            .iter()
            .all(|contact| contact.seen.at == at(0, 0))
    );
}

#[test]
fn two_guards_never_claim_one_spot() {
    let mut scene = mission("@......ggg ...=...ggg ..#....... ..........")
        .tough()
        .start();
    let mut most = 0;
    for _ in 0..60 {
        scene.step();
        let mut spots: Vec<Pos> = (1..=6)
            .filter_map(|id| scene.mind(id).behaviour.claim())
            .map(|spot| spot.at)
            .collect();
        let claimed = spots.len();
        spots.sort();
        spots.dedup();
        assert_eq!(spots.len(), claimed);
        most = most.max(claimed);
    }
    assert!(most >= 3);
}

#[test]
fn searchers_split_up_and_sweep_each_likely_room_once() {
    let rooms = r########"
        .......+@+.......#.
        .......#.#.......#.
        +#######"#######+#.
        .................#.
        .......ggg.......#.
        ........g........#."########;
    let mut scene = mission(rooms)
        .facing(Facing::North)
        .tough()
        .no_grenades()
        .start();
    assert!(scene.within(10, |it| {
        it.guards().iter().all(|guard| guard.alert == Hostile)
    }));
    scene.wait(2).edit(0, |fox| fox.at = at(18, 0));
    let (mut visitors, mut believed) = ([Vec::new(), Vec::new()], Vec::new());
    for _ in 0..50 {
        scene.step();
        scene
            .guards()
            .iter()
            .filter(|it| it.at.y <= 1 && it.at.x != 8)
            .for_each(|it| visitors[usize::from(it.at.x > 8)].push(it.id));
        believed.push(
            scene
                .game
                .side(Side::Red)
                .knowledge
                .board
                .notes
                .belief
                .likelihood
                .value(at(4, 1))
                > 0,
        );
    }
    assert!(!visitors[0].is_empty() && !visitors[1].is_empty());
    assert_ne!(visitors[0][0], visitors[1][0]);
    believed.dedup();
    assert_eq!(
        believed,
        [false, true, false],
        "the belief reaches the room, is cleared, and stays cleared"
    );
}

#[test]
fn a_found_body_and_a_missing_colleague_each_start_a_search() {
    let mut found = mission("##@###### ..g....g.").start();
    assert_eq!(
        found.act(FOX, Action::Takedown(UnitId(1))).alerts(2),
        [(Searching, Cause::Body)]
    );

    let mut missed = mission("@g#..g..g..g")
        .crew("scout")
        .facing(Facing::East)
        .start();
    missed
        .act(FOX, Action::Takedown(UnitId(1)))
        .act(FOX, tie(UnitId(1)))
        .wait(92);
    let sent =
        (2..=4).filter(|&id| missed.alerts(id).first() == Some(&(Searching, Cause::Missing)));
    assert_eq!(sent.count(), 2);
}

#[test]
fn a_guard_who_gives_up_stays_wary() {
    let mut scene = mission("@#......g").start();
    scene.noise(at(4, 0), 12).wait(110);
    let states: Vec<Alert> = scene.alerts(1).into_iter().map(|(to, _)| to).collect();
    assert_eq!(states, [Hostile, Searching, Wary]);
}

#[test]
fn an_operative_peeks_past_a_door_unseen_but_cannot_shoot_through_it() {
    let mut scene = mission("@+...g").start();
    assert_eq!(scene.wait(5).game.seen_by(FOX).count(), 1);
    assert_eq!(scene.body(1).alert, Calm);
    assert!(scene.game.check(FOX, Action::Shoot(UnitId(1))).is_err());
}

#[test]
fn the_cones_in_view_are_those_that_a_test_of_every_tile_finds() {
    let mut tiles_compared = 0;
    for seed in 0..4 {
        let mut game = generated(Mode::Mission, seed);
        while game.winner().is_none() {
            let (world, rules) = (game.world(), game.rules());
            let mut expected = Vec::new();
            for guard in world
                .bodies()
                .filter(|it| it.active() && it.side != Side::Blue)
            {
                let cone = world.cone(rules, guard, (guard.at, guard.facing));
                let in_view = |&at: &Pos| {
                    world
                        .standing(Side::Blue)
                        .any(|eye| world.sees(rules, eye, at))
                };
                expected.extend(cone.into_iter().filter(in_view));
            }
            let found: Vec<Pos> = world
                .cones_in_view(rules, None)
                .iter()
                .map(|it| it.at)
                .collect();
            assert_eq!(found, expected, "seed {seed}, tick {}", game.tick());
            tiles_compared += found.len();
            game.step();
        }
    }
    assert!(tiles_compared > 1000);
}
