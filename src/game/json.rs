//! The JSON that `sim` prints.

use super::Game;
use crate::protocol::{Event, Side, Winner};
use serde::Serialize;

/// Writes a 64-bit number as a string, because many JSON readers hold only 53 bits.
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
pub(crate) struct Summary {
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
    },
    End(Summary),
}

impl Game {
    pub(crate) fn summary(&self) -> Summary {
        let checksum = format!("{:016x}", self.checksum());
        Summary {
            seed: self.state.seed,
            ticks: self.tick(),
            winner: self.winner(),
            checksum,
        }
    }

    /// An event of the tick just played, as one line.
    pub(crate) fn event_json(&self, event: &Event) -> serde_json::Result<String> {
        let (tick, side) = (
            self.tick(),
            event.unit().map(|unit| self.world().body(unit).side),
        );
        match event {
            // A recruit's insides belong to the replay format, and are not promised to scripts.
            Event::Spawn {
                unit,
                at,
                kind,
                recruit,
            } => {
                let event = Brief::Spawn {
                    unit: unit.0,
                    x: at.x,
                    y: at.y,
                    kind,
                    name: &recruit.name,
                };
                serde_json::to_string(&Line { tick, event, side })
            }
            _ => serde_json::to_string(&Line { tick, event, side }),
        }
    }

    pub(crate) fn end_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&Line {
            tick: self.tick(),
            event: Brief::End(self.summary()),
            side: None,
        })
    }
}
