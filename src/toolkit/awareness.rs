//! The alert state machine: how a guard grows suspicious, turns hostile, searches and calms down.
//!
//! A stimulus can only raise the state, and only time lowers it. The state itself is an [`Alert`] that you keep on your
//! unit. [`Awareness`] holds what lies behind it, and each method returns the change, if there is one.
//!
//! ```
//! use hushfire::toolkit::Pos;
//! use hushfire::toolkit::awareness::{Alert, Awareness, Lapse, Thresholds};
//!
//! let thresholds = Thresholds::default();
//! let mut awareness = Awareness::default();
//! let mut alert = Alert::Calm;
//!
//! // An intruder is half hidden, so it takes two ticks to be sure of him.
//! for (now, expected) in [(1, Alert::Suspicious), (2, Alert::Hostile)] {
//!     let level = awareness.look(alert, Some(50), &thresholds).unwrap();
//!     alert = awareness.raise(alert, level, Some(Pos::new(4, 2)), now).unwrap_or(alert);
//!     assert_eq!(alert, expected);
//! }
//! assert_eq!(awareness.calm_down(alert, 3, &thresholds), None);
//! assert_eq!(awareness.calm_down(alert, 99, &thresholds), Some((Alert::Searching, Lapse::LostContact)));
//! ```

use super::Pos;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// The suspicion at which there is no doubt left.
pub const CERTAIN: i32 = 100;

/// How alert a unit is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Alert {
    /// Has noticed nothing.
    #[default]
    Calm,
    /// Noticed something, and is looking into it.
    Suspicious,
    /// Knows there is an enemy, and fights.
    Hostile,
    /// Hunts for someone it has lost.
    Searching,
    /// Back on duty, and quicker to notice for good.
    Wary,
}

impl Alert {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the unit knows that something is wrong: it is hostile or searching.
    pub fn is_roused(self) -> bool {
        matches!(self, Self::Hostile | Self::Searching)
    }

    /// Whether the unit is at its usual duty: it is calm or wary.
    pub fn is_at_ease(self) -> bool {
        matches!(self, Self::Calm | Self::Wary)
    }

    /// The order in which stimuli raise the state, from 0 to 3.
    pub fn urgency(self) -> u8 {
        match self {
            Self::Calm | Self::Wary => 0,
            Self::Suspicious => 1,
            Self::Searching => 2,
            Self::Hostile => 3,
        }
    }
}

/// How fast a unit notices things, and how long each state lasts with nothing to keep it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thresholds {
    /// The speed of noticing, in percent.
    pub vigilance: i32,
    /// A further percentage, for a unit that is searching.
    pub searching_keenness: i32,
    /// A further percentage, for a unit that has been roused before.
    pub wary_keenness: i32,
    /// The suspicion that is lost on each tick with nobody in view.
    pub suspicion_decay: i32,
    /// The ticks after which a suspicious unit gives up.
    pub suspicious_ticks: u32,
    /// The ticks after which a hostile unit starts to search.
    pub hostile_ticks: u32,
    /// The ticks after which a searching unit gives up.
    pub search_ticks: u32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            vigilance: 100,
            searching_keenness: 180,
            wary_keenness: 130,
            suspicion_decay: 8,
            suspicious_ticks: 10,
            hostile_ticks: 8,
            search_ticks: 30,
        }
    }
}

/// Why a state ended by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// The unit looked, and found nothing.
    NothingFound,
    /// The unit has not perceived its enemy for too long.
    LostContact,
    /// The unit was calm, and you have set [`Awareness::wary`].
    Warned,
}

/// What lies behind one unit's alert state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Awareness {
    /// The tick on which the state last changed.
    pub since: u32,
    /// The tick on which something last kept the state up.
    pub stimulated_at: u32,
    /// From 0 to [`CERTAIN`].
    pub suspicion: i32,
    /// The place to look into. Set it to `None` once the unit has looked there.
    pub focus: Option<Pos>,
    /// Whether the unit has ever been roused. If so, it calms down only as far as wary.
    pub wary: bool,
    /// How many of its suspicions have come to nothing.
    pub false_alarms: u32,
}

