//! The decision editor's state: the edits so far, the selected row and the undo history.

use crate::ai::script::node::Shape;
use crate::ai::trace::Reason;
use crate::content::Content;
use crate::content::edits::{Edits, Item, Row, Script, Value};
use crate::game::Timeline;
use crate::game::input::Input;
use crate::protocol::Side;
use crate::toolkit::behaviour_tree::Status;
use crate::ui::debug::insight::Insight;
use crate::ui::debug::probe::Probe;
use crate::ui::widgets::History;

/// The state that undo restores.
#[derive(Clone)]
struct State {
    edits: Edits,
    /// The index in `edits.scripts` of the script that is shown.
    script: usize,
    selected: Item,
}

pub(in crate::ui::debug) struct ScriptDraft {
    /// The game as it was when the editor opened.
    untouched: Timeline,
    /// The Lua of the edits that the game already had when the editor opened.
    opening_lua: String,
    state: State,
    history: History<State>,
}

impl ScriptDraft {
    /// Starts a draft with the selected unit's running node selected, or else a role that the unit holds.
    pub(super) fn begin(probe: &mut Probe) -> Result<Self, String> {
        if !probe.can_branch() {
            return Err("The game cannot go on from this tick. Step back to edit.".into());
        }
        let insight = probe.insight();
        let side = insight.side;
        if side == Side::Civilian {
            return Err(
                "Only blue's and red's decisions can be edited. Tab picks another unit.".into(),
            );
        }
        let doctrine = &insight.present.side(side).knowledge.doctrine;
        let edits = Edits::of(&insight.present.content, side, doctrine)
            .map_err(|error| error.to_string())?;
        if edits.scripts.is_empty() {
            return Err(format!(
                "The doctrine `{doctrine}` has nothing in it to edit."
            ));
        }
        let is_acting = |script: &Script| {
            let mut reasons = insight.reasons.iter();
            reasons.any(|reason| matches!(reason, Reason::Acting(name) if *name == script.name()))
        };
        let mind = probe
            .viewing
            .subject
            .and_then(|id| insight.present.mind(id));
        let is_held = |script: &Script| matches!(script, Script::Role(role) if mind.is_some_and(|it| it.me.holds(role.name)));
        let scripts = &edits.scripts;
        let script = scripts
            .iter()
            .position(is_acting)
            .or(scripts.iter().position(is_held))
            .unwrap_or(0);
        let mut draft = Self {
            untouched: probe.viewing.timeline.clone(),
            opening_lua: edits.lua(),
            state: State {
                edits,
                script,
                selected: Item::Node(vec![0]),
            },
            history: History::default(),
        };
        draft.open_script(script, &insight);
        Ok(draft)
    }

    pub fn untouched(&self) -> &Timeline {
        &self.untouched
    }

    pub fn edits(&self) -> &Edits {
        &self.state.edits
    }

    pub fn is_changed(&self) -> bool {
        self.state.edits.lua() != self.opening_lua
    }

    pub fn script_index(&self) -> usize {
        self.state.script
    }

    pub fn script(&self) -> &Script {
        &self.state.edits.scripts[self.state.script]
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        self.script().outline(Some(&self.state.selected))
    }

    pub fn selected(&self) -> &Item {
        &self.state.selected
    }

    pub fn selected_index(&self) -> usize {
        let rows = self.rows();
        rows.iter()
            .position(|row| row.item == self.state.selected)
            .unwrap_or(0)
    }

    pub fn selected_row(&self) -> Row<'_> {
        self.rows().swap_remove(self.selected_index())
    }

    pub fn select(&mut self, item: Item) {
        self.state.selected = item;
    }

    pub fn select_row(&mut self, index: usize) {
        let mut rows = self.rows();
        self.state.selected = rows.swap_remove(index.min(rows.len() - 1)).item;
    }

    pub fn select_by(&mut self, rows: isize) {
        self.select_row(self.selected_index().saturating_add_signed(rows));
    }

    pub(in crate::ui::debug) fn open_script(&mut self, index: usize, insight: &Insight) {
        self.state.script = index;
        self.state.selected = Item::Node(Vec::new());
        let is_acting = |row: &Row| {
            matches!(row.value, Value::Node(node) if matches!(node.shape, Shape::Leaf(_))
                && insight.status(node.info.address) == Some(Status::Running))
        };
        let acting = self.rows().iter().position(is_acting);
        self.select_row(acting.unwrap_or(0));
    }

    /// Applies `change`, which returns the row to select, and previews the result in the game. If `change` returns
    /// `None`, fails with the message `refusal`. A change that the game cannot load is also rejected.
    pub(super) fn change(
        &mut self,
        probe: &mut Probe,
        refusal: &str,
        change: impl FnOnce(&mut Script) -> Option<Item>,
    ) -> Result<(), String> {
        let mut changed = self.state.clone();
        let script = &mut changed.edits.scripts[changed.script];
        changed.selected = change(script).ok_or(refusal)?;
        script.give_addresses();
        self.show(&changed.edits, probe)?;
        let index = self.selected_index();
        self.history
            .record(std::mem::replace(&mut self.state, changed));
        // If the selected row no longer exists, select the one that is now at its index.
        if !self
            .rows()
            .iter()
            .any(|row| row.item == self.state.selected)
        {
            self.select_row(index);
        }
        Ok(())
    }

    fn show(&self, edits: &Edits, probe: &mut Probe) -> Result<(), String> {
        let mut copy = self.untouched.clone();
        if edits.lua() != self.opening_lua {
            let sources = edits.sources();
            let content =
                Content::from_sources(&sources).map_err(|error| error.cause().to_string())?;
            if let Some(doubt) = content
                .diagnostics
                .first_new(&copy.game().content.diagnostics)
            {
                return Err(doubt.cause().into());
            }
            copy.give(Input::Scripts(sources));
        }
        probe.show(copy);
        Ok(())
    }

    pub(super) fn undo(&mut self, probe: &mut Probe) -> Result<(), String> {
        if !self.history.undo(&mut self.state) {
            return Err("There is nothing to undo.".into());
        }
        self.show(&self.state.edits, probe)
    }

    pub(super) fn redo(&mut self, probe: &mut Probe) -> Result<(), String> {
        if !self.history.redo(&mut self.state) {
            return Err("There is nothing to redo.".into());
        }
        self.show(&self.state.edits, probe)
    }
}
