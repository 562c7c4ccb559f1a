//! Seeded fuzzing of the parsers. Set `FUZZ_CASES` for a longer run.

use crate::content::map::draft::Draft;
use crate::content::map::moving_ai;
use crate::content::{Content, Error, Map, Source, built_in_sources};
use crate::game::{Game, Setup};
use crate::grid::Pos;
use crate::protocol::Side;
use crate::rules::Random;

const SPLINTERS: [&str; 24] = [
    "\n",
    "\t",
    " ",
    "'''",
    "\"",
    "[",
    "]",
    "{",
    "}",
    "=",
    "-1",
    "0",
    "1",
    "99999",
    "4294967296",
    "＃",
    "é",
    "\u{feff}",
    "\u{1b}",
    "@",
    "g",
    "$",
    "[[unit]]",
    "nil",
];

fn mutated(text: &str, random: &mut Random) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.between(1, 3) {
        let start = random.index(bytes.len() + 1);
        let digit = (start..bytes.len())
            .find(|&at| bytes[at].is_ascii_digit())
            .filter(|_| random.percent(50));
        let (range, new) = match (digit, random.between(0, 9)) {
            (Some(at), _) => (
                at..at + 1,
                SPLINTERS[random.between(10, 14) as usize]
                    .as_bytes()
                    .to_vec(),
            ),
            (_, 0) => (start..bytes.len(), Vec::new()),
            (_, 1) => (start..start, vec![random.next() as u8]),
            _ => (
                start..bytes.len().min(start + random.index(4)),
                SPLINTERS[random.index(SPLINTERS.len())].as_bytes().to_vec(),
            ),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// Calls `read` on corrupted copies of the samples, and checks that some were accepted and some rejected.
pub(crate) fn fuzz(
    samples: &[Source],
    cases_in_a_hundred: u64,
    read: impl Fn(&Source) -> Result<(), Error>,
) {
    let cases = std::env::var("FUZZ_CASES").map_or(1500, |cases| cases.parse().unwrap())
        * cases_in_a_hundred
        / 100;
    let mut taken = 0;
    for case in 0..cases {
        let random = &mut Random::stream(case, "fuzz", 0);
        let sample = random.pick(samples).unwrap();
        match Source::decode(sample.name.clone(), &mutated(&sample.text, random))
            .and_then(|source| read(&source))
        {
            Ok(()) => taken += 1,
            Err(error) => assert!(!error.to_string().contains(char::is_control), "case {case}"),
        }
    }
    assert!(0 < taken && taken < cases);
}

fn play(map: &Map, content: &Content, ticks: u32) {
    Game::new(map, content, &Setup::default())
        .into_iter()
        .for_each(|mut game| (0..ticks).for_each(|_| drop(game.step())));
}

#[test]
fn a_damaged_map_is_refused_or_plays() {
    let content = Content::built_in();
    let mut samples: Vec<Source> = ["tutorial", "outpost", "yard", "depot", "bait-the-healer"]
        .map(|name| Map::source(name.as_ref()).unwrap())
        .into();
    samples.extend([
        Source::new("bare", "#####\n#@.g#\n#>+$#\n"),
        Source::new("a.map", "type octile\nheight 2\nwidth 3\nmap\n..@\n.T.\n"),
    ]);
    fuzz(&samples, 100, |source| {
        let (map, layout) = Map::read(source, &content)?;
        map.lint(&layout, &content.book.rules);
        play(&map, &content, 5);
        Ok(())
    });
}

#[test]
fn a_damaged_scenario_file_is_refused_or_answered() {
    let grid = Map::load("yard", &Content::built_in()).unwrap().grid;
    fuzz(
        &[Source::new(
            "a.scen",
            "version 1\n0\tyard\t34\t16\t1\t1\t20\t14\t9.5\n",
        )],
        100,
        |source| {
            moving_ai::read_queries(source, &grid).map(|queries| {
                queries
                    .into_iter()
                    .for_each(|(from, to)| drop(grid.path(from, to)))
            })
        },
    );
}

#[test]
fn a_damaged_rule_file_or_script_is_refused_or_plays() {
    fuzz(&built_in_sources(), 15, |source| {
        let content = Content::from_sources(std::slice::from_ref(source))?;
        ["yard", "outpost"]
            .into_iter()
            .flat_map(|name| Map::load(name, &content))
            .for_each(|map| play(&map, &content, 30));
        Ok(())
    });
}

#[test]
fn a_damaged_map_that_the_editor_opens_can_be_painted_and_opened_again() {
    let content = Content::built_in();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.toml");
    let samples = ["depot", "yard"].map(|name| Map::source(name.as_ref()).unwrap());
    fuzz(&samples, 30, |source| {
        std::fs::write(&path, &source.text).unwrap();
        let mut draft = Draft::open(Some(&path), &content)?;
        let corner = Pos::new(0, 0);
        draft.paint(corner, '=', false);
        std::fs::write(&path, draft.text()).unwrap();
        assert_eq!(
            Draft::open(Some(&path), &content).unwrap().glyph(corner),
            '='
        );
        Ok(())
    });
}

#[test]
fn a_mistyped_score_is_refused_or_read() {
    let content = Content::built_in();
    let typed = "all(above(me.health, 2), holds(\"healer\")) * 40 - term(\"far\", it.walk / 3)";
    fuzz(&[Source::new("typed", typed)], 10, |source| {
        let score = content.parse_score(Side::Red, &source.text);
        score
            .map(drop)
            .map_err(|cause| Error::in_file("typed", cause))
    });
}
