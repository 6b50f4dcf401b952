//! Walks a text that has one item a line, past blank lines and `#` comments.

use super::excerpt;
use crate::syntax::SyntaxError;

/// For a text that ends in a number, which may have had more digits.
pub(super) fn unfinished_line(offset: usize) -> SyntaxError {
    let message = "the last line has no line break, so the file may be cut off in it; \
                   if the file is whole, add one";
    SyntaxError::new(offset, message)
}

/// Always rests on an item or at the end of the text.
pub(super) struct Lines<'a> {
    text: &'a str,
    offset: usize,
    /// Without the blanks around it. Empty at the end.
    item: &'a str,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lines = Self {
            text,
            offset: 0,
            item: "",
        };
        lines.advance();
        lines
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn peek(&self) -> Option<&'a str> {
        Some(self.item).filter(|item| !item.is_empty())
    }

    /// Takes the next item, if `parse` makes something of it.
    pub fn eat<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = parse(self.peek()?)?;
        self.advance();
        Some(value)
    }

    /// Takes the next item, which `parse` must make something of. `what` is for the error message.
    pub fn read<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, SyntaxError> {
        self.eat(parse).ok_or_else(|| {
            let message = match self.peek() {
                Some(item) => format!("expected {what}, found `{}`", excerpt(item)),
                None => format!("expected {what}, but the file is cut off"),
            };
            SyntaxError::new(self.offset, message)
        })
    }

    fn advance(&mut self) {
        // Files that were joined end to end each bring their byte-order mark.
        let is_blank = |it: char| it.is_ascii_whitespace() || it == '\u{feff}';
        loop {
            let rest = self.text[self.offset + self.item.len()..].trim_start_matches(is_blank);
            let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            self.offset = self.text.len() - rest.len();
            self.item = rest[..end].trim_ascii_end();
            if !self.item.starts_with('#') {
                return;
            }
        }
    }
}
