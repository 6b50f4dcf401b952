//! Names for what a promotion adds. None is a number, so the function's own numbers stay valid.

use std::borrow::Cow;
use std::collections::HashMap;

use super::Caller;
use crate::ir::{Token, TokenKind};

/// The blocks are named as LLVM names them.
const STEMS: [&str; 7] = [
    "if.true.direct_targ",
    "if.false.orig_indirect",
    "if.true.direct_cont",
    "if.end.icp",
    "icp.is_target",
    "icp.direct",
    "icp.indirect",
];

/// The blocks and values of one guard, without `%`.
#[derive(Debug)]
pub(super) struct Labels {
    pub direct: String,
    pub indirect: String,
    /// Where a direct `invoke` returns to.
    pub returned: String,
    pub merge: String,
    pub condition: String,
    pub direct_result: String,
    pub indirect_result: String,
}

/// How often a function mentions each local name.
pub(super) struct Names<'a> {
    mentions: HashMap<Cow<'a, str>, usize>,
    next_suffix: usize,
}

impl<'a> Names<'a> {
    pub fn new(caller: &Caller<'a>) -> Self {
        let tokens = caller.module.tokens(caller.function.span);
        let locals = tokens.filter(|token| token.kind == TokenKind::Local);
        let mut mentions = HashMap::new();
        for token in locals {
            *mentions.entry(token.name()).or_default() += 1;
        }
        for block in &caller.body.blocks {
            mentions.entry(Cow::from(&block.label)).or_default();
        }
        Self {
            mentions,
            next_suffix: 0,
        }
    }

    pub fn is_used(&self, result: Token) -> bool {
        self.mentions.get(&*result.name()) > Some(&1)
    }

    pub fn fresh(&mut self) -> Labels {
        loop {
            let names = STEMS.map(|stem| match self.next_suffix {
                0 => stem.to_owned(),
                suffix => format!("{stem}{suffix}"),
            });
            self.next_suffix += 1;
            if !names.iter().any(|it| self.mentions.contains_key(&**it)) {
                let [
                    direct,
                    indirect,
                    returned,
                    merge,
                    condition,
                    direct_result,
                    indirect_result,
                ] = names;
                return Labels {
                    direct,
                    indirect,
                    returned,
                    merge,
                    condition,
                    direct_result,
                    indirect_result,
                };
            }
        }
    }
}
