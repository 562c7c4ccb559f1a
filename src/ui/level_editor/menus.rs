//! The level editor's other menus and confirmation dialogs.

use super::autosave::Recovered;
use super::brushes::Brush;
use super::overlays::Overlay;
use super::sheet::Sheet;
use super::trial::Trial;
use super::{Choice, PromptKind};
use crate::arena::trial::IncidentKind;
use crate::content::map::Severity;
use crate::content::map::draft::Finding;
use crate::grid::Pos;
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu, Prompt};
use std::path::{Path, PathBuf};

/// The maximum length of a finding's menu label. Its full text is shown below the menu.
const LONGEST_LABEL: usize = 58;

pub(super) fn brushes(brushes: &[Brush], current: usize) -> Menu<Choice> {
    let entries = brushes.iter().enumerate();
    let entries = entries.map(|(index, it)| {
        Entry::new(it.glyph, "", Choice::Brush(index)).with(3, Ink::Text.of(&it.name))
    });
    let mut menu = Menu::new("Brush: its own character jumps to it", entries.collect());
    menu.selected = current;
    menu
}

pub(super) fn overlays(current: Overlay, has_a_trial: bool) -> Menu<Choice> {
    let mut entries = Vec::new();
    for overlay in Overlay::ALL {
        let is_heat = matches!(overlay, Overlay::Heat(_));
        let about = if is_heat && !has_a_trial {
            "Run a trial first, with t."
        } else {
            ""
        };
        entries.push(
            Entry::new(overlay.title(), about, Choice::Overlay(overlay))
                .only_if(has_a_trial || !is_heat),
        );
    }
    let mut menu = Menu::new("Show", entries);
    menu.select(|choice| matches!(choice, Choice::Overlay(it) if *it == current));
    menu
}

pub(super) fn findings(findings: &[Finding]) -> Menu<Choice> {
    let mut entries = Vec::new();
    for finding in findings {
        let sign = if finding.severity == Severity::Error {
            '✗'
        } else {
            '!'
        };
        let label: String = finding.cause.chars().take(LONGEST_LABEL).collect();
        entries.push(Entry::new(
            format!("{sign} {label}"),
            &finding.cause,
            Choice::GoTo(finding.at),
        ));
    }
    Menu::new("Map check: choose one to go there", entries)
}

/// Builds a menu of the trial games in which `what` happened at `at`. Returns `None` if there are none.
pub(super) fn incidents(trial: &Trial, what: IncidentKind, at: Pos) -> Option<Menu<Choice>> {
    let mut entries = Vec::new();
    for &incident in trial.incidents(what).filter(|it| it.at == at) {
        let label = format!("Seed {}, tick {}", incident.seed, incident.tick);
        entries.push(Entry::new(label, "", Choice::Open(incident)));
    }
    (!entries.is_empty())
        .then(|| Menu::new(format!("Open a game in which it happened at {at}"), entries))
}

pub(super) fn room() -> Menu<Choice> {
    let build = |walls| Choice::Ask(PromptKind::NewRoom { walls });
    let entries = vec![
        Entry::new(
            "Build it",
            "Walls round the edge, and floor inside. Then give it a door.",
            build(true),
        ),
        Entry::new("Only name it", "The tiles stay as they are.", build(false)),
    ];
    Menu::new("A room", entries)
}

pub(super) fn leaving() -> Menu<Choice> {
    let entries = vec![
        Entry::new("Save it, and leave", "", Choice::SaveAndLeave),
        Entry::new("Lose the changes, and leave", "", Choice::Abandon),
        Entry::new("Stay", "", Choice::Stay),
    ];
    Menu::new("The map is not saved", entries)
}

pub(super) fn recovering(recovered: Recovered) -> Menu<Choice> {
    let slot = recovered.slot.clone();
    let entries = vec![
        Entry::new(
            "Go on with the unsaved work",
            "Undo goes back to the map as it was saved.",
            Choice::Recover(Box::new(recovered)),
        ),
        Entry::new("Leave it for later", "", Choice::Stay),
        Entry::new("Delete the unsaved work", "", Choice::Discard(slot)),
    ];
    Menu::new("This map was left with unsaved work", entries)
}

pub(super) fn replacing(objection: &str, path: PathBuf, then_leave: bool) -> Menu<Choice> {
    let entries = vec![
        Entry::new(
            "Save under another name",
            "",
            Choice::Ask(PromptKind::Path { then_leave }),
        ),
        Entry::new(
            format!("Replace {}", path.display()),
            "",
            Choice::Write { path, then_leave },
        ),
        Entry::new("Do not save", "", Choice::Stay),
    ];
    Menu::new(objection, entries)
}

pub(super) fn prompt(asking: PromptKind, sheet: &Sheet, path: Option<&Path>) -> Prompt {
    const ROOM_HELP: &str = "What the guards and the log call it, such as vault or tea room.";
    let map = sheet.map();
    let size = sheet.draft().size();
    match asking {
        PromptKind::Name => Prompt::new("The map's name", &map.name, ""),
        PromptKind::About => Prompt::new("Its first message", &map.about, ""),
        PromptKind::Size => Prompt::new(
            "Its size",
            &format!("{}x{}", size.x, size.y),
            "A width and a height, such as 40x20.",
        ),
        PromptKind::NewRoom { .. } => Prompt::new("The room's name", "", ROOM_HELP),
        PromptKind::RoomName(index) => {
            Prompt::new("The room's name", &map.site.rooms[index].name, ROOM_HELP)
        }
        PromptKind::Path { .. } => {
            let usual = path.map_or(format!("{}.toml", sheet.draft().name()), |it| {
                it.display().to_string()
            });
            Prompt::new(
                "Save the map as",
                &usual,
                "A file name, or a path from the current folder.",
            )
        }
    }
}
