//! The questions about a role, a kind, an ability or a status, and what is read from a notebook.

use crate::ai::knowledge::{Contact, FAR, Notebook};
use crate::ai::script::{Note, Question};
use crate::ai::unit::reasoning::{Outlook, Targeting};
use crate::rules::{self, Ability, Symbol};

/// What a job costs one who cannot do it.
const CANNOT: i32 = 9999;

pub(super) fn answer(
    question: Question,
    name: Symbol,
    it: Option<&Contact>,
    outlook: Outlook,
) -> i32 {
    let Outlook { me, side, .. } = outlook;
    // A role that only the hostile hold would tell a calm guard that there is a fight.
    let is_hidden =
        || outlook.has_had_no_word() && !side.roles().any(|role| role.name == name && role.at_ease);
    let holds = match question {
        Question::Holders | Question::ItHolds if is_hidden() => false,
        Question::Holders => return side.board.holders(name).count() as i32,
        // Only the side's own are on its roster: an enemy's role does not show.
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
        Question::IsKind => outlook.kind().name == name || outlook.kind().family() == name,
        Question::ItIsKind => it.is_some_and(|it| {
            outlook.kind_of(it).name == name || outlook.kind_of(it).family() == name
        }),
        Question::CanUse => me.body.can_use(side.rules.ability(name), side.rules),
        Question::CanTarget => {
            it.is_some_and(|it| can_target(side.rules.ability(name), it, outlook))
        }
        Question::InStep => outlook
            .fire_team()
            .and_then(|team| team.step(side.tactic))
            .is_some_and(|step| name == &*step.name),
        Question::HasStatus => me.body.statuses.has(name),
        Question::ItHasStatus => it.is_some_and(|it| it.seen.statuses.has(name)),
    };
    holds.into()
}

/// Whether an ability could be used on `it`, or on his tile, without a step.
fn can_target(ability: &Ability, it: &Contact, outlook: Outlook) -> bool {
    let Outlook { me, side, .. } = outlook;
    let is_enemy = it.seen.side.opposes(me.body.side);
    let reaches = me.body.can_use(ability, side.rules)
        && outlook
            .profile()
            .check_reach(ability, it.seen.at, side.chart)
            .is_ok();
    match ability.target {
        rules::Targeting::Enemy => is_enemy && Targeting(outlook).can_use_on(ability, it),
        rules::Targeting::Ally => {
            !is_enemy && reaches && outlook.profile_of(it).check_benefit(ability).is_ok()
        }
        _ => reaches,
    }
}

/// A notebook that is out of reach reads as a blank one.
pub(super) fn read(note: Note, outlook: Outlook) -> i32 {
    let blank = Notebook::default();
    let notebook = outlook.notebook(note.keeper).unwrap_or(&blank);
    notebook.read(note, outlook.side.now, |place| {
        place.map_or(FAR, |at| outlook.walk_to(at))
    })
}
