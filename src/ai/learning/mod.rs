//! Learning: the statistics that a side gathers during play, and the data that `train` computes offline.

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
