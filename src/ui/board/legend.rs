//! What the map's marks mean, for the help screen.

use super::glyphs::{LANE, NEXT_CONE, NOISE};
use crate::rules::Rules;
use crate::ui::names::job_ink;
use crate::ui::text::LineExt;
use crate::ui::text::heading;
use crate::ui::theme::{Ink, Tint};
use ratatui::text::Line;

const MEANING_COLUMN: u16 = 7;

const SNEAKING: &[(&str, Ink, &str)] = &[
    ("@F", Ink::Blue, "an operative, by initial"),
    (
        "g→",
        Ink::Red,
        "a guard, and the way he faces; ? above him is suspicious or searching",
    ),
    (
        ": ;",
        Ink::Wood,
        "floor that a guard sees, at ease or on the alert",
    ),
    (NEXT_CONE, Ink::Wood, "floor that he will see next tick"),
    (
        "·",
        Ink::Floor,
        "lit floor, seen from 8 tiles; any other is dark, and seen from 3",
    ),
    (NOISE, Ink::Glass, "how far a noise carries"),
    ("\"\"", Ink::Search, "footsteps that you hear"),
    ("<>", Ink::Warn, "where they think you are"),
    (
        "g→ g_",
        Ink::Dim,
        "in grey: where someone was last seen, standing or down",
    ),
    ("++ /", Ink::Wood, "a door, shut and open"),
    ("==", Ink::Wood, "low cover"),
    ("││", Ink::Glass, "a window"),
    (
        "[] {}",
        Ink::Search,
        "a lock for a card, whose holder is marked k; one for a switch",
    ),
    (
        "Sw",
        Ink::Search,
        "a switch: its lock is open while someone holds it",
    ),
    (
        "Tm Pw",
        Ink::Glass,
        "a terminal; a power box. Each stills the cameras and beams",
    ),
    ("!! ..", Ink::Bad, "a beam, on and off"),
    ("H ≡≡", Ink::Good, "a hiding place; a vent, for the scout"),
    (
        "∴ ?",
        Ink::Floor,
        "gravel, which is loud; the core, unknown until you look",
    ),
    ("☼ L", Ink::Warn, "a lamp; an ammunition locker"),
    (
        "$$ >>",
        Ink::Title,
        "the objective; an exit, or >! if the squad will cover it",
    ),
    (
        "! % E",
        Ink::Good,
        "supplies; loot; an entrance for a squad",
    ),
    (
        "6+6 »",
        Ink::Glass,
        "in the panel: rounds loaded and spare; a » for each sprint or duck left",
    ),
];

const JOBS: &[(char, &str)] = &[
    ('S', "a marksman: with a slot he suppresses, and pins you"),
    (
        'G',
        "a grenadier, who needs no slot: a wound spoils his throw",
    ),
    (
        'F',
        "a flanker, going round for your side, where a shot does more",
    ),
    (
        '+',
        "a healer, who gets the fallen up unless you hurt him first",
    ),
    ('L', "a lookout, watching a way out"),
    (
        'g',
        "a fighter, under his kind's letter: he closes in, and rushes the pinned",
    ),
];

const FIGHTING: &[(&str, Ink, &str)] = &[
    ("x5 *5", Ink::Red, "down and bleeding; stunned"),
    (
        "──",
        Ink::Bad,
        "an aim: it lands this tick, unless you step out of line",
    ),
    (
        "→→",
        Ink::Bad,
        "a rush: it lands this tick, unless you hurt him",
    ),
    (
        LANE,
        Ink::Title,
        "suppressing fire: 3 if you move or shoot in it; 1 a tick with no cover",
    ),
    (
        "•2",
        Ink::Strong,
        "a grenade, and the ticks until it goes off",
    ),
    (
        "×× ×",
        Ink::Warn,
        "what it will reach: 3 from a frag, and 1 at the fringe",
    ),
    ("^^", Ink::Bad, "burning ground: 1 a tick"),
    (
        "• ()",
        Ink::Bad,
        "a rifle trained on a corner: whoever shows there is aimed at",
    ),
    (
        "→ ◇",
        Ink::Search,
        "a flanker's or a healer's route, and where he will stand",
    ),
    (
        "ok -1",
        Ink::Good,
        "a step or sprint that leaves you unhurt, or costs only so much",
    ),
    ("→ ──", Ink::Blue, "your side's planned steps and shots"),
    (
        "■××□",
        Ink::Good,
        "in the panel: health, with × for what this tick will cost",
    ),
];

/// Describes the job that a badge letter stands for, as a phrase that completes "he is ...".
pub(in crate::ui) fn job_of(letter: char) -> Option<&'static str> {
    let &(_, about) = JOBS.iter().find(|&&(badge, _)| badge == letter)?;
    Some(about)
}

fn row(mark: Line<'static>, meaning: Line<'static>) -> Line<'static> {
    mark.padded(MEANING_COLUMN).and(meaning)
}

fn rows_of(marks: &[(&str, Ink, &str)]) -> impl Iterator<Item = Line<'static>> {
    marks
        .iter()
        .map(|&(glyphs, ink, about)| row(ink.of(glyphs), Ink::Text.of(about)))
}

pub(in crate::ui) fn legend(rules: &Rules) -> Vec<Line<'static>> {
    let mut rows = vec![Line::default(), heading("The map")];
    rows.extend(rows_of(SNEAKING));
    rows.extend([
        Line::default(),
        heading("In a fight, each guard wears his job and his number"),
    ]);
    rows.push(row(
        Ink::Strong.of("A5").tinted(Tint::RedSlot),
        Ink::Text.of("a filled badge, of any letter, has an attacker slot. No other may shoot"),
    ));
    for &(letter, about) in JOBS {
        rows.push(row(
            job_ink(letter).of(format!("{letter}5")),
            Ink::Text.of(about),
        ));
    }
    rows.extend(rows_of(FIGHTING));
    rows.extend([Line::default(), heading("Above a guard's head")]);
    for name in rules.statuses.names() {
        let status = &rules.statuses[name];
        if let Some(mark) = status.mark {
            let name = Ink::Strong.of(format!("{}. ", crate::ui::words::spaced(name)));
            rows.push(row(
                Ink::Search.of(mark),
                name.and(Ink::Text.of(&status.about)),
            ));
        }
    }
    rows.extend([Line::default(), heading("Who is who")]);
    for kind in rules.kinds.iter() {
        let name = kind.specialty.as_ref().map_or(kind.name, |it| it.name);
        let name = Ink::Strong.of(format!("{name}. "));
        rows.push(row(
            Ink::Red.of(kind.glyph),
            name.and(Ink::Text.of(&kind.about)),
        ));
    }
    rows
}
