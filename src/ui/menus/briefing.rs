//! The briefing screen, where the player picks a run's next job. It shows each job's reward, danger and floor plan, and
//! the countermeasures that the guards have bought.

use super::floor_plan;
use super::run_screens::{HEIGHT, WIDTH};
use crate::ai::learning::countermeasures::Case;
use crate::content::Map;
use crate::content::map::Placement;
use crate::game::run::Run;
use crate::game::run::{MAX_DANGER, MISSIONS, Offer};
use crate::game::{Setup, Timeline};
use crate::protocol::{Find, Side};
use crate::rules::Rules;
use crate::rules::capitalised;
use crate::ui::campaign::Campaign;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::play::Play;
use crate::ui::screen::{Next, Screen};
use crate::ui::text::heading;
use crate::ui::text::{LineExt, meter};
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu, Page, centred};
use crate::ui::words;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use std::collections::BTreeMap;

/// The floor plan is cropped to leave at least this many columns for the notes beside it.
const NARROWEST_NOTES: u16 = 24;
const TASK_COLUMN: u16 = 22;
const DANGER_COLUMN: u16 = 45;
const PAY_COLUMN: u16 = 62;

pub(super) struct Briefing {
    campaign: Campaign,
    /// Each job offer, with its map as it will be when the mission starts.
    offers: Vec<(Offer, Map)>,
    cases: Vec<Case>,
}

impl Briefing {
    pub fn new(campaign: Campaign, cx: &mut Context) -> Self {
        let cases = campaign.cases();
        let mut offers = Vec::new();
        for offer in cx
            .report(campaign.run.offers(&campaign.content))
            .unwrap_or_default()
        {
            let site = offer.site(&cases, campaign.rules());
            offers.push((offer, site));
        }
        Self {
            campaign,
            offers,
            cases,
        }
    }

    fn task(&self, offer: &Offer, site: &Map) -> String {
        match &offer.job.rescues {
            Some(name) => format!("Free {name}"),
            None if self.campaign.run.mission() == MISSIONS => "Rob the commander".into(),
            None => words::task(site.objective).into(),
        }
    }

    fn reward(&self, offer: &Offer, site: &Map) -> String {
        let run = &self.campaign.run;
        let pieces = site
            .finds
            .iter()
            .filter(|(_, find)| *find == Find::Loot)
            .count() as i32;
        let pay = match &offer.job.rescues {
            _ if run.mission() == MISSIONS => {
                return "Get out with what is in the vault, and the run is won.".into();
            }
            Some(name) => format!("{name} rejoins, in place of any recruit"),
            None => format!("{} loot", offer.job.pay),
        };
        let worth = pieces * run.loot_worth(self.campaign.rules());
        format!("{pay}, and an upgrade. {worth} more loot lies about (%).")
    }

    fn notes(&self, offer: &Offer, site: &Map) -> Vec<Line<'static>> {
        let Campaign { run, content, .. } = &self.campaign;
        let mut rows = vec![
            heading("Reward ").and(Ink::Text.of(self.reward(offer, site))),
            heading("Expect ").and(Ink::Text.of(garrison(site))),
            heading("Squad ").and(Ink::Text.of(standby_squads(site, run, &content.book.rules))),
            heading("Vault ").and(Ink::Text.of(site.site.vault.map_or("", words::vault))),
        ];
        if run.heat > 0 {
            let more = run.guards_for_heat(&content.book.rules);
            rows.push(heading("Heat ").and(Ink::Warn.of(format!("{more}% more guards"))));
        }
        if run.failures_left(&content.book.rules) == Some(0) {
            rows.push(Ink::Bad.of("One more failure ends the run."));
        }
        if let Some(issued) = offer.issued {
            rows.push(
                heading("Issued ").and(Ink::Text.of(&content.book.rules.ability(issued).title)),
            );
        }
        if let Some(learned) = run.intelligence(content) {
            rows.push(Ink::Warn.of(learned));
        }
        rows
    }

    /// Lists each countermeasure that the guards bought, with the reason.
    fn countermeasures(&self, width: u16) -> Vec<Line<'static>> {
        let mut rows = Vec::new();
        for case in self.cases.iter().filter(|case| case.bought) {
            let about = &self.campaign.rules().countermeasures[case.measure].about;
            let name = Ink::Warn.of(capitalised(&words::spaced(case.measure)));
            let reason = Ink::Dim.of(format!(", {}. ", words::run::reason_for(case)));
            let short = name.and(reason);
            // If the row is too long, drop the description, which the debrief has just shown.
            let full = short.clone().and(Ink::Text.of(about));
            let row = if full.columns() <= width { full } else { short };
            rows.extend(row.wrapped(width));
        }
        rows
    }
}

