//! Tests that files from earlier releases load without data loss, and that every file written can be read back.

use super::*;
use crate::content::{Layers, Map, Source, built_in_sources};
use crate::game::Setup;
use crate::game::timeline::Recording;
use crate::protocol::Side;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Write};
use std::path::PathBuf;

fn examples(extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/examples");
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().unwrap() == extension)
        .collect()
}

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("saves/examples")
        .join(name)
}

/// Returns a file's header and body.
fn unzip(path: &Path) -> (Value, Value) {
    let mut text = String::new();
    flate2::read::GzDecoder::new(File::open(path).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    let (header, body) = text.split_once('\n').unwrap();
    (header.parse().unwrap(), body.parse().unwrap())
}

fn rewrite(from: &Path, to: &Path, change: impl FnOnce(&mut Value)) {
    let (header, mut body) = unzip(from);
    change(&mut body);
    let mut packed =
        flate2::write::GzEncoder::new(File::create(to).unwrap(), flate2::Compression::fast());
    writeln!(packed, "{header}\n{body}").unwrap();
}

fn first_unsound_tick(recording: &Recording) -> Option<u32> {
    recording
        .replay(|world, record| world.checksum() == record.checksum)
        .err()
}

/// Loads the current rules plus a kind and a gadget that sort before all others, to simulate a later release. The key
/// `supplies` in `rules.toml` already covers a key added after release 1.
fn grown_rules(modded: &[Source]) -> Result<Content, Error> {
    let mut built_in = built_in_sources();
    let kind = "[acolyte]\nglyph = \"B\"\nabout = \"\"\nhealth = 9\nspread = \"cone\"\nsight = 5\nnight_sight = 2";
    let gadget =
        "[acid]\ntitle = \"acid\"\nabout = \"\"\neffects = [\"damage\"]\npower = 1\nreach = 4";
    built_in.push(Source::new("later/kinds.toml", kind));
    built_in.push(Source::new("later/gadgets.toml", gadget));
    Content::from_layers(Layers {
        built_in: &built_in,
        modded,
    })
}

#[test]
fn every_version_1_save_opens_whole_under_rules_that_have_grown() {
    let mut roles_held = 0;
    for path in examples("save") {
        let (header, written) = unzip(&path);
        if header["version"] != 1 {
            continue;
        }
        let saved = reading::read(&path, &grown_rules).unwrap();
        assert!(saved.content.book.rules.kinds.contains("acolyte".into()));
        assert_eq!(
            lost_values(&written["run"], &json!(saved.run)),
            [""; 0],
            "{path:?}"
        );
        let Some(timeline) = saved.timeline else {
            continue;
        };
        let game = timeline.game();
        let units = written["state"]["world"]["units"].as_array().unwrap();
        assert_eq!(units.len(), game.world().units.len());
        for (unit, old) in game.world().units.iter().zip(units) {
            let mut body = json!(unit.body);
            body["kind"] = old["body"]["kind"].clone();
            // Version 1 had no pinning and no bleeding.
            for (field, blank) in [
                ("pinned", json!(false)),
                ("revived", json!(false)),
                ("dies_at", json!(null)),
            ] {
                assert_eq!(body.as_object_mut().unwrap().remove(field), Some(blank));
            }
            assert_eq!(
                (&body, json!(unit.roles)),
                (&old["body"], old["roles"].clone()),
                "{path:?}"
            );
            let held = game.mind(unit.body.id).map_or(Vec::new(), |mind| {
                mind.me.roles.iter().map(|held| held.role).collect()
            });
            assert_eq!(json!(held), old["roles"]);
            roles_held += held.len();
            let goes_by_colour = unit.name.starts_with("Red") || unit.name.starts_with("Blue");
            let is_named_for_its_kind = unit
                .name
                .to_lowercase()
                .starts_with(unit.body.kind.as_str());
            assert!(
                is_named_for_its_kind || goes_by_colour || unit.body.kind == "operative",
                "{} is a {}",
                unit.name,
                unit.body.kind
            );
        }
        let mut game = game.clone();
        while game.winner().is_none() {
            game.step();
        }
    }
    assert!(roles_held > 10);
}

/// Returns the numbers, strings and booleans that occur less often in `kept` than in `written`. A migration moves and
/// renames fields, so only values are compared. Transient AI state is ignored, as are notebook names, which become
/// keys.
fn lost_values(written: &Value, kept: &Value) -> Vec<String> {
    fn count(value: &Value, by: i32, counts: &mut BTreeMap<String, i32>) {
        match value {
            Value::Null => {}
            Value::Array(items) => items.iter().for_each(|it| count(it, by, counts)),
            Value::Object(fields) => {
                for (key, field) in fields {
                    let is_work = key == "running" && field.is_object();
                    let is_entry_name = key == "name" && fields.contains_key("value");
                    if !is_work && !is_entry_name {
                        count(field, by, counts);
                    }
                }
            }
            _ => *counts.entry(value.to_string()).or_default() += by,
        }
    }
    let mut counts = BTreeMap::new();
    count(written, 1, &mut counts);
    count(kept, -1, &mut counts);
    counts.retain(|_, surplus| *surplus > 0);
    counts.into_keys().collect()
}

/// Adds the path and the JSON type of every field. Keys that are data, such as names and unit numbers, become `*`.
fn collect_schema(value: &Value, path: &str, schema: &mut BTreeSet<String>) {
    const MAPS: &str = "kinds abilities pouch statuses contacts silent looks counters timers places evidence records moves tallies *";
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "flag",
        Value::Number(_) => "number",
        Value::String(_) => "text",
        Value::Array(items) => {
            return items
                .iter()
                .for_each(|it| collect_schema(it, &format!("{path}[]"), schema));
        }
        Value::Object(fields) => {
            let is_map = MAPS
                .split(' ')
                .any(|it| path.rsplit('/').next() == Some(it))
                && !fields.contains_key("seen");
            for (key, field) in fields {
                let key = if is_map && !path.ends_with("/*") || path.ends_with("tallies/*") {
                    "*"
                } else {
                    key
                };
                collect_schema(field, &format!("{path}/{key}"), schema);
            }
            return;
        }
    };
    schema.insert(format!("{path}: {kind}\n"));
}

