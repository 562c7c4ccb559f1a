//! A standby squad, from the call-out to the fight, and what a crew can do about it.

use super::*;
use crate::grid::Tile;
use crate::protocol::{Condition, SquadState};

/// The crew is in a hall with an east and a south door. The squad's guardroom is in the south-east corner.
pub(super) const HALL: &str = "
grid = '''
##################################
#>,,,,#..............#,,,,,,,,,,,#
#,,,,,#..==...#..=...#,,,,,,,,,,,#
#,,,,,+.......@$.....+,,,,,,,,,,,#
#,,,,,#....#.....==..#,,,,,#######
#,,,,,#..=...........#,,,,,#,,,,,#
#,,,,,#..=....#......#,,,,,+,,,,,#
###############+######,,,,,#,,,,,#
#,#          #,,,,,,,,,,,,,#,,,,,#
###          #####################
'''
[[squad]]
at = [31, 6]
facing = 'east'
";
const GUARDROOM_DOOR: Pos = Pos::new(27, 6);
/// A cell that nobody can see into or walk to.
const CELL: Pos = Pos::new(1, 8);
const OFFICER: u32 = 1;

/// Fox takes the objective, which calls the squad out.
fn after_the_theft(sketch: Sketch) -> Scene {
    let mut scene = sketch.tough().start();
    scene.wait(2).walk(Dir::East, 1);
    scene
}

fn hall() -> Sketch {
    sketch(HALL)
}

pub(super) fn is_in_the_hall(at: Pos) -> bool {
    (7..=20).contains(&at.x) && at.y <= 6
}

impl Scene {
    fn squad_states(&self) -> Vec<SquadState> {
        let state = |(_, event): &(u32, Event)| match *event {
            Event::Squad { state, .. } => Some(state),
            _ => None,
        };
        let mut states: Vec<SquadState> = self.log.iter().filter_map(state).collect();
        states.dedup();
        states
    }

    fn has_been(&self, state: SquadState) -> bool {
        self.squad_states().contains(&state)
    }

    fn said(&self, wanted: &str) -> Option<u32> {
        self.when(|it| matches!(it, Event::Say { topic, .. } if &**topic == wanted))
    }

    fn carriers(&self, item: &str) -> Vec<u32> {
        let guards = self.guards().into_iter();
        guards
            .filter(|it| it.pouch.has(item.into()))
            .map(|it| it.id.0)
            .collect()
    }

    /// Has Fox down a guard with one shot from the next tile.
    fn shoot_down(&mut self, guard: u32) -> &mut Self {
        let world = self.game.world();
        let is_free =
            |&at: &Pos| world.grid.tile(at).is_ground() && world.standing_at(at).is_none();
        let beside = self
            .body(guard)
            .at
            .neighbours()
            .into_iter()
            .find(is_free)
            .unwrap();
        self.edit(0, |fox| {
            (fox.at, fox.pinned, fox.condition) = (beside, false, Condition::Active)
        });
        self.edit(guard, |it| it.health = 1)
            .act(FOX, Action::Shoot(UnitId(guard)))
    }
}

#[test]
fn a_squad_is_announced_and_then_musters_counts_and_goes_in() {
    use SquadState::*;
    let mut scene = after_the_theft(hall().tactic("push"));
    let due = scene.game.world().pending_response().unwrap().due;
    assert!(scene.within(80, |it| it.has_been(Fighting)));
    assert_eq!(
        scene.squad_states(),
        [Standby, Deployed, Mustering, Entering, Fighting]
    );
    assert!(
        scene.when(|it| matches!(
            it,
            Event::Squad {
                state: Deployed,
                ..
            }
        )) > Some(due - 1)
    );
    let go = scene.said("go").unwrap();
    assert_eq!(
        [scene.said("three"), scene.said("two")],
        [Some(go - 2), Some(go - 1)]
    );
}

#[test]
fn a_squad_enters_a_room_by_both_doors() {
    let mut scene = after_the_theft(hall());
    assert!(scene.within(80, |it| {
        it.guards().iter().any(|guard| is_in_the_hall(guard.at))
    }));
    assert!(scene.has_been(SquadState::Entering));
    scene.wait(8);
    for door in [at(21, 3), at(15, 7)] {
        assert!(
            scene.saw(|it| matches!(*it, Event::Move { at, .. } if at == door)),
            "{door:?}"
        );
    }
    assert_eq!(scene.audit.faults.cap, 0);
}

