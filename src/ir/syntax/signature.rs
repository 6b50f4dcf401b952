//! The type of a call or of a function, and how it passes its arguments.

use itertools::Itertools;

use super::call::Call;
use super::lexer::{Lexer, Span, TokenKind};
use super::lists::{Item, Piece};
use super::types::Type;
use crate::ir::{Instruction, Module};

/// The attributes that decide where an argument goes.
const PASSING: [&str; 10] = [
    "byval",
    "byref",
    "sret",
    "inalloca",
    "preallocated",
    "inreg",
    "nest",
    "swiftself",
    "swiftasync",
    "swifterror",
];
/// How the conventions start that do not end in `cc`.
const CONVENTIONS: [&str; 6] = ["cc", "aarch64_", "amdgpu_", "ptx_", "riscv_", "spir_"];
const DEFAULT_CONVENTION: &str = "ccc";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SignatureMismatch {
    #[error("the call has the type `{call}`, but the target `{target}`")]
    Type { call: String, target: String },
    #[error("the call has the calling convention `{call}`, but the target `{target}`")]
    Convention { call: String, target: String },
    #[error("only one of the call and the target has `{attribute}` on argument {position}")]
    Passing { attribute: String, position: usize },
}

#[derive(Debug, Clone)]
pub struct Signature<'a> {
    /// The function's name, or the pointer that is called.
    pub callee: Span,
    /// The code lies in address space 0.
    pub is_in_default_space: bool,
    convention: String,
    pub result: String,
    /// With `...` as the last, if it has that.
    parameters: Vec<Parameter<'a>>,
}

#[derive(Debug, Clone)]
struct Parameter<'a> {
    type_name: String,
    /// Each attribute of [`PASSING`], and its text with any operand.
    passing: Vec<(&'a str, &'a str)>,
}

impl<'a> Signature<'a> {
    /// `tokens` start with a call's opcode, or with a header's first word.
    pub fn read(module: &'a Module, tokens: Lexer<'a>) -> Option<Self> {
        let call = Call::read(tokens)?;
        let mut head = module.tokens(call.head).outermost();
        let type_start = head.find(|it| Type::starts_with(it.token))?.token.start;
        let prefix = module.tokens(Span::new(call.head.start(), type_start));
        let mut tokens = module.tokens(Span::new(type_start, call.head.end()));
        let result = module.type_name(&mut tokens)?;
        let read_all = |items: &[Item]| -> Option<Vec<Parameter>> {
            items.iter().map(|it| Parameter::read(module, it)).collect()
        };
        let mut parameters = read_all(&call.arguments)?;
        // A call spells out its type before the callee if the arguments do not imply it.
        if tokens.eat("(") {
            let mut arguments = parameters.into_iter();
            parameters = read_all(&tokens.items()?)?;
            for parameter in parameters.iter_mut().filter(|it| it.type_name != "...") {
                parameter.passing = arguments.next().map_or(Vec::new(), |it| it.passing);
            }
        }
        let spaces = [prefix.clone(), call.tail].map(Lexer::address_space);
        Some(Self {
            callee: call.callee,
            is_in_default_space: spaces == [Some(0); 2],
            convention: convention(module, prefix),
            result,
            parameters,
        })
    }

    /// Whether this call is one that the target expects.
    pub fn fits(&self, target: &Self) -> Result<(), SignatureMismatch> {
        let differing = |[call, target]: [String; 2]| (call != target).then_some((call, target));
        if let Some((call, target)) = differing([self, target].map(Self::type_name)) {
            return Err(SignatureMismatch::Type { call, target });
        }
        if let Some((call, target)) = differing([self, target].map(|it| it.convention.clone())) {
            return Err(SignatureMismatch::Convention { call, target });
        }
        for (pair, position) in self.parameters.iter().zip(&target.parameters).zip(1..) {
            if let Some(attribute) = PASSING.iter().find(|it| pair.0.has(it) != pair.1.has(it)) {
                return Err(SignatureMismatch::Passing {
                    attribute: (*attribute).to_owned(),
                    position,
                });
            }
        }
        Ok(())
    }

    fn type_name(&self) -> String {
        let types = self.parameters.iter().map(|it| &it.type_name).join(", ");
        format!("{} ({types})", self.result)
    }

    /// What follows `declare` and any linkage, for a function that this call fits.
    pub fn declaration(&self, name: &str) -> String {
        let parameter = |it: &Parameter| {
            let attributes = it.passing.iter().map(|(_, text)| format!(" {text}"));
            it.type_name.clone() + &attributes.collect::<String>()
        };
        let parameters = self.parameters.iter().map(parameter).join(", ");
        let header = format!("{} {name}({parameters})", self.result);
        match &*self.convention {
            DEFAULT_CONVENTION => header,
            convention => format!("{convention} {header}"),
        }
    }
}

impl<'a> Parameter<'a> {
    fn read(module: &'a Module, item: &Item) -> Option<Self> {
        let mut tokens = module.tokens(item.span());
        let type_name = module.type_name(&mut tokens)?;
        let words = (tokens.outermost()).filter(|it| PASSING.contains(&it.token.text));
        let passing = Vec::from_iter(words.map(|it| (it.token.text, with_operand(module, it))));
        Some(Self { type_name, passing })
    }

    fn has(&self, attribute: &str) -> bool {
        self.passing.iter().any(|&(name, _)| name == attribute)
    }
}

impl Module {
    /// Whether a call has the type of the function with this header. Old C declares a function one
    /// way and calls it another.
    pub fn is_called_as_declared(&self, call: &Instruction, header: Span) -> bool {
        let [called, declared] = [self.after_result(call), self.tokens(header)]
            .map(|tokens| Some(Signature::read(self, tokens)?.type_name()));
        called.is_some() && called == declared
    }
}

fn convention(module: &Module, prefix: Lexer) -> String {
    let is_convention = |piece: &Piece| {
        let word = piece.token.text;
        piece.token.kind == TokenKind::Word
            && (word.ends_with("cc") || CONVENTIONS.iter().any(|it| word.starts_with(it)))
    };
    match prefix.outermost().find(is_convention) {
        None => DEFAULT_CONVENTION.to_owned(),
        Some(it) if it.is("cc") => format!("cc{}", it.rest.peek().map_or("", |it| it.text)),
        Some(it) => with_operand(module, it).to_owned(),
    }
}

/// A word, and the parentheses after it if there are any.
fn with_operand<'a>(module: &'a Module, mut word: Piece) -> &'a str {
    if word.rest.eat("(") {
        word.rest.skip_bracket();
    }
    module.slice(Span::new(word.token.start, word.rest.position()))
}
