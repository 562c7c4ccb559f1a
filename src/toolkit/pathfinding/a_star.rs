//! A* over 4-way steps, with a landmark heuristic and a bucket queue.

use super::Query;
use super::landmarks::{Components, Landmarks, Padded, lower_bound};
use crate::toolkit::{Dir, Pos};
use std::cell::RefCell;

/// A step raises an estimate by at most its extra cost plus two, so a short ring of buckets holds the whole frontier.
const BUCKETS: usize = 128;
/// A larger extra cost counts as this.
pub const MAX_EXTRA: u32 = BUCKETS as u32 - 3;

/// What a search knows of one tile.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Which search last touched this node; a stale stamp reads as unvisited, so nothing is cleared between searches.
    stamp: u16,
    /// What `Query::extra` said of it. That can be slow to work out, so it is asked only once.
    extra: u8,
    /// The way that it was entered, as an index into `Dir::ALL`.
    dir: u8,
    /// From the start.
    cost: u32,
}

/// A tile on the frontier, and its cost from the start.
#[derive(Clone, Copy)]
struct Open {
    x: i16,
    y: i16,
    cost: u32,
}

/// A search's memory, kept between searches to spare the allocation.
#[derive(Default)]
struct Scratch {
    nodes: Vec<Node>,
    stamp: u16,
    buckets: Vec<Vec<Open>>,
}

thread_local! {
    /// Working memory only: nothing in it outlives a search.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Scratch {
    fn reset(&mut self, len: usize) {
        if self.nodes.len() < len || self.stamp == u16::MAX {
            *self = Self {
                nodes: vec![Node::default(); len],
                stamp: 0,
                buckets: vec![Vec::new(); BUCKETS],
            };
        }
        self.stamp += 1;
    }
}

/// A map, as A* reads it.
pub(super) struct Graph<'a> {
    pub padded: Padded,
    pub components: &'a Components,
    pub landmarks: &'a Landmarks,
}

impl Graph<'_> {
    /// The two ends must be in one component.
    pub fn search(
        &self,
        query: &Query<impl Fn(Pos) -> u32>,
        expanded: impl FnMut(Pos),
    ) -> Vec<Pos> {
        // `extra` may itself search, and then the working memory is in use.
        SCRATCH.with(|scratch| match scratch.try_borrow_mut() {
            Ok(mut scratch) => self.a_star(query, &mut scratch, expanded),
            Err(_) => self.a_star(query, &mut Scratch::default(), expanded),
        })
    }

    fn a_star(
        &self,
        query: &Query<impl Fn(Pos) -> u32>,
        scratch: &mut Scratch,
        mut expanded: impl FnMut(Pos),
    ) -> Vec<Pos> {
        let Self {
            padded,
            components,
            landmarks,
        } = *self;
        let distances = &landmarks.distances[..];
        let goal = distances[padded.index(query.to)];
        let heuristic = |at: Pos, index: usize| {
            lower_bound(&distances[index], &goal).max(at.steps_to(query.to)) as u32
        };
        // The bias picks the first direction to try, and whether the rest follow clockwise.
        let turn = if query.bias & 4 == 0 { 1 } else { 3 };
        let dirs = [0, 1, 2, 3].map(|n| Dir::ALL[(usize::from(query.bias) + n * turn) % 4]);
        let moves = dirs.map(|dir| {
            (
                dir,
                dir.offset(),
                (dir.offset().y * padded.stride + dir.offset().x) as isize,
            )
        });

        scratch.reset(padded.len);
        let nodes = &mut scratch.nodes[..];
        let stamp = scratch.stamp;
        let buckets = &mut scratch.buckets[..BUCKETS];
        let start = padded.index(query.from);
        let mut estimate = heuristic(query.from, start) as usize;
        nodes[start] = Node {
            stamp,
            ..Node::default()
        };
        buckets[estimate % BUCKETS].push(Open {
            x: query.from.x as i16,
            y: query.from.y as i16,
            cost: 0,
        });
        let mut farthest = estimate;
        // The ends share a component, so the goal is popped before the frontier runs dry.
        loop {
            // Last in, first out: among equal estimates the search dives for the goal.
            let Some(open) = buckets[estimate % BUCKETS].pop() else {
                estimate += 1;
                continue;
            };
            let at = Pos::new(open.x.into(), open.y.into());
            let index = padded.index(at);
            if at == query.to {
                break;
            }
            if nodes[index].cost < open.cost {
                continue;
            }
            expanded(at);
            for (dir, offset, shift) in moves {
                let next_index = index.wrapping_add_signed(shift);
                let node = &mut nodes[next_index];
                let next = at + offset;
                if node.stamp != stamp {
                    if !components.is_open(next_index) {
                        continue;
                    }
                    node.stamp = stamp;
                    node.extra = (query.extra)(next).min(MAX_EXTRA) as u8;
                    node.cost = u32::MAX;
                }
                let cost = open.cost + 1 + u32::from(node.extra);
                if cost < node.cost {
                    node.cost = cost;
                    node.dir = dir as u8;
                    let bucket = (cost + heuristic(next, next_index)) as usize;
                    farthest = farthest.max(bucket);
                    buckets[bucket % BUCKETS].push(Open {
                        x: next.x as i16,
                        y: next.y as i16,
                        cost,
                    });
                }
            }
        }

        // What is left of the frontier lies between these two estimates.
        for bucket in estimate..=farthest {
            buckets[bucket % BUCKETS].clear();
        }
        let mut path = Vec::with_capacity(estimate.min(4096));
        let mut at = query.to;
        while at != query.from {
            path.push(at);
            at = at - Dir::ALL[usize::from(nodes[padded.index(at)].dir)].offset();
        }
        path.reverse();
        path
    }
}
