//! The editing commands for the selected row. An `Err` explains why a command does not apply to that row.

use super::draft::ScriptDraft;
use super::{Choice, Focus, PromptKind};
use crate::ai::script::node::Shape;
use crate::ai::script::{Decorator, Layer, Verb};
use crate::content::edits::words::{self, NewNode};
use crate::content::edits::{Item, NumberKey, Script, Value, Way};
use crate::content::print;
use crate::rules::Named;
use crate::ui::debug::probe::Probe;
use crate::ui::debug::{overlay, score_prompt};
use crate::ui::theme::Ink;
use crate::ui::widgets::{Entry, Menu, Prompt};

/// The change in a weight per keypress. It is large because weights run into the hundreds.
const WEIGHT_STEP: i32 = 10;
const ABOUT_COLUMN: u16 = 11;
const NOT_A_NODE: &str = "That is for a node of the tree. This row is one of its settings.";

type Done = Result<(), String>;

fn selected_node(draft: &ScriptDraft) -> Result<Vec<usize>, String> {
    match draft.selected() {
        Item::Node(path) => Ok(path.clone()),
        _ => Err(NOT_A_NODE.into()),
    }
}

pub(super) fn nudge(draft: &mut ScriptDraft, by: i32, probe: &mut Probe) -> Done {
    let row = draft.selected_row();
    let number = match row.value {
        Value::Number(number) => number,
        _ => 0,
    };
    let item = row.item;
    draft.change(probe, "This row has no number to change.", |script| {
        match &item {
            Item::Number(key @ NumberKey::Weight(..)) => {
                script.set_number(key, number + WEIGHT_STEP * by)?
            }
            Item::Number(key) => script.set_number(key, (number + by).max(0))?,
            Item::Part(key, operands) => script.nudge_part(key, operands, by)?,
            Item::Node(_) => return None,
        }
        Some(item)
    })
}

pub(super) fn move_node(draft: &mut ScriptDraft, way: Way, probe: &mut Probe) -> Done {
    let path = selected_node(draft)?;
    let refusal = match way {
        Way::Up | Way::Down => "It can go no further among its siblings. < moves it out, and > in.",
        Way::In => "There is no node just before it that can have others under it.",
        Way::Out => "It is at the top level already.",
    };
    draft.change(probe, refusal, |script| {
        script.move_node(&path, way).map(Item::Node)
    })
}

pub(super) fn switch(draft: &mut ScriptDraft, probe: &mut Probe) -> Done {
    let path = selected_node(draft)?;
    draft.change(probe, NOT_A_NODE, |script| {
        script.switch_node(&path)?;
        Some(Item::Node(path))
    })
}

pub(super) fn remove(draft: &mut ScriptDraft, probe: &mut Probe) -> Done {
    let item = draft.selected().clone();
    let refusal = match item {
        Item::Node(_) => "A tree needs one action at least. Switch this one off instead.",
        Item::Part(..) => "This is the whole of it. Enter types it anew.",
        Item::Number(_) => "This can be changed, but not deleted.",
    };
    draft.change(probe, refusal, |script| {
        match &item {
            Item::Node(path) => script.remove_node(path)?,
            Item::Part(key, operands) => script.remove_part(key, operands)?,
            Item::Number(key @ NumberKey::Weight(..)) => script.set_number(key, 0)?,
            Item::Number(_) => return None,
        }
        // This path matches no row, so the row that takes the removed one's place gets selected.
        Some(Item::Node(Vec::new()))
    })
}

pub(super) fn add_node(draft: &mut ScriptDraft, node: NewNode, probe: &mut Probe) -> Done {
    let path = selected_node(draft)?;
    draft.change(probe, NOT_A_NODE, |script| {
        script.add_node(&path, node)?;
        Some(Item::Node(path))
    })
}

pub(super) fn add_part(draft: &mut ScriptDraft, text: &str, probe: &mut Probe) -> Done {
    let Item::Part(key, _) = draft.selected().clone() else {
        return Ok(());
    };
    let part = probe
        .game()
        .content
        .parse_score(draft.edits().side(), text)?;
    draft.change(probe, "", |script| {
        script.add_part(&key, part)?;
        Some(Item::Part(key, vec![1]))
    })
}

