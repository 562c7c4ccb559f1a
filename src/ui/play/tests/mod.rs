//! The challenges, played by keys: their recorded solutions win, and the obvious ways lose.

mod challenges;
mod hands;
mod script;
mod search;
