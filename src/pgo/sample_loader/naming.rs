//! The name that a profile knows a function by, as in `FunctionSamples::getCanonicalFnName`.

use crate::guid::Guid;
use crate::ir::{Function, Module};
use crate::profile::sample::{SuffixPolicy, Traits, canonical_name};

pub fn profile_name<'a>(module: &Module, function: &'a Function, traits: Traits) -> &'a str {
    // Most names have nothing to lose, and are spared the look at their attributes.
    if !function.name.contains('.') {
        return &function.name;
    }
    let policy = match module.attribute_value(function, "\"sample-profile-suffix-elision-policy\"")
    {
        Some("\"selected\"") => SuffixPolicy::Selected,
        Some("\"none\"") => SuffixPolicy::None,
        _ => SuffixPolicy::All,
    };
    canonical_name(&function.name, policy, traits.has_unique_suffix)
}

/// For a callee, of which only the symbol is known.
pub fn profile_guid(symbol: &str, traits: Traits) -> Guid {
    Guid::of(canonical_name(symbol, SuffixPolicy::Selected, traits.has_unique_suffix).as_bytes())
}
