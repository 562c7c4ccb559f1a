//! A mod outlives the things that a later release builds in.

use super::role;
use crate::content::{Content, Layers, Source, built_in_sources};

const SCOUT: &str = "[scout]\nsince = 3\nextends = 'operative'\nglyph = 'Q'\nstrike = 7";

fn with_arrivals(modded: &[Source]) -> Content {
    let mut built_in = built_in_sources();
    built_in.push(Source::new("later/kinds.toml", SCOUT));
    built_in.push(Source::new(
        "later/x.lua",
        "role 'x' { tenure = 9, tree = hide() }",
    ));
    Content::from_layers(Layers {
        built_in: &built_in,
        modded,
    })
    .unwrap()
}

#[test]
fn a_mods_names_and_glyphs_win() {
    let kinds = "[ogre]\nextends = 'guard'\nglyph = 'Q'\n\
        [scout]\nglyph = 'Z'\nabout = ''\nhealth = 1\nspread = 'cone'\nsight = 1\nnight_sight = 1";
    let content = with_arrivals(&[
        Source::new("kinds.toml", kinds),
        Source::new("x.lua", "role 'x' { tree = duck() }"),
    ]);
    let rules = &content.book.rules;
    assert_eq!(rules.kind_drawn_as('Q').unwrap().name, "ogre");
    assert_eq!(rules.kind("scout".into()).strike, 0);
    assert_eq!(role(&content, "squad", "x").tenure, 0);
}

#[test]
fn what_a_mod_sets_on_the_operative_reaches_a_kind_that_extends_it() {
    let content = with_arrivals(&[Source::new("kinds.toml", "[operative]\nhealth = 33")]);
    let scout = content.book.rules.kind("scout".into());
    assert_eq!(scout.health, 33);
    assert_eq!(scout.strike, 7);
}

#[test]
fn gadgets_keep_their_effects_under_the_first_releases_assets() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release1/assets");
    let modded = Content::with_mod(&folder).unwrap();
    for gadget in Content::built_in().book.rules.abilities.iter() {
        assert_eq!(
            modded.book.rules.ability(gadget.name).effects,
            gadget.effects,
            "{}",
            gadget.name
        );
    }
}

#[test]
fn a_kind_never_takes_the_guards_places_in_a_built_in_map() {
    let load = |text| {
        crate::content::Content::from_sources(&[crate::content::Source::new("kinds.toml", text)])
    };
    let error = load("[mage]\nextends = 'guard'").unwrap_err().to_string();
    assert!(error.contains("`glyph` is missing"), "{error}");

    let content = load("[mage]\nextends = 'guard'\nglyph = 'g'").unwrap();
    let mages = |map: crate::content::Map| {
        map.units
            .iter()
            .filter(|unit| &*unit.kind == "mage")
            .count()
    };
    assert_eq!(
        mages(crate::content::Map::load("depot", &content).unwrap()),
        0
    );
    assert_eq!(
        mages(crate::content::Map::parse("own", "@.g", &content).unwrap()),
        1
    );
}
