//! Robustness tests: all window sizes, random input, and a screen that panics.

use super::{Rig, key};
use crate::rules::{Named, Random};
use crate::ui::Start;
use crate::ui::screen::Mouse;
use crate::ui::theme::ThemeName;
use ratatui::layout::{Position, Rect};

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
        "3 enter",
        "4 1 enter T",
        "4 2 enter",
        "4 2 enter t",
        "4 2 enter x",
        "4 2 enter i",
        "4 3 enter",
        "5 enter",
        "5 enter o",
        "6 1",
        "6 1 enter e",
        "6 1 enter e n",
        "6 1 enter b 1",
        "6 1 enter e space p B 1",
        "6 2",
        "6 2 b",
        "6 2 M 1",
        "4 4",
        "up up enter",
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

/// The most useful keys are listed several times, so that they are picked more often.
const NAMED_KEYS: [&str; 13] = [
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

fn random_area(random: &mut Random, widths: [i32; 2], heights: [i32; 2]) -> Rect {
    let width = random.between(widths[0], widths[1]);
    let height = random.between(heights[0], heights[1]);
    Rect::new(0, 0, width as u16, height as u16)
}

fn act_at_random(rig: &mut Rig, random: &mut Random) {
    let point = Position::new(random.between(0, 100) as u16, random.between(0, 30) as u16);
    let clicks = [
        Mouse::Left(point),
        Mouse::Left(point),
        Mouse::Right(point),
        Mouse::Wheel(1),
    ];
    match random.between(0, 99) {
        0 => {
            rig.app.draw(random_area(random, [0, 300], [0, 100]));
        }
        1 => rig.area = random_area(random, [80, 170], [24, 50]),
        2 => rig.app.drag(point),
        3..=9 => rig.app.mouse(clicks[random.index(clicks.len())]),
        10..=49 => {
            let name = NAMED_KEYS[random.index(NAMED_KEYS.len())];
            rig.app.key(&key(name), false);
        }
        _ => {
            let glyph = char::from(random.between(33, 126) as u8);
            rig.app.key(&key(&glyph.to_string()), random.percent(10));
        }
    }
}

/// Draws after every key, in every theme and at many sizes. Set `MONKEY_KEYS` for a longer run.
#[test]
fn random_keys_clicks_and_sizes_never_panic() {
    let mut random = Random::stream(1, "monkey", 0);
    let mut rig = Rig::new(Start::Title);
    for count in 0..std::env::var("MONKEY_KEYS").map_or(6000, |keys| keys.parse().unwrap()) {
        if !rig.app.is_open() || count % 600 == 0 {
            rig = Rig::new(Start::Title);
            rig.press(
                [
                    "",
                    "2 enter enter",
                    "3 enter",
                    "4 1 5",
                    "4 2 enter",
                    "4 3",
                    "5 enter",
                    "5 down left enter",
                    "6 1 enter . . . . . . . . . . . .",
                    "6 1 enter . . . . . . . . . . . . e",
                    "6 2",
                ][random.index(11)],
            );
            rig.app.cx.forced_theme = random.pick(ThemeName::ALL).copied();
            rig.app.cx.forced_ascii = random.percent(30);
        }
        act_at_random(&mut rig, &mut random);
        if rig.app.pace().is_some() {
            rig.app.tick();
        }
        let text = rig.text();
        // Cancel these prompts, which would write outside the test's temporary folder.
        if text.contains("Save the map as") || text.contains("in the mod folder") {
            rig.app.key(&key("esc"), false);
        }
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

/// Runs itself again in a pseudo-terminal, as a program whose screen panics.
#[cfg(unix)]
#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    use crate::ui::app::App;
    use crate::ui::context::Context;
    use crate::ui::screen::{Next, Screen};
    struct Faulty;
    impl Screen for Faulty {
        fn draw(&mut self, _: &mut crate::ui::canvas::Canvas, _: &Context) {
            panic!("the screen broke");
        }
        fn acts(&self) -> &'static [crate::ui::keys::Act] {
            &[]
        }
        fn act(&mut self, _: crate::ui::keys::Act, _: &mut Context) -> Next {
            Next::Stay
        }
    }
    if std::env::var_os("HUSHFIRE_TEST_CHILD").is_some() {
        return crate::ui::frontend::drive(App::new(
            Rig::new(Start::Title).app.cx,
            Box::new(Faulty),
        ))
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