/// The snapshot lists the fields that the example saves have when this build writes them. If this fails, the format has
/// changed: see "Changing a format" in `docs/formats.md`.
#[test]
fn the_format_matches_its_schema_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy");
    let mut schema = BTreeSet::new();
    for path in examples("save") {
        Saved::read(&path)
            .unwrap()
            .write(&copy, Format::Save)
            .unwrap();
        let mut body = unzip(&copy).1;
        // A recording starts with a state like any other.
        if let Some(start) = body.pointer_mut("/recording/start") {
            collect_schema(&start.take(), "/state", &mut schema);
        }
        collect_schema(&body, "", &mut schema);
    }
    let schema: String = schema.into_iter().collect();
    let snapshot = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/storage/files/schema.txt");
    if std::env::var_os("HUSHFIRE_UPDATE_SCHEMA").is_some() {
        std::fs::write(&snapshot, &schema).unwrap();
    }
    let expected = std::fs::read_to_string(snapshot).unwrap();
    let (now, before): (BTreeSet<_>, BTreeSet<_>) =
        (schema.lines().collect(), expected.lines().collect());
    let changed: Vec<_> = now.symmetric_difference(&before).collect();
    assert!(
        changed.is_empty(),
        "these fields are new or gone: {changed:#?}"
    );
}

