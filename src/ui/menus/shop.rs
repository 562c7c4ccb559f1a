//! The screens before each briefing: a debrief of the last job and the guards' response to it, and then the shop.

use super::run_screens::{HEIGHT, WIDTH};
use super::story;
use crate::game::run::{MISSIONS, Run, ShopItem, TREATMENT};
use crate::rules::{Method, Rules, Symbol, capitalised};
use crate::ui::campaign::Campaign;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::Act;
use crate::ui::screen::Next;
use crate::ui::text::LineExt;
use crate::ui::text::heading;
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu, Page, Paged, centred};
use crate::ui::words;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

const KIND_COLUMN: u16 = 19;
const SUITS_COLUMN: u16 = 41;
const PRICE_COLUMN: u16 = 64;
const ABOUT_ROWS: u16 = 2;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    ToTheShop,
    Buy(ShopItem),
    StartAgain,
    GoOn,
}

pub(super) struct Shop {
    campaign: Campaign,
    /// The run before anything was bought.
    on_arrival: Run,
    /// Whether the debrief has been read.
    is_open: bool,
    /// The crew index of the operative for whom a weapon would be bought.
    buyer: usize,
}

/// The text shown for a shop item.
struct Label {
    name: String,
    kind: String,
    suits: String,
    about: String,
}

impl Label {
    fn new(name: &str, kind: &str, about: &str) -> Self {
        Self {
            name: capitalised(name),
            kind: kind.into(),
            suits: String::new(),
            about: about.into(),
        }
    }

    fn suiting(self, methods: &[Method]) -> Self {
        let names: Vec<String> = methods.iter().map(Method::to_string).collect();
        Self {
            suits: names.join(", "),
            ..self
        }
    }
}

fn call_sign(specialist: Symbol, rules: &Rules) -> &str {
    let mut specialties = rules.specialists().map(|(_, specialty)| specialty);
    specialties
        .find(|it| it.name == specialist)
        .map_or("", |it| &it.call_sign)
}

impl Shop {
    pub fn new(campaign: Campaign) -> Self {
        Self {
            is_open: campaign.run.debriefs.is_empty(),
            on_arrival: campaign.run.clone(),
            campaign,
            buyer: 0,
        }
    }

    fn label(&self, ware: ShopItem) -> Label {
        let rules = self.campaign.rules();
        match ware {
            ShopItem::Upgrade(name) => {
                let upgrade = &rules.upgrades[name];
                let owner = upgrade.specialist.map_or("all", |it| call_sign(it, rules));
                let about = match &upgrade.drawback {
                    Some(drawback) => format!("{} The catch: {drawback}", upgrade.about),
                    None => upgrade.about.clone(),
                };
                Label::new(
                    &words::spaced(name),
                    &format!("upgrade for {owner}"),
                    &about,
                )
                .suiting(&upgrade.suits)
            }
            ShopItem::Weapon(name, place) => {
                let weapon = &rules.weapons[name];
                let kind = format!("gun for ◂ {} ▸", self.campaign.run.squad[place].name);
                Label::new(&words::spaced(name), &kind, &weapon.about).suiting(&weapon.suits)
            }
            ShopItem::Recruit(name) => {
                let mut specialists = rules.specialists();
                let about = specialists
                    .find(|(_, it)| it.name == name)
                    .map_or("", |(kind, _)| &kind.about);
                Label::new(call_sign(name, rules), &format!("recruit: {name}"), about)
            }
            ShopItem::Treatment => Label::new(
                "treatment",
                "for all",
                &format!("Everyone regains {TREATMENT} health."),
            ),
            ShopItem::Ammunition => Label::new(
                "ammunition",
                "for all",
                "Everyone's rounds are made up in full.",
            ),
            ShopItem::Gadget(name) => {
                let gadget = rules.ability(name);
                Label::new(&gadget.title, "gadget", &gadget.about)
            }
            ShopItem::Bribe => Label::new(
                "bribe",
                "less heat",
                "Calls off the extra guards that one failed mission brought.",
            ),
        }
    }

    fn entry(&self, ware: ShopItem) -> Entry<Choice> {
        let (run, rules) = (&self.campaign.run, self.campaign.rules());
        let price = run.price(ware, rules);
        let is_owned = match ware {
            ShopItem::Upgrade(name) => run.upgrades.contains(&name),
            ShopItem::Weapon(name, place) => run.squad[place].weapon == Some(name),
            _ => false,
        };
        let tag = match price {
            _ if is_owned => Ink::Good.of("yours"),
            0 => Ink::Title.of("free"),
            _ if price > run.loot => Ink::Dim.of(format!("{price} loot")),
            _ => Ink::Warn.of(format!("{price} loot")),
        };
        let label = self.label(ware);
        // An affordable weapon stays enabled even if this operative cannot take it, so that left and right can select
        // another operative.
        let is_open = matches!(ware, ShopItem::Weapon(..)) && price <= run.loot
            || run.clone().buy(ware, rules);
        Entry::new(label.name, label.about, Choice::Buy(ware))
            .with(KIND_COLUMN, Ink::Dim.of(label.kind))
            .with(SUITS_COLUMN, Ink::Warn.of(label.suits))
            .with(PRICE_COLUMN, tag)
            .only_if(is_open)
    }

    /// Whether the player still has to pick a free upgrade. False if the shop has no upgrades left.
    fn has_unclaimed_upgrade(&self) -> bool {
        let run = &self.campaign.run;
        let wares = run.wares(self.campaign.rules());
        run.has_a_free_pick() && wares.iter().any(|it| matches!(it, ShopItem::Upgrade(_)))
    }

