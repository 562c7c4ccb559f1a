//! Detects from one tick's events whether one of an exercise's fail conditions was met.

use super::achievements::Tick;
use crate::content::map::FailCondition;
use crate::protocol::{Alert, Cause, Event, Side, Winner};
use crate::ui::words;

impl Tick<'_> {
    /// If the fail condition was met, returns a sentence that describes what happened.
    pub fn suffers(&self, mishap: FailCondition) -> Option<String> {
        if mishap == FailCondition::LeftBehind {
            return self.left_behind();
        }
        self.events
            .iter()
            .find_map(|event| self.account_of(mishap, event))
    }

    fn account_of(&self, mishap: FailCondition, event: &Event) -> Option<String> {
        let world = self.game.world();
        let unit = event.unit()?;
        let what = match (mishap, event) {
            (
                _,
                &Event::Alert {
                    to, cause, source, ..
                },
            ) if !self.is_crew(unit) && is_the_alert(mishap, to, cause) => {
                words::cause(cause, source.map(|it| words::name(world, it)))
            }
            (FailCondition::Beam, Event::Beam { .. }) => "set off a beam".into(),
            (FailCondition::Called, Event::Radio { .. }) => "got his radio call through".into(),
            (FailCondition::Hurt, &Event::Hurt { amount: 1.., .. }) if self.is_crew(unit) => {
                "was hurt".into()
            }
            (FailCondition::Down, Event::Down { .. }) if self.is_crew(unit) => "is down".into(),
            _ => return None,
        };
        Some(format!("{} {what}.", words::name(world, unit)))
    }

    fn left_behind(&self) -> Option<String> {
        if self.game.winner() != Some(Winner::Blue) {
            return None;
        }
        let (world, rules) = (self.game.world(), self.game.rules());
        let leaver = world
            .standing(Side::Blue)
            .find(|it| world.leaves_by(it, it.at))?;
        let left = world
            .fighters(rules, Side::Blue)
            .find(|it| !world.gets_out(rules, it, leaver.at))?;
        Some(format!("{} was left behind.", words::name(world, left.id)))
    }
}

fn is_the_alert(mishap: FailCondition, to: Alert, cause: Cause) -> bool {
    match mishap {
        FailCondition::Glimpsed => cause == Cause::Glimpse,
        FailCondition::Found => to == Alert::Hostile,
        FailCondition::BodyFound => matches!(cause, Cause::Body | Cause::Woke),
        _ => false,
    }
}