#[test]
fn every_later_save_opens_whole_under_rules_that_have_grown() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy");
    let mut opened = 0;
    for path in examples("save") {
        let (header, mut written) = unzip(&path);
        if header["version"] == 1 {
            continue;
        }
        let saved = reading::read(&path, &grown_rules).unwrap();
        saved.write(&copy, Format::Save).unwrap();
        // Ignore the legend, which depends on the rules that wrote the file.
        written.as_object_mut().unwrap().remove("legend");
        // Commands and mod sources are converted by the migration, and have their own tests.
        migrate::from_v2::commands::convert(&mut written);
        let mut kept = unzip(&copy).1;
        for body in [&mut written, &mut kept] {
            for source in body["sources"].as_array_mut().unwrap() {
                source["name"] = json!(source["name"].as_str().unwrap().rsplit('/').next());
                source["text"].take();
            }
        }
        for part in [
            "/sources",
            "/run",
            "/branches",
            "/recording",
            "/state/world",
            "/state/sides/0",
            "/state/sides/1",
            "/state",
        ] {
            if let Some(written) = written.pointer(part) {
                assert_eq!(
                    lost_values(written, kept.pointer(part).unwrap()),
                    [""; 0],
                    "{path:?} {part}"
                );
            }
        }
        if let Some(mut timeline) = saved.timeline {
            timeline.seek(u32::MAX);
            assert!(timeline.game().winner().is_some(), "{path:?}");
        }
        opened += 1;
    }
    assert!(opened >= 11);
}

#[test]
fn a_version_1_file_keeps_its_mod_and_drops_the_built_in_files() {
    assert!(
        Saved::read(&example("v1-fight.save"))
            .unwrap()
            .content
            .sources
            .iter()
            .all(|source| source.name.starts_with("extras/"))
    );
    let content = reading::read(&example("v1-modded.save"), &grown_rules)
        .unwrap()
        .content;
    let rules = &content.book.rules;
    assert!(
        content
            .sources
            .iter()
            .all(|source| !source.name.starts_with("assets/"))
    );
    assert_eq!(rules.kind("guard".into()).health, 5);
    assert_eq!(rules.ability("frag".into()).power, 4);
    assert_eq!(
        rules.kind_drawn_as('B').unwrap().name,
        "brute",
        "the mod's letter wins over a later built-in one"
    );
}

#[test]
fn every_example_verifies_and_a_changed_one_fails_at_that_tick() {
    let folder = tempfile::tempdir().unwrap();
    for path in examples("replay") {
        assert_eq!(
            first_unsound_tick(&read_recording(&path).unwrap()),
            None,
            "{path:?}"
        );
        let changed = folder.path().join("changed");
        rewrite(&path, &changed, |body| {
            let events = body["recording"]["records"][9]["events"]
                .as_array_mut()
                .unwrap();
            events.push(json!({"event": "load", "unit": 0, "rounds": 77, "spare": 0}));
        });
        assert_eq!(
            first_unsound_tick(&read_recording(&changed).unwrap()),
            Some(10),
            "{path:?}"
        );
    }
}

#[test]
fn a_migrated_file_is_the_same_once_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy");
    for path in examples("save") {
        let old = Saved::read(&path).unwrap();
        old.write(&copy, Format::Save).unwrap();
        let new = Saved::read(&copy).unwrap();
        assert_eq!(unzip(&copy).0["version"], container::VERSION);
        assert_eq!(
            (&old.run, &old.content.sources),
            (&new.run, &new.content.sources)
        );
        if let (Some(old), Some(new)) = (old.timeline, new.timeline) {
            assert!(old.game().state == new.game().state);
            assert!(old.recording().records == new.recording().records);
            assert_eq!(first_unsound_tick(&new.recording()), None);
        }
    }
}

#[test]
fn a_replay_whose_scripts_no_longer_load_still_plays_with_its_own_glyphs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("replay");
    let mut sound = Timeline::load(example("v1-modded.replay")).unwrap();
    sound.seek(u32::MAX);
    Saved::of(&sound).write(&path, Format::Replay).unwrap();
    rewrite(&path.clone(), &path, |body| {
        body["sources"] = json!([{"name": "lost.lua", "text": "no such thing"}])
    });

    let mut timeline = Timeline::load(&path).unwrap();
    timeline.seek(u32::MAX);
    assert_eq!(timeline.game().checksum(), sound.game().checksum());
    assert_eq!(timeline.game().rules().kind("brute".into()).glyph, 'B');
    assert_eq!(timeline.diverged_since(), Some(0));
}

