//! Lists of what is in the save folder: saves, replays and past runs.

use super::story::story;
use crate::game::run::Stage;
use crate::storage::disk::previous;
use crate::storage::files::Saved;
use crate::storage::slot::Slot;
use crate::ui::campaign::Campaign;
use crate::ui::context::Context;
use crate::ui::debug::Debugger;
use crate::ui::keys::{Act, Key};
use crate::ui::play::Play;
use crate::ui::screen::Next;
use crate::ui::store::{Listed, NotOpened};
use crate::ui::theme::Ink;
use crate::ui::viewing::Viewing;
use crate::ui::watch::Spectator;
use crate::ui::widgets::{Entry, Page, Paged, Pager};
use ratatui::text::Line;
use std::path::{Path, PathBuf};

const SUMMARY_COLUMN: u16 = 12;
const OPEN_ELSEWHERE: &str = "This run is open elsewhere, in another copy of Hushfire. \
    A run has one life: leave it there first.";

/// Resumes a save. If it cannot be read, the file is left untouched and the previous save is offered instead.
pub(super) fn resume(path: &Path, cx: &mut Context) -> Next {
    let opened = cx.store.resume(path);
    go_on(opened, Some(path), cx)
}

/// Opens a loaded save, or reports why it failed to load. `latest` is the path that was tried, or `None` if this was
/// already a fallback to the previous save.
fn go_on(
    opened: Result<(Saved, Slot), NotOpened>,
    latest: Option<&Path>,
    cx: &mut Context,
) -> Next {
    match opened {
        Ok((saved, slot)) => open_saved(saved, slot, cx),
        Err(NotOpened::OpenElsewhere) => {
            cx.notice = Some(OPEN_ELSEWHERE.into());
            Next::Stay
        }
        Err(NotOpened::Unreadable(error)) => {
            let page = Unreadable {
                error: error.to_string(),
                latest: latest.map(PathBuf::from),
            };
            Next::push(Paged::new(page, cx))
        }
    }
}

fn open_saved(saved: Saved, slot: Slot, cx: &mut Context) -> Next {
    let Some(run) = saved.run else {
        return match saved.timeline {
            Some(timeline) => Next::push(Play::single(timeline, None, slot)),
            None => Next::Stay,
        };
    };
    let mut campaign = Campaign {
        run,
        content: saved.content,
        slot,
    };
    if campaign.run.stage == Stage::Mission
        && let Some(timeline) = saved.timeline
    {
        if timeline.game().winner().is_none() {
            return Next::push(Play::in_run(timeline, campaign.run, campaign.slot));
        }
        // The mission was finished elsewhere, for example by `sim`, so apply its result.
        campaign.run.debrief(timeline.game());
        campaign.clone().conclude_mission(cx);
    } else if campaign.run.is_over() {
        campaign.clone().conclude_mission(cx);
    }
    Next::Push(campaign.screen(cx))
}

/// What can be done about a save that cannot be read.
#[derive(Clone, Copy)]
enum Remedy {
    FallBack,
    Browse,
    Back,
}

/// The page that says why a save cannot be read.
struct Unreadable {
    error: String,
    /// The unreadable save, whose previous version may be offered instead.
    latest: Option<PathBuf>,
}

impl Page for Unreadable {
    type Choice = Remedy;

    fn title(&self) -> String {
        "This save cannot be opened".into()
    }

    fn intro(&self, _: &Context) -> Vec<Line<'static>> {
        vec![
            Ink::Warn.of(&self.error),
            Ink::Text.of("The file has been left as it is."),
            Line::default(),
        ]
    }

    fn entries(&self, _: &Context) -> Vec<Entry<Remedy>> {
        vec![
            Entry::new("Open the save before it", "", Remedy::FallBack).only_if(
                self.latest
                    .as_deref()
                    .is_some_and(|it| previous(it).is_file()),
            ),
            Entry::new("Back", "", Remedy::Back),
            Entry::new("List the saves, to delete it", "", Remedy::Browse),
        ]
    }

    fn choose(&mut self, remedy: Remedy, cx: &mut Context) -> Next {
        match remedy {
            Remedy::FallBack => {
                let Some(latest) = &self.latest else {
                    return Next::Stay;
                };
                let opened = cx.store.resume_previous(latest);
                go_on(opened, None, cx).in_place()
            }
            Remedy::Browse => Next::replace(Paged::new(Browser::saves(cx), cx)),
            Remedy::Back => Next::Pop,
        }
    }
}