pub(super) fn set_value(draft: &mut ScriptDraft, text: &str, probe: &mut Probe) -> Done {
    let item = draft.selected().clone();
    match &item {
        Item::Node(path) => draft.change(probe, NOT_A_NODE, |script| {
            script.reword(path, text).and(Some(item.clone()))
        }),
        Item::Number(key) => {
            let number = text.parse().map_err(|_| "Type a whole number.")?;
            draft.change(probe, "This cannot be less than 0.", |script| {
                script.set_number(key, number).and(Some(item.clone()))
            })
        }
        Item::Part(key, operands) => {
            let part = probe
                .game()
                .content
                .parse_score(draft.edits().side(), text)?;
            draft.change(probe, "", |script| {
                script.set_part(key, operands, part).and(Some(item.clone()))
            })
        }
    }
}

/// Opens the prompt or menu for editing the selected row.
pub(super) fn open(draft: &ScriptDraft) -> Result<Focus, String> {
    let row = draft.selected_row();
    let prompt = match (row.value, &row.item) {
        (Value::Number(number), _) => {
            Prompt::new(row.label, &number.to_string(), "A whole number.")
        }
        (Value::Part(part, _), _) => score_prompt(&row.label, &print::score(part)),
        (Value::Node(node), Item::Node(path)) => match &node.shape {
            Shape::Decorator(Decorator::When(why, _), _) => Prompt::new(
                "He does it because…",
                why,
                "These words are his reason. The condition is on the row below.",
            ),
            Shape::Leaf(Verb::TakePosition(_)) => return Ok(Focus::Choosing(weights_menu(path))),
            _ => return Err("This node has nothing to type. Add another, and delete this.".into()),
        },
        (Value::Node(_), _) => return Err(NOT_A_NODE.into()),
    };
    Ok(Focus::Typing(prompt, PromptKind::Value))
}

/// Opens the prompt or menu for adding something at the selected row.
pub(super) fn offer(draft: &ScriptDraft, probe: &Probe) -> Focus {
    match (draft.selected(), draft.script()) {
        (Item::Part(key, _), _) if key.is_a_condition() => {
            Focus::Typing(score_prompt("And also", ""), PromptKind::Part)
        }
        (Item::Part(..), _) => Focus::Typing(score_prompt("Plus", ""), PromptKind::Part),
        (
            Item::Number(
                NumberKey::Weight(path, _)
                | NumberKey::IdealRange(path)
                | NumberKey::Within(path)
                | NumberKey::KeepOff(path),
            ),
            _,
        ) => Focus::Choosing(weights_menu(path)),
        (_, Script::Tactic(_)) => Focus::Choosing(weights_menu(&[])),
        _ => Focus::Choosing(nodes_menu(probe)),
    }
}

fn weights_menu(path: &[usize]) -> Menu<Choice> {
    let mut entries = Vec::new();
    for &layer in Layer::ALL {
        let choice = Choice::Weight(NumberKey::Weight(path.into(), layer));
        entries.push(
            Entry::new(layer, "", choice).with(ABOUT_COLUMN, Ink::Dim.of(overlay::about(layer))),
        );
    }
    Menu::new("Weigh an influence map", entries)
}

fn nodes_menu(probe: &Probe) -> Menu<Choice> {
    const PLACE_COLUMN: u16 = 28;
    let mut entries = Vec::new();
    for (lua, node) in words::nodes(probe.game().rules()) {
        let place = match node {
            NewNode::Action(_) => "before this node",
            _ => "round this node",
        };
        let about = words::about(&lua).unwrap_or_default();
        entries.push(
            Entry::new(lua, about, Choice::Node(node)).with(PLACE_COLUMN, Ink::Dim.of(place)),
        );
    }
    Menu::new("Add a node: a letter jumps to it", entries)
}
