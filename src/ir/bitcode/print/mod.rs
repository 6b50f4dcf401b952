//! Prints bitcode as `llvm-dis` does, less the attributes of parameters. Attribute groups and
//! metadata keep the numbers that they have in the bitcode.

/// Prints each part in turn, up to the first flaw.
macro_rules! put {
    ($printer:expr, $($part:expr),+) => {
        'parts: {
            $(if let Err(flaw) = $crate::ir::bitcode::print::Print::print($part, $printer) {
                break 'parts Err(flaw);
            })+
            Ok(())
        }
    };
}

mod arithmetic;
mod calls;
mod constant;
mod control;
mod debug;
mod expression;
mod function;
mod memory;
mod metadata;
mod number;
mod outline;
mod types;
mod values;
mod words;

use super::fields::{Flaw, Outcome};
use super::locals::Locals;
use super::tables::Tables;
use super::types::TypeId;

/// Bounds the printer's recursion. A compiler's types and constants stay far below it.
const DEEPEST: u32 = 100;

pub struct Printer<'a> {
    tables: &'a Tables,
    /// Empty outside a function.
    locals: &'a Locals,
    /// The global that `locals` belongs to.
    function: Option<usize>,
    /// The types of the results that have been printed.
    results: Vec<TypeId>,
    depth: u32,
    pub text: String,
    /// How long the text may grow. Types and constants share parts, so it could be exponential.
    room: usize,
}

trait Print {
    fn print(self, printer: &mut Printer) -> Outcome;
}

impl Print for &str {
    #[inline]
    fn print(self, printer: &mut Printer) -> Outcome {
        printer.text.push_str(self);
        match printer.text.len() > printer.room {
            true => Err(Flaw::Expected(
                "a module whose text is in proportion to its size, and under 4 GiB",
            )),
            false => Ok(()),
        }
    }
}

impl Print for String {
    fn print(self, printer: &mut Printer) -> Outcome {
        self.as_str().print(printer)
    }
}

impl Print for u64 {
    fn print(self, printer: &mut Printer) -> Outcome {
        itoa::Buffer::new().format(self).print(printer)
    }
}

impl Print for i64 {
    fn print(self, printer: &mut Printer) -> Outcome {
        itoa::Buffer::new().format(self).print(printer)
    }
}

/// With commas between them.
struct List<I>(I);

impl<I: IntoIterator<Item: Print>> Print for List<I> {
    fn print(self, printer: &mut Printer) -> Outcome {
        printer.separated(self.0, |printer, item| item.print(printer))
    }
}

/// Each of the numbers as a `Label`, say.
fn list_of<T: Print>(kind: impl Fn(u64) -> T, numbers: &[u64]) -> impl Print {
    List(numbers.iter().copied().map(kind))
}

/// A word that is there only if a flag is set.
fn when(is_set: bool, word: &str) -> &str {
    if is_set { word } else { "" }
}

impl<'a> Printer<'a> {
    pub fn new(tables: &'a Tables, locals: &'a Locals, room: usize) -> Self {
        Self {
            tables,
            locals,
            function: None,
            results: Vec::new(),
            depth: 0,
            text: String::new(),
            room,
        }
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> Outcome,
    ) -> Outcome {
        for (position, item) in items.into_iter().enumerate() {
            put!(self, when(position > 0, ", "))?;
            print(self, item)?;
        }
        Ok(())
    }

    fn nested(&mut self, print: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        if self.depth == DEEPEST {
            return Err(Flaw::Expected("types and constants at most 100 deep"));
        }
        self.depth += 1;
        let outcome = print(self);
        self.depth -= 1;
        outcome
    }

    /// Prints `stand_in` in place of what holds something from a newer LLVM.
    fn excuse(&mut self, stand_in: &str, print: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let start = self.text.len();
        match print(self) {
            Err(Flaw::Unknown(..)) => {
                // The work was done, so it counts.
                self.room = self.room.saturating_sub(self.text.len() - start);
                self.text.truncate(start);
                stand_in.print(self)
            }
            outcome => outcome,
        }
    }
}
