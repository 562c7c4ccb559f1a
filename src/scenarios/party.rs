//! Checks the claims in `examples/party/README.md` against the events of games on that example's map.

use super::*;
use crate::protocol::Winner;
use crate::world::World;
use std::path::Path;
use std::sync::LazyLock;

const SEEDS: u64 = 12;

/// One tick's events, and the world before and after them.
struct Tick {
    before: World,
    after: World,
    events: Vec<Event>,
}

struct Played {
    ticks: Vec<Tick>,
    scene: Scene,
}

static GAMES: LazyLock<Vec<Played>> = LazyLock::new(|| (1..=SEEDS).map(play).collect());

fn play(seed: u64) -> Played {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/party");
    let content = Content::with_mod(&folder).unwrap();
    assert!(
        content.diagnostics.all().next().is_none(),
        "{:?}",
        content.diagnostics
    );
    let text = std::fs::read_to_string(folder.join("maps/party.toml")).unwrap();
    let map = Map::parse("party", &text, &content).unwrap();
    let mut scene = Sketch {
        map,
        content,
        setup: Setup::default(),
    }
    .seed(seed)
    .start();
    scene.puppets = false;
    let mut ticks = Vec::new();
    while scene.game.winner().is_none() {
        let before = scene.game.world().clone();
        let logged = scene.log.len();
        scene.step();
        let events = scene.log[logged..].iter().map(|(_, event)| event.clone());
        ticks.push(Tick {
            before,
            after: scene.game.world().clone(),
            events: events.collect(),
        });
    }
    Played { ticks, scene }
}

fn ticks() -> impl Iterator<Item = &'static Tick> {
    GAMES.iter().flat_map(|game| &game.ticks)
}

fn events() -> impl Iterator<Item = (&'static Tick, &'static Event)> {
    ticks().flat_map(|tick| tick.events.iter().map(move |event| (tick, event)))
}

impl Tick {
    fn holds(&self, unit: UnitId, role: &str) -> bool {
        self.after
            .unit(unit)
            .roles
            .iter()
            .any(|held| &**held == role)
    }

    /// Returns the side's units that were assigned `role` on this tick.
    fn holders(&self, side: Side, role: &str) -> Vec<&Body> {
        self.before
            .standing(side)
            .filter(|body| self.holds(body.id, role))
            .collect()
    }

    fn gap(&self, body: &Body) -> i32 {
        let enemies = self.before.standing(body.side.rival());
        enemies
            .map(|enemy| enemy.at.distance(body.at))
            .min()
            .unwrap()
    }

    fn mana(&self, unit: UnitId) -> u32 {
        self.before.body(unit).pouch.get("mana".into())
    }
}

#[test]
fn every_game_ends_in_good_time_with_no_fault_and_either_side_can_win() {
    for game in &*GAMES {
        assert_eq!(game.scene.audit.faults, Default::default());
        assert!(game.ticks.len() < 300);
    }
    for winner in [Winner::Blue, Winner::Red] {
        assert!(
            GAMES
                .iter()
                .any(|game| game.scene.game.winner() == Some(winner))
        );
    }
}

#[test]
fn warriors_close_and_strike_while_mages_and_priests_keep_away() {
    let mut blows = 0;
    for (tick, event) in events() {
        if let Event::Attack { unit, melee, .. } = *event {
            assert!(melee && tick.holds(unit, "warrior"));
            blows += 1;
        }
    }
    assert!(blows > 10 * SEEDS);
    let median_gap = |role| {
        let mut gaps = Vec::new();
        for tick in ticks() {
            for side in Side::FIGHTING {
                gaps.extend(
                    tick.holders(side, role)
                        .into_iter()
                        .map(|body| tick.gap(body)),
                );
            }
        }
        gaps.retain(|&gap| gap <= 9);
        gaps.sort_unstable();
        gaps[gaps.len() / 2]
    };
    assert!(median_gap("warrior") <= 2);
    assert!(median_gap("mage") >= 4 && median_gap("priest") >= 4);
}

#[test]
fn mages_spend_mana_and_priests_heal_the_weakest_in_reach() {
    let (mut bolts, mut heals) = (0, 0);
    for (tick, event) in events() {
        let Event::Ability {
            unit,
            ability,
            target: Some(target),
            ..
        } = *event
        else {
            continue;
        };
        if ability == "firebolt" {
            // A unit still casts a spell that it has aimed, even if its role has changed since.
            assert!(
                tick.holds(unit, "mage") || tick.before.unit(unit).roles.contains(&"mage".into())
            );
            assert!(tick.after.body(unit).pouch.get("mana".into()) < tick.mana(unit));
            bolts += 1;
        } else if ability == "mend" {
            assert!(tick.holds(unit, "priest"));
            let rules = GAMES[0].scene.game.rules();
            let priest = tick.before.body(unit);
            for ally in tick.before.standing(priest.side) {
                let in_reach =
                    priest.at.within(ally.at, 6) && tick.before.grid.line_clear(priest.at, ally.at);
                let is_hurt = rules.kind(ally.kind).health - ally.health >= 2;
                assert!(!(in_reach && is_hurt) || ally.health >= tick.before.body(target).health);
            }
            heals += 1;
        }
    }
    assert!(bolts > 5 * SEEDS && heals > 3 * SEEDS, "{bolts} {heals}");
}

#[test]
fn the_front_is_filled_first_and_the_back_line_steps_up_when_it_falls() {
    let mut stepped_up = 0;
    for side in Side::FIGHTING {
        for game in &*GAMES {
            let dealt =
                ["warrior", "priest", "mage"].map(|role| game.ticks[0].holders(side, role).len());
            assert_eq!(dealt, [2, 1, 2]);
        }
        for tick in ticks() {
            let standing = tick.before.standing(side).count();
            assert!(tick.holders(side, "warrior").len() >= standing.min(2));
        }
    }
    for (tick, event) in events() {
        if let Event::RoleReleased { unit, reason, .. } = event
            && &**reason == "needed as warrior"
            && tick.holds(*unit, "warrior")
        {
            stepped_up += 1;
        }
    }
    assert!(stepped_up >= SEEDS, "{stepped_up}");
}

#[test]
fn a_mage_who_is_reached_or_runs_dry_fights_as_a_warrior() {
    for why in ["an enemy has reached him", "out of mana"] {
        let mut went_on_to_strike = 0;
        for game in &*GAMES {
            let mut former_mages = Vec::new();
            for tick in &game.ticks {
                for event in &tick.events {
                    match event {
                        Event::RoleReleased { unit, role, reason }
                            if &**role == "mage"
                                && &**reason == why
                                && tick.before.body(*unit).standing() =>
                        {
                            assert!(tick.holds(*unit, "warrior"));
                            assert!(tick.mana(*unit) < 2 || tick.gap(tick.before.body(*unit)) <= 2);
                            former_mages.push(*unit);
                        }
                        Event::Attack { unit, .. } if former_mages.contains(unit) => {
                            went_on_to_strike += 1
                        }
                        _ => {}
                    }
                }
            }
        }
        assert!(went_on_to_strike > 0, "{why}");
    }
}
