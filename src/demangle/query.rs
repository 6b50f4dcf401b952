//! Matches what a user typed against a function's name.

use super::itanium::Detail;
use super::mangling::{Mangled, unescaped, without_unique_ids};
use super::term::Term;

/// Whether `query` is this function's symbol, its demangled name in any spacing, or the end of its
/// qualified name without template arguments and parameters.
///
/// A thunk or a clone such as `.cold` answers only to its whole name, so that it is not mistaken
/// for the function that it serves.
pub fn is_called(symbol: &str, query: &str) -> bool {
    let query = query.trim();
    if symbol == query || without_unique_ids(unescaped(symbol)) == query {
        return true;
    }
    let Some(mangled) = Mangled::new(symbol) else {
        return false;
    };
    let full = mangled.full_name();
    if full.is_some_and(|full| full.replace(' ', "") == query.replace(' ', "")) {
        return true;
    }
    if mangled.name.starts_with("_ZT") || !without_unique_ids(mangled.suffix).is_empty() {
        return false;
    }
    let name = mangled.demangle(Detail::ForOutline);
    name.is_some_and(|name| plain_path(&name).ends_with(&format!("::{query}")))
}

/// A C++ function's own name, with no scope, template arguments or parameters. As to LLVM, one with a suffix has none.
pub fn base_name(symbol: &str) -> Option<String> {
    let is_function =
        symbol.starts_with("_Z") && !symbol.starts_with("_ZT") && !symbol.contains('.');
    let name = Mangled::new(symbol).filter(|_| is_function)?.full_name()?;
    let term = Term::new(&name);
    let last = term.path().last().filter(|it| it.parameters.is_some());
    last.map(|it| it.name.to_owned())
}

/// Each step of a name, with `::` before it.
fn plain_path(name: &str) -> String {
    let term = Term::new(name);
    // A Rust method goes by the path of its type.
    let steps = term.path().iter().flat_map(|step| match step.as_impl() {
        Some(list) => list.items[0].path(),
        None => std::slice::from_ref(step),
    });
    steps.flat_map(|step| ["::", step.name]).collect()
}
