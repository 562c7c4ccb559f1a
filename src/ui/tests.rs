//! The screens, driven with no terminal.

mod drawing;
mod one_life;

use super::app::{App, Context, Mouse};
use super::keys::Key;
use super::settings::Settings;
use super::theme::{Abilities, ThemeName};
use super::{Launch, Start};
use crate::content::{Content, Map, Source};
use crate::game::arena::Venue;
use crate::game::{Setup, Timeline};
use crate::rules::Named;
use crate::rules::Random;
use ratatui::layout::{Position, Rect};

struct Rig {
    app: App,
    area: Rect,
    folder: tempfile::TempDir,
}

impl Rig {
    fn new(start: Start) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let content = Content::built_in();
        let save_dir = Some(folder.path().into());
        let launch = Launch {
            content,
            setup: Setup::default(),
            mod_dir: None,
            save_dir,
            theme: None,
            ascii: false,
        };
        let mut cx = Context::new(launch, Abilities::FULL);
        let screen = start.screen(&mut cx);
        Self {
            app: App::new(cx, screen),
            area: Rect::new(0, 0, 80, 24),
            folder,
        }
    }

    fn on(map: Map, start: fn(Timeline, Venue) -> Start) -> Self {
        let venue = Venue::Fixed(Box::new(map));
        Self::new(start(
            Timeline::new(venue.game(&Content::built_in(), &Setup::default()).unwrap()),
            venue,
        ))
    }

    fn playing(text: &str) -> Self {
        Self::on(
            Map::parse("test", text, &Content::built_in()).unwrap(),
            Start::Play,
        )
    }

    fn debugging(name: &str) -> Self {
        let rig = Self::on(
            Map::load(name, &Content::built_in()).unwrap(),
            |timeline, _| Start::Debug(timeline),
        );
        Self {
            area: Rect::new(0, 0, 160, 48),
            ..rig
        }
    }

    /// Presses keys by name, and lets whatever each starts run out.
    fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            self.app.draw(self.area);
            self.app
                .key(&Key::try_from(name.to_string()).unwrap(), false);
            (0..3000)
                .take_while(|_| self.app.pace().is_some() && (self.app.tick(), true).1)
                .count();
        }
        self
    }

    fn text(&mut self) -> String {
        let frame = self.app.draw(self.area);
        frame
            .content
            .chunks(self.area.width.max(1).into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
        self
    }
}

const HALL: &str = "grid = '''\n>@,,,,,,,,,,g,,$\n,@,,,,,,,,,,,,,,\n'''\nunit = [{ at = [12, 0], facing = 'east', patrol = [] }]";

#[test]
fn the_play_screen_is_the_same_wherever_an_unseen_guard_is() {
    let screen = |row: &str| Rig::playing(&format!(">@,,,#{row}#$")).press(". .").text();
    assert_eq!(screen("..........g.."), screen("............g"));
}

#[test]
fn travel_stops_for_a_new_guard_and_then_goes_on() {
    Rig::playing(HALL)
        .press(">")
        .shows("t1 ")
        .shows("Guard 2")
        .press("g shift-right enter")
        .shows("t6 ");
}

#[test]
fn targeting_starts_on_the_guard_and_previews_damage_and_noise() {
    Rig::playing(HALL)
        .press("d d d d d d f")
        .shows("Fire at Guard 2 for 2 of his 4")
        .shows("by 1 in view")
        .press("f")
        .shows("Fox hits Guard 2 for 2");
}

#[test]
fn leaving_someone_behind_is_warned_of() {
    Rig::playing(">$@,,,,,,,,,,,,,,,@")
        .press("a a")
        .shows("left behind for good")
        .shows("t1 ")
        .press("enter")
        .shows("Moth was left behind");
}

#[test]
fn the_tutorial_can_be_followed_lesson_by_lesson() {
    let mut rig = Rig::on(
        Map::load("tutorial", &Content::built_in()).unwrap(),
        Start::Play,
    );
    rig.press("s d d")
        .shows("peek")
        .press("d d s")
        .shows("CONES")
        .press(&"d ".repeat(15))
        .shows("NOISE");
    rig.press("p enter")
        .shows("goes to look")
        .press(". . . . . . . d d d d d d d d")
        .shows("TAKEDOWNS")
        .shows("unseen");
}

#[test]
fn a_plan_plays_everyones_action_in_one_tick() {
    Rig::playing(HALL)
        .press("d d d d d d d d c f f f f")
        .shows("t8 ")
        .press("enter")
        .shows("t9 ")
        .shows("Guard 2 is killed");
}

