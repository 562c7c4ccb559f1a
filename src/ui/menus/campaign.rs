//! A run between missions: briefings, upgrades and supplies, and its last debrief.

use super::floor_plan;
use crate::content::{Content, Map};
use crate::game::Timeline;
use crate::game::files::Saved;
use crate::game::run::{MISSIONS, Offer, Run, Stage, Ware};
use crate::game::setup::Veteran;
use crate::protocol::Side;
use crate::rules::capitalised;
use crate::rules::{Rules, UpgradeId};
use crate::ui::app::{Context, Next, Screen};
use crate::ui::canvas::Canvas;
use crate::ui::keys::Act;
use crate::ui::play::Play;
use crate::ui::slot::Slot;
use crate::ui::text::{LineExt, meter};
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu, Page, Paged, Pager, centred, heading};
use crate::ui::words;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use std::collections::BTreeMap;

const BRIEFING_WIDTH: u16 = 96;
const BRIEFING_HEIGHT: u16 = 25;
/// The floor plan is cut short to leave this much room beside it.
const NARROWEST_NOTES: u16 = 24;
const TASK_COLUMN: u16 = 24;
const PRICE_COLUMN: u16 = 26;

/// A run, with all that is needed to go on with it and to save it.
#[derive(Clone)]
pub(in crate::ui) struct Campaign {
    pub run: Run,
    /// The rules that the run began with.
    pub content: Content,
    pub slot: Slot,
}

impl Campaign {
    pub fn screen(self, cx: &mut Context) -> Box<dyn Screen> {
        if self.run.is_over() {
            let title = match self.run.stage {
                Stage::Won => "Victory",
                _ => "The run is over",
            };
            return Box::new(Pager::new(title, story(&self.run)));
        }
        let offers = if self.run.stage == Stage::Briefing {
            cx.report(self.run.offers(&self.content))
        } else {
            None
        };
        Box::new(Paged::new(
            Interlude {
                campaign: self,
                offers: offers.unwrap_or_default(),
            },
            cx,
        ))
    }

    fn save(&self, cx: &mut Context) {
        cx.store.save(
            &self.slot,
            Saved {
                content: self.content.clone(),
                timeline: None,
                run: Some(self.run.clone()),
            },
        );
    }

    pub fn conclude_mission(self, cx: &mut Context) {
        if self.run.is_over() {
            cx.store.end_run(self.run, self.slot)
        } else {
            self.save(cx)
        }
    }

    fn squad(&self) -> Vec<Line<'static>> {
        let rules = &self.content.book.rules;
        self.run
            .squad
            .iter()
            .map(|veteran| veteran_line(veteran, rules.kind(veteran.kind).health, rules))
            .collect()
    }
}

fn veteran_line(veteran: &Veteran, full_health: i32, rules: &Rules) -> Line<'static> {
    let kit = format!(" {}", words::kit(&veteran.pouch, rules));
    Ink::Blue
        .of(&veteran.name)
        .padded(5)
        .and(meter(
            Ink::Good,
            veteran.health,
            full_health,
            full_health.min(6),
        ))
        .and(Ink::Text.of(format!(" {:>2} rounds", veteran.rounds)))
        .and(Ink::Floor.of(kit))
}

/// A run's missions, a line each.
pub(super) fn story(run: &Run) -> Vec<Line<'static>> {
    let mut rows = vec![heading(run.summary())];
    for (debrief, number) in run.debriefs.iter().zip(1..) {
        let result = if debrief.won {
            Ink::Good.of("done  ")
        } else {
            Ink::Bad.of("failed")
        };
        let lost = if debrief.lost.is_empty() {
            String::new()
        } else {
            format!(", lost {}", debrief.lost.join(", "))
        };
        let details = format!(
            " {} ticks, alarm {}, {} loot{lost}",
            debrief.ticks, debrief.alarm, debrief.loot
        );
        rows.push(
            Ink::Text
                .of(format!(" {number} {}", debrief.title))
                .padded(25)
                .and(result)
                .and(Ink::Dim.of(details)),
        );
    }
    if let Some(upgrades) = upgrades(run) {
        rows.push(upgrades);
    }
    rows
}

fn upgrades(run: &Run) -> Option<Line<'static>> {
    let names: Vec<String> = run
        .upgrades
        .iter()
        .map(|upgrade| words::spaced(*upgrade))
        .collect();
    (!names.is_empty()).then(|| Ink::Dim.of(format!("Upgrades: {}", names.join(", "))))
}

/// What can be chosen between missions.
#[derive(Clone, Copy)]
enum Choice {
    Mission(usize),
    Upgrade(UpgradeId),
    Buy(Ware),
}

/// The screen between missions: a debrief with its shop, and then a briefing.
struct Interlude {
    campaign: Campaign,
    /// Empty while an upgrade is to be chosen.
    offers: Vec<Offer>,
}

