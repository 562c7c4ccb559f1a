//! The commands that open a screen: the title, `play`, `spectate`, `debug` and `edit`.

use super::given::{BOTS, GAME, SCREEN};
use super::options::{Common, Ground, Usage};
use crate::bots::BotSetup;
use crate::content::map::draft::Draft;
use crate::game::MapSource;
use crate::game::{Setup, Timeline};
use crate::protocol::Mode;
use crate::storage::files;
use crate::storage::slot::Slot;
use crate::ui::{self, Launch, Start};
use std::path::Path;

pub(super) fn open(common: &Common, start: Start) -> anyhow::Result<()> {
    ui::run(launch(common)?, start)
}

fn launch(common: &Common) -> anyhow::Result<Launch> {
    let content = common.content()?;
    let setup = Setup {
        seed: common.seed.unwrap_or_else(ui::fresh_seed),
        ..common.setup()
    };
    // Report a misspelt doctrine now, rather than later from inside a menu.
    if setup.blue.is_some() || setup.red.is_some() {
        setup.doctrines(Mode::Mission, &content)?;
    }
    Ok(Launch {
        content,
        setup,
        mods: common.mods(),
        save_dir: common.save_dir.clone(),
        theme: common.theme,
        ascii: common.ascii,
    })
}

fn open_game(
    ground: &Ground,
    common: &Common,
    more_options: &[&str],
    start: impl FnOnce(Timeline, MapSource) -> Start,
) -> anyhow::Result<()> {
    common
        .given
        .uses_only(&[GAME, SCREEN, more_options].concat(), "on this screen");
    let launch = launch(common)?;
    let venue = ground.venue(common, &launch.content)?;
    let game = match &venue {
        MapSource::Fixed(map) if let Some(exercise) = &map.exercise => {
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
    open_game(ground, common, &[], Start::Play)
}

pub(super) fn spectate(ground: &Ground, common: &Common) -> anyhow::Result<()> {
    let bots = BotSetup {
        quiet: true,
        ..common.bots()
    };
    open_game(ground, common, BOTS, |timeline, venue| {
        Start::Spectate(timeline, venue, bots)
    })
}

pub(super) fn edit(map: Option<&Path>, common: &Common) -> anyhow::Result<()> {
    common
        .given
        .uses_only(&[GAME, SCREEN].concat(), "on `edit`");
    let launch = launch(common)?;
    let draft = Draft::open(map, &launch.content)?;
    ui::run(launch, Start::Edit(Box::new(draft)))
}

pub(super) fn debug(ground: &Ground, common: &Common) -> anyhow::Result<()> {
    match ground.map.as_ref().filter(|path| files::is_gzip(path)) {
        Some(path) => {
            common
                .given
                .uses_only(SCREEN, "on a save or a replay, which keeps its own setup");
            let slot = Slot::lock(path.into());
            let saved = files::Saved::read(path)?;
            let timeline = saved
                .timeline
                .ok_or_else(|| files::between_missions(path))?;
            if saved.branches.has_forked() && saved.run.is_none() {
                open(common, Start::Study(timeline, saved.branches, slot))
            } else {
                drop(slot);
                open(common, Start::Debug(timeline))
            }
        }
        None => open_game(ground, common, &[], |timeline, _| Start::Debug(timeline)),
    }
}
