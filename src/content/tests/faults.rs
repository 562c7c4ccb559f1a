//! Tests of the diagnostics for mod text that does not do what it appears to.

use super::{assert_says, load, role, try_files};
use crate::content::{Content, Map, Source, print};

#[test]
fn each_line_that_would_be_ignored_is_a_mistake() {
    let cases = [
        ("quota = me.health", "cannot read `me.health`"),
        (
            "quota = 1 + holds('healer')",
            "cannot read `holds(\"healer\")`",
        ),
        ("needs = me.enemies and me.rounds", "`and` does not work"),
        ("needs = me.exposed or me.hostile", "`or` does not work"),
        ("fitness = me.wounds or 5", "`or` does not work"),
        ("quota = 0, ['quota'] = 6", "given twice"),
        (
            "needs = (no(me.exposed)) or me.hostile",
            "`or` does not work",
        ),
        ("tree = hide() or watch()", "`or` does not work"),
        ("quota = 0, Quota = 6", "given twice"),
        ("quota = 0, quota = 6", "given twice"),
        ("quota = share(150)", "from 0 to 100"),
        ("tree = cooldown(-1, hide())", "negative"),
        ("priority = (not me.health) and 5 or 6", "never used"),
        (
            "needs = above(me.health, 1) and me.health",
            "`and` does not work",
        ),
        ("needs = no(me.health, me.rounds)", "`no` is given more"),
        (
            "tree = when('why', 1, hide(), watch())",
            "`when` is given more",
        ),
        ("tree = shoot('him')", "`shoot` is given more"),
        ("catch_all = 'no'", "takes true or false"),
    ];
    for (line, cause) in cases {
        let content = load(&format!("role 'x' {{ extends = 'fighter',\n{line},\n}}"));
        assert_says(&content.diagnostics.mistakes[0], &["mod.lua:2:", cause]);
    }
    let tactic =
        "tactic 'x' { score = it.age, advance = fuzzy.hurt, quotas = { healer = me.wounds } }";
    assert_eq!(load(tactic).diagnostics.mistakes.len(), 3);
}

#[test]
fn the_built_in_scripts_give_no_warning() {
    assert_eq!(load("").diagnostics.all().next(), None);
}

#[test]
fn a_topic_that_nobody_speaks_on_gets_a_warning() {
    let topics = "[alarm]\nany = ['a']\n[taunt]\nany = ['b']\n[reloding]\nany = ['c']";
    let script = "routine 'x' { say('taunt', watch()) } doctrine 'x' { before = { 'x' } }";
    let content = try_files(&[("callouts.toml", topics), ("x.lua", script)]).unwrap();
    assert_eq!(content.diagnostics.warnings.len(), 1);
    assert_says(
        &content.diagnostics.warnings[0],
        &["callouts.toml:5:", "`reloading`"],
    );
}

#[test]
fn zero_turns_a_switch_off() {
    let content = load(
        "role 'x' { catch_all = 0, tree = take_position { stay = 0, sprint = 0, by_tactic = 1 } }",
    );
    let text = print::role(role(&content, "squad", "x"));
    assert!(text.contains("catch_all = false"));
    assert!(text.contains("by_tactic = true, stay = false, sprint = false"));
}

#[test]
fn a_misspelt_kind_gets_a_guess_and_a_big_stock_loads() {
    let misspelt = try_files(&[("kinds.toml", "[gaurd]\nhealth = 5")]);
    assert_says(&misspelt.unwrap_err(), &["kinds.toml:1:", "`guard`"]);
    let content = try_files(&[("kinds.toml", "[guard]\ncarries = { frag = 300 }")]).unwrap();
    let guard = content.book.rules.kind("guard".into());
    assert_eq!(guard.carries.get("frag".into()), 300);
}

#[test]
fn a_new_glyph_for_a_kind_leaves_the_built_in_maps_whole() {
    let content = try_files(&[("kinds.toml", "[guard]\nglyph = 'Q'")]).unwrap();
    assert_eq!(content.book.rules.kind("guard".into()).glyph, 'Q');
    for name in Map::built_in_names() {
        Map::load(name, &content).unwrap();
    }
}

