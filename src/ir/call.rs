//! Decodes a call: whom it calls, and whether it is instrumentation.

use super::body::{Kind, Marker};
use super::lexer::{Item, Lexer, Span, Token, TokenKind};
use crate::syntax::SyntaxError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    /// The span of the function's name, with its `@`.
    Direct(Span),
    Intrinsic(Span),
    Indirect,
    /// Inline assembly, or a constant that is no function.
    Other,
}

/// `tokens` stands after the opcode. `caller` is the name of the function that holds the call.
pub(super) fn decode_call(mut tokens: Lexer, caller: &str) -> Result<Kind, SyntaxError> {
    let name = match callee(&mut tokens) {
        Ok(name) => name,
        Err(callee) => return Ok(Kind::Call(callee)),
    };
    let Some(intrinsic) = name.text.strip_prefix("@llvm.") else {
        return Ok(Kind::Call(Callee::Direct(name.span())));
    };
    let mut marker = || {
        let arguments = tokens.eat("(").then(|| tokens.items()).flatten();
        let marker = arguments.and_then(|arguments| marker(&arguments, caller));
        let expected = "expected a name, a hash, a total and an index as arguments";
        marker.ok_or_else(|| SyntaxError::new(name.start, expected))
    };
    Ok(match intrinsic {
        "instrprof.increment" => Kind::Increment(marker()?),
        "instrprof.increment.step" => Kind::Step(marker()?),
        "instrprof.callsite" => Kind::CallSite(marker()?),
        _ if intrinsic.starts_with("instrprof.") => Kind::OtherInstrumentation,
        _ if intrinsic.starts_with("dbg.") => Kind::DebugRecord,
        _ => Kind::Call(Callee::Intrinsic(name.span())),
    })
}

/// The name of the function called, or else what is called in its place.
fn callee<'a>(tokens: &mut Lexer<'a>) -> Result<Token<'a>, Callee> {
    let is_global = |token: &Token| token.kind == TokenKind::Global;
    let mut found = Callee::Other;
    while let Some(token) = tokens.next() {
        match (token.kind, token.text) {
            (TokenKind::Global, _) => return Ok(token),
            (_, "asm") => return Err(Callee::Other),
            (_, "bitcast" | "addrspacecast") => return tokens.find(is_global).ok_or(Callee::Other),
            (_, "to") => break,
            // This may yet be a named return type before a list of parameter types.
            (TokenKind::Local, _) if tokens.peek().is_some_and(|next| next.text == "(") => {
                found = Callee::Indirect;
            }
            (TokenKind::Open, _) => drop(tokens.items()),
            _ => {}
        }
    }
    Err(found)
}

fn marker(arguments: &[Item], caller: &str) -> Option<Marker> {
    let [name, _hash, total, index, ..] = arguments else {
        return None;
    };
    Some(Marker {
        is_own: name.last.kind == TokenKind::Global && name.last.name() == caller,
        total: total.last.text.parse().unwrap_or(0),
        index: index.last.text.parse().ok(),
    })
}
