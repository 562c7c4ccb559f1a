//! `Recruit`, the initial state of a unit that is being spawned, and its serialized form.

use super::{Alert, Body, Condition, Post, Side, UnitId};
use crate::grid::{Facing, Pos};
use crate::rules::{KindId, Name, Pouch, Statuses};
use serde::{Deserialize, Serialize};

/// A unit as it enters the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "RecruitRecord", into = "RecruitRecord")]
pub struct Recruit {
    pub(crate) body: Body,
    pub(crate) name: Name,
    pub(crate) personality: Name,
    pub(crate) post: Post,
}

/// The serialized form of a `Recruit`. It holds only what can differ between new units, so `Body` can gain fields
/// without changing the file format. Like the rest of an event, it may gain fields but must never lose one.
#[derive(Serialize, Deserialize)]
struct RecruitRecord {
    id: UnitId,
    name: Name,
    personality: Name,
    side: Side,
    kind: KindId,
    at: Pos,
    facing: Facing,
    alert: Alert,
    health: i32,
    rounds: i32,
    spare: i32,
    pouch: Pouch,
    post: Post,
}

impl From<Recruit> for RecruitRecord {
    fn from(recruit: Recruit) -> Self {
        let body = recruit.body;
        Self {
            id: body.id,
            name: recruit.name,
            personality: recruit.personality,
            side: body.side,
            kind: body.kind,
            at: body.at,
            facing: body.facing,
            alert: body.alert,
            health: body.health,
            rounds: body.rounds,
            spare: body.spare,
            pouch: body.pouch,
            post: recruit.post,
        }
    }
}

impl From<RecruitRecord> for Recruit {
    fn from(papers: RecruitRecord) -> Self {
        let body = Body {
            id: papers.id,
            side: papers.side,
            at: papers.at,
            facing: papers.facing,
            health: papers.health,
            rounds: papers.rounds,
            spare: papers.spare,
            condition: Condition::Active,
            alert: papers.alert,
            kind: papers.kind,
            pouch: papers.pouch,
            statuses: Statuses::default(),
            aim: None,
            chore: None,
            rested_at: 0,
            dragging: None,
            low: false,
            pinned: false,
            dies_at: None,
            revived: false,
        };
        Self {
            body,
            name: papers.name,
            personality: papers.personality,
            post: papers.post,
        }
    }
}
