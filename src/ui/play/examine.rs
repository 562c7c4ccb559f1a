//! What the cursor says about a tile.

use super::Play;
use crate::game::setup::capitalised;
use crate::grid::{Pos, Tile};
use crate::protocol::{Body, Condition, Side};
use crate::ui::board::Board;
use crate::ui::text::{Joined, LineExt};
use crate::ui::theme::{Ink, Tint};
use crate::ui::words;
use ratatui::text::Line;

impl Play {
    pub(super) fn examine(&self, at: Pos, board: &mut Board) -> Vec<Line<'static>> {
        let fog = self.fog();
        let here = fog
            .world
            .bodies()
            .filter(|body| body.at == at && fog.shows(body))
            .max_by_key(|body| body.standing());
        if let Some(body) = here {
            return vec![self.examine_unit(body, board)];
        }
        let (world, cell) = (fog.world, fog.chart.cell(at));
        let (name, about) = words::tile(cell.tile());
        let name = match (cell.tile(), cell.lit()) {
            (Tile::Floor, true) => "Lit floor: a guard sees you here from 8 tiles.".into(),
            (Tile::Floor, false) => {
                "Dark floor: most guards see you here only from 3 tiles.".into()
            }
            _ => format!("{}. {about}", capitalised(name)),
        };
        let find = self
            .known_finds()
            .find(|find| find.0 == at)
            .map(|(_, find)| words::find(find));
        let remembered = self
            .journal
            .last_seen
            .values()
            .find(|(body, _)| body.at == at);
        let notes = [
            (find.is_some(), find.unwrap_or_default()),
            (
                world.mission.exits.contains(&at),
                "The exit. Bring the objective here; those within six steps leave too.",
            ),
            (
                world.mission.entrances.contains(&at),
                "Reinforcements come in here, announced.",
            ),
            (remembered.is_some(), "Someone was last seen here."),
            (
                self.journal.footsteps.contains(&at),
                "You hear footsteps here.",
            ),
            (
                self.suspected().contains(&at),
                "This is where they think you are.",
            ),
            (self.journal.watched(at), "It is in a cone now."),
            (
                !self.journal.watched(at) && self.forecast.1.iter().any(|it| it.at == at),
                "It will be in a cone next tick.",
            ),
            (self.in_blast(at), "A blast or a fire reaches here."),
            (cell.smoky(), "Smoke hides it."),
        ];
        let notes = notes
            .into_iter()
            .filter(|note| note.0)
            .map(|(_, note)| Ink::Title.of(format!("{note} ")));
        vec![notes.joined().and(Ink::Text.of(name))]
    }

    fn examine_unit(&self, body: &Body, board: &mut Board) -> Line<'static> {
        let (world, rules) = (self.game().world(), self.game().rules());
        let (unit, kind) = (world.unit(body.id), rules.kind(body.kind));
        let items: Vec<&str> = body
            .pouch
            .items()
            .map(|item| rules.gadget(item).title.as_str())
            .collect();
        let mut notes = vec![format!("{}/{} health", body.health, kind.health)];
        notes.extend((!unit.personality.is_empty()).then(|| unit.personality.to_string()));
        notes.extend((!items.is_empty()).then(|| format!("carries {}", items.join(", "))));
        notes.extend((world.mission.quarry == Some(body.id)).then(|| "YOUR TARGET".into()));
        match body.condition {
            Condition::Asleep(until) if until != u32::MAX => {
                notes.push(format!("wakes in {}", until.saturating_sub(world.tick)))
            }
            Condition::Active if body.side == Side::Red && !body.alert.is_roused() => {
                notes.push(self.show_route(body, board).into())
            }
            _ => {}
        }
        let state = if body.side == Side::Blue && body.active() {
            Ink::Text.of("ready")
        } else {
            words::state(body)
        };
        words::named(world, body.id)
            .and(Ink::Text.of(": "))
            .and(state)
            .and(Ink::Text.of(format!(", {}. ", notes.join(", "))))
            .and(Ink::Dim.of(&kind.about))
    }

    fn show_route(&self, body: &Body, board: &mut Board) -> &'static str {
        let route = &self.game().world().unit(body.id).post.route;
        if route.len() < 2 {
            return "keeps his post";
        } else if !self.journal.has_studied(body.id) {
            return "watch him longer to learn his route";
        }
        let legs = route
            .iter()
            .zip(route.iter().cycle().skip(1))
            .filter_map(|(&from, &to)| self.fog().chart.path(from, to));
        legs.flatten()
            .for_each(|at| board.shade(at, "•", Ink::Good, Tint::Path));
        "walks the dotted route"
    }
}
