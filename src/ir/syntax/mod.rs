//! The syntax within a statement, decoded on demand: tokens, lists, types, calls, phis, constants,
//! attributes and the data layout.

mod attributes;
mod call;
mod called_value;
mod constant;
mod data_layout;
mod float;
mod instruction;
mod lexer;
mod lists;
mod locals;
mod memory;
mod operation;
mod origins;
mod phi;
mod profile;
mod signature;
mod types;
mod words;

pub use attributes::{Attributes, Symbols};
pub use call::Call;
pub(super) use called_value::CalledValue;
pub use constant::{Address, Constant, Integer};
pub use data_layout::{DataLayout, TypeLayout};
pub use float::Format;
pub(super) use lexer::end_of_string;
pub use lexer::{Lexer, Name, Span, Token, TokenKind};
pub use lists::Item;
pub use memory::{Alloca, Pointer, Step, StepKind, Transfer, pointer_type};
pub use operation::{Operation, Pair, Value};
pub use origins::{Origin, Origins};
pub use signature::{Signature, SignatureMismatch};
pub use types::Type;
pub use words::Words;
