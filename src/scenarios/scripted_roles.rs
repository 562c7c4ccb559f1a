//! Roles defined by mods: which units can hold them, what they can query about others, and what survives a reload.

use super::*;

const ROOM: &str = "
    ###############
    #@.....g..m..c#
    #.........v...#
    ###############";

/// A unit kind that carries a medkit and no gun.
const UNARMED: (&str, &str) = (
    "kinds.toml",
    "[orderly]\nextends = 'civilian'\nglyph = 'y'\ncarries = { medkit = 1 }",
);

fn ever_held(scene: &Scene, who: u32) -> Vec<&str> {
    let mut roles = Vec::new();
    for (_, event) in &scene.log {
        if let Event::RoleGranted { unit, role, .. } = event
            && unit.0 == who
        {
            roles.push(&**role);
        }
    }
    roles
}

fn unit_of(scene: &Scene, kind: &str) -> u32 {
    scene
        .game
        .units()
        .find(|body| body.kind == kind)
        .unwrap()
        .id
        .0
}

#[test]
fn the_unarmed_are_dealt_what_they_can_do_and_no_fighting_role() {
    let crier = "role 'crier' { quota = 9, tree = watch() }";
    let mut scene = mission(ROOM)
        .modded(&[UNARMED, ("crier.lua", crier)])
        .guards(|guard| {
            if &*guard.kind == "medic" {
                guard.kind = "orderly".into();
            }
        })
        .tough()
        .start();
    scene.wait(30);
    let orderly = ever_held(&scene, unit_of(&scene, "orderly"));
    assert!(
        orderly.contains(&"crier") && !orderly.contains(&"fighter"),
        "{orderly:?}"
    );
    for kind in ["camera", "civilian"] {
        assert_eq!(ever_held(&scene, unit_of(&scene, kind)), [""; 0], "{kind}");
    }
}

#[test]
fn a_script_can_ask_about_roles_kinds_and_abilities() {
    let script = "
        role 'chief' { at_ease = true, needs = is_kind 'medic', tree = watch() }
        role 'aide' {
          at_ease = true, quota = holders 'chief', needs = is_kind 'guard',
          tree = sequence {
            set(me.counter 'kit', 10 * can_use 'medkit' + can_use 'dart'),
            pick_ally { where = it_holds 'chief', set(me.counter 'chief', it_is_kind 'medic' * it.distance) },
          },
        }";
    let mut scene = mission(&ROOM.replace("@.", "@#"))
        .modded(&[
            ("ask.lua", script),
            ("kinds.toml", "guard.carries.medkit = 1"),
        ])
        .start();
    let guard = unit_of(&scene, "guard");
    assert_eq!(
        scene.wait(1).holders("aide"),
        [0; 0],
        "there was no chief yet"
    );
    assert_eq!(scene.wait(1).holders("aide"), [guard]);
    let notebook = &scene.mind(guard).me.notebook;
    assert_eq!(
        ["kit", "chief"].map(|name| notebook.counter(name.into())),
        [10, 3]
    );
}

#[test]
fn a_reload_keeps_the_roles_that_still_exist_and_their_cooldowns() {
    let stays = "role 'stays' { at_ease = true, tree = cooldown(50, add(side.counter 'runs', 1)) }";
    let goes = "role 'goes' { at_ease = true, tree = watch() }";
    let mut scene = mission("#####\n#@#g#\n#####")
        .modded(&[("a.lua", stays), ("b.lua", goes)])
        .start();
    scene.wait(3);
    scene.game.give(Input::Scripts(sources(&[(
        "a.lua",
        &format!("\n\n{stays}"),
    )])));
    scene.wait(3);
    assert_eq!(
        ever_held(&scene, 1),
        ["stays", "goes"],
        "neither is dealt twice"
    );
    assert_eq!(
        [scene.holders("stays"), scene.holders("goes")],
        [vec![1], vec![]]
    );
    let notebook = &scene.game.side(Side::Red).knowledge.board.notebook;
    assert_eq!(notebook.counter("runs".into()), 1);
}
