//! Tests of the settings, and of loading the files written by each release.

use super::Rig;
use crate::content::Source;
use crate::rules::Named;
use crate::ui::Start;
use crate::ui::progress::Progress;
use crate::ui::settings::Settings;
use crate::ui::theme::ThemeName;

#[test]
fn settings_are_read_as_people_write_them() {
    let read = |text: &str| {
        Settings::parse(&Source::new("settings.toml", text))
            .map(|it| it.0)
            .map_err(|error| error.to_string())
    };
    let settings = read(
        "\u{feff}Theme = \"Color-Blind\"\r\n\r\n[Keys]\r\n  Fire = [\"F\", \"Ctrl+F\", \"é\"]  ",
    )
    .unwrap();
    assert_eq!(settings.theme, Some(ThemeName::ColourBlind));
    assert!(
        read("\nanimatons = false")
            .unwrap_err()
            .starts_with("settings.toml:2:1: unknown key `animatons`; did you mean `animations`")
    );
    assert!(
        read("[keys]\nfire = ['entre']")
            .unwrap_err()
            .contains("did you mean `enter`")
    );
    assert!(
        read("version = 2\nnovelty = 1")
            .unwrap_err()
            .contains("newer")
    );
}

#[test]
fn changing_a_setting_changes_only_its_value() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let text = "# mine\r\nTheme = 'light' # for the train\r\n\r\n[keys]\r\n# left-handed\r\nfire = 'f'\r\nwait = 'z'\r\n# end\r\n";
    std::fs::write(&path, text).unwrap();
    Settings::update(&path, |settings| {
        settings.theme = Some(ThemeName::ColourBlind);
        settings.keys.0.remove(&crate::ui::keys::Act::Fire);
    })
    .unwrap();
    let expected = text
        .replace("'light'", "\"colour-blind\"")
        .replace("fire = 'f'\r\n", "");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn every_setting_is_read_back_from_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let keys = [(crate::ui::keys::Act::FarUp, vec![super::key("é")])];
    let changed = Settings {
        theme: Some(ThemeName::Monochrome),
        ascii: true,
        animations: false,
        mouse: false,
        explanations: false,
        keys: crate::ui::keys::Keymap(keys.into()),
    };
    Settings::update(&path, |settings| *settings = changed.clone()).unwrap();
    assert_eq!(Settings::read(&path).unwrap(), (changed, Vec::new()));
}

#[test]
fn a_key_that_can_never_work_is_named_with_its_line() {
    let warnings = |key| {
        Settings::parse(&Source::new("s.toml", &format!("[keys]\nfire = '{key}'")))
            .unwrap()
            .1
    };
    for key in [
        "ctrl-i",
        "shift-1",
        "ctrl-m",
        "ctrl-c",
        "ctrl-shift-a",
        "shift-enter",
        "ctrl-1",
        "enter",
    ] {
        assert!(
            warnings(key)[0]
                .to_string()
                .starts_with(&format!("s.toml:2:8: `{key}` will never work"))
        );
    }
    for key in [
        "ctrl-f",
        "shift-a",
        "shift-up",
        "ctrl-shift-left",
        "!",
        "f5",
        "alt-x",
    ] {
        assert_eq!(warnings(key), []);
    }
}

#[test]
fn the_released_settings_and_run_record_open() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples");
    assert_eq!(
        Settings::read(&examples.join("v1-settings.toml"))
            .unwrap()
            .0
            .theme,
        Some(ThemeName::Light)
    );
    let record =
        crate::storage::files::read_run_record(&examples.join("v1-run-record.json")).unwrap();
    assert!(record.is_over());
    assert_eq!(
        (
            record.seed,
            record.upgrades.len(),
            &*record.debriefs[1].lost[0]
        ),
        (11, 4, "Moth")
    );
    assert_eq!(record.experience.moves.habit().name(), "flanking");
}

#[test]
fn the_third_releases_run_record_opens() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples");
    let record =
        crate::storage::files::read_run_record(&examples.join("v3-run-record.json")).unwrap();
    assert_eq!(
        (record.seed, record.debriefs.len(), record.captives.len()),
        (31, 3, 3)
    );
}

#[test]
fn the_second_releases_run_record_and_progress_open() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples");
    let record =
        crate::storage::files::read_run_record(&examples.join("v2-run-record.json")).unwrap();
    assert_eq!(
        (record.seed, record.debriefs.len(), record.captives.len()),
        (31, 4, 3)
    );

    let released = examples.join("v2-progress.toml");
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("progress.toml");
    Progress::read(&released).unwrap().write(&copy).unwrap();
    assert_eq!(
        std::fs::read(copy).unwrap(),
        std::fs::read(released).unwrap()
    );
}

#[test]
fn the_released_run_save_continues_where_it_stopped() {
    let mut rig = Rig::new(Start::Title);
    let example =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples/v1-run.save");
    std::fs::copy(example, rig.folder.path().join("run.save")).unwrap();
    rig.press("7 esc 1")
        .shows("2/5 Tannery Warehouse     t3")
        .shows("Moth ■■■■■□□");
}

#[test]
fn one_key_needs_no_list_and_a_mistake_in_it_is_still_named() {
    let read = |text: &str| Settings::parse(&Source::new("settings.toml", text));
    let listed = read("[keys]\nfire = ['z']").unwrap();
    assert_eq!(read("[keys]\nfire = 'z'").unwrap(), listed);
    assert_ne!(listed.0, Settings::default());
    let misspelt = read("[keys]\nfire = 'entre'").unwrap_err().to_string();
    assert!(misspelt.starts_with("settings.toml:2:"), "{misspelt}");
    assert!(misspelt.contains("did you mean `enter`"), "{misspelt}");
    let number = read("[keys]\nfire = 5").unwrap_err().to_string();
    assert!(number.contains("a key's name in quotes"), "{number}");
}
