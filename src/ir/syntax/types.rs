//! Reads a type, as far as comparisons and calls tell types apart.

use super::float::Format;
use super::lexer::{Lexer, Span, Token, TokenKind};
use crate::ir::Module;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// With its width in bits.
    Integer(u32),
    Float(Format),
    /// Opaque or typed.
    Pointer,
    Other,
}

impl Type {
    pub(super) fn of_word(word: &str) -> Option<Self> {
        let is_byte_type = || (word.strip_prefix('b')).is_some_and(|it| it.parse::<u32>().is_ok());
        Some(match word {
            "ptr" => Self::Pointer,
            "void" | "target" | "x86_mmx" | "x86_amx" => Self::Other,
            _ if is_byte_type() => Self::Other,
            _ => match word.strip_prefix('i') {
                Some(width) => Self::Integer(width.parse().ok()?),
                None => Self::Float(Format::named(word)?),
            },
        })
    }

    pub(super) fn starts_with(token: Token) -> bool {
        token.kind == TokenKind::Local
            || matches!(token.text, "[" | "{" | "<")
            || Self::of_word(token.text).is_some()
    }

    pub fn ends_with(token: Token) -> bool {
        token.kind == TokenKind::Local
            || matches!(token.text, "]" | "}" | ">")
            || Self::of_word(token.text).is_some()
    }

    /// Of a function's type, it reads only the result.
    pub(super) fn read(tokens: &mut Lexer) -> Option<Self> {
        let first = tokens.next()?;
        if first.kind == TokenKind::Open || (first.text == "target" && tokens.eat("(")) {
            tokens.skip_bracket()?;
        }
        let mut found = Self::of_word(first.text).unwrap_or(Self::Other);
        loop {
            let mut ahead = tokens.clone();
            if ahead.eat("*") {
                found = Self::Pointer;
            } else {
                // Only a function that is pointed to has its parameters within the type.
                let is_space = ahead.eat("addrspace");
                let has_list = ahead.eat("(") && ahead.skip_bracket().is_some();
                let is_pointed_to = |it: Token| matches!(it.text, "*" | "addrspace");
                if !(has_list && (is_space || ahead.peek().is_some_and(is_pointed_to))) {
                    return Some(found);
                }
            }
            *tokens = ahead;
        }
    }
}

impl Module {
    /// Reads a type, and gives it in one spelling. A typed pointer is `ptr`, as it is to LLVM 22.
    pub(super) fn type_name(&self, tokens: &mut Lexer) -> Option<String> {
        let start = Lexer::position(tokens);
        let is_pointer = Type::read(tokens)? == Type::Pointer;
        let whole = self.tokens(Span::new(start, Lexer::position(tokens)));
        let mut pieces = Vec::from_iter(whole.outermost().map(|it| self.spaced(it.span)));
        pieces.pop_if(|it| it == "*");
        Some(match &pieces[..] {
            [.., word, space] if word == "addrspace" => format!("ptr addrspace{space}"),
            _ if is_pointer => "ptr".to_owned(),
            _ => pieces.concat(),
        })
    }

    /// The same for any spacing.
    fn spaced(&self, span: Span) -> String {
        let (mut text, mut has_opened) = (String::new(), true);
        for token in self.tokens(span) {
            if !has_opened && !matches!(token.kind, TokenKind::Close | TokenKind::Comma) {
                text.push(' ');
            }
            text.push_str(token.text);
            has_opened = token.kind == TokenKind::Open;
        }
        text
    }
}
