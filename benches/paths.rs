//! The guards' A* against the `pathfinding` crate's and bracket-pathfinding's, 4-way, in one run.
//!
//! `cargo bench --bench paths -- FOLDER` takes a folder of Moving AI `.map` and `.scen` files. Without one, it uses
//! generated maps.

use bracket_pathfinding::prelude::{BaseMap, SmallVec, a_star_search};
use hushfire::{Content, Dir, Grid, Map, Mode, Pos, Recipe};
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

/// A query is short if its path has fewer steps than this.
const SHORT: usize = 40;
/// bracket-pathfinding takes up to seconds a query, so it is given only a sample.
const BRACKET_SAMPLE: usize = 20;

/// A start and a goal.
type Query = (Pos, Pos);

/// The map as a careful user of the other crates would hold it.
struct Flat {
    width: i32,
    open: Vec<bool>,
}

impl Flat {
    fn of(grid: &Grid) -> Self {
        let tiles =
            (-1..=grid.height()).flat_map(|y| (-1..=grid.width()).map(move |x| Pos::new(x, y)));
        Self {
            width: grid.width() + 2,
            open: tiles.map(|at| grid.tile(at).walkable()).collect(),
        }
    }

    fn index(&self, at: Pos) -> usize {
        ((at.y + 1) * self.width + at.x + 1) as usize
    }

    fn pos(&self, index: usize) -> Pos {
        Pos::new(index as i32 % self.width - 1, index as i32 / self.width - 1)
    }

    fn steps(&self, at: Pos) -> impl Iterator<Item = Pos> {
        Dir::ALL
            .into_iter()
            .map(move |dir| at.step(dir))
            .filter(|&next| self.open[self.index(next)])
    }

    fn peer(&self, (from, to): Query) -> Option<usize> {
        let found = pathfinding::prelude::astar(
            &from,
            |&at| self.steps(at).map(|next| (next, 1)),
            |at| at.steps_to(to),
            |&at| at == to,
        );
        found.map(|(path, _)| path.len() - 1)
    }
}

impl BaseMap for Flat {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        self.steps(self.pos(index))
            .map(|at| (self.index(at), 1.0))
            .collect()
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        self.pos(from).steps_to(self.pos(to)) as f32
    }
}

/// The answers to some queries, and the mean time that one took.
struct Timing {
    lengths: Vec<Option<usize>>,
    microseconds: f64,
}

/// How many times faster than the `pathfinding` crate ours is.
struct Gain {
    on_all: f64,
    on_short: f64,
}

/// The time is that of the best of `rounds`.
fn timed(queries: &[Query], rounds: u32, find: impl Fn(Query) -> Option<usize>) -> Timing {
    let mut lengths = Vec::new();
    let mut best = f64::INFINITY;
    for _ in 0..rounds {
        let started = Instant::now();
        lengths = queries
            .iter()
            .map(|&query| find(black_box(query)))
            .collect();
        best = best.min(started.elapsed().as_secs_f64());
    }
    Timing {
        lengths,
        microseconds: best * 1e6 / queries.len() as f64,
    }
}

