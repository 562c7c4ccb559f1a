//! The text of a grid, edited one character at a time. Indentation and blank lines are preserved.

use crate::content::map::drawing::common_indent;
use crate::grid::Pos;
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Drawing {
    /// The lines are copy-on-write, so clones share those that have not changed.
    lines: Vec<Arc<Vec<char>>>,
    /// The index in `lines` of each grid row.
    rows: Vec<usize>,
    /// The indentation that all rows share.
    indent: Vec<char>,
    width: usize,
}

impl Drawing {
    pub fn of(text: &str) -> Self {
        let lines: Vec<&str> = text.split('\n').collect();
        let rows: Vec<usize> = (0..lines.len())
            .filter(|&line| !lines[line].trim_end().is_empty())
            .collect();
        let drawn: Vec<&str> = rows.iter().map(|&line| lines[line].trim_end()).collect();
        let indent = common_indent(&drawn);
        Self {
            lines: lines
                .iter()
                .map(|line| Arc::new(line.chars().collect()))
                .collect(),
            indent: drawn
                .first()
                .map_or(Vec::new(), |row| row.chars().take(indent).collect()),
            width: drawn
                .iter()
                .map(|row| row.chars().count() - indent)
                .max()
                .unwrap_or(0),
            rows,
        }
    }

    pub fn text(&self) -> String {
        let lines: Vec<String> = self
            .lines
            .iter()
            .map(|line| line.iter().collect())
            .collect();
        lines.join("\n")
    }

    pub fn size(&self) -> Pos {
        Pos::new(self.width as i32, self.rows.len() as i32)
    }

    /// The line and the column of a tile, unless it is off the grid.
    fn place(&self, at: Pos) -> Option<(usize, usize)> {
        let line = *self.rows.get(usize::try_from(at.y).ok()?)?;
        let x = usize::try_from(at.x).ok().filter(|&x| x < self.width)?;
        Some((line, self.indent.len() + x))
    }

    /// Returns the glyph at `at`. Beyond the end of a short row this is a space, which means solid.
    pub fn glyph(&self, at: Pos) -> char {
        let drawn = self
            .place(at)
            .and_then(|(line, column)| self.lines[line].get(column));
        drawn.copied().unwrap_or(' ')
    }

    pub fn set(&mut self, at: Pos, glyph: char) {
        if let Some((line, column)) = self.place(at) {
            let line = Arc::make_mut(&mut self.lines[line]);
            line.resize(line.len().max(column + 1), ' ');
            line[column] = glyph;
        }
    }

    pub fn resize(&mut self, size: Pos) {
        let (width, height) = (size.x as usize, size.y as usize);
        while self.rows.len() > height
            && let Some(line) = self.rows.pop()
        {
            self.lines.remove(line);
        }
        while self.rows.len() < height {
            let line = self.rows.last().map_or(0, |last| last + 1);
            self.lines.insert(line, Arc::new(self.indent.clone()));
            self.rows.push(line);
        }
        for &line in &self.rows {
            let row = Arc::make_mut(&mut self.lines[line]);
            row.resize(self.indent.len() + width, '#');
            // A row of only spaces would be parsed as a blank line and skipped.
            if row.iter().all(|glyph| glyph.is_whitespace()) {
                row[self.indent.len()..].fill('#');
            }
        }
        self.width = width;
    }
}
