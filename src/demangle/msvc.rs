//! C++ symbols for the MSVC ABI.

use msvc_demangler::DemangleFlags;

use super::itanium::Detail;
use super::term::ANONYMOUS_NAMESPACE;
use crate::lean::require_whole;

/// `msvc_demangler` recurses as deep as a symbol nests, and each digit may be a back reference
/// that multiplies its work. A symbol past these is shown without its template arguments.
const LONGEST_SYMBOL: usize = 512;
const MOST_DIGITS: usize = 24;

pub(super) fn demangle(symbol: &str, detail: Detail) -> Option<String> {
    require_whole();
    let digits = symbol.bytes().filter(u8::is_ascii_digit).count();
    let is_tame = symbol.len() <= LONGEST_SYMBOL && digits <= MOST_DIGITS;
    let flags = DemangleFlags::NO_ACCESS_SPECIFIERS
        | DemangleFlags::NO_MEMBER_TYPE
        | DemangleFlags::NO_MS_KEYWORDS
        | DemangleFlags::NO_MS_THISTYPE
        | DemangleFlags::NO_CLASS_TYPE
        | DemangleFlags::SPACE_AFTER_COMMA
        | DemangleFlags::HUG_TYPE
        | match detail {
            Detail::Full => DemangleFlags::COMPLETE,
            Detail::ForOutline => DemangleFlags::NO_FUNCTION_RETURNS,
        };
    if is_tame && let Ok(name) = msvc_demangler::demangle(symbol, flags) {
        let name = name.replace("(void)", "()");
        return Some(name.replace("`anonymous namespace'", ANONYMOUS_NAMESPACE));
    }
    plain_name(symbol).filter(|_| detail == Detail::ForOutline)
}

/// The steps of a name come innermost first, each ending in `@`. A template's starts with `?$`.
fn plain_name(symbol: &str) -> Option<String> {
    let mut steps = Vec::new();
    for step in symbol.strip_prefix('?')?.split('@') {
        let name = step.strip_prefix("?$").unwrap_or(step);
        if !name.starts_with(|it: char| it.is_alphabetic() || it == '_') {
            break;
        }
        steps.push(name);
        if name != step {
            break;
        }
    }
    steps.reverse();
    (!steps.is_empty()).then(|| steps.join("::"))
}