fn compare(map: &Map, queries: &[Query]) -> Gain {
    let grid = map.grid();
    let flat = Flat::of(grid);
    let started = Instant::now();
    grid.prepare_paths();
    let preparation = started.elapsed().as_secs_f64() * 1e3;
    let ours = |(from, to): Query| grid.path(from, to).map(|path| path.len());
    let peer = |query| flat.peer(query);

    let by_us = timed(queries, 2, ours);
    let by_peer = timed(queries, 2, peer);
    assert_eq!(
        by_us.lengths, by_peer.lengths,
        "a path is not a shortest one"
    );
    let our_time = by_us.microseconds;
    let peer_time = by_peer.microseconds;

    let mut short = Vec::new();
    for (&query, length) in queries.iter().zip(&by_us.lengths) {
        if length.is_some_and(|length| length < SHORT) {
            short.push(query);
        }
    }
    let short_gain = timed(&short, 20, peer).microseconds / timed(&short, 20, ours).microseconds;

    let sample: Vec<Query> = queries
        .iter()
        .copied()
        .step_by(queries.len().div_ceil(BRACKET_SAMPLE))
        .collect();
    let Timing {
        lengths: found,
        microseconds: bracket_time,
    } = timed(&sample, 1, |(from, to)| {
        let path = a_star_search(flat.index(from), flat.index(to), &flat);
        path.success.then(|| path.steps.len() - 1)
    });
    let exact = sample
        .iter()
        .zip(&found)
        .filter(|&(&query, length)| *length == ours(query))
        .count();
    println!(
        "{}: {} queries, all shortest; prepared in {preparation:.0} ms; {our_time:.1} µs against {peer_time:.0} µs, {:.1}x; short {short_gain:.1}x; \
         bracket {bracket_time:.0} µs, found {} and shortest {exact} of {}",
        map.name(),
        queries.len(),
        peer_time / our_time,
        found.iter().flatten().count(),
        sample.len(),
    );
    Gain {
        on_all: peer_time / our_time,
        on_short: short_gain,
    }
}

fn from_folder(folder: &Path, content: &Content) -> Vec<(Map, Vec<Query>)> {
    let mut paths: Vec<_> = std::fs::read_dir(folder)
        .expect("a folder of maps")
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    let mut maps = Vec::new();
    for path in paths {
        let scenario = std::fs::read_to_string(path.with_added_extension("scen"))
            .or_else(|_| std::fs::read_to_string(path.with_extension("scen")));
        if let Ok(scenario) = scenario {
            let map = Map::load(path, content).expect("a Moving AI map");
            maps.push((map, scenario.lines().filter_map(read_query).collect()));
        }
    }
    maps
}

fn read_query(line: &str) -> Option<Query> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [from_x, from_y, to_x, to_y, _length] = fields.last_chunk()?;
    let from = Pos::new(from_x.parse().ok()?, from_y.parse().ok()?);
    let to = Pos::new(to_x.parse().ok()?, to_y.parse().ok()?);
    Some((from, to))
}

/// A generated map with scattered queries, a quarter of them short.
fn generated(mode: Mode, content: &Content) -> (Map, Vec<Query>) {
    const SIDE: i32 = 256;
    let mut recipe = Recipe::new(mode);
    recipe.size = Some((SIDE, SIDE));
    let map = recipe.generate(1, content).expect("a generated map");
    let spot = |n: i32| Pos::new(n * 7919 % SIDE, n * 104_729 / SIDE % SIDE);
    let mut queries = Vec::new();
    for n in 0..600 {
        let from = spot(n);
        let to = if n % 4 == 0 {
            from + Pos::new(11, 9)
        } else {
            spot(n + 1000)
        };
        if map.grid().connected(from, to) {
            queries.push((from, to));
        }
    }
    (map, queries)
}

fn geometric_mean(gains: &[Gain], measure: fn(&Gain) -> f64) -> f64 {
    let sum: f64 = gains.iter().map(|gain| measure(gain).ln()).sum();
    (sum / gains.len() as f64).exp()
}

fn main() {
    let content = Content::built_in();
    let folder = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    let maps = match folder {
        Some(folder) => from_folder(folder.as_ref(), &content),
        None => vec![
            generated(Mode::Mission, &content),
            generated(Mode::Skirmish, &content),
        ],
    };
    let gains: Vec<Gain> = maps
        .iter()
        .map(|(map, queries)| compare(map, queries))
        .collect();
    println!(
        "geometric mean: {:.1}x, and {:.1}x on queries under {SHORT} steps",
        geometric_mean(&gains, |gain| gain.on_all),
        geometric_mean(&gains, |gain| gain.on_short)
    );
}
