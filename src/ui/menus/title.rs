//! The title screen.

use super::course::{course, tally};
use super::files::{Browser, past_runs, resume};
use super::new_game::{GameKind, NewGame};
use crate::content::Map;
use crate::content::map::draft::Draft;
use crate::game::Setup;
use crate::grid::Pos;
use crate::protocol::Side;
use crate::ui::board::{Board, Camera, FogOfWar};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::exercise::Course;
use crate::ui::keys::Act;
use crate::ui::level_editor::LevelEditor;
use crate::ui::screen::{Next, Screen};
use crate::ui::store::Listed;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu, Page, Paged, centred};
use crate::world::World;
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

const WIDTH: u16 = 72;
const HEIGHT: u16 = 21;
/// The most entries that the menu shows without scrolling.
const MENU_ROWS: u16 = 11;
const MOTTO: &str = "Hushfire: the guards know only what they saw, heard or were told.";
const LOGO: [&str; 5] = [
    "██  ██ ██  ██ ██████ ██  ██ ██████ ██ █████  ██████",
    "██  ██ ██  ██ ██     ██  ██ ██     ██ ██  ██ ██    ",
    "██████ ██  ██ ██████ ██████ █████  ██ █████  █████ ",
    "██  ██ ██  ██     ██ ██  ██ ██     ██ ██  ██ ██    ",
    "██  ██ ██████ ██████ ██  ██ ██     ██ ██  ██ ██████",
];
const PLAIN_LOGO: [&str; 5] = [
    "                                               ",
    r" _  _  _   _  ___  _  _     ___  ___  ___  ___ ",
    r"| || || | | |/ __|| || |   | __||_ _|| _ \| __|",
    r"| __ || |_| |\__ \| __ |   | _|  | | |   /| _| ",
    r"|_||_| \___/ |___/|_||_|   |_|  |___||_|_\|___|",
];
/// Where "hush" ends and "fire" begins.
const LOGO_SPLIT: usize = 28;

/// The map for the title picture, which is rendered as a real game at its first tick.
const SCENE: &str = r#"
grid = '''
#####################
#,,,,,#*......."...$#
#,@,,,#........#....#
#,,@,,+......g.#..o.#
#,,,,,#........+....#
#,,,,,#..==....######
###+###.........,,,,#
#,,,,,,,,....,,,,,,,#
#>,,,,,,,,,,,,,,@,,,#
#####################
'''
unit = [{ at = [13, 3], facing = "west", patrol = [] }, { at = [18, 3], facing = "north", patrol = [] }]
"#;

/// An entry of the main menu.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Continue,
    New(GameKind),
    Course(Course),
    Section(Section),
    Editor,
    Replays,
    PastRuns,
    Settings,
    Quit,
}

/// A menu behind an entry of the main menu.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    More,
    Workshop,
}

/// The main menu, under the logo and beside a picture.
struct Title {
    section: Option<Section>,
    saves: Vec<Listed>,
    scene: Option<World>,
}

pub(in crate::ui) fn title(cx: &Context) -> Box<dyn Screen> {
    let scene = Map::parse("title", SCENE, &cx.content)
        .ok()
        .and_then(|map| Setup::default().world(&map, &cx.content.book.rules).ok())
        .map(|(world, _)| world);
    let saves = cx.store.saves();
    let played = cx.store.has_played() || cx.progress.has_passed_any();
    let newcomer = saves.is_empty() && !played;
    let mut screen = Paged::new(
        Title {
            section: None,
            saves,
            scene,
        },
        cx,
    );
    if newcomer {
        screen
            .menu
            .select(|&choice| choice == Choice::Course(Course::Lessons));
    }
    Box::new(screen)
}

impl Title {
    fn continuing(&self) -> Entry<Choice> {
        let about = match &self.saves[..] {
            [] => "There is no saved game yet.".into(),
            [only] => only
                .summary
                .clone()
                .unwrap_or("A save that cannot be read.".into()),
            all => format!("Choose from {} saved games.", all.len()),
        };
        Entry::new("Continue", about, Choice::Continue).only_if(!self.saves.is_empty())
    }
}

