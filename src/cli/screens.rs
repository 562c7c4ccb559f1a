//! The commands that open a screen: the title, `play`, `spectate`, `debug` and `edit`.

use super::given::{BOTS, GAME, SCREEN};
use super::options::{Common, Ground, Usage};
use crate::bots::BotSetup;
use crate::content::map::draft::Draft;
use crate::content::text::unknown;
use crate::game::MapSource;
use crate::game::{Setup, Timeline};
use crate::protocol::{Body, Mode, UnitId};
use crate::storage::files;
use crate::storage::slot::Slot;
use crate::ui::{self, Launch, Start};
use std::path::Path;

/// A game to watch, and the moment at which to open it.
#[derive(clap::Args)]
pub(super) struct Watched {
    /// Start at this tick
    #[arg(long, value_name = "N", conflicts_with_all = ["blue_bot", "red_bot"])]
    tick: Option<u32>,
    /// Start on the unit with this name
    #[arg(long, value_name = "NAME")]
    unit: Option<String>,
    #[command(flatten)]
    ground: Ground,
}

impl Watched {
    /// Takes the game to the tick, and finds the unit there.
    fn go_to_the_moment(&self, timeline: &mut Timeline) -> Result<Option<UnitId>, Usage> {
        if let Some(tick) = self.tick {
            timeline.seek(tick);
            let reached = timeline.game().tick();
            if reached != tick {
                return Err(Usage(format!(
                    "this game has no tick {tick}; the nearest is {reached}"
                )));
            }
        }
        let Some(wanted) = &self.unit else {
            return Ok(None);
        };
        let world = timeline.game().world();
        let name_of = |body: &Body| ui::unit_name(world, body.id);
        match world
            .bodies()
            .find(|it| name_of(it).to_lowercase() == wanted.to_lowercase())
        {
            Some(body) => Ok(Some(body.id)),
            None => Err(Usage(unknown("unit", wanted, world.bodies().map(name_of)))),
        }
    }
}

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
        subject: None,
    })
}

fn new_game(
    ground: &Ground,
    common: &Common,
    more_options: &[&str],
) -> anyhow::Result<(Launch, Timeline, MapSource)> {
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
    Ok((launch, timeline, venue))
}

pub(super) fn title(common: &Common) -> anyhow::Result<()> {
    common
        .given
        .uses_only(&[GAME, SCREEN].concat(), "on the title screen");
    open(common, Start::Title)
}

pub(super) fn play(ground: &Ground, common: &Common) -> anyhow::Result<()> {
    let (launch, timeline, venue) = new_game(ground, common, &[])?;
    ui::run(launch, Start::Play(timeline, venue))
}

pub(super) fn spectate(args: &Watched, common: &Common) -> anyhow::Result<()> {
    let bots = BotSetup {
        quiet: true,
        ..common.bots()
    };
    let (mut launch, mut timeline, venue) = new_game(&args.ground, common, BOTS)?;
    launch.subject = args.go_to_the_moment(&mut timeline)?;
    ui::run(launch, Start::Spectate(timeline, venue, bots))
}

pub(super) fn edit(map: Option<&Path>, common: &Common) -> anyhow::Result<()> {
    common
        .given
        .uses_only(&[GAME, SCREEN].concat(), "on `edit`");
    let launch = launch(common)?;
    let draft = Draft::open(map, &launch.content)?;
    ui::run(launch, Start::Edit(Box::new(draft)))
}

pub(super) fn debug(args: &Watched, common: &Common) -> anyhow::Result<()> {
    let Some(path) = args.ground.map.as_ref().filter(|path| files::is_gzip(path)) else {
        let (mut launch, mut timeline, venue) = new_game(&args.ground, common, &[])?;
        launch.subject = args.go_to_the_moment(&mut timeline)?;
        return ui::run(launch, Start::Debug(timeline, Some(venue)));
    };
    common
        .given
        .uses_only(SCREEN, "on a save or a replay, which keeps its own setup");
    let slot = Slot::lock(path.into());
    let saved = files::Saved::read(path)?;
    let mut timeline = saved
        .timeline
        .ok_or_else(|| files::between_missions(path))?;
    let subject = args.go_to_the_moment(&mut timeline)?;
    let start = if saved.branches.has_forked() && saved.run.is_none() {
        Start::Study(timeline, saved.branches, slot)
    } else {
        drop(slot);
        Start::Debug(timeline, None)
    };
    ui::run(
        Launch {
            subject,
            ..launch(common)?
        },
        start,
    )
}
