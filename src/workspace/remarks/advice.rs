//! The misses that cost time, and what to try about the commonest.

use serde::Serialize;

use crate::remarks::RemarkKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    NotInlined,
    NotVectorised,
    NotPromoted,
    NotHoisted,
    Spilled,
}

impl Topic {
    pub(super) fn of_pass(pass: &str) -> Option<Self> {
        match pass {
            "inline" | "sample-profile-inline" => Some(Self::NotInlined),
            "loop-vectorize" => Some(Self::NotVectorised),
            "pgo-icall-prom" => Some(Self::NotPromoted),
            "licm" => Some(Self::NotHoisted),
            "regalloc" => Some(Self::Spilled),
            _ => None,
        }
    }

    pub(super) fn of_miss(kind: RemarkKind, pass: &str, name: &str, message: &str) -> Option<Self> {
        Self::of_pass(pass).filter(|&topic| match kind {
            // The allocator also reports copies between registers.
            RemarkKind::Missed if topic == Self::Spilled => has_spills(message),
            // The vectoriser's miss says no more than that, and gives its reason as an analysis.
            RemarkKind::Missed => name != "MissedDetails",
            RemarkKind::Analysis => topic == Self::NotVectorised && !name.starts_with("Interleav"),
            RemarkKind::Passed => false,
        })
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::NotInlined => "not inlined",
            Self::NotVectorised => "not vectorised",
            Self::NotPromoted => "not promoted",
            Self::NotHoisted => "not hoisted",
            Self::Spilled => "spilled",
        }
    }
}

pub(super) fn advice(name: &str, message: &str) -> Option<&'static str> {
    Some(match name {
        "NoDefinition" => "If the callee is your own, build with LTO, or define it in a header.",
        "TooCostly" => {
            "Move the callee's rare paths into a function of their own, or mark it always_inline."
        }
        "NeverInline" if message.contains("noinline") => {
            "Remove the callee's noinline attribute, if it is not needed."
        }
        "NeverInline" if message.contains("recursive") => {
            "Handle the commonest case before the recursive call."
        }
        "UnableToFindTarget" => "Build with LTO, so that the target is known where it is called.",
        "CantVectorizeLibcall" | "CantVectorizeCall" => {
            "Inline the call in the loop, or move it out; for maths, try -fno-math-errno."
        }
        "CantReorderFPOps" => {
            "If the order of the sums does not matter, use `#pragma clang fp reassociate(on)`."
        }
        "UnsafeDep" | "CantIdentifyArrayBounds" | "CantReorderMemOps" => {
            "If the arrays never overlap, declare their pointers restrict."
        }
        "CantComputeNumberOfIterations" => {
            "Give the loop one exit, with a bound that is known before it starts."
        }
        "NonReductionValueUsedOutsideLoop" => {
            "Let the loop carry only a counter, a sum, a minimum or a maximum."
        }
        "LoadWithLoopInvariantAddressInvalidated" => {
            "If the value cannot change, copy it to a local variable before the loop."
        }
        "LoadWithLoopInvariantAddressCondExecuted" => {
            "If the load is always safe, make it before the loop."
        }
        "LoopSpillReloadCopies" if has_spills(message) => {
            "Keep fewer values live across the loop's calls, or move its rare paths out of it."
        }
        _ => return None,
    })
}

fn has_spills(message: &str) -> bool {
    message.contains("spills") || message.contains("reloads")
}
