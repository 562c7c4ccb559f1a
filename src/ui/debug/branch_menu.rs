//! The branch menus: switching, naming, comparing and deleting.

use super::compare::Comparison;
use super::probe::Probe;
use super::{Choice, Focus, PromptKind};
use crate::game::branches::{Branch, LONGEST_NAME};
use crate::ui::context::Context;
use crate::ui::screen::Next;
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu, Prompt};

const DETAIL_COLUMN: u16 = LONGEST_NAME as u16 + 4;

/// What an entry of these menus does.
#[derive(Clone, Copy)]
pub(super) enum BranchAct {
    Switch(usize),
    ChooseBranchToCompare,
    Compare(usize),
    Rename,
    ChooseBranchToDelete,
    Keep,
    Delete(usize),
    Save,
}

fn entry(label: &str, about: &str, act: BranchAct) -> Entry<Choice> {
    Entry::new(label, about, Choice::Branch(act))
}

fn branch_entry(branch: &Branch, label: &str, about: &str, act: BranchAct) -> Entry<Choice> {
    let ticks = format!("ticks {} to {}", branch.forked_at, branch.timeline.end());
    entry(label, about, act).with(DETAIL_COLUMN, Ink::Dim.of(ticks))
}

fn all(probe: &Probe) -> Vec<Branch> {
    probe.viewing.study.branches.all(&probe.viewing.timeline)
}

pub(super) fn menu(probe: &Probe) -> Menu<Choice> {
    let branches = &probe.viewing.study.branches;
    let forked = branches.has_forked();
    let how = if forked {
        ""
    } else {
        "A what-if or an edit starts a branch, and this one is kept."
    };
    let can_compare = branches.count() > 1;
    let can_delete = (0..branches.count()).any(|index| branches.can_remove(index));
    let mut entries = vec![
        entry(
            "Compare with another, side by side",
            how,
            BranchAct::ChooseBranchToCompare,
        )
        .only_if(can_compare),
    ];
    for (index, branch) in all(probe).iter().enumerate() {
        let (sign, about) = if index == branches.current() {
            ('◆', how)
        } else {
            (' ', "Switch to it, at this tick.")
        };
        entries.push(branch_entry(
            branch,
            &format!("{sign} {}", branch.name),
            about,
            BranchAct::Switch(index),
        ));
    }
    entries.extend([
        entry("Name this branch", how, BranchAct::Rename).only_if(forked),
        entry("Delete another", how, BranchAct::ChooseBranchToDelete).only_if(can_delete),
        entry("Save the game with its branches", "", BranchAct::Save),
    ]);
    Menu::new("Branches", entries)
}

/// Returns menu entries for the branches other than the current one.
fn others(probe: &Probe, act: fn(usize) -> BranchAct) -> Vec<Entry<Choice>> {
    let branches = &probe.viewing.study.branches;
    let mut entries = Vec::new();
    for (index, branch) in all(probe).iter().enumerate() {
        let is_barred = matches!(act(index), BranchAct::Delete(_)) && !branches.can_remove(index);
        if index != branches.current() && !is_barred {
            entries.push(branch_entry(branch, &branch.name, "", act(index)));
        }
    }
    entries
}

impl BranchAct {
    pub fn apply(self, probe: &mut Probe, cx: &mut Context) -> (Focus, Next) {
        let current = probe.viewing.study.branches.current();
        let mut focus = Focus::Looking;
        match self {
            Self::Switch(index) => probe.switch_branch(index),
            Self::ChooseBranchToCompare if probe.viewing.study.branches.count() == 2 => {
                return Self::Compare(1 - current).apply(probe, cx);
            }
            Self::ChooseBranchToCompare => {
                focus = Focus::Choosing(Menu::new("Compare with", others(probe, Self::Compare)))
            }
            Self::Compare(other) => {
                let all = all(probe);
                let pair = [current.min(other), current.max(other)].map(|index| all[index].clone());
                return (focus, Next::push(Comparison::new(pair)));
            }
            Self::Rename => {
                let prompt = Prompt::new(
                    "Name this branch",
                    probe.viewing.study.branches.name(),
                    "Ctrl-u clears it.",
                );
                focus = Focus::Typing(prompt, PromptKind::BranchName);
            }
            Self::ChooseBranchToDelete => {
                // A harmless entry comes first, so that holding Enter deletes nothing.
                let mut entries = vec![entry("Keep them all", "", Self::Keep)];
                entries.extend(others(probe, Self::Delete));
                focus = Focus::Choosing(Menu::new("Delete for good", entries));
            }
            Self::Delete(index) => {
                probe.viewing.study.branches.remove(index);
                probe.viewing.study.is_unsaved = true;
            }
            Self::Keep => {}
            Self::Save => {
                probe.viewing.save_study(cx);
            }
        }
        (focus, Next::Stay)
    }
}
