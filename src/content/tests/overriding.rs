//! Tests of how a mod's entries and glyphs override the built-in ones.

use super::try_files;
use crate::content::Content;

#[test]
fn rewording_any_upgrade_or_status_changes_nothing_else() {
    let stock = Content::built_in();
    for file in ["upgrades.toml", "statuses.toml"] {
        let catalog = |content: &Content| match file {
            "upgrades.toml" => content.book.rules.upgrades.clone(),
            _ => content.book.rules.statuses.clone(),
        };
        let text: String = catalog(&stock)
            .names()
            .map(|name| format!("{name}.about = 'New.'\n"))
            .collect();
        let reworded = catalog(&try_files(&[(file, &text)]).unwrap());
        for name in reworded.names() {
            let mut expected = catalog(&stock)[name].clone();
            expected.about = "New.".into();
            assert_eq!(format!("{:?}", reworded[name]), format!("{expected:?}"));
        }
    }
}

#[test]
fn an_entry_that_says_replace_keeps_nothing_and_a_mods_glyph_wins() {
    let kinds = "[ogre]\nextends = 'guard'\nglyph = 'w'\n\
        [scout]\nreplace = true\nglyph = 'Z'\nabout = ''\nhealth = 1\nspread = 'cone'\nsight = 1\nnight_sight = 1";
    let content = try_files(&[("kinds.toml", kinds)]).unwrap();
    let rules = &content.book.rules;
    assert_eq!(rules.kind_drawn_as('w').unwrap().name, "ogre");
    assert!(rules.kind_drawn_as('Z').unwrap().specialty.is_none());
    assert!(
        content
            .diagnostics
            .all()
            .any(|it| it.cause().contains("`cat_feet` is never offered"))
    );
}

#[test]
fn a_renamed_specialist_keeps_her_upgrades() {
    let content = try_files(&[("kinds.toml", "scout.specialty.name = 'spy'")]).unwrap();
    assert_eq!(
        content.book.rules.upgrades["cat_feet".into()].specialist,
        Some("spy".into())
    );
}

#[test]
fn what_a_mod_sets_on_the_operative_reaches_a_kind_that_extends_it() {
    let content = try_files(&[("kinds.toml", "[operative]\nstrike = 33")]).unwrap();
    assert_eq!(content.book.rules.kind("scout".into()).strike, 33);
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
