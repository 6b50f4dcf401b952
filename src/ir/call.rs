//! Decodes a call: whom it calls, and whether it is instrumentation.

use super::body::{Kind, Marker};
use super::lexer::{Item, Lexer, Span, Token, TokenKind};
use super::module::Function;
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

/// `tokens` stands after the opcode. `caller` is the function that holds the call.
pub(super) fn decode_call(
    mut tokens: Lexer,
    text: &str,
    caller: &Function,
) -> Result<Kind, SyntaxError> {
    let name = match callee(&mut tokens) {
        Ok(name) => name,
        Err(callee) => return Ok(Kind::Call(callee)),
    };
    let Some(intrinsic) = name.text.strip_prefix("@llvm.") else {
        return Ok(Kind::Call(Callee::Direct(name.span())));
    };
    let is_marker = intrinsic.starts_with("instrprof.") && tokens.eat("(");
    let arguments = is_marker
        .then(|| tokens.items())
        .flatten()
        .unwrap_or_default();
    let is_own = || {
        let subject = arguments.first().and_then(|first| subject(text, first));
        subject.is_some_and(|global| caller.owner().owns(&global.name()))
    };
    let marker = || {
        let marker = marker(&arguments, is_own());
        let expected = "expected a name, a hash, a total and an index as arguments";
        marker.ok_or_else(|| SyntaxError::new(name.start, expected))
    };
    Ok(match intrinsic {
        "instrprof.increment" => Kind::Increment(marker()?),
        "instrprof.increment.step" => Kind::Step(marker()?),
        "instrprof.callsite" => Kind::CallSite(marker()?),
        "instrprof.value.profile" if is_own() => {
            target_site(&arguments).map_or(Kind::OtherInstrumentation, Kind::TargetSite)
        }
        "instrprof.timestamp" if is_own() => Kind::Timestamp,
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

/// The global in an intrinsic's first argument. Typed pointers wrap it in a constant expression.
pub(super) fn subject<'a>(text: &'a str, argument: &Item) -> Option<Token<'a>> {
    let mut tokens = Lexer::new(text, Span::new(argument.first.start, argument.last.end()));
    tokens.find(|token| token.kind == TokenKind::Global)
}

/// Value kind 0 is the target of an indirect call.
fn target_site(arguments: &[Item]) -> Option<u32> {
    match arguments {
        [.., kind, site] if kind.last.text == "0" => site.last.text.parse().ok(),
        _ => None,
    }
}

fn marker(arguments: &[Item], is_own: bool) -> Option<Marker> {
    let [_name, _hash, total, index, ..] = arguments else {
        return None;
    };
    Some(Marker {
        is_own,
        total: total.last.text.parse().unwrap_or(0),
        index: index.last.text.parse().ok(),
    })
}
