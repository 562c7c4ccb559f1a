//! Text for heists: fittings, the ways past them, and the crew's jobs.

use super::{name, spaced};
use crate::ai::goal::Job;
use crate::ai::knowledge::heist::{Answer, Obstacle};
use crate::grid::{Pos, Tile};
use crate::protocol::Vault;
use crate::protocol::{Fitting, Means, Task};
use crate::world::World;

/// What is on a tile, in a word or two.
pub(in crate::ui) fn thing_at(world: &World, at: Pos) -> &'static str {
    let fitting = world.site.fitting_at(at);
    fitting.map_or(super::tile(world.grid.tile(at)).0, Fitting::name)
}

/// " in the archive", if the tile is in a room.
pub(in crate::ui) fn whereabouts(world: &World, at: Pos) -> String {
    world
        .site
        .room_at(at)
        .map_or(String::new(), |room| format!(" in the {}", room.name))
}

pub(in crate::ui) fn fitting(fitting: Fitting) -> &'static str {
    match fitting {
        Fitting::CardLock => {
            "It opens to a keycard, to any guard, and from inside. A guard who sees it unlocked comes to lock it."
        }
        Fitting::HeldLock => {
            "It is unlocked only while someone holds its switch. It opens to any guard, and from inside."
        }
        Fitting::TwoKeyLock => {
            "It unlocks when both its switches are held at once. It opens to any guard, and from inside."
        }
        Fitting::DrillLock => {
            "It has to be drilled. That brings the squad, and the drill runs only while one of you stays near."
        }
        Fitting::Switch { .. } => {
            "Walk into it to hold it. She goes on holding it while you steer another."
        }
        Fitting::Terminal => "It shows the core, and stills every camera and beam for a while.",
        Fitting::PowerBox => {
            "It feeds every light, camera and beam. The nearest guard comes to mend it."
        }
        Fitting::Beam => "A step into it brings every guard in radio reach.",
    }
}

/// What the crew has to do about a vault.
pub(in crate::ui) fn vault(vault: Vault) -> &'static str {
    match vault {
        Vault::HeldLock => {
            "A held lock. One holds its switch, on a guard's round, while another goes in."
        }
        Vault::TwoKeys => "Two switches, to be held at once. A sentry watches one of them.",
        Vault::Drill => "It has to be drilled. Hold the room against the squad.",
        Vault::Heavy => {
            "The prize is heavy. Its carrier cannot shoot or sprint, and is noisy unless she is a bruiser or a medic."
        }
        Vault::Courier => "A helmeted courier carries the papers, with an escort.",
    }
}

pub(in crate::ui) fn means(means: Means) -> &'static str {
    match means {
        Means::Inside => "She opens it from inside.",
        Means::Card => "She has the card.",
        Means::Hack => "She hacks it, in silence.",
        Means::Pry => "She pries it, with a little noise.",
        Means::Keys => "It takes both switches.",
        Means::Drill => "She sets the drill, which brings the squad.",
        Means::Force => "She has to force it: slow and loud.",
    }
}

/// Describes a way past an obstacle, briefly enough for the side panel. `who` is the operative who could do it.
pub(in crate::ui) fn answer(
    world: &World,
    answer: Answer,
    obstacle: Obstacle,
    who: &str,
) -> String {
    match answer {
        Answer::Open(Means::Inside) => format!("{who}, from inside"),
        Answer::Open(Means::Card) => format!("{who} has the card"),
        Answer::Open(Means::Hack) => format!("{who} hacks it"),
        Answer::Open(Means::Pry) => format!("{who} pries it"),
        Answer::Open(Means::Drill) => "drill it, and hold off the squad".into(),
        Answer::Open(Means::Keys) | Answer::TurnKeys(_) => format!("{who} hold the two switches"),
        Answer::Open(Means::Force) if obstacle.fitting != Fitting::CardLock => {
            "force it: slow and loud".into()
        }
        Answer::Open(Means::Force) => "force it: loud".into(),
        Answer::LiftCard(guard) => format!("{who} lifts {}'s card", name(world, guard)),
        Answer::HoldSwitch(at) => format!("{who} holds the switch{}", whereabouts(world, at)),
        Answer::Climb(at) if world.grid.tile(at) == Tile::Vent => format!("{who}, by the vent"),
        Answer::Climb(_) => format!("{who}, by a window"),
        Answer::UseTerminal(at) => format!("{who} works the terminal{}", whereabouts(world, at)),
        Answer::CutPower(at) => format!("{who} cuts the power{}", whereabouts(world, at)),
        Answer::Leap(ability) => format!("{who}'s {}", spaced(ability)),
        Answer::WalkThrough => "set it off, and run".into(),
    }
}

pub(in crate::ui) fn job(world: &World, job: Job) -> String {
    let task = match job.task {
        Task::Go(_) => "going to a spot".into(),
        Task::Takedown(guard) => format!("taking {}", name(world, guard)),
        Task::Work(at) => format!("to the {}", thing_at(world, at)),
        Task::Use(ability, _) => spaced(ability),
        Task::Lift(_) => "after the card".into(),
        Task::Pin(it) => format!("holding {} down", name(world, it)),
        Task::Stash(it, _) => format!("hiding {}", name(world, it)),
        Task::Second(it) => format!("closing on {}", name(world, it)),
    };
    if job.waits {
        format!(
            "on the mark: {}",
            task.trim_start_matches("to the ")
                .trim_end_matches("ing to a spot")
        )
    } else {
        task
    }
}
