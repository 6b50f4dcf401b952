//! Attributes of functions and calls, written in place or in a group.

use std::borrow::Cow;
use std::collections::HashMap;

use super::lexer::{Lexer, Span, Token, TokenKind};
use crate::ir::{Callee, Function, Instruction, Kind, Module};

const TRAPS: [&str; 5] = [
    "@llvm.trap",
    "@llvm.ubsantrap",
    "@llvm.aarch64.break",
    "@llvm.aarch64.hlt",
    "@llvm.amdgcn.endpgm",
];
const JUMPS: [&str; 5] = [
    "@llvm.eh.sjlj.longjmp",
    "@llvm.nvvm.exit",
    "@llvm.s390.tabort",
    "@llvm.wasm.rethrow",
    "@llvm.wasm.throw",
];

impl Module {
    /// Whether the function has this attribute, itself or through an attribute group.
    pub fn has_attribute(&self, function: &Function, attribute: &str) -> bool {
        let group_has_it = |group: &str| {
            let mut groups = self.attribute_groups.iter().map(|&span| self.tokens(span));
            let definition = groups.find(|it| it.clone().nth(1).is_some_and(|it| it.text == group));
            definition.is_some_and(|mut tokens| tokens.any(|token| token.text == attribute))
        };
        self.tokens(function.suffix).any(|token| {
            token.text == attribute || (token.text.starts_with('#') && group_has_it(token.text))
        })
    }
}

/// What is said of a function, or of one call to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Attributes {
    pub is_cold: bool,
    pub never_returns: bool,
    pub never_unwinds: bool,
    pub returns_twice: bool,
    /// It returns, or unwinds, in the end.
    pub will_return: bool,
    /// It is `nocallback`, or `nofree`, which LLVM says of the C library's plain functions.
    pub is_leaf: bool,
    pub is_builtin: bool,
    pub is_no_builtin: bool,
}

impl Attributes {
    fn or(self, other: Self) -> Self {
        Self {
            is_cold: self.is_cold || other.is_cold,
            never_returns: self.never_returns || other.never_returns,
            never_unwinds: self.never_unwinds || other.never_unwinds,
            returns_twice: self.returns_twice || other.returns_twice,
            will_return: self.will_return || other.will_return,
            is_leaf: self.is_leaf || other.is_leaf,
            is_builtin: self.is_builtin || other.is_builtin,
            is_no_builtin: self.is_no_builtin || other.is_no_builtin,
        }
    }

    /// LLVM knows these whatever a declaration says, and a dump of single functions has none.
    fn of_intrinsic(name: &str) -> Self {
        Self {
            is_cold: TRAPS.contains(&name),
            never_returns: TRAPS.contains(&name) || JUMPS.contains(&name),
            ..Self::default()
        }
    }
}

/// A function, a variable or an alias.
#[derive(Debug, Clone, Copy)]
pub struct Symbol {
    /// Its statement, short of a function's body.
    pub header: Span,
    pub attributes: Attributes,
    pub is_function: bool,
    pub may_be_null: bool,
    /// Whether it may have the address of another symbol.
    pub may_coincide: bool,
}

/// A module's symbols by name. Making it reads every header once.
#[derive(Debug)]
pub struct Symbols<'a> {
    module: &'a Module,
    groups: HashMap<&'a str, Attributes>,
    symbols: HashMap<Cow<'a, [u8]>, Symbol>,
}

impl<'a> Symbols<'a> {
    pub fn new(module: &'a Module) -> Self {
        let mut index = Self {
            module,
            groups: HashMap::new(),
            symbols: HashMap::new(),
        };
        for &group in &module.attribute_groups {
            let mut tokens = module.tokens(group);
            if let Some(name) = tokens.nth(1)
                && tokens.eat("=")
                && tokens.eat("{")
            {
                index.groups.insert(name.text, index.attributes(tokens));
            }
        }
        let defined = module.functions.iter().map(Function::header);
        let declared = module.declarations.iter().map(|it| it.span);
        for header in declared.chain(defined) {
            index.add(header, true);
        }
        for &statement in &module.globals {
            index.add(statement, false);
        }
        index
    }

    fn add(&mut self, header: Span, is_function: bool) {
        let mut tokens = self.module.tokens(header);
        let Some(name) = tokens.find(|token| token.kind == TokenKind::Global) else {
            return;
        };
        let mut symbol = Symbol {
            header,
            attributes: Attributes::default(),
            is_function,
            may_be_null: false,
            may_coincide: false,
        };
        if is_function {
            symbol.attributes = self.attributes(tokens);
        }
        // A variable's initialiser can be long, and says nothing of this.
        let words = self
            .module
            .tokens(header)
            .outermost()
            .map(|it| it.token.text);
        for word in words.take_while(|&word| !matches!(word, "global" | "constant")) {
            symbol.may_be_null |= matches!(word, "extern_weak" | "alias");
            symbol.may_coincide |= symbol.may_be_null
                || matches!(word, "weak" | "linkonce" | "common" | "unnamed_addr");
        }
        self.symbols.insert(name.bytes(), symbol);
    }

    pub fn module(&self) -> &'a Module {
        self.module
    }

    pub fn get(&self, name: Token) -> Option<Symbol> {
        self.symbols.get(&*name.bytes()).copied()
    }

    /// The name of the function or intrinsic that an instruction calls.
    pub fn callee(&self, call: &Instruction) -> Option<Token<'a>> {
        match call.kind {
            Kind::Call(Callee::Direct(name) | Callee::Intrinsic(name)) => {
                self.module.tokens(name).next()
            }
            _ => None,
        }
    }

    /// Those of the call itself, and those of its callee.
    pub fn call_attributes(&self, call: &Instruction) -> Attributes {
        let own = self.attributes(self.module.tokens(call.code()));
        let Some(name) = self.callee(call) else {
            return own;
        };
        let declared = self.get(name).map(|it| it.attributes).unwrap_or_default();
        own.or(declared).or(Attributes::of_intrinsic(name.text))
    }

    fn attributes(&self, tokens: Lexer) -> Attributes {
        let mut found = Attributes::default();
        for piece in tokens.outermost() {
            match piece.token.text {
                "cold" => found.is_cold = true,
                "noreturn" => found.never_returns = true,
                "nounwind" => found.never_unwinds = true,
                "returns_twice" => found.returns_twice = true,
                "willreturn" => found.will_return = true,
                "nocallback" | "nofree" => found.is_leaf = true,
                "builtin" => found.is_builtin = true,
                "nobuiltin" => found.is_no_builtin = true,
                group if group.starts_with('#') => {
                    found = found.or(self.groups.get(group).copied().unwrap_or_default());
                }
                _ => {}
            }
        }
        found
    }
}
