//! What a function promises to do with a pointer that it is given.

use super::index::Index;
use crate::ir::syntax::{Call, Lexer, Piece, Span};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Promises {
    pub only_reads: bool,
    pub forgets: bool,
}

impl Promises {
    pub fn of_parameter(tokens: Lexer) -> Self {
        let mut found = Self::default();
        for Piece {
            token, mut rest, ..
        } in tokens.outermost()
        {
            found.only_reads |= matches!(token.text, "readonly" | "readnone" | "byval");
            found.forgets |= matches!(token.text, "nocapture" | "byval")
                || (token.text == "captures" && ["(", "none", ")"].iter().all(|it| rest.eat(it)));
        }
        found
    }

    /// `reading_groups` are in order.
    pub fn of_function(tokens: Lexer, reading_groups: &[&str]) -> Self {
        let only_reads = tokens
            .outermost()
            .any(|Piece { token, rest, .. }| match token.text {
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
        let Some(header) = Call::read(index.module.tokens(header)) else {
            return Self::default();
        };
        let parameters = header
            .arguments
            .iter()
            .map(|it| index.module.tokens(it.span()));
        Self {
            parameters: parameters.map(Promises::of_parameter).collect(),
            whole: index.promises(header.tail),
        }
    }

    pub fn promises(&self, argument: usize) -> Promises {
        (self.whole).and(self.parameters.get(argument).copied().unwrap_or_default())
    }
}
