//! What a function promises to do with a pointer that it is given.

use super::index::Index;
use super::text::{fields, outer};
use crate::ir::{Lexer, Span, TokenKind};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Promises {
    pub only_reads: bool,
    pub forgets: bool,
}

impl Promises {
    pub fn of_parameter(tokens: Lexer) -> Self {
        let mut found = Self::default();
        for (token, mut rest) in outer(tokens) {
            found.only_reads |= matches!(token.text, "readonly" | "readnone" | "byval");
            found.forgets |= matches!(token.text, "nocapture" | "byval")
                || (token.text == "captures" && ["(", "none", ")"].iter().all(|it| rest.eat(it)));
        }
        found
    }

    /// `reading_groups` are in order.
    pub fn of_function(tokens: Lexer, reading_groups: &[&str]) -> Self {
        let only_reads = outer(tokens).any(|(token, rest)| match token.text {
            "readonly" | "readnone" => true,
            "memory" => {
                (rest.take_while(|it| it.text != ")")).all(|it| !it.text.ends_with("write"))
            }
            word => reading_groups.binary_search(&word).is_ok(),
        });
        Self {
            only_reads,
            forgets: false,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            only_reads: self.only_reads || other.only_reads,
            forgets: self.forgets || other.forgets,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Signature {
    whole: Promises,
    parameters: Vec<Promises>,
}

impl Signature {
    pub fn of_header(index: &Index, header: Span) -> Self {
        let mut tokens = index.module.tokens(header);
        let of_parameter = |span| Promises::of_parameter(index.module.tokens(span));
        Self {
            parameters: parameters(&mut tokens)
                .into_iter()
                .map(of_parameter)
                .collect(),
            whole: index.promises(tokens),
        }
    }

    pub fn promises(&self, argument: usize) -> Promises {
        (self.whole).and(self.parameters.get(argument).copied().unwrap_or_default())
    }
}

/// Reads through the list that follows a function's name.
pub(super) fn parameters(tokens: &mut Lexer) -> Vec<Span> {
    tokens.find(|token| token.kind == TokenKind::Global);
    tokens.next();
    fields(tokens)
}
