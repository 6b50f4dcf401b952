//! Brackets and commas.

use std::iter::from_fn;

use super::lexer::{Lexer, Span, Token, TokenKind};

/// One element of a list. In `i32 noundef %x` the type comes first and the value last.
#[derive(Debug, Clone, Copy)]
pub struct Item<'a> {
    pub first: Token<'a>,
    pub last: Token<'a>,
}

impl<'a> Item<'a> {
    pub fn span(&self) -> Span {
        Span::new(self.first.start, self.last.end())
    }

    /// A parameter's name, if it is written. A type's name alone is none.
    pub fn name(&self) -> Option<Token<'a>> {
        Some(self.last).filter(|it| it.kind == TokenKind::Local && it.start != self.first.start)
    }
}

/// A token that no bracket encloses. An opening bracket stands for all through its partner.
#[derive(Debug, Clone)]
pub struct Piece<'a> {
    pub token: Token<'a>,
    pub span: Span,
    /// What follows the token, and so what is inside a bracket.
    pub rest: Lexer<'a>,
}

impl Piece<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.token.text == text
    }
}

impl<'a> Lexer<'a> {
    /// After an opening bracket, reads through its partner. `None` if the text ends first.
    pub fn skip_bracket(&mut self) -> Option<()> {
        let mut depth = 1usize;
        while depth > 0 {
            match self.next()?.kind {
                TokenKind::Open => depth += 1,
                TokenKind::Close => depth -= 1,
                _ => {}
            }
        }
        Some(())
    }

    /// After an opening bracket, reads through its partner and gives what the commas between them
    /// separate. `None` if the text ends first.
    pub fn items(&mut self) -> Option<Vec<Item<'a>>> {
        let (items, is_closed) = self.list();
        is_closed.then_some(items)
    }

    /// What commas separate, up to the end or to a bracket that was opened earlier.
    pub fn fields(&mut self) -> Vec<Span> {
        self.list().0.iter().map(Item::span).collect()
    }

    fn list(&mut self) -> (Vec<Item<'a>>, bool) {
        let (mut items, mut item) = (Vec::new(), None::<Item>);
        let mut depth = 0usize;
        let is_closed = loop {
            let Some(last) = self.next() else {
                break false;
            };
            match (last.kind, depth) {
                (TokenKind::Close, 0) => break true,
                (TokenKind::Comma, 0) => {
                    items.extend(item.take());
                    continue;
                }
                (TokenKind::Open, _) => depth += 1,
                (TokenKind::Close, _) => depth -= 1,
                _ => {}
            }
            let first = item.map_or(last, |item| item.first);
            item = Some(Item { first, last });
        };
        items.extend(item);
        (items, is_closed)
    }

    /// Reads through the next comma or `to` outside brackets, and gives what stood before it.
    pub fn operand(&mut self) -> Option<Span> {
        let start = self.peek()?.start;
        let mut end = start;
        while let Some(token) = self.next() {
            match token.kind {
                TokenKind::Comma => break,
                TokenKind::Word if token.text == "to" => break,
                TokenKind::Open => self.skip_bracket()?,
                _ => {}
            }
            end = Lexer::position(self);
        }
        Some(Span::new(start, end))
    }

    pub fn outermost(mut self) -> impl Iterator<Item = Piece<'a>> {
        from_fn(move || {
            let (token, rest) = (self.next()?, self.clone());
            if token.kind == TokenKind::Open {
                self.skip_bracket();
            }
            let span = Span::new(token.start, self.position());
            Some(Piece { token, span, rest })
        })
    }

    /// What follows the first of these words, if no bracket encloses it.
    pub fn after(self, words: &[&str]) -> Option<Self> {
        let found = self.outermost().find(|it| words.contains(&it.token.text));
        found.map(|it| it.rest)
    }

    /// Whether one of these words stands outside all brackets.
    pub fn has_any(self, words: &[&str]) -> bool {
        self.after(words).is_some()
    }

    /// The 8 of `align 8` or `dereferenceable(8)`.
    pub fn number_after(self, word: &str) -> Option<u64> {
        let mut rest = self.after(&[word])?;
        rest.eat("(");
        rest.next()?.text.parse().ok()
    }

    /// The number that ends an operand such as `i64 8`.
    pub fn integer(self) -> Option<i64> {
        match self.outermost().last()?.token.text {
            "false" | "zeroinitializer" => Some(0),
            digits => digits.parse().ok(),
        }
    }

    /// The address space that the tokens name, or else 0. `None` if it is not a number.
    pub fn address_space(self) -> Option<u32> {
        match self.after(&["addrspace"]) {
            Some(mut rest) => rest.nth(1)?.text.parse().ok(),
            None => Some(0),
        }
    }
}