/// A list of saves or of replays.
pub(super) struct Browser {
    of_replays: bool,
    files: Vec<Listed>,
}

impl Browser {
    pub fn saves(cx: &Context) -> Self {
        Self {
            of_replays: false,
            files: cx.store.saves(),
        }
    }

    pub fn replays(cx: &Context) -> Self {
        Self {
            of_replays: true,
            files: cx.store.replays(),
        }
    }
}

fn age(file: &Listed) -> String {
    let minutes = file.written.elapsed().unwrap_or_default().as_secs() / 60;
    let hours = minutes / 60;
    match hours {
        _ if minutes == 0 => "just now".into(),
        ..2 => format!("{minutes} min ago"),
        2..48 => format!("{hours} h ago"),
        _ => format!("{} days ago", hours / 24),
    }
}

impl Page for Browser {
    type Choice = usize;
    const ACTS: &'static [Act] = &[
        Act::Up,
        Act::Down,
        Act::Confirm,
        Act::Delete,
        Act::PageUp,
        Act::PageDown,
        Act::Cancel,
        Act::Help,
        Act::Quit,
    ];
    const HINTS: &'static [(Act, &'static str)] = &[
        (Act::Up, "select"),
        (Act::Confirm, "open"),
        (Act::Delete, "delete"),
        (Act::Cancel, "back"),
    ];

    fn title(&self) -> String {
        let title = if self.of_replays {
            "Replays"
        } else {
            "Saved games"
        };
        title.into()
    }

    fn intro(&self, _: &Context) -> Vec<Line<'static>> {
        if self.files.is_empty() {
            vec![Ink::Dim.of("Nothing here yet.")]
        } else {
            Vec::new()
        }
    }

    fn entries(&self, _: &Context) -> Vec<Entry<usize>> {
        let mut entries = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let summary = match &file.summary {
                Ok(summary) => Ink::Text.of(summary),
                Err(_) => Ink::Bad.of("cannot be read"),
            };
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            entries.push(Entry::new(age(file), name, index).with(SUMMARY_COLUMN, summary));
        }
        entries
    }

    fn choose(&mut self, index: usize, cx: &mut Context) -> Next {
        let path = &self.files[index].path;
        if !self.of_replays {
            return resume(path, cx);
        }
        let is_a_study = path.extension().is_some_and(|it| it == "save");
        // Lock before reading, so that we get the latest version saved by any running instance.
        let slot = is_a_study.then(|| Slot::lock(path.clone())).flatten();
        let Some(Saved {
            timeline: Some(timeline),
            branches,
            ..
        }) = cx.report(Saved::read(path))
        else {
            return Next::Stay;
        };
        if is_a_study {
            Next::push(Debugger::new(Viewing::study(timeline, branches, slot)))
        } else {
            Next::push(Spectator::new(Viewing::replay(timeline)))
        }
    }

    fn typed(&mut self, key: &Key, selected: Option<&usize>, cx: &mut Context) -> bool {
        let deletes =
            selected.is_some() && cx.settings.keys.find(key, Self::ACTS) == Some(Act::Delete);
        if deletes {
            cx.ask("Delete it for good?");
        }
        deletes
    }

    fn confirmed(&mut self, &index: &usize, cx: &mut Context) {
        let deleted = cx.store.delete(&self.files[index].path);
        cx.report(deleted);
        self.resume(cx);
    }

    fn resume(&mut self, cx: &mut Context) {
        *self = if self.of_replays {
            Self::replays(cx)
        } else {
            Self::saves(cx)
        };
    }
}

pub(super) fn past_runs(cx: &Context) -> Pager {
    let mut rows = Vec::new();
    for record in cx.store.records() {
        if !rows.is_empty() {
            rows.push(Line::default());
        }
        match record {
            Ok(run) => rows.extend(story(&run)),
            Err(error) => rows.push(Ink::Bad.of(error)),
        }
    }
    if rows.is_empty() {
        rows.push(Ink::Dim.of("No run has ended yet."));
    }
    Pager::new("Past runs", rows)
}
