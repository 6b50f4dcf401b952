//! LLVM IR, read lazily. Bitcode is printed as text, a function at a time.
//!
//! A module owns its text, and all else is offsets into it. Opening a file finds the top-level
//! entities; a function's body is decoded on first use. Only what the analyses need is decoded,
//! so an instruction that this reader has never met passes through as text.

mod bitcode;
mod body;
mod build_records;
mod bytes;
mod call;
mod checksum;
mod debug;
mod decode;
mod define;
mod entity;
mod function;
pub mod guarantees;
mod instrumentation;
mod library;
mod log;
mod mentions;
mod metadata;
mod module;
mod opcodes;
mod sampling;
mod scan;
mod statement;
pub mod syntax;
#[cfg(test)]
mod tests;
mod text;

pub use bitcode::{is_bitcode, read_bitcode};
pub use body::{Block, BlockId, Body, ByBlock, Callee, Instruction, Kind, Marker, Terminator};
pub use checksum::Checksum;
pub use debug::{SourceFile, SourceLine};
pub use function::{Function, Linkage};
pub use guarantees::CounterGuarantees;
pub use instrumentation::{Instrumentation, counter_label};
pub use library::Library;
pub use log::{
    FEWEST_PASSES, PassDump, PassLog, Subprograms, is_ir, job_and_position, open_modules,
    read_modules,
};
pub use metadata::Attachment;
pub use module::{Member, Module, Packaging};
pub use sampling::DebugFrame;
pub use syntax::{Lexer, Span, Token, TokenKind};
pub use text::Text;
