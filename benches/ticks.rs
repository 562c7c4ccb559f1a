//! The cost of a fighting tick as armies and maps grow, and of a seek as games grow long.
//!
//! `cargo bench --bench ticks`, or with `-- MAP...` only the games on those map files: a skirmish's fight, or the
//! whole of a mission.

use hushfire::{Content, Event, Game, Map, Mode, Pos, Recipe, Setup, Side, Tile, Timeline};
use std::time::Instant;

/// The stretch that is measured starts with the first attack.
const FIGHTING_TICKS: usize = 60;
const SEEDS: u64 = 5;
const MISSIONS: u64 = 40;
const SEEKS: u32 = 500;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .map_or("unknown".into(), |peak| peak.trim().into())
}

fn battlefield(units: usize, side: i32, seed: u64, content: &Content) -> Map {
    let mut recipe = Recipe::new(Mode::Skirmish);
    recipe.units = Some(units);
    recipe.size = Some((side, side));
    recipe.generate(seed, content).expect("the units fit")
}

fn read_map(file: &str, content: &Content) -> Map {
    let text = std::fs::read_to_string(file).expect("a file that can be read");
    Map::parse(file, &text, content).expect("a sound map")
}

fn new_game(map: &Map, content: &Content) -> Game {
    Game::new(map, content, &Setup::default()).expect("the default setup")
}

fn tile_glyph(tile: Tile) -> char {
    match tile {
        Tile::Door => '+',
        Tile::Cover => '=',
        Tile::Window => '"',
        Tile::Locker => 'L',
        _ if tile.walkable() => '.',
        _ => '#',
    }
}

/// The same fight with open ground added below it, out of everyone's way.
fn enlarged(map: &Map, content: &Content, factor: i32) -> Map {
    let game = new_game(map, content);
    let grid = map.grid();
    let mut text = String::new();
    for y in 0..grid.height() * factor {
        for x in 0..grid.width() {
            let at = Pos::new(x, y);
            let added = factor > 1 && y >= grid.height() - 1 && (1..grid.width() - 1).contains(&x);
            text.push(match game.units().find(|unit| unit.at == at) {
                Some(unit) if unit.side == Side::Blue => '@',
                Some(_) => 'g',
                None if added => '.',
                None => tile_glyph(grid.tile(at)),
            });
        }
        text.push('\n');
    }
    Map::parse("enlarged", &text, content).expect("a drawn map")
}

fn count_attacks(events: &[Event]) -> usize {
    events
        .iter()
        .filter(|event| matches!(event, Event::Attack { .. }))
        .count()
}

/// Prints a line about the fighting ticks of several games, and returns their mean cost.
fn fight(label: &str, content: &Content, maps: impl Iterator<Item = Map>) -> f64 {
    let mut costs = Vec::new();
    let mut attacks = 0;
    for map in maps {
        let mut game = new_game(&map, content);
        while count_attacks(&game.step()) == 0 && game.winner().is_none() {}
        for _ in 0..FIGHTING_TICKS {
            costs.push(milliseconds(|| attacks += count_attacks(&game.step())));
        }
    }
    costs.sort_by(f64::total_cmp);
    let mean = costs.iter().sum::<f64>() / costs.len() as f64;
    let worst = costs[costs.len() * 99 / 100];
    println!(
        "{label}: mean {mean:.2} ms, 99th percentile {worst:.2} ms, {:.1} attacks a tick",
        attacks as f64 / costs.len() as f64
    );
    mean
}

/// Prints a line about every tick of several missions.
fn missions(content: &Content, maps: impl Iterator<Item = Map>) {
    let (mut total, mut ticks) = (0.0, 0);
    for map in maps {
        let mut game = new_game(&map, content);
        total += milliseconds(|| {
            while game.winner().is_none() {
                game.step();
            }
        });
        ticks += game.tick();
    }
    println!(
        "missions: mean {:.1} microseconds over {ticks} ticks",
        total * 1e3 / f64::from(ticks)
    );
}

/// The mean cost of a seek to anywhere in a game of so many ticks. The sides are walled apart, so it cannot end.
fn seeks(ticks: u32, content: &Content) -> f64 {
    let room = |glyph: char| format!("#{}#", format!("{glyph}...=...").repeat(3));
    let mut rows = String::new();
    for y in 0..12 {
        if y % 4 == 0 {
            rows += &format!("{}{}\n", room('@'), room('g'));
        } else {
            rows += &format!("{}{}\n", room('.'), room('.'));
        }
    }
    let text = format!("time_limit = {ticks}\ngrid = '''\n{rows}'''");
    let map = Map::parse("long", &text, content).expect("a drawn map");
    let mut timeline = Timeline::new(new_game(&map, content));
    timeline.seek(ticks);
    assert_eq!(timeline.end(), ticks);
    let total = milliseconds(|| {
        for n in 0..SEEKS {
            timeline.seek(n * 7919 % ticks);
        }
    });
    let mean = total / f64::from(SEEKS);
    println!(
        "a seek in {ticks} ticks of 18 units: {mean:.2} ms; peak memory so far {}",
        peak_memory()
    );
    mean
}

fn main() {
    let content = Content::built_in();
    let files: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| it != "--bench")
        .collect();
    if !files.is_empty() {
        let maps = files.iter().map(|file| read_map(file, &content));
        if read_map(&files[0], &content).mode() == Mode::Mission {
            missions(&content, maps);
        } else {
            fight("these maps", &content, maps);
        }
        println!("peak memory {}", peak_memory());
        return;
    }

    let site = |seed| {
        Recipe::new(Mode::Mission)
            .generate(seed, &content)
            .expect("the default recipe")
    };
    missions(&content, (1..=MISSIONS).map(site));

    let short = seeks(1000, &content);
    let long = seeks(10_000, &content);
    println!(
        "ten times the ticks costs {:.2} times as much",
        long / short
    );

    let small = fight(
        "100 units on 81x81",
        &content,
        (1..=SEEDS).map(|seed| battlefield(100, 81, seed, &content)),
    );
    let large = fight(
        "1000 units on 256x256",
        &content,
        (1..=SEEDS).map(|seed| battlefield(1000, 256, seed, &content)),
    );
    println!(
        "ten times the units costs {:.1} times as much; peak memory {}",
        large / small,
        peak_memory()
    );

    let [plain, vast] = [1, 10].map(|factor| {
        fight(
            &format!("100 units on 81x{}", 81 * factor),
            &content,
            (1..=SEEDS)
                .map(|seed| enlarged(&battlefield(100, 81, seed, &content), &content, factor)),
        )
    });
    println!("ten times the area costs {:.2} times as much", vast / plain);
}