#[test]
fn a_leader_who_is_never_asked_about_is_a_mistake() {
    let mistakes = |question: &str| {
        let role = format!(
            "role 'x' {{ tree = go_to 'slot', formation = {{ leader = {question} 'officer', slots = {{ {{ 1, 0 }} }} }} }}"
        );
        Content::from_sources(&[Source::new("x.lua", &role)])
            .unwrap()
            .diagnostics
            .mistakes
            .clone()
    };
    assert!(mistakes("is_kind")[0].to_string().contains("x.lua:1"));
    assert!(mistakes("it_is_kind").is_empty());
}

#[test]
fn a_key_like_no_other_gets_the_list_and_no_guess() {
    let error = Content::from_sources(&[Source::new("kinds.toml", "guard.escort = 1")])
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("garrison") && !error.contains("did you mean"),
        "{error}"
    );
}

#[test]
fn a_specialty_is_checked_and_not_inherited() {
    for (text, cause) in [
        (
            "[guard.specialty]\nname = 'spy'\ncall_sign = 'Owl'",
            "operative",
        ),
        ("[scout.specialty]\nname = 'Spy'", "small letters"),
        ("[scout.specialty]\ncall_sign = ''", "from 1 to 8"),
        (
            "[scout.specialty]\ncall_sign = 'Moth'",
            "another specialist",
        ),
    ] {
        assert_says(
            &try_files(&[("kinds.toml", text)]).unwrap_err(),
            &["kinds.toml:", cause],
        );
    }
    let text = "[operative]\nglyph = 'Q'\n[runner]\nextends = 'scout'\nglyph = 'z'";
    let rules = &try_files(&[("kinds.toml", text)]).unwrap().book.rules;
    assert!(
        rules
            .kind_drawn_as('z')
            .is_some_and(|it| it.name == "runner")
    );
    assert_eq!(rules.kind("scout".into()).glyph, 'Q');
}

#[test]
fn and_and_or_still_work_on_plain_values_and_defaults() {
    let content = load(
        "local function make(name, needs, extra)
           role(name) { needs = needs or me.armed, priority = extra and 7 or 3, fitness = needs or 1, tree = watch() }
         end
         make('a', me.hostile, true) -- a or b
         make('b', nil, false)
         local hard = true
         role 'c' { needs = hard and me.hostile or me.armed, tree = when('this or that', 1, watch()) }",
    );
    assert_eq!(content.diagnostics.all().next(), None);
    assert_eq!(
        [7, 3],
        ["a", "b"].map(|name| role(&content, "squad", name).priority)
    );
    assert!(print::role(role(&content, "squad", "c")).contains("this or that"));
}

#[test]
fn one_mod_may_extend_a_name_twice_but_not_declare_it_twice() {
    let plain = "role 'x' { tree = watch() }";
    let extension = "role 'x' { extends = 'x', tenure = 3 }";
    let mistakes = |second| {
        try_files(&[("a.lua", plain), ("b.lua", second), ("c.lua", extension)])
            .unwrap()
            .diagnostics
            .mistakes
            .clone()
    };
    assert_says(&mistakes(plain)[0], &["b.lua:1:", "a.lua:1"]);
    assert_eq!(mistakes(extension), []);
}

#[test]
fn a_routine_that_never_runs_gets_a_warning() {
    assert_says(
        &load("routine 'x' { watch() }").diagnostics.warnings[0],
        &["mod.lua:1:", "never runs"],
    );
}

#[test]
fn an_operator_that_facts_lack_is_named() {
    let error = try_files(&[(
        "a.lua",
        "role 'x' { needs = me.health % 2, tree = watch() }",
    )]);
    assert_says(
        &error.unwrap_err(),
        &["a.lua:1:", "`%` does not work on facts"],
    );
}
