//! Every mark that the map draws, apart from units. One mark means one thing, in every theme.

use crate::grid::{Facing, Pos};
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Theme, Tint};
use ratatui::text::Line;
use strum::VariantArray;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Mark {
    Wall,
    Lit,
    Cone,
    NextCone,
    Core,
    Cover,
    Door,
    OpenDoor,
    Wedged,
    Lock,
    Window,
    Vent,
    HidingPlace,
    Locker,
    Lamp,
    DarkLamp,
    Gravel,
    Switch,
    Terminal,
    PowerBox,
    Beam,
    DeadBeam,
    Objective,
    Exit,
    CoveredExit,
    Entrance,
    Arrival,
    Supplies,
    Loot,
    Smoke,
    Fire,
    Device,
    Earshot,
    Heard,
    Suspected,
    Attack,
    OwnAttack,
    Overwatch,
    Lane,
    Grenade,
    Blast,
    BlastEdge,
    Route,
    Safe,
}

/// How a mark is drawn, and what it means.
pub(super) struct Look {
    /// It is empty if the tint alone is the mark.
    rich: &'static str,
    /// For a terminal that lacks tints or Unicode.
    plain: &'static str,
    pub ink: Ink,
    pub tint: Option<Tint>,
    pub meaning: &'static str,
}

impl Mark {
    #[rustfmt::skip]
    pub fn look(self) -> Look {
        let (rich, plain, ink, tint, meaning) = match self {
            Self::Wall => ("", "##", Ink::Wall, Some(Tint::Wall), "a wall"),
            Self::Lit => ("", ". ", Ink::Faint, Some(Tint::Lit), "lit floor: you are seen from afar"),
            Self::Cone => ("", "::", Ink::Warn, Some(Tint::Cone), "floor that a guard sees"),
            Self::NextCone => ("", "` ", Ink::Warn, Some(Tint::Soon), "floor that he sees next tick"),
            Self::Core => ("", "? ", Ink::Faint, Some(Tint::Unknown), "the core, unknown until you look"),
            Self::Cover => ("▄▄", "==", Ink::Furniture, None, "low cover"),
            Self::Door => ("━━", "++", Ink::Door, None, "a door"),
            Self::OpenDoor => ("╸╺", "' ", Ink::Door, None, "an open door"),
            Self::Wedged => ("━━", "+<", Ink::Blue, None, "a wedged door"),
            Self::Lock => ("━━", "[]", Ink::Title, None, "a locked door"),
            Self::Window => ("══", "\"\"", Ink::Glass, Some(Tint::Wall), "a window"),
            Self::Vent => ("≡≡", "V ", Ink::Glass, Some(Tint::Wall), "a vent, for the scout"),
            Self::HidingPlace => ("╓╖", "H ", Ink::Dim, None, "a hiding place"),
            Self::Locker => ("╞╡", "L ", Ink::Faint, None, "the guards' ammunition locker"),
            Self::Lamp => ("☼ ", "* ", Ink::Warn, None, "a lamp"),
            Self::DarkLamp => ("○ ", "0 ", Ink::Faint, None, "a lamp that is out"),
            Self::Gravel => ("∴ ", ",,", Ink::Faint, None, "gravel, which is loud"),
            Self::Switch => ("┴ ", "S ", Ink::Title, None, "a switch that opens a lock"),
            Self::Terminal => ("▣ ", "T ", Ink::Glass, None, "a terminal: stops cameras, beams"),
            Self::PowerBox => ("↯ ", "B ", Ink::Glass, None, "a power box: cuts the power"),
            Self::Beam => ("┊┊", ";;", Ink::Bad, None, "a beam, which raises the alarm"),
            Self::DeadBeam => ("┊ ", "; ", Ink::Faint, None, "a beam that is off"),
            Self::Objective => ("$$", "$$", Ink::Title, None, "the objective"),
            Self::Exit => (">>", ">>", Ink::Good, None, "an exit"),
            Self::CoveredExit => (">!", ">!", Ink::Bad, None, "an exit that the squad will cover"),
            Self::Entrance => ("E ", "E ", Ink::Faint, None, "an entrance for a squad"),
            Self::Arrival => ("E!", "E!", Ink::Bad, None, "a squad is about to come in here"),
            Self::Supplies => ("! ", "! ", Ink::Good, None, "supplies"),
            Self::Loot => ("% ", "% ", Ink::Title, None, "loot"),
            Self::Smoke => ("░░", "&&", Ink::Dim, None, "smoke"),
            Self::Fire => ("^^", "^^", Ink::Bad, None, "fire: 1 damage a tick"),
            Self::Device => ("◆ ", "{}", Ink::Glass, None, "a gadget at work"),
            Self::Earshot => ("≈ ", "~ ", Ink::Glass, None, "how far your noise carries"),
            Self::Heard => ("≈≈", "~~", Ink::Warn, None, "something that you hear"),
            Self::Suspected => ("<>", "<>", Ink::Warn, None, "where they think you are"),
            Self::Attack => ("╌╌", "--", Ink::Bad, None, "an attack that lands this tick"),
            Self::OwnAttack => ("──", "__", Ink::Blue, None, "an attack by the blue side"),
            Self::Overwatch => ("· ", "( ", Ink::Bad, None, "a rifle covers this ground"),
            Self::Lane => ("∙∙", "%%", Ink::Bad, Some(Tint::Danger), "suppressing fire: stay still in it"),
            Self::Grenade => ("●2", "Q2", Ink::Title, Some(Tint::Blast), "a grenade, and its ticks to go"),
            Self::Blast => ("", "XX", Ink::Bad, Some(Tint::Blast), "a blast will reach here"),
            Self::BlastEdge => ("", "X ", Ink::Bad, Some(Tint::Danger), "the edge of a blast"),
            Self::Route => ("→ ", "> ", Ink::Dim, None, "where someone is going"),
            Self::Safe => ("ok", "ok", Ink::Good, Some(Tint::Path), "a step out of harm; -1 costs 1"),
        };
        Look { rich, plain, ink, tint, meaning }
    }

