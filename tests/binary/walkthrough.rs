//! Follows `docs/walkthrough.md` in a terminal, by the keys and the commands that it gives.

use crate::pty::Terminal;
use crate::{Folder, assert_says, project};

fn quoted(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

fn bytes_of(key: &str) -> &str {
    match key {
        "Tab" => "\t",
        "Enter" => "\r",
        "Ctrl-s" => "\x13",
        typed => typed,
    }
}

#[test]
fn the_walk_through_finds_a_flaw_fixes_it_and_proves_the_gain() {
    let page = std::fs::read_to_string(project("docs/walkthrough.md")).unwrap();
    let commands: Vec<&str> = page
        .lines()
        .filter_map(|line| line.strip_prefix("hushfire "))
        .collect();
    let here = Folder::new();
    let mut terminal = Terminal::open(&here, commands[0]);
    for row in page.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<&str> = row.split('|').collect();
        for key in quoted(cells[1]) {
            terminal.send(bytes_of(key));
        }
        for wanted in quoted(cells[3]) {
            terminal.expect(wanted);
        }
    }
    terminal.expect_clean_exit();
    let verdict = quoted(page.lines().last().unwrap()).next().unwrap();
    assert_says(&here.ok(commands[1]), &[verdict]);
}