#[test]
fn a_squad_goes_to_the_reported_position_and_not_to_the_true_one() {
    let mut scene = after_the_theft(hall());
    scene.edit(0, |fox| fox.at = CELL);
    assert!(scene.within(90, |it| {
        it.guards()
            .iter()
            .any(|guard| guard.at.steps_to(at(15, 3)) <= 1)
    }));
}

#[test]
fn a_squad_stands_down_when_it_cannot_reach_the_report() {
    let mut scene = hall().start();
    scene.edit(0, |fox| fox.at = CELL).wait(2);
    scene.game.state.director.is_squad_wanted = true;
    scene.game.state.director.scene = Some(CELL);
    assert!(scene.within(20, |it| it.has_been(SquadState::Deployed)));
    assert!(scene.within(260, |it| it.squad_states().last()
        == Some(&SquadState::Standby)));
}

#[test]
fn only_the_holders_of_two_roles_have_kit_and_they_keep_their_roles() {
    let mut scene = after_the_theft(hall());
    let (healer, grenadier) = (scene.holders("healer"), scene.holders("grenadier"));
    assert_eq!((healer.len(), grenadier.len()), (1, 1));
    assert_eq!(
        [scene.carriers("medkit"), scene.carriers("impact")],
        [healer.clone(), grenadier.clone()]
    );
    assert!(scene.within(80, |it| it.has_been(SquadState::Fighting)));
    assert_eq!(
        [scene.holders("healer"), scene.holders("grenadier")],
        [healer, grenadier]
    );
}

#[test]
fn when_the_healer_falls_another_fetches_his_bag_and_says_so() {
    let mut scene = after_the_theft(hall().no_grenades());
    assert!(scene.within(80, |it| it.has_been(SquadState::Mustering)));
    let healer = scene.holders("healer")[0];
    scene.shoot_down(healer).edit(0, |fox| fox.at = CELL);
    assert!(scene.within(20, |it| {
        it.carriers("medkit").iter().any(|&id| id != healer)
    }));
    assert_eq!(scene.holders("healer"), scene.carriers("medkit"));
    assert!(scene.said("taking_medkits").is_some());
}

#[test]
fn grenades_that_were_stolen_in_the_guardroom_are_never_thrown() {
    let throws = |steals: bool| {
        let mut scene = hall().tough().start();
        let grenadier = scene.wait(2).holders("grenadier")[0];
        if steals {
            scene.edit(grenadier, |it| it.at = at(28, 8));
            scene
                .edit(0, |fox| fox.at = at(28, 7))
                .edit(grenadier, |it| it.facing = Facing::South);
            scene.act(FOX, Action::Lift(UnitId(grenadier)));
            assert!(scene.body(0).pouch.has("impact".into()));
        }
        scene
            .edit(0, |fox| fox.at = at(14, 3))
            .walk(Dir::East, 1)
            .wait(70);
        assert!(scene.has_been(SquadState::Fighting));
        scene.audit.throws
    };
    assert!(throws(false) > 0);
    assert_eq!(throws(true), 0);
}

#[test]
fn a_wedge_and_a_jammer_delay_the_squad_but_do_not_remove_it() {
    let arrival = |prepare: &dyn Fn(&mut Scene)| {
        let mut scene = hall().tough().start();
        scene.wait(2).edit(0, |fox| fox.at = at(26, 6));
        prepare(&mut scene);
        scene.edit(0, |fox| fox.at = at(14, 3)).walk(Dir::East, 1);
        assert!(scene.within(160, |it| {
            it.guards().iter().any(|guard| is_in_the_hall(guard.at))
        }));
        scene.game.tick()
    };
    let unhindered = arrival(&|scene| _ = scene.wait(1));
    let wedged = arrival(&|scene| {
        assert_eq!(
            scene.throw("wedge", GUARDROOM_DOOR).tile(GUARDROOM_DOOR),
            Tile::WedgedDoor
        );
    });
    let jammed = arrival(&|scene| _ = scene.throw("jammer", at(26, 7)));
    assert!(wedged >= unhindered + 4, "{unhindered} {wedged}");
    assert!(jammed >= unhindered + 20, "{unhindered} {jammed}");
}

#[test]
fn a_fake_call_sends_a_deployed_squad_to_the_wrong_place() {
    let mut scene = after_the_theft(hall().crew("hacker"));
    assert!(scene.within(20, |it| it.has_been(SquadState::Deployed)));
    scene
        .edit(0, |fox| fox.at = at(24, 1))
        .act(FOX, on_tile("fake_call", 30, 1))
        .edit(0, |fox| fox.at = CELL);
    let has_looked = |guard: &Body| guard.at.y <= 3 && guard.at.within(at(30, 1), 5);
    assert!(scene.within(40, |it| it.guards().iter().any(has_looked)));
    assert!(scene.guards().iter().all(|it| !is_in_the_hall(it.at)));
    assert!(!scene.guards().iter().any(|it| is_in_the_hall(it.at)));
}

