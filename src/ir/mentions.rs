//! Counts how often each global is named, which tells whether a function's address is taken.

use std::collections::HashMap;

use memchr::memchr_iter;

use super::body::{Callee, Kind};
use super::module::Module;
use super::syntax::{Lexer, Span, TokenKind};

impl Module {
    /// As [`Self::mentions`], less those in direct calls and in instrumentation.
    pub fn mentions_beside_calls(&self) -> Option<HashMap<String, usize>> {
        let mut mentions = self.mentions()?;
        let bodies = self.functions.iter().flat_map(|it| self.body(it));
        let instructions = bodies.flat_map(|it| &it.instructions);
        let harmless = instructions.filter_map(|it| match it.kind {
            Kind::Call(Callee::Direct(name)) => Some(name),
            _ => it.is_instrumentation().then(|| it.code()),
        });
        let tokens = harmless.flat_map(|it| self.tokens(it));
        for name in tokens.filter(|it| it.kind == TokenKind::Global) {
            if let Some(count) = mentions.get_mut(&*name.name()) {
                *count = count.saturating_sub(1);
            }
        }
        Some(mentions)
    }

    /// A function's definition counts as one. No count is too low: `None` if one could be, as the
    /// module is a dump of single functions or a part of its bitcode cannot be read.
    pub fn mentions(&self) -> Option<HashMap<String, usize>> {
        let mut mentions = HashMap::new();
        match &self.bitcode {
            None if self.is_partial => return None,
            None => count(self.slice(self.span), &mut mentions),
            Some(bitcode) => {
                count(&bitcode.initializers()?, &mut mentions);
                for position in 0..self.functions.len() {
                    let definition = bitcode.definition(position).ok()?;
                    count(self.slice(definition), &mut mentions);
                }
            }
        }
        Some(mentions)
    }
}

fn count(text: &str, mentions: &mut HashMap<String, usize>) {
    for at in memchr_iter(b'@', text.as_bytes()) {
        if let Some(token) = Lexer::new(text, Span::new(at, text.len())).next() {
            *mentions.entry(token.name().into_owned()).or_default() += 1;
        }
    }
}
