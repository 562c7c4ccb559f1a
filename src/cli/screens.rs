//! The commands that open a screen: the title, `play`, `spectate` and `debug`.

use super::given::{GAME, SCREEN};
use super::options::{Common, Ground, Usage};
use crate::game::arena::Venue;
use crate::game::{Setup, Timeline, files};
use crate::protocol::Mode;
use crate::ui::{self, Launch, Start};

pub(super) fn open(common: &Common, start: Start) -> anyhow::Result<()> {
    ui::run(launch(common)?, start)
}

fn launch(common: &Common) -> anyhow::Result<Launch> {
    let content = common.content()?;
    let setup = Setup {
        seed: common.seed.unwrap_or_else(ui::fresh_seed),
        ..common.setup()
    };
    // A misspelt doctrine is reported now, and not from behind a menu.
    if setup.blue.is_some() || setup.red.is_some() {
        setup.doctrines(Mode::Mission, &content)?;
    }
    Ok(Launch {
        content,
        setup,
        mod_dir: common.mod_dir.clone(),
        save_dir: common.save_dir.clone(),
        theme: common.theme,
        ascii: common.ascii,
    })
}

fn open_game(
    ground: &Ground,
    common: &Common,
    start: impl FnOnce(Timeline, Venue) -> Start,
) -> anyhow::Result<()> {
    common
        .given
        .uses_only(&[GAME, SCREEN].concat(), "on this screen");
    let launch = launch(common)?;
    let venue = ground.venue(common, &launch.content)?;
    let game = match &venue {
        Venue::Fixed(map) if let Some(exercise) = &map.exercise => {
            common.given.ignores(GAME, "on a lesson or a challenge");
            ui::stage(map, exercise, None)
        }
        _ => venue.game(&launch.content, &launch.setup),
    };
    let timeline = Timeline::new(game.map_err(Usage)?);
    ui::run(launch, start(timeline, venue))
}

pub(super) fn title(common: &Common) -> anyhow::Result<()> {
    common
        .given
        .uses_only(&[GAME, SCREEN].concat(), "on the title screen");
    open(common, Start::Title)
}

pub(super) fn play(ground: &Ground, common: &Common) -> anyhow::Result<()> {
    open_game(ground, common, Start::Play)
}

pub(super) fn spectate(ground: &Ground, common: &Common) -> anyhow::Result<()> {
    open_game(ground, common, Start::Spectate)
}

pub(super) fn debug(ground: &Ground, common: &Common) -> anyhow::Result<()> {
    match ground.map.as_ref().filter(|path| files::is_packed(path)) {
        Some(path) => {
            common
                .given
                .uses_only(SCREEN, "on a save or a replay, which keeps its own setup");
            open(common, Start::Debug(Timeline::load(path)?))
        }
        None => open_game(ground, common, |timeline, _| Start::Debug(timeline)),
    }
}
