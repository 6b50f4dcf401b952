//! Why a function that may well have run is not in the profile, or only in part.

use std::collections::{HashMap, HashSet};

use super::callers::callers;
use crate::analysis::model::{
    Cause, Definition, Function, FunctionId, Mismatch, ProfileKind, Program,
};
use crate::digits::grouped;
use crate::ir::{BlockId, Body, Module, Terminator};

impl Program {
    /// It reads the functions that the profile lacks, which matching does not. A function that is
    /// missing here is taken not to have run.
    pub fn absences(&self) -> &HashMap<FunctionId, Mismatch> {
        self.analysis(Self::explain_absences)
    }

    fn explain_absences(&self) -> HashMap<FunctionId, Mismatch> {
        if !self.profile_kind.has_counters() {
            return HashMap::new();
        }
        let is_suspect = |&id: &FunctionId| match &self.functions[id] {
            function if function.explanation.is_some() || self.moved(id).is_some() => false,
            function => !function.is_profiled() || is_external_copy(function),
        };
        let suspects = Vec::from_iter(self.functions.keys().filter(is_suspect));
        let callers = callers(self, suspects.iter().copied());
        let explain = |id| {
            let counts = callers.get(&id).into_iter().flatten().map(|it| it.1);
            let calls = counts.fold(0, u64::saturating_add);
            Some((id, self.explain_absence(id, calls)?))
        };
        suspects.into_iter().filter_map(explain).collect()
    }

    fn explain_absence(&self, id: FunctionId, calls: u64) -> Option<Mismatch> {
        let function = &self.functions[id];
        let definition = function.definition.as_ref()?;
        let called = match calls {
            0 => String::new(),
            1 => "; a call to it ran once".to_owned(),
            _ => format!("; the calls to it ran {} times", grouped(calls)),
        };
        if let Some(counts) = self.observed(id) {
            let entries = counts.entries?;
            let evidence = format!("only its {} inlined entries are counted", grouped(entries));
            return (entries < calls).then(|| Cause::ExternalCopy.because(evidence + &called));
        }
        if function.is_profiled() {
            return None;
        }
        let body = definition.body().ok();
        let (cause, evidence) = if let Some(evidence) = definition.opt_out() {
            (Cause::NotInstrumented, evidence)
        } else if is_external_copy(function) {
            let evidence = "the IR has only an `available_externally` copy of it";
            (Cause::ExternalCopy, evidence.to_owned())
        } else if self.profile_kind == ProfileKind::Contextual
            && !can_return(&definition.module, body?)
        {
            let evidence = "it cannot return, so LLVM drops its counters";
            (Cause::CannotReturn, evidence.to_owned())
        } else if calls > 0 {
            let evidence = "the profile has no record of it";
            (Cause::Unrecorded, evidence.to_owned())
        } else {
            return None;
        };
        Some(cause.because(evidence + &called))
    }
}

/// The function that runs is in a library, unless a call was inlined.
pub(super) fn is_external_copy(function: &Function) -> bool {
    (function.definition.as_ref()).is_some_and(Definition::is_external_copy)
}

/// As LLVM's `canReturn`: whether a `ret` can be reached.
fn can_return(module: &Module, body: &Body) -> bool {
    let (mut pending, mut seen) = (vec![BlockId::ENTRY], HashSet::new());
    while let Some(position) = pending.pop() {
        let block = &body.blocks[position];
        if !seen.insert(position) {
            continue;
        }
        if block.terminator == Terminator::Other
            && module.opcode(body.terminator_of(block)) == "ret"
        {
            return true;
        }
        pending.extend(&block.successors);
    }
    false
}
