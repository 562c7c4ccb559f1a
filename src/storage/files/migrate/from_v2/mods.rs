//! Converts the text of a mod that release 1 or 2 saved.

use crate::content::{Source, lua_tokens};
use serde_json::Value;
use std::collections::BTreeMap;
use toml_edit::{DocumentMut, Item, TableLike};

/// For each file: the keys that made an entry complete, and the entries that release 2 added. In release 2, a mod's
/// complete entry replaced one of these instead of being merged with it.
const REPLACEABLE: [(&str, &str, &str); 4] = [
    (
        "kinds.toml",
        "glyph about health spread sight night_sight",
        "scout hacker bruiser sharpshooter impostor field_medic commander hound",
    ),
    ("gadgets.toml", "title about", "tie emp gas stim"),
    (
        "statuses.toml",
        "about",
        "checks_in siren stimulant blast_suit mask torch armour heavy_rounds wired",
    ),
    (
        "upgrades.toml",
        "about",
        "second_wind inside_man getaway_van zip_ties momentum hollow_points crossfire speed_loaders \
        plate_carriers fence danger_money shredder cat_feet long_jump smoke_belt back_door overclock \
        pulse_kit iron_grip battering_ram thick_hide steady_hand dead_eye spotter core_pass raconteur \
        quick_change strong_dose gas_kit stim_kit",
    ),
];

/// In release 2, `follow()` and running or sneaking to the objective meant `do_job()` for a unit with a job. This
/// prelude restores that. It is prepended to the script's first line, so that line numbers do not change.
const JOB_FIRST: &str = "local function job_or(action) return first { \
    when('he has a job', me.on_a_job, do_job()), when('he has no job', no(me.on_a_job), action) } end \
    local function job_or_follow() return job_or(follow()) end \
    local function job_or_travel(travel) return function(place) \
    if is_objective[place] then return job_or(travel(place)) end \
    return travel(place) end end ";

pub(super) fn convert(sources: &[Source]) -> Vec<Source> {
    let converted = sources.iter().map(|source| Source {
        name: short_name(&source.name),
        text: converted_text(source).unwrap_or_else(|| source.text.clone()),
        ..source.clone()
    });
    converted.collect()
}

/// Keeps only the file name and its parent folder, because the rest of the path may contain a user's name.
fn short_name(path: &str) -> String {
    let parts: Vec<&str> = path.split(['/', '\\']).collect();
    parts[parts.len().saturating_sub(2)..].join("/")
}

/// Returns the converted text, or `None` if the file needs no change or does not parse.
fn converted_text(source: &Source) -> Option<String> {
    if source.is_lua() {
        with_jobs_first(&source.text)
    } else if source.is_named("prior.json") {
        with_tallies_before_contact(&source.text)
    } else {
        with_explicit_replacements(source)
    }
}

fn with_jobs_first(script: &str) -> Option<String> {
    let mut is_affected = false;
    // Script words are case-insensitive but Lua locals are not, so each spelling needs its own local.
    let mut stand_ins = BTreeMap::new();
    let mut objective_spellings = String::new();
    for token in lua_tokens::of(script) {
        let word = token.text.to_ascii_lowercase();
        match word.as_str() {
            "follow" => stand_ins.insert(token.text, "job_or_follow".to_string()),
            "run_to" | "sneak_to" => stand_ins.insert(token.text, format!("job_or_travel({word})")),
            _ => None,
        };
        if matches!(word.as_str(), "'objective'" | "\"objective\"") {
            objective_spellings += &format!("[{}] = true, ", token.text);
        }
        is_affected |= word == "follow" || !objective_spellings.is_empty();
    }
    let (names, values): (Vec<&str>, Vec<String>) = stand_ins.into_iter().unzip();
    (is_affected && !names.is_empty()).then(|| {
        format!(
            "local is_objective = {{ {objective_spellings}}} {JOB_FIRST}local {} = {}; {script}",
            names.join(", "),
            values.join(", ")
        )
    })
}

/// Copies each tactic's tally to its missing "before contact" entry, because older releases fell back to that tally.
fn with_tallies_before_contact(text: &str) -> Option<String> {
    const BEFORE_CONTACT: &str = " before contact";
    let mut prior: Value = serde_json::from_str(text).ok()?;
    for habit in prior.as_object_mut()?.values_mut() {
        let tallies = habit.as_object_mut()?;
        for (tactic, tally) in tallies.clone() {
            if !tactic.ends_with(BEFORE_CONTACT) {
                tallies.entry(tactic + BEFORE_CONTACT).or_insert(tally);
            }
        }
    }
    Some(prior.to_string())
}

/// Removes the `since` and `guards_laid_off` keys, and adds `replace = true` to the entries that release 2 replaced implicitly.
fn with_explicit_replacements(source: &Source) -> Option<String> {
    let mut document: DocumentMut = source.text.parse().ok()?;
    let replaceable = REPLACEABLE.iter().find(|(file, ..)| source.is_named(file));
    for (name, entry) in document.iter_mut() {
        let Some(entry) = entry.as_table_like_mut() else {
            continue;
        };
        if let Some(&(_, required, names)) = replaceable
            && names.split(' ').any(|it| name.eq_ignore_ascii_case(it))
            && required.split(' ').all(|key| has_key(entry, key))
        {
            entry.insert("replace", Item::from(true));
        }
        if source.is_named("rules.toml") {
            entry.remove("guards_laid_off");
        }
        let since = entry
            .iter()
            .find(|(key, value)| key.eq_ignore_ascii_case("since") && value.is_integer());
        if let Some(key) = since.map(|(key, _)| key.to_string()) {
            entry.remove(&key);
        }
    }
    Some(document.to_string())
}

fn has_key(table: &dyn TableLike, key: &str) -> bool {
    table
        .iter()
        .any(|(written, _)| written.eq_ignore_ascii_case(key))
}
