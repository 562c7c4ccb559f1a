//! The options that several commands share.

use super::given::Given;
use crate::ai::learning::countermeasures::Case;
use crate::bots::BotSetup;
use crate::content::generate::{Place, Recipe};
use crate::content::text::unknown;
use crate::content::{Content, ModFolders};
use crate::game::MapSource;
use crate::game::Setup;
use crate::game::run::MISSIONS;
use crate::game::setup::Veteran;
use crate::protocol::Vault;
use crate::protocol::{Mode, Objective, Side};
use crate::rules::Difficulty;
use crate::rules::Named;
use crate::rules::{Rules, Symbol};
use crate::ui::ThemeName;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

/// An error in the arguments that clap cannot detect.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Usage(pub String);

/// A parser for one of the enums that have names.
macro_rules! one_of {
    ($enum:ty) => {
        PossibleValuesParser::new(<$enum>::names())
            .try_map(|name| <$enum>::named(&name).ok_or("not a choice"))
    };
}

/// Accepts every spelling that `ThemeName::parse` does, but lists only the standard names in help and completions.
#[derive(Clone)]
struct ThemeParser;

impl TypedValueParser for ThemeParser {
    type Value = ThemeName;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<ThemeName, clap::Error> {
        ThemeName::parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(ThemeName::names().map(PossibleValue::new)))
    }
}

/// The options that any command accepts. `given` warns of those that it does not use.
#[derive(clap::Args)]
#[command(next_help_heading = "Options for any command")]
pub(super) struct Common {
    /// Decides the map and every tie [default: 0 with no screen, otherwise new each time]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// The doctrine of the player's side: squad, tracker, loner, ghost, rush, adaptive, neural...
    #[arg(long, global = true, value_name = "DOCTRINE")]
    pub blue: Option<String>,
    /// The doctrine of the guards
    #[arg(long, global = true, value_name = "DOCTRINE")]
    pub red: Option<String>,
    /// A mission's specialists: up to three of scout, hacker, bruiser, sharpshooter, impostor, medic [default: the first three]
    #[arg(
        long,
        global = true,
        value_name = "NAME,NAME,NAME",
        value_delimiter = ','
    )]
    pub crew: Option<Vec<String>>,
    /// Upgrades that a mission's crew starts with
    #[arg(long, global = true, value_name = "NAME,...", value_delimiter = ',')]
    pub upgrades: Vec<String>,
    /// A weapon for everyone in a mission's crew, in place of her own
    #[arg(long, global = true, value_name = "NAME")]
    pub weapon: Option<String>,
    /// Countermeasures that the guards of a single mission have
    #[arg(long, global = true, value_name = "NAME,...", value_delimiter = ',')]
    pub countermeasures: Vec<String>,
    /// How hard a mission's guards press [default: normal]
    #[arg(long, global = true, ignore_case = true, value_parser = one_of!(Difficulty))]
    pub difficulty: Option<Difficulty>,
    /// Fix the attacker cap: red's in a mission, both sides' in a skirmish
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(i32).range(1..=Rules::MAX_UNITS as i64))]
    pub attackers: Option<i32>,
    /// A folder of Lua and TOML files that add to or override the rules
    #[arg(long = "mod", global = true, value_name = "DIR")]
    pub mod_dir: Option<PathBuf>,
    /// A folder of Lua that only blue thinks by
    #[arg(long, global = true, value_name = "DIR")]
    pub blue_mod: Option<PathBuf>,
    /// A folder of Lua that only red thinks by
    #[arg(long, global = true, value_name = "DIR")]
    pub red_mod: Option<PathBuf>,
    /// A program that commands blue over lines of JSON, in sim, arena and spectate
    #[arg(long, global = true, value_name = "COMMAND")]
    blue_bot: Option<String>,
    /// A program that commands red
    #[arg(long, global = true, value_name = "COMMAND")]
    red_bot: Option<String>,
    /// How long a bot may take over an answer
    #[arg(long, global = true, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    bot_timeout: Duration,
    /// Where saves, replays and settings go [default: $HUSHFIRE_SAVE_DIR, or the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    /// Draw with ASCII only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// The colours of the screen
    #[arg(long, global = true, value_name = "NAME", value_parser = ThemeParser)]
    pub theme: Option<ThemeName>,
    #[arg(skip)]
    pub given: Given,
}

impl Common {
    pub fn mods(&self) -> ModFolders {
        ModFolders {
            shared: self.mod_dir.clone(),
            sides: [self.blue_mod.clone(), self.red_mod.clone()],
        }
    }

    pub fn bots(&self) -> BotSetup {
        BotSetup {
            commands: [self.blue_bot.clone(), self.red_bot.clone()],
            patience: self.bot_timeout,
            quiet: false,
        }
    }

    /// Loads the built-in content and any mods given in the options.
    pub fn content(&self) -> anyhow::Result<Content> {
        self.checked(self.mods().load()?)
    }

    /// Like `content`, but ignores one-side mods, for commands that do not use them.
    pub fn shared_content(&self) -> anyhow::Result<Content> {
        let shared = ModFolders {
            sides: Default::default(),
            ..self.mods()
        };
        self.checked(shared.load()?)
    }

