//! The piece of the input that an error message repeats.

const MOST_CHARACTERS: usize = 32;

/// The start of `text`, with escapes for what a terminal would hide or obey.
pub fn excerpt(text: &str) -> String {
    let mut excerpt = String::new();
    for character in text.chars().take(MOST_CHARACTERS) {
        match character {
            '"' | '\'' | '\\' => excerpt.push(character),
            _ => excerpt.extend(character.escape_debug()),
        }
    }
    excerpt
}
