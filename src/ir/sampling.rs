//! What a sample profile goes by: lines from a function's start, and the checksums of pseudo-probes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::iter::successors;

use memchr::memmem;

use super::body::{Callee, Instruction, Kind};
use super::debug::{LONGEST_CHAIN, field, number};
use super::function::Function;
use super::module::Module;
use super::syntax::Span;
use crate::guid::Guid;

/// One function's part of a debug location.
#[derive(Debug)]
pub struct DebugFrame<'a> {
    /// The linkage name, or failing that the name in the source.
    pub symbol: Cow<'a, str>,
    /// From the line on which the function is declared, modulo 2^16.
    pub line_offset: u16,
    pub discriminator: u32,
}

impl Module {
    /// For the `DILocation` in `node`: where it was written, and then each call that it was inlined through.
    pub fn debug_frames(&self, node: Span) -> Option<Vec<DebugFrame<'_>>> {
        let outward = successors(Some(self.operands(node)?), |it| {
            self.follow(it, "inlinedAt")
        });
        let frames = outward.take(LONGEST_CHAIN).map(|location| {
            let scope = self.follow(&location, "scope")?;
            let discriminator = number(&scope, "discriminator");
            let mut scopes =
                successors(Some(scope), |it| self.follow(it, "scope")).take(LONGEST_CHAIN);
            let (symbol, first_line) = scopes.find_map(|it| {
                let symbol = field(&it, "linkageName").or_else(|| field(&it, "name"))?;
                Some((symbol.name(), number(&it, "line")))
            })?;
            Some(DebugFrame {
                symbol,
                line_offset: number(&location, "line").wrapping_sub(first_line) as u16,
                discriminator,
            })
        });
        frames.collect()
    }

    /// The line of its `DISubprogram`, or 0.
    pub fn first_line(&self, function: &Function) -> u32 {
        let subprogram = self
            .attachment(function.suffix, "!dbg")
            .and_then(|it| self.operands(it.value));
        subprogram.map_or(0, |it| number(&it, "line"))
    }

    /// As LLVM's `getCalledFunction`, which does not look through an alias.
    pub fn called_function(&self, call: &Instruction) -> Option<Cow<'_, str>> {
        let Kind::Call(Callee::Direct(name)) = call.kind else {
            return None;
        };
        Some(self.symbol(name)).filter(|it| self.resolve(it) == it)
    }

    /// The checksum of each function's graph when it got its probes. `None` if the module does not say.
    pub fn probe_checksums(&self) -> Option<HashMap<Guid, u64>> {
        let list = memmem::rfind(
            self.slice(self.span).as_bytes(),
            b"\n!llvm.pseudo_probe_desc",
        )?;
        let mut tokens = self.tokens(Span::new(self.span.start() + list, self.span.end()));
        tokens.find(|it| it.text == "{")?;
        let descriptors = tokens.items()?.into_iter().filter_map(|reference| {
            let operands = self.operands(reference.span())?;
            let operand = |at: usize| operands.get(at)?.last.text.parse::<Guid>().ok();
            Some((operand(0)?, operand(1)?.0))
        });
        Some(descriptors.collect())
    }
}
