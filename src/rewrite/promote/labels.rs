//! Names for what a promotion adds. None is a number, so the function's own numbers stay valid.

use std::borrow::Cow;
use std::collections::HashMap;

use itertools::Itertools;

use super::Caller;
use crate::ir::Token;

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
        let locals = caller.module.locals_in(caller.function.span);
        let mut mentions = locals.map(|it| it.1.name()).counts();
        for block in caller.body.blocks.values() {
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
            let (suffix, mut is_free) = (self.next_suffix, true);
            let mut name = |stem: &str| {
                let name = if suffix == 0 {
                    stem.to_owned()
                } else {
                    format!("{stem}{suffix}")
                };
                is_free &= !self.mentions.contains_key(&*name);
                name
            };
            // The blocks are named as LLVM names them.
            let labels = Labels {
                direct: name("if.true.direct_targ"),
                indirect: name("if.false.orig_indirect"),
                returned: name("if.true.direct_cont"),
                merge: name("if.end.icp"),
                condition: name("icp.is_target"),
                direct_result: name("icp.direct"),
                indirect_result: name("icp.indirect"),
            };
            self.next_suffix += 1;
            if is_free {
                return labels;
            }
        }
    }
}
