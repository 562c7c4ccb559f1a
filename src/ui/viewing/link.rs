//! Describes a moment of a game by the options that open it again, for a link or a command line.

use super::Viewing;
use crate::content::generate::Recipe;
use crate::content::{Content, Map};
use crate::game::{MapSource, Setup};
use crate::protocol::Mode;
use crate::rules::Named;
use crate::ui::context::Context;
use crate::ui::words;

/// Why a game has no link.
pub(in crate::ui) const NO_LINK: &str = "Only a mission or a skirmish that the AI has played by itself, on a \
    built-in or generated map, with no mod, can be opened again from its options. Save a replay of any other game.";

/// Options by their names in a link: `mode`, `map`, `game` for the command line's `--mode`, and otherwise the command
/// line's own names.
pub(in crate::ui) struct Link {
    pub options: Vec<(&'static str, String)>,
}

impl Link {
    fn add(&mut self, name: &'static str, value: Option<impl ToString>) {
        self.options
            .extend(value.map(|value| (name, value.to_string())));
    }

    fn add_list(&mut self, name: &'static str, values: impl Iterator<Item = impl ToString>) {
        let values: Vec<String> = values.map(|it| it.to_string()).collect();
        self.add(name, (!values.is_empty()).then(|| values.join(",")));
    }

    fn add_map(&mut self, map: &Map, content: &Content) -> Option<()> {
        // A lesson or a challenge sets its game up in ways that options cannot repeat.
        let is_the_same = |name: &&str| {
            Map::load(name, content).is_ok_and(|it| it == *map && it.exercise.is_none())
        };
        self.add("map", Some(Map::built_in_names().find(is_the_same)?));
        Some(())
    }

    fn add_recipe(&mut self, recipe: &Recipe) {
        self.add(
            "game",
            (recipe.mode != Mode::Mission).then(|| recipe.mode.name()),
        );
        self.add(
            "size",
            recipe
                .size
                .map(|(width, height)| format!("{width}x{height}")),
        );
        self.add("units", recipe.units);
        self.add("place", recipe.place.map(Named::name));
        self.add("objective", recipe.objective.map(Named::name));
        self.add("vault", recipe.vault.map(Named::name));
        self.add(
            "mission",
            Some(recipe.stage).filter(|&it| it != Recipe::STANDALONE_STAGE),
        );
    }

    fn add_setup(&mut self, setup: &Setup) {
        self.add("seed", Some(setup.seed));
        self.add("blue", setup.blue.as_ref());
        self.add("red", setup.red.as_ref());
        self.add(
            "difficulty",
            (setup.difficulty != Default::default()).then(|| setup.difficulty.name()),
        );
        self.add("attackers", setup.attackers);
        self.add("weapon", setup.weapon);
        self.add_list("crew", setup.crew.iter().flatten());
        self.add_list("upgrades", setup.upgrades.iter());
        self.add_list(
            "countermeasures",
            setup.countermeasures.iter().map(|it| it.measure),
        );
    }

    /// Returns the command that opens the same moment in a terminal.
    pub fn command(&self) -> String {
        let word = |(name, value): &(&str, String)| match *name {
            "mode" | "map" => value.clone(),
            "game" => format!("--mode {value}"),
            _ if value.contains(' ') => format!("--{name} \"{value}\""),
            _ => format!("--{name} {value}"),
        };
        let words: Vec<String> = self.options.iter().map(word).collect();
        format!("hushfire {}", words.join(" "))
    }
}

impl Viewing {
    /// Describes what is being watched, unless it depends on something that a link cannot carry.
    pub fn link(&self, mode: &str, cx: &Context) -> Option<Link> {
        let (venue, setup) = self.source.as_ref()?;
        let has_a_mod = cx.mods.shared.is_some() || cx.mods.sides != [None, None];
        if has_a_mod || self.has_bots() || !self.is_on_the_original() {
            return None;
        }
        let game = self.game();
        let mut link = Link {
            options: vec![("mode", mode.into())],
        };
        match venue {
            MapSource::Fixed(map) => link.add_map(map, &game.content)?,
            MapSource::Generated(recipe) => link.add_recipe(recipe),
        }
        link.add_setup(setup);
        link.add("tick", Some(game.tick()));
        link.add(
            "unit",
            self.subject_body()
                .map(|it| words::name(game.world(), it.id)),
        );
        Some(link)
    }
}
