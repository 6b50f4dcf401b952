//! Splits YAML into words and punctuation, and knows where on its line each one stands.

use crate::profile::excerpt;
use crate::syntax::SyntaxError;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Always rests on the start of a token or at the end of the text.
pub(super) struct Lexer<'a> {
    text: &'a str,
    position: usize,
    line_start: usize,
    /// Where the previous token ends.
    blank_start: usize,
}

impl<'a> Lexer<'a> {
    /// Steps over what may come before a document's contents.
    pub fn new(text: &'a str) -> Self {
        let start = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
        let mut lexer = Self {
            text,
            position: start,
            line_start: start,
            blank_start: start,
        };
        lexer.advance(0);
        while lexer.peek() == Some(b'%') {
            lexer.advance(lexer.rest_of_line());
        }
        lexer.eat_marker("---");
        lexer
    }

    pub fn offset(&self) -> usize {
        self.position
    }

    pub fn column(&self) -> usize {
        self.position - self.line_start
    }

    pub fn peek(&self) -> Option<u8> {
        self.rest().first().copied()
    }

    pub fn starts_line(&self) -> bool {
        self.blank_start <= self.line_start
    }

    pub fn is_indented_with_tab(&self) -> bool {
        let indentation = &self.text.as_bytes()[self.line_start..self.position];
        memchr::memchr(b'\t', indentation).is_some()
    }

    /// Whether the dash of a block list's item is next.
    pub fn at_dash(&self) -> bool {
        self.at_spaced("-")
    }

    pub fn at_document_end(&self) -> bool {
        self.peek().is_none() || self.at_marker("...") || self.at_marker("---")
    }

    /// Whether the text ends with the previous token, and no quote closes that.
    pub fn ended_in_word(&self) -> bool {
        self.blank_start == self.text.len() && !self.text.ends_with(['"', '\''])
    }

    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == Some(punctuation);
        if found {
            self.advance(1);
        }
        found
    }

    pub fn eat_marker(&mut self, marker: &str) {
        if self.at_marker(marker) {
            self.advance(marker.len());
        }
    }

    /// Takes the next scalar, without its quotes, if `parse` makes something of it.
    pub fn eat_scalar<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let (scalar, length) = self.scalar()?;
        let value = parse(scalar)?;
        self.advance(length);
        Some(value)
    }

    #[cold]
    pub fn expected(&self, what: &str) -> SyntaxError {
        let rest = &self.text[self.position..];
        let found = match (self.scalar(), rest.chars().next()) {
            (_, None) => return self.cut_off(what),
            (Some((_, length)), _) => &rest[..length],
            (None, Some('"' | '\'')) if self.rest_of_line() == rest.len() => {
                return self.cut_off("a closing quote");
            }
            (None, Some(first)) => &rest[..first.len_utf8()],
        };
        let excerpt = excerpt(found);
        SyntaxError::new(self.position, format!("expected {what}, found `{excerpt}`"))
    }

    #[cold]
    pub fn cut_off(&self, what: &str) -> SyntaxError {
        let message = format!("expected {what}, but the file is cut off");
        SyntaxError::new(self.text.len(), message)
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }

    fn rest_of_line(&self) -> usize {
        memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len())
    }

    fn at_marker(&self, marker: &str) -> bool {
        self.column() == 0 && self.at_spaced(marker)
    }

    fn at_spaced(&self, token: &str) -> bool {
        self.rest()
            .strip_prefix(token.as_bytes())
            .is_some_and(|after| after.first().is_none_or(u8::is_ascii_whitespace))
    }

    /// The next scalar's contents and its length in the text. No key or number of a profile holds
    /// a space or needs an escape.
    fn scalar(&self) -> Option<(&'a str, usize)> {
        let rest = &self.text[self.position..];
        let bytes = rest.as_bytes();
        if let Some((&quote @ (b'"' | b'\''), inside)) = bytes.split_first() {
            let end = memchr::memchr2(quote, b'\n', inside)?;
            return (inside[end] == quote).then(|| (&rest[1..=end], end + 2));
        }
        let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b",[]{}".contains(byte);
        let mut length = bytes.iter().position(ends_word).unwrap_or(bytes.len());
        // A colon makes a key only at the end of a word: `Guid:1` is one scalar.
        if bytes[..length].ends_with(b":") {
            length -= 1;
        }
        (length > 0).then(|| (&rest[..length], length))
    }

    /// Steps over a token of this length, and the blanks and comments after it.
    fn advance(&mut self, length: usize) {
        self.position += length;
        self.blank_start = self.position;
        loop {
            match self.peek() {
                Some(b' ' | b'\t') => self.position += 1,
                Some(b'#') => self.position += self.rest_of_line(),
                Some(b'\n' | b'\r') => {
                    self.position += 1;
                    self.line_start = self.position;
                    // Nine tenths of a deep profile are indentation.
                    while self.rest().first_chunk() == Some(&[b' '; 8]) {
                        self.position += 8;
                    }
                }
                _ => return,
            }
        }
    }
}
