//! The unit layer: glyphs or badges, alert marks and speech.

use super::{Board, FogOfWar, glyphs};
use crate::grid::Pos;
use crate::protocol::{Alert, Body, Condition, Mode, Side};
use crate::ui::names::Badge;
use crate::ui::theme::Ink;
use crate::world::KEYCARD;

impl Board {
    pub fn unit(&mut self, fog: &FogOfWar, body: &Body, faded: bool) {
        let is_covered = self.square(body.at).is_some_and(|it| !it.bare);
        let matters = body.standing() || body.dies_at.is_some() || body.side == Side::Blue;
        if is_covered && !matters {
            return;
        }
        let badge = fog.names().badge(body);
        match badge.filter(|_| !faded && body.condition != Condition::Dead) {
            Some(badge) => self.badge(fog, body, badge),
            None => {
                let (glyphs, ink) = glyphs::unit(fog.world, fog.rules, body);
                self.put(body.at, &glyphs, if faded { Ink::Dim } else { ink });
            }
        }
        if matters
            && !faded
            && let Some(square) = self.square(body.at)
        {
            square.vital = true;
            square.has_a_unit = true;
        }
    }

    /// Draws a unit's badge. A two-digit number fills the tile, so the letter is drawn in the tile to the left. If a
    /// unit occupies that tile, the first digit is dropped to make room for the letter. Three-digit numbers are
    /// omitted.
    fn badge(&mut self, fog: &FogOfWar, body: &Body, badge: Badge) {
        let is_crowded = || fog.body_at(body.at - Pos::new(1, 0)).is_some();
        let text = match badge.number {
            0..10 => badge.text(),
            10..100 if is_crowded() => format!("{}{}", badge.letter, badge.number % 10),
            10..100 if self.camera.columns() == 2 => {
                self.overhangs.push((body.at - Pos::new(1, 0), badge));
                self.protect(body.at - Pos::new(1, 0));
                badge.number.to_string()
            }
            _ => String::from_iter([badge.letter, glyphs::arrow(body.facing)]),
        };
        self.put(body.at, &text, badge.ink);
        if let Some(tint) = badge.tint {
            self.tint(body.at, tint);
        }
    }

    /// Draws every visible unit, with alert marks and speech.
    pub fn units(&mut self, fog: &FogOfWar) {
        let camera = self.camera;
        let in_view = |body: &&Body| camera.shows(body.at, 0) && fog.shows(body);
        let mut shown: Vec<&Body> = fog.world.bodies().filter(in_view).collect();
        shown.sort_by_cached_key(|body| body.standing());
        if fog.world.mode == Mode::Mission {
            for body in shown
                .iter()
                .filter(|it| it.active() && it.side != Side::Blue)
            {
                self.sign(fog, body);
            }
        }
        for body in shown {
            self.unit(fog, body, false);
            // Speech stays on screen for one extra tick, unless the speaker is hostile.
            let lingers = if body.alert == Alert::Hostile { 0 } else { 1 };
            if let Some((said, tick)) = &fog.world.unit(body.id).saying
                && body.active()
                && tick + lingers >= fog.world.tick
            {
                self.labels.push((body.at, Ink::Text.of(said)));
            }
        }
    }

    /// Draws the mark above the head of a unit that is not on the blue side. A hostile guard who has a badge gets no
    /// `!`, because the badge already shows that he is hostile.
    fn sign(&mut self, fog: &FogOfWar, body: &Body) {
        let is_the_target = fog.world.mission.quarry == Some(body.id);
        let (sign, ink) = match body.alert {
            _ if is_the_target => ("$", Ink::Title),
            Alert::Suspicious | Alert::Searching => ("?", Ink::alert(body.alert)),
            Alert::Hostile if fog.names().badge(body).is_none() => ("!", Ink::alert(body.alert)),
            _ if fog.world.profile(fog.rules, body).is_blind() => ("z", Ink::alert(body.alert)),
            _ if body.statuses.has(KEYCARD.into()) => ("k", Ink::Search),
            // In a fight, gear is shown only in the side panel, to keep the map clear for attacks.
            Alert::Hostile => return,
            Alert::Calm | Alert::Wary => return self.gear(fog, body),
        };
        self.put(body.at - Pos::new(0, 1), sign, ink);
        self.protect(body.at - Pos::new(0, 1));
    }

    /// Draws up to two equipment marks above a unit, provided that the tile there is bare.
    fn gear(&mut self, fog: &FogOfWar, body: &Body) {
        let above = body.at - Pos::new(0, 1);
        let marks = body
            .statuses
            .names()
            .filter_map(|it| fog.rules.statuses[it].mark);
        let marks: String = marks.take(2).collect();
        if !marks.is_empty() && self.square(above).is_some_and(|it| it.bare) {
            self.put(above, &marks, Ink::Search);
        }
    }
}
