//! Decodes a call: whom it calls, and whether it is instrumentation.

use super::body::{Callee, Kind, Marker};
use super::function::Function;
use super::syntax::{CalledValue, Item, Lexer, Span, Token, TokenKind};
use crate::syntax::SyntaxError;

/// `tokens` stands after the opcode. `caller` is the function that holds the call.
pub(super) fn decode_call(
    tokens: Lexer,
    text: &str,
    caller: &Function,
) -> Result<Kind, SyntaxError> {
    let Some(callee) = CalledValue::find(tokens) else {
        return Ok(Kind::Call(Callee::Other));
    };
    let name = match (callee.first.kind, callee.first.text) {
        (TokenKind::Local, _) => return Ok(Kind::Call(Callee::Indirect)),
        (TokenKind::Global, _) => Some(callee.first),
        (_, "bitcast" | "addrspacecast") => first_global(text, callee.span()),
        _ => None,
    };
    let (Some(name), mut tokens) = (name, callee.rest) else {
        return Ok(Kind::Call(Callee::Other));
    };
    let Some(intrinsic) = name.text.strip_prefix("@llvm.") else {
        return Ok(Kind::Call(Callee::Direct(name.span())));
    };
    let is_marker = intrinsic.starts_with("instrprof.") && tokens.eat("(");
    let arguments = is_marker.then(|| tokens.items()).flatten();
    let arguments = arguments.unwrap_or_default();
    let is_own = || {
        let subject = (arguments.first()).and_then(|it| first_global(text, it.span()));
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

/// Typed pointers wrap a callee or an intrinsic's first argument in a constant expression.
pub(super) fn first_global(text: &str, span: Span) -> Option<Token<'_>> {
    Lexer::new(text, span).find(|token| token.kind == TokenKind::Global)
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
