//! What an instruction does with the pointers among its operands.

use super::index::Index;
use super::obstacle::Obstacle;
use crate::ir::syntax::{Attributes, Step, Transfer};
use crate::ir::{Callee, Instruction, Kind, Span};

#[derive(Debug)]
pub(super) enum Role<'a> {
    Load,
    Step(Step<'a>),
    /// A phi or a select, with the number of values that it chooses among.
    Merge(usize),
    Transfer(Transfer<'a>),
    Lifetime,
    Debug,
    /// With each argument.
    Call(Vec<(Span, Attributes)>),
    /// With the address that is written to.
    Store(Span),
    Refuses(Obstacle),
}

impl<'a> Role<'a> {
    pub fn read(index: &Index<'a>, instruction: &Instruction) -> Self {
        let (opcode, mut tokens) = index.module.opcode_and_operands(instruction);
        let role = match (instruction.kind, opcode) {
            (Kind::DebugRecord, _) => Some(Self::Debug),
            (Kind::Call(callee), _) => Self::call(index, instruction, callee),
            (_, "load") if tokens.eat("atomic") => Some(Self::Refuses(Obstacle::Atomic)),
            (_, "load") if tokens.eat("volatile") => Some(Self::Refuses(Obstacle::Volatile)),
            (_, "load") => Some(Self::Load),
            (_, "store") => tokens.fields().get(1).copied().map(Self::Store),
            (_, "atomicrmw" | "cmpxchg") => tokens.fields().first().copied().map(Self::Store),
            (_, "phi") => (index.module.phi(instruction)).map(|it| Self::Merge(it.entries.len())),
            (_, "select") => Some(Self::Merge(2)),
            (_, "icmp") => Some(Self::Refuses(Obstacle::Compared)),
            (_, "ret" | "ptrtoint" | "ptrtoaddr" | "insertvalue" | "insertelement") => {
                Some(Self::Refuses(Obstacle::Escapes))
            }
            _ => Step::read(index.module, &index.types, opcode, tokens).map(Self::Step),
        };
        role.unwrap_or(Self::Refuses(Obstacle::OtherUse))
    }

    fn call(index: &Index<'a>, instruction: &Instruction, callee: Callee) -> Option<Self> {
        let module = index.module;
        if let Callee::Intrinsic(name) = callee {
            if let Some(transfer) = Transfer::read(module, instruction, name) {
                return Some(Self::Transfer(transfer));
            } else if module.slice(name).starts_with("@llvm.lifetime.") {
                return Some(Self::Lifetime);
            } else if module.slice(name).starts_with("@llvm.memset") {
                return Some(Self::Refuses(Obstacle::Written));
            }
        }
        let call = module.call(instruction)?;
        // An operand bundle can do more than the callee does.
        let has_bundle = call.tail.clone().has_any(&["["]);
        let callee = index.symbols.callee(instruction).filter(|_| !has_bundle);
        let own = index.symbols.argument_attributes(&call);
        let promised = |(position, argument): (usize, Span)| {
            let declared = callee.and_then(|it| index.declared(it, position));
            match module.tokens(argument).has_any(&["inalloca"]) {
                true => (argument, Attributes::empty()),
                false => (argument, own[position] | declared.unwrap_or_default()),
            }
        };
        let arguments = call.arguments.iter().map(|it| it.span());
        Some(Self::Call(arguments.enumerate().map(promised).collect()))
    }
}
