//! Sets up an exercise's game. The setup is deterministic, so what the player learns in one attempt applies to the
//! next.

use crate::content::map::{Exercise, Member};
use crate::content::{Content, Map, Source};
use crate::game::setup::Veteran;
use crate::game::{Game, Setup};
use crate::rules::{Pouch, Rules};

/// Creates the game for an exercise's map. `blue` is the doctrine for operatives that the player is not steering.
pub(crate) fn stage(map: &Map, exercise: &Exercise, blue: Option<String>) -> Result<Game, String> {
    let content = content_for(exercise, map)?;
    let rules = &content.book.rules;
    let names: Vec<String> = exercise
        .crew
        .iter()
        .map(|member| member.specialist.clone())
        .collect();
    let mut crew = Veteran::crew(Some(&names), rules)?;
    for (veteran, member) in crew.iter_mut().zip(&exercise.crew) {
        equip(veteran, member, rules);
    }
    let setup = Setup {
        blue,
        veterans: Some(crew),
        // Setting the attacker cap explicitly stops the director from adjusting it.
        attackers: map.attackers,
        ..Setup::default()
    };
    Game::new(map, &content, &setup).map_err(|error| error.to_string())
}

/// Returns the built-in rules, with the exercise's grenade and skill restrictions applied as a mod.
fn content_for(exercise: &Exercise, map: &Map) -> Result<Content, String> {
    let grenades: Vec<&str> = exercise.grenades.iter().map(|it| it.as_str()).collect();
    let built_in = Content::built_in();
    // A squad's grenades all go to its grenadier. With no squad, they are dealt to the plain guards.
    let (for_the_kit, dealt) = match map.squads.is_empty() {
        true => (&[][..], &grenades[..]),
        false => (&grenades[..], &[][..]),
    };
    let mut kit = String::from("[kits.grenadier]\n");
    for gadget in built_in.book.rules.abilities.iter().filter(|it| it.carried) {
        let count = for_the_kit.iter().filter(|&&it| gadget.name == it).count();
        kit += &format!("{} = {count}\n", gadget.name);
    }
    let mut kinds = format!("guard.one_of = {dealt:?}\n");
    for (kind, specialty) in built_in.book.rules.specialists() {
        let goes_without = |it: &Member| specialty.name == it.specialist.as_str() && !it.skills;
        if exercise.crew.iter().any(goes_without) {
            kinds += &format!("{}.specialty.abilities = []\n", kind.name);
            kinds += &format!("{}.specialty.resources.charge = 0\n", kind.name);
        }
    }
    Content::from_sources(&[
        Source::new("kinds.toml", &kinds),
        Source::new("rules.toml", &kit),
    ])
    .map_err(|error| error.to_string())
}

fn equip(veteran: &mut Veteran, member: &Member, rules: &Rules) {
    let full = rules.kind(veteran.kind).health;
    veteran.health = member.health.unwrap_or(full).min(full);
    veteran.rounds = member.rounds;
    veteran.pouch = Pouch::default();
    veteran.pouch.add_one("pebble".into());
    for &gadget in &member.gadgets {
        veteran.pouch.add_one(gadget);
    }
}
