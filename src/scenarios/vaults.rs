//! The five kinds of vault.

use super::heists::{played_out, sites};
use super::*;
use crate::grid::Tile;
use crate::protocol::{Means, Refusal, Vault, Winner};
use crate::rules::Named;

const MOTH: UnitId = UnitId(1);

fn vault(name: &str, drawing: &str) -> Sketch {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    sketch(&format!(
        "vault = '{name}'\ngrid = '''\n{}\n'''",
        rows.join("\n")
    ))
}

const TWO_KEYS: &str = "S@.......@S #####D##### #>...$....#";

#[test]
fn two_keys_open_a_lock_for_good_and_one_does_nothing() {
    let mut scene = vault("two_keys", TWO_KEYS).start();
    for _ in 0..3 {
        scene.act(FOX, Action::Operate(at(0, 0)));
    }
    assert_eq!(scene.tile(at(5, 1)), Tile::LockedDoor);
    for _ in 0..2 {
        scene.game.drive(MOTH, Action::Operate(at(10, 0))).unwrap();
        scene.act(FOX, Action::Operate(at(0, 0)));
    }
    assert!(
        scene.wait(5).tile(at(5, 1)) != Tile::LockedDoor && scene.opened_a_lock_by(Means::Keys)
    );
}

#[test]
fn ghost_sends_one_operative_to_each_key() {
    let scene = played_out(vault("two_keys", "S>..@@@...S #####D##### #....$....#"));
    assert!(scene.opened_a_lock_by(Means::Keys));
}

#[test]
fn a_drill_runs_only_while_an_operative_is_near_and_calls_the_squad() {
    let mut sketch = vault(
        "drill",
        ">.............@D$ #+############### #....############",
    );
    sketch.map.squads.push(crate::content::map::SquadPlan {
        at: at(3, 2),
        facing: None,
        members: None,
    });
    let mut scene = sketch.tough().start();
    let left = |scene: &Scene| scene.game.world().security.drill.map(|it| it.left);
    while left(&scene).is_none() {
        scene.act(FOX, Action::Operate(at(15, 0)));
    }
    assert!(scene.wait(1).saw(|it| matches!(it, Event::Response { .. })));
    let before = left(scene.edit(0, |fox| fox.at = at(5, 0)));
    assert_eq!(left(scene.wait(4)), before);
    scene.edit(0, |fox| fox.at = at(14, 0));
    assert!(scene.within(60, |it| it.opened_a_lock_by(Means::Drill)));
}

#[test]
fn a_heavy_prize_takes_both_hands_and_is_noisy_unless_a_porter_has_it() {
    for (specialist, is_noisy) in [("scout", true), ("bruiser", false)] {
        let mut scene = vault("heavy", ">...@$....g")
            .crew(specialist)
            .facing(Facing::East)
            .start();
        scene.walk(Dir::East, 1).wait(1);
        assert_eq!(
            scene.game.check(FOX, Action::Shoot(UnitId(1))),
            Err(Refusal::HandsFull)
        );
        let sprint = Action::Sprint(Dir::West, Dir::West);
        assert_eq!(scene.game.check(FOX, sprint), Err(Refusal::HandsFull));
        assert_eq!(
            scene.game.check(FOX, on_tile("dash", 2, 0)),
            Err(Refusal::HandsFull)
        );
        assert_eq!(
            scene.walk(Dir::West, 1).heard(Sound::Banging).is_some(),
            is_noisy
        );
    }
}

#[test]
fn a_map_that_lacks_what_its_vault_needs_is_refused() {
    for name in ["held_lock", "two_keys", "drill", "courier"] {
        let text = format!("vault = '{name}'\ngrid = '>@.$'");
        let error = Map::parse("bare", &text, &Content::built_in())
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("bare:1:"), "{error}");
    }
}

#[test]
fn no_vault_is_on_more_than_a_third_of_sites_and_most_sites_have_a_hall() {
    let sites: Vec<Map> = sites().map(|(_, map)| map).collect();
    for &kind in Vault::ALL {
        // The finale is always a drill, and a fifth of these sites are finales.
        let count = sites
            .iter()
            .skip(1)
            .step_by(5)
            .chain(sites.iter().skip(2).step_by(5))
            .filter(|it| it.site.vault == Some(kind))
            .count();
        assert!(
            count > 0 && 3 * count <= 2 * sites.len() / 5,
            "{kind:?}: {count}"
        );
    }
    let is_a_hall = |room: &Room| {
        room.zone != Zone::Grounds
            && (room.to.x - room.from.x + 1) * (room.to.y - room.from.y + 1) >= 100
    };
    let with_a_hall = sites
        .iter()
        .filter(|it| it.site.rooms.iter().any(is_a_hall))
        .count();
    assert!(5 * with_a_hall >= 4 * sites.len());
}

#[test]
fn ghost_wins_against_every_kind_of_vault() {
    for &kind in Vault::ALL {
        let recipe = Recipe {
            vault: Some(kind),
            stage: 1,
            ..Recipe::new(Mode::Mission)
        };
        let wins = |seed| {
            let setup = Setup {
                seed,
                ..Setup::default()
            };
            let mut game = MapSource::Generated(recipe)
                .game(&Content::built_in(), &setup)
                .unwrap();
            while game.winner().is_none() {
                game.step();
            }
            game.winner() == Some(Winner::Blue)
        };
        assert!((0..5).any(wins), "{kind:?}");
    }
}
