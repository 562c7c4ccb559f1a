//! Files as people really save them.

use crate::{Folder, assert_says};

const GRID: &str = "########\n#@,,#..$#\n#>,,+.g.#\n########\n";
const TOML: &str = "name = \"仓库 Café\"\nmode = \"mission\"\ngrid = '''\n#########\n#@,,#..$#\n#>,,+.g.#\n#########\n'''\n\n[[unit]]\nat = [6, 2]\nfacing = \"west\"\n";
const RULES: &str = "[noise]\ngunshot = 5\n\n[time_limit]\nskirmish = 1\n";
const LUA: &str = "-- 守卫\nroutine \"duck\" {\n  when(\"café\", me.aimed_at, watch()),\n}\n";

fn variations(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let lines =
        |change: fn(&str) -> String| text.lines().map(change).collect::<String>().into_bytes();
    let wide = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    vec![
        ("BOM", format!("\u{feff}{text}").into()),
        ("CRLF", lines(|line| format!("{line}\r\n"))),
        ("CR", lines(|line| format!("{line}\r"))),
        ("UTF-16LE", wide("\u{feff}", u16::to_le_bytes)),
        ("UTF-16BE", wide("\u{feff}", u16::to_be_bytes)),
        ("trailing spaces", lines(|line| format!("{line}  \n"))),
        ("indented", lines(|line| format!("    {line}\n"))),
        ("blank lines", lines(|line| format!("\n{line}\n"))),
        ("no final newline", text.trim_end().into()),
        (
            "letter case",
            text.replace("mission", "Mission")
                .replace("facing = \"west", "Facing = \"WEST")
                .replace("gunshot", "GunShot")
                .replace("aimed_at", "Aimed_At")
                .into(),
        ),
    ]
}

#[test]
fn ordinary_variations_of_a_map_rules_or_script_give_the_same_game() {
    let unmodded = Folder::new().ok("sim yard --json");
    for (name, text, line) in [
        ("地图/café.txt", GRID, "sim 地图/café.txt --json"),
        ("map.toml", TOML, "sim map.toml --json"),
        ("模组/rules.toml", RULES, "sim yard --mod 模组 --json"),
        ("mod/Role.LUA", LUA, "sim yard --mod mod --json"),
    ] {
        let here = Folder::new();
        let plain = here.write(name, text).ok(line);
        assert_ne!(plain, unmodded);
        for (variation, bytes) in variations(text) {
            assert_eq!(
                here.write(name, bytes).ok(line),
                plain,
                "{name} with {variation}"
            );
        }
    }
}

#[test]
fn text_with_no_mark_that_is_not_utf_8_is_refused_at_its_first_fault() {
    let wide = |bytes: fn(u16) -> [u8; 2]| GRID.encode_utf16().flat_map(bytes).collect();
    let cases: [(Vec<u8>, &str); 4] = [
        (wide(u16::to_le_bytes), "map:1:2"),
        (wide(u16::to_be_bytes), "map:1:1"),
        (b"# ok\r\nname = \"\xb2\xd6\xbf\xe2\"".into(), "map:2:9"),
        // UTF-16 with a mark, cut short in the middle of a character.
        (b"\xff\xfe@\0\n\0g\0.".into(), "map:2:2"),
    ];
    for (bytes, place) in cases {
        let said = Folder::new().write("map", bytes).fails(1, "map check map");
        assert_says(&said, &[place, "save it as UTF-8"]);
    }
}

#[test]
fn what_is_ambiguous_gets_line_column_cause_and_the_nearest_choice() {
    let cases: [(Vec<u8>, &[&str]); 10] = [
        (GRID.replace("#>,", "#>\t").into(), &["map:3:3", "tab"]),
        (
            GRID.replace('$', "＄").into(),
            &["map:2:8", "full-width", "`$`"],
        ),
        (
            GRID.replace('g', "G").into(),
            &["map:3:7", "did you mean `g`"],
        ),
        (
            format!("The old depot\n{GRID}").into(),
            &["map:1:1", "title"],
        ),
        (b"# ok\nname = \"Caf\xe9\"\n".into(), &["map:2:12", "UTF-8"]),
        (
            format!("```toml\n{TOML}```").into(),
            &["map:1:", "Markdown fence"],
        ),
        (
            TOML.replace("mode = ", "mode =\u{a0}").into(),
            &["map:2:7", "not a plain one"],
        ),
        (
            TOML.replace("facing", "facign").into(),
            &["map:12:1", "did you mean `facing`"],
        ),
        (
            TOML.replace("west", "wset").into(),
            &["map:12:10", "did you mean `west`"],
        ),
        (
            TOML.replace("[6, 2]", "[5, 2]").into(),
            &["map:11:6", "nearest is at [6, 2]"],
        ),
    ];
    for (bytes, parts) in cases {
        let said = Folder::new().write("map", bytes).fails(1, "map check map");
        assert_says(&said, parts);
    }
}

#[test]
fn the_check_finds_what_cannot_be_reached_and_warns_of_corners() {
    let here = Folder::new();
    assert_says(
        &here
            .write("map", GRID.replace('+', "#"))
            .fails(1, "map check map"),
        &["map:2:8", "objective is unreachable"],
    );
    let stranded = format!(
        "{}patrol = [[1, 4]]\n",
        TOML.replace("#\n'''", "#\n#.#\n'''")
    );
    assert_says(
        &here.write("map", stranded).fails(1, "map check map"),
        &["map:14:11", "patrol point [1, 4] is unreachable"],
    );
    assert_says(
        &here
            .write("map", "@....\n.#...\n..#.g")
            .fails(0, "map check map"),
        &["warning", "map:2:2", "corner"],
    );
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let here = Folder::new();
    assert_says(
        &here
            .write("map", format!("@g{}", ".".repeat(4095)))
            .fails(1, "map check map"),
        &["4096 on a side"],
    );
    assert_says(
        &here
            .write("map", format!("@{}\n", ".g".repeat(500)).repeat(9))
            .fails(1, "map check map"),
        &["4000 units"],
    );
    assert_says(
        &here
            .write("map", vec![b'.'; 17 << 20])
            .fails(1, "map check map"),
        &["16 MiB"],
    );

    use std::io::Write;
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    writeln!(
        bomb,
        r#"{{"format":"hushfire_save","version":1,"ai":1,"summary":""}}"#
    )
    .unwrap();
    for _ in 0..260 {
        bomb.write_all(&[b' '; 1 << 20]).unwrap();
    }
    assert_says(
        &here
            .write("bomb", bomb.finish().unwrap())
            .fails(1, "sim --load bomb"),
        &["256 MiB"],
    );
}

#[test]
fn no_control_code_in_a_file_reaches_the_terminal() {
    let here = Folder::new();
    here.write("map", TOML.replace("Café", "\\u001b[2J\\u0007\\u009b"))
        .write("bad", "@g\x1b[31m");
    for text in [
        here.ok("map check map"),
        here.ok("sim map"),
        here.fails(1, "map check bad"),
    ] {
        assert!(
            !text
                .chars()
                .any(|glyph| glyph.is_control() && glyph != '\n'),
            "{text:?}"
        );
    }
}
