//! The settings, and the files that each release wrote.

use super::Rig;
use crate::content::Source;
use crate::rules::Named;
use crate::ui::Start;
use crate::ui::progress::Progress;
use crate::ui::settings::Settings;
use crate::ui::theme::ThemeName;

#[test]
fn settings_are_read_as_people_write_them_and_written_as_they_are_read() {
    let read = |text: &str| {
        Settings::parse(&Source::new("settings.toml", text)).map_err(|error| error.to_string())
    };
    let settings = read(
        "\u{feff}Theme = \"Color-Blind\"\r\n\r\n[Keys]\r\n  Fire = [\"F\", \"Ctrl+F\", \"é\"]  ",
    )
    .unwrap();
    assert_eq!(settings.theme, Some(ThemeName::ColourBlind));
    assert_eq!(read(&settings.to_toml()), Ok(settings));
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
fn the_released_settings_are_written_back_as_they_were() {
    let path =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples/v1-settings.toml");
    let released = std::fs::read_to_string(&path).unwrap();
    assert_eq!(Settings::read(&path).unwrap().to_toml(), released);
}

#[test]
fn the_released_settings_and_run_record_open() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples");
    assert_eq!(
        Settings::read(&examples.join("v1-settings.toml"))
            .unwrap()
            .theme,
        Some(ThemeName::Light)
    );
    let record = crate::game::files::read_run_record(&examples.join("v1-run-record.json")).unwrap();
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
fn the_second_releases_run_record_and_progress_open() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples");
    let record = crate::game::files::read_run_record(&examples.join("v2-run-record.json")).unwrap();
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
    rig.press("9 esc 1")
        .shows("2/5 Tannery Warehouse  t3")
        .shows("Moth ■■■■■□ 6+2");
}

#[test]
fn one_key_needs_no_list_and_a_mistake_in_it_is_still_named() {
    let read = |text: &str| Settings::parse(&Source::new("settings.toml", text));
    let listed = read("[keys]\nfire = ['z']").unwrap();
    assert_eq!(read("[keys]\nfire = 'z'").unwrap(), listed);
    assert_ne!(listed, Settings::default());
    let misspelt = read("[keys]\nfire = 'entre'").unwrap_err().to_string();
    assert!(misspelt.starts_with("settings.toml:2:"), "{misspelt}");
    assert!(misspelt.contains("did you mean `enter`"), "{misspelt}");
    let number = read("[keys]\nfire = 5").unwrap_err().to_string();
    assert!(number.contains("a key's name in quotes"), "{number}");
}
