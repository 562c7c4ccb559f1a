//! The format of recorded solutions. Each line is one tick, and lists the standing operatives' actions in order,
//! separated by `;`.
//!
//! Examples: `wait`, `east`, `sprint east`, `reload`, `shoot 4`, `takedown 4`, `work 7,2`, `pebble 7,2`. A single
//! number is a guard's ID, and a pair is a tile. Anything after `#` is a comment.

use crate::grid::{Dir, Pos};
use crate::protocol::{Action, Target, UnitId};

const DIRECTIONS: [(&str, Dir); 4] = [
    ("north", Dir::North),
    ("south", Dir::South),
    ("east", Dir::East),
    ("west", Dir::West),
];

pub(super) fn read(text: &str) -> Vec<Vec<Action>> {
    let mut ticks = Vec::new();
    for line in text.lines() {
        let line = line.split('#').next().unwrap().trim();
        if !line.is_empty() {
            ticks.push(line.split(';').map(read_action).collect());
        }
    }
    ticks
}

fn read_action(text: &str) -> Action {
    let direction = |word: &str| match DIRECTIONS.iter().find(|(name, _)| *name == word) {
        Some(&(_, dir)) => dir,
        None => panic!("{text:?} is no action"),
    };
    let unit = |word: &str| UnitId(word.parse().expect(text));
    let tile = |word: &str| {
        let (x, y) = word.split_once(',').expect(text);
        Pos::new(x.parse().expect(text), y.parse().expect(text))
    };
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["wait"] => Action::Wait,
        ["reload"] => Action::Reload,
        [way] => Action::Step(direction(way)),
        ["sprint", way] => Action::Sprint(direction(way), direction(way)),
        ["shoot", guard] => Action::Shoot(unit(guard)),
        ["takedown", guard] => Action::Takedown(unit(guard)),
        ["work", at] => Action::Operate(tile(at)),
        [ability, at] => Action::Use(ability.into(), Target::Tile(tile(at))),
        _ => panic!("{text:?} is no action"),
    }
}

pub(super) fn write(ticks: &[Vec<Action>]) -> String {
    let mut text = String::new();
    for actions in ticks {
        let words: Vec<String> = actions.iter().copied().map(write_action).collect();
        text += &format!("{}\n", words.join("; "));
    }
    text
}

fn write_action(action: Action) -> String {
    let name = |dir| DIRECTIONS.iter().find(|(_, it)| *it == dir).unwrap().0;
    match action {
        Action::Wait => "wait".into(),
        Action::Reload => "reload".into(),
        Action::Step(dir) => name(dir).into(),
        Action::Sprint(dir, _) => format!("sprint {}", name(dir)),
        Action::Shoot(guard) => format!("shoot {}", guard.0),
        Action::Takedown(guard) => format!("takedown {}", guard.0),
        Action::Operate(at) => format!("work {},{}", at.x, at.y),
        Action::Use(ability, Target::Tile(at)) => format!("{ability} {},{}", at.x, at.y),
        _ => panic!("a script cannot say {action:?}"),
    }
}