#[test]
fn a_name_that_the_rules_lack_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (sound, changed) = (folder.path().join("sound"), folder.path().join("changed"));
    Saved::read(&example("v1-fight.save"))
        .unwrap()
        .write(&sound, Format::Save)
        .unwrap();
    for (pointer, value) in [
        ("/state/world/units/0/body/kind", json!("yeti")),
        ("/state/world/units/0/body/statuses", json!({"yeti": 3})),
        ("/state/world/devices/0/ability", json!("yeti")),
        ("/state/world/upgrades", json!(["yeti"])),
        (
            "/state/sides/1/knowledge/board/contacts/0/seen/kind",
            json!("yeti"),
        ),
        (
            "/state/pending",
            json!({"events": [], "inputs": [{"drive": {"unit": 0, "command": {"action": {"use": ["yeti", {"unit": 1}]}}}}]}),
        ),
        (
            "/state/sides/0/minds/0/me/order",
            json!({"do": {"use": ["yeti", {"x": 1, "y": 1}]}}),
        ),
        ("/state/sides/1/knowledge/doctrine", json!("yeti")),
        ("/recording/start/world/units/0/body/kind", json!("yeti")),
    ] {
        rewrite(&sound, &changed, |body| {
            // A field that has its default value is absent from the file.
            let (parent, key) = pointer.rsplit_once('/').unwrap();
            body.pointer_mut(parent).expect(pointer)[key] = value
        });
        let error = Saved::read(&changed).unwrap_err().to_string();
        assert!(error.contains("`yeti`"), "{pointer}: {error}");
    }
}

#[test]
fn past_the_limit_a_save_drops_its_past_and_a_replay_is_refused() {
    let content = Content::built_in();
    let map = Map::load("outpost", &content).unwrap();
    let mut timeline = Timeline::new(Game::new(&map, &content, &Setup::default()).unwrap());
    timeline.seek(300);
    let (folder, saved) = (tempfile::tempdir().unwrap(), Saved::of(&timeline));
    let path = folder.path().join("game");

    for format in [Format::Replay, Format::Save] {
        saved.write(&path, format).unwrap();
        let (_, whole) = unzip(&path);
        let written = saved.write_within(&path, format, whole.to_string().len() as u64 - 1);
        let read = Timeline::load(&path).unwrap();
        if format == Format::Replay {
            assert!(
                written
                    .unwrap_err()
                    .to_string()
                    .contains("could not be read back")
            );
            assert_eq!(
                read.end(),
                timeline.end(),
                "the file that was there is untouched"
            );
        } else {
            assert_eq!((written, read.start()), (Ok(()), timeline.end()));
            assert!(read.game().side(Side::Red) == timeline.game().side(Side::Red));
        }
    }
}

#[test]
fn an_event_far_off_the_map_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let changed = folder.path().join("changed");
    for event in ["overwatch", "throw", "reinforcements"] {
        rewrite(&example("v1-fight.replay"), &changed, |body| {
            let events = body["recording"]["records"][2]["events"]
                .as_array_mut()
                .unwrap();
            events.push(json!({"event": event, "unit": 0, "x": i32::MAX, "y": 0, "item": "frag", "count": 1, "due": 9}));
        });
        assert!(
            Saved::read(&changed)
                .unwrap_err()
                .to_string()
                .contains("the file is damaged")
        );
    }
}

/// The content of a save that release 2 wrote with these files as its mod.
fn saved_by_release_2(files: &[(&str, &str)]) -> Content {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.save");
    let sources: Vec<Value> = files
        .iter()
        .map(|(name, text)| json!({"name": name, "text": text}))
        .collect();
    rewrite(&example("v2-mission.save"), &path, |body| {
        body["sources"] = sources.into()
    });
    Saved::read(&path).unwrap().content
}

