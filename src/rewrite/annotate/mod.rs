//! Replaces instrumentation by `!prof` metadata, as LLVM does when it uses a profile.

mod classic;
mod contextual;
mod plain;
mod samples;
mod verdict;
mod weights;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::instrument::is_instrumented;
use super::splice::{Splice, Spliced};
use super::summary;
use crate::analysis::{FunctionId, ProfileKind, Program, Status};
use crate::demangle;
use crate::guid::Guid;
use crate::ir::{Body, Function, Module};
use crate::pgo::instrumentation::Placer;
use crate::profile::Weighting;
use crate::profile::sample::SampleProfile;
use crate::syntax::SyntaxError;
use verdict::Verdict;

#[derive(Debug)]
pub struct Annotated {
    pub text: Spliced,
    pub warnings: Vec<String>,
}

/// LLVM takes a module whose file is named by a number to be specialized for the root with that
/// GUID, and annotates it from that root alone.
pub fn root_of_specialized(module: &Module) -> Option<Guid> {
    let stem = Path::new(&module.file).file_stem()?.to_str()?;
    stem.parse().ok().map(Guid)
}

/// Where the weights come from.
#[derive(Clone, Copy)]
pub enum Weigher<'a> {
    /// The instrumentation is only removed.
    Nothing,
    /// It holds this module alone. Only a classic profile suits a module that has no counters.
    Counters(&'a Program),
    Samples(&'a SampleProfile),
}

pub fn annotate(
    module: &Arc<Module>,
    weigher: Weigher,
    weighting: Weighting,
) -> Result<Annotated, SyntaxError> {
    let mut annotator = Annotator {
        module,
        weighting,
        splice: Splice::new(module),
        verdicts: Vec::new(),
        warnings: Vec::new(),
    };
    for &comment in module.guarantee_comments() {
        annotator.splice.delete_line(comment);
    }
    let mut bodies = Vec::new();
    for function in &module.functions {
        let body = module.body(function).map_err(Clone::clone)?;
        for instruction in body.instructions.iter().filter(|i| i.is_instrumentation()) {
            annotator.splice.delete_line(instruction.span);
        }
        bodies.push((function, body));
    }
    match weigher {
        Weigher::Nothing => {}
        Weigher::Counters(program) => annotator.annotate_all(&bodies, program),
        Weigher::Samples(profile) => annotator.annotate_samples(&bodies, profile),
    }
    Ok(Annotated {
        text: annotator.splice.seal(),
        warnings: annotator.warnings,
    })
}

struct Annotator<'a> {
    module: &'a Module,
    weighting: Weighting,
    splice: Splice<'a>,
    verdicts: Vec<(&'a Function, Verdict)>,
    warnings: Vec<String>,
}

impl<'a> Annotator<'a> {
    fn annotate_all(&mut self, bodies: &[(&'a Function, &'a Body)], program: &Program) {
        let defined = (program.functions.iter()).filter(|(_, it)| it.definition.is_some());
        let ids: HashMap<&str, FunctionId> = defined.map(|(id, it)| (&*it.name, id)).collect();
        let known = (bodies.iter()).filter_map(|&code| Some((code, *ids.get(&*code.0.name)?)));
        let is_classic = program.profile_kind == ProfileKind::Classic;
        if is_classic && !is_instrumented(self.module) {
            let placer = Placer::new(self.module);
            let annotate = |(code, id)| self.annotate_plain(&placer, code, program, id);
            let reshaped = Vec::from_iter(known.filter_map(annotate));
            self.reshape(&reshaped);
        } else {
            for (code, id) in known {
                self.annotate_instrumented(code, program, id);
            }
        }
        let thresholds = summary::set_summary(
            &mut self.splice,
            self.module,
            &program.profile,
            self.weighting,
        );
        self.write_verdicts(thresholds);
        if !ids.values().any(|&id| program.functions[id].is_profiled()) {
            let outcome = if is_classic {
                "none is annotated"
            } else {
                "all are cold"
            };
            self.warnings.push(format!(
                "the profile has none of this module's functions, so {outcome}"
            ));
        }
    }

    fn annotate_instrumented(
        &mut self,
        code @ (function, body): (&'a Function, &Body),
        program: &Program,
        id: FunctionId,
    ) {
        match (&program.functions[id].status, program.profile_kind) {
            (Status::Matched(cfg), ProfileKind::Classic) => {
                self.annotate_classic(code, cfg, program, id);
            }
            (Status::Matched(_), _) => self.annotate_contextual(code, program, id),
            (Status::Mismatched(it), _) => {
                self.warn(function, &format!("is not annotated: {}", it.evidence));
            }
            (_, profile_kind) => {
                self.warn_if_moved(function, program, id);
                if profile_kind != ProfileKind::Classic {
                    self.mark_cold(function, body);
                }
            }
        }
    }

    fn warn_if_moved(&mut self, function: &Function, program: &Program, id: FunctionId) {
        if let Some((_, evidence)) = program.moved(id) {
            self.warn(function, &format!("is not matched, as {evidence}"));
        }
    }

    fn warn(&mut self, function: &Function, what: &str) {
        let name = demangle::brief(&function.name);
        self.warnings.push(format!("{name} {what}"));
    }

    fn set_entry_count(&mut self, function: &Function, count: u64) {
        let operands = format!("!\"function_entry_count\", i64 {}", count.cast_signed());
        self.splice.set_profile(function.suffix, " ", operands);
    }
}