#[test]
fn orders_and_switching_cost_no_time() {
    Rig::playing(HALL)
        .press("o 2")
        .shows("holding")
        .press("tab")
        .shows("▸@M")
        .shows("t0 ");
}

#[test]
fn examining_explains_a_guard_and_a_click_goes_somewhere() {
    let mut rig = Rig::playing(HALL);
    rig.press("d x")
        .shows("Aims for a tick")
        .press("esc")
        .text();
    rig.app.mouse(Mouse::Left(Position::new(20, 9)));
    rig.press("").shows("t2 ");
}

#[test]
fn the_ai_can_be_handed_the_squad_and_a_whole_run_played_through_the_screens() {
    let mut rig = Rig::new(Start::Title);
    rig.press("2 enter")
        .shows("Briefing: mission 1 of 5")
        .press("enter y")
        .shows("practice")
        .press("2 q");
    for _ in 0..5 {
        if !rig.press("i 1").text().contains("Debrief: mission") {
            break;
        }
        rig.press("5").shows("Upgrades:").press("enter");
    }
    rig.shows("Run 0 (normal, practice)")
        .press("q 8")
        .shows("Past runs")
        .shows("Run 0");
    assert!(rig.app.cx.store.saves().is_empty() && !rig.app.cx.store.replays().is_empty());
}

#[test]
fn the_debugger_runs_to_a_breakpoint_steps_phases_and_explains() {
    let mut rig = Rig::debugging("yard");
    rig.press("b 3")
        .shows("aims at")
        .shows("because")
        .shows("▸ ")
        .shows("Memory against the truth")
        .shows("Fuzzy values");
    rig.press("p p p")
        .shows("After moves")
        .press("] ]")
        .shows("Posture")
        .shows("Blackboard")
        .press("]")
        .shows("Who held what")
        .shows("attacker ");
}

