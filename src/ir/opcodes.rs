//! The instructions that this reader has met. Any other is taken to be from a newer LLVM.

use super::body::Terminator;

/// Those that end no block, and the words that may stand before `call`.
const INNER: &str = "add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or \
    xor fneg alloca load store fence cmpxchg atomicrmw getelementptr trunc zext sext fptrunc fpext \
    fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast icmp fcmp phi \
    select freeze call va_arg landingpad catchpad cleanuppad extractelement insertelement \
    shufflevector extractvalue insertvalue tail musttail notail uselistorder";

pub(super) fn terminator(opcode: &str) -> Option<Terminator> {
    Some(match opcode {
        "br" => Terminator::Branch,
        "switch" => Terminator::Switch,
        "invoke" => Terminator::Invoke,
        "catchswitch" => Terminator::CatchSwitch,
        "unreachable" => Terminator::Unreachable,
        "ret" | "resume" | "indirectbr" | "callbr" | "catchret" | "cleanupret" => Terminator::Other,
        _ => return None,
    })
}

pub(super) fn is_new(opcode: &str) -> bool {
    opcode.starts_with(|it: char| it.is_ascii_lowercase())
        && terminator(opcode).is_none()
        && !INNER.split(' ').any(|known| known == opcode)
}
