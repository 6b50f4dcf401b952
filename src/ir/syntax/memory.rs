//! The instructions that make, move and copy memory: `alloca`, `getelementptr`, casts and `memcpy`.

use std::cell::RefCell;

use super::data_layout::DataLayout;
use super::lexer::{Lexer, Span, Token};
use crate::ir::{Instruction, Module};

/// Each before any that it starts with.
const TRANSFERS: [&str; 3] = ["@llvm.memcpy.inline", "@llvm.memcpy", "@llvm.memmove"];

pub fn pointer_type(space: u32) -> String {
    match space {
        0 => "ptr".to_owned(),
        _ => format!("ptr addrspace({space})"),
    }
}

/// A type, any attributes, and a value.
#[derive(Debug, Clone, Copy)]
pub struct Pointer<'a> {
    pub space: u32,
    /// A name, or the opcode of a constant expression.
    pub head: Token<'a>,
    pub value: Span,
}

impl<'a> Pointer<'a> {
    pub fn read(module: &'a Module, operand: Span) -> Option<Self> {
        let tokens = || module.tokens(operand).outermost().map(|it| it.token);
        let is_opcode =
            |it: &Token| matches!(it.text, "getelementptr" | "bitcast" | "addrspacecast");
        let head = tokens().find(is_opcode).or_else(|| tokens().last())?;
        Some(Self {
            space: module.tokens(operand).address_space()?,
            head,
            value: Span::new(head.start, operand.end()),
        })
    }
}

/// A `getelementptr` or a cast, as an instruction or as a constant expression.
#[derive(Debug, Clone)]
pub struct Step<'a> {
    pub from: Pointer<'a>,
    pub kind: StepKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
    Bitcast,
    CastTo(u32),
    /// `None` if the number of bytes is not a known constant.
    Offset(Option<i64>),
}

/// A `memcpy` or a `memmove`.
#[derive(Debug)]
pub struct Transfer<'a> {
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

impl<'a> Step<'a> {
    /// `tokens` stands after the opcode.
    pub fn read(
        module: &'a Module,
        types: &RefCell<DataLayout<'a>>,
        opcode: &str,
        mut tokens: Lexer<'a>,
    ) -> Option<Self> {
        if !matches!(opcode, "getelementptr" | "bitcast" | "addrspacecast") {
            return None;
        }
        let flags = ["inbounds", "nusw", "nuw", "("];
        while flags.iter().any(|it| tokens.eat(it)) {}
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
        let integer = |&it| module.tokens(it).integer();
        let constants: Option<Vec<i64>> = indices.iter().map(integer).collect();
        let offset = constants.and_then(|constants| match constants.iter().all(|&it| it == 0) {
            true => Some(0),
            false => {
                let layout = types.borrow_mut().read(module.tokens(first))?;
                types.borrow().offset(layout, &constants)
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
            length: (module.tokens(length).integer()).and_then(|it| it.try_into().ok()),
            is_volatile: module.tokens(volatile).integer() != Some(0),
            is_typed: !module.tokens(to).eat("ptr"),
        })
    }
}

/// The memory that an alloca makes.
pub struct Alloca {
    pub size: u64,
    pub align: u64,
    pub space: u32,
}

impl Alloca {
    pub fn read<'a>(
        module: &'a Module,
        types: &mut DataLayout<'a>,
        alloca: &Instruction,
    ) -> Option<Self> {
        let (_, tokens) = module.opcode_and_operands(alloca);
        let fields = tokens.clone().fields();
        let mut layout = types.read(tokens)?;
        let (mut align, mut in_space) = (layout.preferred_align, 0);
        for &field in fields.get(1..)? {
            let tokens = module.tokens(field);
            match tokens.peek()?.text {
                "align" => align = tokens.number_after("align")?,
                "addrspace" => in_space = tokens.address_space()?,
                _ => match tokens.integer()?.try_into().ok()? {
                    1 => {}
                    count => layout = types.array(layout, count)?,
                },
            }
        }
        (layout.size() > 0).then_some(Self {
            size: layout.size(),
            align,
            space: in_space,
        })
    }
}
