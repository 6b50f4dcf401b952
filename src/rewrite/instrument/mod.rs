//! Writes the counters that LLVM would.

mod funclets;
mod globals;
mod markers;

use super::reshape::{Change, Filling, Reshaper};
use super::spelling::spell;
use super::splice::Splice;
use crate::ir::{Instrumentation, Module};
use crate::pgo::instrumentation::Placer;
use crate::profile::instr::Placement;
use crate::syntax::SyntaxError;
use globals::Globals;

use markers::Markers;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    /// As `pgo-instr-gen`.
    Classic(Placement),
    /// As `ctx-instr-gen`, and then `assign-guid`.
    Contextual,
}

/// Whether any function has counters, lowered or not.
pub fn is_instrumented(module: &Module) -> bool {
    let mut functions = module.functions.iter();
    functions.any(|it| module.instrumentation(it) != Instrumentation::None)
}

/// There LLVM gives the counters' globals other address spaces and visibility.
pub fn is_for_gpu(module: &Module) -> bool {
    module.targets_any("amdgcn r600 nvptx spirv")
}

/// The module is whole, and has no counters.
pub fn instrument(module: &Module, flavour: Flavour) -> Result<String, SyntaxError> {
    let options = match flavour {
        Flavour::Classic(options) => options,
        Flavour::Contextual => Placement::CONTEXTUAL,
    };
    let placer = Placer::new(module);
    let mut placements = Vec::new();
    for function in &module.functions {
        let body = module.body(function).map_err(Clone::clone)?;
        let placed = placer.place(function, body, options).map_err(|why| {
            let message = format!("this function can get no counters, as {why}");
            SyntaxError::new(function.span.start(), message)
        })?;
        placements.extend(placed.map(|placed| (function, body, placed)));
    }
    let is_contextual = flavour == Flavour::Contextual;
    let (mut changes, mut all_markers) = (Vec::new(), Vec::new());
    for (function, body, placed) in &placements {
        let markers = Markers::new(module, body, placed, is_contextual);
        changes.push(Change {
            function,
            body,
            placed,
            new_values: markers.conversions(),
        });
        all_markers.push(markers);
    }

    let (reshaper, mut splice) = (Reshaper::new(module, &changes), Splice::new(module));
    let mut globals = Globals::new(module, flavour);
    let mut increments = Vec::new();
    for (index, (change, markers)) in changes.iter().zip(&all_markers).enumerate() {
        let subject = match is_contextual {
            true => module
                .name_token(change.function)
                .map(|it| it.text.to_owned()),
            false => Some(format!("@{}", spell(&globals.label(change.function)))),
        };
        let subject = subject.unwrap_or_default();
        increments.push(markers.write(&mut splice, &subject, &reshaper, index));
        globals.declare(markers.intrinsics());
    }
    reshaper.apply(&mut splice, |change, node| Filling {
        instructions: increments[change][node].clone(),
        attachments: String::new(),
    });
    globals.write(&mut splice);
    Ok(splice.finish())
}
