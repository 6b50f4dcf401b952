//! The type of a call or of a function, and how it passes its arguments.

use super::Obstacle;
use crate::ir::{Module, Span, Token, TokenKind};

const TYPES: [&str; 12] = [
    "void",
    "ptr",
    "half",
    "bfloat",
    "float",
    "double",
    "fp128",
    "x86_fp80",
    "ppc_fp128",
    "x86_amx",
    "x86_mmx",
    "target",
];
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

/// A token that no bracket encloses. An opening bracket stands for all through its partner.
#[derive(Debug, Clone, Copy)]
pub(super) struct Piece<'a> {
    pub token: Token<'a>,
    pub span: Span,
}

impl Piece<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.token.text == text
    }

    /// What the commas in a bracket separate.
    pub fn items(&self, module: &Module) -> Vec<Span> {
        let inside = Span::new(self.token.end(), self.span.end());
        let items = module.tokens(inside).items().unwrap_or_default();
        let spans = items
            .iter()
            .map(|it| Span::new(it.first.start, it.last.end()));
        spans.collect()
    }
}

pub(super) fn pieces(module: &Module, span: Span) -> Vec<Piece<'_>> {
    let (mut tokens, mut pieces) = (module.tokens(span), Vec::new());
    while let Some(token) = tokens.next() {
        if token.kind == TokenKind::Open {
            tokens.items();
        }
        let span = Span::new(token.start, tokens.position());
        pieces.push(Piece { token, span });
    }
    pieces
}

#[derive(Debug, Clone)]
pub(super) struct Signature<'a> {
    /// The function's name, or the pointer that is called.
    pub callee: Token<'a>,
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
    /// `pieces` start after a call's opcode, or with a header's first word.
    pub fn read(module: &'a Module, pieces: &[Piece<'a>]) -> Result<Self, Obstacle> {
        let is_call = |pair: &[Piece]| {
            matches!(pair[0].token.kind, TokenKind::Local | TokenKind::Global) && pair[1].is("(")
        };
        // A named result and its list of parameter types look like a call too, and come first.
        let at = (pieces.windows(2).rposition(is_call)).ok_or(Obstacle::Unreadable)?;
        let start = (pieces[..at].iter().position(starts_type)).ok_or(Obstacle::Unreadable)?;
        let mut outside_type = pieces[..start].windows(2).chain(pieces[at..].windows(2));
        if outside_type.any(|it| it[0].is("addrspace") && module.slice(it[1].span) != "(0)") {
            return Err(Obstacle::AddressSpace);
        }
        let parameters_in = |list: &Piece| -> Vec<Parameter> {
            let items = list.items(module).into_iter();
            items.map(|item| Parameter::read(module, item)).collect()
        };
        let mut parameters = parameters_in(&pieces[at + 1]);
        let (result, rest) = read_type(module, &pieces[start..at]);
        if let [list] = rest {
            let mut arguments = parameters.into_iter();
            parameters = parameters_in(list);
            for parameter in parameters.iter_mut().filter(|it| it.type_name != "...") {
                parameter.passing = arguments.next().map_or(Vec::new(), |it| it.passing);
            }
        }
        Ok(Self {
            callee: pieces[at].token,
            convention: convention(module, &pieces[..start]),
            result,
            parameters,
        })
    }

    /// Whether this call is one that the target expects.
    pub fn fits(&self, target: &Self) -> Result<(), Obstacle> {
        let [call_type, target_type] = [self, target].map(Self::type_name);
        if call_type != target_type {
            return Err(Obstacle::Type {
                call: call_type,
                target: target_type,
            });
        }
        if self.convention != target.convention {
            return Err(Obstacle::Convention {
                call: self.convention.clone(),
                target: target.convention.clone(),
            });
        }
        for (pair, position) in self.parameters.iter().zip(&target.parameters).zip(1..) {
            if let Some(attribute) = PASSING.iter().find(|it| pair.0.has(it) != pair.1.has(it)) {
                return Err(Obstacle::Passing {
                    attribute: (*attribute).to_owned(),
                    position,
                });
            }
        }
        Ok(())
    }

    fn type_name(&self) -> String {
        let types: Vec<&str> = self.parameters.iter().map(|it| &*it.type_name).collect();
        format!("{} ({})", self.result, types.join(", "))
    }

    /// What follows `declare` and any linkage, for a function that this call fits.
    pub fn declaration(&self, name: &str) -> String {
        let parameter = |it: &Parameter| {
            let attributes = it.passing.iter().map(|(_, text)| format!(" {text}"));
            it.type_name.clone() + &attributes.collect::<String>()
        };
        let parameters: Vec<String> = self.parameters.iter().map(parameter).collect();
        let header = format!("{} {name}({})", self.result, parameters.join(", "));
        match &*self.convention {
            DEFAULT_CONVENTION => header,
            convention => format!("{convention} {header}"),
        }
    }
}

