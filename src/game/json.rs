//! The JSON that `sim` and `replay` print.

use crate::protocol::{Event, Side, Winner};
use crate::rules::Symbol;
use crate::world::World;
use serde::Serialize;
use std::io::{self, Write};

/// Serializes a 64-bit number as a string, because many JSON parsers keep only 53 bits of precision.
pub(crate) mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}

#[derive(Serialize)]
struct Summary {
    #[serde(with = "as_text")]
    seed: u64,
    ticks: u32,
    winner: Option<Winner>,
    checksum: String,
}

#[derive(Serialize)]
struct Line<T> {
    tick: u32,
    #[serde(flatten)]
    event: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Brief<'a> {
    Spawn {
        unit: u32,
        x: i32,
        y: i32,
        kind: &'a str,
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        specialist: Option<Symbol>,
    },
    End(Summary),
}

impl Summary {
    fn of(seed: u64, world: &World) -> Self {
        Self {
            seed,
            ticks: world.tick,
            winner: world.outcome.as_ref().map(|&(winner, _)| winner),
            checksum: format!("{:016x}", world.checksum()),
        }
    }
}

fn print(out: &mut impl Write, line: impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(&line)?)
}

/// Prints one tick's events, one per line. `world` is the state after that tick.
pub(crate) fn print_events(
    out: &mut impl Write,
    world: &World,
    events: &[Event],
) -> io::Result<()> {
    let tick = world.tick;
    for event in events {
        let side = event.unit().map(|unit| world.body(unit).side);
        // Print only a summary. The recruit's fields belong to the replay format and are not a stable interface.
        if let Event::Spawn {
            unit,
            at,
            kind,
            recruit,
            specialist,
            ..
        } = event
        {
            let event = Brief::Spawn {
                unit: unit.0,
                x: at.x,
                y: at.y,
                kind,
                name: &recruit.name,
                specialist: *specialist,
            };
            print(out, Line { tick, event, side })?;
        } else {
            print(out, Line { tick, event, side })?;
        }
    }
    Ok(())
}

/// Prints the last line of the `--events` output.
pub(crate) fn print_end(out: &mut impl Write, seed: u64, world: &World) -> io::Result<()> {
    let event = Brief::End(Summary::of(seed, world));
    print(
        out,
        Line {
            tick: world.tick,
            event,
            side: None,
        },
    )
}

/// Prints the single line of the `--json` output.
pub(crate) fn print_summary(out: &mut impl Write, seed: u64, world: &World) -> io::Result<()> {
    print(out, Summary::of(seed, world))
}
