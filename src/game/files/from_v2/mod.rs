//! The changes from version 2 to version 3. Version 1 files pass through them too.

pub(super) mod commands;
mod mods;

use super::container::Opened;
use super::v2;
use crate::game::input::Input;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::sync::Arc;

/// A file's body, with its orders and actions in today's form.
pub(super) fn read<T: DeserializeOwned>(opened: Opened) -> Result<T, String> {
    let mut body: Value = opened.body()?;
    commands::convert(&mut body);
    serde_json::from_value(body).map_err(|error| error.to_string())
}

/// Rewrites every copy of the mod that a file holds, so that it means today what it meant when it was saved.
pub(super) fn convert_mods(mut file: v2::File) -> v2::File {
    file.sources = mods::convert(&file.sources).into();
    let convert_inputs = |inputs: &mut Vec<Input>| {
        for input in inputs {
            if let Input::Scripts(scripts) = input {
                *scripts = mods::convert(scripts);
            }
        }
    };
    if let Some(state) = &mut file.state {
        convert_inputs(&mut state.pending.inputs);
    }
    if let Some(recording) = &mut file.recording {
        recording.sources = recording.sources.take().map(|it| mods::convert(&it).into());
        convert_inputs(&mut recording.start.pending.inputs);
        for record in &mut recording.records {
            convert_inputs(&mut Arc::make_mut(record).turn.inputs);
        }
    }
    for branch in file.branches.iter_mut().flat_map(|it| &mut it.list) {
        convert_inputs(&mut branch.unplayed);
        for record in &mut branch.records {
            convert_inputs(&mut Arc::make_mut(record).turn.inputs);
        }
    }
    file
}