#[test]
fn a_what_if_changes_what_follows_and_the_scene_saves_as_a_map() {
    let mut rig = Rig::debugging("depot");
    rig.press("right i 3 .")
        .shows("hostile")
        .press("i up enter");
    let scene = std::fs::read_dir(rig.folder.path().join("scenes"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(
        Map::load(scene, &Content::built_in()).unwrap().units.len(),
        Map::load("depot", &Content::built_in())
            .unwrap()
            .units
            .len()
    );
}

#[test]
fn edited_lua_is_reloaded_into_a_running_game() {
    let mut rig = Rig::debugging("depot");
    let script = rig.folder.path().join("mod.lua");
    std::fs::write(
        &script,
        "routine 'survive' { when('the script says so', 1, watch()) }",
    )
    .unwrap();
    rig.app.cx.mod_dir = Some(rig.folder.path().into());
    rig.press(". i 8").shows("script says so");
    std::fs::write(&script, "role 'idler' { quota = 9, tree = watch() }").unwrap();
    rig.press("i 3 . . . i 8 . ,").shows("Three layers");
    std::fs::write(&script, "routine 'survive' { wacth() }").unwrap();
    rig.press("i 8").shows("mod.lua:1:");
}

/// Set `SIZE_STEP` to 1 for every size.
#[test]
fn every_screen_draws_at_sizes_from_nothing_to_300_by_100() {
    let step = std::env::var("SIZE_STEP").map_or(37, |step| step.parse().unwrap());
    let openings = [
        "",
        "?",
        "2",
        "2 enter",
        "3",
        "3 t",
        "3 x",
        "3 i",
        "5 enter",
        "6 enter",
        "6 enter o",
        "7",
        "8",
        "9 5",
    ];
    for keys in openings {
        let mut rig = Rig::new(Start::Title);
        let whole = rig.press(keys).text();
        let widths = (0..=300)
            .step_by(step)
            .chain([79, 80, 109, 110, 149, 150, 300]);
        for (width, height) in widths.flat_map(|width| {
            (0..=100)
                .step_by(step)
                .chain([23, 24, 100])
                .map(move |height| (width, height))
        }) {
            rig.area = Rect::new(0, 0, width, height);
            let text = rig.text();
            let fits = width >= 80 && height >= 24;
            assert!(
                width < 30 || height == 0 || text.contains("Hushfire needs 80x24") != fits,
                "{keys} at {width}x{height}"
            );
        }
        rig.area = Rect::new(0, 0, 80, 24);
        assert_eq!(rig.text().lines().last(), whole.lines().last());
    }
}

/// Draws after every key, in every theme and at many sizes. Set `MONKEY_KEYS` for a longer run.
#[test]
fn random_keys_clicks_and_sizes_never_panic() {
    let mut random = Random::stream(1, "monkey", 0);
    let named = [
        "enter",
        "enter",
        "enter",
        "esc",
        "tab",
        "up",
        "down",
        "down",
        "left",
        "right",
        "space",
        "pagedown",
        "backspace",
    ];
    let mut rig = Rig::new(Start::Title);
    for count in 0..std::env::var("MONKEY_KEYS").map_or(6000, |keys| keys.parse().unwrap()) {
        if !rig.app.is_open() || count % 600 == 0 {
            rig = Rig::new(Start::Title);
            rig.press(
                [
                    "",
                    "2 enter enter",
                    "3",
                    "4 enter",
                    "5",
                    "6 enter",
                    "6 down left enter",
                ][random.index(7)],
            );
            rig.app.cx.forced_theme = random.pick(ThemeName::ALL).copied();
            rig.app.cx.forced_ascii = random.percent(30);
        }
        let point = Position::new(random.between(0, 100) as u16, random.between(0, 30) as u16);
        match random.between(0, 99) {
            0 => drop(rig.app.draw(Rect::new(
                0,
                0,
                random.between(0, 300) as u16,
                random.between(0, 100) as u16,
            ))),
            1 => {
                rig.area = Rect::new(
                    0,
                    0,
                    random.between(80, 170) as u16,
                    random.between(24, 50) as u16,
                )
            }
            2..=9 => rig.app.mouse(
                [
                    Mouse::Left(point),
                    Mouse::Left(point),
                    Mouse::Right(point),
                    Mouse::Wheel(1),
                ][random.index(4)],
            ),
            10..=49 => rig.app.key(
                &Key::try_from(named[random.index(named.len())].to_string()).unwrap(),
                false,
            ),
            _ => rig.app.key(
                &Key::try_from(char::from(random.between(33, 126) as u8).to_string()).unwrap(),
                random.percent(10),
            ),
        }
        if rig.app.pace().is_some() {
            rig.app.tick();
        }
        let text = rig.text();
        assert!(
            !rig.app.is_open()
                || text
                    .lines()
                    .last()
                    .is_some_and(|line| !line.trim().is_empty()),
            "no line of keys:\n{text}"
        );
        assert!(!rig.app.cx.forced_ascii || text.is_ascii());
    }
}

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
fn a_key_given_to_another_act_is_no_longer_offered() {
    let mut rig = Rig::playing("@....g");
    rig.shows("f fire");
    rig.app.cx.settings.keys.0.insert(
        super::keys::Act::Reload,
        vec![Key::try_from("f".to_string()).unwrap()],
    );
    rig.shows("(unbound) fire");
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
    let record = super::store::read_record(&examples.join("v1-run-record.json")).unwrap();
    assert!(record.is_over());
    assert_eq!(
        (
            record.seed,
            record.perks.len(),
            &*record.debriefs[1].lost[0]
        ),
        (11, 4, "Moth")
    );
    assert_eq!(record.experience.moves.habit().name(), "flanking");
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

/// Runs itself again in a pseudo-terminal, as a program whose screen panics.
#[cfg(unix)]
#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    use super::app::{Next, Screen};
    struct Faulty;
    impl Screen for Faulty {
        fn draw(&mut self, _: &mut super::canvas::Canvas, _: &Context) {
            panic!("the screen broke");
        }
        fn acts(&self) -> &'static [super::keys::Act] {
            &[]
        }
        fn act(&mut self, _: super::keys::Act, _: &mut Context) -> Next {
            Next::Stay
        }
    }
    if std::env::var_os("HUSHFIRE_TEST_CHILD").is_some() {
        return super::terminal::drive(App::new(Rig::new(Start::Title).app.cx, Box::new(Faulty)))
            .unwrap();
    }
    let pair = portable_pty::native_pty_system()
        .openpty(Default::default())
        .unwrap();
    let before = pair.master.get_termios();
    let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env("HUSHFIRE_TEST_CHILD", "1");
    let mut child = pair.slave.spawn_command(command).unwrap();
    let mut output = Vec::new();
    drop(pair.slave);
    let _ = std::io::Read::read_to_end(&mut pair.master.try_clone_reader().unwrap(), &mut output);
    assert!(!child.wait().unwrap().success() && pair.master.get_termios() == before);
    let output = String::from_utf8_lossy(&output);
    assert!(
        output
            .split_once("\x1b[?1049l")
            .is_some_and(|(_, after)| after.contains("the screen broke")),
        "{output}"
    );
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