#[test]
fn a_saved_mod_means_what_it_meant_in_release_2() {
    let content = saved_by_release_2(&[
        (
            "/home/someone/m/upgrades.toml",
            "[hollow_points]\nabout = 'Mine.'\n[fence]\nSince = 2\nsuits = []",
        ),
        ("m/kinds.toml", "guard.health = 9"),
        ("m/old/kinds.toml", "guard.health = 2"),
        (
            "m/a.lua",
            "role 'x' { tree = hide() } role 'x' { needs = me.exposed or me.hostile, quota = 0, Quota = 0, tree = watch() }",
        ),
        (
            "m/prior.json",
            r#"{"unknown": {"push": {"successes": 9, "failures": 1}}}"#,
        ),
    ]);
    let rules = &content.book.rules;
    assert!(
        content
            .sources
            .iter()
            .any(|it| it.name == "m/upgrades.toml")
    );
    assert_eq!(rules.upgrades["hollow_points".into()].stats().count(), 0);
    assert_eq!(rules.upgrades["fence".into()].stats().count(), 1);
    assert_eq!(rules.kind("guard".into()).health, 2);
    let role = content
        .book
        .playbook
        .roles
        .iter()
        .find(|it| it.name == "x")
        .unwrap();
    assert_eq!(crate::content::print::score(&role.needs), "me.exposed");
    assert_eq!(
        json!(content.book.learned.prior)["unknown"]["push before contact"]["successes"],
        9
    );
}

#[test]
fn a_saved_script_that_relied_on_following_to_do_a_job_still_does_it() {
    let script = "local FOLLOW = ({ Objective = 3 })['Objective'] + 1 routine 'obey' { Follow() } routine 'infiltrate' { sneak_to 'Objective', sneak_to 'supplies' }";
    let content = saved_by_release_2(&[("m/a.lua", script)]);
    for name in ["obey", "infiltrate"] {
        let routine = content
            .book
            .playbook
            .routines
            .iter()
            .find(|it| it.name == name)
            .unwrap();
        assert_eq!(
            crate::content::print::routine(routine)
                .matches("do_job()")
                .count(),
            1,
            "{name}"
        );
    }
}

#[test]
fn the_orders_and_actions_of_version_2_are_converted() {
    use crate::protocol::{Action, Order, Target, Task, UnitId};
    let (at, guard) = (crate::grid::Pos::new(1, 2), UnitId(4));
    let mut old = json!([
        [{"order": {"go_to": at}}, {"order": {"stalk": 4}}, {"order": {"take": 4}}],
        [{"action": {"throw": ["frag", at]}}, {"action": {"heal": 4}}],
    ]);
    migrate::from_v2::commands::convert(&mut old);
    let orders = [
        Order::Do(Task::Go(at)),
        Order::OnTheMark(Task::Takedown(guard)),
        Order::Do(Task::Takedown(guard)),
    ];
    let actions = [
        Action::Use("frag".into(), Target::Tile(at)),
        Action::Use("medkit".into(), Target::Unit(guard)),
    ];
    assert_eq!(
        old,
        json!([
            orders.map(|it| json!({"order": it})),
            actions.map(|it| json!({"action": it}))
        ])
    );
}

#[test]
fn a_status_may_have_any_name_and_a_state_that_could_not_be_read_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    let content =
        Content::from_sources(&[Source::new("statuses.toml", "x.about = ''\ny.about = ''")])
            .unwrap();
    let mut game = Game::new(
        &Map::load("yard", &content).unwrap(),
        &content,
        &Setup::default(),
    )
    .unwrap();
    for status in ["x", "y"] {
        let (unit, until) = (
            crate::protocol::UnitId(0),
            Some(crate::rules::Rules::FOREVER),
        );
        game.state.world.apply(&crate::protocol::Event::Status {
            unit,
            status: status.into(),
            until,
        });
    }
    game.save(&path).unwrap();
    let checksum = game.checksum();
    game.state.world.units[0].body.health = -1;
    assert!(
        game.save(&path)
            .unwrap_err()
            .to_string()
            .contains("could not be read back")
    );
    assert_eq!(Game::load(&path).unwrap().checksum(), checksum);
}
