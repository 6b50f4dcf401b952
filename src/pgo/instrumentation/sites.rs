//! The selects and calls that are profiled one by one, as `SelectInstVisitor` and
//! `ValueProfileCollector` find them.

use std::cell::OnceCell;

use crate::ir::syntax::{Attributes, Symbols};
use crate::ir::{Body, Callee, Instruction, Kind, Module};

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
}

impl<'a> Finder<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            symbols: OnceCell::new(),
        }
    }

    pub fn sites(&self, body: &Body) -> Sites {
        let mut sites = Sites::default();
        for (index, instruction) in body.instructions.iter().enumerate() {
            match instruction.kind {
                Kind::Select if self.module.select_condition(instruction).is_some() => {
                    sites.selects.push(index);
                }
                Kind::Call(Callee::Indirect) => sites.indirect_calls.push(index),
                Kind::Call(_) if self.has_varying_size(instruction) => sites.sizes.push(index),
                _ => {}
            }
        }
        sites
    }

    fn has_varying_size(&self, instruction: &Instruction) -> bool {
        let is_intrinsic = matches!(instruction.kind, Kind::Call(Callee::Intrinsic(_)));
        if !ValueKind::Size.suits(self.module, instruction)
            || self.module.opcode(instruction) == "invoke"
        {
            return false;
        }
        let arguments = self.module.argument_values(instruction);
        let is_varying = |size: &&str| size.parse::<i128>().is_err();
        arguments.get(2).is_some_and(is_varying)
            && (is_intrinsic || (arguments.len() == 3 && self.is_library_call(instruction)))
    }

    /// Whether LLVM takes a call to `memcmp` or `bcmp` to mean the C library's.
    fn is_library_call(&self, call: &Instruction) -> bool {
        let symbols = self.symbols.get_or_init(|| Symbols::new(self.module));
        // A dump of single functions has no declarations.
        let declared = symbols.callee(call).and_then(|it| symbols.get(it));
        let attributes = symbols.call_attributes(call);
        declared.is_none_or(|it| self.module.is_called_as_declared(call, it.header))
            && (attributes.contains(Attributes::BUILTIN)
                || !attributes.contains(Attributes::NOBUILTIN))
    }
}