impl Interlude {
    fn briefing(&self, offer: &Offer) -> Vec<Line<'static>> {
        let Campaign { run, content, .. } = &self.campaign;
        let mut rows = vec![heading("Expect ").and(Ink::Text.of(garrison(&offer.map)))];
        let mut security: Vec<&str> = offer
            .map
            .site
            .fittings
            .iter()
            .map(|(_, fitting)| fitting.name())
            .collect();
        security.sort_unstable();
        security.dedup();
        if offer.map.site.response {
            security.push("response team");
        }
        rows.push(heading("Security ").and(Ink::Text.of(security.join(", "))));
        if let Some(issued) = offer.issued {
            let issued = content.book.rules.ability(issued);
            rows.push(
                heading("Issued ")
                    .and(Ink::Text.of(format!("{}. ", capitalised(&issued.title))))
                    .and(Ink::Dim.of(&issued.about)),
            );
        }
        if let Some(learned) = run.intelligence(content) {
            rows.push(heading("Intelligence ").and(Ink::Warn.of(learned)));
        }
        if let Some(upgrades) = upgrades(run) {
            rows.push(upgrades);
        }
        rows
    }

    fn missions(&self) -> Vec<Entry<Choice>> {
        let mut entries = Vec::new();
        for (index, offer) in self.offers.iter().enumerate() {
            let task = Ink::Title.of(words::task(offer.map.objective));
            entries.push(
                Entry::new(&offer.map.name, "", Choice::Mission(index)).with(TASK_COLUMN, task),
            );
        }
        entries
    }

    fn shop(&self) -> Vec<Entry<Choice>> {
        let run = &self.campaign.run;
        let rules = &self.campaign.content.book.rules;
        let mut entries = Vec::new();
        for ware in run.wares(rules) {
            let (name, about) = ware.describe(rules);
            let entry = Entry::new(format!("Buy {name}"), about, Choice::Buy(ware))
                .with(PRICE_COLUMN, Ink::Dim.of("1 loot"));
            entries.push(entry.only_if(run.clone().buy(ware, rules)));
        }
        for upgrade in run.upgrades_on_offer(rules) {
            let entry = Entry::new(
                format!("Upgrade: {}", words::spaced(upgrade)),
                &rules.upgrades[upgrade].about,
                Choice::Upgrade(upgrade),
            );
            entries.push(entry.with(PRICE_COLUMN, Ink::Title.of("and go on")));
        }
        entries
    }
}

/// Who is on a map besides the squad, as "1 medic, 3 sentries".
fn garrison(map: &Map) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for unit in &map.units {
        if unit.side != Side::Blue {
            *counts.entry(&unit.kind).or_default() += 1;
        }
    }
    let mut parts = Vec::new();
    for (kind, count) in counts {
        parts.push(match count {
            1 => format!("1 {kind}"),
            _ => format!("{count} {kind}s").replace("ys", "ies"),
        });
    }
    parts.join(", ")
}

impl Page for Interlude {
    type Choice = Choice;
    const HINTS: &'static [(Act, &'static str)] = &[
        (Act::Up, "select"),
        (Act::Confirm, "choose"),
        (Act::Quit, "save and leave"),
    ];

    fn title(&self) -> String {
        let run = &self.campaign.run;
        match run.stage {
            Stage::Upgrade => format!("Debrief: mission {} of {MISSIONS} done", run.debriefs.len()),
            _ => format!(
                "Briefing: mission {} of {MISSIONS}, seed {}, {}",
                run.mission(),
                run.seed,
                run.difficulty
            ),
        }
    }

    fn entries(&self, _: &Context) -> Vec<Entry<Choice>> {
        match self.campaign.run.stage {
            Stage::Upgrade => self.shop(),
            _ => self.missions(),
        }
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Next {
        let Campaign { run, content, slot } = &mut self.campaign;
        match choice {
            Choice::Buy(ware) => {
                run.buy(ware, &content.book.rules);
            }
            Choice::Upgrade(upgrade) => {
                run.upgrade(upgrade);
                self.campaign.save(cx);
                return Next::Replace(self.campaign.clone().screen(cx));
            }
            Choice::Mission(index) => {
                let mut embarked = run.clone();
                if let Some(game) = cx.report(embarked.embark(&self.offers[index], content)) {
                    let mut play = Play::in_run(Timeline::new(game), embarked, slot.clone());
                    play.save(cx);
                    return Next::replace(play);
                }
            }
        }
        Next::Stay
    }

    fn intro(&self, _: &Context) -> Vec<Line<'static>> {
        let run = &self.campaign.run;
        let mut rows: Vec<Line<'static>> =
            story(run).into_iter().skip(run.debriefs.len()).collect();
        rows.extend(self.campaign.squad());
        rows.extend([
            Line::default(),
            Ink::Strong.of(format!(
                "The job paid 1 loot. You have {} to spend; then pick an upgrade.",
                run.loot
            )),
        ]);
        rows
    }

    fn draw(&mut self, menu: &mut Menu<Choice>, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let Some(&Choice::Mission(index)) = menu.current() else {
            return menu.draw_box(canvas, area, self.intro(cx));
        };
        let offer = &self.offers[index];
        let squad = self.campaign.squad();
        let inside = canvas.frame(centred(area, BRIEFING_WIDTH, BRIEFING_HEIGHT), &menu.title);
        let squad_height = squad.len().min(3) as u16;
        let [list, _, middle, foot] =
            Layout::vertical([Length(2), Length(1), Fill(1), Length(squad_height)]).areas(inside);
        let plan_width = (offer.map.grid.width() as u16).min(middle.width - NARROWEST_NOTES);
        let [plan, _, notes] =
            Layout::horizontal([Length(plan_width), Length(1), Fill(1)]).areas(middle);
        menu.draw_list(canvas, list);
        floor_plan::draw(canvas, plan, &offer.map);
        canvas.text(notes, self.briefing(offer));
        canvas.lines(foot, &squad);
    }

    fn save(&mut self, cx: &mut Context) {
        self.campaign.save(cx);
    }
}