impl Page for Title {
    type Choice = Choice;
    const HINTS: &'static [(Act, &'static str)] = &[
        (Act::Up, "select"),
        (Act::Confirm, "choose"),
        (Act::Quit, "quit"),
    ];

    fn title(&self) -> String {
        String::new()
    }

    fn entries(&self, cx: &Context) -> Vec<Entry<Choice>> {
        let progress = |about: &str, course| format!("{about} {}.", tally(course, cx));
        match self.section {
            Some(Section::More) => vec![
                Entry::new(
                    "Challenges",
                    progress(
                        "Puzzles, each against one part of the squad.",
                        Course::Challenges,
                    ),
                    Choice::Course(Course::Challenges),
                ),
                Entry::new(
                    "Mission",
                    "One mission, drawn by hand or generated.",
                    Choice::New(GameKind::Mission),
                ),
                Entry::new(
                    "Skirmish",
                    "Lead a side of riflemen against a squad.",
                    Choice::New(GameKind::Skirmish),
                ),
                Entry::new(
                    "Replays",
                    "Every mission that you have finished, and the games that you have kept.",
                    Choice::Replays,
                ),
                Entry::new("Past runs", "How far each crew got.", Choice::PastRuns),
            ],
            Some(Section::Workshop) => vec![
                Entry::new(
                    "Debugger",
                    "Step a game both ways, and ask any unit why.",
                    Choice::New(GameKind::Debug),
                ),
                Entry::new(
                    "Level editor",
                    "Draw a map, and let the AI try it.",
                    Choice::Editor,
                ),
            ],
            None => vec![
                self.continuing(),
                Entry::new(
                    "New run",
                    "Five missions with one crew.",
                    Choice::New(GameKind::Run),
                ),
                Entry::new(
                    "Lessons",
                    progress(
                        "New here? Learn one idea at a time, by doing it.",
                        Course::Lessons,
                    ),
                    Choice::Course(Course::Lessons),
                ),
                Entry::new(
                    "More to play",
                    "Challenges, single missions, skirmishes and replays.",
                    Choice::Section(Section::More),
                ),
                Entry::new(
                    "Watch",
                    "Watch the AI play both sides.",
                    Choice::New(GameKind::Spectate),
                ),
                Entry::new(
                    "Workshop",
                    "The debugger and the level editor.",
                    Choice::Section(Section::Workshop),
                ),
                Entry::new(
                    "Settings",
                    "Theme, animations, mouse, keys and tips.",
                    Choice::Settings,
                ),
                Entry::new("Quit", "", Choice::Quit),
            ],
        }
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Next {
        match (choice, &self.saves[..]) {
            (Choice::Continue, [only]) => resume(&only.path, cx),
            (Choice::Continue, _) => Next::push(Paged::new(Browser::saves(cx), cx)),
            (Choice::New(errand), _) => Next::push(Paged::new(NewGame::new(errand, cx), cx)),
            (Choice::Course(chosen), _) => Next::Push(course(chosen, cx)),
            (Choice::Section(section), _) => {
                let (saves, scene) = (Vec::new(), self.scene.clone());
                Next::push(Paged::new(
                    Title {
                        section: Some(section),
                        saves,
                        scene,
                    },
                    cx,
                ))
            }
            (Choice::Editor, _) => Next::push(LevelEditor::new(Draft::blank(), cx)),
            (Choice::Replays, _) => Next::push(Paged::new(Browser::replays(cx), cx)),
            (Choice::PastRuns, _) => Next::push(past_runs(cx)),
            (Choice::Settings, _) => Next::Push(super::settings(cx)),
            (Choice::Quit, _) => Next::Pop,
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.saves = cx.store.saves();
    }

    fn draw(&mut self, menu: &mut Menu<Choice>, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let whole_width = area;
        let area = centred(area, WIDTH, HEIGHT);
        let [logo, motto, middle, about] = Layout::vertical([5, 1, MENU_ROWS, 1])
            .spacing(1)
            .areas(area);
        let [_, list, picture] = Layout::horizontal([0, 18, 42]).spacing(4).areas(middle);
        draw_logo(canvas, logo);
        draw_centred(canvas, motto, &Ink::Dim.of(MOTTO));
        menu.draw_list(canvas, list);
        let about = Rect {
            y: about.y,
            height: about.height,
            ..whole_width
        };
        draw_centred(canvas, about, &menu.about().inked(Ink::Text));
        if let Some(world) = &self.scene {
            draw_scene(
                &FogOfWar::new(world, &cx.content.book, None),
                canvas,
                picture,
            );
        }
    }
}

fn draw_centred(canvas: &mut Canvas, row: Rect, line: &Line<'static>) {
    canvas.line(centred(row, line.columns(), 1), line);
}

fn draw_logo(canvas: &mut Canvas, area: Rect) {
    let logo = if canvas.theme.ascii { PLAIN_LOGO } else { LOGO };
    for (row, line) in area.rows().zip(logo) {
        let hush: String = line.chars().take(LOGO_SPLIT).collect();
        let fire: String = line.chars().skip(LOGO_SPLIT).collect();
        draw_centred(canvas, row, &Ink::Blue.of(hush).and(Ink::Title.of(fire)));
    }
}

fn draw_scene(fog: &FogOfWar, canvas: &mut Canvas, area: Rect) {
    let mut camera = Camera::default();
    camera.follow(area, fog.chart, Pos::default());
    let mut board = Board::new(camera, canvas);
    board.ground(fog, |_| true);
    board.finds(fog.world.finds.iter().copied());
    board.cones_of(fog, |body| body.side == Side::Red);
    board.units(fog);
    board.draw(canvas);
}
