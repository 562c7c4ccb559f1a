//! The script vocabulary, as lists for the editor's menus. Descriptions come from `docs/vocabulary.md`.

use crate::ai::script::{
    Decorator, Expr, Fact, LAYERS, Layer, Place, Positioning, Question, Simple, Spot, TargetSide,
    Verb,
};
use crate::rules::{Named, Rules};

const PAGE: &str = include_str!("../../../docs/vocabulary.md");
const FUNCTIONS: [&str; 16] = [
    "above", "below", "at_least", "at_most", "equal", "all", "any", "no", "least", "most", "term",
    "share", "holds", "carries", "is", "it_is",
];

/// Something that can be added to a tree.
#[derive(Clone)]
pub(crate) enum NewNode {
    Action(Verb),
    Decorator(Decorator),
    Sequence,
}

/// Returns every node that can be added, each labelled with the Lua that builds it.
pub(crate) fn nodes(rules: &Rules) -> Vec<(String, NewNode)> {
    let pick = |whom| Decorator::Pick {
        whom,
        filter: Expr::Number(1),
        score: Expr::Number(0),
    };
    let round = |word: &str, decorator| (word.to_string(), NewNode::Decorator(decorator));
    let mut nodes = vec![
        round(
            "when",
            Decorator::When("it is called for".into(), Expr::Number(1)),
        ),
        round("pick_enemy", pick(TargetSide::Enemy)),
        round("pick_ally", pick(TargetSide::Ally)),
        round("cooldown", Decorator::Cooldown(5)),
        ("sequence".into(), NewNode::Sequence),
        (
            "take_position".into(),
            NewNode::Action(Verb::TakePosition(Box::new(in_cover()))),
        ),
    ];
    for &verb in Simple::ALL {
        nodes.push((format!("{verb}()"), NewNode::Action(Verb::Simple(verb))));
    }
    for &place in Place::ALL {
        let spot = Spot::Named(place);
        for (word, verb) in [
            ("go_to", Verb::GoTo(spot)),
            ("run_to", Verb::RunTo(spot)),
            ("sneak_to", Verb::SneakTo(spot)),
            ("face", Verb::Face(spot)),
        ] {
            nodes.push((format!("{word}(\"{place}\")"), NewNode::Action(verb)));
        }
    }
    for ability in rules.abilities.names() {
        nodes.push((
            format!("use(\"{ability}\")"),
            NewNode::Action(Verb::Use(ability)),
        ));
    }
    for topic in rules.callouts.0.keys() {
        nodes.push(round(
            &format!("say(\"{topic}\")"),
            Decorator::Say(topic.clone()),
        ));
    }
    nodes
}

/// The weights that a new `take_position` starts with.
fn in_cover() -> Positioning {
    let mut weights = [0; LAYERS];
    weights[Layer::Shot as usize] = 100;
    weights[Layer::Cover as usize] = 100;
    weights[Layer::Walk as usize] = -50;
    Positioning {
        weights,
        ideal_range: 5,
        within: 5,
        keep_off: 0,
        by_tactic: false,
        stay: true,
        sprint: false,
    }
}

/// Returns the functions and facts that conditions and scores can use. Function names end with `(`.
pub(crate) fn of_scores() -> Vec<String> {
    let functions = FUNCTIONS.into_iter().chain(Question::names());
    let functions = functions.map(|word| format!("{word}("));
    functions.chain(Fact::all().map(String::from)).collect()
}

/// Returns the manual's table row for a word: the words that the row covers, and their description.
pub(crate) fn about(lua: &str) -> Option<String> {
    let word = lua.split('(').next()?;
    for row in PAGE.lines().filter_map(|line| line.strip_prefix("| ")) {
        let (names, said) = row
            .trim_end_matches(" |")
            .split_once(" | ")
            .unwrap_or_default();
        let mut quoted = names.split('`').skip(1).step_by(2);
        if quoted.any(|name| name.split(['(', ' ']).next() == Some(word)) {
            return Some(format!("{names}: {said}").replace('`', ""));
        }
    }
    None
}
