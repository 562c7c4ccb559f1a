//! Answers a script's questions from what the unit and its side know.

mod own;

mod target;

mod questions;

mod reader;

pub(crate) use reader::FactReader;