impl Awareness {
    /// Call this on every tick. `clarity` says how plainly an enemy is seen, from 1 to [`CERTAIN`], if one is. Returns
    /// the state that the sight calls for. A first glimpse is never enough, unless it is perfectly clear.
    pub fn look(
        &mut self,
        alert: Alert,
        clarity: Option<i32>,
        thresholds: &Thresholds,
    ) -> Option<Alert> {
        let Some(clarity) = clarity else {
            self.suspicion = (self.suspicion - thresholds.suspicion_decay).max(0);
            return None;
        };
        let keenness = match alert {
            Alert::Searching => thresholds.searching_keenness,
            _ if self.wary => thresholds.wary_keenness,
            _ => 100,
        };
        let gain = clarity * keenness * thresholds.vigilance / (100 * 100);
        self.suspicion = if clarity >= CERTAIN || alert == Alert::Hostile {
            CERTAIN
        } else if self.suspicion == 0 {
            gain.min(CERTAIN - 1)
        } else {
            (self.suspicion + gain).min(CERTAIN)
        };
        Some(if self.suspicion == CERTAIN {
            Alert::Hostile
        } else {
            Alert::Suspicious
        })
    }

    /// Takes a stimulus that calls for the state `level`, and returns the new state if that is a rise. A weaker
    /// stimulus still moves the focus, but does not prolong the present state.
    pub fn raise(
        &mut self,
        alert: Alert,
        level: Alert,
        at: Option<Pos>,
        now: u32,
    ) -> Option<Alert> {
        self.focus = at.or(self.focus);
        if level.urgency() >= alert.urgency() {
            self.stimulated_at = now;
        }
        if level.urgency() <= alert.urgency() {
            return None;
        }
        self.since = now;
        Some(level)
    }

    /// Call this on every tick, after the stimuli. Returns the next state down, and why, once the present one has lapsed.
    pub fn calm_down(
        &mut self,
        alert: Alert,
        now: u32,
        thresholds: &Thresholds,
    ) -> Option<(Alert, Lapse)> {
        self.wary |= alert.is_roused();
        let quiet_for = now.saturating_sub(self.stimulated_at);
        // A unit that was called from far away is given time to get there.
        let is_on_the_way = self.focus.is_some() && quiet_for < thresholds.search_ticks;
        let (next, lapse) = match alert {
            Alert::Calm if self.wary => (Alert::Wary, Lapse::Warned),
            Alert::Suspicious if quiet_for >= thresholds.suspicious_ticks => {
                self.false_alarms += 1;
                (
                    if self.wary { Alert::Wary } else { Alert::Calm },
                    Lapse::NothingFound,
                )
            }
            Alert::Hostile if quiet_for >= thresholds.hostile_ticks && !is_on_the_way => {
                (Alert::Searching, Lapse::LostContact)
            }
            Alert::Searching if quiet_for >= thresholds.search_ticks => {
                (Alert::Wary, Lapse::NothingFound)
            }
            _ => return None,
        };
        self.since = now;
        self.stimulated_at = now;
        if next.is_at_ease() {
            self.focus = None;
        }
        Some((next, lapse))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::testing::seeded;
    use proptest::prelude::*;

    #[test]
    fn one_glimpse_is_never_enough_however_keen_the_guard() {
        let keen = Thresholds {
            vigilance: 1000,
            ..Thresholds::default()
        };
        assert_eq!(
            Awareness::default().look(Alert::Calm, Some(99), &keen),
            Some(Alert::Suspicious)
        );
        assert_eq!(
            Awareness::default().look(Alert::Calm, Some(CERTAIN), &keen),
            Some(Alert::Hostile)
        );
    }

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn a_stimulus_never_lowers_the_state_and_quiet_always_ends_it(
            levels in prop::collection::vec(prop::sample::select(&[Alert::Suspicious, Alert::Searching, Alert::Hostile][..]), 1..9),
        ) {
            let (mut awareness, mut alert) = (Awareness::default(), Alert::Calm);
            for &level in &levels {
                let next = awareness.raise(alert, level, Some(Pos::default()), 0).unwrap_or(alert);
                prop_assert_eq!(next.urgency(), alert.urgency().max(level.urgency()));
                alert = next;
            }
            let was_roused = alert.is_roused();
            for now in 0..100 {
                alert = awareness.calm_down(alert, now, &Thresholds::default()).map_or(alert, |(next, _)| next);
            }
            prop_assert_eq!((alert, awareness.focus), (if was_roused { Alert::Wary } else { Alert::Calm }, None));
        }
    }
}
