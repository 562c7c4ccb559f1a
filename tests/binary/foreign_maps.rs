//! Other people's files, given as maps.

use crate::{Folder, assert_says};

#[test]
fn the_variants_of_the_benchmark_format_load_and_a_strange_letter_is_warned_of() {
    let here = Folder::new();
    here.write("q.scen", "version 1\n0\ta.map\t5\t1\t0\t0\t4\t0\t4\n");
    here.write("a.map", "height 1\nwidth 5\nmap\n..E..\n");
    assert_eq!(here.ok("map paths a.map q.scen"), "4\n");
    here.write("a.map", "type octile\nheight 1\nwidth 5\nmap\n..X..\n");
    let output = here.run("map paths a.map q.scen");
    assert_eq!(output.stdout, b"-1\n");
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["warning: a.map:5:3", "`X`"],
    );
    here.write("a.map", "height 1\nwidth 6\nmap\n......\n");
    assert_says(
        &here.fails(1, "map paths a.map q.scen"),
        &["q.scen:2", "for a 5x1 map"],
    );
}

#[test]
fn a_file_that_is_no_map_is_named_for_what_it_is() {
    let here = Folder::new();
    here.ok("sim yard --ticks 1 --save game.save");
    here.write("art.xp", std::fs::read(here.path("game.save")).unwrap())
        .write(
            "level.tmx",
            "<?xml version=\"1.0\"?>\n<map version=\"1.10\" width=\"4\">\n</map>",
        )
        .write(
            "level.json",
            "{ \"height\": 2,\n \"tiledversion\": \"1.10\" }",
        )
        .write("crypt.des", "NAME: crypt\nMAP\nxxx\nx.x\nxxx\nENDMAP");
    for (file, what) in [
        ("game.save", "a save or a replay"),
        ("art.xp", "REXPaint"),
        ("level.tmx", "Tiled"),
        ("level.json", "Tiled"),
        ("crypt.des", "another game's vault"),
    ] {
        for command in ["sim", "map check", "edit"] {
            assert_says(&here.fails(1, &format!("{command} {file}")), &[file, what]);
        }
    }
    here.write("titled.txt", "name: My map\n#####\n#@.g#\n#####");
    assert_says(
        &here.fails(1, "sim titled.txt"),
        &["titled.txt:1:", "title"],
    );
}

#[test]
fn a_line_separator_in_a_name_stays_text_and_a_cast_shows_the_cursor_again() {
    let here = Folder::new();
    here.write("map.toml", "name = \"a\\u2028b\"\ngrid = '@.g'");
    assert!(
        here.ok("sim map.toml --record r.replay")
            .starts_with("a b,")
    );
    here.ok("replay r.replay --cast r.cast");
    assert!(
        std::fs::read_to_string(here.path("r.cast"))
            .unwrap()
            .ends_with("[?25h\"]\n")
    );
}

#[test]
fn help_and_completions_list_the_themes() {
    let here = Folder::new();
    for line in ["--help", "completions bash"] {
        assert_says(&here.ok(line), &["colour-blind", "monochrome"]);
    }
}

#[test]
fn a_long_narrow_map_is_read_and_a_table_is_named_for_what_it_is() {
    let here = Folder::new();
    let rows = format!("{}\n", ".".repeat(12)).repeat(1491);
    here.write(
        "tall.map",
        format!("type octile\nheight 1491\nwidth 12\nmap\n{rows}"),
    );
    assert_says(&here.ok("map check tall.map"), &["12x1491"]);
    here.write(
        "nodes.csv",
        format!("id,kind,x,y\n{}", "0,wall,0,0\n".repeat(5000)),
    );
    assert_says(
        &here.fails(1, "map check nodes.csv"),
        &["nodes.csv:1:", "CSV"],
    );
}
