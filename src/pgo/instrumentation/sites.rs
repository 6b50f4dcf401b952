//! The selects and calls that are profiled one by one, as `SelectInstVisitor` and
//! `ValueProfileCollector` find them.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::syntax::{Call, condition};
use crate::ir::operands::Symbols;
use crate::ir::{Body, Callee, Instruction, Kind, Module, Span};

const MEMORY_INTRINSICS: [&str; 3] = ["@llvm.memcpy.", "@llvm.memmove.", "@llvm.memset."];
const COMPARISONS: [&str; 2] = ["@memcmp", "@bcmp"];

/// Indices of [`Body::instructions`], ascending. A site's number is its position in its list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sites {
    /// Those whose condition is not a vector.
    pub selects: Vec<usize>,
    pub indirect_calls: Vec<usize>,
    /// Calls that copy, fill or compare a varying number of bytes, which is their third argument.
    pub sizes: Vec<usize>,
}

/// What is recorded of a call, by the number that LLVM has for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    CallTarget = 0,
    Size = 1,
}

impl ValueKind {
    pub const ALL: [Self; 2] = [Self::CallTarget, Self::Size];

    /// Whether a marker of this kind can be meant for the call, going by its callee.
    pub fn suits(self, module: &Module, call: &Instruction) -> bool {
        match call.kind {
            Kind::Call(Callee::Indirect) => self == Self::CallTarget,
            Kind::Call(Callee::Intrinsic(name)) => {
                let name = module.slice(name);
                self == Self::Size
                    && MEMORY_INTRINSICS.iter().any(|it| name.starts_with(it))
                    && !name.contains(".element.unordered.atomic")
            }
            Kind::Call(Callee::Direct(name)) => {
                self == Self::Size && COMPARISONS.contains(&module.slice(name))
            }
            _ => false,
        }
    }
}

impl Sites {
    pub fn of(&self, kind: ValueKind) -> &[usize] {
        match kind {
            ValueKind::CallTarget => &self.indirect_calls,
            ValueKind::Size => &self.sizes,
        }
    }
}

#[derive(Debug)]
pub(super) struct Finder<'a> {
    module: &'a Module,
    /// Only a call to `memcmp` needs them.
    symbols: OnceCell<Symbols<'a>>,
    groups: OnceCell<HashMap<&'a str, &'a str>>,
}

impl<'a> Finder<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            symbols: OnceCell::new(),
            groups: OnceCell::new(),
        }
    }

    pub fn sites(&self, body: &Body) -> Sites {
        let mut sites = Sites::default();
        for (index, instruction) in body.instructions.iter().enumerate() {
            match instruction.kind {
                Kind::Select if condition(self.module, instruction).is_some() => {
                    sites.selects.push(index);
                }
                Kind::Call(Callee::Indirect) => sites.indirect_calls.push(index),
                Kind::Call(Callee::Direct(name) | Callee::Intrinsic(name))
                    if self.has_varying_size(instruction, name) =>
                {
                    sites.sizes.push(index);
                }
                _ => {}
            }
        }
        sites
    }

    fn has_varying_size(&self, instruction: &Instruction, callee: Span) -> bool {
        let is_intrinsic = matches!(instruction.kind, Kind::Call(Callee::Intrinsic(_)));
        if !ValueKind::Size.suits(self.module, instruction)
            || self.module.opcode(instruction) == "invoke"
        {
            return false;
        }
        let Some(call) = Call::new(self.module, instruction) else {
            return false;
        };
        let size = call.arguments.get(2);
        let size = size.and_then(|&it| self.module.tokens(it).last());
        size.is_some_and(|it| it.text.parse::<i128>().is_err())
            && (is_intrinsic || self.is_library_call(instruction, &call, callee))
    }

    /// Whether LLVM takes a call to `memcmp` or `bcmp` to mean the C library's.
    fn is_library_call(&self, instruction: &Instruction, call: &Call, callee: Span) -> bool {
        let symbols = self.symbols.get_or_init(|| Symbols::new(self.module));
        let name = self.module.tokens(callee).next();
        // A dump of single functions has no declarations.
        let header = name.and_then(|it| symbols.get(it)).map(|it| it.header);
        let forbids = |span| self.says(span, "nobuiltin");
        let is_forbidden = forbids(call.tail) || header.is_some_and(forbids);
        call.arguments.len() == 3
            && header.is_none_or(|it| self.module.is_called_as_declared(instruction, it))
            && (!is_forbidden || self.says(call.tail, "builtin"))
    }

    /// Whether the attribute is in the span, or in a group that it names.
    fn says(&self, span: Span, attribute: &str) -> bool {
        let groups = self.groups.get_or_init(|| {
            let lines = self.module.slice(self.module.span).lines();
            let groups = lines.filter_map(|line| line.trim_start().strip_prefix("attributes "));
            let groups = groups.filter_map(|group| group.split_once('='));
            groups.map(|(name, words)| (name.trim(), words)).collect()
        });
        self.module.tokens(span).any(|token| {
            let words = groups.get(token.text).copied().unwrap_or(token.text);
            words.split([' ', '{', '}']).any(|word| word == attribute)
        })
    }
}
