//! Tokenizes a script, to find mistakes that are visible only in its text. Lua has already checked the syntax.

/// A name, keyword, number, string or punctuation mark.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    /// The byte offset from the start of the script.
    pub offset: usize,
    pub line: usize,
}

/// Returns a script's tokens, skipping whitespace and comments.
pub(crate) fn of(script: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut offset, mut line) = (0, 1);
    while offset < script.len() {
        let text = &script[offset..][..token_length(&script[offset..])];
        if !text.starts_with("--") && !text.trim().is_empty() {
            tokens.push(Token { text, offset, line });
        }
        offset += text.len();
        line += text.matches('\n').count();
    }
    tokens
}

fn token_length(rest: &str) -> usize {
    let is_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    if let Some(comment) = rest.strip_prefix("--") {
        let to_end_of_line = || comment.find('\n').unwrap_or(comment.len());
        return 2 + long_bracket_length(comment).unwrap_or_else(to_end_of_line);
    }
    if ["==", "~=", "<=", ">=", ".."]
        .iter()
        .any(|it| rest.starts_with(it))
    {
        return 2;
    }
    match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => string_length(rest, quote),
        Some(first) if is_word(first) => rest.find(|it| !is_word(it)).unwrap_or(rest.len()),
        first => long_bracket_length(rest).unwrap_or(first.map_or(0, char::len_utf8)),
    }
}

fn string_length(rest: &str, quote: char) -> usize {
    let mut characters = rest.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        if character == quote {
            return index + 1;
        } else if character == '\\' {
            characters.next();
        }
    }
    rest.len()
}

/// The length of `[[ ... ]]` or `[==[ ... ]==]`, if one starts here.
fn long_bracket_length(rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix('[')?;
    let after_signs = inside.trim_start_matches('=');
    if !after_signs.starts_with('[') {
        return None;
    }
    let close = format!("]{}]", &inside[..inside.len() - after_signs.len()]);
    Some(rest.find(&close).map_or(rest.len(), |it| it + close.len()))
}

/// Returns the duplicate keys in table constructors. Lua would silently keep the last value.
pub(super) fn repeated_keys<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut repeated = Vec::new();
    // The keys seen in each open table. `function` stops the check for its table, because `a, b = ...` in a function
    // body is an assignment rather than a key.
    let mut tables: Vec<Option<std::collections::HashSet<&str>>> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token.text, tables.last_mut()) {
            ("{", _) => tables.push(Some(Default::default())),
            ("}", _) => drop(tables.pop()),
            ("function", Some(keys)) => *keys = None,
            ("=", Some(Some(keys))) => {
                let mut key = tokens[index - 1];
                // `["quota"] = 1` is the same key as `quota = 1`.
                if let [.., open, name, _] = tokens[..index]
                    && open.text == "["
                    && name.text.starts_with(['"', '\''])
                {
                    key = Token {
                        text: name.text.trim_matches(['"', '\'']),
                        ..name
                    };
                }
                if key.text != "]" && !keys.insert(key.text) {
                    repeated.push(key);
                }
            }
            _ => {}
        }
    }
    repeated
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_and_comments_hide_what_is_in_them() {
        let script = "a --[=[ or ]] \n]=] == 'x \\' or' -- or\n[[é or]] or b[1]";
        let tokens: Vec<_> = super::of(script)
            .iter()
            .map(|it| (it.text, it.line))
            .collect();
        let expected = [
            ("a", 1),
            ("==", 2),
            ("'x \\' or'", 2),
            ("[[é or]]", 3),
            ("or", 3),
            ("b", 3),
            ("[", 3),
            ("1", 3),
            ("]", 3),
        ];
        assert_eq!(tokens, expected);
    }
}
