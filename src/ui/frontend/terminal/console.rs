//! Converts Windows console key events to the form that a Unix terminal produces.

use std::collections::HashSet;
use terminput::{Event, KeyCode, KeyEventKind, KeyModifiers};

/// The console has no bracketed paste, so this many characters arriving at once are treated as a paste.
const MIN_PASTE_CHARACTERS: usize = 3;

#[derive(Default)]
pub(super) struct Console {
    /// The characters whose keys are held down. They are stored in lower case, because Shift may be released first.
    down: HashSet<String>,
}

impl Console {
    /// Converts a batch of events that arrived together.
    pub fn interpret(&mut self, batch: impl Iterator<Item = Event>) -> Vec<Event> {
        let events: Vec<Event> = batch.filter_map(|event| self.as_a_press(event)).collect();
        let text: Option<String> = events.iter().map(typed_character).collect();
        // A single repeated character is a held key, not a paste.
        let is_a_paste = |text: &String| {
            text.chars().count() >= MIN_PASTE_CHARACTERS
                && text.chars().any(|it| !text.starts_with(it))
        };
        match text.filter(is_a_paste) {
            Some(text) => vec![Event::Paste(text)],
            None => events,
        }
    }

    /// Drops key releases. The exception is a character typed by Alt code, which arrives only as a release and is
    /// converted to a press.
    fn as_a_press(&mut self, event: Event) -> Option<Event> {
        let Event::Key(key) = event else {
            return Some(event);
        };
        let is_a_release = key.kind == KeyEventKind::Release;
        let KeyCode::Char(character) = key.code else {
            return (!is_a_release).then_some(event);
        };
        let name = character.to_lowercase().to_string();
        if !is_a_release {
            self.down.insert(name);
            return Some(event);
        }
        let is_an_alt_code = !self.down.remove(&name) && !character.is_ascii();
        is_an_alt_code.then(|| Event::Key(key.code.into()))
    }
}

fn typed_character(event: &Event) -> Option<char> {
    match event {
        Event::Key(key) if key.modifiers == KeyModifiers::CTRL => None,
        Event::Key(key) => match key.code {
            KeyCode::Char(character) => Some(character),
            KeyCode::Enter => Some('\n'),
            KeyCode::Tab => Some('\t'),
            _ => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use terminput::KeyEvent;

    fn press(character: char) -> Event {
        Event::Key(KeyCode::Char(character).into())
    }

    fn release(character: char) -> Event {
        Event::Key(KeyEvent::new(KeyCode::Char(character)).kind(KeyEventKind::Release))
    }

    fn interpreted(events: impl IntoIterator<Item = Event>) -> Vec<Event> {
        Console::default().interpret(events.into_iter())
    }

    #[test]
    fn a_burst_of_text_is_a_paste_and_a_held_key_is_not() {
        let typing = |text: &str| interpreted(text.chars().flat_map(|it| [press(it), release(it)]));
        assert_eq!(typing("wasd"), [Event::Paste("wasd".into())]);
        assert_eq!(typing("www"), ['w'; 3].map(press));
    }

    #[test]
    fn an_alt_code_types_once_and_so_does_a_key_with_that_letter() {
        assert_eq!(interpreted([release('é')]), [press('é')]);
        assert_eq!(interpreted([press('é'), release('é')]), [press('é')]);
        assert_eq!(
            interpreted([press('é'), press('ü'), release('é'), release('ü')]),
            ['é', 'ü'].map(press)
        );
    }
}