#[test]
fn a_squad_that_is_out_cold_is_passed_over_for_the_next() {
    let mut scene = sketch(&format!(
        "{HALL}[[squad]]\nat = [23, 1]\nfacing = 'east'\nmembers = ['trooper', 'trooper']"
    ))
    .tough()
    .start();
    for sleeper in [7, 8] {
        scene
            .wait(1)
            .edit(sleeper, |it| it.condition = Condition::Asleep(u32::MAX));
    }
    scene.wait(1).walk(Dir::East, 1);
    assert!(scene.within(30, |it| it.body(OFFICER).alert.is_roused()));
}

#[test]
fn when_its_officer_falls_a_squad_has_no_plan_for_a_while() {
    let mut scene = after_the_theft(hall().no_grenades().no_medkits());
    assert!(scene.within(80, |it| it.has_been(SquadState::Mustering)));
    scene.shoot_down(OFFICER).wait(3);
    let has_a_plan = |it: &Scene| {
        it.game.side(Side::Red).knowledge.plan.squads[0]
            .step
            .is_some()
    };
    assert!(!scene.within(10, has_a_plan));
    assert!(scene.within(10, has_a_plan));
}

#[test]
fn on_a_map_with_no_squad_two_of_the_guards_have_the_kit() {
    let mut sketch = mission("@#g.g.g");
    sketch.content = Content::built_in();
    let scene = sketch.start();
    assert_eq!(
        [
            scene.carriers("medkit").len(),
            scene.carriers("impact").len()
        ],
        [1, 1]
    );
}

#[test]
fn a_script_can_ask_about_rooms_markers_facing_and_what_a_unit_saw() {
    let script = "
        role 'witness' { at_ease = true, priority = 200, quota = 9, tree = sequence {
          set(me.counter 'in the yard', in_room 'west_yard'),
          set(me.counter 'to the gate', marker 'gate'),
          set(me.counter 'since a fall', ticks_since 'colleague_fell'),
          face(marker 'gate'),
        } }";
    let map = "grid = '''\n@..g.g..\n#####...\n$>#.....\n'''
        room = [{ name = 'west yard', from = [0, 0], to = [4, 0] }]
        marker = [{ name = 'gate', at = [5, 2] }]";
    let mut scene = sketch(map)
        .modded(&[("witness.lua", script)])
        .facing(Facing::East)
        .start();
    let note = |scene: &Scene, unit, name: &str| scene.mind(unit).me.notebook.counter(name.into());
    scene.edit(0, |fox| fox.at = at(1, 2)).wait(4);
    assert_eq!(
        [
            note(&scene, 1, "in the yard"),
            note(&scene, 2, "in the yard")
        ],
        [1, 0]
    );
    assert_eq!(
        [
            note(&scene, 1, "to the gate"),
            note(&scene, 2, "to the gate")
        ],
        [4, 2]
    );
    assert_eq!(scene.body(2).facing, Facing::South);
    assert!(note(&scene, 2, "since a fall") > 50);
}

#[test]
fn a_squad_sees_who_takes_one_of_its_members_down() {
    let mut scene = hall().tough().start();
    let victim = scene
        .wait(1)
        .guards()
        .into_iter()
        .min_by_key(|it| it.at.x)
        .unwrap();
    scene.edit(0, |fox| fox.at = victim.at.step(Dir::West));
    scene.act(FOX, Action::Takedown(victim.id)).wait(1);
    assert!(
        scene
            .guards()
            .iter()
            .any(|it| it.active() && it.alert == Alert::Hostile)
    );
}

#[test]
fn a_squad_that_is_called_to_a_drill_musters_outside_its_room() {
    let state = |event| match event {
        Event::Squad { state, .. } => Some(state),
        _ => None,
    };
    let content = Content::built_in();
    let map = Map::parse("test", include_str!("../../docs/squad.toml"), &content).unwrap();
    let mut game = Game::new(&map, &content, &Setup::default()).unwrap();
    let states: Vec<_> = (0..50)
        .flat_map(|_| game.step())
        .filter_map(state)
        .collect();
    use SquadState::*;
    assert_eq!(states[..4], [Standby, Deployed, Mustering, Entering]);
}
