//! The guards' A* against the `pathfinding` crate's and bracket-pathfinding's, 4-way, in one run.
//!
//! `cargo bench --bench paths -- FOLDER` takes a folder of Moving AI `.map` and `.scen` files. Without one, it uses
//! generated maps.

use bracket_pathfinding::prelude::{BaseMap, SmallVec, a_star_search};
use hushfire::{Content, Dir, Grid, Map, Mode, Pos, Recipe};
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

const SHORT: usize = 40;
/// bracket-pathfinding takes up to seconds a query, so it is given only a sample.
const BRACKET_SAMPLE: usize = 20;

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

/// The lengths found, and the mean microseconds a query took in the best of `rounds`.
fn timed(
    queries: &[Query],
    rounds: u32,
    find: impl Fn(Query) -> Option<usize>,
) -> (Vec<Option<usize>>, f64) {
    let round = |_| {
        let started = Instant::now();
        let lengths: Vec<_> = queries
            .iter()
            .map(|&query| find(black_box(query)))
            .collect();
        (
            lengths,
            started.elapsed().as_secs_f64() * 1e6 / queries.len() as f64,
        )
    };
    (0..rounds)
        .map(round)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or_default()
}

/// Returns the speed-up on all queries and on short ones.
fn compare(map: &Map, queries: &[Query]) -> [f64; 2] {
    let (grid, flat, started) = (map.grid(), Flat::of(map.grid()), Instant::now());
    grid.prepare_paths();
    let preparation = started.elapsed().as_secs_f64() * 1e3;
    let ours = |(from, to): Query| grid.path(from, to).map(|path| path.len());
    let ((lengths, our_time), (shortest, peer_time)) = (
        timed(queries, 2, ours),
        timed(queries, 2, |query| flat.peer(query)),
    );
    assert_eq!(lengths, shortest, "a path is not a shortest one");
    let short: Vec<Query> = queries
        .iter()
        .zip(&lengths)
        .filter(|(_, length)| length.is_some_and(|it| it < SHORT))
        .map(|(query, _)| *query)
        .collect();
    let short_gain = timed(&short, 20, |query| flat.peer(query)).1 / timed(&short, 20, ours).1;

    let sample: Vec<Query> = queries
        .iter()
        .copied()
        .step_by(queries.len().div_ceil(BRACKET_SAMPLE))
        .collect();
    let (found, bracket_time) = timed(&sample, 1, |(from, to)| {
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
    [peer_time / our_time, short_gain]
}

fn from_folder(folder: &Path, content: &Content) -> Vec<(Map, Vec<Query>)> {
    let mut paths: Vec<_> = std::fs::read_dir(folder)
        .expect("a folder of maps")
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    let with_queries = |path: &Path| {
        let scen = [
            path.with_added_extension("scen"),
            path.with_extension("scen"),
        ]
        .iter()
        .find_map(|it| std::fs::read_to_string(it).ok())?;
        let query = |line: &str| match line
            .split_whitespace()
            .rev()
            .skip(1)
            .take(4)
            .flat_map(str::parse)
            .collect::<Vec<i32>>()[..]
        {
            [to_y, to_x, y, x] => Some((Pos::new(x, y), Pos::new(to_x, to_y))),
            _ => None,
        };
        Some((
            Map::load(path, content).expect("a Moving AI map"),
            scen.lines().filter_map(query).collect(),
        ))
    };
    paths
        .iter()
        .filter(|path| path.extension().is_some_and(|it| it == "map"))
        .filter_map(|path| with_queries(path))
        .collect()
}

fn generated(content: &Content) -> Vec<(Map, Vec<Query>)> {
    let one = |mode| {
        let mut recipe = Recipe::new(mode);
        recipe.size = Some((256, 256));
        let map = recipe.generate(1, content).expect("a generated map");
        let spot = |n: i32| Pos::new(n * 7919 % 256, n * 104_729 / 256 % 256);
        let pairs = (0..600).map(|n| {
            (
                spot(n),
                if n % 4 == 0 {
                    spot(n) + Pos::new(11, 9)
                } else {
                    spot(n + 1000)
                },
            )
        });
        let queries = pairs
            .filter(|&(from, to)| map.grid().connected(from, to))
            .collect();
        (map, queries)
    };
    [Mode::Mission, Mode::Skirmish].map(one).into()
}

fn main() {
    let (content, folder) = (
        Content::built_in(),
        std::env::args()
            .skip(1)
            .find(|argument| !argument.starts_with('-')),
    );
    let maps = folder.map_or_else(
        || generated(&content),
        |folder| from_folder(folder.as_ref(), &content),
    );
    let gains: Vec<[f64; 2]> = maps
        .iter()
        .map(|(map, queries)| compare(map, queries))
        .collect();
    let mean = |column: usize| {
        (gains.iter().map(|gain| gain[column].ln()).sum::<f64>() / gains.len() as f64).exp()
    };
    println!(
        "geometric mean: {:.1}x, and {:.1}x on queries under {SHORT} steps",
        mean(0),
        mean(1)
    );
}
