//! Ways in which a crew could get in its own way, or leave a member behind.

use super::heists::played_out;
use super::*;
use crate::grid::Tile;
use crate::protocol::{Condition, Means};
use crate::rules::Rules;

const NO_HACKER: &str = "scout,medic,impostor";

impl Scene {
    pub(super) fn opened_a_lock_by(&self, wanted: Means) -> bool {
        self.saw(|it| matches!(it, Event::Lock { means: Some(means), .. } if *means == wanted))
    }

    fn everyone_got_away(&self) -> bool {
        let (world, rules) = (self.game.world(), self.game.rules());
        world
            .standing(Side::Blue)
            .all(|it| world.got_away(rules, it))
    }
}

#[test]
fn a_follower_does_not_plug_the_vent() {
    let drawing = "#>@@@....V....$..# #........#.......# #........#.......# #........#.......# #........D.......#";
    let scene = played_out(mission(drawing).crew(NO_HACKER));
    assert!(scene.game.tick() < 60 && !scene.opened_a_lock_by(Means::Force));
}

#[test]
fn the_switch_holder_is_let_through_and_nobody_leaves_without_her() {
    let drawing = "#@@@................D..........$........># #...................###################### #S..................#";
    let scene = played_out(mission(drawing).crew(NO_HACKER).core(at(21, 0), at(40, 0)));
    assert!(scene.everyone_got_away());
}

#[test]
fn a_switch_behind_its_own_door_is_not_the_plan() {
    let scene =
        played_out(mission("#@@@..D.............$# #>....#.............S#").crew(NO_HACKER));
    assert!(scene.opened_a_lock_by(Means::Force) && scene.game.tick() < 90);
}

#[test]
fn a_lock_opens_from_inside_on_a_map_with_no_zones() {
    let mut scene = mission(">@D.$").crew("scout").start();
    scene
        .edit(0, |fox| fox.at = at(3, 0))
        .act(FOX, Action::Operate(at(2, 0)));
    assert!(scene.opened_a_lock_by(Means::Inside));
    assert_ne!(scene.tile(at(2, 0)), Tile::LockedDoor);
}

#[test]
fn the_card_is_taken_from_a_fallen_friend() {
    let mut scene = mission(">@.@..........D.....$")
        .crew("impostor,sharpshooter")
        .start();
    scene.puppets = false;
    scene
        .edit(0, |jay| jay.pouch = Default::default())
        .edit(1, |kite| {
            (kite.health, kite.condition, kite.pouch) = (0, Condition::Wounded, Default::default());
            kite.statuses
                .set(crate::world::KEYCARD.into(), Rules::FOREVER);
        });
    assert!(scene.within(40, |it| it.opened_a_lock_by(Means::Card)));
}

#[test]
fn whoever_picks_up_the_objective_waits_for_the_crew() {
    let scene = played_out(mission("@@.......................................@$>").crew(NO_HACKER));
    assert!(scene.everyone_got_away());
}
