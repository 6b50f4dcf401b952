//! Prints a module's functions and metadata on first use, and keeps the text.

use std::ops::Range;
use std::sync::OnceLock;

use super::fields::index;
use super::locals::Locals;
use super::pieces::{Piece, Pieces};
use super::print::Printer;
use super::tables::Tables;
use crate::ir::syntax::Span;
use crate::lean::require_whole;
use crate::syntax::SyntaxError;

/// How many of the module's nodes are printed together.
const RUN: u64 = 32;

/// Functions go by their position in the module.
#[derive(Debug)]
pub struct Bitcode {
    tables: Tables,
    /// Where its stream lies in the file.
    offset: usize,
    pieces: Pieces,
    functions: Box<[Printed]>,
    /// Where the definition of each node lies.
    runs: Box<[OnceLock<Vec<Span>>]>,
}

#[derive(Debug, Default)]
struct Printed {
    definition: OnceLock<Result<Span, SyntaxError>>,
    /// The number of the first that is no string, and where each lies.
    nodes: OnceLock<(u64, Vec<Span>)>,
}

impl Bitcode {
    /// The text may take the addresses in `free`.
    pub(super) fn new(tables: Tables, offset: usize, free: Range<usize>) -> Self {
        let (functions, records) = (tables.definitions.len(), tables.nodes.records());
        let runs = index((records.end - records.start).div_ceil(RUN));
        Self {
            tables,
            offset,
            pieces: Pieces::new(2 * functions + runs, free),
            functions: (0..functions).map(|_| Printed::default()).collect(),
            runs: (0..runs).map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.tables.bytes
    }

    /// `None` for an address in the outline.
    pub fn piece(&self, address: usize) -> Option<&Piece> {
        self.pieces.at(address)
    }

    /// Where a function's block starts in the file.
    pub fn offset_of(&self, function: usize) -> usize {
        self.offset + self.tables.definitions[function].start.offset()
    }

    /// About how many instructions a function has, without printing it.
    pub fn size_of(&self, function: usize) -> usize {
        self.tables.definitions[function].size
    }

    /// From `define` through the closing brace. A fault has its offset in the file.
    pub fn definition(&self, function: usize) -> Result<Span, SyntaxError> {
        require_whole();
        let print = || {
            let definition = &self.tables.definitions[function];
            let locals = Locals::read(&self.tables, definition)?;
            self.pieces.add(Some(function), |start, room| {
                let mut printer = Printer::new(&self.tables, &locals, room);
                let outcome = printer.definition(definition);
                let span = outcome.map(|()| Span::new(start, start + printer.text.len()));
                (printer.text, span)
            })
        };
        let placed = || print().map_err(|fault| fault.moved_up(self.offset));
        let printed = &self.functions[function].definition;
        printed.get_or_init(placed).clone()
    }

    /// What defines the node that the text at `address` calls by this number.
    pub fn node(&self, number: u64, address: usize) -> Option<Span> {
        require_whole();
        let shared = self.tables.nodes.records();
        let found = if number < shared.end {
            let position = number.checked_sub(shared.start)?;
            let first = number - position % RUN;
            let run = first..shared.end.min(first + RUN);
            let print = || self.print_nodes(None, &Locals::default(), run);
            let spans = self.runs[index(position / RUN)].get_or_init(print);
            spans.get(index(position % RUN))
        } else {
            let function = self.piece(address)?.function?;
            let (first, spans) = self.functions[function].nodes.get_or_init(|| {
                let locals = Locals::read(&self.tables, &self.tables.definitions[function]);
                let locals = locals.unwrap_or_default();
                let records = locals.nodes.records();
                let all = records.start..records.end + locals.locations.len() as u64;
                (all.start, self.print_nodes(Some(function), &locals, all))
            });
            spans.get(index(number.checked_sub(*first)?))
        };
        found.copied().filter(|&span| span != Span::default())
    }

    fn print_nodes(&self, function: Option<usize>, locals: &Locals, run: Range<u64>) -> Vec<Span> {
        self.pieces.add(function, |start, room| {
            let mut printer = Printer::new(&self.tables, locals, room);
            let place = |range: Range<usize>| Span::new(start + range.start, start + range.end);
            let spans = run.map(|it| printer.node_text(it).map(place).unwrap_or_default());
            let spans = spans.collect();
            (printer.text, spans)
        })
    }

    /// The constants that the globals are given, as text that is not kept. `None` if one is flawed.
    pub fn initializers(&self) -> Option<String> {
        require_whole();
        let outside = Locals::default();
        let mut printer = Printer::new(&self.tables, &outside, self.pieces.room());
        printer.initializers().ok()?;
        Some(printer.text)
    }
}
