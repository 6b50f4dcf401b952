//! Says of each function what, if anything, keeps it from having sound counts.

use std::collections::HashSet;
use std::sync::Arc;

use super::anomaly::CountAnomaly;
use crate::analysis::model::catalog::FunctionId;
use crate::analysis::model::cause::Cause;
use crate::analysis::model::function::{Function, Status};
use crate::analysis::model::program::{ProfileKind, Program};
use crate::analysis::model::scope::Scope;
use crate::profile::Weighting;

#[derive(Debug)]
pub struct Finding {
    pub function: FunctionId,
    pub cause: Cause,
    /// The sum of the counters that it concerns.
    pub increments: u64,
    /// For the causes that an anomaly shows.
    pub anomaly: Option<CountAnomaly>,
    /// For those that an explanation gives.
    pub evidence: Option<String>,
}

/// At most one for each function, in their order.
#[inline(never)]
pub fn findings(program: &Program) -> Vec<Finding> {
    let module = |function: &Function| {
        function
            .definition
            .as_ref()
            .map(|it| Arc::as_ptr(&it.module))
    };
    let is_late = |function: &&Function| function.cfg().is_some_and(|cfg| cfg.is_late);
    // One function can give its whole module away.
    let late: HashSet<_> = program
        .functions
        .values()
        .filter(is_late)
        .map(module)
        .collect();
    let moved: HashSet<_> = program
        .functions
        .keys()
        .filter_map(|id| Some(program.moved(id)?.0))
        .collect();
    let absences = program.absences();
    let is_mixed = program.is_mixed();
    let finding = |(id, function): (FunctionId, &Function)| {
        let (mut increments, mut anomaly) = (program.increments(id), None);
        let explanation = function.explanation.as_ref().or(absences.get(&id));
        if let Some(it) = explanation.filter(|_| !function.is_corrupt()) {
            // Its record stands for it, with the counts.
            let is_paired = it.cause == Cause::CrateChanged && function.definition.is_some();
            return (!is_paired).then(|| Finding {
                function: id,
                cause: it.cause,
                increments,
                anomaly,
                evidence: Some(it.evidence.clone()),
            });
        }
        let cause = match &function.status {
            Status::Mismatched(mismatch) => mismatch.cause,
            Status::Unreadable(_) => Cause::Malformed,
            Status::NoIr if moved.contains(&function.guid) => return None,
            Status::NoIr => Cause::NoIr,
            Status::NotInProfile => {
                match program.moved(id).and_then(|(to, _)| program.with_guid(to)) {
                    Some(other) if other != id => {
                        increments = program.increments(other);
                        if function.is_relinked {
                            Cause::Linkage
                        } else {
                            Cause::Path
                        }
                    }
                    _ => Cause::NeverRan,
                }
            }
            Status::Matched(cfg) => {
                let counter_sets = program.counter_sets(id, &Scope::Whole);
                let counts = program.counts(cfg, &counter_sets, Weighting::Observed);
                anomaly = (program.anomaly(id, &counter_sets, &counts, Weighting::Observed))
                    .or_else(|| {
                        (program.profile_kind == ProfileKind::Contextual
                            && program.wraps(&counter_sets))
                        .then_some(CountAnomaly::Wraps)
                    });
                match anomaly {
                    Some(CountAnomaly::Overflow(_) | CountAnomaly::Wraps) => Cause::Overflow,
                    _ if cfg.unknown_blocks() > 0 && late.contains(&module(function)) => {
                        Cause::Late
                    }
                    Some(CountAnomaly::Unbalanced(_) | CountAnomaly::Contradicted) if is_mixed => {
                        Cause::MixedBuilds
                    }
                    Some(CountAnomaly::Raced) => Cause::Threads,
                    Some(CountAnomaly::Repeated) => Cause::Fork,
                    Some(_) => Cause::Flow,
                    None if increments == 0 => Cause::NeverRan,
                    None => return None,
                }
            }
        };
        Some(Finding {
            function: id,
            cause,
            increments,
            anomaly,
            evidence: None,
        })
    };
    program.functions.iter().filter_map(finding).collect()
}
