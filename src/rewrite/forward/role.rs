//! What an instruction does with the pointers among its operands.

use super::attributes::Promises;
use super::index::Index;
use super::obstacle::Obstacle;
use super::pointer::Pointer;
use crate::ir::{Callee, Instruction, Kind, Lexer, Module, Span};

/// Each before any that it starts with.
const TRANSFERS: [&str; 3] = ["@llvm.memcpy.inline", "@llvm.memcpy", "@llvm.memmove"];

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
    Call(Vec<(Span, Promises)>),
    /// With the address that is written to.
    Store(Span),
    Refuses(Obstacle),
}

/// A `getelementptr` or a cast, as an instruction or as a constant expression.
#[derive(Debug, Clone)]
pub(super) struct Step<'a> {
    pub from: Pointer<'a>,
    pub kind: StepKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum StepKind {
    Bitcast,
    CastTo(u32),
    /// `None` if the number of bytes is not a known constant.
    Offset(Option<i64>),
}

/// A `memcpy` or a `memmove`.
#[derive(Debug)]
pub(super) struct Transfer<'a> {
    /// The intrinsic's name, short of its types.
    pub family: &'static str,
    /// From the return type through the name.
    pub callee: Span,
    pub to: Pointer<'a>,
    pub from: Pointer<'a>,
    pub length_type: &'a str,
    pub length: Option<u64>,
    pub is_volatile: bool,
    pub is_typed: bool,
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
            _ => Step::read(index, opcode, tokens).map(Self::Step),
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
        let signature = match callee {
            Callee::Direct(name) | Callee::Intrinsic(name) if !has_bundle => {
                index.signature(module.tokens(name).next()?)
            }
            _ => None,
        };
        let of_call = index.promises(call.tail);
        let promised = |(position, argument): (usize, Span)| {
            let declared = signature.as_ref().map(|it| it.promises(position));
            let promises = match module.tokens(argument).after(&["inalloca"]) {
                Some(_) => Promises::default(),
                None => Promises::of_parameter(module.tokens(argument))
                    .and(of_call)
                    .and(declared.unwrap_or_default()),
            };
            (argument, promises)
        };
        let arguments = call.arguments.iter().map(|it| it.span());
        Some(Self::Call(arguments.enumerate().map(promised).collect()))
    }
}

impl<'a> Step<'a> {
    /// `tokens` stands after the opcode.
    pub fn read(index: &Index<'a>, opcode: &str, mut tokens: Lexer<'a>) -> Option<Self> {
        let module = index.module;
        if !matches!(opcode, "getelementptr" | "bitcast" | "addrspacecast") {
            return None;
        }
        while ["inbounds", "nusw", "nuw", "("]
            .iter()
            .any(|it| tokens.eat(it))
        {}
        let fields = tokens.fields();
        let (&first, rest) = fields.split_first()?;
        if opcode != "getelementptr" {
            let to = module.tokens(first).outermost().find(|it| it.is("to"))?;
            let from = Pointer::read(module, Span::new(first.start(), to.token.start))?;
            let kind = match opcode {
                "bitcast" => StepKind::Bitcast,
                _ => StepKind::CastTo(to.rest.address_space()?),
            };
            return Some(Self { from, kind });
        }
        let (&base, indices) = rest.split_first()?;
        // That would make a vector of pointers.
        if indices.iter().any(|&it| module.slice(it).starts_with('<')) {
            return None;
        }
        let constants: Option<Vec<i64>> = indices
            .iter()
            .map(|&it| module.tokens(it).integer())
            .collect();
        let offset = constants.and_then(|constants| match constants.iter().all(|&it| it == 0) {
            true => Some(0),
            false => {
                let layout = index.layout(module.tokens(first))?;
                index.types.borrow().offset(layout, &constants)
            }
        });
        Some(Self {
            from: Pointer::read(module, base)?,
            kind: StepKind::Offset(offset),
        })
    }

    pub fn moves(&self) -> bool {
        matches!(self.kind, StepKind::Offset(offset) if offset != Some(0))
    }
}

impl<'a> Transfer<'a> {
    pub fn read(module: &'a Module, instruction: &Instruction, name: Span) -> Option<Self> {
        let text = module.slice(name);
        let family = TRANSFERS.into_iter().find(|it| text.starts_with(it))?;
        let call = module.call(instruction)?;
        let void = module.tokens(call.head).find(|it| it.text == "void")?;
        let arguments = <[_; 4]>::try_from(call.arguments).ok()?;
        let [to, from, length, volatile] = arguments.map(|it| it.span());
        (!text.contains(".atomic")).then_some(Self {
            family,
            callee: Span::new(void.start, name.end()),
            to: Pointer::read(module, to)?,
            from: Pointer::read(module, from)?,
            length_type: module.tokens(length).next()?.text,
            length: module
                .tokens(length)
                .integer()
                .and_then(|it| it.try_into().ok()),
            is_volatile: module.tokens(volatile).integer() != Some(0),
            is_typed: !module.tokens(to).eat("ptr"),
        })
    }
}
