//! Tells which scheme a symbol is mangled in, and what was added to it afterwards.

use std::fmt::{self, Write};

use super::itanium::{self, Detail};
use super::msvc;

/// Back references let a short symbol stand for an exponentially long name.
const LONGEST_NAME: usize = 1 << 16;

/// A string that refuses to grow past `LONGEST_NAME`.
#[derive(Default)]
pub(super) struct Capped(pub String);

impl Write for Capped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > LONGEST_NAME {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    Cpp,
    Msvc,
    Rust,
}

/// A mangled symbol without the prefixes of platforms.
pub(super) struct Mangled<'a> {
    pub language: Language,
    pub name: &'a str,
    /// What passes appended, such as `.cold` or `.llvm.123`.
    pub suffix: &'a str,
}

impl<'a> Mangled<'a> {
    pub fn new(symbol: &'a str) -> Option<Self> {
        let symbol = unescaped(symbol);
        let without_mach_o_underscore = symbol.strip_prefix('_').filter(|s| s.starts_with('_'));
        let symbol = without_mach_o_underscore.unwrap_or(symbol);
        let first_dot = symbol.find('.').unwrap_or(symbol.len());
        let (language, end) = match (symbol.get(..2)?, legacy_rust_end(symbol)) {
            ("_Z", Some(end)) => (Language::Rust, end),
            ("_Z", None) => (Language::Cpp, first_dot),
            ("_R", _) => (Language::Rust, first_dot),
            _ if symbol.starts_with('?') => (Language::Msvc, first_dot),
            _ => return None,
        };
        let (name, suffix) = symbol.split_at(end);
        Some(Self {
            language,
            name,
            suffix,
        })
    }

    pub fn full_name(&self) -> Option<String> {
        let name = self.demangle(Detail::Full)?;
        Some(match self.suffix {
            "" => name,
            suffix => format!("{name} ({suffix})"),
        })
    }

    pub fn demangle(&self, detail: Detail) -> Option<String> {
        match self.language {
            Language::Cpp => return itanium::demangle(self.name, detail),
            Language::Msvc => return msvc::demangle(self.name, detail),
            Language::Rust => {}
        }
        let name = rustc_demangle::try_demangle(self.name).ok()?;
        let mut out = Capped::default();
        write!(out, "{name:#}").ok()?;
        // The legacy scheme has no escape for the hyphen of an arrow.
        Some(out.0.replace(" .> ", " -> "))
    }
}

/// Without the byte that tells LLVM to emit a name as it stands.
pub fn unescaped(symbol: &str) -> &str {
    symbol.strip_prefix('\u{1}').unwrap_or(symbol)
}

/// Legacy Rust symbols look like C++ ones, but may hold dots, and end in a hash.
fn legacy_rust_end(symbol: &str) -> Option<usize> {
    let start = symbol.rfind("17h")? + "17h".len();
    let (hash, rest) = symbol[start..].split_at_checked(16)?;
    let is_hash = hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_hash && (rest == "E" || rest.starts_with("E."))).then(|| symbol.len() - rest.len() + 1)
}

/// Whether the instances of a generic differ only in a hash, as under Rust's legacy scheme.
pub fn hashes_its_arguments(symbol: &str) -> bool {
    legacy_rust_end(symbol).is_some()
}

/// Without the numbers that only keep a local symbol unique across modules.
pub(super) fn without_unique_ids(text: &str) -> String {
    let mut text = text.to_owned();
    for marker in [".llvm.", ".__uniq."] {
        if let Some((before, after)) = text.split_once(marker) {
            let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
            if rest.is_empty() || rest.starts_with('.') {
                text = [before, rest].concat();
            }
        }
    }
    text
}

/// The full source-level name of a C++ or Rust symbol. Any other comes back unchanged.
pub fn demangle(symbol: &str) -> String {
    let demangled = Mangled::new(symbol).and_then(|mangled| mangled.full_name());
    demangled.unwrap_or_else(|| symbol.to_owned())
}

/// What stays of a symbol from one build to the next: a Rust symbol's hashes and the numbers that
/// keep a local one unique do not. The instances of a Rust generic may all have one such name.
pub fn stable_name(symbol: &str) -> String {
    without_unique_ids(rust_name(symbol).as_deref().unwrap_or(symbol))
}

/// A Rust symbol's name without its hashes. `None` for any other symbol.
pub fn rust_name(symbol: &str) -> Option<String> {
    let rust = Mangled::new(symbol).filter(|it| it.language == Language::Rust)?;
    Some(rust.demangle(Detail::Full)? + rust.suffix)
}

/// Whether `thunk` is an Itanium thunk that adjusts a pointer and goes on to `target`.
pub fn is_thunk_for(thunk: &str, target: &str) -> bool {
    let called = Mangled::new(thunk).and_then(|it| itanium::thunk_target(it.name));
    called.is_some() && called == Mangled::new(target).and_then(|it| it.name.strip_prefix("_Z"))
}
