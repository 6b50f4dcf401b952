//! Heat-mapped control-flow graphs from LLVM IR and a contextual profile.

// In dependency order: a module uses only those before it.
#[doc(hidden)]
pub mod syntax;

#[doc(hidden)]
pub mod guid;

#[doc(hidden)]
pub mod bitstream;

#[doc(hidden)]
pub mod ir;

#[doc(hidden)]
pub mod profile;

#[doc(hidden)]
pub mod flow;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod rewrite;

#[doc(hidden)]
pub mod layout;

#[doc(hidden)]
pub mod draw;

#[doc(hidden)]
pub mod share;