/// Lists the patrols and sentries, such as "1 camera, 3 guards".
fn garrison(map: &Map) -> String {
    count_kinds(map.units.iter().filter(|unit| unit.side != Side::Blue))
}

fn standby_squads(map: &Map, run: &Run, rules: &Rules) -> String {
    let units = map.with_squads(rules.numbers.pressure(run.difficulty).wave);
    format!(
        "{}, in the guardroom (G)",
        count_kinds(units.iter().filter(|unit| unit.squad.is_some()))
    )
}

fn count_kinds<'a>(units: impl Iterator<Item = &'a Placement>) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for unit in units {
        *counts.entry(&unit.kind).or_default() += 1;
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

impl Page for Briefing {
    type Choice = usize;
    const HINTS: &'static [(Act, &'static str)] = &[
        (Act::Up, "select"),
        (Act::Confirm, "set out"),
        (Act::Quit, "save and leave"),
    ];

    fn title(&self) -> String {
        let run = &self.campaign.run;
        format!(
            "Briefing: mission {} of {MISSIONS}, seed {}, {}",
            run.mission(),
            run.seed,
            run.difficulty
        )
    }

    fn entries(&self, _: &Context) -> Vec<Entry<usize>> {
        let mut entries = Vec::new();
        for (index, (offer, site)) in self.offers.iter().enumerate() {
            let danger =
                Ink::Dim
                    .of("danger ")
                    .and(meter(Ink::Bad, offer.danger, MAX_DANGER, MAX_DANGER));
            let pay = match offer.job.pay {
                0 => Line::default(),
                pay => Ink::Warn.of(format!("pays {pay}")),
            };
            let entry = Entry::new(&site.name, "", index)
                .with(TASK_COLUMN, Ink::Title.of(self.task(offer, site)));
            entries.push(entry.with(DANGER_COLUMN, danger).with(PAY_COLUMN, pay));
        }
        entries
    }

    fn choose(&mut self, index: usize, cx: &mut Context) -> Next {
        let Campaign { run, content, slot } = &self.campaign;
        let mut embarked = run.clone();
        let (offer, _) = &self.offers[index];
        let Some(game) = cx.report(embarked.start_mission(offer, content, &Setup::default()))
        else {
            return Next::Stay;
        };
        let mut play = Play::in_run(Timeline::new(game), embarked, slot.clone());
        play.save(cx);
        Next::replace(play)
    }

    fn draw(&mut self, menu: &mut Menu<usize>, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = canvas.frame(centred(area, WIDTH, HEIGHT), &menu.title);
        let Some((offer, site)) = menu.current().map(|&index| &self.offers[index]) else {
            return;
        };
        let plan_height = (site.grid.height() as u16).div_ceil(2);
        let mut foot = self.countermeasures(inside.width);
        // Omit the crew if space is short, since the shop has just shown it.
        let crew = self.campaign.crew();
        if menu.len() + plan_height + (foot.len() + crew.len()) as u16 <= inside.height {
            foot.extend(crew);
        }
        let [list, middle, bottom] =
            Layout::vertical([Length(menu.len()), Fill(1), Length(foot.len() as u16)])
                .areas(inside);
        let plan_width =
            (site.grid.width() as u16).min(middle.width.saturating_sub(NARROWEST_NOTES));
        let [plan, _, notes] =
            Layout::horizontal([Length(plan_width), Length(1), Fill(1)]).areas(middle);
        menu.draw_list(canvas, list);
        floor_plan::draw(canvas, plan, site);
        canvas.text(
            notes,
            [Line::default()].into_iter().chain(self.notes(offer, site)),
        );
        canvas.lines(bottom, &foot);
    }

    fn save(&mut self, cx: &mut Context) {
        self.campaign.save(cx);
    }
}
