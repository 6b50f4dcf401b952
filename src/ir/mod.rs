//! LLVM IR, read lazily. Bitcode is printed as text, a function at a time.
//!
//! A module owns its text, and all else is offsets into it. Opening a file finds the top-level
//! entities; a function's body is decoded on first use. Only what the analyses need is decoded,
//! so an instruction that this reader has never met passes through as text.

mod attributes;
mod bitcode;
mod body;
mod bytes;
mod call;
mod checksum;
mod debug;
mod decode;
mod define;
mod entity;
pub mod guarantees;
mod instrumentation;
mod lexer;
mod log;
mod mentions;
mod metadata;
mod module;
mod opcodes;
pub mod operands;
mod scan;
mod statement;
#[cfg(test)]
mod tests;
mod text;

pub use bitcode::{is_bitcode, read_bitcode};
pub use body::{Block, Body, Instruction, Kind, Marker, Terminator};
pub use call::Callee;
pub use checksum::Checksum;
pub use debug::SourceLine;
pub use guarantees::CounterGuarantees;
pub use instrumentation::{Instrumentation, counter_label};
pub use lexer::{Lexer, Span, Token, TokenKind};
pub use log::{is_ir, open_modules, read_modules};
pub use metadata::Attachment;
pub use module::{Function, Linkage, Member, Module, Packaging};
pub use text::Text;
