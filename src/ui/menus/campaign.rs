//! A run between missions: briefings, upgrades and supplies, and its last debrief.

use crate::content::{Content, Map};
use crate::game::Timeline;
use crate::game::files::Saved;
use crate::game::run::{MISSIONS, Offer, Run, Stage, Ware};
use crate::game::setup::capitalised;
use crate::grid::{Pos, Tile};
use crate::protocol::{Find, Side};
use crate::rules::{Item, Perk};
use crate::ui::app::{Context, Next, Screen};
use crate::ui::canvas::Canvas;
use crate::ui::keys::Act;
use crate::ui::play::Play;
use crate::ui::slot::Slot;
use crate::ui::text::{LineExt, meter, wrap};
use crate::ui::theme::{Ink, Tint};
use crate::ui::widgets::{Entry, Menu, Page, Paged, Pager, centred, heading};
use crate::ui::words;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::collections::BTreeMap;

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
            return Box::new(Pager::new(
                if self.run.stage == Stage::Won {
                    "Victory"
                } else {
                    "The run is over"
                },
                story(&self.run),
            ));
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
        let full = rules.kind(rules.stock_kind("operative")).health;
        let line = |it: &crate::game::setup::Veteran| {
            let kit: String = it
                .pouch
                .items()
                .filter(|&item| item != Item::Pebble)
                .map(|item| format!(" {item}×{}", it.pouch.count(item)))
                .collect();
            Ink::Blue
                .of(&it.name)
                .padded(5)
                .and(meter(Ink::Good, it.health, full, full.min(6)))
                .and(Ink::Text.of(format!(" {:>2} rounds", it.rounds)))
                .and(Ink::Floor.of(kit.replace("×1", "")))
        };
        self.run.squad.iter().map(line).collect()
    }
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
    rows.extend(perks(run));
    rows
}

fn perks(run: &Run) -> Option<Line<'static>> {
    let names: Vec<String> = run.perks.iter().map(Perk::to_string).collect();
    (!names.is_empty()).then(|| Ink::Dim.of(format!("Upgrades: {}", names.join(", "))))
}

#[derive(Clone, Copy)]
enum Choice {
    Mission(usize),
    Upgrade(Perk),
    Buy(Ware),
}

struct Interlude {
    campaign: Campaign,
    /// Empty while an upgrade is to be chosen.
    offers: Vec<Offer>,
}

impl Interlude {
    fn briefing(&self, offer: &Offer) -> Vec<Line<'static>> {
        let (map, issued) = (
            &offer.map,
            self.campaign.content.book.rules.gadget(offer.issued),
        );
        let mut kinds = BTreeMap::<&str, usize>::new();
        map.units
            .iter()
            .filter(|unit| unit.side != Side::Blue)
            .for_each(|unit| *kinds.entry(&unit.kind).or_default() += 1);
        let garrison: Vec<String> = kinds
            .into_iter()
            .map(|(kind, count)| {
                if count > 1 {
                    format!("{count} {kind}s").replace("ys", "ies")
                } else {
                    format!("1 {kind}")
                }
            })
            .collect();
        let mut rows = vec![
            heading("Expect ").and(Ink::Text.of(garrison.join(", "))),
            heading("Issued ")
                .and(Ink::Text.of(format!("{}. ", capitalised(&issued.title))))
                .and(Ink::Dim.of(&issued.about)),
        ];
        rows.extend(
            self.campaign
                .run
                .intelligence(&self.campaign.content)
                .map(|learned| heading("Intelligence ").and(Ink::Warn.of(learned))),
        );
        rows
    }
}

/// A floor plan at two rows of tiles a line.
fn draw_plan(canvas: &mut Canvas, area: Rect, map: &Map) {
    let wall =
        |at: Pos| map.grid.contains(at) && matches!(map.grid.tile(at), Tile::Wall | Tile::Window);
    for cell in area.positions() {
        let upper = Pos::new((cell.x - area.x).into(), 2 * i32::from(cell.y - area.y));
        let either = |wanted: &dyn Fn(Pos) -> bool| wanted(upper) || wanted(upper + Pos::new(0, 1));
        let (glyph, ink) = match () {
            () if either(&|at| map.sites().any(|site| site == at)) => ('$', Ink::Title),
            () if either(&|at| map.exits.contains(&at)) => ('@', Ink::Blue),
            () if either(&|at| map.finds.contains(&(at, Find::Loot))) => ('%', Ink::Warn),
            () => (
                [[' ', '▄'], ['▀', '█']][usize::from(wall(upper))]
                    [usize::from(wall(upper + Pos::new(0, 1)))],
                Ink::Wall,
            ),
        };
        let lit = either(&|at| map.grid.walkable(at) && map.grid.cell(at).lit());
        canvas.put(
            cell.x,
            cell.y,
            glyph,
            ink,
            if lit { Tint::Lit } else { Tint::None },
        );
    }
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
        let Campaign { run, content, .. } = &self.campaign;
        if run.stage != Stage::Upgrade {
            let offer = |(index, it): (usize, &Offer)| {
                Entry::new(&it.map.name, "", Choice::Mission(index))
                    .with(24, Ink::Title.of(words::task(it.map.objective)))
            };
            return self.offers.iter().enumerate().map(offer).collect();
        }
        let ware = |ware: Ware| {
            let (name, about) = ware.describe(&content.book.rules);
            Entry::new(format!("Buy {name}"), about, Choice::Buy(ware))
                .with(26, Ink::Dim.of("1 loot"))
                .only_if(run.clone().buy(ware, &content.book.rules))
        };
        let upgrade = |perk: Perk| {
            Entry::new(
                format!("Upgrade: {perk}"),
                perk.about(),
                Choice::Upgrade(perk),
            )
            .with(26, Ink::Title.of("and go on"))
        };
        run.wares()
            .into_iter()
            .map(ware)
            .chain(run.upgrades().into_iter().map(upgrade))
            .collect()
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Next {
        let Campaign { run, content, slot } = &mut self.campaign;
        match choice {
            Choice::Buy(ware) => _ = run.buy(ware, &content.book.rules),
            Choice::Upgrade(perk) => {
                run.upgrade(perk);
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
        let (offer, inside) = (
            &self.offers[index],
            canvas.frame(centred(area, 96, 25), &menu.title),
        );
        let (map, squad) = (&offer.map, self.campaign.squad());
        menu.draw_list(
            canvas,
            Rect {
                height: 2,
                ..inside
            },
        );
        let below = Rect {
            y: inside.y + 3,
            height: inside.height - 3 - squad.len().min(3) as u16,
            ..inside
        };
        let plan = Rect {
            width: (map.grid.width() as u16).min(below.width - 24),
            ..below
        };
        draw_plan(canvas, plan, map);
        let notes = Rect {
            x: plan.right() + 1,
            width: below.width - plan.width - 1,
            ..below
        };
        canvas.lines(
            notes,
            &wrap(
                self.briefing(offer)
                    .into_iter()
                    .chain(perks(&self.campaign.run)),
                notes.width,
            ),
        );
        canvas.lines(
            Rect {
                y: below.bottom(),
                ..inside
            }
            .intersection(inside),
            &squad,
        );
    }

    fn save(&mut self, cx: &mut Context) {
        self.campaign.save(cx);
    }
}