    pub fn glyphs(self, theme: Theme) -> &'static str {
        let look = self.look();
        if theme.is_rich() {
            look.rich
        } else {
            look.plain
        }
    }

    /// The glyphs for a door or a window in a wall that runs from north to south.
    pub fn upright(self, theme: Theme) -> &'static str {
        match self {
            Self::Door | Self::Wedged | Self::Lock if theme.is_rich() => "▐▌",
            Self::OpenDoor if theme.is_rich() => "╹╻",
            Self::Window if theme.is_rich() => "││",
            _ => self.glyphs(theme),
        }
    }

    /// The glyphs for one tile of an attack's line.
    pub fn stroke(self, from: Pos, to: Pos, theme: Theme) -> &'static str {
        match Facing::toward(from, to).unwrap_or_default() {
            Facing::North | Facing::South if self == Self::Attack && theme.is_rich() => "╎",
            Facing::North | Facing::South => "│",
            Facing::NorthEast | Facing::SouthWest => "╱",
            Facing::SouthEast | Facing::NorthWest => "╲",
            Facing::East | Facing::West => self.glyphs(theme),
        }
    }

    /// The mark as it appears on the map, for use in a line of text.
    pub fn sample(self, theme: Theme) -> Line<'static> {
        let look = self.look();
        let forms = [self.glyphs(theme), self.upright(theme)];
        let form = |text| {
            look.ink
                .of(format!("{text:2}"))
                .tinted(look.tint.unwrap_or_default())
        };
        match forms {
            [flat, upright] if flat != upright => {
                form(flat).and(Ink::Text.of(" ")).and(form(upright))
            }
            [only, _] => form(only),
        }
    }
}

pub(super) fn arrow(facing: Facing) -> char {
    match facing {
        Facing::North => '↑',
        Facing::NorthEast => '↗',
        Facing::East => '→',
        Facing::SouthEast => '↘',
        Facing::South => '↓',
        Facing::SouthWest => '↙',
        Facing::West => '←',
        Facing::NorthWest => '↖',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::theme::{Abilities, ThemeName};

    #[test]
    fn no_two_marks_look_alike_in_any_theme() {
        for &name in ThemeName::VARIANTS {
            for ascii in [false, true] {
                let theme = Theme::new(Some(name), ascii, Abilities::FULL);
                let appearance = |mark: Mark| {
                    let look = mark.look();
                    let style = theme.style(look.ink, look.tint.unwrap_or_default());
                    (mark.glyphs(theme), theme.is_rich().then_some(style))
                };
                for (index, &mark) in Mark::VARIANTS.iter().enumerate() {
                    for &other in &Mark::VARIANTS[..index] {
                        assert_ne!(appearance(mark), appearance(other), "{mark:?}, {other:?}");
                    }
                }
            }
        }
    }
}
