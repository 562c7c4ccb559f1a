//! What a side counts as it plays, and what `train` works out beforehand.

pub(crate) mod neuron;

pub(crate) mod habits;

pub(crate) mod countermeasures;
pub(crate) mod experience;

pub(crate) mod network;

/// What `train` produces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Learned {
    /// Counts from many arena games.
    pub prior: experience::Tallies,
    pub network: network::Network,
}
