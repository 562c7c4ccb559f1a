//! Mods: one file adds a role, and a faulty one is stopped with its file and line.

use crate::{Folder, assert_says, project};

#[test]
fn the_example_mod_adds_a_role_that_is_dealt_in_a_real_match() {
    let here = Folder::new();
    here.write(
        "mod/bodyguard.lua",
        std::fs::read(project("examples/bodyguard/bodyguard.lua")).unwrap(),
    );
    assert_says(
        &here.ok("sim crossroads --mod mod --events"),
        &["\"role\":\"bodyguard\""],
    );
    assert!(!here.ok("sim crossroads --events").contains("bodyguard"));
}

#[test]
fn every_script_in_the_docs_loads() {
    let page = std::fs::read_to_string(project("docs/modding.md"))
        .unwrap()
        .replace('\r', "");
    let scripts: Vec<&str> = page
        .split("```lua\n")
        .skip(1)
        .filter_map(|block| block.split("```").next())
        .collect();
    assert!(scripts.len() >= 2);
    scripts.iter().for_each(|script| {
        _ = Folder::new()
            .write("mod/page.lua", script)
            .ok("sim yard --mod mod")
    });
}

#[test]
fn a_faulty_script_gets_its_file_and_line() {
    let cases = [
        ("role \"x\" { tree = = }", "unexpected"),
        ("role \"x\" { tree = shot() }", "did you mean `shoot`"),
        (
            "role \"x\" { needs = me.helth, tree = shoot() }",
            "did you mean `me.health`",
        ),
        (
            "role \"x\" { qouta = 1, tree = shoot() }",
            "did you mean `quota`",
        ),
        (
            "role \"x\" { needs = me.health < 2, tree = shoot() }",
            "below(a, b)",
        ),
        (
            "role \"x\" { conflicts = { \"heeler\" }, tree = shoot() }",
            "did you mean `healer`",
        ),
        ("while true do end", "runs too long"),
        ("local t = {} for i = 1, 1e9 do t[i] = i end", "too l"),
        ("local s = 'x' while true do s = s .. s end", "memory"),
        (
            "local e = me.health for i = 1, 99 do e = e + e end",
            "too large",
        ),
        ("local function f() return 1 + f() end f()", ""),
        ("io.open('x', 'w')", "unknown name `io`"),
        ("os.execute('true')", "unknown name `os`"),
        ("require 'x'", "unknown name `require`"),
        ("load('return 1')", "unknown name `load`"),
        ("dofile('x')", "unknown name `dofile`"),
    ];
    for (script, cause) in cases {
        let said = Folder::new()
            .write("mod/faulty.lua", format!("-- a comment\n{script}\n"))
            .fails(1, "sim yard --mod mod");
        assert_says(&said, &["faulty.lua:2:", cause]);
    }
}

#[test]
fn a_role_with_the_attack_permit_shares_the_cap() {
    let here = Folder::new();
    here.write(
        "mod/greedy.lua",
        "role 'greedy' { permit = 'attack', quota = 99, catch_all = true, tree = shoot() }",
    );
    assert_eq!(
        here.json("arena crossroads --mod mod --attackers 1 --games 3 --json")["faults"]["cap"],
        0
    );
}
