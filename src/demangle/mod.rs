//! Symbol names as people read them.
//!
//! A demangled name is read back as a `Term` whose details start out hidden. Where the outlines of
//! several functions collide, details are revealed until they differ.

mod crates;
mod difference;
mod itanium;
mod mangling;
mod msvc;
mod outline;
mod paths;
mod query;
mod short;
mod term;
mod tokens;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use crates::crate_name;
pub use mangling::{
    demangle, hashes_its_arguments, is_thunk_for, rust_name, stable_name, unescaped,
};
pub use paths::distinct_endings;
pub use query::{base_name, is_called};
pub use short::{brief, short_names};

/// A function that needs a short name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symbol<'a> {
    /// The name in the IR.
    pub name: &'a str,
    /// What its module is called, which tells same-named local functions apart.
    pub module: &'a str,
    /// The module's file, for two that are called the same.
    pub file: &'a str,
    /// A generic's arguments, such as `<u64>`, if the symbol itself only hashes them.
    pub arguments: &'a str,
}
