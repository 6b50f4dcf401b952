//! Attributes of functions and calls, written in place or in a group.

use std::borrow::Cow;
use std::collections::HashMap;

use bitflags::bitflags;

use super::call::Call;
use super::lexer::{Lexer, Span, Token, TokenKind};
use super::lists::{Item, Piece};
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
        self.attribute_words(function).any(|word| word == attribute)
    }

    /// The value of `"key"="value"`. Both keep their quotes.
    pub fn attribute_value(&self, function: &Function, key: &str) -> Option<&str> {
        let mut rest = self.attribute_words(function).skip_while(|&it| it != key);
        (rest.nth(1)? == "=").then(|| rest.next())?
    }

    fn attribute_words(&self, function: &Function) -> impl Iterator<Item = &str> + use<'_> {
        let words = self.tokens(function.suffix).map(|it| it.text);
        let groups = words.clone().filter_map(|it| self.attribute_groups.get(it));
        let grouped = groups.flat_map(|&it| self.tokens(it)).map(|it| it.text);
        words.chain(grouped)
    }
}

bitflags! {
    /// What is said of a function, of one call to it, or of an argument.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Attributes: u16 {
        const COLD = 1;
        const NORETURN = 1 << 1;
        const NOUNWIND = 1 << 2;
        const RETURNS_TWICE = 1 << 3;
        const WILLRETURN = 1 << 4;
        /// `nocallback`, or `nofree`, which LLVM says of the C library's plain functions.
        const LEAF = 1 << 5;
        const BUILTIN = 1 << 6;
        const NOBUILTIN = 1 << 7;
        const READONLY = 1 << 8;
        const NOCAPTURE = 1 << 9;
    }
}

impl Attributes {
    fn of_word(
        Piece {
            token, mut rest, ..
        }: Piece,
    ) -> Self {
        match token.text {
            "cold" => Self::COLD,
            "noreturn" => Self::NORETURN,
            "nounwind" => Self::NOUNWIND,
            "returns_twice" => Self::RETURNS_TWICE,
            "willreturn" => Self::WILLRETURN,
            "nocallback" | "nofree" => Self::LEAF,
            "builtin" => Self::BUILTIN,
            "nobuiltin" => Self::NOBUILTIN,
            "readonly" | "readnone" => Self::READONLY,
            "memory"
                if rest
                    .find(|it| it.text == ")" || it.text.ends_with("write"))
                    .is_some_and(|it| it.text == ")") =>
            {
                Self::READONLY
            }
            "nocapture" => Self::NOCAPTURE,
            "captures" if ["(", "none", ")"].iter().all(|it| rest.eat(it)) => Self::NOCAPTURE,
            "byval" => Self::READONLY | Self::NOCAPTURE,
            _ => Self::empty(),
        }
    }

    /// LLVM knows these whatever a declaration says, and a dump of single functions has none.
    fn of_intrinsic(name: &str) -> Self {
        match name {
            _ if TRAPS.contains(&name) => Self::COLD | Self::NORETURN,
            _ if JUMPS.contains(&name) => Self::NORETURN,
            _ => Self::empty(),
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
        for (name, &list) in &module.attribute_groups {
            let words = module.tokens(list).outermost();
            index
                .groups
                .insert(name, words.map(Attributes::of_word).collect());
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
        let words = self.module.tokens(header).outermost();
        let words = words.map(|it| it.token.text);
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
        own | declared | Attributes::of_intrinsic(name.text)
    }

    /// Those among the tokens, but not within brackets.
    pub fn attributes(&self, tokens: Lexer) -> Attributes {
        let read = |word: Piece| match word.token.text.starts_with('#') {
            true => self
                .groups
                .get(word.token.text)
                .copied()
                .unwrap_or_default(),
            false => Attributes::of_word(word),
        };
        tokens.outermost().map(read).collect()
    }

    /// For each argument of a call, or each parameter in a header: its own, and those of the whole.
    pub fn argument_attributes(&self, call: &Call) -> Vec<Attributes> {
        let whole = self.attributes(call.tail.clone());
        let own = |it: &Item| whole | self.attributes(self.module.tokens(it.span()));
        call.arguments.iter().map(own).collect()
    }
}
