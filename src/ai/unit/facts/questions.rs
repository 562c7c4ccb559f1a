//! Evaluates queries about a role, a kind, an ability or a status, and reads script variables.

use crate::ai::knowledge::{Contact, FAR, Notebook};
use crate::ai::script::Witnessed;
use crate::ai::script::{Note, Question};
use crate::ai::unit::reasoning::Kit;
use crate::ai::unit::reasoning::{Targeting, UnitContext};
use crate::protocol::is_same_name;
use crate::rules::Named;
use crate::rules::{self, Ability, Symbol};

/// The cost of a job for a unit that cannot do it.
const CANNOT: i32 = 9999;

pub(super) fn answer(
    question: Question,
    name: Symbol,
    it: Option<&Contact>,
    context: UnitContext,
) -> i32 {
    let UnitContext { me, side, .. } = context;
    // Hide hostile-only roles from an unaware guard, because they would reveal that there is a fight.
    let is_hidden = || {
        context.is_unaware_of_trouble()
            && !side.roles().any(|role| role.name == name && role.at_ease)
    };
    let is_in_room = |at| {
        side.briefing
            .site
            .room_at(at)
            .is_some_and(|room| is_same_name(name.as_str(), &room.name))
    };
    let holds = match question {
        Question::Holders | Question::ItHolds if is_hidden() => false,
        Question::Holders => return side.board.holders(name).count() as i32,
        // The roster lists only the side's own units, so an enemy's role is never revealed.
        Question::ItHolds => {
            it.is_some_and(|it| side.board.holders(name).any(|id| id == it.seen.id))
        }
        Question::Jobs => side.board.notes.heist.posting(name).is_some(),
        Question::JobCost => {
            return side
                .board
                .notes
                .heist
                .cost(name, me.body.id)
                .unwrap_or(CANNOT);
        }
        Question::IsKind => context.kind().name == name || context.kind().family() == name,
        Question::ItIsKind => it.is_some_and(|it| {
            context.kind_of(it).name == name || context.kind_of(it).family() == name
        }),
        Question::CanUse => me.body.can_use(side.rules.ability(name), side.rules),
        Question::CanTarget => {
            it.is_some_and(|it| can_target(side.rules.ability(name), it, context))
        }
        Question::InStep => context
            .squad()
            .and_then(|team| team.step(side.tactic))
            .is_some_and(|step| name == &*step.name),
        Question::SquadIs => context
            .squad()
            .is_some_and(|squad| name == squad.state.name()),
        Question::TicksSince => {
            let tick =
                Witnessed::named(name.as_str()).and_then(|it| me.clocks.witnessed[it as usize]);
            return tick.map_or(FAR, |tick| side.ticks_since(tick).min(FAR));
        }
        Question::ToKit => return Kit(context).steps_to(name),
        Question::InRoom => is_in_room(me.body.at),
        Question::ItInRoom => it.is_some_and(|it| is_in_room(it.seen.at)),
        Question::Marker => {
            return side
                .briefing
                .site
                .marker(name.as_str())
                .map_or(FAR, |at| context.walk_to(at));
        }
        Question::HasStatus => me.body.statuses.has(name),
        Question::ItHasStatus => it.is_some_and(|it| it.seen.statuses.has(name)),
    };
    holds.into()
}

/// Whether the unit could use an ability on `it`, or on his tile, without moving.
fn can_target(ability: &Ability, it: &Contact, context: UnitContext) -> bool {
    let UnitContext { me, side, .. } = context;
    let is_enemy = it.seen.side.opposes(me.body.side);
    let reaches = me.body.can_use(ability, side.rules)
        && context
            .profile()
            .check_reach(ability, it.seen.at, side.chart)
            .is_ok();
    match ability.target {
        rules::Targeting::Enemy => is_enemy && Targeting(context).can_use_on(ability, it),
        rules::Targeting::Ally => {
            !is_enemy && reaches && context.profile_of(it).check_benefit(ability).is_ok()
        }
        _ => reaches,
    }
}

/// Reads a script variable. An inaccessible notebook reads as empty.
pub(super) fn read(note: Note, context: UnitContext) -> i32 {
    let blank = Notebook::default();
    let notebook = context.notebook(note.keeper).unwrap_or(&blank);
    notebook.read(note, context.side.now, |place| {
        place.map_or(FAR, |at| context.walk_to(at))
    })
}
