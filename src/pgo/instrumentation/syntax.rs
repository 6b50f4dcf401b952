//! The pieces of instructions that counters and value markers depend on.

use crate::ir::{Block, Body, Instruction, Kind, Lexer, Module, Span, Token, TokenKind};

const PADS: [&str; 4] = ["landingpad", "catchswitch", "catchpad", "cleanuppad"];

/// The opcode of the instruction by which a block receives exceptions, if it does.
pub fn pad<'a>(module: &'a Module, body: &Body, block: &Block) -> Option<&'a str> {
    let code = (body.instructions_of(block).iter()).filter(|it| it.kind != Kind::DebugRecord);
    let first = code.map(|it| module.opcode(it)).find(|&it| it != "phi");
    first.filter(|opcode| PADS.contains(opcode))
}

/// A `call`, `invoke` or `callbr`, taken apart.
#[derive(Debug, Clone)]
pub struct Call {
    /// The value that is called.
    pub callee: Span,
    /// Each with its type and attributes.
    pub arguments: Vec<Span>,
    /// Attributes, operand bundles and successors.
    pub tail: Span,
}

impl Call {
    pub fn new(module: &Module, call: &Instruction) -> Option<Self> {
        let code = call.code();
        let mut tokens = module.tokens(code);
        let (mut previous, mut expression, mut found) = (tokens.next()?, None, None);
        while let Some(token) = tokens.next() {
            if token.text == "to" {
                break;
            }
            if is_expression(token) {
                expression = expression.or(Some(token.start));
            }
            if token.kind != TokenKind::Open {
                previous = token;
                continue;
            }
            let items = tokens.items()?;
            // A named return type may stand before a list too, so the last such list counts.
            if token.text == "(" && ends_callee(previous, expression.is_some()) {
                let arguments = items.iter();
                found = Some(Self {
                    callee: Span::new(expression.unwrap_or(previous.start), previous.end()),
                    arguments: (arguments.map(|it| Span::new(it.first.start, it.last.end())))
                        .collect(),
                    tail: Span::new(tokens.position(), code.end()),
                });
                if previous.kind != TokenKind::Local {
                    break;
                }
            }
            let end = tokens.position();
            previous = module.tokens(Span::new(end - 1, end)).next()?;
        }
        found
    }
}

fn is_expression(token: Token) -> bool {
    matches!(
        token.text,
        "asm" | "bitcast" | "addrspacecast" | "inttoptr" | "getelementptr" | "ptrauth"
    )
}

fn ends_callee(token: Token, is_in_expression: bool) -> bool {
    match token.kind {
        TokenKind::Local | TokenKind::Global => true,
        TokenKind::Close | TokenKind::String => is_in_expression,
        _ => matches!(token.text, "null" | "undef" | "poison"),
    }
}

/// The condition of a `select`, unless it is a vector.
pub fn condition(module: &Module, select: &Instruction) -> Option<Span> {
    let mut tokens = module.tokens(select.code());
    let first = tokens.find(|token| token.is_integer_type() || token.kind == TokenKind::Open)?;
    first.is_integer_type().then(|| operand(&mut tokens))?
}

/// Reads through the next comma outside brackets, and gives what stood before it.
pub fn operand(tokens: &mut Lexer) -> Option<Span> {
    let start = tokens.peek()?.start;
    let mut end = start;
    while let Some(token) = tokens.next() {
        match token.kind {
            TokenKind::Comma => break,
            TokenKind::Open => drop(tokens.items()?),
            _ => {}
        }
        end = Lexer::position(tokens);
    }
    Some(Span::new(start, end))
}
