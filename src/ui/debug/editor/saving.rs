//! Writes the edits to a mod folder. It only ever overwrites a file that this editor has just written and that has not
//! been modified since.

use crate::content::edits::Edits;
use crate::content::{Error, mod_folder};
use crate::game::Game;
use crate::platform::HAS_A_COMMAND_LINE;
use crate::protocol::{Mode, Side};
use crate::storage::disk::write_atomically;
use crate::ui::context::Context;
use crate::ui::widgets::Prompt;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The default folders for blue and red. A mod does not record which side it is for, so they must differ.
const USUAL_FOLDERS: [&str; 2] = ["my-mod", "my-red-mod"];
/// File numbers have two digits, so that the files sort in numerical order.
const MAX_FILES: u32 = 99;

/// A saved edits file, and the text that was written to it.
#[derive(Clone)]
pub(in crate::ui::debug) struct ModFile {
    path: PathBuf,
    side: Side,
    text: String,
}

pub(in crate::ui::debug) type LastSave = Option<ModFile>;

pub(super) fn prompt(last: &LastSave, side: Side, cx: &Context) -> Prompt {
    let last_folder = last
        .as_ref()
        .filter(|it| it.side == side)
        .and_then(|it| it.path.parent());
    let folder = last_folder
        .or(cx.mods.sides[side as usize].as_deref())
        .unwrap_or(Path::new(USUAL_FOLDERS[side as usize]));
    let help = "The folder is made if need be. The edits get a file of their own there, and no other is changed.";
    Prompt::new(
        "Save as Lua, in the mod folder",
        &folder.display().to_string(),
        help,
    )
}

impl ModFile {
    pub(super) fn save(
        edits: &Edits,
        folder: &Path,
        last: &mut LastSave,
        game: &Game,
        cx: &mut Context,
    ) -> Result<(), String> {
        if folder.as_os_str().is_empty() {
            return Err("Type the name of a folder.".into());
        }
        let side = edits.side();
        let path = match last
            .as_ref()
            .filter(|it| it.side == side && it.is_ours_in(folder) && !it.is_loaded_by(game))
        {
            Some(ours) => ours.path.clone(),
            None => unused_name(folder).ok_or("This folder has 99 files of edits already.")?,
        };
        let text = edits.lua();
        write(&path, &text).map_err(|error| error.to_string())?;
        cx.notice = Some(format!(
            "Saved as {}. {}",
            path.display(),
            how_to_use(folder, side, game, cx)
        ));
        *last = Some(Self { path, side, text });
        Ok(())
    }

    /// Whether the game has loaded this file. If so, the current edits contain only the later changes, and must not
    /// overwrite it.
    fn is_loaded_by(&self, game: &Game) -> bool {
        let mut paths = game.content.sources.iter().flat_map(|it| &it.path);
        paths.any(|path| same_file::is_same_file(path, &self.path).unwrap_or(false))
    }

    fn is_ours_in(&self, folder: &Path) -> bool {
        self.path.parent() == Some(folder)
            && std::fs::read(&self.path).is_ok_and(|now| now == self.text.as_bytes())
    }
}

/// Returns an unused file name that sorts after the folder's existing edits files, so that it loads after them.
fn unused_name(folder: &Path) -> Option<PathBuf> {
    let named = |number: u32| folder.join(format!("zz_edits_{number:02}.lua"));
    let last = (1..=MAX_FILES).rfind(|&number| named(number).symlink_metadata().is_ok());
    let next = last.unwrap_or(0) + 1;
    (next <= MAX_FILES).then(|| named(next))
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    write_atomically(path, |file| file.write_all(text.as_bytes()))
}

fn how_to_use(folder: &Path, side: Side, game: &Game, cx: &Context) -> String {
    let others = match mod_folder::read(folder) {
        Ok(found) if found.sources.len() > 1 => ", with the folder's other files",
        Ok(_) => "",
        Err(error) => return format!("But the folder will not load as a mod: {error}"),
    };
    if !HAS_A_COMMAND_LINE {
        return format!(
            "To use it{others}, open Files and choose \"For {}\".",
            side.name()
        );
    }
    let [blue, red] = Side::FIGHTING.map(|side| &game.side(side).knowledge.doctrine);
    let mut command = String::from("hushfire arena");
    if game.world().mode == Mode::Skirmish {
        command += " --mode skirmish --swap";
    }
    command += &format!(" --blue {blue} --red {red} --compare {}", folder.display());
    if side == Side::Red {
        command += " --on-red";
    }
    if let Some(shared) = &cx.mods.shared {
        command += &format!(" --mod {}", shared.display());
    }
    format!("To measure it{others}: {command}")
}
