//! LLVM bitcode, printed as text for the text reader.
//!
//! Opening a module prints its outline: every symbol, with empty bodies. That is the module's
//! `text`. A function's definition and a run of metadata nodes are each printed on first use, as a
//! piece of text with addresses above the outline's, so a [`Span`](super::Span) reaches them all.

mod attributes;
mod codes;
mod constants;
mod fields;
mod globals;
mod lazy;
mod locals;
mod nodes;
mod pieces;
mod print;
mod spelling;
mod stream;
mod tables;
#[cfg(test)]
mod tests;
mod types;

use std::sync::Arc;

pub(super) use lazy::Bitcode;
use locals::Locals;
use print::Printer;
pub use stream::is_bitcode;
use stream::{Part, streams};
use tables::Tables;

use super::module::Module;
use super::scan::scan;
use super::syntax::Span;
use crate::syntax::SyntaxError;

/// Opens the modules of bitcode that lies at `offset` in a file. A ThinLTO summary has none.
pub fn read_bitcode(file: &str, bytes: &[u8], offset: usize) -> Result<Vec<Module>, SyntaxError> {
    let mut modules = Vec::new();
    for (range, parts) in streams(bytes).map_err(|fault| fault.moved_up(offset))? {
        let (offset, bytes) = (offset + range.start, Arc::from(&bytes[range]));
        for part in &parts {
            modules.extend(open(file, &bytes, part, offset).map_err(|it| it.moved_up(offset))?);
        }
    }
    Ok(modules)
}

fn open(
    file: &str,
    bytes: &Arc<[u8]>,
    part: &Part,
    offset: usize,
) -> Result<Option<Module>, SyntaxError> {
    let (start, room) = (part.start.offset(), room(part.size));
    let strings = part.strings.clone().map(|range| &bytes[range]);
    let Some(tables) = Tables::read(bytes, &part.start, strings, room)? else {
        return Ok(None);
    };
    let outside = Locals::default();
    let mut printer = Printer::new(&tables, &outside, room);
    printer.outline(start)?;
    let text = printer.text;
    let module = Module {
        file: file.to_owned(),
        span: Span::new(0, text.len()),
        bitcode: Some(Box::new(Bitcode::new(tables, offset, text.len() + 1..room))),
        text: text.into(),
        ..Module::default()
    };
    let module = scan(module).map_err(|fault| SyntaxError::new(start, fault.message))?;
    Ok(Some(module))
}

/// How much text a module of this many bytes may print. A compiler's print 3 to 10 times their
/// size, and small ones with long names far more. A span must be able to reach it all.
fn room(size: usize) -> usize {
    let size = size as u64;
    let room = (size * 1024).min(size * 64 + (64 << 20));
    room.min(u64::from(u32::MAX) - 1) as usize
}
