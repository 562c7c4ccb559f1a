//! The cost of a fighting tick as armies and maps grow, and of a seek as games grow long.
//!
//! `cargo bench --bench ticks`

use hushfire::{Content, Event, Game, Map, Mode, Recipe, Setup, Timeline};
use std::time::Instant;

/// The stretch that is measured starts with the first attack.
const FIGHTING_TICKS: usize = 60;
const SEEDS: u64 = 5;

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
    (recipe.units, recipe.size) = (Some(units), Some((side, side)));
    recipe.generate(seed, content).expect("the units fit")
}

/// The same fight with open ground added below it, out of everyone's way.
fn enlarged(map: &Map, content: &Content, factor: i32) -> Map {
    let game = Game::new(map, content, &Setup::default()).expect("the default setup");
    let (width, height) = (map.grid().width(), map.grid().height());
    let glyph =
        |at: hushfire::Pos| match (game.units().find(|unit| unit.at == at), map.grid().tile(at)) {
            (Some(unit), _) => {
                if unit.side == hushfire::Side::Blue {
                    '@'
                } else {
                    'g'
                }
            }
            _ if at.y >= height - 1 && (1..width - 1).contains(&at.x) && factor > 1 => '.',
            (_, hushfire::Tile::Door) => '+',
            (_, hushfire::Tile::Cover) => '=',
            (_, hushfire::Tile::Window) => '"',
            (_, hushfire::Tile::Locker) => 'L',
            (_, tile) => {
                if tile.walkable() {
                    '.'
                } else {
                    '#'
                }
            }
        };
    let rows = (0..height * factor).map(|y| {
        (0..width)
            .map(|x| glyph(hushfire::Pos::new(x, y)))
            .chain(['\n'])
            .collect::<String>()
    });
    Map::parse("enlarged", &rows.collect::<String>(), content).expect("a drawn map")
}

/// Prints a line about the fighting ticks of several games, and returns their mean cost.
fn fight(label: &str, content: &Content, map: impl Fn(u64) -> Map) -> f64 {
    let (mut costs, mut attacks) = (Vec::new(), 0);
    for seed in 1..=SEEDS {
        let mut game =
            Game::new(&map(seed), content, &Setup::default()).expect("the default setup");
        let count = |events: Vec<Event>| {
            events
                .iter()
                .filter(|event| matches!(event, Event::Attack { .. }))
                .count()
        };
        while count(game.step()) == 0 && game.winner().is_none() {}
        costs.extend((0..FIGHTING_TICKS).map(|_| milliseconds(|| attacks += count(game.step()))));
    }
    costs.sort_by(f64::total_cmp);
    let (mean, worst) = (
        costs.iter().sum::<f64>() / costs.len() as f64,
        costs[costs.len() * 99 / 100],
    );
    println!(
        "{label}: mean {mean:.2} ms, 99th percentile {worst:.2} ms, {:.1} attacks a tick",
        attacks as f64 / costs.len() as f64
    );
    mean
}

/// The mean cost of a seek to anywhere in a game of so many ticks. The sides are walled apart, so it cannot end.
fn seeks(ticks: u32, content: &Content) -> f64 {
    let room = |glyph: char| format!("#{}#", format!("{glyph}...=...").repeat(3));
    let rows = (0..12).map(|y| if y % 4 == 0 { room('@') + &room('g') } else { room('.') + &room('.') } + "\n");
    let text = format!(
        "time_limit = {ticks}\ngrid = '''\n{}'''",
        rows.collect::<String>()
    );
    let map = Map::parse("long", &text, content).expect("a drawn map");
    let mut timeline =
        Timeline::new(Game::new(&map, content, &Setup::default()).expect("the default setup"));
    timeline.seek(ticks);
    assert_eq!(timeline.end(), ticks);
    let mean = milliseconds(|| (0..500).for_each(|n| timeline.seek(n * 7919 % ticks))) / 500.0;
    println!(
        "a seek in {ticks} ticks of 18 units: {mean:.2} ms; peak memory so far {}",
        peak_memory()
    );
    mean
}

fn main() {
    let content = Content::built_in();
    let (short, long) = (seeks(1000, &content), seeks(10_000, &content));
    println!(
        "ten times the ticks costs {:.2} times as much",
        long / short
    );

    let small = fight("100 units on 81x81", &content, |seed| {
        battlefield(100, 81, seed, &content)
    });
    let large = fight("1000 units on 256x256", &content, |seed| {
        battlefield(1000, 256, seed, &content)
    });
    println!(
        "ten times the units costs {:.1} times as much; peak memory {}",
        large / small,
        peak_memory()
    );

    let [plain, vast] = [1, 10].map(|factor| {
        fight(
            &format!("100 units on 81x{}", 81 * factor),
            &content,
            |seed| enlarged(&battlefield(100, 81, seed, &content), &content, factor),
        )
    });
    println!("ten times the area costs {:.2} times as much", vast / plain);
}