    /// Prints the content's warnings, and checks that it defines every name used in the options.
    fn checked(&self, content: Content) -> anyhow::Result<Content> {
        for warning in content.diagnostics.warnings.iter() {
            super::warn(format_args!("warning: {warning}"));
        }
        let rules = &content.book.rules;
        Veteran::crew(self.crew.as_deref(), rules).map_err(Usage)?;
        check_names("upgrade", &self.upgrades, rules.upgrades.names())?;
        check_names("weapon", self.weapon.as_slice(), rules.weapons.names())?;
        check_names(
            "countermeasure",
            &self.countermeasures,
            rules.countermeasures.names(),
        )?;
        Ok(content)
    }

    pub fn setup(&self) -> Setup {
        let given = |name: &String| Case {
            bought: true,
            ..Case::by_chance(symbol(name), 0)
        };
        Setup {
            upgrades: self.upgrades.iter().map(|name| symbol(name)).collect(),
            weapon: self.weapon.as_deref().map(symbol),
            countermeasures: self.countermeasures.iter().map(given).collect(),
            seed: self.seed.unwrap_or(0),
            blue: self.blue.clone(),
            red: self.red.clone(),
            difficulty: self.difficulty.unwrap_or_default(),
            attackers: self.attackers,
            crew: self.crew.clone(),
            ..Setup::default()
        }
    }
}

/// Normalizes a typed name to the form used in rule files.
fn symbol(typed: &str) -> Symbol {
    Symbol::new(&typed.trim().to_lowercase().replace([' ', '-'], "_"))
}

fn check_names(
    what: &str,
    typed: &[String],
    known: impl Iterator<Item = Symbol> + Clone,
) -> Result<(), Usage> {
    match typed
        .iter()
        .find(|name| !known.clone().any(|it| it == symbol(name)))
    {
        Some(name) => Err(Usage(unknown(what, name, known.map(Symbol::as_str)))),
        None => Ok(()),
    }
}

/// The options that describe a map to generate.
#[derive(clap::Args)]
#[group(id = "generator")]
#[command(next_help_heading = "Options for a generated map")]
pub(super) struct Generator {
    /// What kind of game it is for [default: mission]
    #[arg(long, ignore_case = true, value_parser = one_of!(Mode))]
    mode: Option<Mode>,
    /// Its width and height in tiles
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(i32, i32)>,
    /// The units of both sides together; an odd one out is red
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=Rules::MAX_UNITS as i64))]
    units: Option<u32>,
    /// The kind of place that a mission is in
    #[arg(long, ignore_case = true, value_parser = one_of!(Place))]
    place: Option<Place>,
    /// What a mission is for
    #[arg(long, ignore_case = true, value_parser = one_of!(Objective))]
    objective: Option<Objective>,
    /// What stands between the crew and the objective
    #[arg(long, ignore_case = true, value_parser = one_of!(Vault))]
    vault: Option<Vault>,
    /// Make a mission as hard as this one of a run's five [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..=5))]
    mission: Option<i32>,
}

pub(super) fn size(text: &str) -> Result<(i32, i32), String> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Ok(width) = width.parse()
        && let Ok(height) = height.parse()
    {
        return Ok((width, height));
    }
    Err("expected a width and a height, such as 60x40".into())
}

impl Generator {
    /// Builds the map recipe. Warns about options that do not apply to that kind of map.
    pub fn recipe(&self, common: &Common) -> Recipe {
        if self.mode == Some(Mode::Skirmish) {
            common
                .given
                .ignores(&["place", "objective", "vault", "mission"], "on a skirmish");
        }
        Recipe {
            size: self.size,
            units: self.units.map(|units| units as usize),
            place: self.place,
            objective: self.objective,
            vault: self.vault,
            difficulty: common.difficulty.unwrap_or_default(),
            stage: self.mission.unwrap_or(Recipe::STANDALONE_STAGE),
            finale: self.mission == Some(MISSIONS as i32)
                && self.objective.is_none()
                && self.vault.is_none(),
            ..Recipe::new(self.mode.unwrap_or(Mode::Mission))
        }
    }
}

/// Where a game is played.
#[derive(clap::Args)]
pub(super) struct Ground {
    /// A built-in map's name, or a file [default: a mission generated from the seed]
    #[arg(conflicts_with = "generator")]
    pub map: Option<PathBuf>,
    #[command(flatten)]
    generator: Generator,
}

impl Ground {
    /// Loads the map, or builds a recipe to generate one. Warns about options that do not apply to its game mode.
    pub fn venue(&self, common: &Common, content: &Content) -> anyhow::Result<MapSource> {
        let venue = match &self.map {
            Some(name) => MapSource::Fixed(Box::new(super::map::load(name, content)?)),
            None => MapSource::Generated(self.generator.recipe(common)),
        };
        // In a skirmish, difficulty affects only how quickly civilians notice things.
        let has_bystanders = match &venue {
            MapSource::Fixed(map) => map.starts(Side::Civilian).next().is_some(),
            MapSource::Generated(_) => false,
        };
        if venue.mode() == Mode::Skirmish && !has_bystanders {
            common.given.ignores(&["difficulty"], "on a skirmish");
        }
        if venue.mode() == Mode::Skirmish {
            let for_missions = ["crew", "weapon", "countermeasures"];
            common.given.ignores(&for_missions, "on a skirmish");
        }
        Ok(venue)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if (0.001..=86_400.0).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err("give a number of seconds from 0.001 to 86400, such as 0.5"),
    }
}
