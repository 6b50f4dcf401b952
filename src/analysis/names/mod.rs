//! Symbol names as people read them.

/// A function that needs a short name.
#[derive(Clone, Copy, Debug)]
pub struct Symbol<'a> {
    /// The name in the IR.
    pub name: &'a str,
    /// The module's file name, which tells same-named local functions apart.
    pub module: &'a str,
}

/// The full source-level name of a C++ or Rust symbol. Any other comes back unchanged.
pub fn demangle(symbol: &str) -> String {
    if let Ok(rust) = rustc_demangle::try_demangle(symbol) {
        return format!("{rust:#}");
    }
    let cpp = symbol
        .starts_with("_Z")
        .then(|| cpp_demangle::Symbol::new(symbol).ok()?.demangle().ok());
    cpp.flatten().unwrap_or_else(|| symbol.to_owned())
}

/// The shortest natural form of a name, with no regard to other names.
pub fn brief(symbol: &str) -> String {
    demangle(symbol)
}

/// For each symbol, in order, a name that tells it from the others.
pub fn short_names(symbols: &[Symbol]) -> Vec<String> {
    let mut seen = std::collections::HashMap::new();
    let numbered = |symbol: &Symbol| {
        let name = brief(symbol.name);
        match *seen
            .entry(name.clone())
            .and_modify(|n| *n += 1)
            .or_insert(1)
        {
            1 => name,
            n => format!("{name} #{n}"),
        }
    };
    symbols.iter().map(numbered).collect()
}

/// Whether a user's query names this function.
pub fn is_called(symbol: &str, query: &str) -> bool {
    symbol == query || demangle(symbol) == query
}

/// Whether `thunk` is an Itanium thunk that adjusts a pointer and goes on to `target`.
pub fn is_thunk_for(thunk: &str, target: &str) -> bool {
    let is_thunk = ["_ZTh", "_ZTv", "_ZTc"]
        .iter()
        .any(|kind| thunk.starts_with(kind));
    is_thunk
        && target
            .strip_prefix("_Z")
            .is_some_and(|name| thunk.ends_with(name))
}
