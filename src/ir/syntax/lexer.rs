//! Splits IR text into tokens.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr;

use crate::ir::bytes::{end_of_line, end_of_word};

/// A range of a module's text, in bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub(in crate::ir) fn moved_up(self, distance: usize) -> Self {
        Self::new(self.start() + distance, self.end() + distance)
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, a type or a number.
    Word,
    Local,
    Global,
    /// `!name`, `!12`, `!"text"`, or the `!` of `!{`.
    Metadata,
    String,
    Open,
    Close,
    Comma,
    Other,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Token<'a> {
    pub fn is_integer_type(self) -> bool {
        let width = self.text.strip_prefix('i');
        width.is_some_and(|width| width.parse::<u32>().is_ok())
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(self) -> Span {
        Span::new(self.start, self.end())
    }

    /// The bytes that a name or a string stands for: no sigil, quotes or escapes.
    pub fn bytes(self) -> Cow<'a, [u8]> {
        match self.inside() {
            (text, true) => Cow::Owned(unescape(text.as_bytes())),
            (text, false) => Cow::Borrowed(text.as_bytes()),
        }
    }

    /// A local value's or a block's is its [`Self::label`].
    pub fn name(self) -> Cow<'a, str> {
        match self.kind {
            TokenKind::Local => self.label(),
            _ => self.unquoted(),
        }
    }

    /// A name that is all digits keeps its quotes, as `%"2"` is not `%2`.
    pub fn label(self) -> Cow<'a, str> {
        let name = self.unquoted();
        match self.text.ends_with('"') && name.bytes().all(|it| it.is_ascii_digit()) {
            true => format!("\"{name}\"").into(),
            false => name,
        }
    }

    fn unquoted(self) -> Cow<'a, str> {
        match self.inside() {
            (_, true) => Cow::Owned(String::from_utf8_lossy(&self.bytes()).into_owned()),
            (text, false) => Cow::Borrowed(text),
        }
    }

    /// Without sigil and quotes, and whether that has escapes.
    fn inside(self) -> (&'a str, bool) {
        let bare = self.text.strip_prefix(['%', '@', '!']).unwrap_or(self.text);
        let Some(quoted) = bare.strip_prefix('"') else {
            return (bare, false);
        };
        let text = quoted.strip_suffix('"').unwrap_or(quoted);
        (text, text.contains('\\'))
    }

    /// The 12 of `!12` or `%12`.
    pub fn number(self) -> Option<u32> {
        self.text.strip_prefix(['!', '%'])?.parse().ok()
    }
}

/// `%x` and `%"x"` are one name, but `%1` and `%"1"` are two.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Number(u32),
    Word(Cow<'a, [u8]>),
}

impl<'a> From<Token<'a>> for Name<'a> {
    fn from(token: Token<'a>) -> Self {
        (token.number()).map_or_else(|| Self::Word(token.bytes()), Self::Number)
    }
}

fn unescape(text: &[u8]) -> Vec<u8> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16).map(|value| value as u8);
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some(&first) = rest.first() {
        let (byte, length) = match rest {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] => match (digit(high), digit(low)) {
                (Some(high), Some(low)) => (high * 16 + low, 3),
                _ => (first, 1),
            },
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}

/// Never fails: blanks and comments are skipped, and a stray character is a token of its own.
#[derive(Debug, Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    position: usize,
    /// The address of the text's first byte. Positions that are given out are addresses.
    base: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        Self {
            text: &text[..span.end()],
            position: span.start(),
            base: 0,
        }
    }

    pub fn whole(text: &'a str) -> Self {
        Self::new(text, Span::new(0, text.len()))
    }

    pub(in crate::ir) fn moved_up(self, base: usize) -> Self {
        Self { base, ..self }
    }

    pub fn position(&self) -> usize {
        self.base + self.position
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// Takes the next token if it is `text`.
    pub fn eat(&mut self, text: &str) -> bool {
        let mut ahead = self.clone();
        let found = ahead.next().is_some_and(|token| token.text == text);
        if found {
            *self = ahead;
        }
        found
    }

    fn skip_blanks(&mut self) {
        let bytes = self.text.as_bytes();
        while let Some(&byte) = bytes.get(self.position) {
            match byte {
                b';' => self.position = end_of_line(bytes, self.position),
                _ if byte.is_ascii_whitespace() => self.position += 1,
                _ => break,
            }
        }
    }

    fn end_of_name(&self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        if bytes.get(start) == Some(&b'"') {
            return end_of_string(bytes, start);
        }
        end_of_word(bytes, start)
    }

    /// A metadata name takes no quotes, and has its escapes bare: `!\23pragma`.
    fn end_of_metadata(&self, start: usize) -> usize {
        let (bytes, mut end) = (self.text.as_bytes(), self.end_of_name(start));
        while bytes.get(end) == Some(&b'\\') {
            end = end_of_word(bytes, end + 1);
        }
        end
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks();
        let start = self.position;
        let (kind, end) = match *self.text.as_bytes().get(start)? {
            b'%' => (TokenKind::Local, self.end_of_name(start + 1)),
            b'@' => (TokenKind::Global, self.end_of_name(start + 1)),
            b'!' => (TokenKind::Metadata, self.end_of_metadata(start + 1)),
            b'#' => (TokenKind::Other, self.end_of_name(start + 1)),
            b'"' => (TokenKind::String, self.end_of_name(start)),
            b'(' | b'[' | b'{' | b'<' => (TokenKind::Open, start + 1),
            b')' | b']' | b'}' | b'>' => (TokenKind::Close, start + 1),
            b',' => (TokenKind::Comma, start + 1),
            _ => match end_of_word(self.text.as_bytes(), start) {
                end if end > start => (TokenKind::Word, end),
                _ => (TokenKind::Other, start + 1),
            },
        };
        self.position = end;
        let text = &self.text[start..end];
        let start = self.base + start;
        Some(Token { kind, text, start })
    }
}

/// The position after the quote that closes the one at `quote`. IR spells an inner quote `\22`.
pub(in crate::ir) fn end_of_string(bytes: &[u8], quote: usize) -> usize {
    memchr(b'"', &bytes[quote + 1..]).map_or(bytes.len(), |length| quote + length + 2)
}
