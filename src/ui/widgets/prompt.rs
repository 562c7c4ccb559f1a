//! A box in which to type one line: a name, a path or a condition.

use super::centred;
use crate::ui::canvas::Canvas;
use crate::ui::keys::{Act, Key};
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use std::path::{Path, PathBuf};
use tui_input::{Input, InputRequest};

/// The acts that a prompt accepts. Letter keys type text, so only other keys can trigger these.
pub(in crate::ui) const PROMPT_ACTS: &[Act] =
    &[Act::Confirm, Act::Cancel, Act::Complete, Act::Help];

const WIDTH: u16 = 76;
const HELP_ROWS: u16 = 4;
const MAX_TEXT_BYTES: usize = 2000;

/// A question, and the answer so far.
pub(in crate::ui) struct Prompt {
    title: String,
    /// Shown under the text field when there is no error or completion to show.
    help: String,
    input: Input,
    /// Why the answer was rejected.
    pub error: Option<String>,
    /// The candidates for Tab completion. `about` returns the description of each.
    words: Vec<String>,
    about: fn(&str) -> Option<String>,
}

impl Prompt {
    pub fn new(title: impl Into<String>, text: &str, help: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            help: help.into(),
            input: Input::from(text),
            error: None,
            words: Vec::new(),
            about: |_| None,
        }
    }

    pub fn completing(self, words: Vec<String>, about: fn(&str) -> Option<String>) -> Self {
        Self {
            words,
            about,
            ..self
        }
    }

    pub fn text(&self) -> &str {
        self.input.value().trim()
    }

    /// The answer as a path. As in a shell, `~` at its start is the home folder.
    pub fn path(&self) -> PathBuf {
        let typed = Path::new(self.text());
        match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => typed.into(),
        }
    }

    /// Applies a typing or editing key. Returns false for any other key.
    pub fn key(&mut self, key: &Key) -> bool {
        let request = match key.name() {
            "left" => InputRequest::GoToPrevChar,
            "right" => InputRequest::GoToNextChar,
            "ctrl-left" => InputRequest::GoToPrevWord,
            "ctrl-right" => InputRequest::GoToNextWord,
            "home" | "ctrl-a" => InputRequest::GoToStart,
            "end" | "ctrl-e" => InputRequest::GoToEnd,
            "backspace" => InputRequest::DeletePrevChar,
            "delete" => InputRequest::DeleteNextChar,
            "ctrl-w" => InputRequest::DeletePrevWord,
            "ctrl-u" => InputRequest::DeleteLine,
            "ctrl-k" => InputRequest::DeleteTillEnd,
            "space" => InputRequest::InsertChar(' '),
            // `?` opens help as it does on other screens, except in the middle of free text.
            "?" if self.text().is_empty() || !self.words.is_empty() => return false,
            name => match name.parse() {
                Ok(letter) => InputRequest::InsertChar(letter),
                Err(_) => return false,
            },
        };
        let is_full = self.input.value().len() >= MAX_TEXT_BYTES;
        if !(is_full && matches!(request, InputRequest::InsertChar(_))) {
            self.input.handle(request);
        }
        self.error = None;
        true
    }

    /// The word that the cursor is at the end of.
    fn stem(&self) -> String {
        let before: String = self
            .input
            .value()
            .chars()
            .take(self.input.cursor())
            .collect();
        let ends_a_word = |letter: char| !letter.is_ascii_alphanumeric() && !"._".contains(letter);
        before.rsplit(ends_a_word).next().unwrap_or_default().into()
    }

    fn matches(&self) -> Vec<&str> {
        let stem = self.stem();
        let words = self.words.iter().map(String::as_str);
        words
            .filter(|word| !stem.is_empty() && word.starts_with(&stem))
            .collect()
    }

    /// Completes the current word with the first matching candidate.
    pub fn complete(&mut self) {
        let Some(word) = self.matches().first().map(|word| word.to_string()) else {
            return;
        };
        for letter in word[self.stem().len()..].chars() {
            self.input.handle(InputRequest::InsertChar(letter));
        }
    }

    fn advice(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(error) = &self.error {
            return vec![Ink::Bad.of(error)];
        }
        let matches = self.matches();
        let Some((first, rest)) = matches.split_first() else {
            return vec![Ink::Dim.of(&self.help)];
        };
        let others: String = rest
            .join("  ")
            .chars()
            .take(usize::from(width).saturating_sub(first.len() + 7))
            .collect();
        vec![
            Ink::Title
                .of("Tab ")
                .and(Ink::Strong.of(first))
                .and(Ink::Text.of(format!("  {others}"))),
            Ink::Dim.of((self.about)(first).unwrap_or_default()),
        ]
    }

    /// Draws the prompt in a box centred in `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.frame(centred(area, WIDTH, HELP_ROWS + 4), &self.title);
        let field = Rect {
            height: 1,
            ..inside
        };
        let scroll = self
            .input
            .visual_scroll(usize::from(field.width.saturating_sub(1)));
        canvas.fill(field, Tint::Bar);
        let text = Paragraph::new(Ink::Strong.of(self.input.value()));
        canvas.widget(field, text.scroll((0, scroll as u16)));
        let column = self.input.visual_cursor().saturating_sub(scroll) as u16;
        let under_cursor = self
            .input
            .value()
            .chars()
            .nth(self.input.cursor())
            .unwrap_or(' ');
        let cursor = Rect {
            x: field.x + column,
            width: 2,
            ..field
        };
        canvas.line(cursor, &Ink::Strong.of(under_cursor).tinted(Tint::Chosen));
        let below = Rect {
            y: field.y + 2,
            height: HELP_ROWS,
            ..inside
        };
        canvas.text(below.intersection(inside), self.advice(inside.width));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilde_is_the_home_folder_only_at_the_start_and_by_itself() {
        let path = |text| Prompt::new("", text, "").path();
        assert_eq!(
            path("~/mine.toml"),
            std::env::home_dir().unwrap().join("mine.toml")
        );
        for text in ["~mine.toml", "a/~/b"] {
            assert_eq!(path(text), Path::new(text));
        }
    }
}