    fn purse(&self) -> Line<'static> {
        let loot = Ink::Warn.of(format!("{} loot to spend. ", self.campaign.run.loot));
        if self.has_unclaimed_upgrade() {
            return loot.and(Ink::Strong.of("Take one upgrade for nothing."));
        }
        loot.and(Ink::Dim.of("What you do not spend, you keep."))
    }
}

impl Page for Shop {
    type Choice = Choice;
    const HINTS: &'static [(Act, &'static str)] = &[
        (Act::Up, "select"),
        (Act::Confirm, "choose"),
        (Act::Quit, "save and leave"),
    ];

    fn title(&self) -> String {
        let run = &self.campaign.run;
        if self.is_open {
            format!("Before mission {} of {MISSIONS}", run.mission())
        } else {
            "Debrief".into()
        }
    }

    fn entries(&self, _: &Context) -> Vec<Entry<Choice>> {
        if !self.is_open {
            return vec![Entry::new("To the shop", "", Choice::ToTheShop)];
        }
        let mut entries = Vec::new();
        for ware in self.campaign.run.wares(self.campaign.rules()) {
            entries.push(self.entry(match ware {
                ShopItem::Weapon(name, _) => ShopItem::Weapon(name, self.buyer),
                other => other,
            }));
        }
        // It is always listed, so that the number of the last entry does not change with a purchase.
        let undo = Entry::new(
            "Put it all back",
            "Undoes what you have just bought.",
            Choice::StartAgain,
        );
        entries.push(undo.only_if(self.campaign.run != self.on_arrival));
        let about = if self.has_unclaimed_upgrade() {
            "Take your free upgrade first."
        } else {
            ""
        };
        entries.push(
            Entry::new("Go on to the briefing", about, Choice::GoOn)
                .only_if(!self.has_unclaimed_upgrade()),
        );
        entries
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Next {
        let Campaign { run, content, .. } = &mut self.campaign;
        match choice {
            Choice::ToTheShop => {
                let shop = Self {
                    is_open: true,
                    ..Self::new(self.campaign.clone())
                };
                Next::replace(Paged::new(shop, cx))
            }
            Choice::Buy(ware) => {
                run.buy(ware, &content.book.rules);
                Next::Stay
            }
            Choice::StartAgain => {
                *run = self.on_arrival.clone();
                self.buyer = 0;
                Next::Stay
            }
            Choice::GoOn => {
                run.leave_the_shop();
                self.campaign.save(cx);
                Next::Replace(self.campaign.clone().screen(cx))
            }
        }
    }

    fn nudge(&mut self, _: Choice, by: i32, _: &mut Context) {
        let crew = self.campaign.run.squad.len() as i32;
        self.buyer = (self.buyer as i32 + by).rem_euclid(crew) as usize;
    }

    /// The debrief.
    fn intro(&self, _: &Context) -> Vec<Line<'static>> {
        let (run, rules) = (&self.campaign.run, self.campaign.rules());
        let Some(debrief) = run.debriefs.last() else {
            return Vec::new();
        };
        let mut rows = vec![story::chapter(debrief, run.debriefs.len())];
        rows.push(match debrief.won {
            true => Ink::Strong.of(format!("It paid {}, and earned an upgrade.", debrief.pay)),
            false => Ink::Warn.of("No pay and no upgrade, and the heat brings more guards."),
        });
        // The last briefing offers no rescue.
        if !debrief.lost.is_empty() && run.mission() < MISSIONS {
            rows.push(Ink::Text.of("The briefing will offer a rescue, and the shop a recruit."));
        }
        rows.push(Line::default());
        let cases = self.campaign.cases();
        if cases.iter().any(|case| case.bought) {
            rows.push(heading("For your next mission, the guards have bought"));
        }
        for case in cases.iter().filter(|case| case.bought) {
            let measure = &rules.countermeasures[case.measure];
            let name = capitalised(&words::spaced(case.measure));
            rows.push(
                Ink::Warn
                    .of(name)
                    .and(Ink::Dim.of(format!(", {}", words::run::reason_for(case)))),
            );
            rows.push(
                Ink::Text
                    .of(format!("{} ", measure.about))
                    .and(Ink::Good.of(&measure.answer)),
            );
        }
        rows.push(Line::default());
        rows
    }

    fn draw(&mut self, menu: &mut Menu<Choice>, canvas: &mut Canvas, area: Rect, cx: &Context) {
        if !self.is_open {
            return menu.draw_box(canvas, area, self.intro(cx));
        }
        let inside = canvas.frame(centred(area, WIDTH, HEIGHT), &menu.title);
        let crew_and_upgrades: Vec<Line> = self
            .campaign
            .crew()
            .into_iter()
            .chain(story::upgrades(&self.campaign.run))
            .flat_map(|it| it.wrapped(inside.width))
            .collect();
        let [head, purse, list, _, about] = Layout::vertical([
            Length(crew_and_upgrades.len() as u16),
            Length(1),
            Max(menu.len()),
            Fill(1),
            Length(ABOUT_ROWS),
        ])
        .areas(inside);
        canvas.lines(head, &crew_and_upgrades);
        canvas.line(purse, &self.purse());
        menu.draw_list(canvas, list);
        canvas.text(about, [menu.about().inked(Ink::Text)]);
    }

    fn save(&mut self, cx: &mut Context) {
        self.campaign.save(cx);
    }
}