impl<'a> Parameter<'a> {
    fn read(module: &'a Module, span: Span) -> Self {
        let pieces = pieces(module, span);
        let (type_name, rest) = read_type(module, &pieces);
        let passing = (0..rest.len()).filter(|&at| PASSING.contains(&rest[at].token.text));
        let passing = passing.map(|at| (rest[at].token.text, with_operand(module, &rest[at..])));
        Self {
            type_name,
            passing: passing.collect(),
        }
    }

    fn has(&self, attribute: &str) -> bool {
        self.passing.iter().any(|&(name, _)| name == attribute)
    }
}

fn starts_type(piece: &Piece) -> bool {
    match piece.token.kind {
        TokenKind::Local => true,
        TokenKind::Open => !piece.is("("),
        _ => piece.token.is_integer_type() || TYPES.contains(&piece.token.text),
    }
}

/// The type that `pieces` start with, in one spelling, and what follows it. A typed pointer is
/// `ptr`, as it is to LLVM 22.
fn read_type<'p, 'a>(module: &Module, pieces: &'p [Piece<'a>]) -> (String, &'p [Piece<'a>]) {
    let length = if pieces.first().is_some_and(|it| it.is("target")) {
        2
    } else {
        1
    };
    let (first, mut rest) = pieces.split_at(length.min(pieces.len()));
    let mut name: String = first.iter().map(|it| spelling(module, it.span)).collect();
    loop {
        (name, rest) = match rest {
            [star, after @ ..] if star.is("*") => ("ptr".to_owned(), after),
            [word, space, after @ ..] if word.is("addrspace") => {
                let has_star = after.first().is_some_and(|it| it.is("*"));
                let name = format!("ptr addrspace{}", spelling(module, space.span));
                (name, &after[has_star.into()..])
            }
            // The parameters of a function that is pointed to.
            [list, next, ..] if list.is("(") && (next.is("*") || next.is("addrspace")) => {
                (name, &rest[1..])
            }
            _ => return (name, rest),
        };
    }
}

/// The same for any spacing.
fn spelling(module: &Module, span: Span) -> String {
    let (mut text, mut has_opened) = (String::new(), true);
    for token in module.tokens(span) {
        if !has_opened && !matches!(token.kind, TokenKind::Close | TokenKind::Comma) {
            text.push(' ');
        }
        text.push_str(token.text);
        has_opened = token.kind == TokenKind::Open;
    }
    text
}

fn convention(module: &Module, prefix: &[Piece]) -> String {
    let is_convention = |piece: &Piece| {
        let word = piece.token.text;
        piece.token.kind == TokenKind::Word
            && (word.ends_with("cc") || CONVENTIONS.iter().any(|it| word.starts_with(it)))
    };
    match prefix
        .iter()
        .position(is_convention)
        .map(|at| &prefix[at..])
    {
        None => DEFAULT_CONVENTION.to_owned(),
        Some([word, number, ..]) if word.is("cc") => format!("cc{}", number.token.text),
        Some(rest) => with_operand(module, rest).to_owned(),
    }
}

/// The first piece, and the parentheses after it if there are any.
fn with_operand<'a>(module: &'a Module, pieces: &[Piece]) -> &'a str {
    let last = pieces.get(1).filter(|it| it.is("(")).unwrap_or(&pieces[0]);
    module.slice(Span::new(pieces[0].span.start(), last.span.end()))
}
