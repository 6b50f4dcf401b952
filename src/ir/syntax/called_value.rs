//! Finds the value that is called, without reading the arguments.

use super::lexer::{Lexer, Span, Token, TokenKind};

const EXPRESSIONS: [&str; 6] = [
    "asm",
    "bitcast",
    "addrspacecast",
    "inttoptr",
    "getelementptr",
    "ptrauth",
];

pub(in crate::ir) struct CalledValue<'a> {
    /// A name, or the word that starts an expression.
    pub first: Token<'a>,
    /// It stands before the arguments' bracket.
    pub rest: Lexer<'a>,
}

impl<'a> CalledValue<'a> {
    pub fn find(mut tokens: Lexer<'a>) -> Option<Self> {
        let (mut expression, mut found) = (None, None);
        while let Some(token) = tokens.next() {
            let ends_value = match (token.kind, token.text) {
                (TokenKind::Local | TokenKind::Global, _) => true,
                (TokenKind::Open, _) => tokens.skip_bracket().and(expression).is_some(),
                (TokenKind::String, _) => expression.is_some(),
                (_, "null" | "undef" | "poison") => true,
                (_, "to") => break,
                (_, word) => {
                    expression = expression.or(EXPRESSIONS.contains(&word).then_some(token));
                    false
                }
            };
            if token.kind == TokenKind::Global || (ends_value && tokens.clone().eat("(")) {
                let (first, rest) = (expression.unwrap_or(token), tokens.clone());
                found = Some(Self { first, rest });
                // A named result type may stand before a list too, so the last such list counts.
                if token.kind != TokenKind::Local {
                    break;
                }
            }
        }
        found
    }

    pub fn span(&self) -> Span {
        Span::new(self.first.start, self.rest.position())
    }
}
