//! C++ symbols: `cpp_demangle`, and ways round what it gets wrong.

use cpp_demangle::{BorrowedSymbol, DemangleOptions};

use super::mangling::Capped;

/// Each attempt to salvage a name parses it anew.
const SALVAGE_ATTEMPTS: usize = 48;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Full,
    /// No return type and no types on literals; failing that, whatever start of the name reads.
    ForOutline,
}

pub(super) fn demangle(symbol: &str, detail: Detail) -> Option<String> {
    let options = match detail {
        Detail::Full => DemangleOptions::new(),
        Detail::ForOutline => outline_options(),
    };
    if let Some(plain) = without_module(symbol) {
        // A module's name takes a place among the substitutions, so without it they are misnumbered.
        let has_substitution = |(at, _): (usize, _)| {
            let rest = plain[at + 1..]
                .trim_start_matches(|it: char| it.is_ascii_digit() || it.is_ascii_uppercase());
            rest.starts_with('_')
        };
        return match plain.match_indices('S').any(has_substitution) {
            true => salvage(&plain),
            false => print(&plain, &options).or_else(|| salvage(&plain)),
        };
    }
    let mended = with_constructor_return_type(symbol);
    match print(mended.as_deref().unwrap_or(symbol), &options) {
        Some(name) if symbol.contains("JE") => Some(without_empty_packs(&name)),
        None if detail == Detail::ForOutline => salvage(symbol),
        name => name,
    }
}

/// `cpp_demangle` does not know the `W` that attaches a name to a C++20 module. `None` if the
/// function's own name has none.
fn without_module(symbol: &str) -> Option<String> {
    fn after_identifier(text: &str) -> Option<&str> {
        let name = text.trim_start_matches(|it: char| it.is_ascii_digit());
        name.get(text[..text.len() - name.len()].parse().ok()?..)
    }
    let mut rest = symbol.strip_prefix("_Z")?;
    rest = rest.trim_start_matches(['Z', 'N', 'K', 'V', 'R', 'O', 'L']);
    rest = rest.strip_prefix("St").unwrap_or(rest);
    while let Some(after) = after_identifier(rest) {
        rest = after;
    }
    let before = &symbol[..symbol.len() - rest.len()];
    while let Some(module) = rest.strip_prefix("WP").or(rest.strip_prefix('W')) {
        rest = after_identifier(module)?;
    }
    (before.len() + rest.len() < symbol.len()).then(|| [before, rest].concat())
}

fn outline_options() -> DemangleOptions {
    DemangleOptions::new()
        .no_return_type()
        .hide_expression_literal_types()
}

fn print(symbol: &str, options: &DemangleOptions) -> Option<String> {
    let parsed = BorrowedSymbol::new(symbol.as_bytes()).ok()?;
    let mut out = Capped::default();
    parsed.structured_demangle(&mut out, options).ok()?;
    Some(out.0)
}

/// Splits a function's symbol between its name and its signature.
fn split_signature(symbol: &str) -> Option<(&str, &str)> {
    // A guard variable is mangled as a bare name, so the parser stops where the name does.
    let guard = format!("_ZGV{}", symbol.strip_prefix("_Z")?);
    let (_, signature) = BorrowedSymbol::with_tail(guard.as_bytes()).ok()?;
    symbol.split_at_checked(symbol.len().checked_sub(signature.len())?)
}

/// `cpp_demangle` takes the first parameter of a constructor template for a return type, and drops
/// it. This gives it a `void` to drop instead.
fn with_constructor_return_type(symbol: &str) -> Option<String> {
    if !symbol.contains("C1I") && !symbol.contains("C2I") {
        return None;
    }
    let (name, signature) = split_signature(symbol)?;
    // Any other function shows the first `void` as its return type or as a parameter.
    let probe = print(&format!("{name}vv"), &DemangleOptions::new())?;
    let drops_one = !probe.starts_with("void ") && probe.ends_with("()");
    drops_one.then(|| format!("{name}v{signature}"))
}

/// `cpp_demangle` prints the comma and the `&&` of a pack that has no elements.
fn without_empty_packs(name: &str) -> String {
    name.replace(", >", ">")
        .replace(", &&)", ")")
        .replace(", )", ")")
        .replace(">(&&)", ">()")
}

/// The name of a function whose signature or template arguments do not parse, as those with C++20
/// constraints often do not.
fn salvage(symbol: &str) -> Option<String> {
    let cuts = Vec::from_iter(symbol.match_indices(['I', 'Q', 'F']).take(SALVAGE_ATTEMPTS));
    let repaired = cuts.into_iter().rev().map(|(at, code)| match code {
        // Close the name before its template arguments, or those before their constraint.
        "I" => format!("{}E", &symbol[..at]),
        "Q" => format!("{}EE", &symbol[..at]),
        // Drop the mark of a constrained friend.
        _ => format!("{}{}", &symbol[..at], &symbol[at + 1..]),
    });
    let mut attempts = std::iter::once(symbol.to_owned()).chain(repaired);
    let options = outline_options().no_params();
    attempts.find_map(|attempt| print(&format!("{}v", split_signature(&attempt)?.0), &options))
}

/// The mangled function, less its `_Z`, that a thunk goes on to.
pub(super) fn thunk_target(symbol: &str) -> Option<&str> {
    let offsets = symbol.strip_prefix("_ZT")?;
    match offsets.strip_prefix('c') {
        Some(this_and_result) => after_call_offset(after_call_offset(this_and_result)?),
        None => after_call_offset(offsets),
    }
}

fn after_call_offset(text: &str) -> Option<&str> {
    let numbers = match text.bytes().next()? {
        b'h' => 1,
        b'v' => 2,
        _ => return None,
    };
    text.splitn(numbers + 1, '_').nth(numbers)
}

/// Which of a constructor's or destructor's variants `symbol` is, given the place of its digit.
pub(super) fn variant(symbol: &str, digit: usize) -> Option<&'static str> {
    match symbol.get(..=digit)?.as_bytes() {
        [.., b'D', b'0'] => Some("deleting"),
        [.., b'C' | b'D', b'1'] | [.., b'C', b'I', b'1'] => Some("complete"),
        [.., b'C' | b'D', b'2'] | [.., b'C', b'I', b'2'] => Some("base"),
        _ => None,
    }
}
